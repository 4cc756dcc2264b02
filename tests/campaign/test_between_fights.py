"""Rests, illness, gear and skills, as they come up on the road."""

import pytest

from tests.support import FUR, Game
from tracker.core import limits
from tracker.core.errors import CannotTell
from tracker.odds.chances import chances
from tracker.odds.journey import Journey
from tracker.play.timeline import PassTime


def test_a_bonus_comes_off_the_colds_damage():
    game = Game("add Brock h=d8; cold Brock dice=5 stun bonus=3; next", FUR)
    assert game.track("Brock", "stun") == "4/22"


def test_a_further_skill_gives_its_die_to_those_who_have_it():
    game = Game("add Brock h=d8 skills=Medicine:d12,lore:4 pc; add Mallow h=d6 pc", FUR)
    brock, mallow = game.play("test pcs intelligence medicine").splitlines()
    assert "1d6+1d12" in brock and "has no medicine skill" in mallow
    assert "Did you mean medicine" in game.refusal("test Brock intelligence medcine")
    assert "medicine:d8" in game.refusal("set Brock skills=medicine")


@pytest.mark.parametrize(
    ("harm", "length", "said"),
    [
        ("9s 2w", "8h", "healed 9 Stun; wounds heal only after each full day"),
        ("9s", "30m", "healed nothing; stun heals only after each full 1h"),
        ("2w", "1d", "healed 2 Wounds"),
        ("0s", "1h", "there was no harm to heal"),
    ],
)
def test_a_rest_says_what_it_healed_and_why_not(harm, length, said):
    game = Game(f"add Brock h=d8; hit Brock {harm}; rest Brock for={length}", FUR)
    assert said in game.play("wait 2d")


@pytest.mark.parametrize(("more", "counts_down"), [("", False), ("stun=1", True)])
def test_a_disease_that_can_do_no_harm_shows_no_countdown(more, counts_down):
    game = Game(f"add Brock h=d4 stun=99; disease Brock Itch days=1 intensity=9d6 {more}", FUR)
    assert ("next in" in game["Brock"]["hazards"][0]["status"]) == counts_down


def test_sampling_a_quick_hazard_beside_a_slow_one_agrees_with_the_exact_chances(monkeypatch):
    def cannot_tell(*_):
        raise CannotTell

    def mean():
        ((_, chance),) = chances(game.encounter, PassTime(600 + 18, narrative=True))
        return sum(chance.mean.values()), chance.samples

    game = Game("add Brock h=d8; rad Brock rads=16; rest Brock every=2m", FUR)
    exact, samples = mean()
    monkeypatch.setattr(limits, "CHANCE_SAMPLES", 500)
    monkeypatch.setattr(Journey, "exactly", cannot_tell)
    assert samples is None and mean() == (pytest.approx(exact, abs=0.25), 500)
