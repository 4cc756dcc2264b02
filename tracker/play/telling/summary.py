"""Boiling a `wait` down to a line for each combatant and hazard."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tracker.core.text import listing, plural
from tracker.play.table import Table
from tracker.play.telling.lines import Line, changes_in_words
from tracker.state.log import Entry, Tone

_LEFT_AS_THEY_ARE = 2

LeftOut = dict[tuple[str, str], Counter[str]]
"""How many ticks and Tests `thin` has dropped, for each combatant and hazard."""


def _with_lines(table: Table) -> Iterator[tuple[Entry, Line | None]]:
    return ((entry, table.lines.get(place)) for place, entry in enumerate(table.entries))


def thin(table: Table, left_out: LeftOut) -> None:
    """In the middle of a long wait, drop the quiet ticks that its summary would only count."""
    entries, ticks, seen = list[Entry](), {}, Counter[tuple[str, str]]()
    at_once = Counter((e.who, line.cause, e.seconds) for e, line in _with_lines(table) if line)
    for entry, line in _with_lines(table):
        if line:
            seen[group := (entry.who, line.cause)] += 1
            alone = at_once[*group, entry.seconds] == 1
            if line.cause and alone and not line.eventful and seen[group] > _LEFT_AS_THEY_ARE + 1:
                tests = sum(each is not None for each in line.verdicts)
                left_out.setdefault(group, Counter()).update(times=1, tests=tests)
                continue
            ticks[len(entries)] = line
        entries.append(entry)
    table.entries, table.lines = entries, ticks


def summarise(table: Table, left_out: LeftOut) -> None:
    """Where a hazard logged more than twice: drop its quiet ticks, fold the rest, and sum up."""
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for place, line in table.lines.items():
        if line.cause:
            groups[table.entries[place].who, line.cause].append(place)
    long = {k: places for k, places in groups.items() if _times(table, places) > _LEFT_AS_THEY_ARE}
    summed = {place for places in long.values() for place in places}

    # The end of a condition means little when its beginning is folded away.
    passing = {
        (id, f"no longer {name}")
        for (id, _), places in long.items()
        for place in places
        for name in table.lines[place].gained
    }
    repeats = Counter((each.who, each.text) for each in table.entries)
    to_come, entries = repeats.copy(), []
    for place, entry in enumerate(table.entries):
        to_come[said := (entry.who, entry.text)] -= 1
        if place in summed:
            if table.lines[place].eventful:
                entries.append(entry._replace(folded=True))
        elif said in passing or (
            entry.tone != "news" and repeats[said] > _LEFT_AS_THEY_ARE and to_come[said]
        ):
            entries.append(entry._replace(folded=True))
        else:
            entries.append(entry)

    rows = {id: row for row, id in enumerate(table.combatants)}
    present = (group for group in long.items() if group[0][0] in rows)
    for (id, cause), places in sorted(present, key=lambda group: rows[group[0][0]]):
        entries.append(_summary(table, id, places, left_out.get((id, cause), Counter())))
    table.entries, table.lines = entries, {}


def _times(table: Table, places: list[int]) -> int:
    """A tick and the effect that follows from it are one time."""
    return len({table.entries[place].seconds for place in places})


def name_those_out(table: Table) -> None:
    """Hours can pass with nobody noticing that someone has never come round."""
    views = (table.view(id) for id, who in table.combatants.items() if not (who.dead or who.fled))
    if table.logs and (out := [each.who.name for each in views if each.senseless]):
        can = any(each.verb == "wake" for each in table.encounter.ruleset.actions)
        hint = ". wake brings someone round" if can else ""
        table.log(f"Still out cold: {listing(out, most=6)}{hint}", "warning")


def _summary(table: Table, id: str, places: list[int], more: Counter[str]) -> Entry:
    lines = [table.lines[place] for place in places]
    who, cause = table.combatants[id], lines[0].cause
    tests = [each for line in lines for each in line.verdicts if each is not None]
    failed = tests.count(False)
    made = plural(len(tests) + more["tests"], "Test")
    tally = f"{made}, {f'{failed:,}' if failed else 'none'} failed"
    changes = changes_in_words(lines)
    view = table.view(id)
    gained = [name for line in lines for name in line.gained if view.has(name)]
    gained += [f"no longer {name}" for line in lines for name in line.cleared if not view.has(name)]
    counted = tally if tests else f"{_times(table, places) + more['times']:,} times"
    text = f"{cause}: {', '.join([counted, *changes, *dict.fromkeys(gained)])}"
    secret = any(line.secret or line.names_a_secret for line in lines)
    tone: Tone = "harm" if any(line.harmful for line in lines) else ""
    entry = table.entry(text, tone, who, who.pc and bool(changes or not secret))
    return (
        entry._replace(told=f"In that time: {', '.join(changes)}")
        if secret and entry.public
        else entry
    )
