"""The exact chance of each total of some dice."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from math import comb

from tracker.core import limits
from tracker.core.dice import DIGITS, Term
from tracker.core.errors import CannotTell

_MOST_DICE = 200
_MOST_WORK = 300_000
"""Additions, for kept dice or for joining two terms."""

Chances = tuple[tuple[int, float], ...]


@lru_cache(maxsize=256)
def totals(sides: tuple[int, ...]) -> Chances:
    """The chance of each total of these dice."""
    ways = _added(sides)
    every = sum(ways)
    return tuple((total, number / every) for total, number in enumerate(ways, len(sides)))


def _added(sides: tuple[int, ...]) -> list[int]:
    if sum(sides) - len(sides) >= limits.FORECAST_STATES or len(sides) > _MOST_DICE:
        raise CannotTell
    ways = [1]
    for size in sides:
        running = [0, *accumulate(ways)]
        ways = [
            running[min(total + 1, len(ways))] - running[max(total + 1 - size, 0)]
            for total in range(len(ways) + size - 1)
        ]
    return ways


@lru_cache(maxsize=256)
def totals_of(terms: tuple[Term, ...]) -> Chances:
    ways, work = Counter({0: 1}), 0
    for term in terms:
        more, joined = _ways(term), Counter[int]()
        if (work := work + len(ways) * len(more)) > _MOST_WORK:
            raise CannotTell
        for total, number in ways.items():
            for part, times in more.items():
                joined[total + term.sign * part] += number * times
        ways = joined
    every = ways.total()
    return tuple((total, ways[total] / every) for total in sorted(ways))


def _ways(term: Term) -> dict[int, int]:
    if not term.keep and term.size != DIGITS:
        return dict(enumerate(_added(term.sides), term.number))
    faces = list(range(1, term.size + 1))
    if term.size == DIGITS:
        faces = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
    return _best(
        faces[::-1] if term.keep > 0 else faces, term.number, abs(term.keep) or term.number
    )


def _best(faces: list[int], dice: int, keep: int) -> dict[int, int]:
    """Deal the dice out to the faces, the best face first, until enough of them are kept."""
    dealt, done, work = Counter({(0, 0): 1}), Counter[int](), 0
    for place, face in enumerate(faces, 1):
        if dice > _MOST_DICE or (work := work + len(dealt) * dice) > _MOST_WORK:
            raise CannotTell
        worse, after = len(faces) - place, Counter[tuple[int, int]]()
        for (kept, total), number in dealt.items():
            for showing in range(dice - kept + 1):
                ways = number * comb(dice - kept, showing)
                if kept + showing < keep:
                    after[kept + showing, total + showing * face] += ways
                else:
                    done[total + (keep - kept) * face] += ways * worse ** (dice - kept - showing)
        dealt = after
    return +done
