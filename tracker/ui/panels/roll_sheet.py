"""The sheet of rolls that are waiting, at the foot of the log."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len

from tracker.commands.targets import as_target
from tracker.play.roller import Request
from tracker.ui.panels.log_lines import heading
from tracker.ui.widgets import spans
from tracker.ui.widgets.answer_pad import AnswerPad
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.spans import Action, Line, Span


class RollSheet:
    """Who must roll what, for as many as fit, so that the GM can call them all at once."""

    def __init__(
        self,
        waiting: Sequence[Request],
        line: TextField | None,
        run: Callable[[str], object],
        enter: Action,
    ) -> None:
        """With a `line` to write into, it ends in buttons that spell an answer."""
        self._waiting, self._run = waiting, run
        accept = [Span(" OK ⏎ ", spans.MAIN_BUTTON, enter)]
        self._pad = [*AnswerPad(waiting[0].roll, line).items(), accept] if line else []

    def lines(self, width: int, height: int) -> list[Line]:
        waiting = self._waiting
        names = min(max(cell_len(each.who.name) for each in waiting), width // 4) + 3
        lines = [heading(f"Waiting for {len(waiting)} to roll", width, f"bold {spans.CAUTION}")]
        for place, request in enumerate(waiting):
            cursor, style = ("▸", spans.CHOSEN) if place == 0 else (" ", "")
            name = Span(cursor + spans.cut(request.who.name, names - 3), spans.STRONG)
            rolls = spans.flow(self._rolls(request), width - names)
            row = spans.beside(([[name]], names), (rolls, width - names))
            if place and len(lines) + len(row) > height - (place < len(waiting) - 1):
                return [*lines, [Span(f" and {len(waiting) - place} more", spans.MUTED)]]
            lines += [spans.restyled(each, style) for each in row]
        pad = spans.flow(self._pad, width, " ")
        return lines + pad if len(lines) + len(pad) <= height else lines

    def _rolls(self, request: Request) -> list[Line]:
        rolls = [[Span(str(request))]]
        rolls += [[Span(f"then {each}", spans.MUTED)] for each in request.later]
        if request.to_come:
            rest = partial(self._run, f"roll {as_target(request.who.name)} rest")
            to_come = Span(f"about {request.to_come:,} more to come ", spans.CAUTION)
            rolls.append([to_come, Span(" rest rolls them ", spans.CHIP, rest)])
        return rolls
