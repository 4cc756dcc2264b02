"""Actors exported from Foundry VTT."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rulesets.importing.sources import FIELDS, actor, armour, effect, imported, logged, stats
from tests.support import TESTS, Game
from tracker.core.errors import Refusal


@pytest.mark.parametrize("body", ["system", "data"])
@pytest.mark.parametrize(
    ("fields", "stat", "value"),
    [
        ({}, "toughness", 4),
        ({"attributes.toughness.rating": 2, "attributes.toughness.bonus": -1}, "toughness", 5),
        ({"attributes.toughness.rating": None, "attributes.toughness.bonus": ""}, "toughness", 4),
        ({"attributes.toughness.rating": " 2 ", "attributes.toughness.bonus": 1.0}, "toughness", 7),
        ({"attributes.strength.base": 0}, "strength", 0),
        ({"attributes.strength.bonus": -5}, "strength", 0),
        ({"attributes.strength": None}, "athletics", 4),
        ({}, "athletics", 3),
        ({"skills.athletics.attribute": "Toughness", "skills.athletics.bonus": 2}, "athletics", 7),
        ({"skills.athletics.attribute": None}, "athletics", 3),
        ({}, "survival", 5),
        ({}, "resilience", 5),
        ({"combat.resilience.bonus": 2}, "resilience", 7),
        ({"combat.resilience": None, "combat.resilence.bonus": 2}, "resilience", 7),
        ({"combat.resilience.bonus": 2, "combat.resilence.bonus": 2}, "resilience", 7),
        ({"settings.autoCalc.resilience": False}, "resilience", 20),
        ({"settings.autoCalc.resilience": False, "combat.resilence.total": 20}, "resilience", 20),
        ({"settings.autoCalc.resilience": True}, "resilience", 5),
        ({"combat.conviction.bonus": "1"}, "conviction", 6),
        ({"settings.autoCalc.conviction": False}, "conviction", 12),
        ({"combat.wounds.bonus": 5}, "wounds", 7),
        ({"combat.wounds.max": 0}, "wounds", 6),
        ({"combat.wounds": None}, "wounds", 6),
        ({}, "shock", 3),
        *(({"combat.shock.max": nothing}, "shock", None) for nothing in (0, None, "-", "–", "")),
        *(({"mob": alone}, "mob", None) for alone in (None, 0, 1, {"value": None})),
        *(({"mob": many}, "mob", 5) for many in (5, "5", {"value": 5})),
    ],
)
def test_a_threat_is_worked_out_from_its_parts(body, fields, stat, value):
    game = imported(actor(fields, body=body))
    assert game["Vex"]["stats"][stat] == value
    assert "counts as 0" not in logged(game)


def test_an_agent_is_a_pc_whose_maximums_come_from_the_formulas():
    fields = {"advances.tier": 3, "combat.wounds.bonus": 1, "combat.wounds.value": 2}
    game = imported(actor(fields | {"combat.shock.value": "4"}, type="agent"))
    assert game["Vex"]["pc"]
    assert (game.track("Vex", "wounds"), game.track("Vex", "shock")) == ("2/11", "4/8")


def test_an_agent_without_bonuses_follows_later_edits():
    game = imported(actor(type="agent"))
    game.play("set Vex tier=2")
    assert (game.track("Vex", "wounds"), game.track("Vex", "shock")) == ("0/8", "0/7")


@pytest.mark.parametrize(("taken", "shown"), [(3, "3/7"), (30, "7/7"), (-2, "0/7"), (None, "0/7")])
def test_what_is_taken_stays_on_its_track(taken, shown):
    assert imported(actor({"combat.wounds.value": taken})).track("Vex", "wounds") == shown


@pytest.mark.parametrize(
    ("items", "rating"),
    [
        ([armour(3), armour("4", body="data"), armour(6, False), armour(7, "false")], 4),
        ([armour(2), armour(3, traits=[{"name": "shield"}])], 5),
        ([armour(1, traits={"list": [{"name": "shield"}]})] * 2, 2),
        ([armour(None), armour(5) | {"type": "weapon"}, None], 0),
    ],
)
def test_armour_is_the_best_suit_worn_plus_each_shield(items, rating):
    read = stats(actor(items=items))
    assert (read["armour"], read["resilience"]) == (rating, 5 + rating)


@pytest.mark.parametrize(
    ("change", "resilience"),
    [
        (effect("system.attributes.toughness.bonus", "+2"), 7),
        (effect("data.attributes.toughness.rating", -1, mode="2"), 4),
        (effect("system.attributes.toughness.base", 1.0, mode=2.0), 6),
        (effect("data.combat.resilence.bonus", "1"), 6),
        (effect("system.attributes.toughness.bonus", 2, disabled=True), 5),
        (effect("system.attributes.toughness.bonus", 2, mode=5), 5),
        (effect("system.combat.speed", "Infinity"), 5),
    ],
)
def test_effects_that_add_apply_before_anything_is_derived(change, resilience):
    assert stats(actor(effects=[change]))["resilience"] == resilience


def test_a_formula_counts_as_nothing_and_the_log_says_so():
    game = imported(actor(effects=[effect("system.attributes.toughness.bonus", "@rank")]))
    assert game["Vex"]["stats"]["toughness"] == 4
    assert "attributes.toughness.bonus holds '@rank', which counts as 0" in logged(game)


def test_an_array_comes_in_one_step_without_what_cannot_fight():
    blank = actor({"attributes.toughness.base": 0}, name="Blank")
    odd = '‘Old’ Ma-Kettle, “the "Saint"” Jr.'
    game = imported([actor(), actor(name="Truck", type="vehicle"), blank, actor(name=odd), actor()])
    assert game.names == ["Vex", odd, "Vex 2"]
    assert "Skipped: 'Truck' is a 'vehicle'" in logged(game)
    assert "Skipped: 'Blank' has no Toughness" in logged(game)
    game.play("undo")
    assert game.names == []


@pytest.mark.parametrize(
    ("bad", "line"),
    [
        (3, "Entry 2 is not a Foundry actor"),
        ({"name": "Half"}, "Entry 2 is not a Foundry actor"),
        (actor({"attributes.toughness.base": 31}, name="Big"), "'Big': toughness must be at most"),
        (actor({"attributes.toughness.base": float("nan")}, name="Odd"), "'Odd' has no Toughness"),
        (actor(name=" "), "name can't be empty"),
        (actor(name="x" * 300), "at most 200 characters"),
    ],
)
def test_a_bad_actor_is_skipped_with_a_line_and_the_others_arrive(bad, line):
    game = imported([actor(), bad, actor(name="Last")])
    assert game.names == ["Vex", "Last"]
    (skipped,) = (each for each in logged(game).splitlines() if "Skipped" in each)
    assert line in skipped


@pytest.mark.parametrize("nothing", [float("nan"), "NaN", None])
def test_nan_and_null_are_0_without_a_remark(nothing):
    paths = ("attributes.toughness.bonus", "combat.shock.max", "combat.defence.bonus", "mob")
    game = imported(actor(dict.fromkeys(paths, nothing)))
    expected = {"toughness": 4, "shock": None, "defence": 2, "mob": None}
    assert game["Vex"]["stats"].items() >= expected.items()
    assert len(game.log) == 1


@pytest.mark.parametrize(
    ("fields", "stat", "default"),
    [
        ({"combat.size": "colossal"}, "size", "average"),
        ({"combat.speed": -4}, "speed", 6),
        ({"skills.tech.rating": 5000}, "tech", 3),
        ({"attributes.willpower.base": 5000}, "willpower", 3),
        ({"combat.wounds.max": 10**7}, "wounds", 6),
    ],
)
def test_a_bad_field_is_left_out_with_a_line_and_the_rest_arrives(fields, stat, default):
    game = imported(actor(fields | {"combat.wounds.value": 2}, items=[armour(3)]))
    assert game["Vex"]["stats"].items() >= {stat: default, "armour": 3, "shock": 3}.items()
    assert game["Vex"]["tracks"]["wounds"]["taken"] == 2
    assert f"{stat} was left out" in logged(game)


def with_toughness(text):
    return json.dumps(actor({"attributes.toughness.base": "?"})).replace('"?"', text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(actor(type="vehicle")), "not a threat or an agent"),
        (json.dumps(actor({"attributes.toughness": None})), "no Toughness"),
        (json.dumps([actor({"attributes.toughness.base": 31}, name="Big")]), "'Big': toughness"),
        (json.dumps(actor(name=" ")), "name can't be empty"),
        ("// exported\n" + json.dumps(actor()), "damaged or cut short, at line 1"),
        ('{"version": 3}', "not a Foundry actor"),
        ("[1, 2]", "not a Foundry actor"),
        ("[]", "no actors"),
        *((with_toughness(each), "has no Toughness.") for each in ("NaN", '"nan"')),
        *((with_toughness(each), "toughness.base holds") for each in ("1e999", '"1e999"')),
        (with_toughness("9" * 6000), "far too long"),
        (with_toughness(f'"{"9" * 6000}"'), "toughness.base holds"),
        (with_toughness("[" * 400 + "]" * 400), "no Toughness"),
        ("[" * 200_000, "nested too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    Path("actor.json").write_text(text, "utf-8")
    assert cause in Game().refusal("import actor.json")


def test_a_file_cut_short_anywhere_is_refused():
    text = (TESTS / "imports" / "agent.json").read_text("utf-8").strip()
    for length in range(1, len(text), 37):
        assert "cut short" in Game().refusal(f"import\n{text[:length]}")


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("value"), inner),
    max_leaves=3,
)
PATHS = st.sampled_from(
    [
        *FIELDS,
        *("mob", "advances.tier", "combat", "combat.shock.value", "skills", "combat.size"),
        *("combat.speed", "bio.threat.first", "corruption.current", "settings.autoCalc"),
    ]
)


@settings(max_examples=80)
@given(st.dictionaries(PATHS, JUNK, max_size=3), JUNK, st.sampled_from(["threat", "agent"]))
def test_no_actor_breaks_the_reader(fields, junk, kind):
    items, effects = [junk, armour(junk, traits=junk)], [junk, effect(junk, junk)]
    parts = dict.fromkeys(("damage", "ed", "ap", "salvo", "category", "attack", "upgrades"), junk)
    traits = [junk, dict.fromkeys(("name", "rating", "display"), junk)]
    items.append({"type": "weapon", "name": junk, "system": parts | {"traits": traits}})
    effects.append({"name": junk, "statuses": [junk], "system": {"changes": [junk]}})
    document = actor(fields, type=kind, items=items, effects=effects)
    game, message = Game(), ""
    try:
        game.session.execute(f"import\n{json.dumps(document)}")
    except Refusal as refused:
        message = str(refused)
    assert "importer failed" not in message
    assert len(game.names) == (not message)
    assert not message or "toughness" in message.lower()
