"""The faults that each table of a file has by itself: its keys, and their values one by one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import ValidationError

from tracker.core.errors import Refusal, nearest
from tracker.core.text import cite, listing
from tracker.rules import params
from tracker.rules.keys import Key, spell, spellings
from tracker.rules.ruleset import Ruleset
from tracker.storage.checking.layout import Shape
from tracker.storage.checking.toml_places import Place

Table = dict[str, Any]

_LIKENESS = 0.7
"""At 0.6, `notes` is taken for `zones`."""


class Found(NamedTuple):
    place: Place
    cause: str
    meant: str | None = None
    """For a key that can simply go, nothing, or else the key that it was a slip for."""


def entries_of(value: object, place: Place) -> Iterator[tuple[Table, Place]]:
    """The tables in a list, or the lone one that stands for a list."""
    if isinstance(value, dict):
        yield value, place
    elif isinstance(value, list):
        yield from ((each, (*place, n)) for n, each in enumerate(value) if isinstance(each, dict))


def shape_of(table: Table, shape: Shape) -> Shape | None:
    """None for an entry whose kind is missing or unknown."""
    if not shape.kinds:
        return shape
    return shape.kinds.get(
        next((spell(str(v)) for k, v in table.items() if spell(k) == "kind"), "")
    )


def of_table(
    table: Table, shape: Shape, place: Place, ruleset: Ruleset, outer: tuple[Shape, ...] = ()
) -> Iterator[Found]:
    if (own := shape_of(table, shape)) is None:
        return  # the reader names that
    known, typed = spellings(own.keys), dict[Key, str]()
    for name in (each for each in table if spell(each) in known):
        if typed.setdefault(key := known[spell(name)], name) != name:
            yield Found((*place, name), f"{key.name} is given twice.", "")
    meant = set()
    for name in (each for each in table if spell(each) not in known):
        near, hint = _hint(spell(name), own, shape, outer)
        meant.add(near)
        free = near and known[near] not in typed
        yield Found((*place, name), f"Unknown key {cite(name)}. {hint}", near if free else "")
    if not any(key.name == "from" for key in typed):
        for key in (k for k in own.keys if k.required and k not in typed and k.name not in meant):
            if key.field:
                yield Found(place, params._missing(key, ruleset))
    for model in own.models:
        values = {key: table[name] for key, name in typed.items() if key in model.declared()}
        for key, cause in _of_values(model, values, ruleset):
            yield Found((*place, typed[key]), cause)
    for key, name in typed.items():
        if inner := own.inner.get(key.name):
            for entry, at in entries_of(table[name], (*place, name)):
                yield from of_table(entry, inner, at, ruleset, (*outer, own))


def _of_values(
    model: type[params.Params], values: dict[Key, object], ruleset: Ruleset
) -> Iterator[tuple[Key, str]]:
    tracks = {each.name for each in ruleset.tracks} if model is ruleset.stats else ()
    prepared = {}
    for key, value in values.items():
        try:
            if not (key.name in tracks and isinstance(value, str) and "/" in value):
                prepared[key.field] = key.prepare(value, ruleset)
        except Refusal as refusal:
            yield key, str(refusal)
    errors = {}
    with suppress(Exception):  # a game's own check may not expect half of the values
        try:
            model.model_validate(prepared, context=ruleset)
        except ValidationError as error:
            errors = {each["loc"][0]: each for each in reversed(error.errors()) if each["loc"]}
    for key in (each for each in values if each.field in prepared and each.field in errors):
        blank = key.name in tracks and values[key] == 0
        hint = " It is the maximum: for none taken, leave it out." if blank else ""
        yield key, params._explain(model, errors[key.field]) + hint


def _hint(name: str, own: Shape, shape: Shape, outer: tuple[Shape, ...]) -> tuple[str, str]:
    """The key that an unknown one is a slip for, if any, and what to tell the GM."""
    for above in reversed(outer):
        if name in spellings(above.keys) and above.listed:
            return "", f"A {above.noun}'s keys go above the heading of any {shape.noun}."
        if name in spellings(above.keys) and name not in above.inner:
            return "", "The file's own keys go at its top, above every heading."
    names = [each.name for each in own.keys]
    homes = list(_homes(own, name))
    if not homes and (near := nearest(name, names, _LIKENESS)):
        return near, f"Did you mean {near}?"
    if homes := homes or list(_homes(own, re.sub("s$", "", name))):
        return "", f"It goes under {listing(homes, 'or', 3)}."
    usual = [k.name for k in sorted(own.keys, key=lambda k: not k.required) if not k.count]
    return "", f"Try {listing(usual, 'or')}." if usual else "This game has none."


def _homes(shape: Shape, name: str) -> Iterator[str]:
    """The headings within a table under which a key, or a section, of this name belongs."""
    for section, inner in shape.inner.items():
        if section == "log":
            continue
        if name in inner.inner:
            yield f"[[{section}.{name}]]"
        elif name in spellings(inner.keys) and len(name) > 2:
            yield f"[[{section}]]" if inner.listed else f"[{section}]"
