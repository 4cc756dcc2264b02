"""The table of a rehearsal, which counts harm and knows who is up."""

from collections import defaultdict

from tracker.core.deadline import Progress
from tracker.odds.recall.seating import DiceOf
from tracker.odds.recall.seats import Seat, Seen, Standing, State
from tracker.odds.recall.table import RecallingTable
from tracker.play.phases import Phase
from tracker.play.victim import Rule
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.actions import Action
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import NO_SIDE, PARTY, Encounter

_CONDITIONS = "Conditions"
"""What gets the blame for harm that comes of no hazard, weapon or ability."""


def harm_slots(ruleset: Ruleset) -> list[int]:
    """The places of the tracks that count as harm: those drawn as bars, if any are."""
    harms = {track: slot for track, slot in ruleset.slots.items() if track.harm}
    return [slot for track, slot in harms.items() if track.column is not None] or [*harms.values()]


class RehearsalTable(RecallingTable):
    def __init__(self, encounter: Encounter, progress: Progress) -> None:
        super().__init__(encounter, progress)
        self._slots = harm_slots(encounter.ruleset)

    def begin(self, encounter: Encounter, dice_of: DiceOf) -> None:
        self.fell: set[str] = set()
        super().begin(encounter, dice_of)
        self.harm: dict[tuple[bool, str], int] = defaultdict(int)
        """Points of harm, by whether the party's side took them, and by their cause."""
        self.blame = ""
        """The weapon or ability that is being used."""
        self.wavering = {id for id, seat in self.seats.items() if seat.frame.stats.flees}
        """The ids of those who may want to flee. Its user clears it."""

    def review(self) -> None:
        super().review()
        self._review_sides()

    def review_one(self, seat: Seat, was: Standing) -> None:
        super().review_one(seat, was)
        if (now := seat.state.standing).felled:
            self.fell.add(seat.id)
        if now.up and not was.up:
            self._review_sides()
        elif was.up and not now.up:
            self.shaken = True
            for up in (self.party, self.foes):
                if seat.id in up:
                    up.remove(seat.id)

    def _review_sides(self) -> None:
        self.party: list[str] = []
        """Those of the party's side who are up."""
        self.foes: list[str] = []
        self.shaken = True
        """Whether those have changed. Its user clears it."""
        others = set()
        for id, seat in self.seats.items():
            if (state := seat.state).standing.felled:
                self.fell.add(id)
            elif state.standing.up and (side := state.sort.side) == PARTY:
                self.party.append(id)
            elif state.standing.up and side != NO_SIDE:
                self.foes.append(id)
                others.add(side)
        self._feuds = len(others) > 1

    def foes_of(self, side: str) -> list[str]:
        if side == PARTY:
            return self.foes
        if not self._feuds:
            return self.party
        return self.party + [id for id in self.foes if self.seats[id].state.sort.side != side]

    def note_tracks(self, began: Seen, before: tuple[int, ...], rule: Rule) -> None:
        after, harm = began.seat.taken, 0
        for slot in self._slots:
            if after[slot] > before[slot]:
                harm += after[slot] - before[slot]
        if harm:
            if not (cause := self.blame):
                source = self.source
                cause = (source.title or source.name if source else "") or _cause(rule, began.state)
            self.harm[began.state.sort.side == PARTY, cause] += harm
            if began.frame.stats.flees:
                self.wavering.add(began.seat.id)


def _cause(rule: Rule, state: State) -> str:
    if about := getattr(rule, "about", ""):
        for each in state.view.hazards:
            if each.identity == about:
                return each.name
    given = rule.arguments if isinstance(rule, Phase) else ()
    named = (each.heading() for each in given if isinstance(each, Action))
    return next((each.name for each in given if isinstance(each, Hazard)), next(named, _CONDITIONS))
