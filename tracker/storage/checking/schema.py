"""A JSON Schema of the encounter file, for an editor to complete and check keys with.

It describes the usual spellings. The reader also takes others, such as `Toughness = "4"`.
"""

from collections.abc import Sequence
from typing import Any

from tracker.rules.keys import Key
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.storage.checking import layout
from tracker.storage.checking.layout import Shape
from tracker.storage.format.versions import FORMAT

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_WORDS: Schema = {"anyOf": [{"type": "array", "items": _TEXT}, _TEXT]}
_FRACTION: Schema = {"type": "string", "pattern": r"^\d+ ?/ ?\d*$"}


def of_games(rulesets: Sequence[Ruleset]) -> Schema:
    """For a file of any of these games."""
    definitions: Schema = {}
    files = [_Game(each, definitions).file() for each in rulesets]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Hazard Tracker encounter",
        **(files[0] if len(files) == 1 else _by_key("ruleset", files)),
        "definitions": definitions,
    }


def _by_key(name: str, tables: list[Schema]) -> Schema:
    """One of several tables, chosen by a key's value, so that only that one's faults are shown."""
    values = [each["properties"][name] for each in tables]
    return {
        "type": "object",
        "required": [name],
        "properties": {name: {"enum": [word for each in values for word in each["enum"]]}},
        "allOf": [
            {"if": {"required": [name], "properties": {name: value}}, "then": table}
            for value, table in zip(values, tables, strict=True)
        ],
    }


def _any_of(*schemas: Schema) -> Schema:
    return dict(schemas[0]) if len(schemas) == 1 else {"anyOf": list(schemas)}


class _Game:
    def __init__(self, ruleset: Ruleset, definitions: Schema) -> None:
        self.ruleset = ruleset
        self.definitions = definitions

    def file(self) -> Schema:
        table = self._table(layout.of_encounter(self.ruleset))
        table["properties"] |= {
            "ruleset": {"description": "The game", "enum": [self.ruleset.id, self.ruleset.name]},
            "format": {
                "description": "The version of this layout",
                "enum": [*range(1, FORMAT + 1)],
            },
        }
        return table | {"required": ["ruleset"]}

    def _table(self, shape: Shape) -> Schema:
        owners = {key: model for model in shape.models for key in model.declared()}
        properties: Schema = {}
        for key in shape.keys:
            inner = shape.inner.get(key.name)
            value = self._section(inner) if inner else self._value(key, owners.get(key))
            if shape.noun == "combatant" and any(t.name == key.name for t in self.ruleset.tracks):
                value = _any_of(value, _FRACTION)
            about = {"description": key.help} if key.help else {}
            properties |= dict.fromkeys((key.name, *key.short), about | value)
        table: Schema = {"type": "object", "properties": properties, "additionalProperties": False}
        needed = [
            _any_of(*({"required": [each]} for each in (key.name, *key.short)))
            for key in shape.keys
            if key.required
        ]
        if needed and "from" in properties:
            return table | {"if": {"required": ["from"]}, "else": {"allOf": needed}}
        return table | {"allOf": needed} if needed else table

    def _section(self, shape: Shape) -> Schema:
        name = f"{self.ruleset.id}.{shape.noun.replace(' ', '-')}"
        if not shape.listed:
            return self._table(shape)
        if name not in self.definitions:
            entry = self._kinds(shape) if shape.kinds else self._table(shape)
            self.definitions[name] = entry | ({"type": ["object", "string"]} if shape.bare else {})
        return {"type": "array", "items": {"$ref": f"#/definitions/{name}"}}

    def _kinds(self, shape: Shape) -> Schema:
        tables = []
        for kind in dict.fromkeys(shape.kinds.values()):
            table = self._table(kind)
            del table["type"]  # a bare word passes every `if`
            table["properties"]["kind"] = {"enum": [w for w, k in shape.kinds.items() if k is kind]}
            tables.append(table)
        return _by_key("kind", tables)

    def _value(self, key: Key, model: type[Params] | None) -> Schema:
        choices = list(key.choices(self.ruleset))
        value: Schema
        if key.flag:
            value = {"type": "boolean"}
        elif "yes" in dict(key.offers):
            value = {"type": ["boolean", "integer"]}
        elif key.many:
            value = _WORDS
        elif choices:
            value = {"enum": choices}
        elif key.serializer is not str or key.dice or (key.whole and key.textual):
            value = {"type": ["integer", "string"]}
        elif key.whole or type(key.default) is int:
            value = {"type": "integer"} | _bounds(key, model)
        elif key.textual:
            value = _TEXT
        else:
            return {}
        return _any_of(value, {"enum": ["-"]}) if key.nullable else value


def _bounds(key: Key, model: type[Params] | None) -> Schema:
    limits = model.model_fields[key.field].metadata if model else ()
    words = (("ge", "minimum"), ("le", "maximum"))
    return {to: getattr(each, of) for each in limits for of, to in words if hasattr(each, of)}
