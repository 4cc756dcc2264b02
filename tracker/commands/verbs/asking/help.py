"""Asking for help."""

from tracker.commands.call import Screen
from tracker.rules.keys import ANY_WORD, key


class Help(Screen):
    """The rules, rulings and examples of a verb, or a topic such as targets or conditions."""

    verb = "help"
    aliases = ("?",)
    examples = ("help breath", "help targets")

    topic: str = key("A verb, a hazard or a topic", "", word=ANY_WORD)
