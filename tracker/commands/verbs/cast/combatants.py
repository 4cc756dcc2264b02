"""Editing the list: who is on it, their numbers, and their order."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from tracker.commands import grammar, targets
from tracker.commands.call import Call, Change
from tracker.commands.words import Word
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import cite
from tracker.core.values import NUMBER_WORD
from tracker.play import phases
from tracker.play.places import zones
from tracker.play.table import Command, Table
from tracker.play.victim import Victim
from tracker.reports import describe
from tracker.rules.keys import key
from tracker.rules.ruleset import Ruleset
from tracker.state import doses, sheet
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View


class Set(Change):
    """Edit any stat, track or flag, or a name or note. It rolls nothing and ticks nothing.

    TRACK=8 sets a maximum, TRACK=3/8 what is taken as well, and TRACK-taken=3 only that. +1 and -1
    change what is there, and auto gives a stat back to its formula.

    A track that counts down is typed as what is left: TRACK=3/8, TRACK=3, or TRACK=/8 for the
    maximum alone.
    """

    verb = "set"
    aliases = ("edit",)
    title = "Edit"
    aimed = in_effects = True
    examples = ('set Kael STAT note="took the stimm"', "set c1 name=Leader hidden=no")

    @classmethod
    def offered(cls, ruleset: Ruleset) -> grammar.Keys:
        return _optional_keys(ruleset)

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        pairs = filter(None, (each.pair() for each in words))
        if any(k.lower() == "zone" for k, _ in pairs):
            raise Refusal("To change someone's zone, type enter NAME @ZONE, or leave NAME.")
        return super().read_words(words, ruleset)

    @classmethod
    def check_effect(cls, values: dict[str, Any], ruleset: Ruleset) -> None:
        if not values:
            raise Refusal("Say what to change, as KEY=VALUE.")
        sheet.check_some(values, ruleset)

    def command(self, call: Call) -> Command:
        if not call.values:
            raise Refusal("Say what to change, as KEY=VALUE.")
        edited = [
            sheet.edit(who, sheet.as_left(call.values, View(call.encounter, who)), call.ruleset)
            for who in call.targets()
        ]
        if "name" in call.values:
            holder = targets.named(edited[0].name, call.encounter.combatants)
            if len(edited) > 1 or (holder and holder.id != edited[0].id):
                raise Refusal(f"Two combatants can't both be called {cite(edited[0].name)}.")

        def play(table: Table) -> None:
            for who in edited:
                before = _sheet(table.encounter, table.combatants[who.id])
                after = _sheet(table.encounter, who)
                changes = [
                    f"{k} {before.get(k, '-')} → {v}"
                    for k, v in after.items()
                    if v != before.get(k)
                ]
                was, table.combatants[who.id] = table.view(who.id), who
                table.log(", ".join(changes) or "stays the same", who=who)
                table.act(who.id, _shed_immunities)
                if call.ruleset.after_edit and _gauges(was) != _gauges(table.view(who.id)):
                    table.act(who.id, call.ruleset.after_edit)
            zones.note_the_clear(table)

        return play


@cache
def _optional_keys(ruleset: Ruleset) -> grammar.Keys:
    return tuple(replace(each, required=False) for each in sheet.keys(ruleset))


def _sheet(encounter: Encounter, who: Combatant) -> dict[str, object]:
    victim: View[Any] = View(encounter, who)
    details = {k.name: describe.typed(getattr(who, k.field)) for k in sheet.Details.declared()}
    details["side"] = who.side
    details["dose"] = doses.in_words(who.dose, encounter.ruleset).removeprefix("dose ") or "none"
    pools = {each.name: who.pool(each) for each in encounter.ruleset.pools if each.personal}
    return details | {"note": cite(who.note)} | describe.stats(victim) | _gauges(victim) | pools


def _gauges(view: View[Any]) -> dict[str, object]:
    return {track.name: view.gauge(track) for track in view.tracks}


def _shed_immunities(victim: Victim[Any]) -> None:
    for hazard in victim.hazards:
        if hazard.kept_off_by(victim.stats.immune):
            phases.end(victim, hazard)


class Remove(Change):
    """Take combatants off the list. Here, groups and patterns reach the dead too."""

    verb = "remove"
    aliases = ("delete",)
    aimed = True
    examples = ("remove dead", "remove cult*")

    def command(self, call: Call) -> Command:
        leaving = call.targets(with_dead=True)

        def play(table: Table) -> None:
            for who in leaving:
                table.remove(who.id)

        return play


class Move(Change):
    """Put someone in another row. Hazards tick in list order."""

    verb = "move"
    aimed = True
    examples = ("move Ilsa 1",)

    row: int = key("The row to move to, from 1", word=NUMBER_WORD, between=(1, limits.COMBATANTS))

    def command(self, call: Call) -> Command:
        who = call.target()
        if self.row > (rows := len(call.encounter.combatants)):
            raise Refusal(f"There is no row {self.row}: the last is {rows}.")

        def play(table: Table) -> None:
            order = [id for id in table.combatants if id != who.id]
            order.insert(self.row - 1, who.id)
            table.combatants = {id: table.combatants[id] for id in order}
            table.log(f"moves to row {self.row}", who=who)

        return play
