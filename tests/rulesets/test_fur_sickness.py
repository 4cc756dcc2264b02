"""Irradiated Fur: radiation, cancer, poison and disease."""

import pytest

from tests.rulesets.brock import lost, table
from tests.support import asked


def checks(*answers):
    return "; next; ".join(f"roll {each}" for each in answers)


@pytest.mark.parametrize(("rads", "target"), [(1, 1), (99, 9), (100, 10), (120, 10), (400, 20)])
def test_the_target_is_the_root_of_the_rads_rounded_down(rads, target):
    assert asked(table(f"rad Brock rads={rads}")).startswith(f"Health 1d8+1d6 vs {target} ")


@pytest.mark.parametrize(
    ("total", "stun"), [(14, "0/50"), (13, "1/50"), (10, "4/50"), (9, "4/49"), (2, "10/48")]
)
def test_each_full_five_of_a_miss_is_lost_for_good(total, stun):
    assert table(f"rad Brock rads=196; roll {total}").track("Brock", "stun") == stun


def test_healing_does_not_bring_back_a_permanent_loss():
    game = table("rad Brock rads=196; roll 2; end Brock; heal Brock 50s")
    assert game.track("Brock", "stun") == "0/48"


def test_bonus_dice_join_the_check():
    game = table("rad Brock rads=400 bonus=1d12+2")
    assert asked(game).startswith("Health 1d8+1d6+1d12 +2 vs 20")
    assert "= 17 +2 vs 20 (√400), misses by 1" in game.play("roll 2 3 12")


def test_the_comatose_check_until_their_maximum_is_0_and_live():
    game = table("set Brock stun=4; rad Brock rads=400; roll 10")
    assert (game.track("Brock", "stun"), game.conditions("Brock")) == ("2/2", {"comatose"})
    game.play("next; roll 10; next 3; wait 9d")
    assert (game.track("Brock", "stun"), game.conditions("Brock")) == ("0/0", {"comatose"})
    assert (game.waiting, lost(game)) == ([], (0, 0))


@pytest.mark.parametrize(
    ("option", "bonus", "answers", "cancer"),
    [
        ("one-roll", "bonus=1d4", ["1 1 1"], True),
        ("one-roll", "bonus=1d4", ["3"], True),
        ("one-roll", "bonus=1d4", ["4"], False),
        ("one-roll", "bonus=2d4", ["8 1 1 1"], True),
        ("one-roll", "bonus=2d4", ["5"], True),
        ("one-roll", "bonus=2d4", ["6"], False),
        ("one-roll", "", ["1 1"] * 3, False),
        ("in-a-row", "bonus=1d4", ["1 1 1"], True),
        ("in-a-row", "", ["1 6"] * 3, True),
        ("in-a-row", "", ["2"] * 3, True),
        ("in-a-row", "", ["3"] * 3, False),
        ("in-a-row", "", ["6 1"] * 3, False),
        ("in-a-row", "", ["1 6", "1 6", "2 6", "1 6"], False),
    ],
)
def test_three_ones_give_cancer(option, bonus, answers, cancer):
    game = table(
        f"option cancer={option}; set Brock stun=99; rad Brock rads=81 {bonus}; {checks(*answers)}"
    )
    assert game.waiting == ["Brock: Radiation: Months to live 1d8"] * cancer


def test_a_check_that_is_safe_ends_a_run_of_ones():
    game = table("option cancer=in-a-row; rad Brock rads=16")
    game.play(checks("1 1", "1 1", "1 3", "1 1", "1 1"))
    assert game.waiting == []
    game.play("next; roll 1 2")
    assert game.waiting == ["Brock: Radiation: Months to live 1d8"]


def test_ones_in_a_row_count_within_one_exposure():
    game = table("option cancer=in-a-row")
    game.play(f"rad Brock rads=9; {checks(2, 2)}; end Brock; rad Brock rads=9; roll 2")
    assert game.waiting == []


@pytest.mark.parametrize(
    ("option", "bonus", "asks"),
    [("in-a-row", "", True), ("one-roll", "", False), ("one-roll", "bonus=1d4", True)],
)
def test_the_prompt_asks_for_the_faces_when_ones_matter(option, bonus, asks):
    assert ("faces" in asked(table(f"option cancer={option}; rad Brock rads=1 {bonus}"))) == asks


CANCER = "rad Brock rads=1 bonus=1d4; roll 3; roll 2"


def test_cancer_is_caught_once_and_kills_after_its_months_of_30_days():
    game = table(f"{CANCER}; next; roll 3; end Brock; wait 59d23h59m48s")
    assert game.conditions("Brock") == {"cancer"}
    game.play("next")
    assert "dead" in game.conditions("Brock")


def test_clearing_the_condition_cures_cancer():
    assert table(f"{CANCER}; end Brock; cond Brock -cancer; wait 99d").conditions("Brock") == set()


def dose(kind, stun):
    return f"poison Brock {kind} intensity=4d12; roll {stun + 8}; roll 8"


@pytest.mark.parametrize(
    ("stun", "level"), [(-2, 0), (0, 0), (1, 1), (4, 1), (5, 2), (9, 2), (10, 3), (14, 3), (15, 4)]
)
def test_a_destructive_poison_costs_a_wound_for_each_level(stun, level):
    game = table(dose("destructive", stun), "absorb=3")
    assert (lost(game), game.hazards("Brock")) == ((max(0, stun), level), [])


def test_debilitation_adds_up_and_lasts_until_it_is_cleared():
    game = table(dose("debilitative", 5))
    assert "debilitated 3" in game.play(dose("debilitative", 1))
    game.play("heal Brock 50s; wait 99d")
    assert game.conditions("Brock") == {"debilitated"}


@pytest.mark.parametrize(("first", "second", "left"), [(9, 2, 8), (2, 9, 9)])
def test_paralysis_is_1d6_minutes_a_level_and_the_later_end_counts(first, second, left):
    game = table(dose("paralyzing", 5))
    assert asked(game) == "2d6 minutes"
    game.play(f"roll {first}; wait 1m; {dose('paralyzing', 5)}; roll {second}")
    game.play(f"wait {left * 60 - 6}s")
    assert game.conditions("Brock") == {"paralyzed"}
    game.play("next")
    assert game.conditions("Brock") == set()


def test_no_level_means_no_disease():
    game = table("disease Brock cold")
    assert asked(game) == "2d6 Intensity"
    game.play("roll 7; roll 7")
    assert (game.hazards("Brock"), game.waiting, lost(game)) == ([], [], (0, 0))


def test_a_cold_costs_1d6_stun_at_an_interval_rolled_anew():
    game = table("disease Brock cold; roll 12; roll 2")
    assert asked(game).startswith("1d4 days")
    game.play("roll 2; wait 47h")
    assert (lost(game), game.waiting) == ((10, 0), [])
    game.play("wait 1h")
    assert asked(game) == "1d6 stun"
    game.play("roll 5; roll 4; wait 95h")
    assert (lost(game), game.waiting) == ((15, 0), [])
    game.play("wait 1h")
    assert asked(game) == "1d6 stun"


@pytest.mark.parametrize(("stun", "wounds"), [(4, 0), (5, 1), (10, 2)])
def test_pneumonia_costs_a_wound_for_each_level_after_the_first(stun, wounds):
    game = table(f"disease Brock pneumonia; roll {stun + 2}; roll 2")
    assert asked(game).startswith("1d6 days")
    assert f"level {wounds + 1}, so {wounds} wound" in game.play("roll 6; wait 6d; roll 1")
    assert lost(game) == (stun, wounds)


@pytest.mark.parametrize("stun", [1, 20])
def test_the_gms_own_disease_ignores_the_level_and_lasts_until_it_is_ended(stun):
    own = '"Glow lung" intensity=3d8 days=3d6 stun=1d4 wounds=1'
    game = table(f"disease Brock {own}; roll {stun + 2}; roll 2; roll 3; wait 3d; roll 4; roll 18")
    assert (lost(game), game.hazards("Brock")) == ((stun + 4, 1), ["disease"])
    game.play('end Brock "glow lung"; wait 99d')
    assert (lost(game), game.waiting) == ((stun + 4, 1), [])


def test_a_misspelt_disease_is_not_taken_for_the_gms_own():
    assert "Did you mean pneumonia?" in table().refusal("disease Brock pnuemonia")
