"""The application: it starts the main screen, and keeps keys in the order they were typed."""

import gc
import sys
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from tracker.storage import working_copies
from tracker.ui import settings
from tracker.ui.launch import Launch
from tracker.ui.main_screen import MainScreen
from tracker.ui.messages import OddsReady
from tracker.ui.odds_display import Forecaster
from tracker.ui.terminal_app import TerminalApp
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import TextField

_ON_WINDOWS = sys.platform == "win32"


def _is_a_bare_modifier(key: events.Key) -> bool:
    """Windows reports Shift or Ctrl alone as a NUL, which is also how Ctrl+Space arrives."""
    return key.key == "ctrl+@" and _ON_WINDOWS


class TrackerApp(TerminalApp):
    CSS_PATH = "tracker.tcss"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self._launch = launch
        self._keys, self._fault = settings.keys()
        self.forecaster = Forecaster(lambda: self.post_message(OddsReady()))

    def get_default_screen(self) -> MainScreen:
        fight = self._launch.fight
        self.main = MainScreen(fight, self.forecaster, self._keys)
        notice = " · ".join(filter(None, [fight.notice, self._fault]))
        self.main.status.message = spans.Span(notice, spans.CAUTION)
        return self.main

    async def on_mount(self) -> None:
        if self._keys.changed:
            self.set_keymap(self._keys.changed)
        self.forecaster.stand_aside()
        if self._launch.ask is not None:
            await self.main.actions.files.ask(self._launch.ask, self._launch.seed)

    def on_ready(self) -> None:
        self.call_after_refresh(self._warm_up)

    async def _warm_up(self) -> None:
        from tracker.commands import parser
        from tracker.ui.file_watch import FileWatch

        fight = self.main.runner.fight
        if self._launch.ask is None:
            if not self.main.runner.busy:
                fight.keep()
            working_copies.mark_last(fight.key)
        watch = FileWatch(self.main, self.main.show_phones)
        self.main.file_notices = watch.notices
        self.run_worker(watch.run())
        self.forecaster.start()
        self.main.finish_drawing()
        # What the first key would otherwise wait for.
        parser.verbs(fight.encounter.ruleset)
        _ = self.main.actions
        # All that start-up made is here to stay. Scanning it again would make rounds stutter.
        gc.freeze()
        gc.enable()
        await self.main.phones.begin(self._launch.share)

    async def on_unmount(self) -> None:
        await self.main.phones.close()
        self.forecaster.close()
        self.main.runner.cancel()
        fight, launch = self.main.runner.fight, self._launch
        fight.close(resume=launch.ask is None or fight is not launch.fight)

    def on_odds_ready(self) -> None:
        for screen in self.screen_stack:
            screen.post_message(OddsReady())

    async def action_quit(self) -> None:
        await self.main.action_run("quit")

    async def on_event(self, event: events.Event) -> None:
        """Act on each key here and now.

        Textual sends letters to the focused widget's queue and bindings through several more, so
        in a burst of typing, Enter, Backspace and shortcuts overtake or trail the letters.
        """
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if isinstance(event, events.Key) and _is_a_bare_modifier(event):
                return
            self.forecaster.stand_aside()
            self.app_focus = True
            if await (self._press(event) if isinstance(event, events.Key) else self._paste(event)):
                return
        await super().on_event(event)

    def _field(self) -> TextField | None:
        focused = self.main.line if self.screen is self.main else self.focused
        return focused if isinstance(focused, TextField) else None

    async def _press(self, key: events.Key) -> bool:
        field = self._field() if key.is_printable else None
        # On an empty command line, a sign may be a key of its own.
        if field is None or (field is self.main.line and not field.value):
            bound = self.screen.active_bindings.get(key.key)
            if bound and await self.run_action(bound.binding.action, bound.node):
                return True
        if field and key.character:
            field.write(key.character)
        return field is not None

    async def _paste(self, paste: events.Paste) -> bool:
        from tracker.ui.dialogs.opening import StartPicker  # not needed for the first frame

        lines = paste.text.strip().splitlines()
        is_block = len(lines) > 1 or paste.text.lstrip().startswith(("{", "[{"))
        if is_block and isinstance(self.screen, MainScreen | StartPicker):
            self.main.close_dialogs()
            await self.main.actions.paste(lines)
        elif field := self._field():
            field.write(" ".join(paste.text.splitlines()))
        return True
