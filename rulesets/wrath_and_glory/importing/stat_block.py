"""A stat block, as copied from a PDF or a forum."""

import re

from rulesets.wrath_and_glory.importing import (
    abilities,
    attack_lines,
    block_abilities,
    immunities,
    leftovers,
    phrases,
    rows,
)
from rulesets.wrath_and_glory.importing.draft import Draft, Values, party_tier
from rulesets.wrath_and_glory.importing.scanning import LABEL, TAGS, plain, scan
from rulesets.wrath_and_glory.importing.vocabulary import ESSENTIAL, READ, SIZES, SKILLS, title
from tracker.api import ImportContext, Imported, Refusal, cite

LONGEST = 100_000

_MAY_BE_ABSENT = ("agility", "shock")
_POOLS = (*SKILLS, "conviction", "resolve", "determination", "default")


def read(text: str, context: ImportContext) -> Imported:
    if len(text) > LONGEST:
        raise Refusal(f"This is too long for a stat block: over {LONGEST:,} characters.")
    lines = text.splitlines()
    names = ((number, _name(line)) for number, line in enumerate(lines, 1))
    number, name = next((each for each in names if each[1]), (0, ""))
    if not name:
        raise Refusal("There is nothing in it.")
    draft = _draft([""] * number + lines[number:])
    if sum(each.kind == LABEL for each in scan(plain(name), number)) > 2:
        raise Refusal(f"The first line must be the name alone, not {cite(name)}.")
    if "toughness" not in draft.values:
        raise Refusal("No Toughness was found. A stat block has a name, then lines like T: 3.")
    draft.values["name"] = name
    combatant = draft.finish(context, party_tier(context), ("name", *ESSENTIAL))
    return Imported([combatant], [f"{name}: {each}" for each in dict.fromkeys(draft.remarks)])


def _name(line: str) -> str:
    """A line without the markup of a heading. Empty for a rule or a code fence."""
    name = " ".join(re.sub(TAGS, "", line).split())
    name = re.sub(r"^(?:```.*|[-=_*|:# ]+$|(?:> ?)*(?:#+ )?)", "", name).strip("| ")
    if wrapped := re.fullmatch(r"(\*{1,3}|_{1,3})(.+)\1", name):
        name = wrapped[2]
    return re.sub(r"(?i)^\**name\**:\** *", "", name).strip()


def _draft(lines: list[str]) -> Draft:
    remarks: list[str] = []
    text = _plain(lines, [])[1]
    tokens = scan(text, 1)
    pairs = [each for each in rows.pairs(tokens) if each.stat in READ]
    pairs += phrases.determination(text)
    values = _settled(pairs, remarks)
    if phrases.is_invulnerable(lines, [each.value for each in pairs if each.stat == "armour"]):
        values["invulnerable"] = True
    threat = phrases.threat_by_tier(text)
    found = {each.stat for each in pairs}
    unread = list(phrases.unread(text, tokens, found | {"threat"} if threat else found))
    remarks += (remark for _, remark in unread)
    if re.search(r"(?m)^ *keywords?\b.*\bpsyker\b", text):
        values["psyker"] = True
    if default := values.pop("default", None):
        values = dict.fromkeys(SKILLS, default) | values
    weapons, rest = attack_lines.read(lines, remarks)
    prose, rest = block_abilities.read(rest)
    immune, unused = _plain(attack_lines.without_the_unread(rest, remarks), remarks)
    if immune:
        values["immune"] = immune
    remarks += leftovers.remarks(lines, unused, pairs, dict(unread))
    draft = Draft(values, weapons, threat, remarks)
    abilities.add(draft, prose)
    return draft


def _plain(lines: list[str], remarks: list[str]) -> tuple[list[str], str]:
    """The immunities, and the rest as it is scanned."""
    return immunities.take(phrases.without_armour_names(plain("\n".join(lines))), remarks)


def _settled(pairs: list[rows.Pair], remarks: list[str]) -> Values:
    """One value for each stat, and a remark on each choice that had to be made."""
    values: Values = {}
    for stat, token, aside in sorted(pairs, key=lambda pair: not pair.value.sure):
        text = _without_unit(stat, token.text)
        where = f"line {token.line} gives {title(stat)} {cite(token.text)}"
        if (text == "-" and stat not in _MAY_BE_ABSENT) or (
            stat == "tier" and not text.isdecimal()
        ):
            if token.sure and stat not in ("armour", "corruption", "mob"):
                remarks.append(f"{where}, so it has its default")
            continue
        if stat == "mob" and text in ("0", "1"):  # one of a kind is no mob
            continue
        if stat in ("wounds", "shock") and re.fullmatch(r"\d+ ?/ ?\d+", text):
            text = text.partition("/")[2].strip()
            remarks.append(f"{where}, of which only the maximum was read")
        if re.search(r"\((?!\s*passive)[^)]*\d", aside) and token.sure:
            remarks.append(f"{where}, and the {cite(aside)} after it was not read")
        if values.setdefault(stat, text) == text or not token.sure:
            continue
        if stat == "toughness":
            raise Refusal(f"After Toughness {values[stat]}, {where}. Import one block at a time.")
        remarks.append(f"{where} as well. The first, {values[stat]}, was kept")
    return values


def _without_unit(stat: str, text: str) -> str:
    if stat in _POOLS:
        return re.sub(r"(?<=\d)d6?$", "", text)
    if stat == "speed":
        return re.sub(r"(?<=\d)m$", "", text)
    return SIZES.get(text, text) if stat == "size" else text
