"""A victim whose every look at their own conditions is noted."""

from collections.abc import Container, Hashable
from functools import lru_cache
from typing import Any

from tracker.odds.tracing import Rest, Subject, Trace
from tracker.play.victim import Victim
from tracker.rules.stats import DEAD
from tracker.state.encounter import Condition, given


@lru_cache(maxsize=4096)
def settled_by(rest: Rest) -> Hashable:
    """What a rule knows without asking: stats and maxima, and whether there are conditions."""
    lost, conditions, _ = rest
    return (lost, given(conditions)) if conditions else rest


def _all(subject: Subject) -> Hashable:
    return subject.rest


def _named(name: str, subject: Subject) -> Hashable:
    found: tuple[object, ...] = ()
    for each in subject.rest[1]:
        if each.name == name:
            found += each.source, each.level
    return found


def _any_of(names: frozenset[str], subject: Subject) -> bool:
    return not names.isdisjoint([each.name for each in subject.rest[1]])


class TracedConditions(Victim[Any]):
    """Any use of `conditions` or `ticked` reads the whole of both. The methods here read less."""

    _trace: Trace
    _knows_the_rest = True
    """Whether the subject's `rest` is the same for all who come this way."""

    def _note_conditions_from_now(self) -> None:
        self._knows_the_rest = not self._own_conditions

    def _read_the_rest(self) -> None:
        if not self._knows_the_rest:
            self._trace.read(_all)
            self._knows_the_rest = True

    def _changed_rest(self) -> Rest | None:
        if (self._lost, self._own_conditions, self._own_ticked) == self._trace.subject.rest:
            return None
        return self._lost, self.conditions, self.ticked

    @property
    def conditions(self) -> tuple[Condition, ...]:
        self._read_the_rest()
        return self._own_conditions

    @conditions.setter
    def conditions(self, conditions: tuple[Condition, ...]) -> None:
        self._read_the_rest()
        self._own_conditions = conditions

    @property
    def ticked(self) -> tuple[str, ...]:
        self._read_the_rest()
        return self._own_ticked

    @ticked.setter
    def ticked(self, ticked: tuple[str, ...]) -> None:
        self._read_the_rest()
        self._own_ticked = ticked

    def _answer(self, question: Any, about: Hashable, method: Any, *arguments: Any) -> Any:
        """What a method gives, where this one question is enough to settle that."""
        if self._knows_the_rest:
            return method(self, *arguments)
        self._trace.read(question, about)
        self._knows_the_rest = True
        try:
            return method(self, *arguments)
        finally:
            self._knows_the_rest = False

    @property
    def has_conditions(self) -> bool:
        return bool(self._own_conditions)

    @property
    def dead(self) -> bool:
        return bool(self._own_conditions) and self.has(DEAD)

    def has(self, name: str, source: str | None = None) -> bool:
        return bool(self._own_conditions and self._answer(_named, name, Victim.has, name, source))

    def level(self, name: str) -> int:
        return int(self._answer(_named, name, Victim.level, name))

    def has_any(self, names: Container[str]) -> bool:
        if type(names) is frozenset:
            return bool(self._answer(_any_of, names, Victim.has_any, names))
        return super().has_any(names)
