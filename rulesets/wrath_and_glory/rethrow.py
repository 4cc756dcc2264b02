"""The dice of a reroll."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.wrath_and_glory.dice_pools import Icons, Pool
from tracker.api import AnswerField, CannotTell, Roll


@dataclass
class Rethrow(Roll[Icons]):
    """A Test's second throw: the dice that show 1 to 3, but for a Wrath die that shows 1."""

    first: Pool
    old: Icons

    @classmethod
    def of(cls, pool: Pool, old: Icons) -> "Rethrow":
        return cls(f"{pool.label} reroll", pool.sides, pool.own, pool, old)

    def _old_faces(self) -> Sequence[int]:
        """As thrown, or else the plainest that give what was called."""
        old, wrath = self.old, self.first.wrath
        if old.faces:
            return old.faces
        known = [1] if old.complication else []
        known += [6] * (wrath if old.critical else old.wrath_six)
        rest = [6] * (old.sixes - known.count(6)) + [4] * (old.number - 2 * old.sixes)
        return [*known, *[2] * (len(self.sides) - len(known) - len(rest)), *reversed(rest)][
            : len(self.sides)
        ]

    def _is_thrown(self, place: int, face: int) -> bool:
        return face <= 3 and not (face == 1 and place < self.first.wrath)

    def has_dice(self) -> bool:
        return not self.old.faces or any(
            self._is_thrown(*each) for each in enumerate(self.old.faces)
        )

    def faces_counted(self, faces: Sequence[int]) -> Sequence[int]:
        old = self._old_faces()
        return [faces[n] if self._is_thrown(n, face) else face for n, face in enumerate(old)]

    def read(self, faces: Sequence[int]) -> Icons:
        return self.first.read(self.faces_counted(faces))

    def read_word(self, word: str) -> Icons:
        return self.first.read_word(word)

    def answer(self, text: str) -> tuple[Icons, Sequence[int]]:
        """An answer is the whole new result. A Wrath die that had to stay needn't be said again."""
        new, faces = self.first.answer(text)
        if not (faces or new.complication or new.wrath_six):
            old = self.old
            new = new._replace(
                complication=old.complication, critical=old.critical, wrath_six=old.wrath_six
            )
        return new, faces

    def needs_an_answer(self) -> bool:
        return not self.old.faces

    def outcomes(self) -> Sequence[tuple[Icons, float]]:
        raise CannotTell  # it is only ever made at the table

    def passes(self, reading: Icons) -> bool | None:
        return self.first.passes(reading)

    def verdict(self, reading: Icons) -> str:
        return self.first.verdict(reading)

    def answers(self) -> str:
        return f"the whole new result: {self.first.answers()}"

    def fields(self) -> list[AnswerField]:
        return self.first.fields()

    def follow_up(self, text: str) -> AnswerField | None:
        return self.first.follow_up(text)

    def prompt(self) -> str:
        return f"reroll of {self.first.prompt()}"

    def told_prompt(self) -> str:
        return f"reroll of {self.first.told_prompt()}"

    def report(self, reading: Icons, faces: Sequence[int]) -> str:
        return f"rerolled, {self.first.report(reading, faces)}"

    def told_report(self, reading: Icons, faces: Sequence[int]) -> str:
        return f"rerolled, {self.first.told_report(reading, faces)}"
