"""The shelf of working copies, in the user's state folder. Each is known by a key."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.storage import backups, disk, paths
from tracker.storage.autosave import Autosave, Summary
from tracker.storage.locks import Lock

_RENAMED = "renamed"


def _folder() -> Path:
    return paths.state_folder() / "fights"


def key_of(file: Path) -> str:
    """The same for every spelling of one file."""
    _rename_once()
    return paths.fingerprint(file)


def _rename_once() -> None:
    """Copies of format 1 are keyed by a file's spelling. The latest of each gets the one key."""
    if not os.path.isdir(_folder()) or paths.is_file(_folder() / _RENAMED):
        return
    with suppress(Refusal, OSError):  # one that is open, or can't be renamed, is tried next time
        for old, summary in _listed():
            if summary.file and not exists(new := paths.fingerprint(summary.file)):
                _rename(old, new)
        _point(_RENAMED, "")


def _rename(old: str, new: str) -> None:
    with ExitStack() as locks:
        for key in (old, new):
            locks.callback(Lock(key, "That fight").release)
        path_of(old).rename(path_of(new))
        if _pointed("last") == old:
            _point("last", new)
        withhold(new, is_withheld(old))
        retire(old, successor=new)


def new_key() -> str:
    """For a fight that has no file."""
    return f"unsaved-{os.urandom(8).hex()}"


def path_of(key: str) -> Path:
    return _folder() / f"{key}.fight"


def exists(key: str) -> bool:
    return paths.is_file(path_of(key))


def listed() -> list[tuple[str, Summary]]:
    """Every working copy, the latest first."""
    _rename_once()
    return _listed()


def _listed() -> list[tuple[str, Summary]]:
    fights = []
    with suppress(OSError):
        for path in _folder().glob("*.fight"):
            with suppress(Refusal, OSError):
                fights.append((path.stat().st_mtime, path.stem, Autosave(path).summary()))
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
    _rename_once()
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


def home_of(key: str) -> tuple[str, bool] | None:
    home, *withheld = (_pointed(f"{key}.home") or "").split() or [""]
    return (home, bool(withheld)) if home else None


def set_home(key: str, home: tuple[str, bool] | None) -> None:
    if home:
        _point(f"{key}.home", home[0] + " withheld" * home[1])
    else:
        with suppress(OSError):
            (_folder() / f"{key}.home").unlink()


def retire(key: str, successor: str | None = None) -> None:
    """Delete a working copy. If it lives on under another key, `follow` will lead there."""
    if successor:
        _point(f"{key}.moved", successor)
    with suppress(OSError):
        disk.with_retries(path_of(key).unlink)
    withhold(key, False)
    set_home(key, None)


def follow(key: str) -> str:
    """The key that a fight has now, after any saves under a new name."""
    seen = {key}
    while not exists(key) and (moved := _pointed(f"{key}.moved")) and moved not in seen:
        seen.add(key := moved)
    return key


def set_aside(key: str) -> Path:
    """Keep a damaged working copy where nothing will write over it."""
    return backups.preserve(path_of(key), "damaged")
