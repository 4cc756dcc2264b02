"""Verbs that only the full-screen app carries out."""

import re
from typing import Literal, Self

from tracker.commands.call import Call, Screen
from tracker.commands.words import unquoted
from tracker.rules.keys import ANY_WORD, key

_PLAYERS = re.compile(r"(?i)^(?:--|for[ =])?players(?: |$)| (?:--|for[ =])?players$")


class _AboutAFile(Screen):
    verbatim = True

    file: str = key("A name, or a path", "", word=ANY_WORD)

    @classmethod
    def of(cls, call: Call) -> Self:
        return cls(file=unquoted(call.values.get("file", "")))


class New(Screen):
    """Start a new encounter: new [RULESET] [NAME]. The one you leave is kept, and open lists it."""

    verb = "new"
    verbatim = True
    examples = ("new", "new Ambush at the ford")

    name: str = key("A game, a name, or both", "", word=ANY_WORD)


class Open(_AboutAFile):
    """Open an encounter file. Without one, choose from your fights, files and the examples."""

    verb = "open"
    aliases = ("load",)
    examples = ("open", "open ambush")


class Save(_AboutAFile):
    """Write the encounter to its file, or to a new one. The file before is kept as .bak.

    A bare name goes to ./saves if that exists, and else to your data folder.
    """

    verb = "save"
    examples = ("save", "save ambush")


class Revert(Screen):
    """Reload the saved file in place of the play. undo brings your play back."""

    verb = "revert"
    title = "Reload the file"


class Merge(Screen):
    """Bring what you have edited in the fight's file into the fight, and keep the play.

    Where both have changed the same value, you pick. It is one step of undo.
    """

    verb = "merge"
    title = "Merge the file's edits"


class Recap(_AboutAFile):
    """Write the fight as Markdown, for your campaign notes or for the players.

    With the word players before or after the name, it holds only what they may know.
    """

    verb = "recap"
    examples = ("recap", "recap session-12.md", "recap players", "recap handout.md players")

    reader: Literal["gm", "players"] = key("Players get only what they may know", "gm", name="for")

    @classmethod
    def of(cls, call: Call) -> Self:
        file, found = _PLAYERS.subn("", call.values.get("file", "").strip())
        return cls(file=unquoted(file), reader="players" if found else "gm")


class Theme(Screen):
    """Change the colours: light, dark, or the name of any Textual theme."""

    verb = "theme"
    examples = ("theme light", "theme nord")

    name: str = key("light, dark, or a theme's name", word=ANY_WORD)


class Quit(Screen):
    """Leave. Nothing is lost: the next launch resumes here."""

    verb = "quit"
    aliases = ("exit",)
