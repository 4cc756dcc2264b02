"""Other ways that people write a value, tried only when the line as it stands is refused."""

import re
from collections.abc import Iterable, Sequence

from tracker.commands.words import Word
from tracker.core.clock import UNIT_WORD, short_units
from tracker.core.values import DURATION_WORD
from tracker.rules.keys import Key
from tracker.rules.verbs.hazards import TIMING

_TIME = r"(?:[\d.]+[ydhmsr])+"


def respelled(words: Sequence[Word], keys: Sequence[Key]) -> list[Word]:
    """`2h30m` for `2 hours 30 min`, `ap=-1` for `ap-1`, and `10 ed=1` for `10+1ed`."""
    names = [
        s for k in keys if k.word is None and k.whole for s in (k.name, *k.short) if len(s) > 1
    ]
    done: list[Word] = []
    for word in words:
        if word.quoted:
            done.append(word)
            continue
        text = word.text.lower()
        last = "" if not done or done[-1].quoted else done[-1].text.lower()
        is_unit = re.fullmatch(f"{UNIT_WORD}|[hd]", text) and re.fullmatch(
            rf"(\S+=)?({_TIME})?[\d.]+", last
        )
        goes_on = re.fullmatch(r"[\d.]+[a-z]*", text) and re.fullmatch(rf"(\S+=)?{_TIME}", last)
        if is_unit or (goes_on and not _suffixes(keys)):
            texts = [short_units(done.pop().text.lower() + text)]
        elif re.fullmatch(_TIME, short_units(text)):
            texts = [short_units(text)]
        else:
            texts = as_pairs(text, names, r"([-–−]\d+)") or [word.text]
        done += [Word(each, each) for each in texts]
    return _without_prepositions(done, keys)


def _without_prepositions(words: list[Word], keys: Sequence[Key]) -> list[Word]:
    """`for=3` for `for 3`, or just `3` where the verb takes a bare duration."""
    done: list[Word] = []
    for word in words:
        name = done[-1].bare.lower() if done else ""
        if name in TIMING and re.fullmatch(DURATION_WORD, word.bare.lower()):
            if any(each.name == name for each in keys):
                word = Word(f"{name}={word.text}", f"{done.pop().bare}={word.bare}")
            elif any(each.word == DURATION_WORD for each in keys):
                done.pop()
        done.append(word)
    return done


def _suffixes(keys: Sequence[Key]) -> bool:
    """Whether a letter after a number is an amount here, as in `3s 1m`, and so no unit."""
    return any(each.suffix for each in keys)


def as_pairs(text: str, names: Iterable[str], value: str) -> list[str]:
    """A key that has run into its value, which follows it in the form `value` or is a number."""
    for name in map(re.escape, sorted(names)):
        if after := re.fullmatch(rf"({name}){value}", text):
            return [f"{after[1]}={re.sub('[–−]', '-', after[2])}"]
        if before := re.fullmatch(rf"(?:(\d+)?\+)?(-?\d+)({name})", text):
            return [*filter(None, [before[1]]), f"{before[3]}={before[2]}"]
    return []
