"""Playing a plan's fights in this process."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import NamedTuple

from tracker.core.deadline import Progress
from tracker.core.errors import contained
from tracker.odds.rehearsal.fight import Event, Fight
from tracker.odds.rehearsal.plan import Plan, played
from tracker.odds.rehearsal.tally import Tally
from tracker.play.campaign import drafts
from tracker.state.encounter import Combatant, Encounter


class Result(NamedTuple):
    """A plan's figures so far."""

    plan: Plan
    start: Encounter
    """The encounter as its first fight begins, after any change."""
    contested: bool
    harmless: list[str]
    unplayed: list[str]
    tally: Tally
    events: Sequence[Event] = ()
    """Those of a typical lost fight, if one is to be shown."""


def _shared(who: Combatant) -> Combatant:
    """With one object for equal values. Comparing two is slow, and the cache does it often."""
    who = who.with_hazards(each.changed() for each in who.body.hazards)
    return who._replace(stats=who.stats.changed(), weapons=tuple(w.changed() for w in who.weapons))


@contextmanager
def _uncollected() -> Iterator[None]:
    """What is learned lives on, so looking through it for garbage can wait until a batch ends."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class Stage:
    def __init__(self, plan: Plan, progress: Progress) -> None:
        self.plan, self._progress = plan, progress

    def _start_of(self, number: int) -> tuple[Encounter, bool]:
        """The encounter after the change, and whether that took any dice."""
        plan, start, varies = self.plan, self.plan.encounter, False
        if plan.change:
            luck = next(plan.dice_of(number, "the change"))
            start, varies = plan.change.made(start, luck, lambda _: self._progress(0))
        if start.options.draft:
            start, rolled = played(start, drafts.end, next(plan.dice_of(number, "the draft")))
            varies |= rolled
        everyone = tuple(map(_shared, start.combatants))
        return start.changed(combatants=everyone, options=start.options.changed()), varies

    @cached_property
    def _first(self) -> tuple[Fight, Encounter, bool]:
        start, varies = self._start_of(0)
        return Fight(start, self._progress), start, varies

    def _fight(self, number: int) -> Fight:
        """One throw of the change's dice must not decide every fight."""
        fight, _, varies = self._first
        return Fight(self._start_of(number)[0], self._progress) if varies else fight

    def opening(self) -> Result:
        with contained("A rule"):
            fight, start, _ = self._first
            remarks = fight.tactics.harmless(), fight.tactics.unplayed() if fight.contested else []
        return Result(self.plan, start, fight.contested, *remarks, Tally())

    def play(self, numbers: range) -> Tally:
        plan, tally = self.plan, Tally()
        with contained("A rule"), _uncollected():
            for number in numbers:
                self._fight(number).play(number, plan.rounds, partial(plan.dice_of, number), tally)
        return tally

    def events_of(self, number: int) -> list[Event]:
        fight, plan, events = self._fight(number), self.plan, list[Event]()
        fight.events = events
        fight.play(number, plan.rounds, partial(plan.dice_of, number), Tally())
        fight.events = None
        return events

    def closing(self, result: Result) -> Result:
        number = result.tally.typical_loss if self.plan.shows else None
        return result if number is None else result._replace(events=self.events_of(number))
