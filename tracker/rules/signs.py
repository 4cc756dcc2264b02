"""`+2` and `-2`, which change what is there wherever a key can't be negative."""

import re
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from tracker.core.clock import parse_duration, write_duration
from tracker.core.dice import DiceSet, Term, dice, dice_of
from tracker.core.errors import Refusal
from tracker.core.text import DASHES, cite
from tracker.rules.keys import Key

_SIGNED = re.compile(rf"\s*([+{re.escape(DASHES)}])\s*(\d[\w. +]{{0,40}})")


def is_signed(value: object) -> bool:
    return isinstance(value, str) and bool(_SIGNED.fullmatch(value))


@cache
def _takes_negatives(model: type[BaseModel], field: str) -> bool:
    info = model.model_fields[field]
    declared: Any = Annotated[(info.annotation, *info.metadata, None)]
    try:
        TypeAdapter(declared).validate_python("-1")
    except ValidationError:
        return False
    return True


def is_change(model: type[BaseModel], key: Key, value: object) -> bool:
    """Whether a typed value is one to add to what is there."""
    is_amount = key.whole or key.dice
    return is_amount and is_signed(value) and not _takes_negatives(model, key.field)


def applied(key: Key, old: object, change: str) -> object:
    """The value after a change, as it would be typed."""
    found = _SIGNED.fullmatch(change)
    assert found
    sign, amount = 1 if found[1] == "+" else -1, found[2].strip()
    if key.dice:
        return _more_dice(key, old if isinstance(old, DiceSet) else DiceSet(), sign, dice(amount))
    if old is None:
        raise Refusal(f"There is no {key.name} for {cite(change)} to change. Type it with no sign.")
    is_time = key.serializer is write_duration
    if not (is_time or re.fullmatch(r"\d{1,12}", amount)):
        raise Refusal(f"{key.name} must be a whole number, not {cite(change)}.")
    step = sign * (parse_duration(amount) if is_time else int(amount))
    if not isinstance(old, int):  # a formula, as in s+5
        stem = re.sub(r"[+-]\d+$", "", str(old))
        return f"{stem}{int(str(old)[len(stem) :] or 0) + step:+}"
    if old + step < is_time:
        raise Refusal(f"{key.name} is {key.serializer(old)}, so it can't go down by {amount}.")
    return f"{old + step}s" if is_time else old + step


def _more_dice(key: Key, old: DiceSet, sign: int, more: DiceSet) -> str:
    if sign > 0:
        return str(old.plus(more))
    left = _one_by_one(old)
    for die in _one_by_one(more):
        if die not in left:
            raise Refusal(f"{key.name} is {old}, so it can't go down by {more}.")
        left.remove(die)
    return str(dice_of(left, old.bonus - more.bonus))


def _one_by_one(dice: DiceSet) -> list[Term]:
    """Its terms, with each die that counts alone as a term of its own."""
    return [
        die
        for each in dice.terms
        for die in ([each] if each.keep else [each._replace(number=1)] * each.number)
    ]
