"""What the tests share: a table to play at, and the program as a user runs it."""

import contextlib
import io
import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tracker import cli
from tracker.core.errors import Refusal
from tracker.play.history import History
from tracker.reports.json_state import state
from tracker.rules import registry
from tracker.session.session import Session
from tracker.storage import opening, toml_file

WRATH = "wrath-and-glory"
FUR = "irradiated-fur"
FIFTH = "5e"
TESTS = Path(__file__).parent


class Game:
    """A session to type commands into. `play` takes several, parted by semicolons."""

    def __init__(self, script="", ruleset=WRATH, seed=1, history=None):
        history = history or History.starting(opening.blank(registry.find(ruleset), seed=seed))
        self.session = Session(history)
        self.play(script)

    def play(self, script):
        """Gives what the commands logged and said, as one text."""
        lines = []
        for command in script.split(";"):
            reply = self.session.execute(command.strip())
            lines += [*reply.messages, *map(str, reply.entries)]
        return "\n".join(lines)

    def refusal(self, command):
        """The message for a command that must be refused and must change nothing."""
        history = self.session.history
        before = (history.now, history.pending)
        with pytest.raises(Refusal) as refused:
            self.session.execute(command)
        assert (history.now, history.pending) == before
        return str(refused.value)

    @property
    def encounter(self):
        return self.session.encounter

    @property
    def log(self):
        return self.session.history.now.log

    @property
    def state(self):
        return state(self.encounter)

    @property
    def names(self):
        return [each.name for each in self.encounter.combatants]

    @property
    def waiting(self):
        return [f"{each.who.name}: {each}" for each in self.session.waiting]

    def __getitem__(self, name):
        """A combatant as the JSON has them."""
        return next(each for each in self.state["combatants"] if each["name"] == name)

    def track(self, name, track):
        """`3/8`, `3` without a maximum, or None without the track."""
        found = self[name]["tracks"].get(track)
        return found and f"{found['taken']}" + f"/{found['max']}" * (found["max"] is not None)

    def conditions(self, name):
        return set(self[name]["conditions"])

    def hazards(self, name):
        return [each["kind"] for each in self[name]["hazards"]]


def asked(game):
    """The dice and difficulty of the one roll that is waiting."""
    (roll,) = game.waiting
    return roll.split(": ", 2)[2]


def reopened(path):
    """A saved encounter, with its log, to play on."""
    return Game(history=History.starting(*toml_file.load(Path(path))[:2]))


def page(name):
    return (TESTS.parent / "docs" / f"{name}.md").read_text("utf-8")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


def program(*words, stdin=""):
    """Run `hazard-tracker` in this process."""
    out, err, real = io.StringIO(), io.StringIO(), sys.stdin
    sys.stdin = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            status = cli.main([str(each) for each in words])
    except SystemExit as exit:
        status = exit.code
    finally:
        sys.stdin = real
    return Ran(status, out.getvalue(), err.getvalue())
