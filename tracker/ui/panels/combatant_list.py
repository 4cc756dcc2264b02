"""The list of combatants: a line for each, under what they all share."""

from collections.abc import Callable
from functools import partial

from textual import events

from tracker.state.encounter import Encounter
from tracker.ui import odds_display
from tracker.ui.odds_display import Ask, Forecaster
from tracker.ui.panels import marks
from tracker.ui.panels.rows import Rows
from tracker.ui.panels.selection import Row, Selection
from tracker.ui.panels.strip import Strip
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Pane
from tracker.ui.widgets.spans import Action, Line, Span

_EMPTY = " Nobody here yet. Click Add, type an add command, or paste a stat block."
_LEAST_HEIGHT = 3
_LEAST_ROWS = 14


class CombatantList(Pane):
    def __init__(
        self,
        encounter: Encounter,
        forecaster: Forecaster,
        changed: Callable[[], None],
        run: Callable[[str], object],
        open_dialog: Callable[[str, str], object],
    ) -> None:
        """Clicks call these: for a new selection, with a command, and with a dialog's name."""
        super().__init__(id="list")
        self.selection = Selection(encounter)
        self.connected: frozenset[str] = frozenset()
        """Whose phones have the players' page open."""
        self._forecaster = forecaster
        self.changed = changed
        self._run, self._open_dialog = run, open_dialog
        self._strip = Strip(encounter, open_dialog)
        self._top = 0
        self._had_risks = False
        self._followed: tuple[Row, int] | None = None
        self._shown: dict[int, Row] = {}
        """The row on each line of the pane."""

    @property
    def encounter(self) -> Encounter:
        return self.selection.encounter

    @property
    def selected(self) -> str | None:
        """The combatant under the cursor."""
        return self.selection.cursor

    def select(self, id: str | None) -> None:
        self.selection.select(id)

    def scroll_by(self, lines: int) -> None:
        self._top = max(0, self._top + lines)
        self.redraw()

    def least_height(self) -> int:
        """The lines that the headings and the rows need."""
        return max(2, len(self.selection.rows) + 1)

    @property
    def strip(self) -> Strip:
        if self._strip.encounter is not self.encounter:
            self._strip = Strip(self.encounter, self._open_dialog)
        return self._strip

    def lay_out(self, width: int, height: int) -> list[Line]:
        selection, shared = self.selection, self.strip.lines(width)
        self._shown = {}
        if not selection.rows:
            return [*shared, *spans.wrap([Span(_EMPTY, spans.MUTED)], width)]
        # Short of room, the rows come first, and what they share moves in among the headings.
        spare = height - min(self.least_height(), max(_LEAST_ROWS, height - len(shared)))
        spare = max(spare, self.strip.matters_now and height > _LEAST_HEIGHT)
        squeezed = bool(shared) and spare < 1
        lines = (
            shared if len(shared) <= spare else [] if squeezed else self.strip.lines(width, spare)
        )
        room = max(1, height - len(lines) - 1)
        rows = self._in_view(room)
        layout = Rows(
            self.encounter, rows, width, self._forecaster, self.connected, self._had_risks
        )
        self._had_risks = layout.has_risks
        in_brief = self.strip.in_brief() if squeezed else []
        over_marks = marks.fitted(in_brief, layout.room_for_marks - 1) if in_brief else []
        lines.append(layout.headings(self._corner(room), over_marks))
        ids = selection.ids
        for place, row in enumerate(rows, self._top):
            self._shown[len(lines)] = row
            line = layout.line(row, self._toggle_fold, closed=row.fold in selection.closed)
            line = [*self._gutter(row, place, ids), *line]
            if place == selection.at or (not row.fold and row.ids <= ids):
                line = spans.restyled(spans.legible(spans.padded(line, width)), spans.CHOSEN)
            lines.append(line)
        everyone = (row.members[0] for row in rows if not row.fold)
        at_risk = (each for each in everyone if odds_display.in_danger(self.encounter, each))
        self._forecaster.want(
            "list", (Ask(self.encounter, each, rounds=odds_display.HORIZON) for each in at_risk)
        )
        return lines

    def _in_view(self, room: int) -> list[Row]:
        """The wheel scrolls freely, until the cursor moves or its row changes."""
        rows, at = self.selection.rows, self.selection.at
        if (rows[at], room) != self._followed:
            self._followed = (rows[at], room)
            self._top = max(min(self._top, at), at - room + 1)
        self._top = max(0, min(self._top, len(rows) - room))
        return rows[self._top : self._top + room]

    def _corner(self, room: int) -> Span:
        above, below = self._top, max(0, len(self.selection.rows) - self._top - room)
        counts = [f"{arrow}{count}" for arrow, count in (("▲", above), ("▼", below)) if count]
        page = partial(self.scroll_by, room if below else -above)
        return Span(" ".join(counts), spans.ACCENT, page)

    def _gutter(self, row: Row, place: int, ids: set[str]) -> Line:
        selection = self.selection
        chosen = " "
        if selection.holds(row.ids) or (len(ids) > 1 and not row.fold and row.ids <= ids):
            chosen = "+"
        if place == selection.at and (len(ids) > 1 or chosen == " "):
            chosen = "▸"
        toggle = partial(self._change, selection.toggle, row)
        return [Span(chosen, spans.ACCENT, toggle), self._turn_mark(row)]

    def _turn_mark(self, row: Row) -> Span:
        """A click on it gives them the turn."""
        who, turn = row.members[0], self.encounter.turn
        if row.fold or who.dead:
            return Span("✓ " if all(each.acted for each in row.members) else "  ", spans.FAINT)
        if who.id == turn:
            return Span("◆ ", f"bold {spans.ACCENT}")
        give = partial(self._give_turn, who.name)
        if who.acted:
            return Span("✓ ", spans.GOOD, give)
        return Span("◇ " if turn else "· ", spans.FAINT, give)

    def _give_turn(self, name: str) -> object:
        from tracker.commands.targets import as_target  # not needed for the first frame

        return self._run(f"go {as_target(name)}")

    def clicked(self, event: events.Click) -> Action | None:
        offset = event.get_content_offset(self)
        row = self._shown.get(offset.y) if offset else None
        if row is None:
            return super().clicked(event)
        if event.shift:
            return partial(self._change, self.selection.extend_to, row)
        if event.ctrl or event.meta:
            return partial(self._change, self.selection.toggle, row)
        return super().clicked(event) or partial(self._change, self.selection.choose, row)

    def _change(self, how: Callable[[Row], None], row: Row) -> None:
        if row in self.selection.rows:  # unless a key has changed the list since it was drawn
            how(row)
            self.changed()

    def _toggle_fold(self, fold: str) -> None:
        self.selection.set_fold(fold, closed=fold not in self.selection.closed)
        self.changed()
