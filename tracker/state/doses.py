"""How long a combatant has been under radiation, or whatever else a game counts a dose of."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from tracker.core.clock import LONGEST, MINUTE, length, parse_duration, write_duration
from tracker.core.errors import Refusal, within
from tracker.core.text import cite
from tracker.rules.keys import Key
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Dose

_TIME = "dose"
_MOST = 10**14


@cache
def _unit(ruleset: Ruleset) -> str | None:
    return next((h.dose_unit for h in ruleset.hazards if h.dose_unit is not None), None)


def keys(ruleset: Ruleset) -> list[Key]:
    if (unit := _unit(ruleset)) is None:
        return []
    time = Key(_TIME, "Total time exposed so far; 0 clears the dose", count=True)
    return [time, Key(f"{_TIME}-{unit}", f"Total {unit} so far", count=True)] if unit else [time]


def after(dose: Dose, hazards: Iterable[Hazard], seconds: int) -> Dose:
    rates = [h.dose_per_minute for h in hazards if h.dose_unit is not None and h.ticking]
    if not rates:
        return dose
    amount = round(dose.amount + sum(rates) * seconds / MINUTE, 1)
    return Dose(min(dose.seconds + seconds, LONGEST), min(amount, _MOST))


def edited(dose: Dose, values: Mapping[str, Any], ruleset: Ruleset) -> Dose:
    for key in (each for each in keys(ruleset) if each.name in values):
        text = cite(values[key.name]).strip("'").lower()
        if key.name != _TIME:
            if not re.fullmatch(r"\d{1,15}(?:\.\d{1,6})?", text):
                raise Refusal(f"{key.name} must be a number, not {cite(values[key.name])}.")
            dose = dose._replace(amount=min(round(float(text), 1), _MOST))
        elif text in ("0", "-", "none"):
            dose = Dose()
        else:
            with within(_TIME):
                dose = dose._replace(seconds=parse_duration(text))
    return dose


def written(dose: Dose, ruleset: Ruleset) -> dict[str, Any]:
    amount = dose.amount if dose.amount % 1 else int(dose.amount)
    values = (dose.seconds and write_duration(dose.seconds), amount)
    return {key.name: value for key, value in zip(keys(ruleset), values, strict=False) if value}


def in_words(dose: Dose, ruleset: Ruleset) -> str:
    """Empty without one."""
    amount = f"{dose.amount:,.1f}".removesuffix(".0")
    parts = [length(dose.seconds)] if dose.seconds else []
    parts += [f"{amount} {_unit(ruleset)}"] if dose.amount else []
    return f"dose {', '.join(parts)}" if parts else ""
