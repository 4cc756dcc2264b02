"""The phones that follow the fight: what each is shown, and what each may do."""

import asyncio
import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any

from tracker.commands.call import Reply
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal, contained
from tracker.core.text import cite, fold
from tracker.play.roller import Request
from tracker.reports import players
from tracker.session import so_far
from tracker.session.runner import Runner, Work
from tracker.session.session import Session
from tracker.state.encounter import Combatant
from tracker.web import page_state
from tracker.web.acting import Acting
from tracker.web.asks import Asks
from tracker.web.denied import Denied
from tracker.web.results import Results
from tracker.web.seats import Seat, Seats

_GATHER_SECONDS = 0.15
_DRAWING_SECONDS = 0.2
"""The longest that a phone waits for the GM's screen."""

Defer = Callable[[Callable[[], None]], object]
"""Calls a function once the GM's screen is drawn, so that no phone holds that up."""


class Audience:
    """It keeps its own picture of the fight, since a long step takes the session to a thread."""

    def __init__(
        self,
        runner: Runner,
        seats: Seats,
        asks: Asks,
        on_change: Callable[[], None],
        after_repaint: Defer,
    ) -> None:
        self.seats = seats
        self.acting = Acting(runner, asks, self._changed_soon)
        self._followers: set[asyncio.Event] = set()
        self._soon: asyncio.TimerHandle | None = None
        self._drawn = asyncio.Event()
        self._runner = runner
        self._on_change = on_change
        self._after_repaint = after_repaint
        self._session = runner.session
        self._encounter = runner.session.encounter
        self._withheld = True  # until there is a picture
        self._sheets: dict[str, dict[str, Any]] = {}
        self._ids: dict[tuple[str, str], str] = {}
        self._rolls: dict[str, players.Awaited] = {}
        self._follow_ups: dict[str, dict[str, Any]] = {}
        self._results = Results()
        self._results.follow(runner.session)

    @property
    def asks(self) -> Asks:
        return self.acting.asks

    def refresh(self) -> None:
        """Take a new picture of the fight."""
        session, was_withheld = self._runner.session, self._withheld
        if not (same_fight := session is self._session):
            self._session, self._ids, self._results = session, {}, Results()
            self.acting = Acting(self._runner, Asks(), self._changed_soon)
        self._encounter, self._withheld = so_far.encounter(session), self._runner.fight.withheld
        self.seats.follow(self._encounter, same_fight=same_fight)
        self._name_rolls(players.awaited(session))
        if self.acting.follow():
            self._results.follow(session)
            rolled_for = {each.who.id for each in players.own_rolls(session.last_dice()[-1:])}
            self.seats.note_rolls(rolled_for - self._results.cards.keys())
        self._sheets = {}
        self._common_is_old = True
        if was_withheld and not self._withheld:  # a long step may come before any phone asks
            self._encode_common()
        self.changed()

    def _name_rolls(self, awaited: list[players.Awaited]) -> None:
        """A roll keeps its id only while it waits without a break, so a late tap finds nothing."""
        rolls = {(each.request.id, each.prompt): each for each in awaited}
        self._ids = {key: self._ids.get(key) or secrets.token_urlsafe(9) for key in rolls}
        self._rolls = {self._ids[key]: each for key, each in rolls.items()}
        self._follow_ups = {id: each for id, each in self._follow_ups.items() if id in self._rolls}

    def changed(self) -> None:
        if self._soon:
            self._soon.cancel()
            self._soon = None
        self._on_change()
        self._drawn.clear()
        self._after_repaint(self._wake_followers)

    async def screen_drawn(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAWING_SECONDS):
                await self._drawn.wait()
        self._drawn.set()

    def _changed_soon(self) -> None:
        """Requests that come together are shown together, and after any key that came with them."""
        if self._soon is None:
            self._soon = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self.changed)

    def _wake_followers(self) -> None:
        self._drawn.set()
        for follower in self._followers:
            follower.set()

    @contextmanager
    def following(self, seat: Seat | None, news: asyncio.Event) -> Iterator[None]:
        """A phone has the page open. `news` is set whenever it may have something new to show."""
        self._followers.add(news)
        self._count_stream(seat, +1)
        try:
            yield
        finally:
            self._followers.remove(news)
            self._count_stream(seat, -1)

    def _count_stream(self, seat: Seat | None, change: int) -> None:
        if seat:
            seat.streams += change
            self.seats.hear(seat)
            self._on_change()

    def _encode_common(self) -> None:
        """The part of the state that is the same for every phone, which is most of it."""
        self._common = json.dumps(
            page_state.common(so_far.board(self._session), self._results.latest)
        )
        self._common_is_old = False

    def state(self, seat: Seat | None) -> str:
        """What this phone is shown, as a JSON object."""
        if self._withheld:
            return json.dumps(page_state.PREPARING)
        if self._common_is_old and not self._runner.busy:
            self._encode_common()
        you = seat.who if seat else None
        own = {
            "you": you.name if you else None,
            "seats": [{"name": name, "taken": bool(each)} for name, each in self.seating().items()],
            "pending": [
                page_state.own_roll(id, each) if _is_for(each, you) else page_state.roll(each)
                for id, each in self._rolls.items()
            ],
            "sheet": self._sheet(you) if you else None,
            "result": self._results.cards.get(you.id) if you else None,
            "missed": bool(you and seat and seat.missed),
        }
        return f"{self._common[:-1]}, {json.dumps(own)[1:]}"

    def _sheet(self, you: Combatant) -> dict[str, Any]:
        if you.id not in self._sheets:
            own = players.sheet(self._encounter, you)
            self._sheets[you.id] = page_state.sheet(own, players.moves_of(self._encounter, you))
        offers, asks = self.acting.offers(you), self.asks
        return self._sheets[you.id] | page_state.requests(
            self.acting.ids(you),
            offers,
            asks.of(you.id),
            asks.ended_for(you.id),
            may_go_next=players.may_go_next(self._encounter, you),
            trusted=self._encounter.options.phones == "trust",
        )

    # Seats

    def seating(self) -> dict[str, Seat | None]:
        """Each character on offer, by name, with the seat that holds them."""
        return {who.name: self.seats.holding(who) for who in players.characters(self._encounter)}

    def sit(self, seat: Seat | None, name: str) -> str | None:
        """Give a phone this character, in place of any other. A new seat has a new cookie."""
        self._check_shown()
        on_offer = players.characters(self._encounter)
        who = next((each for each in on_offer if fold(each.name) == fold(name)), None)
        if who is None:
            raise Denied(HTTPStatus.NOT_FOUND, "There is no such character to play.")
        holder = self.seats.holding(who)
        if holder and holder is not seat:
            raise Denied(HTTPStatus.CONFLICT, f"Another phone has {who.name}. The GM can free it.")
        if holder:
            return None
        self.seats.free(seat)
        cookie = self.seats.take(who)
        self.changed()
        return cookie

    def _check_shown(self) -> None:
        if self._withheld:
            raise Denied(HTTPStatus.CONFLICT, "The GM is preparing.")

    def character(self, seat: Seat | None) -> Combatant:
        self._check_shown()
        if seat is None or seat.who is None:
            raise Denied(HTTPStatus.FORBIDDEN, "Choose your character first.")
        return seat.who

    def free(self, seat: Seat | None) -> None:
        self.seats.free(seat)
        self.changed()

    # Rolls

    def follow_up(self, seat: Seat | None, id: str, text: str) -> dict[str, Any] | None:
        """What an answer leaves out that could change the result.

        The first such answer stands, or trying others could find a plug-in's secret number.
        """
        request = self._own_roll(seat, id).request
        roll = request.roll
        with suppress(Refusal), contained("The roll"):  # despite a plug-in's fault, it can stand
            blind = request.terse or roll.told_prompt() != roll.prompt()
            ask = roll.blind_follow_up if blind else roll.follow_up
            if id not in self._follow_ups and text and (field := ask(text)):
                self._follow_ups[id] = {"called": text, **field._asdict()}
        return self._follow_ups.get(id)

    async def answer(self, seat: Seat | None, id: str, text: str) -> None:
        """Answer a waiting roll. Without a text, the tracker rolls it."""
        awaited = self._own_roll(seat, id)
        _check(awaited, text)

        def work(session: Session, progress: Progress) -> Reply:
            return Reply(session.answer(self._still_waiting(seat, id), text, progress))

        await self._play(awaited, work)

    async def roll_the_rest(self, seat: Seat | None, id: str) -> None:
        """Have the tracker make this roll, and the character's others of the step."""

        def work(session: Session, progress: Progress) -> Reply:
            return Reply(session.answer_rest(self._still_waiting(seat, id).who.id, progress))

        await self._play(self._own_roll(seat, id), work)

    def _own_roll(self, seat: Seat | None, id: str) -> players.Awaited:
        you, awaited = self.character(seat), self._rolls.get(id)
        if awaited is None or not _is_for(awaited, you):
            raise Denied(HTTPStatus.CONFLICT, "That roll isn't waiting for you any more.")
        return awaited

    def _still_waiting(self, seat: Seat | None, id: str) -> Request:
        """The GM's earlier lines, or another tap, may have been played since it was checked."""
        try:
            return self._own_roll(seat, id).request
        except Denied as denied:
            raise Refusal(str(denied)) from None

    async def _play(self, awaited: players.Awaited, work: Work) -> None:
        try:
            await self._runner.perform(f"roll {awaited.name}", work)
        except Refusal:  # Its words are for the GM, and could hold anything.
            message = "The tracker didn't take that. If the roll still waits, tell the GM."
            raise Denied(HTTPStatus.CONFLICT, message) from None


def _is_for(awaited: players.Awaited, you: Combatant | None) -> bool:
    return you is not None and awaited.request.who.id == you.id


def _check(awaited: players.Awaited, text: str) -> None:
    """Deny all but what the dice can show."""
    roll = awaited.request.roll
    message = f"{roll.notation} can't show that. Look at your dice again."
    if not text.isprintable() or text.strip().lower() == "rest":
        raise Denied(HTTPStatus.BAD_REQUEST, message)
    try:
        with contained("The roll"):
            if text:
                roll.answer(text)
    except Refusal as refusal:
        # The rule's words may be about what the GM types, or say what the dice have to reach.
        said, typed = str(refusal).replace(roll.prompt(), roll.told_prompt()), text.strip().lower()
        is_syntax = cite(typed) in said or (typed in said and not typed.isdecimal())
        if not (awaited.request.terse or is_syntax or roll.answers() in said):
            message = said
        raise Denied(HTTPStatus.BAD_REQUEST, message) from None
