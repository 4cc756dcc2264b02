"""Listing the past, and rewriting it."""

import shutil
from pathlib import Path

import pytest

from tests.storage.sittings import Sitting
from tests.support import TESTS, Game, program
from tracker.core import limits
from tracker.core.deadline import unwatched
from tracker.core.errors import Interrupted
from tracker.session.preview import preview
from tracker.storage import opening, working_copies
from tracker.storage.format.versions import FORMAT

BURNING = "add Kael t=4 wounds=40 pc; add Ilsa t=3 wounds=40 pc; ignite pcs; next; next"


def foreseen(game, line):
    return [each.text for each in preview(game.session, line).slow(unwatched)]


def test_history_numbers_the_steps_with_the_round_in_which_each_was_given():
    script = "add Kael t=4\nnext\nhit Kael 1d3w\nfix Kael 2\nodds Kael\nhistory"
    assert program("run", "a.toml", "--json", stdin=script).json[-1]["steps"] == [
        {"number": 1, "round": 1, "command": "add Kael t=4"},
        {"number": 2, "round": 1, "command": "next"},
        {"number": 3, "round": 2, "command": "hit Kael 1d3w"},
    ]


def test_undo_and_redo_go_several_steps_and_stop_at_the_ends():
    game = Game(f"{BURNING}; undo 3")
    assert (game.state["round"], game.hazards("Kael")) == (1, [])
    game.play("undo 99")
    assert game.names == []
    game.play("redo 99")
    assert game.state["round"] == 3


def test_the_log_reads_as_the_new_past_and_ends_with_what_is_different():
    game = Game("add Kael t=4 pc; hit Kael 4w; hit Kael 3w")
    game.play("amend 2 hit Kael 1w")
    lines = list(map(str, game.log))
    assert "Kael: Damage: Wounds +3 (1 → 4/6)" in lines
    assert "Kael is Dying" not in lines
    assert lines[-1] == "Kael: Wounds 6 → 4, no longer Dying, no longer Prone"


def test_a_replayed_edit_brings_back_no_old_harm():
    game = Game("add Kael t=4 pc; hit Kael 4w; set Kael note=x; acted Kael; end Kael; drop 2")
    assert game.track("Kael", "wounds") == "0/6"


def test_a_larger_pool_keeps_its_first_faces():
    game = Game("add Kael t=4 wounds=40 pc; rad Kael dn=9")
    before = game.session.rolls_of(2)[0].faces
    game.play("amend 1 add Kael t=6 wounds=40 pc")
    after = game.session.rolls_of(2)[0].faces
    assert (len(after), after[:4]) == (6, before)


def test_an_answer_that_no_longer_fits_is_asked_for_again_and_others_are_not():
    game = Game("add Kael t=4 pc manual; breath Kael; next; roll 4 4 4 4; next; roll 3; next; roll")
    game.play("amend 1 add Kael t=5 pc manual")
    assert game.waiting == ["Kael: Breath: Toughness 5d6 vs DN 3"]
    game.play("roll 5")
    assert (game.waiting, game.state["round"]) == ([], 4)


def test_a_kept_roll_is_not_asked_for_when_its_owner_becomes_manual():
    game = Game("add Kael t=4 shock=20 pc; breath Kael; next; next; before 2 set Kael manual")
    assert (game.waiting, game["Kael"]["manual"]) == ([], True)


def test_a_step_is_replayed_with_the_rows_that_were_selected():
    game = Game("add Rat x3 t=4; hit r1 1w")
    game.session.execute("hit 2w", ("rat2", "rat3"))
    game.session.execute("drop 2", "rat1")
    assert [game.track(each, "wounds") for each in game.names] == ["0/6", "2/6", "2/6"]


def test_a_bare_go_goes_to_whom_it_went():
    game = Game("add Kael t=4 pc; add Ilsa t=4 pc; go; before 3 move Ilsa 1")
    assert game.state["turn"] == "Kael"
    game.play("drop 1")
    assert game.state["turn"] == "Ilsa"


def test_import_and_bring_are_replayed_from_what_they_read_even_after_a_restart():
    Path("foe.txt").write_text("Lurker\nToughness 5\nWounds 9\n")
    sitting = Sitting.on("a.toml", "add Kael t=4 pc; keep Kael; remove Kael; note x")
    sitting.play("import foe.txt; bring Kael; forget Kael")
    Path("foe.txt").unlink()
    sitting = sitting.relaunched()
    sitting.play("drop 3")
    assert sitting.names == ["Lurker", "Kael"]
    assert "Unknown" in sitting.refusal("forget Kael")


def test_a_rewrite_from_far_back_can_be_rewritten_again_after_a_restart():
    sitting = Sitting.on("a.toml", "add Kael t=4 wounds=999 pc; hit Kael 5w")
    sitting.play("hit Kael 1d3w;" * 70 + "drop 2")
    for _ in range(2):
        sitting = sitting.relaunched()
    taken = sitting["Kael"]["tracks"]["wounds"]["taken"]
    sitting.play("before 2 hit Kael 7w")
    assert sitting.track("Kael", "wounds") == f"{taken + 7}/999"


def test_a_pending_rewrite_survives_a_restart():
    sitting = Sitting.on(
        "a.toml", "add Kael t=4 pc manual; next; next; before 2 breath Kael; roll 4"
    )
    sitting = sitting.relaunched()
    sitting.play("roll 4")
    assert sitting.waiting == []
    assert sitting["Kael"]["hazards"][0]["status"].startswith("Breath, air for 6")


def test_steps_of_release_1_are_not_rewritten_but_later_ones_are():
    (path := working_copies.path_of("old")).parent.mkdir(parents=True)
    shutil.copy(TESTS / "storage" / "frozen" / "working-copy.fight", path)
    sitting = Sitting(opening.resume("old"), "roll pass; hit Ilsa 1w; hit Kael 1w")
    assert "release 1" in sitting.refusal("drop 2")
    assert path.read_bytes()[9:].startswith(
        b'{"format":%d' % FORMAT
    )  # so release 1 advises an upgrade
    sitting.play(f"drop {len(sitting.session.history.past()) - 1}")
    assert sitting.track("Kael", "wounds").startswith("1/")


def test_the_preview_says_what_would_differ_and_what_would_be_refused():
    game = Game("add Kael t=4 pc; add Rat t=2; hit Kael 7w; hit Rat 1w")
    assert "Kael: Wounds 6 → 4, no longer Dying, no longer Prone" in foreseen(
        game, "amend 3 hit Kael 4w"
    )
    assert "Step 4, 'hit Rat 1w', would be refused" in foreseen(game, "drop 2")[1]


@pytest.mark.parametrize("line", ["before 3 hit Kael 1d6w", "fix Kael step=4"])
def test_the_preview_gives_away_no_dice_that_have_not_been_rolled(line):
    texts = {tuple(foreseen(Game(BURNING, seed=seed), line)) for seed in range(8)}
    assert len(texts) == 1
    assert "Kael: depends on new rolls" in texts.pop()


def test_a_rewrite_that_is_cancelled_changes_nothing():
    game = Game(BURNING)
    before, seen = game.session.history.now, []

    def cancel(done):
        seen.append(done)
        if done > 0.5:
            raise Interrupted

    with pytest.raises(Interrupted):
        game.session.execute("drop 1 force", progress=cancel)
    assert game.session.history.now is before
    assert seen == sorted(seen)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("drop 9", "history lists 5 steps"),
        ("amend 2", "number and then the command"),
        ("amend 3 undo", "undo is no step"),
        ("before 1 force hit Kael 1w", "Nobody is called 'Kael'"),
        ("fix Kael step=1", "no roll in step 1"),
    ],
)
def test_a_bad_rewrite_is_refused_with_its_cause(line, cause):
    assert cause in Game(BURNING).refusal(line)


@pytest.mark.parametrize(
    "pending", ["next", "next; roll 4; fix Kael 0", "next; roll 4; before 4 next"]
)
def test_a_note_can_be_written_while_a_roll_waits(pending):
    game = Game(f"option dice=all; add Kael t=4 pc; breath Kael; {pending}")
    waiting = game.waiting
    game.play("note The hatch opens")
    assert game.waiting == waiting != []
    game.play("roll rest")
    assert "The hatch opens" in map(str, game.log)


@pytest.mark.parametrize(
    ("answers", "revision", "asked"),
    [
        ("roll 3; roll 2", "reroll Kael 7x2", "4d6"),
        ("roll 3; roll 2", "fix Kael 7x2", "4d6"),
        ("roll 7x2; roll 3", "shift Kael glory", "3d6"),
    ],
)
def test_a_called_total_of_extra_damage_is_asked_for_again_when_shifts_change(
    answers, revision, asked
):
    game = Game("option dice=all; add Kael t=4 ws=8 pc; add Brute t=4 def=3 wounds=30; go")
    game.play(f"arm Kael Blade damage=7 ed=2; attack Brute; {answers}; {revision}")
    assert game.waiting == [f"Kael: Blade at Brute: Extra damage {asked}"]
    game.play("roll 1")
    assert (game.waiting, game.track("Brute", "wounds")) == ([], "3/30")


def test_a_wrath_die_that_cannot_be_rerolled_stays_without_being_called_again():
    game = Game("option dice=all; add Kael t=4 pc; test Kael t; roll 2!; reroll Kael 4")
    assert game.state["pools"]["glory"] == 1


def test_a_reroll_of_an_earlier_step_shows_its_new_dice_at_once():
    game = Game("add Kael t=4 pc; test Kael 20 dn=39; note later")
    assert "rerolled, Pool [" in game.play("reroll Kael")


def test_mending_a_name_keeps_that_combatants_dice_and_turn():
    game = Game("add Kale t=4 wounds=40 pc; rad all dn=9; next; go")
    wounds = game.track("Kale", "wounds")
    assert "name Kale → Kael" in game.play("amend 1 add Kael t=4 wounds=40 pc")
    assert (game.track("Kael", "wounds"), game.state["turn"]) == (wounds, "Kael")


def test_cancelling_a_reroll_names_the_change_and_not_the_step():
    game = Game("add Kael t=4 pc manual; test Kael t; roll 0; reroll Kael")
    assert game.play("undo") == "Cancelled the change to 'test Kael t'"


def test_a_mend_near_the_limit_of_undo_keeps_the_history(monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 10)
    game = Game("next;" * 9 + "before 1 note x; next")
    history = game.session.history
    assert [each.command for each in history.past()] == ["note x", *["next"] * 10]
    game.play("next;" * 10)
    assert len(history.past()) == 10 and len(history.steps) == 11
