"""An actor's active effects: what they add to its fields, and the conditions that they mark."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rulesets.wrath_and_glory.importing.draft import Values
from rulesets.wrath_and_glory.importing.foundry import fields
from rulesets.wrath_and_glory.importing.foundry.fields import at, entries, is_on, name_of, word
from rulesets.wrath_and_glory.importing.traits import letters
from rulesets.wrath_and_glory.stats import (
    ALL_OUT,
    CONDITIONS,
    COVER,
    DEFENDING,
    DYING,
    FRENZIED,
    HINDERED,
    PRONE,
    VULNERABLE,
    WOUNDED,
)
from tracker.api import cite

_MODES = {"0": "custom", "1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade"}
_MODES |= {"5": "override"}
_SIGNS = {"add": 1, "subtract": -1}

_HAZARDS = {"onfire": "on-fire", "bleeding": "bleed"}
_RENAMED = {
    "halfcover": COVER,
    "fullcover": COVER,
    "alloutattack": ALL_OUT,
    "fulldefence": DEFENDING,
    "fulldefense": DEFENDING,
}
_UNTIL_A_TURN = {ALL_OUT: "start", DEFENDING: "end"}
_PLAYED = {*(each.name for each in CONDITIONS), *_HAZARDS.values(), "dead"}
_DEFENCE = ("combat.defence.bonus", "combat.defense.bonus")
_PART_OF_A_CONDITION = (*_DEFENCE, "combat.speed", "difficulty.base", "difficulty.bonus")
_PART_OF_FRENZY = "attributes.strength.bonus"


class Effects:
    def __init__(self, actor: object, remarks: list[str]) -> None:
        self.remarks = remarks
        self.conditions: dict[str, Values] = {}
        self.hazards: list[str] = []
        self._changes: dict[str, list[tuple[str, int, object]]] = defaultdict(list)
        self._used: set[str] = set()
        for effect in _in_force(actor):
            self._read(effect)

    def added_to(self, path: str) -> int:
        self._used.add(_path(path))
        changes = self._changes.get(_path(path), ())
        return sum(sign * fields.whole(value, path, self.remarks) for _, sign, value in changes)

    def remark_on_the_unused(self) -> None:
        for path, changes in self._changes.items():
            if path not in self._used:
                for name, _, _ in changes:
                    self._not_applied(name, f"its change to {cite(path)}")

    def _read(self, effect: object) -> None:
        name, changes = name_of(effect), _changes(effect)
        marked = [self._mark(status, effect) for status in _statuses(effect)]
        # The tracker plays these itself, so the Defence that they cost must not come off twice.
        played = any(each in _PLAYED for each in marked)
        for change in changes:
            path = _path(word(at(change, "key")))
            mode = word(at(change, "mode")).removesuffix(".0")
            kind = word(at(change, "type")) or _MODES.get(mode, "conditional")
            if played and path in _PART_OF_A_CONDITION:
                continue
            if FRENZIED in marked and path == _PART_OF_FRENZY:
                continue
            if kind in _SIGNS:
                self._changes[path].append((name, _SIGNS[kind], at(change, "value")))
            else:
                self._not_applied(name, f"its {cite(kind)} change to {cite(path)}")
        if at(effect, "system.scriptData") and not played:
            self._not_applied(name, "its script")
        elif not changes and not marked and name:
            self.remarks.append(f"the effect {cite(name)} is not applied")

    def _not_applied(self, effect: str, what: str) -> None:
        self.remarks.append(f"of the effect {cite(effect)}, {what} is not applied")

    def _mark(self, status: str, effect: object) -> str:
        """Note a status as a hazard or a condition, and give our name for it."""
        if hazard := _HAZARDS.get(letters(status)):
            if hazard not in self.hazards:
                self.hazards.append(hazard)
            return hazard
        condition = _RENAMED.get(letters(status), status)
        if condition == WOUNDED:  # which follows from the Wounds
            return condition
        level = 2 if letters(status) == "fullcover" else _level(condition, effect)
        values = self.conditions.setdefault(condition, {"name": condition, "level": 1})
        values["level"] = max(level, values["level"])
        if condition in _UNTIL_A_TURN:
            values["until"] = _UNTIL_A_TURN[condition]
        if condition == DYING:  # as it would be in play
            self._mark(PRONE, None)
        return condition


def _level(condition: str, effect: object) -> int:
    if condition not in (HINDERED, VULNERABLE, DEFENDING):
        return 1
    if named := re.search(r"\b(\d\d?)\)?$", name_of(effect)):
        return int(named[1])
    defence = (each for each in _changes(effect) if _path(word(at(each, "key"))) in _DEFENCE)
    return abs(sum(fields.whole(at(each, "value"), "", []) for each in defence))


def _path(key: str) -> str:
    return re.sub(r"^(system|data)\.", "", key.lower()).replace("resilence", "resilience")


def _changes(effect: object) -> list[Any]:
    return entries(at(effect, "system.changes")) or entries(at(effect, "changes"))


def _statuses(effect: object) -> list[str]:
    statuses = entries(at(effect, "statuses")) or [at(effect, "flags.core.statusId")]
    return [each for each in map(word, statuses) if each]


def enabled(owner: object) -> list[Any]:
    return [each for each in entries(at(owner, "effects")) if not is_on(at(each, "disabled"))]


def transfers(effect: object) -> bool:
    """Whether an item's effect is for its owner, and not for the item or for a target."""
    return (
        is_on(at(effect, "transfer"))
        and word(at(effect, "system.transferData.type")) in ("", "document")
        and word(at(effect, "system.transferData.documentType")) in ("", "actor")
    )


def _in_force(actor: object) -> Iterator[Any]:
    yield from enabled(actor)
    # Older versions of Foundry copy an item's effects to its owner, and then only the copy counts.
    copies = {
        (word(at(each, "origin")).rpartition("item.")[2], name_of(each))
        for each in entries(at(actor, "effects"))
        if "item." in word(at(each, "origin"))
    }
    for item in entries(at(actor, "items")):
        equipped = at(fields.body(item), "equipped")
        # A talent or a species can't be equipped, and is always in force.
        always = equipped is None and word(at(item, "type")) not in ("weapon", "armour")
        if always or is_on(equipped):
            for effect in filter(transfers, enabled(item)):
                if (word(at(item, "_id")), name_of(effect)) not in copies:
                    yield effect
