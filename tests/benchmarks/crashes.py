"""`make crash-test`: kill the real app at random moments of play and saving, and relaunch it."""

import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support import Game, program
from tests.terminal import CTRL_N, CTRL_S, Terminal, environment
from tracker.storage import opening, toml_file

SETUP = "add Cultist x8 t=3 wounds=90000; arm all Club damage=6; ignite all; next; title Mark 0"
KEYS = {"next": CTRL_N, "go": "\x14"}
BURST = 12


def highest(word, text):
    """The highest number after this word, in any part of the screen."""
    return max(map(int, re.findall(rf"{word} (\d+)", text)), default=0)


def some_command(game, rng):
    past = game.session.history.past()[-8:]
    hits = [each.number for each in past if each.command.startswith(("hit", "attack"))]
    attacker, target = rng.sample(range(1, 9), 2)
    commands = ["next", "go", "go", f"attack c{target} by=c{attacker}"]
    if past:
        commands.append(f"before {rng.choice(past).number} hit c{target} 1d6w")
    if hits:
        number = rng.choice(hits)
        commands.append(rng.choice([f"drop {number}", f"amend {number} hit c{target} 2w"]))
    return rng.choice(commands)


def burst(game, rng):
    """Commands, each with the fight as it must be afterwards. A title marks how far it has got."""
    steps, mark = [], highest("Mark", game.encounter.name)
    for _ in range(BURST):
        for command in (some_command(game, rng), f"title Mark {(mark := mark + 1)}"):
            game.play(command)
            steps.append((command, game.encounter, game.log))
    return steps


def kill_and_relaunch(home, kills, seed=1):
    """Counts the commands that were played, by verb. Fails at the first that is lost or changed."""
    rng, file, played = random.Random(seed), home / "fight.toml", Counter()
    start = Game(SETUP, seed=seed)
    toml_file.save(file, start.encounter, start.log)
    steps, shown = [("", start.encounter, start.log)], (0, 0)
    for remaining in range(kills, -1, -1):
        # Read first: a launch may shorten the stored history, which numbers its steps anew.
        game = Game(history=opening.glance(file))
        with Terminal(home, file, size=(100, 30)) as terminal:
            terminal.wait_for("Cultist 8", "Mark")
            terminal.settle(0.05)
            if "Go on with my play" in terminal.text or "damaged" in terminal.text:
                raise AssertionError(f"The fight didn't simply resume:\n{terminal.text}")
            stored = opening.glance(file).now
            assert (stored.encounter, stored.log) == (game.encounter, game.log), "it has changed"
            ends = [(encounter, log) for _, encounter, log in steps]
            assert (game.encounter, game.log) in ends, "it is not as any command left it"
            done = steps[1 : ends.index((game.encounter, game.log)) + 1]
            played.update(command.split()[0] for command, _, _ in done)
            resumed = highest("Mark", game.encounter.name), game.encounter.round
            assert resumed[0] >= shown[0] and resumed[1] >= shown[1], f"{shown} was shown"
            for name in game.names:
                row = rf"{name} .*\b{game.track(name, 'wounds')}\b"
                assert re.search(row, terminal.text), f"{row} is not in:\n{terminal.text}"
            assert program("show", file).status == 0, "the saved file is not whole"

            steps = [("", game.encounter, game.log), *burst(game, rng)]
            end = time.monotonic() + (rng.uniform(0.05, 1.0) if remaining else 0)
            for command, _, _ in steps[1:]:
                if time.monotonic() >= end:
                    break
                save = CTRL_S if rng.random() < 0.3 else ""
                terminal.send(KEYS.get(command, f"{command}\r") + save)
                terminal.draw(terminal.receive(rng.uniform(0, 0.05)))
            while time.monotonic() < end:
                terminal.draw(terminal.receive(0.01))
            terminal.kill()
            terminal.settle(0)  # what it wrote before it died had been shown too
            header = terminal.text.splitlines()[0]
            shown = highest("Mark", header), highest("Round", header)
    return played


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        kills = int(sys.argv[1])
        os.environ.update(environment(Path(scratch)))  # so that this reads the app's working copy
        played = kill_and_relaunch(Path(scratch), kills)
    verbs = ", ".join(f"{number} {verb}" for verb, number in played.most_common())
    print(f"{kills} kills over {played.total()} steps ({verbs}): nothing was lost.")
