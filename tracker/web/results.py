"""Each character's latest roll, read from the step itself, so that it is right whoever answered."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tracker.play.playback import Playback
from tracker.play.roller import EVERYONE, Request, TableDice
from tracker.reports import players
from tracker.web import page_state


class _Throw(NamedTuple):
    roll: str
    called: str
    faces: tuple[int, ...]


def own_rolls(dice: Sequence[TableDice]) -> Iterator[Request]:
    """Those that a player would have thrown, and may know of."""
    for request in (each for order in dice for each in order.made):
        if request.roll.own and request.who.pc and not (request.secret or request.who.hidden):
            yield request


class Results:
    def __init__(self) -> None:
        self.cards: dict[str, dict[str, Any]] = {}
        """By the character's id."""
        self._seen: set[_Throw] = set()

    def follow(self, playback: Playback) -> None:
        """A rewrite holds many steps' rolls. Of those, a new one comes before the last step's."""
        dice = playback.last_dice()
        latest = {each.who.id: (throw, each) for throw, each in _answered(playback, dice[-1:])}
        for throw, request in _answered(playback, dice):
            if throw not in self._seen:
                self._seen.add(throw)
                latest[request.who.id] = throw, request
        self.cards = {}
        for who in players.characters(playback.encounter):
            if who.id in latest:
                (_, called, faces), request = latest[who.id]
                reading = request.roll.answer(called)[0] if called else request.roll.read(faces)
                passed, outcome = request.roll.passes(reading), players.outcome(playback, who)
                self.cards[who.id] = page_state.result(faces, passed, outcome)


def _answered(playback: Playback, dice: Sequence[TableDice]) -> Iterator[tuple[_Throw, Request]]:
    whole = playback.history.pending or playback.history.now.order
    orders = (*(whole.replays or ()), whole) if whole else ()
    answers = {each.roll: each for order in orders for each in order.answers}
    for request in own_rolls(dice) if answers else ():
        answer = answers.get(request.id)
        if answer and answer.text and request.roll.still_fits(answer.text, answer.dice):
            yield _Throw(request.id, answer.text, tuple(request.faces)), request
        elif request.faces and (answer or answers.keys() & {request.who.id, EVERYONE}):
            yield _Throw(request.id, "", tuple(request.faces)), request
