"""One combatant's hazards over time: attaching, ticking and ending.

Play and odds both pass time by running the phases that `of_moment` lists.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.core import daytime
from tracker.core.clock import ROUND
from tracker.play import fading, pauses
from tracker.play.idle import is_idle, keeps_plain_time
from tracker.play.victim import Victim
from tracker.rules.stats import TurnRule
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.shelter import Shelter
from tracker.state.encounter import Zone
from tracker.state.view import View

Typed = tuple[tuple[str, Any], ...]
"""The keys and values that the GM gave. Only these change a hazard that is running."""


class Phase(NamedTuple):
    """A part of a moment. Odds merge equal states after each."""

    rule: Callable[..., Any]
    arguments: tuple[Any, ...]
    about: str = ""
    """The identity of the running hazard that it concerns, if it concerns one."""

    def __call__(self, victim: Any, /) -> Any:
        return self.rule(victim, *self.arguments)


def expose(victim: Victim[Any], hazard: Hazard, typed: Typed, by_itself: bool = False) -> None:
    """Attach a hazard as the GM does: now or later, or as new values for one that runs.

    One that comes `by_itself`, or from a zone, makes no second tick in a round.
    """
    running = victim.find(hazard.identity) if hazard.ongoing else None
    # The GM's setting-up is secret: it may hold a schedule.
    victim.turn_to("", private=True)
    if victim.source and victim.source.sustained:
        hazard = hazard.changed(held_by=victim.source.user, held_with=victim.source.name)
    if hazard.kept_off_by(victim.stats.immune):
        victim.say(f"immune to {hazard.name}")
    elif hazard.starts_in:
        victim.hazards = (*victim.hazards, hazard)
        if not (hazard.scene or hazard.from_zone):  # each of those has one line for everyone
            victim.say(hazard.summary() + hazard.timing())
    elif running and hazard.from_zone and not running.from_zone:
        victim.say(f"keeps the {running.name} that they have, in place of the zone's")
    elif running:
        new = running.retyped(dict(typed), victim.ruleset)
        if hazard.scene:
            new = new.changed(scene=True, from_zone=False)
        elif isinstance(hazard, Shelter) and not hazard.from_zone:
            new = new.changed(scene=False, from_zone=False)  # their own, to take along
        victim.swap(running, new)
        before, after = (each.summary() + each.timing() for each in (running, new))
        if before != after:
            victim.say(f"{before} becomes {after}")
    else:
        # A hazard that rolls at once introduces itself with that roll.
        rolls_now = hazard.ticks_on_attaching and not hazard.lasts
        paused = victim.why_paused(hazard)
        if hazard.ongoing and not (rolls_now or hazard.news or hazard.scene or paused):
            victim.say(f"{hazard.summary()} begins{hazard.timing()}")
        cause = "" if hazard.news and not hazard.ticks_on_attaching else hazard.name
        victim.turn_to("" if paused else cause, secret=hazard.secret_identity)
        victim.attach(hazard, once_a_round=by_itself or hazard.from_zone)
    pauses.review(victim)


def end(
    victim: Victim[Any], hazard: Hazard, *, quietly: bool = False, timed_out: bool = False
) -> None:
    # The end of a shelter, just before, may have changed this hazard or killed them.
    hazard = (None if hazard.starts_in else victim.find(hazard.identity)) or hazard
    if victim.dead:
        return
    victim.swap(hazard, None)
    victim.turn_to("", private=bool(hazard.starts_in), secret=hazard.secret_identity)
    if not quietly:
        text = f"{hazard.name} {'is called off' if hazard.starts_in else 'ends'}"
        private = isinstance(hazard, Shelter) and not hazard.may_be_named
        victim.log(text, "private" if private else "fact")
    if hazard.ticking:
        pauses.stop(victim, hazard)
    elif isinstance(hazard, Shelter):
        pauses.review(victim, timed_out=timed_out)


def shelters_last(hazards: Iterable[Hazard]) -> list[Hazard]:
    """The order to end them in, so that nothing begins again only to end."""
    return sorted(hazards, key=lambda each: isinstance(each, Shelter))


def running_among(hazards: Sequence[Hazard], identity: str) -> Hazard | None:
    return next((h for h in hazards if h.identity == identity and not h.starts_in), None)


def hand_over(
    victim: Victim[Any], old: Hazard, zone: Zone | None, *, quietly: bool, timed_out: bool = False
) -> None:
    """End a copy, unless their zone has that kind: then it keeps its counts, with those values."""
    theirs = zone and not old.starts_in and running_among(zone.hazards, old.identity)
    if victim.dead or not (zone and theirs):
        end(victim, old, quietly=quietly, timed_out=timed_out)
        return
    old = victim.find(old.identity) or old
    counts = {each.field: getattr(old, each.field) for each in old.declared() if each.count}
    wait = max(ROUND, old.next_tick + theirs.interval() - old.interval())
    skip_last = timed_out and theirs.ticks_on_attaching and theirs.lasts is not None
    marks = {"scene": False, "from_zone": True, "skip_last": skip_last, "next_tick": wait}
    new = theirs.changed(**counts | marks)
    victim.swap(old, new)
    victim.turn_to("", private=True)
    victim.say(f"{new.summary()}{new.timing()} goes on in @{zone.name}")
    pauses.review(victim, timed_out=timed_out)


def next_tick(victim: View[Any], hazard: Hazard) -> int | None:
    """The narrative seconds until a running hazard can next do anything."""
    if not hazard.ticking or hazard.ticks_on_turn or is_idle(victim, hazard):
        return None
    return hazard.due(victim)


def due(victim: View[Any], narrative: bool) -> int | None:
    """Seconds until something next happens to this combatant, if anything will."""
    times: list[int | None] = []
    for hazard in victim.hazards:
        if hazard.starts_in:
            times.append(hazard.starts_in)
        elif not narrative:
            return ROUND
        else:
            times += [next_tick(victim, hazard), hazard.lasts]
            times += [daytime.until(each, victim.encounter.time) for each in hazard.hours or ()]
    times += [each.left for each in victim.conditions]
    soonest = min((time for time in times if time is not None), default=None)
    return None if soonest is None else max(ROUND, soonest + -soonest % ROUND)


def of_moment(victim: View[Any], seconds: int, narrative: bool) -> tuple[Phase, ...]:
    """What a moment holds, in order. It is fixed first, so a new hazard waits for the next."""
    return _of_moment(victim.hazards, seconds, narrative, victim.options.tick_timing)


@lru_cache(maxsize=1024)
def _of_moment(
    hazards: tuple[Hazard, ...], seconds: int, narrative: bool, timing: str
) -> tuple[Phase, ...]:
    aging = Phase(fading.age_conditions, (seconds,))
    if narrative or timing == "round":
        return aging, *_of_hazards(hazards, seconds, narrative)
    first = [each for each in hazards if not _at_turn_end(each)]
    last = [each for each in hazards if _at_turn_end(each)]
    return aging, *_of_hazards(first, seconds, False), *_of_hazards(last, seconds, False)


def holding(seconds: int) -> tuple[Phase, ...]:
    """A new round in which the hazards wait for the combatant's turn."""
    return Phase(fading.age_conditions, (seconds,)), Phase(_hold, (seconds,))


def held(victim: View[Any], *, at_end: bool) -> tuple[Phase, ...]:
    """What has been held back for the start, or the end, of a turn."""
    chosen = [h for h in victim.hazards if h.tick_held and _at_turn_end(h) == at_end]
    if not chosen:
        return ()
    freed = [each.changed(tick_held=False) for each in chosen]
    return Phase(_release, (at_end,)), *_of_hazards(freed, ROUND, narrative=False)


def all_held(victim: View[Any]) -> tuple[Phase, ...]:
    return *held(victim, at_end=False), *held(victim, at_end=True)


def of_turn(victim: View[Any], at: str) -> tuple[Phase, ...]:
    """What the `start` or the `end` of a turn brings, whether or not the turn is taken."""
    plan = [Phase(_turn_rule, (each,)) for each in victim.ruleset.turn_rules if each.at == at]
    plan += [
        Phase(_tick_on_turn, (each.identity,), each.identity)
        for each in victim.hazards
        if each.ticks_on_turn == at and each.ticking
    ]
    tested = [each for each in victim.conditions if each.test]
    if at == "start":
        return (*plan, Phase(fading.arm_tests, ())) if tested else tuple(plan)
    return *plan, *(Phase(fading.shake_off, (each,)) for each in tested if each.testing)


def has_turn_business(victim: View[Any]) -> bool:
    """Whether the start or the end of a turn can do anything to them as they are."""
    return not victim.dead and (
        any(each.test for each in victim.conditions)
        or any(each.ticks_on_turn and each.ticking for each in victim.hazards)
        or any(each.applies(victim) for each in victim.ruleset.turn_rules)
    )


def _turn_rule(victim: Victim[Any], rule: TurnRule) -> None:
    if not victim.dead and rule.applies(victim):
        victim.turn_to(rule.cause)
        rule.apply(victim)


def _tick_on_turn(victim: Victim[Any], identity: str) -> None:
    if (hazard := victim.find(identity)) and hazard.ticking:
        victim.turn_to(hazard.name, secret=hazard.secret_identity)
        hazard.tick(victim)


def _at_turn_end(hazard: Hazard) -> bool:
    return hazard.ticks_at_turn_end and not hazard.starts_in


def _of_hazards(hazards: Sequence[Hazard], seconds: int, narrative: bool) -> list[Phase]:
    running = [each for each in hazards if not each.starts_in]
    ticking = (each for each in running if each.ticking)
    plan = [Phase(_tick, (each.identity, seconds, narrative), each.identity) for each in ticking]
    timed = shelters_last(each for each in running if each.lasts)
    plan += [Phase(_age_hazard, (each.identity, seconds), each.identity) for each in timed]
    if any(each.hours for each in running):  # after the tick that falls due at their very end
        plan.append(Phase(pauses.review, ()))
    # Soonest first, so that a countdown never lands on an equal entry that has yet to move.
    scheduled = sorted((h for h in hazards if h.starts_in), key=lambda h: h.starts_in or 0)
    return plan + [Phase(_approach, (each, seconds)) for each in scheduled]


def _hold(victim: Victim[Any], seconds: int) -> None:
    victim.hazards = tuple(
        each.changed(starts_in=each.starts_in - seconds)
        if each.starts_in and each.starts_in > seconds
        else each.changed(tick_held=True, starts_in=each.starts_in and ROUND)
        for each in victim.hazards
    )


def _release(victim: Victim[Any], at_end: bool) -> None:
    victim.hazards = tuple(
        each.changed(tick_held=False) if _at_turn_end(each) == at_end else each
        for each in victim.hazards
    )


def _tick(victim: Victim[Any], identity: str, seconds: int, narrative: bool) -> None:
    hazard = victim.find(identity)
    if not hazard or hazard.ticks_on_turn or hazard.paused:
        return
    if hazard.skip_last and hazard.lasts and hazard.lasts <= seconds:
        return
    if narrative and seconds >= hazard.next_tick and keeps_plain_time(hazard):
        # Ticks may have been skipped on the way here. Those to come keep their times.
        wait = (hazard.next_tick - seconds) % hazard.interval()
        if wait or is_idle(victim, hazard):
            victim.update(hazard, next_tick=wait or hazard.interval())
            return
    if victim.lines is not None:
        victim.turn_to(hazard.name, secret=hazard.secret_identity)
    hazard.elapse(victim, seconds, narrative)


def _age_hazard(victim: Victim[Any], identity: str, seconds: int) -> None:
    hazard = victim.find(identity)
    if hazard and hazard.lasts:
        if hazard.lasts > seconds:
            victim.update(hazard, lasts=hazard.lasts - seconds)
        else:
            zone = None if hazard.from_zone else victim.encounter.zone(victim.who.zone)
            ticked = victim.ticked
            # The end of a player character's shelter is news, which has its own entry.
            quietly = hazard.scene or (victim.pc and isinstance(hazard, Shelter))
            hand_over(victim, hazard, zone, quietly=quietly, timed_out=True)
            if hazard.skip_last:
                victim.ticked = ticked


def _approach(victim: Victim[Any], hazard: Hazard, seconds: int) -> None:
    if hazard not in victim.hazards or not hazard.starts_in:
        return
    if hazard.starts_in > seconds:
        victim.swap(hazard, hazard.changed(starts_in=hazard.starts_in - seconds))
    else:
        victim.swap(hazard, None)
        started, typed = hazard.starting()
        expose(victim, started, tuple(typed.items()), by_itself=True)
