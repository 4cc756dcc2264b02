"""One rehearsed fight: `go`, an attack, `go` again, without the log, the pools or the history."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from tracker.core.clock import ROUND
from tracker.core.deadline import Progress, unwatched
from tracker.odds.rehearsal.fighters import Fighter, Planner, Referee
from tracker.odds.rehearsal.tactics import Tactics
from tracker.odds.rehearsal.tally import Verdict
from tracker.play import initiative, phases, turns
from tracker.play.roller import TableDice
from tracker.play.table import Table
from tracker.play.telling.lines import ATTACK
from tracker.play.victim import Rule
from tracker.state.encounter import Encounter

_AT_START: Planner = partial(phases.held, at_end=False)
_AT_END: Planner = partial(phases.held, at_end=True)
_TICKING: Planner = partial(phases.of_moment, seconds=ROUND, narrative=False)


def _holding(view: object) -> tuple[phases.Phase, ...]:
    return phases.holding(ROUND)


class _Over(Exception):
    """One side is down."""


class _InitiativeTable(Table):
    """Lets the table's own code roll initiative for fighters."""

    def __init__(self, encounter: Encounter, act: Callable[[str, Rule], Any]) -> None:
        super().__init__(encounter, TableDice(blind=True), unwatched)
        self._act = act

    def act(self, id: str, *rules: Rule, **for_the_log: Any) -> Any:
        (rule,) = rules
        return self._act(id, rule)


class Fight:
    """An encounter that can be played out again and again from where it stands."""

    def __init__(self, encounter: Encounter, referee: Referee, tactics: Tactics) -> None:
        self._start, self._referee, self._tactics = encounter, referee, tactics
        self.fighters = {each.id: each for each in referee.enlist(encounter)}
        self._sides = [[f for f in self.fighters.values() if f.pc == pc] for pc in (False, True)]
        self.contested = all(any(not each.down for each in side) for side in self._sides)
        """Whether anyone has a foe. If not, the hazards have all the rounds to themselves."""
        self._watched = [side for side in self._sides if any(not each.down for each in side)]
        self._holds = encounter.options.tick_timing == "turn"
        self._moments: dict[tuple[int, str | None, bool | None], Encounter] = {}
        self._order = list(self.fighters.values())
        self._progress: Progress = unwatched
        self._round = self._length = 0
        self._newcomers = False
        """Whether some have yet to roll the initiative that the others have."""

    def play(self, rounds: int, random: Random, progress: Progress) -> None:
        """Play it once, and add what comes of it to the referee's tally."""
        self._referee.dice.random, self._progress = random, progress
        self._order = list(self.fighters.values())
        for each in self._order:
            each.reset()
        self._length = 0
        with suppress(_Over):
            self._play(rounds)
        tally = self._referee.tally
        tally.verdicts[self._verdict()] += 1
        tally.rounds[self._length or rounds] += 1
        tally.down.update([each.id for each in self._order if each.fell])
        tally.dead.update([each.id for each in self._order if each.down and each.victim.dead])

    def _play(self, rounds: int) -> None:
        start, self._round = self._start, 1
        self._set(0, start.turn, start.pc_went_last)
        if start.turn and not _has_attacked(start, start.turn):
            self._act(self.fighters[start.turn])
        self._newcomers = any(each.initiative for each in start.combatants) and any(
            not (each.initiative or each.dead) for each in start.combatants
        )
        for self._round in range(1, rounds + 1):
            while self._go():
                self._progress(0)
            self._next()
        self._release_all()
        self._check()

    def _set(self, passed: int, turn: str | None, pc_went_last: bool | None) -> None:
        if (now := self._moments.get((passed, turn, pc_went_last))) is None:
            now = self._moments[passed, turn, pc_went_last] = replace(
                self._start,
                round=self._start.round + passed,
                seconds=self._start.seconds + passed * ROUND,
                narrative=False,
                turn=turn,
                pc_went_last=pc_went_last,
            )
        self._referee.now = now

    # Who has won

    def _verdict(self) -> Verdict:
        threats, party = (bool(side) and all(each.down for each in side) for side in self._sides)
        return "lost" if party else "won" if threats else "undecided"

    def _check(self) -> None:
        for side in self._watched:
            for each in side:
                if not each.down:
                    break
            else:
                self._length = self._length or self._round
                if self.contested:
                    raise _Over

    # Turns

    def _who_is_next(self) -> Fighter | None:
        now = self._referee.now
        waiting = [
            each.victim
            for each in self._order
            if not each.acted and each.takes_turns and each.id != now.turn
        ]
        return self.fighters[turns.first_of(waiting, now.pc_went_last).who.id] if waiting else None

    def _go(self) -> bool:
        """Start the next turn and play it. False if everyone has had theirs."""
        fighter = self._who_is_next()
        if fighter and self._newcomers:
            self._roll_initiative(initiative.lacking)
            fighter = self._who_is_next()
        if fighter is None:
            return False
        self._end_turn()
        if not (fighter.down and fighter.victim.dead):
            self._set(self._round - 1, fighter.id, fighter.pc)
            self._reach_mark(fighter, turns.START)
            self._release(fighter, _AT_START)
            self._act(fighter)
        return True

    def _act(self, fighter: Fighter) -> None:
        self._check()
        foes = [each for each in self._sides[not fighter.pc] if not each.down]
        if foes and not fighter.down and self._start.ruleset.attack:
            foe = foes[int(self._referee.dice.random.random() * len(foes))]
            if weapon := self._tactics.weapon(fighter.id, foe.id, self._progress):
                self._referee.attack(fighter, weapon, foe)
                self._check()

    def _end_turn(self) -> None:
        now = self._referee.now
        if now.turn:
            fighter = self.fighters[now.turn]
            self._release(fighter, _AT_END)
            self._reach_mark(fighter, turns.ENDING)
            fighter.mark(acted=True)
            self._set(self._round - 1, None, now.pc_went_last)

    def _reach_mark(self, fighter: Fighter, mark: str) -> None:
        for bearer in self._order:
            if fighter.id in bearer.awaited:
                self._referee.pass_mark(bearer, fighter.id, mark)

    def _release(self, fighter: Fighter, planner: Planner) -> None:
        for hazard in fighter.body.hazards:
            if hazard.tick_held:
                self._referee.tick(fighter, planner)
                return

    def _release_all(self) -> None:
        for each in self._order:
            self._release(each, phases.all_held)

    # Rounds

    def _next(self) -> None:
        self._progress(0)
        self._end_turn()
        for each in self._order:
            each.mark(acted=False)
        self._set(self._round - 1, None, None)
        self._release_all()
        self._set(self._round, None, None)
        for each in self._order:
            if each.body.hazards or each.body.ticked or any(c.left for c in each.body.conditions):
                self._referee.tick(each, _holding if self._holds else _TICKING)
        self._check()
        if initiative.is_rolled_each_round(self._start):
            self._roll_initiative(lambda table: list(table.combatants))

    def _roll_initiative(self, choose: Callable[[Table], list[str]]) -> None:
        now = replace(self._referee.now, combatants=tuple(f.as_they_are() for f in self._order))
        table = _InitiativeTable(now, lambda id, rule: self._referee.apply(self.fighters[id], rule))
        if ids := choose(table):
            initiative.roll(table, ids)
        self._order = [self.fighters[id] for id in table.combatants]
        self._newcomers = False


def _has_attacked(encounter: Encounter, id: str) -> bool:
    """Whether they have rolled for an attack since the clock last moved."""
    return any(purpose.startswith(f"{id}|{ATTACK}|") for purpose in encounter.rolled)
