"""Radiation, with its permanent loss, coma and cancer."""

from math import isqrt

from rulesets.irradiated_fur.checks import (
    ONES_THAT_MATTER,
    Check,
    Thrown,
    bonus_dice,
    bonus_on_a_check,
    dice_of,
    roll_total,
)
from rulesets.irradiated_fur.harm import disturb
from rulesets.irradiated_fur.stats import CANCER, COMATOSE, STUN, Character
from tracker.api import DAY, Paced, PlainDice, count, key

MONTH = 30 * DAY
MISS_PER_PERMANENT_STUN = 5


class Radiation(Paced):
    """Radiation: a Health check at once and every round, against the root of the rads.

    Each point of a miss costs one stun, and each full five points one stun for good. Losing all
    stun is a coma. Three ones in one check give cancer, which kills in a Health die of months.

    Rulings: the root is rounded down, and a tie is safe. The permanent loss is part of the miss.
    The comatose check until their maximum is 0, and live. With option cancer=in-a-row, three ones
    in a row on the Health die count too, if each check misses. A month is 30 days.
    """

    verb = "rad"
    aliases = ("radiation",)
    title = "Radiation"
    examples = ("rad pcs rads=100", "rad Brock rads=400 bonus=1d6")
    ticks_on_attaching = True
    dose_unit = "rads"

    rads: int = key("Rads per minute", between=(1, 1_000_000_000))
    bonus: PlainDice | None = bonus_dice()
    ones: int = count("Checks in a row whose Health die showed 1")

    @property
    def dose_per_minute(self) -> int:
        return self.rads

    def tick(self, victim: Character) -> None:
        if not victim.maximum(STUN):
            return
        bonus, at_risk = bonus_on_a_check(victim, self.bonus), not victim.has(CANCER)
        by_a_run = at_risk and victim.options.cancer == "in-a-row"
        counting = by_a_run or (at_risk and victim.in_play)
        sides = dice_of(victim, "health") + bonus.sides
        ones_matter = by_a_run or (at_risk and len(sides) >= ONES_THAT_MATTER)
        target = isqrt(self.rads)
        root = f"√{self.rads}" + ("" if target**2 == self.rads else ", rounded down")
        check = Check("Health", sides, True, target, bonus.bonus, ones_matter, reason=root)

        def need(thrown: Thrown) -> tuple[int, int, bool]:
            miss = check.shortfall(thrown)
            in_a_row = self.ones + 1 if counting and miss and thrown.first_is_one else 0
            return miss, in_a_row, at_risk and thrown.ones == ONES_THAT_MATTER

        miss, ones, at_once = victim.roll_for(check, need)
        victim.update(self, ones=0 if at_once else ones % ONES_THAT_MATTER)
        if miss:
            for_good = miss // MISS_PER_PERMANENT_STUN
            if for_good:
                victim.explain(f"{miss} = {miss - for_good} Stun + {for_good} for good")
            victim.lower_maximum(STUN, for_good)
            victim.take(STUN, miss - for_good)
            disturb(victim)
            if not victim.left(STUN):
                victim.gain(COMATOSE)
        run = ones >= ONES_THAT_MATTER
        if at_once or (run and by_a_run):
            victim.say("three ones")
            months = roll_total(victim, "Months to live", (victim.stats.health,))
            victim.gain(CANCER, seconds=months * MONTH)
        elif run:
            victim.say("a third 1 in a row: cancer only with option cancer=in-a-row", private=True)

    def details(self) -> str:
        bonus = f" with +{self.bonus}" if self.bonus else ""
        return (
            f"{self.rads} {'rad' if self.rads == 1 else 'rads'}, target {isqrt(self.rads)}{bonus}"
        )

    def status(self, victim: Character) -> str:
        matters = self.ones and victim.options.cancer == "in-a-row"
        return self.summary() + (f", ones {self.ones}/{ONES_THAT_MATTER}" if matters else "")
