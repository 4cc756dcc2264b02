"""What has been learned of a game's rules, and the running of a rule that has more to teach."""

import atexit
import gc
import weakref
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from tracker.odds.recall import script
from tracker.odds.recall.seats import Seat, Sort, State
from tracker.odds.recall.traced import Part, Traced, TracedView
from tracker.odds.recall.tracing import (
    Inconstant,
    Trace,
    Untraceable,
    Untraced,
    present,
    until_halted,
)
from tracker.odds.recall.trees import UNKNOWN, Ending, Node, Root
from tracker.play.phases import Phase
from tracker.play.strikes import Prepared
from tracker.play.table import Command
from tracker.play.victim import Rule
from tracker.rules.effects import Source
from tracker.state.encounter import Combatant, Encounter

_MOST = 400_000
"""States and short cuts, with a path as `_PATH` of them. Past this it all starts afresh."""
_PATH = 6
_PATIENCE = 20
"""After so many of a function's rules couldn't be traced, no more are tried."""

Perform = Callable[[Any, Trace], tuple[Any, bool]]
"""Runs a rule under a trace. Gives its result, and whether it was halted."""


class Again(BaseException):
    """The fight has to be played again from its start, and will then go through."""


def _on_a_victim(rule: Rule, trace: Trace) -> tuple[Any, bool]:
    victim = Traced.of(trace)
    ended = until_halted(rule, victim)
    lent = weakref.ref(victim), weakref.ref(victim.who)
    del victim
    if lent[0]() is not None or lent[1]() is not None:
        raise Untraceable
    return ended


def _by_itself(rule: Callable[[], Any], trace: Trace) -> tuple[Any, bool]:
    return rule(), False


def _run_plainly(root: Root, node: Node, seat: Seat) -> Ending:
    value, halted = seat.table.run_plainly(root.rule, seat)
    return root.ending(value, halted, True)


def _work_plainly(root: Root, node: Node, seat: Seat) -> Ending:
    """With stand-ins all the same, so that a strike which keeps them can be traced."""
    outer, present.trace = present.trace, Untraced(seat)
    try:
        return root.ending(root.rule(), False, False)
    finally:
        present.trace = outer


def _give_up(root: Root, node: Node, seat: Seat) -> None:
    """Whoever follows this root has its own way to do without."""


class _Plans(dict[State, list[Root]]):
    def __init__(self, memory: "Memory", planner: Any) -> None:
        self._memory, self._planner = memory, planner

    def __missing__(self, state: State) -> list[Root]:
        memory, rules = self._memory, self._planner(state.view)
        return self.setdefault(state, [memory.root_of(r, None) or memory.plain(r) for r in rules])


def _function_of(rule: Any) -> Any:
    return rule[0] if isinstance(rule, tuple) else rule


def _is_a_value(rule: Any) -> bool:
    """Whether it is equal to itself when it is next asked for, and holds nothing that changes."""
    function = _function_of(rule) if type(rule) in (Phase, Part) else rule
    return getattr(function, "__closure__", True) is None


class Memory:
    """For one game and its options."""

    def __init__(self, blank: Encounter, learned: "Learned") -> None:
        self._blank, self._learned = blank, learned
        self.trusted = True
        """False once a rule has been `Inconstant`."""
        self.roots: dict[Hashable, Root] = {}
        self._plans: dict[Hashable, _Plans] = {}
        self._sorts: dict[Hashable, Sort] = {}
        self._strikes: dict[Prepared, Prepared] = {}
        self._failures: Counter[Hashable] = Counter()

    def state_of(self, who: Combatant) -> State:
        if (sort := self._sorts.get(key := (who.stats, who.pc, who.side))) is None:
            sort = self._sorts.setdefault(key, Sort(self._blank, who, self._learned.grow))
        return sort.state(who.body)

    def root_of(self, rule: Any, source: Source | None) -> Root | None:
        """For a rule that acts on a victim. None if it can't be a key."""
        try:
            root = self.roots.get(key := (rule, source) if source else rule)
        except TypeError:
            return None
        if root or not _is_a_value(rule):
            return root
        return self.plant(key, rule, _on_a_victim, _run_plainly)

    def plain(self, rule: Rule) -> Root:
        return Root(rule, _run_plainly)

    def plans_of(self, planner: Hashable) -> _Plans:
        """The rules that a planner lists for each state."""
        if (plans := self._plans.get(planner)) is None:
            plans = self._plans[planner] = _Plans(self, planner)
        return plans

    def root_of_work(self, work: Phase, views: int) -> Root:
        """For a function of the views of the table's `parties`."""
        if (root := self.roots.get(key := (work, views))) is None:
            root = self.plant(key, partial(self._on_views, *key), _by_itself, _work_plainly)
        return root

    def script(self, key: Hashable, command: Command) -> Root:
        """For one whose ids are places. Following it gives None if it has to be run instead."""
        return self.plant(key, command, script.perform)

    def _on_views(self, work: Phase, views: int) -> Any:
        result = work([*map(TracedView.at, range(views))])
        return self._shared(result) if isinstance(result, Prepared) else result

    def _shared(self, prepared: Prepared) -> Prepared:
        """One object for equal strikes, and for their equal parts."""
        known = self._strikes.setdefault(prepared, prepared)
        for part, name in (("rolling", "rolls_like"), ("landing", "lands_like")):
            if known is prepared and (key := getattr(known.strike, name, None)) is not None:
                alike = Prepared(known.strike, (part, key))
                setattr(known, part, self._strikes.setdefault(alike, alike))
        return known

    def plant(self, key: Hashable, rule: Any, perform: Perform, instead: Any = _give_up) -> Root:
        """`instead` takes the place of learning, for a rule that can't be traced."""

        def learn(root: Root, node: Node, seat: Seat) -> Ending:
            self._learned.runs += 1
            self._learned.size += _PATH
            outer, present.trace = present.trace, (trace := Trace(node, seat))
            try:
                result, halted = perform(rule, trace)
                if not isinstance(result, Hashable):
                    raise Untraceable
                return trace.end(root.ending(result, halted, trace.touched))
            except Untraceable:
                self._failures[_function_of(rule)] += 1
                root.learn, root.kind = instead, UNKNOWN
                raise Again from None
            except Inconstant:
                self.trusted = False
                raise Again from None
            finally:
                present.trace = outer

        self._learned.size += _PATH
        hopeless = self._failures and self._failures[_function_of(rule)] >= _PATIENCE
        return self.roots.setdefault(key, Root(rule, instead if hopeless else learn))


class Learned:
    """Every game's memory. It is only dropped between fights."""

    def __init__(self) -> None:
        self.runs = 0
        """How often a rule has been traced."""
        self.forget()

    def forget(self) -> None:
        self.size = 0
        self._memories: dict[Hashable, Memory] = {}

    def grow(self) -> None:
        self.size += 1

    def make_room(self) -> None:
        if self.size > _MOST:
            self.forget()

    def of(self, encounter: Encounter) -> Memory:
        if (memory := self._memories.get(key := (encounter.ruleset, encounter.options))) is None:
            memory = self._memories.setdefault(key, Memory(Encounter(*key, 0), self))
        return memory


LEARNED = Learned()
"""It outlives a rehearsal, so that the next what-if starts with all that this one found."""
atexit.register(gc.freeze)  # or Python would spend a second picking it apart
