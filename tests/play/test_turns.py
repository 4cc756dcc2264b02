"""Turns, conditions that last until one, and ticks that wait for one."""

import pytest

from tests import deep_delve
from tests.storage.sittings import Sitting
from tests.support import FUR, Game, reopened
from tracker.play.history import History
from tracker.storage import opening

SIDES = "add Rat x2 t=2 wounds=30; add Kael t=4 wounds=30 pc; add Ilsa t=3 wounds=30 pc"


def turns(game, number):
    return [game.play("go") and game.state["turn"] for _ in range(number)]


def test_a_pc_goes_first_and_then_the_sides_take_turns():
    assert turns(Game(SIDES), 4) == ["Kael", "Rat 1", "Ilsa", "Rat 2"]


def test_a_game_that_says_nothing_gets_turns_in_list_order():
    game = Game(history=History.starting(opening.blank(deep_delve.RULESET, seed=1)))
    game.play("add A g=1; add B g=1; add C g=1 pc")
    assert turns(game, 3) == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("meanwhile", "coming"),
    [
        ("remove Kael", ["Rat 1", "Ilsa", "Rat 2"]),
        ("cond Kael +dead", ["Rat 1", "Ilsa", "Rat 2"]),
        ("move Kael 4; move r2 1", ["Rat 2", "Ilsa", "Rat 1"]),
        ("add Orm t=3 pc", ["Rat 1", "Ilsa", "Rat 2", "Orm"]),
        ("cond r1 +unconscious; cond Ilsa +dying", ["Rat 2", "Ilsa"]),
    ],
)
def test_nobody_loses_or_repeats_a_turn(meanwhile, coming):
    game = Game(f"{SIDES}; go; {meanwhile}")
    assert turns(game, len(coming)) == coming
    game.play("go")
    assert (game.state["turn"], game.state["round"]) == (None, 2)


def test_the_side_that_went_last_is_saved():
    Sitting.on("a.toml", f"{SIDES}; go; remove Kael").save("a.toml")
    assert turns(reopened("a.toml"), 1) == ["Rat 1"]


def test_the_start_of_a_turn_recalls_conditions_with_their_effects_and_the_note():
    game = Game(f'{SIDES}; set Kael note="owes Ilsa"; cond Kael +hindered=2 +cursed')
    assert "Kael: cursed · hindered 2 (+1 DN for each level) · owes Ilsa" in game.play("go")


@pytest.mark.parametrize(
    ("before", "given", "still", "then"),
    [
        ("", "until=start", "go Ilsa", "go Kael"),
        ("", "until=end", "go Kael", "go"),
        ("go Kael", "until=end", "next; go Kael", "go"),
        ("go Kael", "until=end", "go Ilsa; go Kael", "go"),
        ("go Kael; go", "until=start", "next; go Ilsa", "go Kael"),
        ("", "until=end", "go Ilsa", "next"),
        ("acted Ilsa", "until=start of=Ilsa", "remove Ilsa; next; go Kael; go", "next"),
        ("", "until=end of=Ilsa", "go Kael; go Ilsa", "go r1"),
    ],
)
def test_a_condition_lasts_until_a_turn(before, given, still, then):
    game = Game(f"{SIDES}; {before}; cond Kael +pinned {given}; {still}")
    assert "pinned" in game.conditions("Kael")
    game.play(then)
    assert "pinned" not in game.conditions("Kael")


HELD = f"{SIDES}; option ticks=turn"


def test_a_hazard_whose_time_is_up_makes_its_held_tick_and_a_new_one_waits():
    game = Game(f"{HELD}; bleed Kael for=1; next; bleed Ilsa; go Kael; go Ilsa; go r1")
    assert (game.track("Kael", "wounds"), game.hazards("Kael")) == ("1/30", [])
    assert game.track("Ilsa", "wounds") == "0/30"


def test_a_second_turn_brings_no_second_tick_and_wait_makes_those_still_held():
    game = Game(f"{HELD}; bleed pcs for=1; next; go Kael; go Kael; go r1; wait 1m")
    assert [game.track(each, "wounds") for each in ("Kael", "Ilsa")] == ["1/30", "1/30"]


def test_odds_count_the_held_tick():
    game = Game("option ticks=turn; add Kael t=4 wounds=2 pc; bleed Kael; next")
    assert game.session.execute("odds Kael 2").odds["Kael"].down == (0, 1)


def test_held_ticks_survive_a_save_and_wait_for_a_players_dice():
    sitting = Sitting.on("a.toml", f"{HELD}; set Kael manual; breath Kael; next; go Ilsa")
    sitting.save("a.toml")
    game = reopened("a.toml")
    assert game.encounter == sitting.encounter
    game.play("go Kael")
    assert (game.waiting, game.state["turn"]) == (["Kael: Breath: Toughness 4d6 vs DN 3"], "Ilsa")
    game.play("roll 3; undo")
    assert game.encounter == sitting.encounter


def test_someone_killed_by_their_held_tick_is_passed_by():
    game = Game("option ticks=turn; add Rat x2 t=1 wounds=1; hit r1 1w; ignite r1; next; go")
    assert game.conditions("Rat 1") >= {"dead"}
    assert turns(game, 1) == ["Rat 2"]


ROLLED = "option dice=all; add Fast h=d6; add Slow h=d6; init; roll 12; roll 2"


def test_a_newcomer_is_placed_by_their_score_once_turns_are_being_taken():
    game = Game(f"{ROLLED}; go; add Late h=d6; roll 7", FUR)
    assert [(each["name"], each["initiative"]) for each in game.state["combatants"]] == [
        ("Fast", 21),
        ("Late", 16),
        ("Slow", 11),
    ]


@pytest.mark.parametrize("command", ["go", "init Late"])
def test_before_that_they_roll_when_asked_or_at_the_first_turn(command):
    game = Game(f"{ROLLED}; add Late h=d6 intelligence=d12", FUR)
    assert (game.waiting, game.names[-1]) == ([], "Late")
    game.play(f"{command}; roll 12")
    assert game.names == ["Late", "Fast", "Slow"]
    assert game.state["turn"] == ("Late" if command == "go" else None)


def test_initiative_can_be_rolled_each_round_after_the_hazards():
    game = Game(f"{ROLLED}; option init=each-round; cold Slow freezing; roll 1; next", FUR)
    assert game.waiting == ["Slow: Cold: 1d4 stun"]
    game.play("roll 1; roll 2; roll 12")
    assert game.names == ["Slow", "Fast"]


def test_someone_who_is_out_cold_may_attack_with_a_remark():
    game = Game("add Rat h=d6; add Pip h=d6 pc; hit Rat 30s", FUR)
    assert "Rat is unconscious, and attacks even so" in game.play("attack Pip by=Rat")
    assert "even so" not in game.play("heal all all; attack Pip by=Rat")
