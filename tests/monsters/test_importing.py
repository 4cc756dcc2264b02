import json
import random
from pathlib import Path

import pytest

from rulesets.fifth_edition import RULESET
from rulesets.fifth_edition.importing.features import Feature, Kit
from tests.monsters import samples
from tests.support import Game
from tracker.api import ImportContext, Refusal
from tracker.storage.format.combatants import read_combatant
from tracker.storage.roster import Roster


def imported(text, more=""):
    Path("in.txt").write_bytes(text.encode())
    game = Game(ruleset="5e")
    return game, game.session.execute(f"import in.txt{more}")


@pytest.mark.parametrize("form", samples.FORMS)
def test_every_format_gives_the_same_creature(form):
    game, reply = imported(samples.FORMS[form])
    (who,) = game.session.encounter.combatants
    assert who.name == "Reef Lurker"
    assert {k: v for k, v in who.stats.written().items() if k != "xp"} == samples.SCORES | {
        **{"hp": 45, "ac": 14, "cr": "2", "size": "large", "type": "monstrosity", "swims": True},
        **{
            "hit-dice": "6d10",
            "con-save": 4,
            "stealth": 3,
            "resist": ["cold"],
            "immune": ["prone"],
        },
    }
    (bite,) = who.weapons
    assert (bite.name, bite.to_hit, bite.damage) == ("Bite", 5, "2d6+3piercing,1d6cold")
    assert (bite.test, bite.dn, bite.effect) == ("str", 12, "cond +prone")
    sense, twice, brine = who.abilities
    assert sense.note.endswith("tide will turn.") and twice.attacks == "Bite,Bite"
    assert (brine.test, brine.dn, brine.damage) == ("dex", 13, "4d6acid")
    assert (brine.name, brine.half, brine.recharge) == ("Brine", True, 5)
    assert any("3 automated, 0 automated in part, 1 kept" in each.text for each in reply.entries)


def test_a_characters_numbers_are_worked_out():
    game, _ = imported(json.dumps(samples.HERO))
    (who,) = game.session.encounter.combatants
    assert (who.pc, who.stats.level, who.stats.hp, who.stats.ac) == (True, 3, 26, 17)
    assert game.track("Odile", "hp") == "6/26"
    assert (who.weapons[0].to_hit, who.weapons[0].damage) == (7, "1d4+5piercing")


def keys_of(text):
    (made,) = Kit([Feature("action", "Move", text)]).made
    keys = {k: v for k, v in made.keys.items() if k not in ("name", "note", "reach", "to-hit")}
    return " ".join(f"{k}={v}" for k, v in keys.items()), bool(made.left)


HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) cold damage"
COLD = "damage=1d6+2cold"


@pytest.mark.parametrize(
    ("text", "keys", "noted"),
    [
        (
            "Melee Weapon Attack: +8 to hit, 10 ft., one target, 18 (3d8+5) slashing damage + 3 "
            "(1d6) acid.",
            "damage=3d8+5slashing,1d6acid",
            False,
        ),
        (
            "Ranged Spell Attack: +1 to hit, 60 ft. Hit: 1 fire damage.",
            "damage=1fire ranged=True",
            False,
        ),
        (
            f"{HIT}, or 6 (1d8 + 2) cold damage in two hands, plus 2 (1d4) acid damage.",
            f"{COLD},1d4acid",
            True,
        ),
        (f"{HIT} plus 7 (2d6) fire damage if the target is a plant.", COLD, True),
        (f"{HIT} and 2 (1d4) acid damage at the start of its next turn.", COLD, True),
        (f"{HIT}. If the moon is full, the target is stunned. It is also blinded.", COLD, True),
        (f"{HIT}, and the target is blinded unless it wears a helm.", COLD, True),
        (f"{HIT}, and the target is stunned and mute until dawn.", COLD, True),
        (f"{HIT}. If it ran, the target must make a DC 9 Strength save or fall prone.", COLD, True),
        (
            f"{HIT}. If the target is Small or smaller, it is grappled (escape DC 11). Until this "
            "grapple ends, the target is restrained.",
            f"{COLD} effect=cond +grappled +restrained dn=11 held-by=me up-to=small",
            False,
        ),
        (
            f"{HIT} + 7 (2d6) poison (DC 14 Con half).",
            f"{COLD} test=con dn=14 effect=hit 2d6poison on-pass=hit 2d6poison half",
            False,
        ),
        (
            f"{HIT}, and the target's hit point maximum is reduced by an amount equal to the "
            "damage taken.",
            f"{COLD} drain=True",
            False,
        ),
        (
            "Each creature within 10' of it: 9 (2d8) thunder and is deafened until the end of its "
            "next turn (DC 12 Con half damage and isn't deafened).",
            "test=con dn=12 damage=2d8thunder half=True effect=cond +deafened until=end",
            False,
        ),
        (
            "Each creature near must succeed on a DC 15 DEX save or take 4 (1d8) force damage and "
            "be knocked prone. The moth then flies half its speed.",
            "test=dex dn=15 damage=1d8force effect=cond +prone",
            True,
        ),
        (
            "One target must succeed on a DC 11 Wisdom saving throw or be charmed for 1 minute. It "
            "can repeat the saving throw at the end of each of its turns, ending the effect on a "
            "success.",
            "test=wis dn=11 effect=cond +charmed for=1m until=pass",
            False,
        ),
        (
            "Each creature near makes a DC 9 Wisdom save. On a failure, it takes 3 (1d6) psychic "
            "damage. The lucky suffer just half of that.",
            "test=wis dn=9",
            True,
        ),
        ("The moth must succeed on a DC 10 Wisdom saving throw or be charmed by a lamp.", "", True),
    ],
)
def test_prose_is_played_as_far_as_it_is_plain(text, keys, noted):
    assert keys_of(text) == (keys, noted)


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("It makes three attacks: one with its horn and two with its claws.", "Horn,Claws,Claws"),
        ("One Horn and two Claw attacks, or it makes four Horn attacks.", "Horn,Claws,Claws"),
        ("The ram attacks twice with its horns.", "Horn,Horn"),
        ("It makes three attacks: one with its horn and two with its hooves.", None),
        ("It makes two melee attacks.", None),
        ("It makes one Horn attack against each creature in reach.", None),
    ],
)
def test_a_multiattack_is_played_only_if_all_of_it_is_counted(text, attacks):
    actions = [("Multiattack", text), ("Horn", HIT), ("Claws", HIT)]
    kit = Kit([Feature("action", *each) for each in actions])
    assert kit.abilities[0].get("attacks") == attacks


def test_a_spell_list_gives_slots_and_the_casters_numbers():
    text = (
        "The hermit is a 5th-level spellcaster (spell save DC 14, +6 to hit with spell attacks). "
        "Cantrips (at will): fire bolt, light\n3rd level (2 slots): fireball, fly"
    )
    kit = Kit([Feature("trait", "Spellcasting", text)])
    _, bolt, ball = kit.abilities
    assert (bolt["to-hit"], ball["dn"], kit.stats) == (6, 14, {"level": 5})
    assert kit.tallies == [{"name": "slot3", "max": 2, "per": "day"}]


def test_a_bad_entry_or_number_costs_only_itself():
    huge = {"name": "Slam", "desc": samples.BITE.replace("+5", "+500")}
    rows = [{"name": "Wisp"}, 7, samples.OPEN5E | {"strength": 99, "actions": [huge]}]
    game, reply = imported(json.dumps(rows))
    (who,) = game.session.encounter.combatants
    log = "\n".join(each.text for each in reply.entries)
    assert "'Wisp' was left out: It has no hit points" in log and "Entry 2 was left out" in log
    assert (who.stats.ac, who.weapons) == (14, ()) and "str was left out" in log
    assert any(each.name == "Slam" and "500" in each.note for each in who.abilities)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[" * 100_000, "nested too deeply"),
        ('{"name": "A", ', "not valid JSON"),
        ("Dear diary", "no creature"),
        ("```statblock\nhp: &a [1]\nac: *a\n```", "no aliases"),
        ("```statblock\nhp: " + "[" * 5_000 + "\n```", "20 levels"),
        ("```statblock\nmonster: Wolf\n```", "only points to 'Wolf'"),
        (json.dumps([{}] * 1_001), "to=roster"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, why):
    with pytest.raises(Refusal, match=why):
        imported(text)


def test_a_damaged_field_never_breaks_the_importer():
    chance = random.Random(5)
    context = ImportContext([], lambda keys: read_combatant(dict(keys), RULESET))

    def damaged(value):
        if chance.random() < 0.04:
            return chance.choice([None, 7, -1.5, "x", [], [[]], {}, {"value": []}, True])
        if isinstance(value, dict):
            return {k: damaged(v) for k, v in value.items()}
        return [damaged(each) for each in value] if isinstance(value, list) else value

    forms = (samples.FOUNDRY, samples.HERO, samples.IMPROVED_INITIATIVE, samples.FIVE_E_TOOLS)
    rows = [damaged(each) for each in (*forms, samples.OPEN5E) for _ in range(60)]
    entries, remarks = RULESET.importer(json.dumps(rows), context)
    assert len(entries) + sum(" was left out: It" in each for each in remarks) >= len(rows)
    assert len(entries) > 200


def test_to_roster_stores_them_and_replaces_no_pc():
    Game("add Ada hp=9 pc; keep Ada", ruleset="5e")
    rows = [samples.OPEN5E | {"name": name} for name in ("Ada", "Eel", "Eel", "Wolf")]
    game, reply = imported(json.dumps(rows), " to=roster")
    assert not game.session.encounter.combatants and "Stored 4" in " ".join(reply.messages)
    roster = Roster(RULESET)
    hit_points = {n: roster.combatant(n).stats.hp for n in ("Ada", "Ada (2)", "Eel (2)", "Wolf")}
    assert hit_points == {"Ada": 9, "Ada (2)": 45, "Eel (2)": 45, "Wolf": 45}


def test_a_broken_line_neither_starts_an_entry_nor_hides_one():
    more = "Wail. Wisdom Saving Throw:\nDC 12. Failure: It can't shift.\nHum. It hums.\n"
    game, _ = imported(samples.BOOK + more)
    *_, wail, hum = game.session.encounter.combatants[0].abilities
    assert (wail.name, wail.dn, hum.name) == ("Wail", 12, "Hum")
