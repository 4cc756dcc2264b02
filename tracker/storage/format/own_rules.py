"""The GM's abilities, tallies and tables as plain values."""

from collections.abc import Iterable, Mapping
from typing import Any

from tracker.core import limits
from tracker.core.errors import Refusal, within
from tracker.core.text import cite, fold
from tracker.core.values import Dice, Name
from tracker.rules.abilities import Ability
from tracker.rules.keys import Key, canonical, key, spell
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import Period, Points
from tracker.rules.tables import RandomTable, Row
from tracker.state import counters, sheet
from tracker.state.encounter import Combatant, Encounter, Pools, with_pool
from tracker.storage.format.entries import as_list, as_table, read_list

LEFT = Key("left", "The uses that are left, if not all", whole=True)
ROWS = Key("rows")

OwnRule = Ability | RandomTable


class StoredTally(Params):
    name: Name = key("What it counts")
    count: int = key("How many there are", 0, between=(0, limits.NUMBER))
    most: int | None = key("The most that it holds", None, name="max", between=(0, limits.NUMBER))
    per: Period | None = key("What fills it to its max again", None)
    secret: bool = key("The players don't see it", False)


class StoredTable(Params):
    name: Name = key("What the table is called")
    dice: Dice = key("The dice that are rolled on it")


def _check_names(names: list[str], what: str) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"Two {what} are called {cite(name)}. Give each its own name.")
        seen.add(fold(name))


def _read_ability(entry: object, ruleset: Ruleset) -> tuple[Ability, int | None]:
    values = dict(as_table(entry))
    left = [values.pop(name) for name in list(values) if spell(name) == LEFT.name]
    ability = ruleset.ability.read(values, ruleset)
    if left and not ability.counter():
        raise Refusal("left needs uses or recharge.")
    return ability, sheet.whole_number(LEFT.name, left[0]) if left else None


def _read_tally(entry: object, ruleset: Ruleset, personal: bool) -> tuple[Points, int]:
    read = StoredTally.read(as_table(entry), ruleset)
    if any(fold(each.name) == fold(read.name) for each in ruleset.pools):
        raise Refusal(f"{cite(read.name)} is one of the game's pools. Put it under pools.")
    if read.most is not None and read.count > read.most:
        raise Refusal(f"count can't be {read.count}: the max is {read.most}.")
    kind = counters.tally(
        read.name, personal=personal, most=read.most, per=read.per, secret=read.secret
    )
    return kind, read.count if "count" in read.model_fields_set else read.most or 0


def read(sections: Mapping[str, Any], ruleset: Ruleset, *, personal: bool) -> dict[str, Any]:
    """The fields `abilities`, `tallies` and `counts` of a combatant or an encounter."""
    entries, listed = sections.get("abilities", []), sections.get("tallies", [])
    if isinstance(listed, dict) and "name" not in map(spell, listed):  # rations = 12
        listed = [{"name": name, "count": count} for name, count in listed.items()]
    counters.check_number(len(as_list(entries)), limits.ABILITIES, "abilities")
    counters.check_number(len(as_list(listed)), limits.TALLIES, "tallies")
    abilities = read_list(entries, "ability", lambda each: _read_ability(each, ruleset))
    tallies = read_list(listed, "tally", lambda each: _read_tally(each, ruleset, personal))
    _check_names([each.name for each, _ in abilities], "abilities")
    _check_names([each.name for each, _ in tallies], "tallies")
    with within("counts"):
        others = as_table(sections.get("counts") or {}).items()
        counts: Pools = tuple(sorted((k.lower(), sheet.whole_number(k, n)) for k, n in others))
    uses = ((each.counter(), left) for each, left in abilities)
    for kind, points in (*tallies, *uses):
        if kind and points is not None:
            counts = with_pool(counts, kind, points)
    return {
        "abilities": tuple(each for each, _ in abilities),
        "tallies": tuple(each for each, _ in tallies),
        "counts": counts,
    }


def _written(ability: Ability) -> dict[str, Any]:
    return {"name": ability.name} | ability.written()


def write(holder: Combatant | Encounter) -> dict[str, Any]:
    counts, abilities = dict(holder.counts), []
    for ability in holder.abilities:
        left = counts.pop(kind.name, None) if (kind := ability.counter()) else None
        abilities.append(_written(ability) | ({} if left is None else {LEFT.name: left}))
    tallies = [
        {"name": each.label, "count": counts.pop(each.name, 0)}
        | StoredTally(
            name=each.label, most=each.most, per=each.per, secret=not each.public
        ).written()
        for each in holder.tallies
    ]
    return {"counts": counts, "tallies": tallies, "abilities": abilities}


def read_tables(entries: object, ruleset: Ruleset) -> tuple[RandomTable, ...]:
    def one(entry: object) -> RandomTable:
        values = canonical((*StoredTable.declared(), ROWS), as_table(entry).items())
        rows = as_list(values.pop(ROWS.name, []))
        counters.check_number(len(rows), limits.TABLE_ROWS, "rows")
        head = StoredTable.read(values, ruleset)
        read_rows = read_list(rows, "row", lambda row: Row.read(as_table(row), ruleset))
        table = RandomTable(head.name, head.dice).with_rows(read_rows)
        if len(table.rows) < len(read_rows):
            raise Refusal("Two rows have the same range. Give each its own.")
        return table

    counters.check_number(len(as_list(entries)), limits.TABLES, "tables")
    tables = read_list(entries, "table", one)
    _check_names([each.name for each in tables], "tables")
    return tuple(tables)


def write_table(table: RandomTable) -> dict[str, Any]:
    rows = {ROWS.name: [each.written() for each in table.rows]} if table.rows else {}
    return {"name": table.name, "dice": str(table.dice)} | rows


def read_rules(sections: Mapping[str, Any], ruleset: Ruleset) -> list[OwnRule]:
    """Abilities and tables that are nobody's, as in the roster."""
    entries = sections.get("abilities", [])
    rules: list[OwnRule] = read_list(entries, "ability", lambda e: _read_ability(e, ruleset)[0])
    rules += (t for each in as_list(sections.get("tables", [])) for t in read_tables(each, ruleset))
    _check_names([each.name for each in rules], "abilities or tables")
    return rules


def write_rules(rules: Iterable[OwnRule]) -> dict[str, Any]:
    sections: dict[str, list[Any]] = {}
    for each in rules:
        if isinstance(each, RandomTable):
            sections.setdefault("tables", []).append(write_table(each))
        else:
            sections.setdefault("abilities", []).append(_written(each))
    return sections
