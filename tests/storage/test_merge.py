"""`merge`: the file's edits come into the fight, and the play stays."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.play import fights
from tests.storage.sittings import Sitting
from tests.support import Game, program
from tracker.core.errors import Refusal
from tracker.reports import recap
from tracker.storage import opening, paths, toml_file
from tracker.storage.merge import edits

FILE = """ruleset = "wrath-and-glory"
timers = [{ label = "Pumps", left = 9 }]
scene = [{ kind = "hazard", label = "Smoke", damage = "1s" }]

[[zones]]
name = "pit"
hazards = [
  { kind = "hazard", label = "Acid", damage = "1w" },
  { kind = "hazard", label = "Acid", damage = "2w", in = 3 },
]

[[combatants]]
name = "Kael"
pc = true
t = 4
wounds = 40
shock = 90
weapons = [{ name = "Axe", damage = 5 }]

[[combatants]]
name = "Rat"
copies = 2
t = 2
wounds = 20
shock = "-"
"""
OGRE = '\n[[combatants]]\nname = "Ogre"\nt = 6\nhidden = true\nzone = "pit"\n'


def playing(script):
    Path("a.toml").write_text(FILE)
    return Sitting.on("a.toml", script)


def edit(*pairs, more=""):
    text = Path("a.toml").read_text()
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    Path("a.toml").write_text(text + more)


def merged(sitting, *stays):
    """Gives the clashes."""
    merge = edits.Merge(sitting.fight)
    sitting.session.merge(merge.memory(stays))
    sitting.fight.keep()
    return [tuple(each) for each in merge.clashes]


def test_additions_changes_and_removals_come_in_as_one_step_and_the_play_stays():
    game = playing("hit Kael 3w; next 2; go Kael; add Bat t=1 wounds=9; arm Kael Gun damage=6")
    before = game.standing
    edit("t = 4", "t = 5", "damage = 5", "damage = 7", "copies = 2", "copies = 1", more=OGRE)
    edit('timers = [{ label = "Pumps", left = 9 }]', "")
    assert merged(game) == []
    assert game.names == ["Kael", "Rat 1", "Ogre", "Bat"]
    assert (game["Kael"]["stats"]["toughness"], game.track("Kael", "wounds")) == (5, "3/40")
    assert [(w["name"], w["damage"]) for w in game["Kael"]["weapons"]] == [("Axe", 7), ("Gun", 6)]
    assert (game.state["round"], game.state["turn"], game.state["timers"]) == (3, "Kael", [])
    assert game.hazards("Ogre") == ["hazard"] * 3
    assert "From the file: Kael: toughness 4 → 5" in map(str, game.log)
    assert "Ogre" not in recap.for_players(game.encounter, game.log)
    game.play("undo")
    assert game.standing == before


@pytest.mark.parametrize(("stays", "toughness"), [((), 5), (("Kael: toughness",), 7)])
def test_where_both_changed_a_value_the_gm_picks(stays, toughness):
    game = playing("set Kael t=7 wil=6; set Kael wounds=50")
    edit("t = 4", "t = 5", "wounds = 40", "wounds = 50")
    assert merged(game, *stays) == [("Kael: toughness", "5", "7")]
    assert [game["Kael"]["stats"][k] for k in ("toughness", "willpower")] == [toughness, 6]


def test_removing_on_one_side_what_the_other_changed_is_a_clash():
    game = playing("hit Rat2 1w; remove Kael")
    edit("t = 4", "t = 5", "copies = 2", "copies = 1")
    clashes = merged(game, "Kael", "Rat 2")
    assert clashes == [("Kael", "changed", "gone"), ("Rat 2", "removed", "changed")]
    assert game.names == ["Rat 1", "Rat 2"]


def test_a_places_hazard_changes_and_ends_for_whoever_has_it_now():
    game = playing("enter Kael @pit; add Bat t=1 wounds=30 zone=pit; cond Rat1 +dead; next 3")
    edit('"2w"', '"5w"', 'label = "Smoke", damage = "1s"', 'label = "Gas", damage = "2s"')
    assert merged(game) == []
    assert game.hazards("Rat 1") == []
    for name in ("Kael", "Bat"):
        held = game.encounter.find(name.lower()).body.hazards
        assert sorted(each.name for each in held) == ["Acid", "Gas"]
    taken = game["Bat"]["tracks"]["wounds"]["taken"]
    game.play("next")
    assert game["Bat"]["tracks"]["wounds"]["taken"] == taken + 5


def test_a_rename_on_either_side_is_the_same_combatant():
    game = playing("hit Kael 3w; go Kael; set Rat1 name=King")
    edit('"Kael"', '"Cael"', "t = 2", "t = 3")
    assert merged(game) == []
    assert (game.names, game.state["turn"]) == (["Cael", "King", "Rat 2"], "Cael")
    edit("t = 4", "t = 6", "t = 3", "t = 1")
    assert merged(game) == []
    assert [each["stats"]["toughness"] for each in game.state["combatants"]] == [6, 1, 1]
    assert (game.track("Cael", "wounds"), game.encounter.combatants[0].id) == ("3/40", "kael")


def test_harm_stops_at_a_lowered_maximum_and_the_immune_lose_the_hazard():
    game = playing("hit Kael 9w; bleed Kael")
    edit("wounds = 40", 'wounds = 5\nimmune = ["bleed", "hazard"]')
    merged(game)
    assert (game.track("Kael", "wounds"), game.hazards("Kael")) == ("5/5", [])


def test_a_merge_is_offered_again_after_undo_and_is_replayed_without_the_file():
    game = playing("hit Kael 3w")
    edit(more=OGRE)
    assert "merge" in game.fight.reason_to_ask()
    merged(game)
    assert "changed" not in game.fight.reason_to_ask()
    with pytest.raises(Refusal, match="already"):
        merged(game)
    game.play("undo")
    merged(game)
    game = game.relaunched()
    Path("a.toml").unlink()
    game.play("amend 1 hit Kael 7w")
    assert ("Ogre" in game.names, game.track("Kael", "wounds")) == (True, "7/40")
    game.play("amend 2 hit Kael 1w")
    assert ("Ogre" in game.names, game.track("Kael", "wounds")) == (False, "8/40")


def test_edits_are_told_long_after_the_file_and_the_last_merge_have_left_undo():
    game = playing("hit Kael 3w")
    edit("t = 4", "t = 5")
    merged(game)
    game.play("set Kael t=9;" + "note on;" * 260)
    game = game.relaunched()
    game.fight.close()
    edit(more=OGRE)
    with pytest.raises(opening.Conflict) as conflict:
        Sitting.on("a.toml")
    game = Sitting(opening.to_merge(conflict.value))
    assert merged(game) == []
    assert ("Ogre" in game.names, game["Kael"]["stats"]["toughness"]) == (True, 9)


@pytest.mark.parametrize("text", ["", FILE[:150], FILE + "wonds = 3", 'ruleset = "irradiated-fur"'])
def test_a_faulty_file_changes_nothing(text):
    game = playing("next")
    before = game.standing
    Path("a.toml").write_text(text)
    with pytest.raises(Refusal, match=r"a\.toml"):
        merged(game)
    assert game.standing == before


def test_importing_the_fights_own_file_points_to_merge():
    game = playing("next")
    assert "merge" in game.refusal("import a.toml")
    game.fight.close()
    assert "merge" in program("run", "a.toml", stdin="import a.toml").err
    assert len(Game("import a.toml").names) == 3


def essentials(encounter):
    everyone = (
        who.with_hazards(sorted(who.body.hazards, key=repr)) for who in encounter.combatants
    )
    return replace(encounter, combatants=tuple(everyone), zones=frozenset(encounter.zones))


@pytest.mark.parametrize("game", fights.GAMES)
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_in_random_play_a_new_title_and_a_newcomer_are_all_that_a_merge_changes(game, seed):
    lines = fights.script(game, seed, 50, edits=True, fight=True)
    cut, prepared = Random(seed).randrange(8, 30), Game(ruleset=game)
    for line in lines[:cut]:
        fights.attempt(prepared, line)
    toml_file.save(paths.user_path("a.toml"), prepared.encounter, prepared.log)
    sitting = Sitting.on("a.toml")
    for line in lines[cut:]:
        fights.attempt(sitting, line)
    before = sitting.encounter
    others = prepared.encounter.combatants  # an add can roll initiative for them, and move them
    prepared.play(f"title Edited; add Zed {fights.STAT[game]}")
    edited = replace(prepared.encounter, rolled=sitting.fight.origin.base.encounter.rolled)
    edited = replace(edited, combatants=(*others, edited.find("zed")))
    toml_file.save(paths.user_path("a.toml"), edited, prepared.log)
    assert {what for what, _, _ in merged(sitting)} <= {"name"}
    toml_file.save(Path("b.toml").absolute(), sitting.encounter, sitting.log)
    assert toml_file.load(Path("b.toml")).encounter == sitting.encounter
    sitting.play("remove Zed")
    assert essentials(sitting.encounter) == essentials(replace(before, name="Edited"))
