"""How hard the fight is, by the game's own measure."""

from typing import Any

from tracker.rules.ruleset import Difficulty
from tracker.state.encounter import NO_SIDE, PARTY, Encounter
from tracker.state.view import View


def rated(encounter: Encounter) -> Difficulty:
    if not (rate := encounter.ruleset.difficulty):
        return Difficulty("", "", {})
    here = [View[Any](encounter, w) for w in encounter.combatants if not (w.dead or w.fled)]
    party = [each for each in here if each.pc and each.who.side == PARTY]
    return rate(party, [each for each in here if each.who.side not in (PARTY, NO_SIDE)])
