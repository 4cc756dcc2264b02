"""One pure step: an encounter, a command and dice go in; an encounter and log entries come out."""

from typing import NamedTuple

from tracker.core.deadline import Progress, unwatched
from tracker.core.errors import contained
from tracker.play.abilities import aftermath
from tracker.play.abilities.using import Using
from tracker.play.campaign import drafts
from tracker.play.roller import TableDice
from tracker.play.strikes import Attacking
from tracker.play.table import Command
from tracker.play.telling.score import ScoredTable
from tracker.state.encounter import Encounter
from tracker.state.log import Entry


class Outcome(NamedTuple):
    encounter: Encounter
    entries: list[Entry]


def step(
    encounter: Encounter, command: Command, dice: TableDice, progress: Progress = unwatched
) -> Outcome:
    """Play a command.

    If `dice.waiting` holds rolls afterwards, the encounter is unchanged, and the entries are only
    the results of the answers given so far.
    """
    table = ScoredTable(encounter, dice, progress)
    with contained("A rule"):
        if isinstance(command, Attacking | Using):
            drafts.end(table)
        table.run(command)
        table.run(aftermath.settle)
    table.announce()
    if dice.waiting:
        return Outcome(encounter, [each for each in table.entries if each.who in dice.answered])
    return Outcome(table.finished(), table.entries)
