"""The log says what is true, with all that a player needs to check it."""

import pytest

from tests.support import FUR, Game

PIP = "option dice=all; add Pip health=d8 stun=90 pc"


def test_radiation_shows_its_root_and_how_a_miss_is_shared_out():
    said = Game(f"{PIP}; rad Pip rads=150", FUR).play("roll 2")
    assert "vs 12 (√150, rounded down), misses by 10" in said and "10 = 8 Stun + 2 for good" in said


def test_three_ones_in_a_row_are_only_pointed_out_to_the_gm():
    game = Game(f"{PIP}; rad Pip rads=100; roll 1 6; next; roll 1 6; next", FUR)
    assert "option cancer=in-a-row" in game.play("roll 1 6")
    assert not game.waiting and not game.conditions("Pip")
    *_, last = game.log
    assert last.told and "cancer" not in last.told


@pytest.mark.parametrize("line", ["fall A 5m", "radpoison A light bonus=-9", "bleed A; next"])
def test_a_fixed_mortal_wound_is_called_mortal(line):
    assert "1 Mortal Wound;" in Game("add A t=1 wounds=9 pc").play(line)


def test_a_gulp_of_air_promises_the_unconscious_only_what_it_gives():
    game = Game("add A t=2 pc; breath A; cond A +unconscious; next")
    said = game.play("breathe A")
    assert "dead in 2 Rounds" in said and "end their breath" in said and "air for" not in said
    game.play("next")
    assert "dead" not in game.conditions("A")
    game.play("next")
    assert "dead" in game.conditions("A")
    game.play("undo; end A breath; next 5")
    assert "dead" not in game.conditions("A")


def test_a_fur_attack_has_one_headline_for_the_attacker():
    game = Game("option dice=all; add Pip h=d4; add Rat h=d4; attack Rat by=Pip", FUR)
    game.play("roll 5; roll 9")
    (entry,) = (each for each in game.log if each.targets)
    assert entry.brief == "unarmed attack at Rat rolled 5"
    assert "2d6 = 5 (Strength + Agility)" in entry.text


@pytest.mark.parametrize("name", ["Chainsord", "chain"])
def test_a_weapon_named_nearly_as_another_is_pointed_out(name):
    game = Game("add A t=4; arm A Chainsword damage=5")
    assert "To change Chainsword" in game.refusal(f"arm A {name} ed=2")
    assert "has Chainsword too" in game.play(f"arm A {name} damage=6")


def test_a_key_that_does_nothing_is_pointed_out_and_a_plain_trait_is_not():
    game = Game('add A t=4; arm A "Bolt Pistol" damage=10')
    assert "'mortal=1d3' is kept, but changes" in game.play("arm A Axe damage=4 mortal=1d3")
    assert game.play('arm A "Bolt Rifle" damage=10 reliable') == "A: has Bolt Rifle (10, reliable)"
