"""Damage as it is written, `2d6+4slashing,1d6fire`, and the dice of damage and healing."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, PlainSerializer, PlainValidator

from rulesets.fifth_edition.stats import Character, Seen, damage_type
from rulesets.fifth_edition.words import ALL, DAMAGE_TYPES
from tracker.api import (
    DASHES,
    DICE_WORD,
    AnswerField,
    DiceSet,
    MixedTotal,
    Refusal,
    Total,
    cite,
    dice,
    key,
    totals,
)

DAMAGE_WORD = "|".join([DICE_WORD + "(?:[a-z]{2,})?", *DAMAGE_TYPES])
_MOST_PARTS = 50


class Part(NamedTuple):
    dice: DiceSet
    type: str = ""

    def __str__(self) -> str:
        return f"{self.dice}{self.type}"


@lru_cache(maxsize=2048)
def parts(text: str) -> tuple[Part, ...]:
    """One for each type, in the order written. A type may follow its amount as a word."""
    text = re.sub(r"\s*([+-])\s*", r"\1", text.lower())
    words = re.findall(r"[^,\s]+", re.sub(r"(?<=[a-z]{3})\+", ",", text))
    if len(words) > _MOST_PARTS:
        raise Refusal(f"Damage has at most {_MOST_PARTS} parts, not {len(words):,}.")
    found: list[Part] = []
    for word in words:
        amount = word.rstrip("abcdefghijklmnopqrstuvwxyz")
        kind = word[len(amount) :] and damage_type(word[len(amount) :])
        if amount:
            found.append(Part(dice(amount), kind))
        elif found and not found[-1].type:
            found[-1] = found[-1]._replace(type=kind)
        else:
            raise Refusal(f"{cite(word)} needs an amount before it, as in 2d6{kind}.")
    return by_type(found)


def by_type(found: Iterable[Part]) -> tuple[Part, ...]:
    joined: dict[str, DiceSet] = {}
    for amount, kind in found:
        joined[kind] = joined[kind].plus(amount) if kind in joined else amount
    return tuple(Part(amount, kind) for kind, amount in joined.items())


def written(found: Iterable[Part]) -> str:
    return ",".join(map(str, found))


def doubled(amount: DiceSet) -> DiceSet:
    """For a critical hit: twice the dice, and the bonus once."""
    return amount.plus(amount).plus(DiceSet(bonus=amount.bonus), -1)


@dataclass
class Amount(MixedTotal):
    """A player calls it with the bonus included."""

    @property
    def _is_plain(self) -> bool:
        return all(each.is_plain for each in self.terms)

    @property
    def _ends(self) -> tuple[int, int]:
        low, high = self._span
        return max(0, low + self.bonus), max(0, high + self.bonus)

    def read_word(self, word: str) -> int:
        low, high = self._ends
        if not re.fullmatch(r"\d{1,9}", word) or not low <= int(word) <= high:
            raise Refusal(f"{self._whole} comes to {low} to {high}, not {cite(word)}.")
        return min(int(word) - self.bonus, self._span[1])

    @property
    def _whole(self) -> str:
        return self.notation + (f"{self.bonus:+}" if self.bonus else "")

    def outcomes(self) -> Sequence[tuple[int, float]]:
        return totals(self.sides) if self._is_plain else super().outcomes()

    def prompt(self) -> str:
        return f"{self._whole} {self.label}"

    def answers(self) -> str:
        return "the total" + " with its bonus" * bool(self.bonus)

    def fields(self) -> list[AnswerField]:
        return [AnswerField.numbers("Total" + ", with the bonus" * bool(self.bonus), *self._ends)]

    def shown_total(self, total: int, faces: Sequence[int]) -> str:
        return (Total if self._is_plain else MixedTotal).shown_total(self, total, faces)


def roll(
    who: Character, amount: DiceSet, label: str, *, own: bool = False, by: Seen | None = None
) -> int:
    if not amount.terms:
        return max(0, amount.bonus)
    sides = tuple(size for each in amount.terms for size in each.sides)
    thrown = Amount(label, sides, own, amount.bonus, amount.terms)
    return who.roll_for(thrown, lambda total: max(0, total + amount.bonus), by=by)


def roll_each(
    who: Character,
    found: Iterable[Part],
    *,
    crit: bool = False,
    own: bool = False,
    by: Seen | None = None,
) -> dict[str, int]:
    """The damage of each type."""
    return {
        kind: roll(who, doubled(amount) if crit else amount, kind or "damage", own=own, by=by)
        for amount, kind in found
    }


def _joined(value: object) -> object:
    return ",".join(map(str, value)) if isinstance(value, list) else value


def _drain(word: str) -> str | None:
    if word.lower() == "no":
        return None
    return ALL if word.lower() in ("drain", "yes") else damage_type(word, ALL)


def _signed(value: object) -> DiceSet:
    if isinstance(value, DiceSet):
        return value
    text = re.sub(f"[{DASHES}]", "-", str(value).strip())
    if not text.startswith("-"):
        return dice(text)
    return DiceSet().plus(dice(text[1:].translate({ord("+"): "-", ord("-"): "+"})), -1)


Damage = Annotated[str, BeforeValidator(_joined), AfterValidator(lambda s: written(parts(s)))]
Drain = Annotated[str, AfterValidator(_drain)]
Signed = Annotated[DiceSet, PlainValidator(_signed), PlainSerializer(str, return_type=str)]
"""A bonus, which may be a penalty: `2`, `-1d4`."""


def drain_key() -> Any:
    return key(
        "The maximum drops too, until a long rest: by all the damage, or by one type's",
        None,
        word="drain",
        offers=dict.fromkeys((ALL, "necrotic"), ""),
    )
