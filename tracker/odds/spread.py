"""Exact odds: a probability for every state, carried through the real rules phase by phase.

Equal states merge after each phase of a round. What makes this quick is that a tick seldom looks
at any hazard but its own, or at every track and condition, so its outcomes are worked out once and
serve every state that differs only in the rest. The victim notes what each rule asks after, so this
is never assumed.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from functools import partial
from itertools import count
from operator import attrgetter
from typing import Any, cast

from tracker.core import limits
from tracker.core.clock import ROUND
from tracker.core.deadline import Progress
from tracker.core.errors import CannotTell
from tracker.odds.noting import Noting
from tracker.odds.outcomes import Bodies, outlasting, share
from tracker.odds.packing import ByMask, Packing
from tracker.play import phases
from tracker.play.explorer import Explorer
from tracker.play.phases import Phase
from tracker.rules.stats import DEAD
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Body, Combatant, Condition, Encounter
from tracker.state.view import View

Hazards = tuple[Hazard, ...]
States = dict[Hazards, dict[int, float]]
"""The chance of each state: its hazards, then the number of the rest of its body."""
Moves = list[tuple[Hazards | None, list[tuple[int, float]]]]
"""The states that a phase leads to, by the hazards that it leaves. None is for the dead."""

Changes = list[tuple[Hazards | None, list[tuple[int | None, float]]]]
"""The same, with what is added to the packed state. None leaves a corpse."""

_CORPSE = 0


_without_hazards = attrgetter(*(field for field in Body._fields if field != "hazards"))


def no_states() -> States:
    return defaultdict(lambda: defaultdict(float))


class Spread:
    """Carries the chance of each state of one combatant through phases."""

    def __init__(
        self, encounter: Encounter, who: Combatant, horizon: int, progress: Progress
    ) -> None:
        self.explorer = Explorer(encounter, who, limits.FORECAST_BRANCHES, Noting)
        self._victim = cast(Noting, self.explorer.victim)
        self.progress = progress
        self.done = 0.0
        self.moved = 0
        self.horizon = horizon
        """The seconds that will be looked ahead."""
        self.numbers: dict[tuple[object, ...], int] = {}
        self.bodies = [who.body]  # the first is a stand-in for every corpse, and is never read
        self.moves: dict[tuple[Phase, Hazards, bool], dict[int, Moves | None]] = defaultdict(dict)
        self.conditions = [{DEAD}]
        self._who, self._packing = who, Packing(encounter.ruleset, count())
        self._packed = [0]
        self._unpacked: dict[int, int] = {}
        self._changes: dict[tuple[Phase, Hazards, bool], ByMask[Changes]] = defaultdict(ByMask)

    def number(self, body: Body) -> int:
        """The same number for bodies that differ only in their hazards."""
        rest = _without_hazards(body)
        number = self.numbers.get(rest)
        if number is None:
            number = self.numbers[rest] = self._new_number(body)
        return number

    def _new_number(self, body: Body) -> int:
        if (plain := outlasting(body, self.horizon)) is not body:
            return self.number(plain)
        conditions = body.conditions
        if any(each.name == DEAD and not each.left for each in conditions):
            return _CORPSE
        self.bodies.append(body)
        self.conditions.append({each.name for each in conditions})
        self._packed.append(self._packing.bits(self._who._replace(body=body._replace(hazards=()))))
        self._unpacked[self._packed[-1]] = len(self.bodies) - 1
        return len(self.bodies) - 1

    def _number_of(self, packed: int) -> int:
        if (number := self._unpacked.get(packed)) is None:
            who = self._packing.who(packed)
            assert who
            number = self.number(who.body)
        return number

    def _moves(self, phase: Phase, number: int, hazards: Hazards, whole: bool) -> Moves | None:
        """None if the phase was shown only its own hazard, and asked after another."""
        if number == _CORPSE:
            return [(None, [(_CORPSE, 1.0)])]
        state, known = self._packed[number], self._changes[phase, hazards, whole]
        if (changes := known.get(state)) is None:
            changes = self._explore(phase, number, hazards, whole)
            known.put(state, self._packing.mask_of(self._victim.asked()), changes)
        return [
            (left, [(_CORPSE if n is None else self._number_of(state + n), p) for n, p in results])
            for left, results in changes
        ] or None

    def _explore(self, phase: Phase, number: int, hazards: Hazards, whole: bool) -> Changes:
        self._victim.forget()
        consulted, packed = self._victim.consulted, self._packed
        after: dict[Hazards | None, dict[int | None, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        paths = self.explorer.paths(self.bodies[number]._replace(hazards=hazards), phase)
        for path, (body, chance) in enumerate(paths):
            if not whole and not consulted <= {phase.about}:
                return []
            if not path % 16:
                self.progress(self.done)
            result = self.number(body)
            change = None if result == _CORPSE else packed[result] - packed[number]
            after[None if DEAD in self.conditions[result] else body.hazards][change] += chance
        return [(left, list(results.items())) for left, results in after.items()]

    def apply(self, phase: Phase, states: States) -> States:
        after = no_states()
        for hazards, chances in states.items():
            at = next(
                (n for n, h in enumerate(hazards) if not h.starts_in and h.identity == phase.about),
                len(hazards),
            )
            own = hazards[at : at + 1]
            # Outcomes of the phase when shown its own hazard alone, and when shown them all.
            seen_alone, seen_whole = self.moves[phase, own, False], self.moves[phase, hazards, True]
            spliced: dict[Hazards | None, dict[int, float]] = {}
            for place, (number, chance) in enumerate(chances.items()):
                if not place % 32:
                    self.progress(self.done)
                if number not in seen_alone:
                    seen_alone[number] = self._moves(phase, number, own, whole=False)
                if seen_alone[number] is None and number not in seen_whole:
                    seen_whole[number] = self._moves(phase, number, hazards, whole=True)
                for left, results in seen_alone[number] or seen_whole[number] or ():
                    if left is None or seen_alone[number] is None:
                        target = after[left or ()]
                    elif (known := spliced.get(left)) is not None:
                        target = known
                    else:
                        target = spliced[left] = after[hazards[:at] + left + hazards[at + 1 :]]
                    self.moved += len(results)
                    for result, odds in results:
                        target[result] += chance * odds
            self._check_size(after)
        return after

    def _check_size(self, states: States) -> None:
        many = sum(map(len, states.values())) > limits.FORECAST_STATES
        if many or self.moved > limits.FORECAST_MOVES:
            raise CannotTell

    def start(self, body: Body) -> States:
        return {body.hazards: {self.number(body): 1.0}}

    def follow(self, planner: Callable[[View[Any]], tuple[Phase, ...]], states: States) -> States:
        """Apply to each state the phases that its hazards call for."""
        victim = self.explorer.victim
        plans: dict[tuple[Phase, ...], States] = defaultdict(dict)
        for hazards, chances in states.items():
            victim.hazards = hazards
            plans[planner(victim)][hazards] = chances
        after = no_states()
        for plan, group in plans.items():
            for phase in plan:
                group = self.apply(phase, group)
            merge(group, after)
        self._check_size(after)
        return after

    def round(self, states: States, parts: Sequence[str] = ("start", "end")) -> States:
        """On to the next round, after the parts of their turn that are still to come."""
        view = self.explorer.victim
        for at in parts if view.ruleset.acts_on_turns and not view.who.fled else ():
            states = self.follow(partial(phases.of_turn, at=at), states)
        return self.follow(lambda each: phases.of_moment(each, ROUND, False), states)

    def after_rounds(self, bodies: Bodies, rounds: int) -> Bodies:
        states, after = no_states(), dict[Body, float]()
        for body, chance in bodies.items():
            if (number := self.number(body)) == _CORPSE:
                after[body] = chance
            else:
                states[body.hazards][number] += chance
        for _ in range(rounds):
            states = self.round(states)
        corpse = self.bodies[_CORPSE]._replace(conditions=(Condition(DEAD),))
        for hazards, chances in states.items():
            for number, chance in chances.items():
                body = (corpse if number == _CORPSE else self.bodies[number])._replace(
                    hazards=hazards
                )
                after[body] = after.get(body, 0) + chance
        return after

    def chance(self, states: States, conditions: Set[str]) -> float:
        """The chance of having any of these conditions. Rounding never makes it 0 or 1."""
        every = [state for chances in states.values() for state in chances.items()]
        chances = [chance for number, chance in every if self.conditions[number] & conditions]
        return share(chances, len(every))


def merge(states: States, into: States) -> None:
    for hazards, chances in states.items():
        target = into[hazards]
        for number, chance in chances.items():
            target[number] += chance
