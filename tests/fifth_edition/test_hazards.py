"""Each hazard, poison and contagion."""

import re

import pytest

from tests.fifth_edition.playing import exhaustion, hp, roll, table
from tracker.reports import players


@pytest.mark.parametrize(("con", "rounds"), [(3, 5), (10, 10), (14, 30)])
def test_how_long_a_breath_lasts(con, rounds):
    game = table(f"add A hp=9 con={con}; cond A +exhaustion; breath A; next {rounds}")
    assert exhaustion(game) == 1
    game.play("next 2")
    assert exhaustion(game) == 3
    game.play("end A breath")
    assert exhaustion(game) == 1


@pytest.mark.parametrize(("how", "levels"), [("", 0), ("airless", 1), ("choking", 6)])
def test_gills(how, levels):
    assert exhaustion(table(f"add A hp=9 con=8 breathes-water; breath A {how}; next 6")) == levels


def test_a_gulp_of_air_helps_the_choking():
    assert exhaustion(table("add A hp=9; breath A choking; next; breathe A; next 10")) == 0


@pytest.mark.parametrize(
    ("hazard", "first", "then", "dcs", "spared"),
    [
        ("cold", "1h", "1h", [10, 10], "resist=cold"),
        ("heat", "1h", "1h", [5, 6], "resist=fire"),
        ("heat", "1h", "1h", [5, 6], "immune=fire"),
        ("frigid", "13m", "1m", [10, 10], "resist=all"),
        ("deep", "1h", "1h", [10, 10], "swims"),
        ("hunger", "1d", "1d", [10, 10], "immune=exhaustion"),
    ],
)
def test_a_save_or_a_level(hazard, first, then, dcs, spared):
    game, asked = table(f"add A hp=9 con=12; add B hp=9 {spared}; {hazard} all"), []
    for time, answer in ((first, "fail"), (then, "pass")):
        game.play(f"wait {time}")
        asked.append(roll(game).needs)
        game.play(f"roll {answer}")
        assert not game.waiting
    assert (asked, exhaustion(game), exhaustion(game, "B")) == (dcs, 1, 0)


def test_armour_is_worse_in_the_heat():
    assert roll(table("add A hp=9; heat A dis; wait 1h")).edge == "dis"


@pytest.mark.parametrize(("hazard", "days"), [("thirst A", 2), ("hunger A none", 6)])
def test_no_rest_removes_the_levels_of_want(hazard, days):
    game = table(f"add A hp=9; cond A +exhaustion; {hazard}; wait {days}d")
    assert exhaustion(game) == 3
    game.play("long-rest A; long-rest A")
    assert exhaustion(game) == 2
    game.play(f"end A {hazard.split()[0]}; long-rest A")
    assert exhaustion(game) == 1


@pytest.mark.parametrize(("height", "dice"), [("10", 1), ("39ft", 3), ("500", 20)])
def test_the_dice_of_a_fall(height, dice):
    assert roll(table(f"add A hp=9; fall A {height}")).sides == (6,) * dice


def test_a_fall_that_does_no_harm_leaves_them_standing():
    game = table("add A hp=9 athletics=4; fall A 9; fall A 10 water; roll n11; roll 1")
    assert (hp(game), game.conditions("A")) == (9, set())
    game.play("fall A 10 water; roll n10; roll 1")
    assert (hp(game), game.conditions("A")) == (8, {"prone"})
    assert "in feet" in game.refusal("fall A 10m")


@pytest.mark.parametrize(
    ("name", "dc", "dice", "half", "conditions", "hours"),
    [
        ("assassin", 10, (1, 12), True, "poisoned", 24),
        ("othur", 13, (3, 6), False, "", 0),
        ("crawler", 13, None, False, "poisoned paralyzed", 1 / 60),
        ("ether", 15, None, False, "poisoned unconscious", 8),
        ("malice", 15, None, False, "poisoned blinded", 1),
        ("midnight", 17, (9, 6), True, "", 0),
        ("taggit", 13, None, False, "poisoned unconscious", 24),
        ("pale", 16, (1, 6), False, "poisoned", 0),
        ('"Purple Worm"', 21, (10, 6), True, "", 0),
        ("serpent-venom", 11, (3, 6), True, "", 0),
        ("spiders", 13, None, False, "poisoned", 1),
        ("torpor", 15, (4, 6), False, "poisoned", 4),
        ("truth", 11, None, False, "poisoned", 1),
        ("wyvern", 14, (7, 6), True, "", 0),
    ],
)
def test_each_poison(name, dc, dice, half, conditions, hours):
    passed, failed = (table(f"add A hp=99; poison A {name}; roll {n}") for n in (dc, dc - 1))
    assert bool(passed.waiting) == half
    if dice:
        assert roll(failed).sides == (dice[1],) * dice[0]
        failed.play(f"roll {dice[0]}")
    if half:
        passed.play(f"roll {dice[0]}")
    damage = dice[0] if dice and name != "torpor" else 0
    assert (hp(failed), hp(passed)) == (99 - damage, 99 - damage // 2 * half)
    assert (passed.conditions("A"), passed.hazards("A")) == (set(), [])
    held = [c for c in failed.encounter.combatants[0].body.conditions if c.name != "prone"]
    assert {c.name: c.left or 0 for c in held} == dict.fromkeys(conditions.split(), hours * 3600)


def test_a_bad_save_against_a_sting_brings_sleep_which_damage_ends():
    game = table("add A hp=99; poison A spider; roll 8")
    assert "unconscious" in game.conditions("A")
    game.play("hit A 1")
    assert game.conditions("A") == {"poisoned", "prone"}
    assert table("add A hp=9; poison A spider; roll 9").conditions("A") == {"poisoned"}


def test_what_comes_with_a_poison_goes_with_it():
    game = table("add A hp=9; add B hp=9 immune=poisoned; poison all crawler; roll 1; roll 1")
    assert (game.conditions("B"), game.hazards("B")) == (set(), [])
    for ending in ("cond A -poisoned", "next; roll fail; next; roll pass", "end A poison"):
        game.play(ending)
        assert (game.conditions("A"), game.hazards("A")) == (set(), [])
        game.play("poison A crawler; roll 1")
    game.play("option dice=auto; set A con-save=-20; next 10 force")
    assert (game.conditions("A"), game.hazards("A")) == (set(), [])


def test_fumes_burn_until_the_third_save():
    game = table("add A hp=99; poison A othur; roll 1; roll 3; next; roll pass; next; roll fail")
    game.play("roll 6; next; roll pass")
    assert (hp(game), game.hazards("A")) == (90, ["poison"])
    game.play("next; roll pass")
    assert not game.hazards("A")


def test_pale_tincture_keeps_its_damage_until_the_seventh_save():
    game = table("add A hp=99; poison A pale; roll 1; roll 3; wait 1d; roll fail; roll 4; hit A 5")
    game.play("heal A 2")
    assert hp(game) == 89
    game.play("long-rest A" + "; wait 1d; roll pass" * 6)
    assert (hp(game), game.conditions("A")) == (92, {"poisoned"})
    game.play("wait 1d; roll pass; heal A 9")
    assert (hp(game), game.conditions("A")) == (99, set())


@pytest.mark.parametrize(("name", "dc"), [("cackle", 10), ("sewer", 11), ("sight", 15)])
def test_a_save_avoids_a_contagion(name, dc):
    game = table(f"add A hp=9; disease A {name}")
    assert roll(game).needs == dc
    game.play("roll pass")
    assert not game.hazards("A")


def test_cackle_fever():
    game = table("add A hp=50; disease A cackle; roll 9; roll 2; wait 1d; hit A 1")
    assert exhaustion(game) == 0
    game.play("wait 1d; hit A 1psychic; hit A 1; roll 12; roll 7")
    assert (hp(game), game.conditions("A")) == (40, {"exhaustion", "incapacitated"})
    game.play("next; roll 13; long-rest A; roll 12" + "; long-rest A; roll 13" * 2)
    assert game.conditions("A") == {"exhaustion"}
    game.play("long-rest A; roll 13; disease A cackle")
    assert (exhaustion(game), game.hazards("A"), game.waiting) == (0, [], [])


def test_sewer_plague():
    game = table("add A hp=9/50; disease A sewer infected; roll 1; wait 2d; roll 10; long-rest A")
    game.play("short-rest A dice=1; roll 7")
    assert (hp(game), exhaustion(game)) == (12, 2)
    game.play("wait 2d; roll 11; roll 11")
    assert (exhaustion(game), game.hazards("A")) == (0, [])


def test_sight_rot_takes_three_days_of_ointment():
    game = table("add A hp=9; disease A sight; roll 14; wait 9d")
    for _ in range(3):
        assert game.conditions("A") == {"blinded"}
        game.play("ointment A; wait 23h")
        assert not game.conditions("A")
        game.play("wait 1h")
    assert (game.conditions("A"), game.hazards("A")) == (set(), [])


def test_a_wait_stops_when_a_player_character_drowns():
    game = table("add A hp=9 con=8 pc; ability A Pray self=stabilise; breath A; wait 10m")
    assert "dead" in game.conditions("A") and game.state["seconds"] == 11 * 6


def test_a_secret_fever_stays_secret_when_damage_sets_it_off():
    game = table("add A hp=50 pc; disease A cackle infected secret; roll 1; wait 1d")
    game.play("hit A 1; roll fail; roll 7; long-rest A; roll pass")
    told = " ".join(map(str, players.entries(game.encounter, game.log))).lower()
    assert "hp -7" in told and not re.search("cackle|save|incapac|exhaus", told)
