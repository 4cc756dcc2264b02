"""Invented Foundry actors, and what the importer makes of a text."""

import json
from pathlib import Path

from rulesets.wrath_and_glory import RULESET
from tests.support import Game
from tracker.api import ImportContext
from tracker.storage.format import combatants

FIELDS = {
    "attributes.toughness.base": 4,
    "attributes.toughness.total": 9,
    "attributes.strength.base": 2,
    "attributes.willpower.base": 5,
    "attributes.agility.base": 1,
    "skills.athletics.rating": 1,
    "skills.athletics.attribute": "strength",
    "combat.resilience.total": 20,
    "combat.conviction.total": 12,
    "combat.wounds.max": 7,
    "combat.shock.max": 3,
}


def nested(fields):
    tree = {}
    for path, value in fields.items():
        *parents, last = path.split(".")
        branch = tree
        for parent in parents:
            if not isinstance(branch.get(parent), dict):
                branch[parent] = {}
            branch = branch[parent]
        branch[last] = value
    return tree


def actor(fields=None, *, body="system", **document):
    return {"name": "Vex", "type": "threat", body: nested(FIELDS | (fields or {}))} | document


def armour(rating, equipped=True, traits=(), body="system"):
    return {"type": "armour", body: {"rating": rating, "equipped": equipped, "traits": traits}}


def effect(key, value, mode=2, disabled=False):
    return {"disabled": disabled, "changes": [{"key": key, "mode": mode, "value": value}]}


def imported(source, first=""):
    """A game that has imported a text or a JSON document, after the commands in `first`."""
    Path("source.txt").write_text(as_text(source), "utf-8")
    return Game(f"{first}; import source.txt")


def as_text(source):
    return source if isinstance(source, str) else json.dumps(source)


def stats(source):
    (who,) = imported(source).state["combatants"]
    return who["stats"]


def logged(game):
    return "\n".join(map(str, game.log))


def read(source):
    """The keys that the importer gives its one combatant, and its remarks."""
    context = ImportContext([], lambda values: combatants.read_combatant(dict(values), RULESET))
    (values,), remarks = RULESET.importer(as_text(source), context)
    return values, "\n".join(remarks)
