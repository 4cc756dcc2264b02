"""The buttons, which stay where they are, and the line of offers, which fits the moment."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tracker.ui.bindings import BY_ID, Keys
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Line, Span

_ALWAYS = ("next-round", "add", "hazard", "undo", "save", "more")
_FIRST = ("next-round", "turn", "add", "hazard", "end", "damage", "undo", "save")
_THEN = (
    "attack",
    "heal",
    "wait",
    "edit",
    "redo",
    "history",
    "open",
    "help",
    "quit",
    "begin",
    "finish",
)


class Offer(NamedTuple):
    label: str
    action: str
    key: str = ""
    """One that it always has. Otherwise it gets the next of the offers' keys."""
    brief: str = ""
    """Its label on a crowded line, where the name stands once before all of someone's."""
    whose: str = ""


def bar(keys: Keys, width: int, main: str, act: Callable[[str], object]) -> Line:
    """Only the width decides which buttons there are, and where. `main` is the id to stress."""

    def drawn(id: str, margin: str) -> Line:
        style, press = spans.MAIN_BUTTON if id == main else "", partial(act, BY_ID[id].action)
        label = Span(f"{margin}{BY_ID[id].description} ", style, press)
        key = Span(keys.short(id) + margin, style or spans.ACCENT, press)
        return [*([] if margin else [Span(" ")]), *spans.restyled([label, key], spans.CHIP)]

    roomy = sum(spans.width_of(drawn(id, " ")) for id in (*_FIRST, "more")) <= width
    buttons = {id: drawn(id, " " if roomy else "") for id in (*_ALWAYS, *_FIRST, *_THEN)}
    shown, room = set(), width
    for id, button in buttons.items():
        if (room := room - spans.width_of(button)) < 0 and id not in _ALWAYS:
            break
        shown.add(id)
    line = [span for id in (*_FIRST, *_THEN) if id in shown for span in buttons[id]]
    gap = width - spans.width_of([*line, *buttons["more"]])
    return [*line, Span(" " * gap, spans.CHIP), *buttons["more"]]


def with_keys(offers: Sequence[Offer], keys: Keys, width: int) -> tuple[list[Offer], int]:
    """Those that get a key and a place on the line, and how many don't."""
    roomy = _fitted([each._replace(brief="") for each in offers], keys, width)
    if not any(each.brief for each in offers[len(roomy) :]):
        return roomy, len(offers) - len(roomy)
    offers = [each for place, each in enumerate(offers) if not (place and each.key)]
    shown = _fitted(offers, keys, width)
    return shown, len(offers) - len(shown)


def _fitted(offers: Sequence[Offer], keys: Keys, width: int) -> list[Offer]:
    free = [keys.short(id) for id in BY_ID if id.startswith("offer-")]
    shown: list[Offer] = []
    for place, offer in enumerate(offers, 1):
        if not (offer.key or free):
            break
        offer = offer._replace(key=offer.key or free.pop(0))
        width -= spans.width_of(_chip(offer, shown[-1:]))
        if width < (len(" 9 more Tab") if place < len(offers) else 0):
            break
        shown.append(offer)
    return shown


def _chip(offer: Offer, before: Sequence[Offer], press: spans.Action | None = None) -> Line:
    style = f"bold reverse {spans.COOL}"
    if not offer.brief:
        key = Span(f" {offer.key} ", style, press)
        return [Span(" "), key, Span(f" {offer.label} ", spans.CHIP, press)]
    named = any(each.brief and each.whose == offer.whose for each in before)
    name = Span(" " if named else f" {offer.whose} ", "bold")
    return [name, Span(offer.key, style, press), Span(f" {offer.brief}", spans.CHIP, press)]


def offer_line(
    offers: Sequence[Offer], keys: Keys, width: int, act: Callable[[str], object]
) -> Line:
    shown, more = with_keys(offers, keys, width)
    line = [
        span
        for place, each in enumerate(shown)
        for span in _chip(each, shown[:place][-1:], partial(act, each.action))
    ]
    if more:
        text = f" {more} more {keys.short('complete')}"
        line.append(Span(text, spans.MUTED, partial(act, "complete")))
    return line
