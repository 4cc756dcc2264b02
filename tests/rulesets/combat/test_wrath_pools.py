"""Wrath & Glory: Glory, Ruin and Wrath, and the verbs that change the last step."""

import re

import pytest

from tests.rulesets.combat.duel import dice, duel, harm, pools
from tests.support import Game


def test_the_pools_start_at_0_0_and_2_and_a_threat_has_none():
    game = duel()
    assert (game.state["pools"], game["Kael"]["pools"]) == ({"glory": 0, "ruin": 0}, {"wrath": 2})
    assert game["Brute"]["pools"] == {}


@pytest.mark.parametrize(
    ("script", "glory", "ruin"),
    [
        ("test Kael ws; roll 4!", 1, 0),
        ("test Kael ws; roll 2!", 1, 0),
        ("test Kael ws; roll 8x4", 0, 0),
        ("fire Kael dn=3; roll 6 2 2 2", 1, 0),
        ("attack Brute; roll 2!", 1, 0),
        ("attack Brute; roll 3; roll 6 6", 0, 0),
        ("hit Kael 9 det; roll 6 6 6 6", 0, 0),
        ("defend Kael; roll 6 6 6", 0, 0),
        ("test Brute tech; roll 2!", 0, 1),
        ("set Brute threat=adversary; test Brute tech; roll 4!", 0, 1),
        ("set Brute threat=troop; test Brute tech; roll 4!", 0, 0),
        ("fear Kael dn=3; roll fail", 0, 1),
        ("terror Kael dn=3; roll fail", 0, 1),
        ("corrupt Kael dn=3; roll fail", 0, 1),
        ("rad Kael dn=4 corruption=3; roll pass; roll fail", 0, 1),
        ("fear Kael dn=3; roll 2!", 1, 1),
        ("fear Kael dn=3; roll pass", 0, 0),
        ("fear Brute dn=3; roll fail", 0, 0),
        ("test Kael resolve; roll fail", 0, 0),
    ],
)
def test_what_gains_glory_and_ruin(script, glory, ruin):
    game = duel(script=script)
    assert (game.waiting, pools(game)) == ([], (glory, ruin, 2))


@pytest.mark.parametrize(("pcs", "glory", "ruin"), [(1, 6, 2), (4, 6, 8), (5, 7, 10)])
def test_gains_stop_at_a_cap_that_grows_with_the_party(pcs, glory, ruin):
    game = duel(script=f"add Ally x{pcs - 1} t=3 pc" if pcs > 1 else "")
    game.play(f"glory {glory - 1}; ruin {ruin - 1}")
    for _ in range(2):
        game.play("test Kael tech; roll 2!; test Brute tech; roll 2!")
        assert pools(game) == (glory, ruin, 2)


def test_without_a_party_ruin_stops_at_2():
    game = Game("option dice=all; add Brute t=4" + "; test Brute tech; roll 2!" * 3)
    assert game.state["pools"]["ruin"] == 2


@pytest.mark.parametrize(("place", "verb"), list(enumerate(["glory", "ruin", "wrath Kael"])))
def test_a_pool_is_set_and_changed_by_hand_past_its_cap_but_not_below_0(place, verb):
    game = duel()
    for word, expected in (("3", 3), ("+1", 4), ("-1", 3), ("+20", 23), ("0", 0)):
        game.play(f"{verb} {word}")
        assert pools(game)[place] == expected
    assert game.refusal(f"{verb} -1")


def test_a_gain_does_not_lower_a_pool_that_is_past_its_cap():
    assert pools(duel(script="glory 9; test Kael tech; roll 2!"))[0] == 9


def test_a_session_resets_all_three_and_a_respite_only_wrath():
    before = "add Ilsa x2 t=3 pc; glory 4; ruin 1; wrath Kael 0"
    assert pools(duel(script=f"{before}; session")) == (0, 3, 2)
    assert pools(duel(script=f"{before}; respite pcs")) == (4, 1, 2)


def test_glory_and_ruin_are_kept_with_a_group_that_has_a_pc():
    duel(script="glory 3; ruin 1; wrath Kael 1; keep pcs as=party; keep npcs as=foes")
    assert pools(Game("bring party")) == (3, 1, 1)
    assert Game("ruin 5; bring foes").state["pools"] == {"glory": 0, "ruin": 5}


def faces(text):
    """Those of the last Test of six dice that a log shows."""
    return [int(each) for each in re.findall(r"\[(\d)] (\d) (\d) (\d) (\d) (\d)", text)[-1]]


def test_a_reroll_throws_the_dice_that_show_1_to_3_but_not_a_wrath_die_on_1():
    changed = set()
    for seed in range(40):
        game = Game("add Kael t=6 pc", seed=seed)
        before = faces(game.play("test Kael toughness dn=12"))
        if all(face > 3 for face in before[1:]) and before[0] not in (2, 3):
            continue
        pairs = enumerate(zip(before, faces(game.play("reroll Kael")), strict=True))
        changed |= {(place == 0, old) for place, (old, new) in pairs if old != new}
    assert changed == {(True, 2), (True, 3), (False, 1), (False, 2), (False, 3)}


def test_a_reroll_replaces_the_result_and_costs_wrath():
    game = duel(script="attack Brute; roll 2; reroll Kael 5x1")
    assert dice(game) == 3
    game.play("roll 4")
    assert (harm(game), pools(game)) == ((6, 0), (0, 0, 1))
    game.play("undo")
    assert (harm(game), pools(game)) == ((0, 0), (0, 0, 2))


def test_a_reroll_waits_for_the_new_result_when_the_faces_are_not_known():
    game = duel(script="fear Kael dn=3; roll 1; reroll Kael")
    assert game.waiting
    game.play("roll 3")
    assert (game.conditions("Kael"), pools(game)) == (set(), (0, 0, 1))


def test_a_reroll_is_of_the_first_test_and_leaves_every_other_die():
    game = duel(script="rad all dn=4; roll Kael 0; roll Kael 2; roll Kael 5")
    game.play("roll Brute 0; roll Brute 3; roll Brute 6; reroll Kael 1")
    assert (harm(game, "Kael"), harm(game)) == ((2, 5), (3, 6))


def test_a_threats_reroll_costs_ruin():
    game = duel(script="ruin 2; fear Brute dn=3; roll 0; reroll Brute 3")
    assert (game.conditions("Brute"), pools(game)) == (set(), (0, 1, 2))


@pytest.mark.parametrize(
    ("script", "name", "left"),
    [
        ("wrath Kael 0; fear Kael dn=3; roll 0", "Kael", (0, 0, 0)),
        ("fear Brute dn=3; roll 0", "Brute", (0, 0, 2)),
        ("wrath Kael 1; fear Kael dn=3; roll 0; reroll Kael 1", "Kael", (0, 0, 0)),
    ],
)
def test_a_reroll_that_cannot_be_paid_for_needs_force(script, name, left):
    game = duel(script=script)
    assert "force" in game.refusal(f"reroll {name} 3")
    game.play(f"reroll {name} 3 force")
    assert (game.conditions(name), pools(game)) == (set(), left)


def test_a_second_reroll_needs_force_even_with_wrath_left():
    assert "force" in duel(script="test Kael ws; roll 0; reroll Kael 1").refusal("reroll Kael 3")


def test_there_is_no_reroll_without_a_test():
    assert "Kael" in duel(script="hit Kael 9 det; roll 0").refusal("reroll Kael 3")


def test_determination_can_follow_an_attack_whose_dice_stay():
    game = duel(script="go Brute; attack Kael damage=5; roll 2; roll 2")
    assert harm(game, "Kael") == (5, 0)
    game.play("det Kael")
    assert dice(game) == 4
    game.play("roll 3")
    assert (harm(game, "Kael"), pools(game)) == ((2, 3), (0, 0, 2))


def test_determination_after_the_blow_can_keep_a_pc_standing():
    game = duel(kael="wounds=3", script="hit Kael 9")
    assert "dying" in game.conditions("Kael")
    game.play("det Kael; roll 2")
    assert game.conditions("Kael") == {"wounded"}


@pytest.mark.parametrize(
    "script",
    [
        "hit Kael 2m",
        "hit Kael 5",
        "hit Brute 9",
        "hit Kael 9 det; roll 1",
        "hit Kael 9; det Kael; roll 1",
        "cond Kael +exhausted; hit Kael 9",
    ],
)
def test_det_is_refused_with_nothing_to_stop_or_a_second_time(script):
    assert "Kael" in duel(script=script).refusal("det Kael")


def test_det_stops_mortal_wounds_from_a_hazard_in_a_power_field():
    game = duel(kael="power-field", script="fall Kael 10; roll 3; det Kael; roll 3")
    assert harm(game, "Kael") == (1, 3)


@pytest.mark.parametrize(
    "script",
    ["hit Brute 9 det", "hit Brute 9; det Brute", "attack Brute det; roll 3; roll 2"],
)
@pytest.mark.parametrize(
    ("threat", "left"), [("troop", 1), ("elite", 1), ("adversary", 1), ("elite det-free", 2)]
)
def test_determination_costs_a_threat_1_ruin_unless_it_is_free(script, threat, left):
    game = duel(brute=f"threat={threat}", script=f"ruin 2; {script}; roll 1")
    assert (harm(game), pools(game)[1]) == ((3, 1), left)


def test_with_no_ruin_determination_is_still_rolled_with_a_remark():
    game = duel(script="hit Brute 9 det")
    assert "Ruin" in game.play("roll 1")
    assert (harm(game), pools(game)[1]) == ((3, 1), 0)


def test_a_shift_moves_to_glory_once():
    game = duel(script="test Kael ws; roll 9x3; shift Kael glory")
    assert pools(game) == (1, 0, 2)
    assert game.refusal("shift Kael glory")


def test_an_attack_loses_its_last_ed_for_a_shift_to_glory():
    game = duel(script="attack Brute; roll 7x2; roll 4 2 5 6")
    assert harm(game) == (6, 0)
    game.play("shift Kael glory")
    assert (harm(game), pools(game)) == ((4, 0), (1, 0, 2))


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ("test Kael ws; roll 4x2", "Kael"),
        ("test Kael ws dn=9; roll 8x4", "Kael"),
        ("test Brute 8; roll 9x3", "Brute"),
        ("attack Brute glory; roll 7x2; roll 0", "Kael"),
    ],
)
def test_only_a_pcs_spare_shift_can_go_to_glory(script, name):
    assert duel(script=script).refusal(f"shift {name} glory")


def test_fix_and_undo_take_back_what_a_roll_gained():
    game = duel(script="attack Brute; roll 2!; fix Kael 2")
    assert pools(game)[0] == 0
    game.play("undo")
    assert pools(game)[0] == 1
    game.play("undo")
    assert pools(game)[0] == 0


@pytest.mark.parametrize(
    ("script", "ed"),
    [
        ("roll 3; roll 2; reroll Kael 7x2", 4),
        ("roll 3; roll 2; fix Kael 7x2", 4),
        ("roll 7x2; roll 3; shift Kael glory", 3),
    ],
)
def test_a_called_ed_total_is_asked_for_again_when_the_number_of_ed_changes(script, ed):
    assert dice(duel(script=f"attack Brute; {script}")) == ed


def test_a_called_reroll_keeps_what_the_wrath_die_showed():
    assert pools(duel(script="test Kael ws; roll 2!; reroll Kael 5")) == (1, 0, 1)
    game = duel("heavy=5", "attack Brute; roll 1c; reroll Kael 2")
    assert game.conditions("Kael") == {"prone"}
