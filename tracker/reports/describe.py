"""The phrases that the list, the log, `show` and the recap have in common."""

from typing import Any

from tracker.core.clock import ROUND, elapsed, span
from tracker.core.errors import Refusal, contained
from tracker.core.text import aside
from tracker.reports import coming
from tracker.rules.abilities import Ability
from tracker.rules.stats import Track
from tracker.rules.verbs.hazards import ASLEEP, DRAFT, Hazard
from tracker.rules.verbs.shelter import SHELTER
from tracker.state import counters
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View

_PAUSED = {"": "", ASLEEP: ", asleep", DRAFT: ", not yet started"}


def moment(round: int, seconds: int) -> str:
    """The round, and the time too once a `wait` has parted the two."""
    in_step = seconds == (round - 1) * ROUND
    return f"Round {round}" if in_step else f"Round {round} · {elapsed(seconds)}"


def stats(victim: View[Any]) -> dict[str, object]:
    """Every stat as it would be typed. A maximum that was lowered for good shows as lowered."""
    shown = victim.stats.model_dump(mode="json")
    shown |= {track.stat: victim.maximum(track) for track in victim.tracks if track.stat}
    unused = victim.stats.not_for_pcs if victim.pc else ()
    return {k.name: typed(shown[k.field]) for k in victim.stats.declared() if k.name not in unused}


def typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ",".join(map(str, value)) or "-"
    return "-" if value is None else str(value)


def numbers(victim: View[Any]) -> str:
    """The stats that there is something to say about, then the tracks."""
    left_out = {track.stat for track in victim.ruleset.tracks}
    if basic := victim.ruleset.basic_stats:
        left_out |= set(stats(victim)) - {*basic, *victim.ruleset.listed, *victim.stats.written()}
    shown = (
        name if value == "yes" else f"{name} {value}"
        for name, value in stats(victim).items()
        if value not in ("-", "no") and name not in left_out
    )
    return ", ".join([*shown, *tracks(victim), *weapons(victim)])


def weapons(victim: View[Any]) -> list[str]:
    return [each.name + aside(each.summary(victim)) for each in victim.weapons]


def pools(encounter: Encounter, who: Combatant | None = None) -> list[str]:
    """The encounter's pools, or a combatant's, that are not at their start, and their tallies."""
    labels = {each.name: each.label for each in encounter.ruleset.pools}
    return [f"{labels[name]} {n}" for name, n in (who or encounter).pools] + tallies(encounter, who)


def tallies(encounter: Encounter, who: Combatant | None = None) -> list[str]:
    kinds = counters.tallies(View(encounter, who)) if who else encounter.tallies
    holder = who or encounter
    return [f"{k.label} {holder.pool(k)}{aside(str(k.most or ''), '/{}')}" for k in kinds]


def ability(ability: Ability, holder: Combatant | Encounter) -> str:
    """Its name, and what is left of it."""
    left = counters.left(ability, holder)
    if ability.recharge:
        return ability.name + ("" if left else f" (back on {ability.recharge}+)")
    return ability.name + ("" if left is None else f" {left}/{ability.uses}")


def shown_tracks(victim: View[Any]) -> list[Track]:
    """Those that have a column, and any other on which something is taken."""
    return [each for each in victim.tracks if each.column is not None or victim.taken(each)]


def tracks(victim: View[Any]) -> list[str]:
    """The main tracks, and any other that is above 0."""
    shown = []
    for track in shown_tracks(victim):
        full = victim.full_maximum(track)
        lowered = "" if full == victim.maximum(track) else f" (was {full})"
        shown.append(f"{track.label} {victim.gauge(track)}{lowered}")
    return shown


def conditions(victim: View[Any]) -> dict[str, str]:
    """Each condition's name, and how it is shown with its level and the time it has left."""
    shown = {}
    for name in victim.condition_names():
        level = victim.level(name)
        times = [each.left for each in victim.conditions if each.name == name]
        left = max(each or 0 for each in times) if times and all(times) else 0
        until = [each.until for each in victim.conditions if each.name == name]
        lasts = span(left) if left else ""
        if until and all(until):
            lasts = "until a turn starts" if until[-1] == "start" else "until a turn ends"
        layers = [each for each in victim.conditions if each.name == name]
        if layers and all(each.test for each in layers):
            lasts = f"until {layers[-1].test} {layers[-1].dn}" + aside(lasts, ", {}")
        shown[name] = name + (f" {level}" if level > 1 else "") + aside(lasts)
    return shown


def status(victim: View[Any], hazard: Hazard) -> str:
    """A hazard with its countdowns."""
    try:
        with contained("Its status"):
            if hazard.paused == SHELTER:
                return f"{hazard.name}, held off{hazard.timing()}"
            text = hazard.status(victim) if hazard.ticking else hazard.summary()
            paused = _PAUSED.get(hazard.paused, ", held off")
            return hazard.named(text) + paused + hazard.timing()
    except Refusal:
        return f"{hazard.heading()} (its status failed)"


def scenery(encounter: Encounter) -> list[str]:
    """The scene's hazards."""
    return [each.summary() + each.timing() for each in encounter.scene]


def timers(encounter: Encounter) -> list[str]:
    running = [
        f"{each.label} in {span(each.left)}{coming.terms(each)}" for each in encounter.timers
    ]
    unfinished = f"Unfinished wait, {span(encounter.wait_left)} to go"
    return [*running, unfinished] if encounter.wait_left else running


def overview(encounter: Encounter) -> list[str]:
    """The whole encounter as plain lines."""
    clock = f"Round {encounter.round} · {elapsed(encounter.seconds)}"
    lines = [f"{encounter.name} · {encounter.ruleset.name} · {clock}"]
    lines += [f"Scene: {each}" for each in scenery(encounter)]
    lines += [f"@{z.name}: {h.summary()}{h.timing()}" for z in encounter.zones for h in z.hazards]
    if points := pools(encounter):
        lines.append(" · ".join(points))
    lines += [f"Scene: {ability(each, encounter)}" for each in encounter.abilities]
    lines += [f"Timer: {each}" for each in timers(encounter)]
    for who in encounter.combatants:
        victim: View[Any] = View(encounter, who)
        turn = "their turn" if who.id == encounter.turn else ""
        flags = ", ".join(filter(None, [*who.flags, who.given_side, aside(who.zone, "@{}"), turn]))
        headline = encounter.ruleset.headline
        label = encounter.ruleset.listed.get(headline, headline.capitalize())
        parts = [f"{label} {stats(victim)[headline]}", *tracks(victim)]
        parts += [*conditions(victim).values(), *(status(victim, each) for each in victim.hazards)]
        parts += [*pools(encounter, who), *weapons(victim)]
        parts += [ability(each, who) for each in who.abilities]
        lines.append(f"{who.name}{aside(flags)}: {' · '.join(parts)}")
    return lines
