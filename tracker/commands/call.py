"""A parsed line, and the three sorts of verb that every game shares."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from tracker.commands import grammar, targets
from tracker.commands.words import Word
from tracker.core.clock import write_duration
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.core.rolled_time import RolledTime, rolled_time
from tracker.core.text import fold
from tracker.odds.forecast import Odds
from tracker.play.history import Deed, Selection
from tracker.play.playback import Playback
from tracker.play.table import Command
from tracker.rules.effects import Source
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.state.encounter import Combatant, Encounter
from tracker.state.log import Entry
from tracker.state.view import View


@dataclass(frozen=True)
class Call:
    verb: type[Verb]
    encounter: Encounter
    aim: Word | None
    """The targets as typed."""
    values: dict[str, Any]
    selected: Selection
    line: str = ""
    memory: dict[str, Any] = field(default_factory=dict)
    """The order's. A command puts here what it reads from outside its text, and finds it again."""
    source: Source | None = None
    """For a command of an effect, what that comes from."""
    deed: Deed | None = None
    """What it was made from, if not from a line. Its selected rows then count as named."""

    @property
    def ruleset(self) -> Ruleset:
        return self.encounter.ruleset

    @property
    def at_scene(self) -> bool:
        return self.aim is not None and targets.is_scene(self.aim)

    def zones(self) -> list[str]:
        """For a verb that can be for a zone itself: the zones that are its targets, if any are."""
        items = (
            []
            if self.aim is None or targets.named(self.aim.text, self.encounter.combatants)
            else self.aim.items()
        )
        names = [targets.zone_meant(each, self.encounter) for each in items]
        if any(names) and not all(names):
            raise Refusal(f"{self.verb.verb} is for zones or for combatants, not both at once.")
        return list({fold(each): each for each in names if each}.values())

    def targets(self, *, with_dead: bool = False) -> list[Combatant]:
        if self.aim is not None:
            return targets.resolve(self.aim, self.encounter, with_dead=with_dead)
        ids = self.selected if isinstance(self.selected, tuple) else (self.selected,)
        if selected := [each for each in self.encounter.combatants if each.id in ids]:
            return selected
        if not self.encounter.combatants:
            raise Refusal("The list is empty. Add someone first.")
        raise Refusal(f"Say whom: {self.verb.verb} NAME.")

    def one(self, name: str) -> Combatant:
        """Whom a value such as `of=` names. In an effect, `me` is the user."""
        if not (self.source and name.lower() == "me"):
            return targets.one(name, self.encounter)
        if (user := self.encounter.find(self.source.user)) is None:
            raise Refusal(f"{self.source.title or self.source.name} has no user for me to mean.")
        return user

    def actor(self, by: str = "") -> Combatant | None:
        """Who does it: a deed's actor, whom `by=` names, or whoever has the turn."""
        if self.deed is None:
            encounter = self.encounter
            return targets.one(by, encounter) if by else encounter.find(encounter.turn)
        if (who := self.encounter.find(self.deed.actor)) is None:
            raise Refusal("Whoever did that is not in the fight.")
        return who

    def view_of(self, name: str) -> View[Any]:
        """Of whoever is named, or with no name of whoever has the turn."""
        if (who := self.one(name) if name else self.encounter.find(self.encounter.turn)) is None:
            raise Refusal(
                "It is nobody's turn. Start one with go, or say who does it with by=NAME."
            )
        return View(self.encounter, who)

    def target(self) -> Combatant:
        first, *others = self.targets()
        if others:
            raise Refusal(f"{self.verb.verb} takes one combatant, not {len(others) + 1}.")
        return first


def times_in_dice(verb: type[Verb], values: Mapping[str, Any]) -> dict[str, RolledTime]:
    """The durations that were typed as dice, by their keys."""
    timed = (each.name for each in verb.declared() if each.serializer is write_duration)
    return {name: time for name in timed if (time := rolled_time(values.get(name)))}


def at_their_longest(verb: type[Verb], values: Mapping[str, Any]) -> dict[str, Any]:
    """Values that can be checked before the dice of their durations are rolled."""
    return {**values, **{k: t.typed(t.most) for k, t in times_in_dice(verb, values).items()}}


@dataclass
class Reply:
    entries: Sequence[Entry] = ()
    """What a finished step added to the log."""
    messages: Sequence[str] = ()
    """What is said to the GM and not logged."""
    odds: dict[str, Odds | None] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    """More keys for the line of `run --json`."""
    request: Shared | None = None
    """A verb for the screen to carry out."""


class Shared(Verb):
    """A verb of every game."""

    aimed: ClassVar[bool] = False
    """Whether it takes targets."""
    verbatim: ClassVar[bool] = False
    """Whether the rest of the line is the value of its first key, as typed."""

    @classmethod
    def available(cls, ruleset: Ruleset) -> bool:
        return True

    @classmethod
    def variant(cls, rest: str) -> type[Shared]:
        """For a verbatim verb that is a step or not, according to the rest of its line."""
        return cls

    @classmethod
    def takes_target(cls, words: Sequence[Word], encounter: Encounter) -> bool:
        """Whether the first word says whom it is for, when it is nobody's full name."""
        return not cls.owns(words[0], encounter)

    @classmethod
    def arranged(cls, words: list[Word], encounter: Encounter) -> list[Word]:
        """The words with the targets first, for a verb that takes them elsewhere."""
        return words

    @classmethod
    def offered(cls, ruleset: Ruleset) -> grammar.Keys:
        return cls.declared()

    @classmethod
    def owns(cls, word: Word, encounter: Encounter) -> bool:
        """Whether a first word is the verb's own, when it is nobody's full name."""
        return grammar.is_own(word, cls.offered(encounter.ruleset), encounter.ruleset)

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        return grammar.read(words, cls.offered(ruleset), ruleset)

    @classmethod
    def of(cls, call: Call) -> Self:
        """The verb with its values. Keys that the game adds stay in the call."""
        own = {each.name for each in cls.declared()}
        return cls.read({k: v for k, v in call.values.items() if k in own}, call.ruleset)


class Change(Shared):
    """A verb that makes one step of the encounter."""

    only_logs: ClassVar[bool] = False
    """Such a verb works even while rolls are waiting."""
    waits_for_phones: ClassVar[bool] = True
    previews_chances: ClassVar[bool] = False
    in_effects: ClassVar[bool] = False

    @classmethod
    def of(cls, call: Call) -> Self:
        """Durations in dice count as their longest, until the command rolls them."""
        return super().of(replace(call, values=at_their_longest(cls, call.values)))

    @classmethod
    def check_effect(cls, values: dict[str, Any], ruleset: Ruleset) -> None:
        """Refuse what would be wrong with these values for anyone, as an effect is defined."""
        cls.read(values, ruleset)

    def command(self, call: Call) -> Command:
        raise NotImplementedError

    def preview(self, call: Call) -> str:
        """The preview, for a command that is too slow or too eventful to be tried out."""
        return ""


class SessionVerb(Shared):
    """A verb that works on the history, or on something outside the encounter."""

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        raise NotImplementedError

    def preview(self, call: Call, session: Playback) -> str:
        """What `perform` would do, for the preview. It raises the same refusals."""
        return self.paragraphs()[0]

    def is_complete(self, call: Call) -> bool:
        """False for a reading that needs a word which another reading has taken for a name."""
        return True

    def slow_preview(self, call: Call, session: Playback) -> Callable[[Progress], list[str]] | None:
        """More of the preview, to be worked out on another thread without the session."""
        return None


class Screen(Shared):
    """A verb that only the full-screen app can carry out."""
