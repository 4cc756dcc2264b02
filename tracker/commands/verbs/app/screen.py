"""Verbs that only the full-screen app carries out."""

import re
from typing import Literal, Self

from tracker.commands.call import Call, Screen
from tracker.commands.words import unquoted
from tracker.rules.keys import ANY_WORD, key

_PLAYERS = re.compile(r"(?i)^(?:--|for[ =])?players(?: |$)| (?:--|for[ =])?players$")
_LAST = re.compile(r"(?i)^(?:--)?last(?: |$)| (?:--)?last$")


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


class Prepare(_AboutAFile):
    """Open a new draft, to prepare a fight that begin will bring in. Nothing in it is rolled.

    rehearse there borrows the party that you have left, and one key saves it and goes back.
    """

    verb = "prepare"
    title = "Prepare a fight"
    examples = ("prepare", "prepare sump")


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

    Once a fight is finished it writes the journal, and recap last the latest fight in full.
    """

    verb = "recap"
    examples = (
        "recap",
        "recap session-12.md",
        "recap players",
        "recap last",
        "recap handout.md players",
    )

    reader: Literal["gm", "players"] = key("Players get only what they may know", "gm", name="for")
    last: bool = key("Only the latest fight, in full", False)

    @classmethod
    def of(cls, call: Call) -> Self:
        file, found = _PLAYERS.subn("", call.values.get("file", "").strip())
        file, last = _LAST.subn("", file)
        return cls(file=unquoted(file), reader="players" if found else "gm", last=bool(last))


class Theme(Screen):
    """Change the colours: light, dark, or the name of any Textual theme."""

    verb = "theme"
    examples = ("theme light", "theme nord")

    name: str = key("light, dark, or a theme's name", word=ANY_WORD)


class Quit(Screen):
    """Leave. Nothing is lost: the next launch resumes here."""

    verb = "quit"
    aliases = ("exit",)
