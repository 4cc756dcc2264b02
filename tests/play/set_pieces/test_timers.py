"""Timers that act and repeat, durations in dice, and the odds that count them."""

import math
import re
from dataclasses import replace
from random import Random

import pytest

from tests.play import fights
from tests.support import FIFTH, FUR, TESTS, WRATH, Game, reopened
from tracker.odds import coasting
from tracker.odds.at_the_table import following
from tracker.odds.forecast import forecast
from tracker.play.history import History
from tracker.play.roller import TableDice
from tracker.play.step import step
from tracker.reports.coming import coming
from tracker.state.view import View
from tracker.storage.format.encounters import read_encounter, write_encounter
from tracker.storage.merge.step import Merging

VEX = "add Vex t=4 shock=99 pc"


def played(*lines, ruleset=WRATH, seed=1):
    """Each line is one command, semicolons and all."""
    game = Game(ruleset=ruleset, seed=seed)
    for line in lines:
        game.session.execute(line)
    return game


def shock(game, name="Vex"):
    return game[name]["tracks"]["shock"]["taken"]


def test_repeat_3_acts_three_times_in_all_and_stops_nothing():
    game = played(VEX, 'timer Drip 2 repeat=3 then="hit Vex 1s"', "next 20")
    assert (shock(game), game.encounter.round, game.encounter.timers) == (3, 21, ())


def test_it_stops_a_skip_if_what_it_does_would():
    game = played(VEX, 'timer Spark 1h then="ignite Vex"', "wait 2h")
    assert game.encounter.seconds == 3600


def test_it_runs_after_that_moments_hazards():
    game = played(VEX, "hazard Vex Gas damage=1s", 'timer Fan 2 then="end Vex gas"', "next 5")
    assert shock(game) == 3


def test_a_command_that_is_refused_by_then_is_skipped_and_the_rest_are_not():
    game = played(VEX, "add Odo t=3", 'timer A 1 then="hit Odo 1s; hit Vex 1s"', "remove Odo")
    assert "A skips 'hit Odo 1s'" in game.play("next")
    assert shock(game) == 1


@pytest.mark.parametrize(
    ("then", "cause"),
    [
        ("undo", "can't hold undo"),
        ("hti Vex 1s", "Did you mean hit?"),
        ("hit Nobody 1s", "Nobody is called"),
        ("hit 1s", "Say whom"),
        ("rad @core dn=x", "dn must be a whole number"),
        ("timer A 1", "can't set itself"),
    ],
)
def test_commands_are_checked_when_it_is_set(then, cause):
    assert cause in Game(VEX).refusal(f'timer A 1 then="{then}"')


def test_those_whom_it_adds_and_removes_join_and_leave_a_wait_that_is_under_way():
    game = played(
        "add Odo t=3 shock=99",
        "hazard scene Gas damage=1s every=1h",
        'timer A 3h then="remove Odo; add Rat t=3 shock=99; hit Rat 10s"',
        "wait 5h",
    )
    assert (game.names, shock(game, "Rat")) == (["Rat"], 13)


def test_a_sign_moves_it_and_past_zero_it_goes_off_at_once():
    game = played(VEX, 'timer Bomb 3 then="hit Vex 1s"', "timer Bomb +2", "timer bomb -1")
    assert game.encounter.timers[0].left == 24
    game.play("timer Bomb -9")
    assert (shock(game), game.encounter.timers) == (1, ())


def test_two_that_set_each_other_off_are_stopped_and_nothing_is_lost():
    game = played('timer A 1 repeat then="timer B -9"', 'timer B 5 repeat then="timer A -9"')
    assert "past 1,000 commands" in game.refusal("next")


def test_dice_are_rolled_again_for_each_repeat():
    game = played("option dice=all", "timer A 1d6x10m repeat", "roll 2", "wait 20m", "roll 5")
    assert (game.encounter.seconds, game.encounter.timers[0].left) == (1200, 3000)


@pytest.mark.parametrize(
    ("line", "seconds"), [("wait 1d3h", 27 * 3600), ("wait 1d3", 12), ("wait 1d4+1x1h", 3 * 3600)]
)
def test_any_duration_may_be_dice_but_a_day_stays_a_day(line, seconds):
    game = played("option dice=all", line)
    game.play("roll 2" if game.waiting else "")
    assert game.encounter.seconds == seconds


def test_the_chances_of_a_rolled_wait_are_those_of_each_length():
    game = played("add A t=3 shock=99", "hazard A Gas damage=1s")
    chance = game.session.execute("chance wait 1d4").data["chance"]["A"]
    assert chance["mean"]["shock"] == pytest.approx(2.5)


def test_a_file_keeps_a_timer_whole_even_when_its_target_has_gone():
    game = played(VEX, 'timer A 1d3 repeat then="hit Vex 1s" note=x', "remove Vex", "about @a y")
    remarks = []
    assert read_encounter(write_encounter(game.encounter), remarks)[0] == game.encounter
    assert "Nobody is called 'Vex'" in remarks[0]


def test_what_is_coming_is_soonest_first_and_says_what_a_hazard_will_be():
    game = played(
        VEX,
        "shelter Vex breath for=3 as=air",
        "rad @core dn=4 as=leak",
        'timer Worse 2 repeat then="rad @core dn=+1"',
    )
    assert [*map(str, coming(game.encounter))] == ["2: leak DN 5 @core", "3: Vex's air runs out"]


def test_on_the_ship_a_party_that_runs_for_the_boat_lives():
    game = reopened(TESTS.parent / "saves" / "burning-void-ship.toml")
    game.play("next 2 force; enter pcs @lifeboat; end pcs on-fire")
    game.play("next 12 force")
    assert [who.dead for who in game.encounter.combatants] == [False] * 3 + [True] * 3


def test_a_merge_changes_a_running_timer_and_brings_in_a_shelter():
    game = played(VEX, "rad scene dn=1 bonus=30", 'timer A 2 repeat=5 then="hit Vex 1s"')
    old, new = write_encounter(game.encounter), write_encounter(game.encounter)
    new["timers"][0]["then"] = "hit Vex 10s"
    new["combatants"][0]["hazards"].append({"kind": "shelter"})
    game.play("next 3")
    merged = step(game.encounter, Merging(old, new), TableDice()).encounter
    game = Game("next 1", history=History.starting(merged))
    assert (shock(game), game["Vex"]["dose"]["seconds"], game.encounter.timers[0].times) == (
        11,
        18,
        3,
    )


@pytest.mark.parametrize(("more", "deaths"), [([], "100%"), (["shelter Vex"], "0%")])
def test_a_rehearsal_counts_timers_and_shelters(more, deaths):
    cast = [VEX, "add Rat t=1 wounds=999", "arm all Stick damage=1"]
    game = played(*cast, 'timer Gas 1 then="hazard scene Gas damage=99m"', *more)
    assert re.search(r"A death +(\S+)", game.play("rehearse fights=20"))[1] == deaths


_PIECES = [
    "shelter A gas for=<1|2>",
    "shelter @boat",
    'timer Go <2|1d3> then="<enter A @boat|leave A|end A shelter>"',
    'timer Hurt <1|2|1d2> <repeat|repeat=2> then="hit <A|@hold> 1d2w"',
    'timer Worse 2 repeat then="hazard scene Gas dn=+2"',
    'timer Leak 1d2 then="hazard @hold Acid damage=1w for=1d2"',
]
_SUBJECTS = {WRATH: "t=3 wounds=6", FUR: "h=d6 wounds=6", FIFTH: "hp=7"}
_GAS = {WRATH: "toughness dn=2", FUR: "health dn=6", FIFTH: "con dn=10"}
PLAYS, ROUNDS = 100, 4


def a_set_piece(game, seed):
    random = Random(seed)
    lines = [
        f"add A {_SUBJECTS[game]} zone=hold",
        f"hazard scene Gas test={_GAS[game]} damage=1d2w",
    ]
    lines += [fights.spelled(each, random) for each in random.sample(_PIECES, 4)]
    return played(
        *(fights.in_game(each, game) for each in lines), ruleset=game, seed=seed
    ).encounter


@pytest.mark.slow
@pytest.mark.parametrize("game", _SUBJECTS)
@pytest.mark.parametrize("seed", range(3))
def test_odds_of_a_random_set_piece_agree_with_seeded_play(game, seed):
    encounter = a_set_piece(game, seed)
    odds = forecast(encounter, encounter.combatants[0], ROUNDS)
    down = [0] * ROUNDS
    for play in range(PLAYS):
        table = Game(history=History.starting(replace(encounter, seed=play)))
        for round in range(ROUNDS):
            table.play("next force")
            down[round] += View(table.encounter, table.encounter.combatants[0]).down
    for seen, chance in zip(down, odds.down, strict=True):
        spread = 4 * math.sqrt(PLAYS * chance * (1 - chance)) + (0 < chance < 1)
        assert abs(seen - PLAYS * chance) <= spread


@pytest.mark.slow
@pytest.mark.parametrize("game", _SUBJECTS)
@pytest.mark.parametrize("seed", range(3, 6))
def test_coasting_gives_what_the_table_alone_does(game, seed, monkeypatch):
    def figures():
        table = Game(history=History.starting(encounter))
        chance = table.session.execute("chance wait 4").data["chance"]["A"]
        odds = forecast(encounter, encounter.combatants[0], ROUNDS)
        return [*odds.down, *odds.dead, chance["down"], *chance["mean"].values()]

    encounter = a_set_piece(game, seed)
    quick = figures()
    monkeypatch.setattr(
        coasting, "following", lambda e, who, _, *rest: following(e, [who.id], *rest)
    )
    assert quick == pytest.approx(figures())
