"""The view and the victim that a traced rule gets. They hold nothing, and ask their trace."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from tracker.odds.recall.seats import TANGLED, Seat
from tracker.odds.recall.stand_ins import StandIn
from tracker.odds.recall.tracing import Place, Trace, Untraceable, present, seat_at
from tracker.odds.recall.trees import Ending, follow
from tracker.play.actor import PLAIN, Actor, Halt
from tracker.play.victim import Victim
from tracker.rules.gives import Bonus
from tracker.rules.stats import Track
from tracker.rules.trials import Trial
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Combatant, Condition, Encounter
from tracker.state.tracks import added
from tracker.state.view import H, View

_DEALINGS = 2_000


class Part(NamedTuple):
    """A function of a victim, as a rule of its own."""

    function: Callable[..., Any]
    given: tuple[Any, ...]
    named: tuple[tuple[str, Any], ...] = ()
    trial: Trial = PLAIN

    def __call__(self, victim: Victim[Any]) -> Any:
        if self.trial is not PLAIN:
            victim.trial = self.trial
        return self.function(victim, *self.given, **dict(self.named))


def _all_taken(place: Place, seat: Seat) -> tuple[int, ...]:
    return seat_at(place, seat).taken


def _taken(where: tuple[Place, int], seat: Seat) -> int:
    return seat_at(where[0], seat).taken[where[1]]


def _has_taken(given: tuple[int, int, int], seat: Seat) -> bool:
    place, slot, amount = given
    return seat.table.parties[place].taken[slot] >= amount  # type: ignore[no-any-return]


def _add(given: tuple[int, int, int | None], seat: Seat) -> bool:
    slot, amount, most = given
    seat.taken, over = added(seat.taken, slot, amount, most)
    return over


def _running(view: View[Any], kind: type[Hazard]) -> tuple[Hazard, ...]:
    return tuple(view.running(kind))


def _of_the_state(name: str) -> Any:
    read = attrgetter(name)
    return property(lambda self: self._trace.read(self._place, read))


def _method_of_the_state(method: Any) -> Any:
    return lambda self, *given: self._trace.read(self._place, method, *given)


class TracedView(View[Any]):
    """Someone whom a rule can see, by their place among the table's `parties`."""

    _place: Place
    noted = None
    saw_a_secret = False
    encounter: Any = StandIn(None, Encounter, is_who=False)

    def __init__(self, *_: object) -> None:
        raise Untraceable  # a rule is making a twin

    @staticmethod
    @cache
    def at(place: int) -> "TracedView":
        view = object.__new__(TracedView)
        view._place, view.who = place, StandIn(place, Combatant, is_who=True)  # type: ignore[assignment]
        return view

    _trace: Any = property(lambda self: present.trace)
    ruleset: Any = property(lambda self: self._trace.seat.table.ruleset)
    options: Any = property(lambda self: self._trace.seat.table.options)
    _slots: Any = property(lambda self: self.ruleset.slots)
    _taken: Any = property(lambda self: self._trace.ask(_all_taken, self._place))

    stats, pc, in_party = map(_of_the_state, ("stats", "pc", "in_party"))
    dead, has_secrets, ticked = map(_of_the_state, ("dead", "has_secrets", "ticked"))
    _conditions, _hazards, _lost = map(_of_the_state, ("_conditions", "_hazards", "_lost"))
    hazards = _hazards
    level, find = map(_method_of_the_state, (View.level, View.find))
    has_track, maximum = map(_method_of_the_state, (View.has_track, View.maximum))

    @property
    def _maxima(self) -> Any:  # type: ignore[override]
        return self.ruleset.maxima(self.stats)

    def has(self, name: str, source: str | None = None) -> bool:
        return self._trace.read(self._place, View.has, name, source)  # type: ignore[no-any-return]

    def has_any(self, names: Collection[str]) -> bool:
        return self._trace.read(self._place, View.has_any, frozenset(names))  # type: ignore[no-any-return]

    def bonuses(self, roll: str) -> tuple[Bonus, ...]:
        return self._trace.read(self._place, View.bonuses, roll)  # type: ignore[no-any-return]

    def running(self, kind: type[H]) -> list[H]:
        return [*self._trace.read(self._place, _running, kind)]

    def taken(self, track: Track) -> int:
        return self._trace.ask(_taken, (self._place, self._slots[track]))  # type: ignore[no-any-return]

    def has_taken(self, track: Track, amount: int = 1) -> bool:
        return self._trace.ask(_has_taken, (self._place, self._slots[track], amount))  # type: ignore[no-any-return]


class _Dealing:
    """One dealing with the pools, and what it did to each state of them."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._known: dict[Hashable, tuple[Any, Any]] = {}

    def do(self, seat: Seat) -> Any:
        table, who = seat.table, seat.frame
        now = table.encounter
        before = now.pools, now.counts, who.pools, who.counts, now.tallies, who.tallies, table.pcs
        if (known := self._known.get(before)) is None:
            result, _ = table.run_plainly(self._part, seat)
            who = seat.frame
            after = now.pools, now.counts, who.pools, who.counts
            if len(self._known) < _DEALINGS:
                self._known[before] = result, None if after == before[:4] else after
            return result
        if after := known[1]:
            table.change(pools=after[0], counts=after[1])
            if after[2:] != before[2:4]:
                table.edit(seat.id, pools=after[2], counts=after[3])
        return known[0]


@lru_cache(maxsize=1024)
def _dealing(part: Part, *counters_in_use: object) -> Any:
    return _Dealing(part)


def _plainly(part: Part, seat: Seat) -> Any:
    return seat.table.run_plainly(part, seat)


class _Bank:
    def __getattr__(self, name: str) -> Any:
        raise Untraceable


def _setter(name: str) -> Any:
    def change(self: "Traced", value: Any) -> None:
        self._trace.change(Part(setattr, (name, value)))

    return _of_the_state(name).setter(change)


def _changing(method: Any) -> Any:
    """It is worked out once for each state, unless it turns out to need more than that."""

    def change(self: "Traced", *given: Any, **named: Any) -> Any:
        part = Part(method, given, tuple(named.items()))
        answer = self._trace.change(part)
        return self._plainly(part) if answer is TANGLED else answer

    return change


def _plain(method: Any) -> Any:
    return lambda self, *given, **named: self._plainly(Part(method, given, tuple(named.items())))


def _banked(method: Any) -> Any:
    def deal(self: "Traced", *given: Any, **named: Any) -> Any:
        game, part = self.ruleset, Part(method, given, tuple(named.items()))
        tallies = game.tallies(self) if game.tallies else ()
        return self._trace.ask(_Dealing.do, _dealing(part, game, *tallies))

    return deal


class Traced(Victim[Any], TracedView):
    """A rule's own subject."""

    _place = lines = None
    _trace: Any = None
    roller: Any
    ruleset: Any = None
    options: Any = None
    _slots: Any = None
    bank: Any = _Bank()
    trial = PLAIN

    def __init__(self, *_: object) -> None:
        raise Untraceable

    @classmethod
    def of(cls, trace: Trace) -> "Traced":
        victim, table = object.__new__(cls), trace.seat.table
        victim._trace = victim.roller = trace
        victim.ruleset, victim.options, victim.source = table.ruleset, table.options, table.source
        victim._slots = table.ruleset.slots
        victim.who = StandIn(None, Combatant, is_who=True)  # type: ignore[assignment]
        return victim

    hazards, _hazards, ticked = map(_setter, ("_hazards", "_hazards", "ticked"))
    gain, deepen, impose = map(_changing, (Victim.gain, Victim.deepen, Victim.impose))
    lose, swap, restore_maximum = map(_changing, (Victim.lose, Victim.swap, Victim.restore_maximum))
    _become, _shed = map(_changing, (Victim.become, Victim.shed))
    lower_maximum, then = map(_plain, (Victim.lower_maximum, Actor.then))
    rested, clear_dose = map(_plain, (Actor.rested, Actor.clear_dose))
    can_spend, spend = map(_banked, (Actor.can_spend, Actor.spend))
    award, set_pool = map(_banked, (Actor.award, Actor.set_pool))

    def become(self, conditions: Iterable[Condition]) -> None:
        self._become(tuple(conditions))

    def shed(self, lost: Iterable[Condition]) -> None:
        self._shed(tuple(lost))

    def load(self, body: Any) -> None:
        raise Untraceable

    def pool(self, name: str) -> int:
        raise Untraceable  # only a copy of the encounter still has the points as the rule began

    def has_taken(self, track: Track, amount: int = 1) -> bool:
        return self._trace.has_taken(self._slots[track], amount)  # type: ignore[no-any-return]

    def _add(self, track: Track, amount: int) -> bool:
        return self._trace.ask(_add, (self._slots[track], amount, self.maximum(track)))  # type: ignore[no-any-return]

    def _plainly(self, part: Part) -> Any:
        self._trace.touch()
        value, halted = self._trace.ask(_plainly, part._replace(trial=self.trial))
        if halted:
            raise Halt
        return value

    def part(self, function: Any, /, *given: Any, **named: Any) -> Any:
        part, trace = Part(function, given, tuple(named.items()), self.trial), self._trace
        if self.roller is not trace or not (root := trace.seat.table.root_of(part)):
            return function(self, *given, **named)
        ending: Ending = trace.ask(follow, root)
        if ending.touched:
            trace.touch()
        if ending.halted:
            raise Halt
        return ending.value
