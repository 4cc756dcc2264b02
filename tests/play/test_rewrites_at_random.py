"""What holds for any rewrite of the past, tried on seeded random fights."""

from dataclasses import replace
from random import Random

import pytest

from tests.play import fights
from tests.support import FIFTH, FUR, Game
from tracker.play.history import History

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", fights.GAMES)]
SEEDS = range(14)


def fought(game, seed, length=30):
    """A random fight, with the table's own dice in every other one."""
    table, random = fights.Fight(ruleset=game, seed=seed), Random(seed)
    lines = fights.script(game, seed, length, edits=True, fight=True)
    lines[4:4] = ["set pcs manual"] * (seed % 2)
    for line in lines:
        fights.attempt(table, line)
        while table.waiting:
            fights.attempt(table, random.choice(["roll", "roll 3", "roll 2", "roll rest"]))
    return table, random


def past_log(table):
    """Without the closing lines of a rewrite."""
    return list(table.log)[: table.session.history.past()[-1].last]


def commands(table):
    return [each.command for each in table.session.history.past()]


def finish(table):
    while table.waiting:
        table.play("roll rest")


def test_amending_a_step_to_itself_changes_nothing(game):
    for seed in SEEDS:
        table, random = fought(game, seed)
        before = table.encounter, past_log(table), commands(table)
        for step in random.sample(table.session.history.past(), 3):
            table.session.execute(f"amend {step.number} {step.command}")
            assert (table.encounter, past_log(table), commands(table)) == before, (
                seed,
                step.number,
            )
            assert not table.waiting
            assert str(list(table.log)[-1]) == "Nothing is different now"


def test_putting_a_command_in_and_dropping_it_again_changes_nothing(game):
    tried = 0
    for seed in SEEDS:
        table, random = fought(game, seed)
        before = table.encounter, past_log(table), commands(table)
        for _ in range(3):
            number = random.randint(5, len(before[2]))
            line = fights.spelled(random.choice(fights.templates(game, fight=True)), random)
            if fights.attempt(table, f"before {number} {line}") and settled(table):
                tried += 1
                table.play(f"drop {number}")
                assert not table.waiting, (seed, number, line)
                now = table.encounter, past_log(table), commands(table)
                assert now == before, (seed, number, line)
    assert tried > 15


def settled(table):
    """Let the tracker finish a rewrite, or cancel it if its dice have a later step refused."""
    if table.waiting and not fights.attempt(table, "roll rest"):
        table.play("undo")
        return False
    return True


def test_undo_restores_exactly_and_redo_brings_the_rewrite_back(game):
    for seed in SEEDS:
        table, random = fought(game, seed)
        before = table.encounter, table.log, commands(table)
        table.play(f"drop {random.randint(1, len(before[2]))} force")
        finish(table)
        after = table.encounter, table.log, commands(table)
        assert len(after[2]) < len(before[2])
        table.play("undo")
        assert (table.encounter, table.log, commands(table)) == before
        table.play("redo")
        assert (table.encounter, table.log, commands(table)) == after


def dice_of(table, id):
    rolls = (
        r for step in table.session.history.past() for r in table.session.rolls_of(step.number)
    )
    return [(each.id, list(each.faces)) for each in rolls if each.who.id == id]


def test_a_rewrite_about_one_combatant_changes_no_dice_of_another(game):
    hazard = {FUR: "fire Kael match", FIFTH: "ignite Kael"}.get(game, "rad Kael dn=4")
    compared = 0
    for seed in range(6):
        table = Game(ruleset=game, seed=seed)
        for line in fights.script(game, seed, 14):
            # A skip that stopped for Kael's sake would take the others' later rolls with it.
            skips = line.startswith(("next", "wait")) and "force" not in line
            fights.attempt(table, f"{line} force" if skips else line)
        before = dice_of(table, "ilsa"), table.encounter.find("ilsa")
        if fights.attempt(table, f"before 5 {hazard} for=3"):
            assert (dice_of(table, "ilsa"), table.encounter.find("ilsa")) == before, seed
            compared += len(before[0])
    assert compared > 20


def test_no_roll_after_a_rewrite_repeats_the_dice_of_one_that_was_kept(game):
    for seed in SEEDS:
        table, _ = fought(game, seed * 2, 16)
        table.play("option dice=auto; set all manual=no; hazard all Hum damage=1d2s")
        table.play("next; hit all 1d2s; next; hit all 1d2s; hit all 1d2s")
        last = len(commands(table))
        table.play(f"drop {last - 1} force; drop {last - 4} force")
        for line in ("hit all 1d2s", "next", "hit all 1d2s", "next"):
            fights.attempt(table, line)
        numbers = range(last - 5, len(commands(table)) + 1)
        ids = [each.id for number in numbers for each in table.session.rolls_of(number)]
        assert len(ids) == len(set(ids)), seed


def test_held_ticks_come_to_what_the_round_would_have_given(game):
    for seed in range(25):
        table = fights.played(game, seed, 10, time=False)
        fights.attempt(table, "end all bleed")  # it ticks last, which changes the order
        fights.attempt(table, "end scene bleed")
        ends = []
        for option, round in (("round", "next"), ("turn", "next"), ("turn", "go")):
            copy = Game(f"option ticks={option}", history=History.starting(table.encounter))
            while copy.state["round"] < 5:
                copy.play(round)
            copy.play("option ticks=round; next")
            ends.append(replace(copy.encounter, rolled={}))
        assert ends[0] == ends[1] == ends[2], seed
