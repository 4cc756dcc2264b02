"""The choices that could still be taken up, in any step of this round."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from tracker.commands import deeds, parser
from tracker.commands.verbs.past.rolls import Revising, latest_step
from tracker.core.deadline import deadline
from tracker.core.errors import Interrupted, Refusal, contained
from tracker.play.history import Deed
from tracker.play.rewrite.editing import Editor
from tracker.session.session import Session, choices

_PATIENCE = 0.5
"""For playing steps again, which only a restart or a long undo calls for."""


class Standing(NamedTuple):
    label: str
    deed: Deed
    about: str
    """Tells it from the same words about another roll."""


def offers(session: Session, ids: Collection[str], about: Collection[str]) -> list[Standing]:
    """Those for some combatants, about the rolls of some, whose command would not be refused."""
    found: list[Standing] = []
    encounter, ruleset = session.encounter, session.encounter.ruleset
    if session.waiting or not ruleset.revisions:
        return found
    editor = Editor(session, deadline(_PATIENCE))
    with suppress(Refusal, Interrupted), contained("The offers"):
        for past, dice in editor.this_round():
            for who, label, verb, words, offer in choices(dice.offers, encounter):
                if who.id not in ids or offer.who not in about:
                    continue
                values = parser.values_of(verb, words, ruleset)
                deed = Deed(verb.verb, who.id, (who.id,), values)
                with suppress(Refusal):
                    rerun, *_ = latest_step(verb.read(values, ruleset), who, editor)
                    if rerun.past.number == past.number:
                        Revising().plan(deeds.call(deed, encounter), editor)
                        found.append(Standing(label, deed, f"{past.number}|{offer.id}"))
    return found
