"""The words of a stat block."""

from rulesets.wrath_and_glory.stats import SKILLS as SKILLS

ATTRIBUTES = (
    *("toughness", "strength", "agility", "initiative", "willpower", "intellect", "fellowship"),
)

# A block in which one of these can't be read is refused.
ESSENTIAL = {
    "toughness": ("t", "tou", "tgh", "tough"),
    "strength": ("s", "str"),
    "agility": ("a", "ag", "agi", "agl"),
    "willpower": ("wil", "will", "wp"),
    "resilience": ("res", "resilence", "resiliance", "total resilience"),
    "armour": ("armor", "ar", "armour rating", "armor rating"),
    "wounds": ("max wounds", "maximum wounds", "wounds max"),
    "shock": ("max shock", "maximum shock", "shock max"),
    "conviction": ("conv",),
    "athletics": (),
    "survival": (),
    "default": (
        *("default skill", "default skills", "default pool", "default skill pool"),
        *("all other", "all others", "all other skills", "other skills"),
    ),
    "tier": (),
}

# One of these that can't be read is left out, with a remark.
OPTIONAL: dict[str, tuple[str, ...]] = {skill: () for skill in SKILLS if skill not in ESSENTIAL} | {
    "initiative": ("i", "ini", "init"),
    "intellect": ("int",),
    "fellowship": ("fel",),
    "defence": ("def", "defense"),
    "speed": ("spd",),
    "size": (),
    "resolve": (),
    "determination": ("det",),
    "corruption": (),
    "mob": ("mob size", "mob of"),
    "ballistic-skill": ("bs", "ballistics skill"),
    "weapon-skill": ("ws", "weapons skill"),
    "intimidation": ("intimidate",),
}

READ = ESSENTIAL | OPTIONAL

# These are known so that a row of labels lines up with its row of values.
_PASSED_OVER = ("soak", "influence", "wealth", "rank", "passive", "passive awareness")

LABELS = {word: word for word in _PASSED_OVER} | {
    spelling: stat
    for stat, others in READ.items()
    for spelling in (stat.replace("-", " "), *others)
}

HEADINGS = (
    *("attribute", "attributes", "characteristics", "combat", "derived", "profile", "skill"),
    *("skills", "stat", "stats", "trait", "traits", "rating", "score", "value", "pool", "dice"),
)
"""Words that stand among the numbers and add nothing to them."""

SIZES = {each: each for each in ("tiny", "small", "average", "large", "huge", "gargantuan")}
SIZES |= {"avg": "average", "medium": "average"}
NOTHING = ("n/a", "none", "nil", "immune")

ABILITIES = ("action", "battlecry", "ruin", "wrath", "reaction", "complication", "annihilation")
"""A line that starts with one of these is about an ability, whatever numbers it holds."""


def title(stat: str) -> str:
    return stat.replace("-", " ").title()
