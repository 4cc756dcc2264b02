"""Reading an effect: the commands that a GM knows, without their targets."""

from dataclasses import dataclass, field
from typing import Any

from tracker.commands import parser, words
from tracker.commands.call import Call, Change, at_their_longest
from tracker.core import limits
from tracker.core.errors import Refusal, unknown, within
from tracker.core.text import cite
from tracker.play.table import Command
from tracker.rules.effects import Source, lines_of
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.actions import Action
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Encounter


@dataclass(frozen=True)
class Typed:
    text: str
    verb: type[Verb]
    values: dict[str, Any] = field(compare=False)

    def command(self, encounter: Encounter, id: str, source: Source) -> Command:
        call = Call(self.verb, encounter, None, self.values, (id,), self.text, source=source)
        return parser.command_of(call)


def checked_lines(text: str) -> tuple[str, ...]:
    words.check_length(text)
    lines = lines_of(text)
    if not 0 < len(lines) <= limits.COMMANDS:
        raise Refusal(f"Give 1 to {limits.COMMANDS:,} commands, not {len(lines):,}.")
    return lines


def is_allowed(verb: type[Verb]) -> bool:
    return issubclass(verb, Action | Hazard) or (issubclass(verb, Change) and verb.in_effects)


def read(effect: str, ruleset: Ruleset) -> list[Typed]:
    found = []
    for line in checked_lines(effect):
        with within(cite(line)):
            found.append(_read(line, ruleset))
    return found


def read_offer(line: str, ruleset: Ruleset) -> Typed:
    name, rest = parser.split_verb(line := line.replace(" NAME", "", 1))
    if (verb := parser.verbs(ruleset).get(name)) is None:
        raise unknown("command", name, parser.verbs(ruleset))
    return Typed(line, verb, parser.values_of(verb, rest, ruleset))


def _read(line: str, ruleset: Ruleset) -> Typed:
    name, rest = parser.split_verb(line)
    verbs = parser.verbs(ruleset)
    if name not in verbs:
        raise unknown("command", name, (word for word in verbs if is_allowed(verbs[word])))
    if not is_allowed(verb := verbs[name]):
        raise Refusal(f"An effect can't hold {name}: it only acts on whoever is affected.")
    values = parser.values_of(verb, rest, ruleset)
    check_values(verb, values, ruleset)
    return Typed(line, verb, values)


def check_values(verb: type[Verb], values: dict[str, Any], ruleset: Ruleset) -> None:
    """Refuse what would be wrong with them for anyone."""
    values = at_their_longest(verb, values)
    if issubclass(verb, Change):
        verb.check_effect(values, ruleset)
    elif issubclass(verb, Hazard) and verb.changes_among(values):
        verb.check_some(values, ruleset)
    else:
        verb.read(values, ruleset)
