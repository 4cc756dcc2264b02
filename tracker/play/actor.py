"""What a rule can do besides change a combatant: log, roll, offer choices, and use pools."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.values import DiceSet
from tracker.play import secrecy
from tracker.play.lines import Line
from tracker.rules.rolls import Roll, Total
from tracker.rules.stats import Points
from tracker.rules.verbs import AnyVictim, Hazard
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import H, S, View

T = TypeVar("T")
V = TypeVar("V")


class Halt(BaseException):
    """Ends a rule early: its victim has died, or its roll must wait for an answer."""


class Roller(Protocol):
    """Where readings and choices come from: the table, each branch of a forecast, a rehearsal."""

    def throw(
        self, victim: AnyVictim, roll: Roll[T], need: Callable[[T], V], by: View[Any] | None
    ) -> V: ...

    def chose(self, victim: AnyVictim, name: str, again: bool, hint: bool, wise: bool) -> bool: ...


class Bank(Protocol):
    """Where the pools are kept during a step."""

    def points(self, kind: Points, id: str) -> int: ...
    def set_points(self, kind: Points, id: str, points: int) -> None: ...
    def player_characters(self) -> int: ...


def _whole(reading: T) -> T:
    return reading


class Actor(View[S]):
    """A combatant with a log, a roller and a bank."""

    def __init__(self, encounter: Encounter, who: Combatant, roller: Roller | None = None) -> None:
        super().__init__(encounter, who)
        self.roller = roller
        self.lines: list[Line] | None = None
        self.bank: Bank | None = None

    @property
    def in_play(self) -> bool:
        """False in odds and rehearsals, which keep no log and no pools."""
        return self.lines is not None

    # The log

    def turn_to(self, cause: str, **settings: Any) -> None:
        """Start the log entry of another cause, with any of the settings of a `Line`."""
        if self.lines is not None:
            self.saw_a_secret = False
            self.lines.append(Line(cause, began_with_secrets=self.has_secrets, **settings))

    def log(self, text: str, sort: secrecy.Sort, *, eventful: bool = True) -> None:
        if self.lines is not None:
            line = self.lines[-1]
            told = text if self.pc and secrecy.tells(sort, line, self) else ""
            line.add(text, result=text if eventful else "", told=told)
            line.eventful |= eventful

    def say(
        self, text: str, *, eventful: bool = True, private: bool = False, once: bool = False
    ) -> None:
        """Log a result."""
        if self.lines is not None and not (once and text in self.lines[-1].parts):
            self.log(text, "private" if private else "words", eventful=eventful)

    def explain(self, text: str, *, private: bool = False) -> None:
        """Log arithmetic, which the screen leaves out when room is short."""
        if self.lines is not None:
            self.log(text, "private" if private else "sum", eventful=False)

    def concerning(self, hazard: Hazard) -> None:
        """What a rule does about a hazard would give it away, so it is as secret as that is."""
        if self.lines and hazard.kept_secret:
            self.lines[-1].secret = self.lines[-1].secret or hazard.identity

    def running(self, kind: type[H]) -> list[H]:
        for hazard in (found := super().running(kind)):
            self.concerning(hazard)
        return found

    @property
    def _secret(self) -> str:
        return self.lines[-1].secret if self.lines else ""

    # Dice and choices

    def roll(self, roll: Roll[T]) -> T:
        return self.roll_for(roll, _whole)

    def roll_for(self, roll: Roll[T], need: Callable[[T], V], *, by: View[Any] | None = None) -> V:
        """Roll, and get only what the rule needs. Odds branch once for each such value."""
        if self.roller is None or self.dead:
            raise Halt
        if len(roll.sides) > limits.DICE:
            raise Refusal(f"A roll has at most {limits.DICE:,} dice, not {len(roll.sides):,}.")
        return self.roller.throw(self, roll, need, by)

    def total(
        self, dice: DiceSet | None, label: str, *, own: bool = False, by: View[Any] | None = None
    ) -> int:
        """Add up dice. A plain number, or None for 0, needs no roll."""
        if dice is None:
            return 0
        if not dice.sides:
            return max(0, dice.bonus)
        rolled = self.roll_for(Total(label, dice.sides, own, dice.bonus), _whole, by=by)
        return max(0, rolled + dice.bonus)

    def chose(
        self, name: str, *, again: bool = False, hint: bool = False, wise: bool = False
    ) -> bool:
        """Whether the `Revision` with this verb has been used here. A rehearsal does if `wise`."""
        return self.roller is not None and self.roller.chose(self, name, again, hint, wise)

    # Pools

    def award(self, name: str) -> None:
        """Add a point to a pool, unless it is at its cap."""
        if self.bank:
            kind = self.ruleset.points(name)
            points = self.bank.points(kind, self.who.id)
            if kind.cap and points >= kind.cap(self.bank.player_characters()):
                self.explain(f"{kind.label} is at its cap", private=not kind.public)
            else:
                self.set_pool(name, points + 1)

    def spend(self, name: str) -> bool:
        """Take a point from a pool. False if it is empty."""
        if self.bank:
            if not (points := self.bank.points(self.ruleset.points(name), self.who.id)):
                return False
            self.set_pool(name, points - 1)
        return True

    def set_pool(self, name: str, points: int) -> None:
        kind = self.ruleset.points(name)
        if self.bank and (before := self.bank.points(kind, self.who.id)) != points:
            self.bank.set_points(kind, self.who.id, points)
            self.log(f"{kind.label} {before} → {points}", "fact" if kind.public else "private")
