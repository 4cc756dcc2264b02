"""Suffocation."""

from collections.abc import Mapping
from typing import Any, Self

from rulesets.fifth_edition.afflictions import Affliction, exhaust
from rulesets.fifth_edition.conditions import DEADLY_EXHAUSTION
from rulesets.fifth_edition.stats import Character, Seen, modifier
from rulesets.fifth_edition.words import EXHAUSTION
from tracker.api import MINUTE, ROUND, Action, count, key, span


class Breath(Affliction):
    """No air: a breath lasts 1 + the Constitution modifier minutes, and at least 30 seconds.

    After that, each end of their turn adds a level of exhaustion. Those levels go when they
    breathe again. It is taken to be water, unless it is choking or airless.
    """

    verb = "breath"
    aliases = ("drown", "suffocate")
    examples = ("breath pcs", "breath Kael choking")
    ticks_on_turn = "end"

    choking: bool = key("They have no breath to hold", False)
    airless: bool = key("It isn't water, so gills are no help", False)
    turns: int = count("Turns for which they have held this breath")
    gulped: bool = count("They have drawn a breath since the choking began", False)
    levels: int = count("The levels of exhaustion that it has given")

    @property
    def fixed_exhaustion(self) -> int:
        return self.levels

    def air(self, who: Seen) -> int:
        """The ends of turns that their breath still covers."""
        if self.choking and not self.gulped:
            return 0
        lungs = max(30, (1 + modifier(who.stats.constitution)) * MINUTE)
        return max(0, lungs // ROUND - self.turns)

    def _spares(self, who: Seen) -> bool:
        return who.stats.breathes_water and not (self.choking or self.airless)

    def begin(self, victim: Character) -> None:
        if self._spares(victim):
            victim.say("breathes water, and is immune")
            victim.drop(self)
        elif air := self.air(victim):
            victim.say(f"air for {span(air * ROUND)}")

    def tick(self, victim: Character) -> None:
        if self._spares(victim):
            self.end(victim)
            self.begin(victim)
        elif air := self.air(victim):
            victim.update(self, turns=self.turns + 1)
            if air == 1:
                victim.say("out of air")
        else:
            victim.update(self, levels=self.levels + exhaust(victim))

    def end(self, victim: Character) -> None:
        if self.levels:
            exhaust(victim, -self.levels)

    def retyped(self, values: Mapping[str, object], ruleset: Any) -> Self:
        new = super().retyped(values, ruleset)
        return new.changed(gulped=False) if "choking" in values else new

    def details(self) -> str:
        return "choking" if self.choking else "airless" if self.airless else ""

    def kills_in(self, victim: Seen) -> int | None:
        if self.air(victim) or EXHAUSTION in victim.stats.immune:
            return None
        return max(1, DEADLY_EXHAUSTION - victim.level(EXHAUSTION)) * ROUND

    def row_label(self, victim: Seen) -> str:
        return f"Air for {air}" if (air := self.air(victim)) else "No air"

    def status(self, victim: Seen) -> str:
        if seconds := self.kills_in(victim):
            return f"No air, dead in {seconds // ROUND}"
        return f"Breath, air for {span(air * ROUND)}" if (air := self.air(victim)) else "No air"


class Breathe(Action):
    """A gulp of air: their lungs are full again, and the exhaustion of suffocating goes."""

    verb = "breathe"
    title = "Gulp of air"
    examples = ("breathe Kael",)

    def apply(self, victim: Character) -> None:
        for held in victim.running(Breath):
            held.end(victim)
            victim.update(held, turns=0, levels=0, gulped=held.choking)
            victim.say(f"air for {span(victim.running(Breath)[0].air(victim) * ROUND)}")
            return
        victim.say("is not short of air")
