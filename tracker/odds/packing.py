"""A state of the table as one integer, with a cell of bits for each part that rules ask after.

A change is then a number to add, and states that differ only in some cells are told by a mask.
"""

from collections.abc import Collection, Hashable, Iterator
from typing import Any

from tracker.core.errors import CannotTell
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import DEAD
from tracker.state.copying import edited
from tracker.state.encounter import Body, Combatant, Condition, in_order

HAZARDS, EVERYTHING, _REST = -1, -2, -3
Part = int | str
"""One of those, the slot of a track, or the name of a condition."""
_WIDTH = 20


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
        self._places, self._tracks = places, range(len(ruleset.slots))
        self._ever_read = {DEAD, *(each.name for each in ruleset.conditions if each.wards_off)}
        self._cells: dict[Part, Cell] = {}
        self.mask = 0
        self._known: dict[int, Combatant] = {}
        self._rest, self._hazards = self._cell(_REST, None), self._cell(HAZARDS, ())
        self._taken = [self._cell(slot, 0) for slot in self._tracks]
        self._named: dict[str, Cell] = {}

    def _cell(self, part: Part, first: Hashable) -> Cell:
        cell = self._cells[part] = Cell(next(self._places), first)
        self.mask |= cell.mask
        return cell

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
        bits += sum(map(Cell.bits, self._taken, taken))
        for name, layers in named.items():
            if name not in self._named:
                self._named[name] = self._cell(name, ())
            bits += self._named[name].bits(layers)
        self._known.setdefault(bits, who)
        return bits

    def who(self, state: int) -> Combatant | None:
        if (bits := state & self.mask) and bits not in self._known:
            rest = self._rest.value(bits)
            lost, conditions, ticked = rest.body
            for cell in self._named.values():
                conditions += cell.value(bits)
            taken = tuple([cell.value(bits) for cell in self._taken])
            body = Body(taken, lost, in_order(conditions), self._hazards.value(bits), ticked)
            self._known[bits] = edited(rest, {"body": body})
        return self._known.get(bits)

    def all_but(self, asked: Collection[Part]) -> int:
        """The mask of the cells that nothing has asked after."""
        if EVERYTHING in asked:
            return 0
        cells = self._cells
        return self.mask - self._rest.mask - sum([cells[p].mask for p in asked if p in cells])
