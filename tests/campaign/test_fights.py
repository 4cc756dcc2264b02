"""`begin` and `finish`."""

from pathlib import Path

import pytest

from tests.storage.sittings import Sitting
from tests.support import FIFTH, FUR, WRATH, Game
from tracker.session.offers import offered
from tracker.session.preview import preview
from tracker.storage import toml_file

PARTY = "add Kael t=4 pc; add Ilsa t=3 pc"


def prepare(script, game=WRATH):
    made = Game(script, game)
    toml_file.save(Path("next.toml"), made.encounter, made.log)


def test_a_files_hazards_start_afresh_and_the_file_is_left_alone():
    prepare("add Rat t=9 shock=99; hazard Rat Gas damage=1s every=3; next 2; heal Rat all")
    before, game = Path("next.toml").read_bytes(), Game(f"{PARTY}; begin next")
    assert "next in 3" in game["Rat"]["hazards"][0]["status"] and game.state["fight"] == "next"
    assert Path("next.toml").read_bytes() == before


def test_a_files_pcs_come_only_to_a_list_that_has_none(sump):
    assert Game("begin sump").names == ["Kael", "Oldtimer", "Lurker"]
    assert "Left out, not being in this party: Oldtimer" in Game(PARTY).play("begin sump")


def test_a_file_of_another_game_or_none_is_refused(sump):
    assert "wrath-and-glory" in Game(ruleset=FUR).refusal("begin sump")
    assert "Did you mean sump" in Game().refusal("begin smup")


def test_mending_replays_a_begin_whose_file_is_gone(sump):
    game = Game(f"{PARTY}; begin sump; hit Lurker 1w; finish")
    sump.unlink()
    game.play("before 3 add Vex t=3 pc; undo; undo")
    assert game.track("Lurker", "wounds") == "1/7"
    game.play("redo; begin")
    assert "still going on" in game.refusal("drop 5")


def test_the_journeys_cold_gets_its_own_values_back_and_the_fights_stages_are_called_off():
    prepare("option draft=on; cold scene dn=9; cold scene dn=12 in=50; timer Pumps 9")
    game = Game(f"{PARTY}; cold scene dn=2; cold scene dn=3 in=1d; timer Dawn 9h; begin next")
    assert "DN 9" in game["Kael"]["hazards"][0]["status"]
    game.play("finish")
    assert [(each.dn, each.starts_in) for each in game.encounter.scene] == [(2, None), (3, 86400)]
    assert [each.dn for each in game.encounter.combatants[0].body.hazards] == [2, 3]
    assert [each["label"] for each in game.state["timers"]] == ["Dawn"]


def test_a_zone_from_before_stays_without_what_the_fight_put_in_it():
    game = Game(f"{PARTY}; cold @camp dn=1; enter Kael @camp; begin; breath @camp; finish")
    assert game["Kael"]["zone"] == "camp" and game.hazards("Kael") == ["cold"]


def test_what_is_brief_or_held_ends_and_the_dying_stay_prone():
    game = Game(f"{PARTY}; add Rat t=1; cond Kael +blinded for=10; cond Kael +marked for=11")
    game.play("cond Kael +grabbed held-by=Ilsa; cond Kael +dazed until=end; cond Ilsa +dying")
    assert "Ilsa is Dying" in game.refusal("finish")
    game.play("finish force")
    assert game.conditions("Kael") == {"marked"} and {"prone", "dying"} <= game.conditions("Ilsa")


def test_the_roster_drops_the_same_conditions():
    Game(f"{PARTY}; cond Kael +prone +cursed; keep Kael")
    assert Game("bring Kael").conditions("Kael") == {"cursed"}


def test_a_disease_from_the_fights_zone_goes_along_and_a_rest_is_no_obstacle():
    game = Game("add Brock h=d4 stun=999 pc; begin; disease @bog cold intensity=20d6", FUR)
    game.play("enter Brock @bog; rest Brock; cond Brock +cancer for=3; finish")
    assert game.hazards("Brock") == ["disease", "rest"] and not game.state["zones"]
    assert game.conditions("Brock") == {"cancer"}


def test_holding_ones_breath_is_an_obstacle_and_the_cold_is_not():
    game = Game(f"{PARTY}; cold Ilsa dn=1; wait 59m; breath Kael")
    assert game.refusal("finish").startswith("Kael has Breath") and "Ilsa" not in game.refusal(
        "finish"
    )


def test_the_summary_counts_attacks_hazards_and_those_removed_earlier():
    game = Game(f"{PARTY}; add Rat x2 t=1; begin; go Ilsa; hit r1 9w; remove dead; next")
    game.play('hazard Kael Gas damage=2s; ability Kael Zap effect="hit 1w"; use zap r2 by=Kael')
    assert game.play("finish force").splitlines()[0] == (
        "Fight 1 is over after 2 rounds. Rat 1 fell. "
        "Kael dealt 1 Wound, took 2 Shock; Ilsa dealt 3 Wounds"
    )
    assert "Nobody fell" in game.play("finish force")


def test_what_the_overcome_were_worth_is_shared_out_with_one_offer():
    game = Game("add Kael hp=9 pc; add Ilsa hp=9 pc; add Rat x3 hp=1 xp=50", FIFTH)
    game.play("add Ogre hp=9 xp=200; hit r1,r2,Ilsa 9; remove r1; cond Ogre +fled")
    assert "Ilsa is Dying" in game.refusal("finish")
    assert "The party earns 300 XP" in game.play("stabilise Ilsa; finish")
    (offer,) = offered(game.session, [])
    game.play(offer.command)
    assert game["Kael"]["tallies"] == game["Ilsa"]["tallies"] == {"xp": 150}
    assert not offered(game.session, [])


def test_the_preview_lists_what_goes_and_what_stays(sump):
    game = Game(f"{PARTY}; cold scene dn=1; begin sump; add Rat x2 t=1; cond Ilsa +prone +cursed")
    assert " ".join(each.text for each in preview(game.session, "finish").parts) == (
        "Goes: Lurker, Rat ×2, Heat, @pit, Pumps and Ilsa's prone. "
        "Stays: Kael, Ilsa (cursed) and Cold"
    )


def test_a_fight_in_progress_is_saved_whole(sump):
    game = Game(f"{PARTY}; heat scene dn=1; clock 3:00; begin sump; go; hit Lurker,Ilsa 9w")
    toml_file.save(Path("a.toml"), game.encounter, game.log)
    assert toml_file.load(Path("a.toml"))[:2] == (game.encounter, game.log)


@pytest.mark.parametrize(
    ("made", "played", "asks"),
    [
        (PARTY, "begin sump; go", False),
        (f"{PARTY}; cold scene dn=1", "begin sump; finish", False),
        (f"{PARTY}; add Rat t=1", "finish", True),
        ("option draft=on; add Rat t=3", "hit Rat 1w", False),
        ("option draft=on; add Rat t=3", "go", True),
        ("option draft=on; rad @core dn=3", "finish", True),
    ],
)
def test_a_save_asks_before_it_spoils_a_prepared_fight_but_not_a_party(sump, made, played, asks):
    sitting = Sitting.on("a.toml", made)
    sitting.save("a.toml")
    sitting.play(played)
    assert bool(sitting.fight.reason_to_ask()) == asks
