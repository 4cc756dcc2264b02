"""One actor's numbers. The stored totals are stale, so they are worked out anew."""

import re
from typing import Any

from rulesets.wrath_and_glory.importing import abilities
from rulesets.wrath_and_glory.importing.draft import THREAT_LETTERS, Draft, Values
from rulesets.wrath_and_glory.importing.foundry import fields, prose, weapons
from rulesets.wrath_and_glory.importing.foundry.effects import Effects
from rulesets.wrath_and_glory.importing.foundry.fields import at, is_on, word
from rulesets.wrath_and_glory.importing.traits import letters
from rulesets.wrath_and_glory.importing.vocabulary import ATTRIBUTES, SIZES, SKILLS
from rulesets.wrath_and_glory.stats import SMALLNESS
from tracker.api import cite, listing

_DEFAULT_ATTRIBUTE = 3
_TIERS = ("first", "second", "third", "fourth", "fifth")


class Armour:
    """All that an actor has equipped."""

    def __init__(self, actor: object, remarks: list[str]) -> None:
        self.suit = self.shields = self.strength = 0
        self.invulnerable = self.power_field = False
        for item in fields.items(actor, "armour"):
            if is_on(at(fields.body(item), "equipped")):
                self._wear(item, remarks)
        self.rating = max(0, self.suit + self.shields)

    def _wear(self, item: object, remarks: list[str]) -> None:
        traits = {letters(each.name): each for each in fields.traits_of(item)}
        rating = fields.whole(at(fields.body(item), "rating"), "an armour's rating", remarks)
        if traits.pop("shield", None):
            self.shields += rating
        else:
            self.suit = max(self.suit, rating)
        if powered := traits.pop("powered", None):
            self.strength += fields.whole(powered.rating, "an armour's Powered", remarks)
        if traits.pop("invulnerable", None) or is_on(at(fields.body(item), "invulnerable")):
            self.invulnerable = True
        if traits.pop("powerfield", None):
            self.power_field = True
        if traits:
            shown = listing(each.shown for each in traits.values())
            remarks.append(f"{cite(fields.name_of(item))}: not applied: {shown}")


class Actor:
    def __init__(self, document: Any) -> None:
        self.document = document
        self.body = fields.body(document)
        self.pc = word(document["type"]) == "agent"
        self.remarks: list[str] = []
        self.effects = Effects(document, self.remarks)
        self.armour = Armour(document, self.remarks)

    def draft(self) -> Draft:
        values: Values = {
            "name": self.document["name"],
            "pc": self.pc or None,
            **{name: self.attribute(name) for name in ATTRIBUTES},
            **{skill: self.pool(skill) for skill in SKILLS},
            **self.protection(),
            **self.nerve(),
            **self.tracks(),
            **self.state(),
            "psyker": prose.is_a_psyker(self.document) or None,
            "speed": self.number("combat.speed") if self.holds("combat.speed") else None,
        }
        self.effects.remark_on_the_unused()
        self.remarks += fields.unknown_items(self.document)
        draft = Draft(
            {name: value for name, value in values.items() if value is not None},
            weapons.read(self.document, self.pc, self.remarks),
            self.threat_by_tier(),
            self.remarks,
        )
        abilities.add(draft, prose.read(self.document))
        if (pool := self.determination(draft.values.get("determination"))) is not None:
            draft.values["determination"] = pool
        return draft

    def number(self, path: str) -> int:
        """A field, with what effects add to it."""
        return fields.whole(at(self.body, path), path, self.remarks) + self.effects.added_to(path)

    def holds(self, path: str) -> bool:
        return at(self.body, path) is not None

    def rated(self, path: str) -> int | None:
        if not isinstance(at(self.body, path), dict):
            return self.number(path) if self.holds(path) else None
        return sum(self.number(f"{path}.{part}") for part in ("rating", "base", "bonus"))

    def attribute(self, name: str) -> int | None:
        rating = self.rated(f"attributes.{name}")
        if name == "strength" and self.armour.strength:
            rating = (_DEFAULT_ATTRIBUTE if rating is None else rating) + self.armour.strength
        return rating and max(0, rating)

    def attribute_or_default(self, name: str) -> int:
        rating = self.attribute(name)
        return _DEFAULT_ATTRIBUTE if rating is None else rating

    def pool(self, skill: str) -> int | None:
        """None for an untrained skill, which then follows its attribute."""
        path = "skills." + re.sub(r"-(.)", lambda letter: letter[1].upper(), skill)
        rating = self.rated(path)
        attribute = word(at(self.body, f"{path}.attribute")) or SKILLS[skill]
        if rating is None or (not rating and attribute == SKILLS[skill]):
            return None
        return max(0, rating + self.attribute_or_default(attribute))

    def auto_calc(self, *switches: str) -> str:
        """Whether Foundry works a value out: `true`, `false`, or nothing if that isn't said."""
        auto = at(self.body, "settings.autoCalc")
        auto = auto or at(self.document, "flags.wrath-and-glory.autoCalc")  # its older place
        return next(filter(None, (word(at(auto, each)) for each in switches)), "")

    def hand_set(self, path: str, *switches: str) -> int | None:
        """The stored value, if Foundry has been told not to work it out."""
        by_hand = self.auto_calc(*switches) == "false" and self.holds(path)
        return max(0, self.number(path)) if by_hand else None

    def with_bonus(self, formula: int, field: str, least: int = 0) -> int | None:
        """None where there is no bonus, so that the tracker's own formula stays in charge."""
        bonus = self.number(f"combat.{field}.bonus")
        return max(least, formula + bonus) if bonus else None

    def bare(self, field: str) -> int | None:
        """A number that stands where the parts of one usually do."""
        if isinstance(at(self.body, f"combat.{field}"), dict):
            return None
        return max(0, self.number(f"combat.{field}")) or None

    def spelling(self, *spellings: str) -> str:
        return next((each for each in spellings if self.holds(f"combat.{each}")), spellings[0])

    def derived(self, formula: int, *spellings: str, least: int = 0) -> int | None:
        field = self.spelling(*spellings)
        if (listed := self.bare(field)) is not None:
            return listed
        stored = self.hand_set(f"combat.{field}.total", *spellings)
        return self.with_bonus(formula, field, least) if stored is None else stored

    def protection(self) -> Values:
        size = word(at(self.body, "combat.size"))
        size = SIZES.get(size, size)
        resilience = self.attribute_or_default("toughness") + 1 + self.armour.rating
        return {
            "size": size or None,
            "defence": self.defence(size),
            "armour": self.armour.rating,
            "resilience": self.derived(resilience, "resilience", "resilence"),
            "invulnerable": self.armour.invulnerable or None,
            "power-field": self.armour.power_field or None,
        }

    def defence(self, size: str) -> int | None:
        field = self.spelling("defence", "defense")
        if (listed := self.bare(field)) is not None:
            return listed
        if (stored := self.hand_set(f"combat.{field}.total", field)) is not None:
            return stored
        if not (bonus := self.number(f"combat.{field}.bonus") + self.armour.shields):
            return None
        initiative = self.attribute_or_default("initiative")
        return max(1, initiative - 1 + bonus) + SMALLNESS.get(size, 0)

    def nerve(self) -> Values:
        willpower = self.attribute_or_default("willpower")
        return {
            "conviction": self.derived(willpower, "conviction"),
            "resolve": self.derived(max(1, willpower - 1), "resolve", least=1),
        }

    def determination(self, listed: int | None) -> int | None:
        """A pool that the actor lists comes before the formula."""
        linked = word(at(self.body, "combat.determination.attribute"))
        pool = self.attribute_or_default(linked if linked in ATTRIBUTES else "toughness")
        if (by_hand := self.hand_set("combat.determination.total", "determination")) is not None:
            return by_hand
        if listed is not None:
            return listed
        worked_out = self.derived(pool, "determination", least=1)
        if worked_out is None and pool != self.attribute("toughness"):
            worked_out = max(1, pool)
        path = "combat.determination.total"
        total = max(0, fields.whole(at(self.body, path), path, self.remarks))
        if total in (0, worked_out or pool):
            return worked_out
        if not self.pc and not self.auto_calc("determination"):
            return total
        self.remarks.append(
            f"Determination is stored as {total}, but Foundry works it out as {worked_out or pool}"
        )
        return worked_out

    def tracks(self) -> Values:
        tier = 1
        if self.pc and self.holds("advances.tier"):
            tier = max(0, self.number("advances.tier"))
        toughness, willpower = map(self.attribute_or_default, ("toughness", "willpower"))
        usual = {"wounds": toughness + 2 * tier, "shock": willpower + tier}
        mob = self.number("mob.value" if isinstance(at(self.body, "mob"), dict) else "mob")
        values: Values = {"tier": tier, "mob": mob if mob > 1 else None}
        for track, least in (("wounds", 1), ("shock", 0)):
            most = self.maximum(track, usual[track], least)
            if track == "wounds" and most == 0:
                most = None
                self.remarks.append(f"its Max Wounds are 0, so it has the usual {usual[track]}")
            values[track] = "-" if most == 0 and not self.pc else most
            limit = usual[track] if most is None else most
            taken = self.counted(track, self.number(f"combat.{track}.value"), limit)
            values[f"{track}-taken"] = taken if mob <= 1 else None
        injuries = len(fields.items(self.document, "traumaticinjury"))
        return values | {"injuries": self.counted("injuries", injuries, tier + 1)}

    def maximum(self, track: str, usual: int, least: int) -> int | None:
        path = f"combat.{track}.max"
        if not self.pc:
            return max(0, self.number(path)) if self.holds(f"combat.{track}") else None
        stored = self.hand_set(path, track)
        return self.with_bonus(usual, track, least) if stored is None else stored

    def counted(self, track: str, taken: int, most: int) -> int | None:
        if taken > most:
            self.remarks.append(f"{track.capitalize()} {taken}/{most} counts as {most}/{most}")
        return max(0, min(taken, most)) or None

    def state(self) -> Values:
        conditions = self.effects.conditions
        return {
            "corruption": max(0, self.number("corruption.current")) or None,
            "conditions": list(conditions.values()) or None,
            "hazards": None if "dead" in conditions else self.effects.hazards or None,
        }

    def threat_by_tier(self) -> dict[int, str]:
        levels = {}
        for tier, field in enumerate(_TIERS, 1):
            letter = at(self.body, f"bio.threat.{field}")
            if word(letter) in THREAT_LETTERS:
                levels[tier] = THREAT_LETTERS[word(letter)]
            elif not fields.is_blank(letter):
                self.remarks.append(f"bio.threat.{field} holds {cite(letter)}, which is not read")
        return levels
