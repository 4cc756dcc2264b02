"""Wrath & Glory: Tests, harm, healing and mobs."""

import pytest

from tests.support import Game


def table(script="", stats=""):
    """Kael is a pc with Resilience 5, 6 Wounds and 4 Shock, and Thug a threat like him."""
    return Game(f"option dice=all; add Kael t=4 pc {stats}; add Thug t=4 {stats}; {script}")


def harm(game, name="Kael"):
    return game.track(name, "wounds"), game.track(name, "shock")


@pytest.mark.parametrize(
    ("faces", "account"),
    [
        ("2 3 3 1", "[2] 3 3 1 = 0 Icons vs DN 3, fails (table dice)"),
        ("4 5 2 2", "= 2 Icons vs DN 3, fails (table dice)"),
        ("4 6 2 2", "= 3 Icons vs DN 3, passes (table dice)"),
        ("1 6 6 2", "= 4 Icons vs DN 3, passes, Complication"),
        ("1 2 2 2", "fails, Complication"),
        ("6 2 2 2", "fails, Critical"),
        ("6 4 2 2", "passes, Critical"),
    ],
)
def test_the_log_gives_a_tests_icons_and_wrath_die(faces, account):
    assert account in table("radpoison Kael light").play(f"roll {faces}")


@pytest.mark.parametrize(
    ("script", "dn"),
    [
        ("hit Kael 1s", "DN 3"),
        ("hit Kael 3w", "DN 4 (3 + 1 Wounded)"),
        ("hit Kael 1w; heal Kael 1w", "DN 3"),
        ("hit Kael 1w; option wounded-dn=off", "DN 3"),
        ("cond Kael +hindered", "DN 4 (3 + 1 Hindered)"),
        ("cond Kael +hindered=3", "DN 6 (3 + 3 Hindered)"),
        ("cond Kael +poisoned", "DN 5 (3 + 2 Poisoned)"),
        (
            "hit Kael 1w; cond Kael +poisoned +hindered",
            "DN 7 (3 + 1 Wounded + 1 Hindered + 2 Poisoned)",
        ),
    ],
)
def test_wounds_and_conditions_raise_the_dn(script, dn):
    game = table(f"{script}; radpoison Kael light")
    assert game.waiting[0].endswith(dn)
    assert f"vs {dn}, passes" in game.play("roll pass")


@pytest.mark.parametrize("answer", ["9", "7c", "4 4 4", "7 1 1 1"])
def test_an_answer_that_the_pool_cannot_show_is_refused(answer):
    assert "show" in table("radpoison Kael light").refusal(f"roll {answer}")


def test_an_empty_pool_still_has_its_wrath_die():
    assert "Survival 1d6" in table("detect Kael", "survival=0").waiting[0]


@pytest.mark.parametrize(
    ("injuries", "faces", "after"),
    [(0, "1 6 6 6", 1), (0, "6 1 6 6", 0), (1, "6 1 6 6", 2), (1, "1 1 6 6", 2), (1, "6 6 1 6", 1)],
)
def test_each_injury_of_the_dying_is_a_wrath_die_and_a_complication_one_more(
    injuries, faces, after
):
    game = table(f"hit Kael 7w; set Kael injuries={injuries}; radpoison Kael light; roll {faces}")
    assert game.track("Kael", "injuries") == f"{after}/2"


def test_injuries_add_no_wrath_dice_to_someone_who_is_not_dying():
    game = table("set Kael injuries=1; radpoison Kael light")
    assert "Complication" not in game.play("roll 6 1 6 6")


@pytest.mark.parametrize(
    ("hit", "wounds", "shock"),
    [
        ("6", 0, 0),
        ("7", 0, 1),
        ("10", 3, 0),
        ("7 ap=1", 1, 0),
        ("7 ap=-1", 1, 0),
        ("7 ap=9", 6, 0),
        ("6 ed=2; roll 6 4", 2, 0),
        ("2w 1m 3s", 3, 3),
        ("10 det; roll 2", 1, 2),
        ("9 det; roll 8", 0, 2),
        ("1w 2m det; roll 4", 2, 1),
        ("9 agonising", 2, 2),
        ("7 agonising", 0, 1),
        ("1w 2m agonising", 3, 1),
        ("10 det agonising; roll 1", 2, 3),
    ],
)
def test_a_hit_against_resilience_7_with_armour_2(hit, wounds, shock):
    assert harm(table(f"hit Kael {hit}", "ar=2")) == (f"{wounds}/6", f"{shock}/4")


def test_the_log_explains_each_number_of_a_hit():
    log = table("hit Kael 9 1m ed=2 ap=1 det agonising; roll 1", "ar=2").play("roll 3")
    assert "10 damage (9 + 1) vs Resilience 6 (7 − 1 AP); 4 Wounds and 1 Mortal" in log
    assert "3 of 4 Wounds turned to Shock; Agonising adds 1 Shock" in log
    assert "Wounds +2 (0 → 2/6); Shock +4 (0 → 4/4)" in log


def test_determination_has_no_dn_and_no_wrath_die():
    game = table("hit Kael 2w det")
    assert game.waiting == ["Kael: Damage: Determination 4d6"]
    assert "Complication" not in game.play("roll 1 4 2 2")


@pytest.mark.parametrize(
    ("script", "hit"),
    [
        ("", "2m"),
        ("", "5"),
        ("hit Kael 5s", "2w"),
        ("set Kael mob=5", "2w"),
    ],
)
def test_determination_is_not_always_rolled(script, hit):
    assert table(f"{script}; hit Kael {hit} det").waiting == []


@pytest.mark.parametrize(
    ("hit", "burns"),
    [("6", True), ("1m", True), ("5", False), ("2s", False), ("1w det", False)],
)
def test_any_wound_from_an_inflicting_hit_sets_on_fire(hit, burns):
    game = table(f"hit Kael {hit} inflict=fire" + "; roll 1" * ("det" in hit))
    assert game.hazards("Kael") == ["on-fire"] * burns


def test_something_that_ignores_shock_drops_it_even_when_exhausted():
    assert harm(table("cond Kael +exhausted; hit Kael 9s", "shock=-")) == ("0/6", None)


@pytest.mark.parametrize(("shock", "exhausted"), [(4, False), (5, True), (40, True)])
def test_going_over_max_shock_exhausts_and_the_rest_is_dropped(shock, exhausted):
    game = table(f"hit Kael {shock}s")
    assert harm(game) == ("0/6", "4/4")
    assert ("exhausted" in game.conditions("Kael")) == exhausted


def test_the_exhausted_take_shock_as_mortal_wounds_in_the_same_blow():
    game = table("hit all 5s; hit Thug 2s; hit Kael 7w 6s")
    assert harm(game, "Thug") == ("2/6", "4/4")
    assert "dead" in game.conditions("Kael")


@pytest.mark.parametrize(
    ("name", "option", "wounds", "conditions"),
    [
        ("Kael", "over-max", 6, set()),
        ("Kael", "at-max", 6, set()),
        ("Kael", "over-max", 7, {"dying", "prone"}),
        ("Kael", "over-max", 12, {"dying", "prone"}),
        ("Kael", "over-max", 13, {"dead"}),
        ("Thug", "over-max", 6, set()),
        ("Thug", "over-max", 7, {"dead"}),
        ("Thug", "at-max", 6, {"dead"}),
    ],
)
def test_what_a_full_wounds_track_means(name, option, wounds, conditions):
    game = table(f"option threat-death={option}; hit {name} {wounds}w")
    assert game.track(name, "wounds") == "6/6"
    assert game.conditions(name) == conditions | {"wounded"}


def test_each_blow_to_the_dying_is_one_injury_and_more_than_tier_plus_1_kill():
    game = table("hit Kael 7w; hit Kael 2s; hit Kael 12w; hit Kael 1m")
    assert (game.track("Kael", "injuries"), game.track("Kael", "shock")) == ("2/2", "2/4")
    assert "dead" not in game.conditions("Kael")
    game.play("hit Kael 1w")
    assert game.conditions("Kael") & {"dead", "dying"} == {"dead"}


def test_over_twice_max_wounds_kills_the_dying_outright():
    assert "dead" in table("hit Kael 7w; hit Kael 13w").conditions("Kael")


def test_healing_stops_at_0():
    assert harm(table("hit Kael 3w 1s; heal Kael 2w 3s")) == ("1/6", "0/4")


def test_healing_a_wound_ends_dying_and_leaves_injuries():
    game = table("hit Kael 7w; hit Kael 1w; heal Kael 1s")
    assert "dying" in game.conditions("Kael")
    game.play("heal Kael 1w")
    assert game.conditions("Kael") == {"wounded", "prone"}
    assert game.track("Kael", "injuries") == "1/2"


@pytest.mark.parametrize(
    ("cure", "left"),
    [
        ("heal Kael 1s", set()),
        ("respite Kael", set()),
        ("heal Kael 1w", {"exhausted", "unconscious"}),
        ("regroup Kael", {"exhausted", "unconscious"}),
        ("breath Kael; heal Kael 1s", {"unconscious"}),
        ("breath Kael; respite Kael", {"unconscious"}),
        ("breath Kael in=1h; heal Kael 1s", set()),
    ],
)
def test_what_ends_exhaustion_from_shock_and_what_wakes(cure, left):
    assert table(f"hit Kael 5s; cond Kael +unconscious; {cure}").conditions("Kael") == left


def test_a_respite_clears_all_but_corruption_and_takes_no_time():
    game = table("hit Kael 3w 5s; set Kael injuries=1 corruption=2; regroup Kael; respite Kael")
    assert [each["taken"] for each in game["Kael"]["tracks"].values()] == [0, 0, 0, 2]
    assert (game.state["round"], game.state["seconds"]) == (1, 0)


def test_a_respite_skips_the_dying_and_the_dead():
    game = table("hit all 7w")
    log = game.play("respite Kael,Thug")
    assert "skipped, being Dying" in log
    assert "skipped, being dead" in log
    assert game.track("Kael", "wounds") == game.track("Thug", "wounds") == "6/6"


@pytest.mark.parametrize(
    ("script", "lost"),
    [
        ("hit Thug 5", 0),
        ("hit Thug 30", 1),
        ("hit Thug 6 hits=3", 3),
        ("hit Thug 4 hits=3", 0),
        ("hit Thug 2w 1m 9s", 3),
        ("hit Thug 9 agonising", 1),
        ("zap Thug intense; roll 0; roll pass", 1),
        ("zap Thug light hits=2; roll 0; roll pass", 2),
        ("rad Thug dn=4; roll fail; roll 3; roll 6", 3),
        ("hit Thug 3w; heal Thug 2w", 1),
    ],
)
def test_a_mob_loses_members(script, lost):
    game = table(script, "mob=10")
    assert (game.track("Thug", "members"), game.waiting) == (f"{lost}/10", [])
    assert harm(game, "Thug") == (None, None)
    assert game.conditions("Thug") <= {"staggered"}


def test_a_mob_without_members_is_dead():
    assert table("hit Thug 10w", "mob=10").conditions("Thug") == {"dead"}


@pytest.mark.parametrize("clock", ["next", "wait 6s"])
@pytest.mark.parametrize(("before", "rounds"), [("", 1), ("acted Kael", 2)])
def test_a_rounds_condition_lasts_longer_for_someone_who_has_acted(before, rounds, clock):
    game = table(f"{before}; zap Kael light; roll 0; roll fail", "res=20")
    for _ in range(rounds):
        assert game.conditions("Kael") == {"restrained"}
        game.play(clock)
    assert game.conditions("Kael") == set()


def test_a_rounds_condition_ends_before_hazards_tick():
    game = table("ignite Kael; endure Kael; roll fail; end Kael; breath Kael; next")
    assert game.waiting[0].endswith("vs DN 3")


def test_the_log_says_how_much_of_a_blow_went_over_the_maximum():
    game = Game("add Kael t=4 pc")
    assert game.play("hit Kael 5w").startswith("Kael: Damage: Wounds +5 (0 → 5/6)\n")
    assert "Wounds +4 (5 → 6/6), past the maximum by 3; dying" in game.play("hit Kael 4w")
