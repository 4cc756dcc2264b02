"""Choices that are made after seeing the dice: a reroll, Determination, and uses of Glory."""

from collections.abc import Sequence
from typing import Any, Literal, cast

from rulesets.wrath_and_glory.blows import BARRED, DET
from rulesets.wrath_and_glory.dice_pools import Pool
from rulesets.wrath_and_glory.glory import FORCED, SPEND
from rulesets.wrath_and_glory.rethrow import Rethrow
from rulesets.wrath_and_glory.stats import GLORY, RUIN, WRATH, Seen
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
    return isinstance(roll, Pool) and roll.wrath > 0


def _has_dice(made: Any) -> bool:
    pool = cast(Pool, made.roll)
    return not made.faces or Rethrow.of(pool, pool.read(made.faces)).has_dice()


class WithAnAnswer(Revision):
    answer: tuple[str, ...] = key("The result, if the dice are thrown already", (), word=ANY_WORD)

    def called(self) -> str:
        return " ".join(self.answer).lower()


class Reroll(WithAnAnswer):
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
        if not (who.can_pay(pool) or self.force):
            raise Refusal(
                f"There is no {pool.capitalize()} for {name}'s reroll. Add force to allow it."
            )
        return offer

    @classmethod
    def label_for(cls, offer: Offer, who: Seen) -> str:
        if not who.can_pay(WRATH if who.pc else RUIN):
            return ""
        return "Reroll" if who.pc else "Reroll (1 Ruin)"

    @classmethod
    def words_for(cls, offer: Offer, offers: Sequence[Offer]) -> str:
        tests = _by_test(offers)
        number = next(n for n, test in enumerate(tests, 1) if offer in test)
        return f"test={number}" if len(tests) > 1 else ""


class Determination(WithAnAnswer):
    """Roll Determination against the latest blow. It costs a threat 1 Ruin."""

    verb = DET
    title = "Determination"
    examples = ("det Kael",)
    nothing_offered = "has taken no Wounds in {} that Determination could still stop"

    blow: int | None = key("Which of that step's blows, if not the last", None, between=(1, 10**6))

    def pick(self, offers: Sequence[Offer], who: Seen) -> Offer:
        name = who.who.name
        if (self.blow or 0) > len(offers):
            raise Refusal(f"{name} took {plural(len(offers), 'blow')} in that step.")
        offer = offers[(self.blow or 0) - 1]
        earlier = "add blow= or step=" if len(offers) > 1 else "add step="
        if offer.about == BARRED:
            raise Refusal(
                f"{name} took no Wounds in that blow that Determination could stop. "
                f"For an earlier one, {earlier}."
            )
        if offer.taken or offer.about:
            raise Refusal(f"{name} has rolled Determination against those Wounds already.")
        return offer

    @classmethod
    def label_for(cls, offer: Offer, who: Seen) -> str:
        if who.pc or who.stats.det_free:
            return cls.heading() + ("" if who.pc else " (free)")
        return f"{cls.heading()} (1 Ruin)" if who.can_pay(RUIN) else ""

    @classmethod
    def words_for(cls, offer: Offer, offers: Sequence[Offer]) -> str:
        return "" if offer == offers[-1] else f"blow={offers.index(offer) + 1}"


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

    def pick(self, offers: Sequence[Offer], who: Seen) -> Offer:
        return super().pick(offers[::-1], who)


class Spend(Revision):
    """Spend Glory on a pc's latest roll: on more dice for the Test, damage, or a Critical Hit.

    Dice can be added once to each Test, and are never rerolled. On a Critical Hit each point adds 1
    Wound, 1 Mortal Wound or 2 Shock, as its row says.
    """

    verb = SPEND
    title = "Spend Glory"
    examples = ("spend Kael 2 dice",)
    nothing_offered = "has made no Test as a pc in {}"

    points: int = key("How much Glory", 1, word=r"\d+", between=(1, 1000))
    on: Literal["dice", "damage", "critical"] = key("What each point adds to", word=True)

    def follows(self, roll: Roll[Any]) -> bool:
        return _is_a_test(roll)

    def pick(self, offers: Sequence[Offer], who: Seen) -> Offer:
        test = max(place for place, each in enumerate(offers) if each.about == "dice")
        offer = next((each for each in offers[test:] if each.about == self.on), None)
        if offer is None:
            what = "hit" if self.on == "damage" else "Critical Hit on the table"
            raise Refusal(f"{who.who.name}'s latest roll was no {what}.")
        if offer.taken and self.on == "dice":
            raise Refusal(f"{who.who.name} has added dice to that Test already.")
        if not (self.force or who.can_pay(GLORY, self.points)):
            raise Refusal(f"The party has {who.pool(GLORY)} Glory. Add force to allow it.")
        return offer

    def value(self, who: Seen) -> str:
        return f"{self.points}{FORCED * self.force}"

    @classmethod
    def label_for(cls, offer: Offer, who: Seen) -> str:
        if not who.can_pay(GLORY) or (offer.taken and offer.about == "dice"):
            return ""
        return {"dice": "Glory: +1 die", "damage": "Glory: +1 dmg"}.get(
            offer.about or "", "Glory: +Crit"
        )

    @classmethod
    def words_for(cls, offer: Offer, offers: Sequence[Offer]) -> str:
        return f"1 {offer.about}"
