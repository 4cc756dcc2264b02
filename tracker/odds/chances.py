"""What any command is likely to do to each combatant. It sees none of the dice to come."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import mul
from typing import Any, NamedTuple

from tracker.core.deadline import Progress, unwatched
from tracker.core.errors import CannotTell, contained
from tracker.odds import at_the_table, coasting
from tracker.odds.at_the_table import Tables, needs_a_table
from tracker.odds.branching import Known
from tracker.odds.forecast import question
from tracker.odds.journey import Journey
from tracker.odds.outcomes import Follower, Outcomes, share
from tracker.play import phases
from tracker.play.abilities.chance_rolls import Opposing, Rolling
from tracker.play.abilities.moving import Moving
from tracker.play.abilities.using import Using
from tracker.play.roller import TableDice
from tracker.play.strikes import Attacking
from tracker.play.table import Command, Table
from tracker.play.timeline import PassTime
from tracker.play.timers import RollingTimes
from tracker.play.victim import Rule
from tracker.rules.stats import DEAD, Track
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View


class Chance(NamedTuple):
    down: float
    dead: float
    conditions: dict[str, float]
    """Those that could be newly held at the end."""
    hazards: dict[str, float]
    """The same, for hazards that are announced."""
    mean: dict[Track, float]
    lost: dict[Track, float]
    """The average fall of each maximum."""
    hit: float | None = None
    samples: int | None = None
    wins: float | None = None
    ended: tuple[tuple[str, float], ...] = ()
    """The conditions that could be gone at the end."""


Chances = list[tuple[Combatant, Chance | None]]
"""For each who could be affected. None where there are too many possibilities even to sample."""


def chances(encounter: Encounter, command: Command, progress: Progress = unwatched) -> Chances:
    with contained("A rule"):
        if isinstance(command, Attacking | Using | Moving | Rolling | Opposing):
            return _of_groups(encounter, command, progress)
        if isinstance(command, PassTime):
            return _of_time(encounter, command, progress)
        if isinstance(command, RollingTimes):
            return _mixed([(chances(encounter, c, progress), p) for c, p in command.ways()])
        tracer = _Tracer(encounter, TableDice(blind=True), progress)
        tracer.run(command)
        found: Chances = []
        for id, (now, who, rules) in tracer.traced.items():
            follower = Follower(now, who, progress)
            outcomes = follower.after_rules(rules)
            if follower.explorer.met_an_effect or needs_a_table(now, who):
                work = partial(_after, command, who)
                outcomes, _ = at_the_table.following(encounter, [id], work, progress)
            found.append((who, _summed_up(now, encounter.find(id) or who, who, outcomes)))
        return found


def _mixed(ways: list[tuple[Chances, float]]) -> Chances:
    """Of several commands, one of which will be played."""
    weights = [weight for _, weight in ways]

    def mean(values: Sequence[float]) -> float:
        return values[0] if len(set(values)) == 1 else math.fsum(map(mul, values, weights))

    def means(maps: Sequence[Mapping[Any, float]]) -> dict[Any, float]:
        return {key: mean([each.get(key, 0) for each in maps]) for one in maps for key in one}

    nothing = Chance(0, 0, {}, {}, {}, {})
    by_id = [{who.id: chance for who, chance in found} for found, _ in ways]
    mixed: Chances = []
    for id, who in {who.id: who for found, _ in ways for who, _ in found}.items():
        known = [chance for each in by_id if (chance := each.get(id, nothing))]
        if len(known) < len(ways):
            mixed.append((who, None))
            continue
        down, dead, conditions, hazards, harm, lost, *_ = zip(*known, strict=True)
        chance = Chance(
            mean(down), mean(dead), means(conditions), means(hazards), means(harm), means(lost)
        )
        samples = min(filter(None, (each.samples for each in known)), default=None)
        mixed.append((who, chance._replace(samples=samples)))
    return mixed


class _Tracer(Table):
    """Notes the rules that a command would run on each combatant, and runs none."""

    shares_dice = False

    def __init__(self, encounter: Encounter, dice: TableDice, progress: Progress) -> None:
        super().__init__(encounter, dice, progress)
        self.traced: dict[str, tuple[Encounter, Combatant, list[Rule]]] = {}

    def act(self, id: str, *rules: Rule, **for_the_log: Any) -> None:
        if rules and id in self.combatants:
            self.traced.setdefault(id, (self.encounter, self.combatants[id], []))[2].extend(rules)


def _after(command: Command, who: Combatant, tables: Tables) -> tuple[Outcomes, float]:
    """Where a step leaves someone, and the chance that it hits them."""
    at_the_table.play(tables, command)
    hits = [(who.id in table.hit, chance) for table, chance in tables.each()]
    hit = share([chance for was_hit, chance in hits if was_hit], len(hits))
    return at_the_table.outcomes(tables, who), hit


def _of_groups(
    encounter: Encounter,
    command: Attacking | Using | Moving | Rolling | Opposing,
    progress: Progress,
) -> Chances:
    """Whoever acts comes last, and only if it can do anything to them."""
    known, groups = Known(), command.groups
    attacks = isinstance(command, Attacking) or (
        isinstance(command, Using) and command.ability.attacks
    )
    found: dict[str, tuple[Combatant, Chance | None]] = {}

    def report(_: float) -> None:
        progress(len(found) / len(groups))

    for group in groups:
        if group[0] in found or (who := encounter.find(group[0])) is None:
            continue
        work = partial(_after, command, who)
        outcomes, hit = at_the_table.following(encounter, group, work, report, known)
        chance = _summed_up(encounter, who, who, outcomes)
        if isinstance(command, Opposing):
            found[who.id] = who, chance._replace(wins=hit)
        elif len(group) > 1:
            found[who.id] = who, chance._replace(hit=hit if attacks else None)
        elif set(outcomes.bodies) != {who.body} or isinstance(command, Rolling):
            found[who.id] = who, chance
    return list(found.values())


def _of_time(encounter: Encounter, time: PassTime, progress: Progress) -> Chances:
    views = (View[Any](encounter, who) for who in encounter.combatants)
    affected = [
        view.who
        for view in views
        if view.who.changes_with_time
        or phases.has_turn_business(view)
        or (needs_a_table(encounter, view.who, time.seconds) and not view.dead)
    ]
    known: dict[object, Chance | None] = {}
    found: Chances = []

    def report(part: float) -> None:
        progress((len(found) + part) / len(affected))

    for who in affected:
        if (
            asked := (question(encounter, who, None, time.seconds), who.id == encounter.turn)
        ) not in known:
            try:
                known[asked] = _summed_up(
                    encounter, who, who, _journey(encounter, who, time, report)
                )
            except CannotTell:
                known[asked] = None
        found.append((who, known[asked]))
    return found


def _journey(encounter: Encounter, who: Combatant, time: PassTime, progress: Progress) -> Outcomes:
    if not (needs_a_table(encounter, who, time.seconds) or encounter.ruleset.acts_on_turns):
        return Journey(encounter, who, time, progress).outcomes()

    def work(tables: Tables) -> Outcomes:
        if isinstance(tables, coasting.Coasting):
            tables.do(time)
        else:
            at_the_table.pass_time(tables, time)
        return at_the_table.outcomes(tables, who)

    return coasting.following(encounter, who, time.seconds, work, progress)


def _summed_up(
    encounter: Encounter, before: Combatant, who: Combatant, outcomes: Outcomes
) -> Chance:
    old: View[Any] = View(encounter, before)
    ends = [(View[Any](encounter, who._replace(body=b)), p) for b, p in outcomes.bodies.items()]

    def newly(names: Callable[[View[Any]], list[str]]) -> dict[str, float]:
        had, found = names(old), defaultdict(list)
        for end, chance in ends:
            for name in dict.fromkeys(names(end)):
                found[name].append(chance)
        return {name: share(each, len(ends)) for name, each in found.items() if name not in had}

    return Chance(
        share([chance for end, chance in ends if end.down], len(ends)),
        share([chance for end, chance in ends if end.dead], len(ends)),
        {name: each for name, each in newly(View.condition_names).items() if name != DEAD},
        newly(
            lambda view: [each.name for each in view.hazards if each.news and not each.starts_in]
        ),
        {
            track: math.fsum((end.taken(track) - old.taken(track)) * chance for end, chance in ends)
            for track in ends[0][0].tracks
        },
        {
            track: math.fsum(
                ((old.maximum(track) or 0) - (end.maximum(track) or 0)) * p for end, p in ends
            )
            for track in ends[0][0].tracks
        },
        samples=outcomes.samples,
        ended=tuple(
            (name, share(gone, len(ends)))
            for name in dict.fromkeys(each.name for each in old.conditions)
            if (gone := [chance for end, chance in ends if not end.has(name)])
        ),
    )
