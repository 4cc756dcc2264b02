"""Actors of Foundry VTT's dnd5e system. Their items are put into words, for the one reader."""

import re
from contextlib import suppress

from rulesets.fifth_edition.importing import actions
from rulesets.fifth_edition.importing.block import Block, pairs
from rulesets.fifth_edition.importing.features import Feature, Section
from rulesets.fifth_edition.importing.foundry_sheet import Sheet, words_in
from rulesets.fifth_edition.importing.words import (
    ABILITIES,
    Keys,
    alike,
    number,
    plain,
    table,
    tables,
    text_of,
)
from tracker.api import Refusal, cite

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_NO_FEATURES = (
    *("spell", "equipment", "consumable", "tool", "loot", "container", "backpack"),
    *("class", "subclass", "race", "background"),
)
_SECTIONS: dict[str, Section] = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
    "mythic": "legendary action",
    "lair": "lair action",
}
_ENRICHER = re.compile(
    r"\[\[([^][]{1,300})]](?:\{([^{}]{0,200})})?|[@&](?:amp;)?\w+\[([^][]{0,400})](?:\{([^{}]{0,200})})?"
)


def actor(source: Keys) -> Block:
    if (kind := source.get("type")) not in ("npc", "character"):
        raise Refusal(f"It is a {cite(kind)}, and only an npc or a character can be read.")
    sheet = Sheet(source)
    system, traits = sheet.system, table(sheet.system, "traits")
    details, size = table(system, "details"), text_of(traits.get("size"))
    movement = table(system, "attributes", "movement")
    senses = table(system, "attributes", "senses")
    lines = {
        "kind": f"{_SIZES.get(size, size)} {text_of(table(details, 'type').get('value'))}",
        "hp": f"{sheet.hit_points()} {sheet.hit_dice()}",
        "cr": text_of(details.get("cr")) if kind == "npc" else "",
        "speed": pairs({k: v for k, v in movement.items() if number(v)}),
        "senses": pairs(
            {k: v for k, v in (table(senses, "ranges") or senses).items() if number(v)}
        ),
        "languages": words_in(table(traits, "languages")),
        "resist": words_in(table(traits, "dr")),
        "vulnerable": words_in(table(traits, "dv")),
        "immune": f"{words_in(table(traits, 'di'))};{words_in(table(traits, 'ci'))}",
    } | sheet.bonus_lines()
    if actions_a_round := number(table(system, "resources", "legact").get("max")):
        lines["legendary"] = f"{actions_a_round} legendary actions"
    block = Block(text_of(source.get("name")), lines, dict(sheet.scores), remarks=sheet.remarks)
    if kind == "character":
        block.stats |= {"pc": True, "level": sheet.level}
        block.hit_points_left = table(system, "attributes", "hp").get("value")
    for item in sheet.items:
        sort = text_of(item.get("type")).lower()
        if sort == "weapon" or (kind == "npc" and sort not in _NO_FEATURES):
            block.features.append(_Item(item, sheet).feature())
    block.features += _spellcasting(sheet)
    return block


def _spellcasting(sheet: Sheet) -> list[Feature]:
    lists: dict[str, list[str]] = {}
    for item in (each for each in sheet.items if each.get("type") == "spell"):
        system = table(item, "system") or table(item, "data")
        if table(item, "flags", "dnd5e").get("cachedFor"):
            continue  # a feature casts it, and has it in its own text
        level, uses = number(system.get("level")), number(table(system, "uses").get("max"))
        slots = table(sheet.system, "spells", f"spell{level}")
        count = number(slots.get("override")) or number(slots.get("max") or slots.get("value"))
        method = system.get("method") or table(system, "preparation").get("mode")
        often = f"{uses}/day each" if uses else "At will"
        if level and count and not uses and method not in ("atwill", "innate"):
            often = f"{level}th level ({count} slots)"
        lists.setdefault(often, []).append(text_of(item.get("name")).replace(",", ""))
    if not lists:
        return []
    bonus = sheet.proficiency + sheet.modifier(sheet.casts_with)
    text = f"Using {sheet.casts_with} (spell save DC {8 + bonus}, {bonus:+} with spell attacks). "
    text += " ".join(f"{often}: {', '.join(names)}" for often, names in lists.items())
    return [Feature("trait", "Spells", text)]


class _Item:
    def __init__(self, source: Keys, sheet: Sheet) -> None:
        self.name, self.sheet = text_of(source.get("name")), sheet
        self.system = system = table(source, "system") or table(source, "data")
        self.is_weapon = source.get("type") == "weapon"
        self.activities = {k: v for k, v in table(system, "activities").items() if table(v)}
        if not self.activities and (kind := text_of(system.get("actionType"))):
            self.activities = {"": self._activity_of_version_3(kind)}

    def _activity_of_version_3(self, kind: str) -> Keys:
        system, save = self.system, table(self.system, "save")
        listed = table(system, "damage").get("parts")
        parts = [
            {"custom": {"enabled": True, "formula": each[0]}, "types": each[1:]}
            for each in (listed if isinstance(listed, list) else ())
            if isinstance(each, list) and each
        ]
        attack = {"bonus": system.get("attackBonus")} | table(system, "attack")
        attack["ability"] = system.get("ability") or "spellcasting" * kind.endswith("sak")
        return {
            "type": "attack" if kind.endswith("ak") else kind,
            "activation": system.get("activation"),
            "attack": attack | {"type": {"value": "ranged" if kind[0] == "r" else "melee"}},
            "damage": {"parts": parts},
            "save": {"ability": [save.get("ability")], "dc": {"formula": save.get("dc")}},
        }

    def _activity(self, words: str = "", *kinds: str) -> Keys:
        named = re.search(r"activity=(\w+)", words)
        fitting = (
            each for each in self.activities.values() if not kinds or each.get("type") in kinds
        )
        return self.activities.get(named[1], {}) if named else next(fitting, {})

    def feature(self) -> Feature:
        described = table(self.system, "description").get("value")
        text = plain(_ENRICHER.sub(self._enriched, described if isinstance(described, str) else ""))
        attack = self._activity("", "attack")
        if attack and not actions.ATTACK.search(alike(text[:400])):
            with suppress(Refusal):
                own = "" if self.sheet.is_character else text
                text = f"{self._attack(attack)}. Hit: {self._damage(attack)} damage. {own}".strip()
        activation = table(self._activity(), "activation")
        section = _SECTIONS.get(text_of(activation.get("type")), "trait")
        brackets = [self._limit()]
        if section == "legendary action":
            brackets.append(
                f"Costs {number(activation.get('value') or activation.get('cost')) or 1} Actions"
            )
        extra = ", ".join(filter(None, brackets))
        name = f"{self.name} ({extra})" if extra and "(" not in self.name else self.name
        return Feature(section, name, text)

    def _limit(self) -> str:
        if self.name.lower() == "legendary resistance":
            return f"{number(table(self.sheet.system, 'resources', 'legres').get('max'))}/Day"
        if old := number(table(self.system, "recharge").get("value")):
            return f"Recharge {old}"
        for uses in (table(self.system, "uses"), table(self._activity(), "uses")):
            recovery = next(iter(tables(uses.get("recovery"))), {"period": uses.get("per")})
            period, most = recovery.get("period"), number(uses.get("max"))
            if period == "recharge":
                return f"Recharge {number(recovery.get('formula')) or 6}"
            if most and period in ("day", "dawn", "dusk", "lr", "sr"):
                return f"{most}/{'Rest' if period == 'sr' else 'Day'}"
        return ""

    def _is_ranged(self, activity: Keys) -> bool:
        kind = table(activity, "attack", "type").get("value")
        return kind == "ranged" if kind else self._weapon_type.endswith("R")

    @property
    def _weapon_type(self) -> str:
        return text_of(table(self.system, "type").get("value") or self.system.get("weaponType"))

    def _modifier(self, activity: Keys) -> int:
        sheet, attack = self.sheet, table(activity, "attack")
        ability = text_of(attack.get("ability"))
        if ability == "none":
            return 0
        if ability in ABILITIES:
            return sheet.modifier(ability)
        if ability == "spellcasting" or table(attack, "type").get("classification") == "spell":
            return sheet.modifier(sheet.casts_with)
        properties = self.system.get("properties")
        finesse = table(properties).get("fin") or "fin" in text_of(properties).split(", ")
        either = self._weapon_type == "natural" or not self.is_weapon
        if finesse or (either and "activities" in self.system):
            return max(sheet.modifier("str"), sheet.modifier("dex"))
        return sheet.modifier("dex" if self._is_ranged(activity) else "str")

    def _general_bonus(self, activity: Keys, what: str) -> list[object]:
        kind = "rwak" if self._is_ranged(activity) else "mwak"
        return [
            self.system.get("magicalBonus"),
            table(self.sheet.system, "bonuses", kind).get(what),
        ]

    def _attack(self, activity: Keys) -> str:
        attack, sheet = table(activity, "attack"), self.sheet
        terms = [attack.get("bonus")]
        if not attack.get("flat"):
            proficient = sheet.is_proficient(self.system, self._weapon_type)
            terms += ["@mod", "@prof" * proficient, *self._general_bonus(activity, "attack")]
        bonus = sheet.whole(*terms, mod=self._modifier(activity))
        return f"{'Ranged' if self._is_ranged(activity) else 'Melee'} Attack Roll: {bonus:+}"

    def _damage(self, activity: Keys) -> str:
        """Without its last word, which the text has."""
        parts, shown = tables(table(activity, "damage").get("parts")), list[str]()
        base = table(self.system, "damage", "base")
        is_attack = activity.get("type") == "attack"
        if base and is_attack and table(activity, "damage").get("includeBase", True):
            parts = [base, *parts]
        for part in parts:
            terms = [table(part, "custom").get("formula")]
            if not table(part, "custom").get("enabled"):
                dice = (
                    part.get("denomination") and f"{part.get('number') or 1}d{part['denomination']}"
                )
                terms = [dice, part.get("bonus")]
            if not (written := text_of(terms)):
                continue
            if (
                part is base
                and "@mod" not in written
                and ("d" in written or self.sheet.is_character)
            ):
                terms.append("@mod")
            if is_attack and not shown:
                terms += self._general_bonus(activity, "damage")
            amount = self.sheet.total(*terms, mod=self._modifier(activity))
            shown.append(f"{amount} {text_of(part.get('types'), ' or ')}".strip())
        return " damage plus ".join(shown)

    def _dc(self, activity: Keys) -> int:
        dc, sheet = table(activity, "save", "dc"), self.sheet
        ability = text_of(dc.get("calculation"))
        if not ability:
            return sheet.whole(dc.get("formula") or "?")
        return (
            8
            + sheet.proficiency
            + sheet.modifier(ability if ability in ABILITIES else sheet.casts_with)
        )

    def _enriched(self, found: re.Match[str]) -> str:
        label = found[2] or found[4]
        if not found[1]:
            return label or re.sub(r" \w+=.*|.*\..*", "", found[3])
        with suppress(Refusal):
            verb, _, words = found[1].strip().partition(" ")
            return self._command(verb, words, label) or label or "?"
        return label or "?"

    def _command(self, verb: str, words: str, label: str | None) -> str:
        bare = re.sub(
            r"\b(?:average|extended|(?:activity|format)=\S+)(?:=true)?", "", words
        ).strip()
        if verb == "/attack":
            return self._attack(self._activity(words, "attack"))
        if verb == "/damage" and not bare:
            activity = self._activity(words, "attack", "save", "damage")
            amounts = self._damage(activity)
            return amounts and (f"Hit: {amounts} damage" if "extended" in words else amounts)
        if verb == "/save":
            activity = self._activity(words, "save")
            ability = re.search(
                "|".join(ABILITIES), bare or text_of(table(activity, "save").get("ability"))
            )
            dc = re.search(r"(?:dc=| )(\d+)", bare)
            said = (
                ability
                and f"DC {dc[1] if dc else self._dc(activity)} {ABILITIES[ability[0]].title()}"
            )
            return (said or "") + " saving throw" * ("format=long" in words)
        if verb == "/item":
            named = (each for each in self.sheet.items if each.get("_id") == bare.lstrip("."))
            return label or text_of(next(named, {"name": bare}).get("name"))
        if verb == "lookup":
            return self._looked_up(bare.split(" ")[0].lstrip("@"), words)
        return label or re.sub(r"\b(?:type|formula)=|#.*", "", bare)

    def _looked_up(self, path: str, words: str) -> str:
        if path == "name":
            return self.sheet.name.lower() if "lowercase" in words else self.sheet.name
        if path == "save.dc.value":
            return str(self._dc(self._activity(words, "save")))
        *tables_on_the_way, last = path.split(".")
        holder = self._activity(words) if "activity=" in words else self.sheet.system
        return text_of(table(holder, *tables_on_the_way).get(last)) or str(
            self.sheet.whole(f"@{path}")
        )
