"""What the GM is told on opening a file that is read, but perhaps not as they meant."""

from collections.abc import Iterator

from tracker.core.errors import nearest
from tracker.core.text import cite, listing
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


def about_seed(encounter: Encounter, asked: int | None) -> list[str]:
    if asked in (None, encounter.seed):
        return []
    return [f"--seed {asked} is not used: this fight has the seed {encounter.seed} already"]


def about_zones(encounter: Encounter) -> Iterator[str]:
    with_hazards = [each for each in encounter.zones if each.hazards]
    for zone in encounter.zones:
        if not zone.hazards and (near := similar_zone(zone.name, with_hazards)):
            yield f"The zone {cite(zone.name)} has no hazards. Did you mean {near}?"
