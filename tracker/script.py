"""`hazard-tracker run`: a script of commands against an encounter file."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tracker.commands import help_pages, parser
from tracker.commands.call import Reply
from tracker.commands.verbs.asking.help import Help
from tracker.core import limits
from tracker.core.errors import Refusal, contained
from tracker.core.signals import Signals
from tracker.play.history import History, Step
from tracker.reports import describe
from tracker.reports.json_state import state
from tracker.rules.ruleset import Ruleset
from tracker.session.session import Session
from tracker.storage import disk, opening, paths, toml_file, working_copies
from tracker.storage.fight import played_path
from tracker.storage.locks import Lock

REFUSED = 2
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n?|\n)|.++")


def lines_of(script: Path | None) -> Iterable[bytes]:
    if script is None:
        return _standard_input()
    return (each[0] for each in _LINE.finditer(disk.read_bytes(script)))


def _standard_input() -> Iterator[bytes]:
    """Line by line, so that a program can read each reply before it sends the next command."""
    room = limits.FILE_BYTES
    while line := sys.stdin.buffer.readline(room + 1):
        if (room := room - len(line)) < 0:
            raise Refusal(f"The script is over the limit of {limits.FILE_BYTES // 10**6} MB.")
        yield from (each[0] for each in _LINE.finditer(line))


def run(
    file: Path,
    lines: Iterable[bytes],
    ruleset: Ruleset | None,
    seed: int | None,
    *,
    as_json: bool,
    keep_going: bool,
) -> int:
    with ExitStack() as stack:
        stack.callback(Lock(working_copies.key_of(file), file).release)
        loaded = opening.read_file(file, seed) if disk.exists(file) else None
        if loaded:
            history = History.starting(loaded.encounter, loaded.log)
        else:
            history = History.starting(opening.blank(ruleset, file.stem, seed))
        toml_file.check_game(file, history.now.encounter, ruleset)
        _tell(file, loaded.remarks if loaded else opening.unsaved_play(file))
        first, runner, signals = history.now, _Runner(Session(history), as_json), Signals()
        status = None
        stack.enter_context(signals.handled())
        try:
            status = signals.until_one(lambda: runner.play(lines, keep_going))
        finally:
            if loaded:
                changed = history.now is not first
            else:  # a script without commands is the way to ask for an empty encounter
                changed = history.steps != [first] or (status == 0 and not runner.commands)
            if changed:
                _save(file, history.now, loaded.digest if loaded else None)
        return 128 + signals.received if signals.received or status is None else status


def _tell(file: Path, remarks: Iterable[str]) -> None:
    for remark in remarks:
        print(f"{paths.shown(file)}: {remark}", file=sys.stderr)


def _save(file: Path, step: Step, digest: str | None) -> None:
    """Write the file, unless someone else has since it was read. Then the steps go beside it."""
    edited = toml_file.digest(file) not in (None, digest)
    path = played_path(file) if edited else file
    with contained("Saving"):
        saved = toml_file.save(path, step.encounter, step.log, file)
    _tell(path, saved.remarks)
    if edited:
        raise Refusal(
            f"{paths.shown(file)} changed while the script ran, so it is left as it is. "
            f"The script's steps are saved in {paths.shown(path)}"
        )


class _Runner:
    def __init__(self, session: Session, as_json: bool) -> None:
        self.session = session
        self.as_json = as_json
        self.moment = ""
        self.commands = 0

    def play(self, lines: Iterable[bytes], keep_going: bool) -> int:
        status = began = 0
        for number, data in enumerate(lines, 1):
            try:
                line = disk.decode(data, "The script", number).rstrip()
                if not parser.is_blank(line):
                    self.commands += 1
                    began = began if self.session.waiting else number
                    self._report(self._execute(line))
            except Refusal as refusal:
                status = REFUSED
                print(f"line {number}: {refusal}", file=sys.stderr)
                if self.as_json:
                    self._print_json({"ok": False, "error": str(refusal)})
                if not keep_going:
                    return status
        for request in self.session.waiting[:1]:
            status = REFUSED
            print(
                f"line {began}: The script ends while a roll is waiting, so this step is not "
                f"applied. {request.who.name}: {request}",
                file=sys.stderr,
            )
        return status

    def _execute(self, line: str) -> Reply:
        reply = self.session.execute(line)
        if isinstance(reply.request, Help):
            page = help_pages.page(reply.request.topic, self.session.encounter.ruleset)
            return Reply(messages=help_pages.plain(page))
        if reply.request:
            raise Refusal(f"{reply.request.verb} works only in the full-screen app.")
        return reply

    def _report(self, reply: Reply) -> None:
        entries = [each for each in reply.entries if not each.folded]
        if self.as_json:
            line: dict[str, Any] = {"ok": True, "log": [*reply.messages, *map(str, entries)]}
            if folded := [str(each) for each in reply.entries if each.folded]:
                line["folded"] = folded
            if reply.odds:
                line["odds"] = {name: odds and odds.as_json() for name, odds in reply.odds.items()}
            self._print_json(line | reply.data)
            return
        for message in reply.messages:
            print(message)
        for entry in entries:
            self._heading(entry.round, entry.seconds)
            print("!" if entry.urgent else " ", entry)
        self._heading(self.session.encounter.round, self.session.encounter.seconds)
        for request in self.session.waiting:
            print(f"? {request.who.name}: {request}")
        sys.stdout.flush()

    def _heading(self, round: int, seconds: int) -> None:
        if (moment := describe.moment(round, seconds)) != self.moment:
            self.moment = moment
            print(moment)

    def _print_json(self, line: dict[str, Any]) -> None:
        pending = [{"who": each.who.name, "roll": str(each)} for each in self.session.waiting]
        print(
            json.dumps(line | {"pending": pending, "state": state(self.session.encounter)}),
            flush=True,
        )
