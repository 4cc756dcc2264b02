"""The top line: the encounter and its file, the pools, the round, whose turn it is, the clock."""

from collections.abc import Callable
from functools import partial

from tracker.core.clock import elapsed
from tracker.core.text import aside
from tracker.reports import describe
from tracker.reports.campaign import between_fights
from tracker.reports.difficulty import rated
from tracker.state.encounter import Encounter
from tracker.storage import paths
from tracker.storage.fight import Fight
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Pane
from tracker.ui.widgets.spans import Line, Span

_LEAST_TITLE = 10


def is_armed(encounter: Encounter) -> bool:
    """Whether attacks are in use. Until then, the screen keeps quiet about them."""
    return any(each.weapons or each.abilities for each in encounter.combatants)


class Header(Pane):
    def __init__(self, open_form: Callable[[str], object]) -> None:
        super().__init__(id="header")
        self._open_form = open_form
        self._title = ""
        self._extras: list[str] = []
        self._tallies: list[str] = []
        self._play: Line = []
        self._clock = ""
        self._saved = Span("")
        self._shared = False

    def set_shared(self, shared: bool) -> None:
        self._shared = shared
        self.redraw()

    def show(self, fight: Fight) -> None:
        encounter, file = fight.encounter, fight.origin.file
        self._title = encounter.campaign.fight or encounter.name
        self._extras = [encounter.ruleset.name, *([paths.shown(file)] if file else [])]
        self._play, self._tallies = [], describe.tallies(encounter)
        in_use = encounter.pools or is_armed(encounter)
        for kind in (each for each in encounter.ruleset.pools if in_use and not each.personal):
            pool = [Span(f"{kind.label} ", spans.MUTED), Span(f"{encounter.pool(kind)}  ", "bold")]
            self._play += spans.restyled(pool, action=partial(self._open_form, kind.name))
        if word := rated(encounter).word:
            self._play.append(Span(f"{word}  ", spans.MUTED))
        when = between_fights(encounter)
        at_rest = when if encounter.campaign.fights else ""
        chip = "Draft" if encounter.options.draft else at_rest or f"Round {encounter.round}"
        self._play.append(Span(f" {chip} ", spans.MAIN_BUTTON))
        if who := encounter.find(encounter.turn):
            self._play.append(Span(f" {spans.cut(who.name, 16)}'s turn ·", f"bold {spans.ACCENT}"))
        self._clock = "" if at_rest else f" {elapsed(encounter.seconds)} ·{aside(when, ' {} ·')}"
        self._saved = (
            Span(" unsaved", spans.CAUTION) if fight.unsaved else Span(" saved", spans.MUTED)
        )
        self.redraw()

    def lay_out(self, width: int, height: int) -> list[Line]:
        end = [self._saved, Span(" · shared" if self._shared else "", spans.COOL)]
        right = [*self._play, Span(self._clock), *end]
        if width - spans.width_of(right) <= _LEAST_TITLE:
            right = [*self._play, *end]
        room = max(0, width - spans.width_of(right) - 2)
        tallies = spans.cut(" · ".join(self._tallies), max(0, room - _LEAST_TITLE))
        if tallies:
            right = [Span(f"{tallies}  ", spans.COOL, partial(self._open_form, "tally")), *right]
            room = max(0, width - spans.width_of(right) - 2)
        left = [Span(spans.cut(self._title, room), spans.STRONG)]
        for extra in self._extras:
            if spans.width_of(longer := [*left, Span(f" · {extra}", spans.MUTED)]) <= room:
                left = longer
        return [[*spans.padded(left, room + 2), *right]]
