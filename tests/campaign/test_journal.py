"""A finished fight moves to a file of its own, and is never in neither place."""

import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from tests.storage.sittings import Sitting
from tests.support import program, reopened
from tracker.core.errors import Refusal
from tracker.storage import disk, opening, paths, toml_file, working_copies

PARTY = "add Kael t=4 pc wounds=900; add Ilsa t=3 pc"
FIRST = Path("camp.fights/001-the-sump.toml")


def a_fight(number):
    return f"begin sump; go Kael; hit Lurker 99w; note Secret {number}; next; finish"


@pytest.fixture
def camp(sump):
    sitting = Sitting.on("camp.toml", f"{PARTY}; note We set out; wait 2h; {a_fight(1)}")
    sitting.save("camp.toml")
    return sitting


def recap(*words):
    ran = program("recap", *words)
    assert ran.status == 0, ran.err
    return ran.out


def test_a_fights_file_is_the_encounter_as_it_stood_and_the_campaign_keeps_the_summary(camp):
    camp.play("undo")
    filed = reopened(FIRST)
    assert filed.encounter.combatants == camp.encounter.combatants and filed.log == camp.log
    assert [str(each) for each in reopened("camp.toml").log][:3] == [
        "We set out",
        "Waited 2h",
        "The Sump is over after 2 rounds. Lurker fell. Kael dealt 7 Wounds",
    ]
    assert "Secret" not in Path("camp.toml").read_text() and not toml_file.load(FIRST).remarks


def test_undo_and_mending_reach_into_a_fight_that_is_filed(camp):
    camp = camp.relaunched()
    hit = next(each for each in camp.session.history.past() if each.command.startswith("hit"))
    camp.play(f"amend {hit.number} hit Lurker 1w")
    camp.save("camp.toml")
    assert reopened(FIRST).track("Lurker", "wounds") == "1/7" and "Nobody fell" in recap(
        "camp.toml"
    )
    camp.play("undo; undo")
    camp.save("camp.toml")
    assert "Secret 1" in Path("camp.toml").read_text() and "Lurker" in reopened("camp.toml").names


FULL = OSError(28, "No space left")


@pytest.mark.parametrize(
    ("name", "fault"),
    [("camp.toml", FULL), ("other.toml", FULL), ("camp.toml", KeyboardInterrupt())],
)
def test_a_save_that_dies_at_any_write_loses_no_fight(camp, monkeypatch, fault, name, tmp_path):
    camp.play(f"{a_fight(2)}; {a_fight(3)}")
    expected, real, key = recap("camp.toml"), disk.write_durably, camp.fight.key
    assert all(f"Secret {n}" in expected for n in (1, 2, 3))
    camp.fight.close()
    places = {Path.cwd(): tmp_path.with_name(f"{tmp_path.name}-work")}
    places[paths.state_folder()] = tmp_path.with_name(f"{tmp_path.name}-state")
    for place, copy in places.items():
        shutil.copytree(place, copy)
    for fatal in range(99):
        for place, copy in places.items():
            for file in [each for each in place.rglob("*") if each.is_file()]:
                file.unlink()
            shutil.copytree(copy, place, dirs_exist_ok=True)
        sitting, writes = Sitting(opening.resume(key)), []

        def write(path, data, mode, writes=writes, fatal=fatal):
            writes.append(path)
            real(path, data if len(writes) <= fatal else data[: len(data) // 2], mode)
            if len(writes) > fatal:
                raise fault

        with monkeypatch.context() as patch:
            patch.setattr(disk, "write_durably", write)
            with suppress(Refusal, KeyboardInterrupt):
                sitting.save(name)
        sitting.fight.close()
        # The GM's files alone: every fight that the campaign counts is whole in its folder.
        if Path(name).exists():
            loaded = toml_file.load(Path(name))
            for number in range(1, loaded.encounter.campaign.fights + 1):
                file = Path(name).with_suffix(".fights") / f"00{number}-the-sump.toml"
                assert f"Secret {number}" in file.read_text()
        again = Sitting.on("camp.toml" if working_copies.exists(key) else name)
        again.save("camp.toml")
        again.fight.close()
        assert recap("camp.toml") == expected
        if len(writes) <= fatal:
            break
    assert 3 < fatal < 98


def test_a_folder_that_cant_be_written_refuses_the_save_and_keeps_the_fight(sump):
    Path("camp.fights").write_text("mine")
    sitting = Sitting.on("camp.toml", f"{PARTY}; {a_fight(1)}")
    with pytest.raises(Refusal, match=r"camp\.fights"):
        sitting.save("camp.toml")
    assert not Path("camp.toml").exists()
    sitting.relaunched().save("else.toml")
    assert "Secret 1" in Path("else.fights/001-the-sump.toml").read_text()


def test_old_fights_leave_the_working_copy_but_not_the_journal(camp):
    for number in range(2, 16):
        camp.play(a_fight(number))
    expected = recap("camp.toml")
    camp.save("camp.toml")
    assert b"Secret 2" not in working_copies.path_of(camp.fight.key).read_bytes()
    standing = camp.standing
    camp = camp.relaunched()
    assert camp.standing == standing and recap("camp.toml") == expected
    camp.play("; ".join(["undo"] * 50))
    assert camp.play("undo") == "Nothing to undo" and "Secret 6" in recap("camp.toml")
    camp.play("; ".join(["redo"] * 50))
    camp.save("elsewhere/copy.toml")
    assert len([*Path("elsewhere/copy.fights").iterdir()]) == 15
    assert recap("elsewhere/copy.toml") == expected


def test_saving_over_another_campaign_keeps_its_fights(camp):
    camp.fight.close()
    other = Sitting.on("other.toml", f"{PARTY}; {a_fight(77)}")
    other.save("camp.toml")
    kept = (each.read_text() for each in (paths.state_folder() / "replaced").iterdir())
    assert "Secret 77" in FIRST.read_text() and any("Secret 1" in each for each in kept)


def test_an_edit_of_a_fights_file_outlasts_later_saves(camp):
    FIRST.write_text(edited := FIRST.read_text().replace("Secret 1", "Mended by hand"))
    camp.play("wait 1h")
    camp.save("camp.toml")
    assert FIRST.read_text() == edited


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        (lambda: shutil.rmtree(FIRST.parent), "camp.fights"),
        (FIRST.unlink, FIRST.name),
        (lambda: FIRST.write_bytes(b"\xff\x00 = ["), FIRST.name),
        (lambda: FIRST.write_text(FIRST.read_text().partition("[[log]]")[0]), FIRST.name),
    ],
)
def test_a_missing_or_damaged_file_is_named_and_costs_nothing_else(sump, harm, named):
    script = f"{PARTY}; note We set out; {a_fight(1)}; {a_fight(2)}".replace("; ", "\n")
    assert program("run", "camp.toml", stdin=script).status == 0
    harm()
    ran = program("recap", "camp.toml")
    assert named in ran.err and ran.out.count("is over after") == 2 and "We set out" in ran.out
    assert ("Secret 2" in ran.out) == FIRST.parent.exists()
    assert (named in Sitting.on("camp.toml").fight.notice) != FIRST.exists()


def test_a_title_stays_text(camp):
    camp.play('begin title="../../# <b>[x](y)</b> *CON*"; finish')
    camp.save("camp.toml")
    assert Path("camp.fights/002-b-x-y-b-con.toml").exists()
    assert r"## 2. \../../\# \<b\>\[x\](y)\</b\> \*CON\*, day 1" in recap("camp.toml")


def test_the_journal_has_each_fight_and_what_lay_between_but_no_set_up(camp):
    camp.play("add Rat t=1; note At the inn; wait 1d; begin title=Brawl; hit Rat 9w")
    assert recap("camp.toml").split("\n\n")[2:] == [
        "## Before",
        "- We set out\n- Waited 2h",
        "## 1. The Sump, day 1",
        "The Sump is over after 2 rounds. Lurker fell. Kael dealt 7 Wounds.",
        "- **Round 1:** Lurker is dead\n- **Round 1:** Secret 1",
        "## Afterwards",
        "- At the inn\n- Waited 1d",
        "## 2. Brawl, going on",
        "- **Round 1:** Rat is dead\n",
    ]


@pytest.mark.parametrize("saved", [False, True])
def test_the_players_journal_has_no_title_note_or_hidden_foe(camp, saved):
    camp.play("begin title=Treason; add Spy t=1 hidden; add Rat t=1; hit Spy,Rat 9w; finish")
    if saved:
        camp.save("camp.toml")
    for words in ([], ["--last"]):
        told, whole = recap("camp.toml", "--players", *words), recap("camp.toml", *words)
        assert "Rat fell" in told and "Rat is dead" in told and "Spy is dead" in whole
        assert not any(each in told for each in ("Spy", "Treason", "Secret", "set out", "dealt"))
    assert whole.startswith("# Treason") and "Lurker" not in whole and "joins" not in whole
