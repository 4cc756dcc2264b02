"""What the players have asked the GM for, and how each request ended."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tracker.play.history import Deed

Outcome = Literal["granted", "denied", "overtaken"]
Sort = Literal["turn", "any time", "offer", "next"]
"""What is asked for: a move on their turn or at any time, a choice after a roll, the next turn."""

_STEPS_SHOWN = 2
"""How long an ending is shown. The GM's next step may come before the player looks."""
_ENDINGS_SHOWN = 3


class Ask(NamedTuple):
    """Something that a player may ask the GM for, and the deed that grants it."""

    name: str
    label: str
    sort: Sort
    deed: Deed
    about: str = ""
    """The roll of an offer, or the round in which they want the next turn."""
    rolls: bool = False
    """The tracker is to throw their dice."""

    @property
    def id(self) -> str:
        return self.deed.actor

    @property
    def is_a_move(self) -> bool:
        return self.sort in ("turn", "any time")

    def __str__(self) -> str:
        if self.sort == "next":
            return f"{self.name} asks to go next"
        return self.name + (": " if self.is_a_move else " asks for ") + self.label


class Asks:
    def __init__(self, waiting: Iterable[Ask] = ()) -> None:
        self.waiting = list(waiting)
        """Oldest first, but those for the next turn come after all that belongs to this one."""
        self._steps = 0
        self._ended: dict[str, dict[str, tuple[Outcome, int]]] = {}

    def of(self, id: str) -> list[Ask]:
        return [each for each in self.waiting if each.id == id]

    def ended_for(self, id: str) -> dict[str, Outcome]:
        ended = self._ended.get(id, {}).items()
        return {label: how for label, (how, step) in ended if self._steps - step < _STEPS_SHOWN}

    def add(self, ask: Ask) -> None:
        """A player asks for one move at a time, so a second takes the place of the first."""
        if ask in self.waiting:
            return
        for old in self.of(ask.id):
            if old.is_a_move and ask.is_a_move:
                self.end(old, "overtaken")
        self.waiting = sorted([*self.waiting, ask], key=lambda each: each.sort == "next")
        self._ended.get(ask.id, {}).pop(ask.label, None)

    def end(self, ask: Ask, outcome: Outcome | None) -> None:
        """Without an outcome, it was played at once."""
        if ask not in self.waiting:
            return
        self.waiting = [each for each in self.waiting if each != ask]
        if outcome:
            ended = [*self._ended.get(ask.id, {}).items(), (ask.label, (outcome, self._steps))]
            self._ended[ask.id] = dict(ended[-_ENDINGS_SHOWN:])

    def count_a_step(self) -> None:
        self._steps += 1
