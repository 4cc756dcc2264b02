"""Reading the fields of an export, any of which may be missing or hold anything."""

import re
from typing import Any

from rulesets.wrath_and_glory.importing import traits
from tracker.api import DASHES, cite

_ITEM_TYPES = (
    *("ability", "armour", "keyword", "mutation", "psychicpower", "talent", "traumaticinjury"),
    *("weapon", "weaponupgrade", "ammo", "archetype", "ascension", "augmentic", "faction"),
    *("gear", "memorableinjury", "species"),
)
_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?")


def at(tree: object, path: str) -> Any:
    """The value at a dotted path, or None."""
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def body(document: object) -> Any:
    return at(document, "system") or at(document, "data")


def entries(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def text(value: object) -> str:
    """A plain value as text, since exports hold both 2 and "2", true and "true"."""
    return "" if value is None or isinstance(value, list | dict) else " ".join(str(value).split())


def word(value: object) -> str:
    return text(value).lower()


def is_on(value: object) -> bool:
    return word(value) in ("true", "1")


def name_of(document: object) -> str:
    return text(at(document, "name")) or text(at(document, "label"))


def items(actor: object, *kinds: str) -> list[Any]:
    return [each for each in entries(at(actor, "items")) if word(at(each, "type")) in kinds]


def unknown_items(actor: object) -> list[str]:
    """A remark for each item of a type that the Foundry system is not known to have."""
    return [
        f"the item {cite(name_of(each))} is not read: its type {cite(text(at(each, 'type')))} "
        "is unknown"
        for each in entries(at(actor, "items"))
        if isinstance(each, dict) and word(at(each, "type")) not in _ITEM_TYPES
    ]


def whole(value: object, field: str, remarks: list[str]) -> int:
    """A stored number. Null, NaN, a blank and a dash are 0, and so, with a remark, is a formula."""
    digits = word(value).replace(" ", "").replace("−", "-")
    if _NUMBER.fullmatch(digits) and abs(float(digits)) < 1e9:
        return int(float(digits))
    if digits.strip(DASHES) not in ("", "nan") or (value and isinstance(value, list | dict)):
        remarks.append(f"{field} holds {cite(value)}, which counts as 0")
    return 0


def is_blank(value: object) -> bool:
    """Whether a field holds one of the many ways of saying nothing."""
    if isinstance(value, dict | list):
        return not value
    return word(value).strip(DASHES) in ("", "0", "0.0", "nan", "none", "false")


def traits_of(item: object) -> list[traits.Trait]:
    listed = entries(at(body(item), "traits")) or entries(at(body(item), "traits.list"))
    return [trait for trait in map(_trait, listed) if trait.shown]


def _trait(entry: object) -> traits.Trait:
    if not isinstance(entry, dict):
        return traits.written(text(entry))
    name, displayed = text(entry.get("name")), traits.written(text(entry.get("display")))
    rating = displayed.rating if is_blank(entry.get("rating")) else text(entry["rating"])
    rating = rating.removesuffix(".0")
    if displayed.key == "inflict" and displayed.rating:
        rating = displayed.rating  # its rating, where it has one, is only the condition's number
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).title()
    shown = displayed.shown or (f"{spaced} ({rating})" if rating else spaced)
    return traits.Trait(displayed.name if displayed.key else name or displayed.name, rating, shown)
