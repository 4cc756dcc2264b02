"""Noticing that the fight's file has been edited, and reloading it or offering to merge it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tracker.commands.call import Reply
from tracker.core.errors import Refusal
from tracker.storage import disk, toml_file
from tracker.storage.checking.faulty import Faulty
from tracker.storage.fight import Fight
from tracker.storage.merge import edits
from tracker.storage.toml_file import Loaded
from tracker.ui.host import Host
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Line, Span

INTERVAL = 0.4
"""Seconds. A file is read once it has looked the same twice, and so is not half written."""


class FileWatch:
    def __init__(self, main: Host, redraw: Callable[[], None]) -> None:
        self.main = main
        self._redraw = redraw
        self._latest: object = None
        self._read_at: object = None
        """The look that `_found` comes from."""
        self._found: Loaded | Refusal | None = None

    def _look(self) -> object:
        fight = self.main.runner.fight
        return fight, fight.origin.file and disk.signature(fight.origin.file)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(INTERVAL)
            if not self.main.runner.busy:
                with suppress(Refusal):  # typing merge or revert gives the reason
                    await self._check()

    async def _check(self) -> None:
        fight, before, self._latest = self.main.runner.fight, self._latest, self._look()
        if self._latest != before:
            return
        if self._read_at != before:
            found = await asyncio.to_thread(_edited, fight)
            if self._look() != before or self.main.runner.busy:
                return
            shown, self._found, self._read_at = self._found, found, before
            if isinstance(found, Loaded) and edits.passes_over(fight, found):
                fight.keep()
            if shown or found:
                self._redraw()
        # A form that is open is about the fight as it was.
        if self._to_reload() and len(self.main.app.screen_stack) == 1:
            await self.main.runner.perform("revert", lambda *_: self._reload())

    def _news(self) -> Loaded | Refusal | None:
        found = self._found if self._found and self._read_at == self._look() else None
        known = isinstance(found, Loaded) and self.main.runner.fight.knows(found.digest)
        return None if known else found

    def _to_reload(self) -> Loaded | None:
        news = self._news()
        return (
            news if isinstance(news, Loaded) and edits.can_reload(self.main.runner.fight) else None
        )

    def _reload(self) -> Reply:
        if (loaded := self._to_reload()) is None:  # a line was typed meanwhile
            return Reply()
        self.main.runner.fight.revert(loaded)
        said = [f"Reloaded {self._name}, which was edited. undo takes that back", *loaded.remarks]
        return Reply(messages=said)

    @property
    def _name(self) -> str:
        file = self.main.runner.fight.origin.file
        return file.name if file else ""

    def notices(self) -> list[Line]:
        """What stays on screen for as long as the fight lacks something of its file."""
        news = self._news()
        if news is None or self._to_reload():
            return []
        text, label = f"{self._name} has been edited ", "Merge it into the fight"
        if isinstance(news, Faulty):
            more = f" (and {len(news.faults) - 1} more)" if news.faults[1:] else ""
            first = spans.cut(str(news.faults[0]), 70)
            text = f"{self._name} has a fault{more}, so nothing has changed: {first} "
            label = "Show"
        elif isinstance(news, Refusal):
            return [[Span(f"! {news} Nothing has changed.", spans.CAUTION)]]
        press = partial(self.main.action_run, "merge")
        return [[Span(f"! {text}", spans.CAUTION), Span(f" {label}: merge ", spans.CHIP, press)]]


def _edited(fight: Fight) -> Loaded | Refusal | None:
    """What the file now holds, unless it is gone or is as it was opened or saved."""
    try:
        file = fight.origin.file
        if file is None or toml_file.digest(file) in (None, fight.origin.digest):
            return None
        return fight.read_file()
    except Refusal as refusal:
        return refusal
