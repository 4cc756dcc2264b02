"""The fight as the phones have it: what each is shown, and what each may do."""

import asyncio
import json
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, NamedTuple

from tracker.commands.call import Reply
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal, contained
from tracker.core.text import fold
from tracker.play.history import Order
from tracker.play.roller import Answer, Request
from tracker.reports import players
from tracker.session.runner import Runner, Work
from tracker.session.session import Session
from tracker.state.encounter import Combatant
from tracker.web import page_state
from tracker.web.seats import Seat, Seats

Defer = Callable[[Callable[[], None]], object]
"""Calls a function once the GM's screen is drawn, so that no phone holds that up."""


class Denied(Exception):
    """A phone's request that can't be met. The message is fit for a player to read."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class Ask(NamedTuple):
    """Something that a player may ask the GM for, and the line that grants it."""

    id: str
    name: str
    label: str
    command: str

    def __str__(self) -> str:
        return f"{self.name} asks for {self.label}"


class _Throw(NamedTuple):
    """A phone's latest answer, and the dice that it came to."""

    answer: Answer
    faces: Sequence[int] = ()
    passed: bool | None = None


class Table:
    """It keeps its own picture of the fight, since a long step takes the session to a thread."""

    def __init__(
        self, runner: Runner, seats: Seats, on_change: Callable[[], None], after_repaint: Defer
    ) -> None:
        self.seats = seats
        self.asks: list[Ask] = []
        """What the GM has been asked for, oldest first."""
        self._followers: set[asyncio.Event] = set()
        self._runner = runner
        self._on_change = on_change
        self._after_repaint = after_repaint
        self._session: Session | None = None
        self._step: object = None
        self._waited = False
        self._ids: dict[tuple[str, str], str] = {}
        self._rolls: dict[str, players.Awaited] = {}
        self._offers: list[Ask] = []
        self._throws: dict[str, _Throw] = {}
        self._results: dict[str, dict[str, Any]] = {}

    def refresh(self) -> None:
        """Take a new picture of the fight."""
        session = self._runner.session
        if not (same_fight := session is self._session):
            self._session, self._step, self._ids, self._waited = session, None, {}, False
        # Answering, fixing and rerolling leave it the same step, as does a note while rolls wait.
        order = session.history.pending or session.history.now.order
        step = (order.base, order.text) if order else ()
        if step != self._step and not (self._waited and session.waiting):
            self._throws, self.asks = {}, []
        self._step, self._waited = step, bool(session.waiting)
        self._encounter = session.encounter
        self.seats.follow(self._encounter, same_fight=same_fight)
        self._common_is_old = True
        self._name_rolls(players.awaited(session))
        self._note_results(session, [order, *(order.replays or ())] if order else [])
        self._note_offers(session)
        self.changed()

    def _name_rolls(self, awaited: list[players.Awaited]) -> None:
        """A roll keeps its id only while it waits without a break, so a late tap finds nothing."""
        rolls = {(each.request.id, each.prompt): each for each in awaited}
        self._ids = {key: self._ids.get(key) or secrets.token_urlsafe(9) for key in rolls}
        self._rolls = {self._ids[key]: each for key, each in rolls.items()}

    def _note_results(self, session: Session, orders: list[Order]) -> None:
        """A result is shown for as long as its answer stands."""
        answers = {each._replace(dice=0) for order in orders for each in order.answers}
        self._results = {
            who.id: page_state.result(throw.faces, throw.passed, players.outcome(session, who))
            for who in players.characters(self._encounter)
            if (throw := self._throws.get(who.id)) and throw.answer in answers
        }

    def _note_offers(self, session: Session) -> None:
        self._offers = [
            Ask(each.who.id, each.who.name, each.label, each.command) for each in session.offers()
        ]
        if not session.waiting:  # one player's ask outlasts the roll that another's led to
            self.asks = [each for each in self.asks if each in self._offers]

    def changed(self) -> None:
        self._on_change()
        self._after_repaint(self._wake_followers)

    def _wake_followers(self) -> None:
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

    def encode_common(self) -> None:
        """The part of the state that is the same for every phone, which is most of it."""
        self._common = json.dumps(page_state.common(players.board(self._runner.session)))
        self._common_is_old = False

    def state(self, seat: Seat | None) -> str:
        """What this phone is shown, as a JSON object."""
        if self._common_is_old and not self._runner.busy:
            self.encode_common()
        you = seat.who if seat else None
        own = {
            "you": you.name if you else None,
            "seats": [{"name": name, "taken": bool(each)} for name, each in self.seating().items()],
            "pending": [
                page_state.own_roll(id, each) if _is_for(each, you) else page_state.roll(each)
                for id, each in self._rolls.items()
            ],
            "sheet": self._sheet(you) if you else None,
            "result": self._results.get(you.id) if you else None,
        }
        return f"{self._common[:-1]}, {json.dumps(own)[1:]}"

    def _sheet(self, you: Combatant) -> dict[str, Any]:
        offers = {each.label: each in self.asks for each in self._offers if each.id == you.id}
        return page_state.sheet(players.sheet(self._encounter, you), offers)

    # Seats

    def seating(self) -> dict[str, Seat | None]:
        """Each character on offer, by name, with the seat that holds them."""
        return {who.name: self.seats.holding(who) for who in players.characters(self._encounter)}

    def sit(self, seat: Seat | None, name: str) -> str | None:
        """Give a phone this character, in place of any other. A new seat has a new cookie."""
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

    def free(self, seat: Seat | None) -> None:
        self.seats.free(seat)
        self.changed()

    # Rolls

    async def answer(self, seat: Seat | None, id: str, text: str) -> None:
        """Answer a waiting roll. Without a text, the tracker rolls it."""
        awaited = self._own_roll(seat, id)
        _check(awaited, text)

        def work(session: Session, progress: Progress) -> Reply:
            request = self._still_waiting(seat, id)
            entries = session.answer(request, text, progress)
            self._throws[request.who.id] = _throw(session, request, text)
            return Reply(entries)

        await self._play(awaited, work)

    async def roll_the_rest(self, seat: Seat | None, id: str) -> None:
        """Have the tracker make this roll, and the character's others of the step."""

        def work(session: Session, progress: Progress) -> Reply:
            who = self._still_waiting(seat, id).who.id
            entries = session.answer_rest(who, progress)
            self._throws[who] = _Throw(Answer(who))
            return Reply(entries)

        await self._play(self._own_roll(seat, id), work)

    def _own_roll(self, seat: Seat | None, id: str) -> players.Awaited:
        you, awaited = _character(seat), self._rolls.get(id)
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

    # Asking the GM

    def ask(self, seat: Seat | None, label: str) -> None:
        you = _character(seat)
        ask = next(
            (e for e in self._offers if (e.id, fold(e.label)) == (you.id, fold(label))), None
        )
        if ask is None:
            raise Denied(HTTPStatus.CONFLICT, "That isn't on offer now.")
        if ask not in self.asks:
            self.asks.append(ask)
            self.changed()

    def take_ask(self) -> Ask:
        """The oldest, which the GM is now granting or denying."""
        ask = self.asks.pop(0)
        self.changed()
        return ask


def _throw(session: Session, request: Request, text: str) -> _Throw:
    roll = request.roll
    if text:
        reading, faces = roll.answer(text)
    else:
        made = (each for dice in session.last_dice() for each in dice.made)
        faces = next((each.faces for each in made if each.id == request.id), ())
        if not faces:  # a rewrite has dropped its step
            return _Throw(Answer(request.id))
        reading = roll.read(faces)
    return _Throw(Answer(request.id, text), faces, roll.passes(reading))


def _character(seat: Seat | None) -> Combatant:
    if seat is None or seat.who is None:
        raise Denied(HTTPStatus.FORBIDDEN, "Choose your character first.")
    return seat.who


def _is_for(awaited: players.Awaited, you: Combatant | None) -> bool:
    return you is not None and awaited.request.who.id == you.id


def _check(awaited: players.Awaited, text: str) -> None:
    """Deny all but what the dice can show."""
    roll = awaited.request.roll
    if not text.isprintable() or text.strip().lower() == "rest":
        raise Denied(HTTPStatus.BAD_REQUEST, f"That is no answer. Give {roll.answers()}.")
    try:
        with contained("The roll"):
            if text:
                roll.answer(text)
    except Refusal as refusal:
        message = str(refusal).replace(roll.prompt(), roll.told_prompt())
        raise Denied(HTTPStatus.BAD_REQUEST, message) from None
