"""Guessing what was meant by a word that a verb has no place for."""

import re
from collections.abc import Callable, Sequence

from tracker.commands.respelling import as_pairs
from tracker.commands.targets import fits_someone, named
from tracker.commands.words import Word, quote
from tracker.core.clock import MONTHS, NO_MONTHS
from tracker.core.errors import Refusal, nearest
from tracker.core.text import cite, listing
from tracker.core.values import DURATION_WORD
from tracker.rules.keys import Key
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.hazards import TIMING
from tracker.state.encounter import Combatant

_NUMBER = r"\d+(?:d\d+)?"


class Stray(Refusal):
    def __init__(self, word: Word, hint: str) -> None:
        super().__init__(f"Don't know what {cite(word.text)} is here. {hint}")
        self.word = word


def quoting(before: Word, word: Word, sign: str = "") -> str:
    """The hint for a label that has been typed as two words."""
    label = f"{before.text} {word.text}"
    return f"If it is one name, type {sign}{quote(label)}." if len(label) <= 60 else ""


def respelling(
    word: Word,
    before: Word | None,
    keys: Sequence[Key],
    ruleset: Ruleset,
    fits: Callable[[str], bool],
) -> str:
    """The hint for a slip in a flag, choice, key or amount. `fits` knows the verb's own words."""
    if len(text := word.text.lower()) > 40:  # no slip is that long
        return ""
    if re.search(MONTHS, text) and any(k.word == DURATION_WORD or k.name in TIMING for k in keys):
        return NO_MONTHS
    if pair := as_pair(text, keys):
        return f"Did you mean {pair}?"
    # `10 minutes` and `10min` for 10m, `3 w` for 3w, and `3x` for x3.
    number = before.text[:40] if before and text[:1].isalpha() else ""
    if amount := re.match(rf"({_NUMBER}) ?([a-z])[a-z]*$", f"{number} {text}".strip()):
        for guess in (amount[1] + amount[2], amount[2] + amount[1]):
            if fits(guess):
                return f"Did you mean {guess}?"
    if guesses := _places_for(text, keys):
        return f"Try {listing(guesses, 'or')}."
    known = [choice for key in keys if key.word == "" for choice in key.choices(ruleset)]
    known += [offer for key in keys if key.word for offer, _ in key.offers if fits(offer)]
    known += [key.name if key.flag else f"{key.name}=" for key in keys if key.word is None]
    near = nearest(text, known, 0.65)
    return f"Did you mean {near}?" if near else ""


def as_pair(text: str, keys: Sequence[Key]) -> str:
    """`t=4` for `t4` or `t:4`, and `7 ed=2` for `7+2ed`."""
    valued = {
        s for key in keys if key.word is None and not key.flag for s in (key.name, *key.short)
    }
    return " ".join(as_pairs(text, valued, r":?([-d]?\d+)"))


def _places_for(text: str, keys: Sequence[Key]) -> list[str]:
    """The ways in which a verb could take a bare number, dice or a time."""
    if not (number := re.match(_NUMBER, text)):
        return []
    valued = [
        key
        for key in keys
        if key.word is None and not key.flag and key.name not in ("every", "bonus")
    ]
    timing = [f"{key.name}={text}" for key in reversed(valued) if key.name in TIMING]
    if timing and re.fullmatch(DURATION_WORD, text) and text[-1].isalpha():
        return timing
    own = [key for key in valued if key.name not in TIMING]
    wanted = [key for key in own if key.required] or (own if len(own) == 1 else [])
    return (
        [number[0] + key.suffix for key in keys if key.suffix]
        or [f"{key.name}={number[0]}" for key in wanted]
        or (timing if text.isdecimal() else [])
    )


def misplaced_name(word: Word, aim: Word | None, everyone: Sequence[Combatant]) -> str:
    """The hint for a name that comes after the targets."""
    if not (
        named(word.text, everyone)
        or (word.text[:1].isalpha() and fits_someone(word.text, everyone))
    ):
        return ""
    if aim:
        return f"Join targets with commas: {aim.text[:60]},{word.text}."
    return "The targets come straight after the verb."
