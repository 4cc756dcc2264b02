"""The app's side of the players' phones: the `share` verb, and what the GM is shown of them.

The server and its libraries are only imported once something is shared.
"""

import asyncio
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Protocol

from textual.app import App

from tracker.commands import parser
from tracker.core.errors import Refusal
from tracker.core.text import cite, listing
from tracker.play.roller import Request
from tracker.session.completion import expand
from tracker.session.runner import Job, Runner
from tracker.session.session import Session
from tracker.ui.bindings import Keys
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import CommandLine
from tracker.ui.widgets.spans import Line, Span

if TYPE_CHECKING:
    from tracker.commands.verbs.app.share import Share
    from tracker.ui.panels.requests import Requests
    from tracker.web.asks import Ask
    from tracker.web.sharing import Sharing

_WRITING_SECONDS = 0.003
"""Textual writes a frame from a thread, which would otherwise wait behind the phones' work."""


class PhoneHost(Protocol):
    line: CommandLine
    keys: Keys

    @property
    def runner(self) -> Runner: ...
    @property
    def app(self) -> App[Any]: ...
    def say(self, text: str, style: str = ...) -> None: ...
    def show_notices(self) -> bool: ...
    def show_phones(self) -> None: ...
    def close_dialogs(self) -> None: ...
    async def action_run(self, line: str) -> None: ...


class Phones:
    def __init__(self, main: PhoneHost) -> None:
        self.sharing = False
        self.connected: frozenset[str] = frozenset()
        """The ids of the characters whose phones have the page open."""
        self._main = main
        self._leave_dialog_open = False
        self._asks: list[Ask] = []
        self._away: list[str] = []
        self._overtaken: tuple[str, Request] | None = None
        """What the GM had typed when a phone last answered, and the roll that it was meant for."""

    @cached_property
    def server(self) -> "Sharing":
        from tracker.web.sharing import Sharing

        self._main.runner.before_job.append(self._before_job)
        return Sharing(self._main.runner, self._changed, self._after_repaint)

    def _after_repaint(self, work: Callable[[], None]) -> None:
        later = asyncio.get_running_loop().call_later
        self._main.app.call_after_refresh(later, _WRITING_SECONDS, work)

    @cached_property
    def _requests(self) -> "Requests":
        from tracker.ui.panels.requests import Requests

        return Requests(self._main)

    async def begin(self, address: str | None) -> None:
        """At launch: carry out `--share`, or share again a fight that was being shared."""
        from tracker.web import records

        if address is not None:
            # The GM may be choosing a fight, and that question mustn't be closed for them.
            self._leave_dialog_open = len(self._main.app.screen_stack) > 1
            await self._main.action_run(f"share {address}")
            self._leave_dialog_open = False
        elif records.is_fresh(self._main.runner.fight.key):
            try:
                await self.server.resume()
                news = f"Shared again at {self.server.link}"
            except Refusal as refusal:
                news = f"Type share for a new link. {refusal}"
            notice = self._main.runner.fight.notice
            style = spans.GOOD if self.sharing and not notice else spans.CAUTION
            self._main.say(" · ".join(filter(None, (notice, news))), style)

    async def close(self) -> None:
        if self.sharing:
            self.sharing = False
            await self.server.close()

    async def carry_out(self, request: "Share") -> None:
        word, name = parser.split_verb(request.what)
        # The key is for the request that is on the screen, even if another has replaced it since.
        asks = self._asks or (self.server.audience.asks.waiting if self.sharing else [])
        if word in ("grant", "deny") and not asks:
            raise Refusal("No player is asking for anything.")
        if word in ("off", "free") and not self.sharing:
            raise Refusal("Nothing is shared. Type share to show the players a link.")
        match word, name.strip():
            case "off", "":
                await self.server.stop()
                self._changed()
                self._main.say("No longer shared")
            case "free", name:
                self._main.say(f"{self.server.free(name)}'s seat is free")
            case "grant", "":
                work = self.server.audience.acting.playing(asks[0], granted=True)
                await self._main.runner.submit(Job(str(asks[0]), None, work=work))
            case "deny", "":
                self.server.audience.asks.end(asks[0], "denied")
                self.server.audience.changed()
                self._main.say(f"Denied: {asks[0]}")
            case "new", "":
                await self.server.renew()
                await self._show_link()
            case address, "" if not address.isalpha() or address == "localhost":
                await self.server.start(address)
                self._main.runner.fight.withhold(False)
                self._main.show_phones()
                await self._show_link()
            case _:
                raise Refusal(
                    f"share takes off, new, free NAME or HOST:PORT, not {cite(request.what)}."
                )

    def notices(self) -> list[Line]:
        """What the GM could not otherwise tell about the phones."""
        run = self._main.action_run
        lines = self._requests.lines(self._asks) if self.sharing else []
        if self.sharing and self._main.runner.fight.withheld:
            text = Span("The players see only that you are preparing ", spans.MUTED)
            lines.append([text, Span(" share ", spans.CHIP, partial(run, "share"))])
        elif self._away:
            names = listing(self._away, most=3)
            lines.append([Span(f"Phone away, so the tracker rolls for {names}", spans.CAUTION)])
        return lines

    async def _show_link(self) -> None:
        from tracker.ui.dialogs.share import ShareDialog

        if not self._leave_dialog_open:
            self._main.close_dialogs()
        await self._main.app.push_screen(ShareDialog(self.server, self._main.action_run))

    def _changed(self) -> None:
        server = self.server
        sharing = bool(server.link)
        connected = server.audience.seats.connected() if sharing else frozenset()
        asks = server.audience.asks.waiting if sharing else []
        away = [who.name for who in server.audience.seats.away()] if sharing else []
        asked, self._asks = self._asks, asks
        if (sharing, connected, away) != (self.sharing, self.connected, self._away):
            self.sharing, self.connected, self._away = sharing, connected, away
            if self._main.app.is_running:
                self._main.show_phones()
        elif asks != asked:
            self._requests.show()

    def _before_job(self, job: Job) -> None:
        session, typed = self._main.runner.session, self._main.line.value.strip()
        self._requests.stand_aside()
        if not job.work:
            overtaken, self._overtaken = self._overtaken, None
            if overtaken and job.typed and job.line.strip().startswith(overtaken[0]):
                _check_same_roll(overtaken[1], session)
        elif not _answers_the_first_roll(typed, session):
            self._overtaken = None
        elif not (self._overtaken and typed.startswith(self._overtaken[0])):
            self._overtaken = (typed, session.waiting[0])


def _answers_the_first_roll(line: str, session: Session) -> bool:
    if not (line and session.waiting):
        return False
    try:
        call = parser.parse(expand(line, session), session.encounter)
    except Refusal:
        return False
    return call.verb.verb == "roll" and call.aim is None and not line.lower().endswith("rest")


def _check_same_roll(meant: Request, session: Session) -> None:
    """Dice typed for one roll must not slide on to the next because a phone was quicker."""
    if not session.waiting or session.waiting[0].id != meant.id:
        again = f" Enter gives this to {session.waiting[0].who.name}." if session.waiting else ""
        raise Refusal(f"{meant.who.name}'s phone has answered that roll.{again}")
