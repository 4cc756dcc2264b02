"""Saving throws, ability checks and initiative."""

from collections.abc import Iterable, Sequence
from typing import Any

from rulesets.fifth_edition import words
from rulesets.fifth_edition.d20 import D20, Circumstances, Thrown, d20
from rulesets.fifth_edition.stats import LEGENDARY_RESISTANCE, Character, Seen, modifier
from rulesets.fifth_edition.words import ABILITIES, ADV, DIS, INCAPACITATING
from tracker.api import Offer, Refusal, Result, Revision, Roll

PLAIN = Circumstances()


def among(who: Seen, names: Iterable[str]) -> list[str]:
    """Those of these conditions that they have."""
    return [each for each in names if who.has(each)] if who.conditions else []


def dodging(who: Seen) -> list[str]:
    pinned = who.has_any((*INCAPACITATING, words.GRAPPLED, words.RESTRAINED))
    return [] if pinned else among(who, [words.DODGING])


def cover(level: int) -> int:
    """Ruling: cover with no number is half cover."""
    return 2 if level == 1 else level


def on_a_save(who: Seen, ability: str, typed: Circumstances = PLAIN) -> Circumstances:
    given = Circumstances.of(who, "tests", "saves").joined(typed)
    if ability == "dex":
        given = given.having(ADV, dodging(who)).having(DIS, among(who, [words.RESTRAINED]))
        given = given.adding(words.COVER, cover(who.level(words.COVER)))
    return given


def on_a_check(who: Seen, typed: Circumstances = PLAIN) -> Circumstances:
    given = Circumstances.of(who, "tests", "checks").joined(typed)
    return given.having(DIS, among(who, (words.FRIGHTENED, words.POISONED)))


def saving_throw(who: Seen, ability: str, dc: int | None, typed: Circumstances = PLAIN) -> D20:
    bonus = getattr(who.stats, f"{ability}_save")
    return d20(f"{ability.capitalize()} save", bonus, dc, on_a_save(who, ability, typed))


def ability_check(who: Seen, stat: str, dc: int | None, typed: Circumstances = PLAIN) -> D20:
    if stat in ABILITIES:
        bonus = modifier(getattr(who.stats, ABILITIES[stat]))
    else:
        bonus = getattr(who.stats, stat.replace("-", "_"))
    label = f"{stat.capitalize().replace('-', ' ')} check"
    return d20(label, bonus, dc, on_a_check(who, typed))


def passed(thrown: Thrown) -> bool:
    return bool(thrown.passed)


def score(thrown: Thrown) -> int:
    return thrown.total or 0


def fails_outright(victim: Character, ability: str) -> bool:
    why = among(victim, words.DEFENCELESS) if ability in ("str", "dex") else []
    if why:
        victim.say(f"fails the {ability.capitalize()} save, being {why[0]}")
    return bool(why)


def save(victim: Character, ability: str, dc: int, typed: Circumstances = PLAIN) -> bool:
    if fails_outright(victim, ability):
        return resists(victim)
    return saving_throw(victim, ability, dc, typed).made(victim, passed) or resists(victim)


def resists(victim: Character) -> bool:
    """Whether a legendary resistance turns the save that has just failed."""
    if not victim.stats.legendary_resistance:
        return False
    left = victim.can_spend(LEGENDARY_RESISTANCE)
    if not victim.chose(Resist.verb, hint=left, wise=left):
        return False
    victim.spend(LEGENDARY_RESISTANCE)
    victim.say("passes instead")
    return True


def wriggle(victim: Character, dc: int, typed: Circumstances = PLAIN) -> bool:
    """A check of the better of Athletics and Acrobatics."""
    skill = "athletics" if victim.stats.athletics >= victim.stats.acrobatics else "acrobatics"
    return ability_check(victim, skill, dc, typed).made(victim, passed)


def against_magic(who: Seen, is_magic: bool) -> Circumstances:
    return PLAIN.having(ADV, ["magic resistance"] * (is_magic and who.stats.magic_resistance))


def make_test(victim: Character, stat: str, dc: int) -> bool | Result:
    """What the GM's own rules call for: a save against something, and otherwise a check."""
    trial = victim.trial
    is_save = stat in ABILITIES and trial.resisting and bool(trial.cause or not trial.opposed)
    given = against_magic(victim, is_save and getattr(trial.cause, "magic", False))
    if not trial.opposed and is_save:
        return save(victim, stat, dc, given)
    if not trial.opposed:
        return ability_check(victim, stat, dc).made(victim, passed)
    if is_save and fails_outright(victim, stat):
        return Result(False)
    total = (saving_throw if is_save else ability_check)(victim, stat, None, given).made(
        victim, score
    )
    return Result(total >= dc, total)


def initiative(victim: Character) -> tuple[int, ...]:
    """Ruling: ties go to the higher Dexterity, and then to a pc."""
    given = on_a_check(victim).having(ADV, among(victim, [words.INVISIBLE]))
    given = given.having(DIS, among(victim, INCAPACITATING)[:1])
    total = d20("Dex check", victim.stats.initiative, None, given).made(victim, score)
    return total, victim.stats.dexterity, int(victim.pc)


class Resist(Revision):
    """Spend a legendary resistance: a save that has just failed is a pass instead."""

    verb = "resist"
    title = "Legendary resistance"
    examples = ("resist Cultist",)
    nothing_offered = "has no failed save in {} that a legendary resistance could turn"

    def follows(self, roll: Roll[Any]) -> bool:
        return roll.label.endswith(" save")

    def pick(self, offers: Sequence[Offer], who: Seen) -> Offer:
        offer = super().pick(offers, who)
        if not (self.force or (who.stats.legendary_resistance and who.pool(LEGENDARY_RESISTANCE))):
            raise Refusal(f"{who.who.name} has no legendary resistance left. Add force to go on.")
        return offer
