"""The GM's random tables."""

import re
from itertools import pairwise
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import DASHES, cite
from tracker.core.values import DiceSet
from tracker.rules.effects import Effect
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.params import Params
from tracker.rules.trials import effect_key

RANGE_WORD = rf"\d{{1,6}}(?: ?[{DASHES}] ?\d{{1,6}}|\+)?"


def ends_of(text: str) -> tuple[int, int]:
    """A d100's `00` is 100, and `11+` has no end."""
    numbers = [100 if each == "00" else int(each) for each in re.findall(r"\d+", text)]
    return numbers[0], limits.NUMBER if text.endswith("+") else numbers[-1]


def _range(text: str) -> str:
    if not re.fullmatch(RANGE_WORD, text) or (ends := ends_of(text))[0] > ends[1]:
        raise Refusal(f"{cite(text)} is no range. Give one result, or the lowest and highest: 1-3.")
    low, high = ends
    return f"{low}+" if text.endswith("+") else f"{low}-{high}" if low < high else str(low)


class Row(Params):
    results: Annotated[str, AfterValidator(_range)] = key(
        "The results that give the row: 4, 1-3, 11+", name="range", word=RANGE_WORD
    )
    text: str = key("What the row says", "", word=ANY_WORD)
    effect: Effect | None = effect_key("For whoever it is rolled for")

    @property
    def ends(self) -> tuple[int, int]:
        return ends_of(self.results)


class RandomTable(NamedTuple):
    name: str
    dice: DiceSet
    rows: tuple[Row, ...] = ()
    """From the lowest to the highest."""

    def with_rows(self, new: list[Row]) -> Self:
        """Rows that overlap are refused, but the same range again replaces its row."""
        rows = sorted({each.ends: each for each in (*self.rows, *new)}.items())
        if len(rows) > limits.TABLE_ROWS:
            raise Refusal(f"A table has at most {limits.TABLE_ROWS:,} rows, not {len(rows):,}.")
        for ((_, high), one), ((low, _), other) in pairwise(rows):
            if low <= high:
                raise Refusal(f"Rows {one.results} and {other.results} of {self.name} overlap.")
        return self._replace(rows=tuple(row for _, row in rows))

    def row(self, result: int) -> Row | None:
        """A result past either end takes that end's row. One in a gap has none."""
        if not self.rows:
            return None
        result = max(self.rows[0].ends[0], min(result, self.rows[-1].ends[1]))
        return next((each for each in self.rows if each.ends[0] <= result <= each.ends[1]), None)
