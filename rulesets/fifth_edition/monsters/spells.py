"""Spells: abilities with a level, which cost a slot and can be cast higher."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

from pydantic import field_validator, model_validator

from rulesets.fifth_edition import damage
from rulesets.fifth_edition.abilities import Feature, UseFeature
from rulesets.fifth_edition.attacks import Arms
from rulesets.fifth_edition.damage import Part
from rulesets.fifth_edition.stats import Seen, modifier
from rulesets.fifth_edition.words import ABILITIES
from tracker.api import DiceSet, Refusal, key

_RAY = "ray"
_CANTRIP_STEPS = (5, 11, 17)
_SLOT = re.compile(r"slot[1-9]")
_AMOUNT = re.compile(r"\b(heal|temp) ([\dd+-]+)")


def _with_more(keys: Mapping[str, Any], more: Sequence[Part]) -> dict[str, Any]:
    """The keys that change when a spell's damage, or else its healing, grows."""
    if found := damage.parts(keys.get("damage") or ""):
        added = (Part(dice, kind or found[0].type) for dice, kind in more)
        return {"damage": damage.written(damage.by_type([*found, *added]))}

    def grown(old: re.Match[str]) -> str:
        return f"{old[1]} {damage.written(damage.by_type([*damage.parts(old[2]), *more]))}"

    return {k: _AMOUNT.sub(grown, keys[k]) for k in ("effect", "self") if keys.get(k)}


def raised(keys: Mapping[str, Any], steps: int) -> dict[str, Any]:
    """The keys that change when a spell is cast so many levels higher."""
    if keys.get("higher") == _RAY:
        return {"rays": keys.get("rays", 1) + steps}
    return _with_more(keys, damage.parts(keys.get("higher") or "") * steps)


class Spell(Feature):
    level: int | None = key(
        "It is a spell of this level, and costs one of the tallies slot1 to slot9 if they have any",
        None,
        between=(0, 9),
    )
    higher: str | None = key(
        "What each higher level adds to its damage or healing: 1d6, or ray. A cantrip gains it at "
        "the user's levels 5, 11 and 17",
        None,
    )
    to_hit: int | None = key("It is an attack with this bonus", None, between=(-20, 50))
    rays: int | None = key("How many attack rolls it makes", None, between=(1, 20))
    ranged: bool = key("Its attacks are from afar", False)
    modifier: Literal["best", "int", "wis", "cha"] | None = key(
        "Whose modifier is added to its damage or healing. best is the highest of the three", None
    )
    at_will: bool = key("It costs no slot", False)

    @model_validator(mode="before")
    @classmethod
    def _without_an_idle_dn(cls, values: Any) -> Any:
        """A caster's DC may be typed for each of their spells, and some have no use for it."""
        if isinstance(values, dict) and values.get("level") is not None:
            if values.get("test") and not (values.get("dn") or values.get("roll")):
                raise Refusal(f"{values.get('name')} needs the caster's save DC: add dc=.")
            if not values.get("test"):
                return {name: value for name, value in values.items() if name != "dn"}
        return values

    @field_validator("higher")
    @classmethod
    def _more(cls, text: str | None) -> str | None:
        return text and (_RAY if text.lower() == _RAY else damage.written(damage.parts(text)))

    @model_validator(mode="after")
    def _can_be_cast(self) -> Self:
        if self.rays and self.to_hit is None:
            raise Refusal(f"{self.name} needs the caster's attack bonus: add to-hit=.")
        if self.higher and self.level is None:
            raise Refusal("higher= needs the spell's level=.")
        return self

    def as_weapons(self) -> tuple[Arms, ...]:
        if self.to_hit is None or not (self.rays or self.level is None):
            return ()
        shared = {k: getattr(self, k) for k in Arms.model_fields if k in Spell.model_fields}
        return (Arms.model_construct(None, **shared | {"note": ""}),) * (self.rays or 1)

    def as_used(self, use: "Cast", user: Seen, targets: Sequence[Seen]) -> Self:
        keys, level = self.written(), use.level or self.level
        if use.level and not self.level:
            raise Refusal(f"level= is for a spell of level 1 or higher, and {self.name} is none.")
        if self.level and level and level < self.level:
            raise Refusal(f"{self.name} is a spell of level {self.level}, and can't be cast lower.")
        if self.level == 0:
            keys |= raised(keys, sum(user.stats.level >= each for each in _CANTRIP_STEPS))
        elif self.level and level:
            keys |= raised(keys, level - self.level)
            has_slots = any(_SLOT.fullmatch(each.name) for each in user.who.tallies)
            if has_slots and not (self.at_will or self.cost or self.counter()):
                keys["cost"] = f"slot{level}"
        if self.modifier:
            names = ("int", "wis", "cha") if self.modifier == "best" else (self.modifier,)
            bonus = max(modifier(getattr(user.stats, ABILITIES[each])) for each in names)
            keys |= _with_more(keys, [Part(DiceSet(bonus=bonus))])
        if use.again:
            spent = ("cost", "uses", "per", "recharge", "sustained")
            keys = {name: value for name, value in keys.items() if name not in spent}
        return self if keys == self.written() else self.read(keys, user.ruleset)


class Cast(UseFeature):
    __doc__ = UseFeature.__doc__

    for_players = ("adv", "dis", "close", "far", "knock-out", *(f"level={n}" for n in range(2, 10)))

    level: int | None = key("Cast a spell at this higher level", None, between=(1, 9))
    again: bool = key("A later round of a spell that lasts: it spends nothing", False)
