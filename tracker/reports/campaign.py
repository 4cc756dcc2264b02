"""Phrases for the time of day, and for what a fight brings and takes away."""

import re
from collections import Counter
from collections.abc import Iterable

from tracker.core.clock import HOUR
from tracker.core.daytime import write_time
from tracker.core.text import listing, plural
from tracker.state.encounter import Encounter


def day_and_time(encounter: Encounter) -> str:
    return f"Day {encounter.day}, {write_time(encounter.time)}"


def between_fights(encounter: Encounter) -> str:
    """The day and time, while they mean more than the round does. Otherwise nothing."""
    campaign = encounter.campaign
    matters = campaign.clock_zero is not None or encounter.seconds >= HOUR
    fighting = campaign.fight or encounter.turn or (encounter.round > 1 and not encounter.narrative)
    return day_and_time(encounter) if matters and not fighting else ""


def crowd(names: Iterable[str]) -> list[str]:
    """`Ganger ×3` for Ganger 1 to Ganger 3."""
    stems = [(re.sub(r" \d+$", "", name), name) for name in names]
    many = Counter(stem for stem, _ in stems)
    return [*dict.fromkeys(f"{s} ×{many[s]}" if many[s] > 1 else name for s, name in stems)]


def contents(prepared: Encounter) -> str:
    """Its foes first."""
    found = crowd(each.name for each in prepared.combatants if not each.pc)
    found += [each.name for each in prepared.scene] + [f"@{z.name}" for z in prepared.zones]
    return listing(found + ([plural(len(prepared.timers), "timer")] if prepared.timers else []))
