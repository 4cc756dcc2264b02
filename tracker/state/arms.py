"""The weapons that someone can attack with."""

from collections.abc import Sequence

from tracker.core.errors import Refusal, unknown
from tracker.core.text import fold
from tracker.rules import gives
from tracker.rules.attacks import Weapon
from tracker.rules.ruleset import Ruleset
from tracker.state.encounter import NOBODY, Combatant


def weapons_of(who: Combatant, ruleset: Ruleset) -> tuple[Weapon, ...]:
    """All that they can attack with, bare hands last."""
    bare = ruleset.unarmed and ruleset.unarmed(gives.in_force(who.stats, who.given, ruleset))
    if not bare or any(fold(each.name) == fold(bare.name) for each in who.weapons):
        return who.weapons
    return *who.weapons, bare


def usual_weapon(who: Combatant, ruleset: Ruleset) -> Weapon:
    """The one last used, and at first the first. Bare hands are only for someone with none."""
    for weapon in (*(w for w in who.weapons if w.name == who.wielded), *weapons_of(who, ruleset)):
        return weapon
    raise Refusal(f"{who.name} has no weapon. Give them one with arm.")


def named_weapons(names: Sequence[str], who: Combatant, ruleset: Ruleset) -> tuple[Weapon, ...]:
    """Those of an ability's `attacks=`."""
    if not names:
        return ()
    if who is NOBODY or not ruleset.attack:
        raise Refusal("There is nobody to make the attacks of attacks=.")
    known = {fold(each.name): each for each in weapons_of(who, ruleset)}
    for name in (each for each in names if fold(each) not in known):
        raise unknown(f"weapon of {who.name}'s,", name, (each.name for each in known.values()))
    return tuple(known[fold(each)] for each in names)
