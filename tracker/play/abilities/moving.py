"""Playing one of a game's moves."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tracker.core.text import listing
from tracker.play.abilities import effects
from tracker.play.phases import Phase
from tracker.play.table import Command, Table
from tracker.play.victim import Victim
from tracker.rules.attacks import Move
from tracker.rules.effects import Source
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View


def _attempt(actor: Victim[Any], move: Move, targets: Sequence[Combatant]) -> Hashable:
    return move.attempt(actor, [View(actor.encounter, each) for each in targets])


def _affect(target: Victim[Any], move: Move, actor: Combatant, attempt: Hashable) -> Hashable:
    return move.affect(target, View(target.encounter, actor), attempt)


def _conclude(actor: Victim[Any], move: Move, target: Combatant, outcome: Hashable) -> None:
    move.conclude(actor, View(actor.encounter, target), outcome)


@dataclass(frozen=True)
class Moving:
    move: Move
    actor: str
    targets: tuple[str, ...]

    @property
    def groups(self) -> list[tuple[str, ...]]:
        """For odds: each who can be affected, and then those on whom their fate depends."""
        concludes = type(self.move).conclude is not Move.conclude
        actor = (self.actor, *self.targets) if concludes else (self.actor,)
        return [*((id, self.actor) for id in self.targets), actor]

    def heading(self, encounter: Encounter) -> str:
        actor = encounter.find(self.actor)
        assert actor
        return f"{actor.name}'s {self.move.heading()}"

    def __call__(self, table: Table) -> list[Command]:
        targets = tuple(table.combatants[each] for each in self.targets)
        rule, head = Phase(_attempt, (self.move, targets)), partial(self._head, targets=targets)
        if (attempt := table.act(self.actor, rule, head=head)) is None:
            return []
        return [_Affecting(self, id, attempt) for id in self.targets if table.follows(id)]

    def _head(self, actor: Victim[Any], targets: tuple[Combatant, ...]) -> None:
        cause, names = self.move.heading(), listing(each.name for each in targets)
        actor.turn_to(cause, title=f"{cause} ({names})", targets=targets)


@dataclass(frozen=True)
class _Affecting:
    moving: Moving
    target: str
    attempt: Hashable

    def __call__(self, table: Table) -> None:
        move, actor = self.moving.move, self.moving.actor
        with effects.coming_from(table, Source(move.heading(), actor)):
            rule = Phase(_affect, (move, table.who(actor), self.attempt))
            if (outcome := table.act(self.target, rule)) is not None:
                table.act(actor, Phase(_conclude, (move, table.who(self.target), outcome)))
