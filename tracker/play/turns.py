"""Turns: who is next, and what happens as a turn starts and ends."""

from collections.abc import Iterable, Sequence
from typing import Any

from tracker.core.deadline import unwatched
from tracker.core.dice import dice
from tracker.core.text import aside
from tracker.play import fading, phases
from tracker.play.abilities import aftermath, using
from tracker.play.phases import Phase
from tracker.play.roller import TableDice
from tracker.play.table import Cue, Table
from tracker.play.victim import Victim
from tracker.state import counters
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View

START, END, ENDING = "start", "end", "ending"
_D6 = dice("1d6")


def _pick(waiting: Sequence[View[Any]], pc_went_last: bool | None) -> int:
    chooser = waiting[0].ruleset.next_turn
    return waiting.index(chooser(waiting, pc_went_last)) if chooser else 0


_PICK = {each: Phase(_pick, (each,)) for each in (None, False, True)}


def who_is_next(encounter: Encounter, everyone: Iterable[Combatant]) -> str | None:
    """The id of whoever takes the turn after this one. None if the round is over."""
    listed = encounter.changed(combatants=tuple(everyone))
    return next_up(Table(listed, TableDice(blind=True), unwatched))


def next_up(table: Table) -> str | None:
    waiting, encounter = table.waiting(), table.encounter
    if len(waiting) > 1 and encounter.ruleset.next_turn:
        return waiting[table.look(_PICK[encounter.pc_went_last], waiting)]  # type: ignore[no-any-return]
    return waiting[0] if waiting else None


def has_ties(who: Combatant, sustaining: str) -> bool:
    """Whether a condition or a hazard of theirs hangs on a turn, or on someone else."""
    for each in who.body.conditions:
        if each.until or each.test or each.held_by or each.name == sustaining:
            return True
    for hazard in who.body.hazards:
        if hazard.tick_held or hazard.held_by or hazard.ticks_on_turn:
            return True
    return False


def matter_to(table: Table, id: str) -> bool:
    """False if the start and the end of their turn are sure to do nothing to them."""
    return bool(table.encounter.ruleset.turn_rules) or id in table.involved


def takes_turns(view: View[Any]) -> bool:
    return not view.has_any(view.ruleset.turnless)


def go_on(table: Table, first_chosen: str | None = None) -> str | None:
    """End the turn in progress, and start the next one that its owner can use. Gives their id.

    Those who are passed over get the start and the end of theirs on the way.
    """
    while id := next_up(table):
        end(table)
        if table.dice.waiting:
            return None
        passed_over = not (view := table.glance(id)).can_use_a_turn
        if passed_over and not takes_turns(view):
            continue  # the end of that turn has seen to them
        start(table, id := id if passed_over else first_chosen or id, passed_over=passed_over)
        if not passed_over or table.glance(id).can_use_a_turn or table.dice.waiting:
            return id
    end(table)
    return None


def start(table: Table, id: str, *, passed_over: bool = False) -> None:
    table.change(turn=id, pc_went_last=table.glance(id).in_party)
    if table.logs and not passed_over:
        table.entries.append(table.entry("takes the turn", "turn", table.who(id), public=True))
    if table.involved or table.pending or table.encounter.ruleset.turn_rules:
        _reach_mark(table, id, START)
        if matter_to(table, id):
            _release(table, id, phases.held(table.glance(id), at_end=False))
            _at_start(table, id)
        table.run(aftermath.settle)
    if table.logs and not table.dice.waiting and (reminder := _reminder(table.view(id))):
        table.log(reminder, "note", table.who(id))


def end(table: Table) -> None:
    """End the turn in progress, if there is one."""
    if (id := table.encounter.turn) is None:
        return
    if busy := bool(table.involved or table.pending or table.encounter.ruleset.turn_rules):
        if matter_to(table, id):
            _release(table, id, phases.held(table.glance(id), at_end=True))
            _play(table, id, END)
        _reach_mark(table, id, ENDING)
    table.note_acted(id)
    table.change(turn=None)
    if busy:
        for other in table.involved:
            for ability in table.combatants[other].abilities if other != id else ():
                if ability.when == "between":
                    table.pending += (Cue(other, "between"),)
        table.run(aftermath.settle)
    table.announce()


def miss(table: Table, ids: Iterable[str]) -> None:
    """Give those who have had no turn its start and its end, as the round ends."""
    for id in ids:
        if matter_to(table, id) and not (table.combatants[id].dead or table.combatants[id].fled):
            _at_start(table, id)
            _play(table, id, END)


def has_business(view: View[Any]) -> bool:
    """Whether a turn that they miss would change anything, so that time must go round by round."""
    who = view.who
    if not (who.abilities or who.counts or who.tallies):
        return phases.has_turn_business(view) and not who.fled
    each_turn = [k for k in counters.tallies(view) if k.per == "turn"]
    each_turn += counters.uses(
        (a for a in who.abilities if a.recharge or a.per == "turn"), personal=True
    )
    return not (who.dead or who.fled) and (
        phases.has_turn_business(view)
        or any(who.pool(kind) != kind.most for kind in each_turn)
        or any(a.auto and a.when == "turn" and not using.obstacle(a, view) for a in who.abilities)
    )


def _at_start(table: Table, id: str) -> None:
    _play(table, id, START)
    who = table.combatants[id]
    if not (who.abilities or who.counts or who.tallies) or who.dead:
        return
    if changes := table.refill(id, "turn"):
        table.log(", ".join(changes), who=who)
    for ability in who.abilities:
        if ability.recharge and (kind := ability.counter()) and not who.pool(kind):
            rule = Phase(_recharge, (ability.name, ability.recharge))
            if table.act(id, rule, ticking=True):
                table.set_points(kind, id, 1)
    moments = [each.when for each in who.abilities]
    if "start" in moments and who.pool(counters.FIRST_TURN):
        table.set_points(counters.FIRST_TURN, id, 0)
        table.pending += (Cue(id, "start"),)
    if "turn" in moments:
        table.pending += (Cue(id, "turn"),)


def _recharge(victim: Victim[Any], name: str, needs: int) -> bool:
    victim.turn_to(name)
    back = victim.total(_D6, "recharge", own=True) >= needs
    victim.say("is back" if back else f"needs {needs}", eventful=back)
    return back


def _play(table: Table, id: str, at: str) -> None:
    table.tick((id,), Phase(phases.of_turn, (at,)))


def release_all(table: Table) -> None:
    """Make the ticks that are still held, as must be done before the clock moves."""
    for id in list(table.tied):
        if any(each.tick_held for each in table.combatants[id].body.hazards):
            _release(table, id, phases.all_held(table.view(id)))
    table.announce()


def _release(table: Table, id: str, plan: tuple[phases.Phase, ...]) -> None:
    if plan:
        with table.dice.for_ticks(table.encounter):
            table.act(id, *plan, ticking=True)


def _reach_mark(table: Table, id: str, mark: str) -> None:
    for bearer in list(table.tied):
        for each in table.combatants[bearer].body.conditions:
            if each.until and (each.of or bearer) == id:
                table.act(bearer, Phase(pass_mark, (id, mark)), ticking=True)
                break


def pass_mark(victim: Victim[Any], id: str, mark: str) -> None:
    """End the conditions that last until this start or end of someone's turn."""
    theirs = [c for c in victim.conditions if c.until and (c.of or victim.who.id) == id]
    over = [each for each in theirs if each.until == mark]
    kept = [
        each._replace(until=ENDING) if mark == START and each in theirs else each
        for each in victim.conditions
        if each not in over
    ]
    fading.expire(victim, over, kept)


def _reminder(view: View[Any]) -> str:
    """What bears on a turn: conditions with their effects, and the GM's note."""
    if view.dead:
        return ""
    kinds, parts = view.ruleset.condition_kinds, []
    for name in view.condition_names():
        level = f" {view.level(name)}" if view.level(name) > 1 else ""
        parts.append(name + level + aside(kinds[name].help if name in kinds else ""))
    parts += [each.name for each in view.hazards if each.condition_names and each.ticking]
    return " · ".join(filter(None, [*parts, " ".join(view.who.note.split())]))
