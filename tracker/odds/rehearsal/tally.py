"""What fights came to. All of it is whole numbers, so tallies add up the same in any order."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

Verdict = Literal["won", "lost", "undecided"]
VERDICTS: tuple[Verdict, ...] = ("won", "lost", "undecided")

_Z = 1.96
"""Standard errors to either side, for 95% confidence."""


@dataclass
class Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    """How many fights took each number of rounds."""
    down: Counter[str] = field(default_factory=Counter)
    """By id, in how many fights each was down at any time."""
    dead: Counter[str] = field(default_factory=Counter)
    harm: Counter[tuple[bool, str]] = field(default_factory=Counter)
    """Points of harm, by whether the party's side took them and by their cause."""
    attacks: int = 0
    deaths: int = 0
    """In how many fights someone of the party's side died."""
    losses: Counter[int] = field(default_factory=Counter)
    """As `rounds`, for the fights that were lost."""
    examples: dict[int, int] = field(default_factory=dict)
    """For each of those lengths, the number of the first such fight."""

    def count(
        self,
        number: int,
        verdict: Verdict,
        rounds: int,
        down: Iterable[str],
        dead: Iterable[str],
        *,
        death: bool,
    ) -> None:
        self.verdicts[verdict] += 1
        self.rounds[rounds] += 1
        self.deaths += death
        for counter, ids in ((self.down, down), (self.dead, dead)):
            for id in ids:
                counter[id] += 1
        if verdict == "lost":
            self.losses[rounds] += 1
            self.examples.setdefault(rounds, number)

    def __add__(self, other: "Tally") -> "Tally":
        sums = {k: v + vars(other)[k] for k, v in vars(self).items() if k != "examples"}
        both = sorted([*self.examples.items(), *other.examples.items()], reverse=True)
        return Tally(**sums, examples=dict(both))

    @property
    def fights(self) -> int:
        return self.verdicts.total()

    def share(self, number: int) -> float:
        return number / self.fights

    def margin(self, number: int) -> float:
        """How far off that share may be. Wilson's interval, as it isn't 0 for none or all."""
        fights, share = self.fights, self.share(number)
        centre = (number + _Z**2 / 2) / (fights + _Z**2)
        half = _Z * math.sqrt(number * (1 - share) + _Z**2 / 4) / (fights + _Z**2)
        return abs(centre - share) + half

    @property
    def median_rounds(self) -> int:
        return _median(self.rounds)

    @property
    def typical_loss(self) -> int | None:
        """The number of a lost fight of the median length."""
        return self.examples[_median(self.losses)] if self.losses else None


def _median(counts: Counter[int]) -> int:
    values = sorted(counts)
    so_far = accumulate(counts[each] for each in values)
    return next(n for n, some in zip(values, so_far, strict=True) if 2 * some >= counts.total())
