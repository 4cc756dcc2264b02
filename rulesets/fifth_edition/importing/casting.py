"""Spell lists and actions that cast one, as ready-made abilities with a caster's numbers."""

import re
from dataclasses import dataclass, field

from rulesets.fifth_edition.importing.words import ABILITY, Keys
from rulesets.fifth_edition.monsters import library
from rulesets.fifth_edition.monsters.spells import raised
from tracker.api import fold

_HEADING = re.compile(
    r"(?:cantrips? ?)?\(?\bat[ -]will\)? ?:|cantrips? ?:"
    r"|\b(?P<uses>\d+) ?/ ?(?:day|long rest)(?P<each> each)? ?:"
    r"|\b(?P<level>[1-9])(?:st|nd|rd|th)[ -]level ?\((?P<slots>\d+) slots?\) ?:"
)
_ENTRY = re.compile(r"([^,()]+)(?:\(([^()]*)\))?")
_CHOICE = re.compile(
    r"\bcasts ([a-z\d'(), ]+? or [a-z' ]+?),? (?:in response|requiring|using|on that)"
)
_CASTS = re.compile(
    r"(?:^|(?<=\. ))the [\w' -]{1,40}? (?:uses spellcasting to cast|(?:can )?(?:innately )?casts?) "
    r"(?:the )?([a-z'/ ]+?)(?: spell)?(?: \(level (\d) version\))?( on itself)?"
    r"(?=, (?:requiring|using|and)|\.|$)"
)


def _level(brackets: str) -> int | None:
    found = re.fullmatch(r"level (\d) version|(\d)\w\w[ -]level(?: version)?", brackets)
    return int(found[1] or found[2]) if found else None


@dataclass
class Caster:
    """The numbers that a creature casts with."""

    dn: int | None = None
    to_hit: int | None = None
    modifier: str | None = None

    def within(self, text: str) -> "Caster":
        """With the numbers that this text gives in place of its own."""
        dn = re.search(r"save dc:? (\d+)", text)
        to_hit = re.search(r"([+-]\d+) (?:to hit )?with spell", text)
        ability = re.search(rf"(?:using|ability is) ({ABILITY})\b", text)
        return Caster(
            int(dn[1]) if dn else self.dn,
            int(to_hit[1]) if to_hit else self.to_hit,
            ability[1] if ability else self.modifier,
        )

    def spell(self, name: str, level: int | None = None) -> Keys | None:
        """A ready-made spell, if there is one of this name and its numbers are known."""
        keys = dict(library.spells().get(fold(name), {}))
        # A save DC is 8 more than the attack bonus, since both are made of the same two numbers.
        to_hit = self.dn - 8 if self.to_hit is None and self.dn else self.to_hit
        if not keys or ("test" in keys and not self.dn) or ("rays" in keys and to_hit is None):
            return None
        if "test" in keys:
            keys["dn"] = self.dn
        if "rays" in keys:
            keys["to-hit"] = to_hit
        if "modifier" in keys and self.modifier:
            keys["modifier"] = self.modifier
        if level and level > keys["level"] > 0:
            keys |= raised(keys, level - keys["level"]) | {"level": level}
        return keys

    def choice(self, text: str) -> "SpellList | None":
        """The spells of an action that casts one of several."""
        if not (found := _CHOICE.search(text)):
            return None
        entries = _ENTRY.findall(re.sub(",? or ", ",", found[1]))
        caster = self.within(text)
        spells = {name.strip(): caster.spell(name, _level(more)) for name, more in entries}
        others = [name for name, keys in spells.items() if not keys]
        return SpellList([keys for keys in spells.values() if keys], [], others)

    def one_spell(self, text: str) -> Keys | None:
        """The spell of an action that does nothing but cast it."""
        found = _CASTS.search(text)
        keys = found and self.within(text).spell(found[1], int(found[2] or 0))
        if found and keys and found[3] and set(keys) & {"effect"} and "test" not in keys:
            keys["self"] = keys.pop("effect")
        return keys or None


@dataclass
class SpellList:
    spells: list[Keys] = field(default_factory=list)
    tallies: list[Keys] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    """Each spell that isn't ready-made, and how often it can be cast."""


def spell_list(text: str, caster: Caster) -> SpellList | None:
    headings = list(_HEADING.finditer(text))
    found, has_slots = SpellList(), any(each["slots"] for each in headings)
    for heading, after in zip(headings, [*headings[1:], None], strict=False):
        listed = text[heading.end() : after.start() if after else None].split(". ")[0]
        entries = [(n.strip(" .•-;"), more) for n, more in _ENTRY.findall(listed) if n.strip(" .")]
        if heading["slots"]:
            found.tallies.append(
                {"name": f"slot{heading['level']}", "max": int(heading["slots"]), "per": "day"}
            )
        shared = heading["uses"] and not heading["each"] and len(entries) > 1
        for name, more in entries:
            keys = caster.spell(name, level := _level(more))
            if not keys or shared:
                found.others.append(f"{name} ({heading[0].strip(' :()')})")
                continue
            if more and not level:
                keys["note"] = f"{more.capitalize()}. {keys.get('note', '')}".strip()
            if heading["uses"]:
                keys |= {"uses": int(heading["uses"]), "per": "day"}
            elif has_slots and not heading["slots"] and keys["level"]:
                keys["at-will"] = True
            found.spells.append(keys)
    return found if headings else None
