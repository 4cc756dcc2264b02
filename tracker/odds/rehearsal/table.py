"""The table of a rehearsal: no log, dice of its own, and rules that are recalled where possible."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, cast

from tracker.core.deadline import Progress
from tracker.odds.tracing import StandIn, Subject, Tree, Untraceable
from tracker.odds.transitions import Transitions
from tracker.play.abilities import aftermath
from tracker.play.phases import Phase
from tracker.play.roller import TableDice
from tracker.play.table import Command, Table
from tracker.play.turns import has_ties
from tracker.play.victim import Rule
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import Points
from tracker.rules.verbs import Hazard
from tracker.state.encounter import NOBODY, PARTY, Combatant, Encounter, Pools
from tracker.state.view import View

Counters = tuple[Pools, Pools, Pools, Pools]
"""The encounter's pools and counts, and then one combatant's."""

LEARNED = Transitions()
"""It outlives a rehearsal, so that the next what-if starts with all that this one found."""
_ONLOOKER = cast("View[Any]", StandIn(0, ""))
_CONDITIONS = "Conditions"
"""What gets the blame for harm that comes of no hazard, weapon or ability."""


def harm_slots(ruleset: Ruleset) -> list[int]:
    """The places of the tracks that count as harm: those drawn as bars, if any are."""
    harms = {track: slot for track, slot in ruleset.slots.items() if track.harm}
    return [slot for track, slot in harms.items() if track.column is not None] or [*harms.values()]


class RehearsalTable(Table):
    logs = has_gm = False

    def __init__(self, encounter: Encounter, progress: Progress, *, trial: bool = False) -> None:
        """A `trial` spends no pool, and is too short to earn back the tracing of its rules."""
        super().__init__(encounter, TableDice(blind=True), progress)
        self.harm: Counter[tuple[bool, str]] = Counter()
        """Points of harm, by whether the party's side took them, and by their cause."""
        self.blame = ""
        """The weapon or ability that is being used."""
        self.shaken: set[str] = set()
        """The ids of those whose conditions have changed, or who may flee. Its user clears it."""
        self._slots = harm_slots(encounter.ruleset)
        self._subject = Subject(encounter, NOBODY, None if trial else self)
        self._trees: dict[str, tuple[object, object, bool, Tree]] = {}
        self._numbers: dict[str, Iterator[float]] = {}
        self._recalls = not trial
        self._untraced: object = None
        self._start = encounter
        self._tried: dict[Hashable, Any] = {}
        """What the tries from this start have worked out."""
        self._views: dict[str, View[Any]] = {}
        self._involved: list[str] | None = None
        self._living: int | None = None
        self._counted = 0

    def begin(self, encounter: Encounter, dice_of: Callable[[str], Iterator[float]]) -> None:
        """Lay out an encounter. `dice_of` gives the dice for an id."""
        if encounter is not self._start:
            self._start, self._tried = encounter, {}
        self.encounter, self.combatants = encounter, {w.id: w for w in encounter.combatants}
        self._dice_of, self._numbers, self.pending = dice_of, {}, ()
        self._involved = self._living = None
        self.dice.offers.clear()
        self.stop_reasons.clear()
        self.entries.clear()
        self._news.clear()

    def step(self, command: Command) -> None:
        self.encounter = self.encounter.changed(combatants=tuple(self.combatants.values()))
        self.commands = 0
        self.run(command)
        if self.pending or self.involved():
            self.run(aftermath.settle)

    def involved(self) -> list[str]:
        if self._involved is None or self._counted != len(self.combatants):
            sustaining, everyone = self.encounter.ruleset.sustaining, self.combatants.items()
            self._involved = [id for id, who in everyone if has_ties(who, sustaining)]
            if self._counted != len(everyone):
                self._counted, self._living = len(everyone), None
        return self._involved

    def player_characters(self) -> int:
        if self._counted != len(self.combatants):
            self.involved()
        if self._living is None:
            self._living = super().player_characters()
        return self._living

    def now(self) -> Encounter:
        self._involved = self._living = None  # an effect is about to run, and may do anything
        return super().now()

    def set_points(self, kind: Points, id: str, points: int) -> None:
        super().set_points(kind, id, points)
        if kind.own and kind.personal:
            self._review_ties(id)

    def counters(self, id: str) -> Counters:
        now, who = self.encounter, self.combatants[id]
        return now.pools, now.counts, who.pools, who.counts

    def set_counters(self, id: str, counters: Counters) -> None:
        now, who = self.encounter, self.combatants[id]
        if counters[:2] != (now.pools, now.counts):
            self.encounter = now.changed(pools=counters[0], counts=counters[1])
        if counters[2:] != (who.pools, who.counts):
            self.edit(id, pools=counters[2], counts=counters[3])
            self._review_ties(id)

    def view(self, id: str) -> View[Any]:
        """A view is kept for as long as only the encounter, or the likes of `acted`, change."""
        view, who = self._views.get(id), self.combatants.get(id) or self.who(id)
        if view and (
            view.who is who
            or (view.who.body is who.body and view.who.stats is who.stats and view.pc is who.pc)
        ):
            view.encounter, view.who = self.encounter, who
            return view
        view = self._views[id] = View(self.encounter, who)
        return view

    def onlooker(self, id: str) -> Combatant | View[Any]:
        """A stand-in, so that the rule is recalled by what it reads of them."""
        if not self._recalls:
            return self.who(id)
        self._subject.views, self._untraced = [View(self.encounter, self.who(id))], None
        return _ONLOOKER

    def held(self) -> tuple[Encounter, dict[str, Combatant]]:
        return self.encounter, self.combatants.copy()

    def put_back(self, held: tuple[Encounter, dict[str, Combatant]]) -> None:
        self.encounter, self._involved, self._living = held[0], None, None
        if len(held[1]) != len(self.combatants):
            self.combatants.clear()
        self.combatants.update(held[1])

    def _trees_of(self, who: Combatant) -> Tree:
        known, options = self._trees.get(who.id), self.encounter.options
        if known and known[0] is who.stats and known[1] is options and known[2] is who.pc:
            return known[3]
        trees = LEARNED.of(Subject(self.encounter, who, self._subject.bank))
        self._trees[who.id] = who.stats, options, who.pc, trees
        return trees

    def work_out(self, work: Phase, views: Sequence[View[Any]]) -> Any:
        if not self._recalls:
            key = work, *[each.who for each in views]
            if key not in self._tried:
                self._tried[key] = super().work_out(work, views)
            return self._tried[key]
        self._subject.views, self._untraced = views, None
        try:
            return LEARNED.worked_out(self._trees_of(views[0].who), self._subject, work)
        except Untraceable:
            self._untraced = super().work_out(work, views)
            return self._untraced

    def act(self, id: str, *rules: Rule, **for_the_log: Any) -> Any:
        subject, who = self._subject, self.combatants.get(id) or self.who(id)
        subject.encounter, subject.who = self.encounter, who
        subject.source, subject.later, subject.changed = self.source, (), False
        subject.taken, lost, conditions, hazards, ticked = who.body
        subject.hazards, subject.rest = hazards, (lost, conditions, ticked)
        if (numbers := self._numbers.get(id)) is None:
            numbers = self._numbers[id] = self._dice_of(id)
        trees, result, plain = self._trees_of(who), None, who is NOBODY or not self._recalls
        for rule in rules:
            taken = subject.taken
            if plain or (self._untraced and self._untraced in _arguments(rule)):
                result = LEARNED.run(subject, rule, numbers)
            else:
                result = LEARNED.follow(trees, subject, rule, numbers)
            if subject.taken is not taken:
                self._count_harm(who, taken, rule)
        if subject.changed and who is not NOBODY:
            self.keep(id, body := subject.body(), subject.later)
            if body.conditions is not conditions and body.conditions != conditions:
                self.shaken.add(id)
                if who.pc and who.dead != self.combatants[id].dead:
                    self._living = None
            elif body.hazards is hazards:
                return result
            self._review_ties(id)
        return result

    def _review_ties(self, id: str) -> None:
        if (involved := self._involved) is not None:
            ties = has_ties(self.combatants[id], self.encounter.ruleset.sustaining)
            if ties != (id in involved):
                now = {*involved} ^ {id}
                self._involved = [each for each in self.combatants if each in now]

    def _count_harm(self, who: Combatant, before: tuple[int, ...], rule: Rule) -> None:
        after, harm = self._subject.taken, 0
        for slot in self._slots:
            if after[slot] > before[slot]:
                harm += after[slot] - before[slot]
        if harm:
            source = self.source
            cause = self.blame or (source.title or source.name if source else "")
            self.harm[who.side == PARTY, cause or _cause(rule, who.body.hazards)] += harm
            if who.stats.flees:
                self.shaken.add(who.id)


def _arguments(rule: Rule) -> tuple[Any, ...]:
    return rule.arguments if isinstance(rule, Phase) else ()


def _cause(rule: Rule, hazards: Iterable[Hazard]) -> str:
    if about := getattr(rule, "about", ""):
        for each in hazards:
            if each.identity == about:
                return each.name
    return next((each.name for each in _arguments(rule) if isinstance(each, Hazard)), _CONDITIONS)
