"""What the scene and zones have in common: hazards of their own, of which people carry copies."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.core.clock import ROUND
from tracker.core.errors import Refusal
from tracker.core.text import listing
from tracker.play import pauses
from tracker.play.phases import running_among
from tracker.play.table import Table
from tracker.rules.verbs.hazards import Hazard
from tracker.state import sheet

Hazards = tuple[Hazard, ...]


def with_hazard(hazards: Hazards, hazard: Hazard) -> Hazards:
    """An area's hazards with one more, or with this in place of the one that runs."""
    if not hazard.ongoing:
        raise Refusal(f"This {hazard.verb} happens once, so it can't be a place's. Use all.")
    old = None if hazard.starts_in else running_among(hazards, hazard.identity)
    sheet.check_area(len(hazards) + (old is None))
    return tuple(hazard if h is old else h for h in hazards) if old else (*hazards, hazard)


class Aged(NamedTuple):
    hazards: Hazards
    ended: list[Hazard]
    started: list[Hazard]


def aged(table: Table, hazards: Hazards, seconds: int) -> Aged:
    """Count down an area's own entries. The copies count for themselves."""
    kept: Hazards = ()
    ended, started = [], []
    for hazard in hazards:
        if hazard.starts_in and hazard.starts_in <= seconds:
            started.append(hazard)
        elif hazard.starts_in:
            kept += (hazard.changed(starts_in=hazard.starts_in - seconds),)
        elif hazard.lasts and hazard.lasts <= seconds:
            ended.append(hazard)
        else:
            kept += (hazard.changed(lasts=hazard.lasts and hazard.lasts - seconds),)
    for scheduled in started:
        hazard, typed = scheduled.starting()
        old = running_among(kept, hazard.identity)
        kept = with_hazard(kept, old.retyped(typed, table.encounter.ruleset) if old else hazard)
    # One that its next stage follows at once has not ended, and its copies stay the area's.
    return Aged(kept, [h for h in ended if not running_among(kept, h.identity)], started)


def _has_only_a_held_tick(hazard: Hazard) -> bool:
    return hazard.tick_held and hazard.lasts == ROUND


def disown(table: Table, ids: Iterable[str], identity: str, mark: str) -> None:
    """A copy that was given longer than the area's hazard goes on as the combatant's own."""
    for id in ids:
        who = table.combatants[id]
        copy = running_among(who.body.hazards, identity)
        if copy and not _has_only_a_held_tick(copy):
            own = copy.changed(**{mark: False})
            table.combatants[id] = who.with_hazards(
                own if h is copy else h for h in who.body.hazards
            )
            if copy.paused:  # a shelter from the scene doesn't cover what is their own
                table.act(id, pauses.review)


def log_end(table: Table, place: str, hazard: Hazard) -> None:
    """Say that an area's hazard has ended, and who has that kind even so."""
    table.log(f"{place}: {hazard.name} {'is called off' if hazard.starts_in else 'ends'}")
    holders = [
        who.name
        for who in table.combatants.values()
        if (own := running_among(who.body.hazards, hazard.identity))
        and not _has_only_a_held_tick(own)
    ]
    if holders and not hazard.starts_in:
        has = "has" if len(holders) == 1 else "have"
        word = hazard.kind if hazard.identity == hazard.kind else f'"{hazard.name}"'
        remedy = f"To stop that too, type end all {word}"
        table.log(f"{listing(holders)} still {has} {hazard.name}. {remedy}", "warning")
