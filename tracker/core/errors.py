"""How the tracker says no."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tracker.core.text import cite, clean, listing


class Refusal(ValueError):
    """Input that can't be used. The message is for the GM, and nothing has changed."""

    def __init__(self, message: str) -> None:
        super().__init__(clean(message))


class Overrun(Refusal):
    """Effects have led to more effects, past a limit. No part of the step can stand."""


class Interrupted(BaseException):
    """Raised by a progress callback to abandon a long step or forecast."""


class CannotTell(Exception):
    """There are too many possibilities to work out exact odds."""


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that this one is most likely a slip for."""
    from difflib import get_close_matches  # only a refusal pays for this import

    spellings = {each.casefold(): each for each in known}
    near = get_close_matches(word[:80].casefold(), spellings, 1, likeness)
    return spellings[near[0]] if near else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest right word, or else some of them."""
    words = dict.fromkeys(known)
    if near := nearest(word, words):
        return f"Did you mean {near}?"
    return f"Try {listing(words, 'or')}." if words else ""


def unknown(what: str, word: object, known: Iterable[str]) -> Refusal:
    quoted = cite(word)
    return Refusal(f"Unknown {what} {quoted}. {suggestion(quoted.strip(chr(39)), known)}")


@contextmanager
def within(place: object) -> Iterator[None]:
    """Say where a refusal came from: a file, an entry in it, a combatant."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


@contextmanager
def contained(what: str) -> Iterator[None]:
    """Turn a fault in a rule, which may be a stranger's, into a refusal."""
    try:
        yield
    except (Refusal, CannotTell):
        raise
    except Exception as error:
        fault = f"{type(error).__name__}: {error}"
        raise Refusal(f"{what} failed, so nothing has changed ({fault}).") from error
