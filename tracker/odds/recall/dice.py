"""Dice that take one number from 0 to 1 for each roll, whether it is made or recalled."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from tracker.core.errors import CannotTell
from tracker.rules.rolls import Roll

T = TypeVar("T")
V = TypeVar("V")

_MOST_PIPS = 300
"""The outcomes of a larger roll take longer to list than its dice do to throw."""
_KEPT = 512

_listed: dict[int, tuple[object, list[Any], list[float]]] = {}


def listed(roll: Roll[T]) -> tuple[Sequence[T], list[float]]:
    """A roll's readings, and the bounds between them on a scale from 0 to 1. Or `CannotTell`."""
    if sum(roll.sides) > _MOST_PIPS:
        raise CannotTell
    outcomes = roll.outcomes()
    if (known := _listed.get(id(outcomes))) is None:
        bounds = list(accumulate([chance for _, chance in outcomes[:-1]]))
        known = outcomes, [reading for reading, _ in outcomes], bounds
        if type(outcomes) is tuple:  # games keep theirs, and hashing one costs more than this
            if len(_listed) >= _KEPT:
                _listed.clear()
            _listed[id(outcomes)] = known
    return known[1], known[2]


class Draws:
    """The roller of a rule that is run as it is."""

    def __init__(self, draw: Callable[[], float], *, chooses: bool = False) -> None:
        self._draw, self._chooses = draw, chooses

    def throw(self, victim: Any, roll: Roll[T], need: Callable[[T], V], by: Any) -> V:
        try:
            readings, bounds = listed(roll)
        except CannotTell:
            return need(roll.read([int(self._draw() * size) + 1 for size in roll.sides]))
        return need(readings[bisect(bounds, self._draw())])

    def chose(self, victim: Any, name: str, again: bool, hint: bool, wise: bool) -> bool:
        return wise and self._chooses
