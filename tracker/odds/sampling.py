"""The table's own code with other dice and no log, for where exact chances are out of reach."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from tracker.core import limits
from tracker.core.deadline import Progress
from tracker.core.errors import CannotTell
from tracker.odds.outcomes import run
from tracker.play.actor import Roller
from tracker.play.random_dice import RandomDice
from tracker.play.roller import TableDice
from tracker.play.table import Command, Table
from tracker.play.victim import Rule, Victim
from tracker.state.encounter import NOBODY, Encounter

FEWEST_SAMPLES = 20


class QuietTable(Table):
    logs = False

    def __init__(self, encounter: Encounter, roller: Roller, progress: Progress) -> None:
        super().__init__(encounter, TableDice(blind=True), progress)
        self.roller = roller

    def act(self, id: str, *rules: Rule, **for_the_log: Any) -> Any:
        if not self.follows(id):
            return None
        victim: Victim[Any] = Victim(self.encounter, self.who(id), self.roller)
        victim.source, result = self.source, None
        for rule in rules:
            result = run(victim, rule)
        if id != NOBODY.id:
            self.keep(id, victim.body(), victim.later)
        return result


class _Sample(QuietTable):
    keeps_order = False
    followed: Sequence[str] = ()

    def follows(self, id: str) -> bool:
        return id in self.followed or id == NOBODY.id


class Samples:
    """Many tables side by side, with the interface of `Branching`. Long work gets fewer."""

    def __init__(self, encounter: Encounter, followed: Sequence[str], progress: Progress) -> None:
        dice = RandomDice(Random(0))
        self._tables = [_Sample(encounter, dice, progress) for _ in range(limits.CHANCE_SAMPLES)]
        for table in self._tables:
            table.followed = followed
        self._plays = 0

    @property
    def samples(self) -> int:
        return len(self._tables)

    def do(self, command: Command) -> None:
        for table in self._tables:
            table.progress(0)
            table.commands = 0
            table.run(command)
        self._plays += len(self._tables)
        if self._plays > 12 * limits.CHANCE_SAMPLES:
            self._plays, self._tables = 0, self._tables[: len(self._tables) // 3]
            if len(self._tables) < FEWEST_SAMPLES:
                raise CannotTell

    def each(self) -> Iterator[tuple[Table, float]]:
        return ((table, 1 / len(self._tables)) for table in self._tables)
