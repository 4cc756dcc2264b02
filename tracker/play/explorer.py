"""Running a rule once for every outcome of every roll that it makes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from tracker.core.errors import CannotTell
from tracker.play.actor import Halt
from tracker.play.victim import Rule, Victim
from tracker.rules.rolls import Roll
from tracker.state.encounter import Body, Combatant, Encounter
from tracker.state.view import View

T = TypeVar("T")
V = TypeVar("V")


class Forks:
    """Takes every path through some choices, when the same work is done again and again."""

    def __init__(self) -> None:
        self.chance = 1.0
        """Of the current path."""
        self._left: list[list[tuple[Any, float]]] = []
        self._depth = 0

    def take(self, ways: Callable[..., Iterable[tuple[T, float]]], *arguments: Any) -> T:
        """The current path's way at the next fork. `ways` is only asked at a new one."""
        if self._depth == len(self._left):
            self._left.append(list(ways(*arguments)))
        value, chance = self._left[self._depth][-1]
        self._depth += 1
        self.chance *= chance
        return value  # type: ignore[no-any-return]

    def turn(self) -> bool:
        """Go on to the next path. False when there is none left."""
        left, self._depth, self.chance = self._left, 0, 1.0
        while left and len(left[-1]) == 1:
            left.pop()
        if left:
            left[-1].pop()
        return bool(left)


def _readings(roll: Roll[T], need: Callable[[T], V]) -> Iterable[tuple[V, float]]:
    merged: dict[V, float] = defaultdict(float)
    for reading, chance in roll.outcomes():
        merged[need(reading)] += chance
    return merged.items()


class Explorer:
    """A roller that takes every path through a rule, one after another."""

    def __init__(
        self, encounter: Encounter, who: Combatant, budget: int, sort: type[Victim[Any]] = Victim
    ) -> None:
        self.victim = sort(encounter, who, self)
        self.rolls: list[Roll[Any]] = []
        """The rolls on the current path."""
        self.result: Any = None
        """What the rule gave back on the current path."""
        self.met_an_effect = False
        """Whether any path has led to commands, which only a table can carry out."""
        self.budget = budget
        self._forks = Forks()

    def throw(
        self, victim: Victim[Any], roll: Roll[T], need: Callable[[T], V], by: View[Any] | None
    ) -> V:
        self.rolls.append(roll)
        value: V = self._forks.take(_readings, roll, need)
        return value

    def chose(self, victim: Victim[Any], name: str, again: bool, hint: bool, wise: bool) -> bool:
        return False

    def paths(self, body: Body, rule: Rule) -> Iterator[tuple[Body, float]]:
        """Each way that a rule can leave this body, with its chance."""
        forks = self._forks = Forks()
        victim = self.victim
        while True:
            self.budget -= 1
            if self.budget < 0:
                raise CannotTell
            self.rolls = []
            if victim.later:
                victim.later = []
            victim.load(body)
            try:
                self.result = rule(victim)
            except Halt:
                self.result = None
            if victim.later:
                self.met_an_effect = True
            yield View.body(victim), forks.chance  # a sort that notes looks must not see this one
            if not forks.turn():
                return
