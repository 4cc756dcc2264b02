"""A stat block's traits and actions, as a combatant's stats, weapons, abilities and tallies."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rulesets.fifth_edition.importing import actions, casting
from rulesets.fifth_edition.importing.actions import Read
from rulesets.fifth_edition.importing.words import DAMAGE, Keys, alike
from tracker.api import fold

Section = Literal["trait", "action", "bonus action", "reaction", "legendary action", "lair action"]

LONGEST_PROSE = 5_000
"""Characters. A longer text is kept as a note, unread."""

_FLAGS = {
    "magic resistance": "magic-resistance",
    "evasion": "evasion",
    "undead fortitude": "undead-fortitude",
    "pack tactics": "pack-tactics",
    "amphibious": "breathes-water",
}
_LIMITS = [
    (r"recharges? (?:on )?(?:a )?([2-6])(?: ?- ?6)?\b", {"recharge": int}),
    (r"(?:recharges? after a )?short (?:or long )?rest", {"uses": 1, "per": "rest"}),
    (r"recharges? after a long rest", {"uses": 1, "per": "day"}),
    (r"(\d+) ?/ ?(?:short )?rest", {"uses": int, "per": "rest"}),
    (r"(\d+) ?/ ?(?:day|long rest)", {"uses": int, "per": "day"}),
]
_ONCE_A_TURN = re.compile(
    r" ?(?:failure or success: )?the [\w' -]{1,40} can't take this action again until the start "
    r"of its next turn\.?"
)
_REGENERATES = re.compile(
    r"(?:the [\w' -]+? |it )?regains (\d+) (?:hit points|hp) at (?:the )?start of "
    r"(?:each of )?its turns?(?: if it has at least 1 (?:hit point|hp)|\. if [\w' -]+? takes "
    rf"((?:(?:{DAMAGE}|damage|or),? ?)+) this trait does(?:n't| not) function [^.]*\. "
    r"[\w' -]+ dies only if [^.]*)?\.?"
)


class Feature(NamedTuple):
    section: Section
    name: str
    """As printed, with its brackets."""
    text: str

    @property
    def title(self) -> str:
        return self.name.partition("(")[0].strip(" .:")[:100] or self.section.capitalize()

    @property
    def brackets(self) -> str:
        return self.name.partition("(")[2].strip(" .:)").lower()


class Made(NamedTuple):
    """What came of one feature."""

    feature: Feature
    keys: Keys
    """Those of its weapon or ability, if it has one."""
    played: bool
    left: list[str]
    spell: str = ""
    """The name of the spell that it casts."""
    spells: int | None = None
    """For a list of spells, how many are played."""


def _limit(feature: Feature) -> tuple[Keys, list[str]]:
    """The keys for how often it can be used, and whatever else its brackets say."""
    keys: Keys = {}
    rest = feature.brackets
    for pattern, values in _LIMITS:
        if not keys and (found := re.search(pattern, rest)):
            keys = {k: int(found[1]) if v is int else v for k, v in values.items()}  # type: ignore[attr-defined]
            rest = rest.replace(found[0], "")
    if feature.section == "legendary action":
        cost = re.search(r"(?:costs )?([1-9]) actions?", rest)
        points = cost[1] if cost and cost[1] != "1" else ""
        keys |= {"cost": f"{points}legendary", "when": "between"}
        rest = rest.replace(cost[0], "") if cost else rest
    return keys, [rest] if re.search(r"\w", rest) else []


def _options(feature: Feature) -> list[Feature]:
    """An action that offers named choices on lines of their own, and each of those."""
    first, *parts = re.split(r"\n\W{0,3}([A-Z][\w' -]{2,40})\. ", feature.text)
    if not parts or not re.search(r"one of the following|one of these", first):
        return [feature]
    return [
        feature._replace(text=first),
        *(
            Feature(feature.section, f"{name} (a use of {feature.title})", text)
            for name, text in zip(parts[::2], parts[1::2], strict=True)
        ),
    ]


class Kit:
    """All that a creature's features come to."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.stats: Keys = {}
        self.weapons: list[Keys] = []
        self.abilities: list[Keys] = []
        self.tallies: list[Keys] = []
        self.made: list[Made] = []
        self._names: set[str] = set()
        self._caster = casting.Caster()
        prose = [
            (each, alike(each.text) if len(each.text) <= LONGEST_PROSE else "")
            for feature in features
            for each in _options(feature)
        ]
        self._has_slots = any("slots)" in text for _, text in prose)
        for feature, text in prose:
            if "spellcasting" in feature.title.lower() and not self._caster.dn:
                self._caster = self._caster.within(text)
        for feature, text in [each for each in prose if not self._weapon(*each)]:
            if not (self._trait(feature, text) or self._spells(feature, text)):
                self._ability(feature, text)

    def _named(self, name: str, keys: Keys) -> Keys:
        """Weapons and abilities share one set of names, so a second Bite becomes Bite 2."""
        free, count = name, 1
        while fold(free) in self._names:
            free = f"{name} {(count := count + 1)}"
        self._names.add(fold(free))
        return {"name": free} | {k: v for k, v in keys.items() if k != "name"}

    def _weapon(self, feature: Feature, text: str) -> bool:
        if not (read := actions.attack(text)):
            return False
        limit, more = _limit(feature)
        keys = self._named(feature.title.replace(",", ""), read.keys)
        if left := read.left + more:
            keys["note"] = _note(feature, bool(more))
        self.weapons.append(keys)
        self.made.append(Made(feature, keys, True, left))
        if limit:  # only an ability can count uses
            attack = {"attacks": keys["name"]} | limit
            self.abilities.append(self._named(f"{keys['name']} Attack", attack))
        return True

    def _trait(self, feature: Feature, text: str) -> bool:
        title, stats = feature.title.lower(), Keys()
        if title in _FLAGS and not feature.brackets and not re.search(r"^while|^when in", text):
            stats = {_FLAGS[title]: True}
        elif title == "legendary resistance" and (uses := _limit(feature)[0].get("uses")):
            stats = {"legendary-resistance": uses}
        elif title == "regeneration" and (found := _REGENERATES.fullmatch(text)):
            stop = re.findall(DAMAGE, found[2] or "")
            stats = {"regen": int(found[1])} | ({"regen-stop": stop} if stop else {})
        elif re.search(r"can breathe (?:air and water|only underwater)", text):
            self.stats["breathes-water"] = True
        if stats:
            self.stats |= stats
            self.made.append(Made(feature, {}, True, []))
        return bool(stats)

    def _spells(self, feature: Feature, text: str) -> bool:
        limit = _limit(feature)[0]
        found = casting.spell_list(text, self._caster.within(text))
        if not found and limit.keys() <= {"uses", "per"}:
            found = self._caster.choice(text)
        if not found:
            return False
        cost = {"cost": feature.title.lower()} if "uses" in limit else {}
        if cost:  # the spells share its uses
            found.tallies.append({"name": feature.title, "max": limit["uses"], "per": limit["per"]})
        if level := re.search(r"(\d+)\w\w[ -]level spellcaster", text):
            self.stats["level"] = min(int(level[1]), 20)
        keys = self._named(feature.title, cost | {"note": _note(feature, False)})
        self.abilities.append(keys)
        self.abilities += [self._named(each["name"], each | cost) for each in found.spells]
        known = {each["name"] for each in self.tallies}
        self.tallies += [each for each in found.tallies if each["name"] not in known]
        played = len(found.spells)
        self.made.append(Made(feature, keys, bool(played), found.others, spells=played))
        return True

    def _ability(self, feature: Feature, text: str) -> None:
        limit, more = _limit(feature)
        text, once = _ONCE_A_TURN.subn("", text)
        if once and not limit.keys() & {"uses", "recharge"}:
            limit |= {"uses": 1, "per": "turn"}
        read = self._read(feature, text)
        keys = (read.keys if read else {}) | limit
        if read and feature.section == "trait" and re.search(r"when (it|the [\w ]+) dies", text):
            keys["when"] = "death"
        if "test" in keys and re.search(r"\bmagical(ly)?\b|this magic", text.split(" save")[0]):
            keys["magic"] = True
        if not read or "attacks" not in keys or read.left or more:
            spell = keys.get("note", "") if "level" in keys else ""
            keys["note"] = f"{_note(feature, bool(more))} {spell}".strip()
        cast = keys["name"] if "level" in keys else ""
        self.abilities.append(keys := self._named(feature.title, keys))
        left = read.left + more if read else [text]
        self.made.append(Made(feature, keys, bool(read), left, cast))

    def _read(self, feature: Feature, text: str) -> Read | None:
        if spell := self._caster.one_spell(text):
            return Read(spell | ({"at-will": True} if self._has_slots else {}), [])
        if uses := re.fullmatch(r"the(?: [\w'-]+){1,3} uses (?:its )?([\w' -]+?)\.?", text):
            for other in self.abilities:
                if fold(other["name"]) == fold(uses[1]) and "test" in other:
                    limited = other.keys() & {"uses", "recharge", "cost"}
                    return None if limited else Read(dict(other), [])
        is_volley = feature.section == "legendary action" or "multiattack" in fold(feature.title)
        return (
            actions.saving_throw(text)
            or actions.aura(text)
            or (actions.volley(text, self.weapons) if is_volley else None)
        )


def _note(feature: Feature, with_brackets: bool) -> str:
    timed = feature.section in ("bonus action", "reaction", "lair action")
    heads = [feature.section * timed, feature.brackets * with_brackets]
    return " ".join([*(f"{each.capitalize()}." for each in heads if each), feature.text])[:20_000]
