"""What Enter would do. It explores the rules' outcomes, and never throws the dice to come."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from tracker.commands import parser
from tracker.commands.call import Call, Screen, SessionVerb, times_in_dice
from tracker.commands.targeted import Targeted
from tracker.core.clock import ROUND
from tracker.core.deadline import Progress, deadline
from tracker.core.errors import CannotTell, Interrupted, Refusal, contained
from tracker.core.text import listing, percent
from tracker.play import phases
from tracker.play.abilities.chance_rolls import Opposing, Rolling
from tracker.play.abilities.moving import Moving
from tracker.play.abilities.using import Using
from tracker.play.explorer import Explorer
from tracker.play.history import Selection
from tracker.play.phases import Phase
from tracker.play.places import zones
from tracker.play.places.zones import Entering
from tracker.play.roller import TableDice
from tracker.play.step import step
from tracker.play.strikes import Attacking
from tracker.play.table import Command
from tracker.play.timeline import PassTime
from tracker.play.victim import Victim
from tracker.rules.rolls import Roll
from tracker.rules.stats import Track
from tracker.rules.tables import RandomTable
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.shelter import SHELTER
from tracker.session.session import Session, shared_verb
from tracker.state.encounter import NOBODY, Body, Combatant, Encounter
from tracker.state.view import View

_TARGETS_SHOWN = 6
_PATHS = 600
_ROUNDS_TO_FIRST_TEST = 40


class Part(NamedTuple):
    text: str
    at_risk: tuple[Combatant, Phase] | None = None
    """Whose odds to show beside it, once this rule has been applied."""


class Preview(NamedTuple):
    parts: list[Part]
    refused: bool = False
    slow: Callable[[Progress], list[Part]] | None = None
    """Gives better parts, on any thread. Its progress callback may raise `Interrupted`."""


def preview(session: Session, line: str, selected: Selection = None) -> Preview:
    if parser.is_blank(line):
        return Preview([])
    try:
        with contained("The preview"):
            return of_call(session, session.parse(line, selected))
    except Refusal as refusal:
        return Preview([Part(str(refusal))], refused=True)
    except Interrupted:
        return Preview([Part("That is too long a step to preview")])


def of_call(session: Session, call: Call) -> Preview:
    verb, encounter = shared_verb(call), call.encounter
    if isinstance(verb, SessionVerb):
        text, work = verb.preview(call, session), verb.slow_preview(call, session)
        return Preview([Part(text)], slow=work and partial(_or_refusal, work))
    if isinstance(verb, Screen):
        return Preview([Part(verb.paragraphs()[0])])
    if not (verb and verb.only_logs):
        session.check_nothing_waits()
    if times := times_in_dice(call.verb, call.values):
        said = f"Rolls {listing(str(call.values[each]) for each in times)} for how long"
        work = partial(_chances, said, parser.command_of(call), encounter)
        return Preview([Part(said)], slow=partial(_or_refusal, work))
    said = verb.preview(call) if verb else ""
    if said and not (verb and verb.previews_chances):
        return Preview([Part(said)])
    command = parser.command_of(call)
    if isinstance(command, Targeted) and command.hazard and command.hazard.has_effects:
        said = command.hazard.summary()
    elif isinstance(command, Targeted):
        return Preview(_aimed(command, encounter))
    if isinstance(command, Attacking | Using | Moving):
        said = command.heading(encounter)
    elif isinstance(command, Rolling):
        what = command.what
        said = f"Rolls on {what.name}" if isinstance(what, RandomTable) else f"Rolls {what}"
    elif isinstance(command, Opposing):
        said = "An opposed Test"
    if said:
        return Preview(
            [Part(said)], slow=partial(_or_refusal, partial(_chances, said, command, encounter))
        )
    if isinstance(command, Entering):
        return _of_entering(command, encounter)
    return Preview([*map(Part, would_log(command, encounter) or [call.verb.paragraphs()[0]])])


def _or_refusal(work: Callable[[Progress], list[str]], progress: Progress) -> list[Part]:
    try:
        with contained("The preview"):
            return [*map(Part, work(progress))]
    except Refusal as refusal:
        return [Part(f"Refused: {refusal}")]


def _chances(lead: str, command: Command, encounter: Encounter, progress: Progress) -> list[str]:
    """Those with the same chances share a line, and the player characters come first."""
    from tracker.odds.chances import chances  # not needed for the first screen
    from tracker.reports.chances import down_with, in_words

    alike: dict[str, list[str]] = defaultdict(list)
    for who, chance in sorted(
        chances(encounter, command, progress), key=lambda each: not each[0].pc
    ):
        is_a_move = isinstance(command, Moving)  # it is made for a condition, as often as not
        text = in_words(chance, View(encounter, who), grave_only=not is_a_move, endings=is_a_move)
        alike[text].append(who.name)
    if isinstance(command, PassTime):
        for who in (w for w in encounter.combatants if not (w.dead or w.changes_with_time)):
            for name in down_with(View(encounter, who)):
                alike[f"already {name.capitalize()}"].append(who.name)
    return [lead, *(f"{listing(names, most=3)}: {text}" for text, names in alike.items())]


def _of_entering(command: Entering, encounter: Encounter) -> Preview:
    """Who goes where, each with their risk once they are there."""
    zone = encounter.zone(command.zone)
    if zone is None or not zone.hazards:
        return Preview([*map(Part, would_log(command, encounter))])
    parts = [Part(f"@{zone.name} has {listing(each.summary() for each in zone.hazards)}")]
    for who in command.movers[:_TARGETS_SHOWN]:
        rule = Phase(zones.arrive, (zone, zone.name != who.zone))
        chance = _prospect(encounter, who, rule, None) if not who.dead else "is dead"
        parts.append(
            Part(
                f"{who.name} {chance}".removesuffix(" is unchanged"),
                None if who.dead else (who, rule),
            )
        )
    return Preview(parts)


def would_log(command: Command, encounter: Encounter) -> list[str]:
    """What a command would log, leaving out the scene's rolls for newcomers."""
    dice = TableDice(blind=True)
    entries = step(encounter, command, dice, deadline(0.5)).entries
    if list(dice.waiting) == [NOBODY.id]:
        return [f"Rolls {dice.waiting[NOBODY.id].roll.prompt()}"]
    if dice.waiting and encounter.scene:
        return would_log(command, replace(encounter, scene=()))
    if dice.waiting:
        return [f"Rolls for {listing(each.who.name for each in dice.waiting.values())}"]
    return [str(each) for each in entries]


def _aimed(command: Targeted, encounter: Encounter) -> list[Part]:
    targets = [each for each in encounter.combatants if each.id in command.rules]
    parts = (
        []
        if command.for_area is None
        else [Part(listing(f"@{each}" for each in command.zones) or "The scene")]
    )
    for who in targets[:_TARGETS_SHOWN]:
        rule = command.rules[who.id]
        text = (
            "is dead, and skipped" if who.dead else _prospect(encounter, who, rule, command.hazard)
        )
        at_risk = (who, rule) if command.hazard and not who.dead else None
        parts.append(Part(f"{who.name} {text}".rstrip(), at_risk))
    if others := targets[_TARGETS_SHOWN:]:
        parts.append(Part(f"and {listing((each.name for each in others), most=3)}"))
    return [*parts, *map(Part, command.remarks)]


def _pass_chance(rolls: list[Roll[Any]]) -> float | None:
    """The chance to pass the first of these rolls that can be passed."""
    chances = (roll.chance_to_pass() for roll in rolls)
    return next((each for each in chances if each is not None), None)


def _prospect(encounter: Encounter, who: Combatant, rule: Phase, hazard: Hazard | None) -> str:
    """A target's chance to pass, or else the harm that is coming."""
    if hazard and hazard.kept_off_by(who.stats.immune):
        return "is immune"
    if hazard and not hazard.starts_in and View(encounter, who).why_paused(hazard) == SHELTER:
        return "is sheltered from it"
    explorer = Explorer(encounter, who, _PATHS)
    bodies: dict[Body, float] = defaultdict(float)
    tests: list[tuple[float, float]] = []
    rolled = False
    try:
        for body, chance in explorer.paths(who.body, rule):
            bodies[body] += chance
            rolled |= bool(explorer.rolls)
            if (passing := _pass_chance(explorer.rolls)) is not None:
                tests.append((passing, chance))
        if hazard and not rolled and not hazard.starts_in:
            tests = _first_test(explorer, next(iter(bodies)), hazard)
    except CannotTell:
        return "has too many outcomes to list"
    if not tests:
        return _harm(encounter, who, bodies) or ("" if hazard else "is unchanged")
    chances = {passing for passing, _ in tests}
    mean = sum(passing * chance for passing, chance in tests) / sum(chance for _, chance in tests)
    return f"passes {percent(chances.pop() if len(chances) == 1 else min(mean, 0.999))}"


def _first_test(explorer: Explorer, body: Body, hazard: Hazard) -> list[tuple[float, float]]:
    """For a hazard that rolls nothing on attaching, the Test that it comes to, all else equal."""
    for _ in range(_ROUNDS_TO_FIRST_TEST):
        explorer.victim.load(body)
        for phase in phases.of_moment(explorer.victim, ROUND, narrative=False):
            if phase.about == hazard.identity:
                body, _ = next(explorer.paths(body, phase))
                if explorer.rolls:
                    passing = _pass_chance(explorer.rolls)
                    return [] if passing is None else [(passing, 1.0)]
    return []


def _harm(encounter: Encounter, who: Combatant, bodies: dict[Body, float]) -> str:
    victim: Victim[Any] = Victim(encounter, who)
    changes = []
    for track in victim.tracks:
        slot = encounter.ruleset.slots[track]
        amounts = [each.taken[slot] - who.body.taken[slot] for each in bodies]
        low, high = min(amounts), max(amounts)
        if track.counts_down and (ends := _left(victim, track, bodies)) != {victim.left(track)}:
            span = " to ".join(map(str, dict.fromkeys((min(ends), max(ends)))))
            changes.append(f"{track.label} {victim.left(track)} → {span}")
        elif track.counts_down:
            continue
        elif low != high:
            changes.append(f"{low} to {high} {track.label}")
        elif low:
            most = victim.maximum(track)
            after = f"{victim.taken(track) + low}" + ("" if most is None else f"/{most}")
            changes.append(f"{low:+} {track.label} (to {after})")
    before = _marks(who.body)
    for mark in dict.fromkeys(
        mark for body in bodies for mark in _marks(body) if mark not in before
    ):
        chances = [chance for body, chance in bodies.items() if mark in _marks(body)]
        sure = len(chances) == len(bodies)
        changes.append(mark if sure else f"{mark} {percent(min(sum(chances), 0.999))}")
    gone = (mark for mark in before if not any(mark in _marks(body) for body in bodies))
    dead = any(who._replace(body=body).dead for body in bodies)
    return ", ".join([*changes, *(f"no longer {mark}" for mark in gone if not dead)])


def _left(view: View[Any], track: Track, bodies: dict[Body, float]) -> set[int]:
    return {View[Any](view.encounter, view.who._replace(body=b)).left(track) for b in bodies}


def _marks(body: Body) -> list[str]:
    announced = (each.name for each in body.hazards if each.news and each.ticking)
    return [*dict.fromkeys(each.name for each in body.conditions), *announced]
