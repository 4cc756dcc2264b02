"""Weapons and attacks: an opposed roll, damage, and a knockout."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rulesets.irradiated_fur.actions import Skill, action_dice, die_of
from rulesets.irradiated_fur.checks import Check, Thrown, added
from rulesets.irradiated_fur.harm import damage, disturb, lose_stun, reduced
from rulesets.irradiated_fur.stats import (
    DEFENDING,
    PARALYZED,
    UNCONSCIOUS,
    Character,
    Profile,
    Seen,
)
from tracker.api import MINUTE, Attack, Blows, Dice, DiceSet, PlainDice, Weapon, aside, key


class Arms(Weapon):
    damage: Dice = key("The damage dice", offers=dict.fromkeys(("1d4", "1d6", "1d8", "2d6"), ""))
    lethal: bool = key("It deals its dice, less Absorb, as wounds", False)
    skill: Skill = key("Its skill. firefight and sniping make it ranged", "melee")

    @property
    def ranged(self) -> bool:
        return self.skill in ("firefight", "sniping")

    def summary(self, wielder: Seen) -> str:
        return f"{self.damage} {'lethal' if self.lethal else 'stun'}, {self.skill}" + aside(
            self.effect or "", ", {}"
        )


@lru_cache(maxsize=256)
def unarmed(stats: Profile) -> Arms:
    return Arms(name="unarmed", damage=DiceSet((stats.strength,)), skill="martial-arts")


def _larger(*dice: int | None) -> int | None:
    return max(filter(None, dice), default=None)


def _total(thrown: Thrown) -> int:
    return thrown.total


@dataclass
class AttackRoll(Check):
    sources: str = ""

    def report(self, reading: Thrown, faces: Sequence[int]) -> str:
        return super().report(reading, faces) + aside(self.sources)

    def verdict(self, reading: Thrown) -> str:
        return f"rolled {reading.total + self.bonus}"


@dataclass(frozen=True)
class OpposedStrike:
    """Each target is an action of its own, so no roll is shared."""

    attacker: Seen = field(compare=False)
    """Only to say whose the dice are."""
    weapon: Arms
    targets: int
    dice: DiceSet
    sources: str
    damage: DiceSet
    penalty: str

    def roll(self, attacker: Character) -> Blows:
        if self.penalty:
            attacker.explain(self.penalty)
        return Blows((None,) * self.targets)

    def land(self, target: Character, blow: None) -> bool:
        sides, flat = self.dice
        check = AttackRoll("Attack", sides, True, bonus=flat, sources=self.sources)
        attack = target.roll_for(check, _total, by=self.attacker) + flat
        margin = self._margin(target, attack)
        disturb(target)
        if margin <= 0:
            target.say("the attack misses")
            return False
        rolled = target.total(self.damage, "damage", own=True, by=self.attacker)
        if self.weapon.lethal:  # Ruling
            damage(target, rolled, lethal=True, soak=False)
            return True
        target.explain(f"margin {margin} + damage {rolled}")
        stun = reduced(target, margin + rolled, target.stats.soak, "Soak")
        lose_stun(target, stun)
        if stun > target.stats.strength + target.stats.soak and not target.down:
            self._knockout(target, attack)
        return True

    def _margin(self, target: Character, attack: int) -> int:
        if target.down or target.has(PARALYZED):  # Ruling
            target.explain("defends with 0")
            return attack
        stats = target.stats
        skill = stats.acrobatics if self.weapon.ranged else _larger(stats.melee, stats.martial_arts)
        guard = _larger(stats.feral, stats.race) if target.has(DEFENDING) else None
        dice = tuple(filter(None, (stats.agility, stats.intelligence, skill, guard)))
        if target.in_play:
            named = {
                "Acrobatics" if self.weapon.ranged else "Melee or Martial Arts": skill,
                "defending": guard,
            }
            target.explain(" + ".join(["Agility", "Intelligence", *(k for k in named if named[k])]))
        defence = Check("Defence", dice, own=True, target=attack, is_test=True)
        return target.roll_for(defence, defence.shortfall)

    def _knockout(self, target: Character, attack: int) -> None:
        dice = tuple(filter(None, (target.stats.health, target.stats.race, target.stats.feral)))
        check = Check("Knockout", dice, own=True, target=attack, is_test=True)
        if short := target.roll_for(check, check.shortfall):
            target.gain(UNCONSCIOUS, seconds=short * MINUTE)

    def recoil(self, attacker: Character, recoil: object) -> None:
        """No attack of this game comes back on the attacker."""


class MakeAttack(Attack):
    """Attack with a weapon: an opposed roll, whose margin adds to the stun damage.

    Much stun calls for a knockout roll. Each target is an action of its own, and each action after
    the first costs a die. The attacker is whoever's turn it is.

    Rulings: a lethal weapon deals its dice, less Absorb, as wounds. Someone who is down or
    paralyzed defends with 0.
    """

    examples = ("attack Brock by=Mallow", "attack Brock unarmed by=Mallow actions=2 bonus=1d4")
    for_players = ("actions=2", "actions=3")

    actions: int = key(
        "How many actions they take this turn; at least one a target", 1, between=(1, 100)
    )
    bonus: PlainDice | None = key("Dice added to the attack", None)

    def prepare(self, attacker: Seen, weapon: Arms, targets: Sequence[Seen]) -> OpposedStrike:
        stats, ((more, flat), given) = attacker.stats, added(attacker, "attacks", self.bonus)
        first = stats.intelligence if weapon.ranged else stats.strength
        dice = [first, stats.agility, die_of(attacker, weapon.skill), *more]
        sides, penalty = action_dice(attacker, dice, max(self.actions, len(targets)))
        sources = ["Intelligence" if weapon.ranged else "Strength", "Agility"]
        sources += [weapon.skill.title()] if dice[2] else []
        sources += ["bonus"] if self.bonus and self.bonus.terms else []
        harm, why = added(attacker, "damage", weapon.damage)
        return OpposedStrike(
            attacker,
            weapon,
            len(targets),
            DiceSet(sides, flat),
            " + ".join(sources) + aside(given, " {}"),
            harm,
            "; ".join(filter(None, [penalty, aside(why, "damage {}")])),
        )
