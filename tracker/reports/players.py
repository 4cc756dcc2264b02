"""What the players may see: on their phones, in `watch` and in their recap.

It is built up from an allow-list, never by taking secrets out.
"""

from collections.abc import Iterable, Reversible, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from tracker.core.text import aside
from tracker.play import turns
from tracker.play.playback import Playback
from tracker.play.roller import Request, TableDice
from tracker.reports import describe, moves, players_log
from tracker.reports.campaign import between_fights
from tracker.rules.stats import DEAD
from tracker.rules.verbs.shelter import Shelter
from tracker.state import counters
from tracker.state.encounter import Combatant, Encounter
from tracker.state.log import Entry
from tracker.state.view import View

LOG_ENTRIES = 80
_OUTCOME_ENTRIES = 6


class Gauge(NamedTuple):
    label: str
    taken: int
    most: int | None
    counts_down: bool = False
    harm: bool = True

    def __str__(self) -> str:
        if self.most is None:
            return f"{self.label} {self.taken}"
        shown = self.most - self.taken if self.counts_down else self.taken
        return f"{self.label} {shown}/{self.most}"


class Seen(NamedTuple):
    """One combatant. A pc has gauges, and anyone else a word."""

    name: str
    gauges: list[Gauge]
    word: str
    conditions: list[str]
    hazards: list[str]
    pc: bool
    acted: bool


class Sheet(NamedTuple):
    """What a player sees of their own character, beyond what the table does."""

    pools: dict[str, int]
    conditions: dict[str, str]
    """Each with its level and time left, and what it does."""
    hazards: list[str]
    """Each with its countdowns."""
    gear: list[str]
    """The shelters that they carry."""


class Awaited(NamedTuple):
    """A roll that a pc is asked for."""

    name: str
    prompt: str
    request: Request
    """For answering it. This is the GM's, and no part of it is to be shown."""


class Thrown(NamedTuple):
    """A roll that a pc has made."""

    name: str
    about: str
    label: str
    faces: Sequence[int]
    dice: list[str]
    """What each die is called."""
    passed: bool | None
    report: str


class Board(NamedTuple):
    """The fight, as the whole table sees it."""

    round: int
    seconds: int
    turn: str | None
    pools: dict[str, int]
    combatants: list[Seen]
    awaited: list[Awaited]
    log: list[Entry]
    """The latest entries, newest first."""
    next: str | None = None
    """Whom the game would give the next turn, if there were only those in sight."""
    time: str = ""
    """The day and time, between fights."""


def board(playback: Playback) -> Board:
    encounter = playback.encounter
    newest_first = chain(reversed(playback.so_far), reversed(playback.history.now.log))
    acting = encounter.find(encounter.turn)
    shared = [kind for kind in encounter.ruleset.pools if not kind.personal]
    return Board(
        encounter.round,
        encounter.seconds,
        acting.name if acting and not acting.hidden else None,
        {kind.label: encounter.pool(kind) for kind in (*shared, *encounter.tallies) if kind.public},
        combatants(encounter),
        awaited(playback),
        list(islice(players_log.told(encounter, newest_first), LOG_ENTRIES)),
        _next(encounter),
        between_fights(encounter),
    )


def awaited(playback: Playback) -> list[Awaited]:
    names = {each.id: each.name for each in characters(playback.encounter)}
    return [
        Awaited(names[each.who.id], _prompt(playback.encounter, each), each)
        for each in playback.waiting
        if each.who.id in names and _is_own(each)
    ]


def _is_own(request: Request) -> bool:
    """A rewrite may have hidden them in the past that the roll belongs to."""
    return request.roll.own and request.who.pc and not (request.secret or request.who.hidden)


def own_rolls(dice: Sequence[TableDice]) -> list[Request]:
    """Those that a player would have thrown, and may know of. Only `thrown` shows them."""
    return [each for order in dice for each in order.made if _is_own(each)]


def thrown(encounter: Encounter, rolls: Iterable[Request]) -> list[Thrown]:
    names = {each.id: each.name for each in characters(encounter)}
    return [
        Thrown(
            names[each.who.id],
            _prompt(encounter, each).partition(": ")[0],
            each.roll.label,
            each.faces,
            each.roll.die_names(),
            each.passed,
            each.told_report,
        )
        for each in rolls
        if each.who.id in names and _is_own(each)
    ]


def _prompt(encounter: Encounter, request: Request) -> str:
    """With their own weapon, and the others in it who were in sight and still are."""
    if (line := request.line) is None:
        return request.told
    attacker = line.attacker.id if line.attacker and not line.attacker.hidden else ""
    targets = tuple(each.id for each in line.targets if not each.hidden)
    text = request.told.replace(": ", f"{aside(line.means, ' with {}')}: ", 1)
    entry = Entry(0, 0, text, attacker=attacker, targets=targets)
    return players_log.with_names(entry, players_log.in_the_open(encounter))


def in_sight(encounter: Encounter) -> list[Combatant]:
    return [each for each in encounter.combatants if not each.hidden]


def _next(encounter: Encounter) -> str | None:
    """It is the same whether someone hidden has the turn, or nobody has."""
    if not any(w.acted or w.initiative or w.id == encounter.turn for w in in_sight(encounter)):
        return None
    views = (_outward(encounter, each) for each in in_sight(encounter) if not each.acted)
    id = turns.who_is_next(encounter, (each.who for each in views if each.can_use_a_turn))
    return who.name if (who := encounter.find(id)) else None


def may_go_next(encounter: Encounter, who: Combatant) -> bool:
    """In a game with no initiative roll, the players choose their order."""
    waits = not (who.acted or who.id == encounter.turn)
    return waits and not encounter.ruleset.initiative and _outward(encounter, who).can_use_a_turn


def may_combine(
    encounter: Encounter, who: Combatant, move: moves.Move, modifiers: Sequence[str], targets: int
) -> bool:
    return moves.is_accepted(move, _outward(encounter, who), modifiers, targets)


def characters(encounter: Encounter) -> list[Combatant]:
    """Those whom a player may take a seat as."""
    return [each for each in encounter.combatants if each.pc and not each.hidden]


def combatants(encounter: Encounter) -> list[Seen]:
    return [_seen(_outward(encounter, each)) for each in in_sight(encounter)]


def sheet(encounter: Encounter, who: Combatant) -> Sheet:
    """The sheet of one of the `characters`."""
    view = _outward(encounter, who)
    kinds, shown = encounter.ruleset.condition_kinds, describe.conditions(view)
    conditions = {
        shown[name]: kinds[name].help if name in kinds else "" for name in _conditions(view)
    }
    pools = {kind.label: who.pool(kind) for kind in encounter.ruleset.pools if kind.personal}
    pools |= {kind.label: who.pool(kind) for kind in counters.tallies(view) if kind.public}
    hazards = [describe.status(view, h) for h in view.hazards if not isinstance(h, Shelter)]
    gear = [h for h in view.hazards if isinstance(h, Shelter) and not (h.from_zone or h.scene)]
    # What gear is against could be a secret hazard.
    return Sheet(pools, conditions, hazards, [(h.called or h.heading()) + h.timing() for h in gear])


def moves_of(encounter: Encounter, who: Combatant) -> list[moves.Move]:
    """The weapons, abilities, Tests and own actions of one of the `characters`."""
    return moves.moves(_outward(encounter, who))


def entries(encounter: Encounter, log: Reversible[Entry]) -> list[Entry]:
    """The players' log, oldest first."""
    return list(players_log.told(encounter, reversed(log)))[::-1]


def outcome(playback: Playback, who: Combatant) -> list[Entry]:
    """What the latest step has done to one of the `characters`, and its turning points."""
    history, step = playback.history, playback.so_far
    if not history.pending and history.at:
        _, step = history.now.log.since(history.steps[history.at - 1].log)
    entries = players_log.told(playback.encounter, reversed(step))
    theirs = (each for each in entries if each.name == who.name or each.tone == "news")
    return list(islice(theirs, _OUTCOME_ENTRIES))[::-1]


def _outward(encounter: Encounter, who: Combatant) -> View[Any]:
    """A combatant with only the conditions and hazards that show."""
    body = who.body._replace(
        conditions=tuple(c for c in who.body.conditions if c.name == DEAD or not c.secret),
        hazards=tuple(
            h for h in who.body.hazards if not (h.starts_in or h.paused or h.kept_secret)
        ),
    )
    return View(encounter, who._replace(body=body))


def _seen(view: View[Any]) -> Seen:
    who = view.who
    conditions = [
        f"{name} {view.level(name)}" if view.level(name) > 1 else name for name in _conditions(view)
    ]
    hazards = [each.name for each in view.hazards if not isinstance(each, Shelter)]
    if not who.pc:
        return Seen(who.name, [], _word(view), conditions, hazards, False, who.acted)
    tracks = describe.shown_tracks(view)
    gauges = [Gauge(t.label, view.taken(t), view.maximum(t), t.counts_down, t.harm) for t in tracks]
    return Seen(who.name, gauges, "", conditions, hazards, True, who.acted)


def _conditions(view: View[Any]) -> list[str]:
    if view.dead:
        return [DEAD]
    # One that is derived from a threat's numbers says again, or more exactly, what its word does.
    return [name for name in view.condition_names() if view.pc or view.has(name)]


def _word(view: View[Any]) -> str:
    """How a threat looks, by the fullest of its main tracks."""
    if view.down:
        return "down"
    main = [each for each in view.tracks if each.column is not None and view.taken(each)]
    if not main and not any(view.who.body.lost):
        return "unhurt"
    shares = [view.taken(each) / most for each in main if (most := view.maximum(each))]
    worst = max(shares, default=0.5)  # harm that no maximum measures is just "hurt"
    return "scratched" if worst < 0.25 else "hurt" if worst < 0.75 else "nearly down"
