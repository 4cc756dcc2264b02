"""A rule's decision tree. A node is something that it asks or does, with a branch an answer."""

from bisect import bisect
from collections.abc import Callable, Hashable
from typing import Any

from tracker.odds.recall.seats import Seat, State

STATE, LOOK, ROLL, TAKEN, ASK, END, UNKNOWN = range(7)
"""
STATE    reads or changes the subject's state
LOOK     reads the state of someone whom the rule can see
ROLL     takes the subject's next number
TAKEN    asks whether a track of the subject's has taken so much
ASK      calls any function, with what it is `given` and the subject's seat
"""


class Ending:
    """How a rule ended. Each rule has one object for each way."""

    __slots__ = ("halted", "touched", "value")

    def __init__(self, value: Any, halted: bool, touched: bool) -> None:
        self.value, self.halted = value, halted
        self.touched = touched
        """Whether the state may have changed."""


class Node:
    __slots__ = ("after", "answer", "given", "kind", "parent", "question", "work")
    question: Any
    work: Any
    """A function, a roll's bounds, a slot or an `Ending`. For a state, the change if it is one."""
    given: Any
    """The function's argument, an amount, or the place of whose state it is."""
    after: Any

    def __init__(self, parent: "Node | None", answer: Any) -> None:
        self.kind, self.parent, self.answer = UNKNOWN, parent, answer

    def branch(self, answer: Hashable) -> "Node":
        node: Node = self.after.setdefault(answer, Node(self, answer))
        return node


class Root(Node):
    __slots__ = ("endings", "learn", "rule")

    def __init__(self, rule: Any, learn: Callable[["Root", Node, Seat], Ending | None]) -> None:
        """`learn` goes on from a node that nobody has been past."""
        super().__init__(None, None)
        self.rule, self.learn = rule, learn
        self.endings: dict[tuple[Any, ...], Ending] = {}

    def ending(self, value: Any, halted: bool, touched: bool) -> Ending:
        key = type(value), value, halted, touched
        try:
            return self.endings.get(key) or self.endings.setdefault(key, Ending(*key[1:]))
        except TypeError:
            return Ending(value, halted, touched)


def follow(root: Root, seat: Seat) -> Any:
    """Do to a seat what a rule would, and give its `Ending`."""
    node: Node = root
    while True:
        if node.kind == STATE:
            node, seat.state = seat.state.leads.get(node) or _past(node, seat.state)
        if (kind := node.kind) == ASK:
            answer = node.work(node.given, seat)
        elif kind == END:
            return node.work
        elif kind == ROLL:
            node = node.after[bisect(node.work, seat.draw())]
            continue
        elif kind == TAKEN:
            answer = seat.taken[node.work] >= node.given
        elif kind == LOOK:
            state = seat.table.parties[node.given].state
            node = (state.leads.get(node) or _past(node, state))[0]
            continue
        elif kind == UNKNOWN:
            return root.learn(root, node, seat)
        else:  # another thread has just made it a `STATE`
            continue
        try:
            node = node.after[answer]
        except KeyError:
            node = node.branch(answer)


def _past(first: Node, start: State) -> tuple[Node, State]:
    node, state, kind, place = first, start, first.kind, first.given
    while node.kind == kind and node.given == place:
        if node.work:
            answer, state = state.after(node.work)
        else:
            answer = node.question[1](state.view, *node.question[2])
        node = node.after.get(answer) or node.branch(answer)
    if node.kind != UNKNOWN:
        start.sort.grew()
        start.leads[first] = node, state
    return node, state
