"""What an encounter knows of the fights that come and go in it, and of the time of day."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from tracker.rules.verbs.hazards import Hazard

Sums = tuple[tuple[str, int], ...]


def added(sums: Sums, more: Mapping[str, int]) -> Sums:
    return tuple(sorted((Counter(dict(sums)) + Counter(more)).items())) if more else sums


class Score(NamedTuple):
    """How the fight has gone so far, for its summary."""

    dealt: Sums = ()
    """By the party, under a combatant's id and a track's name: `kael wounds`."""
    taken: Sums = ()
    fell: tuple[str, ...] = ()
    """The names of those who went down in sight of the players."""
    fell_unseen: tuple[str, ...] = ()
    earned: Sums = ()
    """What the foes who have left the list were worth."""


class Campaign(NamedTuple):
    fight: str = ""
    """The title of the fight that was begun, until it is finished."""
    fights: int = 0
    """How many are finished. The log has their summaries, so that a step costs no more for them."""
    clock_zero: int | None = None
    """The seconds from the first midnight to the clock's 0, once the GM has set the time."""
    before: tuple[str, ...] = ()
    """The zones, hazards, timers and abilities that were there before the fight."""
    covered: tuple[Hazard, ...] = ()
    """Those of the scene's hazards to which the fight's file gave other values."""
    score: Score = Score()

    @property
    def in_use(self) -> bool:
        return bool(self.fight or self.fights)
