"""Recalling a command that does nothing but apply rules to its parties, such as an attack."""

from collections.abc import Sequence
from typing import Any

from tracker.odds.recall.seats import Seat
from tracker.odds.recall.traced import TracedView
from tracker.odds.recall.tracing import Trace, Untraceable
from tracker.odds.recall.trees import Root, follow
from tracker.play.table import Command, Table
from tracker.play.victim import Rule


def _apply(given: tuple[int, tuple[Root]], seat: Seat) -> Any:
    table = seat.table
    return table.apply(table.parties[given[0]].seat, given[1])


class _Script:
    """The table that a traced command gets. Its ids are places among the real one's `parties`."""

    logs = has_gm = merges = False
    run = Table.run
    hit = property(lambda self: frozenset(), lambda self, ids: None, doc="Only odds ask.")

    def __init__(self, trace: Trace) -> None:
        self._trace, self._table = trace, trace.seat.table
        self.dice = self._table.dice

    def __getattr__(self, name: str) -> Any:
        raise Untraceable

    def follows(self, id: str) -> bool:
        return True

    def progress(self, done: float) -> None:
        pass

    def view(self, id: str) -> TracedView:
        return TracedView.at(int(id))

    def work_out(self, work: Any, views: Sequence[TracedView]) -> Any:
        if [*views] != [*map(TracedView.at, range(len(views)))]:
            raise Untraceable
        return self._trace.ask(follow, self._table.memory.root_of_work(work, len(views))).value

    def act(self, id: str, rule: Rule, **for_the_log: Any) -> Any:
        if (root := self._table.root_of(rule)) is None:
            raise Untraceable
        return self._trace.ask(_apply, (int(id), (root,))).value


def perform(command: Command, trace: Trace) -> tuple[None, bool]:
    _Script(trace).run(command)  # type: ignore[misc]
    return None, False
