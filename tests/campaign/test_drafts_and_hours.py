"""Hazards that wait for play to start, or for their hours."""

from pathlib import Path

import pytest

from tests.support import FUR, Game, reopened
from tracker.core import limits
from tracker.storage import toml_file

DRAFT = (
    "option draft=on; add Kael t=4 shock=50 pc; add Rat t=2; arm Kael Club damage=1; "
    'ability Kael Zap effect="hit 1w"; hazard @pit Gas damage=3s; enter Kael @pit'
)
FROST = "add Scout t=4 shock=900; clock {}; hazard Scout Frost damage=1s every=1h hours=20-6"


def saved_and_reopened(game):
    toml_file.save(Path("a.toml"), game.encounter, game.log)
    again = reopened("a.toml")
    assert again.encounter == game.encounter
    return again


@pytest.mark.parametrize(
    ("line", "ticks"),
    [
        *((each, 1) for each in ("go", "begin", "attack Rat by=Kael", "use zap Rat by=Kael")),
        *(("option draft=off", 1), ("next", 2), ("wait 1", 2)),
    ],
)
def test_play_ends_a_draft_and_starts_its_hazards_first(line, ticks):
    game = saved_and_reopened(Game(DRAFT))
    assert game.track("Kael", "shock") == "0/50"
    game.play(line)
    assert game.track("Kael", "shock") == f"{3 * ticks}/50" and not game.state["draft"]


def test_a_fall_waits_for_the_draft_to_end_here_or_in_the_campaign():
    game = saved_and_reopened(Game("option draft=on; add Rat t=1; fall Rat 90"))
    assert not game.conditions("Rat")
    assert "dead" in Game("begin a").conditions("Rat")
    game.play("option draft=off")
    assert "dead" in game.conditions("Rat")


def test_a_draft_written_by_hand_starts_its_hazards_too():
    Path("a.toml").write_text(
        'ruleset = "wrath-and-glory"\noptions.draft = true\n[[combatants]]\nname = "Rat"\nt = 2\n'
        'hazards = [{kind = "hazard", label = "Gas", damage = "1s"}]'
    )
    game = reopened("a.toml")
    game.play("go")
    assert game.track("Rat", "shock") == "1/4"


def test_an_illness_is_not_caught_again_after_a_draft():
    game = Game("add Brock h=d4 stun=99; disease Brock cold intensity=9d6", FUR)
    before = game.encounter.combatants
    game.play("option draft=on; option draft=off")
    assert game.encounter.combatants == before


def test_odds_and_rehearsals_count_a_drafts_hazards():
    game = Game("option draft=on; add Rat t=1 pc; hazard Rat Gas damage=9w")
    assert game.session.execute("odds Rat").odds["Rat"].down[0] == 1
    told = Game("option draft=on; add Rat t=1 pc").play("rehearse fights=20 rounds=2")
    assert "100%" in game.play("rehearse fights=20 rounds=2") != told


@pytest.mark.parametrize(
    ("start", "wait", "shock"),
    [("18:00", "2h59m", 0), ("18:00", "3h", 1), ("05:30", "14h59m", 1), ("05:30", "15h", 2)],
)
@pytest.mark.parametrize("ticks", ["round", "turn"])
def test_a_sleeping_hazard_counts_no_time_and_keeps_what_it_had(start, wait, shock, ticks):
    game = saved_and_reopened(Game(f"option ticks={ticks}; {FROST.format(start)}"))
    game.play(f"next 2; wait {wait}")
    assert game.track("Scout", "shock") == f"{shock}/900"


def test_setting_the_clock_wakes_it_without_a_first_tick():
    game = Game(f"{FROST.format('noon')}; clock 9pm")
    assert game.track("Scout", "shock") == "0/900"
    game.play("wait 1h")
    assert game.track("Scout", "shock") == "1/900"


def test_the_odds_know_when_it_wakes():
    game = Game("add Rat t=1; clock 19:59; hazard Rat Gas damage=9w hours=20-6; next 7")
    assert game.session.execute("odds Rat").odds["Rat"].down[2:4] == (0, 1)


def test_out_of_a_shelter_by_day_it_sleeps():
    game = Game(f"{FROST.format('21:00')}; shelter Scout Frost for=12h; wait until=21:00")
    assert game.track("Scout", "shock") == "2/900"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("clock 25:00", "not a time of day"),
        ("wait 1h until=noon", "not both"),
        ("rad Scout dn=1 hours=6-6", "two different"),
        ("fall Scout 5 hours=1-2", "happens once"),
    ],
)
def test_a_bad_time_is_refused(line, cause):
    assert cause in Game("add Scout t=4").refusal(line)


def test_a_long_wait_goes_on_to_its_end_with_the_same_outcome(monkeypatch):
    script = "add Rat t=9 shock=900; hazard Rat Gas test=toughness dn=2 damage=1s"
    whole = Game(f"{script}; wait 1h")
    monkeypatch.setattr(limits, "TICKS", 50)
    thinned = Game(f"{script}; wait 1h")
    assert thinned.encounter == whole.encounter and thinned.log == whole.log
    assert "600 Tests" in str([*whole.log][-2])
    assert len(thinned.session.history.now.order.kept) < 110


def test_reviving_announces_no_old_condition_again():
    game = Game("add Kael t=4 pc; cond Kael +unconscious; cond Kael +dead")
    assert "is unconscious" not in game.play("cond Kael -dead")
