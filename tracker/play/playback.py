"""Playing orders against a history, including those whose rolls have to wait."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tracker.core.deadline import Progress, unwatched
from tracker.core.errors import Refusal
from tracker.play.history import History, Order, Selection, Step
from tracker.play.rewrite import replay
from tracker.play.rewrite.kept_dice import KeptDice
from tracker.play.rewrite.replay import Build
from tracker.play.roller import EVERYONE, Answer, Request, TableDice
from tracker.play.step import Outcome
from tracker.play.table import Command
from tracker.rules.choices import Offer
from tracker.state.encounter import Encounter
from tracker.state.log import Entry

_RECENT_ORDERS = 100


class RecentDice:
    """The rolls and offers of the latest orders, so that looking back needn't play them again."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[Order, TableDice]] = {}

    def of(self, order: Order) -> TableDice | None:
        return self._kept.get(id(order), (None, None))[1]

    def add(self, orders: Sequence[Order], dice: Sequence[TableDice]) -> None:
        # Another thread may be reading, so the table is replaced and never changed.
        kept = [*self._kept.values(), *zip(orders, dice, strict=True)][-_RECENT_ORDERS:]
        since = orders[-1].round - 1 if orders else 0
        self._kept = {id(each[0]): each for each in kept if each[0].round >= since}


class Playback:
    def __init__(self, history: History, build: Build) -> None:
        self.build = build
        self.history = history
        self.seated: set[str] = set()
        """The ids of those whose own rolls wait for a phone."""
        self.has_screen = False
        """Whether a verb may hand long work to the screen, to show as it goes."""
        self.recent_dice = RecentDice()
        self._waiting: list[Request] = []
        self._done: tuple[Step | None, Sequence[TableDice]] = (None, ())
        self._pending_dice: Sequence[TableDice] = ()
        self._so_far: list[Entry] = []
        if history.pending:
            try:
                self.play(history.pending)
            except Refusal:  # it read a file that has gone since
                self.cancel()

    @property
    def encounter(self) -> Encounter:
        return self.history.now.encounter

    @property
    def waiting(self) -> list[Request]:
        """Each combatant's next roll, while a step is pending. A `revert` can end that too."""
        return self._waiting if self.history.pending else []

    @property
    def so_far(self) -> list[Entry]:
        """What has come of the pending step's answers."""
        return self._so_far if self.history.pending else []

    def check_nothing_waits(self) -> None:
        if self.waiting:
            first = self.waiting[0]
            raise Refusal(
                f"{first.who.name}'s roll is waiting ({first}). "
                "Answer it, or type roll rest or undo."
            )

    def order(
        self, text: str, selected: Selection, memory: dict[str, Any], command: Command
    ) -> Order:
        """A command as the next step."""
        return Order(
            text,
            selected,
            self.history.now.number,
            round=self.encounter.round,
            seated=tuple(sorted(self.seated)),
            memory=memory,
            command=command,
        )

    def _base_of(self, order: Order) -> Step:
        if (base := self.history.numbered(order.base)) is None:
            raise Refusal("That step can't be played again.")
        return base

    def try_out(
        self, order: Order, progress: Progress = unwatched
    ) -> tuple[Step, KeptDice, Outcome]:
        """Run an ordinary order, and keep nothing."""
        base = self._base_of(order)
        return base, *replay.run(order, base.encounter, self.build, progress)

    def play(self, order: Order, progress: Progress = unwatched) -> list[Entry]:
        """Run an order, and give what is news. It joins the history once no roll is waiting."""
        if order.replays is not None:
            return self._rewrite(order, progress)
        base, dice, (encounter, entries) = self.try_out(order, progress)
        if dice.waiting:
            return self._wait(order, [dice], entries)
        done = replace(order, settled=0, kept=dice.kept(), fresh=True)
        self.history.push(encounter, base.log.extended(entries), done)
        self._done = self.history.now, [dice]
        self.recent_dice.add([done], [dice])
        return entries

    def _rewrite(self, order: Order, progress: Progress) -> list[Entry]:
        base = self._base_of(order)
        done = replay.replay(order, base.encounter, self.build, progress)
        if done.dice and done.dice[-1].waiting:
            return self._wait(order, done.dice, done.entries)
        closing = replay.closing_entries(order, self.history.now, done)
        finished = replace(order, replays=tuple(done.orders), answers=(), force=False)
        self.history.push(done.encounter, base.log.extended([*done.entries, *closing]), finished)
        self._done = self.history.now, done.dice
        self.recent_dice.add(done.orders, done.dice)
        return list(closing)

    def _wait(self, order: Order, dice: Sequence[TableDice], so_far: list[Entry]) -> list[Entry]:
        self.history.pending, self._pending_dice = order, dice
        self._waiting, self._so_far = list(dice[-1].waiting.values()), so_far
        return []

    def play_meanwhile(self, order: Order, progress: Progress = unwatched) -> list[Entry]:
        """Run an order that changes only the log. What waits, or is on offer, stays."""
        pending, order = self.history.pending, replace(order, command=None)
        if pending is None:
            dice, entries = self.last_dice(), self.play(order, progress)
            self._done = self.history.now, dice
            return entries
        if pending.replays is None and pending.base == order.base:
            entries = self.play(order, progress)
            self.history.pending = replace(pending, base=self.history.now.number)
            return entries
        # The pending step will log anew from an earlier base, so this has to follow it.
        orders = pending.replays or (replace(pending, answers=(), settled=0, command=None),)
        return self.play(replace(pending, replays=(*orders, order)), progress)

    def answer(self, request: Request, text: str, progress: Progress = unwatched) -> list[Entry]:
        """Answer one waiting roll. Without a text the tracker rolls it."""
        if text:
            request.roll.answer(text)
        return self._go_on(Answer(request.id, text, dice=len(request.roll.sides)), progress)

    def answer_rest(self, id: str = EVERYONE, progress: Progress = unwatched) -> list[Entry]:
        """Let the tracker roll all that remain, or all of one combatant's."""
        return self._go_on(Answer(id), progress)

    def _go_on(self, answer: Answer, progress: Progress) -> list[Entry]:
        if (pending := self.history.pending) is None:
            raise Refusal("No roll is waiting.")
        return self.play(replace(pending, answers=(*pending.answers, answer)), progress)

    def last_dice(self) -> Sequence[TableDice]:
        """Of the step that waits, or of the last if it was played since the app started.

        A rewrite has one for each of its orders.
        """
        step, dice = self._done
        return (
            self._pending_dice if self.history.pending else dice if step is self.history.now else ()
        )

    def last_offers(self) -> Sequence[Offer]:
        """The choices that the last step held, if it was played since the app started."""
        dice = self.last_dice()
        return dice[-1].offers if dice and not self.history.pending else ()

    def cancel(self) -> None:
        self.history.pending = None
