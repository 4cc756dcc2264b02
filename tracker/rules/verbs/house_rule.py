"""The GM's own hazard, which every game gets from its `hit` and its Tests."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, ValidationInfo, field_validator, model_validator

from tracker.core.clock import ROUND
from tracker.core.dice import plain_dice
from tracker.core.errors import Refusal
from tracker.core.text import cite
from tracker.core.values import Dice, Duration, Name
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.trials import Consequences, Trial, dn_key, test_key
from tracker.rules.verbs.actions import AnyVictim
from tracker.rules.verbs.hazards import Hazard

_LEVEL = re.compile(r"([^=]+)=([1-9][0-9]{0,5})")


def _damage(text: str, info: ValidationInfo) -> str:
    text = "".join(text.lower().split())
    if info.context is not None:
        info.context.blow(text)
    return text


Damage = Annotated[str, AfterValidator(_damage)]


class HouseRule(Consequences, Hazard):
    """A hazard of your own: a Test, damage, a condition and an effect, in any mix.

    It ticks when it is attached, and then at each interval. Failing the Test, or having none to
    make, deals the damage, gives the condition until the next tick, and applies the effect.
    """

    verb = "hazard"
    title = "House rule"
    examples = ('hazard pcs "Acid fog" cond=choking every=2',)
    ticks_on_attaching = True

    label: Name = key("What to call it", word=ANY_WORD)
    test: str | None = test_key("The stat to test")
    dn: int | None = dn_key()
    damage: Damage | None = key("Dice or a number, written as for hit", None)
    cond: Name | None = key("A condition that lasts until the next tick", None)
    every: Duration = key("Time between ticks: 2, 10m, 1h", ROUND)
    bonus: Dice | None = key("More dice for the Test", None)

    @field_validator("bonus")
    @classmethod
    def _bonus(cls, bonus: Dice | None, info: ValidationInfo) -> Dice | None:
        game = info.context
        if bonus and game and game.test_bonus is None:
            raise Refusal(f"{game.name} has no bonus on Tests.")
        if bonus and game and game.test_bonus == "number" and bonus.terms:
            raise Refusal(f"Give the number of dice to add, not {cite(bonus)}.")
        return plain_dice(bonus) if bonus and game and game.test_bonus == "dice" else bonus

    @field_validator("cond")
    @classmethod
    def _condition(cls, name: str | None, info: ValidationInfo) -> str | None:
        if name is None or info.context is None:
            return name
        stem, level = info.context.condition_and_level(name)
        has_level = _LEVEL.fullmatch(f"{stem}={level}")
        return has_level[0] if has_level else str(info.context.condition_name(name))

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.bonus and not self.test:
            raise Refusal("bonus= needs a test= to add to.")
        if not (self.test or self.damage or self.cond or self.effect):
            raise Refusal("Give the hazard something to do: test=, damage=, cond= or effect=.")
        return self

    def interval(self) -> int:
        return self.every

    @property
    def may_be_skipped(self) -> bool:
        """A Test alone changes nothing, but the GM is waiting for its result."""
        return bool(self.damage or self.cond) and not self.has_effects

    def tick(self, victim: AnyVictim) -> None:
        if self.test and self.dn and victim.test(self.test, self.dn, Trial(self.bonus, cause=self)):
            if self.on_pass:
                victim.then(self.on_pass, self.source(self.name))
            return
        if self.damage:
            victim.ruleset.blow(self.damage).apply(victim)
        if self.effect:
            victim.then(self.effect, self.source(self.name))
        if self.cond:
            name, level = (
                parts.groups() if (parts := _LEVEL.fullmatch(self.cond)) else (self.cond, 1)
            )
            victim.gain(name, seconds=self.every, level=int(level), source=self.identity)

    def details(self) -> str:
        test = self.test and f"{self.test.capitalize()} DN {self.dn}"
        effect = self.effect and f"({self.effect})"
        return " ".join(
            filter(None, [test, self.bonus and f"+{self.bonus}", self.damage, self.cond, effect])
        )
