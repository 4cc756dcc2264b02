"""Setting the game's pools of points by hand. Each pool is a verb."""

from functools import cache
from typing import ClassVar

from tracker.commands.call import Call, Change
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import listing
from tracker.play.step import Command, Table
from tracker.rules.keys import key
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import Points
from tracker.state import sheet
from tracker.state.encounter import Combatant


def _set(table: Table, kind: Points, who: Combatant | None, points: int) -> None:
    id = who.id if who else ""
    before = table.points(kind, id)
    table.set_points(kind, id, points)
    table.log(
        f"{kind.label} {before} → {points}" if points != before else f"{kind.label} stays {points}",
        who=who,
    )


class _SetPool(Change):
    points: ClassVar[Points]

    amount: str = key("A number to set it to, or +1 or -1 to change it", word=r"[+-]?\d+")

    def command(self, call: Call) -> Command:
        kind, sign = self.points, self.amount[:1]
        number = sheet.whole_number(kind.label, self.amount[1:] if sign in "+-" else self.amount)
        holders: list[Combatant | None] = [None]
        if kind.personal and not (holders := [each for each in call.targets() if each.pc]):
            names = listing(each.name for each in call.targets())
            raise Refusal(f"Only a pc has {kind.label}, and not {names}.")
        changes = []
        for who in holders:
            before = (who or call.encounter).pool(kind)
            after = {"+": before + number, "-": before - number}.get(sign, number)
            if not 0 <= after <= limits.NUMBER:
                whose = f"{who.name}'s " if who else ""
                raise Refusal(f"{whose}{kind.label} is {before}, and can't go to {after:,}.")
            changes.append((who, after))

        def play(table: Table) -> None:
            for who, points in changes:
                _set(table, kind, who, points)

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
    """Start a session of play: every pool goes to what it starts one with."""

    verb = "session"
    title = "Start a session"

    @classmethod
    def available(cls, ruleset: Ruleset) -> bool:
        return bool(ruleset.pools)

    def command(self, call: Call) -> Command:
        def play(table: Table) -> None:
            party = [each for each in table.combatants.values() if each.pc and not each.dead]
            for kind in call.ruleset.pools:
                points = kind.at_session(len(party)) if kind.at_session else kind.start
                for who in party if kind.personal else [None]:
                    _set(table, kind, who, points)

        return play
