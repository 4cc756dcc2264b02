"""The dice of a rewritten past: every roll that is still made keeps what it had."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from tracker.play.roller import Request, TableDice
from tracker.play.victim import Victim
from tracker.rules.rolls import Roll
from tracker.state.view import View

Kept = tuple[tuple[str, int], ...]
"""The id of each roll that a step has ever made, with a number that stands for its dice."""


def kept_from(made: Iterable[Request]) -> Kept:
    return tuple((each.id, _shape(each.roll)) for each in made)


def _shape(roll: Roll[Any]) -> int:
    return len(roll.sides) * 10**7 + sum(roll.sides)


def parts_of(id: str) -> tuple[str, str, int]:
    """A roll's moment, purpose and count."""
    moment, _, rest = id.partition("|")
    purpose, _, count = rest.rpartition("|")
    return moment, purpose, int(count)


class ReplayDice(TableDice):
    """The roller for a step in a new past. Its nth roll for a purpose keeps the id that it had."""

    def __init__(
        self, kept: Kept, in_use: set[str], *, decoy: bool = False, **settings: Any
    ) -> None:
        """`in_use` has the ids of every step. With `decoy`, unseen dice are not the real ones."""
        super().__init__(**settings)
        self._shapes = dict(kept)
        self._kept: dict[str, list[str]] = defaultdict(list)
        for id, _ in reversed(kept):
            self._kept[parts_of(id)[1]].append(id)
        self._in_use = in_use
        self._decoy = decoy
        self.decoyed: set[str] = set()
        """The ids of the combatants whose results rest on decoy dice."""

    def _identify(self, purpose: str, roll: Roll[Any]) -> str:
        if self._kept[purpose]:
            return self._kept[purpose].pop()
        while (id := super()._identify(purpose, roll)) in self._in_use:
            pass
        self._in_use.add(id)
        return id

    def _faces(self, request: Request, salt: str, victim: Victim[Any]) -> Sequence[int]:
        if self._decoy and (
            self._shapes.get(request.id) != _shape(request.roll) or self._misfits(request)
        ):
            self.decoyed |= {request.who.id, victim.who.id}
            salt = "|decoy"
        return super()._faces(request, salt, victim)

    def _misfits(self, request: Request) -> bool:
        """For a roll that was left without an answer: whether it had one."""
        answer = self._answers.get(request.id)
        return bool(answer and answer.text)

    def _waits(self, thrower: View[Any], request: Request) -> bool:
        if self._decoy:
            return False
        if request.id in self._shapes:
            return self._misfits(request)
        return super()._waits(thrower, request)

    def kept(self) -> Kept:
        """With the rolls that weren't made this time too, since another rewrite may want them."""
        return tuple((self._shapes | dict(kept_from(self.made))).items())
