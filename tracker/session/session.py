"""Carrying out typed lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tracker.commands import deeds, parser
from tracker.commands.call import Call, Change, Reply, Screen, SessionVerb
from tracker.commands.targets import as_target
from tracker.commands.words import quote
from tracker.core.deadline import Progress, unwatched
from tracker.core.errors import Refusal, contained
from tracker.play.abilities import aftermath
from tracker.play.history import History, Order, Selection
from tracker.play.playback import Playback
from tracker.play.roller import Answer, Request
from tracker.play.table import Command
from tracker.rules.choices import Offer, Revision
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View
from tracker.storage.merge.step import Merging
from tracker.storage.merge.versions import MEMORY


class Suggestion(NamedTuple):
    """Something that could be done about the last step."""

    who: Combatant
    label: str
    command: str


def choices(
    offers: Sequence[Offer], encounter: Encounter
) -> Iterator[tuple[Combatant, str, type[Revision], str, Offer]]:
    """Of one step's offers: for whom each is now, its label, its verb and that verb's words."""
    latest = {(o.who, o.name, o.about): o for o in offers if o.hint and (o.about or not o.taken)}
    verbs = {each.verb: each for each in encounter.ruleset.revisions}
    for offer in (
        each
        for each in sorted(latest.values(), key=lambda each: not each.urgent)
        if each.name in verbs
    ):
        verb = verbs[offer.name]
        alike = [each for each in offers if (each.who, each.name) == (offer.who, offer.name)]
        others = (each for each in encounter.combatants if each.id != offer.who)
        for who in others if verb.for_others else filter(None, [encounter.find(offer.who)]):
            if label := verb.label_for(offer, View(encounter, who)):
                yield who, label, verb, verb.words_for(offer, alike), offer


def _build(order: Order, encounter: Encounter) -> Command:
    if MEMORY in order.memory:
        return Merging.remembered(order.memory)
    if order.deed:
        call = deeds.call(order.deed, encounter)
    else:
        call = parser.parse(order.text, encounter, order.selected)
    return parser.command_of(replace(call, memory=order.memory))


def shared_verb(call: Call) -> Change | SessionVerb | Screen | None:
    """The verb that carries out a call, unless the game's own rules do."""
    if issubclass(call.verb, Change | SessionVerb | Screen):
        from tracker.commands.verbs.fight.turns import (  # not needed for the first screen
            Go,
            GoInstead,
        )

        verb = call.verb.of(call)
        return GoInstead() if isinstance(verb, Go) and verb.instead else verb
    if call.verb in call.ruleset.revisions:
        from tracker.commands.verbs.past.rolls import Revising  # not needed for the first screen

        return Revising()
    return None


class Session(Playback):
    def __init__(self, history: History) -> None:
        super().__init__(history, _build)

    def parse(self, line: str, selected: Selection = None) -> Call:
        verb, rest = parser.split_verb(line)
        if verb == "roll" and not self.waiting and re.match(r"\s*\d*d\d", rest, re.IGNORECASE):
            line = f"dice{rest}"
        return parser.parse(line, self.encounter, selected, self._check)

    def _check(self, call: Call) -> None:
        verb = shared_verb(call)
        if not isinstance(verb, SessionVerb):
            parser.command_of(call)
        elif verb.is_complete(call):
            verb.preview(call, self)
        else:
            raise Refusal("The answer is missing.")

    def execute(
        self, line: str, selected: Selection = None, progress: Progress = unwatched
    ) -> Reply:
        """Carry out one line. A `Refusal`, or an `Interrupted` from `progress`, changes nothing."""
        if parser.is_blank(line):
            return Reply()
        with contained("The command"):
            return self.carry_out(self.parse(line, selected), progress)

    def carry_out(self, call: Call, progress: Progress, answers: tuple[Answer, ...] = ()) -> Reply:
        """`answers` are given ahead, for the step that the call makes."""
        with contained("The command"):
            verb = shared_verb(call)
            if isinstance(verb, SessionVerb):
                return self._with_totals(verb.perform(call, self, progress))
            if isinstance(verb, Screen):
                return Reply(request=verb)
            if not (only_logs := verb and verb.only_logs):
                self.check_nothing_waits()
            order = self.order(call.line, call.selected, call.memory, parser.command_of(call))
            order = replace(order, deed=call.deed, answers=answers, settled=len(answers))
            if verb and not verb.waits_for_phones:
                order = replace(order, seated=())
            play = self.play_meanwhile if only_logs else self.play
            return self._with_totals(Reply(play(order, progress)))

    def _with_totals(self, reply: Reply) -> Reply:
        if reply.entries and (totals := [n for dice in self.last_dice()[-1:] for n in dice.totals]):
            reply.data["rolled"] = totals
        return reply

    def merge(self, memory: dict[str, Any]) -> Reply:
        """Play the step that `Merge.memory` describes."""
        self.check_nothing_waits()
        return Reply(self.play(self.order("merge", None, memory, Merging.remembered(memory))))

    def offers(self) -> list[Suggestion]:
        """The choices that are worth pointing out after the last step, one of each for each."""
        found = [
            Suggestion(who, label, f"{verb.verb} {as_target(who.name)} {words}".strip())
            for who, label, verb, words, _ in choices(self.last_offers(), self.encounter)
        ]
        return self._abilities_on_offer() + sorted(found, key=lambda each: not each.who.pc)

    def _abilities_on_offer(self) -> list[Suggestion]:
        """Those whose `when=` has come. Any that needs a target takes the selected row."""
        cued = dict.fromkeys((o.who, o.id) for o in self.last_offers() if o.name == aftermath.USE)
        return [
            Suggestion(who, name, f"use {quote(name, always=True)} by={as_target(who.name)}")
            for id, name in cued
            if (who := self.encounter.find(id))
        ]

    def rolls_of(self, number: int, progress: Progress = unwatched) -> list[Request]:
        """The rolls that a step of `history` made."""
        from tracker.play.rewrite.editing import Editor  # not needed for the first screen

        return next(Editor(self, progress).backwards(number)).dice.made
