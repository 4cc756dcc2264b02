"""What the players may read of a log entry. It is decided here alone, so no rule can forget it.

A rule's own words could name anything that it knows. So they are only told where it knows no
secret, and what the players get otherwise is put together from numbers that they can see.
"""

from collections.abc import Sequence
from typing import Any, Literal

from tracker.core.text import aside
from tracker.play.telling.lines import Line
from tracker.rules.rolls import Roll
from tracker.state.encounter import Combatant
from tracker.state.view import View

Sort = Literal["fact", "words", "sum", "private"]
"""What a part of an entry is: the tracker's statement of a public change, a rule's own words, its
arithmetic, or the GM's alone. Harm is always told."""


def has_entries(who: Combatant) -> bool:
    """Whether the players read what befalls this combatant, and not only its turning points."""
    return who.pc and not who.hidden


def _by_a_stranger(line: Line) -> bool:
    return line.attacker is not None and not has_entries(line.attacker)


def tells(sort: Sort, line: Line, view: View[Any]) -> bool:
    if sort == "private" or line.secret:
        return False
    knows_a_secret = line.began_with_secrets or view.saw_a_secret or view.has_secrets
    return sort == "fact" or not (knows_a_secret or (sort == "sum" and _by_a_stranger(line)))


def is_terse(roll: Roll[Any], line: Line, thrower: View[Any]) -> bool:
    """Whether a Test's target could come from a secret condition, or from a threat's dice."""
    if not (thrower.has_secrets or _by_a_stranger(line)):
        return False
    return roll.passes(roll.read([1] * len(roll.sides))) is not None


def prompt(roll: Roll[Any], *, terse: bool) -> str:
    return f"{roll.label} {roll.notation}" if terse else roll.told_prompt()


def report(roll: Roll[Any], reading: object, faces: Sequence[int], *, terse: bool) -> str:
    if not terse:
        return roll.told_report(reading, faces)
    thrown = aside(" ".join(map(str, faces)))
    return prompt(roll, terse=True) + thrown + aside(roll.verdict(reading), ", {}")


def for_players(line: Line, who: Combatant) -> str:
    """Their telling of an entry, which is empty if they get none."""
    if line.private or not line.told or not has_entries(who):
        return ""
    return ("" if line.secret else aside(line.told_cause, "{}: ")) + "; ".join(line.told)
