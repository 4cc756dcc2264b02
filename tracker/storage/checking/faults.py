"""All the faults of a file that can't be read, each with its line.

The reader stops at its first refusal. So each table is checked by itself, and then the reader is
run again and again, each time without what it refused, for the faults that only it can see.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from tracker.core.errors import Refusal
from tracker.core.text import cite
from tracker.rules.keys import spell
from tracker.rules.ruleset import Ruleset
from tracker.storage import toml_text
from tracker.storage.checking import layout, table_faults, toml_places
from tracker.storage.checking.faulty import MOST, Fault
from tracker.storage.checking.table_faults import Found, Table, entries_of
from tracker.storage.checking.toml_places import Place
from tracker.storage.format.entries import InEntry
from tracker.storage.format.versions import game_of
from tracker.storage.templates import Expanded

Reader = Callable[[Table], object]


def find(text: str, read: Reader) -> list[Fault]:
    slips, mended = toml_text.slips(text, MOST + 1)
    faults = [Fault(*each) for each in slips]
    if mended is None:
        return faults
    search = _Search(mended, read)
    lines = toml_places.lines_of(mended, [each.place for each in search.found])
    faults += (Fault(lines[each.place], search.whose(each) + each.cause) for each in search.found)
    return list(dict.fromkeys(faults))


def _tables(value: object, place: Place = ()) -> Iterator[tuple[Table, Place]]:
    for table, at in entries_of(value, place):
        yield table, at
        if len(at) < 8:
            for name, inner in table.items():
                yield from _tables(inner, (*at, name))


class _Search:
    def __init__(self, text: str, read: Reader) -> None:
        self._read, self._document = read, toml_text.parse(text)
        self._tables = {place: table for table, place in _tables(self._document)}
        self._places = {id(table): place for place, table in self._tables.items()}
        self._names = {place: self._name(table) for place, table in self._tables.items()}
        self._gone: list[str] = []
        """The names of the entries that were taken out, which others may refer to."""
        self._ruleset: Ruleset | None = None
        with suppress(Refusal):
            self._ruleset = game_of(self._document)
        self.found: list[Found] = []
        if first := self._refused():
            self._search(first)

    @staticmethod
    def _name(table: Table) -> str:
        return next((cite(v) for k, v in table.items() if spell(k) in ("name", "from")), "")

    def _search(self, first: Found) -> None:
        if self._ruleset:
            shape = layout.of_encounter(self._ruleset)
            found = table_faults.of_table(self._document, shape, (), self._ruleset)
            self.found += islice(found, MOST + 1)
        if not self._ruleset or (not first.place and " at most " in first.cause):
            self.found = [first]  # it is past a limit, or nothing else can be judged
            return
        for each in self.found:
            self._take_out(each)
        for _ in range(2 * MOST):
            if len(self.found) > MOST or (fault := self._refused()) is None:
                break
            if not any(name.lower() in fault.cause.lower() for name in self._gone):
                self.found.append(fault)
            if not self._take_out(fault):
                break

    def _refused(self) -> Found | None:
        try:
            self._read(self._document)
        except InEntry as refusal:
            entry = refusal.entry.source if isinstance(refusal.entry, Expanded) else refusal.entry
            if id(entry) in self._places:
                return self._narrowed(self._places[id(entry)], refusal.cause)
            return self._narrowed((), str(refusal))
        except Refusal as refusal:
            return self._narrowed((), str(refusal))
        return None

    def _narrowed(self, place: Place, cause: str) -> Found:
        """The key that a message is about: one whose value it quotes, or else one that it names."""
        said, words = cause.lower(), set(re.findall(r"[\w-]+", cause.lower()))
        scores: dict[Place, int] = {}
        for table, at in _tables(self._tables[place]):
            at = self._places[id(table)]
            for name, value in table.items() if at[:1] != ("log",) or at == place else ():
                values = value if isinstance(value, list) else [value]
                quoted = any(isinstance(v, str) and cite(v).lower() in said for v in values)
                here = at == place or len(at) == 1
                named = here and bool({spell(name), spell(name).removesuffix("s")} & words)
                if quoted or (named and (place or not isinstance(value, list))):
                    scores[*at, name] = 2 * quoted + named
        return Found(max(reversed(scores), key=scores.__getitem__, default=place), cause)

    def _take_out(self, fault: Found) -> bool:
        """A slip of a key is mended. Otherwise all of the entry goes, or else the key."""
        place = fault.place
        if not place:
            return False
        table, name = self._tables.get(place[:-1], {}), str(place[-1])
        if fault.meant is not None:
            value = table.pop(name, None)
            table |= {fault.meant: value} if fault.meant else {}
            return True
        end = max((n + 1 for n, each in enumerate(place) if isinstance(each, int)), default=0)
        if not end:
            return (table if place not in self._tables else self._document).pop(
                name, None
            ) is not None
        entry, holder = self._tables[place[:end]], self._tables[place[: end - 2]]
        self._gone += filter(None, [self._names[place[:end]]])
        for entries in (each for each in holder.values() if isinstance(each, list)):
            entries[:] = [each for each in entries if each is not entry]
        return True

    def whose(self, fault: Found) -> str:
        """Such as `combatant 2 ('Ilsa'): weapon 1: `."""
        shape: Any = self._ruleset and layout.of_encounter(self._ruleset)
        words = ""
        for end in range(1, len(fault.place) + 1):
            at, last = fault.place[:end], fault.place[end - 1]
            if isinstance(last, str):
                shape = shape and shape.inner.get(spell(last))
            if shape and at in self._tables and not fault.cause.startswith(f"{shape.noun}: "):
                number = f" {last + 1}" if isinstance(last, int) else ""
                name = f" ({self._names[at]})" if self._names[at] else ""
                inside = isinstance(last, int) or at != fault.place
                words += f"{shape.noun}{number}{name}: " if inside else ""
        return words
