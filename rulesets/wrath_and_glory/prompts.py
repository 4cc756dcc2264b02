"""What the screen offers for a combatant, and other words for the game's commands."""

from collections.abc import Iterator

from rulesets.wrath_and_glory.bleeding import Bleeding
from rulesets.wrath_and_glory.breath import Breath
from rulesets.wrath_and_glory.fire import OnFire
from rulesets.wrath_and_glory.radiation import Radiation
from rulesets.wrath_and_glory.stats import EMPTY, RESTRAINED, UNCONSCIOUS, Seen
from tracker.api import Aid, OwnAction, Remedy, Rescue

SAYINGS = {
    "surface": ("end NAME breath",),
    "rescue": ("end NAME breath",),
    "hold breath": ("breath NAME",),
    "stun": ("cond NAME +staggered", "hit NAME 3s"),
}


def offers(who: Seen, before: Seen) -> Iterator[tuple[str, str]]:
    if who.running(Breath):
        yield Rescue("Rescue", "end NAME breath")
    if who.running(OnFire):
        yield Remedy("Douse", "douse NAME")
    if who.running(Bleeding):
        yield Remedy("Staunch", "staunch NAME")
        yield Aid("First aid…", "treat NAME cond=bleeding")
    if any(
        each.name == RESTRAINED and each.held_by and not each.held_with for each in who.conditions
    ):
        yield OwnAction("Escape", "escape NAME")
    if who.has(EMPTY) and who.options.ammo:
        yield OwnAction("Reload", "reload NAME")
    if who.has(UNCONSCIOUS) and not who.running(Breath):
        yield "Wake", "wake NAME"
    if before.running(Radiation) and not who.running(Radiation):
        yield "Rad poison…", "radpoison NAME"
