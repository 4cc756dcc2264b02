"""The shelf of working copies, in the user's state folder. Each is known by a key."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.storage import backups, disk, paths
from tracker.storage.journal import Journal, Summary


def _folder() -> Path:
    return paths.state_folder() / "fights"


def key_of(file: Path) -> str:
    """The same for every spelling of one file."""
    key = paths.fingerprint(file)
    if exists(key) or not paths.ignores_case(file):
        return key
    # Release 1 gave each spelling a key. A copy that it made keeps the one that it has.
    earlier = (_by_file(_folder()).get(key), paths.hashed(os.path.normcase(file)))
    return next((each for each in earlier if each and exists(each)), key)


@cache
def _by_file(folder: Path) -> dict[str, str]:
    """The key of each file's latest copy in a folder. It is read once, since `watch` asks often."""
    return {paths.fingerprint(each.file): key for key, each in reversed(listed()) if each.file}


def new_key() -> str:
    """For a fight that has no file."""
    return f"unsaved-{os.urandom(8).hex()}"


def path_of(key: str) -> Path:
    return _folder() / f"{key}.fight"


def exists(key: str) -> bool:
    return paths.is_file(path_of(key))


def listed() -> list[tuple[str, Summary]]:
    """Every working copy, the latest first."""
    fights = []
    with suppress(OSError):
        for path in _folder().glob("*.fight"):
            with suppress(Refusal, OSError):
                fights.append((path.stat().st_mtime, path.stem, Journal(path).summary()))
    return [(key, summary) for _, key, summary in sorted(fights, key=lambda each: -each[0])]


def _point(name: str, key: str) -> None:
    with suppress(Refusal):  # the working copy's own failure is the one to report
        disk.write(_folder() / name, key.encode())


def _pointed(name: str) -> str | None:
    try:
        return disk.read_text(_folder() / name).strip()
    except Refusal:
        return None


def mark_last(key: str) -> None:
    if _pointed("last") != key:
        _point("last", key)
    with suppress(OSError):
        (_folder() / f"{key}.moved").unlink()


def last() -> str | None:
    """The fight that was open most recently."""
    key = _pointed("last")
    return key if key and exists(key) else next((key for key, _ in listed()), None)


def is_withheld(key: str) -> bool:
    return paths.is_file(_folder() / f"{key}.withheld")


def withhold(key: str, withheld: bool) -> None:
    """Tell `watch`, and the next launch, whether the players may see a fight yet."""
    if withheld:
        _point(f"{key}.withheld", "")
    else:
        with suppress(OSError):
            disk.with_retries((_folder() / f"{key}.withheld").unlink)


def retire(key: str, successor: str | None = None) -> None:
    """Delete a working copy. If it lives on under another key, `follow` will lead there."""
    if successor:
        _point(f"{key}.moved", successor)
    with suppress(OSError):
        disk.with_retries(path_of(key).unlink)
    withhold(key, False)


def follow(key: str) -> str:
    """The key that a fight has now, after any saves under a new name."""
    seen = {key}
    while not exists(key) and (moved := _pointed(f"{key}.moved")) and moved not in seen:
        seen.add(key := moved)
    return key


def set_aside(key: str) -> Path:
    """Keep a damaged working copy where nothing will write over it."""
    return backups.preserve(path_of(key), "damaged")
