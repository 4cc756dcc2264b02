"""Taking things back, and bringing them back again."""

from dataclasses import replace
from typing import Any

from tracker.commands.call import Call, Reply, SessionVerb
from tracker.core import limits
from tracker.core.deadline import Progress
from tracker.core.text import cite, listing
from tracker.core.values import NUMBER_WORD
from tracker.play.history import Order, Step
from tracker.play.playback import Playback
from tracker.rules.keys import key


def _named(order: Order | None) -> str:
    return cite(order.revised_by or order.first_line) if order else "a step"


def _waiting(pending: Order, session: Playback) -> str:
    revises = pending.replays is None and pending.base != session.history.now.number
    return f"the change to {cite(pending.first_line)}" if revises else _named(pending)


def _listed(steps: list[Step]) -> str:
    return listing((_named(each.order) for each in steps), most=4)


def _steps() -> Any:
    return key("How many steps", 1, word=NUMBER_WORD, between=(1, limits.UNDO_STEPS))


class Undo(SessionVerb):
    """Take back the last command, or several. The same command again gives the same dice.

    While rolls are waiting, it takes back the last answer, or cancels the step if there is none.
    """

    verb = "undo"
    examples = ("undo", "undo 3")

    steps: int = _steps()

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        history, pending = session.history, session.history.pending
        if pending and len(pending.answers) - self.steps >= pending.settled:
            session.play(replace(pending, answers=pending.answers[: -self.steps]), progress)
            return Reply(messages=[f"Took back {self._answers()}"])
        if pending:
            session.cancel()
            return Reply(messages=[f"Cancelled {_waiting(pending, session)}"])
        if not (undone := self._undone(session)):
            return Reply(messages=["Nothing to undo"])
        history.go(-len(undone))
        return Reply(messages=[f"Undid {_listed(undone)}"])

    def preview(self, call: Call, session: Playback) -> str:
        if pending := session.history.pending:
            answered = len(pending.answers) - self.steps >= pending.settled
            return (
                f"Takes back {self._answers()}"
                if answered
                else f"Cancels {_waiting(pending, session)}"
            )
        undone = self._undone(session)
        return f"Undoes {_listed(undone)}" if undone else "Nothing to undo"

    def _answers(self) -> str:
        return "the last answer" if self.steps == 1 else f"the last {self.steps} answers"

    def _undone(self, session: Playback) -> list[Step]:
        history = session.history
        return history.steps[history.at : max(0, history.at - self.steps) : -1]


class Redo(SessionVerb):
    """Bring back what undo took."""

    verb = "redo"
    examples = ("redo", "redo 3")

    steps: int = _steps()

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        if not (coming := self._coming(session)):
            return Reply(messages=["Nothing to redo"])
        session.history.go(len(coming))
        return Reply(messages=[f"Redid {_listed(coming)}"])

    def preview(self, call: Call, session: Playback) -> str:
        coming = self._coming(session)
        return f"Redoes {_listed(coming)}" if coming else "Nothing to redo"

    def _coming(self, session: Playback) -> list[Step]:
        history = session.history
        if coming := history.steps[history.at + 1 :][: self.steps]:
            session.check_nothing_waits()
        return coming
