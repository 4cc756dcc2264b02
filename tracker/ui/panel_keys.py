"""The main screen's keys that only move about: in the list, the log and the earlier lines."""

from textual.screen import Screen

from tracker.ui.panels.combatant_list import CombatantList
from tracker.ui.panels.log_pane import LogPane
from tracker.ui.widgets.command_line import CommandLine


class PanelKeys(Screen[None]):
    rows: CombatantList
    log_pane: LogPane
    line: CommandLine

    def action_select(self, rows: int) -> None:
        self.rows.selection.move(rows)
        self.rows.changed()

    def action_extend(self, rows: int) -> None:
        self.rows.selection.extend(rows)
        self.rows.changed()

    def action_hold(self) -> None:
        self.rows.selection.hold()
        self.rows.changed()

    def action_fold(self, closed: bool) -> None:
        if not self.line.value:
            self.rows.selection.fold_here(closed=closed)
            self.rows.changed()
        elif closed:
            self.line.action_cursor_left()
        else:
            self.line.action_cursor_right()

    def action_recall(self, steps: int) -> None:
        self.line.recall(steps)

    def action_page(self, pages: int) -> None:
        self.log_pane.scroll_by(pages * max(1, self.log_pane.size.height - 1))

    def action_dice(self) -> None:
        self.log_pane.toggle_dice()
