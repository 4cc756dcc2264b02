"""What the players have asked the GM for, and how each request ended."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Outcome = Literal["granted", "denied", "overtaken"]

_STEPS_SHOWN = 2
"""How long an ending is shown. The GM's next step may come before the player looks."""


class Ask(NamedTuple):
    """Something that a player may ask the GM for, and the line that grants it."""

    id: str
    name: str
    label: str
    command: str

    def __str__(self) -> str:
        return f"{self.name} asks for {self.label}"


class Asks:
    def __init__(self, waiting: Iterable[Ask] = ()) -> None:
        self.waiting = list(waiting)
        """Oldest first."""
        self._offers: list[Ask] = []
        self._steps = 0
        self._ended: dict[tuple[str, str], tuple[Outcome, int]] = {}

    def offer(self, offers: list[Ask]) -> None:
        self._offers = offers

    def open_to(self, id: str) -> dict[Ask, bool]:
        """What a character may ask for, and whether they have."""
        theirs = (each for each in (*self._offers, *self.waiting) if each.id == id)
        return {each: each in self.waiting for each in theirs}

    def ended_for(self, id: str) -> dict[str, Outcome]:
        return {
            label: outcome
            for (who, label), (outcome, step) in self._ended.items()
            if who == id and self._steps - step < _STEPS_SHOWN
        }

    def add(self, ask: Ask) -> None:
        if ask not in self.waiting:
            self.waiting.append(ask)
            self._ended.pop((ask.id, ask.label), None)

    def end(self, ask: Ask, outcome: Outcome) -> None:
        self.waiting.remove(ask)
        self._ended[ask.id, ask.label] = outcome, self._steps

    def drop_those_not_offered(self) -> None:
        for ask in [each for each in self.waiting if each not in self._offers]:
            self.end(ask, "overtaken")

    def move_on(self) -> None:
        """Another step has been played, in which the same words would mean another roll."""
        self._steps += 1
        for ask in list(self.waiting):
            self.end(ask, "overtaken")
