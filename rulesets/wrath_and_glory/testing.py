"""Tests: a pool against a DN that Wounds and conditions raise."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from rulesets.wrath_and_glory.dice_pools import ICONS, Icons, Pool
from rulesets.wrath_and_glory.glory import GloryDice, spent_on
from rulesets.wrath_and_glory.harm import injure
from rulesets.wrath_and_glory.rethrow import Rethrow
from rulesets.wrath_and_glory.stats import (
    DYING,
    FEAR,
    GLORY,
    HINDERED,
    INJURIES,
    POISONED,
    RUIN,
    SUSTAINING,
    TERROR,
    WOUNDED,
    WOUNDS,
    WRATH,
    Character,
    Seen,
)
from tracker.api import Result, aside, key, part

V = TypeVar("V")

TESTS = (
    *("toughness", "willpower", "strength", "agility", "athletics", "survival", "conviction"),
    *("initiative", "intellect", "fellowship", "resolve", "determination"),
    *("ballistic-skill", "pilot", "stealth", "weapon-skill"),
    *("intimidation", "leadership", "psychic-mastery"),
    *("awareness", "investigation", "medicae", "scholar", "tech"),
    *("cunning", "deception", "insight", "persuasion"),
)
REROLL, SHIFT = "reroll", "shift"

Terms = tuple[tuple[str, int], ...]
"""The parts of a sum, each with its reason."""


def in_words(terms: Terms) -> str:
    """` + 1 Wounded − 2 prone`."""
    return "".join(f" {'+' if n > 0 else '−'} {abs(n)} {why}" for why, n in terms if n)


def total(terms: Terms) -> int:
    return sum([amount for _, amount in terms]) if terms else 0


class Tested(NamedTuple):
    shortfall: int
    complication: bool

    @property
    def passed(self) -> bool:
        return self.shortfall == 0


def raises(who: Seen) -> Terms:
    """What makes every DN higher for this combatant."""
    wounded = who.options.wounded_dn and (who.has_taken(WOUNDS) or who.has(WOUNDED))
    if not who.conditions:
        return (("Wounded", int(wounded)),)
    return (
        ("Wounded", int(wounded)),
        ("Hindered", who.level(HINDERED)),
        ("Poisoned", 2 * who.has(POISONED)),
        ("Terror", 2) if who.has(TERROR) else ("Fear", 2 * who.has(FEAR)),
        ("Sustaining", 2 * who.level(SUSTAINING)),
    )


def wrath_dice(who: Seen) -> int:
    return 1 + who.taken(INJURIES) if who.has(DYING) else 1


def label_of(stat: str) -> str:
    return stat.replace("-", " ").title()


@lru_cache(maxsize=1024)  # odds ask for the same few pools many thousands of times
def _pool(stat: str, dice: int, wrath: int, dn: int | None, raised: Terms, **kind: bool) -> Pool:
    reasons = in_words(raised)
    dice = max(1, dice)  # Ruling: an empty pool still has its Wrath die.
    final_dn = None if dn is None else dn + total(raised)
    reasons = reasons and f" ({dn}{reasons})"
    return Pool(
        label_of(stat), (6,) * dice, True, min(wrath, dice), final_dn, reasons, ICONS, **kind
    )


class _Thrown(tuple[Hashable, ...]):
    """What a reading comes to. One reading, `icons`, stands for all that come to the same."""

    icons: Icons


def throw(
    victim: Character,
    pool: Pool,
    need: Callable[[Icons], V],
    *,
    glory: bool = False,
    attack: bool = False,
) -> V:
    """Make a Test, with all that its Wrath dice bring. With `glory`, a shift goes there."""
    dying = victim.has(DYING)
    if not (victim.bank or dying):  # odds keep no pools
        return victim.roll_for(pool, need)
    if not victim.bank:
        value, injured = victim.roll_for(pool, lambda icons: (need(icons), icons.complication))
        if injured:
            injure(victim)
        return value
    earns, pays = victim.pc or victim.stats.threat != "troop", WRATH if victim.pc else RUIN
    rerolls, again = attack and victim.can_spend(pays), False

    def thrown(icons: Icons) -> _Thrown:
        missed = rerolls and not (again or pool.passes(icons)) and icons
        made = _Thrown(
            (need(icons), dying and icons.complication, earns and icons.wrath_six, missed)
        )
        made.icons = icons
        return made

    icons = victim.roll_for(pool, thrown).icons
    while (second := Rethrow.of(pool, icons)).has_dice():
        failed = not again and pool.passes(icons) is False
        hint = failed or (pool.deliberate and not again)
        if not victim.chose(REROLL, again=again, hint=hint, wise=failed and rerolls):
            break
        if not victim.spend(pays):
            victim.say(f"rerolls with no {pays.capitalize()} to pay")
        again = True
        icons = victim.roll_for(second, thrown).icons
    if icons.wrath_six and earns:
        victim.award(GLORY if victim.pc else RUIN)
    if victim.in_play and (
        dice := spent_on(victim, "dice", hint=pool.deliberate or not pool.passes(icons))
    ):
        icons = victim.roll(GloryDice("Glory dice", (6,) * dice, True, pool, icons))
    if victim.pc and pool.shifts(icons) and (glory or victim.chose(SHIFT, hint=True)):
        victim.explain("a shift goes to Glory")
        victim.award(GLORY)
        icons = icons._replace(shifted=True)
    value = need(icons)
    if dying and icons.complication:
        injure(victim)
    return value


def given(who: Seen, roll: str) -> Terms:
    """What their conditions add to Tests, attacks or damage."""
    return tuple([(each.source, each.number) for each in who.bonuses(roll)])


def pool_for(
    victim: Character,
    stat: str | int,
    dn: int | None,
    *,
    bonus: int = 0,
    more: Terms = (),
    harder: Terms = (),
    rival: Seen | None = None,
    more_wrath: int = 0,
    **kind: bool,
) -> Pool:
    """Without a DN the Test is opposed: what would raise the rival's DN gives that many dice."""
    name, dice = (
        ("pool", stat)
        if isinstance(stat, int)
        else (stat, getattr(victim.stats, stat.replace("-", "_")) or 0)
    )
    if dn is None and rival:
        more += (("from the other's troubles", total(raises(rival))),)
    if victim.conditions or victim.trial.bonus:
        more += given(victim, "tests")
    if more_wrath:
        more += (("Wrath", more_wrath),)
    if victim.in_play and (bonus or in_words(more)):
        victim.explain(f"pool {dice}{aside(with_bonus(bonus), ' {}')}{in_words(more)}")
    wrath, raised = wrath_dice(victim) + more_wrath, raises(victim) + harder
    return _pool(name, dice + bonus + total(more), wrath, dn, raised, uses_shifts=victim.pc, **kind)


def roll_test(
    victim: Character,
    stat: str | int,
    dn: int,
    *,
    bonus: int = 0,
    harder: Terms = (),
    in_full: bool = True,
    deliberate: bool = False,
) -> Tested:
    """Test a stat or a pool. Unless it is wanted `in_full`, odds only see it pass or fail."""
    pool = pool_for(victim, stat, dn, bonus=bonus, harder=harder, deliberate=deliberate)
    final_dn = pool.dn or dn

    def need(icons: Icons) -> tuple[int, bool]:
        if in_full:
            return max(0, final_dn - icons.number), icons.complication
        return icons.number < final_dn, False

    return Tested(*throw(victim, pool, need))


@part
def passes(
    victim: Character, stat: str, dn: int, bonus: int = 0, *, deliberate: bool = False
) -> bool:
    if stat == "agility" and not victim.stats.agility:
        victim.say("no Agility, so passes without a roll", eventful=False)  # Ruling
        return True
    return roll_test(victim, stat, dn, bonus=bonus, in_full=False, deliberate=deliberate).passed


def _icons(icons: Icons) -> int:
    return icons.number


def opposed(victim: Character, stat: str, rival: Seen | None, more: Terms = ()) -> int:
    """One side's Icons."""
    return throw(
        victim, pool_for(victim, stat, None, more=more, rival=rival, deliberate=True), _icons
    )


def shifts_of(
    victim: Character, stat: str, dn: int, *, bonus: int = 0, secret_dn: bool = False
) -> int | None:
    """The shifts that a Test leaves to use, or None if it fails."""
    pool = pool_for(victim, stat, dn, bonus=bonus, deliberate=True, secret_dn=secret_dn)
    pool = replace(pool, uses_shifts=True, counts_sixes=True)
    return throw(
        victim,
        pool,
        lambda icons: pool.shifts(icons) - icons.shifted if pool.passes(icons) else None,
    )


def make_test(victim: Character, stat: str, dn: int) -> Result:
    if victim.trial.opposed:
        return Result(True, opposed(victim, stat, victim.trial.rival))
    return Result(passes(victim, stat, dn, deliberate=not victim.trial.resisting))


def bonus_dice() -> Any:
    """The `bonus=` of a hazard or an action."""
    return key("More dice for the Test, as for gear", 0, between=(-100, 100))


def dn_and_bonus(dn: int, bonus: int) -> str:
    return f"DN {dn} {with_bonus(bonus)}".rstrip()


def with_bonus(bonus: int) -> str:
    return f"with {bonus:+} {'die' if abs(bonus) == 1 else 'dice'}" if bonus else ""
