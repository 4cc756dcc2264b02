from pathlib import Path

from tests.support import FUR, Game
from tracker.storage import paths, toml_file


def saved(game, path):
    toml_file.save(Path(path), game.encounter, game.log)


def test_a_pc_comes_back_with_harm_conditions_and_the_time_left_on_lasting_hazards():
    game = Game("add Brock h=d4 stun=99 wounds=99 pc; disease Brock cold intensity=9d6", FUR)
    game.play("cond Brock +cancer for=60d; wait 5h; breath Brock; acted Brock; keep pcs as=Party")
    later = Game("bring party", FUR)
    assert later["Brock"]["tracks"] == game["Brock"]["tracks"]
    assert later["Brock"]["hazards"] == game["Brock"]["hazards"][:1]
    assert later.encounter.combatants[0].body.conditions[0].left == (60 * 24 - 5) * 3600
    assert not later["Brock"]["acted"]


def test_anyone_else_comes_back_fresh():
    Game("add Rat t=2; hit Rat 99w; keep Rat")
    game = Game("bring rat x2")
    assert game.names == ["Rat 1", "Rat 2"]
    assert (game.track("Rat 2", "wounds"), game.conditions("Rat 2")) == ("0/4", set())


def test_keeping_again_replaces_the_same_name_and_undo_leaves_the_roster_alone():
    Game("add Rat t=2; keep Rat as=Vermin; set Rat t=5 name=RAT; keep Rat; undo; undo")
    game = Game("bring vermin")
    assert (game.names, game["RAT"]["stats"]["toughness"]) == (["RAT"], 5)


def test_each_game_has_its_own_roster():
    Game("add Zed t=2; keep Zed")
    assert "Unknown roster entry 'Zed'" in Game(ruleset=FUR).refusal("bring Zed")


def test_forgetting_a_group_keeps_its_members_and_a_shipped_entry_stays_forgotten():
    game = Game('add Rat t=2; keep Rat as=Vermin; forget vermin; forget "Slag Brute"; bring Rat')
    assert game.names == ["Rat", "Rat 2"]
    assert "Unknown" in game.refusal("bring Vermin") and "Unknown" in game.refusal("bring Slag")


def test_a_roster_that_cannot_be_read_is_named_and_not_overwritten():
    path = paths.data_folder() / "roster" / "wrath-and-glory.toml"
    path.parent.mkdir(parents=True)
    path.write_text("[[combatants]\n")
    assert str(path) in Game("add Rat t=2").refusal("keep Rat")
    assert path.read_text() == "[[combatants]\n"


def test_import_brings_another_encounters_combatants_without_its_scene_in_one_step():
    saved(
        Game("add Kael t=4 pc; add Rat t=2; hit all 1w; bleed Rat; cold scene dn=3"),
        "Last Week.toml",
    )
    game = Game("add Rat t=1; breath scene; import Last Week.toml")
    assert game.names == ["Rat", "Kael", "Rat 2"]
    assert (game.track("Kael", "wounds"), game.hazards("Rat 2")) == ("1/6", ["bleed", "breath"])
    game.play("undo")
    assert game.names == ["Rat"]


def test_those_who_arrive_together_keep_their_names():
    saved(Game("add Rat t=2; add Rat t=2; move Rat 2"), "rats.toml")
    assert Game("import rats.toml").names == ["Rat 2", "Rat"]


def test_import_finds_a_bare_name_where_save_put_it():
    saved(Game("add Rat t=2"), paths.save_path("rats"))
    assert Game("import rats").names == ["Rat"]


def test_import_refuses_another_games_encounter():
    saved(Game("add Rat h=d6", FUR), "fur.toml")
    assert "irradiated-fur" in Game().refusal("import fur.toml")


def test_like_copies_someone_on_the_list_unhurt_and_with_their_weapons():
    game = Game("add Ork x2 t=5; arm all Saw damage=6; hit o1 2w; add Ork x2 like=o1 ar=3")
    model, _, _, last = game.encounter.combatants
    assert (last.name, last.weapons, last.stats.toughness) == ("Ork 4", model.weapons, 5)
    assert (last.stats.armour, any(last.body.taken)) == (3, False)
