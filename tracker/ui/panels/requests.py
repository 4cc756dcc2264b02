"""What the players are asking for, above the list. The keys are for the first."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from textual.app import App

from tracker.commands import deeds
from tracker.core.errors import Interrupted, Refusal, contained
from tracker.session import preview
from tracker.session.preview import Part, Preview
from tracker.session.runner import Runner
from tracker.ui.bindings import Keys
from tracker.ui.chances import Chances
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Line, Span
from tracker.web.asks import Ask

_LEAST_CHANCES = 12
"""Cells. Where a long request leaves fewer, the line runs on to the next."""


class RequestHost(Protocol):
    keys: Keys

    @property
    def runner(self) -> Runner: ...
    @property
    def app(self) -> App[Any]: ...
    def show_notices(self) -> bool: ...
    def show_phones(self) -> None: ...
    async def action_run(self, line: str) -> None: ...


class Requests:
    def __init__(self, main: RequestHost) -> None:
        self._main = main
        self._loop = asyncio.get_running_loop()
        self._chances = Chances(self._ready, lambda: None)
        self._previewed: tuple[object, Preview] = None, Preview([])
        self._keeps_its_line = False
        """From the first request on, so that the list doesn't jump with each."""

    def stand_aside(self) -> None:
        self._chances.stand_aside()

    def _ready(self) -> None:
        with suppress(RuntimeError):  # the app has ended
            self._loop.call_soon_threadsafe(self.show)

    def show(self) -> None:
        if self._main.app.is_running and self._main.show_notices():
            self._main.show_phones()

    def lines(self, asks: Sequence[Ask]) -> list[Line]:
        if not asks:
            self._chances.drop()
            self._previewed = None, Preview([])
            return [[Span("No player is asking for anything", spans.FAINT)]] * self._keeps_its_line
        self._keeps_its_line = True
        keys, run = self._main.keys, self._main.action_run
        buttons = [
            Span(f" Grant {keys.short('grant')} ", spans.MAIN_BUTTON, partial(run, "share grant")),
            Span(" "),
            Span(f" Deny {keys.short('deny')} ", spans.CHIP, partial(run, "share deny")),
            Span(f" +{len(asks) - 1}" if asks[1:] else "", spans.CAUTION),
        ]
        asked = Span(f"{asks[0]} ", f"bold {spans.CAUTION}")
        width = self._main.app.size.width - 3
        room = width - spans.width_of([asked, *buttons])
        room += width - _LEAST_CHANCES if room < _LEAST_CHANCES else 0
        outlook = self._outlook(asks[0])
        text = _fitted(outlook.text, max(room, _LEAST_CHANCES))
        return [[asked, outlook._replace(text=text and f"{text} "), *buttons]]

    def _outlook(self, ask: Ask) -> Span:
        """The chances of what is asked for, or why it would be refused."""
        runner = self._main.runner
        if runner.busy or ask.sort == "offer":
            return Span("")
        session = runner.session
        if ask.sort == "next":
            acting = session.encounter.find(session.encounter.turn)
            return Span(f"ending {acting.name}'s turn" if acting else "")
        if session.waiting:
            return Span("after the rolls that wait", spans.MUTED)
        if (about := (ask, session.history.now)) != self._previewed[0]:
            self._previewed = about, self._preview(ask)
        if (done := self._chances.finished(self._previewed[1])) is None:
            return Span("…", spans.FAINT)
        texts = [each.text for each in done.parts[bool(self._previewed[1].slow) :] or done.parts]
        aimed = [who.name for id in ask.deed.ids if (who := session.encounter.find(id))]
        if aimed and not done.refused:  # what comes back on the actor can wait
            texts.sort(key=lambda each: each.startswith(f"{ask.name}: "))
            name = re.escape(aimed[0])
            texts[0] = texts[0] if aimed[1:] else re.sub(f"^{name}:? ", "", texts[0])
        return Span("; ".join(texts), spans.BAD if done.refused else "")

    def _preview(self, ask: Ask) -> Preview:
        session = self._main.runner.session
        if ask.deed.verb == "dice":
            return Preview([])
        try:
            with contained("The preview"):
                return preview.of_call(session, deeds.call(ask.deed, session.encounter))
        except Refusal as refusal:
            return Preview([Part(str(refusal))], refused=True)
        except Interrupted:
            return Preview([])


def _fitted(text: str, width: int) -> str:
    """Whole figures are left out, from the last, rather than one cut short."""
    while spans.cell_len(text) > width and (shorter := re.fullmatch(r"(.*)(?: ·|;) .*", text)):
        text = shorter[1]
    return spans.cut(text, width)
