"""The end of a fight: the foes go, the party stays, and the log gets a summary."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from tracker.core.clock import HOUR, ROUND
from tracker.core.text import aside, fold, listing, plural
from tracker.play import phases
from tracker.play.places import scene, zones
from tracker.play.table import Table
from tracker.play.telling import score as scores
from tracker.play.victim import Victim
from tracker.rules.verbs.hazards import TIMING, Hazard
from tracker.rules.verbs.shelter import Shelter
from tracker.state import lasting
from tracker.state.campaign import Score, Sums, added
from tracker.state.encounter import NOBODY, PARTY, Combatant, Encounter
from tracker.state.log import Entry
from tracker.state.view import View


def _mark(place: str, hazard: Hazard, now: Encounter) -> str:
    """A stage that is yet to come is told from the others of its kind by its moment."""
    moment = f" at {now.seconds + hazard.starts_in}" if hazard.starts_in else ""
    return f"{place} {hazard.identity}{moment}"


def surroundings(now: Encounter) -> dict[str, str]:
    """All that a fight may bring with it besides combatants: its mark, and its name."""
    found = {_mark("scene", each, now): each.name for each in now.scene}
    for zone in now.zones:
        found[place := f"@{fold(zone.name)}"] = f"@{zone.name}"
        found |= {_mark(place, each, now): f"{each.name} in @{zone.name}" for each in zone.hazards}
    found |= {f"timer {fold(each.label)}": each.label for each in now.timers}
    return found | {f"ability {fold(each.name)}": each.name for each in now.abilities}


def staying(now: Encounter) -> set[str]:
    """The marks of what was there before the fight. A stage that has begun since is included."""
    marks = set(now.campaign.before)
    for mark in now.campaign.before:
        running, _, moment = mark.rpartition(" at ")
        if moment.isdecimal() and int(moment) <= now.seconds:
            marks.add(running)
    return marks


def troubles(view: View[Any]) -> Iterator[str]:
    """Why someone can't be left as they are while hours pass."""
    kinds, name = view.ruleset.condition_kinds, view.who.name
    for each in view.condition_names():
        if each in kinds and kinds[each].dying:
            yield f"{name} is {each.capitalize()}"
    for hazard in filter(lasting.goes_along, view.hazards):
        if _is_quick(hazard, view):
            yield f"{name} has {hazard.name}"


def _is_quick(hazard: Hazard, view: View[Any]) -> bool:
    """One with a slower pace of its own has no interval to show it, so ask a new one too."""
    if isinstance(hazard, Shelter) or hazard.paused:
        return False
    if hazard.lasting and hazard.next_tick > ROUND:
        return False
    dues = (each.due(view) for each in (hazard, hazard.afresh()))
    return hazard.interval() == ROUND and all(due is not None and due < HOUR for due in dues)


def earned(now: Encounter, staying_ids: Collection[str]) -> Sums:
    sums = now.campaign.score.earned
    for who in (each for each in now.combatants if each.id not in staying_ids):
        sums = added(sums, scores.worth(View(now, who)))
    return sums


def clear_turns(table: Table) -> None:
    table.change(round=1, turn=None, pc_went_last=None)
    for id in table.combatants:
        table.edit(id, acted=False, initiative=())


@dataclass(frozen=True)
class Finishing:
    """The command of `finish`."""

    stay: Collection[str]
    written: Callable[[Encounter], str]
    """An encounter as text, for the journal."""

    def __call__(self, table: Table) -> None:
        now = table.now()
        if table.logs:
            table.entries.append(self._summary(table, now))
        for id in [each for each in table.combatants if each not in self.stay]:
            table.remove(id)
        clear_turns(table)
        for id in table.combatants:
            table.act(id, _after_the_fight)
        _end_surroundings(table, staying(now))
        for id in (NOBODY.id, *table.combatants):
            if changes := table.refill(id, "fight"):
                table.log(", ".join(changes), who=table.who(id))
        before = tuple(surroundings(table.encounter))
        campaign = now.campaign._replace(fight="", before=before, covered=(), score=Score())
        table.change(campaign=campaign._replace(fights=campaign.fights + 1))

    def _summary(self, table: Table, now: Encounter) -> Entry:
        score, number = now.campaign.score, now.campaign.fights + 1
        title = now.campaign.fight or (now.name if number == 1 else f"Fight {number}")
        party = [each for each in now.combatants if each.side == PARTY]
        gains = listing(f"{total:,} {what}" for what, total in earned(now, self.stay))

        def text(name: str, fell: tuple[str, ...], harm: str) -> str:
            fallen = aside(listing(fell, most=12), "{} fell") or "Nobody fell"
            parts = [f"{name} is over after {plural(now.round, 'round')}", fallen, harm]
            return ". ".join(filter(None, [*parts, aside(gains, "The party earns {}")]))

        # The players get no harm dealt, which would give away a foe's numbers.
        seen = scores.harm(now, (each for each in party if _is_seen(each)), took=score.taken)
        harm = scores.harm(now, party, dealt=score.dealt, took=score.taken)
        return table.entry(
            text(title, tuple(dict.fromkeys(score.fell + score.fell_unseen)), harm), "warning"
        )._replace(
            part="finish",
            told=text("The fight", score.fell, seen),
            fight=number,
            title=title,
            day=now.day,
            stood=self.written(now),
        )


def _is_seen(who: Combatant) -> bool:
    return who.pc and not who.hidden


def _after_the_fight(victim: Victim[Any]) -> None:
    for hazard in victim.hazards:
        if hazard.held_by:
            phases.end(victim, hazard)
    over = lasting.fleeting(victim.who, victim.ruleset)
    victim.turn_to("")
    for name in dict.fromkeys(each.name for each in over):
        if lost := [each for each in victim.conditions if each in over and each.name == name]:
            victim.shed(lost)


def _end_surroundings(table: Table, stays: set[str]) -> None:
    now = table.encounter

    def goes(place: str) -> Callable[[Hazard], bool]:
        return lambda hazard: _mark(place, hazard, now) not in stays

    for id, who in table.combatants.items():
        ends = (goes("scene"), goes(f"@{fold(who.zone)}"))
        table.combatants[id] = who.with_hazards(_as_caught(h, *ends) for h in who.body.hazards)
    if any(map(goes("scene"), now.scene)):  # first, so that no zone's shelter lets it in again
        scene.end(table, goes("scene"))
    for zone in now.zones:
        place = f"@{fold(zone.name)}"
        if any(map(goes(place), zone.hazards)):
            zones.end(table, zone, goes(place))
        for id in (id for id, who in table.combatants.items() if who.zone == zone.name):
            if place not in stays:
                table.edit(id, zone="")
    for old in now.campaign.covered:
        _uncover(table, old)
    timers = tuple(each for each in now.timers if f"timer {fold(each.label)}" in stays)
    for timer in (each for each in now.timers if each not in timers):
        table.log(f"Timer stopped: {timer.label}")
    abilities = tuple(each for each in now.abilities if f"ability {fold(each.name)}" in stays)
    spent = {
        kind.name for each in now.abilities if each not in abilities if (kind := each.counter())
    }
    table.change(
        timers=timers,
        abilities=abilities,
        counts=tuple(each for each in now.counts if each[0] not in spent),
        zones=tuple(z for z in table.encounter.zones if f"@{fold(z.name)}" in stays),
    )


def _as_caught(
    hazard: Hazard, scenes: Callable[[Hazard], bool], zones: Callable[[Hazard], bool]
) -> Hazard:
    """A lasting hazard becomes their own, when the place that gave it is no more."""
    ends = (hazard.scene and scenes(hazard)) or (hazard.from_zone and zones(hazard))
    return hazard.as_own() if ends and lasting.goes_along(hazard) and hazard.ticking else hazard


def _uncover(table: Table, old: Hazard) -> None:
    """Give the scene's hazard, and its copies, the values that it had before the fight."""
    fields = (each.field for each in old.typed_keys() if each.name not in (*TIMING, "secret"))
    values = {field: getattr(old, field) for field in fields}

    def back(hazard: Hazard) -> Hazard:
        if hazard.identity != old.identity or hazard.starts_in:
            return hazard
        wait = max(ROUND, hazard.next_tick + old.interval() - hazard.interval())
        return hazard.changed(**values, next_tick=wait)

    if phases.running_among(table.encounter.scene, old.identity):
        table.change(scene=tuple(map(back, table.encounter.scene)))
        for id, who in table.combatants.items():
            table.combatants[id] = who.with_hazards(
                back(each) if each.scene else each for each in who.body.hazards
            )
        table.log(f"Scene: {old.summary()} again")
