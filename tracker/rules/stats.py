"""What a game says about its combatants and encounters: stats, tracks, conditions, pools."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from pydantic import ValidationInfo, field_validator

from tracker.rules.keys import key
from tracker.rules.params import Params
from tracker.rules.verbs import AnyVictim

DEAD = "dead"


class Stats(Params):
    """The numbers of one combatant. A game adds its own."""

    not_for_pcs: ClassVar[tuple[str, ...]] = ()
    """Stats that a `pc` has no use for, which aren't shown for one."""

    immune: tuple[str, ...] = key("Hazard kinds that never attach, joined by commas", ())

    @field_validator("immune")
    @classmethod
    def _known_kinds(cls, words: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        if info.context is None:
            return words
        return tuple(dict.fromkeys(info.context.hazard(word).kind for word in words))


class Options(Params):
    """The settings of one encounter. A game adds its own."""

    dice: Literal["auto", "all"] = key(
        "auto: only manual combatants throw their own dice. all: every roll waits for you", "auto"
    )
    tick_timing: Literal["round", "turn"] = key(
        "Whether hazards tick as the round begins, or on each victim's turn", "round", name="ticks"
    )


@dataclass(frozen=True, eq=False)
class Track:
    """Harm that counts up from 0."""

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
    """The tracker rolls for a `manual` combatant who has it."""
    ends_on_death: bool = False
    derived: Callable[[AnyVictim], bool] | None = None
    on_expiry: Callable[[AnyVictim], None] | None = None
    on_gain: Callable[[AnyVictim], None] | None = None
    """Run whenever someone who lacked it gains it, by a rule or by hand. Never on loading."""
    on_lose: Callable[[AnyVictim], None] | None = None


@dataclass(frozen=True, eq=False)
class Points:
    """A pool of points that rolls award and actions cost. Its name is also its verb."""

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
