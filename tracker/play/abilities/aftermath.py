"""What follows by itself: a house rule's effect, an ability that waited, a lapsed hold, a timer."""

from tracker.play import timers
from tracker.play.abilities import effects, holds, using
from tracker.play.table import Command, Cue, Later, Table
from tracker.rules.choices import Offer

USE = "use"
"""The name of an `Offer` to use an ability, whose name is the offer's id."""


def is_due(table: Table) -> bool:
    return bool(table.pending or timers.first_due(table)) or holds.have_lapsed(table)


def settle(table: Table) -> list[Command] | None:
    if not is_due(table):
        return None
    pending, table.pending = table.pending, ()
    follow: list[Command] = []
    for each in pending:
        if isinstance(each, Later):
            alive = each.who in table.combatants and not table.combatants[each.who].dead
            follow += effects.applying(table, each.effect, each.who, each.source) if alive else ()
    if not table.dice.waiting:
        for cue in dict.fromkeys(each for each in pending if isinstance(each, Cue)):
            follow += _answers_to(table, cue)
        if not follow and holds.have_lapsed(table):
            holds.release(table)
            return [settle]
        if not follow and (timer := timers.first_due(table)):
            return [*timers.go_off(table, timer), settle]
    return [*follow, settle] if follow else None


def _answers_to(table: Table, cue: Cue) -> list[Command]:
    """Use the abilities that are `auto`, and offer the others. None sets itself off."""
    who, found = table.combatants.get(cue.who), list[Command]()
    for ability in who.abilities if who and table.follows(cue.who) else ():
        if ability.when != cue.when or ability.name == cue.cause:
            continue
        view = table.view(cue.who)
        if (cue.when != "death" and not view.can_act) or using.obstacle(ability, view):
            continue
        if ability.auto:
            typed = view.ruleset.use.read({"ability": ability.name}, view.ruleset)
            found.append(using.Using(ability.as_used(typed, view, ()), cue.who, (), typed))
        else:
            table.dice.offers.append(Offer(ability.name, cue.who, USE, False, False, True))
    return found
