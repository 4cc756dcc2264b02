"""Dice that are kept, subtracted or read as digits."""

import pickle
from collections import Counter
from itertools import product

import pytest

from tests.support import FUR, Game, asked
from tracker.api import CannotTell, Refusal, Total, dice

KAEL = "add Kael t=4 wounds=200 pc"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2d20kh1", "2d20kh1"),
        ("2D20KL", "2d20kl1"),
        ("4d6kh3 + 2", "4d6kh3+2"),
        ("2d6kh2", "2d6"),
        ("d20-d4-1", "1d20-1d4-1"),
        ("3-1d4+1d6", "1d6-1d4+3"),
        ("d66+10", "1d66+10"),
        ("d%", "1d100"),
    ],
)
def test_dice_are_written_as_they_are_read_again(typed, written):
    assert str(dice(typed)) == written
    assert dice(written) == dice(typed) == pickle.loads(pickle.dumps(dice(typed)))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d6kh3", "can't keep 3 of 2"),
        ("2d6kh0", "can't keep 0"),
        ("2d6k1", "neither dice"),
        ("5-1d4", "no dice to take"),
        ("501d66", "1 to 1,000 dice"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        dice(typed)


@pytest.mark.parametrize(
    ("typed", "worth"),
    [
        ("2d20kh1", max),
        ("3d8kl1", min),
        ("4d6kh3", lambda f: sum(f) - min(f)),
        ("5d4kl2", lambda f: sum(sorted(f)[:2])),
        ("1d20-2d4", lambda f: f[0] - f[1] - f[2]),
        ("2d6kh1-2d3kl1+1d4", lambda f: max(f[:2]) - min(f[2:4]) + f[4]),
        ("d66", lambda f: 10 * f[0] + f[1]),
        ("2d66kl1", lambda f: min(10 * f[0] + f[1], 10 * f[2] + f[3])),
    ],
)
def test_readings_and_chances_agree_with_every_throw(typed, worth):
    roll = Total.of(dice(typed), "x")
    throws = list(product(*(range(1, size + 1) for size in roll.sides)))
    assert [roll.read(each) for each in throws] == [worth(each) for each in throws]
    counted = Counter(map(worth, throws))
    assert dict(roll.outcomes()) == pytest.approx({n: c / len(throws) for n, c in counted.items()})


def test_the_chances_of_an_enormous_roll_are_given_up():
    with pytest.raises(CannotTell):
        Total.of(dice("200d1000kh100"), "x").outcomes()


@pytest.mark.parametrize(
    ("amount", "answer", "shown", "taken"),
    [
        ("4d6kh3", "6 2 3 5", "4d6kh3 (6 3 5, not 2) = 14", 14),
        ("2d20kl1+1", "7", "2d20kl1 = 7, + 1 = 8", 8),
        ("1d20-1d4", "12 3", "1d20-1d4 (12 − 3) = 9", 9),
        ("1d6-1d4", "-2", "1d6-1d4 = -2, so 0", 0),
        ("1d66", "34", "d66 = 34", 34),
        ("1d66", "3 4", "d66 = 34", 34),
        ("1d100", "00", "1d100 = 100", 100),
    ],
)
def test_a_player_answers_with_the_result_or_the_faces(amount, answer, shown, taken):
    game = Game(f"{KAEL}; option dice=all; hit Kael {amount}w")
    assert asked(game) == f"{shown.split()[0]} Wounds"
    assert shown in game.play(f"roll {answer}")
    assert game.track("Kael", "wounds") == f"{taken}/200"


def test_an_answer_that_the_dice_cannot_show_is_refused():
    game = Game(f"{KAEL}; option dice=all; hit Kael 2d20kh1w 1d66m")
    assert "comes to 1 to 20" in game.refusal("roll 21")
    game.play("roll 20")
    assert "two digits" in game.refusal("roll 17")


def test_plain_dice_unpack_as_a_pair_and_others_refuse_to():
    sides, bonus = dice("2d6+1")
    assert (sides, bonus) == ((6, 6), 1)
    for misread in (lambda d: d.sides, tuple):
        with pytest.raises(Refusal, match="all added up"):
            misread(dice("2d20kh1"))


def test_dice_that_join_a_check_are_refused_as_they_are_typed():
    game = Game("add Mallow health=d6", FUR)
    assert "all added up" in game.refusal(
        "poison Mallow destructive intensity=2d6 in=3 bonus=2d6kh1"
    )


def test_a_sign_changes_mixed_dice():
    game = Game(f"{KAEL}; arm Kael Sword damage=9 ed=2d3kh1; arm Kael Sword ed=+2d6")
    game.play("arm Kael Sword ed=-1d6")
    assert game["Kael"]["weapons"][0]["ed"] == "2d3kh1+1d6"
    assert "can't go down" in game.refusal("arm Kael Sword ed=-1d3")
