"""Zones, and what the log says where they or the scene overlap with someone's own hazard."""

from pathlib import Path

import pytest

from tests.support import FUR, Game, reopened
from tracker.session.preview import preview

PARTY = "add Kael t=4 wounds=60 shock=60 pc; add Ilsa t=4 wounds=60 shock=60 pc"


def status(game, name):
    return [each["status"] for each in game[name]["hazards"]]


def previewed(game, line):
    return " ".join(each.text for each in preview(game.session, line).parts)


def test_between_zones_a_hazard_keeps_its_counts_takes_the_new_values_and_rolls_nothing():
    game = Game(f"{PARTY}; breath @a; rad @a dn=1; breath @b; rad @b dn=7; enter Kael @a; next 2")
    game.play("option dice=all; enter Kael @b")
    assert game.waiting == []
    assert status(game, "Kael") == ["Breath, air for 6, out by R9", "Radiation DN 7"]


def test_leaving_ends_what_the_zone_attached_and_nothing_else():
    game = Game(f"{PARTY}; fire @a dn=99; breath @a; cold @a dn=1; breath Kael; cold scene dn=2")
    game.play("enter Kael @a; leave Kael")
    assert sorted(game.hazards("Kael")) == ["breath", "cold", "on-fire"]
    assert "Cold DN 2, test in 4" in status(game, "Kael")


def test_in_and_for_run_on_the_zones_clock():
    game = Game(f"{PARTY}; bleed @a in=2 for=3; enter Kael @a; next 3; enter Ilsa @a; next 5")
    assert [game.track(each, "wounds") for each in game.names] == ["3/60", "2/60"]
    assert game.state["zones"] == [{"name": "a", "hazards": []}]


def test_an_empty_zone_is_gone_and_a_near_name_gets_a_remark():
    game = Game(f'{PARTY}; enter Kael @"Pump room"')
    assert "Did you mean @Pump room?" in game.play('enter Kael @"Pump rom"')
    assert [each["name"] for each in game.state["zones"]] == ["Pump rom"]
    assert "Did you mean @Pump rom?" in game.play("enter Ilsa @pu")


def test_a_newcomer_can_start_in_a_zone_and_a_fall_takes_those_in_it():
    game = Game(f"{PARTY}; breath @Sump; add Eel x2 t=2 zone=sump; fall @sump 5")
    assert (game["Eel 2"]["zone"], game.hazards("Eel 2")) == ("Sump", ["breath"])
    assert [game.track(each, "wounds")[0] for each in game.names] == ["0", "0", "1", "1"]


def test_when_the_scenes_hazard_ends_the_zones_takes_over():
    game = Game(f"{PARTY}; breath scene; breath @a; enter Kael @a; next")
    assert "Kael still has Breath" in game.play("end scene")
    assert (status(game, "Kael"), game.hazards("Ilsa")) == (["Breath, air for 7, out by R9"], [])
    game.play("leave Kael")
    assert game.hazards("Kael") == []


@pytest.mark.parametrize("whose", ["Kael", "scene"])
def test_the_zones_hazard_takes_over_from_one_that_runs_out_and_odds_know_it(whose):
    game = Game(f"add Kael t=4 wounds=3 pc; bleed {whose} for=1; bleed @a; enter Kael @a")
    assert game.session.execute("odds Kael 4").odds["Kael"].down == (0, 0, 0, 1)
    game.play("next 3; leave Kael; next")
    assert (game.track("Kael", "wounds"), game.conditions("Kael")) == ("3/3", {"wounded"})


def test_a_zones_timed_hazard_takes_over_from_ones_own_and_ends_with_the_zones():
    game = Game("add A t=9 shock=40; breath A for=2; enter A @bilge; breath @bilge for=5")
    assert "goes on in @bilge" in game.play("next 2 force")
    assert game["A"]["hazards"][0]["status"] == "Breath, air for 16, out by R19, ends in 3 rounds"
    assert "still has" not in game.play("next 3 force")
    assert game.hazards("A") == []


def test_a_hazard_for_several_zones_goes_to_the_zones():
    game = Game(f"{PARTY}; enter Kael @a; breath @a,@b; enter Ilsa @b; leave Kael")
    assert (game.hazards("Kael"), game.hazards("Ilsa")) == ([], ["breath"])
    assert "zones or for combatants" in game.refusal("breath @a,Kael")
    game.play("end @a,@b")
    assert game.state["zones"] == [{"name": "b", "hazards": []}]


def test_time_towards_the_next_tick_is_carried_to_a_zone_with_another_pace():
    game = Game(f"{PARTY}; bleed @a every=1h; bleed @b every=2h; enter Kael @a; wait 59m")
    game.play("enter Kael @b; wait 61m")
    assert game.track("Kael", "wounds") == "1/60"


def test_a_name_or_a_timer_with_an_at_sign_keeps_its_meaning():
    game = Game("add @bob t=4; timer @dawn 5; breath @dawn; breath @b; end @dawn")
    assert (game.hazards("@bob"), game.state["timers"]) == (["breath"], [])
    assert [len(each["hazards"]) for each in game.state["zones"]] == [1]


def test_a_hazard_that_outlives_the_scenes_is_pointed_out_twice():
    game = Game("add A t=4; breath scene; end A breath")
    assert "end scene won't stop it for A: end all breath will" in previewed(game, "breath A")
    game.play("breath A")
    for said in (previewed(game, "end scene"), game.play("end scene")):
        assert "A still has Breath. To stop that too, type end all breath" in said


def test_ending_a_changed_copy_says_how_to_get_the_scenes_back():
    game = Game("add Vex h=d8 wounds=99; fire scene match; fire Vex inferno", FUR)
    for said in (previewed(game, "end Vex fire"), game.play("end Vex fire")):
        assert "type this instead: fire Vex match" in said
    assert game.hazards("Vex") == []


def test_the_preview_of_entering_gives_the_chance_and_asks_for_the_risk():
    game = Game("add Kael t=1 pc; rad @core dn=1")
    _, kael = preview(game.session, "enter Kael @core").parts
    assert (kael.text, kael.at_risk[0].name) == ("Kael passes 50%", "Kael")


def test_zones_can_be_written_by_hand():
    Path("a.toml").write_text(
        'ruleset = "wng"\n[[zones]]\nname = "Core"\n[[zones.hazards]]\nkind = "bleed"\n'
        '[[combatants]]\nname = "Kael"\nt = 4\nzone = "@core"\n'
    )
    game = reopened("a.toml")
    game.play("next; leave Kael; next")
    assert (game.track("Kael", "wounds"), game.hazards("Kael")) == ("1/6", [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit @nowhere 1w", "Unknown zone 'nowhere'"),
        ("hit @a 1w", "fits nobody"),
        ("fall @b 10", "Unknown zone 'b'"),
        ("set Kael zone=a", "type enter NAME @ZONE"),
        ("enter Kael", "zone is missing"),
    ],
)
def test_a_bad_zone_is_refused(line, cause):
    assert cause in Game(f"{PARTY}; breath @a").refusal(line)


@pytest.mark.parametrize(
    ("spared", "exposed"),
    [("set Kael immune=breath", "set Kael immune=-"), ("cond Kael +dead", "cond Kael -dead")],
)
def test_someone_who_is_no_longer_spared_their_zones_hazard_is_named(spared, exposed):
    game = Game(f"{PARTY}; breath @a; enter Kael @a")
    assert "has no Breath" not in game.play(f"{spared}; set Kael note=x")
    assert "Kael has no Breath now" in game.play(exposed)


def test_a_group_gets_no_line_for_each_to_whom_nothing_happens():
    game = Game(f"{PARTY}; add Rat x5 t=2; enter Ilsa @a")
    assert game.play("leave all") == "Ilsa: leaves @a"
    assert game.play("end all fire") == "None of them has fire to end"
