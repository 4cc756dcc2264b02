"""A stat block's attacks: a name, and then fields between slashes, which may wrap."""

import re
import unicodedata
from collections import deque

from rulesets.wrath_and_glory.importing import traits
from rulesets.wrath_and_glory.importing.draft import Values
from rulesets.wrath_and_glory.importing.scanning import MARKS, ONE_DASH, any_of
from rulesets.wrath_and_glory.importing.vocabulary import ABILITIES, LABELS
from tracker.api import cite

_LONGEST_LINE = 500
_LONGEST_REACH = 5
"""In metres. Anything with a single range beyond it is unlikely to be meant for melee."""


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_ED = r"\d{1,4}(?:d\d{1,2}(?: ?\+ ?\d(?= ?ED))?)?"
_DAMAGE = _pattern(
    r"(?:damage:? )?(?<![\w-])(?P<strength>\(?S\)? ?\+ ?)?(?P<base>\d{1,9})"
    rf"(?: ?\+ ?(?P<ed>{_ED})(?P<unit> ?ED)?\b|(?= ?/ ?(?:AP|range|salvo|-\d+ ?AP)))"
)
_AP = (
    _pattern(r"\bAP:? ?(?:[-+]? ?(\d{1,9})\b|-(?! ?\d))"),
    _pattern(r"(?:- ?)?\b(\d{1,9}) ?AP\b"),
)
_METRES = r"\d{1,4} ?m?\b"
_THREE_RANGES = _pattern(rf"(?:\brange:? ?)?\b{_METRES}(?: ?[-/] ?{_METRES}){{2}}")
_ONE_RANGE = _pattern(
    r"\b(?:range:? ?(?:thrown )?|thrown:? ?)\(?(?:(?:S|strength) ?[x×] ?)?(\d{1,4}|melee|-) ?m?\)?"
)
_SALVO = _pattern(r"\bsalvo[:,]? ?(?:(\d{1,9})\b|-)")
_FIELD = r"(?:(?:AP|range|salvo|thrown)[:,]? ?(?:[-+\d(]|$|S ?[x×]|melee|thrown)|-? ?\d+ ?AP\b)"

_HEADINGS = r"(?:actions?|attacks?|weapons?|melee|ranged)"
_ABILITY = _pattern(rf"({'|'.join(ABILITIES)}|determination) ?: ?")
_START = _pattern(
    rf"(?P<heading>{_HEADINGS} ?: ?)?(?P<name>(?:\([^()]*\)|[^:()])*?)"
    r"(?P<colon> ?: ?| - | / | |^|(?<=: ))"
    rf"(?P<fields>(?:damage:? )?(?:\(?S\)? ?\+ ?)?\d+ ?(?:\+ ?\d|/ ?{_FIELD}).*|(?<=: ){_FIELD}.*)"
)
_STAT = _pattern(rf"{any_of(LABELS)}(?: ?[:=\d]|$| {any_of(LABELS)})")
_ENDS_A_CLAUSE = _pattern(
    r"\b(?:takes?|suffers?|deals?|dealing|inflicts?|causes?|gains?|does|for|to|by|with|is|of|an?)$"
)
_DANGLING = _pattern(
    r"(?:[/,+]|(?<!salvo )(?<!AP )-|\b(?:range|salvo|thrown|rapid|warp|inflicts?|(?<!\d )AP))$"
)
_LIKE_AN_ATTACK = _pattern(rf"\d ?ED\b(?: ?/|.*\b{_FIELD})")
_CONTINUES = _pattern(r"[/,(+]|- ?\d|ED\b|AP ?(?:[/,]|$)")


def read(lines: list[str], remarks: list[str]) -> tuple[list[Values], list[str]]:
    """The weapons, and what is left of each line."""
    numbered = [(n, piece) for n, line in enumerate(lines) for piece in pieces_of(line)]
    pieces, taken = deque(piece for _, piece in numbered), set[int]()
    weapons = []
    while pieces:
        first = len(numbered) - len(pieces)
        text = _with_its_name(pieces.popleft(), pieces)
        if start := _start(text):
            name = start["name"].strip(" -/") or "Attack"
            fields, *sentences = re.split(
                r"\.(?: |$)", _unwrapped(start["fields"], pieces), maxsplit=1
            )
            weapon, unapplied = _weapon(fields)
            weapons.append({"name": name} | weapon)
            if rest := "".join(sentences):
                if _start(rest):
                    pieces.appendleft(rest)
                else:
                    unapplied.append(f"not applied: {cite(rest)}")
            remarks += [f"{cite(name)}: {each}" for each in unapplied]
        else:
            continue
        taken.update(range(first, len(numbered) - len(pieces)))
    left = dict.fromkeys((numbered[place][0] for place in taken), "")
    for place, (number, piece) in enumerate(numbered):
        if number in left and place not in taken:
            left[number] += f"{piece} | "
    return weapons, [left.get(number, line) for number, line in enumerate(lines)]


def without_the_unread(lines: list[str], remarks: list[str]) -> list[str]:
    """The lines without those that look like an attack even so, which each get a remark."""
    unread = {line for line in lines if any(map(_LIKE_AN_ATTACK.search, pieces_of(line)))}
    remarks += (f"no attack could be read from {cite(e.strip())}" for e in lines if e in unread)
    return ["" if line in unread else line for line in lines]


def is_a_stat(text: str) -> bool:
    return bool(_STAT.match(text))


def pieces_of(line: str, longest: int = _LONGEST_LINE) -> list[str]:
    """A line without its markup, parted where a table's cell or an ability starts."""
    line = unicodedata.normalize("NFKC", MARKS.sub(" ", line)).translate(ONE_DASH)
    cells = re.split(rf"(?i)[|\t•·]|(?<=[.;] )(?={_ABILITY.pattern.replace('(', '(?:')})", line)
    spaced = (" ".join(each.split())[:longest].replace(" :", ":") for each in cells)
    return [re.sub(r"^[-+] ?(?=[^\W\d])", "", each) for each in spaced if each]


def _start(text: str) -> re.Match[str] | None:
    """Where this is an attack, and not a stat or a sentence that has damage in it."""
    start = _START.fullmatch(text)
    damage = start and _DAMAGE.search(start["fields"])
    if not start or not damage:
        return None
    name, after = start["name"].strip(), start["fields"][damage.end() :].strip()
    if name.lower() in (*LABELS, *ABILITIES[1:]) or not (name or start["heading"]):
        return None
    if ":" in start["colon"]:
        return start if damage["unit"] or after.startswith("/") or start["heading"] else None
    sentence = len(name.split()) > 6 or _ENDS_A_CLAUSE.search(name) or _STAT.match(name)
    if re.search(rf"(?i)\b{_FIELD}", name):  # the wrapped end of another attack
        return None
    is_fields = re.match(rf"(?i)[/,]|{_FIELD}", after) or (damage["unit"] and not after)
    return start if is_fields and not sentence else None


def _with_its_name(text: str, pieces: deque[str]) -> str:
    """Join an attack that wraps before its damage is complete."""
    if _start(text) or text.endswith(".") or _STAT.match(text) or len(text.split()) > 8:
        return text
    joined = text
    for count in range(min(3, len(pieces))):
        piece = pieces[count]
        # Only after "ACTION:" can the words on two lines be told to be one name.
        in_name = re.fullmatch(r"(?i)action:[^:]*", joined) and not _ABILITY.match(piece)
        if not in_name and not re.match(rf"(?i)[\d+/]|ED\b|{_FIELD}", piece):
            break
        joined = f"{joined} {piece}"
        if _start(joined):
            for _ in range(count + 1):
                pieces.popleft()
            return joined
    return text


def _unwrapped(fields: str, pieces: deque[str]) -> str:
    while pieces and not fields.endswith(".") and len(fields) < _LONGEST_LINE:
        piece = pieces[0]
        if _ABILITY.match(piece) or _STAT.match(piece):
            break
        is_field = re.match(rf"(?i){_FIELD}|-? ?\d+ ?[-/]", piece)
        if not is_field and not _CONTINUES.match(piece) and (":" in piece or _start(piece)):
            break
        rated = traits.written(re.split("[/,]", fields)[-1].strip())
        wants_rating = rated.key and not rated.rating and re.match(r"\d\d?\b", piece)
        unclosed = fields.count("(") > fields.count(")")
        if _DANGLING.search(fields) or _CONTINUES.match(piece) or unclosed or wants_rating:
            fields += f" {pieces.popleft()}"
        elif is_field or any(traits.written(each).key for each in _parted(piece)):
            fields += f" / {pieces.popleft()}"
        else:
            break
    return fields


def _parted(text: str) -> list[str]:
    """The parts between slashes and commas that are not in brackets."""
    parts = re.findall(r"(?:\([^()]*(?:\([^()]*\)[^()]*)?\)|[^/,;])+", text)
    return [each.strip() for each in parts if each.strip(" -").lower() not in ("", "or")]


def _weapon(text: str) -> tuple[Values, list[str]]:
    """The keys of `arm` for an attack's fields, and remarks on them."""

    def take(pattern: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal text
        if found := pattern.search(text):
            text = f"{text[: found.start()]},{text[found.end() :]}"
        return found

    damage, ap = take(_DAMAGE), take(_AP[0]) or take(_AP[1])
    three_ranges, one_range, salvo = take(_THREE_RANGES), take(_ONE_RANGE), take(_SALVO)
    thrown_too = take(_ONE_RANGE)
    listed = [traits.written(re.sub(r"(?i)^traits?:? ", "", each)) for each in _parted(text)]
    far = one_range and one_range[1].isdecimal() and int(one_range[1]) > _LONGEST_REACH
    has_salvo = salvo and (salvo[1] or far)  # "Salvo -" also fills a melee weapon's empty column
    ranged = bool(three_ranges or has_salvo or any(e.key in traits.RANGED_ONLY for e in listed))

    values: Values = {}
    if damage:
        base, ed = int(damage["base"]), (damage["ed"] or "0").replace(" ", "").lower()
        values["damage"] = f"s+{base}" if damage["strength"] else base
        values["ed"] = int(ed) if ed.isdecimal() else ed
    values["ap"] = int(ap[1] or 0) if ap else 0
    if ranged:
        values["ranged"] = True
    if salvo and int(salvo[1] or 0):
        values["salvo"] = int(salvo[1])
    keys, unapplied = traits.weapon_keys(listed, ranged)
    remarks = [f"not applied: {each}" for each in unapplied]
    if one_range and far and not ranged and not thrown_too:
        remarks.append(f"it has {one_range[0].strip()} and no Salvo, so it was read as melee")
    return values | keys, remarks
