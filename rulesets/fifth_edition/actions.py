"""What the GM does to a creature at once: damage, healing, a save or a check."""

from typing import Any, Self

from pydantic import field_validator, model_validator

from rulesets.fifth_edition import damage, harm, saves, words
from rulesets.fifth_edition.d20 import Circumstances
from rulesets.fifth_edition.damage import DAMAGE_WORD, Damage, Drain, Signed, drain_key
from rulesets.fifth_edition.stats import HP, TEMP, Character
from rulesets.fifth_edition.words import ABILITIES, ADV, DAMAGE_TYPES, DIS, TESTS
from tracker.api import DICE_WORD, Action, Dice, DiceSet, Refusal, Verb, key


class Hit(Action):
    """Deal damage: an amount and its type, or several. All the targets share one roll.

    Each type is halved by half, then made 0 by immunity, halved by resistance and doubled by
    vulnerability. The sum comes off temporary hit points first.
    """

    verb = "hit"
    aliases = ("damage",)
    examples = ("hit Kael 7", "hit Kael 2d6 fire half", "hit Kael 7slashing 3fire")
    rolls_once = True

    damage: tuple[str, ...] = key(
        "How much, and of what type: 7, 2d6fire",
        word=DAMAGE_WORD,
        offers=dict.fromkeys(DAMAGE_TYPES, ""),
    )
    half: bool = key("They passed a save for half", False)
    crit: bool = key("A critical hit: twice the dice, and two failures at 0", False)
    drain: Drain | None = drain_key()

    @field_validator("damage")
    @classmethod
    def _by_type(cls, typed: tuple[str, ...]) -> tuple[str, ...]:
        if not (found := damage.parts(",".join(typed))):
            raise Refusal("Say how much damage, as 7 or 2d6fire.")
        return tuple(map(str, found))

    @classmethod
    def dealing(cls, amount: str, ruleset: Any) -> Self:
        return cls.read({"damage": amount}, ruleset)

    def _amounts_rolled(self, roller: Character, own: bool) -> dict[str, int]:
        found = damage.parts(",".join(self.damage))
        return damage.roll_each(roller, found, crit=self.crit, own=own)

    def rolled(self, roller: Character) -> Self:
        amounts = self._amounts_rolled(roller, own=True)
        return self.changed(damage=tuple(f"{amount}{kind}" for kind, amount in amounts.items()))

    def halved(self) -> Self:
        return self.changed(half=True)

    def apply(self, victim: Character) -> None:
        amounts = self._amounts_rolled(victim, own=False)
        harm.hurt(victim, amounts, half=self.half, crit=self.crit, drain=self.drain)


def deal(victim: Character, hit: Action, test: str | None, *, passed: bool, half: bool) -> None:
    """Damage after a save, which with `half` only halves it."""
    evades = half and test == "dex" and victim.stats.evasion
    if evades and not victim.has_any(words.INCAPACITATING):
        victim.say(f"evasion: {'no' if passed else 'half'} damage")
        if not passed:
            hit.halved().apply(victim)
    elif half or not passed:
        (hit.halved() if passed else hit).apply(victim)


class _Restoring(Action):
    rolls_once = True

    amount: Dice = key("How many hit points: 5, 2d4+2", word=DICE_WORD)

    def _total(self, roller: Character) -> int:
        return damage.roll(roller, self.amount, "hit points")

    def rolled(self, roller: Character) -> Self:
        return self.changed(amount=DiceSet(bonus=self._total(roller)))


class Heal(_Restoring):
    """Restore hit points. It wakes someone who was at 0, or knocked out."""

    verb = "heal"
    examples = ("heal Kael 2d4+2", "heal pcs all")

    amount: Dice = key("How many hit points: 5, 2d4+2", DiceSet(), word=DICE_WORD)
    all: bool = key("All that they have lost", False)

    @model_validator(mode="after")
    def _says_how_much(self) -> Self:
        if not (self.all or "amount" in self.model_fields_set):
            raise Refusal("Say how many hit points, as 5 or 2d4+2, or all.")
        return self

    def apply(self, victim: Character) -> None:
        harm.heal(victim, victim.taken(HP) if self.all else self._total(victim))


class Temp(_Restoring):
    """Give temporary hit points. They keep the larger amount, and nobody wakes."""

    verb = "temp"
    title = "Temporary HP"
    examples = ("temp Kael 8",)

    def apply(self, victim: Character) -> None:
        if (more := self._total(victim) - victim.taken(TEMP)) > 0:
            victim.take(TEMP, more)
        else:
            victim.say(f"keeps the {victim.taken(TEMP)} that they have")


class Stabilise(Action):
    """Stop the death saves. They regain 1 hit point after 1d4 hours.

    Rulings: it rolls no Medicine check. For one, type check first.
    """

    verb = "stabilise"
    aliases = ("stabilize",)
    examples = ("stabilise Kael",)

    def apply(self, victim: Character) -> None:
        if victim.has(words.DYING):
            harm.stabilise(victim)
        else:
            victim.say("is not dying" if victim.left(HP) else "makes no death saves")


class Defend(Action):
    """Dodge until their turn starts: harder to hit, and advantage on Dexterity saves."""

    verb = "defend"
    aliases = ("dodge",)
    title = "Dodge"
    examples = ("defend Kael",)

    def apply(self, victim: Character) -> None:
        victim.gain_until(words.DODGING, "start")


class Modified(Verb):
    """The keys that any d20 roll takes."""

    adv: bool = key("With advantage", False, short="advantage")
    dis: bool = key("With disadvantage", False, short="disadvantage")
    bonus: Signed | None = key("Added to the roll: 2, 1d4, -1", None)

    @property
    def circumstances(self) -> Circumstances:
        given = saves.PLAIN.having(ADV, ["GM"] * self.adv).having(DIS, ["GM"] * self.dis)
        return given.adding("bonus", self.bonus)


class _Rolling(Action):
    stat: str = key("An ability or a skill", word=True, among=lambda ruleset: TESTS)
    dc: int | None = key("The total to reach", None, short="dn", between=(1, 1000))


class Check(Modified, _Rolling):
    """Make an ability check, or a skill's. Without a DC, it gives the total."""

    verb = "check"
    title = "Ability check"
    examples = ("check Kael str dc=15", "check pcs perception")

    @classmethod
    def players_tests(cls, ruleset: Any) -> dict[str, str]:
        return {s.replace("-", " ").title() + " check" * (s in ABILITIES): s for s in TESTS}

    def apply(self, victim: Character) -> None:
        roll = saves.ability_check(victim, self.stat, self.dc, self.circumstances)
        roll.made(victim, saves.passed)


class MakeSave(Modified, _Rolling):
    """Make a saving throw. With damage=, it is rolled once and dealt to all who fail.

    A skill is a check here too.
    """

    verb = "test"
    title = "Saving throw"
    examples = ("test Kael dex dc=13 adv", "test npcs dex dc=15 damage=8d6fire half")
    for_players = ("adv", "dis")
    rolls_once = True

    damage: Damage | None = key("For those who fail: 8d6fire", None, word=f"{DICE_WORD}[a-z]+")
    half: bool = key("Those who pass take half the damage", False)
    magic: bool = key("It is against magic", False)

    @classmethod
    def players_tests(cls, ruleset: Any) -> dict[str, str]:
        return {f"{each.title()} save": each for each in ABILITIES}

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.damage and not self.dc:
            raise Refusal("damage= needs a dc= to save against.")
        if self.half and not self.damage:
            raise Refusal("half needs damage=.")
        return self

    def rolled(self, roller: Character) -> Self:
        amounts = damage.roll_each(roller, damage.parts(self.damage or ""))
        return self.changed(damage=",".join(f"{n}{kind}" for kind, n in amounts.items()) or None)

    def apply(self, victim: Character) -> None:
        amounts = self.rolled(victim).damage
        passed = self._passes(victim)
        if amounts:
            deal(victim, victim.ruleset.blow(amounts), self.stat, passed=passed, half=self.half)

    def _passes(self, victim: Character) -> bool:
        given, stat = self.circumstances, self.stat
        if stat not in ABILITIES:
            return saves.ability_check(victim, stat, self.dc, given).made(victim, saves.passed)
        given = given.joined(saves.against_magic(victim, self.magic))
        if self.dc:
            return saves.save(victim, stat, self.dc, given)
        if not saves.fails_outright(victim, stat):
            saves.saving_throw(victim, stat, None, given).made(victim, saves.passed)
        return False


class Escape(Modified, Action):
    """Try to break a grapple, with the better of Athletics and Acrobatics.

    A pass also ends whatever else that holder's grip gave.
    """

    verb = "escape"
    examples = ("escape Kael", "escape Kael dc=13")

    dc: int | None = key("The DC, if not the grapple's own", None, short="dn", between=(1, 1000))

    def apply(self, victim: Character) -> None:
        grips = [each for each in victim.conditions if each.name == words.GRAPPLED]
        grips = grips or [c for c in victim.conditions if c.name == words.RESTRAINED and c.dn]
        if not grips:
            victim.say("is not grappled")
            return
        grip = min(grips, key=lambda each: (not each.dn, each.dn))
        if not (dc := self.dc or grip.dn):
            victim.say("the grapple has no DC, so type it as dc=", private=True)
        elif saves.wriggle(victim, dc, self.circumstances):
            for each in victim.conditions:
                if each == grip or (grip.held_by and each.source == grip.source):
                    victim.lose(each.name, source=each.source)
