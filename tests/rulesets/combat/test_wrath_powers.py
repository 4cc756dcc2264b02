"""Psychic powers, Perils and denial."""

import pytest

from tests.rulesets.combat.duel import dice, dn, duel, harm

SMITE = 'ability Kael Smite psychic needs=4 effect="hit 3m"'
PERILS = 'table Perils d66; table Perils 11-66 Chill effect="hit 1s"'
PERILS += '; table Perils 67-99 Burn effect="hit 5s"'


def psyker(script, brute=""):
    return duel(kael="psychic-mastery=6", brute=brute, script=f"{SMITE}; {script}")


@pytest.mark.parametrize(
    ("word", "pool", "wrath"), [("", 6, 1), ("unbound", 7, 2), ("transcendent", 8, 3)]
)
def test_a_power_can_take_more_wrath_dice(word, pool, wrath):
    game = psyker(f"use smite Brute {word}")
    assert (dice(game), game.session.waiting[0].roll.wrath, dn(game)) == (pool, wrath, 4)
    assert "2 shifts" in game.play("roll 8x2")
    assert harm(game) == (3, 0)


@pytest.mark.parametrize(("area", "needed"), [("", 8), ("area", 4)])
def test_more_targets_raise_the_dn_unless_it_has_an_area(area, needed):
    assert dn(psyker(f"add Rat x2 t=2; ability Kael Smite {area} note=x; use smite npcs")) == needed


@pytest.mark.parametrize(
    ("answer", "wounds", "shock"),
    [("0c", 0, 1), ("4c", 3, 1), ("4cc", 3, 5), ("1 1 1 2 2 2 2 2", 0, 5)],
)
def test_each_1_on_a_wrath_die_worsens_the_perils_pass_or_fail(answer, wounds, shock):
    game = psyker(f"{PERILS}; use smite Brute transcendent; roll {answer}; roll 61")
    assert (harm(game)[0], harm(game, "Kael")[1]) == (wounds, shock)


def test_without_a_table_the_log_gives_the_number():
    game = psyker("use smite Brute transcendent; roll 1 1 1 2 2 2 2 2")
    assert "d66 = 34, + 20 = 54" in game.play("roll 34")


def test_a_reroll_keeps_the_ones_and_can_add_one():
    game = psyker("use smite Brute transcendent; roll 1cc; roll 11")
    assert "= 21" in game.play("reroll Kael 2")
    game.play("undo")
    assert "= 31" in game.play("reroll Kael 2ccc")


def test_only_a_power_takes_the_words_and_only_as_many_ones_as_it_has_wrath_dice():
    game = psyker('ability Kael Kick effect="hit 1s"')
    assert "isn't psychic" in game.refusal("use kick Brute unbound")
    assert "not both" in game.refusal("use smite Brute unbound transcendent")
    game.play("use smite Brute")
    assert "more Wrath dice" in game.refusal("roll 2cc")


@pytest.mark.parametrize(("icons", "wounds"), [(5, 3), (6, 0)])
def test_a_denied_power_has_no_effect_but_its_perils_stand(icons, wounds):
    game = psyker(f"{PERILS}; use smite Brute; roll 4c; roll 11", "psyker psychic-mastery=5")
    assert "deny Brute" in [each.command for each in game.session.offers()]
    game.play("deny Brute")
    assert (dice(game), dn(game)) == (5, 6)
    game.play(f"roll {icons}")
    assert (harm(game)[0], harm(game, "Kael")[1]) == (wounds, 1)
    assert "has tried" in game.refusal("deny Brute")


def test_deny_takes_its_answer_and_only_the_latest_power_of_another():
    game = psyker("use smite Brute; roll 4; hit Kael 1s")
    assert "nobody else" in game.refusal("deny Kael")
    game.play("deny Brute 6")
    assert (harm(game), harm(game, "Kael")) == ((0, 0), (0, 1))
    game.play("use smite Brute; roll 4; use smite Brute; roll 0")
    assert "failed" in game.refusal("deny Brute")


def test_deny_is_offered_only_to_the_other_sides_psykers():
    game = psyker("add Ally t=3 psyker pc; use smite Brute; roll 4")
    assert not [each for each in game.session.offers() if each.command.startswith("deny")]
