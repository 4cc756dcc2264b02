"""The `[campaign]` and `[score]` tables of an encounter."""

import re
from collections.abc import Mapping
from typing import Any

from tracker.core import limits
from tracker.core.clock import ROUND
from tracker.core.errors import Refusal, within
from tracker.core.text import cite
from tracker.core.values import Name
from tracker.rules.keys import Key, canonical, key
from tracker.rules.params import Params
from tracker.rules.ruleset import Ruleset
from tracker.state.campaign import Campaign, Score
from tracker.storage.format.combatants import read_hazards, write_hazard
from tracker.storage.format.entries import as_table, as_text, read_list


class Heading(Params):
    fight: Name = key("The fight that was begun, until it is finished", "")
    fights: int = key("How many fights are finished", 0, between=(0, limits.NUMBER))
    clock_zero: int | None = key(
        "Seconds from the first midnight to the clock's 0",
        None,
        between=(-limits.CLOCK, limits.CLOCK),
    )


LISTS = (
    Key("before", "What was there before the fight, and stays after it"),
    Key("covered", "The scene's hazards that the fight gave other values"),
)
SCORE = tuple(Key(name.replace("_", "-")) for name in Score._fields)


def _sum(entry: object) -> tuple[str, int]:
    if not (found := re.fullmatch(r"(.+): ([1-9][0-9]{0,17})", as_text(entry))):
        raise Refusal(f'Expected a name and a number, as in "XP: 50", not {cite(entry)}.')
    return found[1], int(found[2])


def _texts(entries: object, what: str) -> tuple[str, ...]:
    return tuple(read_list(entries, what, as_text))


def read(sections: Mapping[str, Any], ruleset: Ruleset) -> Campaign:
    if "campaign" not in sections and "score" not in sections:
        return Campaign()
    with within("score"):
        given = canonical(SCORE, as_table(sections.get("score", {})).items())
        sums = {
            name: tuple(sorted(read_list(given.get(name, []), name, _sum)))
            for name in ("dealt", "taken", "earned")
        }
        fell, unseen = (_texts(given.get(name, []), name) for name in ("fell", "fell-unseen"))
    with within("campaign"):
        table = as_table(sections.get("campaign", {}))
        values = canonical(Heading.declared() + LISTS, table.items())
        before = _texts(values.pop("before", []), "before")
        covered = read_hazards(values.pop("covered", []), "covered hazard", ruleset)
        heading = Heading.read(values, ruleset)
    zero = heading.clock_zero and heading.clock_zero - heading.clock_zero % ROUND
    score = Score(fell=fell, fell_unseen=unseen, **sums)
    return Campaign(heading.fight, heading.fights, zero, before, covered, score)


def write(campaign: Campaign) -> dict[str, Any]:
    heading = Heading.model_construct(
        fight=campaign.fight, fights=campaign.fights, clock_zero=campaign.clock_zero
    )
    lists = {"before": [*campaign.before], "covered": [*map(write_hazard, campaign.covered)]}
    return {
        "campaign": heading.written() | {name: each for name, each in lists.items() if each},
        "score": {
            each.name: [v if isinstance(v, str) else f"{v[0]}: {v[1]}" for v in value]
            for each, value in zip(SCORE, campaign.score, strict=True)
            if value
        },
    }
