"""Which weapon does a foe most harm on average."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from random import Random
from statistics import fmean, pstdev
from typing import Any

from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.odds.chances import chances
from tracker.odds.outcomes import run
from tracker.play.random_dice import RandomDice
from tracker.play.strikes import Attacking, weapons_of
from tracker.play.victim import Victim
from tracker.rules.attacks import Strike, Weapon
from tracker.rules.ruleset import Ruleset
from tracker.state.encounter import Combatant, Encounter
from tracker.state.view import View

Choices = dict[Hashable, int]
"""For an attacker and a foe, the place of the best weapon in `weapons_of`, or `HARMLESS`."""
HARMLESS = -1

_TRIES = (16, 16, 32, 64, 128, 256)
"""Weapons get this many more tries until one is clearly best. Exact chances can take seconds."""


def harm_slots(ruleset: Ruleset) -> list[int]:
    """The places of the tracks that count as harm: those drawn as bars, if any are."""
    bars = [slot for track, slot in ruleset.slots.items() if track.column is not None]
    return bars or list(ruleset.slots.values())


def at_their_best(who: Combatant, ruleset: Ruleset) -> Combatant:
    """Unhurt and on their feet, or every weapon would do alike against the last point."""
    conditions = tuple(
        each._replace(left=None, until="", of="")
        for each in who.body.conditions
        if each.name not in ruleset.felling
    )
    body = who.body._replace(taken=(0,) * len(ruleset.tracks), conditions=conditions, hazards=())
    return Combatant(who.id, who.name, who.stats, body, who.pc, zone=who.zone, weapons=who.weapons)


def likeness(who: Combatant) -> Hashable:
    """The same for those whom the rules can't tell apart."""
    return who.stats, who.body, who.pc, who.zone, who.weapons


class Matchup:
    """One attacker against one foe."""

    def __init__(
        self, encounter: Encounter, attacker: Combatant, foe: Combatant, progress: Progress
    ) -> None:
        self._encounter, self._attacker, self._foe = encounter, attacker, foe
        self._progress = progress
        self._slots = harm_slots(encounter.ruleset)

    def best(self) -> int:
        """Bare hands are for someone who has no weapon that can hurt this foe."""
        weapons = weapons_of(self._attacker, self._encounter.ruleset)
        attacks = {n: attack for n, each in enumerate(weapons) if (attack := self._attack(each))}
        own = len(self._attacker.weapons)
        for places in ([n for n in attacks if n < own], [n for n in attacks if n >= own]):
            if places:
                place = places[self._most_harmful([attacks[n] for n in places])]
                if self._can_hurt(attacks[place]):
                    return place
        return HARMLESS

    def _strike(self, attack: Attacking) -> Strike:
        views = (View[Any](self._encounter, each) for each in (self._attacker, self._foe))
        return attack.typed.prepare(next(views), attack.weapon, list(views))

    def _attack(self, weapon: Weapon) -> Attacking | None:
        encounter, attacker, foe = self._encounter, self._attacker, self._foe
        if (verb := encounter.ruleset.attack) is None:
            return None
        typed = verb.read({}, encounter.ruleset)
        try:
            attack = Attacking(attacker.id, weapon, (foe.id,), typed)
            next(self._tries(attack))
        except Refusal:
            return None
        return attack

    def _tries(self, attack: Attacking) -> Iterator[int]:
        """The harm of one attack after another. Felling the foe is one point more.

        Every weapon has the same luck on the same try, so that few are needed to compare them.
        """
        dice, strike = RandomDice(Random(0)), self._strike(attack)
        attacker: Victim[Any] = Victim(self._encounter, self._attacker, dice)
        foe: Victim[Any] = Victim(self._encounter, self._foe, dice)
        for number in count():
            self._progress(0)
            dice.random.seed(number)
            attacker.load(self._attacker.body)
            foe.load(self._foe.body)
            if blows := run(attacker, strike.roll):
                run(foe, partial(land, strike, blows.each[0]))
            taken = foe.body().taken
            yield sum(taken[slot] for slot in self._slots) + foe.down

    def _can_hurt(self, attack: Attacking) -> bool:
        if any(islice(self._tries(attack), _TRIES[-1])):
            return True
        _, chance = chances(
            replace(self._encounter, combatants=(self._attacker, self._foe)),
            attack,
            lambda _: self._progress(0),
        )[0]
        return bool(chance and (chance.down or any(chance.mean.values())))

    def _most_harmful(self, attacks: Sequence[Attacking]) -> int:
        tries = [self._tries(each) for each in attacks]
        harms: dict[int, list[int]] = {place: [] for place in range(len(attacks))}
        for more in _TRIES:
            if len(harms) > 1:
                for place, theirs in harms.items():
                    theirs += islice(tries[place], more)
                leader = max(harms.values(), key=sum)
                harms = {n: each for n, each in harms.items() if not _clearly_less(each, leader)}
        return max(harms, key=lambda place: sum(harms[place]))


def land(strike: Strike, blow: object, target: Victim[Any]) -> None:
    strike.land(target, blow)


def _clearly_less(these: list[int], those: list[int]) -> bool:
    """By three standard errors, with room for one hard blow that the tries have missed."""
    gaps = [theirs - mine for mine, theirs in zip(these, those, strict=True)]
    error = pstdev(gaps) / math.sqrt(len(gaps))
    return fmean(gaps) > 3 * error + max(these + those) / len(gaps)


class Tactics:
    """The choice of weapons in one encounter, which is made once for each sort of pair."""

    def __init__(self, encounter: Encounter, choices: Choices) -> None:
        self._encounter, self._choices = encounter, choices
        self._everyone = {w.id: at_their_best(w, encounter.ruleset) for w in encounter.combatants}
        self._chosen: dict[tuple[str, str], Weapon | None] = {}

    def _place(self, attacker: Combatant, foe: Combatant, progress: Progress) -> int:
        if (pair := (likeness(attacker), likeness(foe))) not in self._choices:
            self._choices[pair] = Matchup(self._encounter, attacker, foe, progress).best()
        return self._choices[pair]

    def weapon(self, attacker: str, foe: str, progress: Progress) -> Weapon | None:
        """If none can hurt that foe as things stand, their first, since things may change."""
        if (attacker, foe) not in self._chosen:
            who = self._everyone[attacker]
            place = self._place(who, self._everyone[foe], progress)
            weapons = weapons_of(who, self._encounter.ruleset)
            self._chosen[attacker, foe] = weapons[max(0, place)] if weapons else None
        return self._chosen[attacker, foe]

    def harmless(self, progress: Progress) -> list[str]:
        """The names of those on their feet who have foes, and can hurt none of them."""
        encounter = self._encounter
        up = [self._everyone[w.id] for w in encounter.combatants if not View(encounter, w).down]
        sorts = {likeness(who): who for who in up}
        feeble = set()
        for sort, who in sorts.items():
            foes = [each for each in sorts.values() if each.pc != who.pc]
            if foes and all(self._place(who, foe, progress) == HARMLESS for foe in foes):
                feeble.add(sort)
        return [who.name for who in up if likeness(who) in feeble]
