"""Where rules can leave one combatant: exactly, or else by sampling."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from tracker.core import limits
from tracker.core.deadline import Progress
from tracker.core.errors import CannotTell
from tracker.play.actor import Halt
from tracker.play.explorer import Explorer
from tracker.play.random_dice import RandomDice
from tracker.play.victim import Rule, Victim
from tracker.state.encounter import Body, Combatant, Encounter

Bodies = dict[Body, float]


class Outcomes(NamedTuple):
    bodies: Bodies
    samples: int | None = None
    """How many plays it is from, if it is not exact."""


def share(chances: Sequence[float], of: int) -> float:
    """The chance of some of so many outcomes. Rounding never makes a possibility 0 or 1."""
    if len(chances) == of:
        return 1.0
    return min(max(math.fsum(chances), math.ulp(0)), math.nextafter(1, 0)) if chances else 0.0


def run(victim: Victim[Any], rule: Rule) -> Any:
    """Apply a rule to a victim whose roller gives one reading. Gives the rule's result."""
    with suppress(Halt):
        return rule(victim)
    return None


class Follower:
    """Follows one combatant, who is affected by nobody else."""

    def __init__(self, encounter: Encounter, who: Combatant, progress: Progress) -> None:
        self._who = who
        self._progress = progress
        self.explorer = Explorer(encounter, who, limits.FORECAST_BRANCHES)
        self.random = Random(0)
        self.victim: Victim[Any] = Victim(encounter, who, RandomDice(self.random))

    def after_rules(self, rules: Sequence[Rule]) -> Outcomes:
        try:
            return Outcomes(self.explored({self._who.body: 1.0}, rules))
        except CannotTell:
            ends = [self.sampled(self._who.body, rules) for _ in range(limits.CHANCE_SAMPLES)]
            return tallied(ends)

    def explored(self, bodies: Bodies, rules: Iterable[Rule]) -> Bodies:
        for rule in rules:
            after: Bodies = defaultdict(float)
            for body, chance in bodies.items():
                for path, (result, odds) in enumerate(self.explorer.paths(body, rule)):
                    if not path % 16:
                        self._progress(0)
                    after[result] += chance * odds
            if len(bodies := after) > limits.FORECAST_STATES:
                raise CannotTell
        return bodies

    def sampled(self, body: Body, rules: Iterable[Rule]) -> Body:
        self._progress(0)
        self.victim.load(body)
        for rule in rules:
            run(self.victim, rule)
        return self.victim.body()


def outlasting(body: Body, horizon: int) -> Body:
    """How long a condition lasts makes no difference if it outlasts the forecast."""
    if not any(each.left and each.left > horizon for each in body.conditions):
        return body
    conditions = (
        c._replace(left=None) if c.left and c.left > horizon else c for c in body.conditions
    )
    return body._replace(conditions=tuple(conditions))


def tallied(ends: Sequence[Body]) -> Outcomes:
    bodies: Bodies = defaultdict(float)
    for body in ends:
        bodies[body] += 1 / len(ends)
    return Outcomes(bodies, len(ends))
