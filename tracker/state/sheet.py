"""Making and editing a combatant from `key=value` pairs, whether typed, saved or imported."""

import re
from collections.abc import Container, Iterable, Mapping
from functools import cache
from typing import Any

from pydantic import field_validator

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import cite, fold
from tracker.core.values import Name, checked_name
from tracker.rules import gives, signs
from tracker.rules.keys import Key, canonical, key, spellings
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import Stats, Track
from tracker.state import doses
from tracker.state.encounter import (
    FOES,
    NO_SIDE,
    PARTY,
    Body,
    Combatant,
    Condition,
    Dose,
    with_pool,
)
from tracker.state.view import View


class Details(Params):
    """What every combatant has, whatever the game."""

    name: Name = key("What the list calls them")
    pc: bool = key("A player character", False)
    manual: bool = key("The player throws their own dice", False)
    hidden: bool = key("Kept off the players' screen", False)
    acted: bool = key("Has had a turn this round", False)
    note: str = key("A reminder for you alone", "", lines=True)
    given_side: str = key(
        "party, foes, none for a bystander, or a name of your own",
        "",
        name="side",
        offers=dict.fromkeys((PARTY, FOES, NO_SIDE), ""),
    )

    @field_validator("given_side")
    @classmethod
    def _side(cls, side: str) -> str:
        return "" if side.lower() in ("", "auto") else checked_name(side.lower())


def taken_key(track: Track) -> str:
    """The key for what is taken. The plain name may belong to the stat that is its maximum."""
    return f"{track.name}-taken" if track.stat == track.name else track.name


def _left_key(track: Track) -> str:
    return f"{track.label} left"


@cache
def keys(ruleset: Ruleset) -> tuple[Key, ...]:
    stats = sorted(ruleset.stats.declared(), key=lambda each: each.field in Stats.model_fields)
    taken = [Key(taken_key(t), f"{t.label} so far", default=0) for t in ruleset.tracks]
    lost = [
        Key(
            f"{t.name}-lost",
            f"How far maximum {t.label} is lowered {t.lowered}",
            default=0,
            count=True,
        )
        for t in ruleset.tracks
        if t.stat
    ]
    name, *details = Details.declared()
    pools = [
        Key(each.name, each.help, default=each.start) for each in ruleset.pools if each.personal
    ]
    return name, *stats, *taken, *lost, *pools, *doses.keys(ruleset), *details


def whole_number(name: str, value: object) -> int:
    text = cite(value).strip("'")
    if not re.fullmatch(r"\d{1,9}", text) or int(text) > limits.NUMBER:
        raise Refusal(f"{name} must be a whole number, 0 to {limits.NUMBER:,}, not {cite(value)}.")
    return int(text)


def _split_fractions(values: dict[str, Any], ruleset: Ruleset) -> None:
    """Turn each `track=3/8` into what is taken and the maximum."""
    for track in ruleset.tracks:
        value = values.get(track.name)
        if isinstance(value, str) and "/" in value:
            taken, _, most = values.pop(track.name).partition("/")
            if taken_key(track) in values:
                raise Refusal(f"{taken_key(track)} is given twice.")
            if taken.strip() or not track.counts_down:
                values[_left_key(track) if track.counts_down else taken_key(track)] = taken
            if most.strip():
                values[track.stat or f"{track.name}/"] = most


def as_left(typed: Mapping[str, object], view: View[Any]) -> dict[str, object]:
    """For `set`, on a track that counts down: a lone number is what is left.

    One above the maximum raises that too, and a lower maximum only cuts what is left to fit.
    """
    values = canonical(keys(view.ruleset), typed.items())
    for track in (each for each in view.tracks if each.counts_down and each.name in values):
        left, slash, most = (each.strip() for each in str(values[track.name]).partition("/"))
        is_more = left.isdecimal() and whole_number(track.name, left) > (view.maximum(track) or 0)
        if not slash and taken_key(track) not in values:
            values[track.name] = f"{left}/{left if is_more else ''}"
        elif (
            not left
            and most.isdecimal()
            and whole_number(track.name, most) < (view.maximum(track) or 0)
        ):
            values[track.name] = f"{min(view.left(track), int(most))}/{most}"
    return values


def _changed_number(name: str, old: int, value: object) -> int:
    if signs.is_signed(value):
        value = signs.applied(Key(name), old, str(value))
    return whole_number(name, value)


def _new_stats(values: dict[str, Any], ruleset: Ruleset) -> Stats:
    """A sign changes the value that a stat would have had."""
    known = spellings(ruleset.stats.declared())
    changes = {
        name: change
        for name, change in ruleset.stats.changes_among(values).items()
        if known[name].formula or known[name].default is not None
    }
    stats = ruleset.stats.read({k: v for k, v in values.items() if k not in changes}, ruleset)
    return stats.edited(changes, ruleset) if changes else stats


def edit(
    who: Combatant | None,
    typed: Mapping[str, object],
    ruleset: Ruleset,
    conditions: tuple[Condition, ...] = (),
) -> Combatant:
    """A combatant with these values changed, or a new one made from them and those conditions."""
    values = canonical(keys(ruleset), typed.items())
    _split_fractions(values, ruleset)

    def those_of(model: type[Params]) -> dict[str, Any]:
        return {each.name: values[each.name] for each in model.declared() if each.name in values}

    kept = {k.name: getattr(who, k.field) for k in Details.declared()} if who else {}
    details = Details.read(kept | those_of(Details), ruleset)
    if who is None:
        stats = _new_stats(those_of(ruleset.stats), ruleset)
        body = Body.fresh(len(ruleset.tracks))._replace(conditions=conditions)
        who = Combatant(fold(details.name), details.name, stats, body)
    else:
        stats = who.stats.edited(those_of(ruleset.stats), ruleset)

    maxima = ruleset.maxima(gives.in_force(stats, who.given, ruleset) if who.given else stats)
    tracks = [
        _edit_track(track, maxima, values, taken, lost)
        for track, taken, lost in zip(ruleset.tracks, who.body.taken, who.body.lost, strict=True)
    ]
    body = who.body._replace(taken=tuple(t for t, _ in tracks), lost=tuple(n for _, n in tracks))
    pools = who.pools
    for kind in (each for each in ruleset.pools if each.personal and each.name in values):
        pools = with_pool(
            pools, kind, _changed_number(kind.name, who.pool(kind), values[kind.name])
        )
    dose = doses.edited(who.dose, values, ruleset)
    return who._replace(
        stats=stats.changed(), body=body, pools=pools, dose=dose, **details.__dict__
    )


def check_some(typed: Mapping[str, object], ruleset: Ruleset) -> None:
    """Refuse the values that would be wrong for anyone."""
    values = canonical(keys(ruleset), typed.items())
    _split_fractions(values, ruleset)
    for model in (Details, ruleset.stats):
        own = {k.name: values.pop(k.name) for k in model.declared() if k.name in values}
        model.check_some(own, ruleset)
    doses.edited(
        Dose(),
        {k.name: values.pop(k.name) for k in doses.keys(ruleset) if k.name in values},
        ruleset,
    )
    for name, value in values.items():
        whole_number(name, str(value).strip()[signs.is_signed(value) :])


def _edit_track(
    track: Track, maxima: Mapping[Track, int | None], values: dict[str, Any], taken: int, lost: int
) -> tuple[int, int]:
    name, lost_name = taken_key(track), f"{track.name}-lost"
    if name in values:
        taken = _changed_number(name, taken, values[name])
    if track not in maxima:
        if name in values and taken:
            raise Refusal(f"This combatant has no {track.label} track.")
        return 0, 0
    most = maxima[track]
    if f"{track.name}/" in values and whole_number(name, values[f"{track.name}/"]) != most:
        raise Refusal(f"The maximum of {track.name} can't be set. Type {name}={taken}.")
    if most is None:
        return taken, 0
    if lost_name in values:
        lost = _changed_number(lost_name, lost, values[lost_name])
    elif track.stat in values and not signs.is_signed(values[track.stat]):
        lost = 0  # a typed maximum is the maximum
    lost = min(lost, most)
    if (left_key := _left_key(track)) in values:
        left = _changed_number(left_key, most - lost - taken, values[left_key])
        if left > most - lost:
            raise Refusal(f"{left_key} can't be {left}: the maximum is {most - lost}.")
        return most - lost - left, lost
    if name in values and taken > most - lost:
        raise Refusal(f"{track.label} taken can't be {taken}: the maximum is {most - lost}.")
    return min(taken, most - lost), lost


def written(who: Combatant, ruleset: Ruleset) -> dict[str, Any]:
    """The values from which `edit` makes this combatant again, bar conditions and hazards."""
    values: dict[str, Any] = {"name": who.name}
    values |= dict.fromkeys(who.flags, True)
    values |= who.stats.written()
    for track, taken, lost in zip(ruleset.tracks, who.body.taken, who.body.lost, strict=True):
        if taken:
            values[taken_key(track)] = taken
        if lost:
            values[f"{track.name}-lost"] = lost
    values |= dict(who.pools) | doses.written(who.dose, ruleset)
    if who.given_side:
        values["side"] = who.given_side
    if who.note:
        values["note"] = who.note
    return values


def numbered(name: str, copies: int | None, in_use: Iterable[str]) -> list[str]:
    """Names for newcomers, which clash with none in use. Nobody is renamed."""
    stem = fold(name)
    endings = [each[len(stem) :] for each in map(fold, in_use) if each.startswith(stem)]
    numbers = [int(each or 1) for each in endings if re.fullmatch("[0-9]*", each)]
    if copies is None and (not numbers or (stem[-1].isdigit() and "" not in endings)):
        return [name]  # "Drone 1" is not in use just because "Drone 12" is
    first = max(numbers, default=0) + 1
    return [checked_name(f"{name} {number}") for number in range(first, first + (copies or 1))]


def free_id(wanted: str, in_use: Container[str]) -> str:
    """An id can be in use when its name is not, because someone has been renamed."""
    while wanted in in_use:
        wanted += "+"
    return wanted


def check_room(number: int) -> None:
    if number > limits.COMBATANTS:
        raise Refusal(
            f"An encounter holds at most {limits.COMBATANTS:,} combatants, not {number:,}."
        )


def check_weapons(number: int) -> None:
    if number > limits.WEAPONS:
        raise Refusal(f"A combatant has at most {limits.WEAPONS} weapons, not {number:,}.")


def check_body(hazards: int, conditions: int) -> None:
    for number, most, what in (
        (hazards, limits.HAZARDS, "hazards"),
        (conditions, limits.CONDITIONS, "conditions"),
    ):
        if number > most:
            raise Refusal(f"A combatant has at most {most:,} {what}, not {number:,}.")


def check_area(number: int) -> None:
    if number > limits.SCENE_HAZARDS:
        most = limits.SCENE_HAZARDS
        raise Refusal(f"The scene, or a zone, holds at most {most} hazards, not {number:,}.")


def check_zones(number: int) -> None:
    if number > limits.ZONES:
        raise Refusal(f"An encounter has at most {limits.ZONES} zones, not {number:,}.")
