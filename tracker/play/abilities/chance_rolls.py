"""Dice that are rolled for their own sake: plain dice, random tables and opposed Tests."""

from dataclasses import dataclass
from typing import Any

from tracker.core import limits
from tracker.core.dice import DiceSet
from tracker.core.errors import Overrun
from tracker.core.text import aside
from tracker.play.abilities import effects
from tracker.play.phases import Phase
from tracker.play.table import Command, Table
from tracker.play.victim import Victim
from tracker.rules.effects import Source
from tracker.rules.tables import RandomTable
from tracker.rules.trials import Trial
from tracker.state.encounter import Combatant
from tracker.state.view import View

_CAUSE = "Dice"


def _roll_dice(roller: Victim[Any], dice: DiceSet) -> int:
    roller.turn_to(_CAUSE)
    return roller.total(dice, "rolls", own=True)


def _roll_on(roller: Victim[Any], table: RandomTable, bonus: int) -> int:
    roller.turn_to(_CAUSE, title=table.name, private=True)
    result = roller.total(table.dice, "rolls") + bonus
    if bonus:
        roller.explain(f"{bonus:+} = {result}")
    row = table.row(result)
    roller.say(f"{result}{aside(row.text, ': {}')}" if row else f"{result} is on no row")
    return result


@dataclass(frozen=True)
class Rolling:
    """The command of `dice`, once for each roller. With no target, that is `NOBODY`."""

    what: DiceSet | RandomTable
    rollers: tuple[str, ...]
    bonus: int = 0
    source: Source | None = None
    """The effect that it is part of."""

    @property
    def groups(self) -> list[tuple[str, ...]]:
        return [(id,) for id in self.rollers]

    def __call__(self, table: Table) -> list[Command]:
        if len(self.rollers) > 1:
            return [Rolling(self.what, (id,), self.bonus, self.source) for id in self.rollers]
        (id,), what = self.rollers, self.what
        if not isinstance(what, RandomTable):
            total = table.act(id, Phase(_roll_dice, (what.plus(DiceSet(bonus=self.bonus)),)))
            table.dice.totals += [] if total is None else [total]
            return []
        outer = self.source or Source(_CAUSE)
        if outer.depth >= limits.TABLE_DEPTH:
            raise Overrun(
                f"{what.name} leads to tables more than {limits.TABLE_DEPTH} deep, so none of this "
                "step is played."
            )
        if (total := table.act(id, Phase(_roll_on, (what, self.bonus)))) is None:
            return []
        table.dice.totals.append(total)
        source = outer._replace(title=what.name, depth=outer.depth + 1, sustained=False)
        row = what.row(total)
        return effects.applying(table, row.effect if row else None, id, source)


def _score(victim: Victim[Any], stat: str, rival: Combatant, resisting: bool) -> int:
    trial = Trial(None, True, View(victim.encounter, rival), resisting=resisting)
    return victim.test(stat, 1, trial).score


@dataclass(frozen=True)
class Opposing:
    """The command of `oppose`. The first wins a tie."""

    first: tuple[str, str]
    second: tuple[str, str]
    """Each is an id and a stat."""

    @property
    def groups(self) -> list[tuple[str, ...]]:
        return [(self.first[0], self.second[0]), (self.second[0], self.first[0])]

    def __call__(self, table: Table) -> None:
        sides = ((self.first, self.second, False), (self.second, self.first, True))
        scores = [
            table.act(id, Phase(_score, (stat, table.who(rival), second)), cause="Opposed Test")
            for (id, stat), (rival, _), second in sides
        ]
        if None not in scores:
            first, second = table.who(self.first[0]), table.who(self.second[0])
            winner, loser = (first, second) if scores[0] >= scores[1] else (second, first)
            table.hit |= {winner.id}
            tie = ", having begun it" if scores[0] == scores[1] else ""
            table.log(f"beats {loser.name}, {max(scores)} to {min(scores)}{tie}", who=winner)
