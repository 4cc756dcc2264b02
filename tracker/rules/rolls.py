"""A roll is a request: which dice, how to read them, and how likely each reading is."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from tracker.core.dice import DIGITS, DiceSet, MixedDice, Term, dice_of
from tracker.core.errors import Refusal
from tracker.core.text import aside, cite, plural
from tracker.rules.sums import totals, totals_of

T = TypeVar("T")

_D66 = (Term(1, DIGITS),)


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

    @property
    def notation(self) -> str:
        """Its dice, as they are written."""
        return str(DiceSet(self.sides))

    def die_names(self) -> list[str]:
        """What a phone calls each die."""
        return [f"d{size}" for size in self.sides]

    def passes(self, reading: T) -> bool | None:
        """Whether the reading is a success, or None for a roll that can't fail."""
        return None

    def chance_to_pass(self) -> float | None:
        """None for a roll that can't fail. It is 1 only if a pass is certain."""
        verdicts = [(self.passes(reading), chance) for reading, chance in self.outcomes()]
        if verdicts[0][0] is None:
            return None
        passing = [chance for passes, chance in verdicts if passes]
        return 1.0 if len(passing) == len(verdicts) else min(sum(passing), 0.999)

    def verdict(self, reading: T) -> str:
        """What came of it in a word or two, which the screen puts before the dice."""
        return {True: "passed", False: "failed", None: ""}[self.passes(reading)]

    def figures(self, reading: T) -> str:
        """Numbers for the GM's headline, if the roll is all that happens."""
        return ""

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

    def blind_follow_up(self, text: str) -> AnswerField | None:
        """For a player who isn't told what the dice have to reach. It must not depend on that."""
        return self.follow_up(text)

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
            raise Refusal(f"{self.notation} shows {faces}, not {len(words)}.")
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
        word = "100" if (word, self.sides) == ("00", (100,)) else word
        if not re.fullmatch(r"\d{1,9}", word) or not low <= int(word) <= high:
            raise Refusal(f"{self.notation} totals {low} to {high}, not {cite(word)}.")
        return int(word)

    def shown_total(self, total: int, faces: Sequence[int]) -> str:
        """`2d6 (3 4) = 7`."""
        each = f" ({' '.join(map(str, faces))})" if len(faces) > 1 else ""
        return f"{self.notation}{each} = {total}"


@dataclass
class Total(Roll[int]):
    """Dice added up: damage, or a length of time."""

    bonus: int = 0
    """Shown in the log. It is no part of the reading, nor of a player's answer."""

    @staticmethod
    def of(dice: DiceSet, label: str, *, own: bool = False) -> "Total":
        """The roll for any dice that can be typed."""
        if not isinstance(dice, MixedDice):
            return Total(label, dice.sides, own, dice.bonus)
        sides = tuple(size for each in dice.terms for size in each.sides)
        return MixedTotal(label, sides, own, dice.bonus, dice.terms)

    def read(self, faces: Sequence[int]) -> int:
        return sum(faces)

    def read_word(self, word: str) -> int:
        return self.called_total(word)

    def outcomes(self) -> Sequence[tuple[int, float]]:
        return totals(self.sides)

    def fields(self) -> list[AnswerField]:
        return [AnswerField.total(self.sides, self.bonus)]

    def prompt(self) -> str:
        return f"{self.notation} {self.label}"

    def report(self, reading: int, faces: Sequence[int]) -> str:
        shown = self.shown_total(reading, faces)
        if self.bonus:
            sign = "+" if self.bonus > 0 else "−"
            shown += f", {sign} {abs(self.bonus)} = {max(0, reading + self.bonus)}"
        elif reading < 0:
            shown += ", so 0"
        return f"{self.label} {shown}"


@dataclass
class MixedTotal(Total):
    """Dice of which some are dropped, subtracted or read as digits."""

    terms: tuple[Term, ...] = ()

    @property
    def notation(self) -> str:
        return "d66" if self.terms == _D66 else str(dice_of(self.terms))

    @property
    def _span(self) -> tuple[int, int]:
        return sum(each.span[0] for each in self.terms), sum(each.span[1] for each in self.terms)

    def _parts(self, faces: Sequence[int]) -> Iterator[tuple[Term, list[int], list[int]]]:
        """Each term, with the numbers that count and those that are dropped."""
        left = iter(faces)
        for term in self.terms:
            shown = list(islice(left, len(term.sides)))
            if term.size == DIGITS:
                shown = [
                    10 * tens + ones for tens, ones in zip(shown[::2], shown[1::2], strict=True)
                ]
            dropped = sorted(shown, reverse=term.keep > 0)[abs(term.keep) or len(shown) :]
            for number in dropped:
                shown.remove(number)
            yield term, shown, dropped

    def read(self, faces: Sequence[int]) -> int:
        return sum(term.sign * sum(kept) for term, kept, _ in self._parts(faces))

    def read_word(self, word: str) -> int:
        if self.terms == _D66 and not re.fullmatch("[1-6]{2}", word):
            raise Refusal(f"A d66 shows two digits from 1 to 6, such as 34, not {cite(word)}.")
        low, high = self._span
        if not re.fullmatch(r"-?\d{1,9}", word) or not low <= int(word) <= high:
            raise Refusal(f"{self.notation} comes to {low} to {high}, not {cite(word)}.")
        return int(word)

    def outcomes(self) -> Sequence[tuple[int, float]]:
        return totals_of(self.terms)

    def answers(self) -> str:
        return f"{'the two digits' if self.terms == _D66 else 'what it comes to'}, or the faces"

    def fields(self) -> list[AnswerField]:
        if self.terms == _D66:
            return [AnswerField.numbers("Tens", 1, 6), AnswerField.numbers("Ones", 1, 6)]
        return [AnswerField.numbers(AnswerField.total((), self.bonus).label, *self._span)]

    def shown_total(self, total: int, faces: Sequence[int]) -> str:
        """`4d6kh3-1d4 (6 3 5, not 2 − 1) = 13`."""
        parts = [
            f"{'+' if term.sign > 0 else '−'} {' '.join(map(str, kept))}"
            + aside(" ".join(map(str, dropped)), ", not {}")
            for term, kept, dropped in (self._parts(faces) if faces and self.terms != _D66 else ())
        ]
        return f"{self.notation}{aside(' '.join(parts).removeprefix('+ '))} = {total}"
