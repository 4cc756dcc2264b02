"""Conditions and hazards that end with their cause: a grapple, or a sustained ability."""

from operator import attrgetter
from typing import Any

from tracker.play import phases
from tracker.play.phases import Phase
from tracker.play.table import Table
from tracker.play.victim import Victim
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Combatant, Condition

_HOLDER = attrgetter("held_by")
Held = Condition | Hazard


def _has_lapsed(table: Table, held: Held) -> bool:
    if held.held_by not in table.combatants:
        return True
    holder = table.view(held.held_by)
    if held.held_with and not holder.has(holder.ruleset.sustaining, held.held_with):
        return True
    return holder.down or not holder.can_act


def _lapsed(table: Table, who: Combatant) -> tuple[Held, ...]:
    sustaining, found = table.encounter.ruleset.sustaining, []
    every: tuple[Held, ...] = (*who.body.conditions, *who.body.hazards)
    for each in every:
        if each.held_by:
            found += [each] if _has_lapsed(table, each) else []
        elif isinstance(each, Condition) and each.name == sustaining and each.source:
            view = table.view(who.id)
            found += [each] if view.down or not view.can_act else []
    return tuple(found)


def have_lapsed(table: Table) -> bool:
    sustaining = table.encounter.ruleset.sustaining
    for id in table.tied:
        body = (who := table.combatants[id]).body
        if not (body.conditions or body.hazards):
            continue
        held = [each for each in body.conditions if each.held_by or each.name == sustaining]
        if (held or any(map(_HOLDER, body.hazards))) and table.follows(id) and _lapsed(table, who):
            return True
    return False


def release(table: Table) -> None:
    for id, who in list(table.combatants.items()):
        if lapsed := _lapsed(table, who):
            table.act(id, Phase(_let_go, (lapsed,)))


def _let_go(victim: Victim[Any], lapsed: tuple[Held, ...]) -> None:
    for each in lapsed:
        if isinstance(each, Hazard):
            if each in victim.hazards:
                phases.end(victim, each)
        elif each in victim.conditions:
            victim.turn_to("")
            victim.shed([each])
