"""Falling."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from rulesets.fifth_edition import damage, harm, saves
from rulesets.fifth_edition.stats import Character
from rulesets.fifth_edition.words import INCAPACITATING, PRONE
from tracker.api import DiceSet, Hazard, Refusal, cite, key

_UNIT = "(?:ft|feet|foot|')"
_MOST_DICE = 20


def _feet(value: object) -> int:
    if not (found := re.fullmatch(rf"(\d{{1,7}})(?:\.\d*)? ?{_UNIT}?", str(value).lower())):
        raise Refusal(f"A height is in feet, as 30 or 30ft, not {cite(value)}.")
    return int(found[1])


class Fall(Hazard):
    """A fall: 1d6 bludgeoning damage for each full 10 feet, to 20d6, and prone if any is taken.

    Into water, a DC 15 check of the better of Athletics and Acrobatics halves it. That is a
    reaction, so the incapacitated get none.
    """

    verb = "fall"
    examples = ("fall Kael 30ft", "fall Kael 60 water")
    ticks_on_attaching = True

    height: Annotated[int, BeforeValidator(_feet)] = key(
        "How far, in feet", word=rf"[\d.]+(?:{_UNIT}|m)?"
    )
    water: bool = key("They land in a liquid", False)

    @property
    def ongoing(self) -> bool:
        return False

    def tick(self, victim: Character) -> None:
        if not (dice := min(self.height // 10, _MOST_DICE)):
            victim.say(f"{self.height} ft does no harm")
            return
        victim.explain(self.details())
        half = self.water and not victim.has_any(INCAPACITATING) and saves.wriggle(victim, 15)
        amount = damage.roll(victim, DiceSet((6,) * dice), "bludgeoning")
        if harm.hurt(victim, {"bludgeoning": amount}, half=half):
            victim.gain(PRONE)

    def details(self) -> str:
        return f"{self.height} ft" + " into water" * self.water
