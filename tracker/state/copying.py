"""Changed copies of a combatant."""

from collections.abc import Mapping

from tracker.core.text import fold
from tracker.rules.ruleset import Ruleset
from tracker.state import sheet
from tracker.state.encounter import Combatant


def with_a_copy(
    everyone: Mapping[str, Combatant], id: str, values: Mapping[str, object], ruleset: Ruleset
) -> tuple[dict[str, Combatant], str]:
    """The list with a changed copy just after its model, and the copy's name."""
    who, rows = everyone[id], list(everyone.values())
    sheet.check_room(len(rows) + 1)
    stem = who.name.rstrip("0123456789 ") or who.name
    (name,) = sheet.numbered(stem, 1, (each.name for each in rows))
    copy = sheet.edit(who, {**values, "name": name}, ruleset)
    rows.insert(rows.index(who) + 1, copy._replace(id=sheet.free_id(fold(name), everyone)))
    return {each.id: each for each in rows}, name


_PLACES = {name: place for place, name in enumerate(Combatant._fields)}


def edited(who: Combatant, fields: Mapping[str, object]) -> Combatant:
    """As `_replace`, which takes three times as long."""
    values: list[object] = [*who]
    for name in fields:
        values[_PLACES[name]] = fields[name]
    return tuple.__new__(Combatant, values)
