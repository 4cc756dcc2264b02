"""Injuries by name, for `option injuries=named`."""

from typing import Any

from tracker.api import Victim, dice

MEMORABLE = ("scar", "scar", "burn", "broken jaw", "twitch", "torn ear")
TRAUMATIC = tuple(f"injured {each}" for each in ("hand", "arm", "foot", "leg", "torso", "eye"))

_D6 = dice("1d6")


def name_injury(victim: Victim[Any], label: str, table: tuple[str, ...]) -> None:
    """The name changes no rule, so odds don't branch on it. A second alike raises its level."""
    if victim.in_play and victim.options.injuries == "named":
        victim.deepen(table[victim.total(_D6, label) - 1], 1)
