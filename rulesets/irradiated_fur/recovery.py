"""Healing and rest."""

from typing import Self

from pydantic import model_validator

from rulesets.irradiated_fur.breath import Breath
from rulesets.irradiated_fur.stats import COMATOSE, STUN, UNCONSCIOUS, WOUNDS, Character
from tracker.api import DAY, HOUR, Action, Dice, Paced, Refusal, count, key, listing, span

_SLEEP = 8 * HOUR


def _out_cold(victim: Character) -> bool:
    return victim.has(UNCONSCIOUS) or victim.has(COMATOSE)


def _can_wake(victim: Character) -> bool:
    return bool(victim.maximum(STUN)) and not victim.running(Breath)


def _why_still_out(victim: Character) -> str:
    return "can't wake without air" if victim.maximum(STUN) else "has no stun to wake with"


def _heal_stun(victim: Character, amount: int) -> None:
    victim.restore(STUN, amount)
    if amount and _can_wake(victim):
        victim.lose(UNCONSCIOUS)
        victim.lose(COMATOSE)


class Heal(Action):
    """Restore stun and wounds.

    Rulings: healing any stun wakes the unconscious and the comatose, unless they are still without
    air, or their maximum stun is 0.
    """

    verb = "heal"
    examples = ("heal Brock 5s 2w", "heal pcs all")

    stun: Dice | None = key("Stun to restore", None, suffix="s")
    wounds: Dice | None = key("Wounds to restore", None, suffix="w")
    all: bool = key("Restore all stun and wounds", False)

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        if self.stun is None and self.wounds is None and not self.all:
            raise Refusal("Say how much to heal: 5s, 2w, both, or all.")
        return self

    def apply(self, victim: Character) -> None:
        stun = victim.taken(STUN) + 1 if self.all else victim.total(self.stun, "stun")
        _heal_stun(victim, stun)
        victim.restore(
            WOUNDS, victim.taken(WOUNDS) if self.all else victim.total(self.wounds, "wounds")
        )
        if stun and _out_cold(victim):
            victim.say(_why_still_out(victim))


class Wake(Action):
    """Bring someone round who is unconscious or comatose, and has air.

    Rulings: someone with no stun left gets 1 back, and with a maximum of 0 can't wake.
    """

    verb = "wake"
    examples = ("wake Brock",)

    def apply(self, victim: Character) -> None:
        if not _out_cold(victim):
            victim.say("is awake already")
        elif not _can_wake(victim):
            victim.say(_why_still_out(victim))
        else:
            victim.restore(STUN, 0 if victim.left(STUN) else 1)
            victim.lose(UNCONSCIOUS)
            victim.lose(COMATOSE)


class Rest(Paced):
    """Rest: Health / 2 − 1 stun comes back each hour, and as many wounds each day.

    Rulings: every= takes the place of the hour. Harm or an attack is remarked on, and ends nothing.
    """

    verb = "rest"
    examples = ("rest pcs", "rest Brock for=8h")

    seconds: int = count("Seconds of rest since the last full day")
    stun_healed: int = count("Stun that it has given back")
    wounds_healed: int = count("Wounds that it has given back")

    def end(self, victim: Character) -> None:
        healed = ((STUN, self.stun_healed), (WOUNDS, self.wounds_healed))
        amounts = listing(track.amount(number) for track, number in healed if number)
        victim.say(f"it healed {amounts or 'nothing'}")
        if victim.taken(WOUNDS):
            victim.say("wounds heal only after each full day of it")
        if victim.taken(STUN) and not self.stun_healed:
            victim.say(f"stun heals only after each full {span(self.every or HOUR)} of it")
        if not (amounts or victim.taken(WOUNDS) or victim.taken(STUN)):
            victim.say("there was no harm to heal")

    def due(self, victim: Character) -> int | None:
        times = [DAY - self.seconds % DAY] if victim.taken(WOUNDS) else []
        if victim.taken(STUN) or (_out_cold(victim) and _can_wake(victim)):
            times.append(self.next_tick if self.every else HOUR - self.seconds % HOUR)
        return min(times, default=None)

    def elapse(self, victim: Character, seconds: int, narrative: bool) -> None:
        rested = self.seconds + seconds
        victim.update(self, seconds=rested % DAY)
        if rested // _SLEEP > self.seconds // _SLEEP:
            victim.rested("day")
        elif rested // HOUR > self.seconds // HOUR:
            victim.rested("rest")
        rate = victim.stats.health // 2 - 1
        to_go = (self.next_tick - seconds) % self.every if self.every else -rested % HOUR
        if self.every:
            victim.update(self, next_tick=to_go or self.every)
        stun, wounds = victim.taken(STUN), victim.taken(WOUNDS)
        if not to_go:
            _heal_stun(victim, rate)
        if rested % DAY == 0:
            victim.restore(WOUNDS, rate)
        if victim.in_play:  # the odds have no use for what only the log needs
            victim.update(
                self,
                stun_healed=self.stun_healed + stun - victim.taken(STUN),
                wounds_healed=self.wounds_healed + wounds - victim.taken(WOUNDS),
            )

    def row_label(self, victim: Character) -> str:
        return "resting"

    def status(self, victim: Character) -> str:
        due = self.due(victim)
        return f"Resting, heals in {span(due)}" if due else "Resting, with nothing to heal"
