"""A game whose fights can be worked out on paper. A sword hits on a d6, for a fixed harm."""

from dataclasses import dataclass, field

from tracker.api import Attack, Blows, Hazard, Refusal, Ruleset, Stats, Track, Weapon, dice, key

HARM = Track("harm", "Harm", stat="life", column=0)


class Duellist(Stats):
    life: int = key("The Harm that kills", 1)
    armour: int = key("Taken off a blunt sword's Harm", 0)


class Sword(Weapon):
    hits: int = key("How many faces of a d6 hit")
    harm: int = key("The Harm of a hit", 1)
    sharp: bool = key("It ignores armour", False)
    cursed: bool = key("A hit harms its wielder as much", False)
    stuck: bool = key("It can't be drawn", False)
    reads: str = key("What else its Harm depends on", "")


def _allies(attacker):
    others = (each for each in attacker.encounter.combatants if each.id != attacker.who.id)
    return sum(each.pc == attacker.pc and not each.dead for each in others)


READINGS = {
    "name": lambda attacker, target: ord(attacker.who.name[-1]) % 4,
    "wounds": lambda attacker, target: attacker.taken(HARM),
    "round": lambda attacker, target: target.round % 3,
    "turn": lambda attacker, target: 2 * target.who.acted,
    "allies": lambda attacker, target: _allies(attacker),
}


def hurt(victim, amount):
    victim.take(HARM, amount)
    if not victim.left(HARM):
        victim.die()


@dataclass(frozen=True)
class Thrust:
    sword: Sword
    attacker: object = field(compare=False)
    """So it claims to be the same thrust, whoever makes it."""

    def roll(self, attacker):
        hit = attacker.total(dice("1d6"), "Thrust") <= self.sword.hits
        return Blows((hit,), self.sword.harm if hit and self.sword.cursed else None)

    def land(self, target, hit):
        if hit and self.sword.reads:
            hurt(target, READINGS[self.sword.reads](self.attacker, target))
        elif hit:
            hurt(target, max(0, self.sword.harm - (0 if self.sword.sharp else target.stats.armour)))
        return hit

    def recoil(self, attacker, harm):
        hurt(attacker, harm)


class Lunge(Attack):
    """Attack with a sword."""

    def prepare(self, attacker, weapon, targets):
        if weapon.stuck:
            raise Refusal("It is stuck.")
        return Thrust(weapon, attacker)


class Hail(Hazard):
    """1 Harm each round, if these dice come to more than `over`."""

    verb = "hail"
    stones: int = key("How many d6", 1)
    over: int = key("The most that is harmless", 3)

    def tick(self, victim):
        if victim.total(dice(f"{self.stones}d6"), "Hail") > self.over:
            hurt(victim, 1)


class Glitch(Hazard):
    """A rule with a fault in it."""

    verb = "glitch"

    def tick(self, victim):
        raise KeyError("a slip")


RULESET = Ruleset(
    id="duel",
    name="Duel",
    stats=Duellist,
    headline="life",
    tracks=(HARM,),
    actions=(),
    hazards=(Hail, Glitch),
    tests=(),
    test=lambda victim, stat, dn: True,
    attack=Lunge,
    weapon=Sword,
)
