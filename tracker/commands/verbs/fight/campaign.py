"""Beginning and finishing fights, and the time of day."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from tracker.commands import targets
from tracker.commands.call import Call, Change
from tracker.commands.verbs.cast.add import Arrival
from tracker.commands.words import Word
from tracker.core import limits
from tracker.core.clock import DAY
from tracker.core.daytime import TIME_WORD
from tracker.core.deadline import deadline
from tracker.core.errors import Refusal, suggestion
from tracker.core.text import aside, cite, listing
from tracker.core.values import Name, TimeOfDay
from tracker.play.campaign import drafts, finishing
from tracker.play.campaign.beginning import Beginning
from tracker.play.roller import TableDice
from tracker.play.step import step
from tracker.play.table import Command, Table
from tracker.reports.campaign import contents, crowd, day_and_time
from tracker.rules.keys import ANY_WORD, key
from tracker.state.encounter import PARTY, UNTITLED, Encounter
from tracker.state.view import View
from tracker.storage import disk, locks, opening, paths, toml_file, working_copies
from tracker.storage.format.encounters import encode, read_encounter, write_encounter


class Begin(Change):
    """Begin a fight: Round 1, with the party as they are and all that a prepared file holds.

    The file's foes, zones, scene, timers, abilities and tables are added, and its hazards start.
    A pc of the file only says which zone yours starts in. The file itself is never changed.
    """

    verb = "begin"
    title = "Begin a fight"
    examples = ("begin", "begin title=Ambush")

    file: str = key("A prepared fight: its name, or a path", "", word=ANY_WORD)
    name: Name = key("What the fight is called, if not as in its file", "", name="title")

    def command(self, call: Call) -> Beginning:
        campaign = call.encounter.campaign
        if campaign.fight:
            raise Refusal(f"{campaign.fight} is still going on. Type finish first.")
        title = self.name or f"Fight {campaign.fights + 1}"
        if not self.file:
            return Beginning(title, None, Arrival)
        if "prepared" not in call.memory:
            call.memory.update(self._read(call))
        prepared = read_encounter(call.memory["prepared"])[0]
        return Beginning(self.name or prepared.name, prepared, Arrival, call.memory["remarks"])

    def _read(self, call: Call) -> dict[str, Any]:
        path = self._path(call.encounter)
        if locks.is_ours(working_copies.key_of(path)):
            raise Refusal(f"{path.name} is open here. Type begin alone to fight with this list.")
        loaded = _loaded(path, disk.signature(path))
        prepared = loaded.encounter
        toml_file.check_game(path, prepared, call.ruleset)
        if prepared.name == UNTITLED:
            prepared = replace(prepared, name=path.stem[: limits.NAME_LENGTH])
        remarks = [*loaded.remarks, *opening.unsaved_play(path)]
        return {"prepared": write_encounter(prepared), "remarks": remarks}

    def _path(self, encounter: Encounter) -> Path:
        if paths.is_file(path := paths.existing_path(self.file)):
            return path
        if example := paths.examples().get(self.file.lower()):
            return example
        known = [each.stem for each in paths.encounter_files()]
        raise Refusal(f"There is no file {cite(self.file)}. {suggestion(self.file, known)}")

    def preview(self, call: Call) -> str:
        beginning = self.command(call)
        brings = contents(beginning.prepared) if beginning.prepared else ""
        return f"Begins {beginning.title}{aside(brings, ', with {}')}"


@lru_cache(maxsize=1)  # the preview asks at every key
def _loaded(path: Path, signature: object) -> toml_file.Loaded:
    return toml_file.load(path)


class Finish(Change):
    """End the fight: the foes go, the party stays, and the log gets a summary.

    Zones, timers and the scene's hazards end, but for those from before begin. So do turns, and
    conditions that are fleeting, held, or have a minute or less left. Harm, pools, tallies and
    illness stay, and uses per=fight come back.

    In the summary, harm that names no attacker was dealt by whoever had the turn.
    """

    verb = "finish"
    title = "Finish the fight"
    examples = ("finish", "finish keep=Cultist force")

    keep: str = key("Who stays besides the party, such as a prisoner", "")
    force: bool = key("Finish even if someone is dying or burning, which then goes on", False)

    def command(self, call: Call) -> Command:
        now = call.encounter
        stay = {each.id for each in now.combatants if each.pc or each.side == PARTY}
        if self.keep:
            kept = targets.resolve(Word(self.keep, self.keep), now, with_dead=True)
            stay |= {each.id for each in kept}
        views = (View[Any](now, each) for each in now.combatants if each.id in stay)
        troubles = [trouble for each in views for trouble in finishing.troubles(each)]
        if troubles and not self.force:
            raise Refusal(f"{listing(troubles)}. See to that first, or type finish force.")
        return finishing.Finishing(stay, encode)

    def preview(self, call: Call) -> str:
        old = call.encounter
        new = step(old, self.command(call), TableDice(blind=True), deadline(0.5)).encounter
        was, left = finishing.surroundings(old), finishing.surroundings(new)
        gone = crowd(each.name for each in old.combatants if not new.find(each.id))
        gone += [name for mark, name in was.items() if mark not in left and " in @" not in name]
        stay = []
        for who in new.combatants:
            had, has = (View[Any](e, e.find(who.id) or who).condition_names() for e in (old, new))
            gone += [f"{who.name}'s {each}" for each in had if each not in has]
            stay.append(who.name + aside(", ".join(has)))
        stay += left.values()
        goes, stays = (listing(each, most=12) or "nothing" for each in (gone, stay))
        return f"Goes: {goes}. Stays: {stays}"


class Clock(Change):
    """Say what time it is now. No time passes. Until you do, the clock starts at 08:00 on day 1."""

    verb = "clock"
    title = "Set the time of day"
    examples = ("clock 14:30", "clock dawn day=3")

    time: TimeOfDay = key("14:30, dawn, noon, dusk or midnight", word=TIME_WORD)
    day: int | None = key("Which day it is, if another", None, between=(1, limits.NUMBER))

    def command(self, call: Call) -> Command:
        def play(table: Table) -> None:
            now = table.encounter
            zero = ((self.day or now.day) - 1) * DAY + self.time - now.seconds
            table.change(campaign=now.campaign._replace(clock_zero=zero))
            table.log(f"It is {day_and_time(table.encounter)}")
            drafts.review(table)

        return play
