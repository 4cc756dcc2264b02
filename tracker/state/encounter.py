"""The state of an encounter. Every value is immutable, so undo only has to keep the old one."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from tracker.core.clock import DAY
from tracker.core.daytime import MORNING
from tracker.core.errors import nearest
from tracker.core.text import fold
from tracker.rules.abilities import Ability
from tracker.rules.attacks import Weapon
from tracker.rules.gives import Given
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import DEAD, FLED, Options, Points, Stats
from tracker.rules.tables import RandomTable
from tracker.rules.verbs.hazards import Hazard
from tracker.state.campaign import Campaign

UNTITLED = "Untitled encounter"
_NAME = attrgetter("name")


class Condition(NamedTuple):
    name: str
    source: str = ""
    """Tells apart two causes of one condition that end in different ways."""
    level: int = 1
    left: int | None = None
    """Seconds until it ends."""
    until: str = ""
    """The part of a turn that ends it sooner: `start`, `end`, or `ending` once that has begun."""
    of: str = ""
    """Whose turn that is, if not the bearer's."""
    secret: str = ""
    """The identity of the secret hazard that gave it."""
    gives: str = ""
    """The changes that hold for as long as it does."""
    test: str = ""
    """The stat of the Test that ends it, as each of its bearer's turns ends."""
    dn: int = 0
    testing: bool = False
    """A turn of theirs has started since it was given, so the next end brings that Test."""
    held_by: str = ""
    """The id of who has to be able to act for it to last."""
    held_with: str = ""
    """The ability that they have to sustain as well."""

    @property
    def cause(self) -> tuple[str, str]:
        return self.name, self.source

    @property
    def order(self) -> tuple[object, ...]:
        """Sorts the layers of one cause by how long they last."""
        return *self.cause, self.left or math.inf, self.until, self.of, self.level


def in_order(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    held = tuple(conditions)
    return held if len(held) < 2 else tuple(sorted(held, key=lambda each: each.order))


def given(conditions: Iterable[Condition]) -> Given:
    """The same condition twice doesn't stack: the one that lies on top counts."""
    return tuple({c.name: c.gives for c in reversed([*conditions]) if c.gives}.items())


Pools = tuple[tuple[str, int], ...]
"""The pools that are not at their start."""


def with_pool(pools: Pools, kind: Points, points: int) -> Pools:
    others = [each for each in pools if each[0] != kind.name]
    return tuple(sorted(others if points == kind.start else [*others, (kind.name, points)]))


def _points(pools: Pools, kind: Points) -> int:
    points = dict(pools).get(kind.name, kind.start)
    return points if kind.most is None else min(points, kind.most)


class Body(NamedTuple):
    """All of a combatant that rules can change, and so the state that odds branch on."""

    taken: tuple[int, ...]
    """One number for each of the ruleset's tracks."""
    lost: tuple[int, ...]
    """How far each track's maximum has been lowered for good."""
    conditions: tuple[Condition, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    ticked: tuple[str, ...] = ()
    """The identities of hazards that have ticked and ended since the clock last moved."""

    @classmethod
    def fresh(cls, tracks: int) -> Body:
        return cls((0,) * tracks, (0,) * tracks)


PARTY, FOES, NO_SIDE = "party", "foes", "none"


class Dose(NamedTuple):
    """It is kept outside the `Body`, since no rule depends on it."""

    seconds: int = 0
    amount: float = 0


class Combatant(NamedTuple):
    id: str
    """Made from the first name and kept through renames. Dice and log entries hang on it."""
    name: str
    stats: Stats
    body: Body
    pc: bool = False
    manual: bool = False
    hidden: bool = False
    acted: bool = False
    note: str = ""
    outside: tuple[str, ...] = ()
    """The identities of the scene's hazards that this combatant has been taken out of."""
    zone: str = ""
    weapons: tuple[Weapon, ...] = ()
    wielded: str = ""
    """The name of the weapon that they last used."""
    initiative: tuple[int, ...] = ()
    """Their score, and then what breaks a tie."""
    pools: Pools = ()
    given_side: str = ""
    abilities: tuple[Ability, ...] = ()
    tallies: tuple[Points, ...] = ()
    counts: Pools = ()
    """What is left of tallies and uses."""
    last_used: str = ""
    """The name of the ability that they last used."""
    dose: Dose = Dose()

    def pool(self, kind: Points) -> int:
        return _points(self.counts if kind.own else self.pools, kind)

    @property
    def side(self) -> str:
        return self.given_side or (PARTY if self.pc else FOES)

    @property
    def given(self) -> Given:
        return given(self.body.conditions)

    def with_hazards(self, hazards: Iterable[Hazard]) -> Combatant:
        return self._replace(body=self.body._replace(hazards=tuple(hazards)))

    def apart(self, keeps: Callable[[Hazard], bool]) -> Combatant:
        """This combatant out of their encounter, with some of their hazards."""
        conditions = (c._replace(until="", of="") for c in self.body.conditions if not c.held_by)
        hazards = tuple(h.as_own() for h in self.body.hazards if keeps(h) and not h.held_by)
        body = self.body._replace(conditions=in_order(set(conditions)), hazards=hazards, ticked=())
        return self._replace(body=body, acted=False, outside=(), zone="", initiative=())

    def has(self, names: frozenset[str]) -> bool:
        """Whether they have any of these conditions."""
        return not names.isdisjoint(map(_NAME, self.body.conditions))

    @property
    def dead(self) -> bool:
        return DEAD in map(_NAME, self.body.conditions)

    @property
    def fled(self) -> bool:
        return FLED in map(_NAME, self.body.conditions)

    @property
    def holders(self) -> set[str]:
        """The ids of those on whom a condition or a hazard of theirs depends."""
        held: tuple[Condition | Hazard, ...] = (*self.body.conditions, *self.body.hazards)
        return {each.held_by for each in held if each.held_by}

    @property
    def changes_with_time(self) -> bool:
        return not self.dead and bool(
            self.body.hazards or any(c.left or c.test or c.held_by for c in self.body.conditions)
        )

    @property
    def flags(self) -> list[str]:
        """The names of those that are on."""
        return [flag for flag in ("pc", "manual", "hidden", "acted") if getattr(self, flag)]


NOBODY = Combatant("*", "The scene", Stats.model_construct(), Body((), ()))
"""Who rolls the dice that are nobody's: a trap's, or the GM's own. They are never on the list."""


class Zone(NamedTuple):
    name: str
    hazards: tuple[Hazard, ...] = ()
    note: str = ""

    @property
    def stays_when_empty(self) -> bool:
        return bool(self.hazards or self.note)


class Timer(NamedTuple):
    label: str
    left: int
    times: int | None = 1
    """How often it has yet to run out. None for ever."""
    every: str = ""
    """The time between repeats as it was typed, since it may be dice."""
    then: str = ""
    note: str = ""


@dataclass(frozen=True)
class Encounter:
    ruleset: Ruleset
    options: Options
    seed: int
    name: str = UNTITLED
    round: int = 1
    seconds: int = 0
    narrative: bool = False
    """Whether the clock last moved by `wait`. Countdowns are then shown in minutes and hours."""
    wait_left: int = 0
    combatants: tuple[Combatant, ...] = ()
    scene: tuple[Hazard, ...] = ()
    timers: tuple[Timer, ...] = ()
    rolled: Mapping[str, int] = field(default_factory=dict)
    """How often commands have made each roll since the clock last moved."""
    dice_lead: int = 0
    """Seconds that a rewrite took out of the past. Their dice have been seen, and are skipped."""
    turn: str | None = None
    pc_went_last: bool | None = None
    """Whether the party's side took this round's latest turn, if anyone has taken one."""
    zones: tuple[Zone, ...] = ()
    pools: Pools = ()
    abilities: tuple[Ability, ...] = ()
    """The scene's, which have no user."""
    tallies: tuple[Points, ...] = ()
    counts: Pools = ()
    tables: tuple[RandomTable, ...] = ()
    note: str = ""
    campaign: Campaign = field(default_factory=Campaign)

    def changed(self, **fields: Any) -> Encounter:
        """As `dataclasses.replace`, which takes ten times as long."""
        new = object.__new__(Encounter)
        object.__setattr__(new, "__dict__", self.__dict__ | fields)
        return new

    def pool(self, kind: Points) -> int:
        return _points(self.counts if kind.own else self.pools, kind)

    @property
    def time(self) -> int:
        """The seconds since the midnight that began day 1."""
        zero = self.campaign.clock_zero
        return self.seconds + (MORNING if zero is None else zero)

    @property
    def day(self) -> int:
        return max(0, self.time) // DAY + 1

    def zone(self, name: str) -> Zone | None:
        return next((each for each in self.zones if fold(each.name) == fold(name)), None)

    def rounds_to_turn(self, who: Combatant | None) -> int:
        """How many rounds have to end for someone's next turn to be over."""
        return 2 if who and (who.acted or who.id == self.turn) else 1

    def find(self, id: str | None) -> Combatant | None:
        return next((each for each in self.combatants if each.id == id), None)

    def every_hazard(self) -> list[Hazard]:
        """The scene's, the zones', and then each combatant's."""
        zoned = (each for zone in self.zones for each in zone.hazards)
        return [
            *self.scene,
            *zoned,
            *(each for who in self.combatants for each in who.body.hazards),
        ]

    def held_conditions(self) -> list[str]:
        """The name of each condition that anyone has been given, once."""
        names = (each.name for who in self.combatants for each in who.body.conditions)
        return list(dict.fromkeys(names))


def similar_zone(name: str, zones: Iterable[Zone]) -> str | None:
    """The name of another zone that this one is a part of, or a likely slip for."""
    names = [each.name for each in zones if fold(each.name) != fold(name)]
    longer = (each for each in names if len(name) > 1 and fold(name) in fold(each))
    return next(longer, None) or nearest(name, names, 0.7)
