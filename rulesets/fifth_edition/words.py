"""The game's names for things."""

from typing import Literal, get_args

DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
DAMAGE_TYPES: tuple[str, ...] = get_args(DamageType)
ALL = "all"

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: tuple[str, ...] = get_args(Size)

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
SKILLS = (
    "acrobatics", "animal-handling", "arcana", "athletics", "deception", "history",
    "insight", "intimidation", "investigation", "medicine", "nature", "perception",
    "performance", "persuasion", "religion", "sleight-of-hand", "stealth", "survival",
)  # fmt: skip
TESTS = (*ABILITIES, *SKILLS)

ADV, DIS = "adv", "dis"

BLINDED, BLOODIED, CHARMED, DEAFENED = "blinded", "bloodied", "charmed", "deafened"
CONCENTRATING, COVER, DODGING, EXHAUSTION = "concentrating", "cover", "dodging", "exhaustion"
FRIGHTENED, GRAPPLED, INVISIBLE, POISONED = "frightened", "grappled", "invisible", "poisoned"
PRONE, RESTRAINED, DYING, STABLE = "prone", "restrained", "dying", "stable"
INCAPACITATED, STUNNED, PARALYZED = "incapacitated", "stunned", "paralyzed"
PETRIFIED, UNCONSCIOUS, REGEN_STOPPED = "petrified", "unconscious", "regen-stopped"

DEFENCELESS = (STUNNED, PARALYZED, PETRIFIED, UNCONSCIOUS)
INCAPACITATING = (INCAPACITATED, *DEFENCELESS)

# Causes of conditions, which end in different ways.
AT_ZERO, KNOCKED_OUT, BY_POISON = "0 hp", "knock-out", "poison:"
