"""A draft, whose hazards wait until play starts."""

from typing import Any

from tracker.play import pauses, phases
from tracker.play.table import Table
from tracker.play.victim import Victim
from tracker.rules.verbs.hazards import DRAFT


def end(table: Table) -> None:
    """End the draft, if there is one, and start its hazards."""
    if (options := table.encounter.options).draft:
        table.change(options=options.changed(draft=False))
        table.log("The draft is over, and play starts")
        for id, who in list(table.combatants.items()):
            if any(each.paused == DRAFT for each in who.body.hazards):
                table.act(id, phases.Phase(_start, ()))
        table.announce()


def _start(victim: Victim[Any]) -> None:
    pauses.review(victim)
    for hazard in [each for each in victim.hazards if each.paused == DRAFT and not each.ongoing]:
        if hazard in victim.hazards:
            victim.swap(hazard, None)
            phases.expose(victim, hazard.afresh(), ())


def review(table: Table) -> None:
    """Pause and wake hazards, now that it is a draft or another time of day."""
    for id, who in list(table.combatants.items()):
        if who.body.hazards:
            table.act(id, pauses.review)
