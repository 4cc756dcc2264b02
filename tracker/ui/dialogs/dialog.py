"""What all dialogs share: a titled box, Escape to leave, and buttons."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from tracker.core.errors import Refusal
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Flow
from tracker.ui.widgets.spans import Line, Span

WIDTH = 96
"""The most that a dialog takes, as in its stylesheet."""

Work = Callable[[], Awaitable[None]]


class Dialog(ModalScreen[None]):
    DEFAULT_CSS = """
    Dialog {
        align: center top;
        background: $background 55%;
        & > Vertical {
            width: 100%;
            max-width: 96;
            margin-top: 1;
            height: auto;
            max-height: 100%;
            padding: 0 1;
            background: $surface;
            border: round $primary;
            border-title-color: $text-primary;
            border-title-style: bold;
        }
        & Input {
            background: $panel;
            &:focus { background: $primary 28%; }
            & > .input--placeholder { color: $foreground 58%; }
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", priority=True),
        Binding("enter", "accept", priority=True),
    ]

    def __init__(self, title: str, accept: str) -> None:
        super().__init__()
        self._heading = title
        self._accept = accept
        self.outcome = Flow(most=4)
        """What accepting will do, or why it was refused."""
        self.buttons = Flow(joint="  ")

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def extra_buttons(self) -> list[Line]:
        return []

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = Content(self._heading)
            yield from self.content()
            yield self.outcome
            yield self.buttons
        buttons = [*self.extra_buttons(), self.button("Close", "Esc", "close")]
        if self._accept:
            buttons.insert(0, [Span(f" {self._accept} ⏎ ", spans.MAIN_BUTTON, self.action_accept)])
        self.buttons.show(*buttons)

    def button(self, label: str, key: str, action: str) -> Line:
        press = partial(self.app.run_action, action, self)
        return spans.restyled(
            [Span(f" {label} "), Span(f"{key} ", spans.ACCENT)], spans.CHIP, press
        )

    def room_for(self, widget: Widget) -> int:
        """The lines that the rest of the dialog, as last laid out, leaves for one of its parts."""
        parts = widget.parent.children if widget.parent else ()
        rest = sum(each.outer_size.height for each in parts if each is not widget)
        return self.app.size.height - rest - 3

    def on_odds_ready(self) -> None:
        self.show_odds()

    def show_odds(self) -> None:
        """For a dialog that has odds or chances to draw."""

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    async def action_accept(self) -> None:
        self.action_close()

    async def attempt(self, work: Work) -> None:
        """Do something for the GM. If it is refused, the dialog stays, and says why."""
        try:
            await work()
        except Refusal as refusal:
            self.outcome.show([spans.refused(refusal)])
