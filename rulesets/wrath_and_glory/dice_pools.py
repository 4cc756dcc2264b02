"""Pools of d6, read as Icons: a 4 or 5 is one, and a 6 is two."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from tracker.api import AnswerField, CannotTell, Refusal, Roll, cite, plural

ICONS = (0, 0, 0, 1, 1, 2)
"""What each face scores."""
_CALLED = re.compile(r"(\d{1,9})(?:x(\d{1,9}))?(c{0,9}!?|!c{1,9})")
"""Icons, sixes and the Wrath dice, with a c for each that shows 1."""
_LARGEST_FORECAST_POOL = 200
_LARGEST_WITH_SIXES = 40


class Icons(NamedTuple):
    """A pool's reading. Odds tell apart only the fields that a rule can need without the table."""

    number: int
    complication: bool = False
    sixes: int = 0
    critical: bool = False
    """Every Wrath die shows 6."""
    wrath_six: bool = False
    faces: tuple[int, ...] = ()
    shifted: bool = False
    """One shift has gone to Glory."""
    ones: int = 0
    """How many Wrath dice show 1."""
    from_dn: bool = False
    """Only `pass` was called, so its number tells the DN."""


@dataclass
class Pool(Roll[Icons]):
    """A Test when it has a DN; else extra damage dice, Determination or a defence."""

    wrath: int = 0
    """How many of the first dice are Wrath dice."""
    dn: int | None = None
    reasons: str = ""
    """The sum behind the DN, if it has been raised."""
    scores: tuple[int, ...] = ICONS
    uses_shifts: bool = False
    """A shift would buy something: damage, or Glory."""
    deliberate: bool = False
    """It is made to do something, so that more Icons are worth having even after a pass."""
    counts_ones: bool = False
    """Each 1 on a Wrath die matters, and not only the first."""
    counts_sixes: bool = False
    """Odds need its shifts."""
    secret_dn: bool = False
    """The DN is one of a threat's numbers."""

    def read(self, faces: Sequence[int]) -> Icons:
        scores, wrath = self.scores, faces[: self.wrath]
        six = 6 in wrath
        number = sum([scores[face - 1] for face in faces])
        critical, ones = six and min(wrath) == 6, wrath.count(1)
        return Icons(number, ones > 0, faces.count(6), critical, six, tuple(faces), False, ones)

    def read_word(self, word: str) -> Icons:
        if self.dn is not None and word in ("pass", "fail"):
            return Icons(self.dn, from_dn=True) if word == "pass" else Icons(0)
        called = _CALLED.fullmatch(word)
        if not called or (called[3] and not self.wrath):
            raise Refusal(f"{cite(word)} doesn't answer {self._dice()}. Give {self.answers()}.")
        number, dice, marks = int(called[1]), len(self.sides), called[3] or ""
        complication, six, ones = "c" in marks, "!" in marks, marks.count("c")
        if ones > 1 and ones + six > self.wrath:
            raise Refusal(f"{cite(word)} takes more Wrath dice than the {self.wrath} here.")
        least, most = min(self.scores) * dice, 2 * (dice - ones)
        if not least <= number <= most:
            beside = " beside a Complication" if complication else ""
            bound = f"at most {most}" if number > most else f"at least {least}"
            raise Refusal(f"{dice}d6 shows {bound} Icons{beside}, not {word}.")
        if complication and six and self.wrath < 2:
            raise Refusal(f"The Wrath die can't show both a 1 and a 6, as in {cite(word)}.")
        on_wrath = (1 if complication else self.wrath) if six else 0
        fewest = max(on_wrath, number - (dice - ones))
        sixes = fewest if called[2] is None else int(called[2])
        if self.wrath and not fewest <= sixes <= number // 2:
            shown = "1 six" if sixes == 1 else f"{sixes} sixes"
            raise Refusal(
                f"{dice}d6 can't show {plural(number, 'Icon')} with {shown}, as in {cite(word)}."
            )
        return Icons(number, complication, sixes, six and not complication, six, ones=ones)

    def follow_up(self, text: str) -> AnswerField | None:
        return ask_for_sixes(self, self, text)

    def blind_follow_up(self, text: str) -> AnswerField | None:
        return ask_for_sixes(self, self, text, blind=True)

    def outcomes(self) -> Sequence[tuple[Icons, float]]:
        if self.counts_sixes or self.counts_ones:
            return chances_of_faces((None,) * len(self.sides), self.wrath)
        return chances(len(self.sides), self.wrath, self.scores)

    def passes(self, reading: Icons) -> bool | None:
        return None if self.dn is None else reading.number >= self.dn

    def die_names(self) -> list[str]:
        return ["Wrath"] * self.wrath + super().die_names()[self.wrath :]

    def shifts(self, reading: Icons) -> int:
        """The sixes that the Test doesn't need."""
        return 0 if self.dn is None else spare_sixes(reading, self.dn)

    def answers(self) -> str:
        if self.dn is None:
            return "the Icons, or the faces"
        if self.counts_ones and self.wrath > 1:
            return "the Icons (as 7x2, with a c for each Wrath die that shows 1), or the faces"
        return "the Icons (as 2, 2c or 7x2!), pass, fail, or the faces"

    def fields(self) -> list[AnswerField]:
        dice = len(self.sides)
        icons = AnswerField.numbers("Icons", min(self.scores) * dice, 2 * dice)
        if not self.wrath:
            return [icons]
        more = ((f"{n} × 1", "c" * n) for n in range(2, self.wrath * self.counts_ones + 1))
        wrath = AnswerField("Wrath die", (("2 to 5", ""), ("1", "c"), *more, ("6", "!")))
        return [icons, wrath]

    def prompt(self) -> str:
        return self._dice() + self.against(told=False)

    def told_prompt(self) -> str:
        return self._dice() + self.against(told=True)

    def report(self, reading: Icons, faces: Sequence[int]) -> str:
        return self._report(reading, faces, told=False)

    def told_report(self, reading: Icons, faces: Sequence[int]) -> str:
        return self._report(reading, faces, told=True)

    def _dice(self) -> str:
        wrath = f" ({self.wrath} Wrath dice)" if self.wrath > 1 else ""
        return f"{self.label} {len(self.sides)}d6{wrath}"

    def _report(self, reading: Icons, faces: Sequence[int], *, told: bool) -> str:
        shown = [f"[{face}]" if n < self.wrath else str(face) for n, face in enumerate(faces)]
        dice = " ".join(shown) or f"{len(self.sides)}d6"
        return f"{self.label} {dice} = {self.result(reading, told=told)}"

    def result(self, reading: Icons, *, told: bool) -> str:
        parts = [plural(reading.number, "Icon") + self.against(told=told)]
        if reading.from_dn and not self.against(told=told):
            parts = ["enough Icons"]
        if self.dn is not None:
            parts.append("passes" if self.passes(reading) else "fails")
        if reading.complication:
            parts.append("Complication")
        if reading.critical:
            parts.append("Critical")
        if shifts := self.shifts(reading):
            parts.append(plural(shifts, "shift"))
        return ", ".join(parts)

    def verdict(self, reading: Icons) -> str:
        verdict = super().verdict(reading)
        return f"{verdict} with a Complication" if verdict and reading.complication else verdict

    def figures(self, reading: Icons) -> str:
        if not self.deliberate:
            return ""
        dn = "" if self.dn is None else f" vs DN {self.dn}"
        shifts = f", {plural(number, 'shift')}" if (number := self.shifts(reading)) else ""
        return plural(reading.number, "Icon") + dn + shifts

    def against(self, *, told: bool) -> str:
        return (
            ""
            if self.dn is None or (told and self.secret_dn)
            else f" vs DN {self.dn}{self.reasons}"
        )


def ask_for_sixes(
    roll: Roll[Icons], test: Pool, text: str, *, blind: bool = False
) -> AnswerField | None:
    """The follow-up to a called result of a Test, or of its reroll, if sixes change its shifts."""
    called = _CALLED.fullmatch("".join(text.lower().split()))
    if not (test.uses_shifts and called) or called[2] or not roll.still_fits(text, 0):
        return None
    least, faces = roll.answer(text)
    words = {
        str(sixes): f"{least.number}x{sixes}{called[3] or ''}"
        for sixes in range(least.sixes, least.number // 2 + 1)
    }
    options = tuple(each for each in words.items() if roll.still_fits(each[1], 0))
    results = options if blind else {test.shifts(roll.answer(word)[0]) for _, word in options}
    return AnswerField("Sixes", options) if len(results) > 1 and not faces else None


def spare_sixes(reading: Icons, dn: int) -> int:
    return max(0, min(reading.sixes, (reading.number - dn) // 2))


@lru_cache(maxsize=256)
def chances(dice: int, wrath: int, scores: tuple[int, ...]) -> tuple[tuple[Icons, float], ...]:
    if dice > _LARGEST_FORECAST_POOL:
        raise CannotTell
    ways = {(0, False, False): 1}
    for die in range(dice):
        after: dict[tuple[int, bool, bool], int] = defaultdict(int)
        for (icons, one, six), number in ways.items():
            for face, more in enumerate(scores, 1):
                on_wrath = face if die < wrath else 0
                after[icons + more, one or on_wrath == 1, six or on_wrath == 6] += number
        ways = after
    return tuple(
        (Icons(icons, one, wrath_six=six), number / 6**dice)
        for (icons, one, six), number in ways.items()
    )


@lru_cache(maxsize=512)
def chances_of_faces(kept: tuple[int | None, ...], wrath: int) -> tuple[tuple[Icons, float], ...]:
    """A Test's readings in full, when the dice that are None are thrown."""
    if len(kept) > _LARGEST_WITH_SIXES:
        raise CannotTell
    read = Pool("", (6,) * len(kept), False, wrath).read
    firsts = _completed(kept[:wrath], {1: 1, 2: 2, 4: 2, 6: 1})
    others = _completed(kept[wrath:], {2: 3, 4: 2, 6: 1})
    return tuple((read((*one, *other)), p * q) for one, p in firsts for other, q in others)


def _completed(kept: Sequence[int | None], alike: dict[int, int]) -> list[tuple[list[int], float]]:
    """Each face in `alike` stands for that many which count the same."""
    dice, found = kept.count(None), []
    for faces in combinations_with_replacement(alike, dice):
        orders = math.factorial(dice) // math.prod(math.factorial(faces.count(n)) for n in alike)
        chance = orders * math.prod(alike[face] for face in faces) / 6**dice
        found.append(([*filter(None, kept), *faces], chance))
    return found


def plain_pool(label: str, dice: int, *, own: bool) -> Pool:
    """A pool with no Wrath die and no DN."""
    return Pool(label, (6,) * dice, own)
