"""One pure step: an encounter, a command and dice go in; an encounter and log entries come out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from tracker.core import limits
from tracker.core.deadline import Progress, unwatched
from tracker.core.errors import contained
from tracker.play import secrecy
from tracker.play.actor import Halt
from tracker.play.lines import Line
from tracker.play.roller import TableDice
from tracker.play.victim import Rule, Victim
from tracker.rules.stats import DEAD, Points
from tracker.state import sheet
from tracker.state.encounter import Combatant, Encounter, with_pool
from tracker.state.log import Entry, Tone
from tracker.state.view import View


class Table:
    """The encounter while a command works on it."""

    def __init__(self, encounter: Encounter, dice: TableDice, progress: Progress) -> None:
        self.encounter = encounter
        """All but the combatants, which are in `combatants` until the step ends."""
        self.combatants = {each.id: each for each in encounter.combatants}
        self.dice = dice
        self.progress = progress
        self.entries: list[Entry] = []
        self.ticks: dict[int, Line] = {}
        """What went into the entries that time passing made, by their place."""
        self.stop_reasons: list[str] = []
        """Reasons to stop a skip in time."""
        self._news: list[tuple[tuple[int, bool], Entry]] = []
        dice.turn_to(encounter, encounter.rolled)

    def change(self, **fields: Any) -> None:
        self.encounter = replace(self.encounter, **fields)

    def edit(self, id: str, **fields: Any) -> None:
        self.combatants[id] = self.combatants[id]._replace(**fields)

    def view(self, id: str) -> View[Any]:
        return View(self.encounter, self.combatants[id])

    def entry(
        self, text: str, tone: Tone = "", who: Combatant | None = None, public: bool = False
    ) -> Entry:
        now = self.encounter
        if who is None:
            return Entry(now.round, now.seconds, text, tone)
        return Entry(
            now.round, now.seconds, text, tone, who.id, who.name, public and not who.hidden
        )

    def log(self, text: str, tone: Tone = "", who: Combatant | None = None) -> None:
        """Add an entry for the GM's eyes only."""
        self.entries.append(self.entry(text, tone, who))

    # Pools

    def player_characters(self) -> int:
        return sum(each.pc and not each.dead for each in self.combatants.values())

    def points(self, kind: Points, id: str) -> int:
        return (self.combatants[id] if kind.personal else self.encounter).pool(kind)

    def set_points(self, kind: Points, id: str, points: int) -> None:
        points = min(points, limits.NUMBER)
        if kind.personal:
            self.edit(id, pools=with_pool(self.combatants[id].pools, kind, points))
        else:
            self.change(pools=with_pool(self.encounter.pools, kind, points))

    # Rules

    def act(self, id: str, *rules: Rule, cause: str = "", ticking: bool = False) -> Any:
        """Run rules on one combatant, and log what came of them. Gives the last one's result."""
        who = self.combatants[id]
        victim: Victim[Any] = Victim(self.encounter, who, self.dice)
        victim.lines, victim.bank = [], self
        known = _news_of(victim)
        shown, result = 0 if self.dice.halted(id) else None, None
        for rule in rules:
            victim.turn_to(cause)
            try:
                result = rule(victim)
            except Halt:
                result = None
            if shown is None and self.dice.halted(id):
                shown = len(victim.lines)  # the rest only looks ahead
            elif shown is None and id in self.dice.answered:
                self.dice.settled[id] = victim.body()
        for line in victim.lines[:shown]:
            if line.parts:
                if ticking:
                    self.ticks[len(self.entries)] = line
                self.entries.append(self._written(line.owner or who, line, ticking))
        self.edit(id, body=(body := victim.body()))
        sheet.check_body(len(body.hazards), len(body.conditions))
        if shown is None:
            self._notice(victim, known, ticking)
        return result

    def _written(self, who: Combatant, line: Line, ticking: bool) -> Entry:
        quiet = ticking and line.verdicts and not line.eventful and not who.pc
        tone: Tone = "harm" if line.harmful else "quiet" if quiet else ""
        text, now = line.in_full(), self.encounter
        told = secrecy.for_players(line, who)
        return Entry(
            now.round,
            now.seconds,
            text,
            tone,
            who.id,
            who.name,
            public=bool(told),
            brief=line.in_brief(),
            told="" if told == text else told,
            attacker=line.attacker.id if line.attacker and not line.attacker.hidden else "",
            targets=tuple(each.id for each in line.targets if not each.hidden),
        )

    def _notice(self, victim: Victim[Any], known: dict[str, int], ticking: bool) -> None:
        """Compare the combatant with how they were, for what the GM must not miss."""
        who = victim.who
        if ticking and who.body.conditions and not victim.dead:
            over = [c for c in who.body.conditions if c.left and not victim.has(c.name)]
            for secret in (False, True):
                if names := dict.fromkeys(c.name for c in over if bool(c.secret) == secret):
                    text = f"no longer {', '.join(names)}"
                    self.entries.append(self.entry(text, "", who, not secret))
        for text, gravity in _news_of(victim).items():
            if text not in known:
                public = text in _news_of(victim, public=True)
                self._news.append(((gravity, who.pc), self.entry(text, "news", who, public)))
                if who.pc:
                    self.stop_reasons.append(f"{who.name} {text}")
        if who.pc and not victim.dead:
            for track in victim.tracks:
                worse = victim.taken(track) > who.body.taken[victim.ruleset.slots[track]]
                if worse and track.column is not None and victim.left(track) <= 1:
                    room = (
                        f"1 more {track.singular or track.label}"
                        if victim.left(track)
                        else f"no more {track.label}"
                    )
                    text = f"can take {room} ({victim.gauge(track)})"
                    self._news.append(((-1, True), self.entry(text, "warning", who, True)))

    def announce(self) -> None:
        """Close a moment with its news, the worst last."""
        self.entries += [entry for _, entry in sorted(self._news, key=lambda news: news[0])]
        self._news.clear()

    def finished(self) -> Encounter:
        """The encounter as the command has left it. A zone with nothing in it is gone."""
        now, everyone = self.encounter, tuple(self.combatants.values())
        occupied = {each.zone for each in everyone}
        return replace(
            now,
            combatants=everyone,
            rolled=self.dice.counts,
            turn=now.turn if now.turn in self.combatants else None,
            zones=tuple(each for each in now.zones if each.hazards or each.name in occupied),
        )


def _news_of(victim: Victim[Any], *, public: bool = False) -> dict[str, int]:
    """What there is to announce about a combatant, with how grave each thing is."""
    kinds = victim.ruleset.condition_kinds
    if victim.dead:
        return {kinds[DEAD].news: len(kinds)}
    news = {
        each.news: 0
        for each in victim.hazards
        if each.news and not each.starts_in and not (public and each.kept_secret)
    }
    if victim.conditions:
        held = {each.name for each in victim.conditions if not (public and each.secret)}
        ranked = enumerate(kinds.values(), 1)
        news |= {kind.news: rank for rank, kind in ranked if kind.news and kind.name in held}
    return news


Command = Callable[[Table], None]


class Outcome(NamedTuple):
    encounter: Encounter
    entries: list[Entry]


def step(
    encounter: Encounter, command: Command, dice: TableDice, progress: Progress = unwatched
) -> Outcome:
    """Play a command.

    If `dice.waiting` holds rolls afterwards, the encounter is unchanged, and the entries are only
    the results of the answers given so far.
    """
    table = Table(encounter, dice, progress)
    with contained("A rule"):
        command(table)
    table.announce()
    if dice.waiting:
        return Outcome(encounter, [each for each in table.entries if each.who in dice.answered])
    return Outcome(table.finished(), table.entries)
