"""What this game adds to the GM's abilities."""

from rulesets.fifth_edition.actions import deal
from rulesets.fifth_edition.attacks import Attacking, is_too_large, up_to_key
from rulesets.fifth_edition.damage import Drain, drain_key
from rulesets.fifth_edition.stats import Character, Seen
from rulesets.fifth_edition.words import Size
from tracker.api import Ability, Action, Use, key


class Feature(Ability):
    magic: bool = key("Its save is against magic", False)
    up_to: Size | None = up_to_key()
    drain: Drain | None = drain_key()

    def affect(self, target: Character, user: Seen, hit: Action | None, score: int) -> bool | None:
        if not hit and is_too_large(target, self.up_to):
            return None
        passed = self.resisted(target, user, score)
        if hit:
            deal(target, hit.changed(drain=self.drain), self.test, passed=passed, half=self.half)
        return None if self.has_effects and is_too_large(target, self.up_to) else passed


class UseFeature(Attacking, Use):
    """Use an ability: its cost, its damage dice, and then each target's save, damage and effect.

    The user is whoever's turn it is, and groups leave them out. The ability is one of theirs, or
    of the scene's. The modifiers are for the attacks that it makes.
    """
