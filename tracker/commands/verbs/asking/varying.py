"""`rehearse vary=`: the command that would leave each number of a group, or of a mob."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tracker.commands import targets
from tracker.commands.words import quote
from tracker.core.errors import Refusal
from tracker.core.text import fold
from tracker.odds.rehearsal.plan import USUAL_COUNT, Change, Count, Plan
from tracker.play.history import Order
from tracker.play.rewrite.replay import Build
from tracker.state import sheet
from tracker.state.encounter import PARTY, Combatant, Encounter
from tracker.state.view import View

Lines = tuple[int, Callable[[int], str]]
"""How many there are, and the command that makes it another number."""


def _stem(who: Combatant) -> str:
    return re.sub(r" +\d+$", "", who.name)


def varied(plain: Plan, typed: str, to: int | None, build: Build) -> list[Plan]:
    encounter = plain.encounter
    living = [who for who in encounter.combatants if not (who.dead or who.fled)]
    named = targets.named(typed, living)
    if named and (lines := _of_a_mob(encounter, named)):
        name, group = named.name, [named]
    else:
        stems = {fold(_stem(who)): _stem(who) for who in living}.values()
        name = _stem(named) if named else targets.one_of(typed.rstrip("*"), [*stems], "group")
        group = [who for who in living if fold(_stem(who)) == fold(name)]
        lines = _of_a_mob(encounter, group[0]) if len(group) == 1 else None
    now, line = lines or _of_a_group(name, group)
    most = to or USUAL_COUNT
    if not lines:
        sheet.check_room(len(encounter.combatants) + most - now)
    if all(who.side == group[0].side for who in living):
        raise Refusal(f"{name} has nobody to fight, so their number changes nothing.")
    stops_at: Any = None if to else "won" if group[0].side == PARTY else "lost"
    return [
        replace(
            plain,
            count=Count(name, number, stops_at),
            change=None if number == now else Change(Order(line(number), None, 0), build),
        )
        for number in range(1, most + 1)
    ]


def _of_a_mob(encounter: Encounter, who: Combatant) -> Lines | None:
    view: View[Any] = View(encounter, who)
    for track in (each for each in view.tracks if each.members):
        key, lost = f"set {targets.as_targets([who])} {track.stat}", view.taken(track)
        return view.left(track), lambda number: f"{key}={number + lost}"  # noqa: B023
    return None


def _of_a_group(name: str, group: list[Combatant]) -> Lines:
    def line(number: int) -> str:
        if number < len(group):
            return f"remove {targets.as_targets(group[number:])}"
        return f"add {quote(name)} x{number - len(group)} like={targets.as_targets(group[-1:])}"

    return len(group), line
