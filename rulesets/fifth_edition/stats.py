"""A creature's numbers, tracks and tallies."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pydantic import field_validator

from rulesets.fifth_edition.words import ABILITIES, ALL, DAMAGE_TYPES, SIZES, Size
from tracker.api import (
    DiceSet,
    PlainDice,
    Points,
    Refusal,
    Stats,
    Track,
    Victim,
    View,
    cite,
    key,
    suggestion,
)

LEGENDARY, LEGENDARY_RESISTANCE = "legendary", "legendary-resistance"
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2", "⅛": "1/8", "¼": "1/4", "½": "1/2"}
_WHOLE_XP = (
    10, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000,
    15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000,
    135000, 155000,
)  # fmt: skip
_XP = {"1/8": 25, "1/4": 50, "1/2": 100} | {str(cr): xp for cr, xp in enumerate(_WHOLE_XP)}


def modifier(score: int) -> int:
    return (score - 10) // 2


def damage_type(word: str, *others: str) -> str:
    known = (*DAMAGE_TYPES, *others)
    if word.lower() not in known:
        raise Refusal(f"Unknown damage type {cite(word)}. {suggestion(word, known)}")
    return word.lower()


def _score(name: str) -> Any:
    field = ABILITIES[name]
    return key(f"The {field.capitalize()} score", 10, name=name, short=field, between=(1, 50))


def _bonus(name: str, what: str = "checks") -> Any:
    field = ABILITIES[name]
    formula = f"the {field.capitalize()} modifier", lambda s: modifier(getattr(s, field))
    return key(f"The complete bonus on these {what}", between=(-20, 50), formula=formula)


class Creature(Stats):
    for_pcs = (("death_saves", True),)

    hp: int = key("Hit points: the maximum, or what is left of it as 12/30", between=(1, 100_000))
    strength: int = _score("str")
    dexterity: int = _score("dex")
    constitution: int = _score("con")
    intelligence: int = _score("int")
    wisdom: int = _score("wis")
    charisma: int = _score("cha")
    ac: int = key(
        "Armor Class",
        between=(0, 50),
        formula=("10 + the Dexterity modifier", lambda s: 10 + modifier(s.dexterity)),
    )
    level: int = key("The character's level", 1, between=(1, 30))
    cr: str | None = key("Challenge Rating: 1/4, 5", None)
    xp: int | None = key(
        "What defeating them is worth",
        between=(0, 1_000_000),
        formula=("that of their cr", lambda s: _XP.get(s.cr)),
    )
    hit_dice: PlainDice = key(
        "What a short rest can spend: 3d10",
        formula=("a d8 a level", lambda s: DiceSet((8,) * s.level)),
    )
    size: Size = key("An effect with up-to= spares those who are larger", "medium")
    type: str = key("What sort of creature: beast, undead", "")
    initiative: int = _bonus("dex", "rolls")

    str_save: int = _bonus("str", "saves")
    dex_save: int = _bonus("dex", "saves")
    con_save: int = _bonus("con", "saves")
    int_save: int = _bonus("int", "saves")
    wis_save: int = _bonus("wis", "saves")
    cha_save: int = _bonus("cha", "saves")

    acrobatics: int = _bonus("dex")
    animal_handling: int = _bonus("wis")
    arcana: int = _bonus("int")
    athletics: int = _bonus("str")
    deception: int = _bonus("cha")
    history: int = _bonus("int")
    insight: int = _bonus("wis")
    intimidation: int = _bonus("cha")
    investigation: int = _bonus("int")
    medicine: int = _bonus("wis")
    nature: int = _bonus("int")
    perception: int = _bonus("wis")
    performance: int = _bonus("cha")
    persuasion: int = _bonus("cha")
    religion: int = _bonus("int")
    sleight_of_hand: int = _bonus("dex")
    stealth: int = _bonus("dex")
    survival: int = _bonus("wis")

    resist: tuple[str, ...] = key("Damage types that are halved, or all", ())
    vulnerable: tuple[str, ...] = key("Damage types that are doubled, or all", ())
    magic_resistance: bool = key("Advantage on saves against what is marked magic", False)
    evasion: bool = key("A Dexterity save for half takes none on a pass, half otherwise", False)
    undead_fortitude: bool = key("At 0, a Constitution save can leave 1 hit point", False)
    pack_tactics: bool = key("Attacks are offered advantage while an ally is up", False)
    swims: bool = key("Has a swim speed, so deep water doesn't tire them", False)
    breathes_water: bool = key("Can't drown", False)
    regen: int | None = key("Hit points regained as each turn starts", None, between=(1, 1000))
    regen_stop: tuple[str, ...] = key("Damage types that stop regen for a turn", ())
    legendary: int | None = key("Legendary actions a round", None, between=(1, 20))
    legendary_resistance: int | None = key(
        "Failed saves a day that resist can turn", None, between=(1, 20)
    )
    death_saves: bool = key(
        "At 0 they are dying, and not dead", formula=("yes for a pc", lambda s: False)
    )

    @field_validator("resist", "vulnerable", "regen_stop")
    @classmethod
    def _types(cls, words: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(damage_type(each, ALL) for each in words))

    @field_validator("cr")
    @classmethod
    def _rating(cls, text: str | None) -> str | None:
        if text is None:
            return None
        if (rating := _FRACTIONS.get(text, text.removesuffix(".0"))) not in _XP:
            raise Refusal(f"A Challenge Rating is 1/8, 1/4, 1/2 or 0 to 30, not {cite(text)}.")
        return rating

    @property
    def proficiency(self) -> int:
        rank = self.level if self.cr is None else int(Fraction(self.cr))
        return 2 + (max(1, rank) - 1) // 4

    def is_larger_than(self, size: str | None) -> bool:
        return size is not None and SIZES.index(self.size) > SIZES.index(size)


Character = Victim[Creature]
Seen = View[Creature]

HP = Track("hp", "HP", stat="hp", column=0, counts_down=True, lowered="until a long rest")
TEMP = Track("temp", "Temp HP", harm=False, in_short="+{} temp".format)
SUCCESSES = Track(
    "successes", "Successes", limit=lambda s: 3, harm=False, in_short=lambda n: "✓" * n
)
FAILURES = Track("failures", "Failures", limit=lambda s: 3, harm=False, in_short=lambda n: "✗" * n)
SPENT = Track("dice-spent", "Hit dice spent", harm=False, in_short=lambda n: "")
TRACKS = (HP, TEMP, SUCCESSES, FAILURES, SPENT)


def tallies(who: Seen) -> tuple[Points, ...]:
    return _tallies(who.stats.legendary, who.stats.legendary_resistance)


@lru_cache(maxsize=64)
def _tallies(actions: int | None, resistances: int | None) -> tuple[Points, ...]:
    def tally(name: str, most: int | None, per: Any) -> Points:
        return Points(name, name, "", True, start=most or 0, most=most, per=per, own=True)

    both = tally(LEGENDARY, actions, "turn"), tally(LEGENDARY_RESISTANCE, resistances, "day")
    return tuple(each for each in both if each.most)
