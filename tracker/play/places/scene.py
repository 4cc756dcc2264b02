"""Hazards of the whole scene. Each combatant carries a marked copy, with counts of their own."""

from collections.abc import Callable
from typing import Any

from tracker.play import phases
from tracker.play.places import areas
from tracker.play.table import Table
from tracker.play.victim import Victim
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Combatant


def begin(table: Table, hazard: Hazard, typed: phases.Typed) -> None:
    """Attach a hazard to the scene. If it runs already, `hazard` is that one with new values."""
    table.change(scene=areas.with_hazard(table.encounter.scene, hazard))
    table.log(f"Scene: {hazard.summary()}{hazard.timing()}")
    for id in table.combatants:
        _reach(table, id, hazard, typed)


def join(table: Table, id: str) -> None:
    """Expose a newcomer to what is left of the scene's hazards."""
    for hazard in table.encounter.scene:
        _reach(table, id, hazard, tuple(hazard.typed_values().items()))


def reaches(hazard: Hazard, who: Combatant) -> bool:
    return not who.dead and hazard.identity not in who.outside


def _reach(table: Table, id: str, hazard: Hazard, typed: phases.Typed) -> None:
    if reaches(hazard, table.combatants[id]):
        table.act(id, phases.Phase(phases.expose, (hazard.changed(scene=True), typed)))


def end(table: Table, chosen: Callable[[Hazard], bool]) -> None:
    """End some of the scene's hazards, for everyone. A zone that has the same takes it over."""

    def end_copies(victim: Victim[Any]) -> None:
        for hazard in phases.shelters_last(victim.hazards):
            if hazard.scene and chosen(hazard):
                phases.hand_over(
                    victim, hazard, victim.encounter.zone(victim.who.zone), quietly=True
                )

    for id in table.combatants:
        table.act(id, end_copies)
    for hazard in filter(chosen, table.encounter.scene):
        areas.log_end(table, "Scene", hazard)
    _settle(table, tuple(each for each in table.encounter.scene if not chosen(each)))


def age(table: Table, seconds: int) -> None:
    if not any(each.starts_in or each.lasts for each in table.encounter.scene):
        return
    scene, ended, started = areas.aged(table, table.encounter.scene, seconds)
    for hazard in ended:
        areas.disown(table, table.combatants, hazard.identity, "scene")
        areas.log_end(table, "Scene", hazard)
    for hazard in started:
        table.log(f"Scene: {hazard.summary()} begins", "warning")
    _settle(table, scene)


def _settle(table: Table, scene: tuple[Hazard, ...]) -> None:
    """Set the scene. Once a hazard has left it, nobody is outside that hazard any more."""
    remaining = {each.identity for each in scene}
    if remaining != {each.identity for each in table.encounter.scene}:
        for id, who in table.combatants.items():
            outside = tuple(each for each in who.outside if each in remaining)
            table.combatants[id] = who._replace(outside=outside)
    table.change(scene=scene)
