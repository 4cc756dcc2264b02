"""What the GM's app and the players' screen both need of a terminal."""

import asyncio
import codecs
import signal
import sys
from functools import partial

from textual import events, on
from textual.app import App

from tracker.ui import themes


class TerminalApp(App[None]):
    """It has the user's theme, survives bytes that aren't UTF-8, and leaves cleanly on a signal."""

    TITLE = "Hazard Tracker"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__()
        themes.install(self)
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme
        if sys.platform != "win32":
            from textual.drivers import linux_driver

            # The driver decodes strictly and has no setting for it: a stray byte would end the app.
            # This is no public API, so a test types such a byte into the real program.
            lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
            vars(linux_driver)["getincrementaldecoder"] = lambda encoding: lenient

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
