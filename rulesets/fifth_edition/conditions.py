"""The conditions. What they do to a roll is in `saves.py` and `attacks.py`."""

from typing import Any

from rulesets.fifth_edition import harm, words
from rulesets.fifth_edition.afflictions import afflictions
from rulesets.fifth_edition.stats import HP, Character, Seen
from tracker.api import ConditionKind

DEADLY_EXHAUSTION = 6
_DEFENCELESS = "Can't act, fails Str and Dex saves, and is attacked with advantage"
_CRITICAL = f"{_DEFENCELESS}. A hit from within 5 feet is critical"


def _is_bloodied(who: Seen) -> bool:
    return not who.dead and 2 * who.left(HP) <= (who.maximum(HP) or 0)


def _collapse_if_spent(victim: Character) -> None:
    if victim.level(words.EXHAUSTION) >= DEADLY_EXHAUSTION:
        victim.die()


def _lose_focus(victim: Character) -> None:
    victim.lose(words.CONCENTRATING)
    victim.lose(words.DODGING)


def _fall_down(victim: Character) -> None:
    _lose_focus(victim)
    victim.gain(words.PRONE)


def _shake_off_poison(victim: Character) -> None:
    for each in [c for c in victim.conditions if c.source.startswith(words.BY_POISON)]:
        victim.lose(each.name, source=each.source)
    for affliction in afflictions(victim):
        affliction.after_cure(victim)


def _fleeting(name: str, help: str) -> ConditionKind:
    return ConditionKind(name, help, fleeting=True)


def _helpless(name: str, help: str, **more: Any) -> ConditionKind:
    more.setdefault("on_gain", _lose_focus)
    return ConditionKind(name, help, helpless=True, **more)


CONDITIONS = (
    ConditionKind(words.BLOODIED, "Has half their hit points or fewer", derived=_is_bloodied),
    ConditionKind(
        words.CONCENTRATING, "Damage calls for a Con save to keep it up", ends_on_death=True
    ),
    _fleeting(words.COVER, "cover=2 or cover=5 is added to AC and to Dex saves"),
    _fleeting(words.DODGING, "Is attacked with disadvantage, and has advantage on Dex saves"),
    ConditionKind(words.INVISIBLE, "Advantage to attack and on initiative; hard to hit"),
    ConditionKind(words.REGEN_STOPPED, "Won't regenerate as their turn starts", ends_on_death=True),
    ConditionKind(words.CHARMED, "Won't attack or harm the charmer"),
    ConditionKind(words.DEAFENED, "Fails any check that needs hearing"),
    _fleeting(words.PRONE, "Attacks with disadvantage; easy to hit from within 5 feet, else hard"),
    _fleeting(words.GRAPPLED, "Can't move. Disadvantage to attack anyone but the holder"),
    _fleeting(words.FRIGHTENED, "Disadvantage on attacks and checks"),
    ConditionKind(words.POISONED, "Disadvantage on attacks and checks", on_lose=_shake_off_poison),
    ConditionKind(words.BLINDED, "Attacks with disadvantage, and is attacked with advantage"),
    _fleeting(words.RESTRAINED, "Can't move. Disadvantage on attacks and Dex saves; easy to hit"),
    ConditionKind(
        words.EXHAUSTION,
        "Each level takes 2 off every d20 roll, and the sixth kills",
        stacks=True,
        on_level=_collapse_if_spent,
    ),
    _helpless(words.INCAPACITATED, "Can't act or concentrate"),
    _helpless(words.STUNNED, _DEFENCELESS),
    _helpless(words.PARALYZED, _CRITICAL, news="is paralyzed"),
    _helpless(
        words.PETRIFIED,
        f"{_DEFENCELESS}. Resists all damage",
        news="is petrified",
        down=True,
        wards_off=(words.POISONED,),
    ),
    _helpless(
        words.UNCONSCIOUS,
        _CRITICAL,
        news="is unconscious",
        down=True,
        skips_turns=True,
        ends_on_death=True,
        keeps=(words.PRONE,),
        on_gain=_fall_down,
    ),
    ConditionKind(
        words.STABLE,
        "Makes no death saves, and regains 1 hit point in time",
        "is stable",
        public=True,
        down=True,
        ends_on_death=True,
        on_gain=harm.stop_dying,
        on_expiry=lambda victim: harm.heal(victim, 1),
    ),
    ConditionKind(
        words.DYING,
        "Makes a death save as each turn starts. Three failures kill",
        "is dying",
        public=True,
        dying=True,
        down=True,
        ends_on_death=True,
    ),
)
