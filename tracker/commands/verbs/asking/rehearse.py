"""Rehearsing the fight."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from tracker.commands.call import Call, Reply, SessionVerb
from tracker.commands.verbs.asking.varying import varied
from tracker.commands.words import Word
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.core.text import aside, cite, plural
from tracker.odds.rehearsal.plan import (
    MOST_COUNT,
    MOST_FIGHTS,
    MOST_ROUNDS,
    USUAL_ROUNDS,
    Change,
    Plan,
)
from tracker.play.history import Order, Selection
from tracker.play.playback import Playback
from tracker.rules.keys import key
from tracker.rules.ruleset import Ruleset

_WITH = "with"


class Rehearse(SessionVerb):
    """Play the fight out many times, to see how it is likely to go. It changes nothing.

    Each uses the weapon or ability that does most harm, heals an ally who is down, and spends
    pools. The stats tactic and flees say whom they go for and when they leave. With nobody to
    fight, the hazards play alone.

    End the line with the word with and a command, to see the fight with that change and without.
    """

    verb = "rehearse"
    title = "Rehearse the fight"
    examples = (
        "rehearse fights=100 show",
        "rehearse fights=100 rounds=5 with next",
    )

    fights: int | None = key(
        "How many times to play it, if not until it is sure enough", None, between=(1, MOST_FIGHTS)
    )
    rounds: int = key("The most rounds that a fight lasts", USUAL_ROUNDS, between=(1, MOST_ROUNDS))
    vary: str = key("A numbered group or a mob, to try with 1, 2, 3... of them", "")
    to: int | None = key("The most to try, with vary=", None, between=(1, MOST_COUNT))
    show: bool = key("Tell one typical lost fight, round by round", False)
    change: str = key("A command to try without making it", "", name=_WITH)

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        for place, word in enumerate(words):
            if word.bare.lower() == _WITH:
                return super().read_words(words[:place], ruleset) | {_WITH: None}
        return super().read_words(words, ruleset)

    @classmethod
    def of(cls, call: Call) -> Self:
        """What follows a bare `with` is taken from the line, which still has its quotes."""
        if call.values.get(_WITH, "") is not None:
            return super().of(call)
        found = re.search(rf"\s{_WITH}\s+(\S.*)", call.line, re.IGNORECASE | re.DOTALL)
        if not found:
            raise Refusal("Say what to try, as in rehearse with remove NAME.")
        others = {name: value for name, value in call.values.items() if name != _WITH}
        return super().of(replace(call, values=others)).changed(change=found[1].strip())

    def plans(self, session: Playback, selected: Selection) -> list[Plan]:
        """The encounter as it is, and then as the change would leave it."""
        plain = Plan(session.encounter, self.fights, self.rounds, shows=self.show)
        if self.to and not self.vary:
            raise Refusal("to= needs vary=, which names the group or the mob.")
        if self.vary and (self.change or self.show):
            raise Refusal(f"Give vary= or {_WITH if self.change else 'show'}, not both.")
        if self.vary:
            return varied(plain, self.vary, self.to, session.build)
        if not self.change:
            plain.check()
            return [plain]
        order = Order(self.change, selected, 0)
        session.build(order, session.encounter)  # refuses it, or fills the order's memory
        return [plain, replace(plain, change=Change(order, session.build))]

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        plans = self.plans(session, call.selected)
        if session.has_screen:
            return Reply(request=self)
        from tracker.odds.rehearsal.running import rehearse  # not needed to start up
        from tracker.reports.rehearsal import as_json, as_table

        results = rehearse(plans, progress)
        return Reply(messages=as_table(results), data={"rehearsal": as_json(results)})

    def preview(self, call: Call, session: Playback) -> str:
        self.plans(session, call.selected)
        return self._in_words()

    def _in_words(self) -> str:
        both = aside(self.change and cite(self.change), ", with {} and without")
        each = aside(self.vary and cite(self.vary), ", for each number of {}")
        fights = plural(self.fights, "fight") if self.fights else "fights"
        return f"Play {fights} of up to {plural(self.rounds, 'round')}{both}{each}"

    def slow_preview(self, call: Call, session: Playback) -> Callable[[Progress], list[str]]:
        """It says no more, but the first figures are then ready by the time of Enter."""
        plans = self.plans(session, call.selected)

        def work(progress: Progress) -> list[str]:
            from tracker.odds.rehearsal.running import warm_up  # not needed to start up

            warm_up(plans, progress)
            return [self._in_words()]

        return work
