"""Where time can leave one combatant. Each state jumps to its own next moment, as in play."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from tracker.core import limits
from tracker.core.clock import ROUND
from tracker.core.deadline import Progress
from tracker.core.errors import CannotTell
from tracker.odds.outcomes import Bodies, Follower, Outcomes, outlasting, run, tallied
from tracker.odds.sampling import FEWEST_SAMPLES
from tracker.play import phases, turns
from tracker.play.idle import keeps_plain_time
from tracker.play.timeline import PassTime
from tracker.play.victim import Rule, Victim
from tracker.state.encounter import Body, Combatant, Encounter

_NEGLIGIBLE = 1e-18
"""A state this unlikely is followed no further. It stays among the ends, as a possibility."""
_COST_OF_A_MOMENT = 100
"""Running a moment's rules costs about as much as carrying this many chances."""

Moves = list[tuple[int, float]]


class _Repeats:
    """Notices when the chances come round again, as they do once a journey has settled."""

    def __init__(self) -> None:
        self._moments = self._then = 0
        self._seen: dict[int, dict[int, float]] = {}

    def period(self, now: int, at: dict[int, dict[int, float]]) -> int:
        """How long ago things stood just as they do now, or 0."""
        if len(at) == len(self._seen) and all(
            _alike(chances, self._seen.get(time - now, {})) for time, chances in at.items()
        ):
            period, self._seen = now - self._then, {}
            return period
        self._moments += 1
        if self._moments.bit_count() == 1:  # Brent's method: any period is found in the end
            self._then, self._seen = now, {time - now: dict(each) for time, each in at.items()}
        return 0


def _alike(these: dict[int, float], those: dict[int, float]) -> bool:
    return len(these) == len(those) and all(
        math.isclose(chance, those.get(state, 0), rel_tol=1e-12) for state, chance in these.items()
    )


class Journey:
    """States go by number, so that a moment that has been explored is cheap to pass again."""

    def __init__(
        self,
        encounter: Encounter,
        who: Combatant,
        time: PassTime,
        progress: Progress,
        horizon: int = 0,
    ) -> None:
        """`horizon` is all the time that will pass, where this is only a stretch of it."""
        self._horizon = horizon or time.seconds
        self._follower = Follower(encounter, who._replace(acted=False), progress)
        self._view = self._follower.victim
        self._time = time
        self._progress = progress
        self._numbers: dict[Body, int] = {}
        self._bodies: list[Body] = []
        self._due: list[int] = []
        self._moves: dict[tuple[int, int], Moves] = {}
        self._heedless: dict[int, bool] = {}
        """Whether a state's ticks ask after no hazard but its own."""
        self._work = 0

    def outcomes(self) -> Outcomes:
        """May be `CannotTell`, if even a few samples take too long."""
        body, before = self._view.who.body, self._before_the_clock_moves()
        with suppress(CannotTell):
            return Outcomes(self.exactly(self._follower.explored({body: 1.0}, before)))
        self._work = 0
        ends: list[Body] = []
        with suppress(CannotTell):
            while len(ends) < limits.CHANCE_SAMPLES:
                ends.append(self._sample(self._follower.sampled(body, before)))
        if len(ends) < FEWEST_SAMPLES:
            raise CannotTell
        return tallied(ends)

    def _before_the_clock_moves(self) -> list[Rule]:
        turn = self._view.encounter.turn
        rules: list[Rule] = (
            [*phases.held(self._view, at_end=True)] if turn == self._view.who.id else []
        )
        if turn:
            rules.append(partial(turns.pass_mark, id=turn, mark=turns.ENDING))
        return [*rules, _make_held_ticks]

    def _number(self, body: Body) -> int:
        if (number := self._numbers.get(body := outlasting(body, self._horizon))) is None:
            number = self._numbers[body] = len(self._bodies)
            self._bodies.append(body)
            self._view.load(body)
            self._due.append(phases.due(self._view, self._time.narrative) or self._time.seconds)
        return number

    def _plan(self, state: int, seconds: int) -> Sequence[Rule]:
        self._view.load(self._bodies[state])
        if not self._time.narrative and self._view.options.tick_timing == "turn":
            return _make_held_ticks, *phases.holding(seconds)
        return phases.of_moment(self._view, seconds, self._time.narrative)

    def _explore(self, state: int, seconds: int) -> Moves:
        after: dict[int, float] = defaultdict(float)
        ends = self._follower.explored({self._bodies[state]: 1.0}, self._plan(state, seconds))
        for end, chance in ends.items():
            after[self._number(end)] += chance
        self._work += _COST_OF_A_MOMENT * len(ends)
        moves = self._moves[state, seconds] = list(after.items())
        return moves

    def exactly(self, bodies: Bodies) -> Bodies:
        end = self._time.seconds
        at: dict[int, dict[int, float]] = {0: defaultdict(float)}
        for body, chance in bodies.items():
            at[0][self._number(body)] += chance
        times, ends = [0], defaultdict[Body, float](float)
        repeats = _Repeats()
        while times and (now := heapq.heappop(times)) < end:
            self._progress(now / end)
            if period := repeats.period(now, at):
                end -= max(0, (end - max(at)) // period - 1) * period
            for state, chance in at.pop(now).items():
                if chance < _NEGLIGIBLE:
                    ends[self._bodies[state]] += chance
                    continue
                seconds = min(self._due[state], end - now)
                if (later := at.get(now + seconds)) is None:
                    later = at[now + seconds] = defaultdict(float)
                    heapq.heappush(times, now + seconds)
                moves = self._moves.get((state, seconds)) or self._explore(state, seconds)
                for result, odds in moves:
                    later[result] += chance * odds
                self._spend(len(moves))
        for state, chance in at.get(end, {}).items():
            ends[self._bodies[state]] += chance
        return ends

    def _sample(self, body: Body) -> Body:
        random, state, left = self._follower.random, self._number(body), self._time.seconds
        self._progress(self._work / limits.FORECAST_MOVES)
        allowed = self._work + limits.FORECAST_MOVES // FEWEST_SAMPLES * 2
        while left:
            if self._work > allowed:  # there would never be enough samples
                raise CannotTell
            if leap := self._leap(state, left):
                state, left = leap
                continue
            seconds = min(self._due[state], left)
            if (moves := self._moves.get((state, seconds))) is None:
                self._spend(_COST_OF_A_MOMENT)
                state = self._number(
                    self._follower.sampled(self._bodies[state], self._plan(state, seconds))
                )
                left -= seconds
                continue
            self._spend(10)
            # A run of moments that change nothing is drawn in one go.
            others = {result: odds for result, odds in moves if result != state}
            quiet = _quiet_run(random, 1 - sum(others.values()), left // seconds)
            left -= seconds * quiet
            if left >= seconds:
                (state,) = random.choices(list(others), list(others.values()))
                left -= seconds
        return self._bodies[state]

    def _leap(self, state: int, left: int) -> tuple[int, int] | None:
        """Where slow hazards count beside quick ones, no state comes twice, so no run of quiet
        moments is seen. Draw that run for the quick ones alone, and then wind the slow ones on.
        """
        body, view, random = self._bodies[state], self._view, self._follower.random
        if not self._time.narrative or self._due[state] != ROUND or len(body.hazards) < 2:
            return None
        quick = tuple(
            h
            for h in body.hazards
            if h.ticking and not h.lasts and h.interval() == ROUND
            if keeps_plain_time(h)
        )
        slow = body._replace(hazards=tuple(h for h in body.hazards if h not in quick))
        view.load(slow)
        rounds = min(left, phases.due(view, True) or left) // ROUND - 1
        if not (quick and slow.hazards) or rounds < 2 or any(each.left for each in body.conditions):
            return None
        alone = self._number(body._replace(hazards=quick))
        if alone not in self._heedless:
            (consulted := self._follower.explorer.victim.consulted).clear()
            self._explore(alone, ROUND)
            self._heedless[alone] = consulted <= {each.identity for each in quick}
        if not self._heedless[alone]:
            return None
        moves = self._moves[alone, ROUND]
        others = {result: odds for result, odds in moves if result != alone}
        quiet = _quiet_run(random, 1 - sum(others.values()), rounds)
        passed = min(quiet + 1, rounds) * ROUND
        view.load(slow)
        wound = self._follower.sampled(slow, phases.of_moment(view, passed, True))
        if quiet < rounds:
            (alone,) = random.choices(list(others), list(others.values()))
        self._spend(_COST_OF_A_MOMENT)
        after = self._bodies[alone]
        dead = view.who._replace(body=after).dead
        hazards = () if dead else (*after.hazards, *wound.hazards)
        return self._number(after._replace(hazards=hazards)), left - passed

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > limits.FORECAST_MOVES:
            raise CannotTell


def _quiet_run(random: Random, stays: float, most: int) -> int:
    """How many moments in a row change nothing, if each has that chance."""
    if stays >= 1:
        return most
    return min(most, int(math.log(1 - random.random(), stays))) if stays > 0 else 0


def _make_held_ticks(victim: Victim[Any]) -> None:
    for phase in phases.all_held(victim):
        run(victim, phase)
