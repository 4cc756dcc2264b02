"""Time is whole seconds, and always a whole number of rounds."""

import math
import re
from fractions import Fraction

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import cite, plural

ROUND = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST = (limits.YEARS * 365 + 3) * DAY  # with room for leap days

_UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
_TYPED_UNITS = _UNITS | {"r": ROUND, "y": 365 * DAY}
_PART = r"(\d{1,12}(?:\.\d{1,6})?)([ydhmsr])"
UNIT_WORD = r"(?:y(?:ea)?r|day|h(?:ou)?r|min(?:ute)?|sec(?:ond)?|round)s?"
"""The units as people spell them out. Each stands for its first letter."""
MONTHS = r"(?<![a-z])(?:mos?|mths?|months?|w|wks?|weeks?)(?![a-z])"
NO_MONTHS = "Give weeks and months in days, as 7d or 30d."


def short_units(text: str) -> str:
    """`2h30m` for `2hours30min`."""
    return re.sub(rf"(?<=\d){UNIT_WORD}(?![a-z])", lambda unit: unit[0][0], text)


def parse_duration(value: object) -> int:
    """Seconds in `3` (rounds), `30s` or `1h30m`, rounded up to whole rounds."""
    text = "".join(value.lower().split()) if isinstance(value, str) else cite(value).strip("'")
    text = short_units(text)
    if re.fullmatch(r"[\d.]+", text):
        text += "r"
    if re.search(MONTHS, text):
        raise Refusal(f"{cite(value)} is not a duration. {NO_MONTHS}")
    if re.fullmatch(r"\d*d\d+(?:[x+-].*)?", text):
        raise Refusal(f"{cite(value)} is dice, which only a command or a timer can roll.")
    if not re.fullmatch(f"(?:{_PART})+", text):
        raise Refusal(
            f"{cite(value)} is not a duration. Give rounds (3) or a time (30s, 10m, 1h30m, 2d), "
            f"up to {limits.YEARS} years."
        )
    seconds = sum(Fraction(size) * _TYPED_UNITS[unit] for size, unit in re.findall(_PART, text))
    if not 0 < seconds <= LONGEST:
        raise Refusal(f"A duration is above 0 and at most {limits.YEARS} years, not {cite(value)}.")
    return math.ceil(seconds / ROUND) * ROUND


def _parts(seconds: int) -> list[str]:
    parts = []
    for unit, size in _UNITS.items():
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(f"{number}{unit}")
    return parts


def write_duration(seconds: int) -> int | str:
    """The exact duration, as it would be typed."""
    return seconds // ROUND if seconds < MINUTE else "".join(_parts(seconds))


def span(seconds: int) -> str:
    """A countdown to read at a glance: its two largest units, and rounds as it nears its end."""
    return plural(seconds // ROUND, "round") if seconds < 2 * MINUTE else as_time(seconds)


def countdown(seconds: int) -> str:
    """As short as can be: a bare number is rounds."""
    return str(seconds // ROUND) if seconds < 2 * MINUTE else as_time(seconds)


def length(seconds: int) -> str:
    """A length of time that doesn't count down, in which a minute is a minute."""
    return as_time(seconds) if seconds == MINUTE else span(seconds)


def as_time(seconds: int) -> str:
    """Its two largest units, for where no rounds are being counted."""
    return " ".join(_parts(seconds)[:2])


def elapsed(seconds: int) -> str:
    """The encounter's clock: `0:18`, `2h 05m`, `3d 4h 00m`."""
    days, rest = divmod(seconds, DAY)
    hours, rest = divmod(rest, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    if days or hours:
        return (f"{days}d " if days else "") + f"{hours}h {minutes:02}m"
    return f"{minutes}:{rest:02}"
