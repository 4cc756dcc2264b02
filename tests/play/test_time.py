from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import FUR, Game
from tracker.core import limits
from tracker.core.errors import Interrupted
from tracker.play.history import History
from tracker.storage import toml_file


def clock(game):
    return game.state["round"], game.state["seconds"]


def test_next_moves_the_round_and_wait_only_the_seconds():
    assert clock(Game()) == (1, 0)
    assert clock(Game("next 2; wait 1m; next")) == (4, 78)


def test_hazards_tick_in_list_order_and_then_in_the_order_attached():
    game = Game("add Rat x2 t=9; ignite r2; bleed all; ignite r1")
    order = [line.split(": ")[:2] for line in game.play("next").splitlines()]
    assert order == [
        ["Rat 1", "Bleeding"],
        ["Rat 1", "On Fire"],
        ["Rat 2", "On Fire"],
        ["Rat 2", "Bleeding"],
    ]


def test_conditions_run_out_before_hazards_tick():
    game = Game("add Kael t=4; breath Kael; cond Kael +hindered for=1")
    assert "vs DN 3," in game.play("next")


def test_a_hazard_that_a_tick_creates_first_ticks_a_round_later():
    game = Game("add Kael t=4; fire Kael dn=99 in=1; next")
    assert (game.hazards("Kael"), game.track("Kael", "wounds")) == (["fire", "on-fire"], "0/6")


def test_part_minutes_carry_over_to_the_next_wait():
    game = Game("add Kael t=4; breath Kael")
    assert "Toughness" not in game.play("wait 30s")
    assert game.play("wait 30s").count("Toughness") == 1


def test_a_hazard_without_a_narrative_rate_ticks_every_six_seconds():
    assert Game("add Kael t=4 wounds=99; bleed Kael; wait 1m").track("Kael", "wounds") == "10/99"


@pytest.mark.parametrize(
    ("ruleset", "trouble", "news"),
    [
        ("wrath-and-glory", "hazard Kael X damage=5s", "Exhausted"),
        ("wrath-and-glory", "ignite Kael", "On Fire"),
        ("wrath-and-glory", "hazard Kael X damage=7w", "Dying"),
        ("wrath-and-glory", "hazard Kael X damage=99w", "dead"),
        (FUR, "hazard Kael X damage=99s", "unconscious"),
        (FUR, "rad Kael rads=90000", "comatose"),
        (FUR, "hazard Kael X cond=brain-damage", "brain damage"),
        (FUR, "hazard Kael X cond=cancer every=9d", "cancer"),
    ],
)
def test_a_skip_stops_for_a_pc_in_trouble_unless_forced(ruleset, trouble, news):
    stat = "h=d6" if ruleset == FUR else "t=4"
    game = Game(f"add Kael {stat} pc; {trouble} in=2", ruleset)
    last = game.play("next 5").splitlines()[-1]
    assert "3 rounds left" in last and news in last
    assert clock(game) == (3, 12)
    game.play("undo; next 5 force")
    assert clock(game) == (6, 30)
    game.play("undo; set Kael pc=no; next 5")
    assert clock(game) == (6, 30)


def test_a_skip_finishes_the_moment_in_which_it_stops():
    game = Game("add Kael t=4 pc; add Rat t=9; ignite Kael in=2; bleed Rat; next 5")
    assert game.track("Rat", "wounds") == "2/11"


def test_a_wait_that_a_timer_stopped_can_be_finished_after_a_reload():
    game = Game("timer Dawn 1h")
    assert "2h left: Dawn ran out" in game.play("wait 3h")
    toml_file.save(Path("a.toml"), game.encounter, game.log)
    game = Game("wait", history=History.starting(toml_file.load(Path("a.toml")).encounter))
    assert clock(game) == (1, 3 * 3600)
    assert "no earlier wait" in game.refusal("wait")


def test_a_timer_can_be_set_anew_and_stopped():
    game = Game("timer Boom 2; timer boom 5; timer Dawn 1h; end dawn; next 3")
    assert game.state["timers"] == [{"label": "boom", "seconds": 12}]


def test_even_a_forced_step_stops_at_the_limit_of_its_ticks_or_its_log(monkeypatch):
    monkeypatch.setattr(limits, "TICKS", 90)
    monkeypatch.setattr(limits, "WAIT_ENTRIES", 200)
    game = Game("add Rat x3 t=1 shock=9999; hazard all Din damage=1s")
    assert "Din (on 3)" in game.play("next 99 force").splitlines()[-1]
    assert game.state["seconds"] == 6 * 31
    assert "Din (on 3)" in game.play("wait 7d force").splitlines()[-1]
    assert game.encounter.wait_left == 7 * 86400 - 3 * 6 * 31


def test_a_step_of_enormous_rolls_stops_sooner(monkeypatch):
    monkeypatch.setattr(limits, "STEP_DICE", 2500)
    game = Game("add Rat t=1 shock=-; hazard Rat Din damage=1000d6s")
    assert "2,500 dice" in game.play("next 99 force")
    assert clock(game) == (4, 18)


def test_the_clock_stops_where_a_file_could_not_hold_it():
    game = Game(history=History.starting(replace(Game().encounter, seconds=limits.CLOCK)))
    assert "clock" in game.refusal("next")


def test_an_interrupted_step_changes_nothing():
    def give_up(done):
        raise Interrupted

    game = Game("add Rat t=9; bleed Rat")
    before = game.session.history.now
    with pytest.raises(Interrupted):
        game.session.execute("next 3", progress=give_up)
    assert game.session.history.now is before


def test_progress_is_reported_only_while_there_is_work_left():
    reports = []
    Game("add Rat t=9; bleed Rat").session.execute("next 4", progress=reports.append)
    assert reports == [0, 0.25, 0.5, 0.75]
