"""First aid, and rallying."""

from collections.abc import Sequence
from typing import Self

from pydantic import ValidationInfo, field_validator, model_validator

from rulesets.wrath_and_glory.bleeding import Bleeding
from rulesets.wrath_and_glory.combat.contests import Named, by_key, only
from rulesets.wrath_and_glory.recovery import heal_shock, heal_wounds
from rulesets.wrath_and_glory.stats import RUIN, SHOCK, WRATH, Character, Seen
from rulesets.wrath_and_glory.testing import bonus_dice, shifts_of
from tracker.api import Action, Move, Refusal, cite, dice, key

_DN, _DN_ON_ONESELF = 3, 4
_THREATS_RALLY = dice("1d3+3")


class Treat(Move):
    """First aid: a DN 3 Medicae Test, or DN 4 on oneself, by whoever's turn it is.

    It heals 1 Wound, and 1 more for each shift.
    """

    verb = "treat"
    title = "First aid"
    examples = ("treat Kael by=Ilsa", "treat Kael shock by=Ilsa")

    by: str = by_key()
    shock: bool = key("Heal the medic's Rank + 1 Shock instead", False)
    cond: str | None = key("Clear this condition instead, or stop Bleeding", None)
    bonus: int = bonus_dice()

    @field_validator("cond")
    @classmethod
    def _condition(cls, name: str | None, info: ValidationInfo) -> str | None:
        name = info.context.condition_name(name) if name and info.context else name
        return "bleeding" if name == Bleeding.verb else name

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if self.shock and self.cond:
            raise Refusal("Give shock or cond=, not both.")
        return self

    def parties(self, aimed: Sequence[Seen], named: Named) -> tuple[Seen, Sequence[Seen]]:
        patient = only(aimed, self.verb)
        if self.cond and not (self._bleeding(patient) or patient.has(self.cond)):
            raise Refusal(f"{patient.who.name} has no {cite(self.cond)} that first aid can clear.")
        return named(self.by), aimed

    def _bleeding(self, patient: Seen) -> list[Bleeding]:
        return patient.running(Bleeding) if self.cond == "bleeding" else []

    def attempt(self, actor: Character, targets: Sequence[Seen]) -> int | None:
        dn = _DN_ON_ONESELF if targets[0].who.id == actor.who.id else _DN
        return shifts_of(actor, "medicae", dn, bonus=self.bonus)

    def affect(self, target: Character, actor: Seen, attempt: int) -> None:
        if bleeding := self._bleeding(target):
            target.drop(bleeding[0])
            target.say("the Bleeding stops")
        elif self.cond:
            target.lose(self.cond)
        elif self.shock:
            heal_shock(target, actor.stats.rank + 1)
        else:
            heal_wounds(target, 1 + attempt)


class Rally(Action):
    """Heal Shock: Rank + Tier for a pc's 1 Wrath, or 1d3 + 3 for a threat's 1 Ruin."""

    verb = "rally"
    examples = ("rally Kael",)

    force: bool = key("Go ahead without the point", False)

    def prepared(self, targets: Sequence[Seen], named: Named) -> Self:
        for who in (each for each in targets if not each.has_track(SHOCK)):
            raise Refusal(f"{who.who.name} has no Shock to heal.")
        for who in targets:
            if not (self.force or who.can_pay(pool := WRATH if who.pc else RUIN)):
                raise Refusal(
                    f"There is no {pool.capitalize()} for {who.who.name} to rally. "
                    "Add force to allow it."
                )
        return self

    def apply(self, victim: Character) -> None:
        if not (victim.spend(WRATH if victim.pc else RUIN) or self.force):
            victim.say("can't rally, since the Ruin has run out")
        elif victim.pc:
            heal_shock(victim, victim.stats.rank + victim.stats.tier)
        else:
            heal_shock(victim, victim.total(_THREATS_RALLY, "Shock"))
