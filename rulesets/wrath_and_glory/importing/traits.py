"""Weapon traits, from the way that people write them to the keys of `arm`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulesets.wrath_and_glory.importing.draft import Values

_FLAGS = {
    **{
        each: each
        for each in ("agonising", "brutal", "melta", "flamer", "spread", "parry", "force")
    },
    **dict.fromkeys(("warp", "warpweapon", "warpweapons"), "warp"),
    **dict.fromkeys(("waaagh", "waagh", "waaaagh"), "waaagh"),
    **dict.fromkeys(("supercharge", "supercharged"), "supercharge"),
    "agonizing": "agonising",
}
_RATED = {
    **{each: each for each in ("rad", "sniper", "rending", "unwieldy", "heavy", "blast")},
    "rapidfire": "rapid-fire",
}
_KEYS = _FLAGS | _RATED | dict.fromkeys(("inflict", "inflicts"), "inflict")

RANGED_ONLY = ("blast", "flamer")

WITH_LEVEL = ("hindered", "vulnerable")
CONDITIONS = (
    *WITH_LEVEL,
    *("blinded", "exhausted", "fear", "frenzied", "pinned", "prone", "restrained", "staggered"),
    *("terror", "poisoned", "bleeding"),
)
_INFLICTED = {
    **{each: each for each in CONDITIONS},
    **dict.fromkeys(("fire", "onfire", "burning"), "fire"),
    "bleed": "bleeding",
    "poison": "poisoned",
}


class Trait(NamedTuple):
    name: str
    rating: str
    shown: str

    @property
    def key(self) -> str:
        """The key of `arm`, or nothing for a trait that the tracker doesn't apply."""
        return _KEYS.get(letters(self.name), "")


def letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def written(text: str) -> Trait:
    """Read `Rapid Fire (1)`, `Rapid-Fire 2`, `Inflicts On Fire` or `Brutal`."""
    parts = re.fullmatch(r"(?is)(inflicts?\b|[^(\[\d:]*)[\s:]*(.*)", text)
    name, rating = parts.groups() if parts else (text, "")
    return Trait(name.strip(), rating.strip("()[] "), text)


def weapon_keys(traits: Iterable[Trait], ranged: bool) -> tuple[Values, list[str]]:
    """The keys that these traits give a weapon, and what of them is not applied."""
    values: Values = {}
    shown, unapplied = [], []
    for trait in traits:
        key, value = trait.key, _value(trait)
        if key in RANGED_ONLY and not ranged:  # they would turn a melee weapon into a ranged one
            value = None
        if value is None or values.setdefault(key, value) != value:
            shown.append(trait.shown)
        elif key == "inflict" and "=" not in str(value) and re.search(r"\d", trait.rating):
            unapplied.append(f"the number in {trait.shown}")
    if shown:
        values["traits"] = list(dict.fromkeys(shown))
    return values, unapplied


def _value(trait: Trait) -> bool | int | str | None:
    if trait.key in _FLAGS.values():
        return True
    if trait.key == "inflict":
        return _inflicted(trait.rating)
    if trait.key == "unwieldy" and not trait.rating:
        return 1
    if trait.key and re.fullmatch(r"\+?[1-9]\d?", trait.rating):
        return int(trait.rating)
    return None


def _inflicted(rating: str) -> str | None:
    parts = re.fullmatch(r"([^\d(\[]+)[(\[]?([1-9]\d?)?[)\]]?", rating)
    if not parts or letters(parts[1]) not in _INFLICTED:
        return None
    condition, level = _INFLICTED[letters(parts[1])], parts[2]
    return f"{condition}={level}" if level and condition in WITH_LEVEL else condition
