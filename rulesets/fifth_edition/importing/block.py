"""A creature as any format gives it, and the combatant that it makes."""

import re
from dataclasses import dataclass, field

from rulesets.fifth_edition.importing.features import Feature, Kit
from rulesets.fifth_edition.importing.words import (
    ABILITIES,
    ABILITY,
    CONDITION,
    CREATURE,
    DAMAGE,
    SIZE,
    Keys,
    number,
    tables,
    text_of,
)
from tracker.api import Refusal

MOST_FEATURES = 200

SKILLS = {
    "acr": "acrobatics",
    "ani": "animal-handling",
    "arc": "arcana",
    "ath": "athletics",
    "dec": "deception",
    "his": "history",
    "ins": "insight",
    "itm": "intimidation",
    "inv": "investigation",
    "med": "medicine",
    "nat": "nature",
    "prc": "perception",
    "prf": "performance",
    "per": "persuasion",
    "rel": "religion",
    "slt": "sleight-of-hand",
    "ste": "stealth",
    "sur": "survival",
}
"""By Foundry's abbreviations."""

_SKILL = "|".join(each.replace("-", ".?") for each in SKILLS.values())
_SKILL_KEYS = {each.replace("-", ""): each for each in SKILLS.values()}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


@dataclass
class Block:
    name: str
    lines: dict[str, str]
    """As a book prints them: ac, hp, kind, speed, saves, skills, resist, vulnerable, immune,
    senses, languages, cr, initiative, legendary."""
    stats: Keys = field(default_factory=dict)
    """What is known under the tracker's own keys."""
    features: list[Feature] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    hit_points_left: object = None

    def combatant(self) -> tuple[Keys, Kit]:
        lines = self.lines
        if not self.name:
            raise Refusal("It has no name.")
        if not (hp := number(lines.get("hp"))):
            raise Refusal("It has no hit points.")
        if len(self.features) > MOST_FEATURES:
            raise Refusal(f"It has more than {MOST_FEATURES} traits and actions.")
        keys: Keys = {"name": self.name} | self._kind() | {"hp": hp}
        if (left := number(self.hit_points_left)) and 0 < left < hp:
            keys["hp"] = f"{left}/{hp}"
        if (ac := number(lines.get("ac"))) is None:
            self.remarks.append("no AC is given, so it follows Dexterity")
        else:
            keys["ac"] = ac
        if dice := re.search(r"\b(\d{1,3}) ?d(\d+)", lines["hp"]):
            keys["hit-dice"] = f"{dice[1]}d{dice[2]}"
        keys |= {name: value for name, value in self.stats.items() if value is not None}
        if missing := [name for name in ABILITIES if name not in keys]:
            self.remarks.append(f"taken as 10, since it couldn't be read: {', '.join(missing)}")
        keys |= self._bonuses(keys)
        notes = [
            f"{name.capitalize()}: {lines[name].rstrip('.')}"
            for name in ("speed", "senses", "languages")
            if lines.get(name, "").strip(" -").lower() not in ("", "none")
        ]
        for name in ("resist", "vulnerable", "immune"):
            always, sometimes = _defences(lines.get(name, ""), name == "immune")
            keys |= {name: always} if always else {}
            notes += [f"{name.capitalize()}, not applied: {each}" for each in sometimes]
        if "swim" in lines.get("speed", "").lower():
            keys["swims"] = True
        kit = Kit([each for each in self.features if self._is_its_own(each, keys)])
        lists = {"weapons": kit.weapons, "abilities": kit.abilities, "tallies": kit.tallies}
        extras = {"note": ". ".join(notes)[:5_000]} | lists
        return keys | kit.stats | {name: value for name, value in extras.items() if value}, kit

    def _is_its_own(self, feature: Feature, keys: Keys) -> bool:
        """False for an empty one, and for the lines that introduce legendary actions."""
        if feature.section == "legendary action":
            words = f"{self.lines.get('legendary', '')} {feature.name} {feature.text[:500]}"
            uses = re.search(r"(\d) legendary actions|legendary action uses: (\d)", words.lower())
            keys.setdefault("legendary", int(uses[1] or uses[2]) if uses else 3)
            if not feature.name or re.search(r"legendary action", feature.name.lower()):
                return False
        return bool(feature.text)

    def _kind(self) -> Keys:
        kind, cr = self.lines.get("kind", "").lower(), self.lines.get("cr", "")
        size, creature = re.search(SIZE, kind), re.search(CREATURE, kind.replace("ies", "y"))
        rating = re.match(r"\d+(?:/\d|\.\d+)?", cr)
        xp = re.search(r"xp (\d[\d,]{0,8})|(\d[\d,]{0,8}) ?xp", cr, re.I)
        found = {
            "size": size and size[0],
            "type": creature and creature[0],
            "cr": rating and _FRACTIONS.get(rating[0], rating[0].removesuffix(".0")),
            "xp": xp and int((xp[1] or xp[2]).replace(",", "")),
        }
        return {name: value for name, value in found.items() if value is not None}

    def _bonuses(self, known: Keys) -> Keys:
        saves, skills = (self.lines.get(name, "").lower() for name in ("saves", "skills"))
        amount = r"[a-z]*:? ?([+-]? ?\d+)"
        keys = {f"{k}-save": number(n) for k, n in re.findall(rf"\b({ABILITY}){amount}", saves)}
        for name, bonus in re.findall(rf"({_SKILL}){amount}", skills):
            keys[_SKILL_KEYS[re.sub("[^a-z]", "", name)]] = number(bonus)
        keys["initiative"] = number(self.lines.get("initiative"))
        usual = {f"{k}-save": modifier(known.get(k)) for k in ABILITIES}
        usual["initiative"] = usual["dex-save"]
        return {k: n for k, n in keys.items() if n is not None and n != usual.get(k)}


def modifier(score: object) -> int:
    return ((number(score) or 10) - 10) // 2


def pairs(bonuses: object) -> str:
    """A table of names and numbers, or a list of such tables, as a book would print it."""
    return ", ".join(
        f"{name} {text_of(value)}"
        for each in (tables(bonuses) if isinstance(bonuses, list) else tables([bonuses]))
        for name, value in each.items()
        if text_of(value) and value is not False
    )


def _defences(line: str, with_conditions: bool) -> tuple[list[str], list[str]]:
    """The words that always hold, and the phrases that hold only at times."""
    known = re.compile(DAMAGE + f"|{CONDITION}|exhaustion" * with_conditions)
    always, sometimes = [], []
    for part in line.lower()[:2_000].replace("exhausted", "exhaustion").split(";"):
        items = re.split(r",(?![^(]*\)) ?(?:and )?| and (?![^(]*\))", part)
        items = [bare for each in items if (bare := each.strip(" .-").removesuffix(" damage"))]
        odd = next((n for n, each in enumerate(items) if not known.fullmatch(each)), len(items))
        if odd < len(items) and "(" not in items[odd] and known.match(items[odd]):
            # Its words may be about those before it too, as in "piercing and slashing from...".
            physical = items[odd].startswith(_PHYSICAL)
            while odd and (items[odd - 1] in _PHYSICAL or not physical):
                odd -= 1
        elif odd < len(items) and not re.search(r"magic|from|except|while", items[odd]):
            items.sort(key=lambda each: not known.fullmatch(each))
            odd = sum(bool(known.fullmatch(each)) for each in items)
        always += items[:odd]
        if items[odd:] not in ([], ["none"]):
            sometimes.append(", ".join(items[odd:]))
    return list(dict.fromkeys(always)), sometimes
