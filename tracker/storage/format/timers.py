"""A timer as a table of plain values."""

from typing import Annotated, Any

from pydantic import AfterValidator

from tracker.core import limits
from tracker.core.clock import parse_duration, write_duration
from tracker.core.errors import Refusal
from tracker.core.rolled_time import rolled_time
from tracker.core.text import cite, fold
from tracker.core.values import Name
from tracker.play.roller import seeded_faces
from tracker.rules import effects
from tracker.rules.keys import key
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.state import counters
from tracker.state.encounter import Encounter, Timer
from tracker.state.timing import FOREVER, Then, checked_duration, repeat_key, then_key, times_in
from tracker.storage.format.entries import as_list, as_table, read_list

_Time = Annotated[str | int, AfterValidator(lambda time: checked_duration(str(time)))]


class StoredTimer(Params):
    label: Name = key("What the timer counts down to")
    left: _Time = key("The time left, which may be dice", short="in for duration")
    repeat: str = repeat_key()
    every: _Time | None = key("It repeats, with this time between", None)
    then: Then | None = then_key()
    note: str = key("A reminder for you alone, logged when it runs out", "", lines=True)


def read(entries: object, ruleset: Ruleset, seed: int) -> tuple[Timer, ...]:
    labels: set[str] = set()

    def timer(entry: object) -> Timer:
        stored = StoredTimer.read(as_table(entry), ruleset)
        times = times_in(stored.repeat or (FOREVER if stored.every else ""))
        if time := rolled_time(stored.left):
            faces = seeded_faces(seed, f"timer|{stored.label}", time.dice.sides)
            left = time.seconds(sum(faces) + time.dice.bonus)
        else:
            left = parse_duration(stored.left)
        label = stored.label
        while fold(label) in labels:  # two may have been written with one label
            label += "+"
        labels.add(fold(label))
        every = "" if times == 1 else str(stored.every or stored.left)
        return Timer(label, left, times, every, stored.then or "", stored.note)

    counters.check_number(len(as_list(entries)), limits.TIMERS, "timers")
    return tuple(read_list(entries, "timer", timer))


def write(timer: Timer) -> dict[str, Any]:
    every = int(timer.every) if timer.every.isdecimal() else timer.every
    values: dict[str, Any] = {
        "label": timer.label,
        "left": write_duration(timer.left),
        "every": every,
    }
    values |= {"repeat": every and timer.times, "then": timer.then, "note": timer.note}
    return {name: value for name, value in values.items() if value}


def remarks(encounter: Encounter) -> list[str]:
    """Play may have taken a command's target away, so that is no fault of the file."""
    found = []
    for timer in (each for each in encounter.timers if each.then):
        try:
            effects.timed().check(timer, encounter)
        except Refusal as refusal:
            found.append(f"The timer {cite(timer.label)} needs mending: {refusal}".rstrip("."))
    return found
