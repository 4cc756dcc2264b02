"""`rehearse`, as a command and as a program."""

import json
from pathlib import Path

import pytest

from tests.rehearsal.encounters import about, duelling
from tests.support import FUR, Game, page, program
from tracker.odds.rehearsal import plan
from tracker.session.preview import preview

SMALL = "add Kael t=4 pc; add Ork t=4; arm all Knife damage=7 ed=1"


def rehearsed(game, words=""):
    return game.session.execute(f"rehearse {words}").data["rehearsal"]


def saved(script=SMALL):
    assert program("run", "a.toml", "--seed", 1, stdin=script.replace("; ", "\n")).status == 0
    return Path("a.toml")


def test_it_changes_nothing_and_the_dice_to_come_are_as_they_were():
    game, other = Game(f"{SMALL}; go"), Game(f"{SMALL}; go")
    before = game.session.history.now
    game.play("rehearse fights=20 with attack Ork")
    assert game.session.history.now is before
    assert game.play("attack Ork") == other.play("attack Ork")


def test_run_and_the_program_give_the_same_figures_and_leave_the_file():
    file = saved()
    before = file.read_bytes()
    (line,) = program("run", file, "--json", stdin="rehearse fights=40 rounds=3").json
    (alone,) = program("rehearse", file, "--fights", 40, "--rounds", 3, "--json").json
    assert line["rehearsal"] == alone
    assert list(alone) == ["fights", "won", "lost", "undecided", "rounds", "combatants"]
    assert (alone["fights"], list(alone["combatants"]["Kael"])) == (40, ["down", "dead"])
    assert file.read_bytes() == before


def test_the_seed_decides_the_figures():
    file = saved()
    one, again, other = (
        program("rehearse", file, "--fights", 60, "--seed", n, "--json").out for n in (5, 5, 6)
    )
    assert one == again != other


def test_the_table_has_the_figures_and_no_progress_bar_off_a_terminal():
    file = saved()
    found = json.loads(program("rehearse", file, "--fights", 100, "--json").out)
    ran = program("rehearse", file, "--fights", 100)
    lines = {" ".join(each.split()).partition(" ±")[0] for each in ran.out.splitlines()}
    assert {f"Won {found['won']:.0%}", f"Rounds median {found['rounds']}"} <= lines
    assert "100 fights of up to 20 rounds" in lines
    assert any(each.startswith("Harm to pcs Knife") for each in lines)
    assert "█" in ran.out
    assert ran.err == ""


def test_with_gives_the_fight_as_it_stands_and_as_changed():
    game = duelling("add Ann pc; add Bob; arm all Foil hits=2")
    found = rehearsed(game, 'fights=300 WITH arm Ann "Fine foil" hits=6')
    assert found.pop("with")["won"] == 1
    assert found == rehearsed(game, "fights=300")
    assert rehearsed(game, 'fights=5 with="arm Ann Foil hits=6"')["with"]["won"] == 1


def test_with_shows_both_side_by_side_even_for_someone_who_is_new():
    lines = Game(SMALL).play("rehearse fights=10 with add 名前 t=3 pc").splitlines()
    assert lines[1].split("  ")[-1].strip() == "With add 名前 t=3 pc"
    (row,) = (each for each in lines if each.startswith("名前"))
    assert row.split()[1:3] == ["–", "down"]
    assert row.index("down") + 2 == lines[1].index("With")  # each of its letters is two cells


def test_a_change_that_rolls_is_rolled_anew_for_each_fight_even_for_a_manual_player():
    game = duelling("add Ann pc; hail Ann for=1; option dice=all")
    changed = rehearsed(game, "fights=300 rounds=1 with next")["with"]
    assert changed["combatants"]["Ann"]["dead"] == about(1 / 2, 300)


def test_with_is_for_the_selected_row():
    game = Game(SMALL)
    reply = game.session.execute("rehearse fights=5 with cond +dead", "ork")
    assert reply.data["rehearsal"]["with"]["won"] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fights=100001", "at most 100,000"),
        ("rounds=101", "at most 100"),
        ("fights=0", "at least 1"),
        ("with", "Say what to try"),
        ("with undo", "no step of the fight"),
        ("with rehearse", "no step of the fight"),
        ("with remove Nobody", "Nobody"),
    ],
)
def test_what_cannot_be_rehearsed_is_refused_in_the_preview_too(words, cause):
    game = Game(SMALL)
    assert cause in game.refusal(f"rehearse {words}")
    assert preview(game.session, f"rehearse {words}").refused


def test_the_program_refuses_too_many_fights_and_an_empty_list():
    ran = program("rehearse", saved(""), "--fights", 100_001)
    assert (ran.status, "at most 100,000" in ran.err) == (2, True)
    assert "The list is empty" in program("rehearse", "a.toml").err


def test_a_fault_in_a_rule_is_a_refusal():
    assert "a slip" in duelling("add Ann pc; glitch Ann").refusal("rehearse")


@pytest.mark.parametrize(
    ("game", "remark"),
    [
        (lambda: Game("add K t=9 ar=9 pc; add Rat x2 t=1 threat=troop"), "Rat 1 and Rat 2 can't"),
        (lambda: Game("add K h=d6 pc; add R h=d6; cond R +debilitated=5", FUR), "R can't hurt"),
        (lambda: duelling("add Ann pc; add Bob; arm Bob Foil hits=1"), "Ann can't hurt anyone."),
        (lambda: Game("add Rat x2 t=1"), "Nobody is a pc"),
    ],
)
def test_a_remark_names_those_who_cannot_hurt_anyone(game, remark):
    assert game().play("rehearse fights=5").splitlines()[-1].startswith(remark)


def test_a_rare_critical_hit_counts_as_being_able_to_hurt():
    assert "can't hurt" not in Game("add K t=9 ar=9 pc; add Rat t=1").play("rehearse fights=5")


def test_the_page_states_the_limits():
    assert f"{plan.MOST_FIGHTS:,} fights" in page("details")
    assert f"{plan.MOST_ROUNDS} rounds" in page("details")
