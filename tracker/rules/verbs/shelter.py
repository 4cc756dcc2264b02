"""Shelter. It is kept among the hazards, so it is placed, timed, named and ended as they are."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from tracker.core.errors import nearest
from tracker.core.text import aside, cite, fold, listing
from tracker.core.values import Name
from tracker.rules.keys import ANY_WORD, key, spell
from tracker.rules.verbs.hazards import Hazard

SHELTER = "shelter"
"""Why a hazard is paused, when a shelter holds it off."""


def answers_to(hazard: Hazard, word: str) -> bool:
    """Whether a word is a hazard's name or its label."""
    return fold(word) in (fold(hazard.name), fold(hazard.label_in(hazard.__dict__)))


def is_meant(hazard: Hazard, word: str) -> bool:
    return spell(word) in (hazard.kind, hazard.verb, *hazard.aliases) or answers_to(hazard, word)


class Shelter(Hazard):
    """Hold hazards off someone, or off whoever is in a zone: a lifeboat, a tent, a rebreather.

    A hazard that is held off doesn't tick, though its own for= runs on. When the shelter ends, or
    they leave it, the hazard begins again with fresh counts. for=5 covers five ticks.
    """

    verb = "shelter"
    examples = ("shelter @lifeboat", "shelter Kael breath for=5 as=Rebreather")
    ticks_at_turn_end = True  # so that it runs out after every tick of its last round

    kinds: tuple[Name, ...] = key(
        "Kinds or labels, with commas; without any, all of the scene's", (), word=ANY_WORD
    )

    @classmethod
    def label_in(cls, values: Mapping[str, Any]) -> str:
        kinds = values.get("kinds") or ()
        against = ", ".join([kinds] if isinstance(kinds, str) else kinds)
        return str(
            values.get("as") or values.get("called") or (against and f"Shelter from {against}")
        )

    @property
    def ticking(self) -> bool:
        return False

    @property
    def may_be_named(self) -> bool:
        """To the players: not a zone's, nor one whose name has kinds, which could be secret."""
        return not (self.from_zone or (self.kinds and not self.called))

    def covers(self, hazard: Hazard) -> bool:
        if self.starts_in or isinstance(hazard, Shelter):
            return False
        return any(is_meant(hazard, each) for each in self.kinds) if self.kinds else hazard.scene

    def slips(self, present: Sequence[Hazard], kinds: Collection[str]) -> Iterator[str]:
        """It may name a label that is still to come, but a slip would hold nothing off."""
        for word in self.kinds:
            if spell(word) not in kinds and not any(answers_to(each, word) for each in present):
                near = nearest(word, [*kinds, *(each.name for each in present)]) or ""
                yield f"No hazard is called {cite(word)} yet{aside(near, '. Did you mean {}?')}"

    def details(self) -> str:
        return f"against {listing(self.kinds) or 'the scene'}" if self.called else ""
