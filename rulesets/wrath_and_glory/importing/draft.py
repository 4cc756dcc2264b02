"""A combatant as it was read, and the part of it that the tracker accepts."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from tracker.api import ImportContext, aside, cite, fold, listing

Values = dict[str, Any]

THREAT_LETTERS = {"t": "troop", "e": "elite", "a": "adversary", "mc": "adversary", "m": "adversary"}


@dataclass
class Draft:
    values: Values
    """Under the keys of a file's combatant."""
    weapons: list[Values] = field(default_factory=list)
    threat_by_tier: dict[int, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    abilities: list[Values] = field(default_factory=list)
    automated: list[str] = field(default_factory=list)
    """The names of the abilities that the tracker plays, in whole or in part."""
    noted: list[str] = field(default_factory=list)

    def finish(self, context: ImportContext, tier: int, essential: Collection[str]) -> Values:
        """Leave out, with a remark, whatever is refused. A bad essential key refuses them all."""
        values = dict(self.values)
        if self.threat_by_tier:
            nearest = min(self.threat_by_tier, key=lambda each: (abs(each - tier), each))
            values["threat"] = self.threat_by_tier[nearest]
        named, armed = _numbered([*self.weapons, *self.abilities]), len(self.weapons)
        values |= {k: v for k, v in (("weapons", named[:armed]), ("abilities", named[armed:])) if v}
        if self.automated or self.noted:
            automated, noted = (
                aside(listing(map(cite, each), most=20)) for each in (self.automated, self.noted)
            )
            self.remarks.append(
                f"abilities: {len(self.automated)} automated{automated}, "
                f"{len(self.noted)} left as notes{noted}"
            )
        if context.refusal(values):
            values = self._accepted(values, context, essential)
        shown = [trait for each in values.get("weapons", ()) for trait in each.get("traits", ())]
        if shown:
            traits = listing(dict.fromkeys(shown), most=20)
            self.remarks.append(f"weapon traits that are shown and not applied: {traits}")
        return values

    def _accepted(self, read: Values, context: ImportContext, essential: Collection[str]) -> Values:
        values = {key: value for key, value in read.items() if key in essential}
        context.check(values)
        for key, value in read.items():
            if not isinstance(value, list):
                self._add(values, key, value, key, context)
                continue
            for each in value[:_LONGEST_LIST]:
                name = each["name"] if isinstance(each, dict) else each
                self._add(values, key, [*values.get(key, ()), each], cite(name), context)
            if len(value) > _LONGEST_LIST:
                self.remarks.append(f"only the first {_LONGEST_LIST} {key} were read")
        return values

    def _add(self, values: Values, key: str, value: object, what: str, to: ImportContext) -> None:
        if why := to.refusal(values | {key: value}):
            self.remarks.append(f"{what} was left out: {why.removesuffix('.')}")
        else:
            values[key] = value


_LONGEST_LIST = 100
"""Each entry is checked along with those before it, so this bounds the work."""


def party_tier(context: ImportContext, arriving: Iterable[Draft] = ()) -> int:
    """The highest Tier among the pcs who are there or who arrive, or 1."""
    tiers = [getattr(stats, "tier", 1) for stats in context.party]
    tiers += [each.values["tier"] for each in arriving if each.values.get("pc")]
    return max(tiers, default=1)


def _numbered(weapons: list[Values]) -> list[Values]:
    """A second Knife becomes Knife 2. Weapons and abilities share their names."""
    given = {fold(each["name"]) for each in weapons}
    last_number: dict[str, int] = {}
    named = []
    for weapon in weapons:
        name = stem = weapon["name"]
        if fold(stem) in last_number:
            while fold(name) in given:
                last_number[fold(stem)] += 1
                name = f"{stem} {last_number[fold(stem)]}"
            given.add(fold(name))
        last_number.setdefault(fold(stem), 1)
        named.append(weapon | {"name": name})
    return named
