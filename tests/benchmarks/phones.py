"""What eight connected phones cost the GM, and how soon they hear of a change."""

import json
import re
import socket
import time
from contextlib import ExitStack
from functools import partial
from http.cookiejar import CookieJar
from itertools import count
from operator import call
from urllib.parse import urlsplit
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
        self.jar = CookieJar()
        self.link = link
        self.fetch = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar)).open
        self.post("seat", name=name)
        self.stream = stack.enter_context(self.fetch(f"{link}events", timeout=30))
        self.hear(11)

    def post(self, path, **body):
        headers = {"Content-Type": "application/json"}
        self.fetch(Request(self.link + path, json.dumps(body).encode(), headers)).close()

    def hear(self, round):
        line = next(each for each in self.stream if b'"round": %d,' % round in each)
        self.id = json.loads(line.removeprefix(b"data: "))["sheet"]["step_id"]

    def request(self):
        """The bytes that ask for a Test. Making them is a phone's work, so it isn't timed."""
        (cookie,), url = self.jar, urlsplit(self.link)
        body = json.dumps({"id": self.id, "action": "Toughness", "kind": "test", "roll": True})
        head = (
            f"POST {url.path}act HTTP/1.1",
            f"Host: {url.netloc}",
            f"Cookie: {cookie.name}={cookie.value}",
            "Content-Type: application/json",
            f"Content-Length: {len(body)}",
        )
        return (url.hostname, url.port), "\r\n".join((*head, "", body)).encode()


def send(requests):
    connections = []
    for address, request in requests:
        connections.append(socket.create_connection(address, timeout=30))
        connections[-1].sendall(request)
    return connections


def check_replies(connections):
    for each in connections:
        with each:  # 409 is for one that the GM's key overtook
            assert each.recv(4096).split()[1] in (b"200", b"409")


def round_time(terminal, rounds, requests=()):
    """From the key until the new round shows. What phones ask for is drawn after that too."""
    shown, output = b"Round %d" % next(rounds), b""
    connections = send(requests)
    began = time.perf_counter()
    terminal.send(CTRL_N)
    while shown not in output:
        output += (more := terminal.receive(30))
        assert more, "the new round never showed"
    took = time.perf_counter() - began
    check_replies(connections)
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
        terminal.send("\x1b")
        terminal.settle(1)
        self.terminal, self.round = terminal, 11

    def _hear_next_round(self):
        self.round += 1
        for phone in self.phones:
            phone.hear(self.round)

    def acting_time(self):
        """Every phone connects and sends a request just ahead of the key."""
        requests = [each.request() for each in self.phones]
        took = round_time(self.terminal, count(self.round + 1), requests)
        self._hear_next_round()
        return took

    def asked_time(self):
        """Every phone's request waits as the key is pressed."""
        check_replies(send([each.request() for each in self.phones]))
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
