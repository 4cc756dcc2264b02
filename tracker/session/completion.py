"""Help with a line that is being typed on screen: its short forms, and what could come next."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from tracker.commands import help_pages, parser, targets
from tracker.commands.acting import attacker_of
from tracker.commands.targeted import name_to_end
from tracker.commands.words import quote, unquoted, zone_word
from tracker.core.errors import Refusal
from tracker.core.text import QUOTES, fold
from tracker.core.values import DICE_WORD
from tracker.rules.keys import spellings
from tracker.rules.params import Verb
from tracker.session.session import Session
from tracker.state import arms
from tracker.state.encounter import Combatant, Encounter
from tracker.storage import paths
from tracker.storage.roster import Roster

_WORD = re.compile(f"(?:[^\\s{QUOTES}]|[{QUOTES}][^{QUOTES}]*[{QUOTES}]?)+")
_SUFFIXES = {
    **dict.fromkeys(("open", "save", "prepare"), (".toml",)),
    "recap": (".md",),
    "import": (),
}
_FOR_THE_SCENE = ("end", "reveal", "ability", "disarm")
_BEFORE_A_COMMAND = {
    "chance": "",
    "amend": r"\d+ +(force +)?",
    "before": r"\d+ +(force +)?",
    "rehearse": r"(\S+=\S+ +)*with +",
}


def expand(line: str, session: Session) -> str:
    """The command that a line stands for: answers need no `roll`, and `3w` needs no `hit`."""
    ruleset = session.encounter.ruleset
    first, rest = parser.split_verb(line)
    if first.startswith("#"):
        return line
    if session.waiting:
        theirs = (
            any(fold(each.who.name) == fold(first) for each in session.waiting) and rest.strip()
        )
        if not parser.is_command(line, ruleset) or (first == "rest" and not rest.strip()) or theirs:
            return f"roll {line.strip()}".strip()
    if first == "rest" and not rest.strip():  # one press too many must not start anything
        return "roll rest"
    if re.match(DICE_WORD, first) and re.fullmatch(ruleset.amount_word, first):
        return f"{'heal' if first.startswith('+') else 'hit'} {line.strip()}"
    return line


class Completion(NamedTuple):
    start: int
    """Where the text that a candidate replaces begins."""
    candidates: list[str]
    usage: str = ""


def complete(line: str, encounter: Encounter, *, answering: bool = False) -> Completion:
    """What the last word of the line could become."""
    found = list(_WORD.finditer(line))
    start = found[-1].start() if found and found[-1].end() == len(line) else len(line)
    before = [each[0] for each in found if each.start() < start]
    verbs = parser.verbs(encounter.ruleset)
    if not before:
        options = _names(encounter) if answering else sorted(each.verb for each in verbs.values())
        return Completion(start, _starting(line[start:], options) if line[start:] else [])
    if (verb := verbs.get(before[0].lower())) is None:
        return Completion(start, [])
    form = parser.syntax(verb, encounter.ruleset)
    if form.verbatim or (verb.verb == "rehearse" and "with" in before):
        return _rest_of_line(verb, line, found[0].end(), encounter)
    options = _words(verb, before[1:], line[start:], encounter)
    # These two take what to use or roll first, and then the targets.
    named_first = verb is encounter.ruleset.use or verb.verb == "dice"
    if len(before) == 1 + named_first and parser.is_aimed(verb) and "=" not in line[start:]:
        if joined := re.match(r"[^=]*,-?", line[start:]):
            start, options = start + joined.end(), []
        scene = [targets.SCENE] if form.kind == "hazard" or verb.verb in _FOR_THE_SCENE else []
        scene += _zones(encounter)
        options = [*_names(encounter), *targets.GROUPS, *scene, *(options if line[start:] else [])]
    return Completion(
        start, _starting(line[start:], options), help_pages.usage(verb, encounter.ruleset)
    )


def _rest_of_line(verb: type[Verb], line: str, after: int, encounter: Encounter) -> Completion:
    """For a verb that takes a command or a path."""
    usage, start = help_pages.usage(verb, encounter.ruleset), len(line) - len(line[after:].lstrip())
    if verb.verb in _BEFORE_A_COMMAND and (
        lead := re.match(_BEFORE_A_COMMAND[verb.verb], line[start:])
    ):
        start += lead.end()
        inner = complete(line[start:], encounter)
        return Completion(start + inner.start, inner.candidates, inner.usage or usage)
    if verb.verb not in _SUFFIXES:
        return Completion(len(line), [], usage)
    saved = _starting(line[start:], _known_names(verb, encounter))
    return Completion(start, saved or paths.completions(line[start:], _SUFFIXES[verb.verb]), usage)


def _zones(encounter: Encounter) -> list[str]:
    return [zone_word(each.name) for each in encounter.zones]


def _weapons(verb: type[Verb], given: list[str], encounter: Encounter) -> list[str]:
    """The attacker's, or for any other verb everyone's."""
    if verb is not encounter.ruleset.attack:
        return [each.name for who in encounter.combatants for each in who.weapons]
    try:
        attacker = _actor(given, encounter)
    except Refusal:
        return [each.name for who in encounter.combatants for each in who.weapons]
    return [each.name for each in arms.weapons_of(attacker, encounter.ruleset)]


def _abilities(verb: type[Verb], given: list[str], encounter: Encounter) -> list[str]:
    """The user's and the scene's. For any other verb, or with no user yet, everyone's."""
    holders = encounter.combatants
    with suppress(Refusal):
        holders = (_actor(given, encounter),) if verb is encounter.ruleset.use else holders
    theirs = (each for who in holders for each in who.abilities)
    return [each.name for each in (*theirs, *encounter.abilities)]


def _actor(given: list[str], encounter: Encounter) -> Combatant:
    by = next((unquoted(each[3:]) for each in given if each.lower().startswith("by=")), "")
    return attacker_of(by, encounter)


def _starting(typed: str, options: list[str]) -> list[str]:
    def by(spelling: Callable[[str], str]) -> list[str]:
        return [each for each in dict.fromkeys(options) if spelling(each).startswith(fold(typed))]

    return by(fold) or by(targets.lettered)


def _names(encounter: Encounter) -> list[str]:
    return [targets.as_target(each.name) for each in encounter.combatants]


def _words(verb: type[Verb], given: list[str], typed: str, encounter: Encounter) -> list[str]:
    ruleset = encounter.ruleset
    keys = parser.keys_of(verb, ruleset)
    name, equals, _ = typed.lower().partition("=")
    if equals and (key := spellings(keys).get(name)):
        values = ("yes", "no") if key.flag else key.choices(ruleset) or dict(key.offers)
        known = {
            "by": _names(encounter),
            "of": _names(encounter),
            "held-by": _names(encounter),
            "cost": [each.name for each in (*ruleset.pools, *encounter.tallies)],
            "zone": [quote(each.name) for each in encounter.zones],
            "immune": [h.kind for h in ruleset.all_hazards],
            "cond": [*ruleset.condition_kinds],
        }
        return [f"{name}={each}" for each in known.get(key.name, values)]
    used = {spellings(keys).get(each.lower().partition("=")[0]) for each in given}
    options = _known_names(verb, encounter)
    if verb is ruleset.attack or verb.verb in ("arm", "disarm"):
        options += map(quote, _weapons(verb, given, encounter))
    if verb is ruleset.use or verb.verb in ("ability", "disarm"):
        options += map(quote, _abilities(verb, given, encounter))
    for key in (each for each in keys if each not in used):
        if key.flag:
            options.append(key.name)
        elif key.word is None:
            options.append(f"{key.name}=")
        elif not {each.lower() for each in given} & set(key.choices(ruleset)):
            options += key.choices(ruleset) or dict(key.offers)
    return options


def _known_names(verb: type[Verb], encounter: Encounter) -> list[str]:
    """The free words of shared verbs, which come from the encounter or the user's files."""
    ruleset = encounter.ruleset
    names: list[str] = []
    if verb.verb == "cond":
        held = encounter.held_conditions()
        given = (
            f"+{quote(each)}"
            for each in (*ruleset.condition_kinds, *ruleset.condition_hazards, *held)
        )
        return [*given, *(f"-{quote(each)}" for each in held)]
    if verb.verb == "enter":
        return _zones(encounter)
    if verb.verb in ("end", "reveal"):
        hazards = encounter.every_hazard()
        names = [*map(name_to_end, hazards), *(each.label for each in encounter.timers)]
    elif verb.verb in ("dice", "table"):
        names = [each.name for each in encounter.tables]
    elif verb.verb == "tally":
        theirs = (each for who in encounter.combatants for each in who.tallies)
        names = [each.label for each in (*encounter.tallies, *theirs)]
    elif verb.verb == "oppose":
        names = [*(each.name for each in encounter.combatants), *ruleset.tests]
    elif verb.verb == "help":
        names = [*parser.verbs(ruleset), *help_pages.TOPICS]
    elif verb.verb in ("bring", "forget"):
        with suppress(Refusal):
            names = list(Roster(ruleset).choices())
    elif verb.verb in ("open", "begin"):
        names = sorted(each.stem for each in paths.saves_folder().glob("*.toml"))
    return list(map(quote, names))
