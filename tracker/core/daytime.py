"""Times of day, as seconds since midnight."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tracker.core.clock import DAY, HOUR, MINUTE
from tracker.core.errors import Refusal
from tracker.core.text import cite

MORNING = 8 * HOUR
"""When the clock starts, until the GM says otherwise."""
NAMED = {"dawn": 6 * HOUR, "noon": 12 * HOUR, "dusk": 18 * HOUR, "midnight": 0}
TIME_WORD = rf"\d[\d:.]*(?:[ap]m)?|{'|'.join(NAMED)}"


def parse_time(value: object) -> int:
    """`14:30`, `6`, `9pm` or `dawn`."""
    text = cite(value).strip("'").lower().replace(" ", "")
    if text in NAMED:
        return NAMED[text]
    if found := re.fullmatch(r"(\d\d?)(?:[:.]([0-5]\d)(?::00)?)?([ap]m)?", text, re.ASCII):
        hour, minutes, half = int(found[1]), int(found[2] or 0) * MINUTE, found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + 12 * (half == "pm")) * HOUR + minutes
        if not half and hour * HOUR + minutes <= DAY:
            return (hour * HOUR + minutes) % DAY
    raise Refusal(
        f"{cite(value)} is not a time of day. Give 00:00 to 23:59, dawn, noon, dusk or midnight."
    )


def write_time(seconds: int) -> str:
    return f"{seconds % DAY // HOUR:02}:{seconds % HOUR // MINUTE:02}"


def until(time: int, now: int) -> int:
    """The seconds until it is next that time. If it is so now, that is a day."""
    return (time - now) % DAY or DAY


@dataclass(frozen=True)
class PartOfDay:
    start: int
    end: int

    def __iter__(self) -> Iterator[int]:
        return iter((self.start, self.end))


def parse_hours(value: object) -> PartOfDay:
    """`20-6` or `dusk-dawn`."""
    start, dash, end = cite(value).strip("'").replace("–", "-").partition("-")
    if not dash or (hours := (parse_time(start), parse_time(end)))[0] == hours[1]:
        raise Refusal(f"Give two different times of day, as in hours=20-6, not {cite(value)}.")
    return PartOfDay(*hours)


def write_hours(hours: PartOfDay) -> str:
    return "-".join(map(write_time, hours))


def within(hours: PartOfDay, now: int) -> bool:
    start, end = hours
    return (now - start) % DAY < (end - start) % DAY
