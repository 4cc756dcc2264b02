"""Random tables as they are printed or exported: Markdown, or CSV. The first column is ranges."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any, Literal

from tracker.core.errors import Refusal
from tracker.core.text import cite, clean
from tracker.rules.tables import RANGE_WORD, ends_of

Rows = list[list[str]]

_RULE = re.compile(r"[\s|:-]+")
_HEADING = re.compile(r"#+ +(.*?)[ #]*|\*\*(.+)\*\*")
_MOST_OTHER_LINES = 3


def _is_range(cells: list[str]) -> bool:
    return bool(re.fullmatch(RANGE_WORD, cells[0]))


def from_csv(text: str, name: str) -> list[dict[str, Any]]:
    """The separator is the one that follows the ranges."""
    found = re.findall(rf'(?m)^ *"?{RANGE_WORD} *"? *([,;\t])', text)
    separator = max(",;\t", key=found.count)
    try:
        read = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        rows = [cells for row in read if any(cells := [clean(each) for each in row])]
        rows = [cells for cells in rows if not cells[0].startswith("```")]
    except csv.Error as error:
        raise Refusal(f"It can't be read as CSV ({error}).") from None
    if not any(map(_is_range, rows)):
        raise Refusal("No row starts with a result or a range, such as 4 or 1-3. Put those first.")
    return [_table(name, rows)]


def _of_ranges(rows: Rows) -> bool:
    return sum(map(_is_range, rows)) > 1


def share_of(text: str) -> Literal["", "some", "all"]:
    """How much of a Markdown text is random tables."""
    kinds = {_of_ranges(rows) for _, rows in _blocks(text, "")} if "|" in text else set()
    if True not in kinds:
        return ""
    lines = (line.strip() for line in text.splitlines())
    others = sum(bool(line) and "|" not in line and not _HEADING.fullmatch(line) for line in lines)
    return "all" if kinds == {True} and others <= _MOST_OTHER_LINES else "some"


def from_markdown(text: str, name: str) -> list[dict[str, Any]]:
    """Each is named by the heading above it."""
    tables = [(title, rows) for title, rows in _blocks(text, name) if _of_ranges(rows)]
    titles = [title for title, _ in tables]
    numbered = (
        f"{title} {titles[: place + 1].count(title)}" if titles.count(title) > 1 else title
        for place, title in enumerate(titles)
    )
    return [_table(title, rows) for title, (_, rows) in zip(numbered, tables, strict=True)]


def _blocks(text: str, title: str) -> Iterator[tuple[str, Rows]]:
    rows: Rows = []
    for line in filter(None, map(clean, [*text.splitlines(), "."])):
        if "|" in line and not _RULE.fullmatch(line):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            rows.append([each.replace("\\|", "|").strip(" *`") for each in cells])
        elif "|" not in line:
            if rows:
                yield title, rows
            rows, heading = [], _HEADING.fullmatch(line)
            title = (heading[1] or heading[2]) if heading else title


def _table(name: str, rows: Rows) -> dict[str, Any]:
    first = next(place for place, cells in enumerate(rows) if _is_range(cells))
    # What follows the dice's own heading is a row, though its range can't be read.
    above = [len(cells) > 1 and _is_dice(cells[0].lower()) for cells in rows[:first]]
    if above[-2:] == [True, False]:
        first -= 1
    header = [each.lower() for each in rows[first - 1]] if first else [""]
    # A second column that is called Effect is what the row says.
    commands = header.index("effect", 2) if "effect" in header[2:] else None
    if _is_dice(header[0]) and header[0] in header[1:]:
        raise Refusal(f"{name} has two columns of ranges. Put its rows one under another.")
    read = []
    for cells in rows[first:]:
        if not _is_range(cells):
            raise Refusal(
                f"{cite(cells[0])} is no result or range, such as 4 or 1-3. If a spreadsheet has "
                "made it a date, format the column as text."
            )
        effect = "".join(cells[commands : commands + 1]) if commands else ""
        text = ": ".join(each for n, each in enumerate(cells) if each and n not in (0, commands))
        read.append({"range": cells[0], "text": text} | ({"effect": effect} if effect else {}))
    dice = header[0].replace("%", "100") if _is_dice(header[0]) else _dice_for(read, name)
    return {"name": name, "dice": dice, "rows": read}


def _is_dice(text: str) -> bool:
    return bool(re.fullmatch(r"\d*d(\d+|%)([+-]\d+)?", text))


def _dice_for(rows: list[dict[str, str]], name: str) -> str:
    ends = [ends_of(each["range"].removesuffix("+")) for each in rows]
    low, high = min(each[0] for each in ends), max(each[1] for each in ends)
    if (low, high) == (11, 66):
        return "d66"
    if not low or high % low or high == low or any("+" in each["range"] for each in rows):
        raise Refusal(f"The dice for {name} aren't plain. Head the first column with them, as 2d6.")
    return f"{low}d{high // low}"
