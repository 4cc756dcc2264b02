"""Conditions that end by themselves: with time, or with a Test."""

from collections.abc import Sequence
from typing import Any

from tracker.play.victim import Victim
from tracker.rules.trials import Trial
from tracker.state.encounter import NOBODY, Condition


def expire(victim: Victim[Any], over: Sequence[Condition], kept: Sequence[Condition]) -> None:
    """End conditions whose time is up. One that lay over its like leaves that as it was."""
    victim.become(kept)
    for each in {each.cause: each for each in over}.values():
        kind = victim.ruleset.condition_kinds.get(each.name)
        if kind and kind.on_expiry and not (victim.dead or victim.has(*each.cause)):
            victim.turn_to(each.name.capitalize(), secret=each.secret)
            kind.on_expiry(victim)


def age_conditions(victim: Victim[Any], seconds: int) -> None:
    victim.ticked = ()
    if not any(each.left for each in victim.conditions):
        return
    over = [each for each in victim.conditions if each.left and each.left <= seconds]
    kept = [
        each._replace(left=each.left - seconds) if each.left else each
        for each in victim.conditions
        if each not in over
    ]
    expire(victim, over, kept)


def arm_tests(victim: Victim[Any]) -> None:
    victim.become(each._replace(testing=bool(each.test)) for each in victim.conditions)


def shake_off(victim: Victim[Any], condition: Condition) -> None:
    if condition in victim.conditions:
        victim.turn_to(condition.name.capitalize(), secret=condition.secret)
        holder = victim.encounter.find(condition.held_by) or NOBODY
        cause = next((each for each in holder.abilities if each.name == condition.held_with), None)
        if victim.test(condition.test, condition.dn, Trial(cause=cause)):
            victim.shed([condition])
