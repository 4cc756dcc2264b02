"""One step of the past, with what came of it and the ways to mend it."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from tracker.commands.targets import as_target
from tracker.core.errors import Refusal
from tracker.core.text import plural
from tracker.play.history import History, Past
from tracker.play.roller import Request
from tracker.session.preview import Preview, preview
from tracker.state.log import Entry
from tracker.ui.dialogs.dialog import WIDTH, Dialog
from tracker.ui.dialogs.forms.submitting import submit
from tracker.ui.host import Host
from tracker.ui.panels import log_lines
from tracker.ui.panels.status import preview_items
from tracker.ui.widgets import spans
from tracker.ui.widgets.answer_pad import AnswerPad
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.controls import Choices, TickBox
from tracker.ui.widgets.pane import Flow, Pane
from tracker.ui.widgets.spans import Line, Span

_WAYS = {"amend": "Edit", "before": "Put before", "drop": "Drop", "fix": "Fix a roll"}
_ENTRIES_READ = 200
_ROLLS_OFFERED = 6


class Draft(NamedTuple):
    """A change to a step, as far as the GM has got with it."""

    step: Past
    way: str = "amend"
    command: str | None = None


def entries_of(history: History, steps: Sequence[Past]) -> list[list[Entry]]:
    """What each of these steps logged."""
    log, first = history.now.log, steps[0].first
    recent = list(islice(reversed(log), len(log) - first))[::-1]
    return [recent[each.first - first : each.last - first] for each in steps]


class _Outcome(Pane):
    """A step's entries, with all their dice."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._entries = entries
        self._top = 0

    def all_lines(self, width: int) -> list[Line]:
        lines = log_lines.backwards(reversed(self._entries[-_ENTRIES_READ:]), width, None)
        return list(lines)[::-1][1:] or [[Span("It logged nothing.", spans.MUTED)]]

    def scroll_by(self, lines: int) -> None:
        self._top = max(0, self._top + lines)
        self.redraw()

    def lay_out(self, width: int, height: int) -> list[Line]:
        lines = self.all_lines(width)
        self._top = min(self._top, max(0, len(lines) - height))
        return spans.page(lines, self._top, height, partial(self.scroll_by, height - 1))


class StepDialog(Dialog):
    DEFAULT_CSS = "StepDialog _Outcome { margin-bottom: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "step(1)", priority=True),
        Binding("shift+tab", "step(-1)", priority=True),
        Binding("up", "roll(-1)", priority=True),
        Binding("down", "roll(1)", priority=True),
        Binding("pageup", "scroll(-4)", priority=True),
        Binding("pagedown", "scroll(4)", priority=True),
        Binding("ctrl+r", "form", priority=True),
    ]
    AUTO_FOCUS = "Choices"

    def __init__(
        self, main: Host, draft: Draft, by_form: Callable[[Draft], Awaitable[None]]
    ) -> None:
        """`by_form` lets the GM write the command in a form."""
        step, session = draft.step, main.runner.session
        super().__init__(f"Step {step.number} · Round {step.round} · {step.command}", "Mend")
        self._main, self._step, self._by_form = main, step, by_form
        self._told = _Outcome(entries_of(session.history, [step])[0])
        self._told.set_height(1)
        self._way = Choices(_WAYS, draft.way)
        self._fields = {
            "amend": TextField(step.command),
            "before": TextField(placeholder="The command to put in ahead of it"),
            "fix": TextField(
                placeholder="What the dice showed. With nothing, they are rolled anew"
            ),
        }
        if draft.command is not None:
            self._fields[draft.way].put(draft.command)
        self._rolls: list[tuple[str, int, Request]] | None = None
        self._roll = 0
        self._pad: list[Line] = []
        self._roll_list, self._offers = (
            Flow(least=0, most=_ROLLS_OFFERED + 1),
            Flow(least=0, joint=" "),
        )
        self._force = TickBox("Drop any later step that would then be refused")
        self._command = Flow(most=2)
        self._preview: Preview | None = None

    def content(self) -> ComposeResult:
        yield from (self._told, self._way, self._roll_list, *self._fields.values())
        yield from (self._offers, self._force, self._command)

    def extra_buttons(self) -> list[Line]:
        return [self.button("Use a form", "^R", "form")]

    def on_mount(self) -> None:
        self._update()

    def on_resize(self) -> None:
        lines = self._told.all_lines(min(self.app.size.width, WIDTH) - 4)
        self._told.set_height(max(1, min(len(lines), self.room_for(self._told) - 1)))

    def on_choices_chosen(self) -> None:
        self._update()

    def on_checkbox_changed(self) -> None:
        self._update()

    def on_input_changed(self) -> None:
        self._update()

    def _own_rolls(self) -> list[tuple[str, int, Request]]:
        """Each roll with whose it is, and which of theirs."""
        if self._rolls is None:
            counts: Counter[str] = Counter()
            self._rolls = []
            for request in self._main.runner.session.rolls_of(self._step.number):
                counts[request.who.id] += 1
                who = self._main.rows.encounter.find(request.who.id) or request.who
                self._rolls.append((who.name, counts[request.who.id], request))
        return self._rolls

    def _line(self) -> str:
        """The command, which is empty while it would change nothing."""
        way, number = self._way.text, self._step.number
        force = ["force"] if self._force.value else []
        text = self._fields[way].value.strip() if way in self._fields else ""
        if way == "drop":
            return " ".join(["drop", str(number), *force])
        if way == "fix":
            if not (rolls := self._own_rolls()):
                raise Refusal("This step rolled no dice.")
            name, nth, _ = rolls[self._roll]
            words = ["fix", as_target(name), text, f"roll={nth}", f"step={number}", *force]
            return " ".join(filter(None, words))
        unchanged = not text or (way == "amend" and text == self._step.command)
        return "" if unchanged else " ".join([way, str(number), *force, text])

    def _update(self) -> None:
        if self._main.runner.busy:
            return
        way = self._way.text
        for name, field in self._fields.items():
            field.display = name == way
        self._preview = None
        try:
            self._show_rolls()
            line = self._line()
        except Refusal as refusal:
            self._command.show()
            self.outcome.show([spans.refused(refusal, spans.MUTED)])
            return
        self._command.show([Span(f"› {line}" if line else "", f"bold {spans.ACCENT}")])
        self._preview = preview(self._main.runner.session, line, self._main.rows.selection.given)
        self.show_odds()

    def _show_rolls(self) -> None:
        self._roll_list.show()
        self._offers.show()
        if self._way.text != "fix" or not (rolls := self._own_rolls()):
            return
        top = self._roll - self._roll % _ROLLS_OFFERED
        width = min(self.app.size.width, WIDTH) - 4
        lines = []
        for place, (name, _, request) in list(enumerate(rolls))[top : top + _ROLLS_OFFERED]:
            cursor, style = ("▸", spans.CHOSEN) if place == self._roll else (" ", "")
            text = spans.cut(f"{cursor} {name}  {request}", width)
            choose = partial(self.action_roll, place - self._roll)
            lines.append(spans.restyled(spans.padded([Span(text)], width), style, choose))
        if len(rolls) > _ROLLS_OFFERED:
            after = top + _ROLLS_OFFERED
            turn = partial(self.action_roll, (after if after < len(rolls) else 0) - self._roll)
            lines.append(
                [Span(f"  ▼ the next of {plural(len(rolls), 'roll')}", spans.ACCENT, turn)]
            )
        self._roll_list.show(*lines)
        self._pad = self._pad or AnswerPad(rolls[self._roll][2].roll, self._fields["fix"]).items()
        self._offers.show(*self._pad)

    def show_odds(self) -> None:
        if self._preview:
            main = self._main
            self.outcome.show(*preview_items(self._preview, main.rows.encounter, main.forecaster))
        self.call_after_refresh(self.on_resize)

    def action_roll(self, steps: int) -> None:
        if self._way.text == "fix" and self._rolls:
            self._roll, self._pad = (self._roll + steps) % len(self._rolls), []
            self._update()

    def action_scroll(self, lines: int) -> None:
        self._told.scroll_by(lines)

    def action_step(self, steps: int) -> None:
        self._update()  # for a Tab that comes hard behind the arrow that chose the way
        order: list[Widget] = [self._way, *(f for f in self._fields.values() if f.display)]
        order.append(self._force)
        at = next((n for n, each in enumerate(order) if each is self.focused), 0)
        self.set_focus(order[(at + steps) % len(order)])

    async def action_form(self) -> None:
        way = "amend" if self._way.text == "amend" else "before"
        await self.attempt(partial(self._by_form, Draft(self._step, way, self._fields[way].value)))

    async def action_accept(self) -> None:
        await self.attempt(self._submit)

    async def _submit(self) -> None:
        if line := self._line():
            await submit(self, self._main, line)
        else:
            self.action_close()
