"""A rehearsal's dice, as numbers from 0 to 1."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import chain, count
from struct import Struct

_SIXTEEN = Struct("<16I").unpack
_SCALED = (2.0**-32).__mul__
_STEPS = tuple(prime**0.5 for prime in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43))


def stream(name: str) -> Iterator[float]:
    """Numbers that depend on nothing but the name, in every version of Python."""

    def block(number: int) -> tuple[int, ...]:
        return _SIXTEEN(blake2b(f"{name} {number}".encode()).digest())

    return map(_SCALED, chain.from_iterable(map(block, count())))


def evenly(attempt: int, attempts: int) -> Iterator[float]:
    """The dice of one of several attempts. Between them they cover each roll's range evenly."""
    yield (attempt + 0.5) / attempts
    for step in _STEPS:
        yield (attempt + 0.5) * step % 1
    yield from stream(str(attempt))
