"""The exact odds of being down and dead after each coming round."""

from functools import partial
from typing import NamedTuple

from tracker.core.clock import ROUND
from tracker.core.deadline import Progress, unwatched
from tracker.core.errors import contained
from tracker.odds import at_the_table, coasting
from tracker.odds.at_the_table import FORECAST, Tables, needs_a_table
from tracker.odds.branching import surroundings
from tracker.odds.outcomes import share
from tracker.odds.spread import Spread
from tracker.play import phases, turns
from tracker.play.abilities import aftermath
from tracker.play.phases import Phase
from tracker.play.table import Command, Table
from tracker.play.timeline import PassTime
from tracker.rules.stats import DEAD
from tracker.state.encounter import Combatant, Encounter


class Odds(NamedTuple):
    """The chances after each coming round. 0 and 1 mean impossible and certain."""

    down: tuple[float, ...]
    dead: tuple[float, ...]
    samples: int | None = None
    """How many plays they are from, if they are not exact."""

    def as_json(self) -> dict[str, object]:
        return {name: value for name, value in self._asdict().items() if value is not None}


def question(
    encounter: Encounter, who: Combatant, first: Phase | None = None, within: int = FORECAST
) -> tuple[object, ...]:
    """All that a forecast depends on. Equal questions have equal answers."""
    if needs_a_table(encounter, who, within):
        others = tuple(encounter.find(id) for id in sorted(who.holders))
        return surroundings(encounter), who, others, first
    on_turns = encounter.ruleset.acts_on_turns
    acted = who.acted and (on_turns or first is not None), on_turns and who.id == encounter.turn
    zone = encounter.zone(who.zone) if any(each.lasts for each in who.body.hazards) else None
    return encounter.ruleset, encounter.options, who.stats, who.body, who.pc, first, acted, zone


def forecast(
    encounter: Encounter,
    who: Combatant,
    rounds: int,
    *,
    first: Phase | None = None,
    progress: Progress = unwatched,
) -> Odds:
    """The odds if nobody acts, after a command's rule if one comes `first`. May be `CannotTell`."""
    with contained("A rule"):
        alone = not needs_a_table(encounter, who, rounds * ROUND)
        if alone and (odds := _alone(encounter, who, rounds, first, progress)):
            return odds
        work = partial(_at_the_table, who, rounds, first)
        return coasting.following(encounter, who, rounds * ROUND, work, progress)


def _alone(
    encounter: Encounter, who: Combatant, rounds: int, first: Phase | None, progress: Progress
) -> Odds | None:
    """None if their rules turn out to reach beyond them."""
    down, dead = [], []
    spread = Spread(encounter, who, rounds * ROUND, progress)
    states = spread.start(who.body)
    if first:
        states = spread.apply(first, states)
    spread.explorer.victim.who = who._replace(acted=False)
    states = spread.follow(phases.all_held, states)
    parts = ["end"] if who.id == encounter.turn else [] if who.acted else ["start", "end"]
    for round in range(rounds):
        spread.done = round / rounds
        states = spread.round(states) if round else spread.round(states, parts)
        if spread.explorer.met_an_effect:
            return None
        down.append(spread.chance(states, encounter.ruleset.felling))
        dead.append(spread.chance(states, {DEAD}))
    return Odds(tuple(down), tuple(dead))


def _at_the_table(who: Combatant, rounds: int, first: Phase | None, tables: Tables) -> Odds:
    def do_first(table: Table) -> None:
        table.act(who.id, *filter(None, [first]))

    at_the_table.play(tables, do_first)
    holds = next(tables.each())[0].encounter.options.tick_timing == "turn"
    down, dead = [], []
    for _ in range(rounds):
        tables.do(PassTime(ROUND, narrative=False, force=True))
        if holds:
            tables.do(_make_held_ticks)
        ends = list(at_the_table.views(tables, who))
        down.append(share([chance for view, chance in ends if view.down], len(ends)))
        dead.append(share([chance for view, chance in ends if view.dead], len(ends)))
    return Odds(tuple(down), tuple(dead), tables.samples)


def _make_held_ticks(table: Table) -> list[Command]:
    turns.release_all(table)
    return [aftermath.settle]
