"""From starting the process to the first row on screen."""

import time

from tests.benchmarks.measuring import burning, in_turns, prepare, report, start


def launch_time(home):
    with start(home) as terminal:
        seen = b""
        while b"Cultist 1" not in seen:
            seen += terminal.receive(1)
        return time.perf_counter() - terminal.started


def run(folder):
    homes = {"bare": prepare(folder, "bare", ""), "new": prepare(folder, "new", burning(30))}
    took = in_turns(homes, launch_time, 21)
    report("Launch, against the bare app", took["new"], took["bare"], 1.3)
