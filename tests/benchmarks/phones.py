"""What eight connected phones cost the GM, and how soon they hear of a change."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import count
from operator import call
from urllib.error import HTTPError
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


class Phone:
    def __init__(self, link, name, stack):
        self.link, self.fetch = link, build_opener(ProxyHandler({}), HTTPCookieProcessor()).open
        self.post("seat", name=name)
        self.stream = stack.enter_context(self.fetch(f"{link}events", timeout=30))
        self.hear(11)

    def post(self, path, **body):
        headers = {"Content-Type": "application/json"}
        self.fetch(Request(self.link + path, json.dumps(body).encode(), headers)).close()

    def hear(self, round):
        line = next(each for each in self.stream if b'"round": %d,' % round in each)
        self.id = json.loads(line.removeprefix(b"data: "))["sheet"]["step_id"]

    def act(self):
        try:
            self.post("act", id=self.id, action="Toughness", kind="test", roll=True)
        except HTTPError as error:  # the GM's key came first
            assert error.code == 409


def round_time(terminal, rounds, meanwhile=lambda: ()):
    """From the key until the new round shows. What phones ask for is drawn after that too."""
    shown, output = b"Round %d" % next(rounds), b""
    others = meanwhile()
    began = time.perf_counter()
    terminal.send(CTRL_N)
    while shown not in output:
        output += (more := terminal.receive(30))
        assert more, "the new round never showed"
    took = time.perf_counter() - began
    list(others)
    terminal.draw(output)
    terminal.settle(0.4)
    return took


class SharedApp:
    """The app, shared with eight phones."""

    def __init__(self, terminal, stack):
        terminal.send("share 127.0.0.1\r")
        link = re.search(r"http://\S+/", terminal.wait_for("http://", "Stop sharing"))[0]
        names = [f"Hero {number}" for number in range(1, PHONES + 1)]
        self.phones = [Phone(link, name, stack) for name in names]
        self.threads = stack.enter_context(ThreadPoolExecutor(PHONES))
        terminal.send("\x1b")
        terminal.settle(1)
        self.terminal, self.round = terminal, 11

    def _hear_next_round(self):
        self.round += 1
        for phone in self.phones:
            phone.hear(self.round)

    def acting_time(self):
        """Every phone sends a request as the key is pressed."""
        act = partial(self.threads.map, Phone.act, self.phones)
        took = round_time(self.terminal, count(self.round + 1), act)
        self._hear_next_round()
        return took

    def asked_time(self):
        """Every phone's request waits as the key is pressed."""
        list(self.threads.map(Phone.act, self.phones))
        self.terminal.settle(0.4)
        return self.repaint_time()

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
        work |= {"acting": table.acting_time, "asked": table.asked_time}
        work["round"] = partial(round_time, terminals["alone"], count(13, 2))
        took = in_turns(work, call, PRESSES)
    report(f"Ctrl+N with {PHONES} phones, against none", took["shared"], took["alone"], 1.2)
    report(f"The same, with {PHONES} requests waiting", took["asked"], took["alone"], 1.2)
    report(
        f"The new round, as {PHONES} phones act, against none", took["acting"], took["round"], 1.2
    )
    measure = f"A change reaching {PHONES} phones, against two bare repaints"
    report(measure, took["delivery"], 2 * took["bare"], 1)
