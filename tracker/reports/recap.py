"""The fight as Markdown, for campaign notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tracker.core.clock import elapsed
from tracker.core.text import clean
from tracker.reports import describe, players
from tracker.state.encounter import Encounter
from tracker.state.log import Entry, Log
from tracker.state.view import View

_IN_ADDRESS = r"(?:(?!%%)[^\s<>|`\\()\[\]\"“”])"
_MARKUP = re.compile(
    rf"(?P<address>(?<![<\w])https?://(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*+\))+(?<![.,;:!?'’]))"
    r"|[\\`*\[\]<>|#~$^]|&(?=#?\w+;)"
    r"|(?<![^\W_])_|_(?![^\W_])"  # inside a word, an underscore is only an underscore
    r"|%%+|==+"  # Obsidian's comments and highlights
)


def as_text(text: object) -> str:
    """Text that stays text, in a table cell or at the start of a list item."""
    escaped = _MARKUP.sub(_disarmed, clean(str(text)))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)


def _disarmed(found: re.Match[str]) -> str:
    # A backslash would become part of a web address. In angle brackets it needs none.
    if found["address"]:
        return f"<{found[0]}>"
    return "".join(f"\\{each}" for each in found[0])


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    cells = [headings, ["---"] * len(headings), *([as_text(cell) for cell in row] for row in rows)]
    return [f"| {' | '.join(row)} |" for row in cells]


def _document(
    title: str, summary: str, encounter: Encounter, ending: list[str], log: list[Entry]
) -> str:
    when = f"Round {encounter.round}, {elapsed(encounter.seconds)} from the start"
    lines = [f"# {as_text(title)}", "", f"{as_text(encounter.ruleset.name)}. {when}.", ""]
    lines += [as_text(f"{summary}."), ""] if summary else []
    lines += ["## How everyone ended", "", *ending, "", "## Turning points", ""]
    lines += [
        f"- **{describe.moment(each.round, each.seconds)}:** {as_text(each)}"
        for each in log
        if each.tone == "news"
    ] or ["None."]
    lines += ["", "## Log"]
    return "\n".join([*lines, *_log(log)]) + "\n"


def _log(log: list[Entry]) -> Iterator[str]:
    """The entries under their moments. The rolls of a `wait` go under the line that closes it."""
    moment, rolls = "", []
    for entry in log:
        now = describe.moment(entry.round, entry.seconds)
        if entry.folded:
            rolls.append(f"- **{now}:** {as_text(entry)}")
            continue
        if now != moment:
            moment = now
            yield from ("", f"### {moment}", "")
        yield f"- {as_text(entry)}"
        if entry.ends_a_wait:
            yield from (f"  {each}" for each in rolls)
            rolls.clear()
    if rolls:  # the log was edited, and their wait has no end
        yield from ("", *rolls)


def _without_set_up(log: Log) -> Iterator[Entry]:
    """Set-up is what the GM entered, and no rule did, before any turn or time was played."""
    opening = next(iter(log), None)
    for entry in log:
        if opening and (entry[:2] != opening[:2] or (entry.tone == "turn" and entry.who)):
            opening = None
        if not opening or entry.tone or entry.public or entry.brief:
            yield entry


def for_gm(encounter: Encounter, log: Log, summary: str = "", title: str = "") -> str:
    rows = []
    for who in encounter.combatants:
        victim: View[Any] = View(encounter, who)
        state = [describe.tracks(victim), describe.conditions(victim).values()]
        hazards = "; ".join(describe.status(victim, each) for each in victim.hazards)
        name = f"{who.name} (hidden)" if who.hidden else who.name
        rows.append([name, *map(", ".join, state), hazards, who.note])
    ending = _table(["Name", "Harm", "Conditions", "Hazards", "Note"], rows)
    return _document(title or encounter.name, summary, encounter, ending, [*_without_set_up(log)])


def for_players(encounter: Encounter, log: Log, summary: str = "") -> str:
    rows = (
        [
            each.name,
            each.word or ", ".join(map(str, each.gauges)),
            ", ".join(each.conditions),
            ", ".join(each.hazards),
        ]
        for each in players.combatants(encounter)
    )
    ending = _table(["Name", "Harm", "Conditions", "Hazards"], rows)
    # The encounter's name is the GM's, and may give something away.
    return _document("The fight", summary, encounter, ending, list(players.entries(encounter, log)))
