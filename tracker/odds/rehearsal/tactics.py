"""What a combatant chooses to do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.odds.recall.seats import Seat
from tracker.odds.rehearsal.appraisal import (
    Appraiser,
    Move,
    at_their_best,
    attack_with,
    bars,
    command_of,
)
from tracker.odds.rehearsal.needs import Deed, has_lost
from tracker.odds.rehearsal.table import RehearsalTable
from tracker.play.abilities import using
from tracker.play.table import Table
from tracker.rules.abilities import Ability
from tracker.rules.attacks import Weapon
from tracker.state.encounter import NO_SIDE, Combatant, Encounter
from tracker.state.view import View

_STAND_INS = 3
"""Of more sorts of foe than this, so many stand for all, and setting up stays linear."""


class Tactics:
    """The choices in one encounter."""

    def __init__(self, encounter: Encounter, progress: Progress) -> None:
        self._encounter, self._appraiser = encounter, Appraiser(encounter, progress)
        self._best = {who.id: at_their_best(who, encounter) for who in encounter.combatants}
        self._moves: dict[tuple[str, str], list[Move]] = {}
        self._usual: dict[tuple[str, str], Deed] = {}
        self._cures: dict[str, list[Move]] = {}
        self._stand_ins: dict[str, dict[Combatant, Combatant]] = {}

    def _sort(self, who: Combatant) -> Combatant:
        """A newcomer's must not depend on the fight in which they were first met."""
        if best := self._best.get(who.id):
            return best
        fresh = who.body._replace(conditions=(), lost=(0,) * len(who.body.lost))
        return at_their_best(who._replace(body=fresh), self._encounter)

    def _cures_of(self, who: Combatant) -> list[Move]:
        if (cures := self._cures.get(who.id)) is None:
            cures = self._appraiser.cures(self._sort(who))
            if who.id in self._best:
                self._cures[who.id] = cures
        return cures

    def _foes_of(self, side: str) -> dict[Combatant, Combatant]:
        """Each sort of foe, with the sort that moves against them are tried on."""
        if side not in self._stand_ins:
            everyone = self._encounter.combatants
            foes = [*{self._best[w.id]: None for w in everyone if w.side not in (side, NO_SIDE)}]
            own = [self._best[who.id] for who in everyone if who.side == side]
            found = self._stand_ins[side] = {each: each for each in foes}
            if len({*own}) * (len(foes) - _STAND_INS) > len(foes):  # sorting tries each once
                foes.sort(key=lambda each: self._appraiser.frailty(each, own[0]))
                for place, each in enumerate(foes):
                    band = place * _STAND_INS // len(foes)
                    found[each] = foes[(2 * band + 1) * len(foes) // (2 * _STAND_INS)]
        return self._stand_ins[side]

    def moves(self, who: Combatant, foe: Combatant) -> list[Move]:
        if (moves := self._moves.get((who.id, foe.id))) is None:
            sort = self._sort(foe)
            if who.id in self._best and foe.id in self._best:
                side = next(w.side for w in self._encounter.combatants if w.id == who.id)
                sort = self._foes_of(side).get(sort, sort)
                moves = self._moves[who.id, foe.id] = self._appraiser.moves(self._sort(who), sort)
            else:
                moves = self._appraiser.moves(self._sort(who), sort)
        return moves

    # Choosing

    def targets(
        self, table: Table, who: Combatant, foes: list[str], luck: float, last: str | None
    ) -> list[str]:
        """Their foes, from the one that they go for. `last` is whom their side attacked last."""
        if who.stats.tactic == "weakest":
            return sorted(foes, key=lambda id: [most - n for n, most in bars(table.view(id))])
        focused = who.stats.tactic == "focus" and last in foes
        first = foes.index(last or "") if focused else int(luck * len(foes))
        return foes[first:] + foes[:first]

    def assault(
        self, table: RehearsalTable, seat: Seat, foes: list[str], among: Sequence[str] | None = None
    ) -> Deed | None:
        """The most harmful of their turn's moves, or of the abilities that are offered."""
        if not seat.frame.abilities and (deed := self._usual.get((seat.id, foes[0]))):
            return deed
        who, foe = seat.who, table.who(foes[0])
        moves = self.moves(who, foe)
        if not who.abilities:
            deed = self._deed(moves[0].means, who, foes[:1]) if moves else None
            if deed and (who.id, foe.id) in self._moves:
                self._usual[who.id, foe.id] = deed
            return deed
        best, most = None, -1.0
        for move in moves:
            means, targets = move.means, foes[:1]
            worth = move.worth(foe)
            if isinstance(means, Ability):
                targets = foes[: means.reach]
                worth *= 1 if means.attacks else len(targets)
                if not (worth and worth > most and _is_ready(table, who, means, targets, among)):
                    continue
            if worth > most and (among is None or isinstance(means, Ability)):
                best, most = self._deed(means, who, targets), worth
        return best

    def _deed(self, means: Weapon | Ability, who: Combatant, targets: list[str]) -> Deed:
        if isinstance(means, Ability):
            return Deed(means, tuple(targets))
        attack = attack_with(means, who.id, tuple(targets), self._encounter.ruleset)
        return Deed(means, attack.targets, attack)

    def cure(self, table: Table, who: Combatant, among: Sequence[str] | None = None) -> Deed | None:
        """Healing for allies who are down, or else for themselves if they are near their end."""
        if not (cures := self._cures_of(who)):
            return None
        allies = (table.view(w.id) for w in table.combatants.values() if w.side == who.side)
        down = [v.who.id for v in allies if v.down and not v.dead and any(n for n, _ in bars(v))]
        for move in cures:
            means = move.means
            assert isinstance(means, Ability)
            targets = down[: means.reach] if means.needs_a_target else []
            needed = targets or (not means.needs_a_target and has_lost(table.view(who.id), 50))
            if needed and _is_ready(table, who, means, targets, among):
                return Deed(means, tuple(targets))
        return None

    def for_themselves(self, table: Table, who: Combatant, among: Sequence[str]) -> Deed | None:
        """An offered ability that needs no target. One that heals waits until it is needed."""
        cures = [each.means for each in self._cures_of(who)]
        for each in who.abilities:
            if not (each.needs_a_target or each in cures) and _is_ready(
                table, who, each, [], among
            ):
                return Deed(each, ())
        return None

    # Remarks

    def _fighters(self) -> Iterator[tuple[Combatant, Combatant, Iterable[Combatant]]]:
        """Each who is up and has foes, with their sort and the sorts that stand for those."""
        for who in self._encounter.combatants:
            view: View[Any] = View(self._encounter, who)
            if who.side != NO_SIDE and not (view.down or who.fled) and self._foes_of(who.side):
                yield who, self._best[who.id], dict.fromkeys(self._foes_of(who.side).values())

    def harmless(self) -> list[str]:
        """The names of those who can hurt none of their foes."""
        appraiser, found, verdicts = self._appraiser, [], dict[object, bool]()
        for who, sort, foes in self._fighters():
            if (sort, who.side) not in verdicts:
                verdicts[sort, who.side] = any(
                    each.worth() for foe in foes for each in appraiser.moves(sort, foe)
                ) or any(appraiser.can_ever_hurt(sort, foe) for foe in foes)
            found += [] if verdicts[sort, who.side] else [who.name]
        return found

    def unplayed(self) -> list[str]:
        """The names of the abilities that it sees no use for."""
        appraiser, found = self._appraiser, [each.name for each in self._encounter.abilities]
        for who, sort, foes in (each for each in self._fighters() if each[0].abilities):
            moves = [*appraiser.cures(sort), *(m for f in foes for m in appraiser.moves(sort, f))]
            used = [each.means for each in moves]
            idle = (a for a in who.abilities if a.needs_a_target or not a.when)
            found += (each.name for each in idle if each not in used)
        return list(dict.fromkeys(found))


def _is_ready(
    table: Table, who: Combatant, ability: Ability, targets: list[str], among: Sequence[str] | None
) -> bool:
    """Whether its moment has come, they can pay, and it would end nothing that they sustain."""
    if (ability.when is not None) if among is None else (ability.name not in among):
        return False
    view, ruleset = table.view(who.id), table.encounter.ruleset
    source = ability.name if ruleset.sustains_several else None
    if ability.sustained and view.has(ruleset.sustaining, source):
        return False
    try:
        command = command_of(ability, view, [table.view(id) for id in targets])
    except Refusal:
        return False
    return isinstance(command, using.Using) and not using.obstacle(command.ability, view)
