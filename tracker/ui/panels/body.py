"""The list, the detail pane and the log, and how they share the room."""

from textual.containers import Vertical

from tracker.ui.panels.combatant_list import CombatantList
from tracker.ui.panels.detail import Detail
from tracker.ui.panels.header import is_armed
from tracker.ui.panels.log_pane import LogPane

_WIDE = 120
_FRAME = 2
_LEAST_LOG = 5
_ROOMY_LOG = 10
"""Stacked, the log gets this before the weapons, or the zones in full, get a line."""
_USUAL_STORY = 3


class Body(Vertical):
    """Narrow, they are stacked without frames. Wide, the log has a tall column to itself."""

    def __init__(self, rows: CombatantList, detail: Detail, log: LogPane) -> None:
        super().__init__(rows, detail, log, id="body")
        self._rows, self._detail, self._log_pane = rows, detail, log
        self._log_width = -1

    def fit(self, width: int, height: int) -> None:
        log_width = 0
        if width >= _WIDE:
            encounter = self._rows.encounter
            crowded = encounter.zones and is_armed(encounter)
            log_width = max(46, min(width * 9 // 20, width - (94 if crowded else 84)))
        if log_width != self._log_width:
            self._log_width = log_width
            self.set_class(bool(log_width), "wide")
            self._detail.brief = not log_width
            self._log_pane.styles.width = log_width or width
        if log_width:
            self._side_by_side(width - log_width - _FRAME, height - 2 * _FRAME)
        else:
            self._stacked(width, height)
        self._rows.redraw()

    def _side_by_side(self, width: int, height: int) -> None:
        selection = self._rows.selection
        wanted = self._rows.least_height() + len(self._rows.strip.lines(width))
        told = self._detail.story(width - 2) + self._detail.weapons(width - 2)
        story = max(_USUAL_STORY, min(len(told), height // 2))
        self._rows.set_height(max(2, min(wanted, height - story)) + _FRAME)
        self._detail.set_height(None)
        selected = len(selection.ids)
        self._rows.label(f"Combatants · {selected} selected" if selected > 1 else "Combatants")
        who = selection.encounter.find(selection.cursor)
        self._detail.label(who.name if who else "")
        self._log_pane.label("Log")

    def _stacked(self, width: int, height: int) -> None:
        story = min(len(self._detail.story(width - 2)), height // 2)
        log = max(_LEAST_LOG, height // 4, self._log_pane.wanted_height(width - 2))
        # The rows keep their places as the cursor moves from a short story to a longer one.
        around = max(story, _USUAL_STORY - 1)
        least, shared = self._rows.least_height(), len(self._rows.strip.lines(width))
        rows = min(least, max(3, height - log - around))
        roomy = max(log, _ROOMY_LOG)
        if least + shared + around + roomy <= height:
            rows += shared
        elif shared and least + around + log < height:
            rows += min(self._rows.strip.least_lines, height - least - around - log)
        self._rows.set_height(rows)
        weapons = min(len(self._detail.weapons(width - 2)), max(0, height - rows - story - roomy))
        self._detail.set_height(story + weapons)
