"""Reading and writing whole files, with faults turned into messages."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.core import limits
from tracker.core.errors import Refusal

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)


@contextmanager
def disk_errors(doing: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Windows says only "Access is denied" of a file that is in use.
        in_use = sys.platform == "win32" and isinstance(error, PermissionError) and error.filename2
        hint = " Close it, if another program has it open." if in_use else ""
        raise Refusal(f"Can't {doing} {path}: {error.strerror or error}.{hint}") from error


def exists(path: Path) -> bool:
    """Refused if that can't be told, where `Path.exists` says no from Python 3.14 on."""
    with disk_errors("read", path):
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
    return True


def signature(path: Path) -> tuple[int, ...] | None:
    """What changes whenever a file does, for the price of a `stat`. None if that fails."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def read_bytes(path: Path) -> bytes:
    with disk_errors("read", path), path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{path} is over the limit of {limits.FILE_BYTES // 10**6} MB.")
    return data


def decode(data: bytes, source: object, first_line: int = 1) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + first_line
        raise Refusal(
            f"{source} is not UTF-8 text (line {line}). Save it again as UTF-8."
        ) from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def _sync(descriptor: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # a network disk may not have it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """A new name is only safe from a power cut once its folder is written out too."""
    with suppress(OSError):  # Windows and some disks can't, and the file is in place already
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def write_durably(path: Path, data: bytes, mode: str) -> None:
    """An append is one step of play, which doesn't wait for the drive to empty its cache."""
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        (os.fsync if "a" in mode else _sync)(file.fileno())


def with_retries(change: Callable[[], object]) -> None:
    """Windows won't replace or delete a file while `watch` or a virus scanner is reading it."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def write(path: Path, data: bytes, *, mode: int | None = None) -> None:
    """Replace a file in one move, so that a crash or a full disk leaves the old one whole."""
    with disk_errors("write", path):
        path = path.resolve()
        made = [each for each in path.parents if not os.path.isdir(each)]
        path.parent.mkdir(parents=True, exist_ok=True)
        # A new name each time, so that one left behind is never in the way.
        scratch = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.tmp")
        try:
            write_durably(scratch, data, "xb")
            if mode is not None:
                scratch.chmod(mode)
            with_retries(lambda: scratch.replace(path))
        finally:
            with suppress(OSError):
                scratch.unlink()
        for each in (path, *made):
            _sync_folder(each.parent)
