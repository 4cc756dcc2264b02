"""The user's own combatants, kept from one encounter to the next. There is a file for each game."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tracker.core.errors import Refusal, contained, unknown, within
from tracker.core.text import cite, fold, listing, plural
from tracker.rules.keys import Key, canonical
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Combatant, Pools
from tracker.storage import backups, disk, earlier_entries, locks, paths, toml_text
from tracker.storage.commented import saving
from tracker.storage.format import own_rules
from tracker.storage.format.combatants import read_pools
from tracker.storage.format.entries import as_table, as_text, read_list
from tracker.storage.format.roster_entries import Kept, for_next_time
from tracker.storage.format.versions import FORMAT, check_format

_KEYS = tuple(
    Key(name) for name in ("format", "forgotten", "pools", "combatants", "abilities", "tables")
)
_parsed = lru_cache(maxsize=1)(toml_text.parse)
"""Completion asks on each key, and a roster can hold thousands."""


class Outcome(NamedTuple):
    """What a `keep` did besides storing."""

    replaced: list[Kept]
    renamed: dict[str, str]
    """The new name for each old one."""
    pools_for: list[str]
    """The groups that took the encounter's pools."""


class Roster:
    def __init__(
        self, ruleset: Ruleset, document: dict[str, Any] | None = None, path: Path | None = None
    ) -> None:
        """The roster in the user's file, or else the one in this document or other file."""
        self.ruleset = ruleset
        self.path = path or paths.data_folder() / "roster" / f"{paths.file_stem(ruleset.id)}.toml"
        self.remarks: list[str] = []
        """What the GM should be told about the latest change to the file."""
        self._load(document)

    def _load(self, document: dict[str, Any] | None = None) -> None:
        ruleset = self.ruleset
        text = disk.read_text(self.path) if document is None and disk.exists(self.path) else ""
        with within(self.path), contained("Reading it"):
            document = document or _parsed(text)
            check_format(document)
            values = canonical(_KEYS, document.items())
            entries = values.get("combatants", [])
            own = read_list(entries, "combatant", lambda e: Kept.read(e, ruleset, self.path))
            self._forgotten = read_list(values.get("forgotten", []), "forgotten", as_text)
            self._pools = {
                fold(group): read_pools(each, ruleset, personal=False)
                for group, each in as_table(values.get("pools", {})).items()
            }
            self.rules = {fold(each.name): each for each in own_rules.read_rules(values, ruleset)}
            self.entries = {fold(each.name): each for each in own}
            if len(self.entries) < len(own):
                raise Refusal("Two combatants have the same name. Give each their own.")
        forgotten = set(map(fold, self._forgotten))
        for entry in ruleset.roster:
            if fold(name := str(entry["name"])) not in forgotten:
                self.entries.setdefault(fold(name), Kept(name, entry, ruleset))

    def groups(self) -> dict[str, list[Kept]]:
        spellings: dict[str, str] = {}
        members: dict[str, list[Kept]] = {}
        for entry in self.entries.values():
            for group in entry.groups:
                members.setdefault(spellings.setdefault(fold(group), group), []).append(entry)
        return members

    def choices(self) -> dict[str, list[Kept]]:
        """All that can be brought, by name. A group hides a combatant of the same name."""
        groups = self.groups()
        folded = set(map(fold, groups))
        return groups | {e.name: [e] for k, e in self.entries.items() if k not in folded}

    def match(self, typed: str) -> str:
        """The group or combatant with this name, or the only one that begins with it."""
        names = list(self.choices())
        matches = [each for each in names if fold(each) == fold(typed)]
        matches = matches or [each for each in names if fold(each).startswith(fold(typed))]
        if not matches:
            raise unknown("roster entry", typed, names)
        if len(matches) > 1:
            raise Refusal(f"{cite(typed)} could be {listing(matches, 'or')}.")
        return matches[0]

    def whole_name(self, typed: str) -> str:
        """The group, combatant, ability or table with just this name."""
        if rule := self.rule(typed):
            return rule.name
        if fold(name := self.match(typed)) != fold(typed):
            raise Refusal(f"Type the whole name. Did you mean {name}?")
        return name

    def rule(self, name: str) -> own_rules.OwnRule | None:
        """The ability or table with just this name, unless that is a combatant's or a group's."""
        rule = self.rules.get(fold(name))
        return None if rule is None or fold(name) in map(fold, self.choices()) else rule

    def keep_rule(self, rule: own_rules.OwnRule) -> bool:
        """Gives whether it has replaced another."""
        with self._changing():
            if fold(rule.name) in map(fold, self.choices()):
                raise Refusal(f"The roster has a combatant or a group called {cite(rule.name)}.")
            old, self.rules[fold(rule.name)] = self.rules.get(fold(rule.name), rule), rule
        return old != rule

    def combatant(self, name: str) -> Combatant:
        """The one with just this name. A file's `from` must not change as the roster grows."""
        if entry := self.entries.get(fold(name)):
            return entry.who
        if fold(name) in map(fold, self.groups()):
            raise Refusal(f"{cite(name)} is a group. Give each of its members an entry.")
        raise unknown("roster entry", name, (each.name for each in self.entries.values()))

    def earlier(self, name: str, changes: int) -> Roster:
        """A roster that has a combatant or group as it was before its latest changes."""
        files = earlier_entries.files_with(self.path, name)
        if not files:
            raise Refusal(f"Nothing with the whole name {cite(name)} was replaced or forgotten.")
        if changes > len(files):
            raise Refusal(f"{cite(name)} has only {plural(len(files), 'earlier version')}.")
        return Roster(self.ruleset, path=files[changes - 1])

    def pools_of(self, group: str) -> Pools | None:
        """The encounter's pools as they were when this group was kept."""
        return self._pools.get(fold(group))

    def entry_of(self, who: Combatant, former_names: Sequence[str] = ()) -> list[Kept]:
        """What keeping someone replaces: a namesake, and a pc's own entry from before a rename."""
        namesake = self.entries.get(fold(who.name))
        if namesake and namesake.who.pc:  # any rename has been followed, and the old name is free
            return [namesake]
        former = (self.entries.get(each) for each in former_names if who.pc)
        own = next((each for each in former if each and each.who.pc and not each.stock), None)
        return [each for each in (namesake, own) if each]

    def keep(
        self,
        combatants: Sequence[Combatant],
        group: str | None,
        pools: Pools,
        former_names: Mapping[str, Sequence[str]],
    ) -> Outcome:
        """`former_names` are folded, by id, and the latest first."""
        outcome = Outcome([], {}, [])
        with self._changing():
            for who in combatants:
                old = self.entry_of(who, former_names.get(who.id, ()))
                names = (*(name for each in old for name in each.groups), group)
                groups = {fold(each): each for each in names if each}
                new = Kept.of(
                    for_next_time(who, self.ruleset, is_kept),
                    self.ruleset,
                    tuple(groups.values()),
                    self.path,
                )
                self.entries[fold(who.name)] = new
                for entry in old:
                    if fold(entry.name) != fold(who.name):
                        self._rename(entry.name, who.name)
                        outcome.renamed[entry.name] = who.name
                    elif not entry.is_like(new):
                        outcome.replaced.append(entry)
            outcome.pools_for.extend(self._sharing_pools(combatants, group, pools))
            self._pools |= dict.fromkeys(map(fold, outcome.pools_for), pools)
        return outcome

    def store(self, combatants: Sequence[Combatant]) -> list[Kept]:
        """Put in many as they are. Gives those of the user's own that they have replaced."""
        replaced = []
        with self._changing():
            for who in combatants:
                old = self.entries.get(fold(who.name))
                new = Kept.of(
                    for_next_time(who, self.ruleset, is_kept),
                    self.ruleset,
                    old.groups if old else (),
                    self.path,
                )
                self.entries[fold(who.name)] = new
                replaced += [old] if old and not old.stock and not old.is_like(new) else []
        return replaced

    def _rename(self, old: str, new: str) -> None:
        """The new entry takes the old one's place in the order."""
        keys = (fold(new) if each == fold(old) else each for each in self.entries)
        self.entries = {each: self.entries[each] for each in keys}

    def _sharing_pools(
        self, kept: Sequence[Combatant], named: str | None, pools: Pools
    ) -> Iterator[str]:
        """The groups of the pcs who are kept, bar those of which a few are in a fight apart.

        Such a fight never got the group's pools, so its untouched ones must not replace them.
        """
        if all(each.personal for each in self.ruleset.pools):
            return
        here = {fold(each.name) for each in kept if each.pc}
        for name, entries in self.groups().items():
            members = (each.who for each in entries)
            party = [fold(w.name) for w in members if w.pc and (fold(w.name) in here or not w.dead)]
            present = len(here.intersection(party))
            if present and (pools or 2 * present > len(party) or fold(name) == fold(named or "")):
                yield name

    def forget(self, typed: str) -> str:
        """Delete a combatant, and give their name. Deleting a group keeps its members."""
        with self._changing():
            if self.rule(name := self.whole_name(typed)):
                del self.rules[fold(name)]
            elif name in self.groups():
                for key, entry in self.entries.items():
                    others = tuple(each for each in entry.groups if fold(each) != fold(name))
                    self.entries[key] = replace(entry, groups=others)
            else:
                del self.entries[fold(name)]
                stock = (str(each["name"]) for each in self.ruleset.roster)
                self._forgotten += [each for each in stock if fold(each) == fold(name)]
        return name

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Read the file anew, and write it before anyone else can. What goes is stored first."""
        with locks.changing(self.path):
            self._load()
            before = copy(self)
            self.entries, self._pools = dict(self.entries), dict(self._pools)
            self.rules = dict(self.rules)
            yield
            backups.check_writable(self.path)
            if changed := before._changed_in(self):
                members = {fold(entry.name) for each in changed.values() for entry in each}
                text = toml_text.dumps({"format": FORMAT} | before._part(members))
                earlier_entries.store(self.path, changed, text)
            if gone := [each for key, each in before.rules.items() if self.rules.get(key) != each]:
                text = toml_text.dumps({"format": FORMAT} | own_rules.write_rules(gone))
                earlier_entries.store(self.path, [each.name for each in gone], text)
            self._save()

    def _changed_in(self, later: Roster) -> dict[str, list[Kept]]:
        """The choices that a later roster lacks, or has otherwise."""
        now = {fold(name): members for name, members in later.choices().items()}
        return {
            name: members
            for name, members in self.choices().items()
            if len(members) != len(now.get(fold(name), []))
            or not all(map(Kept.is_like, members, now[fold(name)]))
            or self.pools_of(name) != later.pools_of(name)
        }

    def _save(self) -> None:
        """Entries stay unread, unless there are comments to match them up with."""
        tidy = bool(saving.commented(self.path))

        def rewritten(document: dict[str, Any]) -> dict[str, Any]:
            return Roster(self.ruleset, document)._document(tidy)

        self.remarks = saving.save_table(self.path, self._document(tidy), self.ruleset, rewritten)

    def _document(self, tidy: bool) -> dict[str, Any]:
        if tidy:
            self.entries = {k: e if e.stock else e.respelled() for k, e in self.entries.items()}
        document: dict[str, Any] = {"format": FORMAT}
        if self._forgotten:
            document["forgotten"] = sorted(set(self._forgotten))
        document |= own_rules.write_rules(self.rules.values())
        return document | self._part({k for k, each in self.entries.items() if not each.stock})

    def _part(self, keys: Collection[str]) -> dict[str, Any]:
        """Some of the entries, with the pools of their groups."""
        entries = [each for key, each in self.entries.items() if key in keys]
        in_use = {fold(group) for each in entries for group in each.groups}
        pools = {name: dict(each) for name, each in self._pools.items() if name in in_use}
        combatants = [each.written() for each in entries]
        return ({"pools": pools} if pools else {}) | {"combatants": combatants}


def is_kept(hazard: Hazard) -> bool:
    """Whether a pc takes it along. One that has not begun has not been caught."""
    return hazard.lasting and not hazard.starts_in
