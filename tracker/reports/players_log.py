"""The log, as `players` gives it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tracker.core.text import listing
from tracker.state.encounter import Encounter
from tracker.state.log import LEAVES, LEAVES_HIDDEN, Entry


class _Known(NamedTuple):
    name: str
    pc: bool


def in_the_open(encounter: Encounter) -> dict[str, _Known]:
    return {who.id: _Known(who.name, who.pc) for who in encounter.combatants if not who.hidden}


def told(encounter: Encounter, newest_first: Iterable[Entry]) -> Iterator[Entry]:
    """What was public when it happened, about those in sight, under their latest names.

    Someone who was removed counts as they were when they left. Before that entry their id is
    theirs, whoever has it now.
    """
    known = in_the_open(encounter)
    for entry in newest_first:
        if entry.text == LEAVES:
            known[entry.who] = _Known(entry.name, entry.public)
        elif entry.text == LEAVES_HIDDEN:
            known.pop(entry.who, None)
        elif entry.public and not entry.folded:
            who = known.get(entry.who)
            if who and (who.pc or entry.tone in ("news", "turn")):
                text = with_names(entry, known)
                yield Entry(entry.round, entry.seconds, text, entry.tone, name=who.name)


def with_names(entry: Entry, known: Mapping[str, _Known]) -> str:
    """`Attack: …` becomes `Attack by Ogryn: …`, as far as the others are in sight."""
    cause, colon, rest = (entry.told or entry.text).partition(": ")
    if entry.attacker in known:
        cause += f" by {known[entry.attacker].name}"
    if targets := [known[id].name for id in entry.targets if id in known]:
        cause += f" on {listing(targets)}"
    return cause + colon + rest
