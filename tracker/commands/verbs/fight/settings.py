"""Notes and settings."""

from collections.abc import Sequence
from typing import Any

from tracker.commands import grammar
from tracker.commands.call import Call, Change
from tracker.commands.words import Word, unquoted
from tracker.core.errors import Refusal
from tracker.core.text import listing
from tracker.core.values import Name, checked_name
from tracker.play.campaign import drafts
from tracker.play.places import zones
from tracker.play.table import Command, Table
from tracker.reports import describe
from tracker.rules.keys import ANY_WORD, key
from tracker.rules.ruleset import Ruleset
from tracker.state.encounter import Encounter


class Note(Change):
    """Write a line in the log, for your eyes only."""

    verb = "note"
    only_logs = in_effects = True
    verbatim = True
    examples = ("note The bulkhead gives way",)

    text: str = key("What to write", word=ANY_WORD)

    def command(self, call: Call) -> Command:
        about = call.source and call.encounter.find(next(iter(call.selected or ()), ""))
        return lambda table: table.entries.append(
            table.entry(self.text, "note", about)._replace(part="note")
        )


class Title(Change):
    """Rename the encounter."""

    verb = "title"
    title = "Rename encounter"
    verbatim = True
    examples = ("title Ambush at the pump house",)

    name: Name = key("The new name", word=ANY_WORD)

    def command(self, call: Call) -> Command:
        name = checked_name(unquoted(self.name))

        def play(table: Table) -> None:
            table.change(name=name)
            table.log(f"The encounter is now called {name}")

        return play


class About(Change):
    """Keep a note on a zone or on the whole encounter, for your eyes only. No text clears it."""

    verb = "about"
    title = "Note on a place"
    aimed = True
    examples = ('about @core "The coolant is knee-deep"', 'about scene "The deck tilts to port"')

    text: str = key("The note", "", word=ANY_WORD, lines=True)

    @classmethod
    def takes_target(cls, words: Sequence[Word], encounter: Encounter) -> bool:
        return words[0].bare.startswith("@")

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        return {"text": " ".join(each.text for each in words)} if words else {}

    def command(self, call: Call) -> Command:
        places = call.zones()
        if call.aim is not None and not (places or call.at_scene):
            raise Refusal("about is for scene or a zone. For a combatant, type set NAME note=.")

        def play(table: Table) -> None:
            for name in places:
                zones.put(table, zones.made(table, name)._replace(note=self.text))
            if not places:
                table.change(note=self.text)
            place = listing(f"@{each}" for each in places) or "The encounter"
            table.log(f"{place}: {self.text}" if self.text else f"{place} has no note", "note")

        return play


class Option(Change):
    """Change a setting of this encounter. It is saved with it."""

    verb = "option"
    title = "Options"
    aliases = ("options",)
    examples = ("option dice=all",)

    @classmethod
    def offered(cls, ruleset: Ruleset) -> grammar.Keys:
        return ruleset.options.declared()

    def command(self, call: Call) -> Command:
        options = call.encounter.options.edited(call.values, call.ruleset)
        settings = " ".join(
            f"{each.name}={describe.typed(getattr(options, each.field))}"
            for each in options.declared()
            if each.name in call.values or not call.values
        )
        if not call.values:
            raise Refusal(f"Say which option to change. They are now: {settings}")

        def play(table: Table) -> None:
            was_a_draft = table.encounter.options.draft
            table.change(options=options.changed(draft=True) if was_a_draft else options)
            table.log(f"Option: {settings}")
            if not options.draft:
                drafts.end(table)
            elif not was_a_draft:
                drafts.review(table)

        return play
