"""Under the command line: what Enter will do or has just done, the offers, and the buttons."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tracker.state.encounter import Encounter
from tracker.state.view import View
from tracker.ui import odds_display
from tracker.ui.bindings import Keys
from tracker.ui.odds_display import Ask, Forecaster
from tracker.ui.panels import buttons
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Flow
from tracker.ui.widgets.spans import Line, Span

if TYPE_CHECKING:
    from tracker.session.preview import Preview

_SEEN_AFTER = 1.0
"""Seconds that a refusal must have been up for the GM to have read it."""


class Below(NamedTuple):
    """What there is under the preview."""

    offers: Sequence[buttons.Offer] = ()
    legend: Sequence[str] = ()
    """What the list's signs mean, for the room that the offers leave."""
    main_button: str = ""


def preview_items(preview: "Preview", encounter: Encounter, forecaster: Forecaster) -> list[Line]:
    """The preview, with each target's risk once that is known."""
    finished = forecaster.chances.finished(preview)
    preview = finished or preview
    asks = [Ask(encounter, *each.at_risk) if each.at_risk else None for each in preview.parts]
    forecaster.want("preview", filter(None, asks))
    items = []
    for part, ask in zip(preview.parts[:12], asks, strict=False):
        item = [spans.refused(part.text, spans.MUTED) if preview.refused else Span(part.text)]
        odds = forecaster.get(ask) if ask else None
        if ask and odds is None:
            item.append(Span(" …", spans.FAINT))
        elif ask and odds:
            down = View(encounter, ask.who).down
            if figure := odds_display.risk_in_words(odds, already_down=down):
                item += [Span(", "), figure]
        items.append(item)
    return items if finished else [*items, [Span("…", spans.FAINT)]]


class StatusLine(Flow):
    def __init__(self, forecaster: Forecaster, keys: Keys, act: Callable[[str], object]) -> None:
        super().__init__("status", joint=" │ ")
        self.message = Span("")
        self._working = False
        self._cramped = False
        """With no line to spare, the preview takes the offers' place while the GM types."""
        self._forecaster, self._keys, self._act = forecaster, keys, act
        self._below = Below()
        self._refusals: list[Span] = []
        self._refused_at = 0.0

    def set_cramped(self, cramped: bool) -> None:
        if cramped != self._cramped:
            self._cramped = cramped
            self.on_resize()

    def present(self, preview: "Preview | None", encounter: Encounter, below: Below) -> None:
        if self._working:
            return
        if preview:
            items = preview_items(preview, encounter, self._forecaster)
        else:
            items = [[self.message]] if self.message.text else []
        self._present(items, below)

    def offer(self, place: int) -> str | None:
        """The action of the offer that is shown with the key in this place."""
        shown, _ = buttons.with_keys(self._below.offers, self._keys, self.size.width)
        key = self._keys.short(f"offer-{place + 1}")
        return next((each.action for each in shown if each.key == key), None)

    def progress(self, done: float | None) -> None:
        """How far a long step has got, or None once it is over."""
        self._working = done is not None
        if done is None:
            return
        bar = [each._replace(style=spans.ACCENT) for each in spans.bar(int(done * 100), 100, 20)]
        cancel = Span(" Esc cancels ", spans.CHIP, partial(self._act, "escape"))
        self._present([[*bar, Span(f" {done:.0%} Working…"), cancel]], Below())

    def _present(self, items: list[Line], below: Below) -> None:
        if below != self._below:
            self._below, self._items = below, items
            self.on_resize()
        self.show(*items)

    def lay_out(self, width: int, height: int) -> list[Line]:
        offers, legend, main = self._below
        lines = [[Span(" "), *each] for each in super().lay_out(width - 2, height)]
        if not lines and not self._cramped:
            lines = [[]]
        if offers or not (lines and self._cramped):
            line = buttons.offer_line(offers, self._keys, width, self._act)
            lines.append(self._with_legend(line, legend, width))
        return [*lines, buttons.bar(self._keys, width, main, self._act)]

    def _with_legend(self, line: Line, legend: Sequence[str], width: int) -> Line:
        room, text = width - spans.width_of(line) - 1, ""
        for each in legend:
            if spans.cell_len(longer := f"{text}   {each}") <= room:
                text = longer
        explain = partial(self._act, "run('help signs')")
        return [*line, Span(" " * (room - spans.cell_len(text))), Span(text, spans.DIM, explain)]

    def refuse(self, line: str, message: str) -> None:
        typed = spans.cut(line.strip().partition("\n")[0], 60)
        self._refusals = [*self.unread(), Span(f"Refused '{typed}': {message}", spans.BAD)]
        self._refused_at = time.monotonic()
        self.message = spans.refused(message)

    def unread(self) -> list[Span]:
        """Refusals from the middle of a burst of typing, which were never up for long enough."""
        return self._refusals if time.monotonic() - self._refused_at < _SEEN_AFTER else []
