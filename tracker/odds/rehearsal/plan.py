"""What is to be rehearsed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.odds.rehearsal.dice import stream
from tracker.play.history import Order
from tracker.play.rewrite import replay
from tracker.play.roller import EVERYONE, Answer, TableDice
from tracker.play.step import step
from tracker.play.table import Command
from tracker.state.encounter import Encounter

MOST_FIGHTS = 100_000
MARGIN, MARGIN_OF_A_COUNT = 0.03, 0.05
"""With no number of fights given, it stops once every figure is this close."""
USUAL_COUNT, MOST_COUNT = 30, 100
HOPELESS = 0.1
"""`vary` goes no further than the first count that is won less often."""
USUAL_ROUNDS, MOST_ROUNDS = 20, 100


@dataclass(frozen=True)
class Change:
    """A command that is tried before the fighting starts."""

    order: Order
    build: replay.Build

    def made(self, encounter: Encounter, luck: float, progress: Progress) -> tuple[Encounter, bool]:
        """The encounter after it, and whether that took any dice."""
        order = replace(self.order, answers=(Answer(EVERYONE),))
        reseeded = replace(encounter, seed=int(luck * 2**32))
        dice, outcome = replay.run(order, reseeded, self.build, progress)
        return outcome.encounter, bool(dice.made)


def played(encounter: Encounter, command: Command, luck: float) -> tuple[Encounter, bool]:
    """The encounter after a command, and whether that took any dice."""
    dice = TableDice(answers=(Answer(EVERYONE),))
    reseeded = replace(encounter, seed=int(luck * 2**32))
    return step(reseeded, command, dice).encounter, bool(dice.made)


@dataclass(frozen=True)
class Count:
    """One point of `vary`."""

    name: str
    number: int
    stops_at: Literal["won", "lost"] | None
    """No larger count is tried once the fight nearly always ends so."""


@dataclass(frozen=True)
class Plan:
    encounter: Encounter
    """Its seed decides the rehearsal's dice too, though not in the way it does the table's."""
    fights: int | None = None
    rounds: int = USUAL_ROUNDS
    change: Change | None = None
    count: Count | None = None
    shows: bool = False
    """Whether a typical lost fight is to be told."""

    def check(self) -> None:
        if not self.encounter.combatants:
            raise Refusal("The list is empty, so there is no fight to rehearse. Add someone first.")

    def dice_of(self, fight: int, id: str) -> Iterator[float]:
        """Each combatant has their own in each fight, whatever the process or the change."""
        return stream(f"rehearsal {self.encounter.seed} {fight} {id}")
