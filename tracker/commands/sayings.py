"""Natural words that stand for a command: the tracker's own, and the game's."""

from collections.abc import Container, Mapping
from functools import cache

from tracker.core.errors import Refusal
from tracker.core.text import listing
from tracker.rules.ruleset import Ruleset

_SHARED = {
    "back": ("undo NAME",),
    "countdown": ("timer NAME",),
    "next turn": ("go NAME",),
    "end turn": ("go",),
    "end round": ("next",),
}
"""`NAME` takes the rest of the line. Without it, the saying must be the whole line."""


@cache
def _sayings(ruleset: Ruleset) -> Mapping[str, tuple[str, ...]]:
    return {**_SHARED, **ruleset.sayings}


def said(line: str, ruleset: Ruleset, verbs: Container[str]) -> list[str]:
    """The commands that a line could stand for, if it starts with a saying that is no verb."""
    for length in (2, 1):
        words = line.split(None, length)
        phrase, rest = " ".join(words[:length]).lower(), "".join(words[length:]).strip()
        commands = () if phrase in verbs else _sayings(ruleset).get(phrase, ())
        if fitting := [each for each in commands if "NAME" in each or not rest]:
            whom = rest or ("NAME" if len(fitting) > 1 else "")
            return [each.replace(" NAME", f" {whom}".rstrip()) for each in fitting]
    return []


def meant(line: str, ruleset: Ruleset, verbs: Container[str]) -> str:
    """The line in the tracker's own words."""
    commands = said(line, ruleset, verbs) or [line]
    if len(commands) > 1:
        raise Refusal(f"That could be several things. Type {listing(commands, 'or')}.")
    return commands[0]
