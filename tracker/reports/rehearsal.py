"""A rehearsal's figures: as JSON, as rows for the screen, and as a printed table."""

import math
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from tracker.core.text import clean, listing, percent, plural
from tracker.odds.rehearsal.stage import Result
from tracker.odds.rehearsal.tally import VERDICTS, Tally
from tracker.play import initiative
from tracker.reports import rehearsed_fight
from tracker.state.encounter import PARTY, Combatant, Encounter
from tracker.state.view import View

_BLOCKS = " ▁▂▃▄▅▆▇█"
_HISTOGRAM_WIDTH = 24
_BAR = 20
_CAUSES = 4
_NONE = "–"


class Row(NamedTuple):
    kind: str
    """A verdict, heading, death, count, rounds, histogram, axis, combatant, harm."""
    label: str
    cells: list[str]
    """One for each result."""
    shares: Sequence[float] = ()
    """For each result, the chance that the row is about."""


def as_json(results: Sequence[Result]) -> dict[str, Any]:
    """The figures as things stand, and under `with` those after the change."""
    if results[0].plan.count:
        plain = next((each for each in results if not each.plan.change), None)
        return (_figures(plain) if plain else {}) | {"vary": [*map(_point, results)]}
    first, *changed = map(_figures, results)
    return first | {"with": changed[0]} if changed else first


def _point(result: Result) -> dict[str, Any]:
    assert result.plan.count
    tally = result.tally
    won, death = tally.share(tally.verdicts["won"]), tally.share(tally.deaths)
    return {"count": result.plan.count.number, "won": won, "death": death}


def _figures(result: Result) -> dict[str, Any]:
    tally = result.tally
    return {
        "fights": tally.fights,
        **{verdict: tally.share(tally.verdicts[verdict]) for verdict in VERDICTS},
        "rounds": tally.median_rounds,
        "combatants": {
            who.name: {
                "down": tally.share(tally.down[who.id]),
                "dead": tally.share(tally.dead[who.id]),
            }
            for who in result.start.combatants
        },
        **({"show": rehearsed_fight.told(result)} if result.plan.shows else {}),
    }


def tactics(results: Sequence[Result]) -> str:
    if any(map(_has_attacks, results)):
        return "Each makes their most harmful move, heals and spends pools. Nobody moves."
    if results[0].start.ruleset.attack is None:
        return "This game has no attacks, so these are the hazards alone."
    if _is_lost_already(results[0].start):
        return "Nobody of the party is up, so these are the hazards alone."
    return "There is nobody to fight, so these are the hazards alone."


def _is_lost_already(start: Encounter) -> bool:
    party = [View[Any](start, who) for who in start.combatants if who.side == PARTY]
    return bool(party) and all(each.down or each.who.fled for each in party)


def _has_attacks(result: Result) -> bool:
    return result.contested and result.start.ruleset.attack is not None


def remarks(results: Sequence[Result]) -> list[str]:
    found = []
    first, last = results[0], results[-1]
    if _has_attacks(first) and _lacks_initiative(last.start):
        found.append("They act in the list's order. To roll for it each time, add: with init")
    if first.harmless and _has_attacks(first):
        found.append(f"{listing(first.harmless)} can't hurt anyone.")
    more = [name for name in last.harmless if name not in first.harmless]
    if more and _has_attacks(last) and not last.plan.count:
        found.append(f"With the change, {listing(more)} can't hurt anyone.")
    if unplayed := [*{name: None for each in results for name in each.unplayed}]:
        found.append(f"It doesn't use {listing(unplayed, 'or', 12)}.")
    everyone = last.start.combatants
    if len(everyone) > 1 and not any(who.side == PARTY for who in everyone):
        found.append("Nobody is a pc. To make the party, type set NAMES pc.")
    return found


def _lacks_initiative(start: Encounter) -> bool:
    has_any = initiative.is_rolled_each_round(start) or any(w.initiative for w in start.combatants)
    return bool(start.ruleset.initiative) and not has_any


def extent(results: Sequence[Result]) -> str:
    """`1,000 fights of up to 20 rounds`, or how far it has got."""
    plan, played = results[0].plan, min(each.tally.fights for each in results)
    rounds = f"of up to {plural(plan.rounds, 'round')}"
    if plan.count:
        return f"{plural(sum(each.tally.fights for each in results), 'fight')} {rounds}"
    some = f"{played:,} of " if plan.fights and played < plan.fights else ""
    return f"{some}{plural(plan.fights or played, 'fight')} {rounds}"


def figure(tally: Tally, number: int) -> str:
    return f"{percent(tally.share(number)):>4} ±{math.ceil(100 * tally.margin(number)):<2}"


def _plot(results: Sequence[Result]) -> list[Row]:
    counts = [each.plan.count for each in results if each.plan.count]
    found = [Row("heading", counts[0].name, ["Won", "A death"])]
    for count, (tally, plan) in zip(counts, ((r.tally, r.plan) for r in results), strict=True):
        numbers = tally.verdicts["won"], tally.deaths
        label = f"{count.number}{'' if plan.change else ' (now)'}"
        cells = [figure(tally, each) for each in numbers]
        found.append(Row("count", label, cells, [*map(tally.share, numbers)]))
    return found


def rows(results: Sequence[Result], histogram_height: int = 1) -> list[Row]:
    """Each result must have a fight in it."""
    if results[0].plan.count:
        return _plot(results)
    tallies, found = [each.tally for each in results], []
    if change := results[-1].plan.change:
        found.append(Row("heading", "", ["As it stands", f"With {clean(change.order.first_line)}"]))
    for verdict in VERDICTS:
        numbers = [(tally, tally.verdicts[verdict]) for tally in tallies]
        if any(map(_has_attacks, results)) or any(number for _, number in numbers):
            cells = [figure(tally, n) for tally, n in numbers]
            shares = [tally.share(n) for tally, n in numbers]
            found.append(Row(verdict, verdict.capitalize(), cells, shares))
    if any(map(_has_attacks, results)):
        shares = [each.share(each.deaths) for each in tallies]
        found.append(Row("death", "A death", [figure(t, t.deaths) for t in tallies], shares))
    # Beside a fight, the hazards' rounds would pass for the length of one that is over already.
    fought = any(each.contested for each in results)
    lengths = [
        _NONE if fought and not each.contested else f"median {each.tally.median_rounds}"
        for each in results
    ]
    found.append(Row("rounds", "Rounds", lengths))
    if _NONE not in lengths:
        found += _histograms(tallies, histogram_height)
    casts = [{who.id for who in each.start.combatants} for each in results]
    found += (_fate(who, tallies, casts) for who in _followed(results))
    for pc, label in ((True, "Harm to pcs"), (False, "Harm to foes")):
        causes = [_causes(tally, pc) for tally in tallies]
        if any(causes):
            found.append(Row("harm", label, [each or "none" for each in causes]))
    return found


def _followed(results: Sequence[Result]) -> list[Combatant]:
    """The party's side, or everyone when there is no fight to follow."""
    everyone = {who.id: who for each in results for who in each.start.combatants}.values()
    if any(map(_has_attacks, results)):
        return [who for who in everyone if who.side == PARTY]
    return sorted(everyone, key=lambda who: not who.pc)


def _fate(who: Combatant, tallies: Sequence[Tally], casts: Sequence[set[str]]) -> Row:
    cells, shares = [], []
    for tally, cast in zip(tallies, casts, strict=True):
        down, dead = figure(tally, tally.down[who.id]), figure(tally, tally.dead[who.id])
        cells.append(f"down {down} dead {dead}".rstrip() if who.id in cast else _NONE)
        shares.append(tally.share(tally.down[who.id]))
    return Row("combatant", who.name, cells, shares)


def _causes(tally: Tally, pc: bool) -> str:
    harms = {name: points for (side, name), points in tally.harm.items() if side == pc}
    total = sum(harms.values())
    worst = sorted(harms.items(), key=lambda each: (-each[1], each[0]))
    if len(worst) > _CAUSES:
        worst[_CAUSES - 1 :] = [("others", sum(points for _, points in worst[_CAUSES - 1 :]))]
    return ", ".join(f"{name} {percent(points / total)}" for name, points in worst)


def _histograms(tallies: Sequence[Tally], height: int) -> list[Row]:
    """On one scale, so that they can be compared. Nothing if every fight is as long."""
    low = min(min(each.rounds) for each in tallies)
    span = max(max(each.rounds) for each in tallies) - low + 1
    if span == 1:
        return []
    step = math.ceil(span / _HISTOGRAM_WIDTH)
    starts = range(low, low + span, step)
    wide = min(3, _HISTOGRAM_WIDTH // len(starts))
    shares = [
        [tally.share(sum(tally.rounds[n] for n in range(at, at + step))) for at in starts]
        for tally in tallies
    ]
    most = max(map(max, shares))
    eighths = [[math.ceil(share / most * 8 * height) for share in each] for each in shares]
    found = [
        Row("histogram", "", [_slice(each, level, wide) for each in eighths])
        for level in reversed(range(height))
    ]
    if wide == 3:
        axis = "".join(f"{each:<3}" for each in starts).rstrip()
    else:
        axis = f"{low}" + f"{low + span - 1}".rjust(wide * len(starts) - len(str(low)))
    return [*found, Row("axis", "", [axis] * len(tallies))]


def _slice(eighths: Sequence[int], level: int, wide: int) -> str:
    blocks = (_BLOCKS[min(8, max(0, each - 8 * level))] for each in eighths)
    return "".join((each * min(2, wide)).ljust(wide) for each in blocks)


def as_table(results: Sequence[Result]) -> list[str]:
    lines: list[Sequence[str]] = []
    for row in rows(results):
        parts = [
            each.replace("%, ", "%\n").splitlines() if row.kind == "harm" else [each]
            for each in row.cells
        ]
        if row.kind == "count":
            bars = (("▰" * round(each * _BAR)).ljust(_BAR, "▱") for each in row.shares)
            parts = [[f"{cell} {bar}"] for cell, bar in zip(row.cells, bars, strict=True)]
        lines += zip_longest([row.label], *parts, fillvalue="")
    widths = [max(map(_width, column)) + 3 for column in zip(*lines, strict=True)]
    table = (
        "".join(cell + " " * (w - _width(cell)) for cell, w in zip(line, widths, strict=True))
        for line in lines
    )
    story = rehearsed_fight.told(results[-1])
    return [extent(results), *map(str.rstrip, table), tactics(results), *remarks(results), *story]


def _width(text: str) -> int:
    """The cells that it takes on a terminal."""
    letters = (each for each in text if not unicodedata.combining(each))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in letters)
