"""Bringing what was edited in a fight's file into the fight, as one step."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from tracker.core.errors import Refusal, within
from tracker.core.text import fold
from tracker.play.table import Table as Play
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import DEAD
from tracker.state import sheet
from tracker.state.encounter import Encounter
from tracker.storage.format.combatants import read_hazard
from tracker.storage.format.encounters import read_encounter, write_encounter
from tracker.storage.merge.three_way import Clash, Merger, Table, label
from tracker.storage.merge.versions import MEMORY

_MOVED_BY_TIME = {"id", "in", "for", "left", "acted", "ticked", "initiative-score", "clear-of"}
_MOVED_BY_TIME |= {"repeat"}
_DOSE = "dose"
_PLACES = ("scene", "from-zone")


@dataclass(frozen=True)
class Merging:
    """The command. The file wins each clash but those named in `stays`."""

    old: Table
    new: Table
    stays: Collection[str] = ()

    @classmethod
    def remembered(cls, memory: dict[str, Any]) -> "Merging":
        return cls(*(memory[MEMORY][each] for each in ("old", "new", "stays")))

    def clashes(self, encounter: Encounter) -> list[Clash]:
        return self._merged(encounter)[1].clashes

    def _merged(self, encounter: Encounter) -> tuple[Table, Merger]:
        ruleset, play = encounter.ruleset, write_encounter(encounter)
        # Through the reader, since they may have been stored in an earlier format.
        old, new = (read_encounter(each)[0] for each in (self.old, self.new))
        for entry, who in zip(play.get("combatants", ()), encounter.combatants, strict=True):
            entry["id"] = who.id
        elapsed = max(0, encounter.seconds - old.seconds)
        merger = Merger(elapsed, self.stays, partial(_settled, ruleset=ruleset))
        before, after = _without_copies(write_encounter(old), write_encounter(new))
        scores = [each.pop("score", {}) for each in (before, after, play)]
        merged = merger.merged(before, after, _without_empty_zones(play))
        # The score is no edit of the GM's, so it is never asked about.
        merged["score"] = scores[1] if scores[2] == scores[0] else scores[2]
        _put_in_order(merged, play, ruleset)
        return merged, merger

    def __call__(self, table: Play) -> None:
        merged, merger = self._merged(table.encounter)
        with within("The file's edits don't fit the fight as played"):
            encounter = read_encounter(merged)[0]
        everyone = {each.id: each for each in encounter.combatants}
        for change in merger.changes or ["nothing that the fight lacks"]:
            table.log(f"From the file: {change}", "note")
        for who in [each for each in table.combatants.values() if each.id not in everyone]:
            table.remove(who.id)
        table.encounter, table.combatants = encounter, everyone


def _is_copy(hazard: Table) -> bool:
    return any(hazard.get(each) for each in _PLACES)


def _settled(entry: Any, ruleset: Ruleset) -> Any:
    """Without countdowns, counts, and the copies of a place's hazards."""
    if isinstance(entry, list):
        own = (each for each in entry if not (isinstance(each, dict) and _is_copy(each)))
        return [_settled(each, ruleset) for each in own]
    if not isinstance(entry, dict):
        return entry
    kind = ruleset.hazard_words.get(str(entry.get("kind")))
    moved = _MOVED_BY_TIME | {key.name for key in (kind.declared() if kind else ()) if key.count}
    rest = {
        name: _settled(value, ruleset)
        for name, value in entry.items()
        if name not in moved and name.split("-")[0] != _DOSE
    }
    return {name: value for name, value in rest.items() if value != []}


def _without_empty_zones(document: Table) -> Table:
    """Such a zone is there only because someone is in it."""
    return document | {
        "zones": [each for each in document.get("zones", ()) if len(each) > 1] or None
    }


def _slot(hazard: Table) -> tuple[object, ...]:
    return hazard["kind"], fold(label(hazard)), hazard.get("in")


def _around(who: Table, document: Table, place: str) -> list[Table]:
    """The hazards of the scene, or of someone's zone."""
    if place == "scene":
        return list(document.get("scene") or ())
    zones = (z for z in document.get("zones") or () if fold(z["name"]) == fold(who.get("zone", "")))
    return [each for zone in zones for each in zone.get("hazards", ())]


def _without_copies(old: Table, new: Table) -> tuple[Table, Table]:
    """A place's hazard is merged once, and its copies follow. Only one that was edited counts."""

    def copies(who: Table) -> Iterator[tuple[tuple[object, ...], str, Table]]:
        for hazard in who.get("hazards", ()):
            for place in (each for each in _PLACES if hazard.get(each)):
                yield (fold(who["name"]), place, *_slot(hazard)), place, hazard

    had = {key for who in old.get("combatants", ()) for key, _, _ in copies(who)}
    edited = {
        key
        for who in new.get("combatants", ())
        for key, place, hazard in copies(who)
        if key in had
        and not any(hazard == each | {place: True} for each in _around(who, new, place))
    }
    for who in (*old.get("combatants", ()), *new.get("combatants", ())):
        dropped = [hazard for key, _, hazard in copies(who) if key not in edited]
        who["hazards"] = [each for each in who.get("hazards", ()) if each not in dropped]
        if not who["hazards"]:
            del who["hazards"]
    return _without_empty_zones(old), _without_empty_zones(new)


def _put_in_order(merged: Table, play: Table, ruleset: Ruleset) -> None:
    """What follows from the changes, as it would had they been typed."""
    played = {each["id"]: each for each in play.get("combatants", ())}
    everyone = merged["combatants"] = [dict(each) for each in merged.get("combatants", ())]
    for who in everyone:
        before = played.get(who.get("id"))
        if before is None:
            who["id"] = sheet.free_id(fold(who["name"]), played)
        else:
            _follow_places(who, before, merged, play)
        if _settled(who, ruleset) != _settled(before, ruleset):
            _fit_to_stats(who, ruleset)
    if "turn" in play and merged.get("turn") == play["turn"]:
        (id,) = (id for id, each in played.items() if each["name"] == play["turn"])
        merged["turn"] = next((each["name"] for each in everyone if each["id"] == id), "")


def _follow_places(who: Table, before: Table, merged: Table, play: Table) -> None:
    """Copies change and end with their place's hazard. The reader adds those that are new."""
    moved = fold(who.get("zone", "")) != fold(before.get("zone", ""))
    hazards = []
    for hazard in who.get("hazards", ()):
        place = next((each for each in _PLACES if hazard.get(each)), "")
        if place == "from-zone" and moved:
            continue
        was = next((h for h in _around(before, play, place) if _slot(h) == _slot(hazard)), None)
        if place and was:
            now = next((h for h in _around(who, merged, place) if _slot(h) == _slot(hazard)), None)
            if now is None:
                continue
            changed = {name for name in (*was, *now) if was.get(name) != now.get(name)}
            hazard = {k: v for k, v in hazard.items() if k not in changed}
            hazard |= {k: v for k, v in now.items() if k in changed}
        hazards.append(hazard)
    who["hazards"] = hazards
    if moved:
        who.pop("clear-of", None)


def _fit_to_stats(who: Table, ruleset: Ruleset) -> None:
    """Harm stops at a lowered maximum, and the dead and the immune lose their hazards."""
    taken = {sheet.taken_key(each): each for each in ruleset.tracks}
    names = {each.name for each in sheet.keys(ruleset)} - taken.keys()
    with suppress(Refusal):  # the reader will say what is wrong
        fresh = sheet.edit(None, {k: v for k, v in who.items() if k in names}, ruleset)
        maxima = ruleset.maxima(fresh.stats)
        for name, track in taken.items():
            if name in who and (most := maxima.get(track, 0)) is not None:
                who[name] = min(who[name], most - fresh.body.lost[ruleset.slots[track]])
        dead = DEAD in map(label, who.get("conditions", ()))
        hazards = [] if dead else [(h, read_hazard(h, ruleset)) for h in who.get("hazards", ())]
        shed = {*who.get("outside", ())}
        who["hazards"] = [
            entry
            for entry, hazard in hazards
            if not hazard.kept_off_by(fresh.stats.immune)
            and not (hazard.scene and hazard.identity in shed)
        ]
