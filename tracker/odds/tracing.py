"""Running a rule while noting all that it reads, as one path of a decision tree.

A rule gets stand-ins for the combatant, the encounter and the views in an attack. Whatever it asks
of them becomes a question in the tree, so nothing is assumed of any game. A rule that asks what
can't be noted, or that keeps hold of its victim, is `Untraceable`, and is simply run each time.
"""

import threading
from bisect import bisect
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import accumulate
from operator import attrgetter
from types import MethodType
from typing import Any, NamedTuple, TypeVar

from tracker.core.errors import CannotTell
from tracker.play.victim import Victim
from tracker.rules.effects import Source
from tracker.rules.rolls import Roll
from tracker.state.encounter import Body, Combatant, Encounter
from tracker.state.view import View

T = TypeVar("T")
V = TypeVar("V")

READ, ROLL, BANK, END, UNTRACEABLE = range(5)
Node = tuple[int, Any, Any, Any]
"""Its kind, what to do there, the nodes that follow by what came of that, and its question."""
Tree = dict[Hashable, Node]

_OF_THE_SORT = frozenset(
    (
        *("ruleset", "options", "stats", "pc", "conditions", "has", "has_any", "level", "bonuses"),
        *("tracks", "has_track", "maximum", "down", "dead", "can_act", "can_use_a_turn"),
    )
)
"""What `_sort` settles about a view, so that one question serves for all of these."""


class Untraceable(BaseException):
    pass


class Subject:
    """One combatant while rules change them, and all else that those rules can reach."""

    def __init__(self, encounter: Encounter, who: Combatant, bank: Any = None) -> None:
        self.encounter, self.who, self.bank = encounter, who, bank
        self.source: Source | None = None
        self.later: tuple[tuple[str, Source], ...] = ()
        self.changed = False
        self.views: Sequence[View[Any]] = ()
        """Those of the attack in progress."""
        self.load(who.body)

    def load(self, body: Body) -> None:
        self.taken, lost, conditions, self.hazards, ticked = body
        self.rest = lost, conditions, ticked

    def body(self) -> Body:
        lost, conditions, ticked = self.rest
        return tuple.__new__(Body, (self.taken, lost, conditions, self.hazards, ticked))

    def victim(self, roller: Any = None) -> Victim[Any]:
        victim: Victim[Any] = Victim(self.encounter, self.who, roller)
        victim.load(self.body())
        victim.source, victim.bank = self.source, self.bank
        return victim


class Fork(NamedTuple):
    """A roll, with the values that its rule can get from it."""

    bounds: list[float]
    """Between one reading and the next, on a scale from 0 to 1."""
    branches: list[int]
    """For each reading, the place of its value."""
    values: list[Any]

    @classmethod
    def of(cls, roll: Roll[T], need: Callable[[T], Any]) -> "Fork":
        outcomes, places = roll.outcomes(), dict[Any, int]()
        branches = [places.setdefault(need(reading), len(places)) for reading, _ in outcomes]
        return cls(bounds_of(outcomes), branches, list(places))

    def branch(self, draw: float) -> int:
        return self.branches[bisect(self.bounds, draw)]


_BOUNDS = 512
_bounds: dict[int, tuple[object, list[float]]] = {}


def bounds_of(outcomes: Sequence[tuple[Any, float]]) -> list[float]:
    if (known := _bounds.get(id(outcomes))) is None:
        known = outcomes, list(accumulate([chance for _, chance in outcomes[:-1]]))
        if type(outcomes) is tuple:  # games keep theirs, and hashing one costs more than this
            if len(_bounds) >= _BOUNDS:
                _bounds.clear()
            _bounds[id(outcomes)] = known
    return known[1]


class Trace:
    """The roller of one traced run. It follows the tree, and adds the nodes that it lacks."""

    def __init__(self, subject: Subject, tree: Tree, key: Hashable, dice: Any) -> None:
        """`dice` say which rolls `can_list`, and `pick` a branch of each."""
        self.subject, self._dice = subject, dice
        self._tree, self._key = tree, key
        self._answers: dict[Hashable, Any] = {}

    def _node(self, kind: int, question: Any, make: Callable[[], Any]) -> Node:
        if (node := self._tree.get(self._key)) is None:
            node = self._tree.setdefault(self._key, (kind, make(), {}, question))
        if node[0] != kind or node[3] != question:
            raise Untraceable  # it depends on something that it wasn't given
        return node

    def read(self, *question: Any) -> Any:
        """The question is a function, and the arguments that go before the subject."""
        try:
            if question not in self._answers:
                ask: Any = question[0]
                hash(answer := ask(*question[1:], self.subject))
                node = self._node(READ, question, lambda: _asking(*question))
                self._tree, self._key, self._answers[question] = node[2], answer, answer
        except TypeError:
            raise Untraceable from None
        return self._answers[question]

    def do(self, make: Any, *arguments: Any) -> Any:
        """Deal with the bank. `make` gives the function that does it for a subject."""
        node = self._node(BANK, arguments, lambda: make(*arguments))
        self._tree, self._key = node[2], node[1](self.subject)
        return self._key

    def throw(self, victim: Any, roll: Roll[T], need: Callable[[T], V], by: Any) -> V:
        node = self._tree.get(self._key)
        if node is None or node[0] != ROLL:  # or `need` reads something, which then comes first
            try:
                if not self._dice.can_list(roll):
                    raise CannotTell
                fork = Fork.of(roll, need)
            except CannotTell:
                raise Untraceable from None
            node = self._node(ROLL, None, lambda: fork)
        self._tree, self._key = node[2], (branch := self._dice.pick(node[1]))
        return node[1].values[branch]  # type: ignore[no-any-return]

    def chose(self, victim: Any, name: str, again: bool, hint: bool, wise: bool) -> bool:
        return wise and self.subject.bank is not None

    def end(self, kind: int, result: Any = None, changes: Any = None) -> Node:
        node = self._tree[self._key] = kind, result, changes, None
        return node


def _asking(function: Any, *arguments: Any) -> Any:
    if function is _attribute and arguments[0] is None:
        return attrgetter(".".join(arguments[1:]))
    return partial(function, *arguments) if arguments else function


class _Present(threading.local):
    """What the stand-ins stand for."""

    subject: Subject
    trace: Trace | None = None


present = _Present()


def _real(place: int | None, part: str, subject: Subject) -> Any:
    whole = subject if place is None else subject.views[place]
    return getattr(whole, part) if part else whole


def _attribute(place: int | None, part: str, name: str, subject: Subject) -> Any:
    return _frozen(getattr(_real(place, part, subject), name))


def _call(place: int | None, part: str, name: str, given: Any, named: Any, subject: Subject) -> Any:
    return _frozen(_called(place, part, name, given, named, subject))


def _called(
    place: int | None, part: str, name: str, given: Any, named: Any, subject: Subject
) -> Any:
    arguments = [_real(*each, subject) if type(each) is _Path else each for each in given]
    return getattr(_real(place, part, subject), name)(*arguments, **dict(named))


def _frozen(value: Any) -> Any:
    return tuple(value) if type(value) is list else value


def _sort(place: int, subject: Subject) -> Hashable:
    view = subject.views[place]
    return view.stats, view.pc, view.conditions, view._lost


class _Path(NamedTuple):
    place: int | None
    """Among the views of the attack, or None for the subject's own."""
    part: str
    """`who`, `encounter`, or nothing for the view itself."""


class StandIn:
    """Stands for the combatant or the encounter of the rule in progress, or for one of its views.

    A strike that keeps one therefore sees the attack that it is used for, and not its first.
    """

    def __init__(self, place: int | None, part: str, **settled: Any) -> None:
        self.__dict__.update(settled, _path=_Path(place, part))

    def __getattr__(self, name: str) -> Any:
        (place, part), trace = self.__dict__["_path"], present.trace
        value = getattr(_real(place, part, present.subject), name)
        if trace is None:
            return value
        if name[0] == "_" or name == "combatants":
            raise Untraceable
        if not part and name in _OF_THE_SORT:
            trace.read(_sort, place)
        elif not part and name in ("who", "encounter"):
            return StandIn(place, name)
        elif type(value) is MethodType:
            return partial(self._ask, name)
        else:
            trace.read(_attribute, place, part, name)
        return value

    def _ask(self, name: str, /, *given: Any, **named: Any) -> Any:
        paths = tuple([each._path if type(each) is StandIn else each for each in given])
        (place, part), pairs = self._path, tuple(named.items())
        if present.trace:
            present.trace.read(_call, place, part, name, paths, pairs)
        return _called(place, part, name, paths, pairs, present.subject)

    def _whole(self) -> Any:
        if present.trace:
            raise Untraceable
        return _real(self._path.place, self._path.part, present.subject)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(_real(self._path.place, self._path.part, present.subject))

    def __eq__(self, other: object) -> bool:
        return self._whole() == other if self._path.part else self is other

    def __hash__(self) -> int:
        return hash(self._whole()) if self._path.part else id(self)

    def __iter__(self) -> Any:
        return iter(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())
