"""The selected combatant: always their whole story, and as much more as there is room for."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from tracker.core.text import aside, clean, percent
from tracker.reports import describe
from tracker.state import arms, doses
from tracker.state.encounter import Combatant, Encounter
from tracker.state.log import Log
from tracker.state.view import View
from tracker.ui import odds_display
from tracker.ui.odds_display import Ask, Forecaster
from tracker.ui.panels import log_lines, marks
from tracker.ui.panels.log_lines import heading
from tracker.ui.widgets import spans
from tracker.ui.widgets.pane import Pane
from tracker.ui.widgets.spans import Action, Line, Span

if TYPE_CHECKING:
    from tracker.odds.forecast import Odds

_NOT_RESULTS = ("turn", "note")
_LATELY = 6
_LOOK_BACK = 600
"""How many entries of the log are searched for the combatant's own."""


class Detail(Pane):
    def __init__(self, forecaster: Forecaster, enlarge: Action | None = None) -> None:
        super().__init__(id="detail")
        self.brief = False
        """Only the story, led by the name, for a strip that has no title."""
        self._forecaster = forecaster
        self._enlarge = enlarge
        self._ask: Ask | None = None
        self._entries = Log()
        self._top = 0

    def show(self, encounter: Encounter, who: Combatant | None, log: Log) -> None:
        if not (who and self._ask and who.id == self._ask.who.id):
            self._top = 0
        self._ask, self._entries = Ask(encounter, who) if who else None, log
        self.redraw()

    def scroll_by(self, lines: int) -> None:
        self._top = max(0, self._top + lines)
        self.redraw()

    def story(self, width: int) -> list[Line]:
        """All that a row has no room for."""
        if self._ask is None:
            return []
        encounter, who = self._ask[:2]
        view: View[Any] = View(encounter, who)
        items = [[Span(each.full, each.style)] for each in marks.marks(encounter, view)]
        items += [[Span(each, spans.COOL)] for each in who.flags if each == "manual"]
        if who.given_side:
            items.append([Span(f"side {who.side}", spans.COOL)])
        if dose := doses.in_words(who.dose, encounter.ruleset):
            items.append([Span(dose, spans.CAUTION)])
        if who.zone:
            items.append([Span(f"in @{who.zone}", spans.COOL)])
        if who.note:
            items.append([Span(clean(who.note), "italic")])
        zone = encounter.zone(who.zone)
        notes = [(each.name, each.note) for each in view.hazards]
        for whose, note in (*notes, *([(f"@{zone.name}", zone.note)] if zone else [])):
            if note and not self.brief:
                items.append([Span(f"{whose}: {clean(note)}", "italic")])
        if self.brief:
            name = Span(who.name, f"bold {spans.ACCENT}", self._enlarge)
            items = [[name], *(items or [[Span("no hazards or conditions", spans.FAINT)]])]
        return spans.flow(items, width)

    def weapons(self, width: int) -> list[Line]:
        """And their abilities and tallies, with what is left of each."""
        if self._ask is None:
            return []
        encounter, who = self._ask[:2]
        items = [[Span(each, spans.COOL)] for each in describe.tallies(encounter, who)]
        if who.weapons:
            view: View[Any] = View(encounter, who)
            usual = arms.usual_weapon(who, view.ruleset)
            items += (
                [
                    Span(w.name, "bold" if w is usual else ""),
                    Span(f" {w.summary(view)}", spans.MUTED),
                ]
                for w in who.weapons
            )
        for each in who.abilities:
            about = "" if self.brief else aside(each.summary() or clean(each.note), " {}")
            items.append([Span(describe.ability(each, who)), Span(about, spans.MUTED)])
        return spans.flow(items, width) if items else []

    def lay_out(self, width: int, height: int) -> list[Line]:
        lines = self.story(width) + self.weapons(width)
        if self._ask and not self.brief:
            lines = self._in_full(self._ask, lines, width, height)
        self._top = min(self._top, max(0, len(lines) - height))
        return lines[self._top :]

    def _in_full(self, ask: Ask, story: list[Line], width: int, height: int) -> list[Line]:
        view: View[Any] = View(ask.encounter, ask.who)
        top = [*story, *_tracks(view, width)]
        if len(top) + 2 >= height and not self._top:
            return top
        stats = _stats(view, width, aligned=True)
        roomy = len(top) + len(stats) + odds_display.ROUNDS + 3 <= height
        lines = [*top, *self._odds(ask, width, roomy=roomy)]
        if len(lines) + len(stats) >= height:
            stats = _stats(view, width, aligned=False)
        if len(lines) + 1 != height or self._top:  # or its heading would end the pane
            lines += [heading("Stats", width), *stats]
        recent = islice(reversed(self._entries), _LOOK_BACK)
        own = (each for each in recent if each.who == ask.who.id and each.tone not in _NOT_RESULTS)
        lately = log_lines.own_lines(own, width)
        for title, more in (
            ("Lately", islice(lately, max(_LATELY, (height - len(lines)) // 2))),
            ("Coming", _coming(ask.encounter, width)),
            ("Rules", _rules(view, width)),
            ("The others", _others(ask.encounter, ask.who, width)),
        ):
            if shown := list(islice(more, max(0, height - len(lines) - 1))):
                lines += [heading(title, width), *shown]
        return lines

    def _odds(self, ask: Ask, width: int, *, roomy: bool) -> list[Line]:
        in_danger = odds_display.in_danger(ask.encounter, ask.who)
        self._forecaster.want("detail", [ask] if in_danger else [])
        if not in_danger:
            return []
        odds = self._forecaster.get(ask)
        if odds is None:  # It holds its place, so that nothing jumps when the figures come.
            body = [[Span("working it out…", spans.FAINT)]]
            body += [[] for _ in range(odds_display.ROUNDS if roomy else 2)]
        elif not odds.down:
            why = "Can't tell: there are too many possibilities."
            body = spans.wrap([Span(why, spans.MUTED)], width)
        elif not any(odds.down):
            body = [[Span(f"Can't go down within {odds_display.ROUNDS} rounds.", spans.MUTED)]]
        else:
            body = (_curve if roomy else _table)(odds, ask.encounter.round, width)
        return [
            heading("If nobody acts" + (", sampled" if odds and odds.samples else ""), width),
            *body,
        ]


def _tracks(view: View[Any], width: int) -> list[Line]:
    items = []
    for track in (each for each in view.tracks if each.column is not None):
        text = f"{view.taken(track)} taken"
        if track.counts_down:
            text = f"{view.left(track)} of {view.maximum(track)}"
        elif view.maximum(track) is not None:
            text += f", {view.left(track)} left"
        if view.maximum(track) != view.full_maximum(track):
            text += f", maximum lowered from {view.full_maximum(track)} to {view.maximum(track)}"
        items.append([Span(f"{track.label}: ", spans.MUTED), Span(text)])
    return spans.flow(items, width)


def _coming(encounter: Encounter, width: int) -> Iterator[Line]:
    """The timers in full, and the notes that the strip has no room for."""
    notes = [each.note for each in encounter.timers]
    for text, note in zip(describe.timers(encounter), notes, strict=False):
        yield from spans.hanging([Span(text), Span(aside(clean(note), " {}"), "italic")], width)
    if encounter.note:
        yield from spans.hanging([Span(clean(encounter.note), "italic")], width)


def _heading(stat: str, view: View[Any]) -> str:
    """One that the list has in capitals, being initials, keeps them."""
    return (
        stat.upper()
        if stat.upper() in view.ruleset.listed.values()
        else stat.replace("-", " ").capitalize()
    )


def _rules(view: View[Any], width: int) -> Iterator[Line]:
    """What their hazards and conditions do."""
    kinds = view.ruleset.condition_kinds
    rules = {each.heading(): " ".join(each.paragraphs()[:2]) for each in view.hazards}
    rules |= {name: kinds[name].help for name in view.condition_names() if name in kinds}
    rules |= {each.name: f"gives {each.gives}" for each in view.conditions if each.gives}
    rules |= {each.name: clean(each.note) for each in view.who.abilities if each.note}
    for name, rule in rules.items():
        text = Span(rule.partition(" Rulings:")[0].removeprefix(f"{name}: "), spans.MUTED)
        yield from spans.hanging([Span(f"{name.capitalize()}: "), text], width)


def _others(encounter: Encounter, selected: Combatant, width: int) -> Iterator[Line]:
    for who in (w for w in encounter.combatants if w.id != selected.id and not w.dead):
        view: View[Any] = View(encounter, who)
        told = [Span(f" · {each.full}", each.style) for each in marks.marks(encounter, view)]
        told += [Span(f" · {each}", spans.MUTED) for each in describe.weapons(view)]
        if told:
            yield from spans.hanging([Span(who.name, spans.STRONG), *told], width)


def _stats(view: View[Any], width: int, *, aligned: bool) -> list[Line]:
    """The game's main ones, and any that were given. The Edit form has the rest."""
    ruleset = view.ruleset
    maxima = {each.stat for each in ruleset.tracks}
    wanted = {*ruleset.basic_stats, *ruleset.listed, *view.stats.written()}
    stats = {
        _heading(name, view): str(value)
        for name, value in describe.stats(view).items()
        if name not in maxima and value not in ("-", "no")
        if name in wanted or not ruleset.basic_stats
    }
    cell = max(map(len, stats), default=0) + 3 if aligned else 0
    items = (
        [Span(f"{name} ".ljust(cell - len(value)), spans.MUTED), Span(value)]
        for name, value in stats.items()
    )
    return spans.flow(items, width, "   " if aligned else "  ")


def _table(odds: "Odds", round: int, width: int) -> list[Line]:
    rounds = range(min(len(odds.down), (width - 4) // 6))
    lines = [[Span("    " + "".join(f"R{round + n + 1}".rjust(6) for n in rounds), spans.MUTED)]]
    for word, chances in (("down", odds.down), ("dead", odds.dead)):
        cells = (
            Span(percent(chances[n]).rjust(6), "" if chances[n] else spans.FAINT) for n in rounds
        )
        lines.append([Span(word, spans.MUTED), *cells])
    return lines


def _curve(odds: "Odds", round: int, width: int) -> list[Line]:
    """A bar for each coming round: solid for dead, hollow for down."""
    label = len(f"R{round + len(odds.down)} ")
    size = min(width - label - 14, 50)
    lines = [[Span(" " * (label + size) + " ▱ down ▰ dead", spans.MUTED)]]
    for ahead, (down, dead) in enumerate(zip(odds.down, odds.dead, strict=True), 1):
        solid, shaded = int(dead * size + 0.5), int(down * size + 0.5)
        lines.append(
            [
                Span(f"R{round + ahead}".ljust(label), spans.MUTED),
                Span("▰" * solid, spans.CAUTION),
                Span("▱" * (shaded - solid), spans.CAUTION),
                Span("·" * (size - shaded), spans.FAINT),
                Span(f"{percent(down):>7}{percent(dead):>7}"),
            ]
        )
    return lines
