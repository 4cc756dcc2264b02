"""The log: entries, and an immutable list of them that grows without copying."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

Tone = Literal["", "quiet", "harm", "note", "warning", "news", "turn"]
"""`quiet` is a tick that rolled and changed nothing; `news` is a turning point."""
Part = Literal["", "note", "begin", "finish"]

LEAVES = "leaves the list"
LEAVES_HIDDEN = "leaves the list, unseen"
"""Either one is the end of an id in the log: a later combatant with that id is someone else."""


class Entry(NamedTuple):
    round: int
    seconds: int
    text: str
    tone: Tone = ""
    who: str = ""
    """The combatant's id."""
    name: str = ""
    """The combatant's name at the time. What players are told never holds a name."""
    public: bool = False
    """Whether the players were allowed to know this when it happened."""
    brief: str = ""
    """The results without the arithmetic, if there is any to leave out."""
    told: str = ""
    """What the players get, if not all of the text."""
    folded: bool = False
    """A roll that mattered within a `wait`, which has a summary of its own."""
    attacker: str = ""
    """The id of who did it, if they were in sight."""
    targets: tuple[str, ...] = ()
    """The ids of whom it was done to, as far as they were in sight."""
    part: Part = ""
    """What the journal takes it for: the GM's own note, a fight's start, or its summary."""
    fight: int = 0
    """For a summary: the fight's number, its title, and the day on which it ended."""
    title: str = ""
    day: int = 0
    stood: str = ""
    """For a summary: the encounter just before `finish`, until that is in the journal's file."""

    @property
    def ends_a_wait(self) -> bool:
        closing = self.text.startswith(("Waited ", "Stopped after "))
        return closing and not self.who and self.tone != "note"

    @property
    def urgent(self) -> bool:
        return self.tone in ("warning", "news")

    def __str__(self) -> str:
        if self.urgent or self.tone == "turn":
            return f"{self.name} {self.text}".lstrip()
        return f"{self.name}: {self.text}" if self.name else self.text


def is_told_between(entry: Entry) -> bool:
    """Whether the journal has it, if it happened between two fights."""
    matters = entry.part == "note" or entry.tone in ("news", "harm") or entry.ends_a_wait
    return matters and not entry.folded


class Log:
    """A chain of chunks. Each step of history shares all the earlier chunks."""

    __slots__ = ("_chunk", "_earlier", "_length")

    def __init__(self, entries: Iterable[Entry] = (), earlier: Log | None = None) -> None:
        self._chunk = tuple(entries)
        self._earlier = earlier
        self._length: int = len(self._chunk) + len(earlier or ())

    def extended(self, entries: Iterable[Entry]) -> Log:
        longer = Log(entries, self)
        return longer if longer._chunk else self

    def truncated(self, length: int) -> Log:
        log = self
        while log._earlier is not None and len(log._earlier) >= length:
            log = log._earlier
        extra = len(log) - length
        return Log(log._chunk[:-extra], log._earlier) if extra > 0 else log

    def since(self, other: Log) -> tuple[int, list[Entry]]:
        """How many of the other log's entries this one shares, and the entries after those."""
        chunks = []
        mine: Log | None = self
        theirs: Log | None = other
        while mine is not None and mine is not theirs:
            if theirs is not None and len(theirs) > len(mine):
                theirs = theirs._earlier
            else:
                chunks.append(mine._chunk)
                mine = mine._earlier
        return len(mine or ()), [entry for chunk in reversed(chunks) for entry in chunk]

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[Entry]:
        log: Log | None = self
        while log is not None:
            yield from reversed(log._chunk)
            log = log._earlier

    def __iter__(self) -> Iterator[Entry]:
        return reversed(list(reversed(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and list(self) == list(other)
