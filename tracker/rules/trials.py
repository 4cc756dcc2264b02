"""Tests that the GM's own rules call for: what comes with one, and what comes of it."""

from typing import Any, NamedTuple, Self

from pydantic import model_validator

from tracker.core.errors import Refusal
from tracker.core.values import DiceSet
from tracker.rules.effects import Effect, Source
from tracker.rules.keys import key, listed_last, marked
from tracker.rules.params import Params


class Result(NamedTuple):
    """Of a Test. It is true if the Test was passed."""

    passed: bool
    score: int = 0
    """What an opposed Test compares. It is only needed when the trial is `opposed`."""

    def __bool__(self) -> bool:
        return self.passed


class Trial(NamedTuple):
    """The circumstances of the Test in hand, which a game's `test` reads from its victim."""

    bonus: DiceSet | None = None
    opposed: bool = False
    """It has no number to reach, and its score is wanted."""
    rival: Any = None
    """The `View` of whom it is opposed to, if that is one combatant."""
    cause: Any = None
    """The ability, weapon or house rule that calls for it."""
    resisting: bool = True
    """False for a Test that someone makes to do something, and not against something."""
    words: tuple[str, ...] = ()
    """Those of the game's `roll_words` that were typed for it."""


def test_key(help: str) -> Any:
    return key(help, None, among=lambda ruleset: ruleset.tests)


def dn_key(help: str = "The number that the Test must reach") -> Any:
    return key(help, None, between=(1, 1000))


def effect_key(help: str, name: str = "") -> Any:
    return marked(
        key(f"{help}: commands without targets, joined by ;", None, name=name), effect=True
    )


class Consequences(Params):
    """A Test for whoever is affected, and an effect for either result."""

    test: str | None = listed_last(test_key("The stat that they test to avoid the effect"))
    dn: int | None = listed_last(dn_key())
    effect: Effect | None = listed_last(effect_key("For whoever doesn't pass"))
    on_pass: Effect | None = listed_last(effect_key("For whoever passes"))

    @property
    def is_opposed(self) -> bool:
        return False

    @model_validator(mode="after")
    def _has_both_or_neither(self) -> Self:
        if (self.test is None) != (self.dn is None) and not self.is_opposed:
            raise Refusal("test= and dn= go together.")
        if self.on_pass and not self.test:
            raise Refusal("on-pass= needs a test= to pass.")
        return self

    @property
    def has_effects(self) -> bool:
        return bool(self.effect or self.on_pass)

    def source(self, name: str, user: str = "") -> Source:
        return Source(name, user, test=self.test, dn=self.dn)
