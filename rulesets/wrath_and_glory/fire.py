"""Exposure to fire, being On Fire, and what a burning combatant can do about it."""

from rulesets.wrath_and_glory.blows import suffer
from rulesets.wrath_and_glory.harm import D3, MORTAL
from rulesets.wrath_and_glory.stats import HINDERED, PRONE, UNCONSCIOUS, Character
from rulesets.wrath_and_glory.testing import bonus_dice, dn_and_bonus, passes
from tracker.api import Action, Paced, key

DN = 3


def _evades_flames(victim: Character, dn: int, bonus: int = 0) -> bool:
    # Ruling: the game names both Athletics and Agility, so no Agility passes these Tests too.
    return passes(victim, "athletics" if victim.stats.agility else "agility", dn, bonus)


class OnFire(Paced):
    """On Fire: 1d3 Mortal Wounds at the start of each Round, until it is doused.

    Rulings: it first burns in the Round after it is caught, doesn't stack, and outlasts the fire
    that caused it.
    """

    verb = "ignite"
    aliases = ("burn",)
    kind = "on-fire"
    title = "On Fire"
    examples = ("ignite Cultist",)
    news = "is On Fire"
    covered_by = ("fire",)
    condition_names = ("on-fire",)

    def tick(self, victim: Character) -> None:
        suffer(victim, mortal=victim.total(D3, MORTAL))


class Fire(Paced):
    """Exposure to fire: an Athletics Test at once and every Round, or be set On Fire.

    Something with no Agility passes without a roll.

    Rulings: someone already On Fire makes no Test, and the unconscious fail without a roll. Ending
    the exposure puts nobody out: use douse, or end NAME on-fire.
    """

    verb = "fire"
    examples = ("fire pcs dn=3",)
    ticks_on_attaching = True

    dn: int = key("The DN of the Athletics Test", between=(1, 1000))
    bonus: int = bonus_dice()

    def tick(self, victim: Character) -> None:
        if victim.running(OnFire):
            return
        if victim.has(UNCONSCIOUS) and victim.stats.agility:
            victim.say("unconscious, so fails without a roll")
        elif _evades_flames(victim, self.dn, self.bonus):
            return
        victim.attach(OnFire())

    def end(self, victim: Character) -> None:
        if victim.running(OnFire):
            victim.say("still On Fire")

    def details(self) -> str:
        return dn_and_bonus(self.dn, self.bonus)


class Douse(Action):
    """Drop prone and put the flames out, on a DN 3 Athletics Test."""

    verb = "douse"
    aliases = ("extinguish",)
    examples = ("douse Ilsa",)

    def apply(self, victim: Character) -> None:
        if not (flames := victim.running(OnFire)):
            victim.say("is not On Fire")
            return
        victim.gain(PRONE)
        if _evades_flames(victim, DN):
            victim.drop(flames[0])
            victim.say("the flames are out")


class Endure(Action):
    """Fight on while burning: a DN 3 Willpower Test, or be Hindered for 1 Round."""

    verb = "endure"
    examples = ("endure Ilsa",)

    def apply(self, victim: Character) -> None:
        if not victim.running(OnFire):
            victim.say("is not On Fire")
            return
        if not passes(victim, "willpower", DN):
            victim.gain_for_a_round(HINDERED)
