"""Radiation, the poisoning and Corruption that it can bring, and detecting it."""

from typing import Literal, Self

from pydantic import model_validator

from rulesets.wrath_and_glory.blows import suffer
from rulesets.wrath_and_glory.harm import D3, D6, MORTAL, mortal_wounds
from rulesets.wrath_and_glory.stats import CORRUPTION, RUIN, STAGGERED, Character
from rulesets.wrath_and_glory.testing import bonus_dice, dn_and_bonus, passes, roll_test
from tracker.api import ROUND, Action, Duration, Hazard, Paced, Refusal, count, dice, key

GENTLE_BELOW = 4
UNAIDED_DN = 9
POISONING = {"light": (3, dice("1")), "moderate": (5, D3), "intense": (7, D6)}


def _corruption_level(victim: Character) -> int:
    """0 up to 5 points, and one more for each five after that."""
    return min(4, max(0, victim.taken(CORRUPTION) - 1) // 5)


def _resist_corruption(victim: Character, dn: int, bonus: int = 0) -> None:
    level = _corruption_level(victim)
    result = roll_test(victim, "conviction", dn, bonus=bonus, harder=(("Corruption", level),))
    if not (result.passed or victim.dead):
        victim.explain(
            f"short by {result.shortfall}" + (", doubled" if result.complication else "")
        )
        victim.take(CORRUPTION, result.shortfall * (2 if result.complication else 1))
        if _corruption_level(victim) > level:
            victim.say("a new level of Corruption, which calls for a Mutation Test")
        if victim.pc:
            victim.award(RUIN)


class Radiation(Paced):
    """Radiation: a Toughness Test at once and every Round.

    A failure deals 1d3 Mortal Wounds and 1d6 Shock, and leaves the combatant Staggered for 1 Round.

    Rulings: each Turn means once a Round. The game wants this Test hard, so a DN below 4 gets a
    remark.
    """

    verb = "rad"
    aliases = ("radiation",)
    title = "Radiation"
    examples = ("rad pcs dn=5", "rad Kael dn=6 corruption=3 for=3")
    ticks_on_attaching = True
    dose_unit = ""

    dn: int = key("The DN of the Toughness Test", between=(1, 1000))
    corruption: int | None = key("The DN of one Corruption Test as well", None, between=(1, 1000))
    bonus: int = bonus_dice()
    corruption_tested: bool = count("The Corruption Test has been made", False)

    def remark(self) -> str:
        return (
            f"DN {self.dn} is gentle: the game wants this Test hard"
            if self.dn < GENTLE_BELOW
            else ""
        )

    def tick(self, victim: Character) -> None:
        if not passes(victim, "toughness", self.dn, self.bonus):
            suffer(victim, mortal=victim.total(D3, MORTAL), shock=victim.total(D6, "Shock"))
            victim.gain_for_a_round(STAGGERED)
        if self.corruption and not self.corruption_tested:
            victim.update(self, corruption_tested=True)
            _resist_corruption(victim, self.corruption)

    def details(self) -> str:
        return dn_and_bonus(self.dn, self.bonus)


class RadPoison(Hazard):
    """Rad poison, after a long exposure or a strong source: a Toughness Test or Mortal Wounds.

    Light is DN 3 and 1 Mortal Wound, moderate DN 5 and 1d3, intense DN 7 and 1d6.

    Rulings: a pass avoids the damage. It happens once, or with every= now and at each interval.
    """

    verb = "radpoison"
    title = "Rad poison"
    examples = ("radpoison Kael moderate", "radpoison pcs light every=1h")
    ticks_on_attaching = True

    intensity: Literal["light", "moderate", "intense"] = key(
        "How bad the dose is",
        word=True,
        offers={name: f"DN {dn}, {harm} Mortal" for name, (dn, harm) in POISONING.items()},
    )
    every: Duration | None = key("Repeat at this interval: 1h", None)
    bonus: int = bonus_dice()

    @property
    def ongoing(self) -> bool:
        return self.every is not None

    @property
    def lasting(self) -> bool:  # type: ignore[override]
        """A dose is in the body. The scene's or a zone's stays with the place."""
        return not (self.scene or self.from_zone)

    def interval(self) -> int:
        return self.every or ROUND

    def tick(self, victim: Character) -> None:
        dn, damage = POISONING[self.intensity]
        victim.say(self.intensity, eventful=False)
        if not passes(victim, "toughness", dn, self.bonus):
            suffer(victim, mortal=mortal_wounds(victim, damage))

    def details(self) -> str:
        return self.intensity


class Detect(Action):
    """Notice radiation, on a Survival Test at DN 9. A lower DN takes equipment."""

    verb = "detect"
    title = "Detect radiation"
    examples = ("detect Kael", "detect Kael dn=4 equipped")

    dn: int = key("The DN of the Survival Test", UNAIDED_DN, between=(1, 1000))
    equipped: bool = key("They have the gear that allows a DN below 9", False)

    @model_validator(mode="after")
    def _needs_equipment(self) -> Self:
        if self.dn < UNAIDED_DN and not self.equipped:
            raise Refusal(f"dn={self.dn} is below {UNAIDED_DN}, which needs the word equipped.")
        return self

    def apply(self, victim: Character) -> None:
        victim.say("notices it" if passes(victim, "survival", self.dn) else "notices nothing")


class Corrupt(Action):
    """A Corruption Test, which rolls Conviction.

    A failure adds the Icons by which it fell short to Corruption, or twice that on a Complication.
    The DN is 1 higher from 6 points, 2 from 11, 3 from 16 and 4 from 21.
    """

    verb = "corrupt"
    title = "Corruption Test"
    examples = ("corrupt pcs dn=3",)

    dn: int = key("The DN of the Conviction Test", between=(1, 1000))
    bonus: int = bonus_dice()

    def apply(self, victim: Character) -> None:
        _resist_corruption(victim, self.dn, self.bonus)
