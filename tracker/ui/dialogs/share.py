"""The link for the players' phones, and its QR code."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import groupby, zip_longest
from typing import ClassVar

import segno
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Pane
from tracker.ui.widgets.spans import Line, Span
from tracker.web import addresses
from tracker.web.sharing import Sharing

# A camera needs dark on light, whatever the theme. The glyphs are the light parts.
_CELLS = {
    (False, False): ("█", "#ffffff on #ffffff"),
    (False, True): ("▀", "#ffffff on #000000"),
    (True, False): ("▄", "#ffffff on #000000"),
    (True, True): (" ", "#ffffff on #000000"),
}
_ROWS_AROUND = 5
"""The dialog's border, the link, the outcome and the buttons."""
_TEXT_WIDTH = 24


def qr_lines(text: str, rows: int) -> list[Line]:
    """The code at two modules to a cell, with as much margin as these rows leave, or nothing."""
    code = segno.make(text, error="l", micro=False)
    margin = min(4, (2 * rows - len(code.matrix)) // 2)
    if margin < 1:
        return []
    modules = [list(map(bool, row)) for row in code.matrix_iter(border=margin)]
    lines = []
    for upper, lower in zip_longest(modules[::2], modules[1::2], fillvalue=modules[0]):
        runs = groupby(_CELLS[pair] for pair in zip(upper, lower, strict=True))
        lines.append([Span(glyph * len(list(run)), style) for (glyph, style), run in runs])
    return lines


class _Code(Pane):
    def __init__(self, sharing: Sharing, beside: Callable[[], list[Line]]) -> None:
        super().__init__()
        self._sharing, self._beside = sharing, beside

    def on_resize(self) -> None:
        self.set_height(len(self.lay_out(self.size.width, 0)))

    def lay_out(self, width: int, height: int) -> list[Line]:
        code = qr_lines(self._sharing.link, self.app.size.height - _ROWS_AROUND)
        link = spans.wrap([Span(self._sharing.link, f"bold {spans.ACCENT}")], width)
        left = spans.width_of(code[0]) + 2 if code else width
        if left + _TEXT_WIDTH > width:
            small = Span("Make the window larger for the QR code.", spans.CAUTION)
            return [*link, *spans.wrap([small], width)]
        text = [part for line in self._beside() for part in spans.wrap(line, width - left)]
        return [*spans.beside((code, left), (text[: len(code)], width - left)), *link]


class ShareDialog(Dialog):
    DEFAULT_CSS = "ShareDialog > Vertical { margin-top: 0 !important; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "other_address", priority=True)]

    def __init__(self, sharing: Sharing, run: Callable[[str], Awaitable[None]]) -> None:
        super().__init__("The players' phones", "")
        self._sharing, self._run = sharing, run
        self._hosts = addresses.local()
        self._seats: object = None
        self._code = _Code(sharing, self._about)

    def content(self) -> ComposeResult:
        yield self._code

    def extra_buttons(self) -> list[Line]:
        return [
            [Span(" New link ", spans.CHIP, partial(self._run, "share new"))],
            [Span(" Stop sharing ", spans.CHIP, self._stop)],
        ]

    def on_mount(self) -> None:
        self._code.set_height(self.app.size.height - _ROWS_AROUND + 1)
        self.set_interval(0.25, self._follow_seats)

    def _follow_seats(self) -> None:
        seating = self._sharing.audience.seating().items()
        if (now := [(name, seat and bool(seat.streams)) for name, seat in seating]) != self._seats:
            self._seats = now
            self._code.redraw()

    async def _stop(self) -> None:
        self.action_close()
        await self._run("share off")

    def _others(self) -> list[str]:
        """The machine's other addresses, from the one after this."""
        host, hosts = self._sharing.address.host, self._hosts
        at = hosts.index(host) if host in hosts else -1
        return [each for each in hosts[at + 1 :] + hosts[: at + 1] if each != host]

    async def _move(self, host: str) -> None:
        await self.attempt(partial(self._sharing.start, host))
        self._code.redraw()

    async def action_other_address(self) -> None:
        if others := self._others():
            await self._move(others[0])

    def _about(self) -> list[Line]:
        reach = Span("Their phones must be on this machine's network.", spans.MUTED)
        if self._sharing.address.host.startswith(("127.", "localhost", "::1")):
            reach = Span("Only this machine can open this address.", spans.CAUTION)
        lines: list[Line] = [
            [Span("Players scan this, and tap their character.", spans.STRONG)],
            [reach],
            [],
        ]
        if others := self._others():
            lines.append([Span("If it doesn't open, try ", spans.MUTED), Span("Tab", spans.ACCENT)])
            lines += [[Span(f" {each} ", spans.CHIP, partial(self._move, each))] for each in others]
            lines.append([])
        for name, seat in self._sharing.audience.seating().items():
            if seat is None:
                lines.append([Span(f"· {name}", spans.MUTED)])
            else:
                here = Span(f"✓ {name} ", spans.GOOD) if seat.streams else Span(f"… {name} (away) ")
                free = partial(self._run, f"share free {name}")
                lines.append([here, Span(" free ", spans.CHIP, free)])
        return lines
