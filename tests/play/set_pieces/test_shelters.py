"""Shelters, names and doses."""

from random import Random

import pytest

from tests.play import fights
from tests.support import FIFTH, FUR, WRATH, Game, reopened
from tracker.reports import players
from tracker.rules.verbs.shelter import Shelter
from tracker.state.view import View
from tracker.storage.format.encounters import read_encounter

VEX = "add Vex t=4 shock=99 pc"
SMOKE = "hazard scene Smoke damage=1s"
SHELTERING = [
    "shelter <WHO|@sump|@boat> <|breath|murk,gloom> <|as=Mask> <TIMING|for=1d3>",
    "end <WHO|@boat> shelter",
    "enter WHO @boat",
    "breath scene TIMING",
    "cond dead -dead",
    'timer Leak <1|1d3> <|repeat=2> then="<breath @core for=1d2|leave Kael|end scene>"',
]


def shock(game):
    return game["Vex"]["tracks"]["shock"]["taken"]


@pytest.mark.parametrize("ticks", ["round", "turn"])
@pytest.mark.parametrize("passing", ["next 9 force", "wait 9 force"])
@pytest.mark.parametrize("order", ["{}; shelter Vex for=5", "shelter Vex for=5; {}"])
def test_five_rounds_cover_five_ticks_whichever_came_first(order, passing, ticks):
    after = f"{passing}; wait 1 force"
    bare = Game(f"option ticks={ticks}; {VEX}; {SMOKE}; {after}")
    sheltered = Game(f"option ticks={ticks}; {VEX}; {order.format(SMOKE)}; {after}")
    assert shock(bare) - shock(sheltered) == 5


def test_without_kinds_it_is_only_the_scenes():
    game = Game(f"{VEX}; shelter Vex; {SMOKE}; hazard Vex Itch damage=2s; next")
    assert shock(game) == 4


def test_a_copy_that_outlasts_the_scenes_hazard_is_no_longer_covered():
    game = Game(f"{VEX}; shelter Vex; {SMOKE} for=1; hazard Vex Smoke for=9; next 3")
    assert shock(game) == 3


def test_a_hazards_own_time_runs_on_and_it_makes_no_tick_as_both_end():
    game = Game(f"{VEX}; shelter Vex for=2; {SMOKE} for=2; next 2 force")
    assert (shock(game), game.hazards("Vex")) == (0, [])


def test_it_begins_again_with_fresh_counts():
    game = Game(f"{VEX}; breath scene; next 3 force; shelter Vex; next; end Vex shelter")
    assert "air for 8" in game["Vex"]["hazards"][0]["status"]


@pytest.mark.parametrize("second", ["", "smoke"])
def test_from_one_shelter_to_another_nobody_is_exposed(second):
    game = Game(f"{VEX}; shelter @a; shelter @b {second}; enter Vex @a; {SMOKE}; next")
    assert "exposed" not in game.play("enter Vex @b")
    assert shock(game) == 0


def test_a_zones_hazard_never_ticks_on_those_whom_the_zone_shelters_from_it():
    game = Game(f"{VEX}; hazard @a Gas damage=1s; shelter @a gas; enter Vex @a; next; leave Vex")
    assert (shock(game), game.hazards("Vex")) == (0, [])


def test_what_a_hazard_has_done_stays_done():
    game = Game("add Vex t=4 wounds=99 pc; fire Vex dn=99; shelter Vex fire; next")
    assert game["Vex"]["tracks"]["wounds"]["taken"] > 0


def test_a_hazard_that_ticks_on_turns_is_held_off():
    game = Game("add Vex hp=99 pc; ignite Vex; shelter Vex ignite; go; next 3", FIFTH)
    assert game.track("Vex", "hp") == "0/99"
    game.play("end Vex shelter; next 2")
    assert game.track("Vex", "hp") != "0/99"


def test_a_bare_end_spares_it_and_its_name_ends_it():
    game = Game(f"{VEX}; shelter Vex breath as=Mask; breath Vex; end Vex")
    assert game.hazards("Vex") == ["shelter"]
    game.play("end Vex mask")
    assert game.hazards("Vex") == []


def test_a_slip_in_a_kind_is_pointed_out():
    assert "Did you mean breath?" in Game(VEX).play("shelter Vex breth")


def test_a_name_is_shown_and_ends_the_hazard_and_no_note_reaches_the_players():
    game = Game(f'{VEX}; breath Vex as="Thin air" note=Sabotage; about scene Sabotage')
    game.session.execute('timer Sabotage 1 then="hit Vex 1s" note=Sabotage')
    game.play("next")
    assert game["Vex"]["hazards"][0]["status"].startswith("Thin air")
    told = f"{players.board(game.session)}"
    assert "Thin air" in told
    assert "Sabotage" not in told
    assert "Thin air ends" in game.play('end Vex "thin air"')


def test_a_shelter_written_by_hand_holds_off_what_is_written_with_it(tmp_path):
    (tmp_path / "boat.toml").write_text(
        'ruleset = "wrath-and-glory"\n'
        'scene = [{kind = "hazard", label = "Smoke", damage = "1s"}]\n'
        'zones = [{name = "boat", hazards = ["shelter"]}]\n'
        'combatants = [{name = "Vex", toughness = 4, zone = "boat"}]\n'
    )
    game = reopened(tmp_path / "boat.toml")
    game.play("next 2; leave Vex")
    assert shock(game) == 1


def test_kinds_in_a_file_are_parted_by_commas_and_a_slip_gets_a_remark():
    shelter = {"kind": "shelter", "kinds": "Acid fog, breth"}
    fog = {"kind": "hazard", "label": "Acid fog", "damage": "1s"}
    vex, remarks = {"name": "Vex", "t": 4, "hazards": [shelter, fog]}, []
    encounter, _ = read_encounter({"ruleset": WRATH, "combatants": [vex]}, remarks)
    assert encounter.combatants[0].body.hazards[1].paused
    assert remarks == ["No hazard is called 'breth' yet. Did you mean breath?"]


@pytest.mark.slow
@pytest.mark.parametrize("game", [WRATH, FUR, FIFTH])
@pytest.mark.parametrize("seed", range(4))
def test_in_any_fight_just_what_a_shelter_covers_is_held_off(game, seed):
    table, random, held_off = Game(ruleset=game, seed=seed), Random(seed), 0
    for line in fights.script(game, seed, 100, fight=True, edits=True):
        fights.attempt(table, line)
        fights.attempt(table, fights.spelled(random.choice(SHELTERING), random))
        for view in (View(table.encounter, who) for who in table.encounter.combatants):
            for hazard in (h for h in view.hazards if not h.starts_in):
                covered = any(each.covers(hazard) for each in view.running(Shelter))
                assert (hazard.paused == "shelter") == covered, line
                held_off += covered
    assert held_off


def test_the_dose_is_time_exposed_and_a_respite_clears_it():
    game = Game("add Vex t=9 pc; rad Vex dn=1 bonus=30; next 3; shelter Vex rad; next 2")
    assert game["Vex"]["dose"]["seconds"] == 18
    assert "total dose 5m 18s" in game.play("end Vex shelter; wait 5m; end Vex rad")
    game.play("respite Vex")
    assert game["Vex"]["dose"]["seconds"] == 0


def test_rads_add_up_even_where_a_wait_rolls_nothing_and_set_clears_them():
    game = Game("add Brock h=d12 pc; rad Brock rads=1; wait 2h; rad Brock rads=3; next", FUR)
    assert "120.3 rads" in game.play("end Brock rad")
    game.play("set Brock dose=0")
    assert game["Brock"]["dose"] == {"seconds": 0, "amount": 0}


@pytest.mark.parametrize(("game", "stat"), [(WRATH, "t=3"), (FUR, "h=d8")])
def test_a_wait_names_who_is_still_out_and_wake_needs_air(game, stat):
    table = Game(f"add Vex {stat} pc; cond Vex +unconscious", game)
    assert "Still out cold: Vex" in table.play("wait 1h")
    table.play("breath Vex; wake Vex")
    assert "unconscious" in table.conditions("Vex")
    table.play("shelter Vex breath; wake Vex")
    assert "Still out" not in table.play("wait 1h")
