"""What the GM's app and the players' screen both need of a terminal."""

import asyncio
import os
import signal
import sys
from encodings import utf_8
from functools import partial
from typing import Any

from textual import events, on
from textual.app import App

from tracker.ui import themes

if sys.platform != "win32":
    from textual.drivers import linux_driver

    # Textual has no setting for either of these, so tests try both on the real program.

    class _Keys(utf_8.IncrementalDecoder):
        """Textual would end at a stray byte, and read on for ever once the terminal has gone."""

        def decode(self, read: Any, final: bool = False) -> str:
            if not read:
                raise EOFError
            return super().decode(read, final)

    class _Driver(linux_driver.LinuxDriver):
        def run_input_thread(self) -> None:
            vars(linux_driver)["getincrementaldecoder"] = lambda _: partial(_Keys, "replace")
            try:
                super().run_input_thread()
            except (EOFError, OSError):
                # Every step is on disk, and a gentler end would wait on output that nothing takes.
                os._exit(128 + signal.SIGHUP)


class TerminalApp(App[None]):
    """It has the user's theme, survives stray bytes, and ends on a signal or with its terminal."""

    TITLE = "Hazard Tracker"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__()
        themes.install(self)
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme
        if sys.platform != "win32":
            self.driver_class = _Driver

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would parse every style a second time at launch, for the theme that it has."""
        if self.theme != self._styled_for:
            self._styled_for = self.theme
            super().refresh_css(animate)

    @on(events.Mount)
    def _leave_on_signals(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP):
                leave = partial(self.exit, return_code=128 + number)
                asyncio.get_running_loop().add_signal_handler(number, leave)
