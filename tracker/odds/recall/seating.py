"""A table whose combatants are seats. The engine's code still finds `Combatant`s at it."""

from collections.abc import Callable, Collection, Iterator, MutableMapping, Sequence
from typing import Any

from tracker.core.deadline import Progress
from tracker.odds.recall.memory import LEARNED
from tracker.odds.recall.seats import Seat, Seen, Standing
from tracker.play.roller import TableDice
from tracker.play.table import Table
from tracker.state.copying import edited
from tracker.state.encounter import NOBODY, Combatant, Encounter
from tracker.state.view import View

DiceOf = Callable[[str], Iterator[float]]
"""Gives the dice for an id."""


class _Seated(MutableMapping[str, Combatant]):
    def __init__(self, table: "Seating") -> None:
        self._table = table

    def __getitem__(self, id: str) -> Combatant:
        return self._table.seats[id].who

    def __setitem__(self, id: str, who: Combatant) -> None:
        self._table.seat(who)

    def __delitem__(self, id: str) -> None:
        self._table.arrange({k: seat for k, seat in self._table.seats.items() if k != id})

    def __contains__(self, id: object) -> bool:
        return id in self._table.seats

    def __iter__(self) -> Iterator[str]:
        return iter(self._table.seats)

    def __len__(self) -> int:
        return len(self._table.seats)


class _AsTheStepBegan(Sequence[Combatant]):
    def __init__(self, table: "Seating") -> None:
        self._table = table

    def __iter__(self) -> Iterator[Combatant]:
        first = {each.seat: each for each in reversed(self._table.journal)}
        return (first.get(seat, seat).who for seat in self._table.first_seats.values())

    def __getitem__(self, place: Any) -> Any:
        return tuple(self)[place]

    def __len__(self) -> int:
        return len(self._table.first_seats)


class Seating(Table):
    """Its `encounter` is one object, which changes in place."""

    logs = has_gm = False
    involved: Collection[str] = ()
    tied: Collection[str] = ()

    def __init__(self, encounter: Encounter, progress: Progress) -> None:
        self.seats: dict[str, Seat] = {}
        """It is replaced when anyone comes or goes, and never changed."""
        self.first_seats = self.seats
        self.journal: list[Seen] = []
        """Each seat before each change that this step has made to it."""
        self.pcs = 0
        """The number of living player characters."""
        self.ruleset, self.options = encounter.ruleset, encounter.options
        self.memory = LEARNED.of(encounter)
        self._seated, self._everyone = _Seated(self), _AsTheStepBegan(self)
        self._views: dict[str, View[Any]] = {}
        self._start: Encounter | None = None
        super().__init__(encounter.changed(combatants=()), TableDice(blind=True), progress)

    def begin(self, encounter: Encounter, dice_of: DiceOf) -> None:
        vars(self.encounter).update(vars(encounter), combatants=self._everyone)
        self.options, self._dice_of, self.pending = encounter.options, dice_of, ()
        if (memory := LEARNED.of(encounter)) is not self.memory or encounter is not self._start:
            self.memory, self._start = memory, encounter
            self._opening = {w.id: Seat(self, w, memory.state_of(w)) for w in encounter.combatants}
            self._fresh = [each.seen() for each in self._opening.values()]
        for state, _, who, _, seat in self._fresh:
            seat.load(who, state)
            seat.draw = dice_of(who.id).__next__
        self.arrange(self._opening)
        self.first_seats, self.journal = self.seats, []
        for left_over in (self.dice.offers, self.stop_reasons, self.entries, self._news):
            left_over.clear()

    # Seats

    @property
    def combatants(self) -> MutableMapping[str, Combatant]:
        return self._seated

    @combatants.setter
    def combatants(self, everyone: MutableMapping[str, Combatant]) -> None:
        for who in everyone.values():
            self.seat(who)
        self.arrange({id: self.seats[id] for id in everyone})

    def seat(self, who: Combatant) -> None:
        if (seat := self.seats.get(who.id)) is None:
            seat = Seat(self, who, self.memory.state_of(who))
            seat.draw = self._dice_of(who.id).__next__
            self.arrange(self.seats | {who.id: seat})
        elif who is not seat.who:
            self.journal.append(seat.seen())
            seat.load(who, self.memory.state_of(who))
            self.review()

    def arrange(self, seats: dict[str, Seat]) -> None:
        self.seats = seats
        self.review()

    def review(self) -> None:
        """Bring up to date what depends on everyone's `Standing`."""
        seats = self.seats.values()
        self.pcs = sum([each.frame.pc and not each.state.standing.dead for each in seats])
        self._review_ties()
        self._review_turns()

    def review_one(self, seat: Seat, was: Standing) -> None:
        """As `review`, after a change in one standing."""
        now = seat.state.standing
        self.pcs += seat.frame.pc * (was.dead - now.dead)
        if now.ties != was.ties:
            self._review_ties()
        if not now.takes_turns:
            self._to_act.pop(seat.id, None)
        elif not was.takes_turns:
            self._review_turns()

    def _review_ties(self) -> None:
        seats = self.seats.items()
        self.tied = [id for id, seat in seats if seat.state.standing.ties]
        self.involved = [
            id for id, s in seats if s.has_kit or s.frame.counts or s.state.standing.ties
        ]

    def _review_turns(self) -> None:
        seats = self.seats.items()
        self._to_act = {id: s for id, s in seats if not s.acted and s.state.standing.takes_turns}

    def held(self) -> Any:
        return vars(self.encounter).copy(), self.seats, len(self.journal), self.pending

    def put_back(self, held: Any) -> None:
        fields, seats, changes, self.pending = held
        while len(self.journal) > changes:
            seat = (seen := self.journal.pop()).seat
            seat.state, seat.taken, seat.frame, seat.acted, _ = seen
        self.arrange(seats)
        self.change(**fields)

    # What the engine asks of any table

    def change(self, **fields: Any) -> None:
        vars(self.encounter).update(fields)
        if "options" in fields and fields["options"] is not self.options:
            self.options, self.memory = fields["options"], LEARNED.of(self.encounter)
            for seat in self.seats.values():
                seat.state = self.memory.state_of(seat.who)

    def edit(self, id: str, **fields: Any) -> None:
        seat = self.seats[id]
        if not fields.keys() <= _OF_THE_FRAME:
            super().edit(id, **fields)
            return
        self.journal.append(seat.seen())
        seat.frame = edited(seat.frame, fields)
        if "counts" in fields and not seat.has_kit:
            self._review_ties()

    def who(self, id: str) -> Combatant:
        return NOBODY if id == NOBODY.id else self.seats[id].who

    def view(self, id: str) -> View[Any]:
        view, who = self._views.get(id), self.who(id)
        if not (view and view.who is who and view.options is self.options):
            view = self._views[id] = View(self.encounter, who)
        return view

    def glance(self, id: str) -> View[Any]:
        return self.seats[id].state.view

    def followed_ids(self) -> list[str]:
        return [*self.seats]

    def player_characters(self) -> int:
        return self.pcs

    def waiting(self) -> list[str]:
        waiting = [*self._to_act]
        if self.encounter.turn in self._to_act:
            waiting.remove(self.encounter.turn)
        return waiting

    def note_acted(self, id: str) -> None:
        self.seats[id].acted = True
        self._to_act.pop(id, None)

    def clear_acted(self) -> list[str]:
        missed, self._to_act = [], {}
        for id, seat in self.seats.items():
            if not seat.acted:
                missed.append(id)
            seat.acted = False
            if seat.state.standing.takes_turns:
                self._to_act[id] = seat
        return missed


_OF_THE_FRAME = {"pools", "counts", "last_used", "initiative", "outside"}
"""Fields that are often edited, and have no part in a `State`."""
