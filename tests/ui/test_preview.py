import pytest

from tests.support import FUR, Game
from tracker.odds.forecast import Odds
from tracker.session.completion import complete, expand
from tracker.session.preview import preview
from tracker.ui.odds_display import risk_in_words

PARTY = "add Kael t=4 ar=3 pc; add Ilsa t=3 pc; add Turret t=5 a=- immune=breath"


def foreseen(game, line):
    return " · ".join(part.text for part in preview(game.session, line).parts)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("hit Kael 11", "Kael +3 Wounds (to 3/6)"),
        ("hit Kael 7", "Kael is unchanged"),
        ("hit Kael 8 ed=2", "Kael 0 to 4 Wounds, 0 to 1 Shock"),
        ("hit Ilsa 6w", "Ilsa +5 Wounds (to 5/5), dying, prone"),
        # 146 of 1,296 ways for four dice, and 7 of 216 for three.
        ("rad pcs dn=5", "Kael passes 11% · Ilsa passes 3%"),
        ("cold Ilsa dn=6", "Ilsa passes <1%"),
        ("cold Ilsa dn=7", "Ilsa passes 0%"),
        ("breath Turret", "Turret is immune"),
        ("remove npcs", "Turret: leaves the list"),
        ("next 3", "On to Round 4, with 0 hazards running, stopping if a pc gets into trouble"),
    ],
)
def test_the_preview_says_what_enter_will_do(line, expected):
    assert foreseen(Game(PARTY), line) == expected


def test_the_preview_gives_the_refusal_that_enter_would():
    game = Game(PARTY)
    for line in ("hit Kale 1w", "rad Kael", "roll 3", "fix Kael", "wait", "add Kael t=0"):
        assert preview(game.session, line).refused
        assert foreseen(game, line) == game.refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "hit Pip 2d6",
        "poison all destructive intensity=2d6",
        "init",
        "add New h=d6",
        "next",
        "wait 1m",
    ],
)
def test_the_preview_is_the_same_whatever_the_dice_to_come(line):
    setup = "add Pip h=d8 stun=500; fire scene match; set Pip stun=0/500"
    games = [Game(setup, FUR, seed) for seed in range(6)]
    before = games[0].session.history.now
    assert len({foreseen(game, line) for game in games}) == 1
    assert not preview(games[0].session, line).refused
    assert games[0].session.history.now is before


def test_a_wait_names_the_hazards_that_tick_every_round():
    game = Game(f"{PARTY}; breath Kael; heat Kael dn=3; bleed Ilsa")
    assert foreseen(game, "wait 2h").endswith("6 seconds, unless given every=: Bleeding on Ilsa")


@pytest.mark.parametrize(
    ("line", "candidates"),
    [
        ("brea", ["breath", "breathe"]),
        ("hit all,-k", ["Kael"]),
        ("rad sc", ["scene"]),
        (
            "rad Kael dn=4 ",
            ["every=", "corruption=", "bonus=", "in=", "for=", "secret", "as=", "note=", "hours="],
        ),
        ("option dice=", ["dice=auto", "dice=all"]),
        ("cond Kael +ex", ["+exhausted"]),
        ("end Kael b", ["bleed"]),
    ],
)
def test_completion(line, candidates):
    assert complete(line, Game(f"{PARTY}; bleed Kael").encounter).candidates == candidates


def test_answers_need_no_verb_even_where_a_verb_has_the_same_name():
    game = Game("option dice=all; add Fire h=d8; breath Fire", FUR)
    lines = ("", "3", "rest", "fire 3", "undo")
    assert [expand(line, game.session) for line in lines] == [
        *("roll", "roll 3", "roll rest", "roll fire 3", "undo")
    ]


@pytest.mark.parametrize(
    ("down", "text"),
    [
        ([0.001] * 10, "down <1% in 5"),
        ([0.999] * 10, "down >99% in 5"),
        ([0] * 6 + [0.25] * 4, "down 25% in 10"),
        ([0.5, 0.9] + [1] * 8, "down 100% in 3"),
        ([0] * 10, None),
    ],
)
def test_a_risk_never_rounds_a_possibility_away(down, text):
    figure = risk_in_words(Odds(tuple(down), (0,) * 9 + (down[-1] / 2,)))
    assert (figure and figure.text) == text
