"""What the screen offers for a combatant, and other words for the game's commands."""

from collections.abc import Iterator

from rulesets.fifth_edition import words
from rulesets.fifth_edition.hazards.breath import Breath
from rulesets.fifth_edition.hazards.burning import Ignite
from rulesets.fifth_edition.stats import HP, Seen
from tracker.api import OwnAction, Remedy, Rescue

SAYINGS = {
    "surface": ("end NAME breath",),
    "rescue": ("end NAME breath",),
    "hold breath": ("breath NAME",),
    "stand": ("cond NAME -prone",),
    "stand up": ("cond NAME -prone",),
    "concentrate": ("cond NAME +concentrating",),
    "short rest": ("short-rest NAME",),
    "long rest": ("long-rest NAME",),
}


def offers(who: Seen, before: Seen) -> Iterator[tuple[str, str]]:
    if who.running(Breath):
        yield Rescue("Rescue", "end NAME breath")
    if who.running(Ignite):
        yield Remedy("Douse", "douse NAME")
    if who.has(words.DYING):
        yield Rescue("Stabilise", "stabilise NAME")
    if not who.left(HP):
        yield "Heal…", "heal NAME"
    elif who.has_any(words.INCAPACITATING):
        return
    elif any(each.name == words.GRAPPLED and each.dn for each in who.conditions):
        yield OwnAction("Escape", "escape NAME")
    elif who.has(words.PRONE) and not who.has_any((words.GRAPPLED, words.RESTRAINED)):
        yield OwnAction("Stand up", "cond NAME -prone")
