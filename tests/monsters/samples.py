"""One made-up creature, as each book and tool would write it."""

import json

BITE = (
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage "
    "plus 3 (1d6) cold damage. The target must succeed on a DC 12 Strength saving throw or be "
    "knocked prone."
)
BRINE = (
    "The lurker spits brine in a 15-foot cone. Each creature there must make a DC 13 Dexterity "
    "saving throw, taking 14 (4d6) acid damage on a failed save, or half as much on a success."
)
TWICE = "The lurker makes two bite attacks."
SCORES = {"str": 16, "dex": 8, "con": 14, "int": 5, "wis": 12, "cha": 7}

BOOK = f"""Reef Lurker
Large monstrosity, unaligned
Armor Class 14 (shell)
Hit Points 45 (6d10 + 12)
Speed 20 ft., swim 40 ft.
STR DEX CON INT WIS CHA
16 (+3) 8 (-1) 14 (+2) 5 (-3) 12 (+1) 7 (-2)
Saving Throws Con +4
Skills Stealth +3
Damage Resistances cold; piercing and slashing from nonmagical attacks
Condition Immunities prone
Challenge 2 (450 XP)
Tide Sense. The lurker knows when the tide will turn.
Actions
Multiattack. {TWICE}
Bite. {BITE}
Brine (Recharge 5-6). {BRINE}
"""

PDF = """REEF LURKER
Large monstrosity, unaligned
Armor Class 14 (shell)
Hit Points 45 (6d10 + 12)
Speed 20 ft., swim 40 ft.
STR\n16 (+3)\nDEX\n8 (−1)\nCON\n14 (+2)\nINT\n5 (−3)\nWIS\n12 (+1)\nCHA\n7 (−2)
Saving Throws Con +4
Skills Stealth +3
Damage Resistances cold; piercing and
slashing from nonmagical attacks
Condition Immunities prone
Challenge 2 (450 XP)
Tide Sense. The lurker knows when the ﬂood
tide will turn.
ACTIONS
Multiattack. The lurker makes two bite at-
tacks.
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft.,
one target. Hit: 10 (2d6
+ 3) pierc-
ing damage plus 3 (1d6) cold damage.
The target must succeed on a DC 12
Strength saving throw or be knocked prone.
Brine (Recharge
5–6). The lurker spits brine in a 15-
foot cone. Each creature there must make a DC 13
Dexterity saving throw, taking 14 (4d6) acid damage
on a failed save, or half as much on a success.
"""

MARKDOWN = """> ## Reef Lurker
> *Large Monstrosity, Unaligned*
> ___
> - **AC** 14 **Initiative** −1 (9)
> - **HP** 45 (6d10 + 12)
> - **Speed** 20 ft., Swim 40 ft.
>
> | | | MOD | SAVE | | | MOD | SAVE |
> |-|-|-|-|-|-|-|-|
> | Str | 16 | +3 | +3 | Dex | 8 | −1 | −1 |
> | Con | 14 | +2 | +4 | Int | 5 | −3 | −3 |
> | Wis | 12 | +1 | +1 | Cha | 7 | −2 | −2 |
>
> **Skills** Stealth +3
> **Resistances** Cold
> **Immunities** Prone
> **CR** 2 (XP 450; PB +2)
> ### Traits
> ***Tide Sense.*** The lurker knows when the tide will turn.
> ### Actions
> ***Multiattack.*** The lurker makes two Bite attacks.
>
> ***Bite.*** *Melee Attack Roll:* +5, reach 5 ft. *Hit:* 10 (2d6 + 3) Piercing damage plus 3 (1d6)
> Cold damage. *Strength Saving Throw:* DC 12. *Failure:* The target has the Prone condition.
>
> ***Brine (Recharge 5–6).*** *Dexterity Saving Throw:* DC 13, each creature in a 15-foot Cone.
> *Failure:* 14 (4d6) Acid damage. *Success:* Half damage.
"""

_TRAITS = [("Tide Sense", "The lurker knows when the <b>tide</b> will turn.")]
_ACTIONS = [("Multiattack", TWICE), ("Bite", BITE), ("Brine (Recharge 5-6)", BRINE)]

IMPROVED_INITIATIVE = {
    "Name": "Reef Lurker",
    "Type": "Large monstrosity",
    "HP": {"Value": 45, "Notes": "(6d10+12)"},
    "AC": {"Value": 14, "Notes": ""},
    "Abilities": {name.title(): score for name, score in SCORES.items()},
    "Speed": ["20 ft.", "swim 40 ft."],
    "Saves": [{"Name": "Con", "Modifier": 4}],
    "Skills": [{"Name": "Stealth", "Modifier": 3}],
    "DamageResistances": ["cold", "piercing", "and slashing from nonmagical attacks"],
    "ConditionImmunities": ["prone"],
    "Challenge": "2",
    "Traits": [{"Name": name, "Content": text} for name, text in _TRAITS],
    "Actions": [{"Name": name, "Content": text} for name, text in _ACTIONS],
}

OPEN5E = {
    "name": "Reef Lurker",
    "size": "Large",
    "type": "Monstrosity",
    "armor_class": 14,
    "hit_points": 45,
    "hit_dice": "6d10+12",
    "speed": {"walk": 20, "swim": 40},
    **{"strength": 16, "dexterity": 8, "constitution": 14},
    **{"intelligence": 5, "wisdom": 12, "charisma": 7},
    "constitution_save": 4,
    "strength_save": None,
    "skills": {"stealth": 3},
    "damage_resistances": "cold",
    "condition_immunities": "prone",
    "challenge_rating": "2",
    "cr": 2.0,
    "special_abilities": [{"name": name, "desc": text} for name, text in _TRAITS],
    "actions": [{"name": name, "desc": text} for name, text in _ACTIONS],
    "reactions": None,
}

OBSIDIAN = f"""# Session notes

```statblock
name: Reef Lurker
size: Large
type: monstrosity
ac: 14
hp: 45
hit_dice: 6d10 + 12
speed: 20 ft., swim 40 ft.
stats: [16, 8, 14, 5, 12, 7]
saves:
  - constitution: 4
skillsaves:
  - stealth: 3
damage_resistances: cold
condition_immunities: prone
cr: 2
traits:
  - [Tide Sense, The lurker knows when the tide will turn.]
actions: {json.dumps(OPEN5E["actions"])}
```
"""

FIVE_E_TOOLS = {
    "name": "Reef Lurker",
    "size": ["L"],
    "type": {"type": "monstrosity"},
    "ac": [{"ac": 14, "from": ["shell"]}],
    "hp": {"average": 45, "formula": "6d10 + 12"},
    "speed": {"walk": 20, "swim": 40},
    **SCORES,
    "save": {"con": "+4"},
    "skill": {"stealth": "+3"},
    "resist": ["cold", {"resist": ["piercing", "slashing"], "note": "from nonmagical attacks"}],
    "conditionImmune": ["prone"],
    "cr": "2",
    "trait": [{"name": "Tide Sense", "entries": ["It knows when the {@i tide} will turn."]}],
    "action": [
        {"name": "Multiattack", "entries": [TWICE]},
        {
            "name": "Bite",
            "entries": [
                "{@atk mw} {@hit 5} to hit, one target. {@h}10 ({@damage 2d6 + 3}) piercing damage "
                "plus 3 ({@damage 1d6}) cold damage. The target must succeed on a {@dc 12} "
                "Strength saving throw or be knocked {@condition prone|PHB}."
            ],
        },
        {"name": "Brine {@recharge 5}", "entries": [BRINE]},
    ],
}


def _item(name, kind, text, activity=None, **system):
    activities = {"a": activity | {"activation": {"type": "action"}}} if activity else {}
    system |= {"description": {"value": f"<p>{text}</p>"}, "activities": activities}
    return {"_id": name.lower(), "name": name, "type": kind, "system": system}


def _dice(number, sides, kind):
    return {"number": number, "denomination": sides, "types": [kind]}


FOUNDRY = {
    "name": "Reef Lurker",
    "type": "npc",
    "system": {
        "abilities": {k: {"value": v, "proficient": int(k == "con")} for k, v in SCORES.items()},
        "skills": {"ste": {"ability": "dex", "value": 2}},
        "attributes": {
            "ac": {"calc": "natural", "flat": 14},
            "hp": {"value": 45, "max": 45, "formula": "6d10 + 12"},
            "movement": {"walk": 20, "swim": 40},
        },
        "details": {"cr": 2, "type": {"value": "monstrosity"}},
        "traits": {
            "size": "lg",
            "dr": {"value": ["cold", "slashing"], "bypasses": ["mgc"]},
            "ci": {"value": ["prone"]},
        },
    },
    "items": [
        _item(
            "Tide Sense", "feat", "The [[lookup @name lowercase]] knows when the tide will turn."
        ),
        _item("Multiattack", "feat", "The lurker makes two [[/item .bite]] attacks."),
        _item(
            "Bite",
            "weapon",
            "[[/attack extended]]. [[/damage average extended]]. The target must succeed on a "
            "[[/save str 12]] saving throw or be knocked &amp;Reference[Prone apply=false].",
            {"type": "attack", "damage": {"parts": [_dice(1, 6, "cold")]}},
            type={"value": "natural"},
            damage={"base": _dice(2, 6, "piercing")},
        ),
        _item(
            "Brine",
            "feat",
            "Dexterity Saving Throw: DC [[lookup @save.dc.value activity=a]], each creature near."
            "</p><p>Failure: [[/damage average]] damage.</p><p>Success: Half damage.",
            {
                "type": "save",
                "save": {"ability": ["dex"], "dc": {"calculation": "str"}},
                "damage": {"parts": [_dice(4, 6, "acid")]},
            },
            uses={"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
        ),
    ],
}

HERO = {
    "name": "Odile",
    "type": "character",
    "system": {
        "abilities": {"str": {"value": 10}, "dex": {"value": 18}, "con": {"value": 14}},
        "attributes": {"ac": {"calc": "default"}, "hp": {"value": 20, "max": None}},
        "traits": {"weaponProf": {"value": ["sim"]}},
    },
    "items": [
        _item(
            "Ranger",
            "class",
            "",
            levels=3,
            hd={"denomination": "d10"},
            advancement=[{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 4}}],
        ),
        _item(
            "Scale",
            "equipment",
            "",
            equipped=True,
            type={"value": "medium"},
            armor={"value": 14, "dex": 2},
        ),
        _item(
            "Shield", "equipment", "", equipped=False, type={"value": "shield"}, armor={"value": 2}
        ),
        _item("Ward", "feat", "")
        | {
            "effects": [
                {
                    "transfer": True,
                    "changes": [{"key": "system.attributes.ac.bonus", "mode": 2, "value": "1"}],
                }
            ]
        },
        _item(
            "Knife",
            "weapon",
            "",
            {"type": "attack"},
            type={"value": "simpleM"},
            properties=["fin"],
            magicalBonus=1,
            damage={"base": _dice(1, 4, "piercing")},
        ),
    ],
}

FORMS = {
    "book": BOOK,
    "book with a BOM and CRLF": "\ufeff" + BOOK.replace("\n", "\r\n"),
    "obsidian with CR and colours": OBSIDIAN.replace("\n", "\r").replace("ac:", "\x1b[1mac:"),
    "fenced, with 6.0 for 6": f"```json\n{json.dumps(FOUNDRY).replace(': 6,', ': 6.0,')}\n```",
    "pdf": PDF,
    "markdown": MARKDOWN,
    "obsidian": OBSIDIAN,
    "improved initiative": json.dumps([IMPROVED_INITIATIVE]),
    "its backup": json.dumps({"Creatures.a": json.dumps(IMPROVED_INITIATIVE), "User.x": "{}"}),
    "open5e": json.dumps({"count": 1, "results": [OPEN5E]}),
    "5e.tools": json.dumps({"monster": [FIVE_E_TOOLS]}),
    "foundry": json.dumps(FOUNDRY),
}
