"""A victim whose every look at their own tracks and hazards is noted, and what changed of them."""

from collections.abc import Hashable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from tracker.core import limits
from tracker.odds.tracing import StandIn, Subject, Trace, Untraceable
from tracker.play.actor import Actor
from tracker.play.victim import Victim
from tracker.rules.effects import Source
from tracker.rules.stats import Period, Track
from tracker.rules.verbs import Hazard
from tracker.state import counters
from tracker.state.view import H

_SUMS = 500


def _all_taken(subject: Subject) -> Hashable:
    return subject.taken


def _taken(slot: int, subject: Subject) -> int:
    return subject.taken[slot]


def _against(slot: int, low: int, high: int, subject: Subject) -> int:
    return (subject.taken[slot] > high) - (subject.taken[slot] < low)


def all_hazards(subject: Subject) -> Hashable:
    return subject.hazards


def hazard_called(identity: str, subject: Subject) -> Hazard | None:
    for each in subject.hazards:
        if each.identity == identity and not each.starts_in:
            return each
    return None


def hazards_of(kind: type[Hazard], subject: Subject) -> Hashable:
    return tuple([each for each in subject.hazards if kind in type(each).__mro__])


def _rest(period: Period, subject: Subject) -> None:
    subject.victim().rested(period)


class _Dealings:
    """One dealing with the pools, and what it did for each state of them."""

    def __init__(self, method: Any, arguments: tuple[Any, ...]) -> None:
        self._method, self._arguments = method, arguments
        self._known: dict[Hashable, tuple[Any, Hashable]] = {}

    def __call__(self, subject: Subject) -> Any:
        bank, id = subject.bank, subject.who.id
        key = (before := bank.counters(id)), bank.encounter.tallies, bank.player_characters()
        if known := self._known.get(key):
            if known[1]:
                bank.set_counters(id, known[1])
            return known[0]
        result = self._method(subject.victim(), *self._arguments)
        if len(self._known) < _SUMS:
            self._known[key] = result, None if (after := bank.counters(id)) == before else after
        return result


@lru_cache(maxsize=1024)
def _dealings(method: Any, arguments: tuple[Any, ...], *counters_in_use: object) -> _Dealings:
    return _Dealings(method, arguments)


class _Closed:
    """A traced rule reaches the bank only through the methods that note it."""

    def __getattr__(self, name: str) -> Any:
        raise Untraceable


class Changes(NamedTuple):
    """What one path of a rule does to anyone who could have taken it."""

    tracks: tuple[tuple[int, int, int], ...]
    """A slot, 1 if it keeps what it had or else 0, and what is added."""
    rest: Any
    hazards: tuple[Hazard, ...] | None
    swaps: tuple[tuple[str, Hazard | None], ...]
    later: tuple[tuple[str, Source], ...]

    def make(self, subject: Subject) -> None:
        tracks, subject.rest, hazards, swaps, later = self
        subject.changed = True
        if tracks:
            taken = list(subject.taken)
            for slot, keeps, more in tracks:
                taken[slot] = taken[slot] * keeps + more
            subject.taken = tuple(taken)
        if hazards is not None:
            subject.hazards = hazards
        for identity, new in swaps:
            held = subject.hazards
            for place, each in enumerate(held):
                if each.identity == identity and not each.starts_in:
                    subject.hazards = held[:place] + ((new,) if new else ()) + held[place + 1 :]
                    break
        if later:
            subject.later += later


class Traced(Victim[Any]):
    """Any use of `_taken` or `_hazards` reads the whole of it. The methods here read less."""

    def __init__(self, trace: Trace) -> None:
        subject, self._trace = trace.subject, trace
        self._noting = False
        self._fixed: set[int] = set()
        """The slots whose value is the same for all who come this way."""
        self._whole = False
        """The same, for the hazards."""
        self._swaps: dict[str, Hazard | None] = {}
        now, who = subject.encounter, subject.who
        encounter: Any = StandIn(None, "encounter", ruleset=now.ruleset, options=now.options)
        me: Any = StandIn(None, "who", stats=who.stats, pc=who.pc, body=subject.body())
        super().__init__(encounter, me, trace)
        del me.body
        self.source, self.bank, self._noting = subject.source, subject.bank and _Closed(), True

    def changes(self) -> Changes | None:
        subject = self._trace.subject
        tracks = [
            (slot, 0, new) if slot in self._fixed else (slot, 1, new - old)
            for slot, (old, new) in enumerate(zip(subject.taken, self._own_taken, strict=True))
            if slot in self._fixed or old != new
        ]
        rest = self._lost, self.conditions, self.ticked
        hazards = self._own_hazards if self._whole else None
        swaps = () if self._whole else tuple(self._swaps.items())
        if tracks or self._whole or swaps or self.later or rest != subject.rest:
            return Changes(tuple(tracks), rest, hazards, swaps, tuple(self.later))
        return None

    def _quietly(self, method: Any, *arguments: Any) -> Any:
        self._noting = False
        try:
            return method(self, *arguments)
        finally:
            self._noting = True

    # Tracks

    @property
    def _taken(self) -> tuple[int, ...]:
        if self._noting:
            self._trace.read(_all_taken)
        return self._own_taken

    @_taken.setter
    def _taken(self, taken: tuple[int, ...]) -> None:
        if self._noting:
            self._fixed.update(range(len(taken)))
        self._own_taken = taken

    def taken(self, track: Track) -> int:
        slot = self._slots[track]
        if self._noting and slot not in self._fixed:
            self._trace.read(_taken, slot)
        return self._own_taken[slot]

    def _compare(self, track: Track, low: int, high: int) -> int:
        """Note only whether what is taken now lies below these bounds, within them or above."""
        if (slot := self._slots[track]) in self._fixed:
            return 0
        added = self._own_taken[slot] - self._trace.subject.taken[slot]
        return self._trace.read(_against, slot, low - added, high - added)  # type: ignore[no-any-return]

    def has_taken(self, track: Track, amount: int = 1) -> bool:
        self._compare(track, amount, 2 * limits.NUMBER)
        return self._own_taken[self._slots[track]] >= amount

    def take(self, track: Track, amount: int) -> bool:
        if amount and self.has_track(track):
            most = self.maximum(track)
            if self._compare(track, -amount, (limits.NUMBER if most is None else most) - amount):
                self._fixed.add(self._slots[track])
        return self._quietly(Victim.take, track, amount)  # type: ignore[no-any-return]

    # Hazards

    @property
    def _hazards(self) -> tuple[Hazard, ...]:
        if self._noting and not self._whole:
            self._trace.read(all_hazards)
        return self._own_hazards

    @_hazards.setter
    def _hazards(self, hazards: tuple[Hazard, ...]) -> None:
        self._whole |= self._noting
        self._own_hazards = hazards

    def find(self, identity: str) -> Hazard | None:
        if not self._whole:
            self._trace.read(hazard_called, identity)
        return self._quietly(Victim.find, identity)  # type: ignore[no-any-return]

    def running(self, kind: type[H]) -> list[H]:
        if not self._whole:
            self._trace.read(hazards_of, kind)
        return self._quietly(Victim.running, kind)  # type: ignore[no-any-return]

    def swap(self, old: Hazard, new: Hazard | None) -> None:
        identity = old.identity
        alike = not new or (type(new), new.identity, new.starts_in) == (type(old), identity, None)
        if self._whole or not alike or self.find(identity) != old:
            super().swap(old, new)
        else:
            self._quietly(Victim.swap, old, new)
            self._swaps[identity] = new

    # Pools are changed for real, whether the rule is run or recalled

    def _bank(self, method: Any, *arguments: Any) -> Any:
        if not self.bank:
            return method(self, *arguments)
        return self._trace.do(_dealings, method, arguments, self.ruleset, *counters.tallies(self))

    def can_spend(self, name: str) -> bool:
        return bool(self._bank(Actor.can_spend, name))

    def spend(self, name: str, points: int = 1) -> bool:
        return bool(self._bank(Actor.spend, name, points))

    def award(self, name: str) -> None:
        self._bank(Actor.award, name)

    def set_pool(self, name: str, points: int) -> None:
        self._bank(Actor.set_pool, name, points)

    def rested(self, period: Period) -> None:
        if self.bank:
            self._trace.do(partial, _rest, period)
