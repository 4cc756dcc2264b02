"""Choices that are made after seeing the dice: a reroll, Determination, and a shift to Glory."""

from collections.abc import Sequence
from typing import Any, Literal, cast

from rulesets.wrath_and_glory.blows import DET
from rulesets.wrath_and_glory.dice_pools import Pool
from rulesets.wrath_and_glory.rethrow import Rethrow
from rulesets.wrath_and_glory.stats import RUIN, WRATH, Seen
from rulesets.wrath_and_glory.testing import REROLL, SHIFT
from tracker.api import ANY_WORD, Offer, Refusal, Revision, Roll, key, plural


def _by_test(offers: Sequence[Offer]) -> list[list[Offer]]:
    tests: list[list[Offer]] = []
    for offer in offers:
        if not offer.again:
            tests.append([])
        tests[-1].append(offer)
    return tests


def _is_a_test(roll: Roll[Any]) -> bool:
    return isinstance(roll, Pool) and roll.dn is not None


def _has_dice(made: Any) -> bool:
    pool = cast(Pool, made.roll)
    return not made.faces or Rethrow.of(pool, pool.read(made.faces)).has_dice()


class _WithAnAnswer(Revision):
    answer: tuple[str, ...] = key("The result, if the dice are thrown already", (), word=ANY_WORD)

    def called(self) -> str:
        return " ".join(self.answer).lower()


class Reroll(_WithAnAnswer):
    """Throw a Test's 1s, 2s and 3s again, for 1 Wrath, or 1 Ruin for a threat.

    A Wrath die that shows 1 stays. An answer is the whole new result. It is allowed once for each
    Test: a second time, or with nothing to pay, it needs the word force.
    """

    verb = REROLL
    examples = ("reroll Kael", "reroll Kael 3")
    nothing_offered = "has made no Test in {} with dice to throw again"

    test: int | None = key(
        "Which of their Tests in that step, if not the first of its last round",
        None,
        between=(1, 1_000_000),
    )

    def follows(self, roll: Roll[Any]) -> bool:
        return _is_a_test(roll)

    def pick_after(
        self, rolls: Sequence[Any], offers: Sequence[Offer], who: Seen
    ) -> tuple[Offer, str]:
        rolls, name = [each for each in rolls if _has_dice(each)], who.who.name
        number = self.test or next((n for n, each in enumerate(rolls, 1) if each.recent), None)
        if number is None:
            raise Refusal(
                f"{name}'s latest Test has no dice to throw again. For an earlier one, add test=."
            )
        if number > len(rolls):
            raise Refusal(f"{name} made {plural(len(rolls), 'Test')} to reroll in that step.")
        place = f" (test={number} of {len(rolls)})" if len(rolls) > 1 else ""
        return self.pick(_by_test(offers)[number - 1], who), rolls[number - 1].name + place

    def pick(self, offers: Sequence[Offer], who: Seen) -> Offer:
        offer, name, pool = offers[-1], who.who.name, WRATH if who.pc else RUIN
        if offer.taken:
            raise Refusal(f"{name} has no dice left to throw again in that Test.")
        if offer.again and not self.force:
            raise Refusal(f"{name} has rerolled that Test already. Add force to allow it again.")
        if not (who.pool(pool) or self.force):
            raise Refusal(
                f"There is no {pool.capitalize()} for {name}'s reroll. Add force to allow it."
            )
        return offer

    @classmethod
    def words_for(cls, offer: Offer, offers: Sequence[Offer]) -> str:
        tests = _by_test(offers)
        number = next(n for n, test in enumerate(tests, 1) if offer in test)
        return f"test={number}" if len(tests) > 1 else ""


class Determination(_WithAnAnswer):
    """Roll Determination against Wounds just taken. It costs a threat 1 Ruin."""

    verb = DET
    title = "Determination"
    examples = ("det Kael",)
    nothing_offered = "has taken no Wounds in {} that Determination could still stop"
    taken_already = "has rolled Determination against those Wounds already"


class Shift(Revision):
    """Move one shift of a pc's Test to Glory, once. An attack loses its last ED for it."""

    verb = SHIFT
    title = "Shift to Glory"
    examples = ("shift Kael glory",)
    nothing_offered = "has no shift in {} to move: only a pc's Test with a spare 6 has one"
    taken_already = "has moved a shift of that Test to Glory already"

    to: Literal["glory"] = key("Where the shift goes", "glory", word=True)

    def follows(self, roll: Roll[Any]) -> bool:
        return _is_a_test(roll)
