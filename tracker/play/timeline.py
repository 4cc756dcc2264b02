"""Moving the clock. It jumps from one moment at which something is due to the next."""

import heapq
from collections import Counter
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from tracker.core import limits
from tracker.core.clock import ROUND, as_time, length
from tracker.core.errors import Refusal
from tracker.core.text import listing, plural
from tracker.play import initiative, phases, timers, turns
from tracker.play.abilities import aftermath
from tracker.play.campaign import drafts
from tracker.play.places import scene, zones
from tracker.play.table import Table
from tracker.play.telling import summary
from tracker.state import doses
from tracker.state.encounter import NOBODY, Body, Encounter
from tracker.state.view import View

_LEFT = attrgetter("left")


@dataclass(frozen=True)
class PassTime:
    """The command of `next` and `wait`. Chances read it, and follow each combatant alone."""

    seconds: int
    narrative: bool
    force: bool = False

    def __call__(self, table: Table) -> None:
        drafts.end(table)
        turns.end(table)
        missed = table.clear_acted()
        table.change(pc_went_last=None)
        turns.release_all(table)
        turns.miss(table, filter(table.follows, missed))
        table.run(aftermath.settle)
        table.announce()
        if table.dice.waiting:
            return
        skip = _Skip(table, narrative=self.narrative)
        left, why = skip.run(self.seconds, self.force)
        if table.dice.waiting:
            return
        if table.logs:
            zones.note_the_clear(table)
        if self.narrative:
            summary.summarise(table, skip.left_out)
            self._close_wait(table, left, why)
            return
        if initiative.is_rolled_each_round(table.encounter) and table.keeps_order:
            initiative.roll(table, list(table.combatants))
        if left:
            table.log(f"Stopped with {plural(left // ROUND, 'round')} left: {why}", "warning")

    def _close_wait(self, table: Table, left: int, why: str) -> None:
        summary.name_those_out(table)
        table.change(wait_left=left)
        if left:
            passed = f"Stopped after {as_time(self.seconds - left)}, with {as_time(left)} left"
            table.log(f"{passed}: {why}. Type wait to go on", "warning")
        else:
            table.log(f"Waited {length(self.seconds)}")


def shared_due(encounter: Encounter) -> list[int]:
    """The seconds to each thing that is due to happen to the scene, a zone or a timer."""
    zoned = (each for zone in encounter.zones for each in zone.hazards)
    scenery = [each.starts_in or each.lasts for each in (*encounter.scene, *zoned)]
    return [each.left for each in encounter.timers] + [time for time in scenery if time]


def _ages(body: Body) -> bool:
    return bool(body.hazards or body.ticked) or any(map(_LEFT, body.conditions))


def _plan(view: View[Any], seconds: int, narrative: bool, holds: bool) -> tuple[phases.Phase, ...]:
    if not _ages(view.body()):
        return ()
    return phases.holding(seconds) if holds else phases.of_moment(view, seconds, narrative)


class _Skip:
    """One stretch of time. A combatant is only touched when something of theirs is due."""

    def __init__(self, table: Table, *, narrative: bool) -> None:
        self.table = table
        self.narrative = narrative
        self.ids = table.followed_ids()
        self.reached = [table.encounter.seconds] * len(self.ids)
        self.agenda: list[tuple[int, int]] = []
        self.busy: set[int] = set()
        """The rows of those for whom each round has a turn's start and end."""
        self.one_round = False
        """Then there is one moment, which is everyone's, and so no need of an agenda."""
        self.ticks = 0
        self.left_out: summary.LeftOut = {}
        self.holds = not narrative and table.encounter.options.tick_timing == "turn"

    def run(self, seconds: int, force: bool) -> tuple[int, str]:
        """Pass the time. Gives what is left of it, and why."""
        table = self.table
        end = table.encounter.seconds + seconds
        if max(end, table.encounter.round * ROUND + seconds) > limits.CLOCK:
            raise Refusal("The clock can't go any further. Lower round and seconds in the file.")
        self.one_round = seconds == ROUND and not self.narrative
        for row in () if self.one_round else range(len(self.ids)):
            self._schedule(row)
        why = ""
        while (now := table.encounter.seconds) < end and not why:
            # Before the moment, so that a step is never interrupted with its work all done.
            full = 0 if self.narrative else self.ticks / limits.TICKS
            table.progress(max(1 - (end - now) / seconds, full))
            if (self.holds or self.busy) and now > end - seconds:
                self._close_round()
                if table.dice.waiting:
                    return 0, ""
            table.refill(NOBODY.id, "turn")  # the scene has no turn but the round
            shared = (now + each for each in shared_due(table.encounter))
            # What the close of a round has brought must stop the clock, though nothing is due.
            latest = now + ROUND if table.stop_reasons and not force else end
            self._moment(min([end, latest, *shared, *self._soonest()]), end)
            if table.dice.waiting:
                self._count_those_to_come(end)
                return 0, ""
            if table.stop_reasons and not force:
                why = listing(table.stop_reasons, most=4)
            elif self.ticks > limits.TICKS and self.narrative:
                why = self._make_room()
            elif self.ticks > limits.TICKS:
                why = f"one step makes at most {limits.TICKS:,} ticks, and {self._running()}"
            elif table.dice.thrown > limits.STEP_DICE:
                why = f"one step throws at most {limits.STEP_DICE:,} dice, and {self._running()}"
        for row, reached in enumerate(self.reached):
            if reached < table.encounter.seconds:
                self._catch_up(row)
        # Ticks have dice of their own, so commands start counting afresh.
        table.dice.turn_to(table.encounter, {})
        return end - table.encounter.seconds, why

    def _make_room(self) -> str:
        """A wait goes on, without the ticks that changed nothing. Gives why it can't."""
        table, self.ticks = self.table, 0
        summary.thin(table, self.left_out)
        table.dice.forget_rolls(since=limits.TICKS)
        others = len(table.entries) - len(table.lines)
        if others <= limits.TICKS and len(table.lines) <= limits.WAIT_ENTRIES:
            return ""
        return f"the step has logged {len(table.entries):,} lines, and {self._running()}"

    def _close_round(self) -> None:
        table = self.table
        table.dice.turn_to(table.encounter, {})
        turns.release_all(table)
        rows = range(len(self.ids)) if self.holds else sorted(self.busy)
        turns.miss(table, [self.ids[row] for row in rows])
        self.ticks += len(self.busy)
        self._settle()
        table.announce()

    def _settle(self) -> None:
        """What follows by itself may touch anyone, so first bring everyone up to the moment."""
        table = self.table
        if aftermath.is_due(table):
            for row in range(len(self.ids)):
                self._catch_up(row)
            table.run(aftermath.settle)
            self.ticks, table.commands, self.agenda = self.ticks + table.commands, 0, []
            # A timer may have added or removed someone.
            self.ids, self.busy = table.followed_ids(), set()
            self.reached = [table.encounter.seconds] * len(self.ids)
            for row in range(len(self.ids)):
                self._schedule(row)

    def _count_those_to_come(self, end: int) -> None:
        """Tell the sheet how often each waiting roll will come round again."""
        encounter = self.table.encounter
        for request in self.table.dice.waiting.values() if self.narrative else ():
            view: View[Any] = View(encounter, request.who)
            for hazard in (h for h in view.hazards if h.name == request.cause and h.ticking):
                pace = max(hazard.interval(), hazard.due(view) or 0)
                left = min(end - encounter.seconds, max(0, (hazard.lasts or end) - pace))
                request.to_come = left // pace

    def _schedule(self, row: int) -> None:
        table, id = self.table, self.ids[row]
        busy = turns.matter_to(table, id) and turns.has_business(table.view(id))
        (self.busy.add if busy else self.busy.discard)(row)
        if not (busy or _ages(table.combatants[id].body)):
            return
        if (due := ROUND if busy else phases.due(table.view(id), self.narrative)) is not None:
            heapq.heappush(self.agenda, (self.reached[row] + due, row))

    def _soonest(self) -> list[int]:
        return [time for time, _ in self.agenda[:1]]

    def _moment(self, now: int, end: int) -> None:
        table = self.table
        seconds = now - table.encounter.seconds
        rounds = 0 if self.narrative else seconds // ROUND
        table.change(seconds=now, round=table.encounter.round + rounds, narrative=self.narrative)
        table.dice.turn_to(table.encounter, {}, tick=True)
        aged = zones.age(table, seconds)
        if self.one_round:
            self._pass(self.ids, seconds)
            self.reached = [now] * len(self.ids)
        while self.agenda and self.agenda[0][0] == now:
            _, row = heapq.heappop(self.agenda)
            self._catch_up(row)
            if now < end:
                self._schedule(row)
        scene.age(table, seconds)
        for zone, changes in aged:
            zones.tell(table, zone, changes)
        self._settle()
        table.announce()
        timers.age(table, seconds)
        if timers.first_due(table):
            self._settle()
            table.announce()

    def _catch_up(self, row: int) -> None:
        now = self.table.encounter.seconds
        seconds, self.reached[row] = now - self.reached[row], now
        body = self.table.combatants[self.ids[row]].body
        if not (seconds and _ages(body)):
            return
        victim = self.table.view(self.ids[row])
        ticks = 0
        for hazard in body.hazards:
            if not (hazard.starts_in or hazard.paused):
                due = phases.next_tick(victim, hazard) if self.narrative else ROUND
                ticks += due is not None and due <= seconds
        # A condition that is given anew each time it runs out is work too.
        self.ticks += ticks or any(c.left and c.left <= seconds for c in body.conditions)
        self._pass(self.ids[row : row + 1], seconds)

    def _pass(self, ids: list[str], seconds: int) -> None:
        table = self.table
        for who in map(table.who, ids) if table.logs else ():
            if (dose := doses.after(who.dose, who.body.hazards, seconds)) is not who.dose:
                table.edit(who.id, dose=dose)
        table.tick(ids, phases.Phase(_plan, (seconds, self.narrative, self.holds)))

    def _running(self) -> str:
        names = Counter(
            hazard.name
            for who in self.table.combatants.values()
            for hazard in who.body.hazards
            if hazard.ticking
        )
        running = listing(f"{name} (on {number})" for name, number in names.most_common())
        return f"these are still running: {running or 'none'}"
