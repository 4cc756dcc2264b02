"""Changing the numbers that a body holds for its tracks."""

from tracker.core import limits


def replaced(numbers: tuple[int, ...], index: int, number: int) -> tuple[int, ...]:
    return (*numbers[:index], number, *numbers[index + 1 :])


def added(
    taken: tuple[int, ...], slot: int, amount: int, most: int | None
) -> tuple[tuple[int, ...], bool]:
    """The tracks with an amount added to one, and whether that would have passed its maximum."""
    total, numbers = taken[slot] + amount, [*taken]
    limit = limits.NUMBER if most is None else most
    numbers[slot] = limit if total > limit else total if total > 0 else 0
    return tuple(numbers), total > limit and most is not None
