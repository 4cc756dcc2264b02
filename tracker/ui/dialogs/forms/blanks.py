"""What each verb's form starts with, for the encounter as it stands."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tracker.commands import parser
from tracker.commands.targets import as_target
from tracker.core.text import clean
from tracker.reports import describe
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.state import sheet
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View
from tracker.ui.dialogs.forms.fields import Blank
from tracker.ui.dialogs.hazards import blanks as hazard_blanks

_WEAPON_KEYS_IN_SIGHT = 9
_OF_AN_ABILITY = ("name", "test", "dn", "damage", "half", "effect", "self", "uses", "cost")
_LONGEST_LABEL = 20
_NARRATIVE = "The time is narrative: every= spaces its ticks out, to 10m or 1h."


def _rare_stats(ruleset: Ruleset) -> tuple[str, ...]:
    names = (each.name for each in ruleset.stats.declared())
    return tuple(each for each in names if ruleset.basic_stats and each not in ruleset.basic_stats)


def _weapon_names(combatants: Sequence[Combatant]) -> list[str]:
    return list(dict.fromkeys(each.name for who in combatants for each in who.weapons))


def _own_rule(plain: Blank, encounter: Encounter, selected: list[Combatant]) -> Blank:
    """The forms of abilities, tallies, dice and tables offer the names that are in use."""
    verb, ruleset = plain.verb, encounter.ruleset
    theirs = (each for who in selected for each in who.tallies)
    tallies = [each.label for each in (*encounter.tallies, *theirs)]
    tables = [each.name for each in encounter.tables]
    names = [as_target(each.name) for each in encounter.combatants[:20]]
    if verb.verb == "ability":
        offers = {
            "cost": [*(each.name for each in ruleset.pools), *tallies],
            "attacks": _weapon_names(selected),
            "damage": [f"1d6{letter}" for letter in ruleset.amounts],
        }
        keys = (each.name for each in ruleset.ability.declared())
        return Blank(verb, offers=offers, folded=tuple(k for k in keys if k not in _OF_AN_ABILITY))
    offered = {
        "tally": {"name": tallies, "amount": ["+1", "-1"], "of": names},
        "dice": {"what": [*tables, "d6", "2d6", "d20", "d66", "d100"]},
        "table": {"name": tables, "dice": ["d6", "2d6", "d20", "d66", "d100"]},
        "oppose": {"first": names, "second": names},
    }
    return Blank(verb, offers=offered[verb.verb])


def _suggested(verb: type[Verb], selected: Sequence[Combatant]) -> dict[str, str]:
    """For each number that must be given: that of a hazard that is running, or of an example."""
    running = [h for who in selected for h in who.body.hazards if isinstance(h, verb)]
    known = dict(re.findall(r"(\S+)=(\d+)\b", " ".join(reversed(verb.examples))))
    known |= {k: str(v) for each in running[:1] for k, v in each.typed_values().items()}
    wanted = (key.name for key in verb.declared() if key.required and key.whole)
    return {name: known[name] for name in wanted if name in known}


def _label(verb: type[Verb], ruleset: Ruleset) -> str:
    """A heading that is a part of another hazard's gives way to the lead of its summary."""
    lead, colon, _ = verb.paragraphs()[0].partition(":")
    alike = sum(verb.heading() in each.heading() for each in ruleset.all_hazards)
    return lead if colon and alike > 1 and len(lead) <= _LONGEST_LABEL else ""


def blank(verb: type[Verb], encounter: Encounter, selected: list[Combatant]) -> Blank:
    ruleset = encounter.ruleset
    keys = [each.name for each in parser.syntax(verb, ruleset).keys]
    names = [as_target(each.name) for each in encounter.combatants[:20]]
    plain = Blank(verb, offers={"zone": [each.name for each in encounter.zones], "of": names})
    plain = replace(plain, offers={**plain.offers, "held-by": names})
    plain = replace(plain, given=_suggested(verb, selected), label=_label(verb, ruleset))
    match verb.verb:
        case "add":
            taken = tuple(map(sheet.taken_key, ruleset.tracks))
            folded = (*_rare_stats(ruleset), "zone", "side")
            return replace(plain, without=(*taken, "acted"), folded=folded)
        case "set":
            return _edit(plain, encounter, selected)
        case "arm":
            known = _weapon_names(encounter.combatants) or ["Weapon"]
            return Blank(verb, offers={"name": known}, folded=tuple(keys[_WEAPON_KEYS_IN_SIGHT:]))
        case "disarm":
            held = (each for who in selected for each in who.abilities)
            abilities = (each.name for each in (*held, *encounter.abilities))
            return Blank(verb, offers={keys[0]: [*_weapon_names(selected), *abilities]})
        case "ability" | "tally" | "dice" | "table" | "oppose":
            return _own_rule(plain, encounter, selected)
        case "cond":
            own = (k.name for k in ruleset.condition_kinds.values() if not k.derived)
            offers = {"give": list(own), "clear": encounter.held_conditions()}
            folded = ("test", "dn", "held-by", "gives")
            return replace(plain, offers={**plain.offers, **offers}, folded=folded)
        case "timer":
            return hazard_blanks.timer(verb, encounter)
        case "shelter":
            return hazard_blanks.shelter(verb, encounter)
        case "option":
            options = encounter.options
            values = {k.name: describe.typed(getattr(options, k.field)) for k in options.declared()}
            return Blank(verb, values)
    if any(verb.verb == each.name for each in ruleset.pools):
        return Blank(verb, offers={keys[0]: ["+1", "-1", *map(str, range(9))]})
    if encounter.narrative and "every" in keys:
        return replace(plain, tip=_NARRATIVE, offers={"every": ["1m", "10m", "1h", "8h"]})
    return plain


def _edit(plain: Blank, encounter: Encounter, selected: list[Combatant]) -> Blank:
    """One combatant's form holds their values. For several, it starts empty."""
    ruleset = encounter.ruleset
    counts = [each.name for each in sheet.keys(ruleset) if each.count]
    folded = tuple(each for each in _rare_stats(ruleset) if each not in ruleset.listed)
    plain = replace(plain, folded=folded, without=("name", *counts))
    if len(selected) != 1:
        return plain
    view: View[Any] = View(encounter, selected[0])
    values = {k: clean(describe.typed(v)) for k, v in sheet.written(view.who, ruleset).items()}
    hints = {name: str(value) for name, value in describe.stats(view).items()}
    absent = [sheet.taken_key(each) for each in ruleset.tracks if not view.has_track(each)]
    for track in (each for each in view.tracks if each.counts_down):
        values[track.name] = view.gauge(track)
        absent.append(sheet.taken_key(track))
    return replace(plain, values=values, placeholders=hints, without=("who", *absent, *counts))
