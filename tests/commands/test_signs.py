"""`+N` and `-N` change what is there, for any key that can't be negative."""

import pytest

from tests.support import FUR, Game

KAEL = "add Kael t=4 ar=3 shock=40 pc; hit Kael 2w"


def status(game):
    return game["Kael"]["hazards"][-1]["status"]


@pytest.mark.parametrize(
    ("typed", "stat", "value"),
    [
        ("armour=+1", "armour", 4),
        ("ar=-2", "armour", 1),
        ("toughness=−1", "toughness", 3),
        ("resilience=+2", "resilience", 10),
        ("wounds=+2", "wounds", 8),
    ],
)
def test_a_stat(typed, stat, value):
    assert Game(f"{KAEL}; set Kael {typed}")["Kael"]["stats"][stat] == value


def test_harm_and_pools():
    game = Game(f"{KAEL}; set Kael wounds-taken=+3 wrath=-1")
    assert (game.track("Kael", "wounds"), game["Kael"]["pools"]) == ("5/6", {"wrath": 1})


def test_a_maximum_that_was_lowered_for_good_stays_lowered():
    game = Game("add Pip h=d8 stun=20; set Pip stun-lost=5; set Pip stun=+1", FUR)
    assert game.track("Pip", "stun") == "0/16"


def test_a_newcomer_starts_from_the_default():
    stats = Game("add Ogre t=+5 wounds=+2 wil=-1")["Ogre"]["stats"]
    assert (stats["toughness"], stats["wounds"], stats["willpower"]) == (5, 9, 2)


def test_a_hazard_now_and_at_a_later_stage():
    game = Game(f"{KAEL}; enter Kael @core; heat @core dn=3 for=9; heat @core dn=+2 for=+1")
    assert "DN 5" in status(game) and "ends in 10 rounds" in status(game)
    game.play("heat @core dn=-4 in=1; next")
    assert "DN 1" in status(game)


def test_dice_and_a_formula():
    game = Game(f"{KAEL}; arm Kael Axe damage=s+5 ed=2; arm Kael Axe damage=-1 ed=+1d3")
    (axe,) = game["Kael"]["weapons"]
    assert (axe["damage"], axe["ed"]) == ("s+4", "1d3+2")


def test_a_key_that_can_be_negative_takes_its_sign_as_typed():
    game = Game(f"{KAEL}; heat Kael dn=3 bonus=2; heat Kael bonus=-1")
    assert "with -1 die" in status(game)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set Kael toughness=-9", "toughness is 4, so it can't go down by 9"),
        ("set Kael wounds-taken=-3", "wounds-taken is 2"),
        ("set Kael mob=+1", "There is no mob"),
        ("rad Kael dn=+2", "no Radiation there"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(line, cause):
    assert cause in Game(KAEL).refusal(line)
