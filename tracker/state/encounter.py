"""The state of an encounter. Every value is immutable, so undo only has to keep the old one."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.core.errors import nearest
from tracker.core.text import fold
from tracker.rules.attacks import Weapon
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import DEAD, Options, Points, Stats
from tracker.rules.verbs import Hazard

UNTITLED = "Untitled encounter"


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


Pools = tuple[tuple[str, int], ...]
"""The pools that are not at their start."""


def with_pool(pools: Pools, kind: Points, points: int) -> Pools:
    others = [each for each in pools if each[0] != kind.name]
    return tuple(sorted(others if points == kind.start else [*others, (kind.name, points)]))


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

    def pool(self, kind: Points) -> int:
        return dict(self.pools).get(kind.name, kind.start)

    def with_hazards(self, hazards: Iterable[Hazard]) -> Combatant:
        return self._replace(body=self.body._replace(hazards=tuple(hazards)))

    def apart(self, keeps: Callable[[Hazard], bool]) -> Combatant:
        """This combatant out of their encounter, with some of their hazards."""
        conditions = (each._replace(until="", of="") for each in self.body.conditions)
        hazards = tuple(each.as_own() for each in self.body.hazards if keeps(each))
        body = self.body._replace(conditions=in_order(set(conditions)), hazards=hazards, ticked=())
        return self._replace(body=body, acted=False, outside=(), zone="", initiative=())

    @property
    def dead(self) -> bool:
        return any(each.name == DEAD for each in self.body.conditions)

    @property
    def changes_with_time(self) -> bool:
        return not self.dead and bool(
            self.body.hazards or any(c.left for c in self.body.conditions)
        )

    @property
    def flags(self) -> list[str]:
        """The names of those that are on."""
        return [flag for flag in ("pc", "manual", "hidden", "acted") if getattr(self, flag)]


class Zone(NamedTuple):
    name: str
    hazards: tuple[Hazard, ...] = ()


class Timer(NamedTuple):
    label: str
    left: int


@dataclass(frozen=True, slots=True)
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
    """Which side took this round's latest turn, if anyone has taken one."""
    zones: tuple[Zone, ...] = ()
    pools: Pools = ()

    def pool(self, kind: Points) -> int:
        return dict(self.pools).get(kind.name, kind.start)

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
