"""Dice as they are written: `2d6+1`, `4d6kh3`, `1d20-1d4`, `d66`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import cite

DIGITS = 66
"""The size that stands for two d6, read as tens and ones."""

_WORD = r"\d+(?:d\d+(?:k[hl]\d*)?)?"
DICE_WORD = rf"[+-]?{_WORD}(?:[+-]{_WORD})*"
"""A bare word that means dice. It needs its count, so that `d1` can still find Drone 1."""

_TERM = r"(?:(\d{0,9})d(\d{1,9})(?:k([hl])(\d{0,9}))?|(\d{1,9}))"


class Term(NamedTuple):
    """Dice of one size within an expression."""

    number: int
    size: int
    keep: int = 0
    """How many of the highest count, or if it is negative of the lowest. With 0, all do."""
    sign: int = 1

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.number}d{self.size}{kept}"

    @property
    def sides(self) -> tuple[int, ...]:
        """The dice that are thrown for it."""
        return (6, 6) * self.number if self.size == DIGITS else (self.size,) * self.number

    @property
    def is_plain(self) -> bool:
        return self.sign > 0 and not self.keep and self.size != DIGITS

    @property
    def span(self) -> tuple[int, int]:
        """The least and the most that it adds."""
        counted = self.sign * (abs(self.keep) or self.number)
        ends = counted * (11 if self.size == DIGITS else 1), counted * self.size
        return min(ends), max(ends)


class DiceSet(NamedTuple):
    """Dice to add up, and a plain number: `2d6+1`, or just `3`."""

    sides: tuple[int, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        dice = _written(self.terms)
        return f"{dice}{self.bonus:+}" if dice and self.bonus else dice or str(self.bonus)

    @property
    def terms(self) -> tuple[Term, ...]:
        """Its dice, which is nothing for a plain number."""
        return _counted(self.sides)

    def plus(self, other: "DiceSet", sign: int = 1) -> "DiceSet":
        """With other dice added, or with a `sign` of -1 subtracted."""
        more = (each._replace(sign=each.sign * sign) for each in other.terms)
        return dice_of((*self.terms, *more), self.bonus + sign * other.bonus)


class MixedDice(DiceSet):
    """Dice whose faces aren't simply added up. A rule that takes them as `sides` is refused."""

    __slots__ = ()

    @property
    def terms(self) -> tuple[Term, ...]:
        return self[0]  # type: ignore[return-value]

    @property
    def sides(self) -> tuple[int, ...]:
        raise Refusal(f"Only dice that are all added up will do here, as 2d6+1 are, not {self}.")

    def __iter__(self) -> Iterator[Any]:
        return iter((self.sides, self.bonus))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.terms, self.bonus


@lru_cache(maxsize=256)
def _counted(sides: tuple[int, ...]) -> tuple[Term, ...]:
    return tuple(Term(number, size) for size, number in Counter(sides).items())


@lru_cache(maxsize=256)
def _written(terms: tuple[Term, ...]) -> str:
    return "".join(f"{'+' if each.sign > 0 else '-'}{each}" for each in terms).removeprefix("+")


def dice_of(terms: Iterable[Term], bonus: int = 0) -> DiceSet:
    """The dice of these terms, with neighbours of one kind joined."""
    joined: list[Term] = []
    for term in terms:
        if joined and not term.keep and joined[-1][1:] == term[1:]:
            term = term._replace(number=term.number + joined.pop().number)
        joined.append(term)
    if not all(each.is_plain for each in joined):
        return MixedDice(tuple(joined), bonus)  # type: ignore[arg-type]
    sides = (size for each in joined for size in each.sides)
    return DiceSet(tuple(sorted(sides, reverse=True)), bonus)


def dice(value: object) -> DiceSet:
    """Read `2d6+1`."""
    if isinstance(value, DiceSet):
        return value
    text = "".join(value.lower().split()) if isinstance(value, str) else cite(value).strip("'")
    text = text.replace("d%", "d100").replace("−", "-")
    if text.startswith("-"):
        raise Refusal(f"An amount can't be negative: {cite(value)}.")
    if not re.fullmatch(rf"\+?{_TERM}(?:[+-]{_TERM})*", text):
        raise Refusal(f"{cite(value)} is neither dice, like 2d6+1, nor a whole number in range.")
    terms: list[Term] = []
    bonus = thrown = 0
    for mark, typed, size, end, kept, flat in re.findall(f"(-?){_TERM}", text):
        sign, number, keep = -1 if mark else 1, int(typed or 1), int(kept or 1)
        if flat:
            bonus += sign * int(flat)
            continue
        thrown += number * (2 if int(size) == DIGITS else 1)
        if not number or thrown > limits.DICE:
            raise Refusal(f"A roll has 1 to {limits.DICE:,} dice, not {cite(value)}.")
        if not 2 <= int(size) <= limits.DIE_SIDES:
            raise Refusal(f"A die has 2 to {limits.DIE_SIDES:,} sides, not {cite(value)}.")
        if not 1 <= keep <= number:
            raise Refusal(f"{cite(value)} can't keep {keep} of {number} dice.")
        keep = 0 if not end or keep == number else keep if end == "h" else -keep
        terms.append(Term(number, int(size), keep, sign))
    if abs(bonus) > limits.NUMBER or (bonus < 0 and not terms):
        raise Refusal(f"An amount is from 0 to {limits.NUMBER:,}, not {cite(value)}.")
    if terms and terms[0].sign < 0:
        return _with_the_added_first(terms, bonus, value)
    return dice_of(terms, bonus)


def _with_the_added_first(terms: list[Term], bonus: int, value: object) -> DiceSet:
    """So that what is written can be read again."""
    if all(each.sign < 0 for each in terms):
        raise Refusal(f"{cite(value)} has no dice to take the others from.")
    return dice_of(sorted(terms, key=lambda each: -each.sign), bonus)


def plain_dice(value: object) -> DiceSet:
    """Read dice that a game throws along with its own, and so can't keep or subtract."""
    return DiceSet(*dice(value))
