"""What the ready-made 5E creatures cost those who haven't asked for one."""

import os
import subprocess
import sys
from functools import partial
from operator import call

from tests.benchmarks.measuring import in_turns, report
from tests.terminal import environment

_PROBE = """
import sys, time
from rulesets.fifth_edition import RULESET
if sys.argv[1] == "without":
    object.__setattr__(RULESET, "roster", ())
from tracker.play.history import History
from tracker.session import completion
from tracker.session.session import Session
from tracker.storage import opening
import tracker.ui.app

session = Session(History.starting(opening.blank(RULESET, seed=1)))
launched = time.process_time()
session.execute("add Mira hp=9")
completion.complete(sys.argv[2], session.encounter)
began = time.process_time()
for _ in range(20):
    completion.complete(sys.argv[2], session.encounter)
print(launched, (time.process_time() - began) / 20)
"""


def probe(home, roster, line, figure):
    command = [sys.executable, "-c", _PROBE, roster, line]
    env = environment(home) | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return float(subprocess.check_output(command, env=env).split()[figure])


def run(folder):
    for measure, line, figure, most in [
        ("Loading 5E and the app, against no library", "hit M", 0, 1.1),
        ("Completing a name, against no library", "hit M", 1, 1.2),
    ]:
        work = {each: partial(probe, folder, each, line, figure) for each in ("with", "without")}
        took = in_turns(work, call, 7)
        report(measure, took["with"], took["without"], most)
    work = {"bring": partial(probe, folder, "with", "bring Ad", 1)}
    report(
        "Completing one of 330 creatures, against 1/60 s",
        in_turns(work, call, 5)["bring"],
        1 / 60,
        1,
    )
