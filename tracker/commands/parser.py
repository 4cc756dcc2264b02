"""From a line of text to a call, and from a call to a command."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from tracker.commands import grammar, sayings, targets, typo_hints, words
from tracker.commands.call import Call, Shared, times_in_dice
from tracker.commands.respelling import respelled
from tracker.commands.syntax import syntax as syntax
from tracker.commands.words import Word
from tracker.core.errors import Refusal, nearest
from tracker.core.text import cite, clean, listing
from tracker.play.history import Selection
from tracker.play.table import Command
from tracker.play.timers import RollingTimes
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.state.encounter import Encounter

_INITIATIVE = ("init", "initiative")
_SAID_OTHERWISE = {
    "kill": "cond NAME +dead",
    "revive": "cond NAME -dead",
    "rename": "set NAME name=NEW",
    "hide": "set NAME hidden",
    "reload": "revert, to go back to the saved file",
}
_NAME_WORDS = 5


def offered(ruleset: Ruleset) -> list[type[Verb]]:
    from tracker.commands.verbs import shared_in  # the first screen is drawn without them

    attack = [ruleset.attack] if ruleset.attack else []
    own: list[type[Verb]] = [*attack, *ruleset.actions, *ruleset.revisions, *ruleset.all_hazards]
    return [*own, *ruleset.moves, ruleset.use, *shared_in(ruleset)]


@cache
def verbs(ruleset: Ruleset) -> dict[str, type[Verb]]:
    """Every verb under each of its spellings."""
    every = offered(ruleset)
    return {alias: v for v in every for alias in v.aliases} | {v.verb: v for v in every}


def keys_of(verb: type[Verb], ruleset: Ruleset) -> grammar.Keys:
    return syntax(verb, ruleset).keys


def is_aimed(verb: type[Verb]) -> bool:
    return verb.aimed if issubclass(verb, Shared) else True


def is_blank(line: str) -> bool:
    return clean(line)[:1] in ("", "#")


def is_command(line: str, ruleset: Ruleset) -> bool:
    """Whether it starts with a verb, or with words that stand for one."""
    known = verbs(ruleset)
    return split_verb(line)[0] in known or bool(sayings.said(line, ruleset, known))


def split_verb(line: str) -> tuple[str, str]:
    """The first word in lower case, and the rest as typed."""
    parts = re.match(r"[\s\ufeff]*(\S*)(.*)", line, re.DOTALL)
    assert parts
    return clean(parts[1]).lower(), parts[2]


def parse(
    line: str,
    encounter: Encounter,
    selected: Selection = None,
    check: Callable[[Call], object] | None = None,
) -> Call:
    """`check` refuses a call that makes no sense, for a line that could be read in two ways."""
    ruleset = encounter.ruleset
    words.check_length(line.partition("\n")[0])
    name, rest = split_verb(sayings.meant(line, ruleset, verbs(ruleset)))
    if name not in verbs(ruleset):
        raise _unknown_verb(name, encounter)
    blank = Call(verbs(ruleset)[name], encounter, None, {}, selected, line)
    form = syntax(blank.verb, ruleset)
    if form.verbatim:
        verb = blank.verb.variant(rest) if issubclass(blank.verb, Shared) else blank.verb
        return replace(blank, verb=verb, values=values_of(verb, rest, ruleset))
    words.check_length(rest)
    found = _with_values_joined(words.split(rest), form.keys, encounter)
    found = form.arranged(found, encounter)
    if form.aimed and (joined := _with_name_joined(found, encounter)):
        return _one_of_two(blank, found, joined, check or command_of)
    return _read(blank, found)


def values_of(verb: type[Verb], rest: str, ruleset: Ruleset) -> dict[str, Any]:
    """What the words after a verb give, where none of them is a target."""
    form = syntax(verb, ruleset)
    if form.verbatim:
        return {form.keys[0].name: rest} if rest.strip() else {}
    found = words.split(rest)
    try:
        return form.read(found)
    except Refusal:
        with suppress(Refusal):
            return form.read(respelled(found, form.keys))
        raise


def _with_values_joined(found: list[Word], keys: grammar.Keys, encounter: Encounter) -> list[Word]:
    """`by=Rat 2` as one word."""
    naming = {each.name for each in keys} & {"by", "of", "held-by"}
    done: list[Word] = []
    for word in found:
        pair = done[-1].pair() if done and naming and not done[-1].quoted else None
        if (
            pair
            and pair[0].lower() in naming
            and targets.named(pair[1] + word.text, encounter.combatants)
        ):
            last = done.pop()
            word = Word(f"{last.text} {word.text}", f"{last.bare} {word.bare}")
        done.append(word)
    return done


def _with_name_joined(found: list[Word], encounter: Encounter) -> list[Word] | None:
    """The words, if the first few are a name with spaces that was typed without its quotes."""
    for length in range(min(len(found), _NAME_WORDS), 1, -1):
        if not any(each.quoted or each.pair() for each in found[:length]):
            text = " ".join(each.text for each in found[:length])
            items = Word(text, text).items()
            names = (each.text.removeprefix("-") for each in items if " " in each.text)
            spaced = [targets.named(each, encounter.combatants) for each in names]
            if spaced and all(spaced):
                return [Word(text, text), *found[length:]]
    return None


def _one_of_two(
    blank: Call, found: list[Word], joined: list[Word], check: Callable[[Call], object]
) -> Call:
    """`hit Rat 2 3w` is for Rat or for Rat 2. It takes the reading that works, if only one does."""
    working, refusals = [], []
    for reading in (found, joined):
        try:
            check(call := _read(blank, reading))
            working.append(call)
        except Refusal as refusal:
            refusals.append(refusal)
    short = targets.named(found[0].items()[-1].text, blank.encounter.combatants)
    if len(working) == 2 and short:
        long = joined[0].items()[-1].text
        quoted = (words.quote(each, always=True) for each in (short.name, long))
        raise Refusal(
            f"That reads two ways: for {short.name}, or for {long}. "
            f"Put the one you mean in quotes: {listing(quoted, 'or')}."
        )
    if not working:
        raise refusals[0 if short and not isinstance(refusals[0], typo_hints.Stray) else 1]
    return replace(working[-1], memory={})


def _read(blank: Call, found: list[Word]) -> Call:
    try:
        return _read_as_typed(blank, found)
    except Refusal:
        if (other := respelled(found, keys_of(blank.verb, blank.ruleset))) != found:
            with suppress(Refusal):
                return _read_as_typed(blank, other)
        raise


def _read_as_typed(blank: Call, found: list[Word]) -> Call:
    encounter, form = blank.encounter, syntax(blank.verb, blank.ruleset)
    aim = found[0] if found and form.aimed and is_target(blank.verb, found, encounter) else None
    try:
        return replace(blank, aim=aim, values=form.read(found[1:] if aim else found))
    except typo_hints.Stray as stray:
        hint = typo_hints.misplaced_name(stray.word, aim, encounter.combatants)
        if hint and form.aimed:
            raise typo_hints.Stray(stray.word, hint) from None
        raise


def _unknown_verb(name: str, encounter: Encounter) -> Refusal:
    if name in _INITIATIVE:
        return Refusal(f"{encounter.ruleset.name} has no initiative roll. Use move NAME ROW.")
    if who := targets.named(name, encounter.combatants):
        hint = f"The verb comes first, as in hit {targets.as_target(who.name)}."
    elif name in _SAID_OTHERWISE:
        hint = f"Type {_SAID_OTHERWISE[name]}."
    elif name in encounter.ruleset.condition_kinds:
        hint = f"Type cond NAME +{name}."
    elif re.fullmatch(r"\d+c?|pass|fail", name):
        hint = "If it is a player's roll, none is waiting: fix NAME changes one."
    elif near := nearest(name, verbs(encounter.ruleset)):
        hint = f"Did you mean {near}?"
    else:
        hint = "help lists them all."
    return Refusal(f"Unknown command {cite(name)}. {hint}")


def is_target(verb: type[Verb], found: list[Word], encounter: Encounter) -> bool:
    """Whether the first word after the verb says whom it is for."""
    first, ruleset = found[0], encounter.ruleset
    is_group = any(each.bare.lower() in targets.GROUPS for each in first.items())
    if is_group or targets.is_scene(first) or targets.named(first.text, encounter.combatants):
        return True
    form = syntax(verb, ruleset)
    is_a_value = first.text[:1].isdigit() and respelled([first], form.keys) != [first]
    if is_a_value and not targets.fits_someone(first.text, encounter.combatants):
        return False
    return form.takes_target(found, encounter)


def command_of(call: Call) -> Command:
    if (command := syntax(call.verb, call.ruleset).command) is None:
        raise Refusal(f"{call.verb.verb} is no step of the fight.")
    if not (times := times_in_dice(call.verb, call.values)):
        return command(call)

    def with_totals(totals: tuple[int, ...]) -> Command:
        rolled = {k: time.typed(n) for (k, time), n in zip(times.items(), totals, strict=True)}
        return command(replace(call, values=call.values | rolled))

    with_totals(tuple(each.most for each in times.values()))  # refuses before anything is rolled
    return RollingTimes(call.verb.heading(), tuple(times.values()), with_totals)
