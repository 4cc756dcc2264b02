"""A hazard that is attached but held off, and its beginning again.

`View.why_paused` says whether a hazard should be paused, and `review` makes it so.
"""

from contextlib import suppress
from typing import Any

from tracker.core.clock import ROUND
from tracker.play.actor import Halt
from tracker.play.victim import PAUSED, Victim
from tracker.rules.verbs.hazards import ASLEEP, Hazard
from tracker.state import doses


def review(victim: Victim[Any], *, timed_out: bool = False) -> None:
    """Pause and resume hazards, after a change to anything that holds them off.

    `timed_out` is for a shelter whose `for=` has run out.
    """
    for identity in [each.identity for each in victim.hazards if not each.starts_in]:
        hazard = victim.find(identity)
        if hazard is None or (why := victim.why_paused(hazard)) == hazard.paused:
            continue
        if {why, hazard.paused} == {ASLEEP, ""}:  # it keeps its counts
            victim.swap(hazard, hazard.changed(paused=why))
        elif why == ASLEEP:
            _begin_again(victim, hazard, timed_out)
        elif why and hazard.paused:
            victim.swap(hazard, hazard.changed(paused=why))
        elif why:
            _pause(victim, hazard, why)
        else:
            with suppress(Halt):  # so that the sheet can list the next one's roll too
                _begin_again(victim, hazard, timed_out)


def _pause(victim: Victim[Any], hazard: Hazard, why: str) -> None:
    victim.note_tick(hazard)
    victim.swap(hazard, hazard.changed(paused=why, last_ticked=hazard.has_just_ticked))
    victim.turn_to("", secret=hazard.secret_identity)
    victim.log(f"{hazard.name} {PAUSED.get(why, 'is held off')}", "fact")
    stop(victim, hazard)


def stop(victim: Victim[Any], hazard: Hazard) -> None:
    """What follows an exposure, whether it has ended or is only held off."""
    if hazard.dose_unit is not None and (dose := doses.in_words(victim.who.dose, victim.ruleset)):
        victim.say(f"total {dose}", private=True)
    hazard.end(victim)


def _begin_again(victim: Victim[Any], hazard: Hazard, timed_out: bool) -> None:
    """As though it were attached now."""
    fresh = hazard.afresh()
    if hazard.tick_held and hazard.lasts:  # this round has yet to come off it
        if hazard.lasts <= ROUND:  # all that is left of it is that tick
            victim.swap(hazard, fresh.changed(tick_held=True, skip_last=hazard.skip_last))
            return
        fresh = fresh.changed(lasts=hazard.lasts - ROUND)
    victim.swap(hazard, None)
    victim.turn_to("", secret=hazard.secret_identity)
    victim.log(f"is exposed to {hazard.name}", "fact")
    victim.turn_to(hazard.name, secret=hazard.secret_identity)
    # A shelter that came after a tick covers as many as one that came before it.
    victim.attach(fresh, once_a_round=True, first_tick=not (timed_out and hazard.last_ticked))
