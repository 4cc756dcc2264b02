"""Abilities: whatever a GM can type, named so that it can be used again."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, field_validator, model_validator

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import cite, fold
from tracker.core.values import Name
from tracker.rules.attacks import Weapon
from tracker.rules.effects import Effect
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.params import Verb
from tracker.rules.stats import Period, Points
from tracker.rules.trials import Consequences, Trial, dn_key, effect_key, test_key
from tracker.rules.verbs.actions import Action, AnyVictim
from tracker.rules.verbs.house_rule import Damage

When = Literal["start", "turn", "between", "hurt", "death"]
_COST = re.compile(r"(\d{0,6}) ?(\D.*)")


def _joined(value: object) -> object:
    return ",".join(map(str, value)) if isinstance(value, list) else value


class Attempt(NamedTuple):
    """What came of the user's own roll."""

    works: bool = True
    score: int = 0
    """What a target has to beat, if the ability is opposed."""
    last: str = ""
    """An effect for the user when all else is done, whether it worked or not."""
    challenges: tuple[tuple[str, Callable[[AnyVictim], bool]], ...] = ()
    """The ids of others who try to stop it, each with a rule that gives whether they do."""


@lru_cache(maxsize=1024)
def _uses(name: str, personal: bool, most: int, per: Period | None) -> Points:
    return Points(f"use:{fold(name)}", name, "", personal, start=most, most=most, per=per, own=True)


class Ability(Consequences):
    """The keys of `ability`. A game may add its own, and change how one is rolled and resisted."""

    name: Name = key("What the ability is called", word=ANY_WORD)
    test: str | None = test_key("The stat that each target tests to avoid it")
    dn: int | None = dn_key("The number that their Test must reach; without one, it is opposed")
    effect: Effect | None = effect_key("For each target who doesn't pass")
    on_pass: Effect | None = effect_key("For each target who passes")
    damage: Damage | None = key("Rolled once, and dealt to those who don't pass", None)
    half: bool = key("Those who pass take half the damage", False)
    on_self: Effect | None = effect_key("For the user, last", "self")
    attacks: Annotated[str, BeforeValidator(_joined)] | None = key(
        "Weapons to attack with in order, joined by commas", None
    )
    roll: str | None = test_key("The stat of the user's own Test")
    needs: int | None = dn_key("The number that the user's Test must reach")
    cost: str | None = key("Points of a pool or a tally: charges, 2charges", None)
    uses: int | None = key("How often it can be used", None, between=(1, limits.NUMBER))
    per: Period = key("What brings the uses back", "fight")
    recharge: int | None = key(
        "One use, which a d6 of this or more brings back as their turn starts", None, between=(2, 6)
    )
    sustained: bool = key("What it gives ends when the user stops sustaining it", False)
    when: When | None = key("When the screen offers it", None)
    auto: bool = key("With when=, it is used without asking", False)
    reach: int = key("How many it usually catches, for a rehearsal", 1, between=(1, 1000))
    note: str = key("Your reminder, which is logged when it is used", "", lines=True)

    @field_validator("cost")
    @classmethod
    def _cost(cls, text: str | None) -> str | None:
        found = text and _COST.fullmatch(text.lower())
        if text is not None and not (found and int(found[1] or 1)):
            raise Refusal(f"{cite(text)} is no pool or tally with a number before it.")
        return text and text.lower()

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        faults = {
            "needs= is for the user's own Test: give roll= too.": self.needs and not self.rolls,
            "roll= needs needs=, or a test= with no dn= to be opposed to.": self.rolls
            and not (self.needs or self.is_opposed),
            "half needs damage= and test=.": self.half and not (self.damage and self.test),
            "Give uses= or recharge=, not both.": self.uses and self.recharge,
            "per= needs uses=.": self.per != "fight" and not self.uses,
            "auto needs when=.": self.auto and not self.when,
            "auto is only for an ability that needs no target.": self.auto and self.needs_a_target,
            f"attacks= names at most {limits.WEAPONS} attacks.": len(self.weapons) > limits.WEAPONS,
        }
        for fault in (text for text, found in faults.items() if found):
            raise Refusal(fault)
        return self

    @property
    def rolls(self) -> str | None:
        """The stat of the user's own Test."""
        return self.roll

    @property
    def is_opposed(self) -> bool:
        return bool(self.rolls and self.test and not self.dn)

    @property
    def needs_a_target(self) -> bool:
        return bool(self.test or self.effect or self.damage or self.attacks)

    @property
    def weapons(self) -> list[str]:
        return [each.strip() for each in (self.attacks or "").split(",") if each.strip()]

    @property
    def price(self) -> tuple[int, str] | None:
        """How many points it costs, and of what."""
        found = _COST.fullmatch(self.cost or "")
        return (int(found[1] or 1), found[2].strip()) if found else None

    def counter(self, *, personal: bool = True) -> Points | None:
        """What counts its uses, if they are limited."""
        if not (most := 1 if self.recharge else self.uses):
            return None
        return _uses(self.name, personal, most, self.per)

    def check_for_the_scene(self) -> None:
        for name in ("roll", "attacks", "sustained", "when", "recharge"):
            if self.rolls if name == "roll" else getattr(self, name):
                raise Refusal(f"{self.name} has {name}, which needs a user. The scene is none.")

    def summary(self) -> str:
        """Its keys, as they would be typed."""
        shown = {k: v for k, v in self.written().items() if k not in ("name", "note")}
        doubled = {k: str(v).replace('"', '""') for k, v in shown.items()}
        return " ".join(
            k if shown[k] is True else f'{k}="{v}"' if " " in v else f"{k}={v}"
            for k, v in doubled.items()
        )

    def as_weapons(self) -> tuple[Weapon, ...]:
        """For one that is itself an attack: these deal its damage and effect, one after another."""
        return ()

    def as_used(self, use: Any, user: AnyVictim, targets: Sequence[AnyVictim]) -> Self:
        """This ability with the modifiers of one `use` worked in, or else a `Refusal`."""
        return self

    def attempt(self, user: AnyVictim, use: Any, targets: Sequence[AnyVictim]) -> Attempt:
        """Make the user's own roll."""
        if not self.rolls:
            return Attempt()
        rival = targets[0] if self.is_opposed and len(targets) == 1 else None
        trial = Trial(None, self.is_opposed, rival, self, resisting=False)
        passed, score = user.test(self.rolls, self.needs or 1, trial)
        return Attempt(score >= (self.needs or score) if self.is_opposed else passed, score)

    def affect(
        self, target: AnyVictim, user: AnyVictim, hit: Action | None, score: int
    ) -> bool | None:
        """Make one target's Test and deal the damage. Gives if they passed; None for no effect."""
        passed = self.resisted(target, user, score)
        if hit and (self.half or not passed):
            (hit.halved() if passed else hit).apply(target)
        return passed

    def resisted(self, target: AnyVictim, user: AnyVictim, score: int) -> bool:
        if not self.test:
            return False
        if self.dn:
            return bool(target.test(self.test, self.dn, Trial(cause=self)))
        passed = bool(target.test(self.test, 1, Trial(None, True, user, self)).score > score)
        target.say(f"beats {score}" if passed else f"doesn't beat {score}")
        return passed


class Use(Verb):
    """Use an ability: its cost, the user's roll, and then each target's Test, damage and effect.

    The user is whoever's turn it is, and groups leave them out. The ability is one of theirs, or
    of the scene's. It marks nobody as having acted.
    """

    verb = "use"
    title = "Use an ability"

    ability: str = key("Its name, or the start of it", word=ANY_WORD)
    by: str = key("The user, if it is not their turn", "")
    force: bool = key("Go ahead without the points, or a use left", False)
