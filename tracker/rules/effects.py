"""An effect: commands without targets, which act on whoever is affected."""

import pkgutil
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, ValidationInfo

from tracker.rules.keys import Game

_READER = "tracker.commands.effects:read"
"""The command language is built on these declarations, so it is found by name when first needed."""


@lru_cache(maxsize=2048)
def commands(effect: str, ruleset: Game) -> Sequence[Any]:
    """An effect's commands, parsed. A faulty one is refused."""
    return tuple(pkgutil.resolve_name(_READER)(effect, ruleset))


def _checked(text: str, info: ValidationInfo) -> str:
    if info.context is not None:
        commands(text, info.context)
    return text


Effect = Annotated[str, AfterValidator(_checked)]


class Source(NamedTuple):
    """What an effect comes from: an ability, a weapon, a house rule or a table."""

    name: str
    user: str = ""
    """The id of whoever `me` is."""
    secret: str = ""
    """The identity of the secret hazard at work."""
    test: str | None = None
    dn: int | None = None
    sustained: bool = False
    depth: int = 0
    """How many tables have led to it."""
    title: str = ""
    """What the GM's log calls it, where the players get only its name."""
