"""The d20: what bears on one, how it is read, and what a player may answer."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rulesets.fifth_edition.stats import Character, Seen
from rulesets.fifth_edition.words import ADV, DIS, EXHAUSTION
from tracker.api import AnswerField, Bonus, DiceSet, Refusal, Roll, Total, aside, cite

V = TypeVar("V")

_MARGIN = 10
"""How far a phone's totals go beyond the dice, for bonuses that the tracker doesn't know."""


class Circumstances(NamedTuple):
    """All that changes a d20 roll, each with its reason."""

    given: tuple[Bonus, ...] = ()

    @classmethod
    def of(cls, who: Seen, *rolls: str) -> "Circumstances":
        """What their conditions give to these rolls, and their exhaustion."""
        given = tuple(each for roll in rolls for each in who.bonuses(roll))
        return cls(given).adding(EXHAUSTION, -2 * who.level(EXHAUSTION))

    def having(self, word: str, reasons: Iterable[str]) -> "Circumstances":
        return Circumstances((*self.given, *(Bonus(each, word=word) for each in reasons)))

    def adding(self, reason: str, amount: DiceSet | int | None) -> "Circumstances":
        amount = DiceSet(bonus=amount) if isinstance(amount, int) else amount
        if not amount or not (amount.terms or amount.bonus):
            return self
        sign = -1 if all(t.sign < 0 for t in amount.terms) and amount.bonus <= 0 else 1
        return Circumstances((*self.given, Bonus(reason, DiceSet().plus(amount, sign), sign)))

    def joined(self, other: "Circumstances") -> "Circumstances":
        return Circumstances(self.given + other.given)

    @property
    def edge(self) -> str:
        """`adv`, `dis` or neither: any of the one cancels all of the other."""
        words = {each.word for each in self.given if each.word}
        return words.pop() if len(words) == 1 else ""

    @property
    def added(self) -> DiceSet:
        total = DiceSet()
        for each in self.given:
            total = total.plus(each.dice, each.sign)
        return total

    def __str__(self) -> str:
        return ", ".join(
            f"{each.word}: {each.source}" if each.word else str(each) for each in self.given
        )


class Thrown(NamedTuple):
    face: int = 0
    """The face that counts, or 0 if it wasn't called."""
    total: int | None = None
    passed: bool | None = None


@dataclass
class D20(Roll[Thrown]):
    bonus: int = 0
    needs: int | None = None
    edge: str = ""
    more: DiceSet = DiceSet()  # noqa: RUF009
    """Dice such as a blessing's. They are thrown afterwards, if a face was given."""
    why: str = ""
    crit: int | None = None
    """For an attack, the lowest face that is a critical hit."""
    by_face: bool = False
    """A plain number is the face, as for a death save."""
    exact: bool = False
    """The total matters, and not only whether it passes."""

    @property
    def notation(self) -> str:
        return "d20" + {ADV: " with advantage", DIS: " with disadvantage", "": ""}[self.edge]

    @property
    def _reach(self) -> tuple[int, int]:
        spans = [each.span for each in self.more.terms]
        return sum(low for low, _ in spans), sum(high for _, high in spans)

    def _of_face(self, face: int) -> Thrown:
        total, (low, high) = face + self.bonus, self._reach
        if (self.crit or self.by_face) and (face == 1 or face >= (self.crit or 20)):
            return Thrown(face, total, face > 1)
        if self.needs is None or total + low < self.needs <= total + high:
            return Thrown(face, total)
        return Thrown(face, total, total + low >= self.needs)

    def read(self, faces: Sequence[int]) -> Thrown:
        return self._of_face(min(faces) if self.edge == DIS else max(faces))

    def read_word(self, word: str) -> Thrown:
        if face := re.fullmatch(rf"(?:nat(?:ural)?|n){'?' * self.by_face}(\d{{1,9}})", word):
            if not 1 <= int(face[1]) <= 20:
                raise Refusal(f"A d20 can't show {cite(face[1])}.")
            return self._of_face(int(face[1]))
        if re.fullmatch(r"-?\d{1,3}", word) and not self.by_face:
            return Thrown(0, int(word), None if self.needs is None else int(word) >= self.needs)
        if word in ("pass", "fail") and self.needs is not None:
            return Thrown(passed=word == "pass")
        raise Refusal(f"Answer with {self.answers()}, not {cite(word)}.")

    def answers(self) -> str:
        forms = ["the face"] if self.by_face else ["the total", "a face as n20"]
        forms += ["both faces"] * bool(self.edge) + ["pass", "fail"] * (self.needs is not None)
        return " or ".join(filter(None, [", ".join(forms[:-1]), forms[-1]]))

    def fields(self) -> list[AnswerField]:
        if self.by_face:
            return [AnswerField.numbers("The die alone", 1, 20)]
        low, high = self._reach
        totals = AnswerField.numbers("", self.bonus + low + 1, self.bonus + high + 20 + _MARGIN)
        faces = (1, *range(self.crit or 20, 21))
        naturals = ((f"Natural {face}", f"n{face}") for face in faces)
        return [AnswerField("Total, with all your bonuses", (*naturals, *totals.options))]

    def outcomes(self) -> Sequence[tuple[Thrown, float]]:
        return _outcomes(self.bonus, self.needs, self.edge, self.more, self.crit, self.by_face)

    def chance_to_pass(self) -> float | None:
        if self.needs is None or not self.more.terms:
            return super().chance_to_pass()
        return sum(
            chance * (self.rest(each).chance_to_pass() or 0 if each.passed is None else each.passed)
            for each, chance in self.outcomes()
        )

    def passes(self, reading: Thrown) -> bool | None:
        return reading.passed

    def is_critical(self, reading: Thrown) -> bool:
        return self.crit is not None and reading.face >= self.crit

    def verdict(self, reading: Thrown) -> str:
        if self.needs is None:
            return "" if self.awaits_more(reading) else f"rolled {reading.total}"
        return "critical hit" if self.is_critical(reading) else self.said(reading.passed)

    def said(self, passed: bool | None) -> str:
        words = ("missed", "hit") if self.crit else ("failed", "passed")
        return "" if passed is None else words[passed]

    def awaits_more(self, reading: Thrown) -> bool:
        return bool(reading.face and (self.exact or reading.passed is None) and self.more.terms)

    def rest(self, reading: Thrown) -> "_Rest":
        dice = Total.of(self.more, "bonus dice")
        return _Rest(dice.label, dice.sides, False, dice, self, reading.total or 0)

    @property
    def _against(self) -> str:
        return "" if self.needs is None else f" vs {'AC' if self.crit else 'DC'} {self.needs}"

    def told_prompt(self) -> str:
        more = aside(str(self.more) if self.more.terms else "", "+{}").replace("+-", "-")
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.label} d20{bonus}{more}{self.notation.removeprefix('d20')}"

    def prompt(self) -> str:
        return self.told_prompt() + self._against + aside(self.why)

    def _sum(self, reading: Thrown, faces: Sequence[int]) -> str:
        if not reading.face:
            return self.label + ("" if reading.total is None else f" {reading.total}")
        other = f", not {sum(faces) - reading.face}" if len(faces) > 1 else ""
        bonus = f" {'−+'[self.bonus > 0]} {abs(self.bonus)} = {reading.total}" if self.bonus else ""
        return f"{self.label} {self.notation} ({reading.face}{other}){bonus}"

    def _result(self, reading: Thrown) -> str:
        return "" if self.needs is None else aside(self.verdict(reading), ", {}")

    def told_report(self, reading: Thrown, faces: Sequence[int]) -> str:
        return self._sum(reading, faces) + self._result(reading)

    def report(self, reading: Thrown, faces: Sequence[int]) -> str:
        return self._sum(reading, faces) + self._against + aside(self.why) + self._result(reading)

    def made(self, who: Character, need: Callable[[Thrown], V], by: Seen | None = None) -> V:
        """Throw it, and then any bonus dice that can still change the result."""
        if not self.more.terms:
            return who.roll_for(self, need, by=by)
        if not self.awaits_more(thrown := who.roll_for(self, lambda each: each, by=by)):
            return need(thrown)
        rest = self.rest(thrown)
        return who.roll_for(
            rest, lambda n: need(Thrown(thrown.face, rest.so_far + n, rest.passes(n))), by=by
        )


@lru_cache(maxsize=512)
def _outcomes(
    bonus: int, needs: int | None, edge: str, more: DiceSet, crit: int | None, by_face: bool
) -> tuple[tuple[Thrown, float], ...]:
    def ways(face: int) -> int:
        return {ADV: 2 * face - 1, DIS: 41 - 2 * face, "": 20}[edge]

    roll = D20("", (20,), False, bonus=bonus, needs=needs, more=more, crit=crit, by_face=by_face)
    return tuple((roll._of_face(face), ways(face) / 400) for face in range(1, 21))


@dataclass
class _Rest(Roll[int]):
    """The bonus dice of a d20 roll."""

    dice: Total
    first: D20
    so_far: int

    @property
    def notation(self) -> str:
        return self.dice.notation

    def read(self, faces: Sequence[int]) -> int:
        return self.dice.read(faces)

    def read_word(self, word: str) -> int:
        taken_off = all(each.sign < 0 for each in self.first.more.terms)
        return self.dice.read_word(f"-{word.lstrip('-')}" if taken_off else word)

    def outcomes(self) -> Sequence[tuple[int, float]]:
        return self.dice.outcomes()

    def prompt(self) -> str:
        return self.dice.prompt()

    def passes(self, reading: int) -> bool | None:
        return None if self.first.needs is None else self.so_far + reading >= self.first.needs

    def verdict(self, reading: int) -> str:
        return self.first.said(self.passes(reading)) or f"make {self.so_far + reading}"

    def report(self, reading: int, faces: Sequence[int]) -> str:
        result = aside(self.first.said(self.passes(reading)), ", {}")
        return f"{self.dice.shown_total(reading, faces)}, making {self.so_far + reading}{result}"


def d20(
    label: str,
    bonus: int,
    needs: int | None,
    given: Circumstances,
    *,
    crit: int | None = None,
    by_face: bool = False,
) -> D20:
    added, edge = given.added, given.edge
    more = added.plus(DiceSet(bonus=added.bonus), -1)
    sides = (20, 20) if edge else (20,)
    return D20(
        label, sides, True, bonus + added.bonus, needs, edge, more, str(given), crit, by_face
    )
