"""How hard creatures are: the XP budget of a fight, and hit points that are rolled."""

from collections.abc import Mapping, Sequence
from typing import Literal

from rulesets.fifth_edition.stats import HP, Character, Seen, modifier
from tracker.api import DiceSet, Difficulty, Options, key

_RATINGS = ("low", "moderate", "high")
_BUDGETS = (
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100),
    (600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600),
    (1600, 2300, 3100), (1900, 2900, 4100), (2200, 3700, 4700), (2600, 4200, 5400),
    (2900, 4900, 6200), (3300, 5400, 7800), (3800, 6100, 9800), (4500, 7200, 11700),
    (5000, 8700, 14200), (5500, 10700, 17200), (6400, 13200, 22000),
)  # fmt: skip
"""For one character, by level from 1."""


class GameOptions(Options):
    hp: Literal["average", "rolled"] = key(
        "A newcomer's hit points, from their hit dice", "average"
    )


def difficulty(party: Sequence[Seen], foes: Sequence[Seen]) -> Difficulty:
    xp = sum(each.stats.xp or 0 for each in foes)
    rows = [_BUDGETS[min(each.stats.level, len(_BUDGETS)) - 1] for each in party]
    budgets = {name: sum(row[n] for row in rows) for n, name in enumerate(_RATINGS)}
    rating = next((name for name, budget in budgets.items() if xp <= budget), "beyond")
    word = "Beyond high" if rating == "beyond" else rating.capitalize()
    limits = ", ".join(f"{name} {budget:,}" for name, budget in budgets.items())
    text = f"{word}: {xp:,} XP, against budgets of {limits}"
    if not party:
        text = f"{xp:,} XP. For a rating, add the party: each a pc, with a level"
    if unrated := sum(each.stats.xp is None for each in foes):
        text += f". Foes with no cr or xp, who aren't counted: {unrated}"
    return Difficulty(word if party and xp else "", text, {"xp": xp, **budgets, "rating": rating})


def rolled_hit_points(who: Character) -> Mapping[str, object]:
    """Ruling: only hit points that are their dice's average are rolled, so a typed number holds."""
    stats, sides = who.stats, who.stats.hit_dice.sides
    if who.options.hp != "rolled" or who.pc or who.taken(HP):
        return {}
    bonus = len(sides) * modifier(stats.constitution)
    average = max(1, (sum(sides) + len(sides)) // 2 + bonus)
    if "hit_dice" not in stats.model_fields_set or stats.hp != average:
        return {}
    return {"hp": max(1, who.total(DiceSet(sides, bonus), "Hit points"))}
