"""What a source lists is either read as listed, or named in the log."""

import pytest

from tests.rulesets.importing.sources import actor, imported, logged, read, stats

RAT = "Rat\nT: 3 | Wounds: 4\n"
TOTAL = {"combat.determination.total": 7}


def ability(name, **body):
    return {"type": "ability", "name": name, "system": body}


@pytest.mark.parametrize(
    "source",
    [
        actor(TOTAL),
        actor({"combat.determination": 7}),
        actor(items=[ability("Determination", description="<p>Spend 1 Ruin to roll 7d6.</p>")]),
        actor(items=[ability("Grit", abilityType="determination", effect="Roll [[/r 7d6]]")]),
        RAT + "Determination: 7",
    ],
)
def test_a_listed_determination_comes_before_the_formula(source):
    assert stats(source)["determination"] == 7


def test_an_item_of_an_unknown_type_is_named_and_plain_gear_is_not():
    items = [{"type": "relicBlade", "name": "Oath"}, {"type": "gear", "name": "Rope"}]
    log = logged(imported(actor(items=items)))
    assert "'Oath' is not read: its type 'relicBlade'" in log and "Rope" not in log


def test_a_total_that_foundry_itself_replaces_is_named():
    source = actor(TOTAL | {"settings.autoCalc.determination": True})
    assert stats(source)["determination"] == 4
    assert "stored as 7" in read(source)[1]


@pytest.mark.parametrize("kind", ["threat", "agent"])
def test_wounds_of_0_are_a_blank_and_not_1(kind):
    game = imported(actor({"combat.wounds.max": 0, "settings.autoCalc.wounds": False}, type=kind))
    assert game.track("Vex", "wounds") == "0/6" and "Max Wounds are 0" in logged(game)


@pytest.mark.parametrize("line", ["Mob: 10", "MOB SIZE 10", "Speed 6 | Mob 10", "Mob of 10"])
def test_a_mobs_size_is_read(line):
    assert imported(RAT + line).track("Rat", "members") == "0/10"
    assert read(RAT + line)[1] == ""


@pytest.mark.parametrize("line", ["Mob: 1", "Mob: -", "It may lead a mob of 10 rats into battle."])
def test_one_creature_is_no_mob(line):
    assert "mob" not in read(RAT + line)[0]


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("Immune to Radiation", ["rad", "radpoison"]),
        ("**Immunities:** Fire, extreme cold and Bleeding.", ["fire", "cold", "bleed"]),
        ("Speed 6 | Immune: drowning | Size Large", ["breath"]),
        ("Sealed: This Threat is immune to the On Fire Condition.", ["on-fire"]),
    ],
)
def test_immunities_are_read(line, kinds):
    assert read(RAT + line)[1] in ("", "Rat: abilities: 1 automated ('Sealed'), 0 left as notes")
    assert sorted(imported(RAT + line).encounter.combatants[0].stats.immune) == sorted(kinds)


@pytest.mark.parametrize(
    "line",
    [
        "Not immune to fire",
        "Its allies are immune to fire.",
        "Immune to fire and cold while submerged",
        "Immune to Flattery",
    ],
)
def test_an_immunity_that_cannot_be_applied_is_named(line):
    values, remarks = read(RAT + line)
    assert "immune" not in values and ("line 3" in remarks or "'flattery'" in remarks)


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("KEYWORDS: Beast", "line 3 was not used: 'KEYWORDS: Beast'"),
        ("Influence 3", "line 3 was not used: 'Influence 3'"),
        ("(Flyer)", "line 3 was not used: '(Flyer)'"),
        ("Speed 6 | Fly 12", "of line 3, 'fly 12' was not used"),
        ("Bite: 7 +1 ED / Range 1 | Regenerates", "line 3"),
        ("DETERMINATION: Spend 1 Ruin to roll 5d6.\nRegenerates", "line 4 was not used"),
    ],
)
def test_every_line_that_is_not_used_is_named(line, remark):
    assert remark in read(RAT + line)[1]


def test_a_long_story_is_counted_and_not_listed():
    remarks = read(RAT + "Once upon a time.\n" * 130)[1].splitlines()
    assert len(remarks) == 101 and "30 more lines" in remarks[-1]
