"""Giving a turn to someone else, and turns in a past that has changed."""

import pytest

from tests.support import Game

PARTY = "add Ysolde t=3 pc; add Quill t=3 pc; add Ogre t=4"
LATE = (
    "add Kael t=4 ws=5 pc manual; add Ogre t=4 wounds=2 def=3; {} arm Kael Blade damage=12;"
    "go; attack Ogre; roll 4 2 2 2 2; go"
)


def turn(game):
    who = game.encounter.find(game.encounter.turn)
    return who and who.name


@pytest.mark.parametrize("between", ["", "note hm", "before 3 note hm", "go Ogre instead"])
def test_instead_leaves_the_first_still_to_act(between):
    game = Game(f"{PARTY}; go; {between}; go Quill instead")
    assert (turn(game), game["Ysolde"]["acted"], game["Ogre"]["acted"]) == ("Quill", False, False)


def test_instead_twice_after_another_step_marks_nobody():
    game = Game(f"{PARTY}; go; note hm; go Ogre instead; go Quill instead")
    assert not any(each.acted for each in game.encounter.combatants)


def test_a_turn_that_nobody_took_ends_nothing_and_the_one_before_stays_ended():
    game = Game(f"{PARTY}; cond Ysolde +pinned until=start; go Ogre; go")
    assert not game.conditions("Ysolde")
    game.play("go Quill instead")
    assert game.conditions("Ysolde") == {"pinned"} and game["Ogre"]["acted"]
    assert game.play("undo") == "Undid 'go Quill instead'" and turn(game) == "Ysolde"


def test_instead_with_no_turn_in_progress_is_a_plain_go():
    game = Game(f"{PARTY}; go Quill instead")
    assert turn(game) == "Quill"
    assert "already" in game.refusal("go Quill instead")


def test_a_bare_go_chooses_again_and_nobody_goes_twice():
    game = Game(LATE.format("add Rat t=1; add Bat t=1;") + "; go; reroll Kael 4 4 4 4 2")
    assert "dead" in game.conditions("Ogre")
    assert (turn(game), game["Rat"]["acted"]) == ("Rat", False)


@pytest.mark.parametrize(("then", "round"), [("", 1), ("go", 2)])
def test_choosing_again_never_adds_a_round(then, round):
    game = Game(LATE.format("") + f"; {then}; reroll Kael 4 4 4 4 2 step=5")
    assert (turn(game), game.encounter.round) == (None, round)


def test_instead_still_waits_for_the_dice_of_whoever_now_goes():
    game = Game(f"{PARTY}; option ticks=turn; set pcs manual; breath pcs; next; go; roll rest")
    game.play("go Quill instead")
    assert [each.who.name for each in game.session.waiting] == ["Quill"]
