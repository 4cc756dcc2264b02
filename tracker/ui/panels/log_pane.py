"""The log, and under it the sheet of rolls that are waiting."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from tracker.play.history import History
from tracker.reports import describe
from tracker.state.log import Entry
from tracker.ui.panels import log_lines
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Pane
from tracker.ui.widgets.spans import Line, Span

if TYPE_CHECKING:
    from tracker.ui.panels.roll_sheet import RollSheet

_LONG_STEP = 400
_BATCHES_KEPT = 200
_WELCOME = "Every roll shows here, with its dice. Next round plays every hazard."


class LogPane(Pane):
    """It is laid out from the bottom up, so its length makes no difference to its speed."""

    def __init__(self, history: History, pick: Callable[[int], object]) -> None:
        """`pick` is called with an entry's place in the log when its line is clicked."""
        super().__init__(id="log")
        self._pick = pick
        self._all_dice = False
        self._told: log_lines.Told = {}
        self._opened: dict[int, bool] = {}
        self._sheet: RollSheet | None = None
        self._so_far: list[Entry] = []
        self.show(history)

    def show(
        self, history: History, recent: Sequence[Entry] = (), asides: Sequence[Span] = ()
    ) -> None:
        """`recent` is what the last command logged, and `asides` are shown without being logged."""
        self._entries, self._encounter = history.now.log, history.now.encounter
        self._step_starts = {place for each in history.past() for place in (each.first, each.last)}
        length = len(self._entries)
        if len(self._told) > _BATCHES_KEPT:
            self._told = {}
        self._opened = {k: v for k, v in self._opened.items() if -length <= k < length}
        self._recent, self._asides = recent, asides
        self._back = 0
        self._restart()

    def show_rolls(self, sheet: "RollSheet | None", so_far: Sequence[Entry]) -> None:
        # Results stay in the order answered, so that the latest is next to the sheet.
        seen = {entry: place for place, entry in enumerate(self._so_far)}
        self._so_far = sorted(so_far, key=lambda entry: seen.get(entry, len(seen)))
        self._sheet = sheet
        self._restart()

    def wanted_height(self, width: int) -> int:
        """The room that the sheet or the asides need."""
        rolls = len(self._sheet.lines(width, 60)) + 2 if self._sheet else 0
        return rolls + len(self._asides)

    def toggle_dice(self) -> None:
        self._all_dice, self._opened = not self._all_dice, {}
        self._restart()

    def _open(self, place: int, opened: bool) -> None:
        self._opened[place] = opened
        self._restart()

    def scroll_by(self, lines: int) -> None:
        width, height = self.size
        furthest = len(self._reach(self._back - lines + height, width, height)) - height
        self._back = max(0, min(self._back - lines, furthest + 1 if furthest > 0 else 0))
        self.redraw()

    def _restart(self) -> None:
        self._made: list[Line] = []
        self._source: tuple[int, int, Iterator[Line]] | None = None
        self.redraw()

    def _reach(self, count: int, width: int, height: int) -> list[Line]:
        """At least this many of the last lines, if there are so many, newest first."""
        if self._source is None or self._source[:2] != (width, height):
            self._made, self._source = [], (width, height, self._backwards(width, height))
        self._made += islice(self._source[2], max(0, count - len(self._made)))
        return self._made

    def lay_out(self, width: int, height: int) -> list[Line]:
        made = self._reach(self._back + height, width, height)
        if not self._back:
            return made[:height][::-1]
        back = Span(
            "▼ scrolled back: PgDn returns", spans.ACCENT, partial(self.scroll_by, self._back)
        )
        return [*made[self._back : self._back + height - 1][::-1], [back]]

    def _backwards(self, width: int, height: int) -> Iterator[Line]:
        kinds = self._encounter.ruleset.condition_kinds.values()
        reader = log_lines.Reader(
            length=len(self._entries),
            height=height,
            step_starts=self._step_starts,
            all_dice=self._all_dice,
            opened=self._opened,
            open=self._open,
            pick=self._pick,
            told=self._told,
            turning_points=[each.news for each in kinds if each.news],
        )
        for aside in reversed(self._asides):
            yield from reversed(spans.hanging([aside], width))
        if self._sheet:
            yield from reversed(self._sheet.lines(width, height - 2 if self._so_far else height))
            answers = log_lines.Reader(step_starts=range(sys.maxsize), all_dice=True)
            yield from log_lines.backwards(reversed(self._so_far), width, answers)
        if self._news_is_out_of_sight(width, reader):
            summary = log_lines.in_short(self._recent, width, reader)
            yield from reversed(spans.at_most(summary, max(1, height), width))
            yield log_lines.heading("In short", width)
        if not len(self._entries):
            yield from reversed(spans.wrap([Span(_WELCOME, spans.MUTED)], width))
        now = (self._encounter.round, self._encounter.seconds)
        if not self._so_far and next(reversed(self._entries), (0, 0))[:2] != now:
            yield log_lines.heading(describe.moment(*now), width)
        yield from log_lines.backwards(reversed(self._entries), width, reader)

    def _news_is_out_of_sight(self, width: int, reader: log_lines.Reader) -> bool:
        if not any(each.tone == "news" for each in self._recent):
            return False
        if len(self._recent) > _LONG_STEP:
            return True
        lines = log_lines.backwards(reversed(self._recent), width, reader)
        above = islice(lines, max(0, reader.height - len(self._asides)), None)
        return any(span.style == spans.ALARM for line in above for span in line)
