"""The words of stat blocks, and the one spelling that the readers of prose work on."""

import html
import re
import unicodedata
from typing import Any

from rulesets.fifth_edition.words import ABILITIES as ABILITIES
from rulesets.fifth_edition.words import DAMAGE_TYPES, SIZES
from tracker.api import DASHES

Keys = dict[str, Any]

ABILITY = "|".join(ABILITIES)
DAMAGE = "|".join(DAMAGE_TYPES)
CONDITION = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified"
    "|poisoned|prone|restrained|stunned|unconscious"
)
SIZE = "|".join(SIZES)
CREATURE = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity"
    "|ooze|plant|undead"
)
COUNTS = {
    **{"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3},
    **{w: n for n, w in enumerate("one two three four five six seven eight nine ten".split(), 1)},  # noqa: SIM905
    **{str(n): n for n in range(1, 11)},
}

_ATTACKS = {"m": "Melee", "r": "Ranged"}
_TAGS = {
    "dc": "DC {}",
    "h": "Hit: ",
    "hom": "Hit or Miss: ",
    "recharge": "(Recharge {})",
    "actSave": "{} Saving Throw:",
    "actSaveFail": "Failure:",
    "actSaveFailBy": "Failure by {} or More:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}


def _tag(found: re.Match[str]) -> str:
    """The text that one of 5e.tools' tags stands for."""
    tag, (value, *more) = found[1], found[2].strip().split("|")
    if tag in ("atk", "atkr"):
        kinds = (_ATTACKS[each] for each in _ATTACKS if each in value)
        return f"{' or '.join(kinds)} Attack:"
    if tag == "hit":
        return value if value.startswith(("+", "-")) else f"+{value}"
    if tag == "actSaveFail" and value not in ("", "1"):
        return "Second Failure:"
    if tag in _TAGS:
        return _TAGS[tag].format(value or "6")
    return more[1] if len(more) > 1 and more[1] else value


_MARKUP = [
    (re.compile(pattern, re.I), by)
    for pattern, by in [
        (r"<(?:br|hr|/p|/div|/li|/h\d|/tr)\b[^<>]{0,500}>", "\n"),
        (r"</?t[dh]\b[^<>]{0,500}>", " "),
        (r"</?[a-z][a-z\d-]*(?:\s[^<>]{0,2000})?/?>", ""),
        (r"!?\[\[(?:[^][|]{0,200}\|)?([^][]{0,200})]]", r"\1"),
        (r"!?\[([^][]{0,200})]\([^()]{0,500}\)", r"\1"),
        (r"\[/?(?:b|i|u|rollable|spells?|condition)]", ""),
        (r"[*_`]+|\\(?=[^\w\s])", ""),
        ("\u00ad\n?", ""),
    ]
]
_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-") | {"—": " - ", "’": "'", "‘": "'", "\t": " ", "⁄": "/"}
)


def plain(text: str) -> str:
    """Without HTML, Markdown, tags and a typesetter's characters. Line breaks stay."""
    for _ in range(3 * ("{@" in text)):
        text = re.sub(r"\{@(\w{1,30})\b([^{}]{0,2000})}", _tag, text)
    for pattern, by in _MARKUP:
        text = pattern.sub(by, text)
    text = unicodedata.normalize("NFKC", html.unescape(text)).translate(_PLAIN)
    return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()


_DICE = r"\d+ ?d\d+(?: ?[+-] ?\d+(?:d\d+)?\b(?! ?\())*"
_ALIKE = [
    (re.compile(pattern), by)
    for pattern, by in [
        (r"\b(ft|min)\.", r"\1"),
        (r"\b(" + "|".join(ABILITIES.values()) + r")\b", lambda found: found[1][:3]),
        (r"saving throws?", "save"),
        (r"hit points? max(?:imum)?|hp max(?:imum)?", "hp max"),
        (r"\bmed\b", "medium"),
        (
            rf"(?:\b\d+ ?)?\( ?({_DICE}) ?\)|\b({_DICE})",
            lambda found: f"<{(found[1] or found[2]).replace(' ', '')}>",
        ),
        (rf"\b(\d+)(?: \(\d+\))? (?=(?:{DAMAGE})\b|damage)", r"<\1> "),
        (r" ,", ","),
    ]
]


def alike(text: str) -> str:
    """Lower case on one line, with amounts as `<2d6+3>`, and one word for each thing."""
    text = " ".join(text.lower().split())
    for pattern, by in _ALIKE:
        text = pattern.sub(by, text)  # type: ignore[call-overload]
    return text


def sentences(text: str) -> list[str]:
    return [each.strip(" ,") for each in re.split(r"\.(?: |$)", text) if each.strip(" ,")]


def number(value: object) -> int | None:
    """The whole number that a value starts with."""
    found = isinstance(value, str | int | float) and re.match(r"\s*([+-]?) ?(\d{1,7})", str(value))
    return int(found[1] + found[2]) if found else None


def text_of(value: object, between: str = ", ") -> str:
    """A field of another tool's file as plain text, whether it is one value or a list."""
    values = value if isinstance(value, list) else [value]
    return between.join(
        plain(str(each)) for each in values if isinstance(each, str | int | float) and each != ""
    )


def table(value: object, *path: str) -> Keys:
    """The table at the end of a path, or an empty one."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def tables(value: object) -> list[Keys]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
