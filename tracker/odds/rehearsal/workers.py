"""The processes that play fights on every core."""

import copyreg
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import redirect_stderr
from multiprocessing.synchronize import Event

from tracker.core.errors import Interrupted
from tracker.core.signals import deaf_children
from tracker.odds.rehearsal.plan import Plan
from tracker.odds.rehearsal.stage import Stage
from tracker.odds.rehearsal.tally import Tally
from tracker.rules import registry
from tracker.rules.ruleset import Ruleset

_MOST_WORKERS = 61
"""Windows can wait on no more."""
_NICENESS = 15

_stages: list[Stage] = []
"""In a worker, one for each plan."""


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def packed(plans: Sequence[Plan]) -> bytes | None:
    """What a worker needs, or None for a game that another process could not load."""
    ruleset = plans[0].encounter.ruleset
    if ruleset.id not in registry.ids() or registry.find(ruleset.id) is not ruleset:
        return None
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.dispatch_table = copyreg.dispatch_table | {
        Ruleset: lambda game: (registry.find, (game.id,))
    }
    try:
        pickler.dump(plans)
    except (pickle.PicklingError, AttributeError):  # a plug-in's class that has no global name
        return None
    return file.getvalue()


class Workers:
    def __init__(self, number: int, work: bytes, *, polite: bool) -> None:
        """`polite` ones run at low priority, so that a key never waits for a core."""
        # The one start method that every system has, and that is safe beside threads.
        context = multiprocessing.get_context("spawn")
        self.number = min(number, _MOST_WORKERS)
        # The first lock starts a process that is handed standard error, which the screen's isn't.
        with redirect_stderr(sys.__stderr__):
            self._stop = context.Event()
        self._pool = ProcessPoolExecutor(self.number, context, _begin, (work, self._stop, polite))

    def play(self, plan: int, numbers: range) -> Future[tuple[Tally, float]]:
        """What comes of these fights, and the seconds that they take."""
        with deaf_children():  # a worker may start, and would print a traceback among its imports
            return self._pool.submit(_play, plan, numbers)

    def close(self) -> None:
        self._stop.set()
        self._pool.shutdown(cancel_futures=True)


def _begin(work: bytes, stop: Event, polite: bool) -> None:
    def check(done: float) -> None:
        if stop.is_set():
            raise Interrupted

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32" and polite:
        os.nice(_NICENESS)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a plug-in's print must not land on the screen
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _stages.extend(Stage(plan, check) for plan in pickle.loads(work))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(plan: int, numbers: range) -> tuple[Tally, float]:
    began = time.process_time()
    return _stages[plan].play(numbers), time.process_time() - began
