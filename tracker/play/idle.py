"""Ticks that can change nothing, which a `wait` leaves out. The rules themselves are asked."""

from functools import lru_cache
from typing import Any

from tracker.core.clock import ROUND
from tracker.core.errors import CannotTell
from tracker.play.explorer import Explorer
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import Options, Stats
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Body, Combatant, Encounter
from tracker.state.view import View

_PATHS = 2_000


def keeps_plain_time(hazard: Hazard) -> bool:
    """Whether it simply ticks at each interval, so that the clock can be wound on for it."""
    kind = type(hazard)
    return (
        kind.elapse is Hazard.elapse
        and kind.due is Hazard.due
        and hazard.interval() % ROUND == hazard.next_tick % ROUND == 0
        and hazard.may_be_skipped
    )


def is_idle(victim: View[Any], hazard: Hazard) -> bool:
    """Whether every outcome of its tick leaves the combatant as they are now."""
    return keeps_plain_time(hazard) and _is_idle(
        victim.ruleset, victim.options, victim.stats, victim.pc, victim.body(), hazard
    )


@lru_cache(maxsize=2048)  # each moment asks several times
def _is_idle(
    ruleset: Ruleset, options: Options, stats: Stats, pc: bool, body: Body, hazard: Hazard
) -> bool:
    # Countdowns are set to their least, so that one answer serves a whole journey.
    # What it gave itself is left out, since that runs out unless it ticks.
    others = (each for each in body.conditions if each.source != hazard.identity)
    conditions = tuple(each._replace(left=ROUND) if each.left else each for each in others)
    alone = (hazard.changed(lasts=None, next_tick=ROUND),)
    return _changes_nothing(
        ruleset, options, stats, pc, body._replace(conditions=conditions, hazards=alone, ticked=())
    )


@lru_cache(maxsize=2048)
def _changes_nothing(
    ruleset: Ruleset, options: Options, stats: Stats, pc: bool, body: Body
) -> bool:
    (hazard,) = body.hazards
    explorer = Explorer(Encounter(ruleset, options, 0), Combatant("", "", stats, body, pc), _PATHS)
    try:
        same = all(after == body for after, _ in explorer.paths(body, hazard.tick))
    except CannotTell:
        return False
    return same and explorer.victim.consulted <= {hazard.identity}
