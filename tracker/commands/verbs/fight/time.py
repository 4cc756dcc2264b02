"""Passing time."""

from collections.abc import Sequence
from typing import Any

from tracker.commands.call import Call, Change
from tracker.commands.words import Word
from tracker.core import daytime, limits
from tracker.core.clock import ROUND, length
from tracker.core.errors import Refusal
from tracker.core.text import listing, plural
from tracker.core.values import DURATION_WORD, NUMBER_WORD, Duration, TimeOfDay
from tracker.play import phases
from tracker.play.table import Command
from tracker.play.timeline import PassTime
from tracker.rules.keys import key
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View

_FORCE = "Run through, even if a pc gets into trouble"


def _running(encounter: Encounter) -> list[tuple[Combatant, Hazard]]:
    return [(who, h) for who in encounter.combatants for h in who.body.hazards if h.ticking]


class Next(Change):
    """Go to the next round: conditions run out, then every hazard ticks.

    next 5 goes on for five rounds, but stops early when a pc gets into trouble or a timer runs out.
    """

    verb = "next"
    title = "Several rounds"
    examples = ("next", "next 5 force")

    rounds: int = key("How many rounds", 1, word=NUMBER_WORD, between=(1, limits.NEXT_ROUNDS))
    force: bool = key(_FORCE, False)

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        """The button says Next round, so that can be typed too."""
        meant = [each for each in words if each.bare.lower() not in ("round", "rounds")]
        return super().read_words(meant, ruleset)

    def command(self, call: Call) -> Command:
        return PassTime(self.rounds * ROUND, narrative=False, force=self.force)

    def preview(self, call: Call) -> str:
        hazards = plural(len(_running(call.encounter)), "hazard")
        stops = ", stopping if a pc gets into trouble" if self.rounds > 1 and not self.force else ""
        return f"On to Round {call.encounter.round + self.rounds}, with {hazards} running{stops}"


class Wait(Change):
    """Pass narrative time, rolling every hazard on the way. The round number stays.

    It stops early when a pc gets into trouble or a timer runs out, and wait alone then goes on. A
    hazard that has no narrative rate ticks every 6 seconds, unless you give it every=.
    """

    verb = "wait"
    examples = ("wait 6h", "wait 90d force", "wait until=dawn", "wait")
    waits_for_phones = False
    previews_chances = True

    duration: Duration | None = key("How long: 30s, 10m, 6h, 2d, 1h30m", None, word=DURATION_WORD)
    until: TimeOfDay | None = key("Or until it is next this time: 06:00, dawn, noon, dusk", None)
    force: bool = key(_FORCE, False)

    def seconds(self, call: Call) -> int:
        if self.until is not None:
            if self.duration:
                raise Refusal("Give a length of time or until=, not both.")
            return daytime.until(self.until, call.encounter.time)
        if not (seconds := self.duration or call.encounter.wait_left):
            raise Refusal("Say how long, as in wait 10m: no earlier wait is left to finish.")
        return seconds

    def command(self, call: Call) -> Command:
        return PassTime(self.seconds(call), narrative=True, force=self.force)

    def preview(self, call: Call) -> str:
        quick: dict[str, list[str]] = {}
        for who, hazard in _running(call.encounter):
            if phases.next_tick(View(call.encounter, who), hazard) == hazard.interval() == ROUND:
                quick.setdefault(hazard.name, []).append(who.name)
        named = "; ".join(f"{name} on {listing(names, most=3)}" for name, names in quick.items())
        warning = (
            f". These tick every {ROUND} seconds, unless given every=: {named}" if quick else ""
        )
        return f"Passes {length(self.seconds(call))}{warning}"
