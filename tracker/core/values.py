"""Typed values that declarations use: dice, durations, heights and names."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, PlainSerializer, PlainValidator

from tracker.core import limits
from tracker.core.clock import parse_duration, write_duration
from tracker.core.daytime import PartOfDay, parse_hours, parse_time, write_hours, write_time
from tracker.core.dice import DICE_WORD as DICE_WORD
from tracker.core.dice import DiceSet as DiceSet
from tracker.core.dice import dice as dice
from tracker.core.dice import plain_dice
from tracker.core.errors import Refusal
from tracker.core.text import cite, fold

NUMBER_WORD = r"[+-]?[\d.]+(?:e[+-]?\d+)?"
HEIGHT_WORD = NUMBER_WORD + "m?"
_TIME_WORD = r"(?:[\d.]+[ydhmsr])*[\d.]+[ydhmsr]?"
DURATION_WORD = rf"[+-]?(?:{_TIME_WORD}|\d+d\d+(?:[+-]\d+)?(?:[x×*]{_TIME_WORD})?)"


def _metres(value: object) -> float:
    text = cite(value).strip("'").lower().removesuffix("m").strip()
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text) or float(text) > limits.METRES:
        raise Refusal(f"A height is from 0 to {limits.METRES:,} metres, not {cite(value)}.")
    return round(float(text), 4)


def checked_name(name: str) -> str:
    if not fold(name):
        raise Refusal("A name can't be empty.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name has at most {limits.NAME_LENGTH} characters: {cite(name)}.")
    return name


Dice = Annotated[DiceSet, PlainValidator(dice), PlainSerializer(str, return_type=str)]
PlainDice = Annotated[DiceSet, PlainValidator(plain_dice), PlainSerializer(str, return_type=str)]
Duration = Annotated[int, BeforeValidator(parse_duration), PlainSerializer(write_duration)]
TimeOfDay = Annotated[int, BeforeValidator(parse_time), PlainSerializer(write_time)]
Hours = Annotated[PartOfDay, PlainValidator(parse_hours), PlainSerializer(write_hours)]
Metres = Annotated[float, BeforeValidator(_metres)]
Name = Annotated[str, AfterValidator(checked_name)]
