"""Which version of its file a fight has caught up with.

That is the one that was opened or saved, or else the latest that was merged. A merge is looked for
in the history, so that once it is undone or dropped, the file's edits can be merged again.
"""

from typing import Any

from tracker.play.history import History, Step
from tracker.state.log import Log
from tracker.storage.autosave import Origin
from tracker.storage.format.encounters import read_encounter

MEMORY = "merge"
"""Where an order keeps its merge, so that a replay reads no file."""

_FINAL_AFTER = 40
"""Steps. A working copy keeps a few more, so a merge is made final before it is forgotten."""


def _latest(history: History, origin: Origin) -> dict[str, Any] | None:
    merges = (each.order.memory.get(MEMORY) for each in reversed(history.past()))
    return next((each for each in merges if each and each["since"] == origin.digest), None)


def digest(history: History, origin: Origin) -> str | None:
    return merge["digest"] if (merge := _latest(history, origin)) else origin.digest


def contents(history: History, origin: Origin) -> Step | None:
    """None for a copy of format 2 whose file is further back than its undo."""
    merge = _latest(history, origin)
    return Step(-1, read_encounter(merge["new"])[0], Log()) if merge else origin.base


def make_final(history: History, origin: Origin) -> None:
    if merge := _latest(history, origin):
        origin.base, origin.digest, origin.saved = contents(history, origin), merge["digest"], None


def age(history: History, origin: Origin) -> None:
    if history.at >= _FINAL_AFTER and (order := history.steps[history.at - _FINAL_AFTER].order):
        merges = (each.memory.get(MEMORY) for each in order.replays or (order,))
        if any(each and each["since"] == origin.digest for each in merges):
            make_final(history, origin)
