"""Users' text: making it safe to print, comparing it, and quoting it in messages."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

QUOTES = '"“”„'
DASHES = "-‐‑‒–—―−"

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Colour codes, other controls, direction overrides, the BOM, and surrogates, which UTF-8 lacks.
_UNPRINTABLE = re.compile(
    f"{COLOUR_CODE.pattern}|"
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_IGNORED = re.compile(f"[\\s{QUOTES}\u0300-\u036f]")
# Letters whose mark is part of the glyph, which Unicode does not decompose.
_PLAIN = str.maketrans({"’": "'", "‘": "'", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def clean(text: str) -> str:
    """One printable line."""
    return (
        text.strip()
        if text.isprintable()
        else re.sub(r"\s", " ", _UNPRINTABLE.sub("", text)).strip()
    )


def clean_lines(text: str) -> str:
    """Printable text that keeps its line breaks."""
    return "\n".join(map(clean, text.splitlines())).strip()


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """What is compared when names are matched: no case, accents, spaces or double quotes."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_PLAIN)


def cite(value: object) -> str:
    """A user's word, as a message quotes it."""
    if isinstance(value, int) and abs(value) >= 10**40:
        return "a huge number"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = clean(str(value)[:200])
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}…'"


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listing(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    """`a, b and c`, cut short when there are many."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def percent(chance: float) -> str:
    """A chance that never rounds a possibility to 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def aside(text: str, form: str = " ({})") -> str:
    """Text in its brackets or other setting, or nothing at all if it is empty."""
    return form.format(text) if text else ""
