"""Nothing leaves the roster, or fails to reach it, without a word and a way back."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import FUR, WRATH, Game
from tracker.reports import recap
from tracker.rules import registry
from tracker.storage import locks, paths
from tracker.storage.roster import Roster

PARTY = "add Kael t=4 pc; add Ilsa t=3 pc; add Pell t=2 pc; glory 3; ruin 5; keep pcs as=party"


def toughness(script):
    return [each["stats"]["toughness"] for each in Game(script).state["combatants"]]


def test_trackers_that_keep_at_once_lose_nobody():
    def keep(prefix):
        game = Game(f"add {prefix} x12 t=1")
        for number in range(1, 13):
            game.play(f'keep "{prefix} {number}" as=vermin')

    with ThreadPoolExecutor() as pool:
        list(pool.map(keep, ["Rat", "Bat", "Gnat"]))
    assert len(Game("bring vermin").names) == 36


def test_a_roster_that_stays_locked_is_refused(monkeypatch):
    monkeypatch.setattr(locks, "_PATIENCE", 0)
    with locks.changing(Roster(registry.find(WRATH)).path):
        assert "Try again" in Game("add Rat t=1").refusal("keep Rat")


def test_forget_needs_the_whole_name_and_can_be_taken_back():
    game = Game(PARTY)
    assert "Did you mean Kael?" in game.refusal("forget k")
    assert "bring Kael earlier=1" in game.play("forget KAEL")
    assert Game("bring party").names == ["Ilsa", "Pell"]
    assert toughness("bring kael earlier=1") == [4]
    assert toughness("bring party earlier=1") == [4, 3, 2]


def test_a_forgotten_group_comes_back_with_its_pools_and_a_ready_made_entry_too():
    Game(f'{PARTY}; forget party; forget "Slag Brute"')
    assert Game("bring party earlier=1").state["pools"] == {"glory": 3, "ruin": 5}
    assert Game('bring "Slag Brute" earlier=1').names == ["Slag Brute"]


def test_each_replaced_namesake_is_named_and_can_be_brought():
    Game(PARTY)
    assert "Replaced Kael of party" in Game("add Kael t=9").play("keep Kael")
    game = Game("add Kael t=7; keep Kael")
    assert "Replaced" not in game.play("keep Kael")
    assert toughness("bring Kael; bring Kael earlier=1; bring Kael x1 earlier=2") == [7, 9, 4]
    assert "only 2 earlier versions" in game.refusal("bring Kael earlier=3")
    assert "replaced or forgotten" in game.refusal("bring Ilsa earlier=1")


def test_nothing_is_replaced_if_it_cannot_be_stored_first():
    game = Game(PARTY)
    (paths.data_folder() / "roster" / "earlier").write_text("")
    assert "Can't write" in game.refusal("forget Kael")
    assert Game("bring party").names == ["Kael", "Ilsa", "Pell"]


@pytest.mark.parametrize(
    ("script", "glory", "ruin"),
    [
        ("bring party; glory 1", 1, 5),
        ("bring party; glory 0; ruin 0; remove Pell", 0, 0),
        ("bring party; glory 1; remove Pell,Ilsa", 1, 5),
        ("bring Kael; hit Kael 1w", 3, 5),
    ],
)
def test_a_group_takes_the_pools_of_a_fight_that_had_them(script, glory, ruin):
    Game(PARTY)
    Game(f"{script}; keep pcs")
    assert Game("bring party").state["pools"] == {"glory": glory, "ruin": ruin}


def test_pools_without_a_group_are_named_as_not_kept():
    assert "Not kept: Glory 2" in Game("add Kael t=4 pc; glory 2").play("keep pcs")


def test_the_roster_follows_every_rename_of_a_pc_in_their_place():
    game = Game(PARTY)
    for old, new in (("Kael", "Cael"), ("Cael", "Kyle"), ("Kyle", "Kael")):
        assert f"{old} is now {new}" in game.play(f"set {old} name={new}; keep pcs")
        assert Game("bring party").names == [new, "Ilsa", "Pell"]
    assert toughness("bring Cael earlier=1") == [4]


def test_a_renamed_threat_or_a_name_passed_on_leaves_the_old_entry():
    Game("add Rat t=1; keep Rat; set Rat name=King; keep King")
    Game(f"{PARTY}; set Kael name=Elder; add Kael t=1 pc; keep Elder")
    assert toughness("bring Rat; bring Kael") == [1, 4]


def test_a_rename_is_followed_once():
    game = Game(f"{PARTY}; set Kael name=Elder; keep pcs")
    Game("add Kael t=1 pc; keep Kael")
    game.play("keep pcs")
    assert toughness("bring Elder; bring Kael") == [4, 1]


def test_the_dead_are_kept_as_dead_and_their_group_passes_over_them():
    game = Game(f"{PARTY}; add Guest t=1 pc; cond Kael,Guest +dead")
    assert "Kept Kael (dead), Ilsa and Pell in" in game.play("keep pcs")
    later = Game()
    assert "Kael is dead" in later.play("bring party") and later.names == ["Ilsa", "Pell"]
    assert Game("bring Kael").conditions("Kael") == {"dead"}
    game.play("cond pcs +dead; keep pcs")
    assert "Everyone in party is dead" in Game().refusal("bring party")


def test_a_dose_of_rad_poison_is_kept_and_every_other_hazard_is_named():
    game = Game("add Kael t=9 wounds=99 pc; add Ilsa t=9 wounds=99 pc zone=core")
    game.play("radpoison Kael light every=1h; bleed Kael; ignite Kael")
    said = game.play("radpoison @core light every=1h; keep pcs as=party")
    assert "Kael's Bleeding and On Fire; Ilsa's Rad poison" in said
    later = Game("bring party")
    assert (later.hazards("Kael"), later.hazards("Ilsa")) == (["radpoison"], [])


def test_bring_takes_the_keys_of_add_and_leaves_the_roster_as_it_is():
    Game("add Rat t=2; keep Rat")
    game = Game("breath @roof; bring hidden Rat x2 zone=roof t=5 wounds=1/9 note=Waits")
    rat = game["Rat 2"]
    assert (rat["hidden"], rat["zone"], rat["note"]) == (True, "roof", "Waits")
    assert (game.track("Rat 2", "wounds"), game.hazards("Rat 2")) == ("1/9", ["breath"])
    assert "Rat" not in recap.for_players(game.encounter, game.log)
    assert toughness("bring Rat") == [2]
    game.play("next; amend 2 bring Rat t=6")
    assert game["Rat"]["stats"]["toughness"] == 6


def test_an_entry_named_like_a_flag_can_be_brought():
    Game("add Hidden t=2; keep Hidden")
    assert Game("bring Hidden x2").names == ["Hidden 1", "Hidden 2"]


def test_someone_brought_immune_sheds_the_hazard():
    Game("add Pip h=d4 stun=99 pc; disease Pip cold intensity=30d6; keep Pip", FUR)
    assert Game("bring Pip", FUR).hazards("Pip") == ["disease"]
    assert Game("bring Pip immune=disease", FUR).hazards("Pip") == []
