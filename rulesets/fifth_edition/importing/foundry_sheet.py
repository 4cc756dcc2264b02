"""The numbers that Foundry works out as it loads an actor, and so leaves out of an export."""

import re
from collections.abc import Callable

from rulesets.fifth_edition.importing.block import SKILLS, modifier
from rulesets.fifth_edition.importing.words import ABILITIES, Keys, number, table, tables, text_of
from tracker.api import DiceSet, Refusal, cite, dice

_ADD, _UPGRADE, _OVERRIDE = 2, 4, 5
_MODES = {"add": _ADD, "upgrade": _UPGRADE, "override": _OVERRIDE}
_UNARMORED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


def _system(source: Keys) -> Keys:
    return table(source, "system") or table(source, "data")


def words_in(trait: Keys) -> str:
    """A list such as the resistances, with the physical ones that some weapons get past."""
    words = text_of(trait.get("value")).split(", ")
    if trait.get("bypasses"):
        physical = [each for each in words if each in ("bludgeoning", "piercing", "slashing")]
        words = [each for each in words if each not in physical]
        words += [f"{', '.join(physical)} from ordinary weapons"] * bool(physical)
    return "; ".join(filter(None, [", ".join(words), text_of(trait.get("custom"))]))


class Sheet:
    def __init__(self, source: Keys) -> None:
        self.name, self.is_character = text_of(source.get("name")), source["type"] == "character"
        self.system, self.items = _system(source), tables(source.get("items"))
        self.remarks: list[str] = []
        self._apply_effects(source)
        self.scores = {
            k: number(table(self.system, "abilities", k).get("value")) for k in ABILITIES
        }
        self._classes = [_system(each) for each in self.items if each.get("type") == "class"]
        self.level = max(1, sum(number(each.get("levels")) or 0 for each in self._classes))
        rank = self.level if self.is_character else number(table(self.system, "details").get("cr"))
        self.proficiency = 2 + (max(1, rank or 1) - 1) // 4
        casting = [table(each, "spellcasting").get("ability") for each in self._classes]
        casting.insert(0, table(self.system, "attributes").get("spellcasting"))
        self.casts_with = next((each for each in map(text_of, casting) if each in ABILITIES), "int")

    def _apply_effects(self, source: Keys) -> None:
        effects = tables(source.get("effects"))
        for item in self.items:
            state = _system(item)
            unattuned = state.get("attunement") in ("required", 1) and not state.get("attuned")
            if state.get("equipped") is not False and not unattuned:
                passed_on = (e for e in tables(item.get("effects")) if e.get("transfer"))
                # Before version 3, the actor holds a copy of each.
                copied = any(
                    text_of(e.get("origin")).endswith(f".{item.get('_id')}") for e in effects
                )
                effects = effects if copied else [*effects, *passed_on]
        for effect in (each for each in effects if not each.get("disabled")):
            for change in tables(effect.get("changes") or table(effect, "system").get("changes")):
                self._change(change)

    def _change(self, change: Keys) -> None:
        root, *path = text_of(change.get("key")).split(".")[:8]
        if root not in ("system", "data") or not path:
            return
        holder = self.system
        for name in path[:-1]:
            holder[name] = table(holder, name)
            holder = holder[name]
        old, new = holder.get(path[-1]), text_of(change.get("value"))
        mode = _MODES.get(text_of(change.get("type"))) or change.get("mode")
        if mode == _ADD and isinstance(old, list):
            old.append(new)
        elif mode == _ADD and isinstance(old, int) and re.fullmatch(r"[+-]?\d{1,6}", new):
            holder[path[-1]] = old + int(new)
        elif mode == _ADD:
            holder[path[-1]] = f"{text_of(old)[:200] or 0} + {new}"
        elif mode == _OVERRIDE or (mode == _UPGRADE and (number(new) or 0) > (number(old) or 0)):
            holder[path[-1]] = new

    def modifier(self, ability: str) -> int:
        return modifier(self.scores.get(ability))

    def total(self, *formulas: object, mod: int = 0) -> DiceSet:
        """The sum of some formulas of dice, numbers and references. Any other is refused."""
        known = {f"@abilities.{k}.mod": self.modifier(k) for k in ABILITIES}
        known |= {"@mod": mod, "@prof": self.proficiency, "@attributes.prof": self.proficiency}
        known["@details.level"] = self.level
        text = "+".join(str(each) for each in formulas if each)[:500].replace(" ", "")
        total = DiceSet()
        for signs, term in re.findall(r"([+-]*)([^+-]+)", re.sub(r"\[\w+]", "", text)):
            if term not in known and not re.fullmatch(r"\d*d?\d+", term):
                raise Refusal(f"The formula {cite(text)} can't be worked out.")
            amount = DiceSet(bonus=known[term]) if term in known else dice(term)
            total = total.plus(amount, -1 if signs.count("-") % 2 else 1)
        return total

    def whole(self, *formulas: object, mod: int = 0) -> int:
        if (total := self.total(*formulas, mod=mod)).terms:
            raise Refusal(f"{total} has dice in it.")
        return total.bonus

    def _extra(self, what: str, *formulas: object) -> int:
        """A bonus, which is left out with a remark if it is no plain number."""
        try:
            return self.whole(*formulas)
        except Refusal as refusal:
            if (remark := f"a bonus to {what} was left out: {refusal}") not in self.remarks:
                self.remarks.append(remark)
            return 0

    def is_proficient(self, weapon: Keys, kind: str) -> bool:
        if weapon.get("proficient") is not None:
            return bool(weapon["proficient"])
        known = text_of(table(self.system, "traits", "weaponProf").get("value")).split(", ")
        fitting = (kind[:3], table(weapon, "type").get("baseItem"))
        return not self.is_character or kind == "natural" or any(e in fitting for e in known if e)

    def _hit_die(self, of_class: Keys) -> int:
        die = text_of(table(of_class, "hd").get("denomination") or of_class.get("hitDice"))
        return number(die.removeprefix("d")) or 8

    def hit_dice(self) -> str:
        if not self._classes:
            return text_of(table(self.system, "attributes", "hp").get("formula"))
        return f"{self.level}d{self._hit_die(self._classes[0])}"

    def hit_points(self) -> int:
        hp = table(self.system, "attributes", "hp")
        if (most := number(hp.get("max"))) or not self._classes:
            return most or number(hp.get("value")) or 0
        total = 0
        for each in self._classes:
            steps = each.get("advancement")
            steps = tables(list(steps.values()) if isinstance(steps, dict) else steps)
            gains = next((table(s, "value") for s in steps if s.get("type") == "HitPoints"), {})
            usual = {"max": self._hit_die(each), "avg": self._hit_die(each) // 2 + 1}
            for gain in gains.values():
                amount = usual.get(text_of(gain)) or number(gain) or 0
                total += max(1, amount + self.modifier("con"))
        bonuses = table(hp, "bonuses")
        more = self._extra("hp", bonuses.get("level")) * self.level
        more += self._extra("hp", bonuses.get("overall"))
        return total + more if total else number(hp.get("value")) or 0

    def _armor_class(self) -> int:
        ac = table(self.system, "attributes", "ac")
        calc, flat = text_of(ac.get("calc")), number(ac.get("flat") or ac.get("value"))
        if flat and calc in ("flat", ""):
            return flat
        base, shield, dex = 10 + self.modifier("dex"), 0, self.modifier("dex")
        for item in (_system(each) for each in self.items if each.get("type") == "equipment"):
            armor = table(item, "armor")
            kind = table(item, "type").get("value") or armor.get("type")
            value = (number(armor.get("value")) or 0) + (number(armor.get("magicalBonus")) or 0)
            if item.get("equipped") and kind == "shield":
                shield = value
            elif item.get("equipped") and kind in ("light", "medium", "heavy"):
                cap = number(armor.get("dex"))
                base = value + (0 if kind == "heavy" else dex if cap is None else min(dex, cap))
        if calc == "natural":
            base = flat or base
        elif calc == "custom" or calc in _UNARMORED:
            base = self._extra("AC", _UNARMORED.get(calc) or ac.get("formula")) or base
        return base + shield + self._extra("AC", ac.get("bonus"))

    def bonus_lines(self) -> dict[str, str]:
        """AC, saves, skills and initiative, as a book would print them."""
        system, general = self.system, table(self.system, "bonuses", "abilities")

        def bonus(ability: str, training: object, what: str, *more: object) -> int:
            times = {"0.5": 0.5, "1": 1, "2": 2}.get(text_of(training), 0)
            return self.modifier(ability) + int(times * self.proficiency) + self._extra(what, *more)

        def line(names: dict[str, str], of: Callable[[str], int | None]) -> str:
            return ", ".join(f"{name} {n}" for k, name in names.items() if (n := of(k)) is not None)

        def save(name: str) -> int:
            own = table(system, "abilities", name)
            more = table(own, "bonuses").get("save"), general.get("save")
            return bonus(name, own.get("proficient"), "saves", *more)

        def skill(name: str) -> int | None:
            own = table(system, "skills", name)
            ability = text_of(own.get("ability"))
            more = table(own, "bonuses").get("check"), general.get("check"), general.get("skill")
            total = bonus(ability, own.get("value"), "skills", *more)
            return total if own and total != self.modifier(ability) else None

        initiative = table(system, "attributes", "init").get("bonus")
        return {
            "ac": str(self._armor_class()),
            "saves": line(ABILITIES, save),
            "skills": line(SKILLS, skill),
            "initiative": str(bonus("dex", 0, "initiative", initiative)),
        }
