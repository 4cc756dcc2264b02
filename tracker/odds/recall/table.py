"""A table that keeps no log, and recalls rules where it can."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from tracker.core.deadline import Progress
from tracker.odds.recall.dice import Draws
from tracker.odds.recall.seating import DiceOf, Seating
from tracker.odds.recall.seats import Seat, Seen
from tracker.odds.recall.traced import TracedView
from tracker.odds.recall.tracing import Untraced, present, until_halted
from tracker.odds.recall.trees import Ending, Root, follow
from tracker.play.abilities import aftermath
from tracker.play.strikes import Attacking
from tracker.play.table import Command, Later
from tracker.play.victim import Rule, Victim
from tracker.state.encounter import NOBODY, Body, Combatant, Encounter
from tracker.state.view import View


class RecallingTable(Seating):
    def __init__(self, encounter: Encounter, progress: Progress, *, trial: bool = False) -> None:
        """A `trial` spends no pool, and is too short to earn back the tracing of its rules."""
        super().__init__(encounter, progress)
        self.parties: Sequence[Seat | Seen] = ()
        """Those whom the rule in progress can see, besides its subject."""
        self.began: Seen
        """The subject of the rules in progress, before the first of them."""
        self._trial, self.recalls = trial, False
        self._tried: dict[Hashable, Any] = {}
        """The last strike, since a trial plays one many times over."""

    def begin(self, encounter: Encounter, dice_of: DiceOf) -> None:
        super().begin(encounter, dice_of)
        self.recalls = self.memory.trusted and not self._trial
        self._nobody: Seat | None = None

    def step(self, command: Command) -> None:
        self.commands, self.first_seats, self.journal = 0, self.seats, []
        self.run(command)
        if self.pending or self.involved:
            self.run(aftermath.settle)

    def run(self, command: Command) -> None:
        """An effect in the middle of an attack leaves the strike its own parties."""
        parties, to_do = self.parties, [command]
        while to_do:
            if type(command := to_do.pop()) is Attacking and self._recalled(command):
                continue
            if following := command(self):
                to_do += reversed(following)
        self.parties = parties

    def _recalled(self, attack: Attacking) -> bool:
        if not self.recalls:
            return False
        seat = self.seats[attack.attacker]
        self.parties = parties = [seat.seen()]
        for id in attack.targets:
            parties.append(self.seats[id].seen())
        key = attack.weapon, attack.typed, attack.wields, len(parties), self.source
        if (root := self.memory.roots.get(key)) is None:
            first, *others = map(str, range(len(parties)))
            root = self.memory.script(key, replace(attack, attacker=first, targets=tuple(others)))
        return follow(root, seat) is not None

    # Looking

    def onlooker(self, id: str) -> Combatant | View[Any]:
        if not self.recalls or id == NOBODY.id:
            return self.who(id)
        self.parties = [self.seats[id].seen()]
        return TracedView.at(0)

    def work_out(self, work: Any, views: Sequence[View[Any]]) -> Any:
        if not self.recalls:
            if not self._trial:
                return work(views)
            if (key := (work, *[each.who for each in views])) not in self._tried:
                self._tried = {key: work(views)}
            return self._tried[key]
        seats = [self.seats[each.who.id] for each in views]
        self.parties = [each.seen() for each in seats]
        return follow(self.memory.root_of_work(work, len(seats)), seats[0]).value

    def look(self, work: Any, ids: Sequence[str]) -> Any:
        if not self.recalls:
            return super().look(work, ids)
        everyone = self.seats
        self.parties = seats = [everyone[id] for id in ids]
        root = self.memory.roots.get((work, len(ids))) or self.memory.root_of_work(work, len(ids))
        return follow(root, seats[0]).value

    # Acting

    def root_of(self, rule: Rule) -> Root | None:
        return self.memory.root_of(rule, self.source) if self.recalls else None

    def act(self, id: str, *rules: Rule, **for_the_log: Any) -> Any:
        if id == NOBODY.id:
            return self._act_for_nobody(rules)
        steps = [self.root_of(each) or self.memory.plain(each) for each in rules]
        return self.apply(self.seats[id], steps).value if steps else None

    def _act_for_nobody(self, rules: Sequence[Rule]) -> Any:
        if not (seat := self._nobody):
            seat = self._nobody = Seat(self, NOBODY, self.memory.state_of(NOBODY))
            seat.draw = self._dice_of(NOBODY.id).__next__
        result = None
        for rule in rules:
            result = self._run(rule, seat, Victim(self.encounter.changed(), NOBODY))[0]
        return result

    def tick(self, ids: Iterable[str], planner: Any) -> None:
        if not self.recalls or self.source:
            super().tick(ids, planner)
            return
        plans, seats = self.memory.plans_of(planner), self.seats
        for id in ids:
            if steps := plans[(seat := seats[id]).state]:
                self.apply(seat, steps)

    def apply(self, seat: Seat, steps: Sequence[Root]) -> Ending:
        """As `act`, with at least one step."""
        state, taken = seat.state, seat.taken
        self.began = began = tuple.__new__(Seen, (state, taken, seat.frame, seat.acted, seat))
        self.journal.append(began)
        for root in steps:
            ending: Ending = follow(root, seat)
            if seat.taken is not taken:
                self.note_tracks(began, taken, root.rule)
                taken = seat.taken
        if seat.state.standing is not state.standing:
            self.review_one(seat, state.standing)
        if seat.has_kit and (seat.state is not state or taken is not began.taken):
            self._cue(seat.who, began.who)
        return ending

    def note_tracks(self, began: Seen, before: tuple[int, ...], rule: Rule) -> None:
        """A rule has changed what someone's tracks have taken."""

    def run_plainly(self, rule: Rule, seat: Seat) -> tuple[Any, bool]:
        """Run a rule as any table does. Gives its result, and whether it was halted."""
        victim: Victim[Any] = Victim(self.encounter.changed(), self.began.who)
        victim.load(Body(seat.taken, *seat.state.rest))
        ended = self._run(rule, seat, victim)
        body = victim.body()
        seat.state = seat.state.sort.state(body)
        if body.taken != seat.taken:
            seat.taken = body.taken
        return ended

    def _run(self, rule: Rule, seat: Seat, victim: Victim[Any]) -> tuple[Any, bool]:
        victim.roller = Draws(seat.draw, chooses=not self._trial)
        victim.source, victim.bank = self.source, None if self._trial else self
        outer, present.trace = present.trace, Untraced(seat)
        try:
            ended = until_halted(rule, victim)
        finally:
            present.trace = outer
        self.pending += tuple([Later(seat.id, *each) for each in victim.later])
        return ended
