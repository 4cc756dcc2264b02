"""Setting and moving timers."""

from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator

from tracker.commands.call import Call, Change
from tracker.core import limits
from tracker.core.clock import LONGEST, span
from tracker.core.errors import Refusal, unknown
from tracker.core.text import fold
from tracker.core.values import DURATION_WORD, Name
from tracker.play import timers
from tracker.play.table import Command, Table
from tracker.reports import coming
from tracker.rules import effects
from tracker.rules.keys import ANY_WORD, key
from tracker.state import counters
from tracker.state.encounter import Timer
from tracker.state.timing import Then, checked_duration, repeat_key, then_key, times_in

_SIGNS = {"+": 1, "-": -1}


def _duration_or_change(text: str) -> str:
    checked_duration(text[1:] if text[:1] in _SIGNS else text)
    return text


class StartTimer(Change):
    """Start a countdown, which stops a skip in time, or else carries out commands of yours.

    then= holds commands with their targets, joined by semicolons: hazards, the game's actions,
    cond, end, set, tally, dice, note, shelter, enter, leave, reveal, timer, add and remove. They
    run after that moment's hazards, and stop a skip only if what they do would. One that can't
    work by then is skipped.

    The duration may be dice, such as 1d3 or 1d6x10m, which are rolled again for each repeat. +2
    and -2 move a running timer. The same label again sets it anew, and keeps what you leave out.
    end LABEL stops it.
    """

    verb = "timer"
    examples = (
        'timer "Reactor blows" 8',
        'timer Collapse 1d3 repeat=3 then="cond pcs +prone; note Girders fall"',
    )

    label: Name = key("What it counts down to", word=ANY_WORD)
    duration: Annotated[str, AfterValidator(_duration_or_change)] = key(
        "How long, in rounds (8), as a time (10m) or in dice (1d3)", word=DURATION_WORD
    )
    repeat: str = repeat_key()
    then: Then | None = then_key()
    note: str = key("A reminder for you alone, logged when it runs out", "", lines=True)

    def _timer(self, old: Timer, call: Call) -> Timer:
        """All but its countdown."""
        times = times_in(self.repeat) if "repeat" in call.values else old.times
        every = old.every if self.duration[0] in _SIGNS else checked_duration(self.duration)
        if times != 1 and not every:
            raise Refusal("To make it repeat, give its duration with no sign.")
        return old._replace(
            label=old.label if self.duration[0] in _SIGNS else self.label,
            times=times,
            every="" if times == 1 else every,
            then=(self.then or "") if "then" in call.values else old.then,
            note=self.note if "note" in call.values else old.note,
        )

    def command(self, call: Call) -> Command:
        running = {fold(each.label): each for each in call.encounter.timers}
        old, sign = running.get(fold(self.label)), _SIGNS.get(self.duration[0], 0)
        if sign and old is None:
            raise unknown("timer", self.label, (each.label for each in running.values()))
        counters.check_number(len(running) + (old is None), limits.TIMERS, "timers")
        timer = self._timer(old or Timer(self.label, 0), call)
        then = replace(call.encounter, timers=(*call.encounter.timers, timer))
        remarks = effects.timed().check(timer, then) if self.then else []

        def play(table: Table) -> None:
            seconds = timers.seconds_in(table, self.duration.lstrip("+-"), timer.label)
            if seconds is None:
                return
            if (left := timer.left + sign * seconds if sign else seconds) > LONGEST:
                raise Refusal(f"A timer runs for at most {limits.YEARS} years.")
            timers.put(table, timer.label, timer._replace(left=left))
            if left > 0:
                table.log(f"Timer: {timer.label} in {span(left)}{coming.terms(timer)}")
            for remark in remarks:
                table.log(remark, "note")

        return play
