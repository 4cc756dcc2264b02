"""Exact chances of any command: the table's own code, played once for each way that it can go.

Equal states merge between the commands that follow from one another. A command that is `by_views`
looks at a body only through views and rules, which note what it asks after, so it is played once
for all the states that agree on that. Only a few combatants are followed at a time, since the rest
of the list can't change what befalls them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import fields
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from tracker.core import daytime, limits
from tracker.core.deadline import Progress
from tracker.core.errors import CannotTell
from tracker.odds.moves import Carrier, Moves, Paths, States, by_views
from tracker.odds.noting import Noting
from tracker.odds.packing import EVERYTHING, WHOLE, Cell, Packing, Part
from tracker.play.explorer import Explorer, Forks
from tracker.play.roller import TableDice
from tracker.play.table import Command, Table
from tracker.play.victim import Rule, Victim
from tracker.rules.effects import Source
from tracker.state.encounter import NOBODY, Body, Combatant, Encounter
from tracker.state.view import View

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


Ways = list[tuple[Way, float]]


class Known:
    """The ways of rules and what they asked after, which serve everyone who is followed."""

    def __init__(self) -> None:
        self.ways: dict[Hashable, tuple[Ways, set[Part]]] = {}


class Branching(Table):
    logs = keeps_order = False
    merges = True

    def __init__(
        self, encounter: Encounter, followed: Sequence[str], known: Known, progress: Progress
    ) -> None:
        super().__init__(encounter, TableDice(blind=True), progress)
        self._known, self._everyone = known, dict(self.combatants)
        self._forks = Forks()
        self._runs, self._work = limits.FORECAST_BRANCHES, 0
        places = count(2)
        self._around, self._under_way = Cell(0, surroundings(encounter)), Cell(1, ((), self.hit))
        self._encounters = {0: encounter}
        ids = dict.fromkeys(id for id in followed if id != NOBODY.id)
        self._packings = {id: Packing(encounter.ruleset, places) for id in ids}
        self._loaded: dict[str, tuple[Combatant | None, int]] = {}
        self._loaded_around = 0
        self._asked: dict[str, set[Part]] | None = None
        self._views: list[Noting] = []
        self._states: States = {self._state(): 1.0}
        self.samples: int | None = None

    def follows(self, id: str) -> bool:
        return id in self._packings or id == NOBODY.id

    def do(self, command: Command) -> None:
        """Carry every state through a command. May be `CannotTell`."""
        self._states = self._carry(self._states, command)

    def each(self) -> Iterator[tuple[Table, float]]:
        """The table in each of its states, with the chance of that."""
        for state, chance in self._states.items():
            self._load(state)
            yield self, chance

    def _state(self) -> int:
        if self.encounter is not self._encounters[around := self._loaded_around]:
            around = self._around.bits(surroundings(self.encounter))
            self._encounters.setdefault(around, self.encounter)
        state = around + self._under_way.bits((self.pending, self.hit))
        for id, packing in self._packings.items():
            who, (was, bits) = self.combatants.get(id), self._loaded.get(id, (None, 0))
            state += bits if who is was else packing.bits(who)
        return state

    def _load(self, state: int) -> None:
        everyone = self._everyone.copy()
        for id, packing in self._packings.items():
            who, _ = self._loaded[id] = packing.who(state), state & packing.mask
            if who:
                everyone[id] = who
            else:
                everyone.pop(id, None)
        self._loaded_around = state & self._around.mask
        self.encounter, self.combatants = self._encounters[self._loaded_around], everyone
        (self.pending, self.hit), self.commands = self._under_way.value(state), 0

    def _carry(self, states: States, command: Command) -> States:
        return Carrier(self._play, self._count).carry(states, command)

    def _play(self, state: int, command: Command, number: Callable[[Command], int]) -> Moves:
        self.progress(0)
        asked = self._asked = defaultdict(set) if by_views(command) else None
        forks = self._forks = Forks()
        self._views = []
        self._load(state)
        before = self.encounter, self.combatants, self.pending, self.hit
        paths: Paths = defaultdict(float)
        while True:
            self.combatants = dict(self.combatants)
            follow = tuple(map(number, command(self) or ()))
            same = (self.encounter, self.combatants, self.pending, self.hit) == before
            paths[follow, 0 if same else self._state() - state] += forks.chance
            self._count(_COST_OF_A_PATH)
            if not forks.turn():
                break
            (self.encounter, self.combatants, self.pending, self.hit), self.commands = before, 0
        self._asked = None
        self.entries.clear()
        self.stop_reasons.clear()
        if asked is None:
            return Moves(paths, WHOLE)
        for view in self._views:
            asked[view.who.id] |= view.asked()
        mask = self._around.mask + self._under_way.mask
        for id, packing in self._packings.items():
            mask |= packing.mask_of(asked[id])
        return Moves(paths, mask)

    def _count(self, work: int) -> None:
        self._work += work
        if self._work > limits.FORECAST_MOVES:
            raise CannotTell

    def view(self, id: str) -> View[Any]:
        if self._asked is None or id not in self._packings:
            return super().view(id)
        self._views.append(Noting(self.encounter, self.who(id)))
        return self._views[-1]

    def work_out(self, work: Any, views: Sequence[View[Any]]) -> Any:
        """What differs when it is made of other views may have kept them, to look at later."""
        made = work(views)
        if self._asked is not None and made != work([self.view(v.who.id) for v in views]):
            for id in self._packings:
                self._asked[id].add(EVERYTHING)
        return made

    def act(self, id: str, *rules: Rule, **for_the_log: Any) -> Any:
        if not self.follows(id):
            return None
        way = self._forks.take(self._ways, self.who(id), rules)
        if id != NOBODY.id:
            self.keep(id, way.body, way.later)
        return way.result

    def _ways(self, who: Combatant, rules: Sequence[Rule]) -> Ways:
        now, known = self.encounter, self._known.ways
        awake = tuple(daytime.within(h.hours, now.time) for h in who.body.hazards if h.hours)
        key = who, rules, self.source, now.options, now.zones, now.turn, awake
        if (found := known.get(key)) is None:
            found = known[key] = self._explore(who, rules)
        if self._asked is not None:
            self._asked[who.id] |= found[1]
        return found[0]

    def _explore(self, who: Combatant, rules: Sequence[Rule]) -> tuple[Ways, set[Part]]:
        explorer = Explorer(
            self.encounter, who, self._runs, Victim if self._asked is None else Noting
        )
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
        return list(ways.items()), victim.asked() if isinstance(victim, Noting) else {EVERYTHING}
