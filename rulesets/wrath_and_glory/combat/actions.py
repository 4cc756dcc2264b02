"""Free Tests, Fear and Terror, Full Defence, and who goes next."""

from collections.abc import Sequence
from typing import ClassVar, Self

from pydantic import field_validator, model_validator

from rulesets.wrath_and_glory.dice_pools import plain_pool
from rulesets.wrath_and_glory.harm import remark_if_too_weak
from rulesets.wrath_and_glory.stats import DEFENDING, FEAR, RUIN, TERROR, Character, Profile, Seen
from rulesets.wrath_and_glory.testing import TESTS, bonus_dice, passes, roll_test
from tracker.api import ANY_WORD, Action, Refusal, cite, key, listing, spell, suggestion

_LARGEST_POOL = 200


def tested(typed: str, among: Sequence[str] = TESTS) -> str:
    """The stat that is meant by its name, its short name, or the start of any of its words."""
    word = spell(typed)
    known = [each for each in Profile.declared() if each.name in among]
    found = (
        [each.name for each in known if word in (each.name, *each.short)]
        or [each for each in among if word and each.startswith(word)]
        or [each for each in among if word and f"-{word}" in each]
    )
    if not found:
        raise Refusal(f"{cite(typed)} can't be tested. {suggestion(typed, among)}")
    if len(found) > 1:
        raise Refusal(f"{cite(typed)} could be {listing(found, 'or')}.")
    return found[0]


class MakeTest(Action):
    """Make any Test: of an attribute, a skill, or a number of dice."""

    verb = "test"
    examples = ("test pcs awareness dn=4", "test Kael 6 bonus=1")

    stat: str = key(
        "What to test, or the size of the pool", word=ANY_WORD, offers=dict.fromkeys(TESTS, "")
    )
    dn: int = key("The DN", 3, between=(0, 1000))
    bonus: int = bonus_dice()

    @field_validator("stat")
    @classmethod
    def _known(cls, typed: str) -> str:
        if typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= _LARGEST_POOL:
            return str(int(typed))
        if typed.isdecimal():
            raise Refusal(f"{cite(typed)} can't be tested. A pool has 1 to {_LARGEST_POOL} dice.")
        return tested(typed)

    def apply(self, victim: Character) -> None:
        if self.stat.isdecimal():
            roll_test(
                victim, int(self.stat), self.dn, bonus=self.bonus, in_full=False, deliberate=True
            )
        else:
            passes(victim, self.stat, self.dn, self.bonus, deliberate=True)


class _Fright(Action):
    condition: ClassVar[str]

    dn: int | None = key("The DN of the Resolve Test", None, between=(1, 1000))
    bonus: int = bonus_dice()
    failed: bool = key("In place of dn=: they have failed the Test already", False)

    @model_validator(mode="after")
    def _has_a_dn(self) -> Self:
        if self.failed == bool(self.dn):
            raise Refusal("Give dn=, the DN of the Resolve Test, or else the word failed.")
        return self

    def apply(self, victim: Character) -> None:
        if victim.is_immune_to(self.condition):
            victim.say(f"immune to {self.condition}")
        elif not (self.dn and passes(victim, "resolve", self.dn, self.bonus, deliberate=True)):
            victim.gain(self.condition)
            if victim.pc:
                victim.award(RUIN)


class Fear(_Fright):
    """A Fear Test, which rolls Resolve. A failure adds 2 to every DN, and a pc's gives Ruin."""

    verb = "fear"
    title = "Fear Test"
    condition = FEAR
    examples = ("fear pcs dn=3",)


class Terror(_Fright):
    """A Terror Test, which rolls Resolve. A failure adds 2 to every DN, and a pc's gives Ruin."""

    verb = "terror"
    title = "Terror Test"
    condition = TERROR
    examples = ("terror pcs dn=5",)


class Defend(Action):
    """Full Defence: 1 + the Icons of an Initiative roll, until the end of their next turn."""

    verb = "defend"
    title = "Full Defence"
    examples = ("defend Kael",)

    def apply(self, victim: Character) -> None:
        remark_if_too_weak(victim)
        dice = victim.stats.initiative
        icons = victim.roll(plain_pool("Initiative", dice, own=True)).number if dice else 0
        victim.lose(DEFENDING)
        victim.gain_until(DEFENDING, "end", level=1 + icons)


def next_turn(waiting: Sequence[Seen], party_went_last: bool | None) -> Seen:
    """The party goes first, and then it and the rest take one turn each until one runs out."""
    return next((each for each in waiting if each.in_party != bool(party_went_last)), waiting[0])
