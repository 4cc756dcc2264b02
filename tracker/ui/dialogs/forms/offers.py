"""What a click can put into a field, so that a form needs no keyboard and no memory."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from tracker.core.values import DURATION_WORD
from tracker.rules.keys import ANY_WORD, Key
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.spans import Line, Span

TIMING_KEYS = ("in", "for", "every")
_DURATIONS = {"1": "round", "3": "rounds", "1m": "", "10m": "", "1h": "", "8h": "", "1d": ""}


def chips(offers: Iterable[tuple[str, str]], use: Callable[[str], object]) -> list[Line]:
    found = []
    for value, meaning in offers:
        chip = [Span(f" {value} "), Span(f"{meaning} " if meaning else "", spans.MUTED)]
        found.append(spans.restyled(chip, spans.CHIP, partial(use, value)))
    return found


def toggle(field: TextField, word: str) -> None:
    """Put a word into a list that is joined by commas, or take it out."""
    listed = f",{field.value.strip(', ')},"
    toggled = listed.replace(f",{word},", ",") if f",{word}," in listed else listed + word
    field.put(toggled.strip(","))


def for_a_list(field: TextField, words: Iterable[str]) -> list[Line]:
    return chips(((each, "") for each in words), partial(toggle, field))


def known_values(key: Key, field: TextField, words: Sequence[str]) -> list[Line]:
    """The game's own values for a key, with their numbers, and those from the encounter."""
    offers = (dict.fromkeys(words, "") | dict(key.offers)).items()
    return chips(offers, partial(toggle, field) if key.many else field.put)


def for_key(key: Key, field: TextField, words: Sequence[str]) -> list[Line]:
    if known := known_values(key, field, words):
        return known
    if key.word == DURATION_WORD or key.name in TIMING_KEYS:
        return chips(_DURATIONS.items(), field.put)
    if key.textual or key.many or key.word == ANY_WORD:
        return []
    digits = chips(((each, "") for each in "1234567890d"), field.write)
    return [*digits, [Span(" ⌫ ", spans.CHIP, field.action_delete_left)]]
