"""Chances that merge states by what rules ask after, against playing each state in full."""

from collections import defaultdict
from itertools import count

import pytest

from tests.play import fights
from tests.support import FIFTH, FUR, WRATH, Game
from tracker.commands import parser
from tracker.core.deadline import unwatched
from tracker.odds import at_the_table
from tracker.odds.branching import Branching, Known
from tracker.odds.forecast import forecast
from tracker.odds.packing import CONDITIONS, WHOLE, ByMask, Packing
from tracker.odds.sampling import QuietTable
from tracker.play.abilities import aftermath
from tracker.play.explorer import Forks


class EveryRoll:
    def __init__(self):
        self.forks = Forks()

    def throw(self, victim, roll, need, by):
        def ways():
            merged = defaultdict(float)
            for reading, chance in roll.outcomes():
                merged[need(reading)] += chance
            return merged.items()

        return self.forks.take(ways)

    def chose(self, *_):
        return False


def played_in_full(encounter, command):
    """The chance of each end, as everyone's bodies. Only wholly equal tables are merged."""
    table = QuietTable(encounter, dice := EveryRoll(), unwatched)
    under_way = {(encounter.combatants, (), (command, aftermath.settle)): 1.0}
    ends = defaultdict(float)
    while under_way:
        after = defaultdict(float)
        for (everyone, pending, (first, *rest)), chance in under_way.items():
            more = True
            while more:
                table.combatants = {each.id: each for each in everyone}
                table.pending, table.commands = pending, 0
                to_do = (*(first(table) or ()), *rest)
                now, odds = tuple(table.combatants.values()), chance * dice.forks.chance
                if to_do:
                    after[now, table.pending, to_do] += odds
                else:
                    ends[tuple(each.body for each in now)] += odds
                more = dice.forks.turn()
        under_way = after
    return dict(ends)


def merged(encounter, command):
    tables = Branching(encounter, [each.id for each in encounter.combatants], Known(), unwatched)
    at_the_table.play(tables, command)
    ends = defaultdict(float)
    for table, chance in tables.each():
        ends[tuple(each.body for each in table.combatants.values())] += chance
    return dict(ends)


NOB = "add Nob t=3 s=3 ws=2; arm Nob Saw damage=5 ed=0"
TROOP = "add Nob t=3 ws=2 threat=troop; arm Nob Saw"
KAEL = "add K t=3 def=2 wounds=4 shock=2 pc"
OGRE = "add Nob hp=9; arm Nob Saw to-hit=4"
CASES = {
    "Critical Hits": (WRATH, f"{KAEL}; {NOB}", "K"),
    "Shock with the Wounds": (WRATH, f"{KAEL}; {TROOP} damage=4 ed=1 agonising", "K"),
    "a power to lose": (WRATH, f"{KAEL}; cond K +sustaining; {TROOP} damage=4 ed=1", "K"),
    "flames": (WRATH, f"{KAEL}; {TROOP} damage=4 ed=1 inflict=fire", "K"),
    "a Test that Wounds make harder": (
        WRATH,
        f'{KAEL}; {TROOP} damage=4 ed=1 test=toughness dn=2 effect="cond +prone"',
        "K",
    ),
    "a condition that changes a number": (
        WRATH,
        f'{KAEL}; {TROOP} damage=4 ed=1 effect="cond +torn gives=resilience-2"',
        "K",
    ),
    "a target who answers": (
        WRATH,
        f'{KAEL}; ability K Grit when=hurt auto self="hit 1s"; {TROOP} damage=4 ed=1',
        "K",
    ),
    "two targets": (WRATH, f"add K x2 t=3 def=1 wounds=1; {TROOP} damage=4 ed=1", "K1,K2"),
    "Stun and knockouts": (
        FUR,
        "add K h=d4 s=d4 stun=4; add Nob h=d4 s=d4; arm Nob Saw damage=1",
        "K",
    ),
    "death saves": (FIFTH, f"add K hp=5 ac=12 pc; {OGRE} damage=1d4slashing", "K"),
    "advantage from a fall": (
        FIFTH,
        f'add K hp=9 ac=12; {OGRE} damage=1d2slashing test=str dn=11 effect="cond +prone"',
        "K",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_several_attacks_have_the_chances_of_playing_every_state(case):
    ruleset, script, words = CASES[case]
    attacks = "Saw,Saw" if NOB in script else "Saw,Saw,Saw"
    game = Game(f"{script}; ability Nob Frenzy attacks={attacks}; go Nob", ruleset)
    command = parser.command_of(game.session.parse(f"use frenzy {words}"))
    expected = played_in_full(game.encounter, command)
    assert len(expected) > 3
    assert merged(game.encounter, command) == pytest.approx(expected, rel=1e-9, abs=0)


def test_what_depends_on_all_conditions_is_not_found_for_one_that_comes_later():
    game = Game(KAEL)
    packing, known = Packing(game.encounter.ruleset, count()), ByMask()
    known.put(packing.bits(game.encounter.combatants[0]), packing.mask_of([CONDITIONS]), "well")
    game.play("hit K 1w")
    assert known.get(packing.bits(game.encounter.combatants[0])) == "well"
    game.play("cond K +hindered")
    assert known.get(packing.bits(game.encounter.combatants[0])) is None


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("ruleset", fights.GAMES)
def test_a_forecast_is_the_same_if_every_state_is_played(ruleset, seed, monkeypatch):
    encounter = fights.played(ruleset, seed, 12).encounter

    def figures():
        every = [forecast(encounter, who, 3) for who in encounter.combatants]
        return [chance for odds in every for chance in (*odds.down, *odds.dead)]

    shared = figures()
    monkeypatch.setattr(Packing, "mask_of", lambda self, asked: WHOLE)
    assert shared == pytest.approx(figures(), rel=1e-9, abs=0)
