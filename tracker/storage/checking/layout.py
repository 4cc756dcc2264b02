"""Which keys each table of a file has. The search for faults and the JSON Schema both follow it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

from tracker.rules.keys import Key, spellings
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.rules.tables import Row
from tracker.state import sheet
from tracker.storage import templates
from tracker.storage.format import campaigns, combatants, encounters, log_entries, own_rules, timers


@dataclass(frozen=True, eq=False)
class Shape:
    """A table, or each entry of a list of them."""

    noun: str
    models: tuple[type[Params], ...] = ()
    others: tuple[Key, ...] = ()
    """All else that it may hold. A key that has no shape in `inner` is left to its reader."""
    inner: Mapping[str, Shape] = field(default_factory=dict)
    kinds: Mapping[str, Shape] = field(default_factory=dict)
    """For an entry whose `kind` decides its keys: the shape for each spelling of that."""
    listed: bool = True
    bare: bool = False
    """Whether a word may stand for a whole entry, as `"prone"` does."""

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        declared = tuple(key for model in self.models for key in model.declared())
        return declared + tuple(k for k in self.others if k.name not in spellings(declared))


def _pools(ruleset: Ruleset, *, personal: bool) -> Shape:
    keys = (Key(k.name, k.help, whole=True) for k in ruleset.pools if k.personal == personal)
    return Shape("pools", others=tuple(keys), listed=False)


@cache
def _hazard(ruleset: Ruleset) -> Shape:
    kind = (Key("kind", "Which hazard it is", required=True),)
    shapes = {each: Shape(each.kind, (each,), kind) for each in ruleset.all_hazards}
    kinds = {word: shapes[each] for word, each in ruleset.hazard_words.items()}
    return Shape("hazard", others=kind, kinds=kinds, bare=True)


def _own_rules(ruleset: Ruleset) -> dict[str, Shape]:
    return {"abilities": Shape("ability", (ruleset.ability,), (own_rules.LEFT,))}


def _combatant(ruleset: Ruleset, *more: Key) -> Shape:
    inner = {
        "conditions": Shape("condition", (combatants._Condition,), bare=True),
        "hazards": _hazard(ruleset),
        "pools": _pools(ruleset, personal=True),
        **_own_rules(ruleset),
    }
    if ruleset.weapon:
        inner["weapons"] = Shape("weapon", (ruleset.weapon,))
    keys = (*sheet.keys(ruleset), *combatants._EXTRAS, *more)
    return Shape("combatant", (sheet.Details, ruleset.stats), keys, inner)


@cache
def of_encounter(ruleset: Ruleset) -> Shape:
    inner = {
        "options": Shape("options", (ruleset.options,), listed=False),
        "pools": _pools(ruleset, personal=False),
        **_own_rules(ruleset),
        "tables": Shape(
            "table", (own_rules.StoredTable,), (own_rules.ROWS,), {"rows": Shape("row", (Row,))}
        ),
        "campaign": Shape("campaign", (campaigns.Heading,), campaigns.LISTS, listed=False),
        "score": Shape("score", others=campaigns.SCORE, listed=False),
        "timers": Shape("timer", (timers.StoredTimer,)),
        "scene": _hazard(ruleset),
        "zones": Shape("zone", others=encounters._ZONE_KEYS, inner={"hazards": _hazard(ruleset)}),
        "combatants": _combatant(ruleset, *templates.Template.declared()),
        "log": Shape("log entry", others=log_entries._KEYS, bare=True),
    }
    return Shape("file", (encounters._Heading,), encounters._SECTIONS, inner, listed=False)
