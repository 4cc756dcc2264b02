"""The sums behind an attack: its pool, each target's DN, and its extra damage dice."""

from collections.abc import Sequence
from typing import Any

from rulesets.wrath_and_glory.combat.weapons import Arms
from rulesets.wrath_and_glory.dice_pools import ICONS
from rulesets.wrath_and_glory.stats import (
    ALL_OUT,
    BLINDED,
    COVER,
    DEFENDING,
    MEMBERS,
    PINNED,
    PRONE,
    RESTRAINED,
    VULNERABLE,
    WOUNDED,
    Seen,
)
from rulesets.wrath_and_glory.testing import Terms, given, in_words, raises, total

Typed = Any
"""The `attack` verb as the GM typed it."""

BLAST_DN = 3
_BULK = {"large": 1, "huge": 2, "gargantuan": 3}
_BRUTAL = (0, 0, 1, 1, 2, 2)


def is_mob(who: Seen) -> bool:
    return who.has_track(MEMBERS)


def too_heavy(typed: Typed, attacker: Seen, weapon: Arms) -> bool:
    return attacker.stats.strength < weapon.heavy and not typed.braced


def counts_targets(weapon: Arms) -> bool:
    return not (weapon.blast or weapon.flamer)


def bonus_dice(typed: Typed, attacker: Seen, weapon: Arms, targets: Sequence[Seen]) -> Terms:
    size = targets[0].stats.size
    return (
        ("short", typed.short),
        ("aim", typed.aim),
        ("Sniper", typed.aim and weapon.sniper > 0),
        ("charge", typed.charge),
        ("all-out", 2 * typed.all_out),
        ("Salvo", (weapon.salvo or 0) * typed.full_auto),
        (size, _BULK.get(size, 0) if len(targets) == 1 else 0),
        ("Spread", 3 * (weapon.spread and any(map(is_mob, targets)))),
        ("Waaagh!", weapon.waaagh),
        ("mob", (attacker.left(MEMBERS) + 1) // 2 if is_mob(attacker) else 0),
        ("bonus", typed.bonus),
        *given(attacker, "attacks"),
    )


def guard(target: Seen, weapon: Arms) -> int:
    """What Full Defence adds to Resilience, where it adds nothing to Defence."""
    return 0 if counts_targets(weapon) else target.level(DEFENDING)


def attackers_raises(typed: Typed, attacker: Seen, weapon: Arms, targets: int) -> Terms:
    more = 2 * (targets - 1) * counts_targets(weapon)
    return (
        *raises(attacker),
        ("Blinded", 4 * attacker.has(BLINDED)),
        ("Unwieldy", weapon.unwieldy),
        ("Heavy", 2 * too_heavy(typed, attacker, weapon)),
        ("called shot", typed.called),
        ("for more targets", more),
        ("spray", -min(more, weapon.salvo or 0) * typed.spray),
        ("penalty", typed.penalty),
    )


def pinned_by(attacker: Seen, target: Seen, weapon: Arms) -> Terms:
    pins = weapon.ranged and any(
        each.name == PINNED and each.of == target.who.id for each in attacker.conditions
    )
    return (("Pinned", 2),) if pins else ()


def _defence_changes(target: Seen, weapon: Arms) -> Terms:
    # Ruling: for want of distances, the prone are harder to shoot and easier to strike.
    prone = (1 if weapon.ranged else -2) * target.has(PRONE)
    covered = weapon.ranged and not weapon.flamer
    return (
        ("vulnerable", -target.level(VULNERABLE)),
        ("restrained", -2 * target.has(RESTRAINED)),
        ("all-out", -2 * target.has(ALL_OUT)),
        ("prone", prone),
        ("cover", target.level(COVER) * covered),
        ("defending", target.level(DEFENDING) * counts_targets(weapon)),
        ("Parry", not weapon.ranged and any(each.parry for each in target.weapons)),
    )


def dn(typed: Typed, target: Seen, weapon: Arms, raised: Terms) -> tuple[int, str]:
    """The DN to hit one target, and its sum."""
    name, base = ("Blast", BLAST_DN) if weapon.blast else ("Defence", target.stats.defence)
    changes = (
        *(() if weapon.blast else _defence_changes(target, weapon)),
        ("long", 2 * typed.long),
    )
    defence = base + total(changes)
    floor = ", so 1," if defence < 1 else ""
    why = f"{name} {base}{in_words(changes)}{floor}{in_words(raised)}".rstrip(",")
    return max(1, max(1, defence) + total(raised)), why


def bonus_ed(typed: Typed, attacker: Seen, weapon: Arms) -> Terms:
    return (
        ("called shot", typed.called),
        ("supercharge", 3 * typed.supercharge),
        ("Rapid Fire", weapon.rapid_fire * typed.short),
        ("Sniper", weapon.sniper * typed.aim),
        ("Waaagh!", weapon.waaagh and WOUNDED in attacker.condition_names()),
        ("more", typed.ed),
    )


def ed_scores(typed: Typed, weapon: Arms) -> tuple[int, ...]:
    """What each face of an extra damage die adds."""
    scores = _BRUTAL if weapon.brutal or (weapon.melta and typed.short) else ICONS
    return tuple(scores[min(5, face + weapon.rad)] for face in range(6))


def base_damage(typed: Typed, attacker: Seen, weapon: Arms, target: Seen) -> int:
    least = target.stats.resilience - 4 if weapon.warp else 0
    return max(
        0, max(weapon.base(attacker), least) + int(typed.damage) + total(given(attacker, "damage"))
    )
