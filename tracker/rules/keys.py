"""A key is one declared value: how it is spelled, typed, and explained.

The parser, completion, forms, help and the file reader all work from keys.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from types import NoneType, SimpleNamespace
from typing import Any, Literal, get_args, get_origin

from pydantic import Field, PlainSerializer
from pydantic.fields import FieldInfo
from pydantic_core import PydanticUndefined

from tracker.core import limits
from tracker.core.errors import Refusal, unknown
from tracker.core.text import DASHES, cite, clean, clean_lines, listing
from tracker.core.values import DICE_WORD, DiceSet

Game = Any
"""The `Ruleset`, which is declared with keys. They only hand it on to its own functions."""

ANY_WORD = ".*"
_NOTHING = frozenset([*DASHES, "none"])


@dataclass(frozen=True, eq=False)
class Key:
    name: str = ""
    help: str = ""
    field: str = ""
    short: tuple[str, ...] = ()
    word: str | None = None
    """A pattern for bare words that give this value. An empty one stands for the choices."""
    suffix: str = ""
    """The letter that follows an amount, as in `3w`."""
    prefix: str = ""
    """What comes before a bare word's value, as in `x3` and `+prone`."""
    literals: tuple[str, ...] = ()
    among: Callable[[Game], Sequence[str]] | None = None
    default: Any = None
    serializer: Callable[..., object] = str
    formula: str = ""
    required: bool = False
    flag: bool = False
    nullable: bool = False
    textual: bool = False
    many: bool = False
    lines: bool = False
    count: bool = False
    """Kept by the rules and saved, but not typed by the GM."""
    offers: tuple[tuple[str, str], ...] = ()
    """Values for forms and Tab to offer, each with its meaning. Unlike choices, others will do."""
    whole: bool = False
    dice: bool = False
    between: tuple[int, int] | None = None
    effect: bool = False
    """Its value is commands, which a form can put together."""
    last: bool = False
    """One that the tracker adds to a game's own, and lists after them."""

    @property
    def shown_default(self) -> str:
        """What it is when it is left out, as it would be typed. Empty if that goes unsaid."""
        if self.flag and self.default:
            return "yes"
        if self.formula or self.flag or self.default in (None, "", ()):
            return self.formula
        return str(self.serializer(self.default))

    def choices(self, ruleset: Game) -> Sequence[str]:
        return self.among(ruleset) if self.among else self.literals

    def prepare(self, value: object, ruleset: Game) -> object:
        """Bring a typed or hand-written value to the form that validation expects."""
        if isinstance(value, bool) and self.word == self.name:  # it can stand alone, like a flag
            value = self.name if value else None
        if isinstance(value, bool) and "yes" in dict(self.offers):
            return "yes" if value else "no"
        if isinstance(value, bool) and not self.flag:
            raise Refusal(f"{self.name} can't be {str(value).lower()}. {self.help}.")
        if isinstance(value, int) and abs(value) >= 2**63:
            raise Refusal(f"{self.name} can't be {cite(value)}.")
        if self.textual and isinstance(value, int | float):
            value = str(value)
        if not isinstance(value, str):
            if self.literals and value is not None and not self.many:
                raise unknown(self.name, value, self.literals)
            return value
        if len(value) > limits.NOTE_LENGTH:
            most = limits.NOTE_LENGTH
            raise Refusal(f"{self.name} has at most {most:,} characters, not {len(value):,}.")
        text = clean_lines(value) if self.lines else clean(value)
        if self.nullable and text.lower() in _NOTHING:
            return None
        if self.whole and re.fullmatch(r"[1-9]\d{0,2}(?:\.000)+", text):
            readings = f"{text.partition('.')[0]} or {text.replace('.', '')}"
            raise Refusal(f"{self.name}={text} could be {readings}. Type it without the point.")
        if self.many and self.word == ANY_WORD:  # labels, which may have spaces
            return [] if text.lower() in _NOTHING else re.findall(r"[^, ](?:[^,]*[^, ])?", text)
        if self.many:
            return [] if text.lower() in _NOTHING else text.replace(",", " ").split()
        if choices := self.choices(ruleset):
            if self.among and spell(text) not in choices:
                begun = [each for each in choices if text and each.startswith(spell(text))]
                if len(begun) > 1:
                    raise Refusal(f"{cite(text)} could be {listing(begun, 'or')}.")
                text = begun[0] if begun else text
            elif self.among:
                text = spell(text)
            if text.lower() not in choices:
                raise unknown(self.name, text, choices)
            return text.lower()
        return text


_PLAIN = Key()


def key(
    help: str,
    default: Any = PydanticUndefined,
    *,
    name: str = "",
    short: str = "",
    word: str | bool = False,
    suffix: str = "",
    prefix: str = "",
    between: tuple[int, int] | None = None,
    formula: tuple[str, Callable[[Any], Any]] | None = None,
    among: Callable[[Game], Sequence[str]] | None = None,
    lines: bool = False,
    offers: Mapping[str, str] | None = None,
) -> Any:
    """Declare a field of a `Params` model. `docs/rulesets.md` explains each argument."""
    settings: dict[str, Any] = {"default": default}
    if formula:
        settings = {"default_factory": lambda data: formula[1](SimpleNamespace(**data))}
    if between:
        settings |= {"ge": between[0], "le": between[1]}
    pattern = "" if word is True else word or None
    if suffix:
        pattern = DICE_WORD + suffix
    field = Field(description=help, **settings)
    field.metadata.append(
        Key(
            name=name,
            short=tuple(short.split()),
            word=pattern,
            suffix=suffix,
            prefix=prefix,
            formula=formula[0] if formula else "",
            among=among,
            lines=lines,
            between=between,
            offers=tuple((offers or {}).items()),
        )
    )
    return field


def count(help: str, default: Any = 0, *, most: int | None = limits.NUMBER) -> Any:
    """Declare something that a hazard keeps track of between ticks."""
    numeric = most is not None and not isinstance(default, bool)
    field = key(help, default, between=(0, most or 0) if numeric else None)
    field.metadata[-1] = Key(count=True)
    return field


def marked(field: Any, **marks: Any) -> Any:
    field.metadata[-1] = replace(field.metadata[-1], **marks)
    return field


def listed_last(field: Any) -> Any:
    return marked(field, last=True)


def _types(annotation: Any) -> list[Any]:
    """Every type and literal value that an annotation mentions."""
    inner = [each for argument in get_args(annotation) for each in _types(argument)]
    return [get_origin(annotation) or annotation, *inner]


def _declared(info: FieldInfo) -> Key:
    return next((each for each in info.metadata if isinstance(each, Key)), _PLAIN)


def words_for(field: str, info: FieldInfo) -> tuple[str, ...]:
    """A key's name, and then its short forms. It is far quicker than `describe`."""
    declared = _declared(info)
    name = declared.name or field.replace("_", "-")
    return name, *declared.short, *(["dc"] if name == "dn" else [])


def describe(field: str, info: FieldInfo) -> Key:
    declared, words = _declared(info), words_for(field, info)
    types = _types(info.annotation)
    metadata = [*info.metadata, *types]
    return replace(
        declared,
        field=field,
        name=words[0],
        short=words[1:],
        help=info.description or "",
        literals=tuple(each for each in types if isinstance(each, str) and Literal in types),
        default=None if info.default is PydanticUndefined else info.default,
        serializer=next((each.func for each in metadata if isinstance(each, PlainSerializer)), str),
        formula=declared.formula or ("worked out" if info.default_factory else ""),
        required=info.is_required(),
        flag=info.annotation is bool,
        nullable=NoneType in types,
        textual=str in types,
        many=tuple in types,
        whole=int in types,
        dice=DiceSet in types,
    )


@lru_cache(maxsize=256)
def spellings(keys: tuple[Key, ...]) -> dict[str, Key]:
    return {spelling: each for each in keys for spelling in (*each.short, each.name)}


def spell(typed: str) -> str:
    """A key's name, whatever case and joiner it was written with."""
    return "-".join(typed.lower().replace("_", " ").split())


def canonical(keys: tuple[Key, ...], pairs: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """Values under their keys' long names. Unknown and repeated keys are refused."""
    known = spellings(keys)
    values: dict[str, Any] = {}
    for typed, value in pairs:
        found = known.get(typed) or known.get(spell(typed))
        if found is None:
            raise unknown("key", typed, (each.name for each in keys))
        if found.name in values:
            raise Refusal(f"{found.name} is given twice.")
        values[found.name] = value
    return values
