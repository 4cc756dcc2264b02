"""One rehearsed fight: the steps that a GM would type, played by the table's own code."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from tracker.core.clock import ROUND
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.odds.recall.memory import LEARNED, Again
from tracker.odds.recall.seating import DiceOf
from tracker.odds.recall.seats import Seat
from tracker.odds.rehearsal.appraisal import command_of
from tracker.odds.rehearsal.needs import Deed, in_danger, self_help, wants_to_flee
from tracker.odds.rehearsal.table import RehearsalTable
from tracker.odds.rehearsal.tactics import Tactics
from tracker.odds.rehearsal.tally import Tally, Verdict
from tracker.play import initiative, turns
from tracker.play.abilities import aftermath, effects
from tracker.play.table import Command, Table
from tracker.play.telling.lines import ATTACK
from tracker.play.timeline import PassTime
from tracker.rules.abilities import Ability
from tracker.rules.choices import Remedy
from tracker.rules.effects import Source, offered
from tracker.rules.stats import FLED
from tracker.state.encounter import NO_SIDE, PARTY, Encounter

AFTERMATH = 10
"""The most rounds that it plays on for, while one of the party is in danger."""
FLIGHT = Remedy("flees", f"cond NAME +{FLED}")
_NEXT = PassTime(ROUND, narrative=False, force=True)


class Event(NamedTuple):
    """A step of a fight that is being told. One with no deed is a `go`."""

    actor: str
    deed: Deed | None
    before: Encounter
    after: Encounter
    decided: bool


class _Over(Exception):
    pass


class Fight:
    """An encounter that can be played out again and again from where it stands."""

    def __init__(self, encounter: Encounter, progress: Progress) -> None:
        self.table, self.tactics = RehearsalTable(encounter, progress), Tactics(encounter, progress)
        self.events: list[Event] | None = None
        """Set it to a list, to have the steps noted."""
        self._start = encounter
        self._chain: frozenset[tuple[str, str]] = frozenset()
        """Who has used what, of the abilities that have set each other off."""
        self.table.begin(encounter, lambda id: iter(()))
        self._watched = bool(self.table.party), bool(self.table.foes)
        self.contested = all(self._watched)
        """Whether the party has a foe. If not, the hazards have all the rounds to themselves."""
        self._sides = {who.side for who in encounter.combatants}

    def play(self, number: int, rounds: int, dice_of: DiceOf, tally: Tally) -> None:
        """Play it once, and add what comes of it to the tally."""
        LEARNED.make_room()
        while True:
            try:
                self._play(rounds, dice_of)
                break
            except Again:
                if self.events:
                    self.events.clear()
        table = self.table
        fallen = (table.seats[id] for id in table.fell if id in table.seats)
        dead = [seat for seat in fallen if seat.state.standing.dead]
        tally.count(
            number,
            self._verdict or self._standing(),
            self._length or rounds,
            table.fell,
            [seat.id for seat in dead],
            death=any(s.state.sort.side == PARTY and not self._began_dead(s.id) for s in dead),
        )
        tally.attacks += self._attacks
        tally.harm.update(table.harm)

    def _play(self, rounds: int, dice_of: DiceOf) -> None:
        table, start = self.table, self._start
        table.begin(start, dice_of)
        self._luck = dice_of
        self._aims: dict[str, Iterator[float]] = {}
        self._last_target: dict[str, str] = {}
        self._contested, self._cast = self.contested, 0
        self._verdict: Verdict | None = None
        self._round, self._length, self._attacks = 1, 0, 0
        with suppress(_Over):
            self._see_what_follows()
            if start.turn and not _has_acted(start, start.turn):
                self._take_turn(start.turn)
            for self._round in range(1, rounds + 1):
                self._play_round(self._take_turn)
            if start.options.tick_timing == "turn":
                table.step(turns.release_all)
                self._see_what_follows()
        if self._verdict:
            self._play_on()

    def _began_dead(self, id: str) -> bool:
        return bool((who := self._start.find(id)) and who.dead)

    # Steps

    def _play_round(self, take_turn: Callable[[str], None]) -> None:
        encounter = self.table.encounter
        round = encounter.round
        while encounter.round == round:
            self._step(self._go if self._contested else _NEXT)
            if encounter.turn:
                take_turn(encounter.turn)
        self.table.progress(0)

    def _go(self, table: Any) -> list[Command] | None:
        if self._cast != len(table.seats):
            self._cast = len(table.seats)
            if late := initiative.lacking(table):
                initiative.roll(table, late)
        return None if turns.go_on(table) else [_NEXT]

    def _step(self, command: Command, actor: str = "", deed: Deed | None = None) -> None:
        table = self.table
        before = None if self.events is None else table.now()
        table.step(command)
        table.blame = ""
        if before and self.events is not None:
            self.events.append(Event(actor, deed, before, table.now(), bool(self._verdict)))
        if table.shaken or table.wavering or table.dice.offers:
            self._see_what_follows()

    def _do(self, id: str, deed: Deed) -> None:
        """One that the rules refuse is a lost action, and changes nothing."""
        table, (means, targets, attack) = self.table, deed
        command: Command
        held = table.held()
        try:
            if attack:
                table.blame, command = attack.weapon.name, attack
                self._attacks += 1
            elif isinstance(means, Remedy):
                command = partial(_apply, means, targets[0])
            else:
                table.blame = means.name
                command = command_of(means, table.view(id), [*map(table.view, targets)])
            self._step(command, id, deed)
        except Refusal:
            table.put_back(held)
            table.blame = ""

    def _see_what_follows(self) -> None:
        table = self.table
        table.shaken = False
        if wavering := table.wavering:
            table.wavering = set()
            for id in sorted(wavering):
                fights = id in table.seats and table.seats[id].state.standing.up
                if fights and self._contested and not self._verdict and wants_to_flee(table, id):
                    self._do(id, Deed(FLIGHT, (id,)))
        if table.dice.offers:
            self._take_offers()
        if self._verdict is None and not (table.party and table.foes):
            if self._contested:
                self._verdict, self._length = self._standing(), self._round
                raise _Over
            if self._watched != (bool(table.party), bool(table.foes)):
                self._length = self._length or self._round
        elif not self._contested:  # someone has arrived
            self._contested, self._length = True, 0

    def _standing(self) -> Verdict:
        table = self.table
        sides = self._sides | {seat.state.sort.side for seat in table.seats.values()}
        if PARTY in sides and not table.party:
            return "lost"
        return "won" if sides - {PARTY, NO_SIDE} and not table.foes else "undecided"

    # Choices

    def _targets(self, seat: Seat) -> list[str]:
        table, side = self.table, seat.state.sort.side
        foes = table.foes_of(side)
        if not foes or side == NO_SIDE or self._verdict:
            return []
        if (aims := self._aims.get(side)) is None:
            aims = self._aims[side] = self._luck(f"aim of {side}")
        return self.tactics.targets(
            table, seat.frame, foes, next(aims), self._last_target.get(side)
        )

    def _assault(self, seat: Seat, foes: list[str], among: list[str] | None = None) -> Deed | None:
        if deed := self.tactics.assault(self.table, seat, foes, among) if foes else None:
            self._last_target[seat.state.sort.side] = deed.targets[0]
        return deed

    def _take_turn(self, id: str) -> None:
        table = self.table
        view = (seat := table.seats[id]).state.view
        if view.down or not view.can_act or not (foes := self._targets(seat)):
            return
        deed = self.tactics.cure(table, seat.who) if seat.frame.abilities else None
        if not deed and any(seat.taken):
            deed = self_help(table, id)
        if deed := deed or self._assault(seat, foes):
            self._do(id, deed)

    def _take_offers(self) -> None:
        """Use the abilities whose moment has come: one between turns, and each once in a chain."""
        table, offered = self.table, dict[str, list[str]]()
        for offer in table.dice.offers:
            if offer.name == aftermath.USE and (offer.who, offer.id) not in self._chain:
                offered.setdefault(offer.who, []).append(offer.id)
        table.dice.offers.clear()
        outer = self._chain
        try:
            for id, names in offered.items():
                while names and id in table.combatants and (deed := self._answer(id, names)):
                    ability = deed.means
                    assert isinstance(ability, Ability)
                    rivals = table.combatants[id].abilities if ability.when == "between" else ()
                    over = {ability.name, *(a.name for a in rivals if a.when == "between")}
                    names = [each for each in names if each not in over]
                    self._chain |= {(id, ability.name)}
                    self._do(id, deed)
        finally:
            self._chain = outer

    def _answer(self, id: str, names: list[str]) -> Deed | None:
        table, who = self.table, (seat := self.table.seats[id]).who
        if not self._contested:
            return None
        foes, turn = self._targets(seat), table.encounter.turn
        hurt = any(each.when in ("hurt", "death") and each.name in names for each in who.abilities)
        if hurt and turn in foes:  # they strike back
            foes.sort(key=lambda each: each != turn)
        return (
            self.tactics.cure(table, who, names)
            or self._assault(seat, foes, names)
            or self.tactics.for_themselves(table, who, names)
        )

    # When it is decided

    def _play_on(self) -> None:
        table = self.table
        last = table.encounter.round + AFTERMATH
        with suppress(_Over):
            while table.encounter.round < last and in_danger(table):
                self._play_round(self._give_aid)

    def _give_aid(self, id: str) -> None:
        """Themselves first, then whoever is down, then the others."""
        table = self.table
        if id not in table.party or not table.glance(id).can_act:
            return
        threatened = in_danger(table, id)
        patients = [(patient, remedy) for patient, remedy in threatened if remedy]
        patients.sort(key=lambda each: (each[0] != id, each[0] in table.party))
        deed = Deed(patients[0][1], (patients[0][0],)) if patients else None
        if table.seats[id].frame.abilities and not (deed and deed.targets == (id,)):
            deed = self.tactics.cure(table, table.who(id)) or deed
        if deed:
            self._do(id, deed)
        if not (in_danger(table) if deed else threatened):
            raise _Over


def _apply(remedy: Remedy, id: str, table: Table) -> list[Command]:
    return [effects.Doing(offered(remedy.line, table.encounter.ruleset), id, Source(remedy.label))]


def _has_acted(encounter: Encounter, id: str) -> bool:
    """Whether they have rolled for an attack since the clock last moved."""
    return any(purpose.startswith(f"{id}|{ATTACK}|") for purpose in encounter.rolled)
