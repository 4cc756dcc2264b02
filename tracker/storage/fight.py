"""A fight that is open for play: its history, its working copy, and the file behind it."""

from pathlib import Path

from tracker.core.errors import Refusal, contained
from tracker.play.history import History, Order
from tracker.state.encounter import PARTY, Encounter
from tracker.state.log import Log
from tracker.storage import backups, disk, journal, paths, toml_file, working_copies
from tracker.storage.autosave import Autosave, Origin, first_kept
from tracker.storage.locks import Lock
from tracker.storage.merge import versions


class Fight:
    def __init__(
        self,
        key: str,
        lock: Lock,
        history: History,
        origin: Origin,
        autosave: Autosave | None = None,
    ) -> None:
        self.key = key
        self.history = history
        self.origin = origin
        self.notice = ""
        """What the GM should be told on opening it."""
        self.warning = ""
        """Why the working copy can't be written, for as long as it can't."""
        self._withheld = working_copies.is_withheld(key)
        self.home = working_copies.home_of(key)
        """For a draft: the key of the campaign that it came from, and if that was withheld."""
        self._lock = lock
        self._autosave = autosave or Autosave(working_copies.path_of(key))

    @property
    def encounter(self) -> Encounter:
        return self.history.now.encounter

    @property
    def unsaved(self) -> bool:
        return self.origin.saved is not self.history.now

    @property
    def withheld(self) -> bool:
        """Whether the players see only that the GM is preparing."""
        return self._withheld or self.encounter.options.draft

    def set_home(self, home: tuple[str, bool] | None) -> None:
        self.home = home
        working_copies.set_home(self.key, home)

    def withhold(self, withheld: bool) -> None:
        self._withheld = withheld
        working_copies.withhold(self.key, withheld)

    def keep(self) -> None:
        """Write the working copy. Play goes on even if that fails."""
        try:
            with contained("Autosave"):
                versions.age(self.history, self.origin)
                self._autosave.write(self.history, self.origin)
        except Refusal as refusal:
            # The cause comes first, and without the long path, so that a narrow screen shows it.
            cause = getattr(refusal.__cause__, "strerror", None) or refusal
            folder = paths.shown(paths.state_folder())
            self.warning = f"Not autosaving: {cause} ({folder}). Save elsewhere before you quit."
        else:
            self.warning = ""

    def close(self, *, resume: bool = False) -> None:
        """Leave the fight. Unless it is to `resume`, an untouched one with no file is dropped."""
        if not (resume or self.origin.file or self.origin.lacks(self.history)):
            working_copies.retire(self.key)
        self._lock.release()

    def owns(self, path: Path) -> bool:
        """Whether this is the fight's own file, however it is spelled."""
        file = self.origin.file
        return file is not None and paths.fingerprint(path) == paths.fingerprint(file)

    def knows(self, digest: str | None) -> bool:
        """Whether the file, with this digest, is as it was opened, saved or merged."""
        return digest == versions.digest(self.history, self.origin)

    def reason_to_ask(self, path: Path | None = None) -> str:
        """Why the GM should be asked before a save to this path or a plain `save`, or nothing."""
        file = self.origin.file
        if path and not self.owns(path):
            taken = disk.exists(path)
            return f"{path.name} is another file. Replace it, or change the name." if taken else ""
        if file is None:
            return "This fight has no file yet."
        digest = toml_file.digest(file)
        if digest and not self.knows(digest):
            return f"{file.name} has changed since you opened it. merge first, or use a new name."
        guarded = digest and path is None and self.origin.prepared and self.unsaved
        if guarded and _spoils(toml_file.load(file).encounter, self.encounter):
            return f"{file.name} is your prepared fight. A new name keeps it for next time."
        return ""

    @property
    def stem(self) -> str:
        """What its files are called, unless the GM says otherwise."""
        return self.origin.file.stem if self.origin.file else paths.file_stem(self.encounter.name)

    def suggested_path(self) -> Path:
        """A name that is not in use."""
        if self.origin.file:
            return played_path(self.origin.file)
        return paths.unused(paths.save_path(self.stem))

    def save(self, path: Path) -> str:
        """Write the GM's file, and say so. From now on the fight belongs to that file."""
        key, now, source = working_copies.key_of(path), self.history.now, self.origin.file
        if source and self.owns(path):
            path = source
        lock = self._lock if key == self.key else Lock(key, path)
        try:
            with contained("Saving"):
                backups.check_writable(path)
                remarks = self._make_way(path, key)
                saved = toml_file.save(path, now.encounter, now.log, source)
        except Refusal:
            if lock is not self._lock:
                lock.release()
            raise
        self.origin = Origin(path, saved.digest, now, self._stays_prepared())
        if journal.forget_the_filed(self.history, first_kept(self.history)):
            self._autosave = Autosave(self._autosave.path)
        if key == self.key:
            self.keep()
        else:
            self._move(key, lock)
        return ". ".join(dict.fromkeys([f"Saved to {paths.shown(path)}", *remarks, *saved.remarks]))

    def _make_way(self, path: Path, key: str) -> list[str]:
        """Keep what a save would replace, unless it is this fight's own earlier save."""
        remarks = []
        own = self.origin.digest if key == self.key else None
        if toml_file.digest(path) not in (None, own):  # the next save would take the .bak
            remarks.append(backups.keep_replaced(path))
        if key != self.key and shelve(key):
            remarks.append("Its unsaved play is kept: open lists it")
        return remarks

    def _stays_prepared(self) -> bool:
        """Whether what is saved now is a prepared fight, under any name."""
        base, now = self.origin.base, self.history.now
        if base and not now.encounter.options.draft:
            unspoilt = self.origin.prepared and not _spoils(base.encounter, now.encounter)
            return unspoilt and not now.encounter.campaign.in_use
        return is_prepared(now.encounter, now.log)

    def _move(self, key: str, lock: Lock) -> None:
        old_key, old_lock = self.key, self._lock
        self.key, self._lock, self._autosave = key, lock, Autosave(working_copies.path_of(key))
        self.withhold(self._withheld)
        self.set_home(self.home)
        self.keep()
        working_copies.mark_last(key)
        working_copies.retire(old_key, successor=key)
        old_lock.release()

    def read_file(self) -> toml_file.Loaded:
        """The file as it is now. Without a seed, it keeps the dice that it had."""
        file = self.origin.file
        if file is None:
            raise Refusal("This fight has no saved file to go back to.")
        known = (self.origin.base or self.history.now).encounter
        loaded = toml_file.load(file, known.seed)
        toml_file.check_game(file, loaded.encounter, known.ruleset)
        return loaded

    def revert(self, loaded: toml_file.Loaded | None = None) -> None:
        """Go back to the file, as a step that can be undone."""
        loaded, file = loaded or self.read_file(), self.origin.file
        assert file
        self.history.push(loaded.encounter, loaded.log, Order("revert", None, base=-1))
        self.origin = origin_of(file, loaded, self.history)
        self.keep()


def origin_of(file: Path, loaded: toml_file.Loaded, history: History) -> Origin:
    prepared = is_prepared(loaded.encounter, loaded.log)
    return Origin(file, loaded.digest, history.now, prepared)


def played_path(file: Path) -> Path:
    """A free name beside a file, for play that should not go over it."""
    return paths.unused(file.with_name(f"{file.stem.removesuffix('-played')}-played.toml"))


def shelve(key: str) -> str | None:
    """Part a working copy's unsaved play from its file. It stays listed, under the key given."""
    if not working_copies.exists(key):
        return None
    autosave = Autosave(working_copies.path_of(key))
    stored = autosave.read()
    if autosave.damaged_lines:
        working_copies.set_aside(key)
    shelved = None
    if stored and stored[1].lacks(stored[0]):
        shelved = working_copies.new_key()
        Autosave(working_copies.path_of(shelved)).write(stored[0], Origin())
    working_copies.retire(key, successor=shelved)
    return shelved


def is_prepared(encounter: Encounter, log: Log) -> bool:
    """A draft, or a file from before there were drafts whose clock and turns have never moved."""
    unplayed = not (encounter.seconds or encounter.turn or encounter.campaign.in_use)
    return encounter.options.draft or unplayed or not log


def _spoils(prepared: Encounter, now: Encounter) -> bool:
    """Whether time has passed, a turn begun or harm been done, as against more preparation."""
    has_places = prepared.scene or prepared.zones or prepared.timers
    has_foes = any(each.side != PARTY for each in prepared.combatants)
    is_a_party = not has_foes and (not has_places or now.campaign.before)
    if prepared.campaign.in_use or (is_a_party if now.campaign.in_use else now.options.draft):
        return False
    before = {each.id: each.body.taken for each in prepared.combatants}
    hurt = any(before.get(each.id, each.body.taken) != each.body.taken for each in now.combatants)
    moved = (now.seconds, now.turn) != (prepared.seconds, prepared.turn)
    return hurt or moved or now.campaign.in_use or prepared.options.draft
