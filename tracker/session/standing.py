"""The choices that could still be taken up, in any step of this round."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from tracker.commands import deeds, parser
from tracker.commands.verbs.past.rolls import Revising
from tracker.core.deadline import deadline
from tracker.core.errors import Interrupted, Refusal, contained
from tracker.play.history import Deed
from tracker.play.rewrite.editing import Editor
from tracker.rules.choices import Offer
from tracker.session.session import Session

_PATIENCE = 0.5
"""For playing steps again, which only a restart or a long undo calls for."""


class Standing(NamedTuple):
    label: str
    deed: Deed
    about: str
    """Tells it from the same words about another roll."""


def offers(session: Session, ids: Collection[str]) -> list[Standing]:
    """Those worth pointing out to these combatants, whose command would not be refused."""
    found: list[Standing] = []
    encounter = session.encounter
    if session.waiting or not encounter.ruleset.revisions:
        return found
    editor = Editor(session, deadline(_PATIENCE))
    latest = _latest(editor, ids)
    for id in ids:
        for verb in encounter.ruleset.revisions:
            step, theirs = latest.get((id, verb.verb), (0, []))
            for offer in [each for each in theirs if each.hint and not each.taken][-1:]:
                with suppress(Refusal, Interrupted), contained("The offer"):
                    words = verb.words_for(offer, theirs)
                    values = parser.values_of(verb, words, encounter.ruleset)
                    deed = Deed(verb.verb, id, (id,), values)
                    Revising().plan(deeds.call(deed, encounter), editor)
                    found.append(Standing(verb.heading(), deed, f"{step}|{offer.id}"))
    return found


def _latest(editor: Editor, ids: Collection[str]) -> dict[tuple[str, str], tuple[int, list[Offer]]]:
    """For each combatant and verb, the last step that held such offers, and those offers."""
    latest: dict[tuple[str, str], tuple[int, list[Offer]]] = {}
    with suppress(Refusal, Interrupted), contained("The offers"):
        for past, dice in editor.this_round():
            for offer in (each for each in dice.offers if each.who in ids):
                step, theirs = latest.setdefault((offer.who, offer.name), (past.number, []))
                if step == past.number:
                    theirs.append(offer)
    return latest
