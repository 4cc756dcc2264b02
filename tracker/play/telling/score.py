"""Keeping the score of a fight, step by step, and putting it into words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.core.deadline import Progress
from tracker.core.text import listing
from tracker.play.roller import TableDice
from tracker.play.table import Table
from tracker.play.telling.lines import Line
from tracker.rules.effects import Source
from tracker.state.campaign import Score, Sums, added
from tracker.state.encounter import NO_SIDE, PARTY, Body, Combatant, Encounter
from tracker.state.view import View


class ScoredTable(Table):
    """The table of real play. Odds and rehearsals keep no score."""

    def __init__(self, encounter: Encounter, dice: TableDice, progress: Progress) -> None:
        super().__init__(encounter, dice, progress)
        self._before = encounter
        self._dealt, self._taken = Counter[str](), Counter[str]()
        self._fell = {False: set[str](), True: set[str]()}
        """Names, by whether they were hidden."""

    def _enter(self, who: Combatant, line: Line, ticking: bool) -> None:
        """Harm that names no attacker, such as a typed `hit`, is put down to whoever is acting."""
        acting = None if ticking else self.combatants.get(self.encounter.turn or "")
        dealer = line.attacker or acting
        for track, amount in line.changes:
            if amount > 0 and track.harm and track.column is not None:
                if who.side == PARTY:
                    self._taken[f"{who.id} {track.name}"] += amount
                elif dealer and dealer.side == PARTY:
                    self._dealt[f"{dealer.id} {track.name}"] += amount
        super()._enter(who, line, ticking)

    def keep(self, id: str, body: Body, later: Sequence[tuple[str, Source]]) -> None:
        was = self.combatants[id]
        super().keep(id, body, later)
        fresh = body.conditions != was.body.conditions and not View(self.encounter, was).down
        if fresh and self.view(id).down:
            self._fell[was.hidden].add(was.name)

    def finished(self) -> Encounter:
        before, campaign = self._before, self.encounter.campaign
        if campaign.fights == before.campaign.fights:
            dealt, taken, fell, unseen, earned = campaign.score
            for gone in (each for each in before.combatants if each.id not in self.combatants):
                earned = added(earned, worth(View(before, gone)))
            score = Score(
                added(dealt, self._dealt),
                added(taken, self._taken),
                tuple(sorted({*fell, *self._fell[False]})),
                tuple(sorted({*unseen, *self._fell[True]})),
                earned,
            )
            self.change(campaign=campaign._replace(score=score))
        return super().finished()


def worth(view: View[Any]) -> Mapping[str, int]:
    """What the party has earned by a foe who is down or has fled."""
    overcome = view.who.side not in (PARTY, NO_SIDE) and (view.down or view.who.fled)
    return view.ruleset.worth(view) if overcome and view.ruleset.worth else {}


def harm(encounter: Encounter, party: Iterable[Combatant], **ways: Sums) -> str:
    """`Kael dealt 7 Wounds, took 2 Shock; Ilsa took 1 Wound`."""

    def amounts(who: Combatant, sums: dict[str, int]) -> str:
        found = ((each, sums.get(f"{who.id} {each.name}")) for each in encounter.ruleset.tracks)
        return listing(track.amount(number) for track, number in found if number)

    parts = []
    for who in party:
        said = [f"{way} {text}" for way, sums in ways.items() if (text := amounts(who, dict(sums)))]
        parts += [f"{who.name} {', '.join(said)}"] if said else []
    return "; ".join(parts)
