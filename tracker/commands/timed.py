"""Reading a timer's commands: those of an effect, with their targets, and a few more."""

from collections.abc import Iterator
from contextlib import suppress

from tracker.commands import effects, parser, sayings, targets, words
from tracker.commands.call import Call, Change
from tracker.commands.targeted import Targeted
from tracker.core.errors import Refusal, contained, unknown, within
from tracker.core.text import cite, fold
from tracker.play.table import Command
from tracker.rules.effects import lines_of
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Encounter, Timer, similar_zone

_ALSO = ("enter", "leave", "reveal", "timer", "add", "remove")


def is_allowed(verb: type[Verb]) -> bool:
    return effects.is_allowed(verb) or (issubclass(verb, Change) and verb.verb in _ALSO)


def command(line: str, encounter: Encounter) -> Command:
    return parser.command_of(parser.parse(line, encounter))


def changed_hazard(line: str, encounter: Encounter) -> str:
    """What a running hazard would become by this command, and where. Else nothing."""
    with suppress(Refusal), contained("The timer"):
        call = parser.parse(line, encounter)
        if issubclass(call.verb, Hazard) and call.verb.changes_among(call.values):
            changing = parser.command_of(call)
            if isinstance(changing, Targeted) and changing.hazard and call.aim:
                return changing.hazard.summary() + ("" if call.at_scene else f" {call.aim.text}")
    return ""


def check_verbs(then: str, ruleset: Ruleset) -> None:
    """Refuse what would be wrong in any encounter of this game."""
    verbs = parser.verbs(ruleset)
    for line in effects.checked_lines(then):
        with within(cite(line)):
            name, _ = parser.split_verb(sayings.meant(line, ruleset, verbs))
            if name not in verbs:
                raise unknown("command", name, (w for w in verbs if is_allowed(verbs[w])))
            if not is_allowed(verbs[name]):
                raise Refusal(f"A timer can't hold {name}. help timer says what it can.")


def check(timer: Timer, encounter: Encounter) -> list[str]:
    """Refuse a command that can never work. Gives a remark on each likely slip."""
    remarks: list[str] = []
    for line in lines_of(timer.then):
        with within(cite(line)):
            call = parser.parse(line, encounter)
            label = call.values.get("label", "") if call.verb.verb == "timer" else ""
            if fold(label) == fold(timer.label):
                raise Refusal("A timer can't set itself. To have it go on, give it repeat.")
            try:
                parser.command_of(call)
            except Refusal:
                _check_values(call)
                if not _may_work_later(call, timer):
                    raise
                remarks += _slips(call, line)
    return remarks


def _slips(call: Call, line: str) -> Iterator[str]:
    """A zone may be made later, but one that is nearly there is more likely mistyped."""
    for item in call.aim.items() if call.aim else ():
        name = targets.zone_meant(item, call.encounter)
        new = name and not call.encounter.zone(name)
        if name and new and (near := similar_zone(name, call.encounter.zones)):
            yield f"There is no @{name} yet for {cite(line)}. Did you mean @{near}?"


def _check_values(call: Call) -> None:
    if effects.is_allowed(call.verb):
        effects.check_values(call.verb, call.values, call.ruleset)
    elif issubclass(call.verb, Change):
        call.verb.of(call)


def _may_work_later(call: Call, timer: Timer) -> bool:
    """Whether it is for a place or a group, or for someone who is here or whom a timer adds."""
    if call.aim is None:
        if call.verb.verb == "timer":
            return str(call.values["duration"]).startswith(("+", "-"))
        return call.verb.verb == "end" and bool(call.values)
    added = []
    lines = (line for each in (*call.encounter.timers, timer) for line in lines_of(each.then))
    for verb, rest in map(parser.split_verb, lines):
        with suppress(Refusal):
            added += [fold(each.text) for each in words.split(rest)[:1] if verb == "add"]
    return call.at_scene or all(
        targets.names_someone(each, call.encounter.combatants)
        or any(fold(each.text).startswith(name) for name in added)
        for each in call.aim.items()
    )
