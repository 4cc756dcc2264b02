"""The score of an opposed Test, in a game whose `test` only says whether it was passed."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from tracker.rules.rolls import Roll

T = TypeVar("T")
V = TypeVar("V")

_HIGHEST = 1_000


class Recorder:
    """Notes a Test's readings, and then tries the same dice against one number after another."""

    def __init__(self, roller: Any) -> None:
        self._roller = roller
        self._readings: list[Any] = []
        self._again: list[Any] | None = None

    def throw(self, victim: Any, roll: Roll[T], need: Callable[[T], V], by: Any) -> V:
        if self._again is not None:
            return need(self._again.pop(0))
        self._readings.append(self._roller.throw(victim, roll, lambda reading: reading, by))
        return need(self._readings[-1])

    def chose(self, victim: Any, name: str, again: bool, hint: bool, wise: bool) -> bool:
        return self._again is None and self._roller.chose(victim, name, again, hint, wise)

    def highest_passed(self, twin: Any, stat: str) -> int:
        """`twin` is a copy of the victim as they were before the Test."""
        twin.roller, body, score = self, twin.body(), 0
        with suppress(IndexError):  # a harder Test has other dice
            while score < _HIGHEST:
                twin.load(body)
                self._again = list(self._readings)
                if not twin.ruleset.test(twin, stat, score + 1):
                    break
                score += 1
        return score
