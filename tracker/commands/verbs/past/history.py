"""Listing the past, and rewriting it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tracker.commands.call import Call, Reply, SessionVerb
from tracker.core import limits
from tracker.core.deadline import Progress, deadline
from tracker.core.errors import Interrupted, Refusal
from tracker.core.text import cite
from tracker.core.values import NUMBER_WORD
from tracker.play.history import Order, Past
from tracker.play.playback import Playback
from tracker.play.rewrite.editing import Editor
from tracker.play.roller import Request
from tracker.rules.keys import ANY_WORD, key

FORCE = "Drop any later step that would now be refused"
_QUICK = 0.05


class ListHistory(SessionVerb):
    """List the steps of the fight by number, for drop, amend, before and step=."""

    verb = "history"

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        past = session.history.past()
        lines = [f"{each.number}. Round {each.round}: {each.command}" for each in past]
        steps = [{"number": p.number, "round": p.round, "command": p.command} for p in past]
        return Reply(messages=lines or ["Nothing has been played yet"], data={"steps": steps})


class Plan(NamedTuple):
    order: Order
    preview: str
    done: str = ""
    answers: tuple[Request, str] | None = None
    """The roll that the line answers, and the answer."""


class Rewriting(SessionVerb):
    """A verb that plays part of the past again."""

    def plan(self, call: Call, editor: Editor) -> Plan:
        raise NotImplementedError

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        plan = self.plan(call, Editor(session, progress))
        return Reply(session.play(plan.order, progress), [plan.done] if plan.done else [])

    def preview(self, call: Call, session: Playback) -> str:
        try:
            return self.plan(call, Editor(session, deadline(_QUICK))).preview
        except Interrupted:
            return self.paragraphs()[0]

    def slow_preview(self, call: Call, session: Playback) -> Callable[[Progress], list[str]]:
        editor = Editor(session)

        def work(progress: Progress) -> list[str]:
            order, preview, *_ = self.plan(call, watched := editor.watched(progress))
            return [preview] if order.replays is None else [preview, *watched.foresee(order)]

        return work


class Drop(Rewriting):
    """Take a step out of the past. The later steps are played again, with the same dice."""

    verb = "drop"
    title = "Drop a step"
    examples = ("drop 4", "drop 2 force")

    step: int = key("Its number in history", word=NUMBER_WORD, between=(1, limits.NUMBER))
    force: bool = key(FORCE, False)

    def plan(self, call: Call, editor: Editor) -> Plan:
        past = editor.step(self.step)
        order = editor.rewrite(call.line, past, lambda old: [], force=self.force)
        return Plan(order, f"Drops {cite(past.command)}")


class _WithACommand(Rewriting):
    verbatim = True

    command: str = key("The step's number, force if need be, and the command", word=ANY_WORD)

    def parts(self, call: Call, editor: Editor) -> tuple[Past, bool, Order]:
        """The step, whether it is forced, and the command as an order."""
        found = re.fullmatch(r"(\d{1,9})\s+(force\s+)?(\S.*)", self.command, re.IGNORECASE)
        if not found:
            raise Refusal(f"Give the step's number and then the command, as in {self.examples[0]}.")
        past = editor.step(int(found[1]))
        order = Order(found[3], call.selected or past.order.selected, -1, seated=past.order.seated)
        return past, bool(found[2]), order


class Amend(_WithACommand):
    """Replace a step of the past. Every roll that is still made keeps its dice."""

    verb = "amend"
    title = "Amend a step"
    examples = ("amend 4 cond Kael +prone",)

    def plan(self, call: Call, editor: Editor) -> Plan:
        past, force, new = self.parts(call, editor)

        def amended(old: Order) -> list[Order]:
            if old.first_line == new.text:
                return [replace(old, number=0)]
            # It was for the rows that were selected then, unless it names others.
            selected = old.selected or new.selected
            memory = {"ids": list(old.memory["ids"])} if "ids" in old.memory else {}
            old = replace(old, text=new.text, deed=None, number=0)
            return [replace(old, selected=selected, memory=memory)]

        order = editor.rewrite(call.line, past, amended, force=force)
        return Plan(order, f"Replaces {cite(past.command)}")


class Before(_WithACommand):
    """Put a command into the past, ahead of a step. The later steps keep their dice."""

    verb = "before"
    title = "Put in before a step"
    examples = ("before 4 set Kael immune=breath",)

    def plan(self, call: Call, editor: Editor) -> Plan:
        past, force, new = self.parts(call, editor)
        order = editor.rewrite(call.line, past, lambda old: [new, old], force=force)
        return Plan(order, f"Goes in before {cite(past.command)}")
