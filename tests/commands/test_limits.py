import pytest

from tests.play.fights import GAMES, INTERNAL_FAULT
from tests.support import FIFTH, FUR, WRATH, Game
from tracker.core import limits

KAEL = {WRATH: "add Kael t=4 pc", FUR: "add Kael h=d8 pc", FIFTH: "add Kael hp=9 pc"}


@pytest.mark.parametrize(
    ("most", "over", "limit"),
    [
        ("add Rat x999 t=1", "add Rat x1000 t=1", "1,000"),
        ("next 10000", "next 10001", "10,000"),
        ("wait 3650d", "wait 11y", "10 years"),
        ("odds Kael rounds=100", "odds Kael rounds=101", "100"),
        ("hit Kael 1000d6", "hit Kael 999d6+2d4", "1,000"),
        ("hit Kael 1d1000", "hit Kael 1d1001", "1,000"),
        ("fall Kael 5000m", "fall Kael 5000.5", "5,000"),
        (f"add {'n' * 200} t=1", f"add {'n' * 201} t=1", "200"),
        (f"add {'n' * 198} x9 t=1", f"add {'n' * 198} x10 t=1", "200"),
        ("note " + "n" * 9995, "note " + "n" * 9996, "10,000"),
        ("set Kael corruption=1000000", "set Kael corruption=1000001", "1,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_limit_can_be_reached_but_not_passed(most, over, limit):
    game = Game(KAEL[WRATH])
    assert limit in game.refusal(over)
    game.play(most)


def test_the_scene_has_room_for_so_many_hazards():
    game = Game(";".join(f"hazard scene h{n} cond=x" for n in range(limits.SCENE_HAZARDS)))
    assert "at most 100" in game.refusal("breath scene")
    assert "h1 y" in game.play("hazard scene h1 cond=y")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "number", ["nan", "inf", "1e999", "9" * 6000, "-" + "9" * 6000, "²"], ids=len
)
def test_an_absurd_number_gets_a_short_message_wherever_it_is_typed(game, number):
    table = Game(KAEL[game], game)
    for line in (
        "add Rat x#",
        "set Kael wounds=#",
        *("set Kael hp=#", "set Kael hp=/#", "hit Kael #fire", "test Kael dex dc=#"),
        "set Kael wounds=#/9",
        "hit Kael #",
        "hit Kael #w",
        "hit Kael 1d#",
        "hit Kael #d6",
        "hit k# 1w",
        "hit k1-# 1w",
        "next #",
        "wait #h",
        "fall Kael #",
        "move Kael #",
        "timer Boom #",
        "odds Kael rounds=#",
        "cond Kael +prone=#",
        "breath Kael in=#",
        "hazard Kael Fog damage=#w",
        "fix Kael roll=#",
    ):
        message = table.refusal(line.replace("#", number))
        assert INTERNAL_FAULT not in message and len(message) < 200, line


@pytest.mark.parametrize(
    "unit", [" ", "1", "1.", "1d", "1d6+", "1h", ", ", " =", "a=", '"', "*a", "1-", "+a "]
)
def test_a_long_line_of_any_syntax_is_refused(unit):
    game = Game(KAEL[WRATH])
    for start in ("hit ", "hit Kael ", "wait ", "add Rat "):
        message = game.refusal(start + unit * (9900 // len(unit)) + "!")
        assert INTERNAL_FAULT not in message and len(message) < 250
