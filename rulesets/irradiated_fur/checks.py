"""Checks: a stat's die, plus the Race die, summed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from rulesets.irradiated_fur.stats import Character, Seen
from tracker.api import AnswerField, CannotTell, DiceSet, Result, Roll, aside, key

TESTS = (
    "health",
    "strength",
    "agility",
    "intelligence",
    "charm",
    "acrobatics",
    "race",
    "melee",
    "martial-arts",
    "firefight",
    "sniping",
    "feral",
)
ONES_THAT_MATTER = 3
_LARGEST_FORECAST_TOTAL = 400


class Thrown(NamedTuple):
    total: int
    ones: int
    """How many dice show 1, counted up to three."""
    first_is_one: bool


@dataclass
class Check(Roll[Thrown]):
    target: int | None = None
    bonus: int = 0
    ones_matter: bool = False
    is_test: bool = False
    """It passes or fails, where a check against a hazard is safe or misses."""
    reason: str = ""
    """Where the target comes from."""

    def read(self, faces: Sequence[int]) -> Thrown:
        return Thrown(sum(faces), min(faces.count(1), ONES_THAT_MATTER), faces[0] == 1)

    def read_word(self, word: str) -> Thrown:
        total, dice = self.called_total(word), len(self.sides)
        # Ruling: a total counts only the ones that it proves. Every other die shows 2 or more.
        return Thrown(total, min(max(0, 2 * dice - total), ONES_THAT_MATTER), total == dice)

    def outcomes(self) -> Sequence[tuple[Thrown, float]]:
        return _chances(self.sides)

    def shortfall(self, thrown: Thrown) -> int:
        return max(0, (self.target or 0) - thrown.total - self.bonus)

    def passes(self, reading: Thrown) -> bool | None:
        return None if self.target is None else not self.shortfall(reading)

    def fields(self) -> list[AnswerField]:
        return [] if self.ones_matter else [AnswerField.total(self.sides, self.bonus)]

    def answers(self) -> str:
        return super().answers() + (f", without the {self.bonus:+}" if self.bonus else "")

    def prompt(self) -> str:
        faces = " (give the faces, Health first, if any is a 1)" if self.ones_matter else ""
        return f"{self.label} {DiceSet(self.sides)}{self._against()}{faces}"

    def report(self, reading: Thrown, faces: Sequence[int]) -> str:
        text = f"{self.label} {self.shown_total(reading.total, faces)}{self._against()}"
        if self.target is None:
            return text
        miss = self.shortfall(reading)
        if self.is_test:
            return f"{text}, fails by {miss}" if miss else f"{text}, passes"
        return f"{text}, misses by {miss}" if miss else f"{text}, safe"

    def _against(self) -> str:
        bonus = f" {self.bonus:+}" if self.bonus else ""
        return bonus if self.target is None else f"{bonus} vs {self.target}{aside(self.reason)}"


@lru_cache(maxsize=256)
def _chances(sides: tuple[int, ...]) -> tuple[tuple[Thrown, float], ...]:
    if sum(sides) > _LARGEST_FORECAST_TOTAL:
        raise CannotTell
    ways = {Thrown(face, int(face == 1), face == 1): 1 for face in range(1, sides[0] + 1)}
    for size in sides[1:]:
        after: dict[Thrown, int] = defaultdict(int)
        for (total, ones, first), number in ways.items():
            for face in range(1, size + 1):
                after[Thrown(total + face, min(ones + (face == 1), ONES_THAT_MATTER), first)] += (
                    number
                )
        ways = after
    every = sum(ways.values())
    return tuple((thrown, number / every) for thrown, number in ways.items())


def dice_of(victim: Seen, stat: str) -> tuple[int, ...]:
    """The stat's die and the Race die, of which a combatant may lack either."""
    return tuple(
        die for die in (getattr(victim.stats, stat.replace("-", "_")), victim.stats.race) if die
    )


def roll_total(
    victim: Character, label: str, sides: tuple[int, ...], bonus: DiceSet | None = None
) -> int:
    more, flat = bonus or DiceSet()
    check = Check(label, sides + more, own=True, bonus=flat)
    return victim.roll_for(check, lambda thrown: thrown.total) + flat


def bonus_dice() -> Any:
    """The `bonus=` of a hazard or an action."""
    return key("Dice added to the check, for resistance or gear", None)


def added(who: Seen, roll: str, bonus: DiceSet | None = None) -> tuple[DiceSet, str]:
    """A bonus with what their conditions add to it, and those in words."""
    total, given = bonus or DiceSet(), who.bonuses(roll)
    for each in given:
        total = total.plus(each.dice, each.sign)
    return total, " ".join(map(str, given))


def bonus_on_a_check(victim: Character, bonus: DiceSet | None = None) -> DiceSet:
    total, why = added(victim, "tests", bonus)
    if why:
        victim.explain(why)
    return total


def make_test(victim: Character, stat: str, dn: int) -> Result:
    more, flat = bonus_on_a_check(victim)
    if not (sides := dice_of(victim, stat) + more):
        victim.say(f"has no {stat.capitalize()} die to roll, so fails")
        return Result(False)
    if victim.trial.opposed:
        return Result(True, roll_total(victim, stat.capitalize(), sides, DiceSet(bonus=flat)))
    check = Check(stat.capitalize(), sides, own=True, target=dn, bonus=flat)
    return Result(bool(victim.roll_for(check, check.passes)))


def initiative(victim: Character) -> tuple[int, ...]:
    """Agility and Race, plus Intelligence and half of Charm. Then what breaks a tie."""
    stats = victim.stats
    wits = stats.intelligence + stats.charm // 2
    victim.explain("Agility and Race" if stats.race else "Agility alone")
    score = roll_total(victim, "Agility", dice_of(victim, "agility")) + wits
    victim.explain(f"+ {wits} from Intelligence and Charm")
    victim.say(f"scores {score}")
    return score, stats.agility, stats.intelligence, stats.race or 0
