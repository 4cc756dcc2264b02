"""Reloads, for `option ammo=on`. An empty weapon is a condition, with its name as the cause."""

from collections.abc import Callable, Sequence
from typing import Self

from rulesets.wrath_and_glory.stats import AMMO, EMPTY, Character, Seen
from tracker.api import Action, Refusal, cite, fold, key


def is_empty(who: Seen, weapon: str) -> bool:
    return bool(who.options.ammo) and who.has(EMPTY, weapon)


class Reload(Action):
    """Fill a weapon that full-auto or spray has emptied, for 1 ammo. It needs option ammo=on."""

    verb = "reload"
    examples = ("reload Kael",)

    weapon: str = key("Which, if several are empty and it isn't the last that they used", "")
    force: bool = key("Go ahead without the ammo", False)

    def _meant(self, who: Seen) -> str:
        empty = [each.source for each in who.conditions if each.name == EMPTY]
        fitting = [each for each in empty if fold(each).startswith(fold(self.weapon))]
        return who.who.wielded if who.who.wielded in fitting else next(iter(fitting), "")

    def prepared(self, targets: Sequence[Seen], named: Callable[[str], Seen]) -> Self:
        if not all(each.options.ammo for each in targets):
            raise Refusal("Ammunition isn't being counted. Type option ammo=on first.")
        if targets and not any(map(self._meant, targets)):
            which = f"no empty {cite(self.weapon)}" if self.weapon else "no empty weapon"
            raise Refusal(f"{targets[0].who.name} has {which}.")
        for who in targets:
            if self._meant(who) and not (self.force or who.can_pay(AMMO)):
                raise Refusal(f"{who.who.name} has no ammo left. Add force to reload anyway.")
        return self

    def apply(self, victim: Character) -> None:
        if weapon := self._meant(victim):
            victim.say(f"reloads {weapon}")
            victim.lose(EMPTY, source=weapon)
            victim.spend(AMMO)
