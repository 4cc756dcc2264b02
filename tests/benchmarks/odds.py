"""How long odds and chances take, and whether they hold up a key."""

from functools import partial
from statistics import median

from tests.benchmarks.measuring import (
    beside_bare_repaints,
    prepare,
    repaint_time,
    report,
    samples,
    start,
    timed,
)
from tests.support import FUR, WRATH, Game
from tests.terminal import CTRL_N, CTRL_Z
from tracker.odds.forecast import forecast

PENDING = " … "
"""What a row shows in place of its odds."""
THREE_HAZARDS = {
    "a Tier 2 hero": (
        WRATH,
        "add K t=4 wil=4 tier=2 athletics=5 pc; breath K; fire K dn=3; rad K dn=4",
    ),
    "a Tier 3 hero": (
        WRATH,
        "add K t=6 wil=5 tier=3 athletics=7 pc; breath K; fire K dn=2; rad K dn=3",
    ),
    "Irradiated Fur": (FUR, "add K h=d8 pc; breath K; fire K match; rad K rads=100"),
}


def forecast_time(ruleset, script):
    encounter = Game(script, ruleset).encounter
    return timed(forecast, encounter, encounter.combatants[0], 10)


def under_forecasts(home):
    """A letter and Ctrl+N, while the odds thread is at work and once it has finished."""
    taken_back = {"n": "\x7f", CTRL_N: CTRL_Z}
    times = {(busy, key): [] for busy in (True, False) for key in taken_back}
    with start(home) as terminal:
        terminal.wait_for("Next round")
        for turn in range(samples(9)):
            # New numbers make every forecast stale, and they take seconds to work out again.
            terminal.send(f"set all wounds={11 + turn % 3} shock=8 ar={turn}\r")
            for busy in (True, False):
                for key, back in taken_back.items():
                    terminal.settle(0.3)
                    while not busy and PENDING in terminal.text:
                        terminal.settle(0.5)
                    at_work = PENDING in terminal.text
                    times[at_work, key].append(repaint_time(terminal, key, rest=0))
                    terminal.send(back)
    return {name: median(each) for name, each in times.items()}


def run(folder):
    work = {name: partial(forecast_time, *case) for name, case in THREE_HAZARDS.items()}
    took = beside_bare_repaints(folder, work, 10, times=5)
    for name in THREE_HAZARDS:
        measure = f"Odds of three hazards for {name}, against ten bare repaints"
        report(measure, took[name], took["bare"], 1)
    party = "; ".join(f"add Hero t={t} tier=3 athletics=7 pc" for t in (5, 6, 7, 8))
    hazards = "breath all; fire all dn=2; rad all dn=3"
    keyed = under_forecasts(prepare(folder, "odds", f"{party}; {hazards}"))
    for label, key in (("A letter", "n"), ("Ctrl+N", CTRL_N)):
        report(
            f"{label} while odds are worked out, against idle",
            keyed[True, key],
            keyed[False, key],
            1.2,
        )
