"""Hazards that reach into other rules: into healing, rests and taking damage."""

from collections.abc import Mapping

from rulesets.fifth_edition.stats import Character
from rulesets.fifth_edition.words import EXHAUSTION
from tracker.api import Hazard


class Affliction(Hazard):
    @property
    def unhealable(self) -> int:
        """Lost hit points that nothing restores while it runs."""
        return 0

    @property
    def fixed_exhaustion(self) -> int:
        """Levels that no rest removes while it runs."""
        return 0

    def spoils_rest(self, victim: Character) -> bool:
        """Whether hit dice heal half, and a long rest neither heals nor refreshes."""
        return False

    def after_damage(self, victim: Character, dealt: Mapping[str, int]) -> None:
        """They have taken this damage, by type, and live."""

    def after_long_rest(self, victim: Character) -> None:
        """They have finished one."""

    def after_cure(self, victim: Character) -> None:
        """They are no longer poisoned."""


def afflictions(victim: Character) -> list[Affliction]:
    """Unlike `running`, this leaves the entry public. Whatever one does goes `under` it."""
    return [each for each in victim.hazards if isinstance(each, Affliction) and not each.starts_in]


def exhaust(victim: Character, levels: int = 1) -> int:
    """Add levels of exhaustion, or take them off. Gives the change, which immunity makes 0."""
    before = victim.level(EXHAUSTION)
    victim.deepen(EXHAUSTION, levels)
    return victim.level(EXHAUSTION) - before
