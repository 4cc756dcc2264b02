"""A combatant as a table of plain values, for encounter files, working copies and the roster."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from tracker.core import limits
from tracker.core.clock import ROUND
from tracker.core.errors import Refusal, within
from tracker.core.text import cite, fold
from tracker.core.values import Duration, Name, checked_name
from tracker.rules import names
from tracker.rules.attacks import Weapon
from tracker.rules.gives import Gives
from tracker.rules.keys import Key, canonical, key, spell, spellings
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.rules.trials import dn_key, test_key
from tracker.rules.verbs.hazards import Hazard
from tracker.state import arms, sheet
from tracker.state.encounter import Combatant, Condition, Pools, in_order, with_pool
from tracker.storage.format import own_rules
from tracker.storage.format.entries import as_list, as_table, as_text, read_list

_EXTRAS = tuple(map(Key, names.STORED_KEYS))


class _Condition(Params):
    name: Name = key("The condition")
    level: int = key("Its level", 1, between=(1, limits.NUMBER))
    lasts: Duration | None = key("The time that it has left", None, name="for")
    source: str = key("Its cause, where that decides how it ends", "")
    until: Literal["start", "end", "ending", "pass"] | None = key("What ends it sooner", None)
    of: str = key("Whose turn that is, if not their own", "")
    secret: str = key("The secret hazard that gave it", "")
    gives: Gives = key("Changes that hold for as long as it does", "")
    test: str | None = test_key("The stat to test, for until = pass")
    dn: int | None = dn_key()
    testing: bool = key("The end of this turn brings that Test", False)
    held_by: str = key("Who has to be able to act for it to last", "")
    held_with: str = key("The ability that they have to sustain as well", "")


def read_hazard(entry: object, ruleset: Ruleset) -> Hazard:
    values = {"kind": entry} if isinstance(entry, str) else dict(as_table(entry))
    kinds = [values.pop(name) for name in list(values) if spell(name) == "kind"]
    if len(kinds) != 1:
        raise Refusal('It needs one kind, such as kind = "breath".')
    kind = ruleset.hazard(as_text(kinds[0]))
    for name in map(spell, values):
        if name not in spellings(kind.declared()) and name in spellings(sheet.keys(ruleset)):
            raise Refusal(f"Unknown key {cite(name)}. A combatant's keys go above their hazards.")
    hazard = kind.read(values, ruleset)
    # One that happens once is waiting to happen, in the next round unless it says when.
    return hazard if hazard.ongoing or hazard.starts_in else hazard.edited({"in": 1}, ruleset)


def read_hazards(entries: object, what: str, ruleset: Ruleset) -> tuple[Hazard, ...]:
    hazards = read_list(entries, what, lambda entry: read_hazard(entry, ruleset))
    running = set()
    for hazard in (each for each in hazards if not each.starts_in):
        if hazard.identity in running:
            raise Refusal(f"{hazard.name} is there twice. Give one of them a later start with in.")
        running.add(hazard.identity)
    return tuple(hazards)


def write_hazard(hazard: Hazard) -> dict[str, Any]:
    return {"kind": hazard.kind} | hazard.written()


def _read_condition(entry: object, ruleset: Ruleset) -> Condition:
    if isinstance(entry, str):
        name, level = ruleset.condition_and_level(entry.strip().removeprefix("+"))
        entry = {"name": name, "level": level or 1}
    read = _Condition.read(as_table(entry), ruleset)
    if "=" not in read.name and (printed := ruleset.condition_and_level(read.name))[1]:
        read = read.edited({"name": printed[0], "level": printed[1]}, ruleset)
    if (read.until == "pass") != bool(read.test) or (read.test and not read.dn):
        raise Refusal('until = "pass", test and dn go together.')
    until = "" if read.test else read.until or ""
    return Condition(
        ruleset.condition_name(read.name),
        read.source,
        read.level,
        read.lasts or (ROUND if until else None),
        until,
        fold(read.of),
        read.secret,
        ruleset.with_its_own(ruleset.condition_name(read.name), read.gives),
        read.test or "",
        read.dn or 0,
        read.testing,
        fold(read.held_by),
        read.held_with,
    )


def _write_condition(condition: Condition) -> str | dict[str, Any]:
    if condition == Condition(condition.name) and not {"+", "="} & set(condition.name):
        return condition.name
    fields: dict[str, Any] = condition._asdict() | {
        "lasts": condition.left,
        "until": "pass" if condition.test else condition.until or None,
        "test": condition.test or None,
        "dn": condition.dn or None,
    }
    return _Condition.model_construct(**fields).written()


def _read_weapons(entries: object, ruleset: Ruleset) -> tuple[Weapon, ...]:
    def read(entry: object) -> Weapon:
        if ruleset.weapon is None:
            raise Refusal(f"{ruleset.name} has no weapons.")
        return ruleset.weapon.read(as_table(entry), ruleset)

    sheet.check_weapons(len(as_list(entries)))
    weapons = read_list(entries, "weapon", read)
    if len({fold(each.name) for each in weapons}) < len(weapons):
        raise Refusal("Two weapons have the same name. Give each its own.")
    return tuple(weapons)


def zone_name(typed: object) -> str:
    """With or without its @."""
    return checked_name(as_text(typed).removeprefix("@").strip())


def read_pools(table: object, ruleset: Ruleset, *, personal: bool, pools: Pools = ()) -> Pools:
    kinds = {each.name: each for each in ruleset.pools if each.personal == personal}
    with within("pools"):
        for name, value in canonical(tuple(map(Key, kinds)), as_table(table).items()).items():
            pools = with_pool(pools, kinds[name], sheet.whole_number(name, value))
    return pools


def read_as_written(entry: object, ruleset: Ruleset) -> Combatant:
    """A combatant whose conditions may still name hazards: see `with_hazards_started`."""
    values = canonical(sheet.keys(ruleset) + _EXTRAS, as_table(entry).items())
    extras = defaultdict[str, Any](list, {k.name: values.pop(k.name, []) for k in _EXTRAS})
    sheet.check_body(len(as_list(extras["hazards"])), len(as_list(extras["conditions"])))
    conditions = read_list(extras["conditions"], "condition", lambda e: _read_condition(e, ruleset))
    layers = {(*each.cause, each.left, each.until, each.of): each for each in conditions}
    who = sheet.edit(None, values, ruleset, in_order(layers.values()))
    scores = read_list(extras["initiative-score"], "initiative-score", _read_score)
    who = who._replace(
        id=as_text(extras["id"] or who.id) or who.id,
        outside=tuple(read_list(extras["outside"], "outside", as_text)),
        body=who.body._replace(
            hazards=read_hazards(extras["hazards"], "hazard", ruleset),
            ticked=tuple(read_list(extras["ticked"], "ticked", as_text)),
        ),
        zone=zone_name(extras["zone"]) if extras["zone"] else "",
        weapons=_read_weapons(extras["weapons"], ruleset),
        wielded=as_text(extras["wielded"] or ""),
        initiative=tuple(scores),
        pools=read_pools(extras["pools"] or {}, ruleset, personal=True, pools=who.pools),
        last_used=as_text(extras["last-used"] or ""),
        **own_rules.read(extras, ruleset, personal=True),
    )
    for ability in who.abilities:
        if any(fold(each.name) == fold(ability.name) for each in who.weapons):
            raise Refusal(f"A weapon and an ability are both called {cite(ability.name)}.")
        with within(f"ability {cite(ability.name)}"):
            arms.named_weapons(ability.weapons, who, ruleset)
    if who.dead and who.body.hazards:
        raise Refusal("The dead have no hazards. Take out the hazards, or the condition.")
    for hazard in who.body.hazards:
        if hazard.kept_off_by(who.stats.immune):
            raise Refusal(f"They are immune to {hazard.name}. Take out the hazard, or that.")
    return who


def _read_score(value: object) -> int:
    """A game's own score may be below 0."""
    if type(value) is int and abs(value) < 2**63:
        return value
    return sheet.whole_number("It", value)


def with_hazards_started(who: Combatant, ruleset: Ruleset) -> Combatant:
    """Turn each condition that the game has a hazard for into that hazard."""
    conditions, hazards = [], who.body.hazards
    for condition in who.body.conditions:
        kind = ruleset.condition_hazard(condition.name)
        hazard = kind.model_validate({}).changed(lasts=condition.left) if kind else None
        if not hazard or who.dead or hazard.kept_off_by(who.stats.immune):
            conditions.append(condition)
        elif not any(h.identity == hazard.identity and not h.starts_in for h in hazards):
            hazards += (hazard,)
    return who._replace(body=who.body._replace(conditions=tuple(conditions), hazards=hazards))


def read_combatant(entry: object, ruleset: Ruleset) -> Combatant:
    return with_hazards_started(read_as_written(entry, ruleset), ruleset)


def write_combatant(who: Combatant, ruleset: Ruleset) -> dict[str, Any]:
    extras = {
        "id": who.id if who.id != fold(who.name) else "",
        "zone": who.zone,
        "initiative-score": list(who.initiative),
        "wielded": who.wielded,
        "last-used": who.last_used,
        "outside": list(who.outside),
        "ticked": list(who.body.ticked),
        "conditions": [_write_condition(each) for each in who.body.conditions],
        "weapons": [each.written() for each in who.weapons],
        **own_rules.write(who),
        "hazards": [write_hazard(each) for each in who.body.hazards],
    }
    return sheet.written(who, ruleset) | {k: v for k, v in extras.items() if v}


def read_imported(entries: Iterable[Mapping[str, object]], ruleset: Ruleset) -> list[Combatant]:
    """Combatants that a ruleset gives as the keys of `add`."""
    combatants = []
    for entry in entries:
        with within(cite(entry.get("name", ""))):
            combatants.append(read_combatant(dict(entry), ruleset))
    return combatants
