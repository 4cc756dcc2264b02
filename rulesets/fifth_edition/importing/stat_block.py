"""Stat blocks as text or Markdown, also with the broken lines of a PDF."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, get_args

from rulesets.fifth_edition.importing.block import Block, modifier
from rulesets.fifth_edition.importing.features import Feature, Section
from rulesets.fifth_edition.importing.words import ABILITIES, ABILITY, SIZE, Keys, plain

_LABELS = {
    "ac": r"armou?r class|ac",
    "hp": r"hit points|hp",
    "initiative": "initiative",
    "speed": "speed",
    "saves": r"saving throws|saves",
    "skills": "skills?",
    "resist": r"(?:damage )?resist(?:ances?|ant)",
    "vulnerable": r"(?:damage )?vulnerab(?:ilities|ility|le)",
    "immune": r"(?:damage |condition )?immun(?:ities|ity|e)",
    "senses": "senses",
    "languages": "languages?",
    "cr": r"challenge(?: rating)?|cr",
    "other": r"gear|proficiency bonus|habitat|treasure",
}
_LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _LABELS.items()) + r")(?: ?:|\.? |$) ?", re.I
)
_RUN_IN = re.compile(
    r"(?<=[\d).,;|]) (?=(?:Initiative|Hit Points|HP|Speed|Challenge|CR):? [+-]?\d"
    r"|(?:Saving Throws|Skills|Senses|Languages|(?:Damage|Condition) [IRV]\w+):? |STR\b)"
)
_AC = re.compile(r"(?:armou?r class|ac) ?[:.]? ?(?:\d|$)", re.I)
_KIND = re.compile(rf"(?:{SIZE})\b", re.I)
_SECTION = re.compile(
    r"(?:special )?(trait|(?:bonus |re|legendary |mythic |lair )?action)s?:?(?: \(.*\))?", re.I
)
_ROLL = r"(?i:(?:Melee|Ranged)[a-z ]{0,30} Attack(?: Roll)?:|[a-z]+ Saving Throw:)"
_TITLE = (
    r"(?!DC )[A-Z][\w'/-]*,?"
    r"(?: (?:[A-Z\d][\w'/-]*,?|of|the|and|or|to|in|an?|with|from|on|for)){0,6}!?"
)
_BRACKETS = r"(?: ?\([^()]{1,120}\))?"
_ENTRY = re.compile(rf"({_TITLE}{_BRACKETS})\.(?: |$)")
_SURE_ENTRY = re.compile(
    rf"((?!Hit|Fail|Succ|Resp|Trig)\w[\w' /+-]{{0,40}}{_BRACKETS})[.:] (?={_ROLL})"
)
_NEXT_ATTACK = re.compile(rf"(?<=\.) (?={_TITLE}{_BRACKETS}\. (?:Melee|Ranged) )")
_BOLD = re.compile(r"(?:\*\*[*_]?|_\*\*|__)([^*_]{1,160}?)(?:\.[*_]{2,3}|[*_]{2,3}\.)")
_SPELLS = re.compile(r"\W{0,2}(?:at will|cantrips|\d/day|\d\w\w level)", re.I)
_SCORES = re.compile(rf"\b({ABILITY})(?:{'|'.join(each[3:] for each in ABILITIES.values())})?\b")


class _Line(NamedTuple):
    text: str
    heading: bool = False
    bold: str = ""
    """The name that Markdown gives to an entry."""
    apart: bool = False
    """An empty line is above it."""


def _lines(text: str) -> Iterator[_Line]:
    apart = True
    text = re.sub("(?<=[a-z])[-\u00ad‐] ?\r?\n(?=[a-z])", "\u00ad", text)
    text = re.sub("\u00ad(?=foot|level|radius|wide|long|high)", "-", text)
    for raw in text.splitlines():
        if not raw.strip():
            apart = True
            continue
        raw = re.sub(r"^[\s>]*(?:[-*+] (?!\d+ ?\)))?", "", raw[:20_000])
        bold = _BOLD.match(raw)
        parts = plain(raw.lstrip("#").replace("|", " ") if "{@" not in raw else raw).splitlines()
        parts = [each for part in parts for each in _NEXT_ATTACK.split(part)]
        parts = [each for each in parts if re.search(r"\w", each) and not each.startswith("{{")]
        for place, part in enumerate(parts):
            name = plain(bold[1]) if bold and not place else ""
            yield _Line(part, raw.startswith("#"), name, apart and not place)
        apart = not parts


def sources(text: str) -> list[tuple[str, Callable[[], Block]]]:
    """The first line of each block, and how to read it."""
    lines = list(_lines(text))
    starts, tops = list[int](), list[int]()
    for at, line in enumerate(lines):
        below = " ".join(each.text for each in lines[at : at + 6]) if _AC.match(line.text) else ""
        if re.search(r"\b(?:hit points|hp) ?[:.]? ?\d", below, re.I) or (
            below and any(_KIND.match(each.text) for each in lines[max(0, at - 2) : at])
        ):
            floor = starts[-1] + 1 if starts else 0
            kinds = [n for n in range(max(floor, at - 4), at) if _KIND.match(lines[n].text)]
            kinds = [n for n in kinds if n > floor and not lines[n].heading]
            above = [n for n in range(max(floor, at - 3), at) if not _LABEL.match(lines[n].text)]
            tops.append(kinds[-1] - 1 if kinds else above[-1] if above else at)
            starts.append(at)
    ends = [*tops[1:], len(lines)]
    return [
        (lines[top].text, partial(_block, lines[top:end], top < at))
        for top, at, end in zip(tops, starts, ends, strict=False)
    ]


def _block(lines: list[_Line], named: bool) -> Block:
    name = lines[0].text if named else ""
    block, scores, label = Block(name.title() if name.isupper() else name, {}), "", "kind"
    if rated := re.fullmatch(r"(.+?) \(?(?:CR|Challenge) ([\d/]+)\)?", block.name, re.I):
        block.name, block.lines["cr"] = rated[1], rated[2]
    body = len(lines)
    for at, line in enumerate(lines[named:], named):
        is_entry = line.bold or _SURE_ENTRY.match(line.text) or _ENTRY.match(line.text)
        is_label = _LABEL.match(line.text) and not _SURE_ENTRY.match(line.text)
        if _SECTION.fullmatch(line.text) or (is_entry and not is_label and "hp" in block.lines):
            body = at
            break
        for part in _RUN_IN.split(line.text):
            if found := _LABEL.match(part):
                label, part = str(found.lastgroup), part[found.end() :]
                part = "; " * bool(block.lines.get(label)) + part
            elif label != "saves" and re.match(r"(?:str|mod save|mod$)(?:ength)?\b", part, re.I):
                label = "scores"
            if label == "scores":
                scores += f" {part}"
            else:
                block.lines[label] = f"{block.lines.get(label, '')} {part[:2_000]}".strip()[:4_000]
    block.stats = _scores(scores[:2_000].lower(), block)
    _features(lines[body:], block)
    return block


def _scores(text: str, block: Block) -> Keys:
    """The table of scores: in rows or as one column, with each name by its numbers or above."""
    _, *parts = _SCORES.split(text)
    cells = [
        (name, re.findall(r"[+-]?\d+", re.sub(r"([+-]) ", r"\1", after)))
        for name, after in zip(parts[::2], parts[1::2], strict=True)
    ]
    rows: dict[str, list[str]] = {}
    waiting: list[str] = []
    for name, numbers in cells:
        waiting += [name] * (name not in waiting)
        if numbers and len(numbers) % len(waiting) == 0:
            each = len(numbers) // len(waiting)
            unsigned = [n for n in numbers if n.isdigit()]
            if len(waiting) > 1 and len(unsigned) == len(waiting) and each == 2:
                numbers, each = unsigned, 1
            rows |= {k: numbers[n * each : (n + 1) * each] for n, k in enumerate(waiting)}
        waiting = [] if numbers else waiting
    stats, saves = Keys(), []
    for name, (first, *more) in rows.items():
        if not (first.isdigit() or more):  # some books print only the modifier
            stats[name] = max(1, 10 + 2 * int(first))
        elif first.isdigit() and (not more or abs(int(more[0])) == abs(modifier(first))):
            stats[name] = int(first)
            saves += [f"{name} {more[1]}"] if more[1:] and not more[1].isdigit() else []
    if saves:
        block.lines.setdefault("saves", ", ".join(saves))
    return stats


def _features(lines: list[_Line], block: Block) -> None:
    section: Section = "trait"
    entries: list[tuple[Section, str, list[str]]] = []
    marked, closed, skipping = any(each.bold for each in lines), True, False
    for line, below in zip(lines, [*lines[1:], _Line("")], strict=False):
        if heading := _SECTION.fullmatch(line.text):
            named = heading[1].lower().replace("mythic", "legendary")
            section = next(each for each in get_args(Section) if each == named)
            closed, skipping = True, False
            entries.append((section, "", []))
            continue
        skipping = skipping or line.heading
        if skipping:
            continue
        ahead = f"{line.text} {below.text}"
        found = _SURE_ENTRY.match(ahead) if closed or line.apart or _ENTRY.match(ahead) else None
        if not found and not marked and (closed or line.apart):
            found = _ENTRY.match(ahead)
        name = line.bold or (found[1] if found else "")
        if name and not _SPELLS.match(name):
            entries.append((section, name, [line.text]))
        elif entries:
            entries[-1][2].append(line.text)
        listing_spells = bool(entries) and any(map(_SPELLS.match, entries[-1][2][-3:]))
        closed = listing_spells or (
            line.text.endswith((".", ".)", "!", ":")) and not re.search(r"\bft\.$", line.text)
        )
    for section, name, parts in entries:
        text = " ".join(parts)[len(name) :].lstrip(".: ")
        if text:
            block.features.append(Feature(section, name, text))
