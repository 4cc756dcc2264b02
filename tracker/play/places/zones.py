"""Zones: places with hazards of their own, which those in them carry marked copies of."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from tracker.core.text import cite
from tracker.play import phases
from tracker.play.actor import Halt
from tracker.play.places import areas
from tracker.play.table import Table
from tracker.play.victim import Victim
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.shelter import Shelter
from tracker.state import sheet
from tracker.state.encounter import Combatant, Zone, similar_zone


def made(table: Table, name: str) -> Zone:
    """The zone with this name, which is made if need be."""
    if zone := table.encounter.zone(name):
        return zone
    zones = table.encounter.zones
    sheet.check_zones(len(zones) + 1)
    if near := similar_zone(name, zones):
        table.log(f"{cite('@' + name)} is a new zone. Did you mean @{near}?", "note")
    table.change(zones=(*zones, Zone(name)))
    return Zone(name)


def put(table: Table, zone: Zone) -> None:
    table.change(zones=tuple(zone if z.name == zone.name else z for z in table.encounter.zones))


def _members(table: Table, zone: Zone) -> list[str]:
    return [id for id, who in table.combatants.items() if who.zone == zone.name and not who.dead]


def begin(table: Table, name: str, hazard: Hazard, typed: phases.Typed) -> None:
    """Give a zone a hazard. If it runs already, `hazard` is that one with new values."""
    zone = made(table, name)
    put(table, zone._replace(hazards=areas.with_hazard(zone.hazards, hazard)))
    table.log(f"@{zone.name}: {hazard.summary()}{hazard.timing()}")
    for id in _members(table, zone):
        table.act(id, partial(_expose, hazard=hazard, typed=typed))


def _expose(victim: Victim[Any], hazard: Hazard, typed: phases.Typed) -> None:
    phases.expose(victim, hazard.changed(from_zone=True), typed)


def move(table: Table, id: str, name: str) -> None:
    """Put someone in a zone, or with no name in none."""
    who = table.combatants[id]
    zone = made(table, name) if name else Zone("")
    if zone.name != who.zone:
        table.log(f"enters @{zone.name}" if name else f"leaves @{who.zone}", who=who)
    else:
        table.log(f"is in @{zone.name} already" if name else "is in no zone", who=who)
    table.edit(id, zone=zone.name)
    table.act(id, partial(arrive, zone=zone, moved=zone.name != who.zone))


@dataclass(frozen=True)
class Entering:
    """The command of `enter`, and with no zone of `leave`."""

    movers: Sequence[Combatant]
    zone: str

    def __call__(self, table: Table) -> None:
        # Of a group that leaves, those who are in no zone aren't worth a line each.
        movers = [who for who in self.movers if self.zone or who.zone] or self.movers[:1]
        for done, who in enumerate(movers):
            table.progress(done / len(movers))
            move(table, who.id, self.zone)


def arrive(victim: Victim[Any], zone: Zone, moved: bool) -> None:
    """Leave the last zone's hazards behind, and meet this one's."""
    shelters = {each.identity for each in zone.hazards if isinstance(each, Shelter)}
    old = [each for each in victim.hazards if each.from_zone and moved]
    # From one shelter to another, they are never without.
    last = [each for each in old if isinstance(each, Shelter) and each.identity not in shelters]
    for hazard in phases.shelters_last(each for each in old if each not in last):
        phases.hand_over(victim, hazard, zone, quietly=bool(hazard.starts_in))
    for hazard in (each for each in zone.hazards if each.identity in shelters):
        _meet(victim, hazard)
    for hazard in last:
        phases.end(victim, hazard, quietly=bool(hazard.starts_in))
    for hazard in (each for each in zone.hazards if each.identity not in shelters):
        with suppress(Halt):  # so that the sheet can list the next one's roll too
            _meet(victim, hazard)


def _meet(victim: Victim[Any], hazard: Hazard) -> None:
    carried = any(
        each.from_zone and (each.identity, each.starts_in) == (hazard.identity, hazard.starts_in)
        for each in victim.hazards
    )
    if not (victim.dead or carried):
        _expose(victim, hazard, tuple(hazard.typed_values().items()))


def end(table: Table, zone: Zone, chosen: Callable[[Hazard], bool]) -> None:
    def end_copies(victim: Victim[Any]) -> None:
        for hazard in phases.shelters_last(victim.hazards):
            if hazard.from_zone and chosen(hazard):
                phases.end(victim, hazard, quietly=True)

    for id in _members(table, zone):
        table.act(id, end_copies)
    for hazard in filter(chosen, zone.hazards):
        areas.log_end(table, f"@{zone.name}", hazard)
    put(table, zone._replace(hazards=tuple(h for h in zone.hazards if not chosen(h))))


def age(table: Table, seconds: int) -> list[tuple[Zone, areas.Aged]]:
    """Count down before those in them do, so that a copy can be made with the time that is left."""
    found = []
    for zone in table.encounter.zones:
        if any(each.starts_in or each.lasts for each in zone.hazards):
            found.append((zone, aged := areas.aged(table, zone.hazards, seconds)))
            put(table, zone._replace(hazards=aged.hazards))
    return found


def tell(table: Table, zone: Zone, aged: areas.Aged) -> None:
    """Say what has ended and begun, once those in the zone have caught up."""
    for hazard in aged.ended:
        areas.disown(table, _members(table, zone), hazard.identity, "from_zone")
        areas.log_end(table, f"@{zone.name}", hazard)
    for hazard in aged.started:
        table.log(f"@{zone.name}: {hazard.summary()} begins", "warning")


def note_the_clear(table: Table) -> None:
    """Name those in a zone who lack its hazard, now that what kept it off them is over."""
    if not table.encounter.zones:
        return
    for before in (each for each in table.encounter.combatants if each.id in table.combatants):
        who, zone = table.combatants[before.id], table.encounter.zone(before.zone)
        for hazard in zone.hazards if zone and who.zone == before.zone and not who.dead else ():
            had = phases.running_among(before.body.hazards, hazard.identity)
            spared = (
                before.dead
                or hazard.kept_off_by(before.stats.immune)
                or (had and not had.from_zone)
            )
            has = any(each.identity == hazard.identity for each in who.body.hazards)
            if spared and not (has or hazard.kept_off_by(who.stats.immune)):
                remedy = f"Type enter to give them that of @{who.zone}"
                table.log(f"has no {hazard.name} now. {remedy}", "warning", who)
