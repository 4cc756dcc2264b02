"""`init` with the scores that the table has rolled."""

import pytest

from tests.support import FUR, Game

PARTY = 'add Bo health=d6 pc; add "Mira Vane" health=d6 pc; add Rat x2 health=d4'


def scores(game):
    return [(name, game[name]["initiative"]) for name in game.names]


@pytest.mark.parametrize(
    "line",
    [
        "init Bo 12 Mira 17 Rat 1 -1 Rat 2 14",
        "init bo 12, Mira Vane 17, rat1 -1, r 2 14",
        'init Rat* -1 "Rat 2" 14 pcs 17 Bo 12',
    ],
)
def test_a_whole_table_is_placed_in_one_line_and_nothing_is_rolled(line):
    game = Game(f"{PARTY}; option dice=all; {line}", FUR)
    assert not game.waiting
    assert scores(game) == [("Mira Vane", 17), ("Rat 2", 14), ("Bo", 12), ("Rat 1", -1)]


def test_those_named_without_a_score_roll():
    game = Game(f"{PARTY}; option dice=all; init Bo 17 Rat 2", FUR)
    assert [each.split(":")[0] for each in game.waiting] == ["Rat 2"]


def test_the_game_breaks_a_tie():
    game = Game(f"{PARTY}; set Mira agility=d12; init Bo 50 Mira 50", FUR)
    assert game.names[:2] == ["Mira Vane", "Bo"]


def test_what_is_unclear_is_refused():
    game = Game(f'{PARTY}; add "Bo 2" health=d6', FUR)
    assert "two ways" in game.refusal("init Bo 2")
    assert "Whose score" in game.refusal("init 17 Bo")
    assert "at most" in game.refusal("init Mira 9999999")
    game.play('init "Bo" 2 Bo 2 9')
    assert scores(game)[:2] == [("Bo 2", 9), ("Bo", 2)]
