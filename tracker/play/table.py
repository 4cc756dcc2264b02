"""The encounter while a command works on it. Play, odds and rehearsals each have their own sort."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tracker.core.deadline import Progress
from tracker.play.actor import Halt
from tracker.play.roller import TableDice
from tracker.play.telling import news
from tracker.play.telling.entries import written
from tracker.play.telling.lines import Line
from tracker.play.victim import Rule, Victim
from tracker.rules.effects import Source
from tracker.state import sheet
from tracker.state.board import Board
from tracker.state.copying import edited
from tracker.state.encounter import NOBODY, Body, Combatant, Encounter
from tracker.state.view import View

Command = Callable[["Table"], "Sequence[Command] | None"]
"""It may give back commands that follow from it. Odds merge equal states between those."""


class Later(NamedTuple):
    """An effect that a rule has asked for."""

    who: str
    effect: str
    source: Source


class Cue(NamedTuple):
    """A moment that an ability may have been waiting for."""

    who: str
    when: str
    cause: str = ""


class Table(Board):
    keeps_order = True
    """Whether it matters in which order the turns come."""
    has_gm = True
    """False in a rehearsal."""
    merges = False
    """Whether equal states merge between commands, so that it pays to have many small ones."""
    shares_dice = True
    """False where each combatant is followed alone, and may as well roll for themselves."""

    def __init__(self, encounter: Encounter, dice: TableDice, progress: Progress) -> None:
        super().__init__(encounter)
        self.dice = dice
        self.progress = progress
        self.lines: dict[int, Line] = {}
        """What went into the entries of ticks and effects, by their place."""
        self.pending: tuple[Later | Cue, ...] = ()
        """What `aftermath` has yet to see to."""
        self.source: Source | None = None
        """What the effect that is being carried out comes from."""
        self.commands = 0
        """How many commands effects have carried out since the clock last moved."""
        self.hit: frozenset[str] = frozenset()
        """The ids of those whom an attack has hit, or of whoever has won an opposed Test."""
        dice.turn_to(encounter, encounter.rolled)

    def run(self, command: Command) -> None:
        """Carry out a command, and all that follows from it."""
        to_do = [command]
        while to_do:
            if follow := to_do.pop()(self):
                to_do += reversed(follow)

    def follows(self, id: str) -> bool:
        """Whether it matters what befalls this combatant. Odds follow only a few at a time."""
        return True

    def followed_ids(self) -> list[str]:
        return list(filter(self.follows, self.combatants))

    @property
    def involved(self) -> Collection[str]:
        """The ids, in order, of at least all who are `tied`, or have abilities or counters.

        A turn can pass the others by.
        """
        return self.combatants

    @property
    def tied(self) -> Collection[str]:
        """The ids, in order, of at least all who have `ties`."""
        return self.combatants

    def glance(self, id: str) -> View[Any]:
        """A view that is only to be asked about stats, side, conditions and hazards."""
        return self.view(id)

    def onlooker(self, id: str) -> Combatant | View[Any]:
        """Someone whom the next rule, which acts on another, may look at."""
        return self.who(id)

    def held(self) -> Any:
        """What `put_back` needs to undo a command that is refused half way."""
        return self.encounter, dict(self.combatants), self.pending

    def put_back(self, held: Any) -> None:
        self.encounter, self.combatants, self.pending = held

    # Rules

    def chosen(self, victim: Victim[Any], name: str, about: str, hint: bool) -> list[str]:
        return self.dice.chosen(victim, name, about, hint)

    def act(
        self,
        id: str,
        *rules: Rule,
        cause: str = "",
        ticking: bool = False,
        head: Rule | None = None,
    ) -> Any:
        """Run rules on one combatant, and log what came of them. Gives the last one's result.

        That is None if they died of it or wait for a roll. `head` opens the entries for the log.
        """
        who = self.who(id)
        victim: Victim[Any] = Victim(self.encounter, who, self.dice).watch()
        victim.lines, victim.bank = [], self
        if source := self.source:
            victim.source, victim.settings, cause = source, self._settings(source, id), ""
        known = news.of(victim)
        shown, result = 0 if self.dice.halted(id) else None, None
        for rule in rules:
            victim.turn_to(cause)
            if head:
                head(victim)
            try:
                result = rule(victim)
            except Halt:
                result = None
            if shown is None and self.dice.halted(id):
                shown = len(victim.lines)  # the rest only looks ahead
            elif shown is None and id in self.dice.answered and who is not NOBODY:
                self.dice.settled[id] = victim.body()
        victim.note_what_was_read()
        for line in victim.lines[:shown]:
            if line.parts:
                self._enter(line.owner or who, line, ticking)
        if who is not NOBODY:
            self.keep(id, body := victim.body(), victim.later)
            sheet.check_body(len(body.hazards), len(body.conditions))
            if shown is None:
                self._notice(victim, known, ticking)
        return result if shown is None else None

    def tick(self, ids: Iterable[str], planner: Any) -> None:
        """Run on each the rules that a `Phase` lists for a `glance` at them."""
        for id in ids:
            if plan := planner(self.glance(id)):
                self.act(id, *plan, ticking=True)

    def _enter(self, who: Combatant, line: Line, ticking: bool) -> None:
        """The commands of one effect share an entry."""
        last = self.lines.get(len(self.entries) - 1)
        if self.source and last and last.goes_on_with(line) and self._is_latest(who):
            self.entries.pop()
            line = last.joined(line)
        if (ticking or self.source) and who is not NOBODY:
            self.lines[len(self.entries)] = line
        self.entries.append(written(self.encounter, who, line, ticking))

    def _is_latest(self, who: Combatant) -> bool:
        return (self.entries[-1].who, self.entries[-1].seconds) == (who.id, self.encounter.seconds)

    def work_out(self, work: Any, views: Sequence[View[Any]]) -> Any:
        """What a rule makes of several combatants, whom it only looks at."""
        return work(views)

    def look(self, work: Any, ids: Sequence[str]) -> Any:
        """The same by ids, for a rule that keeps none of its views."""
        return work([self.view(id) for id in ids])

    def keep(self, id: str, body: Body, later: Sequence[tuple[str, Source]]) -> None:
        """Take what rules have made of a combatant, and note what is to follow from it."""
        before = self.combatants[id]
        if body != before.body:
            self.combatants[id] = who = edited(before, {"body": body})
            if who.abilities:
                self._cue(who, before)
        if later:
            self.pending += tuple(Later(id, *each) for each in later)

    def _cue(self, who: Combatant, before: Combatant) -> None:
        cause = self.source.name if self.source else ""
        if who.dead and not before.dead:
            self.pending += (Cue(who.id, "death", cause),)
        elif self._is_worse(who.body, before.body):
            self.pending += (Cue(who.id, "hurt", cause),)

    def _is_worse(self, body: Body, before: Body) -> bool:
        slots = self.encounter.ruleset.slots.items()
        return any(
            track.harm and body.taken[n] + body.lost[n] > before.taken[n] + before.lost[n]
            for track, n in slots
        )

    def _settings(self, source: Source, id: str) -> dict[str, Any]:
        title, user = source.title or source.name, self.combatants.get(source.user)
        if user is None or user.id == id:
            return {"title": title}
        return {"title": f"{user.name}'s {title}", "attacker": user}

    def _notice(self, victim: Victim[Any], known: dict[str, int], ticking: bool) -> None:
        who, items = victim.who, []
        for item in news.run_out(victim) if ticking else ():
            if item.tone == "news":
                items.append(item)
            else:
                self.entries.append(self.entry(item.text, item.tone, who, item.public))
        for item in (*items, *news.turning_points(victim, known)):
            entry = self.entry(item.text, item.tone, who, item.public)
            self._news.append(((item.gravity, who.pc), entry))
            if who.pc and item.tone == "news":
                self.stop_reasons.append(f"{who.name} {item.text}")

    def finished(self) -> Encounter:
        """The encounter as the command has left it. A zone with nothing in it is gone."""
        now, everyone = self.encounter, tuple(self.combatants.values())
        occupied = {each.zone for each in everyone}
        return replace(
            now,
            combatants=everyone,
            rolled=self.dice.counts,
            turn=now.turn if now.turn in self.combatants else None,
            zones=tuple(z for z in now.zones if z.stays_when_empty or z.name in occupied),
        )
