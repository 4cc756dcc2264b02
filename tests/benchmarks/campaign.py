"""A campaign of 60 finished fights beside a new one: opening it, a step, and a save."""

import shutil
import time
from contextlib import ExitStack
from functools import partial

from tests.benchmarks.measuring import in_turns, prepare, repaint_time, report, start
from tests.terminal import CTRL_N, CTRL_S

FIGHTS = 60
PARTY = "add Hero x5 t=4 pc wounds=9000 shock=9000"
FIGHT = (
    "note On the road; wait 1d; begin; add Cultist x6 t=3 wounds=40; ignite npcs; go; "
    "hit h1,h2,h3 1w 1s; next 4; hit npcs 99w; finish; heal pcs all"
)


def open_time(home, *, resuming):
    if not resuming:
        shutil.rmtree(home / "state", ignore_errors=True)
    began = time.perf_counter()
    with start(home) as terminal:
        terminal.wait_for("Hero 1")
        took = time.perf_counter() - began
        terminal.settle(0.5)
    return took


def save_time(terminal):
    repaint_time(terminal, CTRL_N)
    return repaint_time(terminal, CTRL_S)


def run(folder):
    homes = {
        "new": prepare(folder, "new", f"{PARTY}; begin"),
        "long": prepare(folder, "long", "; ".join([PARTY, *[FIGHT] * FIGHTS, "begin"])),
    }
    assert len([*(homes["long"] / "fight.fights").iterdir()]) == FIGHTS
    took = {
        "Opening its file": in_turns(homes, partial(open_time, resuming=False), 7),
        "Resuming it": in_turns(homes, partial(open_time, resuming=True), 7),
    }
    with ExitStack() as stack:
        terminals = {name: stack.enter_context(start(home)) for name, home in homes.items()}
        for terminal in terminals.values():
            terminal.wait_for("Hero 1")
            terminal.settle(1)
        took["A step"] = in_turns(terminals, partial(repaint_time, keys=CTRL_N), 15)
        took["A save"] = in_turns(terminals, save_time, 15)
    for what, each in took.items():
        report(f"{what}, after {FIGHTS} fights against none", each["long"], each["new"], 1.5)
