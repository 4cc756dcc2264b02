"""One rehearsed fight, told round by round."""

from collections.abc import Iterator
from typing import Any

from tracker.core.text import aside, listing
from tracker.odds.rehearsal.fight import FLIGHT, Event
from tracker.odds.rehearsal.stage import Result
from tracker.rules.choices import Remedy
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View


def told(result: Result) -> list[str]:
    if not result.plan.shows:
        return []
    if not result.events:
        return ["No fight was lost, so there is none to show."]
    lines, round, decided = ["A typical lost fight"], 0, False
    for event in result.events:
        if not (text := _line(event)):
            continue
        if event.decided and not decided:
            lines.append("The fight is lost. Afterwards:")
        decided = event.decided
        # A `go` that moves the clock brings the ticks that open the new round.
        if round != event.after.round:
            lines.append(f"Round {(round := event.after.round)}")
        lines.append(f"  {text}")
    return lines if decided else [*lines, "The fight is lost."]


def _line(event: Event) -> str:
    changes = "; ".join(_changes(event.before, event.after))
    if event.deed is None:
        return changes
    means, targets = event.deed.means, event.deed.targets
    names = {who.id: who.name for who in event.before.combatants}
    if means is FLIGHT:
        return f"{names[event.actor]} flees"
    what = means.label.rstrip("…") if isinstance(means, Remedy) else means.name
    on = aside(listing(names[id] for id in targets if id != event.actor), " on {}")
    return f"{names[event.actor]}: {what}{on} → {changes or 'nothing'}"


def _changes(before: Encounter, after: Encounter) -> Iterator[str]:
    for who in after.combatants:
        if (old := before.find(who.id)) is None:
            yield f"{who.name} arrives"
        elif old.body != who.body and (parts := _differences(after, old, who)):
            yield f"{who.name} {', '.join(parts)}"


def _differences(encounter: Encounter, old: Combatant, new: Combatant) -> list[str]:
    was, now = View[Any](encounter, old), View[Any](encounter, new)
    if now.dead:
        return [] if was.dead else ["dies"]
    had, has = (
        dict.fromkeys(
            [*(c.name for c in v.conditions), *(h.name for h in v.hazards if not h.starts_in)]
        )
        for v in (was, now)
    )
    return [
        *(f"{t.label} {now.gauge(t)}" for t in now.tracks if now.taken(t) != was.taken(t)),
        *(f"+{name}" for name in has if name not in had),
        *(f"−{name}" for name in had if name not in has),
    ]
