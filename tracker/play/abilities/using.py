"""Using an ability: its cost, the user's roll, the damage dice, each target, and the user last."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from tracker.core.errors import Refusal, unknown
from tracker.core.text import aside, listing
from tracker.play import strikes
from tracker.play.abilities import effects, holds
from tracker.play.phases import Phase
from tracker.play.table import Command, Table
from tracker.play.victim import Victim
from tracker.rules.abilities import Ability, Attempt, Use
from tracker.rules.attacks import Attack
from tracker.rules.effects import Source
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import Points
from tracker.rules.verbs.actions import Action
from tracker.state import arms, counters
from tracker.state.encounter import NOBODY, Combatant, Encounter
from tracker.state.view import View


def charges(ability: Ability, user: View[Any]) -> list[tuple[Points, int]]:
    """What using it takes off which counters."""
    personal = user.who is not NOBODY
    found = [(kind, 1) for kind in counters.uses([ability], personal=personal)]
    if price := ability.price:
        if (kind := counters.find(price[1], user.encounter, user if personal else None)) is None:
            known = (*user.ruleset.pools, *user.encounter.tallies, *user.who.tallies)
            raise unknown(f"pool or tally for {ability.name},", price[1], (k.name for k in known))
        found += (
            counters.shares(kind, price[0], user, user.who.pool) if personal else [(kind, price[0])]
        )
    return found


def obstacle(ability: Ability, user: View[Any]) -> str:
    """What only `force` gets past, if anything."""
    who = user.who
    kinds = user.ruleset.conditions if user.conditions else ()
    helpless = [k.name for k in kinds if k.helpless and user.has(k.name)]
    if helpless and ability.when not in ("hurt", "death"):
        return f"{who.name} is {listing(helpless)}, and can't use {ability.name}."
    try:
        due = charges(ability, user)
    except Refusal as refusal:
        return str(refusal)
    for kind, points in due:
        if (held := (who if kind.personal else user.encounter).pool(kind)) < points:
            if kind.name.startswith("use:"):
                return f"{ability.name} has no use left."
            return f"{ability.name} costs {points} {kind.label}, and there is only {held}."
    return ""


def _attempt(
    user: Victim[Any], ability: Ability, use: Use, targets: Sequence[Combatant]
) -> Attempt:
    return ability.attempt(user, use, [View(user.encounter, each) for each in targets])


def _roll_damage(user: Victim[Any], amount: str) -> Action:
    return user.ruleset.blow(amount).rolled(user)


def _affect(
    target: Victim[Any],
    ability: Ability,
    user: Combatant | View[Any],
    hit: Action | None,
    score: int,
) -> bool | None:
    seen = user if isinstance(user, View) else View(target.encounter, user)
    return ability.affect(target, seen, hit, score)


def _sustain(user: Victim[Any], name: str) -> None:
    condition = user.ruleset.sustaining
    others = {each.source for each in user.conditions if each.name == condition} - {name}
    user.gain(condition, level=len(others) + 1, source=name)


def _stop_sustaining(user: Victim[Any]) -> None:
    user.lose(user.ruleset.sustaining)


@dataclass(frozen=True)
class Using:
    """The command of `use`. The user is `NOBODY` for one of the scene's abilities."""

    ability: Ability
    user: str
    targets: tuple[str, ...]
    typed: Use

    @property
    def groups(self) -> list[tuple[str, ...]]:
        """For odds: each who can be affected, and then those on whom their fate depends."""
        others = self.targets if self.ability.attacks or self.ability.as_weapons() else ()
        return [(id, self.user, *others) for id in self.targets] + [(self.user,)]

    @property
    def source(self) -> Source:
        return self.ability.source(self.ability.name, "" if self.user == NOBODY.id else self.user)

    def heading(self, encounter: Encounter) -> str:
        user = encounter.find(self.user) or NOBODY
        return f"{user.name}'s {self.ability.name}"

    def __call__(self, table: Table) -> list[Command]:
        ability, id = self.ability, self.user
        self._pay(table)
        targets = tuple(table.combatants[each] for each in self.targets) if ability.rolls else ()
        rule = Phase(_attempt, (ability, self.typed, targets))
        attempt: Attempt | None = table.act(id, rule, head=partial(self._head, table=table))
        if attempt is None:
            return []
        last = [_Last(id, attempt.last, self.source)] if attempt.last else []
        if not attempt.works:
            table.log(f"{ability.name} fails", who=table.who(id))
            return [*last]
        for other, challenge in attempt.challenges:
            stopped = other in table.combatants and table.act(other, challenge)
            if table.dice.waiting:
                return []
            if stopped:
                table.log(
                    f"{ability.name} is stopped by {table.who(other).name}", who=table.who(id)
                )
                return [*last]
        if ability.sustained and id != NOBODY.id:
            with effects.coming_from(table, self.source):
                if not table.encounter.ruleset.sustains_several:
                    table.act(id, Phase(_stop_sustaining, ()))
                    holds.release(table)
                table.act(id, Phase(_sustain, (ability.name,)))
        return [_Dealing(self, attempt.score), *last]

    def _pay(self, table: Table) -> None:
        ability, user, paid = self.ability, table.view(self.user), []
        try:
            due = charges(ability, user)
        except Refusal:  # it is forced, and its cost is nowhere to be found
            due = charges(ability.changed(cost=None), user)
        for kind, points in due:
            before = table.points(kind, self.user)
            table.set_points(kind, self.user, before - points)
            label = "uses" if kind.name.startswith("use:") else kind.label
            paid.append(f"{label} {before} → {max(0, before - points)}")
        if user.who is not NOBODY and not ability.auto:
            table.edit(self.user, last_used=ability.name)
        if table.logs:
            self._log_use(table, user.who, paid)

    def _log_use(self, table: Table, user: Combatant, paid: list[str]) -> None:
        ability, targets = self.ability, [table.combatants[each] for each in self.targets]
        note = aside(" ".join(ability.note.split()), ". {}")
        on = aside(listing(each.name for each in targets), " on {}")
        what = f"{ability.name}{on}{aside(', '.join(paid))}{note}"
        entry = table.entry(what if user is NOBODY else f"uses {what}", "", user, user.pc)
        seen = tuple(each.id for each in targets if not each.hidden)
        told = f"{ability.name}: used{note}" if entry.public else ""
        table.entries.append(entry._replace(told=told, targets=seen))

    def _head(self, user: Victim[Any], table: Table) -> None:
        user.turn_to(self.ability.name, targets=tuple(table.combatants[t] for t in self.targets))


@lru_cache(maxsize=256)
def _for_attacks(typed: Use, attack: type[Attack], ruleset: Ruleset) -> Attack:
    """The modifiers of a `use` that its attacks take."""
    shared = {each.name for each in attack.declared()} - {"by"}
    return attack.read({k: v for k, v in typed.written().items() if k in shared}, ruleset)


@dataclass(frozen=True)
class _Dealing:
    using: Using
    score: int

    def __call__(self, table: Table) -> list[Command]:
        using, ability, hit = self.using, self.using.ability, None
        own = ability.as_weapons()
        if ability.damage and not own:
            rule = Phase(_roll_damage, (ability.damage,))
            if (hit := table.act(using.user, rule, cause=ability.name)) is None:
                return []
        follow: list[Command] = []
        if (ability.test or ability.damage or ability.effect) and not own:
            targets = filter(table.follows, using.targets)
            follow += (_Affecting(using, id, hit, self.score) for id in targets)
        attack = table.encounter.ruleset.attack
        if attack and (
            weapons := own
            or arms.named_weapons(ability.weapons, table.who(using.user), table.encounter.ruleset)
        ):
            typed = _for_attacks(using.typed, attack, table.encounter.ruleset)
            follow.append(strikes.Volley(using.user, weapons, using.targets, typed))
        if ability.on_self:
            source = using.source._replace(sustained=ability.sustained and bool(using.source.user))
            follow.append(_Last(using.user, ability.on_self, source))
        return follow


@dataclass(frozen=True)
class _Affecting:
    using: Using
    target: str
    hit: Action | None
    score: int

    def __call__(self, table: Table) -> list[Command] | None:
        using, ability, id = self.using, self.using.ability, self.target
        table.progress(0)
        source, passed = using.source, False
        if not table.combatants[id].dead:  # an effect can still be meant for a corpse
            rule = Phase(_affect, (ability, table.onlooker(using.user), self.hit, self.score))
            with effects.coming_from(table, source):
                passed = table.act(id, rule)
            if passed is None or table.combatants[id].dead:
                return None
        source = source._replace(sustained=ability.sustained and bool(source.user))
        if ability.is_opposed:
            source = source._replace(dn=self.score + 1)
        return effects.applying(table, ability.on_pass if passed else ability.effect, id, source)


@dataclass(frozen=True)
class _Last:
    user: str
    effect: str
    source: Source

    def __call__(self, table: Table) -> list[Command]:
        if table.dice.waiting:
            return []
        return effects.applying(table, self.effect, self.user, self.source)
