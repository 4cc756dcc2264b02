"""One program at a time plays a fight or changes a roster. The system frees a dead one's lock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from filelock import FileLock, Timeout

from tracker.core.errors import Refusal
from tracker.storage import paths

_PATIENCE = 10
"""Seconds."""


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Wait for whoever else is between reading a shared file and writing it."""
    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=_PATIENCE)
    # A disk that has no locks may still be written. If it can't be, the write says why.
    with suppress(OSError, NotImplementedError):
        try:
            lock.acquire()
        except Timeout:
            raise Refusal(f"Another hazard-tracker is busy with {path}. Try again.") from None
    try:
        yield
    finally:
        lock.release()


_held: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()


def is_ours(key: str) -> bool:
    """Whether this very program is playing that fight."""
    return key in _held


class Lock:
    def __init__(self, key: str, what: object) -> None:
        path = paths.state_folder() / "locks" / f"{key}.lock"
        self._lock = FileLock(path, timeout=0, thread_local=False)
        # Where no lock can be made, no working copy can be either. That gets a warning of its own.
        with suppress(OSError):
            try:
                self._lock.acquire()
            except Timeout:
                raise Refusal(
                    f"{what} is open in another hazard-tracker. Quit that one first: "
                    "two would overwrite each other's play."
                ) from None
        self._key, _held[key] = key, self

    def release(self) -> None:
        if _held.get(self._key) is self:
            del _held[self._key]
        self._lock.release()
