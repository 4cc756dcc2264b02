"""What commands do to packed states, and carrying the chances of many states through them."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from tracker.core import limits
from tracker.core.errors import CannotTell
from tracker.odds.packing import ByMask
from tracker.play.table import Command

_DEEPEST = 60

States = dict[int, float]
"""The chance of each state, as `packing` writes it."""
Follow = tuple[int, ...]
"""Commands, by their numbers."""
Paths = dict[tuple[Follow, int], float]
"""The chance of each pair of what is to follow, and what is added to the state."""


def by_views(command: Command) -> bool:
    """Whether it looks at a body only through views and rules, which note what it asks after."""
    return getattr(command, "by_views", False)


class Moves:
    """What a command does to every state that agrees under a mask."""

    def __init__(self, paths: Paths, mask: int) -> None:
        self.paths, self.mask = paths, mask
        self.ends = [(change, odds) for (follow, change), odds in paths.items() if not follow]
        self.goes_on = len(self.ends) < len(paths)

    @cached_property
    def onward(self) -> dict[tuple[int, int], list[tuple[Follow, float]]]:
        """By the next command and the change before it, each way on from there."""
        onward = defaultdict(list)
        for (follow, change), odds in self.paths.items():
            if follow:
                onward[follow[0], change].append((follow[1:], odds))
        return onward


class Carrier:
    """Takes states through a command and all that follows from it, merging the equal ones."""

    def __init__(
        self,
        play: Callable[[int, Command, Callable[[Command], int]], Moves],
        count: Callable[[int], None],
    ) -> None:
        """`play` is given a state, a command, and what numbers the commands that follow."""
        self._play, self._count = play, count
        self._commands: list[Command] = []
        self._numbers: dict[Command, int] = {}
        self._played: dict[int, ByMask[Moves]] = defaultdict(ByMask)
        self._opened: dict[int, ByMask[Moves]] = defaultdict(ByMask)

    def carry(self, states: States, command: Command) -> States:
        self._commands.append(command)  # the first needn't be hashable
        return self._after(states, len(self._commands) - 1, 0)

    def _number(self, command: Command) -> int:
        number = self._numbers.setdefault(command, len(self._commands))
        if number == len(self._commands):
            self._commands.append(command)
        return number

    def _after(self, states: States, command: int, depth: int) -> States:
        groups: dict[Follow, States] = defaultdict(lambda: defaultdict(float))
        ends, known = groups[()], self._opened[command].get
        going: dict[Moves, States] = defaultdict(dict)
        for state, chance in states.items():
            moves = known(state) or self._open(state, command, depth)
            for change, odds in moves.ends:
                ends[state + change] += chance * odds
            if moves.goes_on:
                going[moves][state] = chance
        self._count(len(states))
        for moves, alike in going.items():
            self._deal_out(moves, alike, groups, depth)
        # The longest first, so that those which end alike merge before their ends are played.
        for length in range(max(map(len, groups)), 0, -1):
            for follow in [each for each in groups if len(each) == length]:
                rest = groups[follow[1:]]
                for state, chance in self._after(groups.pop(follow), follow[0], depth + 1).items():
                    rest[state] += chance
        if len(ends) > limits.FORECAST_STATES:
            raise CannotTell
        return ends

    def _deal_out(
        self, moves: Moves, states: States, groups: dict[Follow, States], depth: int
    ) -> None:
        """File states under what is to follow. A command that starts several ways comes first."""
        for (first, change), rests in moves.onward.items():
            moved = {state + change: p for state, p in states.items()} if change else states
            waiting: Follow = (first,)
            if len(rests) > 1 and len(moved) > 1:
                moved, waiting = self._after(moved, first, depth + 1), ()
            for rest, odds in rests:
                group = groups[waiting + rest]
                for state, chance in moved.items():
                    group[state] += chance * odds

    def _open(self, state: int, command: int, depth: int) -> Moves:
        """Go on through commands that only lead to others, so that their ways merge just once."""
        if depth > _DEEPEST:
            raise CannotTell
        if not by_views(self._commands[command]):
            moves = self._play(state, self._commands[command], self._number)
        elif (moves := self._moves(state, command)).goes_on:
            merged: Paths = defaultdict(float)
            mask = moves.mask
            for (follow, change), odds in moves.paths.items():
                if inner := follow and self._leading_on(state + change, follow[0], depth + 1):
                    mask, rest = mask | inner.mask, follow[1:]
                    for (sooner, more), chance in inner.paths.items():
                        merged[sooner + rest, change + more] += odds * chance
                else:
                    merged[follow, change] += odds
            moves = Moves(merged, mask)
        self._opened[command].put(state, moves.mask, moves)
        return moves

    def _moves(self, state: int, command: int) -> Moves:
        if not (moves := self._played[command].get(state)):
            moves = self._play(state, self._commands[command], self._number)
            self._played[command].put(state, moves.mask, moves)
        return moves

    def _leading_on(self, state: int, command: int, depth: int) -> Moves | None:
        if not by_views(self._commands[command]):
            return None
        moves = self._opened[command].get(state) or self._open(state, command, depth)
        return moves if moves.goes_on else None
