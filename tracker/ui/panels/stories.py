"""A batch of log entries, told as a line for each combatant with the result first.

All to whom the same thing happened share a line.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import partial

from tracker.state.log import Entry
from tracker.ui.panels.names import together
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Line, Span

STYLES = {
    "quiet": spans.MUTED,
    "note": f"italic {spans.ACCENT}",
    "turn": spans.ACCENT,
    "warning": spans.CAUTION,
    "news": spans.ALARM,
}
_PLURALS = {"is": "are", "has": "have", "joins": "join", "enters": "enter", "leaves": "leave"}


class Shown(IntEnum):
    RESULTS = 0
    DICE = 1
    EVERY_ROLL = 2
    """Uneventful passes too."""


def gravity(turning_points: Sequence[str], entry: Entry) -> int:
    """`turning_points` is what the game's conditions announce, from the mildest to the worst."""
    if entry.tone == "news" and entry.text in turning_points:
        return 3 + turning_points.index(entry.text)
    if entry.tone == "warning" and not entry.who:  # why the clock stopped, which ends the step
        return 3 + len(turning_points)
    return {"warning": 1, "news": 2}.get(entry.tone, 0)


def _agreeing(text: str, several: bool) -> str:
    verb, space, rest = text.partition(" ")
    return (_PLURALS.get(verb, verb) if several else verb) + space + rest


def _result(entry: Entry, several: bool = False) -> Span:
    return Span(_agreeing(entry.brief or entry.text, several), STYLES.get(entry.tone, ""))


def announced(entry: Entry, *, several: bool) -> Span:
    return Span(_agreeing(entry.text, several), STYLES[entry.tone])


class Story:
    """What happened to one combatant in a batch, and the names of all to whom it did."""

    def __init__(self, names: list[str], news: list[Entry], results: list[Entry]) -> None:
        self.names, self.news, self.results = names, news, results
        self._wrapped: dict[tuple[int, bool], list[Line]] = {}

    def _headline(self) -> Line:
        items = [announced(each, several=len(self.names) > 1) for each in self.news]
        results = (self._tidied(_result(each, len(self.names) > 1)) for each in self.results)
        said = {each.text for each in items}
        items += [each for each in results if each.text not in said]
        line = [span for each in items for span in (Span(" · ", spans.FAINT), each)][1:]
        if self.names[0]:
            style = items[0].style if self.news else ""
            names = Span(together(self.names), f"bold {style}".strip())
            line = [names, Span(" " if self.news else "  "), *line]
        return line

    def lines(self, width: int, arrow: Span | None, *, dice: bool) -> list[Line]:
        """With an `arrow`, the lines have a margin, where it marks those that have dice."""
        shape = (width - 2 if arrow else width, dice)
        lines = self._wrapped.get(shape) or self._wrapped.setdefault(shape, self._wrap(*shape))
        if arrow is None:
            return lines
        has_dice = any(each.brief or each.tone == "quiet" for each in self.results)
        first, *rest = lines
        return [[arrow if has_dice else Span("  "), *first], *([Span("  "), *e] for e in rest)]

    def _wrap(self, width: int, dice: bool) -> list[Line]:
        lines = spans.hanging(self._headline(), width)
        for entry in self.results if dice else ():
            if entry.brief:
                arithmetic = Span(self._arithmetic(entry), spans.DIM)
                lines += spans.hanging([Span("  "), arithmetic], width)
        return lines

    def _tidied(self, result: Span) -> Span:
        """It doesn't repeat the news, and no amount is parted from its unit by a line break."""
        text = result.text
        for each in self.news:
            text = text.removesuffix(f", {each.text}")
        if self.news and self.news[0].tone == "turn" and result.style == STYLES["note"]:
            result = result._replace(style=f"italic {spans.MUTED}")  # a reminder, and no event
        return result._replace(text=re.sub(r"(?<=\d) (?=[A-Z])", spans.GLUE, text))

    def _arithmetic(self, entry: Entry) -> str:
        """Under a single result, its cause needn't be named again."""
        cause, _, rest = entry.text.partition(": ")
        return (
            rest
            if rest and len(self.results) == 1 and entry.brief.startswith(cause)
            else entry.text
        )


def stories(batch: Sequence[Entry], turning_points: Sequence[str], shown: Shown) -> list[Story]:
    """The gravest come last, next to the eye. Uneventful passes share a line."""
    how_grave = partial(gravity, turning_points)
    by_whom: dict[object, list[Entry]] = {}
    for place, entry in enumerate(batch):
        by_whom.setdefault(entry.who or place, []).append(entry)
    folding = shown < Shown.EVERY_ROLL and sum(each.tone == "quiet" for each in batch) > 1
    alike: dict[object, Story] = {}
    unharmed = []
    for whose, entries in by_whom.items():
        news = sorted((each for each in entries if each.urgent), key=how_grave, reverse=True)
        if news and turning_points and news[0].text == turning_points[-1]:
            news = news[:1]  # after a death, the rest is no news
        results = [e for e in entries if not e.urgent and not (folding and e.tone == "quiet")]
        if results and results[0].tone == "turn":
            news.insert(0, results.pop(0))
        if not (news or results):
            unharmed.append(entries[0].name)
            continue
        told = tuple(each.text if shown else _result(each).text for each in (*news, *results))
        same = told if entries[0].name else whose
        alike.setdefault(same, Story([], news, results)).names.append(entries[0].name)
    found = sorted(alike.values(), key=lambda s: how_grave(s.news[0]) if s.news else 0)
    if unharmed:
        line = Entry(0, 0, f"No harm to {together(unharmed)}", "quiet")
        found.insert(0, Story([""], [], [line]))
    return found
