"""Weapons and their traits."""

import re
from functools import lru_cache
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)

from rulesets.wrath_and_glory.stats import Seen
from tracker.api import DASHES, DiceSet, Name, Refusal, Weapon, cite, clean, dice, key, spell

_RATING = (0, 100)
_NUMBERS = ("name", "damage", "ed", "ap", "ranged", "traits")


def _damage(value: object) -> int | str:
    text = re.sub(f"[{DASHES}]", "-", "".join(str(value).lower().split()))
    if re.fullmatch(r"[0-9]{1,4}", text):
        return int(text)
    if found := re.fullmatch(r"(?:s|str|strength)([+-][0-9]{1,4})?", text):
        return f"s{int(found[1] or 0):+}".removesuffix("+0")
    raise Refusal(
        f"{cite(value)} is neither a number, like 12, nor Strength and a number, like s+5."
    )


def _dice_or_number(extra: DiceSet) -> int | str:
    return str(extra) if extra.terms else extra.bonus


def _rating(help: str) -> Any:
    return key(help, 0, between=_RATING)


class Arms(Weapon):
    damage: Annotated[int | str, PlainValidator(_damage)] = key(
        "The whole base, as 12, or s+5 to add Strength"
    )
    ed: Annotated[DiceSet, PlainValidator(dice), PlainSerializer(_dice_or_number)] = key(
        "Extra damage dice: a number, or dice such as 1d3", DiceSet()
    )
    ap: int = key("Armour Piercing, with or without its minus sign", 0, between=(-1000, 1000))
    salvo: int | None = key("The dice that full-auto adds", None, between=_RATING)
    blast: int | None = key("DN 3 to hit, and half this many of a mob", None, between=(1, 1000))
    flamer: bool = key("Ignores cover, and sets On Fire", False)
    ranged: bool = key(
        "It uses Ballistic Skill",
        formula=(
            "with salvo=, blast= or flamer",
            lambda w: w.salvo is not None or bool(w.blast or w.flamer),
        ),
    )
    pool: int | None = key("The whole pool, in place of the skill", None, between=_RATING)
    inflict: str | None = key(
        "What any Wound gives: fire, bleeding or a condition",
        None,
        offers={"fire": "On Fire", "bleeding": "Bleeding", "poisoned": "+2 DN"},
    )
    agonising: bool = key("1 Shock comes with each Wound", False, short="agonizing")
    brutal: bool = key("An ED scores 1 on a 3 or 4, and 2 on a 5 or 6", False)
    force: bool = key("With s+N damage: + half a psyker's Willpower, or else −2", False)
    melta: bool = key("Brutal at short range", False)
    parry: bool = key("+1 Defence against melee", False)
    spread: bool = key("+3 dice against a mob", False)
    supercharge: bool = key("It can be supercharged", False)
    warp: bool = key("The base is at least the target's Resilience − 4", False)
    waaagh: bool = key("+1 die, and +1 ED while Wounded", False, short="waaagh!")
    heavy: int = _rating("With less Strength than this: +2 DN, and prone on a Complication")
    rad: int = _rating("Added to each ED's face")
    rapid_fire: int = _rating("More ED at short range")
    rending: int = _rating("More AP if anything is shifted")
    sniper: int = _rating("With aim: one more die, and this many more ED")
    unwieldy: int = _rating("Added to the DN")
    traits: tuple[Annotated[Name, AfterValidator(clean)], ...] = key(
        "Other traits, which are only shown", ()
    )

    @model_validator(mode="before")
    @classmethod
    def _force_as_stored(cls, values: Any) -> Any:
        """Files of format 2 have Force among the traits that are only shown."""
        traits = values.get("traits") if isinstance(values, dict) else None
        if not isinstance(traits, list | tuple):
            return values
        others = [each for each in traits if str(each).lower() != "force"]
        return values if len(others) == len(traits) else {"force": True, **values, "traits": others}

    @field_validator("inflict")
    @classmethod
    def _inflicted(cls, text: str | None, info: ValidationInfo) -> str | None:
        if text is None or info.context is None:
            return text
        name, level = info.context.condition_and_level(text)
        if level and not re.fullmatch("[1-9][0-9]{0,5}", level):
            raise Refusal(f"A condition's level is a whole number from 1, not {cite(level)}.")
        name = {"on-fire": "fire", "bleed": "bleeding"}.get(spell(name), name)
        return f"{name}={level}" if level else name

    def base(self, wielder: Seen) -> int:
        if isinstance(self.damage, int):
            return self.damage
        stats = wielder.stats
        force = ((stats.willpower + 1) // 2 if stats.psyker else -2) if self.force else 0
        return max(0, stats.strength + int(self.damage[1:] or 0) + force)

    def summary(self, wielder: Seen) -> str:
        damage = str(self.base(wielder)) + (f" + {self.ed} ED" if self.ed != DiceSet() else "")
        parts = [damage, f"AP −{abs(self.ap)}" if self.ap else "", "ranged" if self.ranged else ""]
        others = {name: value for name, value in self.written().items() if name not in _NUMBERS}
        parts += [name if value is True else f"{name} {value}" for name, value in others.items()]
        return ", ".join(filter(None, [*parts, *self.traits]))


@lru_cache(maxsize=1)
def _bare_hands() -> Arms:
    return Arms(name="unarmed", damage="s", ed=DiceSet(bonus=1))


def unarmed(stats: object) -> Arms:
    return _bare_hands()
