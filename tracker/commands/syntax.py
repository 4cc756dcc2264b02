"""What the parser, forms and help need to know of a verb, whatever sort it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal

from tracker.commands import acting, grammar, targeted, targets
from tracker.commands.call import Call, Change, Screen, Shared
from tracker.commands.words import Word, looks_like_an_answer
from tracker.core.text import fold
from tracker.play.table import Command
from tracker.rules.abilities import Use
from tracker.rules.attacks import Attack, Move
from tracker.rules.choices import Revision
from tracker.rules.keys import ANY_WORD, spell
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.actions import Action
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.shelter import answers_to
from tracker.state.encounter import Encounter

Kind = Literal["action", "hazard", "attack", "change", "session", "screen"]


@dataclass(frozen=True)
class Syntax:
    kind: Kind
    keys: grammar.Keys
    read: Callable[[Sequence[Word]], dict[str, Any]]
    takes_target: Callable[[Sequence[Word], Encounter], bool]
    command: Callable[[Call], Command] | None = None
    """For a verb that makes a step."""
    aimed: bool = True
    verbatim: bool = False
    arranged: Callable[[list[Word], Encounter], list[Word]] = lambda words, encounter: words


@cache
def syntax(verb: type[Verb], ruleset: Ruleset) -> Syntax:
    """The one place where the sorts of verb are told apart."""
    if issubclass(verb, Shared):
        return _shared(verb, ruleset)
    keys = verb.typed_keys() if issubclass(verb, Hazard) else verb.declared()
    read = partial(grammar.read, keys=keys, ruleset=ruleset)
    if issubclass(verb, Hazard):
        return Syntax(
            "hazard", keys, read, partial(_has_spare_word, keys), partial(targeted.attach, verb)
        )
    if issubclass(verb, Attack):
        return Syntax(
            "attack",
            keys,
            read,
            partial(_names_a_target, keys),
            partial(acting.attack, verb),
            arranged=acting.with_weapon_named,
        )
    if issubclass(verb, Use):
        return Syntax(
            "action",
            keys,
            read,
            lambda words, encounter: not grammar.is_own(words[0], keys, encounter.ruleset),
            partial(acting.use, verb),
            arranged=acting.with_ability_named,
        )
    if issubclass(verb, Move):
        return Syntax(
            "action", keys, read, partial(_has_spare_word, keys), partial(acting.move, verb)
        )
    if issubclass(verb, Revision):
        return Syntax("session", keys, read, partial(_is_no_answer, keys))
    assert issubclass(verb, Action)
    return Syntax("action", keys, read, partial(_has_spare_word, keys), partial(targeted.act, verb))


def _shared(verb: type[Shared], ruleset: Ruleset) -> Syntax:
    kind: Kind = "screen" if issubclass(verb, Screen) else "session"
    command = None
    if issubclass(verb, Change):
        kind, command = "change", partial(_command_of, verb)
    read = partial(verb.read_words, ruleset=ruleset)
    return Syntax(
        kind,
        verb.offered(ruleset),
        read,
        verb.takes_target,
        command,
        verb.aimed,
        verb.verbatim,
        verb.arranged,
    )


def _command_of(verb: type[Change], call: Call) -> Command:
    return verb.of(call).command(call)


def _has_spare_word(keys: grammar.Keys, words: Sequence[Word], encounter: Encounter) -> bool:
    """Whether the first word is left over, once the verb has its own words and its label."""
    if any(each.word == ANY_WORD and each.many for each in keys) and _names_hazards(
        words[0], encounter
    ):
        return False
    loose = [each for each in words if not grammar.is_own(each, keys, encounter.ruleset)]
    given = {pair[0].lower() for each in words if (pair := each.pair())}
    labels = [k for k in keys if k.word == ANY_WORD and k.required and k.name not in given]
    return words[0] in loose and len(loose) > len(labels)


def _names_hazards(word: Word, encounter: Encounter) -> bool:
    first = next((each.text for each in word.items()), "")
    return spell(first) in encounter.ruleset.hazard_words or any(
        answers_to(each, first) for each in encounter.every_hazard()
    )


def _names_a_target(keys: grammar.Keys, words: Sequence[Word], encounter: Encounter) -> bool:
    """With a row selected, the first word of an attack can be the weapon."""
    if not _has_spare_word(keys, words, encounter):
        return False
    if targets.fits_someone(words[0].text, encounter.combatants):
        return True
    weapons = (weapon.name for who in encounter.combatants for weapon in who.weapons)
    return not any(targets.has_word(each, fold(words[0].text)) for each in weapons)


def _is_no_answer(keys: grammar.Keys, words: Sequence[Word], encounter: Encounter) -> bool:
    return not (looks_like_an_answer(words[0]) or grammar.is_own(words[0], keys, encounter.ruleset))
