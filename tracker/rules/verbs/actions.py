"""A verb that happens once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Self

from tracker.core.errors import Refusal
from tracker.core.text import cite, listing
from tracker.core.values import DiceSet, dice
from tracker.rules.keys import Game
from tracker.rules.params import Verb

AnyVictim = Any
"""A `Victim`, which is built on these classes. Each game narrows it to one with its own stats."""


class Action(Verb):
    """Something done once to each target who is alive."""

    rolls_once: ClassVar[bool] = False
    """Several targets share the dice that `rolled` throws."""

    def apply(self, victim: AnyVictim) -> None:
        raise NotImplementedError

    def prepared(self, targets: Sequence[AnyVictim], named: Callable[[str], AnyVictim]) -> Self:
        """This action, having seen all its targets and anyone that it names, or a `Refusal`."""
        return self

    @classmethod
    def players_tests(cls, ruleset: Game) -> Mapping[str, str]:
        """The Tests that a phone rolls with this verb: each one's name, and its first key."""
        tests = ruleset.tests if cls.verb == "test" else ()
        return {each.replace("-", " ").title(): each for each in tests}

    # The game's `hit` also deals the `damage=` of house rules and abilities.

    @classmethod
    def dealing(cls, amount: str, ruleset: Game) -> Self:
        """The `hit` for a `damage=` such as `1d3w`."""
        amounts = ruleset.amounts
        if not amounts:
            raise Refusal(f"{ruleset.name} has no hit with an amount letter to deal it with.")
        if amount[-1:] not in amounts:
            letters = (f"{letter} ({each.name})" for letter, each in amounts.items())
            raise Refusal(f"{cite(amount)} must end in {listing(letters, 'or')}.")
        return cls.read({amounts[amount[-1]].name: dice(amount[:-1])}, ruleset)

    def rolled(self, roller: AnyVictim) -> Self:
        """This action with its dice thrown, to be dealt to several."""
        totals = {k: roller.total(v, "damage", own=True) for k, v in self._amounts().items()}
        return self.changed(**{field: DiceSet(bonus=total) for field, total in totals.items()})

    def halved(self) -> Self:
        """Half of one that is `rolled`."""
        return self.changed(**{k: DiceSet(bonus=v.bonus // 2) for k, v in self._amounts().items()})

    def _amounts(self) -> dict[str, DiceSet]:
        return {k: v for k, v in self.__dict__.items() if isinstance(v, DiceSet)}
