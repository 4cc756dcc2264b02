"""A combatant's `copies` and `from`, which stand for combatants that are not written out."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import fold
from tracker.core.values import Name
from tracker.rules.keys import key, spell, spellings
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.state import sheet
from tracker.state.encounter import Combatant
from tracker.storage.format.combatants import write_combatant
from tracker.storage.format.entries import as_list, as_text, read_list

Table = dict[str, Any]
Models = Callable[[str], Combatant]
"""Gives the roster's combatant of a name."""


class Template(Params):
    copies: int | None = key("How many, numbered from 1", None, between=(1, limits.COMBATANTS))
    model: Name | None = key("The roster entry to start from", None, name="from")


KEYS = ("copies", "from")


class Expanded(dict[str, Any]):
    """One of the combatants that an entry stands for."""

    def __init__(self, values: Table, source: Table) -> None:
        super().__init__(values)
        self.source = source


def _is_template(entry: object) -> bool:
    return isinstance(entry, dict) and any(spell(name) in KEYS for name in entry)


def _template(entry: Mapping[str, Any], ruleset: Ruleset) -> Template:
    return Template.read({k: v for k, v in entry.items() if spell(k) in KEYS}, ruleset)


def expanded(entries: object, ruleset: Ruleset, models: Models) -> list[Any]:
    """The entries of `combatants`, with each one written out."""
    given, names, count = as_list(entries), [], 0
    if not any(map(_is_template, given)):
        return given
    for entry in (each for each in given if isinstance(each, dict) and not _is_template(each)):
        with suppress(Refusal):
            names += [as_text(value) for name, value in entry.items() if spell(name) == "name"]

    def expand(entry: Any) -> list[Any]:
        nonlocal count
        template = _template(entry, ruleset) if _is_template(entry) else None
        sheet.check_room(count := count + ((template and template.copies) or 1))
        if template is None:
            return [entry]
        values = _long_keys(entry, ruleset)
        if template.model:
            named = "name" in values
            values = _laid_over(write_combatant(models(template.model), ruleset), values, ruleset)
            if named and not template.copies:  # a name that they chose is never numbered
                names.append(as_text(values["name"]))
                return [Expanded(values, entry)]
        if not fold(name := as_text(values.get("name", ""))):
            return [Expanded(values, entry)]
        names.extend(new := sheet.numbered(name, template.copies, names))
        return [Expanded(values | {"name": each}, entry) for each in new]

    return [each for several in read_list(given, "combatant", expand) for each in several]


def _long_keys(entry: Table, ruleset: Ruleset) -> Table:
    known, values = spellings(sheet.keys(ruleset)), {}
    for typed, value in entry.items():
        if (name := known[spell(typed)].name if spell(typed) in known else spell(typed)) in values:
            raise Refusal(f"{name} is given twice.")
        if name not in KEYS:
            values[name] = value
    return values


def _laid_over(model: Table, own: Table, ruleset: Ruleset) -> Table:
    """Named entries, such as weapons, join the model's. An empty list leaves none."""
    values = model | own
    for track in ruleset.tracks:
        taken = sheet.taken_key(track)
        if isinstance(given := own.get(track.name), str) and "/" in given and taken not in own:
            values.pop(taken, None)
    for name in own.keys() & model.keys():
        ours, theirs = as_list(own[name]), as_list(model[name])
        if ours and all(map(_name_of, (*ours, *theirs))):
            replaced = set(map(_name_of, ours))
            values[name] = [*ours, *(each for each in theirs if _name_of(each) not in replaced)]
    return values


def _name_of(entry: object) -> str:
    names = [v for k, v in entry.items() if spell(k) == "name"] if isinstance(entry, dict) else []
    return fold(names[0]) if names and isinstance(names[0], str) else ""
