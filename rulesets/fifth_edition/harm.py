"""Hit points: losing and regaining them, and what happens at 0."""

from collections.abc import Mapping

from rulesets.fifth_edition import words
from rulesets.fifth_edition.afflictions import afflictions
from rulesets.fifth_edition.d20 import Thrown, d20
from rulesets.fifth_edition.saves import on_a_save, resists, save
from rulesets.fifth_edition.stats import FAILURES, HP, SUCCESSES, TEMP, Character, Seen
from rulesets.fifth_edition.words import ALL, AT_ZERO, DYING, REGEN_STOPPED, STABLE, UNCONSCIOUS
from tracker.api import HOUR, TurnRule, dice

_D4 = dice("1d4")


def _is_among(kind: str, types: tuple[str, ...]) -> bool:
    return kind in types or ALL in types


def resistant(who: Seen, kind: str) -> bool:
    return _is_among(kind, who.stats.resist) or who.has(words.PETRIFIED)


def _adjusted(victim: Character, kind: str, amount: int, half: bool) -> int:
    steps = [f"{amount} {kind}".rstrip()]
    if half:
        steps.append(f"halved to {(amount := amount // 2)}")
    if kind in victim.stats.immune:
        victim.say(f"immune to {steps[0]}")
        return 0
    if resistant(victim, kind):
        steps.append(f"resisted to {(amount := amount // 2)}")
    if _is_among(kind, victim.stats.vulnerable):
        steps.append(f"vulnerable, so {(amount := amount * 2)}")
    if steps[1:]:
        victim.say(", ".join(steps))
    elif kind:
        victim.explain(steps[0])
    return amount


def hurt(
    victim: Character,
    amounts: Mapping[str, int],
    *,
    half: bool = False,
    crit: bool = False,
    drain: str | None = None,
    knock_out: bool = False,
) -> int:
    """Land one hit, whose damage is given by type. Gives the damage that they took."""
    dealt = {kind: _adjusted(victim, kind, amount, half) for kind, amount in amounts.items()}
    if not (total := sum(dealt.values())):
        return 0
    absorbed = min(total, victim.taken(TEMP))
    victim.restore(TEMP, absorbed)
    rest, most = total - absorbed, victim.maximum(HP) or 0
    # Odds and rehearsals can merge far more if the exact number is only read where it matters.
    stays_up = rest < most and not victim.has_taken(HP, most - rest)
    had = 0 if stays_up else victim.left(HP)
    stops = victim.stats.regen_stop
    if victim.stats.regen and any(n and _is_among(kind, stops) for kind, n in dealt.items()):
        victim.gain(REGEN_STOPPED)
    for sleep in [c for c in victim.conditions if c.source.startswith(words.BY_POISON)]:
        victim.lose(UNCONSCIOUS, source=sleep.source)

    if stays_up:
        victim.take(HP, rest)
    elif not had:
        _hit_at_zero(victim, total, crit)
    elif knock_out:
        victim.take(HP, had - 1)
        victim.gain(UNCONSCIOUS, source=words.KNOCKED_OUT)
    elif _can_hold_on(victim, dealt, crit) and save(victim, "con", 5 + total):
        victim.say("undead fortitude leaves 1 HP")
        victim.take(HP, had - 1)
    else:
        victim.take(HP, rest)
        drop(victim, rest - had)

    if drain and not victim.dead:
        victim.lower_maximum(HP, total if drain == ALL else dealt.get(drain, 0))
        if not victim.maximum(HP):
            victim.die()
    if victim.has(words.CONCENTRATING):
        victim.explain("to keep concentrating")
        if not save(victim, "con", min(30, max(10, total // 2))):
            victim.lose(words.CONCENTRATING)
    for each in afflictions(victim):
        with victim.under(each):
            each.after_damage(victim, dealt)
    return total


def _can_hold_on(victim: Character, dealt: Mapping[str, int], crit: bool) -> bool:
    return victim.stats.undead_fortitude and not (crit or dealt.get("radiant"))


def _gets_up_again(who: Seen) -> bool:
    return bool(who.stats.regen and who.stats.regen_stop)


def drop(victim: Character, left_over: int = 0) -> None:
    """They have just reached 0."""
    if _gets_up_again(victim):
        victim.gain(UNCONSCIOUS, source=AT_ZERO)
    elif not victim.stats.death_saves:
        victim.die()
    elif left_over >= (victim.maximum(HP) or 0):
        victim.say(f"the {left_over} left over is at least their maximum")
        victim.die()
    else:
        victim.gain(DYING)
        victim.gain(UNCONSCIOUS, source=AT_ZERO)


def _hit_at_zero(victim: Character, total: int, crit: bool) -> None:
    victim.say(f"{total} damage at 0 HP")
    victim.lose(STABLE)
    drop(victim, total)
    if victim.has(DYING):
        _fail(victim, 2 if crit else 1)


def _fail(victim: Character, failures: int) -> None:
    victim.take(FAILURES, min(failures, victim.left(FAILURES)))
    if not victim.left(FAILURES):
        victim.die()


def stop_dying(victim: Character) -> None:
    victim.lose(DYING)
    for track in (SUCCESSES, FAILURES):
        victim.restore(track, victim.taken(track))


def _come_round(victim: Character) -> None:
    stop_dying(victim)
    victim.lose(STABLE)
    victim.lose(UNCONSCIOUS, source=AT_ZERO)


def heal(victim: Character, amount: int) -> None:
    room = victim.taken(HP)
    for each in afflictions(victim):
        if each.unhealable and amount > (room := max(0, room - each.unhealable)):
            with victim.under(each):
                victim.say(f"{each.unhealable} of the damage can't be healed")
    victim.restore(HP, min(amount, room))
    if amount and victim.left(HP):
        _come_round(victim)
        victim.lose(UNCONSCIOUS, source=words.KNOCKED_OUT)


def stabilise(victim: Character) -> None:
    victim.gain(STABLE, seconds=victim.total(_D4, "hours to 1 HP") * HOUR)


def after_edit(victim: Character) -> None:
    """Bring their state into line with numbers that were typed."""
    if victim.dead:
        return
    if victim.left(HP):
        if victim.has(UNCONSCIOUS, AT_ZERO) or victim.has_any((DYING, STABLE)):
            _come_round(victim)
        return
    if not victim.has(UNCONSCIOUS, AT_ZERO):
        drop(victim)
    if not (victim.left(FAILURES) and victim.maximum(HP)):
        victim.die()
    elif victim.has(DYING) and not victim.left(SUCCESSES):
        stabilise(victim)


def _death_result(thrown: Thrown) -> tuple[bool, bool]:
    return bool(thrown.passed), thrown.face in (1, 20)


def _death_save(victim: Character) -> None:
    roll = d20("roll", 0, 10, on_a_save(victim, ""), by_face=True)
    passed, natural = roll.made(victim, _death_result)
    if passed and natural:
        heal(victim, 1)
    elif passed or resists(victim):
        victim.take(SUCCESSES, 1)
        if not victim.left(SUCCESSES):
            stabilise(victim)
    else:
        _fail(victim, 2 if natural else 1)


def _regenerates(who: Seen) -> bool:
    if not who.stats.regen:
        return False
    return who.has(REGEN_STOPPED) or bool(who.taken(HP) and (who.left(HP) or _gets_up_again(who)))


def _regenerate(victim: Character) -> None:
    if not victim.has(REGEN_STOPPED):
        heal(victim, victim.stats.regen or 0)
        return
    victim.say("none this turn")
    victim.lose(REGEN_STOPPED)
    if not victim.left(HP):
        victim.die()


TURN_RULES = (
    TurnRule("Regeneration", "start", _regenerates, _regenerate),
    TurnRule("Death save", "start", lambda who: who.has(DYING), _death_save),
)
