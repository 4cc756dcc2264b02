"""Following a combatant through the table's own code: exactly if that can be done."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from tracker.core import limits
from tracker.core.clock import ROUND
from tracker.core.deadline import Progress
from tracker.core.errors import CannotTell
from tracker.odds.branching import Branching, Known
from tracker.odds.outcomes import Bodies, Outcomes
from tracker.odds.sampling import Samples
from tracker.play import phases, timeline, turns
from tracker.play.abilities import aftermath
from tracker.play.table import Command, Table
from tracker.play.timeline import PassTime
from tracker.play.timers import touches_anyone
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View

T = TypeVar("T")
Tables = Branching | Samples
FORECAST = limits.ODDS_ROUNDS * ROUND


def needs_a_table(encounter: Encounter, who: Combatant, within: int = FORECAST) -> bool:
    """Whether so many seconds can do more to them than their own hazards' rules say."""
    return _needs_one_anyway(encounter, who) or (
        not who.dead and any(t.left <= within and touches_anyone(t) for t in encounter.timers)
    )


def _needs_one_anyway(encounter: Encounter, who: Combatant) -> bool:
    return bool(
        who.holders
        or any(each.test for each in who.body.conditions)
        or any(each.has_effects or each.hours for each in who.body.hazards)
        or (encounter.options.draft and who.body.hazards)
        or any(each.auto for each in who.abilities)
        or _meets_a_countdown(encounter, who)
    )


def _meets_a_countdown(encounter: Encounter, who: Combatant) -> bool:
    """Whether a zone's hazard that starts or ends could take over from one that runs out."""
    ending = {each.identity for each in who.body.hazards if each.lasts and not each.from_zone}
    zone = encounter.zone(who.zone) if ending else None
    return any(
        each.identity in ending and (each.lasts or each.starts_in)
        for each in (zone.hazards if zone else ())
    )


def following(
    encounter: Encounter,
    group: Sequence[str],
    work: Callable[[Tables], T],
    progress: Progress,
    known: Known | None = None,
) -> T:
    """The group is followed with whoever holds something on them. May be `CannotTell`."""
    holders = (holder for id in group if (who := encounter.find(id)) for holder in who.holders)
    followed = (*group, *holders)
    try:
        return work(Branching(encounter, followed, known or Known(), progress))
    except CannotTell:
        return work(Samples(encounter, followed, progress))


def play(tables: Tables, command: Command) -> None:
    """One whole step."""
    tables.do(command)
    tables.do(aftermath.settle)


def pass_time(tables: Tables, time: PassTime) -> None:
    """From one moment at which something is due to the next, so that equal states merge."""
    left, first = time.seconds, True
    while left:
        due = (seconds for table, _ in tables.each() for seconds in _due(table, time.narrative))
        seconds = ROUND if first else min([left, *due])
        tables.do(PassTime(seconds, time.narrative, force=True))
        left, first = left - seconds, False


def _due(table: Table, narrative: bool) -> Iterator[int]:
    yield from timeline.shared_due(table.encounter)
    for view in map(table.view, filter(table.follows, table.combatants)):
        if due := ROUND if turns.has_business(view) else phases.due(view, narrative):
            yield due


def views(tables: Tables, who: Combatant) -> Iterator[tuple[View[Any], float]]:
    """Someone who has been taken off the list counts as they were."""
    for table, chance in tables.each():
        yield View(table.encounter, table.combatants.get(who.id, who)), chance


def outcomes(tables: Tables, who: Combatant) -> Outcomes:
    bodies: Bodies = defaultdict(float)
    for view, chance in views(tables, who):
        bodies[view.body()] += chance
    return Outcomes(bodies, tables.samples)
