"""What `keep` and `forget` have taken out of a roster.

Each change leaves a small roster in a numbered file, with the entries as they were before it. Its
first line names them, so that finding one means parsing one file.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tracker.core.text import fold
from tracker.storage import disk, paths

_HEADING = "# As they were before a keep or forget: "


def _folder(roster: Path) -> Path:
    return roster.parent / "earlier" / roster.stem


def _numbered(roster: Path) -> dict[int, Path]:
    files = (each for each in paths.entries(_folder(roster)) if each.suffix == ".toml")
    return {int(each.stem): each for each in files if each.stem.isdecimal()}


def store(roster: Path, names: Iterable[str], text: str) -> None:
    heading = _HEADING + json.dumps(list(names), ensure_ascii=False)
    number = max(_numbered(roster), default=0) + 1
    disk.write(_folder(roster) / f"{number:06}.toml", f"{heading}\n{text}".encode())


def _names(path: Path) -> list[str]:
    with suppress(OSError, ValueError, TypeError), path.open(encoding="utf-8-sig") as file:
        return [str(each) for each in json.loads(file.readline().removeprefix(_HEADING))]
    return []


def files_with(roster: Path, name: str) -> list[Path]:
    """The files that hold an earlier version of a combatant or group, the latest first."""
    files = (path for _, path in sorted(_numbered(roster).items(), reverse=True))
    return [each for each in files if fold(name) in map(fold, _names(each))]
