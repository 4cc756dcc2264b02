"""Windows' own file rules and encodings, met by the installed program."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.storage.sittings import Sitting
from tests.support import reopened
from tracker.core.errors import Refusal
from tracker.storage import paths, working_copies

PROGRAM = Path(sys.executable).with_name("hazard-tracker.exe")
NAME = "Zoë Łuk 龍"  # code page 1252 has only the first of these


def installed(*words, stdin=""):
    return subprocess.run([PROGRAM, *words], input=stdin.encode(), capture_output=True)


def test_text_is_utf_8_in_files_and_pipes_whatever_the_code_page():
    ran = installed("run", f"{NAME}.toml", stdin=f'\ufeffadd "{NAME}" t=3\r\nhit zo 1w\r\n')
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert "→" in ran.stdout.decode()
    assert f'name = "{NAME}"\n'.encode() in Path(f"{NAME}.toml").read_bytes()
    assert NAME in installed("show", f"{NAME}.toml").stdout.decode()
    assert "龍" in installed("show", "龍.toml").stderr.decode()
    installed("recap", f"{NAME}.toml", "-o", "recap.md")
    assert NAME in Path("recap.md").read_text("utf-8")


def test_a_reader_who_leaves_early_gets_no_traceback():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, "schema"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_a_save_waits_for_a_reader():
    sitting = Sitting.on("a.toml", "next")
    sitting.save("a.toml")
    sitting.play("next")
    with Path("a.toml").open() as reading:
        threading.Timer(0.5, reading.close).start()
        sitting.save("a.toml")
        assert reading.closed
    assert reopened("a.toml").state["round"] == 3


def test_a_file_that_stays_open_is_left_whole_and_the_refusal_names_the_cause():
    sitting = Sitting.on("a.toml", "next")
    sitting.save("a.toml")
    sitting.play("next")
    with Path("a.toml").open(), pytest.raises(Refusal, match="another program has it open"):
        sitting.save("a.toml")
    assert reopened("a.toml").state["round"] == 2
    assert not list(Path().glob("*.tmp"))
    assert sitting.relaunched().state["round"] == 3


def test_play_goes_on_while_the_working_copy_is_read():
    sitting = Sitting.on("a.toml", "next")
    with working_copies.path_of(sitting.fight.key).open():
        sitting.play("next")
    assert sitting.relaunched().state["round"] == 3


def test_every_spelling_of_a_file_has_the_one_lock():
    sitting = Sitting.on("Ambush.toml", "next")
    sitting.save("Ambush.toml")
    for spelling in ("AMBUSH.TOML", Path("ambush.toml").absolute().as_posix().lower()):
        assert b"open in another hazard-tracker" in installed("run", spelling).stderr
    sitting.fight.close()
    assert installed("run", "AMBUSH.TOML", stdin="next").returncode == 0
    assert [each.name for each in Path().glob("*.toml")] == ["Ambush.toml"]


@pytest.mark.parametrize("typed", ["con", "NUL", "aux.toml", "Act 1: the pit", "why?", "A: pit"])
def test_a_name_that_windows_forbids_still_gives_a_file_among_the_saves(typed):
    Sitting.on("a.toml", "next").fight.save(paths.save_path(typed))
    (saved,) = paths.saves_folder().iterdir()
    assert saved.suffix == ".toml"
    assert reopened(saved).state["round"] == 2
    assert paths.existing_path(typed) == saved


@pytest.mark.parametrize("dragged", ["{}", "& '{}'", "file:///{}"])
def test_a_dragged_path_is_found(dragged):
    (file := Path("my fight.toml").absolute()).touch()
    assert paths.existing_path(dragged.format(file)) == file
