"""What `reports.players` allows, as the JSON that the page draws."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.core.clock import elapsed
from tracker.core.errors import Refusal, contained
from tracker.reports import describe, players
from tracker.state.log import Entry

PREPARING: dict[str, Any] = {
    "preparing": True,
    **dict.fromkeys(("round", "clock", "turn", "you", "sheet", "result")),
    **{key: [] for key in ("combatants", "log", "pending", "seats")},
    "pools": {},
    "missed": False,
}
"""The whole state of a fight that is withheld."""


def common(board: players.Board) -> dict[str, Any]:
    """The part that is the same for every phone."""
    return {
        "preparing": False,
        "round": board.round,
        "clock": elapsed(board.seconds),
        "turn": board.turn,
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
        "tracks": [{"label": g.label, "taken": g.taken, "max": g.most} for g in seen.gauges],
        "conditions": seen.conditions,
        "hazards": seen.hazards,
    }


def _entry(entry: Entry) -> dict[str, str]:
    moment = describe.moment(entry.round, entry.seconds)
    return {"moment": moment, "name": entry.name, "text": entry.text, "tone": entry.tone}


def sheet(
    own: players.Sheet, offers: Mapping[str, bool], ended: Mapping[str, str]
) -> dict[str, Any]:
    return {
        "pools": own.pools,
        "conditions": [{"name": name, "effect": does} for name, does in own.conditions.items()],
        "hazards": own.hazards,
        "offers": [{"label": label, "asked": asked} for label, asked in offers.items()],
        "ended": [{"label": label, "outcome": outcome} for label, outcome in ended.items()],
    }


def roll(awaited: players.Awaited) -> dict[str, Any]:
    return {"who": awaited.name, "roll": awaited.prompt}


def own_roll(id: str, awaited: players.Awaited) -> dict[str, Any]:
    """With all that it takes to answer without a keyboard."""
    asked = awaited.request.roll
    try:
        with contained("The roll"):
            fields, faces_matter = asked.fields(), asked.faces_matter
    except Refusal:  # a plug-in's fault: any roll can be answered with its faces
        fields, faces_matter = [], True
    return roll(awaited) | {
        "id": id,
        "dice": asked.notation,
        "sides": asked.sides,
        "fields": [each._asdict() for each in fields],
        "faces_matter": faces_matter,
        "to_come": awaited.request.to_come,
    }


def result(faces: Sequence[int], passed: bool | None, outcome: list[Entry]) -> dict[str, Any]:
    return {"faces": list(faces), "passed": passed, "log": [_entry(each) for each in outcome]}
