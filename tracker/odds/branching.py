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


States = dict[int, float]
"""The chance of each state, by its number."""
Follow = tuple[Command, ...]
Move = tuple[Follow, int, float]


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
        self._listed: list[State] = []
        self._numbers: dict[State, int] = {}
        self._moves: dict[Command, dict[int, list[Move]]] = defaultdict(dict)
        self._states: States = {self._state(): 1.0}
        self.samples: int | None = None

    def follows(self, id: str) -> bool:
        return id in self._followed or id == NOBODY.id

    def do(self, command: Command) -> None:
        """Carry every state through a command. May be `CannotTell`."""
        self._states = self._after(self._states, command, 0)
        self._moves.clear()

    def each(self) -> Iterator[tuple[Table, float]]:
        """The table in each of its states, with the chance of that."""
        for state, chance in self._states.items():
            self._load(state)
            yield self, chance

    def _state(self) -> int:
        number, everyone = self._known.number, self.combatants
        followed = [number(everyone[id]) if id in everyone else _GONE for id in self._followed]
        return self._number(State(number(self.encounter), tuple(followed), self.pending, self.hit))

    def _number(self, state: State) -> int:
        if (number := self._numbers.setdefault(state, len(self._listed))) == len(self._listed):
            self._listed.append(state)
        return number

    def _load(self, state_number: int) -> None:
        state = self._listed[state_number]
        values, everyone = self._known.values, self._everyone.copy()
        for id, number in zip(self._followed, state.followed, strict=True):
            if number == _GONE:
                everyone.pop(id, None)
            else:
                everyone[id] = values[number]
        self.encounter, self.combatants = values[state.encounter], everyone
        self.pending, self.hit, self.commands = state.pending, state.hit, 0

    def _after(self, states: States, command: Command, depth: int) -> States:
        if depth > _DEEPEST:
            raise CannotTell
        groups: dict[Follow, States] = defaultdict(lambda: defaultdict(float))
        if getattr(command, "alone", None) in self._followed:
            self._spread_alone(states, command, groups)
        else:
            self._spread(states, command, groups, self._moves[command] if depth else {})
        self.entries.clear()
        self.stop_reasons.clear()
        # The longest first, so that those which end alike merge before their ends are played.
        for length in range(max(map(len, groups), default=0), 0, -1):
            for follow in [each for each in groups if len(each) == length]:
                rest = groups[follow[1:]]
                for state, chance in self._after(groups.pop(follow), follow[0], depth + 1).items():
                    rest[state] += chance
        if len(groups[()]) > limits.FORECAST_STATES:
            raise CannotTell
        return groups[()]

    def _played(self, state: int, command: Command) -> list[Move]:
        self.progress(0)
        forks, moves = Forks(), []
        self._forks = forks
        while True:
            self._load(state)
            follow = tuple(command(self) or ())
            moves.append((follow, self._state(), forks.chance))
            self._count(_COST_OF_A_PATH)
            if not forks.turn():
                return moves

    def _count(self, work: int) -> None:
        self._work += work
        if self._work > limits.FORECAST_MOVES:
            raise CannotTell

    def _spread(
        self,
        states: States,
        command: Command,
        groups: dict[Follow, States],
        known: dict[int, list[Move]],
    ) -> None:
        ends = groups[()]
        for state, chance in states.items():
            if (moves := known.get(state)) is None:
                moves = known[state] = self._played(state, command)
            for follow, after, odds in moves:
                (groups[follow] if follow else ends)[after] += chance * odds
        self._count(len(states))

    def _spread_alone(self, states: States, command: Any, groups: dict[Follow, States]) -> None:
        """It is played once for all the states that differ only in the others."""
        place = self._followed.index(command.alone)
        alike: dict[Hashable, States] = defaultdict(dict)
        for number, chance in states.items():
            state = self._listed[number]
            alike[state._replace(followed=state.followed[place : place + 1])][number] = chance
        for group in alike.values():
            for follow, after, odds in self._played(first := next(iter(group)), command):
                ends, new = groups[follow], self._listed[after]
                for number, chance in group.items():
                    if after != first:
                        followed = list(self._listed[number].followed)
                        followed[place] = new.followed[place]
                        number = self._number(new._replace(followed=tuple(followed)))
                    ends[number] += chance * odds
                self._count(len(group))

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
