"""The chances of the GM's own rules are exact, and agree with seeded play."""

from dataclasses import replace
from random import Random

import pytest

from tests.play import fights
from tests.support import FUR, WRATH, Game
from tracker.core import limits
from tracker.play.history import History

PLAYS = 400
CASES = {
    "three attacks": (
        WRATH,
        "add A t=3 wounds=5 pc; add B t=3 wounds=5 pc; add Ogre t=5 ws=5 threat=troop; "
        'arm Ogre Claw damage=6 ed=1 test=strength dn=2 effect="cond +prone"; '
        "ability Ogre Rend attacks=Claw,Claw,Claw",
        "use rend A,B by=Ogre",
    ),
    "an opposed roll, shared damage and a table": (
        FUR,
        'add A h=d4 wounds=5; add B h=d8; table T d4; table T 1-4 x effect="hit 1d2w"; '
        'ability B Hex roll=charm test=health damage=1d6w half effect="dice T"',
        "use hex A by=B",
    ),
    "a house rule with an effect, and a Test that ends a condition": (
        WRATH,
        "add A t=2 wounds=3; cond A +weak gives=tests-1 until=pass test=willpower dn=3; "
        'hazard A Acid test=toughness dn=1 in=1 effect="hit 1w"',
        "next 5 force",
    ),
    "a hold whose holder burns": (
        WRATH,
        'add A t=3 wounds=3; add B t=3 wounds=4 wil=9; ability B Cut sustained effect="bleed"; '
        "use cut A by=B; ignite B",
        "wait 1m force",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_exact_chances_agree_with_seeded_play(name):
    ruleset, setup, command = CASES[name]
    game = Game(setup, ruleset)
    found = game.session.execute(f"chance {command}").data["chance"]["A"]
    starts = (History.starting(replace(game.encounter, seed=seed)) for seed in range(PLAYS))
    ends = [Game(command, history=each)["A"] for each in starts]
    down = sum(bool({"dead", "dying", "unconscious"} & {*each["conditions"]}) for each in ends)
    before = game["A"]["tracks"]["wounds"]["taken"]
    wounds = sum(each["tracks"]["wounds"]["taken"] - before for each in ends)
    assert "samples" not in found and 0.02 < found["down"] < 0.98
    assert found["down"] == pytest.approx(down / PLAYS, abs=0.08)
    assert found["mean"]["wounds"] == pytest.approx(wounds / PLAYS, abs=0.25)


def test_three_attacks_have_a_closed_form():
    game = Game("add A t=3 wounds=9 def=1; add B t=3 ws=1 threat=troop; arm B Pin damage=5")
    game.play("ability B Jabs attacks=Pin,Pin,Pin")
    found = game.session.execute("chance use jabs A by=B").data["chance"]["A"]
    assert found["mean"]["wounds"] == pytest.approx(3 / 2)


def test_odds_by_round_count_an_effect_and_past_a_limit_say_that_they_sample(monkeypatch):
    game = Game('add A t=1 wounds=1; hazard A Acid test=toughness dn=1 in=1 effect="hit 2w"')
    exact = game.session.execute("odds A 3").odds["A"]
    assert (exact.dead, exact.samples) == (pytest.approx((1 / 2, 3 / 4, 7 / 8)), None)
    monkeypatch.setattr(limits, "FORECAST_BRANCHES", 2)
    monkeypatch.setattr(limits, "CHANCE_SAMPLES", 400)
    reply = game.session.execute("odds A 3")
    assert reply.odds["A"].dead == pytest.approx(exact.dead, abs=0.08)
    assert reply.messages[0].startswith("A: about")


@pytest.mark.parametrize("game", fights.GAMES)
def test_rounds_at_once_equal_rounds_one_by_one_under_the_gms_own_rules(game):
    for seed in range(20):
        table, random = fights.played(game, seed, 0), Random(seed)
        for _ in range(25):
            fights.attempt(table, fights.spelled(random.choice(fights.own_rules(game)), random))
        for whole, parts in (("next 4 force", "next;" * 4), ("wait 1m force", "wait 5 force;" * 2)):
            at_once, in_parts = (Game(history=History.starting(table.encounter)) for _ in "ab")
            if fights.attempt(at_once, whole):
                in_parts.play(parts)
                assert at_once.encounter == in_parts.encounter, (seed, whole)


def test_an_opposed_test_has_a_chance_to_win_and_the_first_takes_ties():
    game = Game("add A t=1; add B t=1")
    found = game.session.execute("chance oppose A toughness B toughness").data["chance"]
    # One die has no Icon in 3 of 6, one in 2 and two in 1.
    ties = (9 + 4 + 1) / 36
    assert found["A"]["wins"] == pytest.approx((1 + ties) / 2)
    assert found["B"]["wins"] == pytest.approx((1 - ties) / 2)
