"""Keeping combatants from one encounter to the next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import Any

from tracker.commands import grammar
from tracker.commands.call import Call, Change, Reply, SessionVerb
from tracker.commands.verbs.cast import own_rules
from tracker.commands.verbs.cast.add import Add, Arrival, copies_key, newcomer
from tracker.commands.verbs.cast.own_rules import Defining
from tracker.commands.words import Word, quote
from tracker.core import limits
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.core.text import aside, fold, listing
from tracker.core.values import Name
from tracker.play.playback import Playback
from tracker.play.table import Command
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.ruleset import Ruleset
from tracker.state.encounter import Combatant, Encounter
from tracker.state.log import LEAVES, LEAVES_HIDDEN, Log
from tracker.storage import paths
from tracker.storage.roster import Outcome, Roster, is_kept


class Keep(SessionVerb):
    """Store combatants in your roster for this game, in place of any with the same names.

    A pc keeps all harm, conditions and lasting hazards, and anyone else comes back fresh. undo
    doesn't touch the roster: bring NAME earlier=1 gives what was replaced.

    With the name of an ability or a table, it stores that.
    """

    verb = "keep"
    title = "Keep in roster"
    aimed = True
    examples = ("keep pcs as=party", "keep Cultist")

    group: Name | None = key("A group to put them in, so that bring gets them all", None, name="as")

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        if rule := own_rules.named_by(call):
            replaced = (roster := Roster(call.ruleset)).keep_rule(rule)
            back = [f"Replaced {rule.name}. {way_back(rule.name)}"] if replaced else []
            return Reply(messages=[f"Kept {rule.name} in {paths.shown(roster.path)}", *back])
        roster, former = (
            Roster(call.ruleset),
            _former_names(call.encounter, session.history.now.log),
        )
        kept = _to_keep(call, roster, former)
        outcome = roster.keep(kept, self.group, call.encounter.pools, former)
        return Reply(
            messages=[
                f"Kept {self._whom(kept)} in {paths.shown(roster.path)}",
                *_left_behind(kept),
                *_about_pools(call.encounter, kept, outcome),
                *_about_replaced(outcome),
                *roster.remarks,
            ]
        )

    def preview(self, call: Call, session: Playback) -> str:
        if rule := own_rules.named_by(call):
            return f"Keeps {rule.name} in the roster"
        roster, former = (
            Roster(call.ruleset),
            _former_names(call.encounter, session.history.now.log),
        )
        kept = _to_keep(call, roster, former)
        old = listing(e.name for who in kept for e in roster.entry_of(who, former[who.id]))
        what = f"Keeps {self._whom(kept)} in the roster" + aside(old, ", in place of its {}")
        return ". ".join([what, *_left_behind(kept)])

    def _whom(self, kept: Sequence[Combatant]) -> str:
        names = (each.name + " (dead)" * (each.pc and each.dead) for each in kept)
        return listing(names) + aside(self.group or "", " as {}")


def _former_names(encounter: Encounter, log: Log) -> dict[str, list[str]]:
    """By id, the latest first: the folded names that they have had here, and nobody has now."""
    names: dict[str, dict[str, None]] = {each.id: {} for each in encounter.combatants}
    open_ids = {each.id for each in encounter.combatants if each.pc}
    for entry in reversed(log):
        if entry.who in open_ids:
            if entry.text in (LEAVES, LEAVES_HIDDEN):
                open_ids.remove(entry.who)
            else:
                names[entry.who][entry.name] = None
    in_use = {fold(each.name) for each in encounter.combatants}
    return {
        id: [name for name in (*map(fold, had), id) if name not in in_use]
        for id, had in names.items()
    }


def _to_keep(call: Call, roster: Roster, former: dict[str, list[str]]) -> list[Combatant]:
    """Groups skip the dead, but a fallen pc must not stay alive in the roster."""
    everyone, meant = call.targets(with_dead=True), set[str]()
    with suppress(Refusal):  # they are all dead
        meant = {each.id for each in call.targets()}
    kept = [w for w in everyone if w.id in meant or (w.pc and roster.entry_of(w, former[w.id]))]
    return kept or call.targets()


def _left_behind(kept: Sequence[Combatant]) -> Iterator[str]:
    lost = {
        who.name: listing(dict.fromkeys(h.name for h in who.body.hazards if not is_kept(h)))
        for who in kept
        if who.pc
    }
    if whose := [f"{name}'s {hazards}" for name, hazards in lost.items() if hazards]:
        yield f"Not kept, since they don't outlast the fight: {'; '.join(whose)}"


def _about_pools(
    encounter: Encounter, kept: Sequence[Combatant], outcome: Outcome
) -> Iterator[str]:
    shared = (each for each in encounter.ruleset.pools if not each.personal)
    pools = listing(f"{each.label} {encounter.pool(each)}" for each in shared)
    if outcome.pools_for:
        yield f"Kept {pools} with {listing(outcome.pools_for)}"
    elif encounter.pools and any(each.pc for each in kept):
        yield f"Not kept: {pools}. For that, name a group: keep pcs as=party"
    if encounter.tallies and any(each.pc for each in kept):
        yield f"Not kept: the party's {listing(each.label for each in encounter.tallies)}"


def _about_replaced(outcome: Outcome) -> Iterator[str]:
    for old, new in outcome.renamed.items():
        yield f"The roster's {old} is now {new}"
    if outcome.replaced:
        names = listing(e.name + aside(listing(e.groups), " of {}") for e in outcome.replaced)
        yield f"Replaced {names}. {way_back(outcome.replaced[0].name)}"


def way_back(name: str) -> str:
    return f"To get that back: bring {quote(name)} earlier=1"


class Bring(Change):
    """Add a combatant or a whole group from your roster, less the group's dead.

    Any key of add changes those who arrive, and leaves the roster as it is. It also brings a table,
    or gives the scene an ability.
    """

    verb = "bring"
    title = "Bring from roster"
    examples = ("bring party", "bring Cultist x4", "bring Cultist hidden zone=roof")

    name: Name = key("A name or a group in the roster", word=ANY_WORD)
    copies: int | None = copies_key()
    earlier: int | None = key(
        "As it was this many keeps or forgets ago", None, between=(1, limits.NUMBER)
    )

    @classmethod
    @cache
    def offered(cls, ruleset: Ruleset) -> grammar.Keys:
        own = {"like", *(each.name for each in cls.declared())}
        others = (replace(k, required=False) for k in Add.offered(ruleset) if k.name not in own)
        return (*cls.declared(), *sorted(others, key=lambda k: k.name not in ("hidden", "zone")))

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        """Where no other word can be the name, the first is, even if it is also a flag."""
        keys = cls.offered(ruleset)
        run = list(takewhile(lambda w: not (w.quoted or grammar.is_own(w, keys, ruleset)), words))
        if len(run) > 1:  # a name of several words needs no quotes
            name = " ".join(each.text for each in run)
            words = [Word(name, name).masked(), *words[len(run) :]]
        values = super().read_words(words, ruleset)
        if "name" in values or not words or words[0].pair():
            return values
        return super().read_words([words[0].masked(), *words[1:]], ruleset)

    def _roster(self, ruleset: Ruleset) -> Roster:
        roster = Roster(ruleset)
        return roster.earlier(self.name, self.earlier) if self.earlier else roster

    def _read(self, roster: Roster) -> Arrival:
        name = roster.match(self.name)
        members = [each.who for each in roster.choices()[name]]
        dead = [each for each in members if each.dead] if name in roster.groups() else []
        if len(dead) == len(members):
            raise Refusal(f"Everyone in {name} is dead. To have one anyway, bring them by name.")
        remarks = [f"{each.name} is dead, and stays in the roster" for each in dead]
        alive = [each for each in members if each not in dead]
        return Arrival(alive, remarks=remarks, pools=roster.pools_of(name))

    def command(self, call: Call) -> Command:
        roster = cache(lambda: self._roster(call.ruleset))
        if rules := Defining.remembered(call, lambda: [*filter(None, [roster().rule(self.name)])]):
            return rules
        arrival = Arrival.remembered(call, lambda: self._read(roster()))
        own = {each.name for each in self.declared()}
        edits = {name: value for name, value in call.values.items() if name not in own}
        party = {key for w in call.encounter.combatants if w.pc for key in (w.id, fold(w.name))}
        here = (
            [] if self.copies else [w for w in arrival.newcomers if w.pc and fold(w.name) in party]
        )
        return replace(
            arrival,
            newcomers=[
                newcomer(w, edits, call.ruleset) for w in arrival.newcomers if w not in here
            ],
            copies=self.copies,
            remarks=[
                *arrival.remarks,
                *(f"{w.name} is here already, and stays as they are" for w in here),
            ],
            pools=None if here else arrival.pools,  # those in play are newer
        )


class Forget(SessionVerb):
    """Delete a combatant from your roster, by their whole name. A group's members stay.

    bring NAME earlier=1 gives back what was deleted.
    """

    verb = "forget"
    title = "Delete from roster"
    examples = ("forget Cultist",)

    name: Name = key("A name or a group in the roster", word=ANY_WORD)

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        roster = Roster(call.ruleset)
        name = roster.forget(self.name)
        return Reply(
            messages=[f"Deleted {name} from the roster. {way_back(name)}", *roster.remarks]
        )

    def preview(self, call: Call, session: Playback) -> str:
        return f"Deletes {Roster(call.ruleset).whole_name(self.name)} from the roster"
