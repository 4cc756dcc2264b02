import pytest

from tests.support import FUR, Game
from tracker.core import limits
from tracker.reports import describe
from tracker.rules.verbs.house_rule import HouseRule

KAEL = "add Kael t=4 wounds=99 shock=99"


def statuses(game, name="Kael"):
    return [each["status"] for each in game[name]["hazards"]]


def test_attaching_again_changes_values_keeps_counts_and_rolls_nothing():
    game = Game(f"{KAEL}; cold Kael dn=3; rad Kael dn=1; next 2; option dice=all")
    game.play("cold Kael dn=5; rad Kael dn=6")
    assert game.waiting == []
    assert statuses(game)[0] == "Cold DN 5, test in 2" and "DN 6" in statuses(game)[1]


def test_house_rules_are_told_apart_by_label():
    game = Game(f"{KAEL}; hazard Kael Fog damage=1w; hazard Kael Din damage=1s")
    game.play("hazard Kael fog damage=5w; next")
    assert (game.track("Kael", "wounds"), game.track("Kael", "shock")) == ("6/99", "2/99")


@pytest.mark.parametrize("passing", ["next 9", "wait 10m"])
@pytest.mark.parametrize("timing", ["for=3", "for=3 in=2", "for=18s"])
@pytest.mark.parametrize("hazard", ["bleed Kael", "hazard Kael X damage=1w", "bleed scene"])
def test_for_three_rounds_is_three_ticks(hazard, timing, passing):
    game = Game(f"{KAEL}; {hazard} {timing}; {passing}")
    assert game.track("Kael", "wounds") == "3/99"
    assert game.hazards("Kael") == game.state["scene"] == []


def test_a_narrative_tick_that_is_due_at_the_very_end_is_made():
    assert Game(f"{KAEL}; cold Kael dn=1 for=1h").play("wait 3h").count("Toughness") == 1


def test_a_later_start_is_as_if_typed_at_that_moment():
    later = Game(f"{KAEL}; breath Kael in=2h; wait 2h; next")
    typed = Game(f"{KAEL}; wait 2h; breath Kael; next")
    assert later.encounter == typed.encounter


def test_a_scheduled_hazard_is_an_entry_of_its_own_until_it_changes_the_running_one():
    game = Game(f"{KAEL}; cold Kael dn=2; cold Kael dn=6 in=2; next")
    assert game.hazards("Kael") == ["cold", "cold"]
    game.play("next")
    assert statuses(game) == ["Cold DN 6, test in 2"]


def test_a_scheduled_change_can_put_a_value_back_to_its_default():
    game = Game(f"{KAEL}; hazard Kael X damage=1w every=1h; hazard Kael X damage=1w every=1 in=1")
    game.play("next 3")
    assert game.track("Kael", "wounds") == "3/99"


def test_the_scene_reaches_newcomers_for_the_time_that_is_left():
    game = Game(f"{KAEL}; bleed scene for=3; next; add Rat t=9; next 5")
    assert (game.track("Kael", "wounds"), game.track("Rat", "wounds")) == ("3/99", "2/11")


def test_a_newcomer_waits_for_a_scheduled_scene_hazard_like_everyone_else():
    game = Game(f"{KAEL}; bleed scene in=2; next; add Rat t=9; next 2")
    assert (game.track("Kael", "wounds"), game.track("Rat", "wounds")) == ("1/99", "1/11")


def test_someone_taken_out_of_the_scene_stays_out_when_it_changes():
    game = Game(f"{KAEL}; add Rat t=9; cold scene dn=3; end Kael cold; cold scene dn=5; next")
    assert (game.hazards("Kael"), game.hazards("Rat")) == ([], ["cold"])


def test_ending_the_scene_spares_newcomers_and_leaves_own_hazards():
    game = Game(f"{KAEL}; bleed Kael; breath scene; end scene; add Rat t=9")
    assert (game.hazards("Kael"), game.hazards("Rat")) == (["bleed"], [])


def test_a_copy_that_outlasts_the_scenes_hazard_says_when_it_ends():
    game = Game(f"{KAEL}; bleed scene for=1; bleed Kael for=3; next")
    assert "Kael: Bleeding ends" in game.play("next 2")


@pytest.mark.parametrize("attach", ["rad Rat dn=9", "rad scene dn=9", "rad Rat dn=9 in=1"])
def test_immunity_keeps_a_kind_off_with_a_line_in_the_log(attach):
    game = Game("add Rat t=1 immune=breath,rad")
    assert "immune to Radiation" in game.play(f"{attach}; next")
    assert (game.hazards("Rat"), game.track("Rat", "wounds")) == ([], "0/3")


def test_becoming_immune_ends_the_hazard():
    assert Game(f"{KAEL}; breath Kael; set Kael immune=breath").hazards("Kael") == []


def test_a_failed_house_rule_gives_its_condition_until_the_next_tick():
    game = Game(f"{KAEL}; option dice=all")
    game.play('hazard Kael "Acid fog" test=toughness dn=4 damage=1d3m cond=blinded every=2')
    game.play("roll fail; roll 2; next")
    assert game.track("Kael", "wounds") == "2/99" and "blinded" in game.conditions("Kael")
    game.play("next; roll pass")
    assert game.track("Kael", "wounds") == "2/99" and "blinded" not in game.conditions("Kael")


@pytest.mark.parametrize(("total", "stun"), [(7, "0/18"), (6, "2/18")])
def test_a_house_rule_in_irradiated_fur_passes_on_dn_or_more(total, stun):
    game = Game("add Rat h=d6 a=d8; option dice=all; hazard Rat X test=agility dn=7 damage=2s", FUR)
    assert "1d8+1d6" in game.waiting[0]
    game.play(f"roll {total}")
    assert game.track("Rat", "stun") == stun


def test_an_error_inside_a_rule_refuses_the_step_and_play_goes_on(monkeypatch):
    game = Game(f"{KAEL}; bleed Kael; hazard Kael X damage=1s")
    monkeypatch.setattr(HouseRule, "tick", lambda self, victim: 1 / 0)
    assert "ZeroDivisionError" in game.refusal("next")
    game.play("end Kael X; next")
    assert game.track("Kael", "wounds") == "1/99"


@pytest.mark.parametrize("aim", ["Pip", "scene", "@ward"])
def test_a_bare_end_spares_what_lasts_and_names_it(aim):
    game = Game("add Pip h=d4 stun=900 zone=ward", "irradiated-fur")
    game.play(f"disease {aim} pneumonia intensity=40d12; fire {aim} match")
    assert f"still has Pneumonia, which lasts. To end that too, type end {aim} " in game.play(
        f"end {aim}"
    )
    assert game.hazards("Pip") == ["disease"]
    game.play(f"end {aim} Pneumonia")
    assert game.hazards("Pip") == []


def test_a_countdown_stays_in_rounds_through_the_last_minute():
    game = Game("add Kael t=4; timer Bomb 11; next")
    assert describe.timers(game.encounter) == ["Bomb in 10 rounds"]


def test_one_combatant_has_a_limit_of_hazards_and_conditions(monkeypatch):
    monkeypatch.setattr(limits, "HAZARDS", 2)
    monkeypatch.setattr(limits, "CONDITIONS", 2)
    game = Game("add Kael t=4; breath Kael; bleed Kael; cond Kael +a +b")
    assert "at most 2 hazards" in game.refusal("ignite Kael")
    assert "at most 2 conditions" in game.refusal("cond Kael +c")


def test_ending_what_someone_lacks_points_to_what_they_have():
    assert "type end Mara on-fire" in Game("add Mara t=4; ignite Mara").play("end Mara fire")


def test_an_attack_is_not_handed_to_whoever_a_mended_past_gives_the_turn():
    game = Game("add Kael t=4 ws=5 pc manual; add Ogre t=4 wounds=2 def=3; add Rat t=1")
    game.play("arm Kael Blade damage=12; go; attack Ogre; roll 4 2 2 2 2; go; attack Kael")
    assert "Ogre made this attack" in game.refusal("reroll Kael 4 4 4 4 2")
