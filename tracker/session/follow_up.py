"""The one more question that a called result can raise, before its line is carried out."""

import re
from typing import NamedTuple

from tracker.commands.verbs.past.history import Rewriting
from tracker.commands.verbs.past.rolls import AnswerRoll
from tracker.core.deadline import deadline
from tracker.core.errors import Interrupted, Refusal, contained
from tracker.play.history import Selection
from tracker.play.rewrite.editing import Editor
from tracker.play.roller import Request
from tracker.session.completion import expand
from tracker.session.session import Session, shared_verb

_PATIENCE = 2.0


class FollowUp(NamedTuple):
    about: str
    label: str
    lines: dict[str, str]
    """The whole line for each reply. The first is what the line meant as it stood."""


def follow_up(session: Session, line: str, selected: Selection) -> FollowUp | None:
    """None for a line that is complete, and for one that will be refused."""
    if not any(map(str.isdecimal, line)):
        return None
    line = expand(line, session)
    try:
        with contained("The answer"):
            request, text = _answered(session, line, selected) or (None, "")
            field = request.roll.follow_up(text) if request and text else None
    except (Refusal, Interrupted):
        return None
    typed = re.fullmatch(rf"(?is)(.*\s){re.escape(text)}(\s.*|)", line)
    if not (request and field and typed):
        return None
    lines = {shown: typed[1] + answer + typed[2] for shown, answer in field.options}
    return FollowUp(f"{request.who.name} rolled {text} · {request}", field.label, lines)


def _answered(session: Session, line: str, selected: Selection) -> tuple[Request, str] | None:
    call = session.parse(line, selected)
    verb = shared_verb(call)
    if isinstance(verb, AnswerRoll):
        return verb.request(call, session), verb.text
    if isinstance(verb, Rewriting):
        return verb.plan(call, Editor(session, deadline(_PATIENCE))).answers
    return None
