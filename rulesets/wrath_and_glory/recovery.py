"""Healing, Regroups and Respites. None of them moves the clock."""

from collections.abc import Callable, Sequence
from typing import Self

from pydantic import model_validator

from rulesets.wrath_and_glory.breath import Breath
from rulesets.wrath_and_glory.stats import (
    CLIMATE,
    DYING,
    EXHAUSTED,
    INJURIES,
    MEMBERS,
    SHOCK,
    UNCONSCIOUS,
    WOUNDS,
    WRATH,
    WRATH_AT_REST,
    Character,
    Seen,
)
from tracker.api import Action, Dice, Refusal, key


def _wake(victim: Character) -> None:
    if not victim.running(Breath):
        victim.lose(UNCONSCIOUS)
    elif victim.has(UNCONSCIOUS):
        victim.say("stays unconscious without air")


def heal_wounds(victim: Character, wounds: int) -> None:
    if wounds:
        victim.restore(MEMBERS if victim.has_track(MEMBERS) else WOUNDS, wounds)
        victim.lose(DYING)


def heal_shock(victim: Character, shock: int) -> None:
    if shock:
        victim.restore(SHOCK, shock)
        victim.lose(EXHAUSTED, source="")
        _wake(victim)


class Heal(Action):
    """Take away Wounds and Shock.

    Healing any Wound ends Dying, though Injuries stay. Healing any Shock ends the Exhaustion that
    came from Shock.

    Rulings: healing any Shock also wakes someone who has air. A mob gets a member back for each
    Wound.
    """

    verb = "heal"
    examples = ("heal Kael 2w 3s", "heal pcs all")

    wounds: Dice | None = key("Wounds to heal", None, suffix="w")
    shock: Dice | None = key("Shock to heal", None, suffix="s")
    all: bool = key("Heal all Wounds and Shock", False)

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        if self.wounds is None and self.shock is None and not self.all:
            raise Refusal("Say how much to heal: 2w, 3s, both, or all.")
        return self

    def apply(self, victim: Character) -> None:
        track = MEMBERS if victim.has_track(MEMBERS) else WOUNDS
        heal_wounds(
            victim, victim.taken(track) + 1 if self.all else victim.total(self.wounds, "Wounds")
        )
        heal_shock(
            victim, victim.taken(SHOCK) + 1 if self.all else victim.total(self.shock, "Shock")
        )


class Wake(Action):
    """Bring someone round who is unconscious and has air. It heals nothing."""

    verb = "wake"
    examples = ("wake Kael",)

    def apply(self, victim: Character) -> None:
        if not victim.has(UNCONSCIOUS):
            victim.say("is not unconscious")
        _wake(victim)


class Regroup(Action):
    """End the Exhaustion that came from heat or cold, and bring back what is per=rest.

    A medic also heals one of them, by as many Wounds as they have Medicae dice.
    """

    verb = "regroup"
    examples = ("regroup pcs", "regroup pcs medic=Ilsa")

    medic: str = key("Who tends to one of them", "")
    patient: str = key("To whom, if not the most wounded", "")

    def prepared(self, targets: Sequence[Seen], named: Callable[[str], Seen]) -> Self:
        """Both are then given by their ids."""
        if self.patient and not self.medic:
            raise Refusal("patient= needs a medic=.")
        if not (self.medic and targets):
            return self
        if (medic := named(self.medic)).dead:
            raise Refusal(f"{medic.who.name} is dead.")
        worst = max(targets, key=lambda who: (who.has(DYING), who.taken(WOUNDS)))
        patient = (named(self.patient) if self.patient else worst).who
        if all(each.who.id != patient.id for each in targets):
            raise Refusal(f"{patient.name} is not among those who regroup.")
        return self.changed(medic=medic.who.id, patient=patient.id)

    def apply(self, victim: Character) -> None:
        victim.lose(EXHAUSTED, source=CLIMATE)
        victim.rested("rest")
        if victim.who.id == self.patient and (medic := victim.encounter.find(self.medic)):
            dice = Seen(victim.encounter, medic).stats.medicae
            victim.explain(
                f"{medic.name} has {dice} Medicae dice", private=not medic.pc or medic.hidden
            )
            heal_wounds(victim, dice)


class Respite(Action):
    """Clear Wounds, Shock, Injuries and all Exhaustion, wake those with air, and reset Wrath.

    It clears their dose of radiation too. The Dying and the dead get nothing from it.
    """

    verb = "respite"
    examples = ("respite pcs",)

    def apply(self, victim: Character) -> None:
        if victim.has(DYING):
            victim.say("skipped, being Dying")
            return
        for track in (WOUNDS, SHOCK, INJURIES):
            victim.restore(track, victim.taken(track))
        victim.lose(EXHAUSTED)
        victim.rested("day")
        victim.clear_dose()
        if victim.pc:
            victim.set_pool(WRATH, WRATH_AT_REST)
        _wake(victim)
