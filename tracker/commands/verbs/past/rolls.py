"""Players' dice, and changing a roll after it is made."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, cast

from tracker.commands.call import Call, Reply, SessionVerb
from tracker.commands.targets import named
from tracker.commands.verbs.past.history import FORCE, Plan, Rewriting
from tracker.commands.words import Word, looks_like_an_answer
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.core.text import aside, cite, listing, plural
from tracker.play.playback import Playback
from tracker.play.rewrite.editing import Editor, Rerun
from tracker.play.rewrite.kept_dice import parts_of
from tracker.play.roller import EVERYONE, Answer, Request
from tracker.rules.choices import Made, Offer, Revision
from tracker.rules.keys import ANY_WORD, key
from tracker.state.encounter import NOBODY, Combatant, Encounter
from tracker.state.view import View

REST = "rest"


class _Answering(SessionVerb):
    aimed = True

    answer: tuple[str, ...] = key(
        "What the dice showed; nothing lets the tracker roll", (), word=ANY_WORD
    )

    @classmethod
    def owns(cls, word: Word, encounter: Encounter) -> bool:
        return bool(word.pair() or word.bare.lower() == REST or looks_like_an_answer(word))

    @property
    def text(self) -> str:
        return " ".join(self.answer).lower()

    def is_complete(self, call: Call) -> bool:
        """`roll Rat 2` is Rat's answer, as long as there is a Rat."""
        first = call.aim.text.split()[0] if call.aim and " " in call.aim.bare else ""
        return bool(self.text) or not named(first, call.encounter.combatants)

    def account(self, request: Request) -> str:
        """How the answer reads. It is refused if the dice can't show it."""
        if not self.text:
            return f"The tracker rolls for {request.who.name}: {request}"
        return f"{request.who.name}: {request.roll.report(*request.roll.answer(self.text))}"


class AnswerRoll(_Answering):
    """Answer the first roll that is waiting, or that combatant's. On screen, leave out the verb.

    Give the result as one number, or every face. With no answer the tracker rolls this one, and
    with rest it rolls all that remain.
    """

    verb = "roll"
    title = "Answer a roll"
    examples = ("roll 2", "roll Ilsa 3 5 1", "roll rest")

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        request = self.request(call, session)
        if self.text == REST:
            return Reply(session.answer_rest(request.who.id if call.aim else EVERYONE, progress))
        return Reply(session.answer(request, self.text, progress))

    def preview(self, call: Call, session: Playback) -> str:
        request = self.request(call, session)
        if self.text != REST:
            return self.account(request)
        return "The tracker rolls all that remain" + (
            f" for {request.who.name}" if call.aim else ""
        )

    def request(self, call: Call, session: Playback) -> Request:
        if not session.waiting and self.text == REST and REST in call.ruleset.hazard_words:
            raise Refusal(f"No roll is waiting. For the game's {REST}, say whom: {REST} NAME.")
        if not session.waiting:
            raise Refusal("No roll is waiting. To change one of the last step, use fix.")
        if call.aim is None:
            return session.waiting[0]
        # Someone whom the pending step adds is not on the list yet.
        who = _whom(call, [each.who for each in session.waiting]).target()
        for request in session.waiting:
            if request.who.id == who.id:
                return request
        names = listing(each.who.name for each in session.waiting)
        raise Refusal(f"No roll of {who.name}'s is waiting, only of {names}.")


class Fix(_Answering, Rewriting):
    """Replace one roll of the last step, or of an earlier one. No other dice change.

    With no answer, the tracker rolls new dice. undo brings the old result back. Dice that several
    targets share are the scene's.
    """

    verb = "fix"
    title = "Fix a roll"
    examples = ("fix Kael 3", "fix Ilsa roll=2", "fix Kael 2 step=4")

    roll: int = key("Which of their rolls in that step, from 1", 1, between=(1, 1_000_000))
    step: int | None = key("The step of history, if not the last", None, between=(1, 1_000_000))
    force: bool = key(FORCE, False)

    def plan(self, call: Call, editor: Editor) -> Plan:
        rerun = next(editor.backwards(self.step), None)
        if rerun is None:
            raise Refusal("There is no last step with rolls to fix.")
        made = rerun.dice.made
        shared = [each for each in made if each.who.id == NOBODY.id]
        if shared and (call.at_scene or not (call.aim or call.selected)):
            who = NOBODY
        else:
            who = _whom(call, [each.who for each in made]).target()
        theirs = [each for each in made if each.who.id == who.id] or shared
        if self.roll > len(theirs):
            number = plural(len(theirs), "roll") if theirs else "no roll"
            where = f"step {self.step}" if self.step else "the last step"
            raise Refusal(f"{who.name} made {number} in {where}, {cite(rerun.past.command)}.")
        request, answers = theirs[self.roll - 1], rerun.past.order.answers
        rerolls = max((each.reroll for each in answers if each.roll == request.id), default=0)
        answer = Answer(request.id, self.text, rerolls + (not self.text), len(request.roll.sides))
        return Plan(
            editor.revised(call.line, rerun, answer=answer, force=self.force),
            f"Instead: {self.account(request)}",
            f"Fixed {request.who.name}'s roll: {request}",
            (request, self.text),
        )


def _whom(call: Call, others: Sequence[Combatant]) -> Call:
    """The call, able to name those who are in a step but not on the list."""
    known = {each.id: each for each in (*others, *call.encounter.combatants)}
    return replace(call, encounter=replace(call.encounter, combatants=tuple(known.values())))


class Revising(Rewriting):
    """Carries out any of a game's verbs that take up a choice after the dice."""

    verb = ""

    def plan(self, call: Call, editor: Editor) -> Plan:
        typed = cast(Revision, call.verb.read(call.values, call.ruleset))
        who = call.target()
        view: View[Any] = View(call.encounter, who)
        rerun, rolls, offers = latest_step(typed, who, editor)
        offer, name = typed.pick_after(rolls, offers, view)
        choice = offer.id if offer.about is None else f"{offer.id}={typed.value(view)}"
        answer, answers = None, None
        if text := typed.called():
            request = editor.roll_after(rerun, choice)
            request.roll.answer(text)
            answer, answers = Answer(request.id, text), (request, text)
        order = editor.revised(call.line, rerun, answer=answer, choice=choice, force=typed.force)
        about = f"{typed.heading()} for {who.name} in {cite(rerun.past.command)}"
        about += aside(name, ": {}")
        return Plan(order, about, about, answers)


def latest_step(
    typed: Revision, who: Combatant, editor: Editor
) -> tuple[Rerun, list[Made], list[Offer]]:
    """The step that a revision is for, with the combatant's rolls and offers that bear on it."""
    where, hint = f"step {typed.step}" if typed.step else "this round", ""
    for rerun in islice(editor.backwards(typed.step), 1) if typed.step else editor.this_round():
        theirs = [r for r in rerun.dice.made if r.who.id == who.id and typed.follows(r.roll)]
        offers = [each for each in rerun.dice.offers if each.name == typed.verb]
        if offers := [each for each in offers if (each.who == who.id) != typed.for_others]:
            clocks = [parts_of(each.id)[0].split()[0] for each in theirs]
            rolls = [
                Made(each.roll, each.faces, str(each), clock == clocks[-1])
                for each, clock in zip(theirs, clocks, strict=True)
            ]
            return rerun, rolls, offers
        if theirs and not typed.step:
            where, hint = cite(rerun.past.command), " For an earlier step, add step=."
            break
    raise Refusal(f"{who.name} {typed.nothing_offered.format(where)}.{hint}")
