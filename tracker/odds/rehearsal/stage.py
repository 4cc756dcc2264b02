"""Playing a plan's fights in this process."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any, NamedTuple

from tracker.core.deadline import Progress
from tracker.core.errors import contained
from tracker.odds.rehearsal.fight import Fight
from tracker.odds.rehearsal.fighters import Referee
from tracker.odds.rehearsal.plan import Plan, played
from tracker.odds.rehearsal.tactics import Choices, Tactics
from tracker.odds.rehearsal.tally import Tally
from tracker.play.campaign import drafts
from tracker.state.encounter import Encounter


class Result(NamedTuple):
    """A plan's figures so far."""

    plan: Plan
    start: Encounter
    """The encounter as its first fight begins, after any change."""
    contested: bool
    harmless: list[str]
    tally: Tally


class Learned(NamedTuple):
    """What a stage has worked out, which saves a worker from doing so again."""

    choices: Choices
    values: dict[Hashable, Any]
    """One object for equal stats or weapons. Comparing two is slow, and tables do it often."""


class Stage:
    def __init__(self, plan: Plan, progress: Progress, learned: Learned | None = None) -> None:
        self.plan, self._progress = plan, progress
        self.learned = learned or Learned({}, {})
        self._start, self._varies = self._start_of(0)
        self._referee = Referee(self._start)
        self._tactics = Tactics(self._start, self.learned.choices)
        self._fight = Fight(self._start, self._referee, self._tactics)

    def _start_of(self, fight: int) -> tuple[Encounter, bool]:
        plan, shared = self.plan, self.learned.values.setdefault
        start, varies = plan.encounter, False
        if plan.change:
            dice = plan.dice_of(fight, "change")
            start, varies = plan.change.made(start, dice, lambda _: self._progress(0))
        if start.options.draft:
            start, rolled = played(start, drafts.end, plan.dice_of(fight, "draft"))
            varies |= rolled
        everyone = (
            who._replace(
                stats=shared(who.stats, who.stats), weapons=shared(who.weapons, who.weapons)
            )
            for who in start.combatants
        )
        return replace(start, combatants=tuple(everyone)), varies

    def opening(self) -> Result:
        with contained("A rule"):
            harmless = self._tactics.harmless(self._progress)
        return Result(self.plan, self._start, self._fight.contested, harmless, Tally())

    def play(self, numbers: range) -> Tally:
        self._referee.tally = Tally()
        with contained("A rule"):
            for number in numbers:
                fight = self._fight
                if self._varies:  # one throw of the change's dice must not decide every fight
                    start, _ = self._start_of(number)
                    fight = Fight(start, self._referee, Tactics(start, self.learned.choices))
                fight.play(self.plan.rounds, self.plan.dice_of(number), self._progress)
        return self._referee.tally
