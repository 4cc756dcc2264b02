"""The panel of a rehearsal, which fills in as fights finish."""

import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message

from tracker.core.errors import Interrupted, Refusal
from tracker.odds.rehearsal import workers
from tracker.odds.rehearsal.plan import Plan
from tracker.odds.rehearsal.running import ENOUGH_TO_SHOW, first_figures, rehearse
from tracker.odds.rehearsal.stage import Result
from tracker.reports import rehearsal as report
from tracker.reports import rehearsed_fight
from tracker.reports.rehearsal import Row
from tracker.ui.chances import Courtesy
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Pane
from tracker.ui.widgets.spans import Line, Span

_REDRAW_EVERY = 0.3
_LONGEST_WAIT = 1.0
"""After this many seconds, even fewer fights are shown."""
_DRAWING = 0.03
"""Seconds that the fights stand still, so that the first figures are drawn."""
_ROWS_AROUND = 5
"""The dialog's margin and border, the progress and the buttons."""
_ROOMY = 32
"""From this height, the histogram is taller and the parts stand apart."""
_LABEL_WIDTH = 20
_GAP = 2
_PROGRESS_WIDTH = 20
_STYLES = {
    "heading": f"bold {spans.ACCENT}",
    "won": spans.GOOD,
    "lost": spans.BAD,
    "death": spans.CAUTION,
    "undecided": spans.MUTED,
    "histogram": spans.COOL,
    "axis": spans.MUTED,
}


def _bar(share: float, width: int, style: str) -> Line:
    filled, rest = spans.bar(round(share * 10**6), 10**6, width)
    return [filled._replace(style=style), rest]


def _cell(row: Row, place: int, width: int) -> list[Line]:
    text, style = row.cells[place], _STYLES.get(row.kind, "")
    if row.kind == "count":
        style = (spans.GOOD, spans.BAD)[place]
    if row.kind == "harm":
        return spans.flow(([Span(each)] for each in text.replace("%, ", "%\n").split("\n")), width)
    if row.kind == "combatant":
        share = row.shares[place]
        style = spans.BAD if share >= 0.5 else spans.CAUTION if share >= 0.2 else ""
    elif row.shares and width > 12:
        figure = Span(text.ljust(10), f"bold {style}")
        return [[figure, *_bar(row.shares[place], min(40, width - 10), style)]]
    return [[Span(spans.cut(text, width), style)]]


class _Figures(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.results: Sequence[Result] = ()
        self.finished = False
        self.chosen: int | None = None
        """The place of the count that Enter applies."""
        self._top = 0
        self._every_line: list[Line] = [[Span("Setting up the fights…", spans.MUTED)]]

    def on_resize(self) -> None:
        width, height = self.size.width or self.app.size.width, self.app.size.height
        if self.results:
            self._every_line = list(self._lines_of(width, roomy=height >= _ROOMY))
        self.set_height(min(max(3, height - _ROWS_AROUND), len(self._every_line)))
        self.redraw()

    def choose(self, place: int) -> None:
        self.chosen = max(0, min(place, len(self.results) - 1))
        self.on_resize()
        line = next(n for n, each in enumerate(self._every_line) if each and "▶" in each[0].text)
        self._top = max(min(self._top, line - 1), line + 2 - self.size.height, 0)
        self.redraw()

    def scroll_by(self, lines: int) -> None:
        self._top = max(0, self._top + lines)
        self.redraw()

    def lay_out(self, width: int, height: int) -> list[Line]:
        lines = self._every_line
        self._top = min(self._top, max(0, len(lines) - height))
        if len(lines) <= self._top + height:
            return lines[self._top :]
        more = [Span("▼ more: ↓ or PgDn", spans.FAINT)]
        return [*lines[self._top : self._top + height - 1], more]

    def _lines_of(self, width: int, *, roomy: bool) -> Iterator[Line]:
        rows = report.rows(self.results, 4 if roomy else 2)
        left = min(max(cell_len(each.label) + 1 for each in rows), _LABEL_WIDTH, width // 3) + _GAP
        column = max(_GAP + 2, (width - left + _GAP) // len(rows[0].cells))
        for remark in report.remarks(self.results):
            yield from spans.wrap([Span(remark, spans.CAUTION)], width)
        kind = ""
        for place, row in enumerate(rows, -1):
            if roomy and row.kind != kind and row.kind in ("rounds", "combatant", "harm"):
                yield []
            kind = row.kind
            style = spans.STRONG if kind == "combatant" else spans.MUTED
            label = [[Span(spans.cut(row.label, left - _GAP), style)]]
            if kind == "count":
                chosen = place == self.chosen
                text = spans.cut(f"{'▶' if chosen else ' '} {row.label}", left - 1)
                style = f"bold {spans.ACCENT}" if chosen else ""
                label = [[Span(text, style, partial(self.choose, place))]]
            cells = [(_cell(row, n, column - _GAP), column) for n in range(len(row.cells))]
            yield from spans.beside((label, left), *cells)
        if roomy:
            yield []
        yield from spans.wrap([Span(report.tactics(self.results), spans.MUTED)], width)
        for line in rehearsed_fight.told(self.results[-1]) if self.finished else ():
            yield from spans.wrap([Span(line, "" if line[0] == " " else spans.STRONG)], width)


class RehearsalDialog(Dialog):
    # Opaque, since dimming the fight behind it would double the time of each frame.
    DEFAULT_CSS = "RehearsalDialog { background: $background; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(-1)", priority=True),
        Binding("down", "scroll(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
    ]

    class Reported(Message):
        """Posted by the rehearsal's thread."""

        def __init__(self, news: list[Result] | Refusal, done: float = 1) -> None:
            super().__init__()
            self.news, self.done = news, done

    def __init__(self, plans: Sequence[Plan], run: Callable[[str], Awaitable[None]]) -> None:
        super().__init__("Rehearsal", "Use this number" if plans[0].count else "")
        self._plans, self._run = plans, run
        self._done = 0.0
        self._figures = _Figures()
        self._stopped = False
        self._has_figures = False
        self._courtesy, self._redraw_at = Courtesy(), 0.0

    def content(self) -> ComposeResult:
        yield self._figures

    def on_mount(self) -> None:
        self._figures.set_height(1)
        if results := first_figures(self._plans):
            self._has_figures = True
            self.on_rehearsal_dialog_reported(self.Reported(results, 0))
        self._redraw_at = time.monotonic() + (_REDRAW_EVERY if results else _LONGEST_WAIT)
        self.call_after_refresh(threading.Thread(target=self._rehearse, name="rehearsal").start)

    def on_resize(self) -> None:
        self._figures.on_resize()

    def on_unmount(self) -> None:
        self._stopped = True

    def action_scroll(self, lines: int) -> None:
        figures = self._figures
        if self._plans[0].count and figures.results:
            figures.choose(0 if figures.chosen is None else figures.chosen + lines)
        else:
            figures.scroll_by(lines)

    async def action_accept(self) -> None:
        place = self._figures.chosen
        if place is None and self._plans[0].count:
            self.outcome.show([Span("Choose a number first, with ↑ and ↓", spans.CAUTION)])
        elif place is not None and (change := self._plans[place].change):
            await self._run(change.order.text)
        else:
            self.action_close()

    def action_page(self, pages: int) -> None:
        self._figures.scroll_by(pages * max(1, self.app.size.height - _ROWS_AROUND - 2))

    def on_rehearsal_dialog_reported(self, reported: Reported) -> None:
        if isinstance(results := reported.news, Refusal):
            self._figures.display = False
            self.outcome.show([spans.refused(results)])
            return
        self._figures.results, self._figures.finished = results, reported.done == 1
        self._figures.on_resize()
        done, extent = reported.done, report.extent(results)
        if done < 1:
            self.outcome.show([*_bar(done, _PROGRESS_WIDTH, spans.ACCENT), Span(f" {extent}")])
        else:
            self.outcome.show([Span(f"✓ {extent}. Nothing has changed", spans.GOOD)])

    # On the rehearsal's thread

    def _rehearse(self) -> None:
        try:
            # Even on one core: a worker gives way to a key, and this thread can hold one up.
            results = rehearse(
                self._plans,
                self._give_way,
                report=self._report,
                processes=workers.cores(),
                polite=True,
            )
            self.post_message(self.Reported(results))
        except Refusal as refusal:
            self.post_message(self.Reported(refusal))
        except Interrupted:
            pass

    def _give_way(self, done: float) -> None:
        self._done = done
        self._courtesy.give_way(lambda: not self._stopped and threading.main_thread().is_alive())

    def _report(self, results: list[Result]) -> None:
        fewest = min(each.tally.fights for each in results)
        first = not self._has_figures and fewest >= ENOUGH_TO_SHOW
        if first or (fewest and time.monotonic() > self._redraw_at):
            self._has_figures = True
            self.post_message(self.Reported(results, min(self._done, 0.99)))
            self._redraw_at = time.monotonic() + _REDRAW_EVERY
            if first:
                self._courtesy.pause(_DRAWING)
