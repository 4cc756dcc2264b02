"""What to do about a fight's file, now that it has been edited."""

from collections.abc import Collection
from typing import Any

from tracker.core.errors import Refusal
from tracker.storage import journal
from tracker.storage.fight import Fight
from tracker.storage.format.encounters import write_encounter
from tracker.storage.merge import versions
from tracker.storage.merge.step import Merging
from tracker.storage.merge.three_way import Clash
from tracker.storage.merge.versions import MEMORY
from tracker.storage.toml_file import Loaded


def can_reload(fight: Fight) -> bool:
    """Whether nothing would be lost by it, not even a redo."""
    history = fight.history
    return not fight.origin.lacks(history) and history.now is history.steps[-1]


def passes_over(fight: Fight, loaded: Loaded) -> bool:
    """Take note of an edit that changes nothing, such as a comment. False for any other."""
    history, origin = fight.history, fight.origin
    known = versions.contents(history, origin)
    if known is None or known.encounter != loaded.encounter:
        return False
    if can_reload(fight) and list(loaded.log) != journal.shortened(history.now.log):
        return False
    versions.make_final(history, origin)
    origin.digest = loaded.digest
    return True


class Merge:
    """The edits that a fight lacks."""

    def __init__(self, fight: Fight) -> None:
        history, origin = fight.history, fight.origin
        if origin.file is None or origin.digest is None:
            raise Refusal("This fight has no saved file to merge.")
        loaded = fight.read_file()
        if fight.knows(loaded.digest):
            raise Refusal(f"The fight has all that is in {origin.file.name} already.")
        if (known := versions.contents(history, origin)) is None:
            raise Refusal(
                f"What {origin.file.name} held before is not known, so its edits can't be told. "
                "Save your play under a new name, or revert."
            )
        self.remarks = loaded.remarks
        self._versions = {"since": origin.digest, "digest": loaded.digest}
        self._old, self._new = write_encounter(known.encounter), write_encounter(loaded.encounter)
        self.clashes: list[Clash] = Merging(self._old, self._new).clashes(fight.encounter)

    def memory(self, stays: Collection[str]) -> dict[str, Any]:
        """For the step's order. `stays` names the clashes in which the play wins."""
        return {MEMORY: {"old": self._old, "new": self._new, "stays": [*stays], **self._versions}}
