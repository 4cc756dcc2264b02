"""What Wounds and Shock do to the tracks."""

from rulesets.wrath_and_glory.injuries import TRAUMATIC, name_injury
from rulesets.wrath_and_glory.stats import (
    DYING,
    EXHAUSTED,
    INJURIES,
    MEMBERS,
    SHOCK,
    WOUNDS,
    Character,
)
from tracker.api import DiceSet, dice, plural

D3 = dice("1d3")
D6 = dice("1d6")
MORTAL = "Mortal Wounds"


def mortal_wounds(victim: Character, amount: DiceSet) -> int:
    """Roll Mortal Wounds. With nothing to roll, the log still says that they are Mortal."""
    if amount.bonus and not amount.sides:
        victim.explain(plural(amount.bonus, "Mortal Wound"))
    return victim.total(amount, MORTAL)


def as_taken(victim: Character, wounds: int, shock: int) -> tuple[int, int]:
    """The Wounds and Shock that these come to, for this victim."""
    if shock and not victim.has_track(SHOCK):
        victim.explain("ignores Shock")
        shock = 0
    elif shock and victim.has(EXHAUSTED):
        victim.explain(f"Exhausted, so {shock} Shock comes as Mortal Wounds")
        wounds, shock = wounds + shock, 0
    return wounds, shock


def take_harm(victim: Character, wounds: int, shock: int) -> tuple[int, int]:
    """Apply Wounds (Mortal or not) and Shock. Gives the Wounds and Shock that they came to."""
    wounds, shock = as_taken(victim, wounds, shock)
    if wounds:
        _wound(victim, wounds)
    if shock and not victim.dead and victim.take(SHOCK, shock):
        victim.gain(EXHAUSTED)
    return wounds, shock


def _wound(victim: Character, wounds: int) -> None:
    if victim.has_track(MEMBERS):
        victim.take(MEMBERS, wounds)
        end_an_empty_mob(victim)
    elif wounds > 2 * (victim.maximum(WOUNDS) or 0):
        victim.take(WOUNDS, wounds)
        victim.say("over twice Max Wounds in one blow")
        victim.die()
    elif victim.has(DYING):
        victim.explain("a Wound while Dying")
        injure(victim)
    elif victim.pc:
        if victim.take(WOUNDS, wounds):
            victim.gain(DYING)
    else:
        over = victim.take(WOUNDS, wounds)
        at_max = victim.options.threat_death == "at-max"
        if over or (at_max and victim.has_taken(WOUNDS, victim.maximum(WOUNDS) or 0)):
            victim.die()


def end_an_empty_mob(victim: Character) -> None:
    if victim.has_track(MEMBERS) and not victim.left(MEMBERS):
        victim.die()


def injure(victim: Character) -> None:
    """One Traumatic Injury. More than Tier + 1 of them kills."""
    if victim.take(INJURIES, 1):
        victim.die()
    else:
        name_injury(victim, "Traumatic Injury", TRAUMATIC)


def remark_if_too_weak(victim: Character) -> None:
    """Ruling: what the Dying and the Exhausted aren't allowed goes ahead, with a remark."""
    if state := "Dying" if victim.has(DYING) else "Exhausted" if victim.has(EXHAUSTED) else "":
        victim.say(f"is {state}, and so should make only a basic attack", private=True)
