"""A file without a seed gets one from its contents, or from --seed."""

import tomllib
from pathlib import Path

from tests.storage.sittings import Sitting
from tests.support import TESTS, program, reopened
from tracker.state import sheet
from tracker.storage import opening, paths
from tracker.storage.format import encounters

FILES = tomllib.loads((TESTS / "storage/frozen/seedless.toml").read_text("utf-8"))["files"]


def seed_of(text):
    Path("a.toml").write_text(text, "utf-8")
    return reopened("a.toml").encounter.seed


def test_the_files_of_release_1_open_and_only_the_same_fights_share_a_seed():
    then_and_now = {(each["seed"], seed_of(each["text"])) for each in FILES}
    assert len(then_and_now) == len(dict(then_and_now)) == len({now for _, now in then_and_now})


def test_the_order_of_a_games_stats_and_the_format_do_not_change_the_seed(monkeypatch):
    text = 'ruleset = "wrath-and-glory"\ncombatants = [{ name = "A", t = 4, s = 5, wil = 1 }]'
    before, written = seed_of(text), sheet.written
    monkeypatch.setattr(sheet, "written", lambda *who: dict(reversed(written(*who).items())))
    monkeypatch.setattr(encounters, "FORMAT", 99)
    assert seed_of(text) == before


def test_spelling_comments_and_the_log_do_not_change_the_seed():
    plain = 'ruleset = "wrath-and-glory"\ncombatants = [{ name = "A", t = 4 }]'
    other = '# Mine\nlog = ["Hello"]\nRuleset = "W&G"\n[[combatants]]\nToughness = "4"\nname = "A"'
    assert seed_of(other) == seed_of(plain)


def test_a_seed_of_0_is_a_seed():
    assert seed_of('ruleset = "wrath-and-glory"\nseed = 0') == 0


def test_run_gives_its_seed_to_a_file_without_one_and_says_when_it_cannot():
    Path("a.toml").write_text('ruleset = "wrath-and-glory"')
    assert program("run", "a.toml", "--seed", 0, stdin="next").err == ""
    assert program("run", "a.toml", "--seed", 0, stdin="next").err == ""
    assert "--seed 8 is not used" in program("run", "a.toml", "--seed", 8, stdin="next").err
    assert reopened("a.toml").encounter.seed == 0


def test_the_app_gives_its_seed_to_a_file_until_there_is_play_to_resume():
    Path("a.toml").write_text('ruleset = "wrath-and-glory"')
    for seed in (None, 7, 8):
        fight = opening.open_file(paths.user_path("a.toml"), seed=seed)
        fight.keep()
        fight.close()
    assert (fight.encounter.seed, fight.notice) == (8, "")
    Sitting(fight, "next")
    fight = opening.open_file(paths.user_path("a.toml"), seed=9)
    assert "--seed 9 is not used" in fight.notice
    fight.revert()
    assert (fight.encounter.round, fight.encounter.seed) == (1, 8)
