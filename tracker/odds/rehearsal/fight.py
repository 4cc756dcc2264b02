"""One rehearsed fight: the steps that a GM would type, played by the table's own code."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tracker.core.clock import ROUND
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.odds.rehearsal import tactics
from tracker.odds.rehearsal.appraisal import attack_with, command_of
from tracker.odds.rehearsal.table import RehearsalTable
from tracker.odds.rehearsal.tactics import Deed, Tactics
from tracker.odds.rehearsal.tally import Tally, Verdict
from tracker.play import initiative, turns
from tracker.play.abilities import aftermath, effects
from tracker.play.table import Command, Table
from tracker.play.telling.lines import ATTACK
from tracker.play.timeline import PassTime
from tracker.rules.abilities import Ability
from tracker.rules.choices import Remedy
from tracker.rules.effects import Source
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
        self._start, self._out = encounter, encounter.ruleset.felling | {FLED}
        self._fell: set[str] = set()
        self._chain: frozenset[tuple[str, str]] = frozenset()
        """Who has used what, of the abilities that have set each other off."""
        self._look()
        self.contested = self._contested = bool(self._party and self._foes)
        """Whether the party has a foe. If not, the hazards have all the rounds to themselves."""
        self._watched = bool(self._party), bool(self._foes)

    def play(
        self, number: int, rounds: int, dice_of: Callable[[str], Iterator[float]], tally: Tally
    ) -> None:
        """Play it once, and add what comes of it to the tally. `dice_of` takes an id."""
        table, start = self.table, self._start
        table.begin(start, dice_of)
        table.harm, self._tally, self._luck = tally.harm, tally, dice_of
        self._aims: dict[str, Iterator[float]] = {}
        self._last_target: dict[str, str] = {}
        self._fell, self._contested, self._cast = set(), self.contested, 0
        self._verdict: Verdict | None = None
        self._round, self._length = 1, 0
        table.shaken = set(table.combatants)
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
        dead = [table.combatants[id] for id in self._fell if id in table.combatants]
        dead = [who for who in dead if who.dead]
        tally.count(
            number,
            self._verdict or self._standing(),
            self._length or rounds,
            self._fell,
            [who.id for who in dead],
            death=any(w.side == PARTY and not self._began_dead(w.id) for w in dead),
        )

    def _began_dead(self, id: str) -> bool:
        return bool((who := self._start.find(id)) and who.dead)

    # Steps

    def _play_round(self, take_turn: Callable[[str], None]) -> None:
        table, round = self.table, self.table.encounter.round
        while table.encounter.round == round:
            self._step(self._go if self._contested else _NEXT)
            if table.encounter.turn:
                take_turn(table.encounter.turn)
        table.progress(0)

    def _go(self, table: Table) -> list[Command] | None:
        if self._cast != len(table.combatants):
            self._cast = len(table.combatants)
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
        effects_ran = table.commands or not table.encounter.turn  # a round's may have had some
        if table.shaken or effects_ran or table.dice.offers:
            self._see_what_follows()

    def _do(self, id: str, deed: Deed) -> None:
        """One that the rules refuse is a lost action, and changes nothing."""
        table, (means, targets) = self.table, deed
        held = table.held()
        try:
            if isinstance(means, Remedy):
                command: Command = partial(_apply, means, targets[0])
            elif isinstance(means, Ability):
                table.blame = means.name
                command = command_of(means, table.view(id), [*map(table.view, targets)])
            else:
                table.blame = means.name
                command = attack_with(means, id, targets, table.encounter.ruleset)
                self._tally.attacks += 1
            self._step(command, id, deed)
        except Refusal:
            table.put_back(held)
            table.blame, table.pending = "", ()

    def _see_what_follows(self) -> None:
        table = self.table
        shaken, table.shaken = table.shaken, set()
        self._look()
        for id in sorted(shaken):
            who = table.combatants.get(id)
            fights = (
                who
                and who.stats.flees
                and self._contested
                and not (self._verdict or who.has(self._out))
            )
            if fights and tactics.wants_to_flee(table.view(id)):
                self._do(id, Deed(FLIGHT, (id,)))
        if table.dice.offers:
            self._take_offers()
        if self._verdict is None and not (self._party and self._foes):
            if self._contested:
                self._verdict, self._length = self._standing(), self._round
                raise _Over
            if self._watched != (bool(self._party), bool(self._foes)):
                self._length = self._length or self._round
        elif not self._contested:  # someone has arrived
            self._contested, self._length = True, 0

    # Who is up

    def _look(self) -> None:
        out, felling = self._out, self._start.ruleset.felling
        self._up: list[tuple[str, str]] = []
        self._party: list[str] = []
        self._foes: list[str] = []
        for id, who in self.table.combatants.items():
            if not (who.body.conditions and who.has(out)):
                if (side := who.side) != NO_SIDE:
                    self._up.append((id, side))
                    (self._party if side == PARTY else self._foes).append(id)
            elif id not in self._fell and who.has(felling):
                self._fell.add(id)

    def _standing(self) -> Verdict:
        sides = {who.side for who in (*self._start.combatants, *self.table.combatants.values())}
        if PARTY in sides and not self._party:
            return "lost"
        return "won" if sides - {PARTY, NO_SIDE} and not self._foes else "undecided"

    # Choices

    def _targets(self, id: str) -> list[str]:
        who = self.table.combatants[id]
        side = who.side
        foes = self._foes if side == PARTY else [each for each, s in self._up if s != side]
        if not foes or side == NO_SIDE or self._verdict:
            return []
        if id not in self._aims:
            self._aims[id] = self._luck(f"aim of {id}")
        luck, last = next(self._aims[id]), self._last_target.get(side)
        return self.tactics.targets(self.table, who, foes, luck, last)

    def _assault(self, id: str, foes: list[str], among: list[str] | None = None) -> Deed | None:
        who = self.table.combatants[id]
        if deed := self.tactics.assault(self.table, who, foes, among) if foes else None:
            self._last_target[who.side] = deed.targets[0]
        return deed

    def _take_turn(self, id: str) -> None:
        table, view = self.table, self.table.view(id)
        who = view.who
        if view.conditions and (view.down or not view.can_act):
            return
        if not (foes := self._targets(id)):
            return
        deed = self.tactics.cure(table, who) if who.abilities else None
        if not deed and any(who.body.taken) and (who.body.hazards or view.conditions):
            deed = self.tactics.self_help(view)
        if deed := deed or self._assault(id, foes):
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
        table, who = self.table, self.table.combatants[id]
        if not self._contested:
            return None
        foes, turn = self._targets(id), table.encounter.turn
        hurt = any(each.when in ("hurt", "death") and each.name in names for each in who.abilities)
        if hurt and turn in foes:  # they strike back
            foes.sort(key=lambda each: each != turn)
        return (
            self.tactics.cure(table, who, names)
            or self._assault(id, foes, names)
            or self.tactics.for_themselves(table, who, names)
        )

    # When it is decided

    def _play_on(self) -> None:
        last = self.table.encounter.round + AFTERMATH
        with suppress(_Over):
            while self.table.encounter.round < last and self.tactics.in_danger(self.table):
                self._play_round(self._give_aid)

    def _give_aid(self, id: str) -> None:
        """Themselves first, then whoever is down, then the others."""
        table, view = self.table, self.table.view(id)
        if id not in self._party or not view.can_act:
            return
        patients = [
            (patient, remedy) for patient, remedy in self.tactics.in_danger(self.table) if remedy
        ]
        patients.sort(key=lambda each: (each[0] != id, each[0] in self._party))
        deed = next((Deed(remedy, (patient,)) for patient, remedy in patients), None)
        if view.who.abilities and not (deed and deed.targets == (id,)):
            deed = self.tactics.cure(table, view.who) or deed
        if deed:
            self._do(id, deed)
        if not self.tactics.in_danger(self.table):
            raise _Over


def _apply(remedy: Remedy, id: str, table: Table) -> list[Command]:
    effect = remedy.line.replace(" NAME", "", 1)
    return effects.applying(table, effect, id, Source(remedy.label))


def _has_acted(encounter: Encounter, id: str) -> bool:
    """Whether they have rolled for an attack since the clock last moved."""
    return any(purpose.startswith(f"{id}|{ATTACK}|") for purpose in encounter.rolled)
