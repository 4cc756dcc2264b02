"""Commands made from a ruleset's own verbs: its actions, hazards and attack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tracker.commands.call import Call
from tracker.commands.words import quote
from tracker.core.errors import Refusal
from tracker.core.text import listing
from tracker.play import phases
from tracker.play.phases import Phase
from tracker.play.places import areas, scene, zones
from tracker.play.table import Table
from tracker.play.victim import Victim
from tracker.rules.keys import spellings
from tracker.rules.verbs.actions import Action
from tracker.rules.verbs.hazards import TIMING, Hazard
from tracker.rules.verbs.shelter import Shelter
from tracker.state.encounter import NOBODY, Combatant, Encounter, Zone
from tracker.state.view import View


@dataclass(frozen=True)
class Targeted:
    """A rule for each target. The preview explores the same rules that the step plays."""

    cause: str
    rules: dict[str, Phase]
    hazard: Hazard | None = None
    for_area: phases.Typed | None = None
    """What was typed, if the hazard is for the scene or a zone."""
    zones: Mapping[str, Hazard] = field(default_factory=dict)
    """The zones that it is for, each with the hazard as it will be there."""
    remarks: Sequence[str] = ()
    shared: Action | None = None
    """An action whose dice are thrown once, for all the targets."""

    def __call__(self, table: Table) -> None:
        for remark in () if table.commands else self.remarks:  # they are about what is typed
            table.log(remark, "note")
        if self.hazard and self.for_area is not None:
            for name, hazard in self.zones.items():
                zones.begin(table, name, hazard, self.for_area)
            if not self.zones:
                scene.begin(table, self.hazard, self.for_area)
            return
        rules = self.rules
        if self.shared and table.shares_dice:
            rolled = table.act(NOBODY.id, Phase(_roll_once, (self.shared,)), cause=self.cause)
            if rolled is None:
                return
            rules = dict.fromkeys(rules, Phase(_apply, (rolled,)))
        for done, (id, rule) in enumerate(rules.items()):
            table.progress(done / len(self.rules))
            if table.combatants[id].dead:
                table.log("skipped, being dead", who=table.combatants[id])
            else:
                table.act(id, rule, cause=self.cause)
        if self.hazard and not (table.entries or table.pending or table.dice.waiting):
            table.log(f"{self.hazard.name} is running already", "note")


def _roll_once(nobody: Victim[Any], action: Action) -> Action:
    return action.rolled(nobody)


def _apply(victim: Victim[Any], action: Action) -> None:
    action.apply(victim)
    if victim.lines and not any(each.parts for each in victim.lines):
        victim.say("changes nothing")


def act(verb: type[Action], call: Call) -> Targeted:
    targets = call.targets()
    views = [View[Any](call.encounter, who) for who in targets if not who.dead]
    action = verb.read(call.values, call.ruleset).prepared(views, call.view_of)
    rules = {who.id: Phase(_apply, (action,)) for who in targets}
    shared = action if verb.rolls_once and len(rules) > 1 else None
    return Targeted(verb.heading(), rules, shared=shared)


def attach(verb: type[Hazard], call: Call) -> Targeted:
    values, ruleset = call.values, call.ruleset
    typed = tuple((k, tuple(v) if isinstance(v, list) else v) for k, v in values.items())

    def hazard_among(hazards: tuple[Hazard, ...]) -> Hazard:
        """As typed. Values that are left out can come from the one that is running."""
        running = phases.running_among(hazards, verb.identify(verb.label_in(values)))
        if running and "in" in values:
            return verb.read(running.resolved(values) | {"in": values["in"]}, ruleset)
        if running is None:
            _check_nothing_changes(verb, values)
        try:
            hazard = verb.read(values, ruleset)
        except Refusal:
            if running is None:
                raise
            return running.retyped(values, ruleset)
        return running.retyped(values, ruleset) if running and hazard.ongoing else hazard

    encounter = call.encounter
    if call.at_scene:
        hazard = hazard_among(encounter.scene)
        areas.with_hazard((), hazard)  # refuses one that happens once
        reached = (who for who in encounter.combatants if scene.reaches(hazard, who))
        rules = {who.id: Phase(phases.expose, (hazard, typed)) for who in reached}
        return Targeted(hazard.name, rules, hazard, typed, remarks=_remarks(hazard, encounter))
    places = [encounter.zone(name) or Zone(name) for name in call.zones()]
    zoned = {each.name: hazard_among(each.hazards) for each in places}
    # One that happens once is no zone's, and befalls those who are in it.
    for hazard in (each for each in zoned.values() if each.ongoing):
        members = (who for who in encounter.combatants if who.zone in zoned and not who.dead)
        rules = {who.id: Phase(phases.expose, (zoned[who.zone], typed)) for who in members}
        return Targeted(hazard.name, rules, hazard, typed, zoned, _remarks(hazard, encounter))
    rules, targets = {}, call.targets()
    for who in targets:
        hazard = hazard_among(who.body.hazards)
        rules[who.id] = Phase(phases.expose, (hazard, typed))
    remarks = [*_remarks(hazard, encounter), _about_the_scene(hazard, targets, encounter)]
    return Targeted(hazard.name, rules, hazard, remarks=[*filter(None, remarks)])


def _remarks(hazard: Hazard, encounter: Encounter) -> list[str]:
    if isinstance(hazard, Shelter):
        return [*hazard.slips(encounter.every_hazard(), encounter.ruleset.hazard_words)]
    return [*filter(None, [hazard.remark()])]


def _check_nothing_changes(verb: type[Hazard], values: Mapping[str, object]) -> None:
    """A sign on a hazard that isn't there would be dropped, and give the wrong one."""
    known = spellings(verb.declared())
    for name, change in verb.changes_among(values).items():
        if known[name].whole and name not in TIMING:
            raise Refusal(
                f"There is no {verb.label_in(values) or verb.heading()} there for {name}={change} "
                "to change. To start one, type the number with no sign."
            )


def _about_the_scene(hazard: Hazard, targets: Sequence[Combatant], encounter: Encounter) -> str:
    """Say so when a hazard that looks like the scene's is not, or the other way about."""
    scenes = phases.running_among(encounter.scene, hazard.identity)
    if hazard.starts_in or not hazard.ongoing or not scenes:
        return ""
    word = quote(name_to_end(hazard))
    own = [
        w
        for w in targets
        if not w.dead and not phases.running_among(w.body.hazards, hazard.identity)
    ]
    if own:
        names = listing((each.name for each in own), most=3)
        return (
            f"This {hazard.name} is not the scene's, so end scene won't stop it for {names}: "
            f"end all {word} will"
        )
    if hazard.details() == scenes.details():
        return ""
    return f"This replaces the scene's {hazard.name} for them: to go back, type its values again"


def name_to_end(hazard: Hazard) -> str:
    """The word by which `end` finds this hazard and no other."""
    return hazard.kind if hazard.identity == hazard.kind else hazard.name
