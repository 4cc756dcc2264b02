"""The format of a working copy: lines of JSON, each behind its checksum.

A step appends one line for itself and one that says where the fight stands, so its cost doesn't
grow with the log. Every step's line holds the whole encounter, so damage elsewhere can't take it.
"""

import json
import os
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tracker.core import limits
from tracker.core.errors import Refusal, contained, within
from tracker.play.history import Deed, History, Order, Step
from tracker.play.rewrite.kept_dice import KeptRoll
from tracker.play.roller import Answer
from tracker.state.log import Entry, Log
from tracker.storage import disk, paths
from tracker.storage.format.encounters import decode, encode
from tracker.storage.format.versions import FORMAT, check_format

_REWRITE_AFTER = 4 * limits.SAVED_UNDO_STEPS
_TAIL = 1 << 18


@dataclass
class Origin:
    """The GM's own file behind a fight, if there is one."""

    file: Path | None = None
    digest: str | None = None
    saved: Step | None = None
    """The step that the file holds."""
    prepared: bool = False
    """What the file holds is a draft, or has never been played."""
    base: Step | None = None
    """What the file holds, to tell what is edited in it. Unlike `saved`, it outlasts undo."""

    def __post_init__(self) -> None:
        self.base = self.base or self.saved

    def lacks(self, history: History) -> bool:
        """Whether there is play that only the working copy holds."""
        untouched = self.digest is None and history.steps[-1].number == 0
        return bool(history.pending) or not (untouched or self.saved is history.now)


class Summary(NamedTuple):
    name: str
    game: str
    round: int
    file: Path | None
    unsaved: bool


def _line(record: dict[str, Any]) -> bytes:
    data = json.dumps(record, separators=(",", ":")).encode()
    return b"%08x %s\n" % (zlib.crc32(data), data)


def _record(line: bytes) -> dict[str, Any] | None:
    if not line.endswith(b"}\n") or line[:9] != b"%08x " % zlib.crc32(line[9:-1]):
        return None
    record: dict[str, Any] = json.loads(line[9:])
    return record


_NO_ORDER = Order("", None, -1)
_STORED = [each.name for each in fields(Order) if each.compare]


def _write_order(order: Order | None) -> dict[str, Any] | None:
    if order is None:
        return None
    values = {k: getattr(order, k) for k in _STORED if getattr(order, k) != getattr(_NO_ORDER, k)}
    if order.replays:
        values["replays"] = [_write_order(each) for each in order.replays]
    return values


def _read_order(stored: dict[str, Any] | list[Any] | None) -> Order | None:
    if stored is None:
        return None
    if isinstance(stored, list):  # format 1
        stored = dict(zip(("text", "selected", "base", "answers", "settled"), stored, strict=True))
    values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
    values["answers"] = tuple(Answer(*each) for each in values.get("answers", ()))
    values["kept"] = tuple(
        KeptRoll(id, shape, *map(tuple, faces)) for id, shape, *faces in values.get("kept", ())
    )
    if "deed" in values:
        verb, actor, ids, given = values["deed"]
        values["deed"] = Deed(verb, actor, tuple(ids), given)
    if "replays" in values:
        values["replays"] = tuple(map(_read_order, values["replays"]))
    values.setdefault("memory", {})
    return replace(_NO_ORDER, **values)


def _read_entry(values: list[Any]) -> Entry:
    entry = Entry(*values)
    return entry._replace(targets=tuple(entry.targets))


def _step_line(step: Step, before: Log) -> bytes:
    keep, entries = step.log.since(before)
    encounter = encode(step.encounter)
    order = _write_order(step.order)
    return _line(
        {"step": step.number, "order": order, "keep": keep, "add": entries, "encounter": encounter}
    )


def _position_line(history: History, origin: Origin) -> bytes:
    encounter = history.now.encounter
    saved = origin.saved if origin.saved in history.steps else None
    return _line(
        {
            "format": FORMAT,
            "at": history.now.number,
            "pending": _write_order(history.pending),
            "file": origin.file and str(origin.file),
            "digest": origin.digest,
            "saved": saved and saved.number,
            "prepared": origin.prepared,
            "summary": [encounter.name, encounter.ruleset.name, encounter.round],
        }
    )


def _bases(history: History, steps: list[Step]) -> list[int]:
    """Where the rewrites among these steps, and one that is pending, start from."""
    orders = [history.pending, *(each.order for each in steps)]
    return [each.base for each in orders if each and each.replays is not None]


def first_kept(history: History) -> int:
    """The place of the oldest step that a working copy has to hold."""
    first = max(0, history.at - limits.SAVED_UNDO_STEPS)
    # A rewrite is only of use with the step that it starts from, however old that is.
    oldest = min(_bases(history, history.steps[first:]), default=history.steps[first].number)
    while first and history.steps[first].number > oldest:
        first -= 1
    return first


class Autosave:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.damaged_lines = 0
        self.remarks: list[str] = []
        """What is now read differently, in the steps of format 1 that have been decoded."""
        self._lines: dict[Step, bytes] = {}
        """The lines of the latest steps, so that a rewrite needn't make them again."""
        self._newest: Step | None = None
        self._base: tuple[Step | None, bytes] = None, b""
        self._position = b""
        self._appended = _REWRITE_AFTER

    def write(self, history: History, origin: Origin) -> None:
        """Bring the file up to date. After a failure, the next call writes it all anew."""
        position = _position_line(history, origin)
        steps, newest = history.steps, history.steps[-1]
        appended, self._appended = self._appended, _REWRITE_AFTER
        if origin.base is not self._base[0]:
            self._base = (
                origin.base,
                _line({"base": encode(origin.base.encounter)}) if origin.base else b"",
            )
            appended = _REWRITE_AFTER
        # A new step needs the steps before it in the file, as far back as undo is promised.
        earlier = steps[-limits.SAVED_UNDO_STEPS - 1 : -1]
        follows = newest is self._newest or (
            earlier and earlier[0] in self._lines and earlier[-1] in self._lines
        )
        if (
            appended >= _REWRITE_AFTER
            or not follows
            or not self._holds_bases(history)
            or not (history.now is newest or history.now in self._lines)
            or not paths.is_file(self.path)
        ):
            self._rewrite(history, position)
            appended = 0
        elif newest is not self._newest or position != self._position:
            data = b""
            if newest is not self._newest:
                data = self._lines[newest] = _step_line(newest, steps[-2].log)
            with disk.disk_errors("write", self.path):
                disk.write_durably(self.path, data + position, "ab")
            appended += 1
        self._newest, self._position, self._appended = newest, position, appended

    def _holds_bases(self, history: History) -> bool:
        bases = map(history.numbered, _bases(history, history.steps[-1:]))
        return all(each in self._lines for each in bases if each)

    def _rewrite(self, history: History, position: bytes) -> None:
        first = first_kept(history)
        steps = history.steps[first:]
        before = [history.steps[max(0, first - 1)].log, *(each.log for each in steps)]
        self._lines = {
            step: self._lines.get(step) or _step_line(step, log)
            for step, log in zip(steps, before, strict=False)
        }
        log = _line({"log": list(steps[0].log)})
        disk.write(
            self.path, b"".join([position, log, self._base[1], *self._lines.values(), position])
        )

    def read(self) -> tuple[History, Origin] | None:
        """All that can be recovered, or None if not one step can. See `damaged_lines`."""
        steps: list[Step] = []
        log, position = Log(), dict[str, Any]()
        for line, record in self._records():
            if "format" in record:
                with within(self.path):
                    check_format(record)
                position = record
            elif "log" in record:
                log = Log(map(_read_entry, record["log"]))
            elif "base" in record:
                self._base = Step(-1, partial(decode, record["base"]), Log()), line
            else:
                while steps and steps[-1].number >= record["step"]:
                    steps.pop()
                before = steps[-1].log if steps else log
                grown = before.truncated(record["keep"]).extended(map(_read_entry, record["add"]))
                encounter = partial(decode, record["encounter"], self.remarks)
                steps.append(Step(record["step"], encounter, grown, _read_order(record["order"])))
                self._lines[steps[-1]] = line
                position |= {"at": record["step"], "pending": None}
        if not steps:
            return None
        self._drop_unreadable(steps, position["at"])
        at = max((n for n, step in enumerate(steps) if step.number <= position["at"]), default=0)
        history = History(steps, at)
        if history.now.number == position["at"]:
            history.pending = _read_order(position["pending"])
        if self.damaged_lines:
            self._lines, self._appended = {}, _REWRITE_AFTER
            position["saved"] = None  # the step with that number may be one that was undone
        elif position.get("format") == FORMAT:  # an older one is written anew, headed by ours
            self._newest, self._appended = steps[-1], len(self._lines)
        file = position.get("file")
        saved = history.numbered(position.get("saved", -1))
        digest, prepared = position.get("digest"), position.get("prepared", False)
        return history, Origin(file and Path(file), digest, saved, prepared, self._base[0])

    def _drop_unreadable(self, steps: list[Step], at: int) -> None:
        """Fall back on the latest step that can be decoded. With none, the cause is refused."""
        fault = None
        for index in reversed([n for n, each in enumerate(steps) if each.number <= at] or [0]):
            try:
                with within(self.path), contained("Reading it"):
                    if steps[index].encounter and fault:
                        del steps[index + 1 :]
                        self.damaged_lines += 1
                return
            except Refusal as refusal:
                fault = fault or refusal
        assert fault
        raise fault

    def _records(self) -> Iterator[tuple[bytes, dict[str, Any]]]:
        with disk.disk_errors("read", self.path), self.path.open("rb") as file:
            for line in file:
                if record := _record(line):
                    yield line, record
                else:
                    self.damaged_lines += 1

    def summary(self) -> Summary:
        """What a list of fights shows, from the last line alone."""
        with disk.disk_errors("read", self.path), self.path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
            last = _record(b"".join(file.readlines()[-1:]))
        if not last or "summary" not in last:
            return Summary("A damaged working copy", "", 0, None, unsaved=True)
        name, game, round = last["summary"]
        return Summary(
            name, game, round, last["file"] and Path(last["file"]), last["saved"] != last["at"]
        )
