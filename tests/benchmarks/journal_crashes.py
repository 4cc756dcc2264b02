"""`make crash-test`: kill a process at random moments of finishing fights and saving them."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

from tests.storage.sittings import Sitting
from tests.support import TESTS, program
from tests.terminal import environment
from tracker.storage import toml_file


def play_for_ever(file):
    """It prints a fight's number once that is finished, and a kill then falls into its save."""
    sitting = Sitting.on(file)
    if not sitting.names:
        sitting.play("add Kael t=4 pc")
    for _ in count():
        number = sitting.state["fights"] + 1
        if not sitting.state["fight"]:
            sitting.play("begin")
        sitting.play(f"add Rat t=1; note Mark {number}.; next; finish")
        print(number, flush=True)
        sitting.save(file)


def kill_and_check(home, kills, seed=1):
    """Counts where the kills fell. Fails at the first fight that is lost."""
    rng, file, fell = random.Random(seed), home / "camp.toml", Counter()
    for _ in range(kills):
        command = [sys.executable, "-m", "tests.benchmarks.journal_crashes", "--play", file]
        with subprocess.Popen(command, cwd=TESTS.parent, stdout=subprocess.PIPE) as player:
            player.stdout.readline()
            began = time.monotonic()
            finished = int(player.stdout.readline())
            time.sleep(rng.random() * (time.monotonic() - began))
            player.kill()
            finished = max([finished, *map(int, player.stdout.read().split())])
        saved = toml_file.load(file)
        assert not saved.remarks, saved.remarks
        files = sorted(file.with_suffix(".fights").glob("*.toml"))
        for number, each in enumerate(files, 1):
            assert f"Mark {number}." in map(str, toml_file.load(each).log), f"{each} is not whole"
        counted = saved.encounter.campaign.fights
        assert counted <= len(files), "the campaign has let go of a fight that has no file"
        recap = program("recap", file)
        assert not recap.err and all(f"Mark {n + 1}." in recap.out for n in range(finished))
        fell[
            "between" if counted < len(files) else "before" if counted < finished else "after"
        ] += 1
    return fell


if __name__ == "__main__":
    if sys.argv[1] == "--play":
        play_for_ever(sys.argv[2])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(environment(Path(scratch)))
        fell = kill_and_check(Path(scratch), int(sys.argv[1]))
    places = ", ".join(f"{fell[each]} {each}" for each in ("before", "between", "after"))
    print(f"{fell.total()} kills ({places} the journal's two writes): no fight was lost.")
