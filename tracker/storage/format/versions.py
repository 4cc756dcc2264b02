"""What must be known before a file can be read: its format's number, and its game."""

from collections.abc import Mapping
from typing import Any

from tracker.core.errors import Refusal
from tracker.core.text import cite, listing
from tracker.rules import registry
from tracker.rules.keys import spell
from tracker.rules.ruleset import Ruleset

FORMAT = 3


def check_format(document: Mapping[str, Any]) -> None:
    """Before anything else is read, since a later format may have keys that this one lacks."""
    for number in (cite(v).strip("'") for k, v in document.items() if spell(k) == "format"):
        if number.isdecimal() and int(number) > FORMAT:
            raise Refusal(
                f"It is in format {number}, and this version reads up to format {FORMAT}. "
                "Upgrade hazard-tracker to open it."
            )
        if number not in map(str, range(1, FORMAT + 1)):
            raise Refusal(f"format must be 1 to {FORMAT}, not {cite(number)}.")


def game_of(document: Mapping[str, Any]) -> Ruleset:
    check_format(document)
    for game in (value for name, value in document.items() if spell(name) == "ruleset"):
        return registry.find(cite(game).strip("'"))
    lines = listing((f'ruleset = "{each}"' for each in registry.ids()), "or", 3)
    raise Refusal(f"The game is missing. Start the file with {lines}.")
