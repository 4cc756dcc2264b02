"""Chances, in words and as JSON."""

from typing import Any

from tracker.core.text import percent
from tracker.odds.chances import Chance
from tracker.state.view import View

_OWN_KEYS = ("down", "dead", "mean", "samples", "wins")


def as_json(chance: Chance | None) -> dict[str, Any] | None:
    if chance is None:
        return None
    conditions = {name: p for name, p in chance.conditions.items() if name not in _OWN_KEYS}
    mean = {track.name: change for track, change in chance.mean.items()}
    some = {"wins": chance.wins, "samples": chance.samples}
    samples = {name: value for name, value in some.items() if value is not None}
    return {"down": chance.down, "dead": chance.dead, **conditions, "mean": mean, **samples}


def down_with(view: View[Any]) -> list[str]:
    return [name for name in view.condition_names() if name in view.ruleset.felling]


def in_words(
    chance: Chance | None, view: View[Any], *, grave_only: bool = False, endings: bool = False
) -> str:
    """`hits 72% · 2.4 Wounds · down 31%`."""
    if chance is None:
        return "can't tell: there are too many possibilities"
    kinds = view.ruleset.condition_kinds
    parts = [] if chance.hit is None else [f"hits {percent(chance.hit)}"]
    parts += [] if chance.wins is None else [f"wins {percent(chance.wins)}"]
    parts += [f"already {name.capitalize()}" for name in down_with(view)]
    for track, change in chance.mean.items():
        lost = chance.lost[track]
        # A full track falls with its maximum, which is no healing.
        if change >= 0.05 or change + max(0, lost) <= -0.05:
            parts.append(f"{abs(change):.1f} {track.label}{' healed' if change < 0 else ''}")
        if lost >= 0.05:
            parts.append(f"maximum {track.label} {lost:.1f} lower")
    if chance.down and not view.down:
        parts.append(f"down {percent(chance.down)}")
    if chance.dead and (chance.dead != chance.down or view.down or chance.hit is None):
        parts.append(f"dead {percent(chance.dead)}")
    for name, odds in chance.conditions.items():
        kind = kinds.get(name)
        if not (kind and (kind.down or kind.derived)) and (not grave_only or (kind and kind.news)):
            parts.append(f"{name} {percent(odds)}")
    parts += [f"{name} {percent(odds)}" for name, odds in chance.hazards.items()]
    parts += [f"{name} ends {percent(odds)}" for name, odds in chance.ended if endings]
    text = " · ".join(parts) or "no harm"
    return f"about {text}" if chance.samples else text
