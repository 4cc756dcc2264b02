"""The roster as a list to search, above the numbers of whoever is highlighted."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from textual.app import ComposeResult

from tracker.commands.words import quote
from tracker.core.errors import Refusal
from tracker.core.text import aside, fold, listing
from tracker.reports import describe
from tracker.state.encounter import Encounter
from tracker.state.view import View
from tracker.storage.format.roster_entries import Kept
from tracker.storage.roster import Roster
from tracker.ui.dialogs.picker import Choice, Picker, matching
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Pane
from tracker.ui.widgets.spans import Line, Span

_MOST_ROWS = 400
_NUMBER = r"\d{1,7}(?:/[1-9]|\.\d{1,3})?"


def _fits(value: object, wanted: str) -> bool:
    """`wanted` is a number, a range such as `1/2-3`, or the start of a word."""
    text = str(value)
    if not (ends := re.fullmatch(rf"({_NUMBER})(?:-({_NUMBER})?)?", wanted)):
        return fold(text).startswith(fold(wanted))
    if not re.fullmatch(_NUMBER, text):
        return False
    high = ends[2] or (text if wanted.endswith("-") else ends[1])
    return Fraction(ends[1]) <= Fraction(text) <= Fraction(high)


class _Block(Pane):
    rows: tuple[Line, ...] = ()

    def lay_out(self, width: int, height: int) -> list[Line]:
        wrapped = [row for each in self.rows for row in spans.hanging(each, width)]
        return spans.at_most(wrapped, max(1, height), width)


class BringList(Picker):
    def __init__(self, encounter: Encounter, command: Callable[[str, str, str], Choice]) -> None:
        """`command` makes a choice from its label, its detail and the line that it runs."""
        self._encounter, self._command = encounter, command
        self._keys = encounter.ruleset.browse_by
        self._read_roster()
        filters = aside(" ".join(f"{k}={v}" for k, v in self._keys.items()), ", or {}")
        prompt = f"Type a name{filters}. End with x3 for three"
        super().__init__("Bring from the roster", self._search_for, prompt=prompt, deletes=True)
        self._block = _Block()

    def _read_roster(self) -> None:
        self._roster = Roster(self._encounter.ruleset)
        self._members, self._groups = self._roster.choices(), self._roster.groups()
        self._rows = [Choice(name, self._detail(name)) for name in self._members]

    def content(self) -> ComposeResult:
        yield from (*super().content(), self._block)

    def lines_below(self) -> int:
        """The block gets what a short list leaves, and about half of a screen that is full."""
        room = self.app.size.height - 8
        self._block.set_height(lines := min(14, max(room * 3 // 5, room - len(self._rows) - 1)))
        return lines - 2

    def _detail(self, name: str) -> str:
        first = self._members[name][0]
        if name in self._groups:
            return f"group: {listing(each.name for each in self._members[name])}"
        if self._keys:  # there may be thousands, so they are shown as they are written
            values = ((k, first.keys[k]) for k in self._keys if k in first.keys)
            shown = " · ".join(f"{k.upper()} {v}" if _fits(v, "0-") else str(v) for k, v in values)
            return "pc" if first.keys.get("pc") else shown
        with suppress(Refusal):
            tracks = ", ".join(describe.tracks(View(self._encounter, first.who)))
            return "pc · " * first.who.pc + tracks
        return "faulty"

    def _search_for(self, query: str) -> list[Choice]:
        *search, last = query.split() or [""]
        copies = f" {last}" if last[:1] in ("x", "X") and last[1:].isdecimal() else ""
        query, rows = " ".join(search) if copies else query, self._rows
        for key in self._keys:
            pattern = rf"(?i)(?<!\S){key}(?: ?[=:] ?| ?(?=\d))(\S*)"
            for wanted in filter(None, re.findall(pattern, query)):
                values = ((row, self._members[row.label][0].keys.get(key, "")) for row in rows)
                rows = [row for row, value in values if _fits(value, wanted)]
            query = re.sub(pattern, "", query)
        found = matching(rows, query.strip())
        heading = f"The first {_MOST_ROWS} of {len(found):,}" * (len(found) > _MOST_ROWS)
        return [
            self._command(name, detail, f"bring {quote(name)}{copies}")._replace(
                delete=partial(self._forget, name), section=heading
            )
            for name, detail, *_ in found[:_MOST_ROWS]
        ]

    async def _forget(self, name: str) -> None:
        self._roster.forget(name)
        self._read_roster()

    def _highlight(self, at: int) -> None:
        super()._highlight(at)
        name = self._choices[self._at].label if self._choices else ""
        try:
            shown = name and name not in self._groups
            self._block.rows = tuple(self._numbers(self._members[name][0])) if shown else ()
        except Refusal as refusal:
            self._block.rows = ([spans.refused(refusal)],)
        self._block.redraw()

    def _numbers(self, entry: Kept) -> Iterator[Line]:
        who = entry.who
        view: View[Any] = View(self._encounter, who)
        headline, stats = view.ruleset.headline, describe.stats(view)
        lead = [*describe.tracks(view), f"{headline.upper()} {stats[headline]}"]
        seen = {headline, *self._keys, *(each.stat for each in view.tracks)}
        given = (k for k in who.stats.written() if k in stats and k not in seen)
        rest = (k if stats[k] == "yes" else f"{k} {stats[k]}" for k in given)
        yield [Span(f"{', '.join(lead)}  ", spans.STRONG), Span(", ".join(rest))]
        for weapon in who.weapons:
            yield [Span(f"{weapon.name}  ", spans.STRONG), Span(weapon.summary(view))]
        played = [each for each in who.abilities if each.needs_a_target]
        for ability in played:
            yield [
                Span(f"{ability.name}  ", spans.STRONG),
                Span(ability.changed(reach=1).summary()),
            ]
        if others := [each.name for each in who.abilities if each not in played]:
            yield [Span(", ".join(others), spans.MUTED)]
        if who.note:
            yield [Span(" ".join(who.note[:2_000].split()), spans.MUTED)]
