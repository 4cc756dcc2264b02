"""Serving the fight to the players' phones."""

from tracker.commands.call import Screen
from tracker.rules.keys import ANY_WORD, key


class Share(Screen):
    """Show the link and QR code with which the players follow the fight and take their turns.

    share HOST:PORT chooses the address. share off stops, share new makes a new link and frees
    every seat, and share free NAME frees one. When a player asks for something, share grant
    does it and share deny doesn't. After option phones=trust, they needn't ask.
    """

    verb = "share"
    verbatim = True
    examples = ("share", "share free Kael", "share off")

    what: str = key("off, new, free NAME, grant, deny, or HOST:PORT", "", word=ANY_WORD)
