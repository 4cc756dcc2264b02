"""What a ruleset's hazards are made from."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from pydantic import model_validator

from tracker.core.clock import ROUND, length, span
from tracker.core.daytime import write_hours
from tracker.core.errors import Refusal
from tracker.core.text import fold
from tracker.core.values import Duration, Hours, Name
from tracker.rules.keys import Game, Key, count, key, listed_last
from tracker.rules.params import Verb
from tracker.rules.verbs.actions import AnyVictim

TIMING = ("in", "for", "hours")
DRAFT, ASLEEP = "draft", "hours"
"""Why a hazard is paused: play has not started, or it is outside its hours."""
_WHOSE_IT_IS = ("scene", "from_zone", "held_by", "held_with")


class Hazard(Verb):
    """A danger that is attached to a combatant and ticks as time passes."""

    __slots__ = ("_identity",)

    kind: ClassVar[str]
    """Its name in files, JSON, `end` and `immune=`. By default, the verb."""
    ticks_on_attaching: ClassVar[bool] = False
    news: ClassVar[str] = ""
    """Announced when it starts, which also stops a skip in time if it befalls a `pc`."""
    covered_by: ClassVar[tuple[str, ...]] = ()
    """Other kinds whose immunity keeps this one off too."""
    lasting: ClassVar[bool] = False
    """Whether it outlasts a fight: `keep` stores it, and a bare `end` spares it."""
    ticks_at_turn_end: ClassVar[bool] = False
    """With `option ticks=turn`, it ticks as the turn ends, and not as it starts."""
    ticks_on_turn: ClassVar[Literal["start", "end"] | None] = None
    """It ticks at this part of each of their turns, and never by the clock."""
    condition_names: ClassVar[tuple[str, ...]] = ()
    """What the game calls it as a condition. `cond` with one of these starts and ends it."""
    dose_unit: ClassVar[str | None] = None
    """Unless it is None, time under it is totalled, and with a unit so is `dose_per_minute`."""

    starts_in: Duration | None = key("Start after this long: 3, 10m, 2h", None, name="in")
    lasts: Duration | None = key("End after this long: 3, 10m, 2h", None, name="for")
    hours: Hours | None = listed_last(key("It sleeps outside these hours of the day: 20-6", None))
    next_tick: Duration = count("Time until the next tick", ROUND, most=None)
    skip_last: bool = count("It ticked on attaching, so it doesn't at the very end", False)
    scene: bool = count("It comes from the scene", False)
    from_zone: bool = count("It comes from their zone", False)
    tick_held: bool = count("This round's tick is held back until their turn", False)
    held_by: str = count("Who sustains the ability that gave it", "", most=None)
    held_with: str = count("That ability", "", most=None)
    paused: str = count("What holds it off, so that it doesn't tick", "", most=None)
    last_ticked: bool = count("It had just ticked when it was held off", False)
    kept_secret: bool = listed_last(key("The players see only its harm", False, name="secret"))
    called: Name = listed_last(key("What the row and the log call it", "", name="as"))
    note: str = listed_last(key("A reminder for you alone", "", lines=True))

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "verb" in vars(cls) and "kind" not in vars(cls):
            cls.kind = cls.verb

    @classmethod
    def typed_keys(cls) -> tuple[Key, ...]:
        """What the GM can give, with the hazard's own values first."""
        typed = (each for each in cls.declared() if not each.count)
        return tuple(sorted(typed, key=lambda each: (each.last, each.name in TIMING)))

    @classmethod
    def label_in(cls, values: Mapping[str, object]) -> str:
        """The label among typed values, for hazards that a combatant can have several of."""
        return str(values.get("label", ""))

    @classmethod
    def identify(cls, label: str) -> str:
        return f"{cls.kind}:{fold(label)}" if label else cls.kind

    @model_validator(mode="after")
    def _only_ongoing_hazards_last(self) -> Self:
        if self.lasts and not self.ongoing:
            raise Refusal(f"This {self.verb} happens once, so for= has nothing to end.")
        if self.hours and not self.ongoing:
            raise Refusal(f"This {self.verb} happens once, so it has no hours=.")
        return self

    def _pinned(self) -> list[str]:
        if not self.starts_in:
            return super()._pinned()
        # When it starts, the keys that were typed change a running one, even to their defaults.
        return [
            k.field for k in self.declared() if not k.count and k.field in self.model_fields_set
        ]

    def starting(self) -> tuple[Self, dict[str, Any]]:
        """This scheduled hazard at the moment it starts, and the values that it was typed with."""
        typed = {name: value for name, value in self.typed_values().items() if name != "in"}
        return self.changed(starts_in=None), typed

    @property
    def identity(self) -> str:
        """Attaching a hazard with the identity of a running one changes that one."""
        try:
            return self._identity  # type: ignore[attr-defined, no-any-return]
        except AttributeError:
            object.__setattr__(self, "_identity", self.identify(self.label_in(self.__dict__)))
            return self.identity

    @property
    def name(self) -> str:
        return self.called or self.label_in(self.__dict__) or self.heading()

    @property
    def secret_identity(self) -> str:
        return self.identity if self.kept_secret else ""

    @property
    def ticking(self) -> bool:
        """Whether it has started, and nothing holds it off."""
        return not (self.starts_in or self.paused)

    @property
    def dose_per_minute(self) -> int:
        return 0

    @property
    def ongoing(self) -> bool:
        """False for one that is over as soon as it has begun, such as a fall."""
        return True

    @property
    def may_be_skipped(self) -> bool:
        """Whether `wait` may leave out ticks that can change nothing."""
        return True

    @property
    def has_just_ticked(self) -> bool:
        """For one that ticks on attaching: whether it has ticked since the clock last moved."""
        waiting = self.starts_in or self.tick_held or self.paused
        return self.ticks_on_attaching and not waiting and self.next_tick == self.interval()

    @property
    def has_effects(self) -> bool:
        """Whether its ticks carry out commands, which can reach beyond the victim's body."""
        return False

    def afresh(self) -> Self:
        """This hazard with its counts as they are when it is typed."""
        counts = (k for k in self.declared() if k.count and k.field not in _WHOSE_IT_IS)
        fresh = self.changed(**{each.field: each.default for each in counts})
        # One that happens once waits in a draft as though it were a round away.
        return fresh.changed(starts_in=None) if self.paused and not self.ongoing else fresh

    def as_own(self) -> Self:
        """This hazard, parted from the scene, zone and round that it was in."""
        return self.changed(scene=False, from_zone=False, tick_held=False, held_by="", held_with="")

    def kept_off_by(self, immunities: tuple[str, ...]) -> bool:
        return any(kind in immunities for kind in (self.kind, *self.covered_by))

    def remark(self) -> str:
        """Something to tell the GM once, when it is attached."""
        return ""

    def interval(self) -> int:
        """Seconds between ticks."""
        return ROUND

    def begin(self, victim: AnyVictim) -> None:
        """The moment of attaching."""
        if self.ticks_on_attaching:
            self.tick(victim)

    def tick(self, victim: AnyVictim) -> None:
        raise NotImplementedError

    def end(self, victim: AnyVictim) -> None:
        """It has been ended, or its time is up."""

    def due(self, victim: AnyVictim) -> int | None:
        """How far `wait` may jump before this hazard acts. None if it never will."""
        return self.next_tick

    def elapse(self, victim: AnyVictim, seconds: int, narrative: bool) -> None:
        """Pass one round, or at most `due` seconds of narrative time."""
        if seconds < self.next_tick:
            victim.update(self, next_tick=self.next_tick - seconds)
            return
        if self.next_tick != self.interval():
            victim.update(self, next_tick=self.interval())
        self.tick(victim)

    def retyped(self, values: Mapping[str, object], ruleset: Game) -> Self:
        """This running hazard with new values, and its counts as they were."""
        new = self.edited(values, ruleset)
        return new.changed(
            next_tick=max(ROUND, self.next_tick + new.interval() - self.interval()),
            skip_last=self.skip_last and "for" not in values,
        )

    def typed_values(self) -> dict[str, Any]:
        names = {each.name for each in self.typed_keys()}
        return {name: value for name, value in self.written().items() if name in names}

    def details(self) -> str:
        """Its values, as the list and the log show them after its name."""
        return self._details_without()

    def _details_without(self, *names: str) -> str:
        elsewhere = {*TIMING, *names, "label", *(k.name for k in self.declared() if k.last)}
        return " ".join(f"{k}={v}" for k, v in self.typed_values().items() if k not in elsewhere)

    def kills_in(self, victim: AnyVictim) -> int | None:
        """The seconds to a death that is certain unless somebody acts."""
        return None

    def row_label(self, victim: AnyVictim) -> str:
        """A word or two, for where there is no room for its status."""
        return self.name

    def status(self, victim: AnyVictim) -> str:
        """What the list shows while it runs: its name, values and countdown."""
        if self.next_tick > ROUND or self.interval() > ROUND:
            return f"{self.summary()}, next in {span(self.next_tick)}"
        return self.summary()

    def named(self, text: str) -> str:
        """A game's own status or label may leave out what the GM calls it."""
        return text if self.called in text else f"{self.called}: {text}"

    def summary(self) -> str:
        return f"{self.name} {self.details()}".rstrip()

    def timing(self) -> str:
        """When it starts and ends, and whether it is secret, to follow its summary or status."""
        secret = ", secret" if self.kept_secret else ""
        secret = f", {write_hours(self.hours)}{secret}" if self.hours else secret
        if self.starts_in and self.paused:
            return f", as play starts{secret}"
        if self.starts_in:
            lasts = f" for {length(self.lasts)}" if self.lasts else ""
            return f", starts in {span(self.starts_in)}{lasts}{secret}"
        return f", ends in {span(self.lasts)}{secret}" if self.lasts else secret


class Paced(Hazard):
    """A hazard whose interval the GM can set."""

    every: Duration | None = key("Tick at this interval, in place of its own: 10m, 1h", None)

    def interval(self) -> int:
        return self.every or ROUND

    def details(self) -> str:
        return self._details_without("every")

    def timing(self) -> str:
        return (f", every {length(self.every)}" if self.every else "") + super().timing()
