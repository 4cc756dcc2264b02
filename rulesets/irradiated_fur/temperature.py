"""Fire and cold."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from pydantic import model_validator

from rulesets.irradiated_fur.harm import damage, reduced
from rulesets.irradiated_fur.stats import Character
from tracker.api import Dice, DiceSet, Paced, PlainDice, Refusal, Ruleset, dice, key

_SCALE = ((dice("1d4"), "stun"), (dice("1d12"), "lethal"), (dice("4d12"), "lethal"))

_RULES = """{}: damage at once and every round.

    {} deals 1d4 stun, {} 1d12 lethal, and {} 4d12 lethal. For anything between, give dice= and
    stun or lethal.

    Rulings: the first damage comes on attaching. Absorb counts, and Soak only with option
    hazard-soak=on. There is no check for bonus= to add to, so it comes off the damage.
    """


def _source(help: str, sources: tuple[str, ...]) -> Any:
    offers = {
        name: f"{amount} {harm}" for name, (amount, harm) in zip(sources, _SCALE, strict=True)
    }
    return key(help, None, word=True, offers=offers)


class Temperature(Paced):
    sources: ClassVar[tuple[str, ...]]
    ticks_on_attaching = True

    source: str | None = None
    dice: Dice | None = key("Your own damage dice, in place of a source", None)
    harm: Literal["stun", "lethal"] | None = key("What those dice deal", None, word=True)
    bonus: PlainDice | None = key("Dice taken off the damage, for resistance or gear", None)

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.source is None) == (self.dice is None) or (self.source and self.harm):
            named = ", ".join(self.sources)
            raise Refusal(f"Give one of {named}; or else dice=1d8 with stun or lethal.")
        return self

    def retyped(self, values: Mapping[str, object], ruleset: Ruleset) -> Self:
        """A source takes the place of the GM's own dice, and the other way about."""
        replaced = (
            ("dice", "harm") if "source" in values else ("source",) if "dice" in values else ()
        )
        return super().retyped(dict.fromkeys(replaced, "-") | dict(values), ruleset)

    def _damage(self) -> tuple[DiceSet | None, str]:
        if self.source:
            return _SCALE[self.sources.index(self.source)]
        return self.dice, self.harm or "stun"

    def tick(self, victim: Character) -> None:
        amount, harm = self._damage()
        rolled = victim.total(amount, harm)
        if self.bonus:
            rolled = reduced(victim, rolled, victim.total(self.bonus, "bonus", own=True), "bonus")
        damage(victim, rolled, lethal=harm == "lethal", soak=victim.options.hazard_soak)

    def details(self) -> str:
        return " ".join(map(str, self._damage())) + (f" less {self.bonus}" if self.bonus else "")


class Fire(Temperature):
    __doc__ = _RULES.format("Fire", "A match", "an inferno", "plasma")
    verb = "fire"
    aliases = ("heat", "ignite", "burn")
    examples = ("fire Brock inferno", "fire pcs dice=1d8 stun")
    sources = ("match", "inferno", "plasma")

    source: Literal["match", "inferno", "plasma"] | None = _source("How hot", sources)


class Cold(Temperature):
    __doc__ = _RULES.format("Cold", "Freezing (0 °C)", "arctic (−100 °C)", "liquid nitrogen")
    verb = "cold"
    examples = ("cold scene freezing", "cold Brock dice=1d6 lethal")
    sources = ("freezing", "arctic", "nitrogen")

    source: Literal["freezing", "arctic", "nitrogen"] | None = _source("How cold", sources)
