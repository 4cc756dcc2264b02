"""What a game declares so that combatants can attack, and otherwise act on, each other."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Protocol, Self

from tracker.core.values import Name
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.params import Verb
from tracker.rules.trials import Consequences, Trial
from tracker.rules.verbs.actions import AnyVictim


class Weapon(Consequences):
    """The keys of `arm`. With a key named `traits`, it also keeps words that it doesn't know."""

    name: Name = key("What the weapon is called", word=ANY_WORD)

    def summary(self, wielder: AnyVictim) -> str:
        """Its numbers, in these hands."""
        return " ".join(f"{k}={v}" for k, v in self.written().items() if k != "name")

    def resisted(self, target: AnyVictim) -> bool | None:
        """Whether someone whom it has hit passes its Test. None spares them either effect."""
        return bool(self.test and self.dn and target.test(self.test, self.dn, Trial(cause=self)))


class Blows(NamedTuple):
    """What the attacker's rolls came to. Exact chances merge the ones that are equal."""

    each: tuple[Hashable, ...]
    """One for each target, in order."""
    recoil: Hashable = None
    """Anything that comes back on the attacker."""


class Stages(tuple[tuple[Any, ...], ...]):
    """The rest of a hit: `(function, *arguments)`s, all hashable, to be called with the target.

    Each may give back `Stages` in its turn, and none is called on the dead. Exact chances merge
    equal stages, and work each out once for all the states that it can't tell apart.
    """


class Strike(Protocol):
    """One attack with its numbers worked out. Given the blows, no target depends on another.

    Odds reuse what they know of a strike for any that is equal to it. Rehearsals can reuse more
    if it has `rolls_like` or `lands_like`: a hashable value that holds all that `roll`, or `land`,
    takes from the strike, apart from its views.
    """

    def roll(self, attacker: AnyVictim) -> Blows:
        """Make the rolls that all targets share."""

    def land(self, target: AnyVictim, blow: Any) -> bool | Stages:
        """Do the rest to one target. Gives whether they were hit, or the stages of a hit."""

    def recoil(self, attacker: AnyVictim, recoil: Any) -> None:
        """Comes last, and only if the blows hold a recoil."""


class Attack(Verb):
    """The `attack` verb. A game adds its modifiers as keys."""

    verb = "attack"

    weapon: str = key("The weapon; without one, the last that they used", "", word=ANY_WORD)
    by: str = key("The attacker, if it is not their turn", "")

    def rehearsed(self, attacker: AnyVictim) -> Self:
        """With the modifiers that a GM would give it, for a rehearsal, which has none."""
        return self

    def prepare(self, attacker: AnyVictim, weapon: Any, targets: Sequence[AnyVictim]) -> Strike:
        """Work out the numbers from views of everyone in it, or raise a `Refusal`."""
        raise NotImplementedError


class Move(Verb):
    """First aid, say, or a grapple: the actor's roll, each target, and the actor again."""

    def parties(
        self, aimed: Sequence[AnyVictim], named: Callable[[str], AnyVictim]
    ) -> tuple[AnyVictim, Sequence[AnyVictim]]:
        """Views of the actor and the targets, or a `Refusal`. `named("")` has the turn."""
        return named(getattr(self, "by", "")), aimed

    def attempt(self, actor: AnyVictim, targets: Sequence[AnyVictim]) -> Hashable:
        """Make the actor's roll. With None, nothing follows."""
        raise NotImplementedError

    def affect(self, target: AnyVictim, actor: AnyVictim, attempt: Any) -> Hashable:
        """Do the rest to one target. Anything but None goes on to `conclude`."""
        raise NotImplementedError

    def conclude(self, actor: AnyVictim, target: AnyVictim, outcome: Any) -> None:
        """What comes back on the actor."""
