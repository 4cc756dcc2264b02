"""Timers that run out, act and repeat, and durations that are rolled."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from tracker.core.clock import parse_duration
from tracker.core.errors import Overrun, Refusal
from tracker.core.rolled_time import RolledTime, rolled_time
from tracker.core.text import cite, fold
from tracker.play.abilities.effects import count_a_command
from tracker.play.phases import Phase
from tracker.play.table import Command, Table
from tracker.play.victim import Victim
from tracker.rules import effects
from tracker.rules.rolls import Total
from tracker.state.encounter import NOBODY, Timer

_MOST_WAYS = 40
_HARMLESS = ("note", "tally", "add", "reveal")
"""The commands that can do nothing to anyone who is on the list."""


def touches_anyone(timer: Timer) -> bool:
    return any(line.split()[0].lower() not in _HARMLESS for line in effects.lines_of(timer.then))


def _roll(roller: Victim[Any], time: RolledTime, cause: str) -> int:
    roller.turn_to(cause, private=True)
    return roller.total(time.dice, "how long")


def rolled(table: Table, time: RolledTime, cause: str) -> int | None:
    """The total of a duration's dice. None while the roll waits."""
    total: int | None = table.act(NOBODY.id, Phase(_roll, (time, cause)))
    return total


@lru_cache(maxsize=256)
def _read(duration: str) -> RolledTime | int:
    return rolled_time(duration) or parse_duration(duration)


def seconds_in(table: Table, duration: str, cause: str) -> int | None:
    """A duration as it was typed, which may be dice. None while the roll waits."""
    if isinstance(time := _read(duration), int):
        return time
    return None if (total := rolled(table, time, cause)) is None else time.seconds(total)


@dataclass(frozen=True, eq=False)
class RollingTimes:
    """A command that has durations in dice. They are rolled once, for all its targets."""

    cause: str
    times: tuple[RolledTime, ...]
    command: Callable[[tuple[int, ...]], Command]
    """Makes the command, from the total of each."""

    def ways(self) -> list[tuple[Command, float]]:
        """Each command that it can turn out to be, with its chance."""
        totals = [
            [(total + t.dice.bonus, chance) for total, chance in Total.of(t.dice, "").outcomes()]
            for t in self.times
        ]
        if math.prod(map(len, totals)) > _MOST_WAYS:
            raise Refusal("Those dice can fall in too many ways. Ask about a fixed time.")
        return [
            (self.command(tuple(n for n, _ in way)), math.prod(chance for _, chance in way))
            for way in product(*totals)
        ]

    def __call__(self, table: Table) -> None:
        totals = [rolled(table, each, self.cause) for each in self.times]
        if None not in totals:
            table.run(self.command(tuple(each or 0 for each in totals)))


def put(table: Table, label: str, new: Timer | None) -> None:
    """Set or stop a timer. One that was there keeps its place."""
    timers = {fold(each.label): each for each in table.encounter.timers} | {fold(label): new}
    table.change(timers=tuple(filter(None, timers.values())))


def age(table: Table, seconds: int) -> None:
    if timers := table.encounter.timers:
        table.change(timers=tuple(each._replace(left=each.left - seconds) for each in timers))


def first_due(table: Table) -> Timer | None:
    for each in table.encounter.timers:
        if each.left <= 0:
            return each
    return None


def go_off(table: Table, timer: Timer) -> list[Command]:
    """Wind a timer up again if it repeats, and give the commands that it holds."""
    table.log(f"Time is up: {timer.label}", "note" if timer.then else "news")
    if not timer.then:
        table.stop_reasons.append(f"{timer.label} ran out")
    if timer.note:
        table.log(timer.note, "note")
    again = None
    if timer.times != 1:
        if (left := seconds_in(table, timer.every, timer.label)) is None:
            return []
        again = timer._replace(left=left, times=timer.times and timer.times - 1)
    put(table, timer.label, again._replace(every="") if again and again.times == 1 else again)
    return [_Doing(timer.label, each) for each in effects.lines_of(timer.then)]


@dataclass(frozen=True)
class _Doing:
    """One command, as though it were typed now."""

    label: str
    line: str

    def __call__(self, table: Table) -> None:
        if table.dice.waiting:
            return
        count_a_command(table, self.label)
        before, entries = table.held(), len(table.entries)
        try:
            table.run(effects.timed().command(self.line, table.now()))
        except Overrun:
            raise
        except Refusal as refusal:
            table.put_back(before)
            del table.entries[entries:]
            table.log(f"{self.label} skips {cite(self.line)}: {refusal}".rstrip("."), "note")
