"""What a traced rule gets for a combatant or the encounter. Each look at one is a question."""

from functools import partial
from typing import Any, NamedTuple

from tracker.odds.recall.seats import Seat
from tracker.odds.recall.tracing import Place, Trace, Untraceable, present
from tracker.state.encounter import Combatant


class _Path(NamedTuple):
    place: Place
    is_who: bool

    def real(self, seat: Seat) -> Any:
        table = seat.table
        if not self.is_who:
            return table.encounter
        return (table.began if self.place is None else table.parties[self.place]).who


class _Listed(tuple[Any, ...]):
    """A list, as an answer."""


def _attribute(given: tuple[_Path, str], seat: Seat) -> Any:
    path, name = given
    value = getattr(path.real(seat), name)
    return _Listed(value) if type(value) is list else value


def _field(given: tuple[Place, str], seat: Seat) -> Any:
    """Of a combatant, without putting them together."""
    place, name = given
    seen = seat.table.began if place is None else seat.table.parties[place]
    return seen.acted if name == "acted" else getattr(seen.frame, name)


def _call(call: tuple[_Path, str, Any, Any], seat: Seat) -> Any:
    path, name, given, named = call
    arguments = [each.real(seat) if type(each) is _Path else each for each in given]
    value = getattr(path.real(seat), name)(*arguments, **dict(named))
    return _Listed(value) if type(value) is list else value


def _thawed(answer: Any) -> Any:
    return list(answer) if type(answer) is _Listed else answer


class StandIn:
    """It stands for whoever has its place now, so a strike that keeps one sees each attack."""

    def __init__(self, place: Place, kind: type, *, is_who: bool) -> None:
        self._path, self._kind = _Path(place, is_who), kind

    def __getattr__(self, name: str) -> Any:
        if type(present.trace) is Trace and (name[0] == "_" or name == "combatants"):
            raise Untraceable
        if callable(getattr(self._kind, name, None)):
            return partial(self._method, name)
        if self._path.is_who and name in Combatant._fields and name != "body":
            return present.trace.ask(_field, (self._path.place, name))
        return _thawed(present.trace.ask(_attribute, (self._path, name)))

    def _method(self, name: str, /, *given: Any, **named: Any) -> Any:
        paths = tuple([each._path if type(each) is StandIn else each for each in given])
        return _thawed(present.trace.ask(_call, (self._path, name, paths, tuple(named.items()))))

    def _whole(self) -> Any:
        if type(present.trace) is Trace:
            raise Untraceable
        return self._path.real(present.trace.seat)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._kind

    def __eq__(self, other: object) -> bool:
        return bool(self._whole() == other)

    def __hash__(self) -> int:
        return hash(self._whole())

    def __iter__(self) -> Any:
        return iter(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())
