"""A follow-up to a called result, which one key answers."""

from collections.abc import Awaitable, Callable
from functools import partial
from string import digits
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.session.follow_up import FollowUp
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Flow
from tracker.ui.widgets.spans import Span


class Question(Dialog):
    """It opens over the command line, where the GM is looking."""

    DEFAULT_CSS = "Question { align: left bottom; background: transparent; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(each, f"reply('{each}')") for each in digits),
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
    ]

    def __init__(self, asked: FollowUp, run: Callable[[str], Awaitable[None]]) -> None:
        super().__init__(asked.about, "OK")
        self._asked, self._run = asked, run
        self._replies, self._at = list(asked.lines), 0
        self._chips = Flow(joint=" ")

    def content(self) -> ComposeResult:
        yield self._chips

    def on_mount(self) -> None:
        self.action_turn(0)

    def action_turn(self, steps: int) -> None:
        self._at = (self._at + steps) % len(self._replies)
        chosen = self._replies[self._at]
        chips = (
            Span(
                f" {each} ",
                spans.MAIN_BUTTON if each == chosen else spans.CHIP,
                partial(self.action_reply, each),
            )
            for each in self._replies
        )
        label = Span(f"{self._asked.label}? Press the number:", spans.STRONG)
        self._chips.show([label], *([each] for each in chips))
        self.outcome.show([Span(f"› {self._asked.lines[chosen]}", spans.ACCENT)])

    async def action_reply(self, reply: str) -> None:
        if reply in self._asked.lines and self.is_active:
            self.action_close()
            await self._run(self._asked.lines[reply])

    async def action_accept(self) -> None:
        await self.action_reply(self._replies[self._at])
