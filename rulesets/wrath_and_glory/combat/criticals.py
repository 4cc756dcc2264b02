"""The table of Critical Hits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rulesets.wrath_and_glory.harm import D3, D6, MORTAL
from rulesets.wrath_and_glory.stats import HINDERED, PRONE, STAGGERED, VULNERABLE, Character
from tracker.api import AnswerField, DiceSet, MixedTotal, Refusal, Total, cite, dice

WOUNDS, SHOCK = "Wounds", "Shock"
_ONE = dice("1")


class Row(NamedTuple):
    last: int
    """The highest d66 that gives it."""
    amount: DiceSet
    harm: str
    condition: str = ""
    level: int = 1
    for_a_turn: bool = False
    """The condition lasts to the end of the target's next turn."""
    remark: str = ""
    for_glory: str = ""
    """What Glory buys, if not more of its own harm."""


TABLE = (
    Row(16, D3, WOUNDS, STAGGERED, for_a_turn=True),
    Row(23, D3, WOUNDS, HINDERED, for_a_turn=True),
    Row(26, D3, WOUNDS, VULNERABLE, 2, for_a_turn=True),
    Row(33, _ONE, MORTAL),
    Row(36, _ONE, MORTAL, remark="a Memorable Injury"),
    Row(43, D3, MORTAL),
    Row(45, _ONE, MORTAL, remark="those Engaged with them test Agility, DN 3, or fall"),
    Row(46, dice("1d3+1"), MORTAL, PRONE, for_glory=WOUNDS),
    Row(53, D6, SHOCK, STAGGERED, for_a_turn=True),
    Row(55, dice("1d3+1"), WOUNDS, "on-fire"),
    Row(56, dice("1d3+1"), WOUNDS),
    Row(63, dice("1d3+3"), MORTAL),
    Row(65, D6, WOUNDS, remark="1d3 Mortal Wounds more if they carry explosives or ammunition"),
    Row(66, _ONE, MORTAL, remark="a limb is lost"),
)


def in_words(amount: int, harm: str) -> str:
    return f"{amount} {harm.removesuffix('s') if amount == 1 else harm}"


class Critical(NamedTuple):
    row: Row
    amount: int
    glory: int = 0

    @property
    def harm(self) -> str:
        return in_words(self.amount, self.row.harm)

    @property
    def bought(self) -> tuple[int, str]:
        """The harm that the Glory adds."""
        harm = self.row.for_glory or self.row.harm
        return self.glory * (2 if harm == SHOCK else 1), harm


@dataclass
class _OnTheTable(MixedTotal):
    def report(self, reading: int, faces: Sequence[int]) -> str:
        row = _row_of(reading)
        return f"{super().report(reading, faces)} ({row.harm}: {row.amount})"


@dataclass
class _WholeTotal(Total):
    """The answer to `1d3 + 1` is what it comes to, 2 to 4."""

    def read_word(self, word: str) -> int:
        low, high = 1 + self.bonus, self.sides[0] + self.bonus
        if word not in map(str, range(low, high + 1)):
            raise Refusal(
                f"{DiceSet(self.sides, self.bonus)} comes to {low} to {high}, not {cite(word)}."
            )
        return int(word) - self.bonus

    def fields(self) -> list[AnswerField]:
        return [AnswerField.numbers("Total", 1 + self.bonus, self.sides[0] + self.bonus)]

    def answers(self) -> str:
        return "what it comes to"

    def prompt(self) -> str:
        return f"{DiceSet(self.sides, self.bonus)} {self.label}"


_D66 = _OnTheTable("Critical Hit", (6, 6), own=False, terms=dice("d66").terms)
_ROLLS = {
    row.last: _WholeTotal(row.harm, row.amount.sides, False, row.amount.bonus) for row in TABLE
}


@cache
def _row_of(number: int) -> Row:
    return next(row for row in TABLE if number <= row.last)


def roll(attacker: Character, *, harms: bool) -> Critical:
    """Ruling: where the damage beat nobody's Resilience, the row's dice aren't rolled."""
    row = attacker.roll_for(_D66, _row_of)
    if not harms:
        return Critical(row, 0)
    rolled = attacker.roll(_ROLLS[row.last]) if row.amount.sides else 0
    return Critical(row, rolled + row.amount.bonus)


def aftermath(target: Character, row: Row) -> None:
    if row.condition and row.for_a_turn:
        target.gain_until(row.condition, "end", level=row.level)
    elif row.condition:
        target.gain(row.condition)
    if row.remark:
        target.say(row.remark)
