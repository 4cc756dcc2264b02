"""Playing an attack: the attacker's rolls, then each target, then any recoil."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tracker.core.text import listing
from tracker.play.abilities import effects
from tracker.play.phases import Phase
from tracker.play.table import Command, Table
from tracker.play.telling.lines import ATTACK
from tracker.play.victim import Victim
from tracker.rules.attacks import Attack, Blows, Stages, Strike, Weapon
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View


class Prepared:
    """A strike as a key. One that the game hasn't made hashable is only equal to itself."""

    __slots__ = ("_hash", "_key", "landing", "rolling", "strike")

    def __init__(self, strike: Strike, key: Hashable = None) -> None:
        self.strike = strike
        self.rolling: Prepared | None = None
        self.landing: Prepared | None = None
        """Stand-ins for that part alone, which more strikes have in common."""
        self._key: object = strike if key is None else (type(strike), key)
        try:
            self._hash = hash(self._key)
        except TypeError:
            self._key = self._hash = id(strike)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Prepared) and self._key == other._key


def _prepare(views: Sequence[View[Any]], typed: Attack, weapon: Weapon) -> Prepared:
    return Prepared(typed.prepare(views[0], weapon, views[1:]))


def _prepare_unaided(views: Sequence[View[Any]], typed: Attack, weapon: Weapon) -> Prepared:
    return _prepare(views, typed.rehearsed(views[0]), weapon)


def _roll(attacker: Victim[Any], prepared: Prepared) -> Blows:
    return prepared.strike.roll(attacker)


def _land(target: Victim[Any], prepared: Prepared, blow: Hashable) -> bool | Stages:
    result = prepared.strike.land(target, blow)
    if result is False and target.lines:
        for line in target.lines:  # A foe's roll decided it, which the players aren't shown.
            if line.owner and line.verdicts and all(each is None for each in line.verdicts):
                line.told.append("it misses")
    return result


def _land_whole(target: Victim[Any], prepared: Prepared, blow: Hashable) -> bool:
    return _finish(target, _land(target, prepared, blow)) is not False


def _finish(target: Victim[Any], result: object) -> object:
    for stage in result if isinstance(result, Stages) else ():
        if not target.dead:
            _finish(target, target.part(*stage))
    return result


def _recoil(attacker: Victim[Any], prepared: Prepared, recoil: Hashable) -> None:
    prepared.strike.recoil(attacker, recoil)


def _resist(target: Victim[Any], weapon: Weapon) -> bool | None:
    return weapon.resisted(target)


@dataclass(frozen=True)
class Attacking:
    """The command of `attack`, for play, odds and rehearsals alike."""

    attacker: str
    weapon: Weapon
    targets: tuple[str, ...]
    typed: Attack
    wields: bool = True
    """Whether the weapon becomes their usual one."""
    by_views = True

    @property
    def groups(self) -> list[tuple[str, ...]]:
        """For odds: each who can be affected, and then those on whom their fate depends."""
        return [(id, self.attacker) for id in self.targets] + [(self.attacker,)]

    def __call__(self, table: Table) -> list[Command]:
        id = self.attacker
        if self.wields and self.weapon in table.who(id).weapons:
            table.edit(id, wielded=self.weapon.name)
        views = [table.view(each) for each in (id, *self.targets)]
        if table.logs:
            views = [each.watch() for each in views]
            if remark := _remark(views[0]):
                table.log(remark, "note")
        prepare = _prepare if table.has_gm else _prepare_unaided
        prepared = table.work_out(Phase(prepare, (self.typed, self.weapon)), views)
        return [_Rolling(self, prepared, views)]

    def means(self, attacker: Combatant) -> str:
        """The weapon, as the log names it."""
        name = self.weapon.name
        return name if self.weapon in attacker.weapons else f"{name} attack"

    def heading(self, encounter: Encounter) -> str:
        attacker = encounter.find(self.attacker)
        assert attacker
        remark = _remark(View(encounter, attacker))
        return f"{attacker.name}'s {self.means(attacker)}" + (f" ({remark})" if remark else "")

    def title(self, attacker: Combatant, targets: Sequence[Combatant]) -> str:
        return f"{self.means(attacker)} at {listing(each.name for each in targets)}"


def _remark(attacker: View[Any]) -> str:
    """Someone who is out cold may attack if the GM says so, but it is more often a slip."""
    out = [k.name for k in attacker.ruleset.conditions if k.senseless and attacker.has(k.name)]
    return f"{attacker.who.name} is {listing(out)}, and attacks even so" if out else ""


@dataclass(unsafe_hash=True)  # never changed, but a frozen one takes thrice as long to make
class _Rolling:
    attack: Attacking
    prepared: Prepared
    views: Sequence[View[Any]] = field(compare=False)
    by_views = True

    def __call__(self, table: Table) -> list[Command]:
        attack, id, prepared = self.attack, self.attack.attacker, self.prepared
        blows: Blows | None = table.act(
            id, Phase(_roll, (prepared.rolling or prepared,)), head=self._head
        )
        if blows is None:
            return []
        follow: list[Command] = []
        for target, blow in zip(attack.targets, blows.each, strict=True):
            if table.follows(target):
                follow.append(_Landing(attack, target, prepared, blow))
        return follow if blows.recoil is None else [*follow, _Recoiling(id, prepared, blows.recoil)]

    def _head(self, attacker: Victim[Any]) -> None:
        targets = tuple(each.who for each in self.views[1:])
        title = self.attack.title(attacker.who, targets)
        attacker.turn_to(ATTACK, title=title, means=self.attack.weapon.name, targets=targets)
        for view in self.views:
            for reason in view.noted or ():
                attacker.explain(f"{view.who.name}'s {reason}", private=True)


@dataclass(unsafe_hash=True)
class _Landing:
    attack: Attacking
    target: str
    prepared: Prepared
    blow: Hashable
    by_views = True

    def __call__(self, table: Table) -> list[Command] | None:
        attack, id, weapon = self.attack, self.target, self.attack.weapon
        table.progress(0)
        head = partial(self._head, attacker=table.who(attack.attacker)) if table.logs else None
        prepared = self.prepared.landing or self.prepared
        land = _land if table.merges else _land_whole
        if (stages := table.act(id, Phase(land, (prepared, self.blow)), head=head)) is False:
            return None
        table.hit |= {id}
        follow = _staged(id, stages)
        return [*follow, _Resisting(attack, id)] if weapon.test or weapon.effect else follow

    def _head(self, target: Victim[Any], attacker: Combatant) -> None:
        alone, attack = (target.who,), self.attack
        title = attack.title(attacker, alone)
        target.turn_to(ATTACK, title=title, means=attack.weapon.name, owner=attacker, targets=alone)
        title = f"{attacker.name}'s {attack.means(attacker)}"
        target.turn_to(ATTACK, title=title, attacker=attacker)


def _staged(id: str, result: object) -> list[Command]:
    stages = result if isinstance(result, Stages) else ()
    return [_Stage(id, Phase(each[0], each[1:])) for each in stages]


@dataclass(unsafe_hash=True)
class _Stage:
    target: str
    rule: Phase
    by_views = True

    def __call__(self, table: Table) -> list[Command] | None:
        id = self.target
        return None if table.combatants[id].dead else _staged(id, table.act(id, self.rule))


@dataclass(frozen=True)
class _Resisting:
    attack: Attacking
    target: str
    by_views = True

    def __call__(self, table: Table) -> list[Command] | None:
        id, weapon = self.target, self.attack.weapon
        if table.dice.halted(id) or table.combatants[id].dead:
            return None
        source = weapon.source(ATTACK, self.attack.attacker)._replace(title=weapon.name)
        with effects.coming_from(table, source):
            passed = table.act(id, Phase(_resist, (weapon,)))
        if passed is None:
            return None
        return effects.applying(table, weapon.on_pass if passed else weapon.effect, id, source)


@dataclass(frozen=True)
class _Recoiling:
    attacker: str
    prepared: Prepared
    recoil: Hashable

    def __call__(self, table: Table) -> None:
        if not table.dice.waiting:
            table.act(self.attacker, Phase(_recoil, (self.prepared, self.recoil)), cause="Recoil")


@dataclass(frozen=True)
class Volley:
    """Several attacks, dealt out among the targets in turn."""

    attacker: str
    weapons: tuple[Weapon, ...]
    targets: tuple[str, ...]
    typed: Attack
    by_views = True

    def __call__(self, table: Table) -> list[Command]:
        if table.dice.waiting or table.combatants[self.attacker].dead:
            return []
        living = [id for id in self.targets if not table.combatants[id].dead]
        up = living if len(living) < 2 else [id for id in living if not table.view(id).down]
        if not living:
            return []
        after = self.targets.index(target := (up or living)[0]) + 1
        attack = Attacking(self.attacker, self.weapons[0], (target,), self.typed, wields=False)
        order = (*self.targets[after:], *self.targets[:after])
        rest = Volley(self.attacker, self.weapons[1:], order, self.typed)
        return [attack, rest] if rest.weapons else [attack]
