"""Poison."""

from typing import Literal

from rulesets.irradiated_fur.checks import bonus_dice, bonus_on_a_check, dice_of, roll_total
from rulesets.irradiated_fur.harm import lose_stun, lose_wounds
from rulesets.irradiated_fur.stats import DEBILITATED, PARALYZED, Character
from tracker.api import MINUTE, Dice, DiceSet, Hazard, PlainDice, key

STUN_PER_LEVEL = 5
INTENSITIES = {"1d6": "the weakest", "2d6": "", "2d8": "", "3d8": "", "4d12": "the strongest"}


def resist(victim: Character, intensity: DiceSet, bonus: DiceSet | None) -> int:
    """Intensity less a Health check is lost as stun. Gives the level of effect, or 0."""
    strength = victim.total(intensity, "Intensity")
    bonus = bonus_on_a_check(victim, bonus)
    stun = strength - roll_total(victim, "Health", dice_of(victim, "health"), bonus)
    if stun <= 0:
        victim.say("resisted")
        return 0
    level = stun // STUN_PER_LEVEL + 1
    victim.say(f"short by {stun}, so level {level}")
    lose_stun(victim, stun)
    return level


class Poison(Hazard):
    """Poison: its Intensity less a Health check is lost as stun, and sets the level.

    1 to 4 stun is level 1, 5 to 9 level 2, and so on. For each level, a destructive poison costs
    a wound, a debilitative one a die on actions, and a paralyzing one 1d6 minutes.

    Rulings: debilitation adds up, and lasts until you clear it. Of two paralyses, the later end
    counts.
    """

    verb = "poison"
    examples = ("poison Mallow paralyzing intensity=2d8",)
    ticks_on_attaching = True

    effect: Literal["destructive", "debilitative", "paralyzing"] = key(
        "The kind of poison",
        word=True,
        offers={
            "destructive": "a wound a level",
            "debilitative": "a die fewer a level",
            "paralyzing": "1d6 minutes a level",
        },
    )
    intensity: Dice = key("The Intensity dice, from 1d6 to 4d12", offers=INTENSITIES)
    bonus: PlainDice | None = bonus_dice()

    @property
    def ongoing(self) -> bool:
        return False

    def tick(self, victim: Character) -> None:
        victim.say(self.effect)
        if not (level := resist(victim, self.intensity, self.bonus)):
            return
        if self.effect == "destructive":
            lose_wounds(victim, level)
        elif self.effect == "debilitative":
            victim.deepen(DEBILITATED, level)
        else:
            minutes = victim.total(DiceSet((6,) * level), "minutes")
            victim.gain(PARALYZED, seconds=minutes * MINUTE)

    def details(self) -> str:
        return f"{self.effect} {self.intensity}"
