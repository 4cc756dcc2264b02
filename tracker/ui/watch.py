"""The players' screen: read-only, and drawn only from what `reports.players` allows."""

from itertools import islice
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.core.clock import elapsed
from tracker.core.errors import Refusal
from tracker.reports import players
from tracker.rules.stats import DEAD
from tracker.session import so_far
from tracker.session.session import Session
from tracker.storage import opening, working_copies
from tracker.ui.panels import log_lines
from tracker.ui.terminal_app import TerminalApp
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Pane
from tracker.ui.widgets.spans import Line, Span

_POLL = 0.2
_POLLS_BETWEEN_TRIES = 4
_LOG_LINES = 4
_WORDS = {
    "unhurt": spans.GOOD,
    "scratched": spans.GOOD,
    "hurt": spans.CAUTION,
    "nearly down": spans.BAD,
    "down": spans.ALARM,
}


class _Board(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._top = 0
        self._board: players.Board | None = None
        self.lost = False

    def show(self, board: players.Board | None) -> None:
        """Without a board, the GM is preparing."""
        self._board, self.lost = board, False
        self.redraw()

    def scroll_by(self, lines: int) -> None:
        self._top = max(0, self._top + lines)
        self.redraw()

    def lay_out(self, width: int, height: int) -> list[Line]:
        if (board := self._board) is None:
            return [[Span("The GM is preparing…", spans.MUTED)]]
        head = self._head(board, width, height)
        gap: list[Line] = [[]] if 3 * len(board.combatants) < height - 10 else []
        rows = [line for row in _rows(board.combatants, board.turn, width) for line in row + gap]
        if len(head) + len(rows) > height - _LOG_LINES:
            rows = _packed(board.combatants, board.turn, width)
        self._top = min(self._top, max(0, len(head) + len(rows) - height))
        lines = head + rows[self._top :]
        if len(lines) > height:
            return [*lines[: height - 1], [Span("▼ more: ↓", spans.FAINT)]]
        recent = islice(
            log_lines.backwards(board.log, width, None), max(0, height - len(lines) - 1)
        )
        return [*lines, [], *reversed(list(recent))]

    def _head(self, board: players.Board, width: int, height: int) -> list[Line]:
        clock = Span(f"  {elapsed(board.seconds)}", spans.MUTED)
        items = [[Span(f" Round {board.round} ", spans.MAIN_BUTTON), clock]]
        if board.time:
            items = [[Span(f" {board.time} ", spans.MAIN_BUTTON)]]
        if board.turn:
            items.append([Span(f"{board.turn}'s turn", f"bold {spans.ACCENT}")])
        if board.next:
            items.append([Span(f"Next: {board.next}", spans.MUTED)])
        items += [[Span(f"{label} {number}")] for label, number in board.pools.items()]
        if self.lost:
            items.append([Span("Waiting for the GM's fight…", spans.CAUTION)])
        head = [*spans.flow(items, width), []]
        for each in board.awaited[: height // 3]:
            waiting = Span(f"Waiting for {each.name}'s roll", f"bold {spans.CAUTION}")
            head += spans.wrap([waiting, Span(f"  {each.prompt}")], width)
        return [*head, []] if board.awaited else head


def _state(seen: players.Seen) -> list[Line]:
    if seen.conditions == [DEAD]:
        return [[Span(DEAD, spans.ALARM)]]
    items = [[Span(seen.word, _WORDS[seen.word])]] if seen.word else []
    items += [[Span(each, spans.BAD)] for each in seen.conditions]
    return items + [[Span(each, spans.CAUTION)] for each in seen.hazards]


def _rows(everyone: list[players.Seen], turn: str | None, width: int) -> list[list[Line]]:
    names = min(max((cell_len(each.name) for each in everyone), default=0), width // 4) + 2
    rows = []
    for seen in everyone:
        items = [_gauge(each, 6 if width < 110 else 12) for each in seen.gauges] + _state(seen)
        style = spans.MAIN_BUTTON if seen.name == turn else spans.STRONG if seen.pc else ""
        name = spans.wrap([Span(seen.name, style)], names - 2)
        rows.append(spans.beside((name, names), (spans.flow(items, width - names), width - names)))
    return rows


def _packed(everyone: list[players.Seen], turn: str | None, width: int) -> list[Line]:
    """For a crowd: the player characters, and then a row for all the others in each state."""
    party = [each for each in everyone if each.pc]
    lines = [line for row in _rows(party, turn, width) for line in row]
    alike: dict[tuple[str, ...], list[players.Seen]] = {}
    for seen in (each for each in everyone if not each.pc):
        alike.setdefault((seen.word, *seen.conditions, *seen.hazards), []).append(seen)
    for group in alike.values():
        names = ", ".join(each.name.replace(" ", spans.GLUE) for each in group)
        lines += spans.flow([*_state(group[0]), [Span(names)]], width)
    return lines


def _gauge(gauge: players.Gauge, width: int) -> Line:
    if gauge.most is None:
        return [Span(str(gauge))]
    numbers = Span(str(gauge).removeprefix(gauge.label).ljust(6))
    return [
        Span(f"{gauge.label} ", spans.MUTED),
        *spans.bar(gauge.taken, gauge.most, width, counts_down=gauge.counts_down),
        numbers,
    ]


class WatchApp(TerminalApp):
    CSS = "_Board { height: 1fr; padding: 1 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,escape,ctrl+c", "quit", priority=True),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
    ]

    def __init__(self, file: Path | None) -> None:
        super().__init__()
        self._file = file
        self._stamp: list[object] = []
        self._pause = 0
        self.board = _Board()
        self._read()

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.set_interval(_POLL, self._poll)

    def action_scroll(self, lines: int) -> None:
        self.board.scroll_by(lines)

    def _stamps(self) -> list[object]:
        """What changes whenever the fight does. The first is whether it is withheld."""
        key = (
            working_copies.follow(working_copies.key_of(self._file))
            if self._file
            else working_copies.last()
        )
        stamps: list[object] = [bool(key and working_copies.is_withheld(key)), key]
        for path in filter(None, (working_copies.path_of(key) if key else None, self._file)):
            try:
                status = path.stat()
                stamps.append((status.st_mtime_ns, status.st_size, status.st_ino))
            except OSError:
                stamps.append(None)
        return stamps

    def _read(self) -> None:
        stamp = self._stamps()
        history = None if stamp[0] else opening.glance(self._file, following=True)
        if history and history.now.encounter.options.draft:
            history = None
        if stamp[:2] == self._stamps()[:2]:  # or else it may have read the GM's next fight
            self.board.show(so_far.board(Session(history)) if history else None)
            self._stamp = stamp

    def _poll(self) -> None:
        if self._pause:
            self._pause -= 1
        elif self.board.lost or self._stamps() != self._stamp:
            try:
                self._read()
            except Refusal:  # Its words could quote the GM's file, so the players don't get them.
                self.board.lost, self._pause = True, _POLLS_BETWEEN_TRIES
                self.board.redraw()
