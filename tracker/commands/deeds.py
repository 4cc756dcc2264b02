"""From a deed, which is ids and values, to the call that a typed line would have made."""

from tracker.commands import grammar, parser
from tracker.commands.call import Call
from tracker.commands.targets import as_targets
from tracker.core.errors import unknown
from tracker.play.history import Deed
from tracker.reports import describe
from tracker.state.encounter import Encounter


def call(deed: Deed, encounter: Encounter) -> Call:
    """Its `line` is for `history` to show, and for the GM to start from in `amend`."""
    ruleset = encounter.ruleset
    if (verb := parser.verbs(ruleset).get(deed.verb)) is None:
        raise unknown("command", deed.verb, ())
    keys = parser.keys_of(verb, ruleset)
    values = {k: v if isinstance(v, bool) else describe.typed(v) for k, v in deed.values.items()}
    if (actor := encounter.find(deed.actor)) and any(each.name == "by" for each in keys):
        values["by"] = actor.name
    whom = [as_targets(filter(None, map(encounter.find, deed.ids)))]
    words = grammar.write(values, keys, ruleset)
    words = [*words, *whom] if verb.verb == "dice" else [*whom, *words]
    line = " ".join(filter(None, [verb.verb, *words]))
    return Call(verb, encounter, None, deed.values, deed.ids, line, deed=deed)
