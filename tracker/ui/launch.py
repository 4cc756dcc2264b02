"""Which fight the app opens on."""

import os
from typing import NamedTuple

from tracker.core.errors import Refusal
from tracker.rules.ruleset import Ruleset
from tracker.storage import opening, paths, working_copies
from tracker.storage.checking.faulty import Faulty
from tracker.storage.fight import Fight


class Launch(NamedTuple):
    fight: Fight
    ask: str | opening.Conflict | Faulty | None = None
    """Why the GM has to choose. The fight is then only an empty one to fall back on."""
    seed: int | None = None
    share: str | None = None
    """The address of --share, which is empty for the default."""


def first_fight(
    file: str | None, example: str | None, ruleset: Ruleset | None, seed: int | None
) -> Launch:
    # The tracker uses none, and looking for them reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")

    def empty() -> Fight:
        return opening.start(opening.blank(ruleset, seed=seed))

    try:
        if example is not None:
            return Launch(opening.example(example, ruleset, seed))
        if file:
            return Launch(opening.open_file(paths.user_path(file), ruleset, seed))
        fight = opening.resume(key) if (key := working_copies.last()) else None
    except opening.Conflict as conflict:
        return Launch(empty(), conflict)
    except Faulty as faulty:
        return Launch(empty(), faulty, seed)
    except Refusal as refusal:
        if file or example is not None:
            raise
        return Launch(empty(), str(refusal), seed)
    if fight and ruleset in (None, fight.encounter.ruleset):
        return Launch(fight)
    if fight:
        fight.close()
    welcome = "Choose a game to begin. An example is the quickest way to see what the tracker does."
    return Launch(empty(), None if ruleset else welcome, seed)
