"""Putting the list in order of initiative."""

from tracker.commands import targets
from tracker.commands.call import Call, Change
from tracker.commands.words import Word
from tracker.play import turns
from tracker.play.step import Command
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.ruleset import Ruleset


class Init(Change):
    """Roll initiative for the living and sort the list by it, or place only those you name."""

    verb = "init"
    title = "Initiative"
    aliases = ("initiative",)
    examples = ("init", "init Latecomer")

    who: str = key("Someone to roll for and place, leaving the rest", "", word=ANY_WORD)

    @classmethod
    def available(cls, ruleset: Ruleset) -> bool:
        return ruleset.initiative is not None

    def command(self, call: Call) -> Command:
        everyone = call.encounter.combatants
        chosen = targets.resolve(Word(self.who, self.who), call.encounter) if self.who else everyone
        return lambda table: turns.roll_initiative(table, [each.id for each in chosen])
