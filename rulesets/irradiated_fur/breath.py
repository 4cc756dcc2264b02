"""Suffocation."""

from rulesets.irradiated_fur.checks import Check, bonus_dice, bonus_on_a_check, dice_of, roll_total
from rulesets.irradiated_fur.harm import lose_stun, lose_wounds
from rulesets.irradiated_fur.stats import BRAIN_DAMAGE, WOUNDS, Character
from tracker.api import ROUND, Action, Hazard, PlainDice, count, plural


def _lungs(victim: Character) -> tuple[int, ...]:
    return dice_of(victim, "health") if victim.stats.swimmer else (victim.stats.health,)


class Breath(Hazard):
    """No air: safe for a roll of the Health die in rounds, plus the Race die for a swimmer.

    In each round after that, the same dice must reach the number of airless rounds, and the
    shortfall is lost as stun. If they all show 1, a wound goes too: the combatant is unconscious
    with brain damage, rolls no more, and loses a wound each round.

    Rulings: the count includes the safe rounds, and a tie is safe. Running out of stun doesn't
    stop the rolls. Ending the hazard clears the brain damage, but wakes nobody.
    """

    verb = "breath"
    aliases = ("drown", "suffocate")
    examples = ("breath pcs",)

    bonus: PlainDice | None = bonus_dice()
    safe: int = count("Rounds that the breath lasts; 0 until it is rolled")
    rounds: int = count("Rounds without air so far")

    def begin(self, victim: Character) -> None:
        self._inhale(victim)

    def _inhale(self, victim: Character) -> int:
        safe = max(
            1, roll_total(victim, "Health", _lungs(victim), bonus_on_a_check(victim, self.bonus))
        )
        victim.update(self, safe=safe)
        victim.say(f"safe for {plural(safe, 'round')}")
        return safe

    def tick(self, victim: Character) -> None:
        if victim.has(BRAIN_DAMAGE):
            victim.say("brain damage")
            lose_wounds(victim, 1)
            return
        rounds = self.rounds + 1
        victim.update(self, rounds=rounds)
        if rounds <= (self.safe or self._inhale(victim)):
            return
        more, flat = bonus_on_a_check(victim, self.bonus)
        check = Check("Health", _lungs(victim) + more, own=True, target=rounds, bonus=flat)
        shortfall, all_ones = victim.roll_for(
            check, lambda thrown: (check.shortfall(thrown), thrown.total == len(check.sides))
        )
        lose_stun(victim, shortfall)
        if all_ones:
            victim.say("every die shows 1")
            lose_wounds(victim, 1)
            victim.gain(BRAIN_DAMAGE)

    def end(self, victim: Character) -> None:
        victim.lose(BRAIN_DAMAGE)

    def details(self) -> str:
        return f"with +{self.bonus}" if self.bonus else ""

    def kills_in(self, victim: Character) -> int | None:
        return max(1, victim.left(WOUNDS)) * ROUND if victim.has(BRAIN_DAMAGE) else None

    def row_label(self, victim: Character) -> str:
        return f"Air for {self.safe - self.rounds}" if self.rounds < self.safe else "No air"

    def status(self, victim: Character) -> str:
        if seconds := self.kills_in(victim):
            return f"No air, dead in {seconds // ROUND}"
        if not self.safe:
            return "Breath, not yet rolled"
        if self.rounds < self.safe:
            until = (
                f"for {self.safe - self.rounds}"
                if victim.narrative
                else f"to R{victim.round + self.safe - self.rounds}"
            )
            return f"Breath, safe {until}"
        return f"No air, next check vs {self.rounds + 1}"


class Breathe(Action):
    """A gulp of air: suffocation starts again, with a new roll for how long the breath lasts."""

    verb = "breathe"
    title = "Gulp of air"
    examples = ("breathe Mallow",)

    def apply(self, victim: Character) -> None:
        if not (held := victim.running(Breath)):
            victim.say("is not short of air")
            return
        held[0].end(victim)
        victim.update(held[0], rounds=0)
        held[0].begin(victim)
