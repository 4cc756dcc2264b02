"""What a hit does to its target: the damage against Resilience, a Critical Hit, and the harm."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from rulesets.wrath_and_glory.blows import against_resilience, suffer
from rulesets.wrath_and_glory.combat import criticals, numbers
from rulesets.wrath_and_glory.combat.criticals import Critical, Row
from rulesets.wrath_and_glory.combat.weapons import Arms
from rulesets.wrath_and_glory.harm import MORTAL
from rulesets.wrath_and_glory.stats import EXHAUSTED, SUSTAINING, Character, Seen
from tracker.api import Stages


class Blow(NamedTuple):
    base: int
    extra: int | None
    ap: int
    members: int
    critical: bool
    rolled: Critical | None = None


class Harm(NamedTuple):
    wounds: int = 0
    mortal: int = 0
    shock: int = 0


def worked_out(
    roller: Character, target: Seen, blow: Blow, weapon: Arms
) -> tuple[Harm, Row | None]:
    guard = numbers.guard(target, weapon)
    wounds, shock = against_resilience(
        roller, blow.base, blow.extra, blow.ap, blow.members, guard, target
    )
    harm = {criticals.WOUNDS: wounds, MORTAL: 0, criticals.SHOCK: shock}
    critical = blow.rolled
    if blow.critical and not critical:
        critical = criticals.roll(roller, harms=bool(wounds))
    if critical and wounds:
        roller.say(f"a Critical Hit adds {critical.harm}")
        harm[critical.row.harm] += critical.amount
    elif critical:  # Ruling
        roller.say("a Critical Hit wounds even so")
        harm |= {criticals.WOUNDS: 1, criticals.SHOCK: 0}
    if critical and critical.glory:
        more, kind = critical.bought
        roller.say(f"Glory adds {criticals.in_words(more, kind)}")
        harm[kind] += more
    return Harm(*harm.values()), critical.row if critical else None


def land(target: Character, part: Harm | Row, weapon: Arms, *, det: bool) -> None:
    if isinstance(part, Row):
        criticals.aftermath(target, part)
        return
    inflict = [*filter(None, [weapon.inflict, "fire" if weapon.flamer else None])]
    wounds, mortal, shock = part
    suffer(
        target,
        wounds=wounds,
        mortal=mortal,
        shock=shock,
        det=det,
        agonising=weapon.agonising,
        inflict=inflict,
    )


def what_decides(target: Seen, weapon: Arms) -> tuple[Hashable, ...]:
    """All that `in_stages` takes from a target."""
    stats = target.stats
    guard = numbers.guard(target, weapon)
    return stats.resilience, stats.armour, stats.invulnerable, guard, _takes_it_whole(target)


def _takes_it_whole(target: Seen) -> bool:
    return target.has(EXHAUSTED) or target.has(SUSTAINING)


def in_stages(attacker: Character, target: Seen, blow: Blow, weapon: Arms, typed: Any) -> Stages:
    """For odds. Hundreds of pairings of damage and Critical Hit come to a few dozen such parts."""
    harm, row = worked_out(attacker, target, blow, weapon)
    parts: list[Harm | Row] = [harm]
    if not (typed.det or weapon.agonising or _takes_it_whole(target)):
        parts = [Harm(harm.wounds + harm.mortal)]
        parts += [Harm(shock=harm.shock)] if harm.shock else []
    if row and row.condition:
        parts.append(row._replace(last=0, amount=criticals.TABLE[0].amount, harm=""))
    return Stages(parts)
