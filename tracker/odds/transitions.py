"""What rules do in a rehearsal. Each is run once for each way that it goes, and then recalled.

Each rule has a decision tree over what it reads and rolls, whose leaves are changes. So a path
serves everyone who differs only in what the rule didn't look at.
"""

import weakref
from bisect import bisect
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

from tracker.core.errors import CannotTell
from tracker.odds.outcomes import run
from tracker.odds.traced import Traced
from tracker.odds.tracing import (
    BANK,
    END,
    READ,
    ROLL,
    UNTRACEABLE,
    Fork,
    Node,
    StandIn,
    Subject,
    Trace,
    Tree,
    Untraceable,
    bounds_of,
    present,
)
from tracker.play.phases import Phase
from tracker.play.strikes import Prepared
from tracker.play.victim import Rule
from tracker.rules.rolls import Roll
from tracker.state.view import View

T = TypeVar("T")
V = TypeVar("V")

_REMEMBERED = 60_000
"""Paths. Past this many it starts afresh, so that memory stays bounded."""
_SORTS = 10_000
_MOST_PIPS = 300
"""The outcomes of a larger roll take longer to list than its dice do to throw."""


class Draws:
    """Dice that take one number from 0 to 1 for each roll, whether it is made or recalled."""

    def __init__(self, numbers: Iterator[float], *, chooses: bool = False) -> None:
        self._numbers, self._chooses = numbers, chooses
        self.used: list[float] = []

    def can_list(self, roll: Roll[Any]) -> bool:
        return sum(roll.sides) <= _MOST_PIPS

    def pick(self, fork: Fork) -> int:
        self.used.append(number := next(self._numbers))
        return fork.branch(number)

    def throw(self, victim: Any, roll: Roll[T], need: Callable[[T], V], by: Any) -> V:
        try:
            if not self.can_list(roll):
                raise CannotTell
            outcomes = roll.outcomes()
        except CannotTell:
            return need(roll.read([int(next(self._numbers) * size) + 1 for size in roll.sides]))
        return need(outcomes[bisect(bounds_of(outcomes), next(self._numbers))][0])

    def chose(self, victim: Any, name: str, again: bool, hint: bool, wise: bool) -> bool:
        return wise and self._chooses


class Transitions:
    def __init__(self) -> None:
        self.runs = 0
        """How often a rule has had to be run."""
        self._trees: dict[Hashable, Tree] = {}
        self._results: dict[Any, Any] = {}

    def of(self, subject: Subject) -> Tree:
        """The trees of everyone of this sort."""
        now, who = subject.encounter, subject.who
        sort = now.ruleset, now.options, who.stats, who.pc, subject.bank is None
        return self._trees.setdefault(sort, {})

    def _count_a_run(self) -> None:
        self.runs += 1
        if not self.runs % _REMEMBERED:
            self.forget()

    def forget(self) -> None:
        for each in list(self._trees.values()):
            each.clear()
        self._results.clear()
        if len(self._trees) > _SORTS:
            self._trees.clear()

    def _learn(self, trees: Tree, key: Hashable, subject: Subject, rule: Rule, dice: Any) -> Node:
        """Run a rule along one path, and give the node that ends it."""
        self._count_a_run()
        present.subject, present.trace = subject, (trace := Trace(subject, trees, key, dice))
        try:
            victim = Traced(trace)
            result, changes = run(victim, rule), victim.changes()
            lent = [weakref.ref(each) for each in (victim, victim.who, victim.encounter)]
            del victim
            if any(each() is not None for each in lent):
                raise Untraceable
            return trace.end(END, result, changes)
        except Untraceable:
            return trace.end(UNTRACEABLE)
        finally:
            present.trace = None

    def follow(self, trees: Tree, subject: Subject, rule: Rule, numbers: Iterator[float]) -> Any:
        """Apply a rule with these dice, and give its result."""
        key: Any = rule, subject.rest, subject.source
        try:
            node = trees.get(key)
        except TypeError:
            return self.run(subject, rule, numbers)
        used, before = [], None
        while node:
            kind, work, after, _ = node
            if kind == READ:
                node = after.get(work(subject))
            elif kind == END:
                if after:
                    after.make(subject)
                return work
            elif kind == ROLL:
                used.append(number := next(numbers))
                node = after.get(work[1][bisect(work[0], number)])
            elif kind == BANK:
                before = before or subject.bank.held()
                node = after.get(work(subject))
            else:
                break
        bank = subject.bank
        if before:
            bank.put_back(before)
        if not node and is_a_value(rule):
            before = bank and bank.held()
            node = self._learn(trees, key, subject, rule, dice := Draws(chain(used, numbers)))
            if node[0] == END:
                if node[2]:
                    node[2].make(subject)
                return node[1]
            used = dice.used
            if before:
                bank.put_back(before)
        return self.run(subject, rule, chain(used, numbers))

    def run(self, subject: Subject, rule: Rule, numbers: Iterator[float]) -> Any:
        """Apply a rule as the table does."""
        present.subject = subject
        victim = subject.victim(Draws(numbers, chooses=subject.bank is not None))
        result = run(victim, rule)
        subject.load(victim.body())
        subject.later, subject.changed = (*subject.later, *victim.later), True
        return result

    def worked_out(self, trees: Tree, subject: Subject, work: Phase) -> Any:
        """What a function of the subject's `views` gives, or `Untraceable`."""
        key = work, len(subject.views)
        node = trees.get(key)
        while node and node[0] == READ:
            node = node[2].get(node[1](subject))
        if node is None:
            self._count_a_run()
            present.subject, present.trace = subject, (trace := Trace(subject, trees, key, None))
            views: Sequence[View[Any]] = [StandIn(n, "") for n in range(len(subject.views))]  # type: ignore[misc]
            try:
                result = work(views)  # type: ignore[arg-type]
                present.trace = None
                node = trace.end(END, self._shared(result))
            except Untraceable:
                node = trace.end(UNTRACEABLE)
            finally:
                present.trace = None
        if node[0] != END:
            raise Untraceable
        return node[1]

    def _shared(self, result: Any) -> Any:
        """One object for equal results, and for the equal parts of strikes."""
        known = self._results.setdefault(result, result)
        if known is result and isinstance(result, Prepared):
            for part, name in (("rolling", "rolls_like"), ("landing", "lands_like")):
                if (key := getattr(result.strike, name, None)) is not None:
                    alike = Prepared(result.strike, (part, key))
                    setattr(result, part, self._results.setdefault(alike, alike))
        return known


def is_a_value(rule: Rule) -> bool:
    """Whether it is equal to itself when it is next asked for, and holds nothing that changes."""
    return type(rule) is Phase or getattr(rule, "__closure__", True) is None
