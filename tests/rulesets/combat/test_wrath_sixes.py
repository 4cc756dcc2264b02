"""A called result leaves the sixes out, and they are asked for when they count."""

import pytest

from rulesets.wrath_and_glory.combat.strike import AttackTest
from rulesets.wrath_and_glory.dice_pools import Pool


def attack(dice=8, dn=3, **more):
    return AttackTest("Shot", (6,) * dice, True, 1, dn, dns=(dn,), uses_shifts=True, **more)


def test_each_option_is_the_whole_answer():
    asked = attack().follow_up("7")
    assert asked == ("Sixes", (("0", "7x0"), ("1", "7x1"), ("2", "7x2"), ("3", "7x3")))
    assert [attack().shifts(attack().answer(text)[0]) for _, text in asked.options] == [0, 1, 2, 2]


def test_the_wrath_die_stays_in_the_answer():
    assert attack().follow_up("7 !").options == (("1", "7x1!"), ("2", "7x2!"), ("3", "7x3!"))
    assert attack().follow_up("5C").options[-1] == ("2", "5x2c")


@pytest.mark.parametrize("text", ["2", "4", "7x1", "pass", "99", "", "what", "6 6 6 4 1 1 1 1"])
def test_nothing_is_asked_when_the_answer_settles_it(text):
    assert attack().follow_up(text) is None


def test_nothing_is_asked_when_sixes_could_buy_nothing_more():
    assert attack(dice=5).follow_up("7") is None
    assert attack(may_shift=False).follow_up("7") is None
    assert Pool("Toughness", (6,) * 8, True, 1, 3).follow_up("7") is None
