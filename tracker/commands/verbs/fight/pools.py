"""Setting counters by hand: the game's pools, each of which is a verb, and the GM's tallies."""

from functools import cache, partial
from typing import Any, ClassVar

from tracker.commands import targets
from tracker.commands.call import Call, Change
from tracker.commands.words import Word
from tracker.core import limits
from tracker.core.errors import Refusal, unknown
from tracker.core.text import cite, fold, listing
from tracker.core.values import Name
from tracker.play.table import Command, Table
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import Period, Points
from tracker.state import counters, sheet
from tracker.state.encounter import NOBODY, Combatant, with_pool
from tracker.state.view import View

_AMOUNT = r"[+-]?\d+"


def _set(table: Table, kind: Points, who: Combatant | None, points: int) -> None:
    id = who.id if who else ""
    before = table.points(kind, id)
    table.set_points(kind, id, points)
    after = table.points(kind, id)
    change = f"stays {after}" if after == before else f"{before} → {after}"
    table.log(f"{kind.label} {change}", who=who)


def _changed(kind: Points, before: int, amount: str) -> int:
    sign = amount[:1]
    number = sheet.whole_number(kind.label, amount[1:] if sign in "+-" else amount)
    return {"+": before + number, "-": before - number}.get(sign, number)


class _SetPool(Change):
    in_effects = True
    points: ClassVar[Points]

    amount: str = key("A number to set it to, or +1 or -1 to change it", word=_AMOUNT)

    def command(self, call: Call) -> Command:
        kind = self.points
        holders: list[Combatant | None] = [None]
        if kind.personal and not (holders := [each for each in call.targets() if each.pc]):
            names = listing(each.name for each in call.targets())
            raise Refusal(f"Only a pc has {kind.label}, and not {names}.")
        changes = []
        for who in holders:
            before = (who or call.encounter).pool(kind)
            if not 0 <= (after := _changed(kind, before, self.amount)) <= limits.NUMBER:
                whose = f"{who.name}'s " if who else ""
                raise Refusal(f"{whose}{kind.label} is {before}, and can't go to {after:,}.")
            changes.append((who, after))

        def play(table: Table) -> None:
            for who, points in changes:
                _set(table, kind, who, points)

        return play


class Tally(Change):
    """Make or change a count of your own: experience, rations, spell slots.

    It stays between 0 and its max, and reaching 0 stops a wait. Without of= it is the party's. In
    an effect, it is the affected combatant's if they have one of that name.
    """

    verb = "tally"
    in_effects = True
    examples = ("tally rations 12", "tally charges 2 of=Kael max=2 per=rest")

    name: Name = key("What it counts", word=ANY_WORD)
    amount: str = key("A number to set it to, or +1 or -1 to change it", "+0", word=_AMOUNT)
    whose: str = key("Whose it is, if not the party's", "", name="of")
    most: int | None = key("The most that it holds", None, name="max", between=(0, limits.NUMBER))
    per: Period | None = key("What fills it to its max again", None)
    secret: bool = key("The players don't see it", False)
    drop: bool = key("Stop keeping it", False)

    @classmethod
    def check_effect(cls, values: dict[str, Any], ruleset: Ruleset) -> None:
        sheet.whole_number("The amount", cls.read(values, ruleset).amount.lstrip("+-"))

    def _holders(self, call: Call) -> list[Combatant | None]:
        if self.whose.lower() == "me" and call.source:
            return [call.one(self.whose)]
        if self.whose:
            return [*targets.resolve(Word(self.whose, self.whose), call.encounter)]
        affected = call.source and call.encounter.find(next(iter(call.selected or ()), ""))
        theirs = affected and counters.tallies(View(call.encounter, affected))
        return [affected if any(fold(k.name) == fold(self.name) for k in theirs or ()) else None]

    def _declared(self, old: Points | None, who: Combatant | None, call: Call) -> Points:
        if old and not old.own:
            raise Refusal(f"{old.label} is one of the game's pools. Type {old.name} instead.")
        if old and not {"max", "per", "secret"} & set(call.values):
            return old
        if self.name.lower().startswith(("use:", counters.FIRST_TURN.name)):
            raise Refusal(f"The tracker keeps {cite(self.name)} for itself. Choose another name.")
        return counters.tally(
            old.label if old else self.name,
            personal=who is not None,
            most=self.most if "max" in call.values or not old else old.most,
            per=self.per if "per" in call.values or not old else old.per,
            secret=self.secret if "secret" in call.values or not old else not old.public,
        )

    def command(self, call: Call) -> Command:
        changes = []
        for who in self._holders(call):
            holder = who or call.encounter
            old = counters.find(self.name, call.encounter, who and View(call.encounter, who))
            old = None if old and old.own and old.personal != bool(who) else old
            if old is None and (self.drop or (self.amount[0] == "-" and self.most is None)):
                raise unknown("tally", self.name, (each.label for each in holder.tallies))
            kind, before = self._declared(old, who, call), holder.pool(old) if old else 0
            kept = {each.name: each for each in holder.tallies} | (
                {} if kind is old else {kind.name: kind}
            )
            counters.check_number(len(kept), limits.TALLIES, "tallies")
            amount = (
                str(kind.most)
                if not old and "amount" not in call.values and kind.most
                else self.amount
            )
            changes.append((who, kind, kept, before, _changed(kind, before, amount)))

        def play(table: Table) -> None:
            for who, kind, kept, before, after in changes:
                edit = partial(table.edit, who.id) if who else table.change
                counts = (who or table.encounter).counts
                if self.drop:
                    rest = tuple(each for each in kept.values() if each.name != kind.name)
                    edit(tallies=rest, counts=with_pool(counts, kind, kind.start))
                    table.log(f"{kind.label} is no longer kept", who=who)
                else:
                    edit(tallies=tuple(kept.values()), counts=with_pool(counts, kind, before))
                    _set(table, kind, who, after)

        return play


@cache
def verb_for(kind: Points) -> type[Change]:
    class SetPool(_SetPool):
        __doc__ = f"Set or change {kind.label}. {kind.help}."
        verb = kind.name
        title = kind.label
        aimed = kind.personal
        points = kind
        examples = tuple(f"{kind.name} {'pcs ' if kind.personal else ''}{n}" for n in ("3", "+1"))

    return SetPool


class NewSession(Change):
    """Start a session of play: every pool goes to its start, and what is per=session is back."""

    verb = "session"
    title = "Start a session"

    def command(self, call: Call) -> Command:
        def play(table: Table) -> None:
            party = [each for each in table.combatants.values() if each.pc and not each.dead]
            for kind in call.ruleset.pools:
                points = kind.at_session(len(party)) if kind.at_session else kind.start
                for who in party if kind.personal else [None]:
                    _set(table, kind, who, points)
            for holder in (NOBODY, *table.combatants.values()):
                if changes := table.refill(holder.id, "session"):
                    table.log(", ".join(changes), who=holder)
            if not table.entries:
                table.log("A new session begins")

        return play
