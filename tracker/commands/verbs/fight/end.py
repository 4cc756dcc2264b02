"""Ending and revealing hazards, and stopping timers."""

from collections.abc import Callable, Sequence
from typing import Any

from tracker.commands import grammar
from tracker.commands.call import Call, Change
from tracker.commands.targeted import name_to_end
from tracker.commands.targets import as_target, existing_zone
from tracker.commands.words import Word, quote, zone_word
from tracker.core.errors import Refusal, unknown
from tracker.core.text import aside, fold, listing
from tracker.core.values import Name
from tracker.play import phases
from tracker.play.places import scene, zones
from tracker.play.table import Command, Table
from tracker.play.victim import Victim
from tracker.rules.keys import ANY_WORD, key, spell
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.shelter import Shelter, answers_to
from tracker.state.encounter import Combatant, Encounter, Zone


def _out_of_the_scene(who: Combatant, ended: Hazard, encounter: Encounter) -> str:
    """For a copy that was given other values: ending it doesn't bring the scene's back."""
    scenes = None if ended.starts_in else phases.running_among(encounter.scene, ended.identity)
    if scenes is None or scenes.details() == ended.details():
        return ""
    values = {k: v if v is True else str(v) for k, v in scenes.typed_values().items()}
    words = grammar.write(values, scenes.typed_keys(), encounter.ruleset)
    line = " ".join([scenes.verb, as_target(who.name), *words])
    return f"is out of the scene's {scenes.name} too. To keep that, type this instead: {line}"


def _end(victim: Victim[Any], hazards: Sequence[Hazard]) -> None:
    for hazard in hazards:
        phases.end(victim, hazard)


def _has_none(victim: Victim[Any], what: str, elsewhere: str) -> None:
    victim.turn_to("", private=True)
    aim = as_target(victim.who.name)
    lines = (f"end {aim} {quote(name_to_end(each))}" for each in victim.hazards)
    theirs = aside(listing(lines, "or", 3), ". For what they have, type {}")
    victim.say(f"has no {what or 'hazards'} to end{elsewhere}{theirs}")


class _AboutHazards(Change):
    aimed = True

    what: Name = key("A kind or a label; without one, every hazard", "", word=ANY_WORD)

    @classmethod
    def owns(cls, word: Word, encounter: Encounter) -> bool:
        return (
            spell(word.text) in encounter.ruleset.hazard_words
            or any(answers_to(each, word.text) for each in encounter.every_hazard())
            or any(fold(each.label) == fold(word.text) for each in encounter.timers)
        )

    def _chooser(self, held: Sequence[Hazard], encounter: Encounter) -> Callable[[Hazard], bool]:
        """Which hazards are meant. A kind that is held wins over a label, but an alias doesn't."""
        what = self.what
        if not what:
            return lambda hazard: not (hazard.lasting or isinstance(hazard, Shelter))
        kind = encounter.ruleset.hazard_words.get(spell(what))
        of_kind = (
            kind and spell(what) not in kind.aliases and any(h.kind == kind.kind for h in held)
        )
        if kind and (of_kind or not any(answers_to(each, what) for each in held)):
            return lambda hazard: hazard.kind == kind.kind
        if any(answers_to(each, what) for each in encounter.every_hazard()):
            return lambda hazard: answers_to(hazard, what)
        begun = {each.identity for each in held if fold(each.name).startswith(fold(what))}
        if len(begun) == 1:
            return lambda hazard: hazard.identity in begun
        raise unknown("hazard", what, [*(h.name for h in held), *encounter.ruleset.hazard_words])


class End(_AboutHazards):
    """End a hazard by its kind or label, or else all but illnesses and shelters; or a timer.

    end scene ends it for everyone, and end @core for a zone. Ending a hazard of the scene for one
    combatant takes them out of it for good.
    """

    verb = "end"
    aliases = ("stop",)
    title = "End a hazard"
    in_effects = True
    examples = ("end Kael breath", 'end scene "Acid fog"', "end pcs")

    def command(self, call: Call) -> Command:
        encounter = call.encounter
        timers = [each for each in encounter.timers if fold(each.label) == fold(self.what)]
        if timers and (call.aim is None or call.at_scene):

            def stop_timer(table: Table) -> None:
                table.change(timers=tuple(each for each in encounter.timers if each not in timers))
                table.log(f"Timer stopped: {timers[0].label}")

            return stop_timer
        if call.at_scene:
            return self._for_scene(self._chooser(encounter.scene, encounter))
        if places := [existing_zone(name, encounter) for name in call.zones()]:
            held = [hazard for zone in places for hazard in zone.hazards]
            return self._for_zones(places, self._chooser(held, encounter))
        targets = call.targets()
        held = [each for who in targets for each in who.body.hazards]
        chosen = self._chooser(held, encounter)
        none_held = not any(map(chosen, held)) and bool(self.what or not held)
        leaving = tuple(each.identity for each in encounter.scene if chosen(each))
        holders = (w.name for w in encounter.combatants if any(map(chosen, w.body.hazards)))
        elsewhere = (
            aside(listing(holders, most=3), " (it is on {})") if none_held and self.what else ""
        )

        def play(table: Table) -> None:
            if none_held and len(targets) > 1:
                table.log(f"None of them has {self.what or 'any hazard'} to end{elsewhere}")
            for who in targets:
                outside = tuple(dict.fromkeys(who.outside + leaving))
                table.edit(who.id, outside=outside)
                if ending := tuple(phases.shelters_last(filter(chosen, who.body.hazards))):
                    table.act(who.id, phases.Phase(_end, (ending,)))
                elif none_held and len(targets) == 1:
                    table.act(who.id, phases.Phase(_has_none, (self.what, elsewhere)))
                if not table.logs:
                    continue
                for hazard in filter(chosen, who.body.hazards):
                    if remark := _out_of_the_scene(who, hazard, encounter):
                        table.log(remark, "note", who)
                self._name_the_spared(table, who.body.hazards, who.name, as_target(who.name))

        return play

    def _name_the_spared(self, table: Table, held: Sequence[Hazard], name: str, aim: str) -> None:
        for hazard in (
            each for each in held if not self.what and (each.lasting or isinstance(each, Shelter))
        ):
            remedy = f"To end that too, type end {aim} {quote(name_to_end(hazard))}"
            table.log(f"{name} still has {hazard.name}, which lasts. {remedy}", "note")

    def _for_scene(self, chosen: Callable[[Hazard], bool]) -> Command:
        def play(table: Table) -> None:
            held = table.encounter.scene
            if not any(map(chosen, held)) and (self.what or not held):
                table.log(f"The scene has no {self.what or 'hazards'} to end")
            scene.end(table, chosen)
            self._name_the_spared(table, held, "The scene", "scene")

        return play

    def _for_zones(self, places: list[Zone], chosen: Callable[[Hazard], bool]) -> Command:
        def play(table: Table) -> None:
            for zone in places:
                if not any(map(chosen, zone.hazards)) and (self.what or not zone.hazards):
                    table.log(f"@{zone.name} has no {self.what or 'hazards'} to end")
                zones.end(table, zone, chosen)
                self._name_the_spared(table, zone.hazards, f"@{zone.name}", zone_word(zone.name))

        return play


class Reveal(_AboutHazards):
    """Let the players see a secret hazard from now on, with the conditions that it gave."""

    verb = "reveal"
    title = "Reveal a hazard"
    examples = ("reveal Kael", "reveal scene breath")

    def command(self, call: Call) -> Command:
        encounter, ruleset = call.encounter, call.ruleset
        places = [existing_zone(name, encounter) for name in call.zones()]
        area: Sequence[Hazard] = [hazard for zone in places for hazard in zone.hazards]
        if places:
            targets = [who for who in encounter.combatants if encounter.zone(who.zone) in places]
        elif call.at_scene:
            targets, area = list(encounter.combatants), encounter.scene
        else:
            targets, area = call.targets(with_dead=True), ()
        held = [*area, *(each for who in targets for each in who.body.hazards)]
        causes = {c.secret for who in targets for c in who.body.conditions if c.secret}
        kind = ruleset.hazard_words.get(spell(self.what))
        # A hazard that is over has left only its identity, on the conditions that it gave.
        past = {
            c
            for c in causes
            if not self.what or {kind and kind.kind, fold(self.what)} & {*c.split(":")}
        }
        identities = past | {
            each.identity for each in held if each.kept_secret and self._means(each, kind)
        }
        if not identities:
            hidden = (
                " To show a hidden combatant, type set NAME hidden=no."
                if any(w.hidden for w in targets)
                else ""
            )
            raise Refusal(f"There is no secret {self.what or 'hazard'} there to reveal.{hidden}")

        def shown(hazards: tuple[Hazard, ...]) -> tuple[Hazard, ...]:
            return tuple(
                h.changed(kept_secret=False) if h.identity in identities else h for h in hazards
            )

        def rule(victim: Victim[Any]) -> None:
            before = victim.body()
            victim.hazards = shown(victim.hazards)
            victim.become(
                c._replace(secret="") if c.secret in identities else c for c in victim.conditions
            )
            names = [h.name for h in victim.hazards if h not in before.hazards and not h.starts_in]
            names += [c.name for c in victim.conditions if c not in before.conditions]
            if names:
                victim.log(f"revealed: {listing(dict.fromkeys(names))}", "fact")

        def play(table: Table) -> None:
            zoned = (
                z._replace(hazards=shown(z.hazards)) if z in places else z for z in encounter.zones
            )
            table.change(zones=tuple(zoned))
            if call.at_scene:
                table.change(scene=shown(encounter.scene))
            for who in targets:
                table.act(who.id, rule)
            if not table.entries:
                names = dict.fromkeys(each.name for each in held if each.identity in identities)
                table.log(f"Revealed: {listing(names)}")

        return play

    def _means(self, hazard: Hazard, kind: type[Hazard] | None) -> bool:
        return type(hazard) is kind or fold(hazard.name).startswith(fold(self.what))
