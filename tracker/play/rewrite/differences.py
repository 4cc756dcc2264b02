"""How two states of one encounter differ, in words."""

from collections.abc import Collection
from typing import Any

from tracker.core.clock import elapsed
from tracker.state import counters
from tracker.state.encounter import Encounter
from tracker.state.view import View


def differences(old: Encounter, new: Encounter, unknown: Collection[str] = ()) -> list[str]:
    """A line for each combatant who differs, and one for the rest. `unknown` await new dice."""
    lines = []
    for who in new.combatants:
        if who.id in unknown:
            lines.append(f"{who.name}: depends on new rolls")
        elif (was := old.find(who.id)) is None:
            lines.append(f"{who.name}: is on the list")
        elif was != who and (changes := _of_combatant(View(old, was), View(new, who))):
            lines.append(f"{who.name}: {', '.join(changes)}")
    lines += [f"{who.name}: is not on the list" for who in old.combatants if not new.find(who.id)]
    if not unknown and (changes := _of_encounter(old, new)):
        lines.append(", ".join(changes))
    return lines


def _changed(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    return [
        f"{label} {old.get(label, '-')} → {new.get(label, '-')}"
        for label in old | new
        if old.get(label) != new.get(label)
    ]


def _gained_and_lost(old: list[str], new: list[str], gained: str, lost: str) -> list[str]:
    return [gained.format(each) for each in new if each not in old] + [
        lost.format(each) for each in old if each not in new
    ]


def _numbers(view: View[Any]) -> dict[str, Any]:
    who = view.who
    numbers: dict[str, Any] = {
        each.label: each.shown(view.taken(each), view.maximum(each)) for each in view.tracks
    }
    numbers |= {f"maximum {each.label}": view.maximum(each) for each in view.tracks}
    numbers |= {k.label: who.pool(k) for k in view.ruleset.pools if k.personal and who.pc}
    numbers |= {k.label: who.pool(k) for k in counters.tallies(view)}
    numbers |= {f"uses of {a.name}": counters.left(a, who) for a in who.abilities}
    maxima = {each.stat for each in view.ruleset.tracks}
    numbers |= {k: v for k, v in who.stats.written().items() if k not in maxima}
    shown = {k: ",".join(v) if isinstance(v, list) else v for k, v in numbers.items()}
    return shown | {"zone": f"@{who.zone}" if who.zone else "none"} | {"name": who.name}


def _conditions(view: View[Any]) -> list[str]:
    levels = {each.name: view.level(each.name) for each in view.conditions}
    named = [f"{name} {level}" if level > 1 else name for name, level in levels.items()]
    return [each.capitalize() for each in named] + view.who.flags


def _of_combatant(old: View[Any], new: View[Any]) -> list[str]:
    def carried(view: View[Any]) -> list[str]:
        return [each.summary() for each in view.hazards] + [each.name for each in view.weapons]

    return [
        *_changed(_numbers(old), _numbers(new)),
        *_gained_and_lost(_conditions(old), _conditions(new), "now {}", "no longer {}"),
        *_gained_and_lost(carried(old), carried(new), "now has {}", "no longer has {}"),
    ]


def _of_encounter(old: Encounter, new: Encounter) -> list[str]:
    def facts(encounter: Encounter) -> dict[str, Any]:
        turn = encounter.find(encounter.turn)
        pools = (each for each in encounter.ruleset.pools if not each.personal)
        return {
            "Round": encounter.round,
            "clock": elapsed(encounter.seconds),
            "turn": turn.name if turn else "nobody",
            **{each.label: encounter.pool(each) for each in pools},
            **{each.label: encounter.pool(each) for each in encounter.tallies},
            **{f"option {k}": v for k, v in encounter.options.written().items()},
        }

    def things(encounter: Encounter) -> list[str]:
        return [
            *(f"{each.summary()} in the scene" for each in encounter.scene),
            *(f"{h.summary()} in @{zone.name}" for zone in encounter.zones for h in zone.hazards),
            *(f"timer {each.label}" for each in encounter.timers),
        ]

    return _changed(facts(old), facts(new)) + _gained_and_lost(
        things(old), things(new), "{}", "no {}"
    )
