"""Styled text as plain tuples. It is never parsed as markup, so users' text stays text."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from rich import cells
from rich.cells import set_cell_size
from textual import content

MUTED = "$foreground 65%"
DIM = "$foreground 54%"
FAINT = "$foreground 42%"
STRONG = "bold"
ACCENT = "$text-primary"
COOL = "$text-secondary"
GOOD = "$text-success"
CAUTION = "$text-warning"
BAD = "$text-error"
ALARM = "bold $text-error"
CHOSEN = "on $primary 22%"
CHIP = "on $panel"
MAIN_BUTTON = "bold reverse $text-primary"

GLUE = "\N{BRAILLE PATTERN BLANK}"
"""Holds words together, and is drawn as a space. Textual would wrap at a no-break space."""

cell_len = lru_cache(maxsize=4096)(cells.cell_len)
"""A repaint measures the same few texts thousands of times."""

Action = Callable[[], object]


class Span(NamedTuple):
    text: str
    style: str = ""
    action: Action | None = None
    """What a click on it does."""


Line = list[Span]


def refused(why: object, style: str = ALARM) -> Span:
    return Span(f"✗ {why}", style)


def width_of(line: Iterable[Span]) -> int:
    return sum([cell_len(each.text) for each in line])


def cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def _as_content(line: Line) -> content.Content:
    """Each piece has its place in the line for a style, by which `_as_line` finds it again."""
    ends = list(accumulate((len(each.text) for each in line), initial=0))
    pieces = [content.Span(*edges, str(n)) for n, edges in enumerate(pairwise(ends))]
    return content.Content("".join(each.text for each in line), pieces, strip_control_codes=False)


def _as_line(part: content.Content, whole: Line) -> Line:
    return [whole[int(str(n))]._replace(text=part.plain[start:end]) for start, end, n in part.spans]


def clipped(line: Line, width: int) -> Line:
    """A line cut to a width, with the styles and actions of what is left."""
    return _as_line(_as_content(line).truncate(max(0, width), ellipsis=True), line)


def padded(line: Line, width: int) -> Line:
    return [*line, Span(" " * (width - width_of(line)))]


def restyled(line: Line, style: str = "", action: Action | None = None) -> Line:
    """A line with a background behind its own styles, and an action where it has none."""
    return [Span(text, f"{own} {style}".strip(), act or action) for text, own, act in line]


def legible(line: Line) -> Line:
    """A line for a highlighted background, on which faint words would be lost."""
    return [
        each._replace(style=MUTED) if each.style == FAINT and re.search(r"\w", each.text) else each
        for each in line
    ]


def wrap(line: Line, width: int) -> list[Line]:
    """Break a line at spaces."""
    if width_of(line) <= width:
        return [line]
    return [_as_line(each, line) for each in _as_content(line).wrap(max(2, width))]


def hanging(line: Line, width: int, indent: int = 2) -> list[Line]:
    """A line wrapped so that its start stands out at the left."""
    if width_of(line) <= width:
        return [line]
    lines = wrap(line, width - indent)
    return [lines[0], *([Span(" " * indent), *each] for each in lines[1:])]


def flow(items: Iterable[Line], width: int, joint: str = " · ") -> list[Line]:
    """Items side by side, each moving whole to the next line if it doesn't fit."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of(lines[-1]) + len(joint) + width_of(item) <= width:
            lines[-1] += [Span(joint, FAINT), *item]
        else:
            lines += wrap(list(item), width)
    return lines


def beside(*columns: tuple[list[Line], int]) -> list[Line]:
    """Columns of lines, each with its width, joined into rows."""
    height = max(len(lines) for lines, _ in columns)
    return [
        [
            span
            for lines, width in columns
            for span in padded(lines[row] if row < len(lines) else [], width)
        ]
        for row in range(height)
    ]


def at_most(lines: list[Line], most: int, width: int) -> list[Line]:
    """The first lines, ending in an ellipsis if there were more."""
    if len(lines) <= most:
        return lines
    last = lines[most - 1]
    text = "".join(each.text for each in last).rstrip()
    return [*lines[: most - 1], [Span(cut(f"{text} …", width), last[0].style if last else "")]]


def page(lines: list[Line], top: int, height: int, more: Action) -> list[Line]:
    """The lines from `top` on, of which the last says so if there are more."""
    if len(lines) <= top + height:
        return lines[top:]
    return [*lines[top : top + height - 1], [Span("▼ more: PgDn", FAINT, more)]]


def bar(taken: int, most: int, width: int, *, counts_down: bool = False) -> Line:
    """A bar of what is taken, or of what is left. It is only empty or full at the very ends."""
    share = taken / most if most else 1
    filled = width if share >= 1 else min(width - 1, max(bool(taken), round(share * width)))
    style = BAD if share > 0.74 else CAUTION
    if counts_down:
        filled, style = width - filled, style if share >= 0.5 else GOOD
    return [Span("▰" * filled, style), Span("▱" * (width - filled), FAINT)]
