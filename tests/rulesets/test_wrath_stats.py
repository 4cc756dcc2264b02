"""Wrath & Glory: stats and their defaults."""

import pytest

from tests.support import Game


def table(script="", stats=""):
    return Game(f"add Kael t=4 pc {stats}; add Thug t=4 {stats}; {script}")


def test_only_toughness_is_needed():
    expected = {"willpower": 3, "strength": 3, "agility": 3, "tier": 1, "armour": 0, "mob": None}
    assert table()["Kael"]["stats"].items() >= expected.items()
    assert "toughness" in Game().refusal("add Nobody wil=3")


@pytest.mark.parametrize("toughness", ["0", "31", "-"])
def test_toughness_is_from_1_to_30(toughness):
    assert "toughness" in Game().refusal(f"add Kael t={toughness}")


@pytest.mark.parametrize(
    ("stat", "value"),
    [
        ("athletics", 7),
        ("survival", 5),
        ("conviction", 5),
        ("resilience", 7),
        ("wounds", 10),
        ("shock", 8),
    ],
)
def test_a_default_follows_its_inputs_and_a_typed_value_stays(stat, value):
    game = table(f"set Thug {stat}=20; set all s=7 wil=5 armor=2 tier=3")
    assert (game["Kael"]["stats"][stat], game["Thug"]["stats"][stat]) == (value, 20)


def test_a_number_sets_the_maximum_and_a_fraction_what_is_taken_too():
    game = table("hit all 1w; set Kael wounds=8; set Thug wounds=3/8")
    assert (game.track("Kael", "wounds"), game.track("Thug", "wounds")) == ("1/8", "3/8")


def test_the_tracks_start_at_0():
    game = table(stats="tier=2 shock=-")
    names = ("wounds", "shock", "injuries", "corruption", "members")
    assert [game.track("Kael", each) for each in names] == ["0/8", None, "0/3", "0", None]
