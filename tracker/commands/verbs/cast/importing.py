"""Combatants from a file or a paste, for the list or for the roster."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from tracker.commands.call import Call, Change, Reply, SessionVerb, Shared
from tracker.commands.verbs.cast import own_rules
from tracker.commands.verbs.cast.add import Arrival
from tracker.commands.verbs.cast.own_rules import Defining
from tracker.commands.verbs.cast.roster import way_back
from tracker.commands.words import unquoted
from tracker.core import limits
from tracker.core.deadline import Progress, unwatched
from tracker.core.errors import Refusal, contained, within
from tracker.core.text import COLOUR_CODE, fold, listing, plural
from tracker.play.playback import Playback
from tracker.play.table import Command
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.ruleset import ImportContext
from tracker.state.encounter import Combatant, Encounter
from tracker.state.lasting import goes_along
from tracker.storage import disk, locks, opening, paths, toml_file, working_copies
from tracker.storage.format import combatants
from tracker.storage.roster import Roster

_TO_ROSTER = re.compile(r"\A[ \t]+to ?= ?roster(?=\s)|\A([^\n]*)[ \t]to ?= ?roster\s*\Z", re.I)


class Import(Change):
    """Add the combatants in a file: another encounter, or whatever this game's importer reads.

    End the line with to=roster to store them there instead, for bring.

    It also reads random tables from Markdown or CSV, if their first column is ranges.

    On screen, you can also paste a stat block into the command line.
    """

    verb = "import"
    verbatim = True
    examples = ("import last-week.toml",)

    file: str = key("The path of the file", word=ANY_WORD)

    @classmethod
    def variant(cls, rest: str) -> type[Shared]:
        return Store if _TO_ROSTER.match(rest) else cls

    def preview(self, call: Call) -> str:
        return f"Adds the combatants in {self.file}"

    def command(self, call: Call) -> Command:
        text = cache(partial(_text_of, call.values["file"]))
        read = cache(lambda: _read(*text(), call.encounter, limits.COMBATANTS, unwatched))
        tables = Defining.remembered(call, lambda: own_rules.tables_in(*text(), call, read))
        return tables or replace(Arrival.remembered(call, read), in_full=True)


class Store(SessionVerb):
    """`import` with `to=roster`. Like `keep`, it is no step, and undo doesn't take it back."""

    verb = Import.verb
    verbatim = True

    file: str = key("The path of the file", word=ANY_WORD)

    @classmethod
    def of(cls, call: Call) -> "Store":
        if not (typed := _TO_ROSTER.sub(r"\1", call.values["file"])).strip():
            raise Refusal("Say which file: import FILE to=roster.")
        return cls.model_construct(file=typed)

    def preview(self, call: Call, session: Playback) -> str:
        return f"Stores the combatants in {self.file.strip()[:200]} in the roster"

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        roster = Roster(call.ruleset)
        arrival = _read(*_text_of(self.file), call.encounter, limits.IMPORTED, progress)
        taken = {*map(fold, roster.groups()), *roster.rules}
        stored = []
        for who in arrival.newcomers:
            old = roster.entries.get(fold(who.name))
            if old and not who.pc and not old.stock and old.who.pc:
                taken.add(fold(who.name))
            name, count = who.name, 1
            while fold(name) in taken:
                name = f"{who.name[: limits.NAME_LENGTH - 8]} ({(count := count + 1)})"
            taken.add(fold(name))
            stored.append(who._replace(name=name))
        progress(1)
        replaced = [each.name for each in roster.store(stored)]
        pairs = zip(arrival.newcomers, stored, strict=True)
        renamed = listing(new.name for old, new in pairs if old.name != new.name)
        said = [f"Stored {plural(len(stored), 'combatant')} in {paths.shown(roster.path)}"]
        said += [f"Numbered, since their names were taken: {renamed}"] if renamed else []
        said += [f"Replaced {listing(replaced)}. {way_back(replaced[0])}"] if replaced else []
        return Reply(messages=[*arrival.remarks, *said, *roster.remarks])


def _text_of(typed: str) -> tuple[str, Path | None]:
    """A paste, which follows the verb on lines of its own, or a file that is no encounter."""
    if typed.startswith("\n"):
        return typed[1:], None
    path = paths.existing_path(unquoted(typed))
    return "" if path.suffix.lower() == ".toml" else disk.read_text(path), path


def _read(
    text: str, path: Path | None, encounter: Encounter, most: int, progress: Progress
) -> Arrival:
    if path is None or path.suffix.lower() != ".toml":
        with within(path or "The paste"), contained("The importer"):
            return _imported(text.replace("\ufeff", ""), encounter, most, progress)
    if most == limits.COMBATANTS and locks.is_ours(working_copies.key_of(path)):
        raise Refusal(
            f"{path.name} is this fight's own file, so everybody would be doubled. "
            "In the app, merge brings in what you have edited there."
        )
    loaded = opening.read_file(path)
    other = loaded.encounter
    toml_file.check_game(path, other, encounter.ruleset)
    if not other.combatants:
        raise Refusal(f"{path} has no combatants.")
    return Arrival([each.apart(goes_along) for each in other.combatants], None, loaded.remarks)


def _imported(text: str, encounter: Encounter, most: int, progress: Progress) -> Arrival:
    ruleset = encounter.ruleset
    if ruleset.importer is None:
        raise Refusal(f"{ruleset.name} imports only encounter files, which end in .toml.")
    checked: dict[int, tuple[Mapping[str, object], Combatant]] = {}

    def check(keys: Mapping[str, object]) -> Combatant:
        checked[id(keys)] = dict(keys), combatants.read_combatant(dict(keys), ruleset)
        return checked[id(keys)][1]

    def reached(done: int, total: int) -> None:
        if total > most:
            hint = f" Up to {limits.IMPORTED:,} can be stored, with to=roster."
            raise Refusal(f"It has {total:,} combatants, and the limit is {most:,}.{hint}")
        progress(done / max(total, 1))

    party = [each.stats for each in encounter.combatants if each.pc]
    context = ImportContext(party, check, reached)
    entries, remarks = ruleset.importer(COLOUR_CODE.sub("", text), context)
    reached(len(entries), len(entries))
    newcomers = [
        known[1]
        if (known := checked.get(id(each))) and known[0] == each
        else combatants.read_imported([each], ruleset)[0]
        for each in entries
    ]
    return Arrival(newcomers, None, remarks)
