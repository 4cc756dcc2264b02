"""Abilities and tables that come from outside the encounter: from the roster, or from a file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tracker.commands import targets
from tracker.commands.call import Call
from tracker.core import limits
from tracker.core.errors import Refusal, within
from tracker.core.text import fold, plural
from tracker.play.table import Table
from tracker.rules.tables import RandomTable
from tracker.state import counters
from tracker.storage import printed_tables
from tracker.storage.format import own_rules
from tracker.storage.format.own_rules import OwnRule

_MEMORY = "rules"


@dataclass(frozen=True)
class Defining:
    """The command that gives the encounter tables, and the scene abilities."""

    rules: Sequence[OwnRule]

    @classmethod
    def remembered(cls, call: Call, read: Callable[[], Sequence[OwnRule]]) -> "Defining | None":
        """What `read` gives, or in a replay what it gave then. None if that is nothing."""
        if _MEMORY not in call.memory and "arrival" not in call.memory and (rules := read()):
            call.memory[_MEMORY] = own_rules.write_rules(rules)
        kept = call.memory.get(_MEMORY)
        return cls(own_rules.read_rules(kept, call.ruleset)) if kept else None

    def __call__(self, table: Table) -> None:
        for rule in self.rules:
            if isinstance(rule, RandomTable):
                define(table, "tables", rule, limits.TABLES)
                table.log(f"Table {rule.name}: {rule.dice}, with {plural(len(rule.rows), 'row')}")
            else:
                rule.check_for_the_scene()
                define(table, "abilities", rule, limits.ABILITIES)
                table.log(f"The scene has {rule.name} ({rule.summary()})")


def define(table: Table, field: str, rule: OwnRule, most: int) -> None:
    """Add one of the encounter's, or replace its namesake."""
    rules = {fold(each.name): each for each in (*getattr(table.encounter, field), rule)}
    counters.check_number(len(rules), most, field)
    table.change(**{field: tuple(rules.values())})


def named_by(call: Call) -> OwnRule | None:
    """The ability or table whose whole name stands in place of the targets."""
    encounter, name = call.encounter, fold(call.aim.text if call.aim else "")
    if not name or name in targets.GROUPS or targets.named(name, encounter.combatants):
        return None
    theirs = (each for who in encounter.combatants for each in who.abilities)
    rules: list[OwnRule] = [*encounter.tables, *encounter.abilities, *theirs]
    return next((each for each in rules if fold(each.name) == name), None)


def tables_in(text: str, path: Path | None, call: Call, read: Callable[[], Any]) -> list[OwnRule]:
    """The random tables of a text, unless it is more than that and the game can `read` it."""
    name, is_csv = (
        (path.stem, path.suffix.lower() in (".csv", ".tsv")) if path else ("Pasted", False)
    )
    if not (is_csv or (share := printed_tables.share_of(text))):
        return []
    if is_csv or share != "all":
        with suppress(Refusal):
            read()
            return []
    with within(path or "The paste"):
        tables = (printed_tables.from_csv if is_csv else printed_tables.from_markdown)(text, name)
        return [*own_rules.read_tables(tables, call.ruleset)]
