"""Dialogs that are mostly for reading: the help, a combatant, and what a paste would add."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.geometry import Size

from tracker.commands import help_pages
from tracker.commands.help_pages import Section
from tracker.core.errors import Refusal
from tracker.rules.ruleset import Ruleset
from tracker.state.encounter import Combatant
from tracker.storage import paths
from tracker.ui import settings
from tracker.ui.bindings import BY_ID, TAKEN_BY_VS_CODE, Keys
from tracker.ui.dialogs import cheat_sheet
from tracker.ui.dialogs.dialog import Dialog, Work
from tracker.ui.host import Host
from tracker.ui.panels.detail import Detail
from tracker.ui.panels.legend import SIGNS
from tracker.ui.panels.log_lines import heading
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.pane import Pane
from tracker.ui.widgets.spans import Action, Line, Span


class _Page(Pane):
    """It is as tall as its text."""

    def __init__(self) -> None:
        super().__init__()
        self._text: Callable[[int], list[Line]] = lambda width: []

    def show(self, text: Callable[[int], list[Line]]) -> None:
        """`text` gives the lines for a width."""
        self._text = lru_cache(maxsize=2)(text)
        self.redraw()
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._text(width))

    def lay_out(self, width: int, height: int) -> list[Line]:
        return self._text(width)


class _Reader(Dialog):
    DEFAULT_CSS = """
    _Reader VerticalScroll {
        height: auto;
        scrollbar-size-vertical: 1;
        scrollbar-gutter: stable;
        & > _Page { height: auto; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(-1)", priority=True),
        Binding("down", "scroll(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
    ]
    AROUND = 5
    """The lines that the rest of the dialog takes."""

    def __init__(self, title: str, accept: str) -> None:
        super().__init__(title, accept)
        self._page = _Page()
        self.scroller = VerticalScroll(self._page, can_focus=False)

    def on_resize(self) -> None:
        self.scroller.styles.max_height = max(3, self.app.size.height - self.AROUND)

    def link(self, word: str) -> Action | None:
        return None

    def show_lines(self, text: Callable[[int], list[Line]]) -> None:
        self._page.show(text)
        self.scroller.scroll_y = 0

    def show_sections(self, sections: Sequence[Section]) -> None:
        self.show_lines(
            lambda width: [line for s in sections for line in (*self._section(s, width), [])][:-1]
        )

    def _section(self, section: Section, width: int) -> Iterable[Line]:
        yield heading(section.heading, width, f"bold {spans.ACCENT}")
        for paragraph in section.paragraphs:
            yield from spans.wrap([Span(paragraph)], width)
        rows = list(section.rows)
        left = min(max((cell_len(typed) for typed, _ in rows), default=0) + 2, width // 3)
        for typed, meaning in rows:
            label = [Span(typed, spans.CAUTION, self.link(typed))]
            if meaning:
                yield from spans.beside(
                    (spans.wrap(label, left - 1), left),
                    (spans.wrap([Span(meaning)], width - left), width - left),
                )
            else:
                yield from spans.wrap(label, width)

    def action_scroll(self, lines: int) -> None:
        self.scroller.scroll_relative(y=lines, animate=False, immediate=True)

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * max(1, self.scroller.size.height - 1))


class HelpScreen(_Reader):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1", "close", id="help")]
    AUTO_FOCUS = "Input"
    AROUND = 6

    def __init__(self, ruleset: Ruleset, keys: Keys, topic: str) -> None:
        super().__init__(f"Help · {ruleset.name}", "")
        self._ruleset, self._keys = ruleset, keys
        self._topic = TextField(topic, "Type a command or a topic, or click one below")
        self._turn_to(topic)

    def content(self) -> ComposeResult:
        yield from (self._topic, self.scroller)

    def on_mount(self) -> None:
        self._topic.select_all()

    def link(self, word: str) -> Action | None:
        return partial(self._topic.put, word) if word.isalpha() and word.islower() else None

    def on_input_changed(self) -> None:
        try:
            self._turn_to(self._topic.value)
            self.outcome.show()
        except Refusal as refusal:
            self.outcome.show([Span(spans.cut(str(refusal), self.outcome.size.width), spans.MUTED)])

    def _turn_to(self, topic: str) -> None:
        match topic.strip().lower():
            case "":
                self.show_lines(partial(cheat_sheet.lines, self._ruleset, self._keys, self.link))
            case "keys":
                self.show_sections(self._about_keys())
            case "signs":
                self.show_sections([Section("Signs", rows=list(SIGNS.items()))])
            case "all":
                self.show_sections(help_pages.page("", self._ruleset))
            case _:
                self.show_sections(help_pages.page(topic, self._ruleset))

    def _about_keys(self) -> list[Section]:
        rows = [(self._keys.spelled(id, 3), f"{each.tooltip} ({id})") for id, each in BY_ID.items()]
        how = (
            f"To change one, put its name from the brackets in {paths.shown(settings.file())}, "
            'under a line [keys]: next-round = "ctrl+k"'
        )
        return [
            Section("Keys", [how], rows),
            Section("Keys that VS Code's terminal takes", rows=list(TAKEN_BY_VS_CODE.items())),
        ]


class PasteScreen(_Reader):
    """What was read from a paste, before anyone is added."""

    def __init__(self, lines: Sequence[str], add: Work) -> None:
        super().__init__("Add from the paste?", "Add")
        self._add = add
        self.show_sections([Section("This is what was read", lines)])

    def content(self) -> ComposeResult:
        yield self.scroller

    async def action_accept(self) -> None:
        self.action_close()
        await self._add()


class DetailsScreen(Dialog):
    """The detail pane in full, for a terminal that has room only for its first lines."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(-1)", priority=True),
        Binding("down", "scroll(1)", priority=True),
    ]

    def __init__(self, main: Host, who: Combatant) -> None:
        super().__init__(who.name, "")
        self._detail = Detail(main.forecaster)
        self._detail.show(main.rows.encounter, who, main.runner.fight.history.now.log)

    def content(self) -> ComposeResult:
        yield self._detail

    def on_resize(self) -> None:
        self._detail.set_height(max(3, min(30, self.app.size.height - 5)))

    def show_odds(self) -> None:
        self._detail.redraw()

    def action_scroll(self, lines: int) -> None:
        self._detail.scroll_by(lines)
