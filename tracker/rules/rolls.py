"""A roll is a request: which dice, how to read them, and how likely each reading is."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from tracker.core import limits
from tracker.core.errors import CannotTell, Refusal
from tracker.core.text import cite, plural
from tracker.core.values import DiceSet

T = TypeVar("T")


class AnswerField(NamedTuple):
    """One tap towards an answer. The texts of the options chosen, run together, are the answer."""

    label: str
    options: tuple[tuple[str, str], ...]
    """Each as it is shown, and its text."""

    @classmethod
    def numbers(cls, label: str, low: int, high: int, prefix: str = "") -> "AnswerField":
        return cls(label, tuple((str(n), f"{prefix}{n}") for n in range(low, high + 1)))

    @classmethod
    def total(cls, sides: Sequence[int], bonus: int) -> "AnswerField":
        """The sum of some dice, to which the tracker adds the bonus itself."""
        label = f"Dice alone, without the {bonus:+}" if bonus else "Total"
        return cls.numbers(label, len(sides), sum(sides))


@dataclass
class Roll(ABC, Generic[T]):
    """One kind of roll, whose reading is a hashable `T`."""

    label: str
    """What is rolled for. It also tells this roll's dice from the others of the same moment."""
    sides: tuple[int, ...]
    own: bool
    """Whether it rolls the combatant's own stats, so that a `manual` player throws it."""

    @abstractmethod
    def read(self, faces: Sequence[int]) -> T:
        """The reading of these faces."""

    @abstractmethod
    def read_word(self, word: str) -> T:
        """The reading that a player calls in one word, or a `Refusal`."""

    @abstractmethod
    def outcomes(self) -> Sequence[tuple[T, float]]:
        """Every possible reading, with its chance."""

    @abstractmethod
    def prompt(self) -> str:
        """What to ask the player for."""

    @abstractmethod
    def report(self, reading: T, faces: Sequence[int]) -> str:
        """The log's account. There are no faces when a player called the result."""

    def passes(self, reading: T) -> bool | None:
        """Whether the reading is a success, or None for a roll that can't fail."""
        return None

    def verdict(self, reading: T) -> str:
        """What came of it in a word or two, which the screen puts before the dice."""
        return {True: "passed", False: "failed", None: ""}[self.passes(reading)]

    def told_prompt(self) -> str:
        """The prompt, without any number that the players shouldn't know."""
        return self.prompt()

    def told_report(self, reading: T, faces: Sequence[int]) -> str:
        return self.report(reading, faces)

    def faces_counted(self, faces: Sequence[int]) -> Sequence[int]:
        """Of the faces that the tracker threw, those on the table in the end."""
        return faces

    def needs_an_answer(self) -> bool:
        """Whether it waits for the table, whoever rolls it."""
        return False

    def fields(self) -> list[AnswerField]:
        """How a phone asks for the result. With no fields, it asks for each face."""
        return []

    def follow_up(self, text: str) -> AnswerField | None:
        """One more question, if an answer leaves out something that could change the result.

        Each option's text is the whole answer, completed. The first is what `text` means alone.
        An answer that would be refused has no follow-up.
        """
        return None

    @property
    def faces_matter(self) -> bool:
        return not self.fields()

    def answers(self) -> str:
        """The forms that an answer can take."""
        return "the total, or the faces" if len(self.sides) > 1 else "the number rolled"

    def answer(self, text: str) -> tuple[T, Sequence[int]]:
        """A player's answer as a reading, with the faces if they gave them."""
        words = text.lower().replace(",", " ").split()
        if len(words) < 2 or not all(map(str.isdecimal, words)):
            return self.read_word("".join(words)), ()
        if len(words) != len(self.sides):
            faces = plural(len(self.sides), "face")
            raise Refusal(f"{DiceSet(self.sides)} shows {faces}, not {len(words)}.")
        for word, size in zip(words, self.sides, strict=True):
            if len(word) > 9 or not 1 <= int(word) <= size:
                raise Refusal(f"A d{size} can't show {cite(word)}.")
        numbers = [int(word) for word in words]
        return self.read(numbers), numbers

    def still_fits(self, text: str, dice: int) -> bool:
        """Whether an answer that was given for that many dice can stand for these."""
        try:
            self.answer(text)
        except Refusal:
            return False
        return True

    def called_total(self, word: str) -> int:
        """A total that these dice can show."""
        low, high = len(self.sides), sum(self.sides)
        if not re.fullmatch(r"\d{1,9}", word) or not low <= int(word) <= high:
            raise Refusal(f"{DiceSet(self.sides)} totals {low} to {high}, not {cite(word)}.")
        return int(word)

    def shown_total(self, total: int, faces: Sequence[int]) -> str:
        """`2d6 (3 4) = 7`."""
        each = f" ({' '.join(map(str, faces))})" if len(faces) > 1 else ""
        return f"{DiceSet(self.sides)}{each} = {total}"


@dataclass
class Total(Roll[int]):
    """Dice added up: damage, or a length of time."""

    bonus: int = 0
    """Shown in the log. It is no part of the reading, nor of a player's answer."""

    def read(self, faces: Sequence[int]) -> int:
        return sum(faces)

    def read_word(self, word: str) -> int:
        return self.called_total(word)

    def outcomes(self) -> Sequence[tuple[int, float]]:
        return totals(self.sides)

    def fields(self) -> list[AnswerField]:
        return [AnswerField.total(self.sides, self.bonus)]

    def prompt(self) -> str:
        return f"{DiceSet(self.sides)} {self.label}"

    def report(self, reading: int, faces: Sequence[int]) -> str:
        shown = self.shown_total(reading, faces)
        if self.bonus:
            sign = "+" if self.bonus > 0 else "−"
            shown += f", {sign} {abs(self.bonus)} = {max(0, reading + self.bonus)}"
        return f"{self.label} {shown}"


@lru_cache(maxsize=256)
def totals(sides: tuple[int, ...]) -> tuple[tuple[int, float], ...]:
    """The chance of each total of these dice."""
    if sum(sides) - len(sides) >= limits.FORECAST_STATES or len(sides) > 200:
        raise CannotTell
    ways = [1]
    for size in sides:
        running = [0, *accumulate(ways)]
        ways = [
            running[min(total + 1, len(ways))] - running[max(total + 1 - size, 0)]
            for total in range(len(ways) + size - 1)
        ]
    every = sum(ways)
    return tuple((total, number / every) for total, number in enumerate(ways, len(sides)))
