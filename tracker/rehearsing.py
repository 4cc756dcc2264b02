"""`hazard-tracker rehearse`: an encounter file played out many times."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tracker.commands.verbs.asking.rehearse import Rehearse
from tracker.core.deadline import Progress, unwatched
from tracker.core.signals import Signals
from tracker.odds.rehearsal.running import rehearse
from tracker.odds.rehearsal.stage import Result
from tracker.play.history import History
from tracker.reports import rehearsal as report
from tracker.session.session import Session
from tracker.storage import opening, paths

_BAR = 30


def run(file: Path, values: dict[str, str | None], seed: int | None, *, as_json: bool) -> int:
    """`values` are the keys of the `rehearse` command, with None for those left out."""
    loaded = opening.read_file(file)
    for remark in loaded.remarks:
        print(f"{paths.shown(file)}: {remark}", file=sys.stderr)
    encounter = loaded.encounter if seed is None else replace(loaded.encounter, seed=seed)
    verb = Rehearse.read({k: v for k, v in values.items() if v is not None}, encounter.ruleset)
    plans = verb.plans(Session(History.starting(encounter)), None)
    results: list[Result] = []

    def work() -> int:
        with _progress_bar() as progress:
            results.extend(rehearse(plans, progress))
        return 0

    with (signals := Signals()).handled():  # so that the workers are put away on any signal
        if signals.until_one(work) is None:
            return 128 + signals.received
    if as_json:
        for remark in report.remarks(results):
            print(remark, file=sys.stderr)
        print(json.dumps(report.as_json(results)))
    else:
        print("\n".join(report.as_table(results)))
    return 0


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    terminal, shown = sys.stderr, ""
    if not terminal.isatty():
        yield unwatched
        return

    def draw(done: float) -> None:
        nonlocal shown
        bar = f"Rehearsing {('▰' * int(done * _BAR)).ljust(_BAR, '▱')} {int(100 * done):3}%"
        if bar != shown:
            shown = bar
            print(f"\r{bar}", end="", file=terminal, flush=True)

    try:
        yield draw
    finally:
        print(f"\r{' ' * len(shown)}\r", end="", file=terminal, flush=True)
