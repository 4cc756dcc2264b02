"""A whole rehearsal: the first fights here, so that figures come at once, then workers."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, closing

from tracker.core.deadline import Progress, unwatched
from tracker.core.errors import Refusal
from tracker.odds.rehearsal import workers
from tracker.odds.rehearsal.plan import HOPELESS, MARGIN, MARGIN_OF_A_COUNT, Plan
from tracker.odds.rehearsal.stage import Result, Stage
from tracker.odds.rehearsal.tally import Tally
from tracker.state.encounter import PARTY

ENOUGH_TO_SHOW = 3
_FIRST_FIGHTS = 30
_WORTH_SHARING = 1.0
"""The seconds of work that must be left for workers to be worth starting."""
_BATCH = 0.1
"""About how many seconds of play go into one report."""
_LARGEST_BATCH = 500
_POLL = 0.1
_BLOCK = 100
"""The margins are only looked at after a whole number of these, so any process finds the same."""

_warmed: tuple[Sequence[Plan], list[Result]] = (), []


def rehearse(
    plans: Sequence[Plan],
    progress: Progress = unwatched,
    *,
    report: Callable[[list[Result]], object] = lambda results: None,
    processes: int | None = None,
    polite: bool = False,
) -> list[Result]:
    """Play each plan's fights. `report` gets the figures so far, whenever there are more.

    By default there is a worker for each core, unless there is only one. With 0, there is none.
    """
    if processes is None:
        processes = workers.cores() if workers.cores() > 1 else 0
    run = _Run(plans, progress, report)
    try:
        with ExitStack() as stack:
            pool = None
            while run.left or run.set_more():
                if processes and run.needs_workers():
                    if work := workers.packed(plans):
                        pool = workers.Workers(processes, work, polite=polite)
                        stack.enter_context(closing(pool))
                    processes = 0
                if pool:
                    run.share_out(pool)
                else:
                    run.play_here()
    except (BrokenExecutor, OSError) as error:
        raise Refusal(f"The rehearsal's processes failed ({error}).") from error
    return [stage.closing(each) for stage, each in zip(run.stages, run.results, strict=False)]


def warm_up(plans: Sequence[Plan], progress: Progress) -> None:
    """Play the first fights ahead of time, for `first_figures`."""
    global _warmed
    stages = [Stage(each, progress) for each in (plans[:1] if plans[0].count else plans)]
    numbers = range(min(ENOUGH_TO_SHOW, plans[0].fights or ENOUGH_TO_SHOW))
    _warmed = plans, [each.opening()._replace(tally=each.play(numbers)) for each in stages]


def first_figures(plans: Sequence[Plan]) -> list[Result]:
    """Empty unless these are the plans that were last warmed up."""
    warmed, results = _warmed
    return results if warmed == plans else []


def _fights_needed(result: Result) -> int:
    """How many would bring its widest margin down to what is wanted, going by those so far."""
    tally, party = result.tally, [w.id for w in result.start.combatants if w.side == PARTY]
    numbers, wanted = [tally.verdicts["won"], tally.deaths], MARGIN_OF_A_COUNT
    if not result.plan.count:
        shown = party if result.contested else [who.id for who in result.start.combatants]
        numbers += [
            *tally.verdicts.values(),
            *(n[id] for n in (tally.down, tally.dead) for id in shown),
        ]
        wanted = MARGIN
    if (widest := max(map(tally.margin, numbers))) <= wanted:
        return tally.fights
    return _BLOCK * math.ceil(min(tally.fights * (widest / wanted) ** 2, _most(wanted)) / _BLOCK)


def _most(margin: float) -> float:
    """The fights that an even chance needs."""
    return (1.96 / margin) ** 2 / 4


def _is_the_last(result: Result) -> bool:
    count, won = result.plan.count, result.tally.share(result.tally.verdicts["won"])
    stops_at = count and count.stops_at
    return (stops_at == "lost" and won < HOPELESS) or (stops_at == "won" and won > 1 - HOPELESS)


class _Run:
    def __init__(
        self, plans: Sequence[Plan], progress: Progress, report: Callable[[list[Result]], object]
    ) -> None:
        self._progress, self._report = progress, report
        self.done = self.left = 0
        self._starting = True
        self._spent = self._pace = 0.0
        """The seconds of play in this process, and the seconds that a fight has taken lately."""
        self._begun: list[int] = []
        self._aims: list[int] = []
        """How many fights each plan that has been opened is to have, as far as is known."""
        self.stages = [Stage(each, self._note_progress) for each in plans]
        self.results: list[Result] = []
        first = plans[0]
        self._usual = first.fights or round(_most(MARGIN_OF_A_COUNT if first.count else MARGIN))
        self._expected = self._usual * len(plans)
        for _ in plans[:1] if first.count else plans:
            self._open()

    def _open(self) -> None:
        stage = self.stages[len(self.results)]
        self.results.append(stage.opening())
        self._begun.append(0)
        self._aims.append(stage.plan.fights or _BLOCK)
        self.left += self._aims[-1]

    def set_more(self) -> bool:
        """With all that was set played: more fights for a wide margin, or else the next count."""
        last, aims = self.results[-1], self._aims
        # A what-if has as many as the fight as it stands, since they have the same dice.
        places = range(len(aims))[-1 if last.plan.count else 0 :]
        if not last.plan.fights:
            needed = max(_fights_needed(self.results[place]) for place in places)
            for place in places:
                self.left += max(0, needed - aims[place])
                aims[place] = max(needed, aims[place])
        if not self.left and len(aims) < len(self.stages) and not _is_the_last(last):
            self._open()
        self._expected = self.done + self.left + self._usual * (len(self.stages) - len(aims))
        return self.left > 0

    def _note_progress(self, _: float = 0) -> None:
        self._progress(self.done / max(self._expected, self.done + self.left))

    def _take(self, size: int) -> tuple[int, range]:
        """The next fights of the plan that is furthest behind."""
        place = min(range(len(self._aims)), key=lambda n: self._begun[n] / self._aims[n])
        numbers = range(self._begun[place], self._aims[place])[:size]
        self._begun[place] += len(numbers)
        self.left -= len(numbers)
        return place, numbers

    def _count(self, place: int, tally: Tally) -> None:
        result = self.results[place]
        self.results[place] = result._replace(tally=result.tally + tally)
        self.done += tally.fights
        self._report(list(self.results))

    def needs_workers(self) -> bool:
        """It goes by the latest fights, since the first ones also choose the weapons."""
        settled = self.done >= _FIRST_FIGHTS * len(self.results) or self._spent > _WORTH_SHARING
        return settled and self._pace * (self._expected - self.done) > _WORTH_SHARING

    def play_here(self) -> None:
        place, numbers = self._take(min(1 + self.done // 4, _in_a_batch(self._pace)))
        began = time.thread_time()
        tally = self.stages[place].play(numbers)
        self._spent += (seconds := time.thread_time() - began)
        self._pace = seconds / len(numbers)
        self._count(place, tally)

    def share_out(self, pool: workers.Workers) -> None:
        playing: dict[Future[tuple[Tally, float]], int] = {}
        while self.left or playing:
            while self.left and len(playing) < 2 * pool.number:
                size = min(_in_a_batch(self._pace), 1 + self.left // (2 * pool.number))
                place, numbers = self._take(1 if self._starting else size)
                playing[pool.play(place, numbers)] = place
            if helping := self._starting and self.left > 0:  # so that the figures don't stand still
                self.play_here()
            for each in wait(playing, 0 if helping else _POLL, FIRST_COMPLETED).done:
                tally, seconds = each.result()
                self._starting, self._pace = False, seconds / tally.fights
                self._count(playing.pop(each), tally)
            self._note_progress()


def _in_a_batch(pace: float) -> int:
    return 1 + int(_BATCH / max(pace, _BATCH / _LARGEST_BATCH))
