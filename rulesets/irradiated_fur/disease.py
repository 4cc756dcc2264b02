"""Disease."""

from typing import Self

from pydantic import model_validator

from rulesets.irradiated_fur.checks import bonus_dice
from rulesets.irradiated_fur.harm import lose_stun, lose_wounds
from rulesets.irradiated_fur.poison import INTENSITIES, resist
from rulesets.irradiated_fur.stats import Character
from tracker.api import (
    ANY_WORD,
    DAY,
    Dice,
    DiceSet,
    Hazard,
    Name,
    PlainDice,
    Refusal,
    cite,
    count,
    dice,
    key,
    plural,
    span,
    suggestion,
)

COLD, PNEUMONIA = "cold", "pneumonia"
INTERVALS = {COLD: dice("1d4"), PNEUMONIA: dice("1d6")}
COLD_STUN = dice("1d6")


class Disease(Hazard):
    """Disease: caught like a poison, then it strikes every few days until you end it.

    A cold costs 1d6 stun every 1d4 days. Pneumonia costs a wound for each level after the first,
    every 1d6 days. For one of your own, give a name, days= and its stun= or wounds=.

    Rulings: no level means no disease. The interval is rolled anew each time. Your own stun= and
    wounds= don't depend on the level.
    """

    verb = "disease"
    examples = (
        "disease Mallow pneumonia intensity=3d6",
        'disease Brock "Glow lung" intensity=3d8 days=3d6 stun=1d4 wounds=1',
    )
    lasting = True

    label: Name = key(
        "cold, pneumonia, or a name of your own",
        short="disease",
        word=ANY_WORD,
        offers={
            COLD: "1d6 stun every 1d4 days",
            PNEUMONIA: "a wound for each extra level, every 1d6 days",
        },
    )
    intensity: Dice = key("The Intensity dice", dice("2d6"), offers=INTENSITIES)
    days: Dice | None = key("Days between its effects", None)
    stun: Dice | None = key("Stun lost each time", None)
    wounds: Dice | None = key("Wounds lost each time", None)
    bonus: PlainDice | None = bonus_dice()
    level: int = count("The level at which it was caught; 0 until that is rolled")

    @model_validator(mode="after")
    def _has_an_interval(self) -> Self:
        if self.days is None and self.label.lower() not in INTERVALS:
            raise Refusal(
                f"{cite(self.label)} is not one of the game's diseases. "
                f"{suggestion(self.label, INTERVALS)} One of your own needs days=."
            )
        if self.days == DiceSet():
            raise Refusal("days= must be above 0.")
        return self

    @property
    def name(self) -> str:
        named = {COLD: "A cold", PNEUMONIA: "Pneumonia"}
        return named.get(self.label.lower(), self.label)

    def begin(self, victim: Character) -> None:
        if level := resist(victim, self.intensity, self.bonus):
            victim.update(self, level=level)
            self._incubate(victim)
        else:
            victim.drop(self)

    def tick(self, victim: Character) -> None:
        if not self.level:  # written into the file by hand, so it has yet to be caught
            self.begin(victim)
            return
        kind = self.label.lower()
        stun = COLD_STUN if kind == COLD else None
        wounds = DiceSet(bonus=self.level - 1) if kind == PNEUMONIA else None
        if wounds and not self.wounds:
            victim.say(f"level {self.level}, so {plural(wounds.bonus, 'wound')}")
        lose_stun(victim, victim.total(self.stun or stun, "stun"))
        lose_wounds(victim, victim.total(self.wounds or wounds, "wounds"))
        self._incubate(victim)

    def _incubate(self, victim: Character) -> None:
        days = victim.total(self.days or INTERVALS[self.label.lower()], "days to its next effect")
        victim.update(self, next_tick=min(max(1, days), 3650) * DAY)

    def details(self) -> str:
        return f"level {self.level}" if self.level else f"(Intensity {self.intensity})"

    def status(self, victim: Character) -> str:
        kind = self.label.lower()
        of_its_own = kind == COLD or (kind == PNEUMONIA and self.level != 1)
        if self.level and not (of_its_own or self.stun or self.wounds):
            return f"{self.summary()}, does no harm"
        return f"{self.summary()}, next in {span(self.next_tick)}"
