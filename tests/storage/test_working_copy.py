import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.storage.sittings import Sitting
from tests.support import Game, program
from tracker.core.errors import Refusal
from tracker.storage import autosave, opening, paths, toml_file, working_copies

BURNING = "add Rat t=1 wounds=9999; ignite Rat"


def undone(sitting, steps):
    """How the fight stands now and after each undo, without touching the working copy."""
    seen = [sitting.standing]
    for _ in range(steps):
        assert sitting.session.execute("undo").messages != ["Nothing to undo"]
        seen.append(sitting.standing)
    return seen


def test_a_relaunch_has_the_waiting_rolls_and_their_answers():
    before = Sitting.on("a.toml", "add Kael x2 t=4 manual; breath all; next; roll k2 2c")
    after = before.relaunched()
    assert after.standing == before.standing
    after.play("undo")
    assert len(after.waiting) == 2


@pytest.mark.parametrize(
    "script",
    [
        "next;" * 60,
        "next;" * 230,
        "next;" * 198 + "undo;" * 30 + "hit Rat 1w",
        "next;" * 130 + "undo;" * 70 + "next",
        "next; fix Rat;" * 30 + "undo; fix Rat 3",
    ],
    ids=["appended", "rewritten", "branched", "branched far back", "fixed"],
)
def test_a_relaunch_has_fifty_steps_of_undo(script):
    before = Sitting.on("a.toml", f"{BURNING}; {script}")
    assert undone(before.relaunched(), 50) == undone(before, 50)


def test_undoing_past_what_a_new_working_copy_began_with_keeps_the_log_whole():
    before = Sitting.on("a.toml", BURNING + ";next" * 60)
    before.save("b.toml")
    before.play("undo;" * 55 + "redo;" * 55)
    assert before.relaunched().standing == before.standing


def test_redo_and_fix_work_after_a_relaunch():
    after = Sitting.on("a.toml", f"{BURNING}; next; fix Rat 3; undo").relaunched()
    after.play("redo")
    assert after.track("Rat", "wounds") == "3/9999"
    after = after.relaunched()
    after.play("fix Rat 1")
    assert (after.track("Rat", "wounds"), after.state["round"]) == ("1/9999", 2)


def test_revert_cancels_waiting_rolls_and_can_be_undone_after_a_relaunch():
    sitting = Sitting.on("a.toml", BURNING)
    sitting.save("a.toml")
    saved = sitting.standing
    sitting.play("next 3; option dice=all")
    played = sitting.standing
    sitting.play("next")
    sitting.fight.revert()
    assert sitting.standing == saved and not sitting.fight.unsaved
    assert undone(sitting.relaunched(), 1) == [saved, played]


def test_any_mix_of_steps_saves_and_relaunches_resumes_as_it_stood(monkeypatch):
    monkeypatch.setattr(autosave, "_REWRITE_AFTER", 7)
    monkeypatch.setattr(autosave.limits, "SAVED_UNDO_STEPS", 3)
    random, sitting = Random(1), Sitting.on("a.toml", BURNING)
    sitting.save("a.toml")
    for _ in range(300):
        move = random.choice(["next", "next", "next", "undo", "undo", "redo", "file", "relaunch"])
        if move == "relaunch":
            before, sitting = sitting, sitting.relaunched()
            assert sitting.standing == before.standing
            assert sitting.fight.unsaved == before.fight.unsaved
        elif move == "file" and random.random() < 0.5:
            sitting.fight.revert()
        elif move == "file":
            sitting.save(random.choice(["a.toml", "b.toml"]))
        else:
            sitting.play(move)


def test_a_step_appends_no_more_when_the_log_is_long():
    def growth(rounds):
        sitting = Sitting.on(f"{rounds}.toml", f"{BURNING}; next {rounds}")
        size = (path := working_copies.path_of(sitting.fight.key)).stat().st_size
        sitting.play("next")
        return path.stat().st_size - size

    assert growth(1000) < growth(1) + 50


def test_a_failing_disk_warns_while_play_goes_on_and_heals(failing_disk):
    sitting = Sitting.on("a.toml", BURNING)
    sitting.save("a.toml")
    file, kept = Path("a.toml").read_bytes(), sitting.encounter
    failing_disk.on = True
    for _ in range(2):
        sitting.play("next")
        assert "The disk says no" in sitting.fight.warning
    for name in ("a.toml", "b.toml"):
        with pytest.raises(Refusal, match="The disk says no"):
            sitting.save(name)
    assert {each.name: each.read_bytes() for each in Path().glob("*toml*")} == {"a.toml": file}
    assert opening.glance(paths.user_path("a.toml")).now.encounter == kept

    failing_disk.on = False
    sitting.play("next")
    after = sitting.relaunched()
    assert (sitting.fight.warning, after.state["round"]) == ("", 4)
    assert "damaged" not in after.fight.notice
    assert undone(after, 5) == undone(sitting, 5)


def test_a_fight_can_be_resumed_while_the_disk_still_fails(failing_disk):
    sitting = Sitting.on("a.toml", BURNING)
    failing_disk.on = True
    sitting.play("next")
    after = sitting.relaunched()
    assert after.hazards("Rat") == ["on-fire"]


def test_without_a_state_folder_a_fight_can_still_be_played_and_saved(home):
    (home / "state").write_text("in the way")
    sitting = Sitting.on("a.toml", BURNING)
    assert sitting.fight.warning and working_copies.last() is None
    sitting.save("b.toml")
    assert "On Fire" in program("show", "b.toml").out


def test_a_second_opener_is_refused_until_the_first_leaves():
    sitting, other = Sitting.on("a.toml", BURNING), Sitting.on("b.toml")
    for second in (
        lambda: Sitting.on("home/../a.toml"),
        lambda: opening.resume(sitting.fight.key),
        lambda: other.save("a.toml"),
    ):
        with pytest.raises(Refusal, match="open in another"):
            second()
    assert "open in another" in program("run", "a.toml").err
    sitting.fight.close()
    assert program("run", "a.toml").status == 0


def test_a_killed_program_leaves_no_lock():
    words = [sys.executable, "-m", "tracker", "run", "a.toml"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as other:
        other.stdin.write(b"note here\n")
        other.stdout.readline()
        assert "open in another" in program("run", "a.toml").err
        other.kill()
    assert program("run", "a.toml").status == 0


def test_a_copy_cut_off_anywhere_gives_back_a_step_that_was_played():
    sitting = Sitting.on("a.toml", f"{BURNING}; next; next")
    sitting.fight.close()
    played = [(each.encounter, each.log) for each in sitting.fight.history.steps]
    whole = (path := working_copies.path_of(sitting.fight.key)).read_bytes()
    reached = []
    for length in range(0, len(whole), 97):
        path.write_bytes(whole[:length])
        after = Sitting.on("a.toml")
        reached.append(played.index((after.encounter, after.log)))
        after.fight.close()
    assert reached == sorted(reached) and reached[-1] == len(played) - 1


@pytest.mark.parametrize("garbage", [b"\0" * 40, b"\n00000000 \n", b"\xff\n"])
def test_a_damaged_copy_is_set_aside_and_the_gm_is_told_what_was_recovered(garbage):
    sitting = Sitting.on("a.toml", f"{BURNING}; next; next; hit Rat 5w")
    whole = (path := working_copies.path_of(sitting.fight.key)).read_bytes()
    at = whole.rindex(b"hit Rat")
    path.write_bytes(damaged := whole[:at] + garbage + whole[at:])
    after = sitting.relaunched()
    (aside,) = (paths.state_folder() / "damaged").iterdir()
    assert aside.read_bytes() == damaged
    assert "Round 3, after 'next'" in after.fight.notice and aside.name in after.fight.notice
    assert "damaged" not in after.relaunched().fight.notice


def test_a_copy_that_is_all_damage_gives_way_to_the_file():
    sitting = Sitting.on("a.toml", BURNING)
    sitting.save("a.toml")
    sitting.fight.close()
    working_copies.path_of(sitting.fight.key).write_bytes(b"rubbish")
    after = Sitting.on("a.toml")
    assert "none of it" in after.fight.notice and after.names == ["Rat"]


def test_a_step_that_cannot_be_read_back_gives_way_to_the_one_before(monkeypatch):
    sitting = Sitting.on("a.toml", BURNING)
    with monkeypatch.context() as patch:
        patch.setattr(autosave, "encode", lambda encounter: '{"ruleset": "gone"}')
        sitting.play("next")
    after = sitting.relaunched()
    assert "Round 1, after 'ignite Rat'" in after.fight.notice


def test_only_fights_with_something_in_them_stay_listed():
    for script in ("", "add Rat t=1"):
        Sitting(opening.start(opening.blank(None, f"<{script}>")), script).fight.close()
    assert [summary.name for _, summary in working_copies.listed()] == ["<add Rat t=1>"]


def test_dying_between_a_save_and_its_note_in_the_working_copy_is_no_conflict():
    before = Sitting.on("a.toml", BURNING)
    before.fight.save(before.fight.origin.file)
    before.play("next")
    before.fight.keep()
    toml_file.save(before.fight.origin.file, before.encounter, before.log)
    after = before.relaunched()
    assert after.standing == before.standing
    assert not after.fight.unsaved


@pytest.mark.parametrize("words", [["show"], ["run"], ["rehearse", "--fights", "1"]])
def test_whatever_reads_the_file_itself_says_that_it_has_unsaved_play(words):
    sitting = Sitting.on("a.toml", "add Kael t=4 pc; add Rat t=2")
    sitting.save("a.toml")
    sitting.fight.close()
    assert "unsaved" not in program(*words, "a.toml").err
    Sitting.on("a.toml", "next 2").fight.close()
    assert "unsaved play, up to Round 3" in program(*words, "a.toml").err
    assert "unsaved play" in Game().play("import a.toml")
