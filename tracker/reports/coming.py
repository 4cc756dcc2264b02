"""What is coming, soonest first: timers, and whatever starts or ends by itself."""

from collections import defaultdict
from typing import NamedTuple

from tracker.core.clock import ROUND, countdown, length, parse_duration
from tracker.core.rolled_time import rolled_time
from tracker.core.text import aside, listing, plural
from tracker.rules import effects
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.shelter import Shelter
from tracker.state.encounter import Encounter, Timer

_FORESEEN = 8


class Coming(NamedTuple):
    seconds: int
    what: str
    timer: str = ""
    """The label of the timer that brings it, if one does."""

    def __str__(self) -> str:
        return f"{countdown(self.seconds)}: {self.what}"

    @property
    def is_next(self) -> bool:
        return self.seconds <= ROUND


def terms(timer: Timer) -> str:
    """How it repeats and what it does, to follow its countdown."""
    every = timer.every
    if every and not rolled_time(every):
        every = length(parse_duration(every))
    times = f", {plural(timer.times, 'time')}" if timer.times and every else ""
    return aside(every, ", every {}") + times + aside(" ".join(timer.then.split()), ", then {}")


def _brings(timer: Timer, encounter: Encounter) -> str:
    """Where all it does is to change a hazard, what that will be says more than its label."""
    lines = effects.lines_of(timer.then)
    changed = len(lines) == 1 and effects.timed().changed_hazard(lines[0], encounter)
    return changed or timer.label


def _change(hazard: Hazard, place: str) -> tuple[int, str] | None:
    if hazard.starts_in:
        return hazard.starts_in, f"{hazard.summary()}{aside(place, ' {}')}"
    if hazard.lasts:
        verb = "runs out" if isinstance(hazard, Shelter) else "ends"
        return hazard.lasts, f"{hazard.name}{aside(place, ' {}')} {verb}"
    return None


def coming(encounter: Encounter) -> list[Coming]:
    timers = sorted(encounter.timers, key=lambda each: each.left)
    found = [
        Coming(each.left, _brings(each, encounter) if place < _FORESEEN else each.label, each.label)
        for place, each in enumerate(timers)
    ]
    places = [("", encounter.scene), *((f"@{z.name}", z.hazards) for z in encounter.zones)]
    changes = (_change(each, place) for place, hazards in places for each in hazards)
    found += [Coming(*each) for each in changes if each]
    whose: dict[tuple[int, str], list[str]] = defaultdict(list)
    for who in encounter.combatants:
        for each in who.body.hazards:
            own = not (each.scene or each.from_zone)
            if own and (each.starts_in or isinstance(each, Shelter)) and (due := _change(each, "")):
                whose[due].append(who.name)
    for (seconds, what), names in whose.items():
        found.append(Coming(seconds, f"{listing(names, most=2)}'s {what}"))
    return sorted(found, key=lambda each: each.seconds)
