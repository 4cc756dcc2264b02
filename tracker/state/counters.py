"""Pools, tallies and uses. Each is a counter, with points that are spent and come back."""

from collections.abc import Callable, Iterable
from typing import Any

from tracker.core.errors import Refusal
from tracker.core.text import fold
from tracker.rules.abilities import Ability
from tracker.rules.stats import Period, Points
from tracker.state.encounter import Combatant, Encounter

FIRST_TURN = Points("first-turn", "", "", True, start=1, most=1, per="fight", own=True)
"""Spent by the first turn of a fight, for those who have an ability that waits for it."""


def tally(
    label: str, *, personal: bool, most: int | None, per: Period | None, secret: bool
) -> Points:
    if per and most is None:
        raise Refusal("per= needs a max= to refill it to.")
    return Points(label.lower(), label, "", personal, not secret, most=most, per=per, own=True)


def tallies(view: Any) -> list[Points]:
    """A combatant's: those that the game gives them, and the GM's own."""
    of_the_game = view.ruleset.tallies(view) if view.ruleset.tallies else ()
    return list({each.name: each for each in (*of_the_game, *view.who.tallies)}.values())


def uses(abilities: Iterable[Ability], *, personal: bool) -> list[Points]:
    return [kind for each in abilities if (kind := each.counter(personal=personal))]


def left(ability: Ability, holder: Combatant | Encounter) -> int | None:
    """None for an ability whose uses have no limit."""
    return holder.pool(kind) if (kind := ability.counter()) else None


def find(name: str, encounter: Encounter, view: Any = None) -> Points | None:
    """The pool or tally of this name: the combatant's own if they have one, or else the party's."""
    pools = (each for each in encounter.ruleset.pools if view or not each.personal)
    known = (*(tallies(view) if view else ()), *pools, *encounter.tallies)
    return next((each for each in known if fold(each.name) == fold(name)), None)


def shares(
    kind: Points, points: int, view: Any, held: Callable[[Points], int]
) -> list[tuple[Points, int]]:
    """What a cost takes from which counter, since some are spent `before` a pool."""
    found = []
    for first in tallies(view):
        if first.before == kind.name and (share := min(points, held(first))):
            found.append((first, share))
            points -= share
    return [*found, (kind, points)] if points else found


def check_number(number: int, most: int, what: str) -> None:
    if number > most:
        raise Refusal(f"That makes {number:,} {what}, and the limit is {most:,}.")
