"""The start of a fight, and what a prepared one brings with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from tracker.core import limits
from tracker.core.text import fold, listing
from tracker.play import phases
from tracker.play.campaign import drafts
from tracker.play.campaign.finishing import clear_turns, surroundings
from tracker.play.places import scene, zones
from tracker.play.roller import TableDice
from tracker.play.step import step
from tracker.play.table import Command, Table
from tracker.rules.verbs.hazards import Hazard
from tracker.state import counters, lasting
from tracker.state.campaign import Score
from tracker.state.encounter import PARTY, Combatant, Encounter, with_pool

T = TypeVar("T")
Arrive = Callable[[Sequence[Combatant]], Command]


@dataclass(frozen=True)
class Beginning:
    """The command of `begin`."""

    title: str
    prepared: Encounter | None
    arrive: Arrive
    """Puts combatants at the end of the list."""
    remarks: Sequence[str] = ()
    ends_a_draft: bool = True

    def __call__(self, table: Table) -> None:
        if self.ends_a_draft:
            drafts.end(table)
        now = table.encounter
        campaign = now.campaign._replace(
            fight=self.title, before=tuple(surroundings(now)), covered=(), score=Score()
        )
        table.change(campaign=campaign, narrative=False)
        clear_turns(table)
        for id in table.combatants:
            table.set_points(counters.FIRST_TURN, id, 1)
        opening = table.entry(f"Fight {campaign.fights + 1} begins: {self.title}", "turn")
        table.entries.append(opening._replace(part="begin"))
        for remark in self.remarks:
            table.log(remark, "note")
        if self.prepared:
            for line in filter(None, self.prepared.note.splitlines()):
                table.log(line, "note")
            _add_rules(table, self.prepared)
            cast = self._cast(table, self.prepared)
            _start_hazards(table, self.prepared, cast)

    def _cast(self, table: Table, prepared: Encounter) -> dict[str, Combatant]:
        """Each of the file's combatants who takes part, under their id on the list."""
        present = {fold(each.name): each for each in table.combatants.values()}
        has_pcs = any(each.pc for each in present.values())
        cast, newcomers, left_out = {}, [], []
        for who in prepared.combatants:
            same = present.get(fold(who.name)) or table.combatants.get(who.id)
            if same and (who.pc or who.side == PARTY) and (same.pc or same.side == PARTY):
                cast[same.id] = who.with_hazards(())
            elif who.pc and has_pcs:
                left_out.append(who.name)
            else:
                newcomers.append(who)
        if left_out:
            table.log(f"Left out, not being in this party: {listing(left_out)}", "note")
        plain = [
            each._replace(
                body=each.body._replace(hazards=(), ticked=()), zone="", acted=False, initiative=()
            )
            for each in newcomers
        ]
        table.run(self.arrive(plain))
        return cast | dict(zip(list(table.combatants)[len(present) :], newcomers, strict=True))


def _joined(
    table: Table, ours: tuple[T, ...], theirs: tuple[T, ...], name: Callable[[T], str]
) -> tuple[T, ...]:
    """As when they are typed, one with a name in use takes the other's place."""
    joined = {fold(name(each)): each for each in ours}
    for each in theirs:
        if joined.get(fold(name(each)), each) != each:
            table.log(f"This fight's {name(each)} takes the place of the one before", "note")
        joined[fold(name(each))] = each
    return tuple(joined.values())


def _add_rules(table: Table, prepared: Encounter) -> None:
    now = table.encounter
    ours = {each.name for each in now.tallies}
    tallies = tuple(each for each in prepared.tallies if each.name not in ours)
    counts = now.counts
    for kind in (*tallies, *counters.uses(prepared.abilities, personal=False)):
        counts = with_pool(counts, kind, prepared.pool(kind))
    table.change(
        timers=_joined(table, now.timers, prepared.timers, lambda each: each.label),
        abilities=_joined(table, now.abilities, prepared.abilities, lambda each: each.name),
        tables=_joined(table, now.tables, prepared.tables, lambda each: each.name),
        tallies=now.tallies + tallies,
        counts=counts,
    )
    now = table.encounter
    counters.check_number(len(now.abilities), limits.ABILITIES, "abilities")
    counters.check_number(len(now.tables), limits.TABLES, "tables")
    counters.check_number(len(now.tallies), limits.TALLIES, "tallies")


def _typed(hazard: Hazard) -> phases.Typed:
    values = hazard.typed_values().items()
    return tuple((name, tuple(each) if isinstance(each, list) else each) for name, each in values)


def _start_hazards(table: Table, prepared: Encounter, cast: dict[str, Combatant]) -> None:
    """The scene's, then each combatant's own, which a zone's doesn't replace, then the zones'."""

    def expose(id: str, hazard: Hazard) -> None:
        if not table.combatants[id].dead:
            table.act(id, partial(phases.expose, hazard=hazard, typed=_typed(hazard)))

    for hazard in (each.afresh() for each in prepared.scene):
        typed, campaign = _typed(hazard), table.encounter.campaign
        old = not hazard.starts_in and phases.running_among(table.encounter.scene, hazard.identity)
        if old:
            table.change(campaign=campaign._replace(covered=(*campaign.covered, old)))
        scene.begin(table, old.retyped(dict(typed), prepared.ruleset) if old else hazard, typed)
    for id, who in cast.items():
        for hazard in (each for each in who.body.hazards if not each.from_zone):
            if not hazard.scene:
                expose(id, hazard.afresh())
            elif _typed(hazard) not in map(_typed, prepared.scene):
                expose(id, hazard.afresh().changed(scene=True))
    for zone in prepared.zones:
        if zone.note:
            noted = zones.made(table, zone.name)._replace(note=zone.note)
            others = table.encounter.zones
            table.change(zones=tuple(noted if z.name == noted.name else z for z in others))
        for hazard in (each.afresh() for each in zone.hazards):
            zones.begin(table, zone.name, hazard, _typed(hazard))
    for id, who in cast.items():
        if who.zone:
            zones.move(table, id, who.zone)


def with_party(draft: Encounter, campaign: Encounter, arrive: Arrive) -> Encounter:
    """The draft as `begin` would bring it to a campaign's party, and still with nothing rolled."""
    party = (each for each in campaign.combatants if each.pc or each.side == PARTY)
    bare = replace(
        campaign,
        options=campaign.options.changed(draft=True),
        combatants=tuple(each.apart(lasting.goes_along) for each in party),
        scene=(),
        zones=(),
        timers=(),
        abilities=(),
    )
    bringing = Beginning(draft.name, draft, arrive, ends_a_draft=False)
    return step(bare, bringing, TableDice(blind=True)).encounter
