"""Abilities, read from their prose. What is plain is automated, and all of it is kept as a note."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulesets.wrath_and_glory.importing import attack_lines, immunities, phrases, plain_tests
from rulesets.wrath_and_glory.importing.draft import Draft, Values
from rulesets.wrath_and_glory.importing.scanning import plain
from rulesets.wrath_and_glory.importing.vocabulary import ABILITIES
from tracker.api import clean

DETERMINATION = "determination"
KINDS = (*ABILITIES, DETERMINATION)

_LONGEST_READ = 3_000
"""Past this many characters a text is hardly plain, and is only a note."""
_WHEN = {"battlecry": "start", "reaction": "hurt", "annihilation": "death"}
_KIND = re.compile(rf"(?i)({'|'.join(KINDS)}|battle cry)(?: action)?s? ?(?::|$) ?")
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBER = rf"([1-9]\d?|{'|'.join(_NUMBERS)})"
_SPENDING = re.compile(r"\b(?:spend|spent|pay|cost)\w*\b[^.]{0,30}?\bruin\b|\bruin (?:cost|spent)")
_COST = re.compile(rf"\bspend(?:s|ing)? {_NUMBER} (?:points? of )?ruin\b(?: points?)?(.{{0,12}})")
_NEGATION = re.compile(r"\b(?:not|no|never|cannot|without|instead of)\b|n['’]t\b")
_PROVISO = re.compile(r"\b(?:while|when|if|unless|until|only|from|once|allies|ally)\b")
_AGAINST_MORTAL = re.compile(
    r"\b(?:against|including|soak|negate|stop|on|applies to|apply to) (?:\w+ ){0,3}?mortal wounds\b"
)
_PERSONAL_RUIN = re.compile(
    rf"(?:\b(?:has|have|with) |\(|^){_NUMBER} (?:points? of )?personal ruin"
)
_DAMAGE = re.compile(r"\d ?(?:\+ ?\d|/)")
_ONLY_A_POOL = re.compile(r"(?:spend 1 ruin to )?(?:roll )?\d+ ?(?:d6?|dice)?\.?")


class Prose(NamedTuple):
    """An ability as its source has it."""

    name: str
    text: str
    kind: str = ""
    keys: Values | None = None
    """What the source says of it outside the text."""


def with_its_kind(name: str, kind: str = "") -> tuple[str, str]:
    """The name and the kind in `Battlecry: Howl`."""
    if found := _KIND.match(name):
        name, kind = name[found.end() :], found[1].lower().replace(" ", "")
    elif kind not in KINDS:
        kind = DETERMINATION if name.lower().endswith(f" {DETERMINATION}") else ""
    return name.strip() or kind.capitalize(), kind


def add(draft: Draft, found: Iterable[Prose]) -> None:
    """Give a draft its abilities, and the stats and weapons that they hold."""
    for name, text, kind, keys in found:
        name = name or "Ability"
        words = " ".join(plain(clean(text)).split()) if len(text) <= _LONGEST_READ else ""
        ability = {"name": name, "note": text or name} | (keys or {})
        if kind == DETERMINATION:
            kept = bool(words or text) and not _ONLY_A_POOL.fullmatch(words)
            automated = _determination(draft, words) and kept  # a pool alone is only a stat
        else:
            is_free = (
                _DAMAGE.search(words) and kind in ("", "action") and not _SPENDING.search(words)
            )
            weapons, kept = _attacks(name, text, draft.remarks) if is_free else ([], True)
            draft.weapons += weapons
            ability |= _keys(kind, words)
            is_passive = not (kind or keys or _SPENDING.search(words))
            changed = is_passive and _passive(draft, f"{plain(name)}. {words}")
            automated = bool(changed or weapons or keys or "effect" in ability)
        if kept:
            draft.abilities.append(ability)
        if kept or automated:
            (draft.automated if automated else draft.noted).append(name)


def _number(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def _sentences(words: str) -> list[str]:
    return re.split(r"(?<=[.!?;]) ", words)


def _keys(kind: str, words: str) -> Values:
    keys: Values = {"when": _WHEN[kind]} if kind in _WHEN else {}
    if _SPENDING.search(words):
        if not (cost := _cost(words)):
            return keys  # nor is it plain what the Ruin buys
        keys["cost"] = f"{cost}ruin"
    return keys | plain_tests.read(words)


def _cost(words: str) -> int:
    """The Ruin that it always costs, and 0 if that is in doubt."""
    spending = [(n, each) for n, each in enumerate(_sentences(words)) if _SPENDING.search(each)]
    (place, sentence), found = spending[0], _COST.search(words)
    if not found or len(_SPENDING.findall(words)) > 1 or not (spent := _COST.search(sentence)):
        return 0
    before = sentence[: spent.start()]
    is_extra = re.search(r"\b(?:also|additional|extra|further)\b", sentence) or (
        place and re.search(r"\b(?:may|can|if)\b", before)
    )
    varies = re.match(r" (?:per|for (?:each|every)|each|or)\b", found[2])
    is_afterwards = re.search(r"\bdn\b", words[: found.start()])
    return (
        0 if is_extra or varies or is_afterwards or _NEGATION.search(before) else _number(found[1])
    )


def _attacks(name: str, text: str, remarks: list[str]) -> tuple[list[Values], bool]:
    """The weapons in a text, and whether it says anything else."""
    first, *others = text.splitlines()
    for lines in ([first, *others], [f"{name.replace(':', '')}: {first}", *others]):
        doubts: list[str] = []
        weapons, rest = attack_lines.read(lines, doubts)
        if weapons:
            remarks += doubts
            return weapons, bool(doubts) or any(map(str.isalnum, "".join(rest)))
    return [], True


def _determination(draft: Draft, words: str) -> bool:
    pool = phrases.POOL.search(words)
    if pool and len({each[1] for each in phrases.POOL.finditer(words)}) == 1:
        draft.values[DETERMINATION] = int(pool[1][:9])
    spending = [each for each in _sentences(words) if re.search(r"\bruin\b", each)]
    waived = all(_NEGATION.search(each.partition("ruin")[0]) for each in spending)
    proviso = any(map(_PROVISO.search, spending))
    free = bool(pool or spending) and waived and not proviso and not draft.values.get("pc")
    if free:
        draft.values["det-free"] = True
    return _stops_mortal_wounds(draft, _sentences(words)) or free or bool(pool)


def _stops_mortal_wounds(draft: Draft, sentences: Iterable[str]) -> bool:
    for sentence in sentences:
        found = _AGAINST_MORTAL.search(sentence)
        clause = re.split(r",| and ", sentence[: found.start()])[-1] if found else ""
        if found and not (_NEGATION.search(clause) or _PROVISO.search(sentence)):
            draft.values["det-mortal"] = True
            return True
    return False


def _passive(draft: Draft, words: str) -> bool:
    """Apply what always holds of its owner. Gives whether there was any."""
    own = r"(?:this threat|this creature|it|you) (?:can|may) (?:also )?roll determination\b"
    changed = _stops_mortal_wounds(draft, (s for s in _sentences(words) if re.match(own, s)))
    if ruin := _PERSONAL_RUIN.search(words):
        draft.values["personal-ruin"] = _number(ruin[1])
    if immune := immunities.take(words, [])[0]:
        draft.values["immune"] = list(dict.fromkeys([*draft.values.get("immune", ()), *immune]))
    return bool(changed or ruin or immune)
