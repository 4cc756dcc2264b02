"""Choices that are made after seeing the dice: a rule offers one, and a verb takes it up."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.rules.keys import key
from tracker.rules.params import Verb
from tracker.rules.rolls import Roll
from tracker.rules.verbs.actions import AnyVictim


class Offer(NamedTuple):
    """A place in a step at which a rule asked `victim.chose(name)`."""

    id: str
    who: str
    name: str
    taken: bool
    again: bool
    """It follows one that was taken, and is for the same thing."""
    hint: bool
    """Whether it is worth pointing out."""
    about: str | None = None
    """For one from `victim.chosen`, which of the verb's choices it is."""
    urgent: bool = False
    """Whether it could undo a failure or a fall. Such offers come first."""


class OwnAction(NamedTuple):
    """One of a game's `offers` that they do on their own turn, so their phone has it."""

    label: str
    line: str


class Remedy(OwnAction):
    """One that stops them dying. A rehearsal takes it."""


class Rescue(Remedy):
    """A remedy that is the GM's to allow, and in a rehearsal waits until the fighting is over."""


class Aid(Rescue):
    """What someone else does for them, in place of the remedy that was offered before it."""


class Made(NamedTuple):
    """A roll that a combatant made in the step that is to be revised."""

    roll: Roll[Any]
    faces: Sequence[int]
    """Empty if only the result was called."""
    name: str
    recent: bool
    """Whether it is of the step's last round in which they made such a roll."""


class Revision(Verb):
    """A verb that plays an earlier step again, with the choice that bears the verb's name."""

    nothing_offered: ClassVar[str] = "has nothing in {} to use it on"
    taken_already: ClassVar[str] = "has done that already"
    for_others: ClassVar[bool] = False
    """Whether its offers are taken up by anyone but whom they were made to."""

    step: int | None = key(
        "The step of history, if not the latest", None, between=(1, limits.NUMBER)
    )
    force: bool = key("Go ahead, whatever is in the way", False)

    def pick(self, offers: Sequence[Offer], who: AnyVictim) -> Offer:
        """Which of a combatant's offers in one step to take. `who` is a view of them now."""
        for offer in offers:
            if not offer.taken:
                return offer
        raise Refusal(f"{who.who.name} {self.taken_already}.")

    def follows(self, roll: Roll[Any]) -> bool:
        """Whether the verb is about such a roll. It never reaches back past the latest one."""
        return False

    def pick_after(
        self, rolls: Sequence[Made], offers: Sequence[Offer], who: AnyVictim
    ) -> tuple[Offer, str]:
        """`pick`, given the rolls that the verb `follows`, and with a name for what it took."""
        return self.pick(offers, who), ""

    def value(self, who: AnyVictim) -> str:
        """What `victim.chosen` hears."""
        return str(who.who.id)

    def called(self) -> str:
        """The answer to the roll that the choice leads to, if one was typed."""
        return ""

    @classmethod
    def label_for(cls, offer: Offer, who: AnyVictim) -> str:
        """What the screen and phones call an offer. Empty if, as they are now, it isn't theirs."""
        return cls.heading()

    @classmethod
    def words_for(cls, offer: Offer, offers: Sequence[Offer]) -> str:
        """What has to follow the name, for `pick` to take this offer."""
        return ""
