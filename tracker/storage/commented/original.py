"""Saving over a hand-written file, and keeping its comments, order and spellings.

The file is cut into sections here, and tomlkit changes single lines. It can't be given the whole
file: it puts a comment above a header with the entry before, so moving a combatant would part them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from tomlkit.exceptions import TOMLKitError

from tracker.core.errors import Refusal
from tracker.core.text import fold
from tracker.rules.keys import Key, spell, spellings
from tracker.storage import templates, toml_text
from tracker.storage.commented.lines import identity, new_line, retired, with_value

Table = dict[str, Any]
Names = tuple[str, ...]

_LOG = "\n[[log]]\n"
_OTHER_HEADER = re.compile(r"^[ \t]*+\[(?!\[log]]$)", re.MULTILINE)
_DOTTED_KEY = re.compile(r"[^=]*\.")


class _Leave(Enum):
    """Which lines may stay as written if their values haven't changed, in the order tried.

    A line can come to mean something else: `seconds = 0` is no longer the default in Round 2.
    """

    ALL = auto()
    NO_DEFAULTS = auto()
    NONE = auto()


@dataclass
class _Section:
    above: str = ""
    """The comments and blank lines that lead up to it."""
    header: str = ""
    lines: list[str] = field(default_factory=list)
    inner: dict[str, list["_Section"]] = field(default_factory=dict)

    def __str__(self) -> str:
        inner = (str(each) for sections in self.inner.values() for each in sections)
        return "".join([self.above, self.header, *self.lines, *inner])

    @property
    def end_of_keys(self) -> int:
        return max((n + 1 for n, line in enumerate(self.lines) if _has_key(line)), default=0)

    def give_up_ending(self) -> str:
        """The last comments are the next section's, unless a blank line parts them from it."""
        start = self.end_of_keys
        start = next((n for n in range(start, len(self.lines)) if self.lines[n].isspace()), start)
        ending, self.lines[start:] = self.lines[start:], []
        return "".join(ending)


def _has_key(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _sections(text: str) -> _Section:
    top = last = _Section()
    for line in toml_text.statements(text):
        if not toml_text.is_header(line):
            last.lines.append(line)
            continue
        *outer, name = (spell(each.strip(" \t'\"[")) for each in line.partition("]")[0].split("."))
        parent, last = top, _Section(last.give_up_ending(), line)
        for each in outer:
            parent = parent.inner.setdefault(each, [_Section()])[-1]
        parent.inner.setdefault(name, []).append(last)
    return top


def _without_plain_log(text: str) -> str:
    """The log can be most of a file, and there is seldom anything else in that part."""
    head, header, log = text.partition(_LOG)
    plain = header and not toml_text.comments(log) and not _OTHER_HEADER.search(log)
    in_string = '"""' in log or "'''" in log
    return head if plain and not in_string else text


def _log_key(entry: Mapping[str, Any]) -> str:
    values = {"round": 1, "seconds": 0, "name": ""} | {spell(k): v for k, v in entry.items()}
    return repr([values.get(name) for name in ("round", "seconds", "name", "text")])


class Original:
    """A file as the GM wrote it. `keys` gives the keys of an entry of a section."""

    def __init__(self, text: str, keys: Callable[[str, Table], tuple[Key, ...]]) -> None:
        self._keys = keys
        self._top = _sections(_without_plain_log(text.replace("\r\n", "\n")).rstrip() + "\n")
        self._log = [s for s in self._top.inner.pop("log", []) if toml_text.comments(str(s))]
        self._leave = _Leave.ALL

    def updated(self, new: Table, rewritten: Callable[[Table], Table]) -> str:
        """The text for a document, without a log. It is read back before it is believed.

        `rewritten` gives what the tracker would write for a document that it has read.
        """
        for self._leave in _Leave:
            with suppress(Refusal, TOMLKitError):
                old = rewritten(toml_text.parse(str(self._top))) | {"log": None}
                text = self._merged(self._top, old, new, ()).rstrip() + "\n"
                if rewritten(toml_text.parse(text)) == new:
                    return text
        # The file was edited into something that can't be read.
        comments = (each for each in toml_text.comments(str(self._top)) if each.isprintable())
        return "".join(f"{each}\n" for each in comments) + toml_text.dumps(new)

    def log_sections(self, log: Iterable[Table]) -> tuple[dict[int, str], str]:
        """Entries with comments, by their place in the log, and what is left of those not in it."""
        waiting = defaultdict(list)
        for section in self._log:
            try:
                waiting[_log_key(toml_text.parse("".join(section.lines)))].append(section)
            except Refusal:
                waiting[""].append(section)
        placed = {}
        for place, entry in enumerate(log if waiting else ()):
            if sections := waiting.get(_log_key(entry)):
                placed[place] = self._as_entry(sections.pop(0), entry, entry, ("log",))
        return placed, "".join(retired(str(each)) for rest in waiting.values() for each in rest)

    def _merged(self, section: _Section, old: Table, new: Table, path: Names) -> str:
        """A section's lines and inner sections, changed from meaning `old` to meaning `new`."""
        known = spellings(self._keys(path[-1], old)) if path else {}
        given: set[str] = set()
        lines = [
            self._line(each, old, new, known, given) if _has_key(each) else each
            for each in section.lines
        ]
        inner = []
        for name, sections in section.inner.items():
            if name in new and not _is_section(name, new[name]):
                text = "".join(map(str, sections))
                if old.get(name) != new[name]:  # it is added as a line instead
                    inner.append(retired(text))
                    continue
                inner.append(text)
            else:
                inner.append(self._entries(sections, old.get(name), new.get(name), (*path, name)))
            given.add(name)
        added = {name: value for name, value in new.items() if name not in given}
        lines.insert(
            section.end_of_keys,
            "".join(new_line(k, v) for k, v in added.items() if not _is_section(k, v)),
        )
        inner += [
            self._entries([], None, v, (*path, k)) for k, v in added.items() if _is_section(k, v)
        ]
        return "".join(lines + inner)

    def _line(
        self, line: str, old: Table, new: Table, known: Mapping[str, Key], given: set[str]
    ) -> str:
        """One key's line as it should be now. The keys that it gives are added to `given`."""
        ((typed, value),) = toml_text.parse(line).items()
        name = known[spell(typed)].name if spell(typed) in known else spell(typed)
        if name in templates.KEYS and name not in new:  # each combatant is written out now
            return retired(line)
        if (
            name == "name"
            and isinstance(value, str)
            and fold(value) != fold(str(new.get(name, value)))
        ):
            given.add(name)
            return with_value(line, new[name])
        fraction = isinstance(value, str) and re.fullmatch(r"[\d ]+/[\d ]*", value)
        if fraction and f"{name}-taken" in known:
            given |= {name, f"{name}-taken"}
            now = f"{new.get(f'{name}-taken', 0)}/{new.get(name, '')}"
            if new.get(name) != "-":
                return line if now == value else with_value(line, now)
        unchanged = (name in old, old.get(name)) == (name in new, new.get(name))
        may_stay = self._leave is _Leave.ALL or (self._leave is _Leave.NO_DEFAULTS and name in old)
        if unchanged and may_stay and not fraction:
            given.add(name)
            return line
        if isinstance(value, dict) and _DOTTED_KEY.match(line):
            return retired(line)
        if name in new:
            given.add(name)
            return line if new[name] == value else with_value(line, new[name])
        if toml_text.comments(line) and isinstance(before := old.get(name), bool | list):
            return with_value(line, [] if isinstance(before, list) else not before)
        return retired(line)

    def _entries(self, sections: list[_Section], old: Any, new: Any, path: Names) -> str:
        """The sections under one name: a table such as `[options]`, or the entries of a list."""
        if isinstance(new, dict) or (new is None and not isinstance(old, list)):
            if not sections:
                return f"\n{toml_text.dumps_table(new or {}, path)}"
            (only, *_) = sections
            return only.above + only.header + self._merged(only, old or {}, new or {}, path)
        places = defaultdict(list)
        old, unread = _aligned(sections, old or [])
        for place, entry in enumerate(old):
            places[identity(entry)].append(place)
        texts: list[str] = []
        row_of = {}
        for entry in new or []:
            if found := places[identity(entry)]:
                row_of[place := found.pop(0)] = len(texts)
                texts.append(self._as_entry(sections[place], old[place], entry, path))
            else:
                texts.append(toml_text.dumps(entry, path))
        # What is left of an entry that has gone stays behind the one that it followed.
        first, row = "", None
        for place, section in enumerate(sections):
            if place in row_of:
                row = row_of[place]
                continue
            left = _parted(str(section) if place in unread else retired(str(section)))
            if row is None:
                first += left
            else:
                texts[row] += left
        return first + "".join(texts)

    def _as_entry(self, section: _Section, old: Table, new: Table, path: Names) -> str:
        header = section.header
        if not header.lstrip().startswith("[["):  # a lone entry needed no list
            header = header.replace("[", "[[", 1).replace("]", "]]", 1)
        return section.above + header + self._merged(section, old, new, path)


def _aligned(sections: list[_Section], read: list[Table]) -> tuple[list[Table], set[int]]:
    """What each section was read as, and the places of those that came to nothing: empty zones."""
    entries, unread, rest = [], set(), read[::-1]
    for place, section in enumerate(sections):
        written = toml_text.parse("".join(section.lines))
        name = next((v for k, v in written.items() if spell(k) == "name"), None)
        bare = name is not None and len(written) == 1 and not section.inner
        if bare and not (rest and identity(rest[-1].get("name")) == identity(name)):
            unread.add(place)
        entries.append({"name": name} if place in unread or not rest else rest.pop())
        copies = next((str(v).strip() for k, v in written.items() if spell(k) == "copies"), "")
        if copies.isdecimal():  # the first of them takes the comments
            del rest[max(0, len(rest) - int(copies) + 1) :]
    return entries, unread


def _parted(text: str) -> str:
    return "\n" + text.lstrip("\n") if text else ""


def _is_section(name: str, value: object) -> bool:
    return isinstance(value, dict) or (name in toml_text.SECTIONS and isinstance(value, list))
