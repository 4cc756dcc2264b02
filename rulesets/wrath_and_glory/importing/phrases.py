"""What a stat block says in other ways than a label and a number. The text here is `plain`."""

import re
from collections.abc import Collection, Iterator

from rulesets.wrath_and_glory.importing.draft import THREAT_LETTERS
from rulesets.wrath_and_glory.importing.rows import Pair, armour_in
from rulesets.wrath_and_glory.importing.scanning import (
    LABEL,
    THREAT_ROW,
    VALUE,
    Token,
    any_of,
)
from rulesets.wrath_and_glory.importing.vocabulary import ABILITIES, LABELS, READ, title
from tracker.api import cite

_CELL_START = r"(?:^|(?<=[|;,\t•·/]))[ \t]{0,20}"
_CELL_END = r"(?= ?(?:[|;,.\t•·/]|$))"

_DETERMINATION = re.compile(
    rf"(?:{_CELL_START}|(?<=\. ))determination ?[:.-]?"
    rf"(?P<text>(?:(?!\n\s*(?:conviction|{'|'.join(ABILITIES)})\b|\n[^\n:]{{0,40}}:)[^|]){{0,300}})",
    re.MULTILINE,
)
POOL = re.compile(r"\brolls?\s+(\d+)\s?(?:d6?|dice)\b")
_TIER_ROW = re.compile(r"\btier\b(?:[\s|:/,-]{1,20}\d\b){2,9}")
_NAMED_ARMOUR = re.compile(
    rf"(?P<label>(?:{_CELL_START}|(?<=[\d)] ))(?:armou?r|ar)(?: rating)? ?(?:[:=-] ?|(?=\()))"
    r"(?P<text>(?=[^\W\d]|\()(?:\([^()\n]{0,80}\)|[^|;\t•·/\n(]){1,160})",
    re.MULTILINE,
)
_NEXT_STAT = re.compile(
    rf"(?:^|[ ,.]){any_of(word for word in LABELS if LABELS[word] != 'armour')} ?[:\d]"
)
_THREAT_IN_WORDS = re.compile(
    rf"{_CELL_START}(?:threat(?: level| type)?[ :=|\t]+|tier:? \d )"
    rf"(?:(?P<word>troop|elite|adversary|monstrous)(?:s| creature)?{_CELL_END}"
    rf"|(?P<letters>[tea]{{4,5}}){_CELL_END})",
    re.MULTILINE,
)
_LABEL_AND_WORDS = re.compile(
    rf"(?:{_CELL_START}|(?<=[\d):] ))(?P<label>{any_of((*LABELS, 'threat'))})"
    rf"(?: ?[:=] ?[^\s|]| ?\(\d|(?<=\w\w\w) [^\s|]{{1,20}}{_CELL_END})",
    re.MULTILINE,
)
_ARMOUR_MENTIONED = re.compile(r"\b(?:armou?r|ar)[ :(]{1,3}\d|\d ?ar\b")
_STARRED = re.compile(
    r"(?i)\*\d+ ?AR\b(?!\*)|\d\* ?AR\b|\b(?:AR|armou?r)[ :]*(?:\*\d+(?![\d*])|\d+\*)|\d ?AR\*"
    r"|\(\*\d+\)|\(\d+\*\)"
)
_EMPHASIS = re.compile(r"(?<![\w*])\*((?:[^\W\d]|\d+ ?AR(?=\*))[^*\n]{0,80}?)(?<! )\*", re.I)


def _line(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def determination(text: str) -> Iterator[Pair]:
    """The pool in `DETERMINATION: Spend 1 Ruin to roll 4d6`."""
    for ability in _DETERMINATION.finditer(text):
        if dice := POOL.search(ability["text"]):
            line = _line(text, ability.start())
            yield Pair("determination", Token(VALUE, dice[1], line))
            return


def without_phrases(text: str) -> str:
    """What is left, on the same lines, once all that is read here has been taken out."""

    def blank(phrase: re.Match[str]) -> str:
        return "|" + "\n" * phrase[0].count("\n")

    def blank_pool(phrase: re.Match[str]) -> str:
        pool = POOL.search(phrase["text"])
        end = phrase.start("text") - phrase.start() + pool.end() if pool else 0
        return "|" + "\n" * phrase[0].count("\n", 0, end) + phrase[0][end:] if pool else phrase[0]

    text = _THREAT_IN_WORDS.sub(blank, _DETERMINATION.sub(blank_pool, text))
    return THREAT_ROW.sub(blank, _TIER_ROW.sub(blank, text))


def without_armour_names(text: str) -> str:
    """Turn `Armour: Flak (3)` into `Armour: 3`, where the rating can be nothing else."""
    return _NAMED_ARMOUR.sub(_rating_alone, text)


def _rating_alone(phrase: re.Match[str]) -> str:
    words = _NEXT_STAT.split(phrase["text"])[0]
    bracketed = re.findall(r"\( ?\+?(\d{1,3}) ?\)", words)
    # "Mk 7" is a name, and not a rating.
    last = re.fullmatch(r"[^\d]*(?<!mk)(?<!mk\.)(?<!mark)(?<!type)[ :]\+?(\d\d?)[ .,]*", words)
    rating = armour_in(words) or (bracketed[0] if len(bracketed) == 1 else last and last[1])
    if not rating or words.count(")") > words.count("("):  # the end of Resilience's bracket
        return phrase[0]
    return f"{phrase['label']} {rating} {phrase['text'].removeprefix(words)}"


def is_invulnerable(lines: list[str], ratings: list[Token]) -> bool:
    """Whether a rating has its star, which is not to be taken for Markdown's emphasis."""
    for rating in ratings[:10]:
        text = "\n".join(lines[rating.line - 1 :][:5])
        line = text.partition("\n")[0]
        if line.count("(") > line.count(")"):
            line = " ".join(text[: text.find(")", len(line)) + 1].split())
        line = re.sub(r"\s", " ", line).replace("\\*", "*").replace("**", "")
        if _STARRED.search(_EMPHASIS.sub(r"\1", line)):
            return True
    return False


def threat_by_tier(text: str) -> dict[int, str]:
    """Read `Threat A E T T`, under its `Tier 1 2 3 4` if it has one, or `Threat: Elite`."""
    if named := _THREAT_IN_WORDS.search(text):
        letters = named["letters"] or named["word"][0]
        return {tier: THREAT_LETTERS[each] for tier, each in enumerate(letters, 1)}
    for row in THREAT_ROW.finditer(text):
        cells = re.findall(r"mc?|[tea-]", row[0].removeprefix("threat"))
        before = text[max(0, row.start() - 200) : row.start()]
        in_prose = re.match(r" [^\W\d]", text[row.end() : row.end() + 2]) or re.search(
            r"[^\W\d] $", before
        )
        if len(cells) == 1 and in_prose and ":" not in row[0]:  # "gives this Threat a bonus"
            continue
        heading = re.search(r"\btier\b((?:[\s|:/,-]+\d\b)+)[\s|:-]*$", before)
        tiers = [int(each) for each in re.findall(r"\d", heading[1])] if heading else []
        if len(tiers) < len(cells):
            tiers = [1, 2, 3, 4, 5]
        found = zip(tiers, cells, strict=False)
        if levels := {tier: THREAT_LETTERS[each] for tier, each in found if each != "-"}:
            return levels
    return {}


def unread(text: str, tokens: list[Token], found: Collection[str]) -> Iterator[tuple[int, str]]:
    """The line of each stat that the block names without a value, and a remark on it."""
    named = {each.text: each.line for each in reversed(tokens) if each.kind == LABEL and each.sure}
    for phrase in _LABEL_AND_WORDS.finditer(text):
        stat = LABELS.get(" ".join(phrase["label"].replace(".", "").split()), "threat")
        if stat not in named:
            named[stat] = _line(text, phrase.start("label"))
    if "resilience" not in found and (armour := _ARMOUR_MENTIONED.search(text)):
        named.setdefault("armour", _line(text, armour.start()))
    lines = text.split("\n")
    for stat, line in sorted(named.items(), key=lambda each: each[1]):
        if stat in (*READ, "threat") and stat not in found and stat != "tier":
            yield line, f"{title(stat)} could not be read from line {line}, {cite(lines[line - 1])}"
