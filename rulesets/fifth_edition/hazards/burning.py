"""Being on fire."""

from rulesets.fifth_edition import damage, harm
from rulesets.fifth_edition.stats import Character
from rulesets.fifth_edition.words import PRONE
from tracker.api import Action, Hazard, dice

_D4 = dice("1d4")


class Ignite(Hazard):
    """Burning: 1d4 fire damage as each of their turns starts.

    douse is rolling on the ground. When something else puts it out, use end.
    """

    verb = "ignite"
    aliases = ("burn",)
    title = "Burning"
    examples = ("ignite Kael",)
    ticks_on_turn = "start"
    news = "is burning"
    covered_by = ("fire",)
    condition_names = ("burning",)

    def tick(self, victim: Character) -> None:
        harm.hurt(victim, {"fire": damage.roll(victim, _D4, "fire")})


class Douse(Action):
    """Roll on the ground: the fire goes out, and they are prone."""

    verb = "douse"
    examples = ("douse Kael",)

    def apply(self, victim: Character) -> None:
        for fire in victim.running(Ignite):
            victim.drop(fire)
            victim.say("no longer burning")
            victim.gain(PRONE)
            return
        victim.say("is not burning")
