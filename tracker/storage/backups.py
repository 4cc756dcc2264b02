"""Writing over a file of the GM's, without ever losing contents that the tracker didn't write.

For each such file, the state folder lists the digests of its latest versions that may be dropped:
those that the tracker wrote, and those of which it has kept a copy. A second line
may say what the file was written as.
"""

import os
import stat
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.storage import disk, paths


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _contents(path: Path) -> bytes:
    with disk.disk_errors("read", path):
        return path.read_bytes()


def _record(path: Path) -> Path:
    return paths.state_folder() / "written" / paths.fingerprint(path)


def _marks(path: Path) -> list[str]:
    try:
        return disk.read_text(_record(path)).split("\n")
    except Refusal:
        return [""]


def _known(path: Path) -> list[str]:
    """The digests of what the tracker last wrote here, and of what it put in the `.bak`."""
    return _marks(path)[0].split()


def written_as(path: Path) -> str:
    """The `purpose` with which the tracker last wrote this file, whatever was added to it since."""
    return "".join(_marks(path)[1:]) if paths.is_file(path) else ""


def is_foreign(path: Path) -> bool:
    """Whether there is a file here, and it is not just as the tracker last wrote it."""
    return paths.is_file(path) and _digest(_contents(path)) not in _known(path)[:1]


def _is_read_only(path: Path) -> bool:
    # The system lets an administrator write anything, but the mark still says what is wanted.
    return not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK)


def check_writable(path: Path) -> None:
    if not disk.exists(path):
        return
    if not paths.is_file(path):
        raise Refusal(f"Can't write {paths.shown(path)}: it is a folder or a device, not a file.")
    with disk.disk_errors("write", path):
        if _is_read_only(path):
            raise Refusal(f"Can't write {paths.shown(path)}: it is read-only. Use another name.")


def preserve(path: Path, folder: str) -> Path:
    """Copy a file into the state folder, under a name that no other contents will get."""
    data = _contents(path)
    name = f"{time.strftime('%Y%m%d')}-{_digest(data)[:8]}-{path.name[-50:]}"
    disk.write(copy := paths.state_folder() / folder / name, data, mode=_mode(path))
    return copy


def _mode(path: Path) -> int:
    """A copy is as private as its original. It is never read-only: Windows couldn't replace it."""
    with disk.disk_errors("read", path):
        return stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR


def keep_replaced(path: Path, what: str = "The file that was there") -> str:
    """Keep a copy for good, and say where. Without a state folder, it goes beside the file."""
    try:
        copy = preserve(path, "replaced")
    except Refusal:
        data = _contents(path)
        copy = path.with_name(f"{path.name[:50]}.{_digest(data)[:8]}.bak")
        disk.write(copy, data, mode=_mode(path))
    return f"{what} is kept as {paths.shown(copy)}"


def replace(path: Path, data: bytes, *, expected: bool = False, purpose: str = "") -> list[str]:
    """Write a file, keep the one before as `.bak`, and give remarks on what else was kept.

    With `expected`, the new contents were made from the old, whose copy needs no remark.
    A file that was written for another `purpose` is kept for good, like one of the GM's own.
    """
    path = paths.user_path(path)
    check_writable(path)
    known, remarks, mode = _known(path), [], None
    in_backup = known[1:]
    if disk.exists(path):
        old, mode = _contents(path), _mode(path)
        if old == data:  # so the version before it stays in the .bak
            if purpose and _digest(old) in known[:1]:
                _mark(path, known, purpose)
            return []
        backup = path.with_name(f"{path.name}.bak")
        if not _may_take(backup):
            remarks.append(keep_replaced(path, f"{backup.name} is left alone. The file before"))
        else:
            if _digest(old) not in known or written_as(path) != purpose:
                kept = keep_replaced(path)
                if not expected:
                    remarks.append(kept)
            if disk.exists(backup) and _digest(_contents(backup)) not in (*known, _digest(old)):
                remarks.append(keep_replaced(backup, f"The {backup.name} that was there"))
            disk.write(backup, old, mode=mode)
            in_backup = [_digest(old)]
    disk.write(path, data, mode=mode)
    _mark(path, [_digest(data), *in_backup], purpose)
    return remarks


def _mark(path: Path, digests: list[str], purpose: str) -> None:
    with suppress(Refusal):  # without the record, the next write only keeps more than it need
        disk.write(_record(path), f"{' '.join(digests)}\n{purpose}".encode())


def _may_take(backup: Path) -> bool:
    """The tracker never makes a `.bak` that is a link, a folder or read-only."""
    if not os.path.lexists(backup):
        return True
    with disk.disk_errors("read", backup):
        return stat.S_ISREG(backup.lstat().st_mode) and not _is_read_only(backup)
