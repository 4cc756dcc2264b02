"""What the screen offers for a combatant, and other words for the game's commands."""

from collections.abc import Iterator

from rulesets.irradiated_fur.breath import Breath
from rulesets.irradiated_fur.stats import COMATOSE, STUN, UNCONSCIOUS, Seen
from rulesets.irradiated_fur.temperature import Fire
from tracker.api import Remedy, Rescue

SAYINGS = {
    "surface": ("end NAME breath",),
    "rescue": ("end NAME breath",),
    "hold breath": ("breath NAME",),
    "douse": ("end NAME fire",),
    "stun": ("hit NAME 3s", "cond NAME +unconscious"),
}


def offers(who: Seen, before: Seen) -> Iterator[tuple[str, str]]:
    if who.running(Breath):
        yield Rescue("Rescue", "end NAME breath")
    elif (who.has(UNCONSCIOUS) or who.has(COMATOSE)) and who.maximum(STUN):
        yield "Wake", "wake NAME"
    if who.running(Fire):
        yield Remedy("Douse", "end NAME fire")
