"""Which Test a reroll is for, and what its dice can come to."""

from itertools import product

import pytest

from rulesets.wrath_and_glory.dice_pools import Pool
from rulesets.wrath_and_glory.rethrow import Rethrow
from tests.support import Game

KAEL = "option dice=all; add Kael t=4 wounds=40 shock=40 pc"


def after(roll):
    return Game(f"{KAEL}; test Kael toughness dn=5; roll {roll}")


def test_a_reroll_stops_at_a_latest_test_that_has_no_dice_left():
    game = after("2 2 2 2")
    game.play("test Kael 2 dn=9; roll 1 5")
    assert "in 'test Kael 2 dn=9' with dice to throw again" in game.refusal("reroll Kael")
    assert "rerolled" in game.play("reroll Kael 3 step=3")


def test_a_shift_stops_at_a_latest_test_that_has_none():
    game = Game(f"{KAEL}; test Kael t dn=1; roll 4 6 6 2; test Kael t dn=9; roll 2")
    assert "add step=" in game.refusal("shift Kael")


def test_after_several_rounds_a_reroll_takes_the_last_rounds_test_and_names_it():
    game = Game(f"{KAEL}; hazard Kael Gas test=toughness dn=3 damage=1s; roll 0")
    game.play("next 3; roll 0; roll 1; roll 2")
    assert [each.command for each in game.session.offers()] == ["reroll Kael test=3"]
    said = game.play("reroll Kael 4")
    assert "Gas: Toughness 4d6 vs DN 3 (test=3 of 3)" in said
    assert "2 Icons vs DN 3, fails (table dice); Wrath 2 → 1" in said


def test_a_last_round_without_dice_is_not_passed_over():
    game = Game(f"{KAEL}; hazard Kael Gas test=toughness dn=9 damage=1s; roll 0")
    game.play("next 2; roll 0; roll 1 4 4 4")
    assert "add test=" in game.refusal("reroll Kael 4")
    assert "rerolled" in game.play("reroll Kael 4 test=1")


@pytest.mark.parametrize(
    ("first", "answer", "why"),
    [
        ("2", "1", "keeps the 2 Icons"),
        ("pass", "fail", "keeps the 5 Icons"),
        ("2 4 4 2", "2 2 2 4", "keeps the 2 Icons"),
        ("1 4 2 2", "4 4 4 4", "Wrath die keeps its 1"),
        ("1c", "4 4 4 4", "Wrath die keeps its 1"),
        ("1c", "4!", "Wrath die keeps its 1"),
        ("2!", "4c", "Wrath die keeps its 6"),
        ("4 2 2 2", "4!", "Wrath die keeps its 4"),
        ("5 2 2 2", "4c", "Wrath die keeps its 5"),
        ("2 6 2 2", "4 4 4 4", "A 6 isn't thrown again"),
        ("4 4 4 2", "6", "can't show 6 Icons"),
        ("1c", "7", "can't show 7 Icons"),
    ],
)
def test_a_reroll_that_the_dice_cannot_show_is_refused(first, answer, why):
    assert why in after(first).refusal(f"reroll Kael {answer}")


def test_fail_keeps_the_icons_and_the_wrath_die():
    assert "rerolled, Toughness 4d6 = 2 Icons vs DN 5, fails, Complication" in after("2c").play(
        "reroll Kael fail"
    )


@pytest.mark.parametrize("wrath", [1, 2])
def test_a_called_reroll_is_accepted_just_when_some_throw_gives_it(wrath):
    pool = Pool("Test", (6, 6, 6), True, wrath, 3)
    throws = list(product((1, 2, 4, 6), repeat=3))

    def word(icons):
        return f"{icons.number}x{icons.sixes}" + "c" * icons.complication + "!" * icons.critical

    for old in throws:
        second = Rethrow.of(pool, pool.read(old))
        possible = {word(second.read(new)) for new in throws}
        assert all(word(second.answer(each)[0]) == each for each in possible), old
        called = {word(pool.read(new)) for new in throws}
        read = {word(second.answer(each)[0]) for each in called if second.still_fits(each, 3)}
        # A Critical that the sixes imply needn't be claimed.
        assert {each.strip("!") for each in read} == {each.strip("!") for each in possible}, old


def test_a_rerolls_follow_up_offers_only_sixes_that_fit():
    pool = Pool("Test", (6,) * 6, True, 1, 1, uses_shifts=True)
    second = Rethrow.of(pool, pool.read([4, 6, 4, 2, 2, 2]))
    assert second.follow_up("6").options == (("1", "6x1"), ("2", "6x2"))
    assert second.follow_up("5") is None


@pytest.mark.parametrize("change", ["fix Kael 4", "reroll Kael 4"])
def test_undo_names_the_change_that_it_takes_back(change):
    game = after("2")
    game.play(change)
    assert game.play("undo; redo") == f"Undid '{change}'\nRedid '{change}'"
