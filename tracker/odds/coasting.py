"""Following someone who needs a table only for what timers will do to them.

Between those moments their own rules are all that acts, so the quick methods carry the chances.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import TypeVar

from tracker.core.clock import ROUND
from tracker.core.deadline import Progress
from tracker.core.errors import CannotTell
from tracker.odds import at_the_table
from tracker.odds.at_the_table import Tables, needs_a_table
from tracker.odds.branching import Branching, Known
from tracker.odds.journey import Journey
from tracker.odds.moves import States
from tracker.odds.outcomes import Bodies
from tracker.odds.sampling import Samples
from tracker.odds.spread import Spread
from tracker.play import timeline
from tracker.play.table import Command
from tracker.play.timeline import PassTime
from tracker.state.encounter import NOBODY, Combatant, Encounter

T = TypeVar("T")


def following(
    encounter: Encounter,
    who: Combatant,
    seconds: int,
    work: Callable[[Tables], T],
    progress: Progress,
) -> T:
    """As `at_the_table.following`, for work that passes so much time. May be `CannotTell`."""
    if needs_a_table(encounter, who, within=0):
        return at_the_table.following(encounter, [who.id], work, progress)
    try:
        return work(Coasting(encounter, who.id, seconds, progress))
    except CannotTell:
        return work(Samples(encounter, [who.id], progress))


class Coasting(Branching):
    def __init__(self, encounter: Encounter, id: str, horizon: int, progress: Progress) -> None:
        super().__init__(encounter, [id], Known(), progress)
        self._id, self._horizon = id, horizon
        self._carriers: dict[Hashable, Spread | Journey] = {}
        self._has_begun = self._caught_up = False

    def follows(self, id: str) -> bool:
        """Once they have caught up, only the commands of timers reach them."""
        return id == NOBODY.id or (id == self._id and (not self._caught_up or self.commands > 0))

    def do(self, command: Command) -> None:
        if not isinstance(command, PassTime):
            super().do(command)
            return
        left = command.seconds
        while left:
            groups = self._groups()
            due = (timeline.shared_due(encounter) for encounter, _ in groups.values())
            time = PassTime(
                min([left, *(t for each in due for t in each)]), command.narrative, True
            )
            # The first round ends the turn that is under way, and makes the ticks that are held.
            if not self._has_begun or not self._coast(groups, time):
                time = PassTime(self._step(time), time.narrative, True)
                super().do(time)
            self._has_begun, left = True, left - time.seconds

    def _step(self, time: PassTime) -> int:
        due = (s for table, _ in self.each() for s in at_the_table._due(table, time.narrative))
        return min([time.seconds, *due]) if self._has_begun else ROUND

    def _groups(self) -> dict[tuple[int, Combatant | None], tuple[Encounter, Bodies]]:
        """The states that differ only in the body."""
        groups: dict[tuple[int, Combatant | None], tuple[Encounter, Bodies]] = {}
        for state, chance in self._states.items():
            self._load(state)
            who = self.combatants.get(self._id)
            key = state & self._around.mask, who and who._replace(body=NOBODY.body)
            _, bodies = groups.setdefault(key, (self.encounter, defaultdict(float)))
            bodies[who.body if who else NOBODY.body] += chance
        return groups

    def _coast(
        self, groups: dict[tuple[int, Combatant | None], tuple[Encounter, Bodies]], time: PassTime
    ) -> bool:
        """False if some state needs the table for this stretch, and then nothing has changed."""
        carried: list[tuple[int, States]] = []
        for (number, who), (encounter, bodies) in groups.items():
            if who is None or (after := self._carried(encounter, who, bodies, time)) is None:
                return False
            bits = self._packings[self._id].bits
            carried.append(
                (number, {number + bits(who._replace(body=b)): p for b, p in after.items()})
            )
        ends: States = defaultdict(float)
        self._caught_up = True
        for number, states in carried:
            if time.seconds in timeline.shared_due(self._encounters[number]):
                states = self._carry(states, time)
            else:  # only the clock moves, which is the same for them all
                ((moved, _),) = self._carry({next(iter(states)): 1.0}, time).items()
                later = (moved & self._around.mask) - number
                states = {state + later: chance for state, chance in states.items()}
            for state, chance in states.items():
                ends[state] += chance
        self._states, self._caught_up = ends, False
        return True

    def _carried(
        self, encounter: Encounter, who: Combatant, bodies: Bodies, time: PassTime
    ) -> Bodies | None:
        if time.narrative and encounter.ruleset.acts_on_turns:
            return None
        if not time.narrative and encounter.options.tick_timing == "turn":
            return None
        everyone = [who._replace(body=each) for each in bodies]
        if any(needs_a_table(encounter, each, within=0) for each in everyone):
            return None
        zone = encounter.zone(who.zone)
        lasting = zone and tuple(h for h in zone.hazards if not (h.lasts or h.starts_in))
        key = who, lasting, time.narrative and time.seconds
        if (carrier := self._carriers.get(key)) is None:
            carrier = self._carriers[key] = (
                Journey(encounter, everyone[0], time, self.progress, self._horizon)
                if time.narrative
                else Spread(encounter, everyone[0], self._horizon, self.progress)
            )
        if isinstance(carrier, Journey):
            return carrier.exactly(bodies)
        after = carrier.after_rounds(bodies, time.seconds // ROUND)
        return None if carrier.explorer.met_an_effect else after
