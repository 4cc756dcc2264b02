"""The refusal of a file, with all of its faults."""

from pathlib import Path
from typing import NamedTuple

from tracker.core.errors import Refusal
from tracker.core.text import plural
from tracker.storage import paths

MOST = 20


class Fault(NamedTuple):
    line: int
    text: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.text}"


class Faulty(Refusal):
    """A file that has to be mended before it can be read."""

    def __init__(self, file: Path, faults: list[Fault]) -> None:
        self.file, self.faults = file, sorted(set(faults))[:MOST]
        count = f"over {MOST} faults" if len(set(faults)) > MOST else plural(len(faults), "fault")
        self.heading = f"{paths.shown(file)} has {count}"
        start = f"{self.heading}." if faults[1:] else f"{file}:"
        super().__init__(" ".join([start, *map(str, self.faults)]))
