"""Weapons and attacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

from rulesets.fifth_edition import damage, harm, saves, words
from rulesets.fifth_edition.actions import Modified
from rulesets.fifth_edition.d20 import Circumstances, d20
from rulesets.fifth_edition.damage import Damage, Drain, Part, drain_key
from rulesets.fifth_edition.saves import among
from rulesets.fifth_edition.stats import Character, Creature, Seen, modifier
from rulesets.fifth_edition.words import ADV, DEFENCELESS, DIS, INCAPACITATING, Size
from tracker.api import Attack, Blows, DiceSet, Refusal, View, Weapon, aside, key, listing

_HAMPERING = (words.BLINDED, words.FRIGHTENED, words.POISONED, words.PRONE, words.RESTRAINED)
_EXPOSING = (words.BLINDED, words.RESTRAINED, *DEFENCELESS)


def up_to_key() -> Any:
    return key("Its effect spares anyone larger than this", None)


def is_too_large(target: Character, size: str | None) -> bool:
    if too_large := target.stats.is_larger_than(size):
        target.say(f"larger than {size}, so it has no effect")
    return too_large


class Arms(Weapon):
    to_hit: int = key("The complete attack bonus", 0, between=(-20, 50))
    damage: Damage | None = key("Dice and type, joined by commas: 2d6+4slashing,1d6fire", None)
    ranged: bool = key("It attacks from afar", False)
    crit: int = key("The lowest face that is a critical hit", 20, between=(2, 20))
    drain: Drain | None = drain_key()
    up_to: Size | None = up_to_key()
    magic: bool = key("Its save is against magic", False)
    note: str = key("Your reminder, which is logged on a hit", "", lines=True)

    def summary(self, wielder: Seen) -> str:
        parts = (f"{dice} {kind}".rstrip() for dice, kind in damage.parts(self.damage or ""))
        save = f"{self.test} DC {self.dn}" if self.test else ""
        facts = (
            f"{self.to_hit:+}{' ranged' * self.ranged}",
            " + ".join(parts),
            f"crit {self.crit}" if self.crit < 20 else "",
            "adv with an ally near" * wielder.stats.pack_tactics,
            "drain" if self.drain else "",
            " or ".join(filter(None, [save, self.effect])) + aside(self.up_to or "", " (up to {})"),
        )
        return ", ".join(filter(None, facts))

    def resisted(self, target: Character) -> bool | None:
        return None if is_too_large(target, self.up_to) else super().resisted(target)


@lru_cache(maxsize=256)
def unarmed(stats: Creature) -> Arms:
    strength = modifier(stats.strength)
    return Arms(
        name="unarmed",
        to_hit=strength + stats.proficiency,
        damage=f"{max(0, 1 + strength)}bludgeoning",
    )


class Aim(NamedTuple):
    """How an attack stands against one target."""

    ac: int
    given: Circumstances
    why_ac: str
    any_hit_is_critical: bool


@dataclass(frozen=True)
class Swing:
    """Each target has rolls of its own, so none is shared."""

    weapon: Arms
    aims: tuple[Aim, ...]
    damage: tuple[Part, ...]
    why_damage: str
    knock_out: bool

    def roll(self, attacker: Character) -> Blows:
        return Blows(self.aims)

    def land(self, target: Character, aim: Aim) -> bool:
        weapon, by = self.weapon, target.attacker
        roll = d20("Attack", weapon.to_hit, aim.ac, aim.given, crit=weapon.crit)
        roll.why = ", ".join(filter(None, [aim.why_ac, roll.why]))
        hit, crit = roll.made(target, lambda each: (each.passed, roll.is_critical(each)), by)
        if not hit:
            return False
        if aim.any_hit_is_critical and not crit:
            target.say("a critical hit, from within 5 feet")
        crit = crit or aim.any_hit_is_critical
        if self.why_damage:
            target.explain(self.why_damage, private=True)
        amounts = damage.roll_each(target, self.damage, crit=crit, own=True, by=by)
        harm.hurt(target, amounts, crit=crit, drain=weapon.drain, knock_out=self.knock_out)
        if weapon.note:
            target.say(" ".join(weapon.note.split()), private=True)
        return True

    def recoil(self, attacker: Character, recoil: object) -> None:
        """No attack of this game comes back on the attacker."""


class Attacking(Modified):
    """The modifiers that `attack` and `use` share."""

    extra: Damage | None = key("More damage, of the first type unless it names one: 2d6", None)
    close: bool = key("A ranged attack from within 5 feet", False)
    far: bool = key("A melee attack from further than 5 feet", False)
    cover: int = key("Added to the AC, if it is more than their cover", 0, between=(0, 5))
    knock_out: bool = key("A melee hit that would drop them leaves 1 HP, unconscious", False)


class MakeAttack(Attacking, Attack):
    """Attack with a weapon: a d20 against each target's AC, and then its damage.

    A natural 1 misses, and a natural 20 doubles the damage dice. Advantage and disadvantage follow
    from everyone's conditions. The attacker is whoever's turn it is.
    """

    examples = ("attack Cultist by=Kael", "attack Cultist unarmed by=Kael adv extra=2d6")

    for_players = ("adv", "dis", "close", "far", "knock-out")

    force: bool = key("Go ahead, though they are incapacitated", False)

    def rehearsed(self, attacker: Seen) -> Self:
        if not attacker.stats.pack_tactics:
            return self
        me, encounter = attacker.who, attacker.encounter
        allies = (
            each for each in encounter.combatants if each.side == me.side and each.id != me.id
        )
        return self.changed(adv=any(View(encounter, each).can_act for each in allies))

    def prepare(self, attacker: Seen, weapon: Arms, targets: Sequence[Seen]) -> Swing:
        if not self.force and (why := among(attacker, INCAPACITATING)):
            name = attacker.who.name
            raise Refusal(f"{name} is {listing(why)}, and can't attack. Add force to do it anyway.")
        aims = tuple(self._aim(attacker, weapon, each) for each in targets)
        found = damage.parts(weapon.damage or "")
        first = found[0].type if found else ""
        given = [each for each in attacker.bonuses("damage") if found and not each.word]
        more = [Part(dice, kind or first) for dice, kind in damage.parts(self.extra or "")]
        more += [Part(DiceSet().plus(each.dice, each.sign), first) for each in given]
        why_damage = aside(", ".join(map(str, given)), "damage {}")
        knock_out = self.knock_out and not weapon.ranged
        return Swing(weapon, aims, damage.by_type([*found, *more]), why_damage, knock_out)

    def _aim(self, attacker: Seen, weapon: Arms, target: Seen) -> Aim:
        near = self.close if weapon.ranged else not self.far
        easy, hard = among(target, _EXPOSING), among(target, [words.INVISIBLE])
        hard += saves.dodging(target)
        if target.has_any((words.PRONE, words.UNCONSCIOUS)):
            (easy if near else hard).append(words.PRONE)
        hampered = among(attacker, _HAMPERING)
        holders = {each.held_by for each in attacker.conditions if each.name == words.GRAPPLED}
        if holders - {target.who.id}:
            hampered.append(words.GRAPPLED)
        if weapon.ranged and self.close and not target.has_any(INCAPACITATING):
            hampered.append("too close")
        given = (
            Circumstances.of(attacker, "attacks")
            .joined(Circumstances(target.bonuses("attacked")))
            .joined(self.circumstances)
            .having(ADV, [*among(attacker, [words.INVISIBLE]), *(f"target {c}" for c in easy)])
            .having(DIS, [*hampered, *(f"target {each}" for each in hard)])
        )
        cover = saves.cover(max(self.cover, target.level(words.COVER)))
        helpless = target.has_any((words.PARALYZED, words.UNCONSCIOUS))
        why_ac = f"{cover} of it cover" if cover else ""
        return Aim(target.stats.ac + cover, given, why_ac, near and helpless)
