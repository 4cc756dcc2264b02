"""What a Foundry actor needs for a fight: derived stats, armour, conditions and effects."""

import pytest

from tests.rulesets.importing.sources import actor, armour, effect, imported, logged, stats
from tests.support import TESTS, Game

SHIELD = armour(2, traits=[{"name": "shield"}])
LINKED = {
    "strength": ["athletics"],
    "agility": ["ballisticSkill", "pilot", "stealth"],
    "initiative": ["weaponSkill"],
    "willpower": ["intimidation", "leadership", "psychicMastery", "survival"],
    "intellect": ["awareness", "investigation", "medicae", "scholar", "tech"],
    "fellowship": ["cunning", "deception", "insight", "persuasion"],
}


@pytest.mark.parametrize("attribute", LINKED)
def test_every_skill_is_its_parts_plus_its_attribute(attribute):
    fields = {f"attributes.{attribute}": {"rating": 4, "base": 2, "bonus": 1, "total": 30}}
    for number, skill in enumerate(LINKED[attribute]):
        fields[f"skills.{skill}"] = {"rating": number, "base": 1, "bonus": 1, "total": 30}
    found = {name.replace("-", ""): value for name, value in stats(actor(fields)).items()}
    assert found[attribute] == 7
    assert [found[each.lower()] for each in LINKED[attribute]] == [
        9 + number for number in range(len(LINKED[attribute]))
    ]


def hand_set(name, total):
    return {f"settings.autoCalc.{name}": False, f"combat.{name}": {"total": total, "bonus": 1}}


@pytest.mark.parametrize(
    ("fields", "items", "expected"),
    [
        ({"attributes.initiative.base": 5}, [], {"defence": 4}),
        ({"combat.defence.bonus": 2}, [], {"defence": 4}),
        ({"combat.defence.bonus": 1}, [SHIELD, SHIELD, armour(4)], {"defence": 7}),
        ({}, [armour(2, False, [{"name": "shield"}])], {"defence": 2}),
        ({"combat.defence.bonus": -5}, [], {"defence": 1}),
        ({"combat.defence.bonus": -5, "combat.size": "small"}, [], {"defence": 2}),
        ({"combat.defence.bonus": 1, "combat.size": "tiny"}, [], {"defence": 5}),
        ({"combat.size": "tiny"}, [], {"defence": 4, "size": "tiny"}),
        ({"attributes.initiative.base": 1, "combat.defence.bonus": 1}, [], {"defence": 1}),
        ({"combat.defence.bonus": 0, "combat.defense.bonus": 3}, [], {"defence": 2}),
        ({"combat.defence.bonus": 0, **hand_set("defense", 9)}, [], {"defence": 2}),
        ({"combat.defense.bonus": 3}, [], {"defence": 5}),
        ({}, [], {"resolve": 4, "determination": 4, "speed": 6, "size": "average"}),
        ({"combat.resolve.bonus": 2}, [], {"resolve": 6}),
        ({"combat.resolve.bonus": 2, "attributes.willpower.base": 1}, [], {"resolve": 3}),
        ({"combat.resolve.bonus": -9}, [], {"resolve": 1}),
        ({"combat.determination.bonus": "2"}, [], {"determination": 6}),
        ({"combat.determination.bonus": -9}, [], {"determination": 1}),
        ({"combat.determination.attribute": "willpower"}, [], {"determination": 5}),
        ({**hand_set("defence", 9), "combat.size": "tiny"}, [SHIELD], {"defence": 9}),
        (hand_set("resolve", 9), [], {"resolve": 9}),
        (hand_set("determination", 9), [], {"determination": 9}),
        ({"combat.size": "Huge", "combat.speed": "8"}, [], {"size": "huge", "speed": 8}),
        ({"combat.size": "", "combat.speed": None}, [], {"size": "average", "speed": 6}),
        ({}, [armour(2, traits=[{"name": "powerField"}])], {"power-field": True}),
        ({}, [armour(2, False, [{"name": "powerField"}])], {"power-field": False}),
        ({}, [armour(2, traits=[{"name": "powered", "rating": "3"}])], {"strength": 5}),
        ({}, [armour(2, traits=[{"name": "powered", "rating": 3}])], {"athletics": 6}),
        ({}, [armour(2, False, [{"name": "powered", "rating": 3}])], {"strength": 2}),
    ],
)
def test_a_fighter_is_worked_out_from_its_parts(fields, items, expected):
    game = imported(actor(fields, items=items))
    assert game["Vex"]["stats"].items() >= expected.items()
    assert len(game.log) == 1


@pytest.mark.parametrize("equipped", [True, False])
def test_invulnerable_armour_counts_while_it_is_worn(equipped):
    ward = armour(3, equipped)
    ward["system"]["invulnerable"] = True
    assert stats(actor(items=[ward, armour(4)]))["invulnerable"] is equipped


def test_an_agents_hand_set_wounds_and_shock_are_kept():
    fields = {"settings.autoCalc": {"wounds": False, "shock": False}}
    fields |= {"combat.wounds": {"value": 12, "max": 15}, "combat.shock": {"value": 9, "max": 11}}
    game = imported(actor(fields, type="agent"))
    assert (game.track("Vex", "wounds"), game.track("Vex", "shock")) == ("12/15", "9/11")


def test_older_exports_keep_the_switches_among_their_flags():
    flags = {"wrath-and-glory": {"autoCalc": {"resilience": False}}}
    assert stats(actor(flags=flags))["resilience"] == 20
    assert stats(actor({"settings.autoCalc.resilience": True}, flags=flags))["resilience"] == 5


def ranked(*letters):
    tiers = ("first", "second", "third", "fourth", "fifth")
    return actor({"bio.threat": dict(zip(tiers, letters, strict=False))})


@pytest.mark.parametrize(
    ("letters", "party", "threat"),
    [
        (["A", "E", "T"], "", "adversary"),
        (["MC", "E", "T"], "add Boss t=3 tier=3", "adversary"),
        (["A", "E", "T"], "add Al t=3 pc; add Bo t=3 tier=2 pc", "elite"),
        (["A", "A", "A", "A", "t"], "add Al t=3 tier=5 pc", "troop"),
        (["A", "T", "", "-"], "add Al t=3 tier=4 pc", "troop"),
        (["", None, "T", "A"], "", "troop"),
        (["A", "", "T"], "add Al t=3 tier=2 pc", "adversary"),
        (["", ""], "", "elite"),
    ],
)
def test_the_threat_level_is_the_one_for_the_partys_highest_tier(letters, party, threat):
    assert imported(ranked(*letters), party)["Vex"]["stats"]["threat"] == threat


def test_agents_in_the_same_file_are_of_the_party():
    agent = actor({"advances.tier": 3}, type="agent", name="Al")
    assert imported([ranked("A", "E", "T"), agent])["Vex"]["stats"]["threat"] == "troop"


def status(name, **more):
    return {"name": name.title(), "statuses": [name]} | more


def test_conditions_corruption_and_injuries_arrive():
    effects = [status("dying"), status("blinded", disabled=True)]
    effects += [status("wounded"), {"label": "Afraid", "flags": {"core": {"statusId": "fear"}}}]
    fields = {"corruption.current": 7, "advances.tier": 2}
    items = [{"type": "traumaticInjury"}] * 2 + [{"type": "memorableInjury"}]
    game = imported(actor(fields, type="agent", effects=effects, items=items))
    assert game.conditions("Vex") == {"dying", "prone", "fear"}
    assert (game.track("Vex", "corruption"), game.track("Vex", "injuries")) == ("7", "2/3")


def test_burning_and_bleeding_arrive_as_hazards_that_tick():
    game = imported(actor(effects=[status("onfire"), status("bleeding"), status("bleeding")]))
    assert (game.hazards("Vex"), game.conditions("Vex")) == (["on-fire", "bleed"], set())
    game.play("option dice=all; next; roll 2")
    assert game.track("Vex", "wounds") == "3/7"


def test_the_dead_arrive_dead_and_do_not_burn():
    game = imported(actor(effects=[status("onfire"), status("dead")]))
    assert (game.hazards("Vex"), game.conditions("Vex")) == ([], {"dead"})


@pytest.mark.parametrize(
    ("name", "change", "defence"),
    [
        ("restrained", -2, 4),
        ("vulnerable", -1, 5),
        ("vulnerable", -3, 3),
        ("all-out-attack", -2, 4),
        ("full-defence", 3, 9),
        ("halfCover", 1, 7),
        ("fullCover", 2, 8),
    ],
)
def test_a_condition_does_not_change_defence_twice(name, change, defence):
    marked = status(name) | effect("system.combat.defence.bonus", change)
    game = imported(actor({"combat.defence.bonus": 4}, effects=[marked]))
    assert (game["Vex"]["stats"]["defence"], len(game.log)) == (6, 1)
    game.play("option dice=all; add Al t=3; arm Al Gun damage=7 ranged; attack Vex by=Al")
    assert f"DN {defence}" in game.waiting[0]


@pytest.mark.parametrize("name", ["all-out-attack", "full-defence"])
def test_a_stance_ends_with_the_next_turn(name):
    game = imported(actor(effects=[status(name)]))
    assert game.conditions("Vex")
    game.play("go Vex; next")
    assert not game.conditions("Vex")


def test_a_conditions_other_changes_still_count():
    frenzied = status("frenzied") | effect("system.attributes.toughness.bonus", 1)
    game = imported(actor(effects=[frenzied]))
    assert (game["Vex"]["stats"]["toughness"], game.conditions("Vex")) == (5, {"frenzied"})


def test_the_strength_of_a_frenzy_counts_once_and_ends_with_it():
    frenzied = status("frenzied") | effect("system.attributes.strength.bonus", 1)
    game = imported(actor(effects=[frenzied]))
    assert (game["Vex"]["stats"]["strength"], game.conditions("Vex")) == (3, {"frenzied"})
    game.play("cond Vex -frenzied")
    assert game["Vex"]["stats"]["strength"] == 2


def newer(key, value, kind="add"):
    return {"name": "Stimm", "system": {"changes": [{"key": key, "type": kind, "value": value}]}}


TOUGHER = "system.attributes.toughness.bonus"


@pytest.mark.parametrize(
    ("change", "stat", "value"),
    [
        (newer(TOUGHER, "2"), "toughness", 6),
        (newer(TOUGHER, 1, "subtract"), "toughness", 3),
        (newer(TOUGHER, 2) | {"disabled": True}, "toughness", 4),
        (newer(TOUGHER, 2) | effect(TOUGHER, 2), "toughness", 6),
        (newer("system.skills.weaponSkill.bonus", 2), "weapon-skill", 6),
        (newer("system.combat.defence.bonus", 2), "defence", 4),
        (newer("system.combat.speed", 2), "speed", 7),
    ],
)
def test_the_effects_of_foundry_14_apply(change, stat, value):
    game = imported(actor({"skills.weaponSkill.rating": 1, "combat.speed": 5}, effects=[change]))
    assert game["Vex"]["stats"][stat] == value
    assert len(game.log) == 1


@pytest.mark.parametrize(
    ("item", "how", "toughness"),
    [
        ({"equipped": True}, {"transfer": True}, 6),
        ({}, {"transfer": True}, 6),
        ({"equipped": False}, {"transfer": True}, 4),
        ({"equipped": True}, {"transfer": False}, 4),
        ({"equipped": True}, {"transfer": True, "disabled": True}, 4),
        ({"equipped": True}, {"transfer": True, "system": {"transferData": {"type": "aura"}}}, 4),
    ],
)
def test_an_items_effects_count_when_it_is_in_use_and_they_transfer(item, how, toughness):
    gear = {"type": "gear", "system": item, "effects": [effect(TOUGHER, 2) | how]}
    assert stats(actor(items=[gear]))["toughness"] == toughness


def test_an_effect_that_foundry_copied_from_an_item_counts_once():
    own = effect(TOUGHER, 2) | {"label": "Plated", "transfer": True}
    gear = {"_id": "aB3", "type": "gear", "system": {"equipped": True}, "effects": [own]}
    copy = own | {"origin": "Actor.x9.Item.aB3"}
    assert stats(actor(items=[gear], effects=[copy]))["toughness"] == 6


@pytest.mark.parametrize(
    ("document", "line"),
    [
        (actor(effects=[newer(TOUGHER, 9, "override")]), "'Stimm', its 'override' change"),
        (actor(effects=[effect(TOUGHER, 9, mode=5)]), "its 'override' change"),
        (actor(effects=[effect(TOUGHER, 2, mode=1)]), "its 'multiply' change"),
        (actor(effects=[effect("pool.bonus", 2, mode=6)]), "'pool.bonus' is not applied"),
        (actor(effects=[newer("system.luck", 2)]), "its change to 'luck' is not applied"),
        (actor(effects=[newer("system.attributes.toughness.total", 2)]), "is not applied"),
        (actor(effects=[{"name": "Hex", "system": {"scriptData": [{}]}}]), "'Hex', its script"),
        (actor(effects=[{"name": "Hex"}]), "the effect 'Hex' is not applied"),
        (actor(items=[armour(0, traits=[{"name": "bulk", "rating": 2}])]), "applied: Bulk (2)"),
        (actor(items=[{"type": "talent", "name": "Sly"}]), "left as notes ('Sly')"),
        (actor({"bio.threat.first": "X"}), "bio.threat.first holds 'X'"),
        (actor({"combat.wounds.value": 30}), "Wounds 30/7 counts as 7/7"),
        (actor(items=[{"type": "traumaticInjury"}] * 3), "Injuries 3/2 counts as 2/2"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_whatever_is_not_applied_gets_a_line(document, line):
    game = imported(document)
    assert game["Vex"]["stats"]["toughness"] == 4
    assert line in logged(game)


def test_the_sample_agent_arrives_dying_with_her_own_maximum():
    game = Game(f"import {TESTS / 'imports' / 'agent-v14.json'}")
    assert (game.track("Odile Marsh", "wounds"), game.track("Odile Marsh", "shock")) == (
        "15/15",
        "1/5",
    )
    assert "dying" in game.conditions("Odile Marsh")
