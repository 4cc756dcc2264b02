"""When a combatant has to think of staying alive, and what they can do about it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tracker.odds.rehearsal.appraisal import limits
from tracker.odds.rehearsal.table import RehearsalTable
from tracker.play.strikes import Attacking
from tracker.rules.abilities import Ability
from tracker.rules.attacks import Weapon
from tracker.rules.choices import Aid, Remedy, Rescue
from tracker.state.encounter import PARTY
from tracker.state.view import View


class Deed(NamedTuple):
    means: Weapon | Ability | Remedy
    targets: tuple[str, ...]
    attack: Attacking | None = None
    """For a weapon."""


def has_lost(view: View[Any], percent: int) -> bool:
    return any(view.has_taken(track, -(-percent * most // 100)) for track, most in limits(view))


def wants_to_flee(table: RehearsalTable, id: str) -> bool:
    return bool(table.look(_wants_to_flee, (id,)))


def _wants_to_flee(views: Sequence[View[Any]]) -> bool:
    (view,) = views
    if not (flees := view.stats.flees):
        return False
    if flees.isdecimal():
        return any(view.has_taken(track, int(flees)) for track, _ in limits(view))
    return has_lost(view, 50 if flees == "half" else int(flees[:-1]))


def _remedies(view: View[Any]) -> list[Remedy]:
    """What the game offers to stop them dying."""
    offers = view.ruleset.offers
    return [each for each in offers(view, view) if isinstance(each, Remedy)] if offers else []


def self_help(table: RehearsalTable, id: str) -> Deed | None:
    """In the thick of it, only someone who is near their end stops to save themselves."""
    remedy = table.look(_urgent_remedy, (id,))
    return Deed(remedy, (id,)) if remedy else None


def _urgent_remedy(views: Sequence[View[Any]]) -> Remedy | None:
    (view,) = views
    remedy = next((each for each in _remedies(view) if not isinstance(each, Rescue)), None)
    return remedy if remedy and has_lost(view, 50) else None


def in_danger(table: RehearsalTable, helper: str = "") -> list[tuple[str, Remedy | None]]:
    """Those of the party's side who may yet die, each with what the helper could do about it."""
    found = []
    for id, seat in table.seats.items():
        cared_for = seat.state.sort.side == PARTY and not seat.state.standing.dead
        if cared_for and (remedies := table.look(_danger, (id,))):
            own, by_others = remedies
            found.append((id, own if id == helper else by_others))
    return found


def _danger(views: Sequence[View[Any]]) -> tuple[Remedy | None, ...]:
    """What they can do about it, and what someone else can. Empty if there is none."""
    (view,) = views
    if remedies := _remedies(view):
        first, *others = remedies
        return first, others[0] if others and isinstance(others[0], Aid) else first
    dying = view.has_any([each.name for each in view.ruleset.conditions if each.dying])
    return (None, None) if dying and any(r.applies(view) for r in view.ruleset.turn_rules) else ()
