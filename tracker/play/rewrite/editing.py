"""Turning a change to one step of `history` into the order that carries it out."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from tracker.core.deadline import Progress, unwatched
from tracker.core.errors import Refusal
from tracker.core.text import plural
from tracker.play.history import Order, Past
from tracker.play.playback import Playback
from tracker.play.rewrite import replay
from tracker.play.rewrite.kept_dice import KeptRoll
from tracker.play.roller import Answer, Request, TableDice


class Rerun(NamedTuple):
    """An earlier step, with the rolls and offers that it held."""

    past: Past
    dice: TableDice


class Editor:
    def __init__(self, playback: Playback, progress: Progress = unwatched) -> None:
        playback.check_nothing_waits()
        self._build = playback.build
        self._progress = progress
        self._recent = playback.recent_dice
        self.past = playback.history.past()
        self._now = playback.encounter
        self._round = self._now.round

    def watched(self, progress: Progress) -> "Editor":
        """The same past, for another thread."""
        other = copy(self)
        other._progress = progress
        return other

    def foresee(self, rewrite: Order) -> list[str]:
        """What a rewrite would make different, with none of the dice that it would newly roll."""
        base = next(each.base for each in self.past if each.base.number == rewrite.base)
        done = replay.replay(rewrite, base.encounter, self._build, self._progress, decoy=True)
        remedy = "It is dropped" if rewrite.force else "force drops it"
        doubt = ", depending on the new rolls" if done.unknown else ""
        refusals = [f"{each} {remedy}{doubt}" for each in done.dropped]
        return refusals + replay.what_differs(self._now, done)

    def step(self, number: int) -> Past:
        if not 1 <= number <= len(self.past):
            steps = plural(len(self.past), "step")
            raise Refusal(f"There is no step {number}: history lists {steps}.")
        return self.past[number - 1]

    def _group(self, past: Past) -> list[Past]:
        """The steps from this one's base up to it."""
        return self.past[past.number - 1 - (past.place or 0) : past.number]

    def _fresh(self, number: int) -> Past:
        """A step, ready to be played again even if it was stored by an earlier release."""
        past = self.past[number - 1]
        if not past.order.fresh:
            whole = [each for each in self.past if each.base is past.base]
            orders = replay.freshened(whole, self._build, self._progress)
            for each, order in zip(whole, orders, strict=True):
                self.past[each.number - 1] = each._replace(order=order)
        return self.past[number - 1]

    def _portable(self, steps: Sequence[Past]) -> list[Order]:
        return [replay.portable(self._fresh(each.number)) for each in steps]

    def backwards(self, number: int | None = None) -> Iterator[Rerun]:
        """Steps played again for their rolls, from this one (or the last) to the first."""
        number = len(self.past) if number is None else self.step(number).number
        while number:
            past = self._fresh(number)
            group = self._group(past)
            if (dice := self._recent.of(past.order)) is None:
                played = self._played_again(group)
                self._recent.add([each.order for each in group], played)
                dice = played[-1]
            yield Rerun(past, dice)
            number -= 1

    def _played_again(self, group: Sequence[Past]) -> Sequence[TableDice]:
        base, last = group[0].base, group[-1]
        if last.place is None:
            return [replay.run(last.order, base.encounter, self._build, self._progress)[0]]
        whole = Order("", None, base.number, replays=tuple(self._portable(group)))
        return replay.replay(whole, base.encounter, self._build, self._progress).dice

    def this_round(self) -> Iterator[Rerun]:
        """The steps of this round, latest first, back to the one that began it."""
        for rerun in self.backwards():
            yield rerun
            if rerun.past.round != self._round:
                return

    def roll_after(self, rerun: Rerun, choice: str) -> Request:
        """The roll that taking up a choice leads to."""
        order, base = self.revised("", rerun, choice=choice, force=True), rerun.past.base.encounter
        if order.replays is None:
            led_to = replay.run(order, base, self._build, self._progress)[0].led_to
        else:
            done = replay.replay(order, base, self._build, self._progress)
            led_to = done.dice[rerun.past.place or 0].led_to
        if choice not in led_to:
            raise Refusal("That brings no roll to answer.")
        return led_to[choice]

    def rewrite(
        self, text: str, past: Past, change: Callable[[Order], Sequence[Order]], *, force: bool
    ) -> Order:
        """The order that puts `change` of a step's order in its place."""
        *before, order = self._portable(self._group(past))
        orders = (*before, *change(order), *self._portable(self.past[past.number :]))
        return Order(text, None, past.base.number, round=self._round, replays=orders, force=force)

    def revised(
        self,
        text: str,
        rerun: Rerun,
        *,
        answer: Answer | None = None,
        choice: str | None = None,
        force: bool = False,
    ) -> Order:
        """The order that plays a step again with another answer, or one more choice."""
        past = rerun.past

        def change(order: Order) -> Order:
            answers = tuple(
                each for each in order.answers if not answer or each.roll != answer.roll
            )
            unseen = answer.roll if answer and not answer.text else ""
            return replace(
                order,
                kept=tuple(
                    KeptRoll(unseen, 0) if each.id == unseen else each for each in order.kept
                ),
                answers=(*answers, answer) if answer else answers,
                choices=(*order.choices, choice) if choice else order.choices,
            )

        if past.place is not None or past.number < len(self.past):
            return self.rewrite(
                text, past, lambda order: [replace(change(order), number=0)], force=force
            )
        order = past.order
        if choice:  # an earlier `roll rest` was not meant for the roll that this brings
            given = {each.roll: each for each in order.answers}
            answers = (given.get(each.id) or Answer(each.id) for each in rerun.dice.made)
            order = replace(order, answers=tuple(answers))
        return _in_place(text, change(order))

    def retyped(self, text: str, command: str) -> Order:
        """The order that puts another command in place of the last step, with its answers."""
        past = self._fresh(len(self.past))

        def change(order: Order) -> Order:
            return replace(order, text=command, deed=None, memory={}, command=None, number=0)

        if past.place is not None:
            return self.rewrite(text, past, lambda order: [change(order)], force=False)
        # An earlier `roll rest` was not meant for the rolls that the new command brings.
        (old,) = self._portable([past])
        given = {each.roll: each for each in old.answers}
        answers = tuple(given.get(each.id) or Answer(each.id) for each in old.kept)
        return _in_place(text, change(replace(past.order, answers=answers)))


def _in_place(text: str, order: Order) -> Order:
    return replace(order, settled=len(order.answers), revised_by=text.strip())
