"""What dialogs need of the screen that they open over."""

from typing import Any, Protocol

from textual.app import App

from tracker.session.runner import Runner
from tracker.ui.bindings import Keys
from tracker.ui.odds_display import Forecaster
from tracker.ui.panels.combatant_list import CombatantList
from tracker.ui.phones import Phones
from tracker.ui.widgets.command_line import CommandLine


class Host(Protocol):
    forecaster: Forecaster
    keys: Keys
    rows: CombatantList
    line: CommandLine

    @property
    def runner(self) -> Runner: ...
    @property
    def phones(self) -> Phones: ...
    @property
    def app(self) -> App[Any]: ...
    def say(self, text: str, style: str = ...) -> None: ...
    def show_fight(self) -> None: ...
    def close_dialogs(self) -> None: ...
    async def action_dialog(self, name: str) -> None: ...
    async def action_run(self, line: str) -> None: ...
