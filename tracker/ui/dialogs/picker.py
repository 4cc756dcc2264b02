"""A searchable list to choose from."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tracker.core.text import clean, fold
from tracker.ui.dialogs.dialog import WIDTH, Dialog, Work
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.pane import Flow
from tracker.ui.widgets.spans import Line, Span


class Choice(NamedTuple):
    label: str
    detail: str = ""
    choose: Work | None = None
    """What choosing it does. It has to close the picker itself, if it succeeds."""
    outcome: str = ""
    """Shown in full while it is highlighted."""
    delete: Work | None = None
    query: str = ""
    """For a folder: choosing it types this instead."""
    section: str = ""
    """A heading, which shows above the first choice that has it."""


def matching(choices: Sequence[Choice], query: str) -> list[Choice]:
    """Those that hold every word of the query, the best first."""
    words = [fold(each) for each in query.split()]

    def found_in(text: Callable[[Choice], str]) -> list[Choice]:
        return [each for each in choices if all(word in fold(text(each)) for word in words)]

    return sorted(
        found_in(lambda each: each.label + each.detail) or found_in(lambda each: each.outcome),
        key=lambda each: (
            not fold(each.label).startswith(fold(query)),
            fold(query) not in fold(each.label),
        ),
    )


class Picker(Dialog):
    DEFAULT_CSS = """
    Picker OptionList {
        text-wrap: nowrap;
        text-overflow: ellipsis;
        scrollbar-size-vertical: 1;
        & > .option-list--option-highlighted { background: $primary 30%; text-style: bold; }
        & > .option-list--option-disabled { color: $text-primary; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down,tab", "move(1)", priority=True),
        Binding("pageup", "move(-8)", priority=True),
        Binding("pagedown", "move(8)", priority=True),
        Binding("ctrl+d", "delete", priority=True),
    ]
    AUTO_FOCUS = "Input"

    def __init__(
        self,
        title: str,
        choices: Callable[[str], Sequence[Choice]],
        *,
        intro: str = "",
        prompt: str = "Type to search",
        deletes: bool = False,
        start: int = 0,
    ) -> None:
        """`start` is the choice that is highlighted at first."""
        super().__init__(title, "Choose")
        self._find = choices
        self._intro = Flow(least=0, most=4)
        self._intro_text = intro
        self._search = TextField(placeholder=prompt)
        self._options = OptionList(compact=True)
        self._options.can_focus = False
        self._choices: Sequence[Choice] = ()
        self._places: list[int] = []
        """Where each choice is among the options, which hold the headings too."""
        self._at = start
        self._query: str | None = None
        self._deletes = deletes
        self._to_delete: Choice | None = None

    def content(self) -> ComposeResult:
        yield from (self._intro, self._search, self._options)

    def extra_buttons(self) -> list[Line]:
        return [self.button("Delete", "^D", "delete")] if self._deletes else []

    def lines_below(self) -> int:
        """Those to leave free under the list."""
        return 0

    def on_mount(self) -> None:
        if self._intro_text:
            self._intro.show([Span(self._intro_text, spans.CAUTION)])
        start = self._at
        self._current()
        self._highlight(start)
        room = self.app.size.height - (11 if self._intro_text else 8) - self.lines_below()
        self._options.styles.height = max(3, min(self._options.option_count + 1, room))
        self.call_after_refresh(self._options.scroll_to_highlight)

    def on_input_changed(self) -> None:
        self._current()

    def _current(self) -> Choice | None:
        """The highlighted choice, for the query as it is now and not as it was last drawn."""
        if self._query != self._search.value:
            self._query = self._search.value
            self._choices = self._find(self._query)
            self._list_choices()
            self._highlight(0)
        return self._choices[self._at] if self._choices else None

    def _list_choices(self) -> None:
        widest = max((cell_len(each.label) for each in self._choices), default=0)
        width = min(widest, min(self.app.size.width, WIDTH) // 2)
        options, section, self._places = [], "", []
        for choice in self._choices:
            if choice.section != section:
                section = choice.section
                options.append(Option(Content(section), disabled=True))
            label = set_cell_size(spans.cut(clean(choice.label), width), width)
            self._places.append(len(options))
            detail = (clean(choice.detail), spans.MUTED)
            options.append(Option(Content.assemble(f" {label}  ", detail)))
        self._options.set_options(options or [Option(Content(" Nothing fits."), disabled=True)])

    def _highlight(self, at: int) -> None:
        self._at, self._to_delete = max(0, min(at, len(self._choices) - 1)), None
        if self._choices:
            self._options.highlighted = self._places[self._at]
            self.outcome.show([Span(self._choices[self._at].outcome, spans.ACCENT)])
        else:
            self.outcome.show()

    def action_move(self, rows: int) -> None:
        self._current()
        self._highlight(self._at + rows)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        # Where there is a Delete button, the mouse needs a way to highlight without choosing.
        at = self._places.index(event.option_index)
        chosen = at == self._at or not self._deletes
        self._highlight(at)
        if chosen:
            self.app.call_later(self.action_accept)

    async def action_accept(self) -> None:
        choice = self._current()
        if choice and choice.query:
            self._search.put(choice.query)
        elif choice and choice.choose:
            await self.attempt(choice.choose)

    async def action_delete(self) -> None:
        choice, at = self._current(), self._at
        if not (choice and choice.delete):
            return
        if choice is not self._to_delete:
            self._to_delete = choice
            self.outcome.show([Span(f"Delete again to forget {choice.label}.", spans.ALARM)])
            return

        async def delete(work: Work = choice.delete) -> None:
            await work()
            self._query = None
            self._current()
            self._highlight(at)

        await self.attempt(delete)
