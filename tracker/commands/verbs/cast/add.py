"""Ways onto the list: typed in or imported."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

from tracker.commands import grammar, targets
from tracker.commands.call import Call, Change
from tracker.commands.words import Word
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.text import fold, listing
from tracker.play import initiative
from tracker.play.places import scene, zones
from tracker.play.table import Command, Table
from tracker.reports import describe
from tracker.rules.keys import ANY_WORD, Key, key, listed_last
from tracker.rules.ruleset import Ruleset
from tracker.state import sheet
from tracker.state.encounter import Body, Combatant, Pools
from tracker.state.view import View
from tracker.storage.format import combatants


@dataclass(frozen=True)
class Arrival:
    """The command that puts combatants on the list, and into the scene's hazards."""

    newcomers: Sequence[Combatant]
    copies: int | None = None
    remarks: Sequence[str] = ()
    in_full: bool = False
    """Whether the log gives all their numbers, as it does for those that were read from a file."""
    pools: Pools | None = None
    ids: list[str] | None = None
    """The order's memory of the ids given, so that a mended name keeps its dice."""

    @classmethod
    def remembered(cls, call: Call, read: Callable[[], Arrival]) -> Arrival:
        """What `read` gives, or in a replay what it gave then."""
        ruleset = call.ruleset
        if (kept := call.memory.get("arrival")) is None:
            arrival = read()
            call.memory["arrival"] = {
                "combatants": [combatants.write_combatant(w, ruleset) for w in arrival.newcomers],
                "remarks": list(arrival.remarks),
                "pools": None if arrival.pools is None else dict(arrival.pools),
            }
            return arrival
        pools = None if kept["pools"] is None else tuple(kept["pools"].items())
        return cls(
            combatants.read_imported(kept["combatants"], ruleset),
            None,
            kept["remarks"],
            pools=pools,
        )

    def __call__(self, table: Table) -> None:
        sheet.check_room(len(table.combatants) + len(self.newcomers) * (self.copies or 1))
        for remark in self.remarks:
            table.log(remark, "note")
        ids = [] if self.ids is None else self.ids
        places = count()
        present = [each.name for each in table.combatants.values()]
        for model in self.newcomers:
            for name in self._names(model.name, present, table):
                if (place := next(places)) == len(ids):
                    ids.append(sheet.free_id(fold(name), table.combatants))
                who = model._replace(
                    id=sheet.free_id(ids[place], table.combatants), name=name, zone=""
                )
                table.combatants[who.id] = who
                who = _settled(table, who)
                victim: View[Any] = View(table.encounter, who)
                shown = (
                    describe.numbers(victim) if self.in_full else ", ".join(describe.tracks(victim))
                )
                table.log(f"joins with {shown}", who=who)
                scene.join(table, who.id)
                if model.zone:
                    zones.move(table, who.id, model.zone)
                table.progress(0)
        if self.pools is not None:
            table.change(pools=self.pools)
            shared = (each for each in table.encounter.ruleset.pools if not each.personal)
            table.log(
                ", ".join(f"{k.label} {table.encounter.pool(k)}" for k in shared) + ", as kept"
            )
        _place_by_initiative(table)

    def _names(self, name: str, present: list[str], table: Table) -> list[str]:
        """Those who arrive together keep their names, as Drone 2 and Drone, unless they clash."""
        free = not self.copies and sheet.numbered(name, None, present) == [name]
        if free and not targets.named(name, list(table.combatants.values())):
            return [name]
        return sheet.numbered(name, self.copies, [each.name for each in table.combatants.values()])


def _settled(table: Table, who: Combatant) -> Combatant:
    """With the stats that the game rolls for a newcomer."""
    ruleset = table.encounter.ruleset
    if ruleset.on_joining and (rolled := table.act(who.id, ruleset.on_joining)):
        table.combatants[who.id] = sheet.edit(table.combatants[who.id], rolled, ruleset)
    return table.combatants[who.id]


def _place_by_initiative(table: Table) -> None:
    """Once turns are being taken, newcomers roll at once. Until then the first `go` sees to it."""
    encounter, late = table.encounter, initiative.lacking(table)
    if late and (encounter.pc_went_last is not None or initiative.is_rolled_each_round(encounter)):
        initiative.roll(table, late)
    elif late:
        names = listing((table.combatants[id].name for id in late), most=3)
        table.log(f"Initiative for {names} is rolled at the next go, or with init NAME", "note")


def copies_key() -> Any:
    return key(
        "How many, numbered from 1",
        None,
        word=r"x[+-]?\d+",
        prefix="x",
        between=(1, limits.COMBATANTS),
    )


class Add(Change):
    """Add combatants. Only a name and the game's main stat are needed.

    x3 gives NAME 1 to NAME 3. If the name is in use, newcomers take the numbers after the highest.
    A stat that you leave out follows its formula, even when you edit the others later.
    """

    verb = "add"
    examples = ('add "Hive Ganger" x3 STAT', "add Kael STAT pc manual")

    copies: int | None = copies_key()
    like: str = listed_last(key("Someone on the list to copy, unhurt, with all that they have", ""))

    @classmethod
    @cache
    def offered(cls, ruleset: Ruleset) -> grammar.Keys:
        name, *others = (each for each in sheet.keys(ruleset) if not each.count)
        copies, like = cls.declared()
        keys = (
            Key("name", name.help, word=ANY_WORD, required=True),
            copies,
            *others,
            Key("zone", "The zone that they start in"),
            like,
        )
        return tuple(sorted(keys, key=lambda each: not each.required))

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        """The first word is the name, whatever else it could be."""
        keys = cls.offered(ruleset)
        if words and not words[0].pair():
            words = [words[0].masked(), *words[1:]]
        return grammar.read(words, keys, ruleset)

    def command(self, call: Call) -> Command:
        if "name" not in call.values:
            raise Refusal("The name is missing: add NAME, then the stats.")
        values = {k: v for k, v in call.values.items() if k not in ("copies", "like")}
        model = _copy_of(targets.one(self.like, call.encounter)) if self.like else None
        who = newcomer(model, values, call.ruleset)
        return Arrival([who], self.copies, ids=call.memory.setdefault("ids", []))


def _copy_of(who: Combatant) -> Combatant:
    counts = tuple(each for each in who.counts if each[0] in {k.name for k in who.tallies})
    body = Body.fresh(len(who.body.taken))
    return who._replace(body=body, acted=False, initiative=(), pools=(), counts=counts)


def newcomer(model: Combatant | None, typed: Mapping[str, Any], ruleset: Ruleset) -> Combatant:
    """Someone made from the keys of `add`, or else changed by them."""
    values = dict(typed)
    zone = values.pop("zone", "")
    who = sheet.edit(model, values, ruleset)
    who = who.with_hazards(h for h in who.body.hazards if not h.kept_off_by(who.stats.immune))
    return who._replace(zone=zone and combatants.zone_name(zone))
