"""Falling."""

from rulesets.wrath_and_glory.blows import suffer
from rulesets.wrath_and_glory.harm import mortal_wounds
from rulesets.wrath_and_glory.stats import Character
from tracker.api import HEIGHT_WORD, DiceSet, Hazard, Metres, key

STEP = 5


class Fall(Hazard):
    """A fall: 1 Mortal Wound at 5 metres, and another 1d3 for each 5 metres more.

    Rulings: heights round down, so 9.9 m counts as 5. The d3s are one roll, and an answer to it
    leaves out the 1.
    """

    verb = "fall"
    examples = ("fall Kael 12m",)
    ticks_on_attaching = True

    height: Metres = key("How far, in metres", word=HEIGHT_WORD)

    @property
    def ongoing(self) -> bool:
        return False

    def tick(self, victim: Character) -> None:
        steps = int(self.height // STEP)
        victim.say(self.details() + (f" is under {STEP} m, so no harm" if not steps else ""))
        if steps:
            suffer(victim, mortal=mortal_wounds(victim, DiceSet((3,) * (steps - 1), 1)))

    def details(self) -> str:
        return f"{self.height:g} m"
