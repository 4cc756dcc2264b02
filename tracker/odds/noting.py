"""A victim who notes which tracks, conditions and hazards are asked after, or changed."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from tracker.odds.packing import CONDITIONS, EVERYTHING, HAZARDS, Part
from tracker.play.actor import Roller
from tracker.play.victim import Victim
from tracker.rules.stats import DEAD, Track
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Body, Combatant, Condition, Encounter


class _Who(Combatant):
    """Any look at their body, or at the whole of them, is a look at everything."""

    asked: set[Part] = set()  # noqa: RUF012  # for a copy, whose making was noted

    def _whole(self) -> Combatant:
        self.asked.add(EVERYTHING)
        return Combatant._make(super().__iter__())

    @property
    def body(self) -> Body:
        return self._whole().body

    def __iter__(self) -> Iterator[Any]:
        return iter(self._whole())

    def __eq__(self, other: object) -> bool:
        return self._whole() == other

    def __hash__(self) -> int:
        return hash(self._whole())


class Noting(Victim[Any]):
    def __init__(self, encounter: Encounter, who: Combatant, roller: Roller | None = None) -> None:
        super().__init__(encounter, who, roller)
        self.who = _Who._make(who)
        self._asked = self.who.asked = set[Part]()

    def asked(self) -> set[Part]:
        return self._asked | {HAZARDS} if self.consulted else self._asked

    def forget(self) -> None:
        self._asked.clear()
        self.consulted.clear()

    def body(self) -> Body:
        self._asked.add(EVERYTHING)
        return super().body()

    def taken(self, track: Track) -> int:
        self._asked.add(slot := self._slots[track])
        return self._taken[slot]

    def _add(self, track: Track, amount: int) -> bool:
        self._asked.add(self._slots[track])
        return super()._add(track, amount)

    def has_taken(self, track: Track, amount: int = 1) -> bool:
        slot = self._slots[track]
        self._asked.add((slot,) if amount == 1 else slot)
        return self._taken[slot] >= amount

    @property
    def conditions(self) -> tuple[Condition, ...]:
        self._asked.add(CONDITIONS)
        return self._conditions

    def has(self, name: str, source: str | None = None) -> bool:
        self._asked.add(name)
        return Victim.has(self, name, source)

    @property
    def dead(self) -> bool:
        """Every mask holds this, and it is asked at each roll."""
        return bool(self._conditions) and Victim.has(self, DEAD)

    def has_any(self, names: Collection[str]) -> bool:
        self._asked.update(names)
        return super().has_any(names)

    def level(self, name: str) -> int:
        self._asked.add(name)
        return super().level(name)

    def lose(self, name: str, *, source: str | None = None) -> None:
        self._asked.add(name)
        super().lose(name, source=source)

    def _put(self, new: Condition, replaced: list[Condition]) -> None:
        self._asked.add(new.name)
        if new.name == DEAD:
            ended = (each.name for each in self.ruleset.conditions if each.ends_on_death)
            self._asked.update([HAZARDS, *ended])
        super()._put(new, replaced)

    def swap(self, old: Hazard, new: Hazard | None) -> None:
        self.consulted.add(old.identity)
        super().swap(old, new)

    def _fit_harm(self, maxima: Mapping[Track, int | None]) -> None:
        self._asked.update(self._slots.values())
        super()._fit_harm(maxima)
