"""What the GM is told on opening a file that is read, but perhaps not as they meant."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tracker.core.errors import nearest
from tracker.core.text import cite, listing
from tracker.rules.stats import Track
from tracker.rules.verbs.shelter import Shelter
from tracker.state.encounter import Encounter, similar_zone


def about_conditions(encounter: Encounter) -> Iterator[str]:
    """Conditions that are now read differently, or that look like a slip for one of the game's."""
    ruleset = encounter.ruleset
    known = [*ruleset.condition_kinds, *ruleset.condition_hazards]
    for name in encounter.held_conditions():
        bearers = [
            w for w in encounter.combatants if any(c.name == name for c in w.body.conditions)
        ]
        held = f"{cite(name)} on {listing((each.name for each in bearers), most=3)}"
        if kind := ruleset.condition_hazard(name):
            if not all(each.dead or kind.kind in each.stats.immune for each in bearers):
                yield f"{held} is now the hazard {kind.heading()}, which does harm"
        elif name not in known and (near := nearest(name, known, 0.8)):
            yield f"{held} is a condition of your own, with no rule. Did you mean {near}?"


def about_combatants(encounter: Encounter) -> Iterator[str]:
    """Keys that were probably written as they would be typed, or taken for another."""
    ruleset, full = encounter.ruleset, defaultdict[Track, list[str]](list)
    for who in encounter.combatants:
        if several := re.fullmatch(r"(?i)(.+?) +[x×] ?(\d{1,4})|(\d{1,4}) ?[x×] +(.+)", who.name):
            name, copies = several[1] or several[4], several[2] or several[3]
            yield (
                f"{cite(who.name)} is one combatant. "
                f'For {copies}, write name = "{name}" and copies = {copies}'
            )
        for track, most in ruleset.maxima(who.stats).items():
            if most == 0 and track.stat == track.name:
                full[track].append(who.name)
    for track, names in full.items():
        yield (
            f"{track.name} = 0 gives {listing(names, most=3)} a maximum {track.label} of 0. "
            "For none taken, leave it out"
        )


def about_seed(encounter: Encounter, asked: int | None) -> list[str]:
    if asked in (None, encounter.seed):
        return []
    return [f"--seed {asked} is not used: this fight has the seed {encounter.seed} already"]


def about_shelters(encounter: Encounter) -> list[str]:
    present, kinds = encounter.every_hazard(), encounter.ruleset.hazard_words
    shelters = {each.kinds: each for each in present if isinstance(each, Shelter)}
    return [slip for each in shelters.values() for slip in each.slips(present, kinds)]


def about_zones(encounter: Encounter) -> Iterator[str]:
    with_hazards = [each for each in encounter.zones if each.hazards]
    for zone in encounter.zones:
        if not zone.hazards and (near := similar_zone(zone.name, with_hazards)):
            yield f"The zone {cite(zone.name)} has no hazards. Did you mean {near}?"
