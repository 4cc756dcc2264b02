"""What the GM must not miss, found by comparing a combatant with how they were."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.core.text import aside, listing
from tracker.rules.stats import DEAD
from tracker.rules.verbs.shelter import Shelter
from tracker.state.log import Tone
from tracker.state.view import View


class Item(NamedTuple):
    text: str
    tone: Tone
    public: bool
    gravity: int = -1


def of(view: View[Any], *, public: bool = False) -> dict[str, int]:
    """What there is to announce about a combatant, with how grave each thing is."""
    kinds = view.ruleset.condition_kinds
    if view.dead:
        return {kinds[DEAD].news: len(kinds)}
    news = {
        each.news: 0
        for each in view.hazards
        if each.news and each.ticking and not (public and each.kept_secret)
    }
    if view.conditions:
        held = {each.name for each in view.conditions if not (public and each.secret)}
        ranked = enumerate(kinds.values(), 1)
        news |= {kind.news: rank for rank, kind in ranked if kind.news and kind.name in held}
    return news


def run_out(view: View[Any]) -> Iterator[Item]:
    """The conditions whose time is up, and a player character's shelters."""
    for each in view.who.body.hazards if view.pc and not view.dead else ():
        timed = each.lasts and not each.starts_in
        if timed and isinstance(each, Shelter) and not view.find(each.identity):
            name = aside(each.called, " by {}") or aside(listing(each.kinds), " from {}")
            public = each.may_be_named and not each.kept_secret
            yield Item(f"is no longer sheltered{name}", "news", public)
    if view.who.body.conditions and not view.dead:
        over = [c for c in view.who.body.conditions if c.left and not view.has(c.name)]
        for secret in (False, True):
            if names := dict.fromkeys(c.name for c in over if bool(c.secret) == secret):
                yield Item(f"no longer {', '.join(names)}", "", not secret)


def turning_points(view: View[Any], known: dict[str, int]) -> Iterator[Item]:
    kinds = view.ruleset.condition_kinds
    had = {kinds[c.name].news for c in view.who.body.conditions if c.name in kinds}  # even if dead
    for text, gravity in of(view).items():
        if text not in known and text not in had:
            yield Item(text, "news", text in of(view, public=True), gravity)
    for track in view.tracks if view.pc and not view.dead else ():
        worse = view.taken(track) > view.who.body.taken[view.ruleset.slots[track]]
        counts_up = track.column is not None and not track.counts_down
        if worse and counts_up and (left := view.left(track)) <= 1:
            room = f"1 more {track.singular or track.label}" if left else f"no more {track.label}"
            yield Item(f"can take {room} ({view.gauge(track)})", "warning", True)
