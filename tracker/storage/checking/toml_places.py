"""On which line of a valid TOML text each key, table and entry of a list stands."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from tracker.storage import toml_text

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

_WORD = re.compile(rf"{toml_text.STRING}|#[^\n]*+|[][{{}},=.\n]|[^][{{}},=.\s#'\"]++", re.DOTALL)


def lines_of(text: str, wanted: Collection[Place]) -> dict[Place, int]:
    """For each place, its line, or else that of the nearest thing that holds it."""
    missing, found = {each for each in wanted if each}, dict[Place, int]()
    holders = {each[:n] for each in missing for n in range(1, len(each) + 1)}
    for place, line in _places(toml_text.with_plain_headers(text)):
        if place in holders:
            found.setdefault(place, line)
            missing.discard(place)
        if not missing:  # the log, which is most of a file, seldom has to be gone through
            break
    return {
        each: next((found[each[:n]] for n in range(len(each), 0, -1) if each[:n] in found), 1)
        for each in wanted
    }


def _name(word: str) -> str:
    return next(iter(toml_text.parse(f"{word}=0"))) if word[0] in "\"'" else word


def _places(text: str) -> Iterator[tuple[Place, int]]:
    table: Place = ()
    entries = Counter[Place]()
    line = 1
    for statement in toml_text.statements(text):
        if toml_text.is_header(statement):
            names = [w for w in _WORD.findall(statement) if w[0] not in "[].#\n"]
            table = ()
            for number, name in enumerate(names, 1):
                yield (table := (*table, _name(name))), line
                if number == len(names) and statement.lstrip().startswith("[["):
                    entries[table] += 1
                if entries[table]:
                    yield (table := (*table, entries[table] - 1)), line
        else:
            yield from _in_statement(statement, table, line)
        line += statement.count("\n")


def _in_statement(statement: str, table: Place, line: int) -> Iterator[tuple[Place, int]]:
    """`key = value`, with all the lists and tables in the value."""
    holders: list[tuple[Place, int | None]] = [(table, None)]  # with the index, in a list
    place, fresh, in_key = table, True, True
    for word in _WORD.findall(statement):
        holder, index = holders[-1]
        if word in ("]", "}"):
            holders.pop()
        elif word == ",":
            holders[-1] = holder, None if index is None else index + 1
            place, fresh, in_key = holder, True, index is None
        elif word == "=":
            in_key = False
        elif word[0] not in "#\n.":
            if in_key:
                yield (place := (*place, _name(word))), line
            elif fresh and index is not None:
                yield (place := (*holder, index)), line
            fresh = word in ("[", "{")
            if fresh:
                holders.append((place, 0 if word == "[" else None))
                in_key = word == "{"
        line += word.count("\n")
