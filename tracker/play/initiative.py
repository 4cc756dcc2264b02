"""Putting the list in order of initiative."""

import re
from collections.abc import Iterable, Mapping

from tracker.core.text import listing
from tracker.play.table import Table
from tracker.play.victim import Rule
from tracker.state.encounter import Encounter


def roll(
    table: Table,
    ids: Iterable[str],
    rule: Rule | None = None,
    typed: Mapping[str, object] | None = None,
) -> None:
    """Roll for these, and put each before the first who has a lower score.

    Those for whom different things were `typed` share no roll.
    """
    initiative = rule or table.encounter.ruleset.initiative
    assert initiative
    rolling = [id for id in ids if not table.combatants[id].dead]
    rolled: dict[object, tuple[int, ...]] = {}
    for id in rolling:
        if (group := (_group(table, id), (typed or {}).get(id))) not in rolled:
            rolled[group] = table.act(id, initiative, cause="Initiative") or ()
        table.edit(id, initiative=rolled[group])
    scores = {id: who.initiative for id, who in table.combatants.items() if not who.dead}
    if len(rolling) == len(scores):
        order = sorted(table.combatants, key=lambda id: scores.get(id, ()), reverse=True)
    else:
        order = [id for id in table.combatants if id not in rolling]
        for id in rolling:
            lower = (
                n for n, other in enumerate(order) if scores.get(other, scores[id]) < scores[id]
            )
            order.insert(next(lower, len(order)), id)
    table.combatants = {id: table.combatants[id] for id in order}
    if rolling:
        names = (table.combatants[id].name for id in order if id in scores)
        table.log(f"Turn order: {listing(names, 'then', 30)}")


def _group(table: Table, id: str) -> object:
    """The same for those who share a roll: a numbered group, as far as their state is alike."""
    who = table.combatants[id]
    if who.pc or not table.encounter.ruleset.groups_share_initiative:
        return id
    return re.sub(r" \d+$", "", who.name), frozenset(each.name for each in who.body.conditions)


def lacking(table: Table) -> list[str]:
    """The living who have come since initiative was rolled."""
    everyone = table.combatants.values()
    if not any(each.initiative for each in everyone):
        return []
    return [each.id for each in everyone if not (each.initiative or each.dead)]


def is_rolled_each_round(encounter: Encounter) -> bool:
    each_round = encounter.ruleset.initiative_each_round
    return bool(each_round and each_round(encounter.options))
