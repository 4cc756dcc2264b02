"""Which phone plays which character, and whether it is there."""

import secrets
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from tracker.commands import targets
from tracker.core.errors import Refusal
from tracker.core.text import fold, listing
from tracker.reports import players
from tracker.state.encounter import Combatant, Encounter

GRACE_SECONDS = 120
"""How long a character's rolls still wait for a phone that has gone."""


@dataclass(eq=False)
class Seat:
    name: str
    """It finds the character again in another fight."""
    id: str | None = None
    """The combatant that it follows through renames, while this fight has them."""
    who: Combatant | None = None
    """That combatant, while they are a pc in sight."""
    streams: int = 0
    heard_at: float = 0.0
    missed: bool = False
    """The tracker has rolled for the character, because the phone was away."""


class Seats:
    def __init__(
        self, names: Mapping[str, str], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._by_cookie = {cookie: Seat(name) for cookie, name in names.items()}
        self._clock = clock
        self.hear_all()

    @property
    def names(self) -> dict[str, str]:
        """Each cookie's character, from which the seats can be made again."""
        return {cookie: seat.name for cookie, seat in self._by_cookie.items()}

    def of(self, cookie: str) -> Seat | None:
        return self._by_cookie.get(cookie)

    def holding(self, who: Combatant) -> Seat | None:
        return next((seat for seat in self._by_cookie.values() if seat.id == who.id), None)

    def take(self, who: Combatant) -> str:
        """Seat a phone, and give its cookie."""
        cookie = secrets.token_urlsafe(16)
        self._by_cookie[cookie] = Seat(who.name, who.id, who, heard_at=self._clock())
        return cookie

    def free(self, seat: Seat | None) -> None:
        self._by_cookie = {key: each for key, each in self._by_cookie.items() if each is not seat}
        if seat:
            seat.who = None  # for its open streams

    def free_all(self) -> None:
        for seat in list(self._by_cookie.values()):
            self.free(seat)

    def hear(self, seat: Seat) -> None:
        seat.heard_at = self._clock()

    def hear_all(self) -> None:
        """Start everyone's grace again, since no phone could be heard while nothing listened."""
        for seat in self._by_cookie.values():
            self.hear(seat)

    def named(self, text: str, encounter: Encounter) -> Seat:
        """By any word that names its character, or by the name of one who is not in the fight."""
        seats = self._by_cookie.values()
        if not seats:
            raise Refusal("No seat is taken.")
        if not (name := fold(text)):
            raise Refusal(f"Say whose seat: {listing((each.name for each in seats), 'or')}.")
        unused = {each.name: each for each in seats if each.id is None}
        exact = [seat for each, seat in unused.items() if fold(each) == name]
        if exact and not targets.named(name, encounter.combatants):
            return exact[0]
        if unused and not targets.fits_someone(name, encounter.combatants):
            return unused[targets.one_of(text, list(unused), "seat")]
        who = targets.one(text.strip('"'), encounter)
        if (seat := self.holding(who) or next(iter(exact), None)) is None:
            raise Refusal(f"No phone has {who.name}'s seat.")
        return seat

    def follow(self, encounter: Encounter, *, same_fight: bool) -> None:
        """Find each seat's character in the fight as it now is."""
        seats, on_offer = self._by_cookie.values(), players.characters(encounter)
        for seat in seats:
            if not (same_fight and encounter.find(seat.id)):
                seat.id = None
        for seat in (each for each in seats if each.id is None):
            namesakes = (who for who in on_offer if fold(who.name) == fold(seat.name))
            seat.id = next((who.id for who in namesakes if not self.holding(who)), None)
        for seat in seats:
            seat.who = next((who for who in on_offer if who.id == seat.id), None)
            if seat.who:
                seat.name = seat.who.name

    def connected(self) -> frozenset[str]:
        """The ids of the characters whose phones have the page open."""
        seats = self._by_cookie.values()
        return frozenset(seat.who.id for seat in seats if seat.who and seat.streams)

    def seated(self) -> set[str]:
        """The ids of the characters whose rolls wait for their phones."""
        seats = self._by_cookie.values()
        return {seat.who.id for seat in seats if seat.who and self._grace_left(seat) > 0}

    def away(self) -> list[Combatant]:
        """The characters for whom the tracker rolls again, since their phones have gone."""
        seats = self._by_cookie.values()
        return [
            each.who
            for each in seats
            if each.who and not each.who.manual
            if self._grace_left(each) <= 0
        ]

    def next_lapse(self) -> float | None:
        """The seconds until another phone counts as away, if it isn't heard from."""
        left = (self._grace_left(seat) for seat in self._by_cookie.values() if not seat.streams)
        return min((each for each in left if each > 0), default=None)

    def note_rolls(self, rolled_for: Collection[str]) -> None:
        """A phone that comes back is told what it missed, until play goes on with it there."""
        for seat in self._by_cookie.values():
            seat.missed = self._grace_left(seat) <= 0 and (seat.missed or seat.id in rolled_for)

    def _grace_left(self, seat: Seat) -> float:
        return GRACE_SECONDS - (0 if seat.streams else self._clock() - seat.heard_at)
