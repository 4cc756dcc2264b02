"""One run of a rule, which adds a path to its tree.

The rule is first given the answers that led to the new branch, which have had their effect already.
From there on, whatever it asks is done, and becomes a node.
"""

import threading
from bisect import bisect
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tracker.core.errors import CannotTell
from tracker.odds.recall.dice import listed
from tracker.odds.recall.seats import Seat
from tracker.odds.recall.trees import ASK, END, LOOK, ROLL, STATE, TAKEN, UNKNOWN, Ending, Node
from tracker.play.actor import Halt
from tracker.play.victim import Rule, Victim
from tracker.rules.rolls import Roll

T = TypeVar("T")
V = TypeVar("V")

Place = int | None
"""Among the table's `parties`, or None for the rule's own subject."""


class Untraceable(BaseException):
    """A rule has done what no node can stand for."""


class Inconstant(BaseException):
    """A rule has gone another way on the same answers."""


class Untraced:
    """Answers a strike's views when their rule is run as it is."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    def read(self, place: Place, function: Any, *arguments: Any) -> Any:
        return function(seat_at(place, self.seat).state.view, *arguments)

    def ask(self, function: Any, given: Any) -> Any:
        return function(given, self.seat)


def until_halted(rule: Rule, victim: Victim[Any]) -> tuple[Any, bool]:
    """A rule's result, and whether it was halted."""
    try:
        return rule(victim), False
    except Halt:
        return None, True


def seat_at(place: Place, seat: Seat) -> Seat:
    return seat if place is None else seat.table.parties[place]


class Trace(Untraced):
    def __init__(self, node: Node, seat: Seat) -> None:
        self.seat, self._node = seat, node
        self.touched = False
        self._past: list[Any] = []
        while node.parent:
            self._past.append(node)
            node = node.parent
        self._read: dict[Hashable, Any] = {}
        """What need not be asked again until the state changes."""

    def _again(self, question: Any) -> Any:
        step = self._past.pop()
        if step.parent.question != question:
            raise Inconstant
        return step.answer

    def _note(self, kind: int, question: Any, work: Any, given: Any, answer: Any) -> None:
        node = self._node
        if node.kind == UNKNOWN:  # unless another thread has been here since
            node.question, node.work, node.given, node.after = question, work, given, {}
            node.kind = kind
        try:
            self._node = node.branch(answer)
        except TypeError:
            raise Untraceable from None

    def read(self, place: Place, function: Any, *arguments: Any) -> Any:
        """A function of a view, which looks at nothing but its state."""
        question = place, function, arguments
        if (answer := self._read.get(question, self)) is self:
            if self._past:
                answer = self._again(question)
            else:
                answer = function(seat_at(place, self.seat).state.view, *arguments)
                self._note(STATE if place is None else LOOK, question, None, place, answer)
            self._read[question] = answer
        return answer

    def change(self, change: Any) -> Any:
        """Apply a function of a victim to the subject's state."""
        self.touch()
        if self._past:
            return self._again((None, change))
        answer, self.seat.state = self.seat.state.after(change)
        self._note(STATE, (None, change), change, None, answer)
        return answer

    def touch(self) -> None:
        self.touched, self._read = True, {}

    def ask(self, function: Any, given: Any) -> Any:
        """Call a function with this and the subject's seat, now and at each recall."""
        if self._past:
            return self._again((function, given))
        self._note(ASK, (function, given), function, given, answer := function(given, self.seat))
        return answer

    def has_taken(self, slot: int, amount: int) -> bool:
        if self._past:
            return self._again((slot, amount))  # type: ignore[no-any-return]
        self._note(TAKEN, (slot, amount), slot, amount, answer := self.seat.taken[slot] >= amount)
        return answer

    def throw(self, victim: Any, roll: Roll[T], need: Callable[[T], V], by: Any) -> V:
        if not (self._past and self._past[-1].parent.kind == ROLL):
            try:
                readings, bounds = listed(roll)
            except CannotTell:
                raise Untraceable from None
            values = [*map(need, readings)]  # what `need` reads comes before the roll
        if self._past:
            return self._again(None)  # type: ignore[no-any-return]
        if (node := self._node).kind == UNKNOWN:
            branches: dict[V, Node] = {}
            node.after = [
                branches.get(each) or branches.setdefault(each, Node(node, each)) for each in values
            ]
            node.question, node.work, node.kind = None, bounds, ROLL
        self._node = node.after[bisect(bounds, self.seat.draw())]
        return self._node.answer  # type: ignore[no-any-return]

    def chose(self, victim: Any, name: str, again: bool, hint: bool, wise: bool) -> bool:
        return wise

    def end(self, ending: Ending) -> Ending:
        if self._past:
            raise Inconstant
        self._node.work, self._node.kind = ending, END
        return ending


class _Present(threading.local):
    trace: Any = None
    """Of the rule in progress."""


present = _Present()
