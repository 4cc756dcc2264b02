"""The lines of the list. A column is there only while it has something to say, and room."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tracker.reports import describe
from tracker.rules.stats import Track
from tracker.state.encounter import Encounter
from tracker.state.view import View
from tracker.ui import odds_display
from tracker.ui.odds_display import Ask, Forecaster
from tracker.ui.panels import marks
from tracker.ui.panels.columns import columns
from tracker.ui.panels.legend import RISK_HEADING
from tracker.ui.panels.names import together
from tracker.ui.panels.selection import THE_DEAD, Row
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Line, Span, cell_len

GUTTER = 3
_LEAST_MARKS = len("UNCONSCIOUS …2")
_LEAST_NAMES = 12
_TAKEN = "taken:"
_PENDING, _NO_RISK = "…", "–"


def _gauge_text(view: View[Any], track: Track) -> str:
    """A maximum that has been lowered for good has the original after it."""
    full = view.full_maximum(track)
    return view.gauge(track) if full == view.maximum(track) else f"{view.gauge(track)} ({full})"


def _numbers(view: View[Any], track: Track) -> Span:
    taken, most = view.taken(track), view.maximum(track)
    style = spans.MUTED if not taken else ""
    if taken and most is not None and 2 * taken >= most:
        style = spans.ALARM if taken >= most else spans.CAUTION
    return Span(_gauge_text(view, track), style)


class Rows:
    """Columns that fit these rows into this width."""

    def __init__(
        self,
        encounter: Encounter,
        rows: Sequence[Row],
        width: int,
        forecaster: Forecaster,
        connected: frozenset[str],
        had_risks: bool,
    ) -> None:
        """While the odds are being worked out, their column stays as it was: see `had_risks`."""
        self._encounter, self._width, self._forecaster = encounter, width, forecaster
        self._connected = connected
        self._scenery = describe.scenery(encounter)
        self._views: dict[str, View[Any]] = {
            row.members[0].id: View(encounter, row.members[0]) for row in rows if not row.fold
        }
        views = list(self._views.values())
        tracks = (each for each in reversed(encounter.ruleset.tracks) if each.column is not None)
        self._tracks = sorted({t.column: t for t in tracks}.values(), key=lambda t: t.column or 0)
        """The first track of each column, which heads it."""
        self._digits = [
            max((len(_gauge_text(v, t)) for v in views if v.has_track(t)), default=3)
            for t in self._tracks
        ]
        names = (spans.width_of(self._name(row, 99)) for row in rows if row.fold != THE_DEAD)
        self._names = max(_LEAST_NAMES, min(max(names, default=0), width // 5)) + 1
        self._risks = {id: self._risk_of(view) for id, view in self._views.items()}
        figures = {each.text for each in self._risks.values()} - {"", _NO_RISK}
        self.has_risks = bool(figures if had_risks else figures - {_PENDING})
        self._risk = len(RISK_HEADING) + 1 if self.has_risks else 0
        self._stats = columns(encounter, views, width)
        self._fit(rows)

    def _fit(self, rows: Sequence[Row]) -> None:
        """To leave room for the marks, the bars shrink and go, then `pc`, then the last columns."""
        for bar, wanted in ((10, 38), (6, 22), (4, 18), (0, 18)):
            self._set_bars(bar)
            if self.room_for_marks >= wanted:
                return
        plain = (cell_len(row.members[0].name) for row in rows)
        self._names = min(self._names, max(_LEAST_NAMES, *plain) + 1)
        while self._stats and self.room_for_marks < _LEAST_MARKS:
            self._stats.pop()

    def _set_bars(self, bar: int) -> None:
        self._bar = bar
        before = bar + 1 if bar else 0
        suffix = len(" taken") - 1 if bar > 4 else 0
        self._track_widths = [
            max(before + digits, cell_len(track.label) + suffix) + 2
            for track, digits in zip(self._tracks, self._digits, strict=True)
        ]

    @property
    def _values_width(self) -> int:
        return sum(self._track_widths) + sum(each.width for each in self._stats)

    @property
    def room_for_marks(self) -> int:
        return max(4, self._width - GUTTER - self._names - self._values_width - self._risk - 1)

    def headings(self, corner: Span, over_marks: Line) -> Line:
        """Where tracks count up, the headings say so: each if it has room, or else once."""
        widths = self._track_widths
        labels = [each.label + " taken" * (not each.counts_down) for each in self._tracks]
        line = [Span(" "), corner]
        if any(cell_len(label) >= width for label, width in zip(labels, widths, strict=True)):
            labels = [each.label for each in self._tracks]
            room = GUTTER + self._names - len(_TAKEN) - 1
            line = [Span(" "), corner._replace(text=spans.cut(corner.text, room - 2))]
            line = [*spans.padded(line, room), Span(_TAKEN, spans.MUTED)]
        line = spans.padded(line, GUTTER + self._names)
        cells = [*zip(labels, widths, strict=True), *(each[:2] for each in self._stats)]
        line += [Span(label.ljust(width), spans.MUTED) for label, width in cells]
        line += spans.padded([Span(" "), *over_marks], self.room_for_marks + 1)
        if self._risk:
            line.append(Span(RISK_HEADING, spans.MUTED))
        return line

    def line(self, row: Row, toggle_fold: Callable[[str], object], *, closed: bool) -> Line:
        """A row, after its gutter."""
        if row.fold == THE_DEAD:
            text = f"{len(row.members)} dead: {together(each.name for each in row.members)}"
            arrow = Span(" ▹ " if closed else " ▿ ", spans.ACCENT, partial(toggle_fold, THE_DEAD))
            return [Span(spans.cut(text, self._width - GUTTER - 3), spans.FAINT), arrow]
        name = self._name(row, self._names - 1, partial(toggle_fold, row.fold or row.heads))
        line = spans.padded(name, self._names)
        if row.fold:
            views: list[View[Any]] = [View(self._encounter, each) for each in row.members]
            line += self._group(views)
            found = marks.counted([marks.marks(self._encounter, v, self._scenery) for v in views])
        else:
            view = self._views[row.members[0].id]
            line += self._gauges(view)
            line += [s for each in self._stats for s in spans.padded([each.cell(view)], each.width)]
            found = marks.marks(self._encounter, view, self._scenery)
        shown = [Span(each.short, each.style) for each in found if each.short]
        line += [Span(" "), *marks.fitted(shown, self.room_for_marks)]
        if row.members[0].dead:
            return [each._replace(style=spans.FAINT) for each in line]
        if self._risk and not row.fold:
            risk = self._risks[view.who.id]
            line = [*spans.padded(line, self._width - GUTTER - 1 - len(risk.text)), risk]
        return line

    def _name(self, row: Row, width: int, toggle_fold: spans.Action | None = None) -> Line:
        who = row.members[0]
        after = []
        if who.id in self._connected and not row.fold:
            after = [Span(" ☎", spans.COOL)]
        elif row.fold:
            after = [Span(f" ×{len(row.members)}"), Span(" ▹", spans.ACCENT, toggle_fold)]
        elif row.heads:
            after = [Span(" ▿", spans.FAINT, toggle_fold)]
        elif who.pc and cell_len(who.name) + 3 <= width:
            after = [Span(" pc", spans.FAINT)]
        name = _shortened(row.fold or who.name, width - spans.width_of(after))
        if who.id == self._encounter.turn and not row.fold:
            return [Span(name, f"bold underline {spans.ACCENT}"), *after]
        return [Span(name, spans.STRONG if who.pc else ""), *after]

    def _gauges(self, view: View[Any]) -> Line:
        line: Line = []
        used = edge = 0
        tracks = {each.column: each for each in reversed(view.tracks)}
        for head, width in zip(self._tracks, self._track_widths, strict=True):
            cell = [Span("–", spans.FAINT)] if used <= edge else []
            if track := tracks.get(head.column):
                cell = self._gauge(view, track, head)
            used, edge = used + spans.width_of(cell), edge + width
            line += [*cell, Span(" " * (edge - used))]
            used = max(used, edge)
        return spans.clipped(line, edge) if used > edge else line

    def _gauge(self, view: View[Any], track: Track, head: Track) -> Line:
        most = view.maximum(track)
        if most is None:
            return [_numbers(view, track)]
        drawn = spans.bar(view.taken(track), most, self._bar, counts_down=track.counts_down)
        bar = [*drawn, Span(" ")] if self._bar else []
        if track is head:
            return [*bar, _numbers(view, track)]
        # It isn't what the heading says, as with a mob's members, so it speaks for itself.
        return [*bar, Span(f"{view.left(track)} of {most} left")]

    def _group(self, views: Sequence[View[Any]]) -> Line:
        standing = [each for each in views if not each.down]
        hurt = sum(any(t.harm and each.taken(t) for t in each.tracks) for each in standing)
        text = f"{len(standing)} up, {hurt} hurt" if hurt else f"{len(standing)} up"
        width = self._values_width
        return spans.padded([Span(spans.cut(text, width))], width)

    def _risk_of(self, view: View[Any]) -> Span:
        if not odds_display.in_danger(view.encounter, view.who):
            return Span("")
        odds = self._forecaster.get(Ask(self._encounter, view.who, rounds=odds_display.HORIZON))
        if odds is None:
            return Span(_PENDING, spans.FAINT)
        return odds_display.risk(odds, already_down=view.down) or Span(_NO_RISK, spans.FAINT)


def _shortened(name: str, width: int) -> str:
    """A long name keeps its number, which is what tells it from the next."""
    stem, space, number = name.rpartition(" ")
    if cell_len(name) > width > len(number) + 3 and stem and number.isdecimal():
        return spans.cut(stem, width - len(number) - 1) + space + number
    return spans.cut(name, width)
