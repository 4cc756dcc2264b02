"""A campaign's journal: each finished fight in a file of its own, in a folder beside the campaign.

`finish` leaves the encounter as it stood in its log entry. A save writes that, with the log that
led to it, to the fight's file, and only then the campaign's file without them. So at any moment
a finished fight is whole in one of the two, or both.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.core.text import listing
from tracker.play.history import History
from tracker.state.log import LEAVES, LEAVES_HIDDEN, Entry, Log, is_told_between
from tracker.storage import backups, disk, paths, toml_text
from tracker.storage.format.log_entries import write_section

STAMP = re.compile(r"^# End of fight \d+, \w{16}\s*$", re.MULTILINE)
"""The last line of a fight's file. It tells what the file was made from, and that it is whole."""


def folder_of(campaign: Path) -> Path:
    return campaign.with_suffix(".fights")


def path_of(campaign: Path, summary: Entry) -> Path:
    return folder_of(campaign) / f"{summary.fight:03}-{paths.file_stem(summary.title)}.toml"


def stretches(log: Iterable[Entry]) -> Iterator[tuple[list[Entry], Entry | None]]:
    """Each summary, behind the entries since the one before. The last stretch has none."""
    entries: list[Entry] = []
    for entry in log:
        if entry.part == "finish":
            yield entries, entry
            entries = []
        else:
            entries.append(entry)
    yield entries, None


def shortened(log: Iterable[Entry]) -> list[Entry]:
    """A log without what goes to the fights' files. The notes and journeys between them stay."""
    short: list[Entry] = []
    named: set[str] = set()
    for entries, summary in stretches(log):
        if summary and summary.stood:
            between = entries[: start_of_fight(entries)]
            kept = {place for place, each in enumerate(between) if is_told_between(each)}
            for place, entry in enumerate(entries):
                # Whoever is named must be seen to leave, since a later foe may get their id.
                if place in kept:
                    named.add(entry.who)
                    short.append(entry)
                elif entry.who in named and entry.text in (LEAVES, LEAVES_HIDDEN):
                    named.remove(entry.who)
                    short.append(entry)
        else:
            named.update(each.who for each in entries)
            short += entries
        short += [summary._replace(stood="")] if summary else []
    return short


def start_of_fight(entries: list[Entry]) -> int:
    """Without a `begin`, a fight starts after the last wait before its first turn or round."""
    for place, entry in enumerate(entries):
        if entry.part == "begin":
            return place
    start = 0
    for place, entry in enumerate(entries):
        if entry.tone == "turn" or entry.round > 1:
            break
        start = place + 1 if entry.ends_a_wait else start
    return start


def write(campaign: Path, log: Log, source: Path | None) -> tuple[Log, list[str]]:
    """Bring the folder up to date. Gives the log that the campaign's file needs, and remarks."""
    remarks: list[str] = []
    found = list(stretches(log))
    moves = source is not None and folder_of(source) != folder_of(campaign)
    for entries, summary in found:
        if summary and summary.stood:
            remarks += _write_fight(path_of(campaign, summary), entries, summary)
        elif summary and source and moves:
            try:
                data = disk.read_bytes(path_of(source, summary))
            except Refusal:  # it stays behind, and `missing` names it
                continue
            remarks += _put(path_of(campaign, summary), data, copied=True)
    if len(found) == 1:
        return log, []
    short = Log(shortened(log))
    return short, [*remarks, *missing(campaign, short)]


def _write_fight(path: Path, entries: list[Entry], summary: Entry) -> list[str]:
    digest = sha256(json.dumps([summary, entries]).encode()).hexdigest()[:16]
    stamp = f"\n# End of fight {summary.fight}, {digest}\n"
    if disk.exists(path) and stamp.strip().encode() in disk.read_bytes(path):
        return []
    document = json.loads(summary.stood) | {"name": summary.title}
    # It opens as a fight of its own, which has no journal.
    document["campaign"] = {k: v for k, v in document.get("campaign", {}).items() if k != "fights"}
    text = toml_text.dumps({name: each for name, each in document.items() if each != {}})
    return _put(path, "".join([text, *map(write_section, entries), stamp]).encode())


def _put(path: Path, data: bytes, *, copied: bool = False) -> list[str]:
    """Another campaign's file that is copied over is kept for good, and not just as `.bak`."""
    if not disk.exists(path):
        disk.write(path, data)
        return []
    if copied and disk.read_bytes(path) == data:
        return []
    return backups.replace(path, data, expected=not copied)


def missing(campaign: Path, log: Iterable[Entry]) -> list[str]:
    """A remark on the fights' files that are not there. It reads none of them."""
    filed = [each for each in log if each.part == "finish" and not each.stood]
    if not filed:
        return []
    folder = folder_of(campaign)
    try:
        there = set(os.listdir(folder))  # noqa: PTH208 (only the names are needed)
    except OSError:
        return [f"The folder {folder.name} is missing, so the journal has only the summaries"]
    names = (f"{each.fight:03}-{paths.file_stem(each.title)}.toml" for each in filed)
    gone = [each for each in names if each not in there]
    return [f"{folder.name} lacks {listing(gone, most=3)}: only the summary is left"] * bool(gone)


def check_whole(path: Path) -> None:
    if not STAMP.search(disk.read_text(path)):
        raise Refusal(f"{paths.shown(path)} is cut short: its last line is missing.")


def forget_the_filed(history: History, first: int) -> bool:
    """After a save, take the filed fights out of the steps from `first` on, and drop those before.

    The fights that those steps played stay, so that undo and mending still reach into them.
    False if there was nothing to take out.
    """
    steps = history.steps[first:]
    changes = [step.log.since(before.log) for before, step in pairwise(steps)]
    log = list(steps[0].log)
    shared = min([len(log), *(keep for keep, _ in changes)])
    if not any(each.stood for each in log[:shared]):
        return False
    short = shortened(log[:shared])
    steps[0].log = Log(short).extended(log[shared:])
    for before, step, (keep, added) in zip(steps, steps[1:], changes, strict=False):
        step.log = before.log.truncated(keep - shared + len(short)).extended(added)
    history.steps, history.at = steps, history.at - first
    return True
