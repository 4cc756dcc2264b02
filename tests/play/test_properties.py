"""What holds for any fight, tried on seeded random ones."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.play.fights import GAMES, attempt, played, script
from tests.support import FIFTH, FUR, Game, reopened
from tracker.play import phases
from tracker.play.history import History
from tracker.storage import toml_file

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES)]
SEEDS = range(25)


def after(table, commands):
    """The encounter and the combatants' log lines that the commands would lead to."""
    copy = Game(commands, history=History.starting(table.encounter))
    return copy.encounter, [each for each in copy.log if each.who]


def rolls(entries):
    """Those that did harm. A wait sums up the others."""
    return [(e.seconds, e.who, e.text) for e in entries if e.tone == "harm" and " = " in e.text]


def test_tracks_stay_in_range_and_the_dead_never_roll(game):
    deaths = 0
    for seed in SEEDS:
        table = Game(ruleset=game, seed=seed)
        for line in script(game, seed, 40, edits=True):
            dead = {each.id for each in table.encounter.combatants if each.dead}
            if not attempt(table, line):
                continue
            for who in table.state["combatants"]:
                for track in who["tracks"].values():
                    assert track["taken"] >= 0
                    assert track["max"] is None or track["taken"] <= track["max"]
                assert not ("dead" in who["conditions"] and who["hazards"]), (seed, line)
            _, dice, _ = table.session.try_out(table.session.history.now.order)
            assert not any(each.who.id in dead or each.who.dead for each in dice.made), (seed, line)
            deaths += len(dead)
    assert deaths


def test_five_rounds_at_once_equal_five_rounds_one_by_one(game):
    for seed in SEEDS:
        table = played(game, seed, 14, edits=True)
        assert after(table, "next 5 force") == after(table, "next;" * 5), seed


@pytest.mark.parametrize(
    ("whole", "parts", "fights"), [("2h", "1h 1h", 4), ("5m", "42s 3m 78s", 12)]
)
def test_a_wait_equals_its_parts(game, whole, parts, fights):
    for seed in range(fights):
        table = played(game, seed, 7)
        at_once = after(table, f"wait {whole} force")
        in_parts = after(table, ";".join(f"wait {each} force" for each in parts.split()))
        assert at_once[0] == in_parts[0], seed
        assert rolls(at_once[1]) == rolls(in_parts[1]), seed


def test_a_wait_that_keeps_stopping_ends_like_a_forced_one(game):
    stops = 0
    for seed in range(12):
        table = played(game, seed, 7, time=False)
        forced, _ = after(table, "wait 10m force")
        table.play("wait 10m")
        while table.encounter.wait_left:
            stops += 1
            table.play("wait")
        assert table.encounter == forced, seed
    assert stops


def test_results_do_not_depend_on_who_else_is_in_the_list(game):
    for seed in SEEDS:
        crowded = played(game, seed, 6, time=False)
        kael = crowded.encounter.combatants[0]
        alone = Game(history=History.starting(replace(crowded.encounter, combatants=(kael,))))
        crowded.play("move Kael 4")
        for table in (crowded, alone):
            hit = "hit Kael 1d3" if game == FIFTH else "hit all 1d3s"  # there, targets share a roll
            table.play(f"{hit}; next 3 force; {hit}; wait 3m force")
        assert crowded.encounter.find(kael.id) == alone.encounter.find(kael.id), seed


def test_a_fight_ends_the_same_in_one_go_reloaded_or_undone_and_retyped(game):
    file = Path("fight.toml")
    for seed in range(4):
        whole = played(game, seed, 30, edits=True)
        reloaded, retyped = Game(ruleset=game, seed=seed), Game(ruleset=game, seed=seed)
        for line in script(game, seed, 30, edits=True):
            attempt(reloaded, line)
            toml_file.save(file, reloaded.encounter, reloaded.log)
            reloaded = reopened(file)
            if attempt(retyped, line):
                retyped.play("undo")
                retyped.session.execute(line)
        for other in (reloaded, retyped):
            assert (other.encounter, other.log) == (whole.encounter, whole.log), seed


def test_the_cost_of_a_long_wait_follows_its_events(game, monkeypatch):
    ailment = {
        FUR: "add Kael h=d4 wounds=999 stun=999; disease Kael pneumonia intensity=20d6",
        FIFTH: "add Kael hp=999; hazard Kael Fever damage=1 every=3d",
    }.get(game, "add Kael t=4 shock=999; hazard Kael Fever damage=1s every=3d")
    table, moments, plan = Game(ailment, game), [], phases.of_moment
    monkeypatch.setattr(phases, "of_moment", lambda *args: moments.append(1) or plan(*args))
    events = table.play("wait 90d force").count("Kael: ")
    assert table.state["seconds"] == 90 * 86400
    assert 15 <= events - 1 <= len(moments) <= events  # one line is the summary
