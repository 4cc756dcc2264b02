"""The Test in an ability's prose, where nothing about it is in doubt. The text is in lower case."""

import re

from rulesets.wrath_and_glory.importing.draft import Values
from rulesets.wrath_and_glory.importing.scanning import any_of
from rulesets.wrath_and_glory.importing.traits import CONDITIONS, WITH_LEVEL
from rulesets.wrath_and_glory.testing import TESTS

_FRIGHTS = ("fear", "terror")
_STAT = rf"(?P<stat>{any_of(each.replace('-', ' ') for each in (*TESTS, *_FRIGHTS))})"
_LINKED = r"(?: ?\([a-z]{1,12}\))?"
_DN = r"dn:? ?(?P<dn>[1-9]\d?)"
_TESTS = (
    re.compile(rf"\(?\b{_DN}\)? {_STAT}{_LINKED} tests?\b"),
    re.compile(rf"\b{_STAT}{_LINKED} tests?,? (?:\(|(?:at|with|against) (?:a )?)?{_DN}\b\)?"),
    re.compile(rf"\b{_STAT} \({_DN}\) tests?\b"),
    re.compile(r"\bcauses (?P<stat>fear|terror) \((?:dn ?)?(?P<dn>[1-9]\d?)\)"),
)

_OTHERS = (
    r"(?:any(?:one|body)?|all|each|every(?:one|body)?|those|enem(?:y|ies)|characters?|creatures?"
    r"|(?:the |an? |one |that )?(?:target|victim|attacker|enemy|foe|opponent)s?)\b"
)
_TAKE = r"(?:immediately |then |first )?(?:make|pass|take|roll|succeed (?:on|at|in))(?: an?)?"
_ASKED = re.compile(
    rf"(?:(?:^|[,:;] |\band |\bthen ){_OTHERS}"
    r"(?:(?!\b(?:and|then) (?:it|this|the threat)\b)[^,:;])*"
    rf" (?:must|ha(?:s|ve) to|needs? to)|\bforc(?:es?|ing) {_OTHERS}[^,:;]* to) {_TAKE} $"
)
_ON_FAILING = re.compile(
    r"(?:(?:on (?:a )?fail(?:ure|ed test)?|if (?:they|it|the target) fails?"
    r"|if (?:the test is )?failed),? (?:they|it|the targets?)?"
    r"|(?:those|any(?:one)?|targets) (?:who|that) fails?) ?"
)
_AMOUNT = r"[1-9]\d?(?:d[36](?: ?\+ ?[1-9]\d?)?)?|d[36]"
_HARM = re.compile(
    rf"(?:(?:suffers?|takes?|receives?) )?(?P<amount>{_AMOUNT}) "
    r"(?P<harm>mortal wounds?|wounds?|shock)(?: damage)?"
)
_CONDITION = re.compile(
    r"(?:(?:be|becomes?|is|are|falls?|gains?|suffers?(?: from)?|starts?) )?(?:knocked |set |the )?"
    rf"(?P<name>{any_of((*CONDITIONS, 'on fire'))})(?: ?\((?P<level>[1-9])\))?(?: condition)?"
    r"(?: for (?P<rounds>[1-9]|one|a) rounds?"
    r"| until the (?P<until>start|end) of (?:their|its) next turn)?"
)
_MORE_RULES = re.compile(
    r"\d|\b(?:fail|pass(?:es|ed)?\b|succe|instead|otherwise|half|halve|unless|except|complication"
    rf"|shift|bonus|penalt|dn\b|wound|shock|damage|immune|lasts?\b|until|{any_of(CONDITIONS)})"
)
_DOUBT = re.compile(r"\b(?:rolls? (?:an? |\d*d\d)|on a \d|not\b|never|no longer|would\b)")


def read(text: str) -> Values:
    """`test`, `dn` and `effect`, or nothing."""
    found = next(filter(None, (each.search(text) for each in _TESTS)), None)
    if not found or len(re.findall(r"\bdn\b|\bdn\d", text)) > 1:
        return {}
    before, after = text[: found.start()], text[found.end() :]
    opening, stat = re.split(r"[.!?] ", before)[-1], found["stat"].replace(" ", "-")
    rest, *later = re.split(r"[.!](?: |$)", after)
    is_bare = stat in _FRIGHTS and re.fullmatch(r"(?:(?:this|the) threat |it )?", opening)
    if not (is_bare or _ASKED.search(opening)) or _DOUBT.search(before):
        return {}
    if stat in _FRIGHTS:
        stat, effect = "resolve", "" if rest.strip() else f"{stat} failed"
    elif rest.strip():
        effect = _effect(parts[1]) if (parts := re.fullmatch(r",? or (?:else )?(.+)", rest)) else ""
    else:
        failing = _ON_FAILING.match(later[0]) if later else None
        effect = _effect(later.pop(0)[failing.end() :]) if failing else ""
    if not effect or any(map(_MORE_RULES.search, later)):
        return {}
    return {"test": stat, "dn": int(found["dn"]), "effect": effect}


def _effect(text: str) -> str:
    """The commands for `suffer 1d3 Shock and be knocked Prone`. One unknown part voids them all."""
    amounts: dict[str, str] = {}
    conditions, timed = [], []
    for part in re.split(r",? and |, ", text.strip()):
        if (harm := _HARM.fullmatch(part)) and harm["harm"][0] not in amounts:
            amounts[harm["harm"][0]] = re.sub("^d", "1d", harm["amount"].replace(" ", ""))
        elif given := _CONDITION.fullmatch(part):
            name, level = "-".join(given["name"].split()), given["level"]
            if (level and name not in WITH_LEVEL) or (given["until"] and name in _HAZARDS):
                return ""
            rounds = given["rounds"] and (given["rounds"] if given["rounds"].isdecimal() else "1")
            lasts = f" for={rounds}" if rounds else given["until"] and f" until={given['until']}"
            conditions.append(f"cond +{name}{f'={level}' if level else ''}{lasts or ''}")
            timed.append(bool(lasts))
        else:
            return ""
    if timed[-1:] == [True] and not all(timed):  # the time may or may not be for them all
        return ""
    hit = " ".join(amount + letter for letter, amount in amounts.items())
    return "; ".join([f"hit {hit}"] * bool(hit) + conditions)


_HAZARDS = ("on-fire", "bleeding")
