"""A combatant's numbers, tracks and conditions, and the game's options."""

from operator import attrgetter
from typing import Any, ClassVar, Literal

from rulesets.wrath_and_glory.injuries import MEMORABLE, name_injury
from tracker.api import ConditionKind, Options, Points, Stats, Track, Victim, View, key, spell

_POOL = (0, 100)
_TRACK = 100_000


SMALLNESS = {"tiny": 2, "small": 1}


SIZES = ("tiny", "small", "average", "large", "huge", "gargantuan")
SKILLS = {
    "athletics": "strength",
    **dict.fromkeys(("ballistic-skill", "pilot", "stealth"), "agility"),
    "weapon-skill": "initiative",
    **dict.fromkeys(("intimidation", "leadership", "psychic-mastery", "survival"), "willpower"),
    **dict.fromkeys(("awareness", "investigation", "medicae", "scholar", "tech"), "intellect"),
    **dict.fromkeys(("cunning", "deception", "insight", "persuasion"), "fellowship"),
}
"""Each with its attribute."""


def _skill(name: str, short: str = "") -> Any:
    attribute = SKILLS[spell(name)]
    formula = (attribute.capitalize(), attrgetter(attribute))
    return key(f"The whole {name} pool", short=short, between=_POOL, formula=formula)


class Profile(Stats):
    not_for_pcs: ClassVar[tuple[str, ...]] = ("threat", "det-free", "personal-ruin")

    toughness: int = key("Toughness, 1 to 30", short="t", between=(1, 30))
    willpower: int = key("Willpower", 3, short="wil", between=_POOL)
    strength: int = key("Strength", 3, short="s", between=_POOL)
    agility: int | None = key("Agility, or - for none", 3, short="a", between=_POOL)
    tier: int = key("Tier", 1, between=(0, 100))
    athletics: int = _skill("Athletics")
    survival: int = _skill("Survival")
    conviction: int = key(
        "The Conviction pool", between=_POOL, formula=("Willpower", lambda s: s.willpower)
    )
    armour: int = key("Armour Rating", 0, short="armor ar", between=(0, 1000))
    resilience: int = key(
        "Resilience, with armour",
        short="res",
        between=(0, 2000),
        formula=("T + 1 + armour", lambda s: s.toughness + 1 + s.armour),
    )
    wounds: int = key(
        "Max Wounds; 3/8 sets what is taken too",
        between=(1, _TRACK),
        formula=("T + 2 × Tier", lambda s: s.toughness + 2 * s.tier),
    )
    shock: int | None = key(
        "Max Shock, or - to ignore Shock",
        between=(0, _TRACK),
        formula=("Wil + Tier", lambda s: s.willpower + s.tier),
    )
    mob: int | None = key("How many members, for a mob", None, between=(1, _TRACK))
    initiative: int = key("Initiative", 3, short="i", between=_POOL)
    intellect: int = key("Intellect", 3, short="int", between=_POOL)
    fellowship: int = key("Fellowship", 3, short="fel", between=_POOL)
    size: Literal["tiny", "small", "average", "large", "huge", "gargantuan"] = key(
        "Size", "average"
    )
    speed: int = key("Speed", 6, between=(0, 1000))
    defence: int = key(
        "Defence: the DN to hit them",
        short="def defense",
        between=(0, 1000),
        formula=("Initiative − 1", lambda s: max(1, s.initiative - 1) + SMALLNESS.get(s.size, 0)),
    )
    resolve: int = key(
        "The Resolve pool", between=_POOL, formula=("Wil − 1", lambda s: max(1, s.willpower - 1))
    )
    determination: int = key(
        "The Determination pool", between=_POOL, formula=("Toughness", lambda s: s.toughness)
    )
    threat: Literal["troop", "elite", "adversary"] = key(
        "How much of a threat, for anyone but a pc",
        formula=("troop for a mob, else elite", lambda s: "troop" if s.mob else "elite"),
    )
    invulnerable: bool = key("AP does nothing against them", False)
    power_field: bool = key("Their Determination also stops Mortal Wounds", False)
    det_mortal: bool = key("So it does without a power field", False)
    det_free: bool = key("A threat's Determination costs no Ruin", False)
    personal_ruin: int = key("A threat's own Ruin, which is spent before yours", 0, between=_POOL)
    psyker: bool = key("A force weapon adds half their Willpower", False)
    rank: int = key("Rank, for rally and treat", 1, between=(0, 100))
    ballistic_skill: int = _skill("Ballistic Skill", "bs")
    pilot: int = _skill("Pilot")
    stealth: int = _skill("Stealth")
    weapon_skill: int = _skill("Weapon Skill", "ws")
    intimidation: int = _skill("Intimidation")
    leadership: int = _skill("Leadership")
    psychic_mastery: int = _skill("Psychic Mastery")
    awareness: int = _skill("Awareness")
    investigation: int = _skill("Investigation")
    medicae: int = _skill("Medicae")
    scholar: int = _skill("Scholar")
    tech: int = _skill("Tech")
    cunning: int = _skill("Cunning")
    deception: int = _skill("Deception")
    insight: int = _skill("Insight")
    persuasion: int = _skill("Persuasion")


class Settings(Options):
    wounded_dn: bool = key("Every DN is 1 higher for the Wounded", True)
    threat_death: Literal["over-max", "at-max"] = key(
        "Whether a threat dies on going over its Max Wounds, or on reaching it", "over-max"
    )
    armour: Literal["basic", "advanced"] = key(
        "Whether AP comes off all Resilience, or only off armour", "basic", short="armor"
    )
    injuries: Literal["counted", "named"] = key(
        "Whether Injuries are only counted, or each is rolled for and named", "counted"
    )
    ammo: bool = key("Whether full-auto and spray empty a weapon, and reloads are counted", False)
    criticals: Literal["table", "simple"] = key(
        "Whether a Critical Hit rolls on the table, or gives +3 ED", "table"
    )


Character = Victim[Profile]
Seen = View[Profile]


def _single(stats: Any) -> bool:
    return stats.mob is None


WOUNDS = Track("wounds", "Wounds", stat="wounds", when=_single, column=0, singular="Wound")
SHOCK = Track("shock", "Shock", stat="shock", when=_single, column=1)
INJURIES = Track("injuries", "Injuries", limit=lambda stats: stats.tier + 1, singular="Injury")
CORRUPTION = Track("corruption", "Corruption")
MEMBERS = Track(
    "members", "Members lost", stat="mob", column=0, singular="Member lost", members=True
)
TRACKS = (WOUNDS, SHOCK, INJURIES, CORRUPTION, MEMBERS)

ALL_OUT = "all-out"
BLINDED = "blinded"
COVER = "cover"
DEFENDING = "defending"
DYING = "dying"
EMPTY = "empty"
EXHAUSTED = "exhausted"
FEAR = "fear"
FRENZIED = "frenzied"
HINDERED = "hindered"
PINNED = "pinned"
POISONED = "poisoned"
PRONE = "prone"
RESTRAINED = "restrained"
STAGGERED = "staggered"
SUSTAINING = "sustaining"
TERROR = "terror"
UNCONSCIOUS = "unconscious"
VULNERABLE = "vulnerable"
WOUNDED = "wounded"

CLIMATE = "heat or cold"
"""The source of the Exhaustion that only a Regroup or a Respite ends."""


def _rage(victim: Character) -> None:
    victim.lose(FEAR)
    victim.lose(PINNED)


def _fall(victim: Character) -> None:
    victim.gain(PRONE)
    name_injury(victim, "Memorable Injury", MEMORABLE)


CONDITIONS = (
    ConditionKind(COVER, "+1 Defence against ranged attacks, for each level", fleeting=True),
    ConditionKind(
        DEFENDING, "+1 Defence for each level, or Resilience against an area", fleeting=True
    ),
    ConditionKind(ALL_OUT, "−2 Defence", fleeting=True),
    ConditionKind(
        SUSTAINING, "+2 DN for each power; harm calls for a Willpower Test", fleeting=True
    ),
    ConditionKind(WOUNDED, "Has any Wound: +1 DN", derived=lambda who: who.taken(WOUNDS) > 0),
    ConditionKind(HINDERED, "+1 DN for each level"),
    ConditionKind(POISONED, "+2 DN"),
    ConditionKind(VULNERABLE, "−1 Defence for each level", fleeting=True),
    ConditionKind(BLINDED, "+4 DN to attack"),
    ConditionKind(FEAR, "+2 DN", fleeting=True),
    ConditionKind(TERROR, "+2 DN, but not on top of fear", fleeting=True),
    ConditionKind(PINNED, "+2 DN to shoot whoever it is of=", is_of_someone=True, fleeting=True),
    ConditionKind(
        FRENZIED,
        "+1 Strength, and immune to fear and pinned",
        on_gain=_rage,
        wards_off=(FEAR, PINNED),
        gives="strength+1",
        fleeting=True,
    ),
    ConditionKind(EMPTY, "A weapon needs a reload"),
    ConditionKind(PRONE, "−2 Defence against melee, +1 against ranged", fleeting=True),
    ConditionKind(RESTRAINED, "Can't move: −2 Defence", fleeting=True),
    ConditionKind(STAGGERED, "Slowed", fleeting=True),
    ConditionKind(EXHAUSTED, "Further Shock comes as Mortal Wounds", "is Exhausted"),
    ConditionKind(
        UNCONSCIOUS,
        "Out cold, until Shock is healed where there is air",
        "is unconscious",
        down=True,
        senseless=True,
    ),
    ConditionKind(
        DYING,
        "Wounds and Complications now cause Traumatic Injuries",
        "is Dying",
        down=True,
        ends_on_death=True,
        on_gain=_fall,
        keeps=(PRONE,),
        dying=True,
    ),
)

GLORY, RUIN, WRATH = "glory", "ruin", "wrath"
WRATH_AT_REST = 2

POOLS = (
    Points(GLORY, "Glory", "The party's pool", public=True, cap=lambda pcs: max(6, pcs + 2)),
    Points(
        RUIN, "Ruin", "The GM's pool", cap=lambda pcs: max(2, 2 * pcs), at_session=lambda pcs: pcs
    ),
    Points(
        WRATH, "Wrath", "A pc's points for rerolls", personal=True, public=True, start=WRATH_AT_REST
    ),
)


AMMO = "ammo"
_AMMO = Points(AMMO, AMMO, "Reloads", personal=True, public=True, start=3, own=True)


def tallies(who: Seen) -> list[Points]:
    found = [_AMMO] if who.options.ammo else []
    if not who.pc and (ruin := who.stats.personal_ruin):
        found.append(
            Points(
                "personal-ruin",
                "personal Ruin",
                "",
                True,
                start=ruin,
                most=ruin,
                per="fight",
                own=True,
                before=RUIN,
            )
        )
    return found
