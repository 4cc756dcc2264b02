"""Exact odds, checked against seeded play of a crowd and against icepool."""

import math
from dataclasses import replace

import icepool
import pytest

from rulesets.irradiated_fur.checks import Check
from rulesets.wrath_and_glory.dice_pools import Pool
from tests.support import FUR, WRATH, Game
from tracker.play.history import History
from tracker.rules import registry

CROWD = 400
DOWN = {"unconscious", "comatose", "dying", "dead"}

# Every roll of the set-up gets a fixed answer, so that the whole crowd starts in one state.
# Each case is the stats, the set-up with its answers, and the rounds to look ahead.
CASES = {
    WRATH: [
        ("t=3 shock=4", ["breath all"], 7),
        ("t=4 shock=3 pc", ["cond all +exhausted", "breath all in=2 for=4"], 7),
        ("t=3 wounds=3", ["fire all dn=2", "pass"], 5),
        ("t=3 mob=7", ["ignite all"], 5),
        ("t=4 wounds=3 pc", ["rad all dn=3 corruption=2 in=1 for=4"], 5),
        ("t=2 wounds=3", ["heat all dn=2", "hazard all Glare damage=1s in=1"], 6),
        ("t=2 wounds=2", ["cold all dn=1 for=4", "hazard all Sleet damage=1s in=1"], 6),
        ("t=5 wounds=4", ["radpoison all moderate every=2 in=1"], 5),
        ("t=3 res=6 wounds=2 shock=2 pc", ["zap all light every=1 det in=1"], 4),
        ("t=3 wounds=4 pc", ["fall all 15 in=1", "bleed all"], 5),
        ("t=3 wounds=3", ["hazard all Fog test=willpower dn=2 damage=1d3m cond=hindered in=1"], 5),
        ("t=3 wounds=4", ["shelter all rad,breath for=2", "rad all dn=3", "breath all"], 5),
        ("t=4 pc", ["hit all 7w", "breath all"], 7),
        ("t=4 wounds=6 pc", ["breath all", "fire all dn=2 in=1", "rad all dn=3 in=2"], 5),
    ],
    FUR: [
        ("h=d4 wounds=3", ["breath all", "2"], 7),
        ("h=d4 race=d4 stun=5 swimmer", ["breath all in=1 for=7"], 8),
        ("h=d6 absorb=2", ["fire all inferno", "1"], 4),
        ("h=d4 stun=8", ["option hazard-soak=on", "cold all dice=1d8 stun in=1 for=3"], 5),
        ("h=d6 stun=9", ["rad all rads=100", "1 6"], 4),
        ("h=d6 stun=9", ["shelter all rad for=2", "rad all rads=100"], 5),
        ("h=d4 wounds=2", ["poison all destructive intensity=2d8 in=2"], 3),
        (
            "h=d4 stun=9",
            ["disease all cold", "7", "2", "1", "wait 23h59m48s"],
            3,
        ),
        ("h=d4 stun=5", ["disease all pneumonia in=1"], 2),
        (
            "h=d8 stun=8",
            ["hit all 4s", "rest all", "wait 59m48s", "fire all match in=1"],
            4,
        ),
        ("h=d6 wounds=4", ["hazard all Wire test=agility dn=7 damage=1d3w every=2 in=1"], 5),
        (
            "h=d4 stun=14 wounds=4",
            ["breath all", "1", "cold all freezing in=2", "rad all rads=25 in=1"],
            5,
        ),
    ],
}


def crowd(ruleset, stats, steps):
    """Set one combatant up, and copy them."""
    game = Game(f"option dice=all; add Extra {stats}", ruleset, seed=7)
    for step in steps:
        game.play(f"roll {step}" if game.waiting else step)
    game.play("option dice=auto")
    (model,) = game.encounter.combatants
    copies = tuple(model._replace(id=f"extra{n}", name=f"Extra {n}") for n in range(CROWD))
    return game, Game(history=History.starting(replace(game.encounter, combatants=copies)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "stats", "steps", "rounds"),
    [
        pytest.param(ruleset, *case, id=f"{ruleset}: {'; '.join(case[1])}")
        for ruleset, cases in CASES.items()
        for case in cases
    ],
)
def test_odds_agree_with_play(ruleset, stats, steps, rounds):
    one, many = crowd(ruleset, stats, steps)
    odds = one.session.execute(f"odds Extra rounds={rounds}").odds["Extra"]
    assert any(0.1 < chance < 0.9 for chance in odds.down + odds.dead)
    for down, dead in zip(odds.down, odds.dead, strict=True):
        many.play("next force")
        conditions = [{c.name for c in who.body.conditions} for who in many.encounter.combatants]
        for chance, wanted in ((down, DOWN), (dead, {"dead"})):
            seen = sum(bool(each & wanted) for each in conditions)
            # Four standard deviations, which is none at all for the impossible and the certain.
            spread = 4 * math.sqrt(CROWD * chance * (1 - chance)) + (0 < chance < 1)
            assert abs(seen - CROWD * chance) <= spread


@pytest.mark.parametrize("ruleset", CASES)
def test_every_ongoing_hazard_has_a_case(ruleset):
    verbs = {step.split()[0] for _, steps, _ in CASES[ruleset] for step in steps}
    assert {each.verb for each in registry.find(ruleset).all_hazards} - verbs <= {"fall"}


ICONS = icepool.Die([0, 0, 0, 1, 1, 2])


def first_round(script, ruleset=WRATH):
    return Game(script, ruleset).session.execute("odds X rounds=1").odds["X"]


@pytest.mark.parametrize("dice", [1, 3, 7, 30])
@pytest.mark.parametrize("dn", [1, 2, 5, 14])
def test_the_chance_of_failing_a_test_is_icepools(dice, dn):
    odds = first_round(f"add X t={dice}; hazard X Doom test=toughness dn={dn} damage=99m in=1")
    assert odds.dead[0] == pytest.approx(float((dice @ ICONS).probability("<", dn)))


@pytest.mark.parametrize(("dice", "wrath"), [(1, 1), (4, 0), (4, 1), (5, 3)])
def test_icons_and_complications_fall_together_as_in_icepool(dice, wrath):
    def read(*faces):
        icons = sum((face > 3) + (face > 5) for face in faces)
        return icons, 1 in faces[:wrath], 6 in faces[:wrath]

    expected = icepool.map(read, *[icepool.d6] * dice)
    assert {
        (icons.number, icons.complication, icons.wrath_six): chance
        for icons, chance in Pool("Test", (6,) * dice, True, wrath).outcomes()
    } == pytest.approx({each: float(expected.probability(each)) for each in expected})


@pytest.mark.parametrize(("health", "race"), [(4, 4), (8, 6), (6, 12)])
@pytest.mark.parametrize("target", [2, 7, 13])
def test_the_chance_of_missing_a_health_check_is_icepools(health, race, target):
    odds = first_round(f"add X h={health} race={race} stun=1; rad X rads={target**2} in=1", FUR)
    total = icepool.d(health) + icepool.d(race)
    assert odds.down[0] == pytest.approx(float(total.probability("<", target)))


@pytest.mark.parametrize("sides", [(8,), (8, 6), (6, 4, 4, 4)])
def test_totals_and_ones_fall_together_as_in_icepool(sides):
    def read(*faces):
        return sum(faces), min(3, faces.count(1)), faces[0] == 1

    expected = icepool.map(read, *map(icepool.d, sides))
    assert dict(Check("Health", sides, True).outcomes()) == pytest.approx(
        {each: float(expected.probability(each)) for each in expected}
    )
