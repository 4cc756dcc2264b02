"""What `reports.players` allows, as the JSON that the page draws."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.core.clock import elapsed
from tracker.core.errors import Refusal, contained
from tracker.reports import describe, players
from tracker.reports.moves import Move
from tracker.state.log import Entry
from tracker.web.asks import Ask

PREPARING: dict[str, Any] = {
    "preparing": True,
    **dict.fromkeys(("round", "clock", "turn", "next", "last_roll", "you", "sheet", "result")),
    **{key: [] for key in ("combatants", "log", "pending", "seats")},
    "time": "",
    "pools": {},
    "missed": False,
}
"""The whole state of a fight that is withheld."""


def common(board: players.Board, last_roll: dict[str, Any] | None) -> dict[str, Any]:
    """The part that is the same for every phone."""
    return {
        "preparing": False,
        "round": board.round,
        "clock": elapsed(board.seconds),
        "time": board.time,
        "turn": board.turn,
        "next": board.next,
        "last_roll": last_roll,
        "pools": board.pools,
        "combatants": [_combatant(each) for each in board.combatants],
        "log": [_entry(each) for each in reversed(board.log)],
    }


def _combatant(seen: players.Seen) -> dict[str, Any]:
    return {
        "name": seen.name,
        "pc": seen.pc,
        "acted": seen.acted,
        "word": seen.word,
        "tracks": [_track(each) for each in seen.gauges],
        "conditions": seen.conditions,
        "hazards": seen.hazards,
    }


def _track(gauge: players.Gauge) -> dict[str, Any]:
    track: dict[str, Any] = {"label": gauge.label, "taken": gauge.taken, "max": gauge.most}
    if gauge.counts_down and gauge.most is not None:
        track["left"] = gauge.most - gauge.taken
    return track if gauge.harm else track | {"harm": False}


def _entry(entry: Entry) -> dict[str, str]:
    moment = describe.moment(entry.round, entry.seconds)
    return {"moment": moment, "name": entry.name, "text": entry.text, "tone": entry.tone}


def sheet(own: players.Sheet, moves: Sequence[Move]) -> dict[str, Any]:
    return {
        "pools": own.pools,
        "conditions": [{"name": name, "effect": does} for name, does in own.conditions.items()],
        "hazards": own.hazards,
        "gear": own.gear,
        "actions": [_move(each) for each in moves if each.means],
        "own": [_move(each) for each in moves if each.kind == "own"],
        "tests": [_move(each) for each in moves if each.kind == "test"],
    }


def _move(move: Move) -> dict[str, Any]:
    shown = ("name", "kind", "ready", "modifiers", "detail", "uses", "aimed", "any_time")
    return {each: getattr(move, each) for each in shown}


def requests(
    ids: tuple[str, str | None],
    offers: Sequence[Ask],
    waiting: Sequence[Ask],
    ended: Mapping[str, str],
    *,
    may_go_next: bool,
    trusted: bool,
) -> dict[str, Any]:
    """The rest of a sheet."""
    return {
        "step_id": ids[0],
        "turn_id": ids[1],
        "may_go_next": may_go_next,
        "trusted": trusted,
        "offers": [{"label": each.label, "asked": each in waiting} for each in offers],
        "asked": [each.label for each in waiting if each.sort != "offer"],
        "ended": [{"label": label, "outcome": outcome} for label, outcome in ended.items()],
    }


def roll(awaited: players.Awaited) -> dict[str, Any]:
    return {"who": awaited.name, "roll": awaited.prompt}


def own_roll(id: str, awaited: players.Awaited) -> dict[str, Any]:
    """With all that it takes to answer without a keyboard."""
    asked = awaited.request.roll
    try:
        with contained("The roll"):
            fields, faces_matter, names = asked.fields(), asked.faces_matter, asked.die_names()
    except Refusal:  # a plug-in's fault: any roll can be answered with its faces
        fields, faces_matter, names = [], True, [f"d{size}" for size in asked.sides]
    return roll(awaited) | {
        "id": id,
        "dice": asked.notation,
        "sides": asked.sides,
        "names": names,
        "fields": [each._asdict() for each in fields],
        "faces_matter": faces_matter,
        "to_come": awaited.request.to_come,
    }


def _thrown(roll: players.Thrown) -> dict[str, Any]:
    return {
        "label": roll.label,
        "faces": list(roll.faces),
        "names": roll.dice,
        "passed": roll.passed,
        "report": roll.report,
    }


def last_roll(rolls: Sequence[players.Thrown]) -> dict[str, Any] | None:
    """Rolls that belong together, such as an attack and its damage."""
    if not rolls:
        return None
    return {"who": rolls[-1].name, "about": rolls[-1].about, "rolls": [*map(_thrown, rolls)]}


def result(rolls: Sequence[players.Thrown], outcome: list[Entry]) -> dict[str, Any]:
    return (last_roll(rolls) or {}) | {
        "faces": list(rolls[-1].faces),
        "passed": rolls[-1].passed,
        "log": [_entry(each) for each in outcome],
    }
