"""An effect: commands without targets, which act on whoever is affected."""

import pkgutil
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, ValidationInfo

from tracker.core.text import QUOTES
from tracker.rules.keys import Game

_READER = "tracker.commands.effects:"
"""The command language is built on these declarations, so it is found by name when first needed."""
_COMMAND = re.compile(f"(?:[^;\n{QUOTES}]|[{QUOTES}][^{QUOTES}]*[{QUOTES}]?)+")


@lru_cache(maxsize=2048)
def lines_of(text: str) -> tuple[str, ...]:
    """The commands between the semicolons."""
    return tuple(line for each in _COMMAND.findall(text) if (line := each.strip()))


@cache
def timed() -> Any:
    """The reader of a timer's commands, which is found by name for the same reason."""
    return pkgutil.resolve_name("tracker.commands.timed:")


@lru_cache(maxsize=2048)
def commands(effect: str, ruleset: Game) -> Sequence[Any]:
    """An effect's commands, parsed. A faulty one is refused."""
    return tuple(pkgutil.resolve_name(_READER).read(effect, ruleset))


@lru_cache(maxsize=64)
def offered(line: str, ruleset: Game) -> Any:
    """The command of one of a game's `offers`, parsed, whether or not an effect can hold it."""
    return pkgutil.resolve_name(_READER).read_offer(line, ruleset)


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
