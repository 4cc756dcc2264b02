"""Damage, dying, concentration, traits and rests."""

import pytest

from tests.fifth_edition.playing import count, exhaustion, hp, roll, table


@pytest.mark.parametrize(
    ("before", "hit", "taken"),
    [
        ("set A resist=fire vulnerable=fire", "15fire half", 6),
        ("set A resist=fire", "3fire 3fire 5", 8),
        ("set A immune=fire vulnerable=all", "9fire 2", 4),
        ("set A resist=all", "7 7cold", 6),
        ("set A resist=cold; cond A +petrified", "7 7cold", 6),
        ("set A resist=slashing", "7 half", 3),
        ("set A resist=cold", "7 cold 2 fire", 5),
        ("temp A 4", "7", 3),
    ],
)
def test_how_a_hit_lands(before, hit, taken):
    assert hp(table(f"add A hp=50; {before}; hit A {hit}")) == 50 - taken


@pytest.mark.parametrize(
    ("commands", "state", "failures"),
    [
        ("hit A 19", "dying", 0),
        ("hit A 20", "dead", 0),
        ("hit A 10; hit A 1", "dying", 1),
        ("hit A 10; hit A 1 crit", "dying", 2),
        ("hit A 10; hit A 1 crit; hit A 1", "dead", 3),
        ("hit A 10; hit A 10", "dead", 0),
        ("hit A 10; hit A 0", "dying", 0),
        ("hit A 10; temp A 5; hit A 1", "dying", 1),
        ("hit A 10; hit A 1; stabilise A; roll 2", "stable", 0),
        ("hit A 10; stabilise A; roll 2; hit A 1", "dying", 1),
        ("hit A 10; cond A +exhaustion; next; roll 11", "dying", 1),
        ("hit A 10; cond A +blessed gives=saves+1d4; next; roll 8; roll 2", "dying", 0),
        ("hit A 10; set A failures=3", "dead", 3),
    ],
)
def test_at_zero(commands, state, failures):
    game = table(f"add A hp=10 pc; {commands}")
    assert game.conditions("A") & {"dying", "stable", "dead"} == {state}
    assert count(game, "failures") == failures


def test_healing_at_zero_leaves_another_sleep():
    game = table("add A hp=10 pc; cond A +unconscious; hit A 10; heal A 8")
    assert game.conditions("A") == {"unconscious", "prone"}


def test_drain_lowers_the_maximum_until_a_long_rest():
    game = table("add A hp=30 pc; hit A 2; hit A 4slashing 6necrotic drain=necrotic")
    assert (hp(game), game["A"]["stats"]["hp"]) == (18, 24)
    game.play("arm A Touch damage=1 drain; hit A 5 drain; heal A 99")
    assert hp(game) == 19
    game.play("long-rest A")
    assert hp(game) == 30
    game.play("ability scene Wither damage=30 drain; use wither A")
    assert "dead" in game.conditions("A")


@pytest.mark.parametrize(("hit", "dc"), [("1", 10), ("23", 11), ("30fire", 10), ("80", 30)])
def test_the_dc_to_keep_concentrating(hit, dc):
    game = table(f"add A hp=99 resist=fire; cond A +concentrating; hit A {hit}")
    assert roll(game).needs == dc


def test_no_damage_needs_no_save_and_a_second_spell_ends_the_first():
    game = table("add A hp=9 immune=fire; add B hp=9")
    game.play('ability A One sustained effect="cond +slowed"; use one B by=A; hit A 9fire')
    assert not game.waiting and game.conditions("B") == {"slowed"}
    game.play('ability A Two sustained effect="cond +hexed"; use two B by=A')
    assert game.conditions("B") == {"hexed"}


@pytest.mark.parametrize(
    ("before", "test", "answer", "taken"),
    [
        ("", "dex", "pass", 0),
        ("", "dex", "fail", 4),
        ("", "con", "pass", 4),
        ("cond A +incapacitated", "dex", "pass", 4),
    ],
)
def test_evasion(before, test, answer, taken):
    game = table(f"add A hp=20 evasion; ability scene X test={test} dc=9 damage=9 half; {before}")
    game.play(f"use X A; roll {answer}")
    assert hp(game) == 20 - taken


@pytest.mark.parametrize(("magic", "edge"), [("magic", "adv"), ("", "")])
def test_magic_resistance_holds_for_the_repeated_save_too(magic, edge):
    game = table("add A hp=9 magic-resistance; add B hp=9")
    game.play(f'ability B Hold sustained {magic} test=wis dc=9 effect="cond +slowed until=pass"')
    game.play("use hold A by=B")
    assert roll(game).edge == edge
    game.play("roll fail; next")
    assert roll(game).edge == edge


def test_legendary_counts_run_out_and_come_back():
    game = table("add A hp=50 legendary=3 legendary-resistance=1")
    game.play("test A dex dc=9 damage=10 half; roll fail; resist A; tally legendary 0 of=A")
    assert (hp(game), game["A"]["tallies"]) == (45, {"legendary": 0, "legendary-resistance": 0})
    game.play("next; test A wis dc=9; roll fail")
    assert "no legendary resistance left" in game.refusal("resist A")
    game.play("long-rest A")
    assert game["A"]["tallies"] == {"legendary": 3, "legendary-resistance": 1}


@pytest.mark.parametrize("hit", ["9 crit", "8 1radiant", "9; roll 13"])
def test_undead_fortitude_fails(hit):
    assert "dead" in table(f"add A hp=5 undead-fortitude; hit A {hit}").conditions("A")


def test_regeneration_stops_for_one_turn_and_alone_saves_nobody():
    game = table("add A hp=40 regen=5 regen-stop=acid; add B hp=9 regen=5; hit all 9acid; next")
    assert hp(game) == 31 and "dead" in game.conditions("B")
    game.play("next; hit A 999; hit A 999; next")
    assert (hp(game), count(game, "failures")) == (5, 0)


def test_exhaustion_stacks_and_the_sixth_level_kills():
    game = table("add A hp=9; cond A +exhaustion; cond A +exhaustion")
    assert exhaustion(game) == 2
    game.play("cond A +exhaustion=5")
    assert "dead" not in game.conditions("A")
    game.play("cond A +exhaustion")
    assert "dead" in game.conditions("A")


def test_an_immunity_keeps_a_condition_off_and_the_log_says_why():
    game = table("add A hp=9 immune=prone; add B hp=9; cond B +petrified")
    assert "immune to prone" in game.play("cond A +prone")
    assert "immune to poisoned" in game.play("cond B +poisoned")


@pytest.mark.parametrize(("con", "answer", "healed"), [(14, "7", 11), (4, "1 8", 6), (4, "3", 2)])
def test_a_short_rest_spends_hit_dice(con, answer, healed):
    game = table(f"add A hp=1/40 con={con} hit-dice=3d10; short-rest A dice=2; roll {answer}")
    assert hp(game) == 1 + healed
    game.play("short-rest A dice=2")
    assert roll(game).sides == (10,)


def test_a_long_rest_and_who_is_passed_over():
    game = table("add A hp=9/40 level=2; add B hp=9 pc; short-rest A dice=2; roll 2; temp A 5")
    said = game.play("cond A +exhaustion=2; hit B 9; long-rest all; short-rest B")
    assert (hp(game), count(game, "temp"), count(game, "dice-spent")) == (40, 0, 0)
    assert (exhaustion(game), hp(game, "B"), said.count("can't rest at 0")) == (1, 0, 2)


def test_the_end_of_a_fight_clears_what_is_fleeting():
    game = table("add A hp=9 pc; add B hp=9 pc; cond B +unconscious")
    game.play("cond A +prone +cover=2 +dodging +grappled +restrained +frightened +poisoned; finish")
    assert (game.conditions("A"), game.conditions("B")) == ({"poisoned"}, {"unconscious", "prone"})
