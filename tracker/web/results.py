"""The latest rolls, read from the step itself, so that they are right whoever answered."""

from typing import Any

from tracker.play.playback import Playback
from tracker.play.roller import Request
from tracker.reports import players
from tracker.web import page_state

_ROLLS_SHOWN = 3


class Results:
    def __init__(self) -> None:
        self.cards: dict[str, dict[str, Any]] = {}
        """Each character's latest that anyone answered, by their id."""
        self.latest: dict[str, Any] | None = None
        """For the whole table. It stays through steps in which no player rolls."""
        self._latest: tuple[int, list[Request]] = 0, []
        self._seen: set[tuple[str, str, tuple[int, ...]]] = set()

    def follow(self, playback: Playback) -> None:
        """A rewrite holds many steps' rolls. Of those, a new one comes before the last step's."""
        dice, encounter, history = playback.last_dice(), playback.encounter, playback.history
        made = players.own_rolls(dice)
        order = players.own_rolls(dice[-1:]) + [each for each in made if self._is_new(each)]
        answered = {each.who.id: each for each in order if each.answer}

        def with_those_before(last: Request) -> list[Request]:
            alike = [e for e in made if e.line is last.line and e.who.id == last.who.id]
            upto = next(n for n, each in enumerate(alike, 1) if each is last)
            return alike[:upto][-_ROLLS_SHOWN:]

        self.cards = {}
        for who in (each for each in players.characters(encounter) if each.id in answered):
            rolls = players.thrown(encounter, with_those_before(answered[who.id]))
            self.cards[who.id] = page_state.result(rolls, players.outcome(playback, who))
        step = history.now.number + bool(history.pending)
        if order:
            self._latest = step, with_those_before(order[-1])
        elif step < self._latest[0] or (history.pending and step == self._latest[0]):
            self._latest = 0, []
        self.latest = page_state.last_roll(players.thrown(encounter, self._latest[1]))

    def _is_new(self, request: Request) -> bool:
        before = len(self._seen)
        called = request.answer.text if request.answer else ""
        self._seen.add((request.id, called, tuple(request.faces)))
        return len(self._seen) > before
