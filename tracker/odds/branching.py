"""Exact chances of any command: the table's own code, played once for each way that it can go.

A rule is explored once for each state of its combatant, and equal states merge between the commands
that follow from one another. Only a few combatants are followed at a time, since the rest of the
list can't change what befalls them.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from tracker.core import daytime, limits
from tracker.core.deadline import Progress
from tracker.core.errors import CannotTell
from tracker.play.explorer import Explorer, Forks
from tracker.play.roller import TableDice
from tracker.play.table import Command, Cue, Later, Table
from tracker.play.victim import Rule
from tracker.rules.effects import Source
from tracker.state.encounter import NOBODY, Body, Combatant, Encounter

_GONE = -1
_DEEPEST = 60
_COST_OF_A_PATH = 10
"""Playing a command once costs about as much as carrying this many chances."""
surroundings = attrgetter(
    *(each.name for each in fields(Encounter) if each.name not in ("combatants", "rolled"))
)


class Way(NamedTuple):
    """One outcome of some rules."""

    body: Body
    later: tuple[tuple[str, Source], ...]
    result: Any


class State(NamedTuple):
    encounter: int
    followed: tuple[int, ...]
    pending: tuple[Later | Cue, ...] = ()
    hit: frozenset[str] = frozenset()


States = dict[State, float]


class Known:
    """What has been worked out about one command, which serves everyone who is followed."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.ways: dict[Hashable, list[tuple[Way, float]]] = {}
        self._numbers: dict[Hashable, int] = {}
        self._by_identity: dict[int, int] = {}

    def number(self, value: Combatant | Encounter) -> int:
        """The same for equal values."""
        if (number := self._by_identity.get(id(value))) is None:
            key = surroundings(value) if isinstance(value, Encounter) else value
            if (number := self._numbers.setdefault(key, len(self.values))) == len(self.values):
                self.values.append(value)
                self._by_identity[id(value)] = number
        return number


class Branching(Table):
    logs = keeps_order = False

    def __init__(
        self, encounter: Encounter, followed: Sequence[str], known: Known, progress: Progress
    ) -> None:
        super().__init__(encounter, TableDice(blind=True), progress)
        self._followed = tuple(dict.fromkeys(id for id in followed if id != NOBODY.id))
        self._known, self._everyone = known, dict(self.combatants)
        self._forks = Forks()
        self._runs, self._work = limits.FORECAST_BRANCHES, 0
        self._states: States = {self._state(): 1.0}
        self.samples: int | None = None

    def follows(self, id: str) -> bool:
        return id in self._followed or id == NOBODY.id

    def do(self, command: Command) -> None:
        """Carry every state through a command. May be `CannotTell`."""
        self._states = self._after(self._states, command, 0)

    def each(self) -> Iterator[tuple[Table, float]]:
        """The table in each of its states, with the chance of that."""
        for state, chance in self._states.items():
            self._load(state)
            yield self, chance

    def _state(self) -> State:
        number, everyone = self._known.number, self.combatants
        followed = [number(everyone[id]) if id in everyone else _GONE for id in self._followed]
        return State(number(self.encounter), tuple(followed), self.pending, self.hit)

    def _load(self, state: State) -> None:
        values, everyone = self._known.values, self._everyone.copy()
        for id, number in zip(self._followed, state.followed, strict=True):
            if number == _GONE:
                everyone.pop(id, None)
            else:
                everyone[id] = values[number]
        self.encounter, self.combatants = values[state.encounter], everyone
        self.pending, self.hit, self.commands = state.pending, state.hit, 0

    def _after(self, states: States, command: Command, depth: int) -> States:
        groups: dict[tuple[Command, ...], States] = defaultdict(lambda: defaultdict(float))
        for state, chance in states.items():
            self.progress(0)
            forks = self._forks = Forks()
            while True:
                self._load(state)
                follow = tuple(command(self) or ())
                groups[follow][self._state()] += chance * forks.chance
                self._work += _COST_OF_A_PATH
                if self._work > limits.FORECAST_MOVES or depth > _DEEPEST:
                    raise CannotTell
                if not forks.turn():
                    break
        self.entries.clear()
        self.stop_reasons.clear()
        ends = groups.pop((), defaultdict(float))
        for follow, group in groups.items():
            for each in follow:
                group = self._after(group, each, depth + 1)
            for state, chance in group.items():
                ends[state] += chance
        if len(ends) > limits.FORECAST_STATES:
            raise CannotTell
        return ends

    def act(self, id: str, *rules: Rule, **for_the_log: Any) -> Any:
        if not self.follows(id):
            return None
        way = self._forks.take(self._ways, self.who(id), rules)
        if id != NOBODY.id:
            self.keep(id, way.body, way.later)
        return way.result

    def _ways(self, who: Combatant, rules: Sequence[Rule]) -> list[tuple[Way, float]]:
        now, known = self.encounter, self._known
        awake = tuple(daytime.within(h.hours, now.time) for h in who.body.hazards if h.hours)
        key = known.number(who), rules, self.source, now.options, now.zones, now.turn, awake
        if (ways := known.ways.get(key)) is None:
            ways = known.ways[key] = self._explore(who, rules)
        return ways

    def _explore(self, who: Combatant, rules: Sequence[Rule]) -> list[tuple[Way, float]]:
        explorer = Explorer(self.encounter, who, self._runs)
        victim, ways = explorer.victim, {Way(who.body, (), None): 1.0}
        victim.source = self.source
        for rule in rules:
            after: dict[Way, float] = defaultdict(float)
            for way, chance in ways.items():
                for path, (body, odds) in enumerate(explorer.paths(way.body, rule)):
                    after[Way(body, (*way.later, *victim.later), explorer.result)] += chance * odds
                    if not path % 32:
                        self.progress(0)
            ways = after
        self._runs = explorer.budget
        return list(ways.items())
