"""The line that always has the focus, with its history and completion."""

import os
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from textual.strip import Strip
from textual.widgets import Input

from tracker.core.text import fold
from tracker.ui.widgets import spans

if TYPE_CHECKING:
    from tracker.session.completion import Completion

_PROMPT = "Type a command. Tab completes it, and {} is help"


class TextField(Input):
    """An input that the app types into directly, so that keys keep their order."""

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, id=id, compact=True, select_on_focus=False)
        self.cursor_blink = False

    @property
    def text(self) -> str:
        return self.value

    def write(self, text: str) -> None:
        self.replace(text, *self.selection)

    def action_paste(self) -> None:
        """Ctrl+V pastes what was cut here. With nothing cut, Textual would erase the selection."""
        if self.app.clipboard:
            super().action_paste()

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)


class CommandLine(TextField):
    def __init__(self, help_key: str) -> None:
        self.prompt = _PROMPT.format(help_key)
        super().__init__(placeholder=self.prompt, id="command")
        self._history: list[str] = []
        self._recalled = 0
        self._cycle: list[str] = []
        self._refused: str | None = None
        self._hint = ""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """While it is empty, the screen's bindings may have a key that would be typed."""
        return bool(self.value) and super().check_consume_key(key, character)

    def hint(self, text: str) -> None:
        """A word about what could be typed next, at the right of the line."""
        if text != self._hint:
            self._hint = text
            self.refresh()

    def render_line(self, y: int) -> Strip:
        strip, width = super().render_line(y), self.size.width
        room = width - cell_len(self.value or self.placeholder) - 4
        if y or not self._hint or room < 12:
            return strip
        hint = spans.cut(self._hint, room)
        style = self.rich_style + self.get_component_rich_style("input--placeholder")
        typed = strip.adjust_cell_length(width - cell_len(hint), self.rich_style)
        return Strip.join([typed, Strip([Segment(hint, style)])])

    def take(self) -> str:
        """The line, which is cleared and remembered."""
        self.remember(line := self.value)
        self._refused = None
        self.put("")
        return line

    def remember(self, line: str) -> None:
        if line.strip() and self._history[-1:] != [line]:
            self._history.append(line)
        self._recalled = len(self._history)

    def hand_back(self, line: str) -> None:
        """Show a refused line again, selected: an arrow key edits it, and typing replaces it."""
        if not self.value:
            self.put(line)
            self.select_all()
            self._refused = line

    def drop_refused(self) -> None:
        """The GM has gone on to something else, so Enter must not find the refused line here."""
        if self.value == self._refused:
            self.put("")
        self._refused = None

    @property
    def handed_back(self) -> bool:
        return self.selected_text == self.value

    def recall(self, steps: int) -> None:
        self._recalled = max(0, min(self._recalled + steps, len(self._history)))
        self.put([*self._history, ""][self._recalled])

    def complete(self, completion: "Completion") -> None:
        """Fill in as much as is certain. After that, each press offers the next candidate."""
        if self.value in self._cycle:
            self.put(self._cycle[(self._cycle.index(self.value) + 1) % len(self._cycle)])
            return
        start, candidates, _ = completion
        head, typed = self.value[:start], self.value[start:]
        common = os.path.commonprefix(candidates)  # noqa: RUF071 (these are words, not paths)
        if len(candidates) == 1:
            self.put(head + common if common.endswith(("=", os.sep)) else f"{head}{common} ")
        elif len(fold(common)) > len(fold(typed)) and common not in candidates:
            self.put(head + common)
        elif candidates:
            self._cycle = [head + each for each in candidates]
            self.put(self._cycle[0])
