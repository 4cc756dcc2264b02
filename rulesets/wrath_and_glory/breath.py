"""Suffocation."""

from rulesets.wrath_and_glory.blows import suffer
from rulesets.wrath_and_glory.harm import D3
from rulesets.wrath_and_glory.stats import MEMBERS, SHOCK, UNCONSCIOUS, Character
from rulesets.wrath_and_glory.testing import bonus_dice, passes, with_bonus
from tracker.api import MINUTE, ROUND, Action, Hazard, count, plural

DN = 3


def _air(victim: Character) -> int:
    return 2 * victim.stats.toughness


class Breath(Hazard):
    """Held breath: 2 × Toughness Rounds of air, with a DN 3 Toughness Test in each.

    A failure deals 1d3 Shock. The combatant passes out when that Shock goes over their maximum or
    the air is gone, and dies Toughness Rounds later. In narrative time the air lasts Toughness
    minutes, with a Test each minute.

    Rulings: nothing is rolled on attaching, and the last Round has its Test. Rounds and minutes
    draw on the same air. Someone already unconscious starts the death count at once. Ending the
    hazard wakes nobody. A mob that suffocates dies whole.
    """

    verb = "breath"
    aliases = ("drown", "suffocate")
    examples = ("breath pcs", "breath Kael in=2h")

    bonus: int = bonus_dice()
    used: int = count("Air used: 1 for each Round, 2 for each minute")
    seconds: int = count("Narrative seconds towards the next minute")
    airless: int = count("Rounds spent unconscious without air")

    def due(self, victim: Character) -> int:
        return ROUND if victim.has(UNCONSCIOUS) else MINUTE - self.seconds

    def elapse(self, victim: Character, seconds: int, narrative: bool) -> None:
        if victim.has(UNCONSCIOUS):
            self._suffocate(victim)
        elif not narrative:
            self._hold(victim, cost=1)
        elif self.seconds + seconds < MINUTE:
            victim.update(self, seconds=self.seconds + seconds)
        else:
            victim.update(self, seconds=0)
            self._hold(victim, cost=2)

    def _hold(self, victim: Character, cost: int) -> None:
        used = min(self.used + cost, _air(victim))
        victim.update(self, used=used, airless=0)
        if not passes(victim, "toughness", DN, self.bonus):
            shock = victim.total(D3, "Shock")
            overcome = victim.has_track(SHOCK) and shock > victim.left(SHOCK)
            suffer(victim, shock=shock)
            if overcome and not victim.dead:
                victim.explain("that is more Shock than they had left")
                victim.gain(UNCONSCIOUS)
        if used == _air(victim) and not victim.dead:
            victim.say("out of air")
            victim.gain(UNCONSCIOUS)

    def _suffocate(self, victim: Character) -> None:
        airless = self.airless + 1
        victim.update(self, airless=airless)
        victim.say(
            f"out cold and airless for {airless} of the {victim.stats.toughness} Rounds that kill"
        )
        if airless >= victim.stats.toughness:
            victim.take(MEMBERS, victim.left(MEMBERS))
            victim.die()

    def details(self) -> str:
        return with_bonus(self.bonus)

    def kills_in(self, victim: Character) -> int | None:
        rounds = max(1, victim.stats.toughness - self.airless)
        return rounds * ROUND if victim.has(UNCONSCIOUS) else None

    def _air_left(self, victim: Character) -> int:
        return max(1, _air(victim) - self.used)

    def row_label(self, victim: Character) -> str:
        if victim.has(UNCONSCIOUS):
            return "No air"
        left = self._air_left(victim)
        return f"Air for {(left + 1) // 2}m" if victim.narrative else f"Air for {left}"

    def status(self, victim: Character) -> str:
        if seconds := self.kills_in(victim):
            return f"No air, dead in {seconds // ROUND}"
        out = "" if victim.narrative else f", out by R{victim.round + self._air_left(victim)}"
        return f"Breath, {self.row_label(victim).lower()}{out}"


class Breathe(Action):
    """A gulp of air: the held breath and the death count both start again.

    The unconscious hold no breath, so only ending the hazard saves them.
    """

    verb = "breathe"
    title = "Gulp of air"
    examples = ("breathe Kael",)

    def apply(self, victim: Character) -> None:
        for breath in victim.running(Breath):
            victim.update(breath, used=0, seconds=0, airless=0)
            if victim.has(UNCONSCIOUS):
                rounds = plural(victim.stats.toughness, "Round")
                victim.say(f"is out cold and can't hold it: dead in {rounds} without more air")
                victim.say("once they are in air, end their breath to save them", private=True)
            else:
                victim.say(f"air for {_air(victim)} Rounds")
            return
        victim.say("is not holding their breath")
