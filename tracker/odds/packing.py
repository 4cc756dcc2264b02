"""A state of the table as one integer, with a cell of bits for each part that rules ask after.

A change is then a number to add, and states that differ only in some cells are told by a mask.
"""

from collections.abc import Collection, Hashable, Iterator
from itertools import compress
from typing import Any, Generic, TypeVar

from tracker.core.errors import CannotTell
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import DEAD
from tracker.state.copying import edited
from tracker.state.encounter import Body, Combatant, Condition, in_order

HAZARDS, CONDITIONS, EVERYTHING = -1, -2, -3
Part = int | str | tuple[int]
"""One of those, a condition's name, a track's slot, or `(slot,)` for whether any of it is taken."""
WHOLE = -1
"""The mask of every cell, even of those that are yet to be made."""
_WIDTH = 20
T = TypeVar("T")


class ByMask(Generic[T]):
    """What has been worked out for a state, to be found for any that agrees under its mask."""

    def __init__(self) -> None:
        self._known: dict[int, dict[int, T]] = {}

    def get(self, state: int) -> T | None:
        for mask, known in self._known.items():
            if (found := known.get(state & mask)) is not None:
                return found
        return None

    def put(self, state: int, mask: int, value: T) -> None:
        self._known.setdefault(mask, {})[state & mask] = value


class Cell:
    """Numbers the values of one part. Its first value is 0."""

    def __init__(self, place: int, first: Hashable) -> None:
        self._shift = place * _WIDTH
        self.mask = (1 << _WIDTH) - 1 << self._shift
        self._bits, self._values = {first: 0}, {0: first}

    def bits(self, value: Hashable) -> int:
        if (bits := self._bits.get(value)) is None:
            if len(self._bits) >> _WIDTH:
                raise CannotTell
            bits = self._bits[value] = len(self._bits) << self._shift
            self._values[bits] = value
        return bits

    def value(self, state: int) -> Any:
        return self._values[state & self.mask]


class Packing:
    """The cells of one combatant. `places` is shared with all else that is in the state."""

    def __init__(self, ruleset: Ruleset, places: Iterator[int]) -> None:
        self._places = places
        self._ever_read = {DEAD, *(each.name for each in ruleset.conditions if each.wards_off)}
        self._known: dict[int, Combatant] = {}
        self._masks: dict[Part, int] = {EVERYTHING: 0, CONDITIONS: 0}
        self._rest, self._hazards = self._cell(None), self._cell((), HAZARDS)
        slots = range(len(ruleset.slots))
        self._taken = [self._cell(0, slot) for slot in slots]
        self._any_taken = [self._cell(False, (slot,)).bits(True) for slot in slots]
        self._named: dict[str, Cell] = {}
        self._one_name = self._cell(0, CONDITIONS).bits(1)
        """The names are counted, so a mask of all conditions notices one that gets a cell later."""

    @property
    def mask(self) -> int:
        return self._masks[EVERYTHING]

    def _cell(self, first: Hashable, *parts: Part) -> Cell:
        cell = Cell(next(self._places), first)
        for part in (*parts, EVERYTHING):
            self._masks[part] = self._masks.get(part, 0) | cell.mask
        return cell

    def _condition(self, name: str) -> Cell:
        if name not in self._named:
            self._named[name] = self._cell((), name, CONDITIONS)
        return self._named[name]

    def bits(self, who: Combatant | None) -> int:
        """None is for someone who has been taken off the list."""
        if who is None:
            return 0
        taken, lost, conditions, hazards, ticked = who.body
        named: dict[str, tuple[Condition, ...]] = {}
        potent = []  # these bear on rules that never ask after them
        for each in conditions:
            if each.gives or each.name in self._ever_read:
                potent.append(each)
            else:
                named[each.name] = (*named.get(each.name, ()), each)
        rest = edited(who, {"body": (lost, tuple(potent), ticked)})
        bits = self._rest.bits(rest) + self._hazards.bits(hazards)
        bits += sum(map(Cell.bits, self._taken, taken)) + sum(compress(self._any_taken, taken))
        for name, layers in named.items():
            bits += self._condition(name).bits(layers) + self._one_name
        self._known.setdefault(bits, who)
        return bits

    def who(self, state: int) -> Combatant | None:
        if (bits := state & self.mask) and bits not in self._known:
            rest = self._rest.value(bits)
            lost, conditions, ticked = rest.body
            for cell in self._named.values():
                if bits & cell.mask:
                    conditions += cell.value(bits)
            taken = tuple([cell.value(bits) for cell in self._taken])
            body = Body(taken, lost, in_order(conditions), self._hazards.value(bits), ticked)
            self._known[bits] = edited(rest, {"body": body})
        return self._known.get(bits)

    def mask_of(self, asked: Collection[Part]) -> int:
        """The cells on which a rule depends, if it has asked after these."""
        mask, masks = self._rest.mask, self._masks
        for part in asked:
            mask |= masks.get(part) or self._condition(str(part)).mask
        return mask
