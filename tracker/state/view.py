"""One combatant, for reading: their tracks, conditions and hazards."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

from tracker.core import daytime
from tracker.core.errors import unknown
from tracker.rules import gives
from tracker.rules.stats import DEAD, Points, Stats, Track
from tracker.rules.verbs.hazards import ASLEEP, DRAFT, Hazard
from tracker.rules.verbs.shelter import SHELTER, Shelter
from tracker.state import counters
from tracker.state.encounter import NOBODY, PARTY, Body, Combatant, Condition, Encounter, given

S = TypeVar("S", bound=Stats)
H = TypeVar("H", bound=Hazard)

EVERY_HAZARD = "*"


@lru_cache(maxsize=1024)
def _of_a_pc(stats: Stats) -> Stats:
    return stats.changed(**{k: v for k, v in stats.for_pcs if k not in stats.model_fields_set})


class View(Generic[S]):
    """What the screen, the reports and an attacker see. It can't roll, and changes no encounter."""

    def __init__(self, encounter: Encounter, who: Combatant) -> None:
        self.encounter = encounter
        self.ruleset = encounter.ruleset
        self.options: Any = encounter.options
        self.who = who
        self.stats: S
        """With what their conditions give laid over them."""
        self.noted: list[str] | None = None
        """For the log, once `watch` is called: why each changed stat that was read is as it is."""
        self.pc = who.pc
        self.consulted: set[str] = set()
        """The identities of the hazards that rules have asked after; `EVERY_HAZARD` for all."""
        self.saw_a_secret = False
        self._given: gives.Given = ()
        self._take_stats()
        self._slots = self.ruleset.slots
        self.load(who.body)

    @property
    def round(self) -> int:
        return self.encounter.round

    @property
    def narrative(self) -> bool:
        return self.encounter.narrative

    def load(self, body: Body) -> None:
        self._taken, self._lost, self._conditions, self._hazards, self.ticked = body
        if self._conditions or self._given:
            self._follow_conditions()

    def _follow_conditions(self) -> bool:
        """Bring the stats up to date. True if what the conditions give has changed."""
        for each in self._conditions:
            if each.gives:
                break
        else:
            if not self._given:
                return False
        before, self._given = self._given, given(self._conditions)
        if before != self._given:
            self._take_stats()
        return before != self._given

    def _take_stats(self) -> None:
        stats: Any = self.who.stats
        if self.pc and stats.for_pcs:
            stats = _of_a_pc(stats)
        if self._given:
            stats = gives.in_force(stats, self._given, self.ruleset)
        self._maxima = {} if self.who is NOBODY else self.ruleset.maxima(stats)
        if self._given and self.noted is not None:
            why = gives.reasons(self.who.stats, self._given, self.ruleset)
            stats = gives.Watched(stats, why, self.noted)
        self.stats = stats

    def watch(self) -> Self:
        self.noted = []
        if self._given:
            self._take_stats()
        return self

    def bonuses(self, roll: str) -> tuple[gives.Bonus, ...]:
        """What their conditions add to one of the game's `bonuses`."""
        return gives.bonuses(self._given, roll, self.ruleset) if self._given else ()

    @property
    def in_party(self) -> bool:
        return self.who.side == PARTY

    def body(self) -> Body:
        return Body(self._taken, self._lost, self._conditions, self._hazards, self.ticked)

    # Tracks

    @property
    def tracks(self) -> list[Track]:
        return list(self._maxima)

    def has_track(self, track: Track) -> bool:
        return track in self._maxima

    def taken(self, track: Track) -> int:
        return self._taken[self._slots[track]]

    def has_taken(self, track: Track, amount: int = 1) -> bool:
        """Whether it is this much or more. Odds can merge more for this than for `taken`."""
        return self.taken(track) >= amount

    def maximum(self, track: Track) -> int | None:
        most = self._maxima.get(track)
        return None if most is None else max(0, most - self._lost[self._slots[track]])

    def full_maximum(self, track: Track) -> int | None:
        """The maximum before any permanent loss."""
        return self._maxima.get(track)

    def left(self, track: Track) -> int:
        """How much more a track with a maximum can take."""
        return (self.maximum(track) or 0) - self.taken(track)

    def gauge(self, track: Track) -> str:
        shown = track.shown(self.taken(track), most := self.maximum(track))
        return f"{shown}" if most is None else f"{shown}/{most}"

    # Conditions

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """Exact chances merge more states for a rule that asks after conditions by name."""
        return self._conditions

    def has(self, name: str, source: str | None = None) -> bool:
        """Whether a condition was given, from any source or from this one."""
        for each in self._conditions:
            if each.name == name and (source is None or each.source == source):
                return True
        return False

    def level(self, name: str) -> int:
        """The highest level of a condition, and 0 without it."""
        return max([each.level for each in self._conditions if each.name == name], default=0)

    @property
    def dead(self) -> bool:
        return bool(self._conditions) and self.has(DEAD)

    @property
    def down(self) -> bool:
        """Whether a condition has taken them out of the fight."""
        return self.has_any(self.ruleset.felling)

    def has_any(self, names: Collection[str]) -> bool:
        return bool(self._conditions) and any(each.name in names for each in self._conditions)

    @property
    def can_use_a_turn(self) -> bool:
        return not self.has_any(self.ruleset.turn_skipping)

    @property
    def can_act(self) -> bool:
        return not self.has_any(self.ruleset.disabling)

    @property
    def has_secrets(self) -> bool:
        """Whether a secret hazard has given them a condition."""
        return bool(self.conditions) and any(each.secret for each in self.conditions)

    def condition_names(self, *, public: bool = False) -> list[str]:
        """Given and derived conditions, or only those that the players may know."""
        given = [each.name for each in self.conditions if not (public and each.secret)]
        derived = [k.name for k in self.ruleset.conditions if k.derived and k.derived(self)]
        return list(dict.fromkeys(given + derived))

    @property
    def senseless(self) -> bool:
        return any(kind.senseless and self.has(kind.name) for kind in self.ruleset.conditions)

    # Weapons and pools

    @property
    def weapons(self) -> tuple[Any, ...]:
        return self.who.weapons

    def counter(self, name: str) -> Points:
        if (kind := counters.find(name, self.encounter, self)) is None:
            raise unknown("pool or tally", name, (each.name for each in self.ruleset.pools))
        return kind

    def pool(self, name: str) -> int:
        """The points of a pool or a tally, their own or the encounter's, as the rule began."""
        kind = self.counter(name)
        return (self.who if kind.personal else self.encounter).pool(kind)

    def can_pay(self, name: str, points: int = 1) -> bool:
        due = counters.shares(self.counter(name), points, self, self.who.pool)
        return all(self.pool(kind.name) >= share for kind, share in due)

    # Hazards

    @property
    def hazards(self) -> tuple[Hazard, ...]:
        self.consulted.add(EVERY_HAZARD)
        return self._hazards

    @hazards.setter
    def hazards(self, hazards: tuple[Hazard, ...]) -> None:
        self.consulted.add(EVERY_HAZARD)
        self._hazards = hazards

    def running(self, kind: type[H]) -> list[H]:
        """The hazards of this class that have started, and aren't held off."""
        started = (each for each in self.hazards if not (each.starts_in or each.paused))
        return [each for each in started if isinstance(each, kind)]

    def why_paused(self, hazard: Hazard) -> str:
        """What should hold a hazard off them now, if anything should."""
        shelters = (each for each in self.hazards if isinstance(each, Shelter))
        if any(each.covers(hazard) for each in shelters):
            return SHELTER
        # What was running before the draft, such as an illness, doesn't start again after it.
        if self.options.draft and (hazard.paused or hazard == hazard.afresh()):
            return "" if isinstance(hazard, Shelter) else DRAFT
        return (
            ASLEEP if hazard.hours and not daytime.within(hazard.hours, self.encounter.time) else ""
        )

    def find(self, identity: str) -> Hazard | None:
        self.consulted.add(identity)
        for each in self._hazards:
            if not each.starts_in and each.identity == identity:
                self.saw_a_secret |= each.kept_secret
                return each
        return None
