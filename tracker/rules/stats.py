"""What a game says about its combatants and encounters: stats, tracks, conditions, pools."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from pydantic import ValidationInfo, field_validator

from tracker.core.errors import Refusal
from tracker.core.text import cite
from tracker.rules.keys import key, listed_last
from tracker.rules.params import Params
from tracker.rules.verbs.actions import AnyVictim

DEAD, FLED = "dead", "fled"

Period = Literal["turn", "fight", "rest", "day", "session"]
PERIODS: tuple[Period, ...] = get_args(Period)


class Stats(Params):
    """The numbers of one combatant. A game adds its own."""

    not_for_pcs: ClassVar[tuple[str, ...]] = ()
    """Stats that a `pc` has no use for, which aren't shown for one."""
    for_pcs: ClassVar[tuple[tuple[str, Hashable], ...]] = ()
    """Fields with a formula, each with the value that a `pc` has unless one is typed."""

    immune: tuple[str, ...] = key(
        "Hazard kinds and conditions that never attach, joined by commas", ()
    )
    tactic: Literal["random", "weakest", "focus"] = listed_last(
        key("Whom they attack in a rehearsal. focus: whom their side attacked last", "random")
    )
    flees: str | None = listed_last(
        key("The harm at which they leave a rehearsal: half, 75% or 6", None)
    )

    @field_validator("flees", mode="before")
    @classmethod
    def _an_amount(cls, typed: object) -> str | None:
        text = None if typed is None else str(typed).lower()
        if text is not None and not re.fullmatch(r"half|([1-9]\d?|100)%|[1-9]\d{0,5}", text):
            raise Refusal(f"{cite(text)} is not half, a share such as 75%, or a number of points.")
        return text

    @field_validator("immune")
    @classmethod
    def _known_kinds(cls, words: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        if info.context is None:
            return words
        return tuple(dict.fromkeys(info.context.immunity(word) for word in words))


class Options(Params):
    """The settings of one encounter. A game adds its own."""

    dice: Literal["auto", "all"] = key(
        "auto: only manual combatants throw their own dice. all: every roll waits for you", "auto"
    )
    tick_timing: Literal["round", "turn"] = key(
        "Whether hazards tick as the round begins, or on each victim's turn", "round", name="ticks"
    )
    draft: bool = key("It is being prepared: hazards wait until play starts", False)
    phones: Literal["ask", "trust"] = key(
        "ask: you grant or deny what a player does from a phone. trust: it is played at once", "ask"
    )


@dataclass(frozen=True, eq=False)
class Track:
    """A count from 0, of harm as a rule."""

    name: str
    label: str
    stat: str | None = None
    """The stat that holds its maximum. The track is absent while that stat is None."""
    limit: Callable[[Any], int] | None = None
    """A maximum worked out from the stats. With neither this nor `stat`, there is none."""
    when: Callable[[Any], bool] = lambda stats: True
    column: int | None = None
    """Where the list draws its bar. Without a column, it is named once it is above 0."""
    singular: str = ""
    """The label for an amount of one, if that differs."""
    members: bool = False
    """It counts the fallen of a mob, whose number `rehearse vary=` can change."""
    counts_down: bool = False
    """It is shown and typed as what is left, which a falling maximum only cuts to fit."""
    harm: bool = True
    """False for a count that is no harm in itself."""
    lowered: str = "for good"
    """How long a lowered maximum lasts, for the log."""
    in_short: Callable[[int], str] | None = None
    """For one without a column: how an amount leads a combatant's row, if at all."""

    def shown(self, taken: int, most: int | None) -> int:
        """The number that people read and type."""
        return most - taken if self.counts_down and most is not None else taken

    def refitted(self, taken: int, before: int, most: int) -> int:
        """What is taken once the maximum has changed."""
        return min(max(0, taken - max(0, before - most)) if self.counts_down else taken, most)

    def amount(self, number: int) -> str:
        return f"{number} {self.singular if number == 1 and self.singular else self.label}"


@dataclass(frozen=True, eq=False)
class ConditionKind:
    """A condition that the rules know. The GM can give any other too."""

    name: str
    help: str
    news: str = ""
    """Announced when it is gained, which also stops a skip in time if it befalls a `pc`."""
    down: bool = False
    """It takes the combatant out of the fight, for `odds` and the players' screen."""
    senseless: bool = False
    """They get no turn, and the tracker rolls for them even if they are `manual`."""
    ends_on_death: bool = False
    derived: Callable[[AnyVictim], bool] | None = None
    on_expiry: Callable[[AnyVictim], None] | None = None
    on_gain: Callable[[AnyVictim], None] | None = None
    """Run whenever someone who lacked it gains it, by a rule or by hand. Never on loading."""
    on_lose: Callable[[AnyVictim], None] | None = None
    skips_turns: bool = False
    """A bare `go` plays the start and the end of their turn, and passes on."""
    helpless: bool = False
    """They can't use an ability, nor keep hold of anyone."""
    wards_off: tuple[str, ...] = ()
    """Conditions that can't be gained beside it."""
    gives: str = ""
    """Changes that always come with it, as in `gives=`."""
    is_of_someone: bool = False
    """It takes `of=` even without `until=`."""
    public: bool = False
    """No secret hazard makes it a secret, since their tracks give it away."""
    stacks: bool = False
    """Giving it without a level adds one."""
    on_level: Callable[[AnyVictim], None] | None = None
    """Run whenever its level changes, which includes coming and going."""
    fleeting: bool = False
    """It ends with the fight."""
    keeps: tuple[str, ...] = ()
    """Fleeting conditions that stay beside it."""
    dying: bool = False
    """It can't be left as it is, so `finish` is refused without `force`."""


class TurnRule(NamedTuple):
    """Something that happens as a turn starts or ends, whether or not the turn is taken."""

    cause: str
    at: Literal["start", "end"]
    applies: Callable[[AnyVictim], bool]
    """Given a view. While any rule applies to someone, a `wait` goes round by round for them."""
    apply: Callable[[AnyVictim], None]


@dataclass(frozen=True)
class Points:
    """A counter: one of the game's pools, whose name is also its verb, a tally, or uses left."""

    name: str
    label: str
    help: str
    personal: bool = False
    """Each `pc` has their own. Otherwise the encounter has one."""
    public: bool = False
    """Whether the players may know it."""
    start: int = 0
    cap: Callable[[int], int] | None = None
    """Where awards stop, for this many player characters."""
    at_session: Callable[[int], int] | None = None
    """What `session` sets it to, for this many player characters, if not to its start."""
    most: int | None = None
    per: Period | None = None
    """What fills it to its `most` again."""
    own: bool = False
    """It is none of the game's `pools`."""
    before: str = ""
    """A pool whose costs are paid from this first."""

    def refills_with(self, period: Period) -> bool:
        if self.per is None or self.most is None:
            return False
        if "session" in (self.per, period):
            return self.per == period
        return self.per == period or PERIODS.index(self.per) < PERIODS.index(period)
