"""What a hit does to its target: the damage against Resilience, a Critical Hit, and the harm."""

from typing import Any, NamedTuple

from rulesets.wrath_and_glory.blows import against_resilience, bear, coming_through, suffer
from rulesets.wrath_and_glory.combat import criticals, numbers
from rulesets.wrath_and_glory.combat.criticals import Critical
from rulesets.wrath_and_glory.combat.weapons import Arms
from rulesets.wrath_and_glory.harm import MORTAL, as_taken
from rulesets.wrath_and_glory.stats import SUSTAINING, Character
from tracker.api import Stages


class Blow(NamedTuple):
    base: int
    extra: int | None
    ap: int
    members: int
    critical: bool
    rolled: Critical | None = None


class Manner(NamedTuple):
    """What a weapon adds to any harm that it does."""

    det: bool
    agonising: bool
    inflict: tuple[str, ...]


def land(target: Character, blow: Blow, weapon: Arms, *, det: bool) -> Stages:
    guard = numbers.guard(target, weapon)
    harm = against_resilience(target, blow.base, blow.extra, blow.ap, blow.members, guard)
    inflict = tuple(filter(None, [weapon.inflict, "fire" if weapon.flamer else None]))
    manner = Manner(det, weapon.agonising, inflict)
    return Stages([(_add_a_critical, *harm, blow.rolled or blow.critical, manner)])


def _add_a_critical(
    target: Character, wounds: int, shock: int, critical: Critical | bool, manner: Manner
) -> Stages | None:
    harm = {criticals.WOUNDS: wounds, MORTAL: 0, criticals.SHOCK: shock}
    if critical is True:
        critical = criticals.roll(target, harms=bool(wounds))
    if critical and wounds:
        target.say(f"a Critical Hit adds {critical.harm}")
        harm[critical.row.harm] += critical.amount
    elif critical:  # Ruling
        target.say("a Critical Hit wounds even so")
        harm |= {criticals.WOUNDS: 1, criticals.SHOCK: 0}
    if critical and critical.glory:
        more, kind = critical.bought
        target.say(f"Glory adds {criticals.in_words(more, kind)}")
        harm[kind] += more
    wounds, mortal, shock = harm.values()
    if target.bank:
        suffer(target, wounds=wounds, mortal=mortal, shock=shock, **manner._asdict())
        if critical:
            criticals.aftermath(target, critical.row)
        return None
    if manner.det or manner.agonising:  # nothing else tells Wounds from Mortal ones
        stages: list[tuple[Any, ...]] = [(_past_determination, wounds, mortal, shock, manner)]
    else:
        stages = _in_parts(target, wounds + mortal, shock, manner)
    if critical and critical.row.condition:
        stages.append((criticals.aftermath, critical.row))
    return Stages(stages)


def _past_determination(
    target: Character, wounds: int, mortal: int, shock: int, manner: Manner
) -> Stages:
    through = coming_through(target, wounds, mortal, shock, manner.det, manner.agonising)
    return Stages(_in_parts(target, *through, manner))


def _in_parts(target: Character, wounds: int, shock: int, manner: Manner) -> list[tuple[Any, ...]]:
    """For odds. Hundreds of pairings of Wounds and Shock come to a few dozen such parts."""
    wounds, shock = as_taken(target, wounds, shock)
    # Those two come after both, and bear on Shock.
    whole = not (wounds and shock) or manner.inflict or target.has(SUSTAINING)
    parts = [(wounds, shock)] if whole else [(wounds, 0), (0, shock)]
    return [(bear, *each, manner.inflict) for each in parts if any(each)]
