"""The encounter file that a GM can read, edit and write from nothing."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from tracker.core import limits
from tracker.core.errors import Refusal, contained, within
from tracker.core.text import plural
from tracker.rules.keys import spell
from tracker.rules.ruleset import Ruleset
from tracker.state import sheet
from tracker.state.encounter import Combatant, Encounter
from tracker.state.log import Log
from tracker.storage import backups, disk, journal, paths, templates, toml_text
from tracker.storage.checking.faulty import Faulty
from tracker.storage.commented.saving import commented, encoded, keys_of
from tracker.storage.format.encounters import read_encounter, write_encounter
from tracker.storage.format.log_entries import write_entry, write_section
from tracker.storage.format.versions import game_of

_COMBATANT = re.compile(r"^\[\[combatants]]", re.MULTILINE | re.IGNORECASE)


class Loaded(NamedTuple):
    encounter: Encounter
    log: Log
    digest: str
    remarks: list[str]
    """What the GM should be told about how it was read."""


class Saved(NamedTuple):
    digest: str
    remarks: list[str]


def digest(path: Path) -> str | None:
    """What tells that a file has changed. None if there is no such file."""
    return sha256(disk.read_bytes(path)).hexdigest() if disk.exists(path) else None


def _roster(ruleset: Ruleset) -> Callable[[str], Combatant]:
    from tracker.storage.roster import Roster  # only an entry with `from` needs it

    return Roster(ruleset).combatant


def _read(
    document: dict[str, Any], remarks: list[str] | None = None, seed: int | None = None
) -> tuple[Encounter, Log]:
    ruleset = game_of(document)
    roster = cache(partial(_roster, ruleset))
    written_out = {
        name: templates.expanded(value, ruleset, lambda model: roster()(model))
        for name, value in document.items()
        if spell(name) == "combatants"
    }
    return read_encounter(document | written_out, remarks, seed)


def load(path: Path, seed: int | None = None) -> Loaded:
    """`seed` is for a file that has none."""
    data = disk.read_bytes(path)
    text = disk.decode(data, path)
    remarks: list[str] = []
    with within(path):
        sheet.check_room(len(_COMBATANT.findall(text)))  # before the slow part
    try:
        with within(path), contained("Reading it"):
            encounter, log = _read(toml_text.parse(text), remarks, seed)
    except Refusal as refusal:
        from tracker.storage.checking import faults  # a good file never needs it

        found = []
        with suppress(Exception):  # if the search itself fails, the first fault is still named
            found = faults.find(text, _read)
        raise (Faulty(path, found) if found else refusal) from None
    remarks += journal.missing(path, log)
    return Loaded(encounter, log, sha256(data).hexdigest(), remarks)


def check_game(path: Path, encounter: Encounter, asked: Ruleset | None) -> None:
    if asked and asked is not encounter.ruleset:
        raise Refusal(f"{path} is a fight in {encounter.ruleset.id}, not in {asked.id}.")


def holds(path: Path, encounter: Encounter, log: Log) -> bool:
    """Whether the file has just this fight in it, however it is written."""
    try:
        return load(path)[:2] == (encounter, Log(journal.shortened(log)))
    except Refusal:
        return False


def _contents(path: Path, encounter: Encounter, log: Log, old: str) -> tuple[bytes, int]:
    """What to write in place of a commented text, and how many log entries don't fit in it."""
    document = write_encounter(encounter)
    noted: dict[int, str] = {}
    if old:
        from tracker.storage.commented.original import Original  # most files never need tomlkit

        original = Original(old, partial(keys_of, encounter.ruleset))
        head = original.updated(document, lambda read: write_encounter(_read(read)[0]))
        noted, unplaced = original.log_sections(map(write_entry, log))
        head += unplaced
    else:
        head = toml_text.dumps(document)
    start = encoded(head, old)
    if (room := limits.FILE_BYTES - len(start)) < 0:
        raise Refusal(f"{path} would be over the limit of {limits.FILE_BYTES // 10**6} MB.")
    sections = []
    for back, entry in enumerate(reversed(log), 1):
        section = encoded(noted.get(len(log) - back) or write_section(entry), old)
        if (room := room - len(section)) < 0:
            break
        sections.append(section)
    return start + b"".join(reversed(sections)), len(log) - len(sections)


def save(path: Path, encounter: Encounter, log: Log, source: Path | None = None) -> Saved:
    """Write the file, with the comments of the file that the fight came from.

    Unless that is the file which it replaces, a remark says where the replaced one is kept.
    """
    path, source = paths.user_path(path), source and paths.user_path(source)
    backups.check_writable(path)
    log, of_the_journal = journal.write(path, log, source)  # first, or a crash would lose a fight
    data, dropped = _contents(path, encounter, log, commented(source) if source else "")
    remarks = backups.replace(path, data, expected=path == source) + of_the_journal
    if dropped:
        remarks.insert(
            0, f"It is without its oldest {plural(dropped, 'log line')}, which don't fit"
        )
    return Saved(sha256(data).hexdigest(), remarks)
