"""The file rules of macOS, Windows and later Pythons, imitated."""

import errno
import io
import os
import subprocess
import sys
import time
import unicodedata
from hashlib import sha256
from pathlib import Path

import pytest

from tests.storage.sittings import Sitting
from tests.support import program, reopened
from tracker import cli
from tracker.core.errors import Refusal
from tracker.storage import disk, opening, paths, working_copies

linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs a disk that minds case")


@pytest.fixture
def macos(monkeypatch):
    """A name finds its file in any letter case, and with its accents composed or not."""

    def folded(name):
        return unicodedata.normalize("NFD", name).lower()

    def on_disk(path):
        if not isinstance(path, str | Path):
            return path
        found = Path(os.sep)
        for part in Path(path).absolute().parts[1:]:
            try:
                names = os.listdir(found)  # noqa: PTH208
            except OSError:
                names = []
            found /= next((each for each in names if folded(each) == folded(part)), part)
        return found

    def lenient(real):
        return lambda path, *rest, **named: real(on_disk(path), *rest, **named)

    replace = os.replace
    monkeypatch.setattr(os, "replace", lambda old, new: replace(old, on_disk(new)))
    for module, name in ((os, "stat"), (os, "lstat"), (os, "access"), (io, "open")):
        monkeypatch.setattr(module, name, lenient(getattr(module, name)))


@pytest.mark.parametrize("saved", [True, False])
@pytest.mark.parametrize("other", ["zoë.toml", "ZOË.TOML", "Zoe\u0308.toml"])
def test_on_macos_every_spelling_of_a_file_has_one_lock_and_one_working_copy(macos, other, saved):
    sitting = Sitting.on("Zoë.toml", "add Kael t=4")
    if saved:
        sitting.save("Zoë.toml")
    sitting.play("next")
    assert "open in another" in program("run", other).err
    assert "Round 2" in program("recap", other).out
    sitting.fight.close()
    assert Sitting.on(other).standing == sitting.standing


def test_on_macos_saving_under_another_spelling_is_a_plain_save(macos):
    sitting = Sitting.on("Ambush.toml", "next")
    sitting.save("Ambush.toml")
    sitting.play("next")
    assert sitting.fight.reason_to_ask(paths.user_path("ambush.toml")) == ""
    assert sitting.save("ambush.toml") == "Saved to Ambush.toml"


def release_1_key(name):
    return sha256(os.fsencode(os.path.normcase(paths.user_path(name)))).hexdigest()[:24]


@pytest.mark.skipif(os.name == "nt", reason="There release 1 had the one key already")
@pytest.mark.parametrize("typed", ["Ambush.toml", "ambush.toml"])
def test_on_macos_a_working_copy_of_release_1_is_still_found(macos, typed):
    before = Sitting.on("Ambush.toml", "add Kael t=4; next")
    before.fight.close()
    old = working_copies.path_of(release_1_key("Ambush.toml"))
    working_copies.path_of(before.fight.key).rename(old)
    (old.parent / "renamed").unlink(missing_ok=True)
    working_copies.mark_last(old.stem)
    assert working_copies.last() == before.fight.key and not old.exists()
    after = Sitting.on(typed)
    assert after.standing == before.standing
    with pytest.raises(Refusal, match="open in another"):
        opening.resume(before.fight.key)
    after.save("AMBUSH.toml")
    assert len(working_copies.listed()) == 1


@linux
def test_on_linux_two_spellings_are_two_files_with_the_keys_of_release_1():
    upper, lower = Sitting.on("Ambush.toml", "next"), Sitting.on("ambush.toml")
    assert (upper.fight.key, lower.fight.key) == tuple(
        map(release_1_key, ("Ambush.toml", "ambush.toml"))
    )


@pytest.fixture
def reader(monkeypatch):
    """As on Windows, a file can't be replaced or deleted for `pauses` while another reads it."""

    class Reader:
        path, pauses = None, 0

    def unless_read(real):
        def change(*files, **named):
            if Reader.pauses > 0 and Path(files[-1]) == Reader.path:
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(*files, **named)

        return change

    monkeypatch.setattr(os, "replace", unless_read(os.replace))
    monkeypatch.setattr(os, "unlink", unless_read(os.unlink))
    monkeypatch.setattr(time, "sleep", lambda _: setattr(Reader, "pauses", Reader.pauses - 1))
    return Reader


def test_on_windows_a_save_waits_for_a_reader(reader):
    sitting = Sitting.on("a.toml", "next")
    reader.path, reader.pauses = paths.user_path("a.toml"), 3
    sitting.save("a.toml")
    assert reopened("a.toml").state["round"] == 2


def test_on_windows_a_working_copy_that_watch_reads_is_still_moved(reader):
    sitting = Sitting.on("a.toml", "next")
    reader.path, reader.pauses = working_copies.path_of(sitting.fight.key), 3
    sitting.save("b.toml")
    assert [each.file.name for _, each in working_copies.listed()] == ["b.toml"]


def test_on_windows_a_reader_that_never_leaves_gives_a_refusal_and_no_litter(reader):
    sitting = Sitting.on("a.toml", "next")
    reader.path, reader.pauses = paths.user_path("a.toml"), 999
    with pytest.raises(Refusal, match="Access is denied"):
        sitting.save("a.toml")
    assert not list(Path().glob("*.tmp"))


def test_a_scratch_file_that_cannot_be_removed_never_blocks_a_later_save(monkeypatch):
    def denied(*_, **__):
        raise PermissionError(errno.EACCES, "Access is denied")

    def open_unless_left(path, *rest, **named):
        return denied() if path in left else real(path, *rest, **named)

    sitting = Sitting.on("a.toml", "next")
    with monkeypatch.context() as patch:
        for module, name in ((os, "replace"), (os, "unlink")):
            patch.setattr(module, name, denied)
        patch.setattr(time, "sleep", lambda _: None)
        with pytest.raises(Refusal):
            sitting.save("a.toml")
    real, left = Path.open, list(Path.cwd().glob(".*.tmp"))
    monkeypatch.setattr(Path, "open", open_unless_left)
    assert left and sitting.save("a.toml") == "Saved to a.toml"


def test_a_file_that_cannot_be_reached_is_not_a_new_one(monkeypatch):
    def stat(path, **named):
        if str(path).endswith("a.toml"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, **named)

    real = os.stat
    monkeypatch.setattr(os, "stat", stat)
    monkeypatch.setattr(Path, "exists", lambda path: os.path.exists(path))  # as in Python 3.14
    ran = program("run", "a.toml", stdin="next")
    assert (ran.status, ran.out) == (2, "") and "Permission denied" in ran.err
    with pytest.raises(Refusal, match="Permission denied"):
        Sitting.on("a.toml")


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL, errno.EIO])
def test_an_output_that_has_closed_ends_run_quietly_with_its_steps_saved(number, monkeypatch):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(number, os.strerror(number))

    Path("s.txt").write_text("next\nnext")
    with Closed(Path("out").open("wb")) as closed, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", closed)
        assert cli.main(["run", "a.toml", "s.txt"]) == 1
    assert reopened("a.toml").state["round"] == 2


def test_show_into_a_closed_pipe_is_quiet(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    program("run", "a.toml")
    reading, writing = os.pipe()
    os.close(reading)
    words = [sys.executable, "-m", "tracker", "show", "a.toml"]
    ran = subprocess.run(words, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (1, b"")


@linux
def test_a_save_syncs_the_file_and_then_each_folder_that_has_a_new_name(monkeypatch, tmp_path):
    synced, path = [], tmp_path / "act2" / "a.toml"
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    disk.write(path, b"x")
    order = ((path, False), (path.parent, True), (tmp_path, True))
    assert synced == [(each.stat().st_ino, in_place) for each, in_place in order]


@pytest.mark.parametrize("has_it", [True, False])
def test_on_macos_a_save_empties_the_drives_cache_where_it_can(monkeypatch, tmp_path, has_it):
    fcntl, calls = pytest.importorskip("fcntl"), []

    def control(descriptor, command):
        if not has_it:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        calls.append(command)

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("plain"))
    disk.write(tmp_path / "a.toml", b"x")
    assert calls == ["full" if has_it else "plain"] * 2
