"""An encounter and its log as tables of plain values."""

import json
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, Literal

from tracker.core import limits
from tracker.core.clock import ROUND
from tracker.core.errors import Refusal, unknown, within
from tracker.core.text import cite, fold
from tracker.core.values import Duration, Name
from tracker.rules.keys import Key, canonical, key, spell
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.shelter import Shelter
from tracker.state import sheet
from tracker.state.encounter import UNTITLED, Combatant, Encounter, Zone
from tracker.state.log import Log
from tracker.state.view import View
from tracker.storage.format import campaigns, own_rules, timers
from tracker.storage.format.combatants import (
    read_as_written,
    read_hazards,
    read_pools,
    with_hazards_started,
    write_combatant,
    write_hazard,
    zone_name,
)
from tracker.storage.format.entries import as_list, as_table, as_text, read_list
from tracker.storage.format.log_entries import read_entry
from tracker.storage.format.remarks import (
    about_combatants,
    about_conditions,
    about_shelters,
    about_zones,
)
from tracker.storage.format.versions import FORMAT, game_of


class _Heading(Params):
    name: Name = key("What the encounter is called", UNTITLED)
    note: str = key("A reminder for you alone", "", lines=True)
    seed: int | None = key("Decides the dice to come", None, between=(1 - 2**63, 2**63 - 1))
    round: int = key("The round in play", 1, between=(1, limits.CLOCK // ROUND))
    seconds: int | None = key("Time passed since the start", None, between=(0, limits.CLOCK))
    narrative: bool = key("The clock last moved by wait", False)
    wait_left: Duration | None = key("What is left of a wait that stopped early", None)
    dice_lead: int = key("Seconds whose dice a rewrite has used up", 0, between=(0, limits.CLOCK))
    turn: str = key("Whose turn it is", "")
    went_last: Literal["pcs", "npcs"] | None = key("The side that took the latest turn", None)


_ZONE_NOTE = Key("note", "A reminder for you alone", textual=True, lines=True)
_ZONE_KEYS = (Key("name", "What the zone is called", required=True), _ZONE_NOTE, Key("hazards"))
_SECTIONS = tuple(
    Key(name)
    for name in (
        "format",
        "ruleset",
        "options",
        "rolled",
        "timers",
        "scene",
        "combatants",
        "log",
        "pools",
        "zones",
        "abilities",
        "tallies",
        "counts",
        "tables",
        "campaign",
        "score",
    )
)


def read_encounter(
    document: Mapping[str, Any], remarks: list[str] | None = None, seed: int | None = None
) -> tuple[Encounter, Log]:
    """What the GM should be told about the reading is added to `remarks`.

    `seed` is for a document that has none.
    """
    ruleset = game_of(document)
    values = canonical(_Heading.declared() + _SECTIONS, document.items())
    sections = {each.name: values.pop(each.name) for each in _SECTIONS if each.name in values}
    heading = _Heading.read(values, ruleset)
    seconds = (heading.round - 1) * ROUND if heading.seconds is None else heading.seconds
    with within("options"):
        options = ruleset.options.read(as_table(sections.get("options", {})), ruleset)
    with within("rolled"):
        rolled = as_table(sections.get("rolled", {}))
        if not all(type(times) is int and 0 <= times < limits.CLOCK for times in rolled.values()):
            raise Refusal("Each value must be a whole number.")
    running = timers.read(sections.get("timers", []), ruleset, heading.seed or 0)
    scene = _read_area(sections.get("scene", []), "scene", ruleset)
    places = _read_zones(sections.get("zones", []), ruleset)
    combatants = _read_combatants(sections.get("combatants", []), scene, places, ruleset)
    sheet.check_zones(len(places))
    occupied = {each.zone for each in combatants}
    turn = next((each.id for each in combatants if fold(each.name) == fold(heading.turn)), None)
    if heading.turn and turn is None:
        raise unknown("turn", heading.turn, (each.name for each in combatants))
    encounter = Encounter(
        ruleset,
        options,
        heading.seed or 0,
        heading.name,
        heading.round,
        seconds,
        heading.narrative,
        heading.wait_left or 0,
        combatants,
        scene,
        running,
        rolled,
        heading.dice_lead,
        turn,
        None if heading.went_last is None else heading.went_last == "pcs",
        tuple(each for each in places.values() if each.stays_when_empty or each.name in occupied),
        read_pools(sections.get("pools", {}), ruleset, personal=False),
        note=heading.note,
        tables=own_rules.read_tables(sections.get("tables", []), ruleset),
        campaign=campaigns.read(sections, ruleset),
        **own_rules.read(sections, ruleset, personal=False),
    )
    if heading.seed is None:
        encounter = replace(encounter, seed=_seed_from(encounter) if seed is None else seed)
    if remarks is not None:
        remarks += [
            *about_conditions(encounter),
            *about_zones(encounter),
            *about_shelters(encounter),
        ]
        remarks += [*about_combatants(encounter), *timers.remarks(encounter)]
    started = tuple(_sheltered(encounter, with_hazards_started(w, ruleset)) for w in combatants)
    return replace(encounter, combatants=started), Log(
        read_list(sections.get("log", []), "log entry", read_entry)
    )


def _sheltered(encounter: Encounter, who: Combatant) -> Combatant:
    """What holds a hazard off may have been written in, or taken out, by hand."""
    marked = (each.paused or each.hours or isinstance(each, Shelter) for each in who.body.hazards)
    if not (encounter.options.draft or any(marked)):
        return who
    view: View[Any] = View(encounter, who)
    return who.with_hazards(
        h if h.starts_in else h.changed(paused=view.why_paused(h)) for h in who.body.hazards
    )


def encode(encounter: Encounter) -> str:
    """As one line of text, which is only parsed if it is ever needed."""
    return json.dumps(write_encounter(encounter), separators=(",", ":"))


def decode(text: str, remarks: list[str] | None = None) -> Encounter:
    """`remarks` gets what is now read differently in format 1."""
    document = json.loads(text)
    return read_encounter(document, remarks if document.get("format") == 1 else None)[0]


def _seed_from(encounter: Encounter) -> int:
    """The same hand-written fight has the same dice, however it is spelled or ordered."""
    contents = json.dumps(write_encounter(encounter) | {"format": None}, sort_keys=True)
    return int.from_bytes(sha256(contents.encode()).digest()[:4])


def _read_area(entries: object, what: str, ruleset: Ruleset) -> tuple[Hazard, ...]:
    sheet.check_area(len(as_list(entries)))
    hazards = read_hazards(entries, f"{what} hazard", ruleset)
    for hazard in (each for each in hazards if not each.ongoing):
        raise Refusal(f"{what}: a {hazard.verb} happens once. Give it to each combatant instead.")
    return hazards


def _read_zones(entries: object, ruleset: Ruleset) -> dict[str, Zone]:
    """By folded name."""

    def read(entry: object) -> Zone:
        values = canonical(_ZONE_KEYS, as_table(entry).items())
        if "name" not in values:
            raise Refusal('It needs a name, such as name = "core".')
        if not isinstance(note := _ZONE_NOTE.prepare(values.get("note", ""), ruleset), str):
            raise Refusal(f"note must be text, not {cite(note)}.")
        hazards = _read_area(values.get("hazards", []), "zone", ruleset)
        return Zone(zone_name(values["name"]), hazards, note)

    sheet.check_zones(len(as_list(entries)))
    places = read_list(entries, "zone", read)
    if len(by_name := {fold(each.name): each for each in places}) < len(places):
        raise Refusal("Two zones have the same name. Give each its own.")
    return by_name


def _missing_from(who: Combatant, scene: tuple[Hazard, ...], zone: Zone | None) -> list[Hazard]:
    """Copies of the scene's and their zone's hazards that a combatant should have, and lacks."""
    held = {(each.identity, each.starts_in) for each in who.body.hazards}
    reaching = [each.changed(scene=True) for each in scene if each.identity not in who.outside]
    reaching += [each.changed(from_zone=True) for each in zone.hazards] if zone else []
    missing = []
    for hazard in () if who.dead else reaching:
        place = hazard.identity, hazard.starts_in
        if place not in held and not hazard.kept_off_by(who.stats.immune):
            missing.append(hazard)
            if not hazard.starts_in:
                held.add(place)
    return missing


def _read_member(
    entry: object, scene: tuple[Hazard, ...], places: dict[str, Zone], ruleset: Ruleset
) -> Combatant:
    """A combatant, with the hazards of the scene and their zone even if they were written in."""
    who, zone = read_as_written(entry, ruleset), None
    if who.zone:
        zone = places.setdefault(fold(who.zone), Zone(who.zone))
        who = who._replace(zone=zone.name)
    if missing := _missing_from(who, scene, zone):
        given: object = next((v for k, v in as_table(entry).items() if spell(k) == "clear-of"), [])
        clear_of = read_list(given, "clear-of", as_text)
        who = who.with_hazards(
            [*who.body.hazards, *(h for h in missing if h.identity not in clear_of)]
        )
        sheet.check_body(len(who.body.hazards), len(who.body.conditions))
    return who


def _write_member(who: Combatant, encounter: Encounter) -> dict[str, Any]:
    table = write_combatant(who, encounter.ruleset)
    missing = (encounter.scene or who.zone) and _missing_from(
        who, encounter.scene, encounter.zone(who.zone)
    )
    return table | {"clear-of": [each.identity for each in missing]} if missing else table


def _read_combatants(
    entries: object, scene: tuple[Hazard, ...], places: dict[str, Zone], ruleset: Ruleset
) -> tuple[Combatant, ...]:
    sheet.check_room(len(as_list(entries)))
    combatants = read_list(entries, "combatant", lambda e: _read_member(e, scene, places, ruleset))
    names: set[str] = set()
    by_id: dict[str, Combatant] = {}
    for who in combatants:
        if fold(who.name) in names:
            raise Refusal(f"Two combatants are called {cite(who.name)}. Give each their own name.")
        names.add(fold(who.name))
        id = sheet.free_id(who.id, by_id)
        by_id[id] = who._replace(id=id)
    return tuple(by_id.values())


def write_encounter(encounter: Encounter) -> dict[str, Any]:
    ruleset, turn = encounter.ruleset, encounter.find(encounter.turn)
    heading = _Heading.model_construct(
        name=encounter.name,
        note=encounter.note,
        seed=encounter.seed,
        round=encounter.round,
        seconds=None if encounter.seconds == (encounter.round - 1) * ROUND else encounter.seconds,
        narrative=encounter.narrative,
        wait_left=encounter.wait_left or None,
        dice_lead=encounter.dice_lead,
        turn=turn.name if turn else "",
        went_last={True: "pcs", False: "npcs", None: None}[encounter.pc_went_last],
    )
    sections = {
        "options": encounter.options.written(),
        "pools": dict(encounter.pools),
        **campaigns.write(encounter.campaign),
        "rolled": dict(encounter.rolled),
        "timers": [timers.write(each) for each in encounter.timers],
        **own_rules.write(encounter),
        "tables": [own_rules.write_table(each) for each in encounter.tables],
        "scene": [write_hazard(each) for each in encounter.scene],
        "zones": [
            {"name": each.name}
            | ({"note": each.note} if each.note else {})
            | ({"hazards": [*map(write_hazard, each.hazards)]} if each.hazards else {})
            for each in encounter.zones
        ],
        "combatants": [_write_member(each, encounter) for each in encounter.combatants],
    }
    filled = {name: section for name, section in sections.items() if section}
    return {"format": FORMAT, "ruleset": ruleset.id} | heading.written() | filled
