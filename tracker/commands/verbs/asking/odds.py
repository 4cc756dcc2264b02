"""Asking what is likely to happen."""

from __future__ import annotations

from tracker.commands.call import Call, Reply, SessionVerb
from tracker.core import limits
from tracker.core.deadline import Progress
from tracker.core.errors import CannotTell
from tracker.core.text import cite, listing, percent, plural
from tracker.core.values import NUMBER_WORD
from tracker.odds.chances import chances
from tracker.odds.forecast import Odds, forecast, question
from tracker.play.history import Order
from tracker.play.playback import Playback
from tracker.play.table import Command
from tracker.reports.chances import as_json, in_words
from tracker.rules.keys import ANY_WORD, key
from tracker.state.view import View


class AskOdds(SessionVerb):
    """The exact chances of being down, and dead, after each coming round if nobody acts."""

    verb = "odds"
    aimed = True
    examples = ("odds pcs", "odds Kael rounds=20")

    rounds: int = key(
        "How many rounds ahead", 10, word=NUMBER_WORD, between=(1, limits.ODDS_ROUNDS)
    )

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        known: dict[object, Odds | None] = {}
        odds: dict[str, Odds | None] = {}
        targets = call.targets()

        def report(part: float) -> None:
            progress((len(odds) + part) / len(targets))

        for who in targets:
            asked = question(call.encounter, who)
            if asked not in known:
                try:
                    known[asked] = forecast(call.encounter, who, self.rounds, progress=report)
                except CannotTell:
                    known[asked] = None
            odds[who.name] = known[asked]
        return Reply(
            messages=[f"{name}: {_in_words(each)}" for name, each in odds.items()], odds=odds
        )

    def preview(self, call: Call, session: Playback) -> str:
        names = listing(each.name for each in call.targets())
        return f"The odds for {names} over {plural(self.rounds, 'round')}"


def _in_words(odds: Odds | None) -> str:
    if odds is None:
        return "can't tell: there are too many possibilities"
    text = f"down {' '.join(map(percent, odds.down))}; dead {' '.join(map(percent, odds.dead))}"
    return f"about {text}" if odds.samples else text


class AskChance(SessionVerb):
    """The exact chances of what any command would do. It changes nothing.

    A wait counts as forced. Where there are too many possibilities, the figures are from sampled
    play, and say about.
    """

    verb = "chance"
    verbatim = True
    examples = ("chance next", "chance wait 2d")

    command: str = key("The command to ask about", word=ANY_WORD)

    def _command(self, call: Call, session: Playback) -> Command:
        return session.build(Order(self.command, call.selected, 0), call.encounter)

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        found = chances(call.encounter, self._command(call, session), progress)
        lines = [f"{who.name}: {in_words(each, View(call.encounter, who))}" for who, each in found]
        data = {who.name: as_json(each) for who, each in found}
        return Reply(messages=lines or ["It leaves nothing to chance"], data={"chance": data})

    def preview(self, call: Call, session: Playback) -> str:
        self._command(call, session)
        return f"The chances of {cite(self.command)}"
