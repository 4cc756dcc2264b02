"""The dice of a reroll."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.wrath_and_glory.dice_pools import ICONS, Icons, Pool, ask_for_sixes, chances_of_faces
from tracker.api import AnswerField, CannotTell, Refusal, Roll, plural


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
        known = [1] * old.ones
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
        word, old = "".join(text.lower().split()), self.old
        if word == "pass" or (word == "fail" and not self.first.passes(old)):
            better = new if new.number > old.number else old
            return old._replace(number=better.number, from_dn=better.from_dn, faces=()), ()
        if new.number < old.number:
            had = plural(old.number, "Icon")
            raise Refusal(f"A reroll keeps the {had} that it had. Give the whole new result.")
        if faces:
            self._check_faces(new)
            return new, faces
        return self._completed(new, sixes_given="x" in word), ()

    def _kept(self) -> list[int | None]:
        """The faces that stay, or as many of them as are known, with None for each other die."""
        old, wrath = self.old, self.first.wrath
        if old.faces:
            return [None if self._is_thrown(*each) else each[1] for each in enumerate(old.faces)]
        known = [1] * old.ones + [6] * (wrath if old.critical else old.wrath_six)
        sixes = [6] * (old.sixes - known.count(6))
        return [*known, *[None] * (len(self.sides) - len(known) - len(sixes)), *sixes]

    def _check_faces(self, new: Icons) -> None:
        """The Wrath dice come first, and the others in any order."""
        kept, wrath = self._kept(), self.first.wrath
        if lost := Counter(filter(None, kept[:wrath])) - Counter(new.faces[:wrath]):
            raise Refusal(f"The Wrath die keeps its {min(lost)}. Give it first.")
        if lost := Counter(filter(None, kept)) - Counter(new.faces):
            raise Refusal(f"A {min(lost)} isn't thrown again. Give it with the new faces.")

    def _completed(self, new: Icons, *, sixes_given: bool) -> Icons:
        """A called result with what the kept dice add to it, if the others can make it up."""
        kept, wrath = self._kept(), self.first.wrath
        wrath_dice, thrown = kept[:wrath], kept.count(None)
        one = max(0, new.ones - wrath_dice.count(1))
        six = new.wrath_six and 6 not in wrath_dice
        if one + six > wrath_dice.count(None):
            raise Refusal(f"The Wrath die keeps its {next(filter(None, wrath_dice), 'face')}.")
        critical = self.old.critical or (new.critical and set(wrath_dice) <= {6, None})
        gained = new.number - sum(ICONS[face - 1] for face in kept if face)
        fewest = max(gained - (thrown - one), wrath_dice.count(None) if critical else six)
        sixes = new.sixes - kept.count(6) if sixes_given else fewest
        if not fewest <= sixes <= gained // 2:
            shown = plural(new.number, "Icon") + (" with those sixes" if sixes_given else "")
            raise Refusal(f"With the dice that stay, the reroll can't show {shown}.")
        return Icons(
            new.number,
            new.complication or self.old.complication,
            sixes + kept.count(6),
            critical,
            new.wrath_six or self.old.wrath_six,
            ones=max(new.ones, self.old.ones),
        )

    def needs_an_answer(self) -> bool:
        return not self.old.faces

    def outcomes(self) -> Sequence[tuple[Icons, float]]:
        if not self.old.faces:
            raise CannotTell
        return chances_of_faces(tuple(self._kept()), self.first.wrath)

    def passes(self, reading: Icons) -> bool | None:
        return self.first.passes(reading)

    def verdict(self, reading: Icons) -> str:
        return self.first.verdict(reading)

    def figures(self, reading: Icons) -> str:
        return self.first.figures(reading)

    def answers(self) -> str:
        return f"the whole new result: {self.first.answers()}"

    def fields(self) -> list[AnswerField]:
        icons, *others = self.first.fields()
        return [icons._replace(label="Icons of the whole new result, kept dice too"), *others]

    def die_names(self) -> list[str]:
        return self.first.die_names()

    def follow_up(self, text: str) -> AnswerField | None:
        return ask_for_sixes(self, self.first, text)

    def blind_follow_up(self, text: str) -> AnswerField | None:
        return ask_for_sixes(self, self.first, text, blind=True)

    def prompt(self) -> str:
        return f"reroll of {self.first.prompt()}"

    def told_prompt(self) -> str:
        return f"reroll of {self.first.told_prompt()}"

    def report(self, reading: Icons, faces: Sequence[int]) -> str:
        return f"rerolled, {self.first.report(reading, faces)}"

    def told_report(self, reading: Icons, faces: Sequence[int]) -> str:
        return f"rerolled, {self.first.told_report(reading, faces)}"
