"""The steps of a fight, for undo, redo and `fix`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from tracker.core import limits
from tracker.play.rewrite.kept_dice import Kept
from tracker.play.roller import Answer
from tracker.state.encounter import Encounter
from tracker.state.log import Log

if TYPE_CHECKING:
    from tracker.play.table import Command

Selection = str | tuple[str, ...] | None
"""The id of the selected row, or of several."""


class Deed(NamedTuple):
    """What someone does, as ids and values. No text is read for it, so names don't matter."""

    verb: str
    actor: str
    ids: tuple[str, ...]
    """Whom the verb is for."""
    values: dict[str, Any]


@dataclass(frozen=True)
class Order:
    """A command as it was given, with all that it takes to play it again."""

    text: str
    selected: Selection
    base: int
    """The number of the step whose encounter it is played on."""
    answers: tuple[Answer, ...] = ()
    settled: int = 0
    """How many answers came from the step that a `fix` replays. `undo` can't take those back."""
    round: int = 0
    """The round in which it was given. 0 marks an order of format 1, which holds too little."""
    choices: tuple[str, ...] = ()
    """The ids of the offers that have been taken up."""
    seated: tuple[str, ...] = ()
    """Whose rolls waited for a phone."""
    memory: dict[str, Any] = field(default_factory=dict)
    """What the command read from outside its text, as plain values. A replay reads it from here."""
    revised_by: str = ""
    """The line, such as a `fix`, that had this order played again in place of the last step."""
    deed: Deed | None = None
    """What is played in place of the text, which then only describes it."""

    replays: "tuple[Order, ...] | None" = None
    """For a rewrite: the orders of the new past, from its base on."""
    force: bool = False
    """For a rewrite: whether a later step that is refused is dropped."""
    kept: Kept = ()
    """Its rolls and their faces. Within a rewrite, also those that it no longer makes."""
    number: int = 0
    """Within a pending rewrite: what `history` calls it, or 0 for the one put in or changed."""
    entries: int = 0
    """Within a finished rewrite: how many entries it logged."""

    command: "Command | None" = field(default=None, compare=False)
    """Kept so that a `fix` reads no file again. After a restart the text is parsed anew."""
    fresh: bool = field(default=False, compare=False)
    """It was played since the app started, so its rolls have the ids that today's rules give."""

    @property
    def first_line(self) -> str:
        return self.text.strip().splitlines()[0]


class Step:
    """The fight after one command. A saved step is only decoded if undo reaches it."""

    __slots__ = ("_encounter", "log", "number", "order")

    def __init__(
        self,
        number: int,
        encounter: Encounter | Callable[[], Encounter],
        log: Log,
        order: Order | None = None,
    ) -> None:
        self.number = number
        self._encounter = encounter
        self.log = log
        self.order = order

    @property
    def encounter(self) -> Encounter:
        if not isinstance(self._encounter, Encounter):
            self._encounter = self._encounter()
        return self._encounter


class Past(NamedTuple):
    """One line of `history`."""

    number: int
    command: str
    first: int
    last: int
    """Its entries are those of the log from `first` up to, but not including, this."""
    order: Order
    base: Step
    """Where playing must start to reach it: the step before, or the base of its rewrite."""
    place: int | None
    """Its place within its rewrite, if it is in one."""

    @property
    def round(self) -> int:
        """The round in which it was given."""
        return self.order.round or self.base.encounter.round


@dataclass
class History:
    steps: list[Step]
    at: int = 0
    pending: Order | None = None
    """A command whose rolls are not all answered."""

    @classmethod
    def starting(cls, encounter: Encounter, log: Log | None = None) -> "History":
        return cls([Step(0, encounter, log or Log())])

    @property
    def now(self) -> Step:
        return self.steps[self.at]

    def numbered(self, number: int) -> Step | None:
        return next((each for each in reversed(self.steps) if each.number == number), None)

    def past(self) -> list[Past]:
        """The commands that led here, oldest first, as far back as the steps are kept."""
        steps = {each.number: each for each in self.steps[: self.at + 1]}
        chain, step = [], self.now
        while step.order and (base := steps.get(step.order.base)):
            chain.append((step.order, base, len(step.log)))
            step = base
        found: list[Past] = []
        for whole, base, end in reversed(chain):
            first = len(base.log)
            for place, order in enumerate((whole,) if whole.replays is None else whole.replays):
                last = end if whole.replays is None else first + order.entries
                within = None if whole.replays is None else place
                found.append(
                    Past(len(found) + 1, order.first_line, first, last, order, base, within)
                )
                first = last
        return found

    def go(self, steps: int) -> None:
        """Undo or redo. A saved step that can't be decoded is refused before anything moves."""
        if self.steps[self.at + steps].encounter:
            self.at += steps

    def push(self, encounter: Encounter, log: Log, order: Order | None) -> None:
        self.steps[self.at + 1 :] = [Step(self.now.number + 1, encounter, log, order)]
        self._forget_the_oldest()
        self.at = len(self.steps) - 1
        self.pending = None

    def _forget_the_oldest(self) -> None:
        """Past the limit of undo. A rewrite's base stays, or `past` would end at the rewrite."""
        if (spare := len(self.steps) - limits.UNDO_STEPS - 1) > 0:
            bases = [each.order.base for each in self.steps[spare + 1 :] if each.order]
            oldest = min(bases, default=self.steps[spare].number)
            while spare and self.steps[spare].number > oldest:
                spare -= 1
            del self.steps[:spare]
