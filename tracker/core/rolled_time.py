"""A duration in dice: `1d3` rounds, or `1d6x10m`. With a unit, as in `1d3h`, the d is days."""

import re
from typing import NamedTuple

from tracker.core import limits
from tracker.core.clock import LONGEST, ROUND, parse_duration
from tracker.core.dice import DiceSet, plain_dice
from tracker.core.errors import Refusal
from tracker.core.text import cite

_TYPED = re.compile(r"([+-]?)(\d*d\d+(?:[+-]\d+(?:d\d+)?)*)(?:[x×*](.+))?")


class RolledTime(NamedTuple):
    dice: DiceSet
    unit: int
    sign: str = ""
    """For a change to a time, as in `for=+1d3`."""

    def seconds(self, total: int) -> int:
        """What the dice come to, which is never less than one unit."""
        return max(1, total) * self.unit

    def typed(self, total: int) -> str:
        return f"{self.sign}{self.seconds(total)}s"

    @property
    def most(self) -> int:
        return sum(self.dice.sides) + self.dice.bonus


def rolled_time(value: object) -> RolledTime | None:
    """None for anything that isn't dice."""
    parts = _TYPED.fullmatch("".join(value.lower().split())) if isinstance(value, str) else None
    if parts is None:
        return None
    unit = parse_duration(parts[3]) if parts[3] else ROUND
    time = RolledTime(plain_dice(parts[2]), unit, parts[1])
    if time.seconds(time.most) > LONGEST:
        raise Refusal(f"A duration is at most {limits.YEARS} years, and {cite(value)} may be more.")
    return time
