"""The creatures of Improved Initiative, Open5e, Fantasy Statblocks and 5e.tools."""

import json
from typing import Any

from rulesets.fifth_edition.importing.block import Block, modifier, pairs
from rulesets.fifth_edition.importing.features import Feature, Section
from rulesets.fifth_edition.importing.words import (
    ABILITIES,
    SIZE,
    Keys,
    number,
    table,
    tables,
    text_of,
)

_LISTS: dict[str, Section] = {
    "special_abilities": "trait",
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus action",
    "reactions": "reaction",
    "legendary_actions": "legendary action",
    "mythic_actions": "legendary action",
    "lair_actions": "lair action",
}


def _joined(source: Keys, *names: str, between: str = " ") -> str:
    return between.join(filter(None, (text_of(source.get(each)) for each in names)))


def improved_initiative(source: Keys) -> Block:
    scores = {k: number(table(source, "Abilities").get(k.title())) for k in ABILITIES}
    lines = {
        "kind": text_of(source.get("Type")),
        "hp": _joined(table(source, "HP"), "Value", "Notes"),
        "ac": _joined(table(source, "AC"), "Value"),
        "cr": text_of(source.get("Challenge")),
        "resist": text_of(source.get("DamageResistances")),
        "vulnerable": text_of(source.get("DamageVulnerabilities")),
        "immune": _joined(source, "DamageImmunities", "ConditionImmunities", between=";"),
        # The tool adds its modifier to that of Dexterity.
        "initiative": str(
            modifier(scores["dex"]) + (number(source.get("InitiativeModifier")) or 0)
        ),
    }
    for name in ("Speed", "Senses", "Languages"):
        lines[name.lower()] = text_of(source.get(name))
    for name in ("Saves", "Skills"):
        bonuses = (_joined(each, "Name", "Modifier") for each in tables(source.get(name)))
        lines[name.lower()] = ", ".join(bonuses)
    block = Block(text_of(source.get("Name")), lines, dict(scores))
    if source.get("Player") == "player":
        block.stats |= {"pc": True, "level": number(lines.pop("cr"))}  # it holds their level
    for name, section in _LISTS.items():
        for each in tables(source.get(name.title().replace("_", ""))):
            title, usage = text_of(each.get("Name")), text_of(each.get("Usage")).strip("()")
            title += f" ({usage})" if usage else ""
            block.features.append(Feature(section, title, text_of(each.get("Content"))))
    return block


def open5e(row: Keys) -> Block:
    """Of either version of the API, or of its database. Fantasy Statblocks is much alike."""
    source = row | table(row, "ability_scores")
    for name, value in row.items():
        if name.endswith("_json") and isinstance(value, str):
            source[name.removesuffix("_json")] = json.loads(value or "null")
    for name, value in table(row, "resistances_and_immunities").items():
        source |= {name.removesuffix("_display"): value} if name.endswith("_display") else {}
    for name in ("size", "type", "languages"):
        if nested := table(row, name):
            source[name] = nested.get("name") or nested.get("as_string")
    saves = {name: source.get(f"{whole}_save") for name, whole in ABILITIES.items()}
    speeds = {k: v for k, v in table(source, "speed").items() if v and k != "unit"}
    lines = {
        "kind": _joined(source, "size", "type"),
        "hp": _joined(source, "hit_points", "hp", "hit_dice"),
        "ac": _joined(source, "armor_class", "ac"),
        "cr": _joined(source, "challenge_rating", "challenge_rating_text", "cr"),
        "speed": pairs(speeds).replace(" True", "") or text_of(source.get("speed")),
        "saves": ", ".join(map(pairs, (saves, source.get("saving_throws"), source.get("saves")))),
        "skills": ", ".join(
            pairs(source.get(k)) for k in ("skills", "skill_bonuses", "skillsaves")
        ),
        "resist": text_of(source.get("damage_resistances")),
        "vulnerable": text_of(source.get("damage_vulnerabilities")),
        "immune": _joined(source, "damage_immunities", "condition_immunities", between=";"),
        "senses": text_of(source.get("senses")),
        "languages": text_of(source.get("languages")),
        "initiative": _joined(source, "initiative_bonus", "initiative", "modifier"),
        "legendary": _joined(source, "legendary_desc", "legendary_description"),
    }
    if not _joined(source, "hit_points", "hp"):
        del lines["hp"]
    scores = {name: number(source.get(whole)) for name, whole in ABILITIES.items()}
    if isinstance(listed := source.get("stats"), list):
        scores = dict(zip(ABILITIES, map(number, listed), strict=False))
    block = Block(text_of(source.get("name")), lines, scores)
    for name, section in _LISTS.items():
        entries = source.get(name)
        for each in entries if isinstance(entries, list) else ():
            pair = dict(zip(("name", "desc"), each, strict=False)) if isinstance(each, list) else {}
            block.features.append(_feature(section, pair or table(each)))
    if isinstance(spells := source.get("spells"), list) and "stats" in source:
        text = map(_spell_line, spells)
        block.features.append(Feature("trait", "Spellcasting", "\n".join(text)))
    return block


def _spell_line(line: object) -> str:
    return text_of(line) or " ".join(f"{k}: {text_of(v)}" for k, v in table(line).items())


def _feature(section: Section, source: Keys) -> Feature:
    """Open5e's second API keeps beside the name what a book has in its brackets."""
    name, limit = text_of(source.get("name")), table(source, "usage_limits")
    kind = text_of(source.get("action_type")).lower().replace("_", " ")
    section = next((each for each in _LISTS.values() if each == kind), section)
    forms = {"PER_DAY": "{}/Day", "RECHARGE_ON_ROLL": "Recharge {}", "RECHARGE": "Recharge {}"}
    forms["RECHARGE_AFTER_REST"] = "Recharges after a Short or Long Rest"
    brackets = [forms.get(text_of(limit.get("type")), "").format(text_of(limit.get("param")))]
    if section == "legendary action" and (cost := number(source.get("legendary_action_cost"))):
        brackets.append(f"Costs {cost} Actions")
    if any(brackets) and "(" not in name:
        name += f" ({', '.join(filter(None, brackets))})"
    return Feature(section, name, text_of(source.get("desc")))


def _entries(value: Any, depth: int = 0) -> str:
    """5e.tools nests its paragraphs and lists."""
    if depth > 8 or not isinstance(value, dict | list):
        return text_of(value) if depth <= 8 else ""
    if isinstance(value, list):
        return "\n".join(_entries(each, depth + 1) for each in value)
    inner = value.get("entries") or value.get("items") or value.get("entry")
    name = text_of(value.get("name")).rstrip(".")
    return f"{name}. " * bool(name) + _entries(inner, depth + 1)


def _qualified(values: object, name: str) -> str:
    return "; ".join(
        text_of(each) or _joined(table(each), "special", "preNote", name, "note")
        for each in (values if isinstance(values, list) else ())
    )


def five_e_tools(source: Keys) -> Block:
    def inner(name: str, key: str) -> str:
        value = source.get(name)
        value = value[0] if isinstance(value, list) and value else value
        return text_of(value) or _joined(table(value), key, "special")

    size = next((s for s in SIZE.split("|") if s[0] == inner("size", "").lower()), "")
    speeds = {k: table(v).get("number", v) for k, v in table(source, "speed").items()}
    lines = {
        "kind": f"{size} {inner('type', 'type')}",
        "hp": _joined(table(source, "hp"), "average", "formula", "special"),
        "ac": inner("ac", "ac"),
        "cr": inner("cr", "cr"),
        "speed": pairs({k: v for k, v in speeds.items() if v is not True}),
        "saves": pairs(source.get("save")),
        "skills": pairs(source.get("skill")),
        "senses": text_of(source.get("senses")),
        "languages": text_of(source.get("languages")),
        "legendary": f"{number(source.get('legendaryActions')) or 3} legendary actions",
    } | {name: _qualified(source.get(name), name) for name in ("resist", "vulnerable", "immune")}
    lines["immune"] += ";" + _qualified(source.get("conditionImmune"), "conditionImmune")
    block = Block(text_of(source.get("name")), lines, {k: number(source.get(k)) for k in ABILITIES})
    for section in dict.fromkeys(_LISTS.values()):
        for each in tables(source.get(section.split()[0])):
            text = _entries(each.get("entries"))
            block.features.append(Feature(section, text_of(each.get("name")), text))
    for each in tables(source.get("spellcasting")):
        lists = {"At will": each.get("will")}
        for uses, names in table(each, "daily").items():
            lists[f"{number(uses)}/day" + " each" * uses.endswith("e")] = names
        for level, found in table(each, "spells").items():
            slots = f"{level}th level ({text_of(table(found).get('slots'))} slots)"
            lists["Cantrips" if level == "0" else slots] = table(found).get("spells")
        parts = [f"{often}: {text_of(names)}" for often, names in lists.items() if names]
        text = "\n".join([_entries(each.get("headerEntries")), *parts])
        block.features.append(Feature("trait", text_of(each.get("name")), text))
    return block
