"""Reading the words after the targets into a verb's keys, and writing them back."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tracker.commands import typo_hints
from tracker.commands.typo_hints import Stray
from tracker.commands.words import Word, quote
from tracker.core.text import listing
from tracker.core.values import DURATION_WORD
from tracker.rules.keys import ANY_WORD, Key, canonical, spell, spellings
from tracker.rules.ruleset import Ruleset

Keys = tuple[Key, ...]


def _claim(word: Word, keys: Keys, ruleset: Ruleset) -> tuple[Key, object] | None:
    """The key that a bare word gives by its very form: a flag, a choice, an amount."""
    lower = word.bare.lower()
    for key in keys:
        if key.flag and lower in (key.name, *key.short):
            return key, True
        if key.word == "" and word.text.lower() in key.choices(ruleset):
            return key, word.text
        if key.word and key.word != ANY_WORD and re.fullmatch(key.word, lower):
            return key, word.text[len(key.prefix) : len(word.text) - len(key.suffix)]
    return None


def is_own(word: Word, keys: Keys, ruleset: Ruleset) -> bool:
    """Whether a word is one of the verb's own, and so no target."""
    return bool(word.pair() or any(_claim(each, keys, ruleset) for each in word.items()[:1]))


def read(words: Sequence[Word], keys: Keys, ruleset: Ruleset) -> dict[str, Any]:
    """The values that the words give, in any order, under their keys' long names."""
    pairs: list[tuple[str, object]] = []
    lists: dict[str, list[object]] = {}
    free = [key for key in keys if key.word == ANY_WORD]
    before = label = None
    for whole in words:
        if (pair := whole.pair()) and not _claim(whole, keys, ruleset):
            pairs.append((_in_full(pair[0], keys, ruleset), pair[1]))
            before = None
            continue
        for word in whole.items():
            claim = _claim(word, keys, ruleset) or (free and (free[0], word.text))
            if not claim:
                raise _stray(word, before, before is label, keys, ruleset)
            key, value = claim
            if key.many:
                lists.setdefault(key.name, []).append(value)
            else:
                pairs.append((key.name, value))
                free = [each for each in free if each is not key]
            before, label = word, word if key.word == ANY_WORD else label
    return canonical(keys, [*pairs, *lists.items()])


def _in_full(typed: str, keys: Keys, ruleset: Ruleset) -> str:
    """A stat can be given by the start of its name, if no other key starts that way."""
    if (start := spell(typed)) in spellings(keys):
        return typed
    begun = [each for each in keys if each.name.startswith(start)]
    return begun[0].name if len(begun) == 1 and begun[0] in ruleset.stats.declared() else typed


def _stray(word: Word, before: Word | None, labelled: bool, keys: Keys, ruleset: Ruleset) -> Stray:
    def fits(guess: str) -> bool:
        return _claim(Word(guess, guess), keys, ruleset) is not None

    hint = typo_hints.respelling(word, before, keys, ruleset, fits)
    if not hint and before and labelled:
        several = f"x{before.text}"
        hint = typo_hints.quoting(before, word)
        if before.text.isdecimal() and fits(several):
            hint = f"For several, type {quote(word.text[:60])} {several[:10]}."
    if not hint and (worded := [k for k in keys if k.word == DURATION_WORD]):
        hint = f"{worded[0].help}." if word.text[:1].isdigit() else ""
    forms = [each.strip("[]") for each in usage(keys, ruleset)]
    return Stray(word, hint or f"It takes {listing(forms, most=6) or 'nothing more'}.")


def write(values: Mapping[str, str | bool], keys: Keys, ruleset: Ruleset) -> list[str]:
    """The words that `read` would turn into these values, as a GM would type them."""
    words = []
    for key in (each for each in keys if each.name in values):
        value = values[key.name]
        if isinstance(value, bool):
            words.append(key.name if value else f"{key.name}=no")
        elif key.many and key.prefix:
            words += [key.prefix + quote(each.strip()) for each in value.split(",") if each.strip()]
        elif key.word == ANY_WORD:
            words.append(
                value
                if key.many
                else quote(value, always=bool(_claim(Word(value, value), keys, ruleset)))
            )
        else:
            bare = key.prefix + value + key.suffix
            claim = _claim(Word(bare, bare), keys, ruleset)
            bare = key.prefix + quote(value) + key.suffix
            words.append(bare if claim and claim[0] is key else f"{key.name}={quote(value)}")
    return words


_MOST_SPELLED_OUT = 8


def usage(keys: Keys, ruleset: Ruleset) -> list[str]:
    """How each key is typed, with brackets around those that can be left out."""
    shown = []
    for key in keys:
        if key.flag:
            text = key.name
        elif key.word == key.name:
            text = f"{key.name}(=)"
        elif key.word is None:
            choices = key.choices(ruleset)
            text = f"{key.name}={'|'.join(choices) if len(choices) <= 3 else ''}"
        elif key.suffix or (key.prefix and key.whole):
            text = f"{key.prefix}N{key.suffix}"
        else:
            choices = key.choices(ruleset)
            few = "|".join(choices) if len(choices) <= _MOST_SPELLED_OUT else ""
            text = few or key.prefix + ("NAME" if key.prefix else key.name.upper())
        shown.append(text if key.required else f"[{text}]")
    return shown
