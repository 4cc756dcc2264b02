"""Three versions of a table made one: the file as it was, the file as it is, and the play.

It knows no key's meaning, only what tells the entries of a list apart, so any key merges.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from contextlib import suppress
from typing import Any, NamedTuple

from tracker.core.clock import parse_duration
from tracker.core.errors import Refusal
from tracker.core.text import cite, fold, listing

Table = dict[str, Any]
Trail = tuple[str, ...]
"""What the GM calls the things that lead to a value, such as a combatant and then a key."""
_Row = tuple[int | None, int | None, int | None]
"""An entry's place in each of the three lists."""

_GO_WITHOUT_SAYING = ("combatants", "hazards", "conditions", "weapons")


class Clash(NamedTuple):
    """A value that the file and the play have both changed."""

    what: str
    in_file: str
    in_play: str


def label(entry: object) -> str:
    """Empty for a value that has no name, and so can only be told by its place."""
    if isinstance(entry, dict):
        return str(next((entry[k] for k in ("name", "label", "kind") if k in entry), ""))
    return entry if isinstance(entry, str) else ""


def _shown(value: object) -> str:
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name} {_shown(each)}" for name, each in value.items())
    if isinstance(value, list):
        return listing(map(_shown, value)) or "none"
    return cite(value) if isinstance(value, str) and not value.isalnum() else str(value)


def _is_named(*lists: object) -> bool:
    return all(each is None or (isinstance(each, list) and all(map(label, each))) for each in lists)


def _delay(entry: object) -> int:
    with suppress(Refusal):
        return parse_duration(entry["in"]) if isinstance(entry, dict) and "in" in entry else 0
    return 0


def _identity(entry: Any) -> Hashable:
    """A place's copy of a hazard is not the combatant's own one of that kind."""
    marks = ("kind", "scene", "from-zone") if isinstance(entry, dict) else ()
    return fold(label(entry)), *(entry.get(each) for each in marks if each in entry)


def _paired(old: list[Any], new: list[Any], elapsed: int | None) -> dict[int, int]:
    """Which entry of a later list each one of an earlier list has become.

    `elapsed` is the time that play has taken, or None if the later list is the edited file's.
    """
    pairs: dict[int, int] = {}

    def pair_by(of_old: Callable[[int], Hashable], of_new: Callable[[int], Hashable]) -> None:
        free, taken = defaultdict(list), set(pairs.values())
        for place in (n for n in range(len(new)) if n not in taken):
            free[of_new(place)].append(place)
        # Of the stages of a hazard that have begun, the latest is the one that runs.
        for place in sorted(set(range(len(old))) - pairs.keys(), key=lambda n: -_delay(old[n])):
            if (key := of_old(place)) is not None and free[key]:
                pairs[place] = free[key].pop(0)

    def id_of(entry: Any) -> Hashable:
        has_name = isinstance(entry, dict) and "name" in entry and "kind" not in entry
        return entry.get("id", fold(entry["name"])) if has_name and "until" not in entry else None

    def unnamed(entry: Any) -> Hashable:
        rest = {k: v for k, v in entry.items() if k != "name"} if id_of(entry) else None
        return repr(sorted(rest.items())) if rest else None

    pair_by(lambda n: repr(old[n]), lambda n: repr(new[n]))
    pair_by(lambda n: id_of(old[n]), lambda n: id_of(new[n]))
    pair_by(
        lambda n: (_identity(old[n]), max(0, _delay(old[n]) - (elapsed or 0))),
        lambda n: (_identity(new[n]), _delay(new[n])),
    )
    if elapsed is None:
        pair_by(lambda n: _identity(old[n]), lambda n: _identity(new[n]))
        pair_by(lambda n: unnamed(old[n]), lambda n: unnamed(new[n]))  # a rename
    return pairs


class Merger:
    """None stands for a key or an entry that is not there."""

    def __init__(
        self, elapsed: int, stays: Collection[str], settled: Callable[[Any], object]
    ) -> None:
        """`stays` names the clashes in which the play wins. `settled` gives an entry without
        what mere time does to it, which is no reason to keep one that the file has lost.
        """
        self._elapsed, self._stays, self._settled = elapsed, stays, settled
        self.changes: list[str] = []
        self.clashes: list[Clash] = []

    def merged(self, old: Any, new: Any, play: Any, trail: Trail = ()) -> Any:
        if new in (old, play):
            return play
        values = (old, new, play)
        if all(each is None or isinstance(each, dict) for each in values):
            return self._table(old or {}, new or {}, play or {}, trail) or None
        if _is_named(*values):
            return self._list(old or [], new or [], play or [], trail) or None
        if play != old and self._play_wins(trail, _shown(new), _shown(play)):
            return play
        change = f"is now {_shown(new)}" if play is None else f"{_shown(play)} → {_shown(new)}"
        self._tell(trail, "is cleared" if new is None else change)
        return new

    def _tell(self, trail: Trail, change: str) -> None:
        self.changes.append(f"{': '.join(trail)} {change}")

    def _play_wins(self, trail: Trail, in_file: str, in_play: str) -> bool:
        what = ": ".join(trail)
        twins = sum(each.what.partition(" #")[0] == what for each in self.clashes)
        self.clashes.append(
            clash := Clash(f"{what} #{twins + 1}" if twins else what, in_file, in_play)
        )
        if clash.what in self._stays:
            self._tell(trail, f"stays as played ({in_play}), against the file ({in_file})")
        return clash.what in self._stays

    def _table(self, old: Table, new: Table, play: Table, trail: Trail) -> Table:
        merged = {
            name: self.merged(old.get(name), new.get(name), play.get(name), (*trail, name))
            for name in (*play, *(each for each in (*new, *old) if each not in play))
            if name != "id"
        }
        return {k: v for k, v in (merged | {"id": play.get("id")}).items() if v is not None}

    def _entry(self, old: Any, new: Any, play: Any, section: Trail) -> Any:
        name = label(next(each for each in (play, new, old) if each is not None))
        trail = (*section[:-1], name) if section[-1] in _GO_WITHOUT_SAYING else (*section, name)
        if new == old:
            return play
        if new is None and play is not None:
            played = self._settled(play) != self._settled(old)
            if played and self._play_wins(trail, "removed", "changed"):
                return play
            self._tell(trail, "is removed")
            return None
        if new is not None and play is None:
            if old is not None and self._play_wins(trail, "changed", "gone"):
                return None
            self._tell(trail, "is added")
            return new
        if isinstance(new, str) or isinstance(play, str):  # a word is short for a table
            if isinstance(new, str) and isinstance(play, str):
                return new
            old, new, play = ({"name": x} if isinstance(x, str) else x for x in (old, new, play))
        return self.merged({"name": old} if isinstance(old, str) else old, new, play, trail)

    def _list(self, old: list[Any], new: list[Any], play: list[Any], trail: Trail) -> list[Any]:
        to_new, to_play = _paired(old, new, None), _paired(old, play, self._elapsed)
        rows = [(n, to_new.get(n), to_play.get(n)) for n in range(len(old))]
        added = sorted(set(range(len(new))) - {*to_new.values()})
        others = sorted(set(range(len(play))) - {*to_play.values()})
        twins = _paired([new[n] for n in added], [play[n] for n in others], 0)
        every: list[_Row] = [
            *rows,
            *((None, n, others[twins[k]] if k in twins else None) for k, n in enumerate(added)),
            *((None, None, n) for k, n in enumerate(others) if k not in twins.values()),
        ]
        places = [n for _, n in sorted(to_new.items())]
        reordered = places != sorted(places)
        if reordered:
            self._tell(trail, "are in a new order")
        lead, follow = (1, 2) if reordered else (2, 1)
        merged = []
        for row in _in_order(every, lead, follow):
            versions = (
                None if n is None else each[n]
                for each, n in zip((old, new, play), row, strict=True)
            )
            first, second, third = versions
            merged.append(self._entry(first, second, third, trail))
        return [each for each in merged if each is not None]


def _in_order(rows: list[_Row], lead: int, follow: int) -> list[_Row]:
    """In the order of one version. What only the other has comes after what it follows there."""
    places: dict[_Row, tuple[int, int]] = {}
    last = -1
    for row in sorted((r for r in rows if r[follow] is not None), key=lambda r: r[follow] or 0):
        if (place := row[lead]) is None:
            places[row] = last, 1 + (row[follow] or 0)
        else:
            last = place
    places |= {row: (place, 0) for row in rows if (place := row[lead]) is not None}
    return sorted(places, key=places.__getitem__)
