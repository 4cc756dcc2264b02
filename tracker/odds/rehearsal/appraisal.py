"""What each weapon and ability is worth, found by trying it out."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.odds.chances import chances
from tracker.odds.recall.table import RecallingTable
from tracker.odds.rehearsal.dice import evenly
from tracker.odds.rehearsal.table import harm_slots
from tracker.play.abilities.using import Using
from tracker.play.strikes import Attacking
from tracker.rules.abilities import Ability
from tracker.rules.attacks import Weapon
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import Track
from tracker.state.arms import weapons_of
from tracker.state.encounter import FOES, PARTY, Body, Combatant, Encounter
from tracker.state.view import View

_TRIES = 40
_DISABLING, _HAMPERING = 0.3, 0.05
"""The worth of a condition, as a share of the harm that the foe can take."""
_REMEMBERED = 5_000
_ONE, _OTHER = "one", "other"

_known: dict[Hashable, Any] = {}


class Move(NamedTuple):
    """A weapon or an ability, with what it does to one target on average."""

    means: Weapon | Ability
    harm: float = 0
    conditions: tuple[tuple[str, float], ...] = ()
    """The worth of the chance of each condition and hazard."""
    heals: float = 0

    def worth(self, foe: Combatant | None = None) -> float:
        """A condition counts for nothing on a foe who has it."""
        held = {c.name for c in foe.body.conditions} if foe and self.conditions else set()
        held |= {h.identity for h in foe.body.hazards} if foe and self.conditions else set()
        return self.harm + sum([worth for name, worth in self.conditions if name not in held])


def command_of(
    means: Weapon | Ability, user: View[Any], targets: Sequence[View[Any]]
) -> Attacking | Using:
    """What `attack` or `use` would play, with no modifiers. May be a `Refusal`."""
    ruleset, ids = user.ruleset, tuple([each.who.id for each in targets])
    if not isinstance(means, Ability):
        return attack_with(means, user.who.id, ids, ruleset)
    typed = _remembered((ruleset, means.name), ruleset.use.read, {"ability": means.name}, ruleset)
    return Using(means.as_used(typed, user, targets), user.who.id, ids, typed)


def attack_with(weapon: Weapon, id: str, targets: tuple[str, ...], ruleset: Any) -> Attacking:
    typed = _known.get(ruleset) or _remembered(ruleset, ruleset.attack.read, {}, ruleset)
    return Attacking(id, weapon, targets, typed, wields=False)


def _remembered(key: Hashable, work: Any, *arguments: Any) -> Any:
    if (found := _known.get(key)) is None:
        if len(_known) >= _REMEMBERED:
            _known.clear()
        found = _known[key] = work(*arguments)
    return found


def at_their_best(who: Combatant, encounter: Encounter) -> Combatant:
    """Unhurt and on their feet, or every weapon would do alike against the last point.

    It is the same for all whom the rules can't tell apart.
    """
    ruleset = encounter.ruleset
    out = ruleset.felling | ruleset.disabling
    lasting = (c for c in who.body.conditions if not (c.left or c.test or c.held_by or c.of))
    conditions = tuple(each for each in lasting if each.name not in out)
    body = Body((0,) * len(ruleset.tracks), who.body.lost, conditions)
    kit = {"weapons": who.weapons, "abilities": who.abilities, "tallies": who.tallies}
    return Combatant("", "", who.stats, body, who.pc)._replace(**kit)  # type: ignore[arg-type]


def bars(view: View[Any]) -> list[tuple[int, int]]:
    """What is taken of each track that counts as harm, and its maximum."""
    return [(view.taken(track), most) for track, most in limits(view)]


def limits(view: View[Any]) -> list[tuple[Track, int]]:
    return [(track, most) for track in _bars_of(view.ruleset) if (most := view.maximum(track))]


@lru_cache(maxsize=8)
def _bars_of(ruleset: Ruleset) -> list[Track]:
    tracks = [ruleset.tracks[slot] for slot in harm_slots(ruleset)]
    return sorted(tracks, key=lambda each: each.column or 0)


class Appraiser:
    """Its combatants are `at_their_best`. What it finds serves any encounter with the same ones."""

    def __init__(self, encounter: Encounter, progress: Progress) -> None:
        self._key = encounter.ruleset, encounter.options, encounter.tables, encounter.tallies
        self._blank = Encounter(*self._key[:2], 0, tables=self._key[2], tallies=self._key[3])
        self._table = RecallingTable(self._blank, progress, trial=True)
        self._slots = harm_slots(encounter.ruleset)

    def moves(self, user: Combatant, foe: Combatant) -> list[Move]:
        """From the best down. Bare hands are for someone with no weapon that can hurt this foe."""
        return _remembered((self._key, user, foe), self._moves, user, foe)  # type: ignore[no-any-return]

    def _moves(self, user: Combatant, foe: Combatant) -> list[Move]:
        ruleset = self._blank.ruleset
        weapons = weapons_of(user, ruleset) if ruleset.attack else ()
        abilities = [each for each in user.abilities if each.needs_a_target]
        alone = len(user.weapons) < 2 and not abilities
        moves = [self._against(each, user, foe, alone) for each in user.weapons if ruleset.attack]
        if not any(each.worth() for each in moves):
            moves += (self._against(w, user, foe, alone) for w in weapons[len(user.weapons) :])
        moves += filter(Move.worth, (self._against(each, user, foe, False) for each in abilities))
        return sorted(moves, key=Move.worth, reverse=True)

    def cures(self, user: Combatant) -> list[Move]:
        """Their abilities that heal, from the best down."""
        return _remembered((self._key, user), self._cures, user)  # type: ignore[no-any-return]

    def _cures(self, user: Combatant) -> list[Move]:
        view: View[Any] = View(self._blank, user)
        taken = [max(0, (view.maximum(track) or 0) - 1) for track in view.ruleset.tracks]
        hurt, found = user._replace(body=user.body._replace(taken=tuple(taken))), []
        for each in user.abilities:
            patient = _OTHER if each.needs_a_target else _ONE
            tries = () if each.attacks or each.test else self._tries(each, hurt, hurt, PARTY, 8)
            ends = [self._table.who(patient).body.taken for _ in tries]
            if (heals := sum(taken[n] - end[n] for end in ends for n in self._slots)) > 0:
                found.append(Move(each, heals=heals / len(ends)))
        return sorted(found, key=lambda each: -each.heals)

    def frailty(self, foe: Combatant, prober: Combatant) -> float:
        """The share of a foe that one attacker's first weapon takes."""
        return float(_remembered((self._key, "frailty", foe, prober), self._frailty, foe, prober))

    def _frailty(self, foe: Combatant, prober: Combatant) -> float:
        weapons = weapons_of(prober, self._blank.ruleset) if self._blank.ruleset.attack else ()
        move = self._against(weapons[0], prober, foe, False) if weapons else None
        return move.harm / self._life(foe) if move else 0

    def can_ever_hurt(self, user: Combatant, foe: Combatant) -> bool:
        """By exact chances, for a blow too rare to have come up in the tries."""
        start = self._pair(user, foe, FOES)
        views = [View[Any](start, each) for each in start.combatants]
        for move in self.moves(user, foe):
            try:
                command = command_of(move.means, views[0], views[1:])
                _, chance = chances(start, command, lambda _: self._table.progress(0))[0]
            except Refusal:
                continue
            if chance and (chance.down or any(chance.mean.values())):
                return True
        return False

    def _life(self, who: Combatant) -> int:
        return next((most for _, most in bars(View(self._blank, who))), 1)

    def _pair(self, user: Combatant, other: Combatant, side: str) -> Encounter:
        one = user._replace(id=_ONE, name=_ONE, given_side=PARTY)
        other = other._replace(id=_OTHER, name=_OTHER, given_side=side, abilities=())
        return self._blank.changed(combatants=(one, other), turn=_ONE)

    def _tries(
        self, means: Weapon | Ability, user: Combatant, other: Combatant, side: str, tries: int
    ) -> Iterator[None]:
        """The table after one try and another. Each move has the same luck on the same try."""
        table, start = self._table, self._pair(user, other, side)
        views = [View[Any](start, each) for each in start.combatants]
        aimed = not isinstance(means, Ability) or means.needs_a_target
        try:
            command = command_of(means, views[0], views[1:] if aimed else ())
            for attempt in reversed(range(tries)):
                table.progress(0)
                table.begin(start, partial(_same, evenly(attempt, tries)))
                table.step(command)
                yield
        except Refusal:
            return

    def _against(
        self, means: Weapon | Ability, user: Combatant, foe: Combatant, alone: bool
    ) -> Move:
        """Felling the foe is one point more. Of a move that is `alone`, one hurt shows enough."""
        ruleset, harm, gained = self._blank.ruleset, 0, Counter[str]()
        for _ in self._tries(means, user, foe, FOES, _TRIES):
            body = self._table.combatants[_OTHER].body
            harm += sum([body.taken[slot] for slot in self._slots])
            if (names := {each.name for each in body.conditions}) & ruleset.felling:
                harm += 1
            elif names or body.hazards:
                gained.update(names | {each.identity for each in body.hazards})
            if harm and alone:
                break
        # With no Test, damage or attack, a mere condition may as well be meant for a friend.
        hostile = not isinstance(means, Ability) or means.test or harm
        life, had = self._life(foe), {each.name for each in foe.body.conditions}
        conditions = (
            (name, (_DISABLING if name in ruleset.disabling else _HAMPERING) * life * n / _TRIES)
            for name, n in sorted(gained.items())
            if name not in had and (hostile or name in ruleset.disabling)
        )
        return Move(means, harm / _TRIES, tuple(conditions))


def _same(numbers: Iterator[float], id: str) -> Iterator[float]:
    return numbers
