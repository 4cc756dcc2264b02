"""Finding games by entry point. Only the game that is asked for is imported."""

from __future__ import annotations

import re
from functools import cache
from importlib.metadata import EntryPoint, distributions, entry_points
from typing import TYPE_CHECKING

from tracker.core.errors import Refusal, unknown, within
from tracker.core.text import fold

if TYPE_CHECKING:
    from tracker.rules.ruleset import Ruleset

GROUP = "hazard_tracker.rulesets"
DEFAULT = "wrath-and-glory"


@cache
def _built_in() -> dict[str, EntryPoint]:
    """They are found without reading the metadata of every installed package."""
    points = (each for own in distributions(name="hazard-tracker") for each in own.entry_points)
    return {each.name: each for each in points if each.group == GROUP}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {each.name: each for each in entry_points(group=GROUP)} | _built_in()


def ids() -> list[str]:
    """The ids of the installed games, without loading any."""
    return sorted(_entry_points(), reverse=True)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name.replace("&", "and")))


def _short_forms(id: str) -> set[str]:
    words = id.split("-")
    initials = "".join(word if word == "and" else word[:1] for word in words)
    return {_plain(id), initials, initials.replace("and", ""), initials.replace("and", "n")}


@cache
def _load(id: str) -> Ruleset:
    from tracker.rules import names  # so that reading the arguments needs no pydantic
    from tracker.rules.ruleset import Ruleset

    try:
        ruleset = (_built_in().get(id) or _entry_points()[id]).load()
    except Exception as error:
        fault = f"{type(error).__name__}: {error}"
        raise Refusal(f"The ruleset {id} failed to load ({fault}).") from error
    if not isinstance(ruleset, Ruleset) or ruleset.id != id:
        raise Refusal(f"The ruleset {id} failed to load: it is not a Ruleset with that id.")
    with within(f"The ruleset {id} failed to load"):
        names.check(ruleset)
    return ruleset


def find(name: str) -> Ruleset:
    """The game with this id, or this name as people spell it."""
    for among in (_built_in, _entry_points):
        for id in among():
            if _plain(id) == _plain(name):
                return _load(id)
    rulesets, _ = installed()
    matches = [r for r in rulesets if _plain(name) in {_plain(r.name), *_short_forms(r.id)}]
    if len(matches) != 1:
        raise unknown("ruleset", name, _entry_points())
    return matches[0]


def installed() -> tuple[list[Ruleset], list[str]]:
    """Every game that loads, and a message for each that doesn't."""
    rulesets, faults = [], []
    for id in ids():
        try:
            rulesets.append(_load(id))
        except Refusal as refusal:
            faults.append(str(refusal))
    return rulesets, faults


def default() -> Ruleset:
    """The game of a new encounter, when none is named."""
    return find(DEFAULT)
