"""The words that the tracker keeps for itself. A game that takes one is refused as it loads."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tracker.core.errors import Refusal
from tracker.core.text import listing
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset

VERBS = """? acted add amend arm before bring chance cond condition delete disarm drop edit end
enter exit fix forget go help history import init initiative keep leave load merge move new next
note odds open option options quit recap redo rehearse remove reveal revert roll save session set
share stop theme timer title undo wait""".split()  # noqa: SIM905
"""Those of `commands/verbs`, which are too slow to import before the first screen."""

SHEET_KEYS = ("name", "copies", "pc", "manual", "hidden", "acted", "note")
STORED_KEYS = (
    *("id", "conditions", "hazards", "outside", "clear-of", "ticked"),
    *("zone", "weapons", "wielded", "initiative-score", "pools"),
)
"""What a file says of a combatant beyond their sheet."""


def _twice(words: Iterable[str], what: str) -> Iterator[str]:
    return (f"the {what} {word}" for word, times in Counter(words).items() if times > 1)


def _spellings(model: type[Params]) -> list[str]:
    return [word for each in model.declared() for word in {each.name, *each.short}]


def check(ruleset: Ruleset) -> None:
    attack = [ruleset.attack] if ruleset.attack else []
    verbs = (*attack, *ruleset.actions, *ruleset.revisions, *ruleset.all_hazards)
    words = [word for each in verbs for word in (each.verb, *each.aliases)]
    personal = [each.name for each in ruleset.pools if each.personal]
    clashes = [
        *_twice([*VERBS, *words, *(each.name for each in ruleset.pools)], "verb"),
        *_twice([*SHEET_KEYS, *STORED_KEYS, *personal, *_spellings(ruleset.stats)], "stat"),
    ]
    for model in filter(None, (*verbs, ruleset.options, ruleset.weapon)):
        clashes += _twice(_spellings(model), f"{model.__name__} key")
    if clashes:
        raise Refusal(f"{listing(clashes)} is taken already, and needs another name")
