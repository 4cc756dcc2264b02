"""The list's columns of plain values: initiative, stats, personal pools and the zone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from rich.cells import cell_len

from tracker.rules.stats import Points
from tracker.state.encounter import Encounter
from tracker.state.view import View
from tracker.ui.panels.header import is_armed
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Span

_SPACIOUS = 100
"""From this width, stats have their columns whether or not they are in use."""


class Column(NamedTuple):
    heading: str
    width: int
    cell: Callable[[View[Any]], Span]


def _stat(field: str, view: View[Any]) -> Span:
    key = next(each for each in view.stats.declared() if each.field == field)
    value = getattr(view.stats, field)
    return Span("–" if value is None else str(key.serializer(value)), spans.MUTED)


def _initiative(view: View[Any]) -> Span:
    return Span(str(view.who.initiative[0]) if view.who.initiative else "", spans.ACCENT)


def _pool(kind: Points, view: View[Any]) -> Span:
    return Span(str(view.who.pool(kind)) if view.pc else "", spans.ACCENT)


def _zone(width: int, view: View[Any]) -> Span:
    return Span(spans.cut(f"@{view.who.zone}", width) if view.who.zone else "", spans.COOL)


def columns(encounter: Encounter, views: Sequence[View[Any]], width: int) -> list[Column]:
    """Those in use. The last are the first to go when room is short."""
    ruleset, spacious = encounter.ruleset, width >= _SPACIOUS
    cells: list[tuple[str, Callable[[View[Any]], Span]]] = []
    if any(each.initiative for each in encounter.combatants):
        cells.append(("Init", _initiative))
    if encounter.zones:
        cells.append(("Zone", partial(_zone, width // 9)))
    key = ruleset.headline_key
    listed = (
        ruleset.listed if spacious or is_armed(encounter) or key.field in ruleset.listed else {}
    )
    if key.field not in listed and (spacious or not listed):
        cells.append((key.name[0].upper(), partial(_stat, key.field)))
    cells += [(heading, partial(_stat, field)) for field, heading in listed.items()]
    party = [each for each in encounter.combatants if each.pc]
    if party and (is_armed(encounter) or any(each.pools for each in party)):
        personal = (each for each in ruleset.pools if each.personal)
        cells += [(each.label, partial(_pool, each)) for each in personal]
    return [
        Column(heading, max(map(cell_len, [heading, *(cell(v).text for v in views)])) + 1, cell)
        for heading, cell in cells
    ]
