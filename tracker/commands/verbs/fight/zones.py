"""Saying who goes where."""

from collections.abc import Sequence
from typing import Any

from tracker.commands.call import Call, Change
from tracker.commands.words import Word
from tracker.core.values import Name, checked_name
from tracker.play.places import zones
from tracker.play.table import Command
from tracker.rules.keys import key
from tracker.rules.ruleset import Ruleset
from tracker.state.encounter import Encounter


class Enter(Change):
    """Move combatants into a zone, and attach its hazards. A new name makes the zone.

    Give a zone its hazards with @NAME as the target: rad @core. Between two zones with the same
    kind of hazard, its counts carry on and nothing is rolled.
    """

    verb = "enter"
    title = "Enter a zone"
    aimed = True
    examples = ("enter Kael @core", 'enter pcs @"Pump room"')

    zone: Name = key("The zone, as @core", word="@.+", prefix="@")

    @classmethod
    def takes_target(cls, words: Sequence[Word], encounter: Encounter) -> bool:
        return len(words) > 1 or not cls.owns(words[0], encounter)

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        """The zone is all that can follow the targets, so its @ can be left out."""
        if len(words) == 1 and not words[0].pair():
            return {"zone": words[0].text.removeprefix("@")}
        return super().read_words(words, ruleset)

    def command(self, call: Call) -> Command:
        return zones.Entering(call.targets(), checked_name(self.zone.removeprefix("@")))


class Leave(Change):
    """Take combatants out of their zone, and end the hazards that it attached."""

    verb = "leave"
    title = "Leave a zone"
    aimed = True
    examples = ("leave Kael", "leave @core")

    def command(self, call: Call) -> Command:
        return zones.Entering(call.targets(), "")
