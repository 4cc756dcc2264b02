"""Carrying out an effect: each of its commands, as though typed for whoever is affected."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from tracker.core import limits
from tracker.core.errors import Overrun, Refusal
from tracker.core.text import cite
from tracker.play.table import Command, Table
from tracker.rules import effects
from tracker.rules.effects import Source
from tracker.state.encounter import NOBODY, Encounter


class Typed(Protocol):
    """One command of an effect: a verb and its values."""

    @property
    def text(self) -> str: ...

    def command(self, encounter: Encounter, id: str, source: Source) -> Command: ...


@contextmanager
def coming_from(table: Table, source: Source) -> Iterator[None]:
    outer, table.source = table.source, source
    try:
        yield
    finally:
        table.source = outer


def applying(table: Table, effect: str | None, id: str, source: Source) -> list[Command]:
    """The commands that apply an effect to someone, or to `NOBODY`."""
    if not effect or not table.follows(id):
        return []
    return [Doing(each, id, source) for each in effects.commands(effect, table.encounter.ruleset)]


def count_a_command(table: Table, name: str) -> None:
    table.commands += 1
    if table.commands > limits.COMMANDS:
        raise Overrun(
            f"{name} takes this step past {limits.COMMANDS:,} commands, so none is played."
        )
    table.progress(0)


@dataclass(frozen=True)
class Doing:
    typed: Typed
    id: str
    source: Source

    def __call__(self, table: Table) -> None:
        name = self.source.title or self.source.name
        if table.dice.halted(self.id) or not (self.id in table.combatants or self.id == NOBODY.id):
            return
        count_a_command(table, name)
        try:
            command = self.typed.command(table.now(), self.id, self.source)
        except Refusal as refusal:
            text = f"{name} skips {cite(self.typed.text)}: {refusal}"
            table.log(text.rstrip("."), "note", table.who(self.id))
            return
        with coming_from(table, self.source):
            table.run(command)
