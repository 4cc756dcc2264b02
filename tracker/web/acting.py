"""What the players do from their phones: asked of the GM, or with their trust played at once."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple

from tracker.commands import deeds
from tracker.commands.call import Reply
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.core.text import fold
from tracker.play.history import Deed
from tracker.play.roller import Answer
from tracker.reports import players
from tracker.session import standing
from tracker.session.runner import Runner, Work
from tracker.session.session import Session
from tracker.state.encounter import Combatant
from tracker.web import wishes
from tracker.web.asks import Ask, Asks
from tracker.web.denied import Denied

_MOVED_ON = "Play had moved on, so nothing was done. Look, and try again."


class Ids(NamedTuple):
    """What a phone has to send, so that a late or doubled tap finds nothing. Each works once."""

    step: str
    turn: str | None


class _Moment(NamedTuple):
    step: object
    """Equal for as long as it is the same step, which answering, fixing and noting leave it."""
    played: object
    """Another object after each step, answer or undo, but not after a note."""
    waits: bool

    @classmethod
    def of(cls, session: Session) -> "_Moment":
        order = session.history.pending or session.history.now.order
        step = order and (order.base, order.text)
        return cls(step, session.last_dice() or session.history.now, bool(session.waiting))


class Acting:
    """For one fight. It keeps its own picture, since a long step takes the session to a thread."""

    def __init__(self, runner: Runner, asks: Asks, changed: Callable[[], None]) -> None:
        self.asks = asks
        self._runner, self._session, self._changed = runner, runner.session, changed
        self._moment, self._now = _Moment.of(self._session), self._session.history.now
        self._ids: dict[str, Ids] = {}
        self._offers: list[Ask] = []
        self._offers_are_old = True
        self._just_played: tuple[Ask | None, bool] | None = None
        """After a phone's step: the request, and whether it was the GM who granted it."""

    def follow(self) -> bool:
        """Catch up with the fight. Gives whether anything but a note has been played."""
        session, before = self._session, self._moment
        now = self._moment = _Moment.of(session)
        if session.history.now is not self._now or now.waits != before.waits:
            self._now, self._ids, self._offers_are_old = session.history.now, {}, True
        if now.played is before.played:
            return False
        ours, self._just_played = self._just_played, None
        is_new = now.step != before.step and not (before.waits and now.waits)
        if is_new:
            self.asks.count_a_step()
        if ours and ours[0]:
            self.asks.end(ours[0], "granted" if ours[1] else None)
        for ask in self.asks.waiting:
            if ask.sort == "next" and self._now.encounter.turn == ask.id:
                self.asks.end(ask, "granted")
            elif (is_new and not ours and ask.sort != "next") or not self._still_stands(ask):
                self.asks.end(ask, "overtaken")
        return True

    def _still_stands(self, ask: Ask) -> bool:
        """One player's request outlasts what the others do, for as long as it makes sense."""
        encounter = self._now.encounter
        in_sight = {each.id: each for each in players.in_sight(encounter)}
        if not in_sight.keys() >= {ask.id, *ask.deed.ids}:
            return False
        if ask.sort == "next":
            may = players.may_go_next(encounter, in_sight[ask.id])
            return may and ask.about == str(encounter.round)
        if ask.sort == "offer":
            return self._moment.waits or ask in self._on_offer()
        return ask.sort != "turn" or encounter.turn == ask.id

    # What a phone is shown

    def ids(self, you: Combatant) -> Ids:
        if you.id not in self._ids:
            turn = secrets.token_urlsafe(9) if self._now.encounter.turn == you.id else None
            self._ids[you.id] = Ids(secrets.token_urlsafe(9), turn)
        return self._ids[you.id]

    def _on_offer(self) -> list[Ask]:
        if self._offers_are_old and not self._runner.busy:
            names = {each.id: each.name for each in players.characters(self._now.encounter)}
            in_sight = {each.id for each in players.in_sight(self._now.encounter)}
            self._offers_are_old = False
            self._offers = [
                Ask(names[each.deed.actor], each.label, "offer", each.deed, each.about)
                for each in standing.offers(self._session, names, in_sight)
            ]
        return self._offers

    def offers(self, you: Combatant) -> list[Ask]:
        asked = (each for each in self.asks.of(you.id) if each.sort == "offer")
        theirs = (each for each in (*self._on_offer(), *asked) if each.id == you.id)
        return list({each.label: each for each in theirs}.values())

    # What a phone does

    async def act(self, you: Combatant, wish: wishes.Wish) -> None:
        ids = self.ids(you)
        if wish.id not in ids:
            raise Denied(HTTPStatus.CONFLICT, _MOVED_ON)
        if wish.kind != "next":
            self._check_nothing_waits()
        ask = wishes.as_ask(wish, self._now.encounter, you, on_turn=wish.id == ids.turn)
        del self._ids[you.id]
        await self._submit(ask, at_once=ask.sort != "next")

    async def take_up(self, you: Combatant, label: str, id: str | None) -> None:
        """Without an id it could be a doubled tap, so even with their trust the GM is asked."""
        if id and id not in self.ids(you):
            raise Denied(HTTPStatus.CONFLICT, _MOVED_ON)
        ask = next((each for each in self.offers(you) if fold(each.label) == fold(label)), None)
        if ask is None:
            raise Denied(HTTPStatus.CONFLICT, "That isn't on offer now.")
        if id:
            del self._ids[you.id]
        await self._submit(ask, at_once=bool(id))

    async def _submit(self, ask: Ask, *, at_once: bool) -> None:
        """What the rules refuse is left for the GM, since their reason could be a secret."""
        self.asks.add(ask)
        try:
            if at_once and self._now.encounter.options.phones == "trust":
                with suppress(Refusal):
                    await self._runner.perform(str(ask), self.playing(ask, granted=False))
        finally:
            self._changed()

    async def end_turn(self, you: Combatant, id: str) -> None:
        if id != self.ids(you).turn:
            raise Denied(HTTPStatus.CONFLICT, "Play has moved on, so that didn't end a turn.")
        self._check_nothing_waits()
        del self._ids[you.id]
        now = self._now

        def work(session: Session, progress: Progress) -> Reply:
            if session.history.now is not now:
                raise Refusal("Another step came first.")
            reply = session.carry_out(
                deeds.call(Deed("go", you.id, (), {}), now.encounter), progress
            )
            self._just_played = None, False
            return reply

        try:
            await self._runner.perform(f"{you.name} ends their turn", work)
        except Refusal:  # Its words are for the GM, and could hold anything.
            raise Denied(HTTPStatus.CONFLICT, "That didn't end your turn. Tell the GM.") from None

    def _check_nothing_waits(self) -> None:
        if self._moment.waits:
            raise Denied(HTTPStatus.CONFLICT, "Some dice are still to be rolled. Try after those.")

    def playing(self, ask: Ask, *, granted: bool) -> Work:
        """If that is refused, the request still waits."""

        def work(session: Session, progress: Progress) -> Reply:
            if session is not self._session or ask not in self.asks.waiting:
                raise Refusal(f"That request has been overtaken. {ask}.")
            answers = (Answer(ask.id),) if ask.rolls else ()
            reply = session.carry_out(deeds.call(ask.deed, session.encounter), progress, answers)
            self._just_played = ask, granted
            return reply

        return work
