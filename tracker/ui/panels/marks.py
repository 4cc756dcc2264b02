"""What ails a combatant, the gravest first: in a word each for a row, and in full."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tracker.core.clock import countdown
from tracker.core.errors import Refusal, contained
from tracker.play.victim import Victim
from tracker.reports import describe
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.shelter import Shelter
from tracker.state.encounter import Encounter
from tracker.state.view import View
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Line, Span, cell_len

_COUNT, _DOOM, _DOWN, _ALARMING, _GRAVE = range(5)
_HIDDEN, _SHELTERED, _HAZARD, _CONDITION, _ASIDE = range(5, 10)
_STYLES = (
    spans.STRONG,
    spans.ALARM,
    spans.ALARM,
    spans.BAD,
    spans.BAD,
    f"italic {spans.COOL}",
    spans.COOL,
    spans.CAUTION,
    "",
    spans.MUTED,
)


class Mark(NamedTuple):
    rank: int
    short: str
    full: str

    @property
    def style(self) -> str:
        return _STYLES[self.rank]


def _conditions(view: View[Any]) -> list[Mark]:
    kinds = view.ruleset.condition_kinds
    gravity = {name: place for place, name in enumerate(kinds)}
    shown = describe.conditions(view)
    found = []
    for name in sorted(shown, key=lambda each: -gravity.get(each, -1)):
        kind, level = kinds.get(name), view.level(name)
        short = f"{name} {level}" if level > 1 else name
        if kind and kind.down:  # in capitals, so that it shows without colour
            found.append(Mark(_DOWN, short.upper(), name.upper() + shown[name][len(name) :]))
        elif kind and kind.news:
            found.append(Mark(_GRAVE, short, shown[name]))
        else:
            found.append(Mark(_ASIDE if kind and kind.derived else _CONDITION, short, shown[name]))
    return found


def _label(view: View[Any], hazard: Hazard) -> str:
    try:
        with contained("Its label"):
            return hazard.named(hazard.row_label(view))
    except Refusal:
        return hazard.name


def _hazard(view: View[Any], hazard: Hazard, scenery: Sequence[str] | None) -> Mark:
    rank = _ASIDE if hazard.starts_in or hazard.paused else _ALARMING if hazard.news else _HAZARD
    if shelters := isinstance(hazard, Shelter) and not hazard.starts_in:
        rank = _SHELTERED
    if scenery is None:
        return Mark(rank, "", describe.status(view, hazard))
    if shelters:
        left = countdown(hazard.lasts) if hazard.lasts else ""
        return Mark(rank, f"{hazard.called or 'sheltered'} {left}".strip(), "")
    if hazard.paused:
        return Mark(rank, "", "")
    if hazard.scene and describe.status(view, hazard) in scenery:
        return Mark(rank, "", "")
    return Mark(rank, f"{hazard.name} later" if hazard.starts_in else _label(view, hazard), "")


def _doom(view: View[Any]) -> list[Mark]:
    """The soonest of the deaths that are certain. In full, each cause has its own countdown."""
    kinds = view.ruleset.condition_kinds
    times = [
        each.left
        for each in view.conditions
        if each.name in kinds and kinds[each.name].on_expiry is Victim.die
    ]
    with suppress(Refusal), contained("Its countdown"):
        times += [each.kills_in(view) for each in view.hazards if each.ticking]
    if view.dead or not (soonest := min(filter(None, times), default=0)):
        return []
    return [Mark(_DOOM, f"dead in {countdown(soonest)}", "")]


def marks(
    encounter: Encounter, view: View[Any], scenery: Sequence[str] | None = None
) -> list[Mark]:
    """With `scenery`, which the list shows once for everyone, they are wanted only in short."""
    found = _conditions(view)
    if view.dead:
        found = found[:1]
    for track in view.tracks:
        if track.column is None and view.taken(track) and not view.dead:
            text = f"{track.label} {view.gauge(track)}"
            short = track.in_short and track.in_short(view.taken(track))
            found.append(Mark(_GRAVE, text, text) if short is None else Mark(_COUNT, short, text))
    found += [_hazard(view, each, scenery) for each in view.hazards]
    if scenery is not None:
        found += _doom(view)
    if view.who.hidden:
        found.append(Mark(_HIDDEN, "hidden", "hidden"))
    if not view.dead:
        held = {each.identity for each in view.hazards}
        clear = dict.fromkeys(each.name for each in encounter.scene if each.identity not in held)
        found += [Mark(_ASIDE, f"clear of {each}", f"clear of {each}") for each in clear]
    return sorted(found, key=lambda each: each.rank)


def counted(everyone: Sequence[Sequence[Mark]]) -> list[Mark]:
    """The marks of a folded group, each with how many have it."""
    counts = Counter(mark._replace(full="") for each in everyone for mark in each if mark.short)
    return [
        mark._replace(short=f"{mark.short} ×{count}")
        for mark, count in sorted(counts.items(), key=lambda each: each[0].rank)
    ]


def fitted(items: Sequence[Span], width: int) -> Line:
    """As many as fit on one line, and `…2` for the rest."""
    line: Line = []
    used = 0
    for place, item in enumerate(items):
        after = len(items) - place - 1
        room = width - used - (len(f" …{after}") if after else 0)
        if place and cell_len(item.text) + 3 > room:
            return [*line, Span(f" …{after + 1}", spans.MUTED)]
        if place:
            line.append(Span(" · ", spans.FAINT))
        line.append(item._replace(text=spans.cut(item.text, room)))
        used = spans.width_of(line)
    return line
