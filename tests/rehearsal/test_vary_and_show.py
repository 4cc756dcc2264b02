"""`vary`, `show`, and stopping by the margin."""

import gc

import pytest

from tests.rehearsal.encounters import about, duelling
from tests.rehearsal.test_command import rehearsed, saved
from tests.support import Game, program
from tracker.core.deadline import unwatched
from tracker.odds.recall import memory
from tracker.odds.recall.memory import LEARNED
from tracker.odds.recall.trees import Node
from tracker.session.preview import preview

DUEL = "add Ann pc; add Bob x2; arm Ann Foil hits=6; arm Bob* Club hits=3"


def test_vary_tries_each_number_until_winning_is_rare():
    points = rehearsed(duelling(DUEL), "vary=bob")["vary"]
    # Ann fells one a round, and all who are left must miss: 1, 1/2, 1/8, 1/64.
    assert [each["count"] for each in points] == [1, 2, 3, 4]
    assert [each["won"] for each in points] == [about(p, 100) for p in (1, 1 / 2, 1 / 8, 1 / 64)]
    assert all(each["death"] == pytest.approx(1 - each["won"]) for each in points)


def test_with_to_it_goes_that_far_and_the_number_as_it_stands_has_the_same_dice():
    game = duelling(DUEL)
    found = rehearsed(game, "vary=Bob to=6 fights=50")
    assert len(found["vary"]) == 6
    assert found["vary"][1]["won"] == found["won"] == rehearsed(game, "fights=50")["won"]


def test_a_mob_is_varied_by_its_members():
    game = Game("add Ann t=3 pc; add Grots t=1 mob=9; hit Grots 2w; ability Ann Zap damage=3m")
    points = rehearsed(game, "vary=grots to=5 fights=3 rounds=1")["vary"]
    assert [each["won"] for each in points] == [1, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("vary=Nobody", "Nobody"),
        ("to=3", "to= needs vary="),
        ("vary=Bob to=101", "at most 100"),
        ("vary=Bob with next", "not both"),
        ("vary=Bob show", "not both"),
    ],
)
def test_what_cannot_be_varied_is_refused(words, cause):
    assert cause in duelling(DUEL).refusal(f"rehearse {words}")


def test_the_program_draws_the_plot_and_gives_it_as_json():
    words = "rehearse", saved(), "--vary", "Ork", "--to", 2, "--fights", 20
    lines = program(*words).out.splitlines()
    assert [each.split()[0] for each in lines[1:4]] == ["Ork", "1", "2"]
    assert "(now)" in lines[2]
    assert "▰" in lines[2]
    assert list(program(*words, "--json").json[0]["vary"][1]) == ["count", "won", "death"]


def test_show_tells_a_lost_fight_round_by_round():
    game = duelling("add Ann life=2 pc; add Bob; arm Bob Club hits=6")
    assert game.play("rehearse fights=3 show").splitlines()[-6:] == [
        "A typical lost fight",
        "Round 1",
        "  Bob: Club on Ann → Ann Harm 1/2",
        "Round 2",
        "  Bob: Club on Ann → Ann dies",
        "The fight is lost.",
    ]
    game.play("arm Ann Foil hits=6")
    assert "No fight was lost" in game.play("rehearse fights=3 show")


def test_it_stops_when_the_margin_is_small_enough_unless_a_number_is_asked_for():
    sure, even = (duelling(f"add Ann pc; add Bob; arm all Foil hits={n}") for n in (6, 1))
    assert (rehearsed(sure)["fights"], rehearsed(sure, "fights=250")["fights"]) == (200, 250)
    assert rehearsed(even)["fights"] == 1100


def test_a_what_if_reuses_what_the_last_run_learned_and_its_dice():
    game = duelling("add Ann life=3 pc; add Bob life=4; add Cat side=none; arm all Foil hits=2")
    plain, runs = rehearsed(game, "fights=200"), LEARNED.runs
    assert rehearsed(game, "fights=200 with remove Cat")["with"]["won"] == plain["won"]
    assert LEARNED.runs == runs


def test_the_preview_learns_the_first_fights_and_says_nothing_more():
    game = Game("add K t=4 pc; add Ork t=4; arm all Knife damage=7 ed=1")
    LEARNED.forget()
    before, foreseen = LEARNED.runs, preview(game.session, "rehearse")
    assert foreseen.slow(unwatched) == foreseen.parts
    learned = LEARNED.runs
    rehearsed(game, "fights=3")
    assert LEARNED.runs == learned > before


def test_what_is_learned_is_bounded_and_forgetting_it_changes_no_figure(monkeypatch):
    def nodes():
        gc.collect()
        return sum(isinstance(each, Node) for each in gc.get_objects())

    game = Game("add K t=4 pc; add Ork t=4; arm all Knife damage=7 ed=1; rad scene dn=2")
    LEARNED.forget()
    none = nodes()
    found, everything = rehearsed(game, "fights=100"), nodes() - none
    monkeypatch.setattr(memory, "_MOST", 20)
    assert rehearsed(game, "fights=100") == found
    assert nodes() - none < everything / 2
