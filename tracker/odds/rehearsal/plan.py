"""What is to be rehearsed."""

from dataclasses import dataclass, replace
from random import Random

from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.play.history import Order
from tracker.play.rewrite import replay
from tracker.play.roller import EVERYONE, Answer, TableDice
from tracker.play.step import step
from tracker.play.table import Command
from tracker.state.encounter import Encounter

USUAL_FIGHTS, MOST_FIGHTS = 1_000, 100_000
USUAL_ROUNDS, MOST_ROUNDS = 20, 100


@dataclass(frozen=True)
class Change:
    """A command that is tried before the fighting starts."""

    order: Order
    build: replay.Build

    def made(
        self, encounter: Encounter, random: Random, progress: Progress
    ) -> tuple[Encounter, bool]:
        """The encounter after it, and whether that took any dice."""
        order = replace(self.order, answers=(Answer(EVERYONE),))
        reseeded = replace(encounter, seed=int(random.random() * 2**53))
        dice, outcome = replay.run(order, reseeded, self.build, progress)
        return outcome.encounter, bool(dice.made)


def played(encounter: Encounter, command: Command, random: Random) -> tuple[Encounter, bool]:
    """The encounter after a command, and whether that took any dice."""
    dice = TableDice(answers=(Answer(EVERYONE),))
    reseeded = replace(encounter, seed=int(random.random() * 2**53))
    return step(reseeded, command, dice).encounter, bool(dice.made)


@dataclass(frozen=True)
class Plan:
    encounter: Encounter
    """Its seed decides the rehearsal's dice too, though not in the way it does the table's."""
    fights: int = USUAL_FIGHTS
    rounds: int = USUAL_ROUNDS
    change: Change | None = None

    def check(self) -> None:
        if not self.encounter.combatants:
            raise Refusal("The list is empty, so there is no fight to rehearse. Add someone first.")

    def dice_of(self, fight: int, purpose: str = "fight") -> Random:
        """Each fight has its own, so it goes the same way in whichever process plays it."""
        return Random(f"rehearsal {self.encounter.seed} {purpose} {fight}")
