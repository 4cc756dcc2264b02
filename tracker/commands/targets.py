"""Whom a command reaches: names, prefixes, patterns, ranges and groups."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import lru_cache
from glob import escape

from tracker.commands.words import Word, quote
from tracker.core.errors import Refusal, nearest, unknown
from tracker.core.text import cite, fold, listing
from tracker.core.values import checked_name
from tracker.state.encounter import NO_SIDE, PARTY, Combatant, Encounter, Zone

SCENE = "scene"
GROUPS: dict[str, Callable[[Combatant], bool]] = {
    "all": lambda who: True,
    "pcs": lambda who: who.pc,
    "npcs": lambda who: not who.pc,
    "allies": lambda who: who.side == PARTY,
    "foes": lambda who: who.side not in (PARTY, NO_SIDE),
    "dead": lambda who: who.dead,
}

Everyone = Sequence[Combatant]


def named(text: str, everyone: Everyone) -> Combatant | None:
    """Whoever has this as their full name."""
    wanted = fold(text)
    return next((each for each in everyone if fold(each.name) == wanted), None)


def lettered(name: str) -> str:
    """A folded name from its first letter on, so that `fox` can find `🦊 Fox`."""
    return re.sub(r"^[\W_]+", "", fold(name))


def is_scene(word: Word) -> bool:
    return word.bare.lower() == SCENE


def as_target(name: str) -> str:
    """A name as it must be typed to mean that combatant."""
    return quote(name, always=name.lower() in (*GROUPS, SCENE))


def as_targets(whom: Iterable[Combatant]) -> str:
    return ",".join(as_target(who.name) for who in whom)


def zone_meant(word: Word, encounter: Encounter) -> str | None:
    """The name in `@core`, unless that is a combatant's."""
    everyone, name = encounter.combatants, word.cut(1).text
    if (
        not word.bare.startswith("@")
        or not name
        or named(word.text, everyone)
        or len(word.items()) > 1
    ):
        return None
    if zone := encounter.zone(name):
        return zone.name
    return None if "*" in word.bare or fits_someone(word.text, everyone) else checked_name(name)


def existing_zone(name: str, encounter: Encounter) -> Zone:
    names = [each.name for each in encounter.zones]
    return encounter.zones[names.index(one_of(name, names, "zone"))]


def one_of(text: str, names: Sequence[str], what: str) -> str:
    """The name that is meant by all of it, its beginning, or any of its words."""
    wanted = fold(text)
    found = (
        [each for each in names if fold(each) == wanted]
        or [each for each in names if fold(each).startswith(wanted)]
        or [each for each in names if has_word(each, wanted)]
    )
    if not found:
        raise unknown(what, text, names)
    if len(found) > 1:
        raise Refusal(f"{cite(text)} could be {listing(found, 'or')}.")
    return found[0]


def has_word(name: str, start: str) -> bool:
    return bool(start) and any(
        lettered(word).startswith(start) for word in re.split(r"[\s/-]", name)
    )


def fits_someone(text: str, everyone: Everyone) -> bool:
    """Whether a word, taken as a name, fits anyone at all."""
    with suppress(Refusal):
        return bool(named(text, everyone) or _fitting(text, everyone))
    return True  # it fits several


def names_someone(word: Word, everyone: Everyone) -> bool:
    """Whether a word could be targets."""
    items = [each.cut(each.bare.startswith("-")) for each in word.items()]
    return bool(items) and all(
        each.bare.lower() in GROUPS
        or each.bare.startswith("@")
        or "*" in each.bare
        or fits_someone(re.sub(r"(?<=\d)-\d+$", "", each.text), everyone)
        for each in items
    )


def one(text: str, encounter: Encounter) -> Combatant:
    """The combatant whom the value of a key such as `by=` names."""
    if text.lower() in GROUPS and not named(text, encounter.combatants):
        raise Refusal(f"Name one combatant here, not {cite(text)}.")
    return named(text, encounter.combatants) or _only(text, encounter.combatants)


def resolve(word: Word, encounter: Encounter, *, with_dead: bool = False) -> list[Combatant]:
    """The targets, in list order."""
    everyone = encounter.combatants
    whole = word.bare.lower() not in GROUPS and named(word.text, everyone)
    if whole:
        return [whole]
    chosen: set[str] = set()
    left_out: set[str] = set()
    for item in dict.fromkeys(word.items()):
        if item.bare.startswith("-") and not named(item.text, everyone):
            left_out |= {each.id for each in _match(item.cut(1), encounter, with_dead=True)}
        elif found := _match(item, encounter, with_dead=with_dead):
            chosen |= {each.id for each in found}
        else:
            alive = "" if with_dead or item.text.lower() == "dead" else " who is alive"
            raise Refusal(f"{cite(item.text)} fits nobody{alive}.")
    if not chosen:
        raise Refusal(f"{cite(word.text)} names nobody. To leave someone out, type all,-NAME.")
    if not chosen - left_out:
        raise Refusal(f"{cite(word.text)} leaves nobody.")
    return [each for each in everyone if each.id in chosen and each.id not in left_out]


def _match(item: Word, encounter: Encounter, *, with_dead: bool) -> list[Combatant]:
    group, everyone = item.bare.lower(), encounter.combatants
    if group == SCENE:
        raise Refusal("scene stands alone, and only for hazards and end. Here, use all.")
    if group in GROUPS:
        found = list(filter(GROUPS[group], everyone))
    elif who := named(item.text, everyone):
        return [who]
    elif zone := zone_meant(item, encounter):
        name = existing_zone(zone, encounter).name
        found = [each for each in everyone if each.zone == name]
    elif "*" in item.bare:
        pattern = "*".join(map(escape, fold(item.text).split("*")))
        found = [each for each in everyone if fnmatchcase(fold(each.name), pattern)]
    elif (span := re.fullmatch(r"(.*?\D)(\d{1,9})-(\d{1,9})", fold(item.text))) and not _starting(
        item.text, everyone
    ):
        low, high = sorted((int(span[2]), int(span[3])))
        found = _numbered(item.text, span[1], range(low, high + 1), everyone)
    else:
        return [_only(item.text, everyone)]
    return [who for who in found if with_dead or group == "dead" or not (who.dead or who.fled)]


def _starting(text: str, everyone: Everyone) -> list[Combatant]:
    """Those whose name begins with the text, without cutting a number short."""
    prefix = fold(text)
    return [
        each
        for each in everyone
        if prefix
        and fold(each.name).startswith(prefix)
        and not (prefix[-1].isdigit() and fold(each.name)[len(prefix) :][:1].isdigit())
    ]


@lru_cache(maxsize=4096)
def _kind_and_number(name: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(.*\D)(\d+)", fold(name))
    return (parts[1], int(parts[2])) if parts else ("", -1)


def _numbered(text: str, stem: str, numbers: range, everyone: Everyone) -> list[Combatant]:
    """Those like Cultist 3, for a stem like `c`. They must all be of one kind."""
    kinds: dict[str, list[Combatant]] = {}
    for who in everyone:
        kind, number = _kind_and_number(who.name)
        if number in numbers and kind.startswith(stem):
            kinds.setdefault(kind, []).append(who)
    if stem in kinds:
        return kinds[stem]
    found = [who for kind in kinds.values() for who in kind]
    if len(kinds) > 1:
        raise _ambiguous(text, found)
    return found


def _fitting(text: str, everyone: Everyone) -> list[Combatant]:
    found = _starting(text, everyone)
    if not found and text[-1:].isalpha():
        found = [each for each in everyone if lettered(each.name).startswith(fold(text))]
    if not found and (parts := re.fullmatch(r"(.*\D)(\d{1,9})", fold(text))):
        found = _numbered(text, parts[1], range(int(parts[2]), int(parts[2]) + 1), everyone)
    if not found and text[-1:].isalpha():
        found = [each for each in everyone if has_word(each.name, fold(text))]
    return found


def _only(text: str, everyone: Everyone) -> Combatant:
    found = _fitting(text, everyone)
    if len(found) > 1:
        raise _ambiguous(text, found)
    if not found:
        raise Refusal(f"Nobody is called {cite(text)}. {_whom_instead(text, everyone)}")
    return found[0]


def _whom_instead(text: str, everyone: Everyone) -> str:
    if not everyone:
        return "The list is empty."
    if len(_starting(singular := text.lower().removesuffix("s"), everyone)) > 1:
        return f"Did you mean {singular}*?"
    names = [each.name for each in everyone]
    if near := nearest(text, [*names, *GROUPS]):
        return f"Did you mean {near}?"
    return f"Try {listing(['all', 'pcs', *names], 'or', 6)}."


def _ambiguous(text: str, found: Everyone) -> Refusal:
    every = (
        f" For all, type {text[:40]}*."
        if _starting(text, found) == found and text.isalpha()
        else ""
    )
    return Refusal(
        f"{cite(text)} could be {listing((each.name for each in found), 'or', 6)}.{every}"
    )
