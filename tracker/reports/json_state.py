"""The JSON of `run --json` and `show --json`. Its keys are a public contract."""

from typing import Any

from pydantic_core import to_jsonable_python

from tracker.core.daytime import write_time
from tracker.reports import describe
from tracker.rules.params import Params
from tracker.rules.verbs.hazards import Hazard
from tracker.state import counters
from tracker.state.encounter import Combatant, Encounter, Timer
from tracker.state.view import View


def state(encounter: Encounter) -> dict[str, Any]:
    turn = encounter.find(encounter.turn)
    return {
        "name": encounter.name,
        "ruleset": encounter.ruleset.id,
        "round": encounter.round,
        "seconds": encounter.seconds,
        "fight": encounter.campaign.fight or None,
        "fights": encounter.campaign.fights,
        "day": encounter.day,
        "time": write_time(encounter.time),
        "draft": encounter.options.draft,
        "combatants": [_combatant(encounter, each) for each in encounter.combatants],
        "scene": _hazards(encounter.scene),
        "zones": [{"name": z.name, "hazards": _hazards(z.hazards)} for z in encounter.zones],
        "turn": turn.name if turn else None,
        "pools": {k.name: encounter.pool(k) for k in encounter.ruleset.pools if not k.personal},
        "timers": [_timer(each) for each in encounter.timers],
        "abilities": _abilities(encounter),
        "tallies": {each.name: encounter.pool(each) for each in encounter.tallies},
        "tables": [
            {"name": each.name, "dice": str(each.dice), "rows": [*map(_keys, each.rows)]}
            for each in encounter.tables
        ],
    }


def _timer(timer: Timer) -> dict[str, Any]:
    terms = {"times": timer.times, "every": timer.every} if timer.every else {}
    more = {name: text for name, text in (("then", timer.then), ("note", timer.note)) if text}
    return {"label": timer.label, "seconds": timer.left} | terms | more


def _hazards(hazards: tuple[Hazard, ...]) -> list[dict[str, str]]:
    return [{"kind": each.kind, "name": each.name} for each in hazards]


def _keys(params: Params) -> dict[str, Any]:
    values = params.model_dump(mode="json")
    return {each.name: values[each.field] for each in params.declared()}


def _abilities(holder: Combatant | Encounter) -> list[dict[str, Any]]:
    return [
        {"name": each.name, "left": counters.left(each, holder)} | _keys(each)
        for each in holder.abilities
    ]


def _combatant(encounter: Encounter, who: Combatant) -> dict[str, Any]:
    victim: View[Any] = View(encounter, who)
    stats = {each.field: getattr(victim.stats, each.field) for each in who.stats.declared()}
    stats |= {track.stat: victim.maximum(track) for track in victim.tracks if track.stat}
    return {
        "name": who.name,
        "pc": who.pc,
        "manual": who.manual,
        "hidden": who.hidden,
        "acted": who.acted,
        "note": who.note,
        "zone": who.zone or None,
        "dose": who.dose._asdict(),
        "initiative": who.initiative[0] if who.initiative else None,
        "pools": {k.name: who.pool(k) for k in encounter.ruleset.pools if k.personal and who.pc},
        "weapons": [_keys(each) for each in who.weapons],
        "abilities": _abilities(who),
        "tallies": {each.name: who.pool(each) for each in counters.tallies(victim)},
        "side": who.side,
        "stats": {k.name: to_jsonable_python(stats[k.field]) for k in who.stats.declared()},
        "tracks": {
            track.name: {"taken": victim.taken(track), "max": victim.maximum(track)}
            for track in victim.tracks
        },
        "conditions": victim.condition_names(),
        "levels": {name: victim.level(name) or 1 for name in victim.condition_names()},
        "hazards": [
            {
                "kind": each.kind,
                "name": each.name,
                "started": not each.starts_in,
                "secret": each.kept_secret,
                "status": describe.status(victim, each),
            }
            for each in who.body.hazards
        ],
    }
