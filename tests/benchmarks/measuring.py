"""What the benchmarks share: apps in pseudo-terminals, taking turns, and a row of the table."""

import subprocess
import sys
import time
from contextlib import ExitStack
from operator import call
from pathlib import Path
from statistics import median

from tests.terminal import CTRL_N, TRACKER, Terminal, environment

SIZE = (140, 40)
BARE = (sys.executable, str(Path(__file__).with_name("bare_app.py")))
FRAME_GAP = 0.08
"""Output that follows within this many seconds belongs to the same repaint."""

most_samples = None
"""Set by --samples, for a quick try whose figures mean little."""


def samples(usual):
    return min(usual, most_samples or usual)


def prepare(folder, name, script):
    """A home of its own, holding `fight.toml` after this script."""
    home = folder / name
    home.mkdir(exist_ok=True)
    command = [*TRACKER, "run", home / "fight.toml", "--seed", "1"]
    text = script.replace("; ", "\n").encode()
    subprocess.run(command, input=text, env=environment(home), check=True, capture_output=True)
    return home


def burning(number, rounds=0):
    script = f"add Cultist x{number} t=3 wounds=90000; ignite all"
    return f"{script}; next {rounds // 2}; next {rounds // 2}" if rounds else script


def start(home):
    if home.name == "bare":
        return Terminal(home, size=SIZE, program=BARE)
    return Terminal(home, "fight.toml", size=SIZE)


def repaint_time(terminal, keys, rest=0.25):
    """From the key to the last byte of the repaint that it causes."""
    began = time.perf_counter()
    terminal.send(keys)
    output = terminal.receive(30)
    ended = time.perf_counter()
    assert output, "the key caused no repaint"
    while more := terminal.receive(FRAME_GAP):
        output, ended = output + more, time.perf_counter()
    terminal.draw(output)
    terminal.settle(rest)
    return ended - began


def in_turns(subjects, measure, times):
    """The median for each subject. They take turns, so that other load falls on all alike."""
    taken = {name: [] for name in subjects}
    for _ in range(samples(times)):
        for name, subject in subjects.items():
            taken[name].append(measure(subject))
    return {name: median(each) for name, each in taken.items()}


def opened(stack, homes):
    terminals = {name: stack.enter_context(start(home)) for name, home in homes.items()}
    for terminal in terminals.values():
        terminal.wait_for("Cultist 1")
        terminal.settle(1)
    return terminals


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def beside_bare_repaints(folder, work, repaints, times=11):
    """Medians of functions that each give a time, and under "bare" that of so many repaints."""
    with ExitStack() as stack:
        bare = opened(stack, {"bare": prepare(folder, "bare", "")})["bare"]

        def repaint():
            return sum(repaint_time(bare, CTRL_N, rest=0) for _ in range(repaints))

        return in_turns({**work, "bare": repaint}, call, times)


def report(measure, value, yardstick, most, unit="ms"):
    ratio, scale = value / yardstick, 1000 if unit == "ms" else 1 / 1024
    places = 1 if min(value, yardstick) * scale < 10 else 0
    values = " | ".join(f"{each * scale:.{places}f} {unit}" for each in (value, yardstick))
    print(
        f"| {measure} | {values} | {ratio:.2f} | {most} | {'yes' if ratio <= most else 'NO'} |",
        flush=True,
    )
