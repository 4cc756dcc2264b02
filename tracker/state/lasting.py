"""What outlasts a fight. `finish`, `keep` and `import` all ask here."""

from tracker.core.clock import MINUTE
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Combatant, Condition


def goes_along(hazard: Hazard) -> bool:
    """Whether a combatant still has it, once they are away from where they got it."""
    return not hazard.held_by and (hazard.lasting or not (hazard.scene or hazard.from_zone))


def fleeting(who: Combatant, ruleset: Ruleset) -> list[Condition]:
    """The conditions that end with the fight."""
    kinds, held = ruleset.condition_kinds, who.body.conditions
    kept = {name for each in held if each.name in kinds for name in kinds[each.name].keeps}

    def ends(condition: Condition) -> bool:
        kind = kinds.get(condition.name)
        if condition.until or condition.test or condition.held_by:
            return True
        if kind and (kind.dying or kind.on_expiry):  # to clear it would be a cure
            return False
        if condition.left and condition.left <= MINUTE:
            return True
        return bool(kind and kind.fleeting and kind.name not in kept)

    return [*filter(ends, held)]
