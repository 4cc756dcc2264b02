"""What a condition `gives`: changes to stats, and bonuses on rolls, for as long as it lasts."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, ValidationInfo

from tracker.core.dice import DiceSet, dice, plain_dice
from tracker.core.errors import Refusal, unknown, within
from tracker.core.text import DASHES, cite, listing
from tracker.rules.keys import Game, Key, spell, spellings
from tracker.rules.stats import Stats

_CHANGE = re.compile(r"(.+?)(\+|=|-(?=\d|d\d))(.+)")
_MOST_CHANGES = 50
_FURTHEST = 1_000
"""How far a stat that states no range can be moved."""

Given = tuple[tuple[str, str], ...]
"""The name of each condition that gives something, and what it gives."""


class Change(NamedTuple):
    name: str
    sign: str
    value: str

    def __str__(self) -> str:
        return "".join(self)


class Bonus(NamedTuple):
    """One term that is added to a roll."""

    source: str
    dice: DiceSet = DiceSet()
    sign: int = 1
    word: str = ""
    """One of the game's `roll_words`, in place of an amount."""

    @property
    def number(self) -> int:
        return self.sign * self.dice.bonus

    def __str__(self) -> str:
        amount = self.word or f"{'+' if self.sign > 0 else '−'} {self.dice}"
        return f"{amount} {self.source}"


@lru_cache(maxsize=1024)
def read(text: str, ruleset: Game) -> tuple[Change, ...]:
    words = re.sub(f"[{DASHES}]", "-", text.lower()).split()
    if len(words) > _MOST_CHANGES:
        raise Refusal(f"A condition gives at most {_MOST_CHANGES} changes, not {len(words):,}.")
    return tuple(_change(word, ruleset) for word in words)


def _change(word: str, ruleset: Game) -> Change:
    if not (found := _CHANGE.fullmatch(word)):
        raise Refusal(f"{cite(word)} is no change. Type STAT+1, STAT-1 or STAT=VALUE.")
    name, sign, value = spell(found[1]), found[2], found[3]
    stats = spellings(ruleset.stats.declared())
    if name not in (*ruleset.bonus_rolls, *stats):
        raise unknown("stat or roll", name, [*ruleset.bonus_rolls, *stats])
    with within(cite(word)):
        if name in ruleset.bonus_rolls:
            _check_bonus(sign, value, ruleset)
            return Change(name, sign, value)
        key = stats[name]
        if sign == "=" or (key.many and sign == "+"):
            ruleset.stats.check_some({key.name: value}, ruleset)
        elif not (key.whole and re.fullmatch(r"\d{1,7}", value)):
            raise Refusal(f"{key.name} takes {'a whole number' if key.whole else '=VALUE'}.")
    return Change(key.name, sign, value)


def _check_bonus(sign: str, value: str, ruleset: Game) -> None:
    if sign == "=":
        if value not in ruleset.roll_words:
            raise Refusal(f"A roll takes {listing(['+N', '-N', *ruleset.roll_words], 'or')}.")
    elif dice(value).terms and ruleset.test_bonus == "number":
        raise Refusal("Give the number to add, and no dice.")
    elif ruleset.test_bonus != "any" and plain_dice(value).terms and sign == "-":
        raise Refusal(f"{ruleset.name} can take a number off a roll, but no dice.")


def _checked(text: str, info: ValidationInfo) -> str:
    return " ".join(map(str, read(text, info.context))) if info.context else text


Gives = Annotated[str, AfterValidator(_checked)]


def _changes(given: Given, ruleset: Game) -> list[tuple[str, Change]]:
    return [(name, change) for name, text in given for change in read(text, ruleset)]


@lru_cache(maxsize=1024)
def bonuses(given: Given, roll: str, ruleset: Game) -> tuple[Bonus, ...]:
    return tuple(
        Bonus(source, word=value)
        if sign == "="
        else Bonus(source, dice(value), 1 if sign == "+" else -1)
        for source, (name, sign, value) in _changes(given, ruleset)
        if name == roll
    )


@lru_cache(maxsize=4096)
def in_force(stats: Stats, given: Given, ruleset: Game) -> Stats:
    """The stats with the changes laid over them, in the order in which formulas follow them."""
    changes = [change for _, change in _changes(given, ruleset)]
    for key in stats.declared():
        own = [each for each in changes if each.name == key.name]
        for each in (each for each in own if each.sign == "="):
            with suppress(Refusal):
                stats = stats.edited({key.name: each.value}, ruleset)
        if added := [each for each in own if each.sign != "="]:
            stats = _added(stats, key, added, ruleset)
    return stats


def _added(stats: Stats, key: Key, changes: list[Change], ruleset: Game) -> Stats:
    old = getattr(stats, key.field)
    if key.many:
        words = [*old, *(each.value for each in changes)]
        return stats.edited({key.name: ",".join(words)}, ruleset)
    if not isinstance(old, int):
        return stats
    low, high = key.between or (old - _FURTHEST, old + _FURTHEST)
    wanted = max(low, min(old + sum(int(each.sign + each.value) for each in changes), high))
    # A stat such as a die has gaps in its range. It gets the nearest value that it can have.
    for value in range(wanted, old, -1 if wanted > old else 1):
        with suppress(Refusal):
            return stats.edited({key.name: value}, ruleset)
    return stats


@lru_cache(maxsize=1024)
def reasons(stats: Stats, given: Given, ruleset: Game) -> dict[str, str]:
    """By field, why each stat that is changed has the value that it has."""
    now = in_force(stats, given, ruleset)
    alone = {name: in_force(stats, ((name, text),), ruleset) for name, text in given}
    found = {}
    for key in stats.declared():
        old, new = getattr(stats, key.field), getattr(now, key.field)
        if old != new:
            causes = (name for name, each in alone.items() if getattr(each, key.field) != old)
            values = (_shown(key, each) for each in (old, new))
            found[key.field] = f"{key.name} {' → '.join(values)}, being {listing(causes)}"
    return found


def _shown(key: Key, value: Any) -> str:
    return (
        (",".join(value) or "-")
        if key.many
        else "-"
        if value is None
        else str(key.serializer(value))
    )


class Watched:
    """Stats that note why each changed one is as it is, as a rule reads it, for the log."""

    def __init__(self, stats: Stats, why: dict[str, str], noted: list[str]) -> None:
        self._stats, self._why, self._noted = stats, why, noted

    def __getattr__(self, name: str) -> Any:
        if name in self._why and self._why[name] not in self._noted:
            self._noted.append(self._why[name])
        return getattr(self._stats, name)
