"""The one reader of action prose: attacks, saves, and actions that are made of attacks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulesets.fifth_edition.importing.outcomes import WHO, Outcome
from rulesets.fifth_edition.importing.words import (
    ABILITY,
    COUNTS,
    CREATURE,
    DAMAGE,
    SIZE,
    Keys,
    sentences,
)


class Read(NamedTuple):
    keys: Keys
    left: list[str]
    """The words that the keys don't play."""


ATTACK = re.compile(
    r"\b(melee|ranged)(?:[ ,/]+(?:or|and|melee|ranged|weapon|spell|magical|magic))*"
    r" ?(?:attack(?: roll)?)?[:.,]? ?([+-] ?\d+|\d+(?= to hit))"
    r"|^[^.+]{0,80}?([+-]\d+) to hit(?! with)(?=[,.;]| \(| reach| range| \d)"
)
_HIT = re.compile(r"(?<!to )\bhit[:.] ?|\bhit (?=<)")
_SAVE = re.compile(
    rf"(?P<new>{ABILITY}) save: dc (?P<new_dn>\d+)"
    r"|(?:must |has to |to )?(?:(?:succeeds?(?: on| at)?|makes?|pass) )?(?:an? )?(?:successful )?"
    rf"(?:dc ?(?P<dn>\d+) (?P<old>{ABILITY}) save|(?P<late>{ABILITY}) save \(dc (?P<late_dn>\d+)\))"
    r"(?: against (?:this magic|poison|disease))?"
)
_TERSE = re.compile(
    rf"([^.:]*?) \(dc (\d+) ({ABILITY})(?: save)? (half|negates)(?: damage)?([^)]*)\)"
)
_OR_HALF = re.compile(
    rf",? or half[a-z ]{{0,30}}? (?:with|on) a successful dc (\d+) ({ABILITY}) save(?=\.|$)"
)
_LABEL = re.compile(
    r"\b(failure or success|failure by \d+ or more|(?:first |second |subsequent )?failures?"
    r"|success): "
)
_FAILS = r"on a (?:failed save|failure|failed one|fail)"
_PASSES = r"on a (?:successful (?:save|one)|success)"
_LABELLED = [
    (re.compile(pattern), by)
    for pattern, by in [
        (r"^,? or ", ". failure: "),
        (
            rf"^(?:,| and|\.)? ((?:(?:{WHO}) )?(?:tak|fall|becom|be)[^.]*?) {_FAILS}"
            rf"(?:,? (?:or|and) ([^.]*?) (?:{_PASSES}|if made))?",
            r". failure: \1. success: \2",
        ),
        (rf"\. (?:{_FAILS}|if (?:{WHO}|the save) fails(?: the save)?)[,:]? ", ". failure: "),
        (rf"\. (?:{WHO}) that fails(?: (?:the|this|its) save)? (?!by|the save)", ". failure: "),
        (rf"\. (?:{_PASSES}|if (?:{WHO}) succeeds(?: on the save)?)[,:]? ", ". success: "),
    ]
]
_HALF = re.compile(
    rf"(?:(?:{WHO}) )?(?:(?:takes?|taking) )?(?:only )?half(?: (?:as much|the|that))?(?: damage)?"
    r"(?: only)?(?:,? (?:and|but) (?:isn'?s?t|is not|not) [\w ]+$)?"
)
_HALVED = re.compile(r"\bhalf (?!its |of its |speed|cover)|\bhalv(?:es|ing)|damage is halved")
_TARGET = re.compile(rf"\b(?:each|every|any|all|creatures?|target|attacker|enemy|{CREATURE})")
_LEADS_TO_A_SAVE = re.compile(
    rf"[,;]? ?(?:and )?(?:{WHO})? ?(?:is subjected to the following effect"
    r"|must make the following save)?[.: ]*$"
)


class _Save(NamedTuple):
    before: str
    keys: Keys
    aim: str | None
    """Whom it is for, in the wording of 2024, which says so after the DC."""
    fail: Outcome
    half: bool
    left: list[str]


def _save(text: str) -> _Save | None:
    """The first saving throw that the text calls for, and what hangs on it."""
    if (terse := _TERSE.search(text)) and not _SAVE.search(text[: terse.start()]):
        body = re.sub(r"^ ?(?:\+|plus|and) ", "", terse[1])
        passed = f" success: half{terse[5]}." if terse[4] == "half" else ""
        if terse[4] == "half" or not terse[5]:
            text = (
                f"{text[: terse.start()]} {terse[3]} save: dc {terse[2]}. failure: {body}.{passed}"
                + text[terse.end() :].lstrip(".")
            )
    if not (found := _SAVE.search(text)):
        return None
    after = text[found.end() :]
    for pattern, by in () if found["new"] else _LABELLED:
        after = pattern.sub(by, after, count=1)
    aim, *parts = _LABEL.split(after)
    fail, half, left, seen = Outcome(), False, list[str](), set[str]()
    if not found["new"] and aim.strip(" ."):  # something stands between the save and its result
        parts, left = [], [after]
    for label, words in zip(parts[::2], parts[1::2], strict=True):
        label = label.removeprefix("first ")
        if label == "failure" and label not in seen:
            fail.read(words)
        elif label == "success" and label not in seen:
            for sentence in sentences(words):
                if halved := fail.damage and _HALF.match(sentence):
                    half, sentence = True, sentence[halved.end() :]
                if sentence and not fail.ending(sentence):
                    left.append(sentence)
        else:
            left.append(f"{label}: {words}")
        seen.add(label)
    if not half and fail.damage and _HALVED.search(" ".join([*fail.left, *left])):
        fail.damage.clear()  # a pass may well take half, in words that aren't known
        left.append(after)
    test = found["new"] or found["old"] or found["late"]
    keys = {"test": test, "dn": int(found["new_dn"] or found["dn"] or found["late_dn"])}
    return _Save(
        text[: found.start()], keys, aim if found["new"] else None, fail, half, [*fail.left, *left]
    )


def _present(keys: Keys) -> Keys:
    return {name: value for name, value in keys.items() if value}


def _effect(*commands: object) -> str:
    return "; ".join(map(str, commands))


def attack(text: str) -> Read | None:
    """The keys of a weapon."""
    if not (found := ATTACK.search(text[:400])):
        return None
    text = _OR_HALF.sub(r" (dc \1 \2 half)", text)
    rest = text[found.end() :]
    start = _HIT.search(rest) or re.search(r"(?=<)|$", re.sub(r"\([^()]*\)", _blank, rest))
    assert start
    aim, words = rest[: start.start()], rest[start.end() :]
    left = [text[: found.end()]] if found.start() or "(" in found[0] else []
    if re.search(rf"\(|\b(?:{SIZE}|prone|grappled|willing|incapacitated|restrained)\b", aim):
        left.append(aim)
    hit = Outcome()
    first, stop, others = words.partition(". ")
    first = re.sub(rf"^(?:{WHO}) (?=takes)", "", first.removesuffix("."))
    words = hit.amounts(first, opens_a_hit=True) + stop + others
    keys = _rider(words, hit)
    if "test" not in keys and (halved := re.search(rf"save halves the ({DAMAGE})", words)):
        hit.damage[1:] = [each for each in hit.damage[1:] if not each.endswith(halved[1])]
    ranged = (
        found[1] == "ranged" and "melee" not in found[0] if found[1] else _is_ranged(found[0] + aim)
    )
    numbers = {"damage": ",".join(hit.damage), "ranged": ranged, "drain": hit.drain}
    to_hit = int((found[2] or found[3]).replace(" ", ""))
    return Read({"to-hit": to_hit} | _present(numbers | keys), left + hit.left)


def _is_ranged(words: str) -> bool:
    return "range" in words and not re.search("melee|reach", words)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _rider(words: str, hit: Outcome) -> Keys:
    """What a hit does besides its damage."""
    save = _save(words)
    *earlier, lead = (save.before.rstrip(". ") if save else words + ". ").split(". ")
    lead, size = hit.guarded(lead + " ")
    tail = _LEADS_TO_A_SAVE.search(lead)
    own_words = lead[: tail.start()] if tail else lead
    hit.read(". ".join(earlier))
    if not size:
        hit.read(own_words)
    always = {"effect": _effect(*hit.effects), "up-to": hit.up_to}
    if not save:
        return always
    fail = save.fail
    harm = [f"hit {' '.join(fail.damage)}"] if fail.damage else []
    size, unclear = size or fail.up_to, bool(size and own_words) or bool(fail.up_to and harm)
    if hit.stopped or unclear or not (harm or fail.effects) or (hit.effects and size != hit.up_to):
        hit.left.append(words)
        return always
    hit.left += save.left + ["hp max"] * bool(fail.drain)
    return save.keys | {
        "effect": _effect(*hit.effects, *harm, *fail.effects),
        "on-pass": _effect(*hit.effects, *(f"{each} half" for each in harm if save.half)),
        "up-to": size,
    }


def saving_throw(text: str) -> Read | None:
    """The keys of an ability that its targets save against."""
    if _OR_HALF.search(text):
        text = re.sub(r" takes? (?=<)", ": ", _OR_HALF.sub(r" (dc \1 \2 half)", text), count=1)
    if not (save := _save(text)):
        return None
    before, fail = save.before, save.fail
    subject = re.split(r"\. |, ", before)[-1]
    if save.aim is None:
        own = re.fullmatch(r"the [\w' -]{1,30}", subject.strip()) and not _TARGET.search(subject)
        if own or not _TARGET.search(before):
            return None
    if re.search(r"one of the following|\battack (?:against|on)|regurgitat", before):
        return None
    is_bare = not (fail.damage or fail.effects)
    if before.endswith("with ") or (is_bare and save.aim is None and len(_SAVE.findall(text)) > 1):
        return None
    size = re.search(rf"\bone ({SIZE}) or smaller", save.aim or "")
    keys = save.keys | {
        "damage": ",".join(fail.damage),
        "half": save.half,
        "effect": _effect(*fail.effects),
        "up-to": fail.up_to or (size and fail.effects and size[1]),
        "drain": fail.drain,
        "reach": 2 * bool(re.search(r"\beach\b", before + (save.aim or ""))),
    }
    return Read(_present(keys), save.left + [before] * ("<" in before))


def aura(text: str) -> Read | None:
    """The keys of an ability that only deals damage, to whoever is near or touches."""
    found = re.fullmatch(
        r"[^.<]*?\b(?:each|any|a) creature (?:of|in|within|that)\b[^.<]*? (takes <[^.]*?)"
        r"( unless [^.<]*)?\.?",
        text,
    )
    hit = Outcome()
    if not found or hit.amounts(found[1]) or "save" in text:
        return None
    return Read({"damage": ",".join(hit.damage)}, hit.left)


_COUNT = "|".join(COUNTS)
_OTHER_WAY = re.compile(
    rf",? or (?:it |he |she |else )?(?:can )?(?:makes?|uses?|casts?|attacks|{_COUNT})\b"
)


def volley(text: str, weapons: Sequence[Keys]) -> Read | None:
    """The keys of an ability that is so many attacks. Of several choices, it takes the first."""
    names = {_stem(each["name"]): each["name"] for each in weapons if "," not in each["name"]}
    if not names:
        return None
    weapon = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    counted = re.compile(
        rf"\b({_COUNT})(?: times)? (?:(?:other|melee|ranged|weapon) )*(?:attacks?,? )?"
        rf"(?:(?:with|using) (?:(?:its|his|her|their|an?|the) )?)?({weapon})(?:e?s|e)?\b"
    )
    for sentence in sentences(text):
        part = _OTHER_WAY.split(sentence)[0]
        if not re.search(rf"\b(?:attacks?|{weapon})", part):
            continue
        if re.search(
            r"\b(?:if|when|each|replace|instead|as many|either)\b|<", part.split(" use")[0]
        ):
            return None
        attacks = [
            names[each[2]] for each in counted.finditer(part) for _ in range(COUNTS[each[1]])
        ]
        rest = re.sub(r"\buses? [\w ]+? twice", "", counted.sub("", part))
        total = re.search(rf"\b({_COUNT}) (?:(melee|ranged) )?(?:weapon )?attacks\b", rest)
        if total and not attacks and not rest[total.end() :]:
            kinds = {"melee": [False], "ranged": [True], None: [False, True]}[total[2]]
            fitting = [w["name"] for w in weapons if w.get("ranged", False) in kinds]
            attacks = fitting * COUNTS[total[1]] if len(fitting) == 1 else []
        rest = rest.replace(total[0], "") if total else rest
        uncounted = re.search(
            r"\b(?:one|once|twice|two|three|four|five|six)\b(?! different| target| creature)"
            rf"|(?:and|,) (?:with )?(?:its |an? )(?:{weapon})",
            rest,
        )
        if not attacks or uncounted or (total and COUNTS[total[1]] != len(attacks)):
            return None
        plain = part == text.rstrip(".") and not re.search(
            r"\b(?:or|uses?|can|moves?|form|against|combination|teleports?)\b", rest
        )
        return Read({"attacks": ",".join(attacks)}, [] if plain else [text])
    return None


def _stem(name: str) -> str:
    return re.sub(r"(?<=\w{3})(?:e?s|e)$", "", name.lower())
