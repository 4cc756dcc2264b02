"""An encounter taken apart so that it can be edited, with the log of those edits."""

from collections.abc import Mapping, MutableMapping
from typing import Any

from tracker.core import limits
from tracker.rules.stats import Period, Points
from tracker.state import counters
from tracker.state.copying import edited, with_a_copy
from tracker.state.encounter import NOBODY, Combatant, Encounter, with_pool
from tracker.state.log import LEAVES, LEAVES_HIDDEN, Entry, Tone
from tracker.state.view import View


class Board:
    logs = True

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        """All but the combatants, which are in `combatants` until the step ends."""
        self.combatants: MutableMapping[str, Combatant] = {w.id: w for w in encounter.combatants}
        self.entries: list[Entry] = []
        self.stop_reasons: list[str] = []
        """Reasons to stop a skip in time."""
        self._news: list[tuple[tuple[int, bool], Entry]] = []

    def change(self, **fields: Any) -> None:
        self.encounter = self.encounter.changed(**fields)

    def edit(self, id: str, **fields: Any) -> None:
        self.combatants[id] = edited(self.combatants[id], fields)

    def who(self, id: str) -> Combatant:
        return NOBODY if id == NOBODY.id else self.combatants[id]

    def view(self, id: str) -> View[Any]:
        return View(self.encounter, self.who(id))

    def now(self) -> Encounter:
        """The whole encounter as it stands."""
        return self.encounter.changed(combatants=tuple(self.combatants.values()))

    def entry(
        self, text: str, tone: Tone = "", who: Combatant | None = None, public: bool = False
    ) -> Entry:
        now = self.encounter
        if who is None or who is NOBODY:
            return Entry(now.round, now.seconds, text, tone)
        return Entry(
            now.round, now.seconds, text, tone, who.id, who.name, public and not who.hidden
        )

    def log(self, text: str, tone: Tone = "", who: Combatant | None = None) -> None:
        """Add an entry for the GM's eyes only."""
        if self.logs:
            self.entries.append(self.entry(text, tone, who))

    def remove(self, id: str) -> None:
        who = self.combatants.pop(id)
        self.entries.append(self.entry(LEAVES_HIDDEN if who.hidden else LEAVES, "", who, who.pc))

    def duplicate(self, id: str, values: Mapping[str, object]) -> str:
        self.combatants, name = with_a_copy(self.combatants, id, values, self.encounter.ruleset)
        return name

    def announce(self) -> None:
        """Close a moment with its news, the worst last."""
        if self._news:
            self.entries += [entry for _, entry in sorted(self._news, key=lambda item: item[0])]
            self._news.clear()

    # Turns

    def waiting(self) -> list[str]:
        """The ids of those whose turn is still to come in this round."""
        turn, turnless = self.encounter.turn, self.encounter.ruleset.turnless
        everyone = self.combatants.values()
        return [w.id for w in everyone if not (w.acted or w.id == turn or w.has(turnless))]

    def note_acted(self, id: str) -> None:
        self.edit(id, acted=True)

    def clear_acted(self) -> list[str]:
        """For a new round. Gives those who hadn't."""
        missed = [id for id, who in self.combatants.items() if not who.acted]
        for id in [id for id, who in self.combatants.items() if who.acted]:
            self.edit(id, acted=False)
        return missed

    # Counters

    def player_characters(self) -> int:
        return sum(each.pc and not each.dead for each in self.combatants.values())

    def points(self, kind: Points, id: str) -> int:
        return (self.combatants[id] if kind.personal else self.encounter).pool(kind)

    def set_points(self, kind: Points, id: str, points: int) -> None:
        holder = self.combatants[id] if kind.personal else self.encounter
        points = max(0, min(points, limits.NUMBER if kind.most is None else kind.most))
        field = "counts" if kind.own else "pools"
        changed = {field: with_pool(getattr(holder, field), kind, points)}
        if kind.personal:
            self.edit(id, **changed)
        else:
            self.change(**changed)
        if holder.pool(kind) and not points and kind in holder.tallies:
            who = self.combatants[id] if kind.personal else None
            text = f"{'has' if who else 'The party has'} run out of {kind.label}"
            entry = self.entry(text, "news", who, kind.public and bool(who and who.pc))
            self._news.append(((0, True), entry))
            self.stop_reasons.append(str(entry))

    def refill(self, id: str, period: Period) -> list[str]:
        """Fill what comes back with a period: someone's own, or with `NOBODY` the encounter's."""
        who, kinds = self.who(id), []
        if who is not NOBODY:
            kinds += counters.tallies(self.view(id)) + counters.uses(who.abilities, personal=True)
            kinds.append(counters.FIRST_TURN)
        if who is NOBODY or (period != "turn" and self.view(id).in_party):
            kinds += self.encounter.tallies
            kinds += counters.uses(self.encounter.abilities, personal=False)
        changes = []
        for kind in (each for each in kinds if each.refills_with(period)):
            if kind.most is not None and (before := self.points(kind, id)) < kind.most:
                self.set_points(kind, id, kind.most)
                changes += [f"{kind.label} {before} → {kind.most}"] if kind.label else []
        return changes
