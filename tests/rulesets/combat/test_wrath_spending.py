"""Glory, Wrath and Ruin spent after the dice, and what is offered."""

import pytest

from tests.rulesets.combat.duel import dice, duel, harm, pools
from tests.support import Game


def offers(game):
    return {each.command: each.label for each in game.session.offers()}


def test_glory_adds_dice_once_and_they_can_shift():
    game = duel(script="glory 3; attack Brute; roll 2; spend Kael 2 dice")
    assert dice(game) == 2
    assert "at most 4" in game.refusal("roll 5")
    game.play("roll 4")
    assert dice(game) == 3  # 6 Icons against DN 3 leave one 6 to shift
    game.play("roll 0")
    assert (harm(game), pools(game)[0]) == ((2, 0), 1)
    assert "already" in game.refusal("spend Kael 1 dice")


def test_a_reroll_leaves_the_glory_dice_as_they_fell():
    game = duel(script="glory 2; test Kael 2 dn=4; roll 2 4; spend Kael 2 dice; roll 3 4")
    assert "Glory dice 3 4 = 1 Icon, making 4 Icons" in game.play("reroll Kael 6 4")


def test_glory_adds_damage_point_by_point():
    game = duel(script="glory 3; attack Brute; roll 3; roll 0; spend Kael damage")
    game.play("spend Kael 1 damage")
    assert (harm(game)[0], pools(game)[0]) == (4, 1)
    assert "has 1 Glory" in game.refusal("spend Kael 2 damage")
    game.play("spend Kael 2 damage force")
    assert (harm(game)[0], pools(game)[0]) == (6, 0)


@pytest.mark.parametrize(
    ("script", "command", "cause"),
    [
        ("glory 2; attack Brute; roll 0", "spend Kael 1 damage", "no hit"),
        ("glory 2; attack Brute; roll 3; roll 0", "spend Kael 1 critical", "no Critical"),
        (
            "glory 2; attack Brute; roll 3; roll 0; test Kael 3; roll 1",
            "spend Kael damage",
            "no hit",
        ),
        ("glory 2; test Brute 3; roll 1", "spend Brute 1 dice", "as a pc"),
        ("test Kael 3; roll 1; glory +1", "spend Kael 1 dice", "at that roll"),
    ],
)
def test_glory_is_refused_where_it_buys_nothing(script, command, cause):
    assert cause in duel(script=script).refusal(command)


@pytest.mark.parametrize("d66", [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)])
def test_glory_worsens_a_critical_hit_by_its_row(d66):
    game = duel(script=f"glory 2; attack Brute; roll 3!; roll 0; roll {d66}")
    if game.waiting:
        game.play("roll")
    wounds, shock = harm(game)
    said = game.play("spend Kael 2 critical")
    if 51 <= d66 <= 53:
        expected, more = "4 Shock", (0, 4)
    elif 31 <= d66 <= 45 or 61 <= d66 <= 63 or d66 == 66:
        expected, more = "2 Mortal Wounds", (2, 0)
    else:
        expected, more = "2 Wounds", (2, 0)
    assert f"Glory adds {expected}" in said
    assert harm(game) == (wounds + more[0], shock + more[1])


def test_all_that_the_rules_allow_is_offered_and_each_offer_works():
    script = "glory 1; ruin 1; attack Brute; roll 7x2!; roll 0; roll 31"
    assert offers(duel(script=script)) == {
        "reroll Kael": "Reroll",
        "spend Kael 1 dice": "Glory: +1 die",
        "shift Kael": "Shift to Glory",
        "spend Kael 1 damage": "Glory: +1 dmg",
        "spend Kael 1 critical": "Glory: +Crit",
        "det Brute": "Determination (1 Ruin)",
    }
    for command in offers(duel(script=script)):
        duel(script=script).play(command)


def test_what_cannot_be_paid_for_is_not_offered():
    game = duel(script="wrath Kael 0; attack Brute; roll 3; roll 0")
    assert offers(game) == {}
    game = duel(brute="det-free", script="hit Brute 2w")
    assert offers(game) == {"det Brute": "Determination (free)"}


def test_a_tests_headline_has_the_skill_icons_dn_and_shifts():
    game = duel(kael="awareness=6", script="test Kael aw dn=2; roll 5x1")
    assert list(game.log)[-1].brief == "Test: Awareness passed (5 Icons vs DN 2, 1 shift)"


def test_det_takes_the_latest_blow_of_several_rounds():
    game = duel(script="hazard Kael Acid damage=1d6w; roll 1; next 2; roll 2; roll 5")
    game.play("det Kael 4")
    assert harm(game, "Kael") == (4, 4)
    assert "already" in game.refusal("det Kael")
    game.play("det Kael 4 blow=1")
    assert harm(game, "Kael") == (2, 6)


@pytest.mark.parametrize("later", ["hit Kael 1m", "hit Kael 1s", "hit Kael 1w det; roll 0"])
def test_det_never_reaches_back_past_a_later_blow(later):
    game = duel(script=f"hit Kael 3w; {later}")
    game.refusal("det Kael")
    before = harm(game, "Kael")[0]
    game.play("det Kael 2 step=6")
    assert harm(game, "Kael")[0] == before - 2


def test_seizing_costs_the_side_a_point():
    game = duel(script="glory 1")
    assert "no Ruin" in game.refusal("go Brute seize")
    game.play("go Kael seize; ruin 1; go; go Brute seize")
    assert (pools(game)[:2], game.encounter.turn) == ((0, 0), "brute")
    assert "no Glory" in game.refusal("go Kael seize")


def test_rallying_costs_wrath_or_ruin():
    game = duel(kael="rank=2 tier=3", script="hit all 9s; rally Kael")
    assert (harm(game, "Kael"), pools(game)[2]) == ((0, 4), 1)
    assert "no Ruin" in game.refusal("rally Brute")
    game.play("ruin 1; rally Brute; roll 2")
    assert (harm(game), pools(game)[1]) == ((0, 4), 0)


def test_personal_ruin_is_spent_first_and_never_awarded():
    game = Game(
        "add Lord t=5 wounds=30 personal-ruin=2; ruin 1; ability Lord Roar cost=2ruin note=x"
    )
    game.play("hit Lord 2w det")
    assert (game["Lord"]["tallies"], game.state["pools"]["ruin"]) == ({"personal-ruin": 1}, 1)
    game.play("use roar by=Lord")
    assert (game["Lord"]["tallies"], game.state["pools"]["ruin"]) == ({"personal-ruin": 0}, 0)
    game.refusal("use roar by=Lord")
    game.play("option dice=all; test Lord 2; roll 6 2")
    assert (game["Lord"]["tallies"], game.state["pools"]["ruin"]) == ({"personal-ruin": 0}, 1)


def test_those_who_failed_are_offered_their_reroll_first():
    game = duel(script="add Ilsa t=3 pc; test pcs 4; roll 3; roll 0")
    assert list(offers(game)) == ["reroll Ilsa", "reroll Kael"]
