"""What a rule can do besides change a combatant: log, roll, offer choices, and use pools."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.values import DiceSet
from tracker.play.scores import Recorder
from tracker.play.telling import secrecy
from tracker.play.telling.lines import Line
from tracker.rules.effects import Source
from tracker.rules.gives import Bonus
from tracker.rules.rolls import Roll, Total
from tracker.rules.stats import Period, Points
from tracker.rules.trials import Result, Trial
from tracker.rules.verbs.actions import AnyVictim
from tracker.rules.verbs.hazards import Hazard
from tracker.state import counters
from tracker.state.encounter import Combatant, Dose, Encounter
from tracker.state.view import H, S, View

T = TypeVar("T")
V = TypeVar("V")
A = TypeVar("A", bound="Actor[Any]")
P = ParamSpec("P")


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
    def edit(self, id: str, **fields: Any) -> None: ...

    def refill(self, id: str, period: Period) -> list[str]: ...

    def chosen(self, victim: AnyVictim, name: str, about: str, hint: bool) -> list[str]: ...

    def duplicate(self, id: str, values: Mapping[str, object]) -> str: ...


PLAIN = Trial()


def _whole(reading: T) -> T:
    return reading


def part(rule: Callable[Concatenate[A, P], V]) -> Callable[Concatenate[A, P], V]:
    """Mark a function of a victim that many rules call. A rehearsal then learns it only once."""

    @wraps(rule)
    def called(victim: A, /, *given: P.args, **named: P.kwargs) -> V:
        return victim.part(rule, *given, **named)

    return called


class Actor(View[S]):
    """A combatant with a log, a roller and a bank."""

    def __init__(self, encounter: Encounter, who: Combatant, roller: Roller | None = None) -> None:
        super().__init__(encounter, who)
        self.roller = roller
        self.lines: list[Line] | None = None
        self.bank: Bank | None = None
        self.trial = PLAIN
        self.later: list[tuple[str, Source]] = []
        """Effects that are to follow the rule."""
        self.source: Source | None = None
        """What the effect that is at work comes from."""
        self.settings: dict[str, Any] = {}
        """What each of its log entries has."""

    @property
    def in_play(self) -> bool:
        """False in odds and rehearsals, which keep no log."""
        return self.lines is not None

    @property
    def attacker(self) -> View[Any] | None:
        """For `by=`, in an attack's `land`. Odds and rehearsals needn't know whose the dice are."""
        who = self.lines[-1].attacker if self.lines else None
        return View(self.encounter, who) if who else None

    # The log

    def turn_to(self, cause: str, **settings: Any) -> None:
        """Start the log entry of another cause, with any of the settings of a `Line`."""
        if self.lines is not None:
            self.note_what_was_read()
            self.saw_a_secret = False
            if self.source:
                settings["secret"] = settings.get("secret") or self.source.secret
                settings |= {} if cause else self.settings
                cause = cause or self.source.name
            self.lines.append(Line(cause, began_with_secrets=self.has_secrets, **settings))

    def note_what_was_read(self) -> None:
        if self.noted and self.lines:
            for reason in self.noted if self.lines[-1].parts else ():
                self.explain(reason)
            self.noted.clear()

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

    @contextmanager
    def under(self, hazard: Hazard) -> Iterator[None]:
        """For a hazard's part in another rule: an entry of its own, as secret as it is."""
        outer = self.lines[-1] if self.lines else None
        self.turn_to(hazard.name, secret=hazard.secret_identity)
        yield
        if outer:
            kept = ("private", "secret", "title", "attacker")
            self.turn_to(outer.cause, **{name: getattr(outer, name) for name in kept})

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
        if not dice.terms:
            return max(0, dice.bonus)
        rolled = self.roll_for(Total.of(dice, label, own=own), _whole, by=by)
        return max(0, rolled + dice.bonus)

    def test(self, stat: str, dn: int, trial: Trial = PLAIN) -> Result:
        """Make the game's Test of a stat."""
        roller, self.trial = self.roller, trial
        if trial.opposed and roller:
            self.roller = Recorder(roller)
        try:
            body = self.body() if trial.opposed else None
            result = self.ruleset.test(self, stat, dn)
            if isinstance(result, Result):
                return result
            if body is None or not isinstance(self.roller, Recorder):
                return Result(result)
            twin = type(self)(self.encounter, self.who._replace(body=body))
            self.say(f"scores {(score := self.roller.highest_passed(twin, stat))}")
            return Result(result, score)
        finally:
            self.roller, self.trial = roller, PLAIN

    def part(self, rule: Callable[..., V], /, *given: Any, **named: Any) -> V:
        return rule(self, *given, **named)

    def bonuses(self, roll: str) -> tuple[Bonus, ...]:
        given, trial = super().bonuses(roll), self.trial
        if roll != "tests" or not (trial.bonus or trial.words):
            return given
        typed = [Bonus("bonus", trial.bonus)] if trial.bonus else []
        return *given, *typed, *(Bonus("GM", word=each) for each in trial.words)

    def then(self, effect: str, source: Source) -> None:
        """Have an effect applied to them, once the rules of this moment are done."""
        depth = self.source.depth if self.source else 0
        self.later.append((effect, source._replace(secret=self._secret, depth=depth)))

    def chose(
        self, name: str, *, again: bool = False, hint: bool = False, wise: bool = False
    ) -> bool:
        """Whether the `Revision` with this verb has been used here. A rehearsal does if `wise`."""
        return self.roller is not None and self.roller.chose(self, name, again, hint, wise)

    def chosen(self, name: str, about: str, *, hint: bool = False) -> list[str]:
        """The values with which one of a `Revision`'s several choices has been taken up here."""
        return self.bank.chosen(self, name, about, hint) if self.bank and self.in_play else []

    def duplicate(self, values: Mapping[str, object]) -> str:
        """Put a copy of them on the list, changed by some keys of `set`. Gives its name."""
        return self.bank.duplicate(self.who.id, values) if self.bank else ""

    # Pools

    def award(self, name: str) -> None:
        """Add a point to a pool, unless it is at its cap, or that would give a secret away."""
        if self.bank:
            kind = self.counter(name)
            points = self.bank.points(kind, self.who.id)
            if kind.public and self._secret:
                self.explain(f"earns no {kind.label}, which the players would see")
            elif kind.cap and points >= kind.cap(self.bank.player_characters()):
                self.explain(f"{kind.label} is at its cap", private=not kind.public)
            else:
                self.set_pool(name, points + 1)

    def can_spend(self, name: str) -> bool:
        """Whether a pool has a point now. Never in odds, which keep no pools."""
        if not (bank := self.bank):
            return False
        held = partial(bank.points, id=self.who.id)
        return all(held(kind) for kind, _ in counters.shares(self.counter(name), 1, self, held))

    def spend(self, name: str, points: int = 1) -> bool:
        """Take points from a pool. False if it had too few."""
        if not (bank := self.bank):
            return True
        id, paid = self.who.id, True
        for kind, due in counters.shares(
            self.counter(name), points, self, lambda k: bank.points(k, id)
        ):
            paid &= bank.points(kind, id) >= due
            self.set_pool(kind.name, max(0, bank.points(kind, id) - due))
        return paid

    def set_pool(self, name: str, points: int) -> None:
        kind = self.counter(name)
        if self.bank and (before := self.bank.points(kind, self.who.id)) != points:
            self.bank.set_points(kind, self.who.id, points)
            self.log(f"{kind.label} {before} → {points}", "fact" if kind.public else "private")

    def clear_dose(self) -> None:
        if self.bank and self.who.dose != Dose():
            self.bank.edit(self.who.id, dose=Dose())
            self.say("dose cleared", private=True)

    def rested(self, period: Period) -> None:
        """Bring back the uses and tallies that come with a `rest`, or with a `day`."""
        for change in self.bank.refill(self.who.id, period) if self.bank else ():
            self.say(change, private=True)
