"""Bleeding."""

from rulesets.wrath_and_glory.blows import suffer
from rulesets.wrath_and_glory.harm import mortal_wounds
from rulesets.wrath_and_glory.stats import Character
from rulesets.wrath_and_glory.testing import passes
from tracker.api import Action, DiceSet, Paced

DN = 4


class Bleeding(Paced):
    """Bleeding: 1 Mortal Wound each Round, from the next one on, until it is staunched."""

    verb = "bleed"
    aliases = ("bleeding",)
    title = "Bleeding"
    examples = ("bleed Kael",)
    ticks_at_turn_end = True
    condition_names = ("bleeding",)

    def tick(self, victim: Character) -> None:
        suffer(victim, mortal=mortal_wounds(victim, DiceSet(bonus=1)))


class Staunch(Action):
    """Stop the Bleeding, on a DN 4 Toughness Test."""

    verb = "staunch"
    examples = ("staunch Kael",)

    def apply(self, victim: Character) -> None:
        if not (bleeding := victim.running(Bleeding)):
            victim.say("is not Bleeding")
            return
        if passes(victim, "toughness", DN):
            victim.drop(bleeding[0])
            victim.say("the Bleeding stops")
