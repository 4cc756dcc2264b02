"""Conditions that change numbers, and tallies."""

import pytest

from tests.support import FUR, Game, asked
from tracker.reports import players

KAEL = "add Kael t=4 ar=2 ws=4 pc; add Ogre t=5 wounds=50; arm Kael Axe damage=9"


def stat(game, name):
    return game["Kael"]["stats"][name]


def test_different_conditions_add_up_and_the_same_one_does_not():
    game = Game(f"{KAEL}; cond Kael +a gives=armour+1; cond Kael +b gives=ar+2 for=2")
    game.play("cond Kael +b gives=ar+2 for=3")
    assert (stat(game, "armour"), stat(game, "resilience")) == (5, 10)


@pytest.mark.parametrize(
    ("gives", "name", "value"),
    [
        ("t+99", "toughness", 30),
        ("t-99", "toughness", 1),
        ("size=tiny", "defence", 4),
        ('"resilience+1 toughness+1"', "resilience", 9),
        ("immune+rad,prone", "immune", ["rad", "prone"]),
    ],
)
def test_a_stat_stays_in_range_and_formulas_follow_it(gives, name, value):
    assert stat(Game(f"{KAEL}; cond Kael +x gives={gives}"), name) == value


def test_a_die_becomes_the_nearest_one():
    game = Game("add Kael h=d8; cond Kael +x gives=health+9", FUR)
    assert (stat(game, "health"), stat(game, "stun")) == (12, 30)


def test_harm_is_cut_to_fit_a_maximum_that_falls_back_and_nobody_goes_down():
    game = Game(f"{KAEL}; cond Kael +huge gives=wounds+6 for=1; hit Kael 11w; set Kael note=x")
    assert game.track("Kael", "wounds") == "11/12"
    game.play("next")
    assert (game.track("Kael", "wounds"), game.conditions("Kael")) == ("6/6", {"wounded"})


def test_the_log_names_each_in_the_sum_that_it_changed():
    game = Game(f'{KAEL}; cond Kael +warded gives="armour+3 tests+1 attacks+2 damage+4"')
    assert "resilience 7 → 10, being warded" in game.play("hit Kael 9")
    assert "pool 4 + 1 warded" in game.play("test Kael toughness")
    assert "being" not in game.play("heal Kael 1w")
    game.play("option dice=all; attack Ogre by=Kael")
    assert asked(game).startswith("Weapon Skill 6d6")
    assert "damage + 4 warded" in game.play("roll pass")
    assert game.track("Ogre", "wounds") == "7/50"


def test_irradiated_fur_adds_dice():
    game = Game('add Kael h=d8; add Rat h=d4; cond Kael +x gives="tests+1d4 attacks-1"', FUR)
    game.play("option dice=all; rad Kael rads=9")
    assert "1d8+1d6+1d4" in asked(game)
    game.play("undo; attack Rat by=Kael")
    assert "2d6 -1" in game.waiting[0]
    game.play("undo")
    assert "no dice" in game.refusal("cond Kael +y gives=tests-1d4")


def test_odds_count_it_for_as_long_as_it_lasts():
    game = Game("add Kael t=1 wounds=1 pc; cond Kael +tough gives=wounds+5 for=3; bleed Kael")
    assert game.session.execute("odds Kael 4").odds["Kael"].down == (0, 0, 1, 1)


def test_a_tally_stays_in_range_and_an_effect_takes_the_affecteds_own():
    game = Game(f"{KAEL}; tally Ammo 9 max=3; tally ammo 1 of=Kael; tally xp +5")
    game.play('ability scene Drain effect="tally ammo -2"; use drain all')
    assert (game.state["tallies"], game["Kael"]["tallies"]) == ({"ammo": 1, "xp": 5}, {"ammo": 0})
    assert "Did you mean Ammo?" in game.refusal("tally amo -1")
    assert "one of the game's pools" in game.refusal("tally glory 1")
    game.play("tally xp drop")
    assert game.state["tallies"] == {"ammo": 1}


def test_the_players_see_their_own_tallies_and_the_partys_unless_secret():
    game = Game(f"{KAEL}; tally Food 2; tally Doom 1 secret; tally XP 5 of=all")
    assert players.board(game.session).pools == {"Glory": 0, "Food": 2}
    assert players.sheet(game.encounter, game.encounter.find("kael")).pools["XP"] == 5
