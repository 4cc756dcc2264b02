"""A combatant in the form that recalled rules work on: their tracks, and one shared `State`."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, NamedTuple

from tracker.play.actor import Halt
from tracker.play.turns import has_ties
from tracker.play.victim import Victim
from tracker.rules.stats import FLED
from tracker.state.copying import edited
from tracker.state.encounter import Body, Combatant, Encounter
from tracker.state.view import View

TANGLED = object()
"""The answer of a change that depends on more than the state."""


class _Tangled(BaseException):
    pass


class _OutOfReach:
    """Takes the place of all that a state doesn't hold."""

    def _touched(self, *_: object) -> Any:
        raise _Tangled

    __getattr__ = __getitem__ = __iter__ = __bool__ = _touched


_OUT_OF_REACH = dict.fromkeys(
    ("_taken", "who", "encounter", "roller", "bank", "later", "source", "trial"), _OutOfReach()
)


class Standing(NamedTuple):
    """What the order of turns and the end of a fight go by."""

    up: bool
    felled: bool
    dead: bool
    takes_turns: bool
    ties: bool


class _Glance(View[Any]):
    """It never changes, and knows nothing of their tracks, or of who they are."""

    in_party, can_use_a_turn, can_act, down, dead = (
        cached_property(vars(View)[name].fget)
        for name in ("in_party", "can_use_a_turn", "can_act", "down", "dead")
    )


class Sort:
    """All those who have the same stats and side, with the states that they have been in."""

    def __init__(self, blank: Encounter, who: Combatant, grew: Callable[[], None]) -> None:
        self.blank, self.grew, self.side = blank, grew, who.side
        self.who = Combatant("", "", who.stats, who.body, who.pc, given_side=who.side)
        self.states: dict[tuple[Any, ...], State] = {}
        self.standings: dict[Standing, Standing] = {}

    def state(self, body: Body) -> "State":
        if (state := self.states.get(rest := body[1:])) is None:
            self.grew()
            state = self.states.setdefault(rest, State(self, rest))
        return state


class State:
    """A body without what its tracks have taken. Equal ones of a sort are one object."""

    __slots__ = ("_changes", "leads", "rest", "sort", "standing", "view")

    def __init__(self, sort: Sort, rest: tuple[Any, ...]) -> None:
        self.sort, self.rest = sort, rest
        who, ruleset = edited(sort.who, {"body": Body((), *rest)}), sort.blank.ruleset
        self.view: View[Any] = _Glance(sort.blank, who)
        self._changes: dict[Hashable, tuple[Any, State]] = {}
        self.leads: dict[Any, tuple[Any, State]] = {}
        """Where it leads from a node, past all those in a row that ask only about it."""
        names = {each.name for each in who.body.conditions}
        felled = not names.isdisjoint(ruleset.felling)
        standing = Standing(
            up=not (felled or FLED in names),
            felled=felled,
            dead=who.dead,
            takes_turns=names.isdisjoint(ruleset.turnless),
            ties=has_ties(who, ruleset.sustaining),
        )
        self.standing = sort.standings.setdefault(standing, standing)

    def after(self, change: Callable[[Victim[Any]], Any]) -> tuple[Any, "State"]:
        """What a change gives, and the state that it leaves."""
        if (known := self._changes.get(change)) is None:
            victim: Victim[Any] = Victim(self.sort.blank, self.view.who)
            vars(victim).update(_OUT_OF_REACH)
            try:
                known = change(victim), self.sort.state(victim.body())
            except (_Tangled, Halt):
                known = TANGLED, self
            self._changes[change] = known
        return known


def _whole(who: "Seat | Seen") -> Combatant:
    body = tuple.__new__(Body, (who.taken, *who.state.rest))
    return edited(who.frame, {"body": body, "acted": who.acted})


class Seen(NamedTuple):
    """A seat as it was at some moment."""

    state: State
    taken: tuple[int, ...]
    frame: Combatant
    acted: bool
    seat: "Seat"

    @property
    def who(self) -> Combatant:
        return _whole(self)


class Seat:
    """One combatant in a fight. `who` is only put together when somebody asks for it."""

    __slots__ = ("_made", "acted", "draw", "frame", "has_kit", "id", "state", "table", "taken")
    draw: Callable[[], float]
    """Gives their next number from 0 to 1."""

    def __init__(self, table: Any, who: Combatant, state: State) -> None:
        self.table, self.id = table, who.id
        self.load(who, state)

    def load(self, who: Combatant, state: State) -> None:
        self.frame = who
        """Up to date, but for its `body` and `acted`."""
        self.state, self.taken, self.acted = state, who.body.taken, who.acted
        self.has_kit = bool(who.abilities or who.tallies)
        self._made = state, who, who

    @property
    def who(self) -> Combatant:
        state, frame, who = self._made
        if not (
            state is self.state
            and frame is self.frame
            and who.body.taken is self.taken
            and who.acted is self.acted
        ):
            self._made = self.state, self.frame, (who := _whole(self))
        return who

    def seen(self) -> Seen:
        return tuple.__new__(Seen, (self.state, self.taken, self.frame, self.acted, self))
