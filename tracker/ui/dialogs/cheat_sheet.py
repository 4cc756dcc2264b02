"""The first page of the help: one screen of what to type and press in the game in play."""

import re
from collections.abc import Callable, Iterable

from tracker.commands import help_pages
from tracker.rules.ruleset import Ruleset
from tracker.ui.bindings import BY_ID, Keys
from tracker.ui.panels.log_lines import heading
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Action, Line, Span

_HERO = "Kael"
_KEYS_WIDTH = 29
_SIGNS = ("▸ selected", "◆ has the turn", "✓ has acted")


def commands(ruleset: Ruleset) -> list[tuple[str, str]]:
    """Lines that work in this order in a new fight, each with what it does."""
    rows = [(f"add {_HERO} {help_pages.sample_stat(ruleset)} pc", "A player character")]
    hazards = [each for each in ruleset.hazards if each.examples][:2]
    for hazard in hazards:
        verb, _, *values = hazard.examples[0].split(" ", 2)
        rows.append((" ".join([verb, _HERO, *values]), "A hazard"))
    rows.append(("next", "Hazards tick"))
    rows += [(f"end {_HERO} {each.kind}", "End a hazard") for each in hazards[:1]]
    if re.fullmatch(ruleset.amount_word, amount := "1" + next(iter(ruleset.amounts), "")):
        rows += [(amount, "Hit the selected"), (f"+{amount}", "Heal them")]
    return [*rows, (f"cond {_HERO} +prone", "A condition"), ("wait 1m", "Pass time")]


def _gauge_word(ruleset: Ruleset) -> str:
    return "left" if any(each.counts_down for each in ruleset.tracks) else "taken"


def _presses(keys: Keys) -> list[tuple[str, str]]:
    offers = " ".join(keys.spelled(f"offer-{n}") for n in (1, 2, 3))
    return [
        *((keys.spelled(id), BY_ID[id].description) for id in ("next-round", "turn", "undo")),
        (f"{keys.spelled('up')} {keys.spelled('down')}", "Select a row"),
        (offers, "Take an offer"),
        (keys.spelled("complete"), "Complete a word"),
        (keys.spelled("more"), "Every command"),
        (keys.spelled("save"), "Save"),
        (keys.spelled("quit"), "Quit; all is kept"),
    ]


def _column(title: str, rows: list[tuple[str, str]], width: int) -> tuple[list[Line], int]:
    left = max(spans.cell_len(typed) for typed, _ in rows) + 2
    lines = [
        spans.clipped([*spans.padded([Span(typed, spans.CAUTION)], left), Span(meaning)], width - 1)
        for typed, meaning in rows
    ]
    return [heading(title, width - 2, f"bold {spans.ACCENT}"), *lines], width


def lines(
    ruleset: Ruleset, keys: Keys, link: Callable[[str], Action | None], width: int
) -> list[Line]:
    def listed(title: str, words: Iterable[str], joint: str = "  ") -> list[Line]:
        items = ([Span(w, spans.CAUTION if link(w) else "", link(w))] for w in words)
        label = [[Span(title, f"bold {spans.ACCENT}")]]
        return spans.beside((label, 9), (spans.flow(items, width - 9, joint), width - 9))

    return [
        *spans.beside(
            _column("Type", commands(ruleset), width - _KEYS_WIDTH),
            _column("Press", _presses(keys), _KEYS_WIDTH),
        ),
        [],
        *listed("Hazards", (each.verb for each in ruleset.all_hazards)),
        *listed("Signs", (*_SIGNS, f"2/8 {_gauge_word(ruleset)}, of 8")),
        *listed("More", ("keys", "signs", *help_pages.TOPICS, "all")),
    ]
