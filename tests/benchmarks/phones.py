"""What eight connected phones cost the GM, and how soon they hear of a change."""

import json
import re
import time
from contextlib import ExitStack
from functools import partial
from operator import call
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.benchmarks.measuring import burning, in_turns, opened, prepare, repaint_time, report
from tests.terminal import CTRL_N

PHONES = 8
PRESSES = 31
# Each round changes every phone's sheet and log, and asks none of them for a roll.
FIGHT = (
    f"{burning(30 - PHONES)}; add Hero x{PHONES} t=4 wounds=90000 pc; "
    "hazard pcs Acid damage=1d3w; next 10"
)


def connect(link, name):
    """Take a seat, and give its stream of events."""
    fetch = build_opener(ProxyHandler({}), HTTPCookieProcessor()).open
    body = json.dumps({"name": name}).encode()
    fetch(Request(f"{link}seat", body, {"Content-Type": "application/json"})).close()
    return fetch(f"{link}events", timeout=30)


class SharedApp:
    """The app, shared with eight phones."""

    def __init__(self, terminal, stack):
        terminal.send("share 127.0.0.1\r")
        link = re.search(r"http://\S+/", terminal.wait_for("http://", "Stop sharing"))[0]
        names = [f"Hero {number}" for number in range(1, PHONES + 1)]
        self.streams = [stack.enter_context(connect(link, name)) for name in names]
        terminal.send("\x1b")
        terminal.settle(1)
        self.terminal, self.round = terminal, 11

    def _hear_next_round(self):
        self.round += 1
        for stream in self.streams:
            next(line for line in stream if b'"round": %d,' % self.round in line)

    def repaint_time(self):
        took = repaint_time(self.terminal, CTRL_N)
        self._hear_next_round()
        return took

    def delivery_time(self):
        """From the key until the last phone has the new round."""
        began = time.perf_counter()
        self.terminal.send(CTRL_N)
        self._hear_next_round()
        took = time.perf_counter() - began
        self.terminal.settle(0.25)
        return took


def run(folder):
    scripts = {"bare": "", "alone": FIGHT, "shared": FIGHT}
    homes = {name: prepare(folder, name, script) for name, script in scripts.items()}
    with ExitStack() as stack:
        terminals = opened(stack, homes)
        table = SharedApp(terminals.pop("shared"), stack)
        work = {name: partial(repaint_time, each, CTRL_N) for name, each in terminals.items()}
        work |= {"shared": table.repaint_time, "delivery": table.delivery_time}
        took = in_turns(work, call, PRESSES)
    report(f"Ctrl+N with {PHONES} phones, against none", took["shared"], took["alone"], 1.2)
    measure = f"A change reaching {PHONES} phones, against two bare repaints"
    report(measure, took["delivery"], 2 * took["bare"], 1)
