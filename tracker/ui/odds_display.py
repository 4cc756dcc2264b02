"""Odds for the screen: worked out on a thread that stands aside whenever the GM is typing."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import set_cell_size

from tracker.core.clock import ROUND
from tracker.core.errors import CannotTell, Interrupted, Refusal
from tracker.core.text import percent
from tracker.state.encounter import Combatant, Encounter
from tracker.ui.chances import Chances, Courtesy
from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Span

if TYPE_CHECKING:
    from tracker.odds.forecast import Odds
    from tracker.play.phases import Phase

ROUNDS = 10
HORIZON = 5
"""The rounds that every row's risk looks ahead."""
_QUIET = 0.15
"""Seconds without input before work goes on. A busy thread would slow every keystroke."""
_REPORT_EVERY = 0.25
_REMEMBERED = 4000


class Ask(NamedTuple):
    encounter: Encounter
    who: Combatant
    first: Phase | None = None
    rounds: int = ROUNDS

    @property
    def key(self) -> object:
        from tracker.odds.forecast import question

        return question(self.encounter, self.who, self.first), self.rounds


class Forecaster:
    """Answers are filed under all that they depend on, so a stale one can't be looked up."""

    def __init__(self, ready: Callable[[], object]) -> None:
        self._ready = ready
        self._known: dict[object, Odds] = {}
        self._wanted: dict[str, dict[object, Ask]] = {"preview": {}, "list": {}, "detail": {}}
        self._wake = threading.Event()
        self._courtesy = Courtesy()
        self.chances = Chances(ready, lambda: self._courtesy.pause(_QUIET))
        self._closed = False
        self._started = False

    def start(self) -> None:
        """Until then nothing is known or wanted, so that the first frame needs no forecast."""
        self._started = True
        threading.Thread(target=self._work, name="odds", daemon=True).start()

    def get(self, ask: Ask) -> Odds | None:
        """None until it has been worked out. With too many possibilities, it has no rounds."""
        return self._known.get(ask.key) if self._started else None

    def want(self, by: str, asks: Iterable[Ask]) -> None:
        """Say what one part of the screen needs now, in place of what it needed before."""
        asked = {each.key: each for each in asks if self._started}
        self._wanted[by] = {key: ask for key, ask in asked.items() if key not in self._known}
        if self._wanted[by]:
            self._wake.set()

    @property
    def idle(self) -> bool:
        return self._next() is None

    def stand_aside(self) -> None:
        self._courtesy.pause(_QUIET)
        self.chances.stand_aside()

    def close(self) -> None:
        self._closed = True
        self.chances.drop()
        self._wake.set()

    def _next(self) -> tuple[object, Ask] | None:
        asks = (each for wanted in self._wanted.values() for each in wanted.items())
        return next((each for each in asks if each[0] not in self._known), None)

    def _work(self) -> None:
        while self._wake.wait() and not self._closed:
            self._wake.clear()
            reported = time.monotonic()
            while not self._closed and (job := self._next()):
                self._answer(*job)
                if time.monotonic() - reported > _REPORT_EVERY or not self._next():
                    reported = time.monotonic()
                    self._ready()

    def _answer(self, key: object, ask: Ask) -> None:
        from tracker.odds.forecast import Odds, forecast

        def wanted() -> bool:
            return not self._closed and any(key in each for each in self._wanted.values())

        def give_way(done: float) -> None:
            self._courtesy.give_way(wanted)

        try:
            give_way(0)
            odds = forecast(ask.encounter, ask.who, ask.rounds, first=ask.first, progress=give_way)
        except Interrupted:
            return
        except (CannotTell, Refusal):
            odds = Odds((), ())
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        self._known[key] = odds


def in_danger(encounter: Encounter, who: Combatant) -> bool:
    """Whether time alone could change anything for this combatant."""
    return not who.dead and bool(
        who.body.hazards
        or any(each.left or each.test for each in who.body.conditions)
        or any(each.left <= ROUNDS * ROUND and each.then for each in encounter.timers)
    )


def _worst(odds: Odds, *, already_down: bool) -> tuple[str, tuple[float, ...]]:
    return ("dead", odds.dead) if already_down or odds.down == odds.dead else ("down", odds.down)


def _figure(chance: float, odds: Odds) -> str:
    """One from sampled play has a ~, and is never certain."""
    return f"~{min(99, max(1, round(chance * 100)))}%" if odds.samples else percent(chance)


def risk(odds: Odds, *, already_down: bool = False, rounds: int = HORIZON) -> Span | None:
    """`down 62%`, or None if there is no risk. It is red only if next round is likely to do it."""
    if not odds.down:
        return Span("unknown", spans.FAINT)
    word, chances = _worst(odds, already_down=already_down)
    if not (chance := chances[rounds - 1]):
        return None
    style = spans.BAD if chances[0] >= 0.5 else "" if chance >= 0.5 else spans.MUTED
    return Span(f"{word} {_figure(chance, odds):>4}", style)


def risk_in_words(odds: Odds, *, already_down: bool = False) -> Span | None:
    """The same for a preview, where no heading gives the horizon: `down 62% in 5`."""
    if not odds.down:
        return Span("odds: can't tell", spans.FAINT)
    _, chances = _worst(odds, already_down=already_down)
    rounds = HORIZON if chances[HORIZON - 1] else ROUNDS
    if chances[rounds - 1] == 1:
        rounds = chances.index(1) + 1
    figure = risk(odds, already_down=already_down, rounds=rounds)
    return figure and figure._replace(text=f"{' '.join(figure.text.split())} in {rounds}")


def odds_table(odds: Mapping[str, Odds | None], round: int) -> list[Span]:
    """The answer to `odds`, a line for each series. A long forecast shows ten of its rounds."""
    rounds = max((len(each.down) for each in odds.values() if each), default=0)
    shown = sorted({math.ceil(rounds * n / ROUNDS) for n in range(1, ROUNDS + 1)} - {0})
    lines = [
        Span(
            "If nobody acts".ljust(20) + "".join(f"{f'R{round + n}':>5}" for n in shown),
            spans.ACCENT,
        )
    ]
    for name, each in odds.items():
        label = set_cell_size(spans.cut(name, 15), 16)
        if each is None:
            lines.append(Span(f"{label}can't tell: there are too many possibilities"))
        for word, chances in (("down", each.down), ("dead", each.dead)) if each else ():
            cells = "".join(f"{percent(chances[n - 1]):>5}" for n in shown)
            lines.append(Span(f"{label}{word}{cells}", spans.MUTED if word == "dead" else ""))
            label = " " * 16
        if each and each.samples:
            lines.append(Span(f"{label}about, from {each.samples:,} sampled plays", spans.MUTED))
    return lines
