"""Psychic powers, Perils of the Warp, and denying a power."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from rulesets.wrath_and_glory.combat.revisions import WithAnAnswer
from rulesets.wrath_and_glory.dice_pools import Icons
from rulesets.wrath_and_glory.stats import Character, Seen
from rulesets.wrath_and_glory.testing import pool_for, roll_test, throw
from tracker.api import Ability, Attempt, Offer, Refusal, Use, fold, key

DENY = "deny"
MASTERY = "psychic-mastery"
_PARTYS, _OTHERS, _FAILED = "the party's", "another's", "failed"


class UsePower(Use):
    __doc__ = Use.__doc__

    unbound: bool = key("For a psychic power: 1 more Wrath die", False)
    transcendent: bool = key("For a psychic power: 2 more Wrath dice", False)


@dataclass(frozen=True)
class _Denial:
    dn: int

    def __call__(self, victim: Character) -> bool:
        victim.turn_to("Deny the Witch")
        return roll_test(victim, MASTERY, self.dn, deliberate=True).passed


class Power(Ability):
    psychic: bool = key("A psychic power: it rolls Psychic Mastery, and can bring Perils", False)
    area: bool = key("For a psychic power: more targets don't raise its DN", False)

    @property
    def rolls(self) -> str | None:
        return self.roll or (MASTERY if self.psychic else None)

    def as_used(self, use: UsePower, user: Seen, targets: Sequence[Seen]) -> Self:
        if use.unbound and use.transcendent:
            raise Refusal("Give 'unbound' or 'transcendent', not both.")
        if (use.unbound or use.transcendent) and not self.psychic:
            raise Refusal(f"{self.name} isn't psychic, so it takes no more Wrath dice.")
        return self

    def attempt(self, user: Character, use: UsePower, targets: Sequence[Seen]) -> Attempt:
        if not self.psychic:
            return super().attempt(user, use, targets)
        more = 0 if self.area or not targets else 2 * (len(targets) - 1)
        pool = pool_for(
            user,
            self.roll or MASTERY,
            self.needs,
            harder=(("for more targets", more),),
            rival=targets[0] if len(targets) == 1 else None,
            more_wrath=use.unbound + 2 * use.transcendent,
            deliberate=True,
            counts_ones=True,
        )

        def need(icons: Icons) -> tuple[bool, int, int]:
            return pool.passes(icons) is not False, icons.number * self.is_opposed, icons.ones

        works, score, ones = throw(user, pool, need)
        perils = _perils(user, ones) if ones else ""
        whose = _FAILED if not works else _PARTYS if user.in_party else _OTHERS
        deniers = user.chosen(DENY, whose, hint=works and not user.who.hidden)
        denial = _Denial(2 + (self.needs + more if self.needs else score))
        return Attempt(works, score, perils, tuple((id, denial) for id in dict.fromkeys(deniers)))


def _perils(user: Character, ones: int) -> str:
    """The effect that rolls them."""
    names = sorted(fold(each.name) for each in user.encounter.tables)
    table = next((each for each in names if each.isalpha() and each.startswith("perils")), "")
    user.say("Perils of the Warp" + ("" if table else ", to look up from the d66"))
    return f"dice {table or 'd66'} bonus={10 * (ones - 1)}"


class Deny(WithAnAnswer):
    """Deny the latest psychic power, with Psychic Mastery against 2 + its DN.

    On a pass it has no effect, though its Perils stand.
    """

    verb = DENY
    title = "Deny the Witch"
    examples = ("deny Ysolde",)
    nothing_offered = "has seen nobody else use a psychic power in {}"
    for_others = True

    def pick(self, offers: Sequence[Offer], who: Seen) -> Offer:
        if offers[-1].about == _FAILED:
            raise Refusal("The latest power failed, so there is nothing to deny.")
        if offers[-1].taken and not self.force:
            raise Refusal("Someone has tried to deny that power. Add force to allow another try.")
        return offers[-1]

    @classmethod
    def label_for(cls, offer: Offer, who: Seen) -> str:
        powers: Any = who.who.abilities
        is_a_psyker = who.stats.psyker or any(each.psychic for each in powers)
        opposes = who.in_party != (offer.about == _PARTYS) and who.can_act and not who.down
        return "Deny" if is_a_psyker and opposes and not offer.taken else ""
