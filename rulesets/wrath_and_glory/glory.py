"""Spending Glory on a roll that has been made."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.wrath_and_glory.dice_pools import Icons, Pool
from rulesets.wrath_and_glory.stats import GLORY, Character
from tracker.api import AnswerField, CannotTell, Refusal, Roll, plural

SPEND = "spend"
FORCED = "!"


def spent_on(victim: Character, what: str, *, hint: bool = True) -> int:
    """How much Glory a pc puts into this, which is paid here."""
    points = 0
    for value in victim.chosen(SPEND, what, hint=hint) if victim.pc else ():
        more = int(value.removesuffix(FORCED))
        victim.explain(f"spends {more} Glory on {what}")
        if not victim.spend(GLORY, more) and not value.endswith(FORCED):
            raise Refusal(
                f"The party didn't have {more} Glory at that roll. Add force to allow it."
            )
        points += more
    return points


@dataclass
class GloryDice(Roll[Icons]):
    """Dice that join a Test after it is thrown. The reading is that of the whole Test."""

    test: Pool
    old: Icons

    @property
    def _alone(self) -> Pool:
        return Pool(self.label, self.sides, self.own)

    def _joined(self, new: Icons) -> Icons:
        old = self.old
        return old._replace(number=old.number + new.number, sixes=old.sixes + new.sixes)

    def read(self, faces: Sequence[int]) -> Icons:
        return self._joined(self._alone.read(faces))

    def read_word(self, word: str) -> Icons:
        new = self._alone.read_word(word)
        if not new.number - len(self.sides) <= new.sixes <= new.number // 2:
            raise Refusal(f"{self.notation} can't show {word}.")
        return self._joined(new)

    def outcomes(self) -> Sequence[tuple[Icons, float]]:
        raise CannotTell  # it is only ever made at the table

    def passes(self, reading: Icons) -> bool | None:
        return self.test.passes(reading)

    def verdict(self, reading: Icons) -> str:
        return self.test.verdict(reading)

    def figures(self, reading: Icons) -> str:
        return self.test.figures(reading)

    def answers(self) -> str:
        return "the Icons of the new dice, or their faces"

    def fields(self) -> list[AnswerField]:
        return self._alone.fields()

    def prompt(self) -> str:
        return self._alone.prompt()

    def report(self, reading: Icons, faces: Sequence[int]) -> str:
        return self._report(reading, faces, told=False)

    def told_report(self, reading: Icons, faces: Sequence[int]) -> str:
        return self._report(reading, faces, told=True)

    def _report(self, reading: Icons, faces: Sequence[int], *, told: bool) -> str:
        dice = " ".join(map(str, faces)) or self.notation
        more = plural(reading.number - self.old.number, "Icon")
        return f"{self.label} {dice} = {more}, making {self.test.result(reading, told=told)}"
