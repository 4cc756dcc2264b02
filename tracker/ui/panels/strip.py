"""Above the rows: what is coming, soonest first, and then the scene and the zones.

Short of room, details go first. A zone's name and what is due next round go last.
"""

from collections.abc import Callable
from functools import partial

from tracker.core.clock import span
from tracker.core.text import clean, listing
from tracker.reports import describe
from tracker.reports.coming import coming
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.shelter import Shelter
from tracker.state.encounter import Encounter
from tracker.ui.panels import marks
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Line, Span

_USUAL_LINES = 4
_LEAD = "  In "
_FULL, _NAMES, _BARE = _DETAILS = range(3)


class Strip:
    def __init__(self, encounter: Encounter, open_dialog: Callable[[str, str], object]) -> None:
        self.encounter = encounter
        self._open = open_dialog
        due = coming(encounter)
        self._coming = [
            Span(
                str(each),
                f"bold {spans.CAUTION}" if each.is_next else spans.ACCENT,
                partial(open_dialog, "timer" if each.timer else "end", each.timer),
            )
            for each in due
        ]
        self._next = sum(each.is_next for each in due)
        left = encounter.wait_left
        self._wait = [Span(f"Unfinished wait, {span(left)} to go", spans.ACCENT)] if left else []

    @property
    def least_lines(self) -> int:
        """Those that show every sort of thing that there is."""
        places = self.encounter.scene or self.encounter.zones
        return bool(self._coming or self._wait) + bool(places)

    @property
    def matters_now(self) -> bool:
        """Whether it is worth a line even when the rows are short of room."""
        return bool(self._next or any(each.hazards for each in self.encounter.zones))

    def lines(self, width: int, most: int | None = None) -> list[Line]:
        """With no `most`, as many as it has use for."""
        schedule, room = self._schedule(width), most or _USUAL_LINES
        for detail in _DETAILS:
            places = spans.flow(self._places(detail), width, "")
            lines = schedule + [
                [Span("  "), *at[1:]] if at[0].text == " · " else at for at in places if at
            ]
            if len(lines) <= room:
                note = clean(self.encounter.note)
                noted = [Span(spans.cut(f"  {note}", width), f"italic {spans.MUTED}")]
                return [*lines, noted] if note and len(lines) < room else lines
        if most is None:
            return spans.at_most(lines, 2 * _USUAL_LINES, width)
        lines = spans.flow(([each] for each in self.in_brief()), width - 3)
        rest = [each for line in lines[most - 1 :] for each in line if each.text != " · "]
        return [[Span("  "), *each] for each in (*lines[: most - 1], marks.fitted(rest, width - 3))]

    def in_brief(self) -> list[Span]:
        """Names alone, with what matters most at the front. The rows show the scene's too."""
        scene = listing(each.name for each in self.encounter.scene)
        later = self._coming[self._next :]
        return [
            *self._coming[: self._next],
            *(self._zone(each.name, "{}") for each in self.encounter.zones),
            *later[:1],
            *([Span(f"Scene {scene}", spans.CAUTION)] if scene else []),
            *self._wait,
            *later[1:],
        ]

    def _schedule(self, width: int) -> list[Line]:
        """One line, or as many as next round's need."""
        room, due = width - len(_LEAD) - 1, self._coming[: self._next]
        lines = spans.flow(([each] for each in due), room - len(" …99"))[:-1]
        shown = sum(each.text != " · " for line in lines for each in line)
        if rest := [*due[shown:], *self._coming[self._next :]]:
            waiting = spans.width_of(self._wait) + 3 if self._wait else 0
            lines.append(marks.fitted(rest, room - waiting))
        lines = [[Span(_LEAD, spans.MUTED), *each] for each in lines]
        if self._wait:
            lead = [*lines.pop(), Span(" · ", spans.FAINT)] if lines else [Span("  ")]
            lines.append([*lead, *self._wait])
        return lines

    def _zone(self, name: str, form: str) -> Span:
        return Span(form.format(f"@{name}"), spans.COOL, partial(self._open, "enter", name))

    def _places(self, detail: int) -> list[Line]:
        encounter = self.encounter
        scenery = describe.scenery(encounter) if detail == _FULL else _names(encounter.scene)
        items = [
            [Span(" · " if place else "  Scene ", spans.MUTED), Span(each, spans.CAUTION)]
            for place, each in enumerate(scenery)
        ]
        for zone in encounter.zones:
            full = [each.summary() + each.timing() for each in zone.hazards]
            held = ", ".join((full, _names(zone.hazards), [])[detail])
            safe = all(isinstance(each, Shelter) for each in zone.hazards)
            about = [Span(f" {held}", spans.GOOD if safe else spans.CAUTION)] if held else []
            items.append([self._zone(zone.name, "  {}"), *about])
        return items


def _names(hazards: tuple[Hazard, ...]) -> list[str]:
    """One that has yet to start is among what is coming."""
    return [each.name for each in hazards if not each.starts_in]
