"""The dice of a step that is played again: every roll that is still made keeps what it had."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from tracker.play.roller import Answer, Request, TableDice
from tracker.play.victim import Victim
from tracker.rules.rolls import Roll
from tracker.state.view import View


class KeptRoll(NamedTuple):
    id: str
    shape: int
    """A number that stands for its dice, or 0 if it is to be thrown anew."""
    faces: tuple[int, ...] = ()
    """What the tracker threw, if it did."""


Kept = tuple[KeptRoll, ...]


def _shape(roll: Roll[Any]) -> int:
    return len(roll.sides) * 10**7 + sum(roll.sides)


def parts_of(id: str) -> tuple[str, str, int]:
    """A roll's moment, purpose and count."""
    moment, _, rest = id.partition("|")
    purpose, _, count = rest.rpartition("|")
    return moment, purpose, int(count)


def _thrower(id: str) -> str:
    return id.split("|")[1]


class KeptDice(TableDice):
    """The roller for an order. It notes the faces that it throws, and gives back those it has."""

    def __init__(self, kept: Kept, *, recall: bool = False, **settings: Any) -> None:
        """With `recall`, the step is played as it was, by rules that may have been reworded.

        A roll whose id is not known then takes the place of its thrower's next with those dice.
        """
        super().__init__(**settings)
        self._known = {each.id: each for each in kept}
        self._threw: dict[str, Sequence[int]] = {}
        self._to_recall: dict[tuple[str, int], deque[KeptRoll]] = defaultdict(deque)
        for each in kept if recall else ():
            self._to_recall[_thrower(each.id), each.shape].append(each)

    def _answer(self, request: Request) -> Answer | None:
        if like_it := self._to_recall.get((request.who.id, _shape(request.roll))):
            if request.id not in self._known:
                old = like_it.popleft()
                self._known[request.id] = old._replace(id=request.id)
                if answer := self._answers.get(old.id):
                    self._answers[request.id] = answer._replace(roll=request.id)
            elif self._known[request.id] in like_it:
                like_it.remove(self._known[request.id])
        return super()._answer(request)

    def _had(self, request: Request) -> KeptRoll | None:
        """The roll as it was made before, if that was with the same dice."""
        old = self._known.get(request.id)
        return old if old and old.shape == _shape(request.roll) else None

    def _faces(self, request: Request, salt: str, victim: Victim[Any]) -> Sequence[int]:
        faces: Sequence[int] = old.faces if (old := self._had(request)) else ()
        sides = request.roll.sides
        if not faces or any(face > size for face, size in zip(faces, sides, strict=True)):
            faces = super()._faces(request, salt, victim)
        self._threw[request.id] = faces
        return faces

    def _waits(self, thrower: View[Any], request: Request) -> bool:
        was_thrown = (old := self._had(request)) and old.faces
        return not was_thrown and super()._waits(thrower, request)

    def forget_rolls(self, since: int) -> None:
        for each in self.made[since:]:
            self._threw.pop(each.id, None)
        super().forget_rolls(since)

    def given(self) -> tuple[Answer, ...]:
        return tuple(self._answers.values())

    def kept(self) -> Kept:
        """The rolls that were made."""
        return tuple(
            KeptRoll(each.id, _shape(each.roll), tuple(self._threw.get(each.id, ())))
            for each in self.made
        )


class ReplayDice(KeptDice):
    """The roller for a step in a new past. Its nth roll for a purpose keeps the id that it had."""

    def __init__(
        self, kept: Kept, in_use: set[str], *, decoy: bool = False, **settings: Any
    ) -> None:
        """`in_use` has the ids of every step. With `decoy`, unseen dice are not the real ones."""
        super().__init__(kept, **settings)
        self._kept: dict[str, list[str]] = defaultdict(list)
        for each in reversed(kept):
            self._kept[parts_of(each.id)[1]].append(each.id)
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
        if self._decoy and (not self._had(request) or self._misfits(request)):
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
        if request.id in self._known:
            return self._misfits(request)
        return super()._waits(thrower, request)

    def kept(self) -> Kept:
        """With the rolls that weren't made this time too, since another rewrite may want them."""
        made = super().kept()
        ids = {each.id for each in made}
        return *made, *(each for each in self._known.values() if each.id not in ids)
