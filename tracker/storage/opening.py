"""The ways into a fight: a new one, an example, a file, or a working copy."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from tracker.core import limits
from tracker.core.errors import Refusal, unknown
from tracker.core.text import cite, clean, fold
from tracker.play.history import History
from tracker.rules import registry
from tracker.rules.ruleset import Ruleset
from tracker.state.encounter import UNTITLED, Encounter
from tracker.storage import journal, paths, toml_file, working_copies
from tracker.storage.autosave import Autosave, Origin
from tracker.storage.fight import Fight, is_prepared, origin_of, shelve
from tracker.storage.format.remarks import about_seed
from tracker.storage.locks import Lock


class Conflict(Refusal):
    """A file has changed under a working copy that holds unsaved play."""

    def __init__(self, file: Path, round: int, damage: str = "", seed: int | None = None) -> None:
        super().__init__(
            f"{paths.shown(file)} has changed since you last played it, "
            f"and your play up to Round {round} is not in it. {damage}"
        )
        self.file = file
        self.seed = seed


def _fresh_seed(seed: int | None) -> int:
    return int.from_bytes(os.urandom(4)) if seed is None else seed


def blank(ruleset: Ruleset | None, name: str = "", seed: int | None = None) -> Encounter:
    game = ruleset or registry.default()
    name = clean(name)[: limits.NAME_LENGTH].strip()
    return Encounter(game, game.options(), _fresh_seed(seed), name if fold(name) else UNTITLED)


def start(encounter: Encounter) -> Fight:
    """A fight that has no file yet."""
    key = working_copies.new_key()
    return Fight(key, Lock(key, encounter.name), History.starting(encounter), Origin())


def example(name: str, ruleset: Ruleset | None = None, seed: int | None = None) -> Fight:
    """A copy of the example whose name holds this word, with dice of its own."""
    for stem, path in paths.examples().items():
        if paths.file_stem(name or stem) in stem:
            encounter = toml_file.load(path).encounter
            if name or ruleset in (None, encounter.ruleset):
                toml_file.check_game(path, encounter, ruleset)
                return start(replace(encounter, seed=_fresh_seed(seed)))
    raise unknown("example", name, paths.examples())


@contextmanager
def _locked(key: str, what: object) -> Iterator[Lock]:
    """A lock that is given up again unless the block succeeds."""
    lock = Lock(key, what)
    try:
        yield lock
    except BaseException:
        lock.release()
        raise


def _as_one(remarks: list[str]) -> str:
    return ". ".join(filter(None, dict.fromkeys(remarks))).replace("?.", "?")


def _recover(key: str, lock: Lock) -> tuple[Fight | None, str]:
    """A working copy, and what to tell the GM if it was damaged."""
    if not working_copies.exists(key):
        return None, ""
    autosave = Autosave(working_copies.path_of(key))
    stored = autosave.read()
    fight = Fight(key, lock, *stored, autosave) if stored else None
    if fight and autosave.remarks:
        fight.notice = _as_one(autosave.remarks)
    if fight and not autosave.damaged_lines:
        return fight, ""
    try:
        aside = f"The damaged copy is kept as {paths.shown(working_copies.set_aside(key))}"
    except Refusal as refusal:
        if fight is None:
            raise Refusal(
                f"The working copy is damaged, and can't be set aside. {refusal}"
            ) from None
        aside = str(refusal)  # what was recovered can still be played
    if fight is None:
        working_copies.retire(key)
        return None, f"The working copy was damaged, and none of it could be recovered. {aside}"
    order = fight.history.now.order
    last = f", after {cite(order.text.strip().splitlines()[0])}" if order else ""
    round = fight.encounter.round
    fight.keep()
    return fight, f"The working copy was damaged. Recovered: Round {round}{last}. {aside}"


def open_file(file: Path, ruleset: Ruleset | None = None, seed: int | None = None) -> Fight:
    """The fight in play on a file, or else the file itself, or else a new encounter."""
    key = working_copies.key_of(file)
    with _locked(key, file) as lock:
        fight, damage = _recover(key, lock)
        return _reconcile(file, key, lock, fight, damage, ruleset, seed)


def _reconcile(
    file: Path,
    key: str,
    lock: Lock,
    fight: Fight | None,
    damage: str,
    ruleset: Ruleset | None,
    seed: int | None,
) -> Fight:
    digest = toml_file.digest(file)
    if fight and digest and not fight.knows(digest):
        now = fight.history.now
        if toml_file.holds(file, now.encounter, now.log):  # it died in the middle of a save
            fight.origin = Origin(file, digest, now, is_prepared(now.encounter, now.log))
        elif fight.origin.lacks(fight.history):
            raise Conflict(file, fight.encounter.round, damage, seed)
        else:
            fight = None
    if fight and digest and _takes_seed(fight, file, seed):
        fight = None
    if fight:
        fight.origin.file = file
        if (saved := fight.origin.saved) and is_prepared(saved.encounter, saved.log):
            fight.origin.prepared = True  # a copy of format 1 doesn't say
        if digest is None:
            fight.origin.saved = None
        elif fight.unsaved:
            resumed = f"Resumed your unsaved play. revert goes back to {file.name}"
            fight.notice = _as_one([fight.notice, resumed])
        fight.notice = _as_one([fight.notice, *journal.missing(file, fight.history.now.log)])
    elif digest is None:
        history = History.starting(blank(ruleset, file.stem, seed))
        fight = Fight(key, lock, history, Origin(file))
        fight.notice = f"A new encounter, which save will write to {paths.shown(file)}"
    else:
        loaded = toml_file.load(file, seed)
        history = History.starting(loaded.encounter, loaded.log)
        fight = Fight(key, lock, history, origin_of(file, loaded, history))
        fight.notice = _as_one(loaded.remarks)
    toml_file.check_game(file, fight.encounter, ruleset)
    fight.notice = damage or fight.notice
    tell_of_seed(fight, seed)
    return fight


def _takes_seed(fight: Fight, file: Path, seed: int | None) -> bool:
    """Whether a file that was opened before, and never played, has no seed of its own."""
    if seed in (None, fight.encounter.seed) or fight.origin.lacks(fight.history):
        return False
    return toml_file.load(file, seed).encounter.seed == seed


def tell_of_seed(fight: Fight, seed: int | None) -> None:
    fight.notice = _as_one([fight.notice, *about_seed(fight.encounter, seed)])


def resume(key: str) -> Fight:
    """A listed working copy."""
    with _locked(key, "That fight") as lock:
        fight, damage = _recover(key, lock)
        if fight is None:
            raise Refusal(damage or "That working copy is gone.")
        if fight.origin.file:
            return _reconcile(fight.origin.file, key, lock, fight, damage, None, None)
        fight.notice = damage or fight.notice
        return fight


def settle(conflict: Conflict, *, play_on: bool) -> Fight:
    """Part the play from the changed file, and open one of them. The other stays as it is."""
    key = working_copies.key_of(conflict.file)
    with _locked(key, conflict.file) as lock:
        shelved = shelve(key)
    lock.release()
    if play_on and shelved:
        fight = resume(shelved)
        fight.notice = f"{conflict.file.name} is untouched. save will ask for a name for this fight"
    else:
        fight = open_file(conflict.file, seed=conflict.seed)
        fight.notice = "Your earlier play is kept: open lists it"
    tell_of_seed(fight, conflict.seed)
    return fight


def unsaved_play(file: Path) -> list[str]:
    """A remark for whoever reads a file itself, if its working copy has gone further."""
    key = working_copies.key_of(file)
    with suppress(Refusal):  # opening the fight is what reports a bad working copy
        stored = glance_at(key)
        if stored and stored[1].lacks(stored[0]):
            round = stored[0].now.encounter.round
            return [
                f"Your unsaved play, up to Round {round}, is not in the file and is left out. "
                "To include it, open the file in the app and save"
            ]
    return []


def read_file(file: Path, seed: int | None = None) -> toml_file.Loaded:
    """A file as it was saved, with all that its reader should be told."""
    loaded = toml_file.load(file, seed)
    loaded.remarks.extend([*unsaved_play(file), *about_seed(loaded.encounter, seed)])
    return loaded


def to_merge(conflict: Conflict) -> Fight:
    """The play, still on its changed file."""
    key = working_copies.key_of(conflict.file)
    with _locked(key, conflict.file) as lock:
        fight, damage = _recover(key, lock)
        if fight is None:
            raise Refusal(damage or "That working copy is gone.")
        fight.origin.file = conflict.file
        return fight


def glance_at(key: str) -> tuple[History, Origin] | None:
    """A working copy, without taking it over."""
    return Autosave(working_copies.path_of(key)).read() if working_copies.exists(key) else None


def file_in_play() -> Path | None:
    """The file of the fight that was open last, if it has one."""
    key = working_copies.last()
    return Autosave(working_copies.path_of(key)).summary().file if key else None


def glance(file: Path | None, *, following: bool = False) -> History:
    """A fight as it stands, without taking it over: its working copy where there is one."""
    key = working_copies.key_of(file) if file else working_copies.last()
    if key is None:
        raise Refusal("There is no fight yet. Start one, or name a file.")
    live = working_copies.follow(key) if following else key
    if stored := glance_at(live):
        history, origin = stored
        in_play = origin.lacks(history)
        if in_play or not file or live != key or toml_file.digest(file) in (None, origin.digest):
            return history
    if file is None:
        raise Refusal("The last fight's working copy is damaged. Open it in the app to recover it.")
    loaded = toml_file.load(file)
    return History.starting(loaded.encounter, loaded.log)
