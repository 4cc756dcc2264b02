"""The words that the tracker keeps for itself. A game that takes one is refused as it loads."""

from collections import Counter
from collections.abc import Iterable, Iterator
from inspect import signature

from tracker.core.errors import Refusal
from tracker.core.text import listing
from tracker.rules.keys import words_for
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.rules.trials import Consequences

VERBS = """
? ability about acted add amend arm before begin bring chance clock cond condition delete dice
difficulty disarm drop edit end enter exit finish fix forget go help history import init initiative
keep leave load merge move new next note odds open oppose option options prepare quit recap redo
rehearse remove reveal revert roll save session set share stop table tally theme timer title undo
wait
""".split()  # noqa: SIM905
"""Those of `commands/verbs`, which are too slow to import before the first screen."""

SHEET_KEYS = ("name", "copies", "pc", "manual", "hidden", "acted", "note", "side")
STORED_KEYS = (
    *("id", "conditions", "hazards", "outside", "clear-of", "ticked"),
    *("zone", "weapons", "wielded", "initiative-score", "pools"),
    *("abilities", "tallies", "counts", "last-used"),
)
"""What a file says of a combatant beyond their sheet."""


def _twice(words: Iterable[str], what: str) -> Iterator[str]:
    return (f"the {what} {word}" for word, times in Counter(words).items() if times > 1)


def _spellings(model: type[Params]) -> list[str]:
    return [word for each in model.model_fields.items() for word in set(words_for(*each))]


def check(ruleset: Ruleset) -> None:
    attack = [ruleset.attack] if ruleset.attack else []
    verbs = (
        *attack,
        ruleset.use,
        *ruleset.moves,
        *ruleset.actions,
        *ruleset.revisions,
        *ruleset.all_hazards,
    )
    words = [word for each in verbs for word in (each.verb, *each.aliases)]
    personal = [each.name for each in ruleset.pools if each.personal]
    taken = [each for each in VERBS if each != "difficulty" or ruleset.difficulty]
    clashes = [
        *_twice([*taken, *words, *(each.name for each in ruleset.pools)], "verb"),
        *_twice([*SHEET_KEYS, *STORED_KEYS, *personal, *_spellings(ruleset.stats)], "stat"),
    ]
    for model in filter(None, (*verbs, ruleset.options, ruleset.weapon, ruleset.ability)):
        clashes += _twice(_spellings(model), f"{model.__name__} key")
    weapon = ruleset.weapon.declared() if ruleset.weapon else ()
    shared = Consequences.model_fields
    clashes += (f"the weapon's key {k.name}" for k in weapon if k.field in shared and not k.last)
    if len(signature(ruleset.test).parameters) > 3:
        raise Refusal("its test takes (victim, stat, dn), and reads victim.bonuses('tests')")
    if ruleset.importer and len(signature(ruleset.importer).parameters) < 2:
        raise Refusal("its importer takes (text, context)")
    if clashes:
        raise Refusal(f"{listing(clashes)} is taken already, and needs another name")
