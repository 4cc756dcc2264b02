"""A blow: all that one hit, or one tick of one hazard, deals."""

from collections.abc import Sequence

from rulesets.wrath_and_glory.dice_pools import plain_pool
from rulesets.wrath_and_glory.harm import take_harm
from rulesets.wrath_and_glory.stats import (
    DYING,
    EXHAUSTED,
    MEMBERS,
    RUIN,
    SHOCK,
    SUSTAINING,
    WOUNDS,
    Character,
    Seen,
)
from rulesets.wrath_and_glory.testing import in_words, passes
from tracker.api import aside, part, plural

DET = "det"
BARRED, ROLLED = "barred", "rolled"


def resilience_against(target: Seen, ap: int, guard: int = 0) -> int:
    """`guard` is what Full Defence adds against an area."""
    resilience = target.stats.resilience + guard
    if target.stats.invulnerable:
        return resilience
    if target.options.armour == "advanced":
        return max(0, resilience - min(ap, target.stats.armour))
    return max(min(1, resilience), resilience - ap)


def against_resilience(
    victim: Character,
    base: int,
    extra: int | None,
    ap: int,
    hits: int,
    guard: int = 0,
) -> tuple[int, int]:
    """The Wounds and Shock that plain damage comes to. Against a mob, `hits` members fall."""
    damage, resilience = base + (extra or 0), resilience_against(victim, ap, guard)
    if victim.in_play:
        own = victim.stats.resilience
        changes = in_words((("defending", guard), ("AP", resilience - own - guard)))
        unpierced = "invulnerable to AP" if ap and victim.stats.invulnerable else ""
        why = aside(", ".join(filter(None, [changes and f"{own}{changes}", unpierced])))
        parts = "" if extra is None else f" ({base} + {extra})"
        victim.explain(f"{damage} damage{parts} vs Resilience {resilience}{why}")
    if damage <= resilience:
        return 0, int(damage == resilience)
    return hits if victim.has_track(MEMBERS) else damage - resilience, 0


@part
def suffer(
    victim: Character,
    *,
    wounds: int = 0,
    mortal: int = 0,
    shock: int = 0,
    det: bool = False,
    agonising: bool = False,
    inflict: Sequence[str] = (),
) -> None:
    """Determination, then the harm, and then what any harm brings with it."""
    if not victim.dead:
        bear(victim, *coming_through(victim, wounds, mortal, shock, det, agonising), inflict)


def coming_through(
    victim: Character, wounds: int, mortal: int, shock: int, det: bool, agonising: bool
) -> tuple[int, int]:
    """The Wounds, Mortal or not, and the Shock that are left after Determination."""
    if wounds and mortal:
        victim.explain(f"{plural(wounds, 'Wound')} and {mortal} Mortal")
    if wounds or mortal or shock:
        both = victim.stats.power_field or victim.stats.det_mortal
        turned = _determination(victim, wounds + mortal * both, wounds + mortal, det)
        wounds, mortal = max(0, wounds - turned), mortal - max(0, turned - wounds)
        shock += turned
    if agonising and wounds and victim.has_track(SHOCK):
        victim.explain(f"Agonising adds {wounds} Shock")
        shock += wounds
    return wounds + mortal, shock


def bear(victim: Character, wounds: int, shock: int, inflict: Sequence[str]) -> None:
    if not (wounds or shock):
        victim.say("no harm")
        return
    wounds, shock = take_harm(victim, wounds, shock)
    for condition in inflict if wounds else ():
        name, _, level = condition.partition("=")
        victim.gain("on-fire" if name == "fire" else name, level=int(level or 1))
    if (wounds or shock) and victim.has(SUSTAINING) and not victim.dead:
        victim.explain("sustaining, so a Test against the harm")
        if not passes(victim, "willpower", wounds + shock):
            victim.lose(SUSTAINING)


def _determination(victim: Character, stoppable: int, every: int, asked_for: bool) -> int:
    """How many of the Wounds become Shock."""
    unable = victim.has(EXHAUSTED) or victim.has_track(MEMBERS) or not victim.stats.determination
    if unable or asked_for or not stoppable:  # so that `det` doesn't reach back past this blow
        victim.chosen(DET, BARRED if unable or not stoppable else ROLLED)
    if unable or not stoppable:
        if asked_for and stoppable:
            victim.say("can't roll Determination")
        return 0
    free = victim.pc or victim.stats.det_free
    at_max = not victim.pc and victim.options.threat_death == "at-max"
    enough = (victim.maximum(WOUNDS) or 0) + 1 - at_max - every
    wise = bool(victim.bank) and victim.has_taken(WOUNDS, enough) and not victim.has(DYING)
    wise = wise and (free or victim.can_spend(RUIN))
    if not (asked_for or victim.chose(DET, hint=True, wise=wise)):
        return 0
    if not (free or victim.spend(RUIN)):
        victim.say("rolls Determination with no Ruin to pay")
    pool = plain_pool("Determination", victim.stats.determination, own=True)
    turned = victim.roll_for(pool, lambda icons: min(icons.number, stoppable))
    fate = "turned to Shock" if victim.has_track(SHOCK) else "stopped"
    victim.say(f"{turned} of {plural(stoppable, 'Wound')} {fate}")
    return turned
