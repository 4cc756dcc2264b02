"""A roster's entry, which is only read and checked when its combatant is asked for."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from tracker.core.errors import Refusal, contained, within
from tracker.core.text import cite, clean, fold
from tracker.core.values import checked_name
from tracker.rules.keys import spell
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.hazards import Hazard
from tracker.state import lasting
from tracker.state.encounter import Body, Combatant, with_pool
from tracker.storage.format.combatants import read_combatant, write_combatant
from tracker.storage.format.entries import as_table, as_text, read_list


@dataclass(frozen=True, eq=False)
class Kept:
    name: str
    keys: Mapping[str, Any]
    ruleset: Ruleset
    groups: tuple[str, ...] = ()
    file: object = None
    """The user's file that it is in. None for one that is shipped with the game."""

    @classmethod
    def read(cls, entry: object, ruleset: Ruleset, file: object) -> Self:
        keys = dict(as_table(entry))
        spelled = {spell(each): each for each in keys if len(each) < 9}
        groups = read_list(keys.pop(spelled.get("groups", ""), []), "group", as_text)
        name = keys.get(spelled.get("name", ""))
        name = name if isinstance(name, str) else read_combatant(keys, ruleset).name
        return cls(checked_name(clean(name)), keys, ruleset, tuple(groups), file)

    @classmethod
    def of(cls, who: Combatant, ruleset: Ruleset, groups: tuple[str, ...], file: object) -> Self:
        return cls(who.name, write_combatant(who, ruleset), ruleset, groups, file)

    @property
    def stock(self) -> bool:
        return self.file is None

    @cached_property
    def who(self) -> Combatant:
        place = self.file or self.ruleset.name
        with within(place), within(f"combatant {cite(self.name)}"), contained("Reading it"):
            return read_combatant(dict(self.keys), self.ruleset)

    def respelled(self) -> "Kept":
        """With its keys as the tracker writes them, unless it is faulty."""
        with suppress(Refusal):
            return self.of(self.who, self.ruleset, self.groups, self.file)
        return self

    def is_like(self, other: "Kept") -> bool:
        """Whether both are the same combatant, however they are written."""
        return self.keys is other.keys or self.respelled().keys == other.respelled().keys

    def written(self) -> dict[str, Any]:
        return dict(self.keys) | ({"groups": list(self.groups)} if self.groups else {})


def for_next_time(who: Combatant, ruleset: Ruleset, is_kept: Callable[[Hazard], bool]) -> Combatant:
    """A pc keeps harm, and the conditions and hazards that last. Anyone else comes back fresh."""
    over = lasting.fleeting(who, ruleset)
    left = tuple(each for each in who.body.conditions if each not in over)
    who = who._replace(body=who.body._replace(conditions=left)).apart(is_kept)
    body = who.body if who.pc else Body.fresh(len(who.body.taken))
    own = {each.name for each in who.tallies if each.per is None}
    counts = who.counts if who.pc else tuple(each for each in who.counts if each[0] in own)
    for kind in (each for each in who.tallies if each.per and not who.pc):
        counts = with_pool(counts, kind, kind.most or 0)
    return who._replace(id=fold(who.name), body=body, counts=counts)
