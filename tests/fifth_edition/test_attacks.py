"""Attacks, and each row of the table of conditions."""

import pytest

from tests.fifth_edition.playing import hp, roll, table

DUEL = """add A hp=30 pc; add B hp=30 ac=12; add C hp=30; arm A Axe to-hit=4 damage=1d8+2slashing;
arm A Bow to-hit=4 damage=1d6piercing ranged; go A"""
HELPLESS = ["incapacitated", "stunned", "paralyzed", "petrified", "unconscious"]


@pytest.mark.parametrize(
    ("condition", "own", "melee", "ranged"),
    [
        ("blinded", "dis", "adv", "adv"),
        ("invisible", "adv", "dis", "dis"),
        ("frightened", "dis", "", ""),
        ("poisoned", "dis", "", ""),
        ("prone", "dis", "adv", "dis"),
        ("restrained", "dis", "adv", "adv"),
        ("grappled", "dis", "", ""),
        ("dodging", "", "dis", "dis"),
        ("incapacitated", "", "", ""),
        ("stunned", "", "adv", "adv"),
        ("paralyzed", "", "adv", "adv"),
        ("petrified", "", "adv", "adv"),
        ("unconscious", "dis", "adv", ""),
        ("charmed", "", "", ""),
        ("deafened", "", "", ""),
        ("lit gives=attacked=adv", "", "adv", "adv"),
    ],
)
def test_a_condition_and_attacks(condition, own, melee, ranged):
    cases = (("A", "axe force"), ("B", "axe"), ("B", "bow"))
    games = [table(f"{DUEL}; cond {who} +{condition}; attack B {how}") for who, how in cases]
    assert [roll(each).edge for each in games] == [own, melee, ranged]


@pytest.mark.parametrize(
    ("before", "attack", "edge", "ac"),
    [
        ("cond A +grappled held-by=B", "B", "", 12),
        ("cond A +grappled held-by=B", "C", "dis", 10),
        ("cond B +prone", "B far", "dis", 12),
        ("cond B +prone", "B bow close", "", 12),
        ("cond B +charmed", "B bow close", "dis", 12),
        ("cond B +incapacitated", "B bow close", "", 12),
        ("cond B +cover=2", "B", "", 14),
        ("cond B +cover=2", "B cover=5", "", 17),
        ("defend B", "B", "dis", 12),
        ("defend B; cond B +grappled", "B", "", 12),
        ("defend B; go B; go A", "B", "", 12),
    ],
)
def test_where_they_stand(before, attack, edge, ac):
    asked = roll(table(f"{DUEL}; {before}; attack {attack}"))
    assert (asked.edge, asked.needs) == (edge, ac)


@pytest.mark.parametrize(
    ("before", "attack", "answer", "dice"),
    [
        ("", "", "12", "1d8+2"),
        ("", "", "24", "1d8+2"),
        ("", "", "n20", "2d8+2"),
        ("set B ac=40", "", "n20", "2d8+2"),
        ("arm A Axe crit=19", "", "n19", "2d8+2"),
        ("", "extra=2d6", "n20", "2d8+4d6+2"),
        ("cond A +raging gives=damage+2", "", "n20", "2d8+4"),
        ("cond B +paralyzed", "", "12", "2d8+2"),
        ("cond B +unconscious", "", "12", "2d8+2"),
        ("cond B +paralyzed", "far", "12", "1d8+2"),
        ("cond B +stunned", "", "12", "1d8+2"),
    ],
)
def test_the_damage_dice(before, attack, answer, dice):
    game = table(f"{DUEL}; {before}; attack B {attack}; roll {answer}")
    assert roll(game).prompt() == f"{dice} slashing"


def test_each_type_has_its_roll_and_each_target_an_attack():
    game = table(f"{DUEL}; set B resist=fire; attack B,C extra=1d6fire; roll 12; roll 5; roll 5")
    game.play("roll 9")
    assert (hp(game, "B"), hp(game, "C"), game.waiting) == (23, 30, [])


@pytest.mark.parametrize("condition", HELPLESS)
def test_the_incapacitated_neither_act_nor_hold_nor_concentrate(condition):
    game = table(f"{DUEL}; cond B +grappled held-by=A; cond A +concentrating")
    game.play(f'ability A Shout self="temp 1"; cond A +{condition}')
    assert "force" in game.refusal("attack B by=A") and "force" in game.refusal("use shout by=A")
    assert "concentrating" not in game.conditions("A") and not game.conditions("B")


@pytest.mark.parametrize(
    ("stats", "bonus", "damage"),
    [("str=16", 5, 4), ("level=5", 3, 1), ("cr=1/4 str=6", 0, 0), ("cr=17", 6, 1)],
)
def test_an_unarmed_attack(stats, bonus, damage):
    game = table(f"add A hp=9 {stats}; add B hp=9; attack B by=A")
    assert roll(game).bonus == bonus
    game.play("roll pass")
    assert hp(game, "B") == 9 - damage


@pytest.mark.parametrize("waking", ["heal B 1", "short-rest B"])
def test_knocking_out(waking):
    game = table(f"{DUEL}; set B hp=3; attack B knock-out; roll 12; roll 9")
    assert hp(game, "B") == 1 and "unconscious" in game.conditions("B")
    game.play(waking)
    assert game.conditions("B") == {"prone", "bloodied"}


def test_an_arrow_knocks_nobody_out():
    game = table(f"{DUEL}; set B hp=3; attack B bow knock-out; roll 12; roll 6")
    assert "dead" in game.conditions("B")


@pytest.mark.parametrize(("size", "held"), [("large", True), ("huge", False)])
def test_an_effect_spares_anyone_larger(size, held):
    effect = 'up-to=large effect="cond +restrained"'
    game = table(f"{DUEL}; set B,C size={size}; arm A Net damage=2 {effect}; attack B net")
    game.play(f"roll 12; ability A Vines damage=2 {effect}; use vines C")
    assert [("restrained" in game.conditions(n), hp(game, n)) for n in "BC"] == [(held, 28)] * 2


def test_escaping_takes_the_better_skill_and_ends_all_of_the_grip():
    game = table(f"{DUEL}; set A acrobatics=5; cond A +grappled +restrained held-by=B dn=14")
    game.play("cond A +prone; escape A; roll n8")
    assert "grappled" in game.conditions("A")
    game.play("escape A; roll n9")
    assert game.conditions("A") == {"prone"}


def test_a_multiattack_passes_its_modifiers_on():
    game = table(f"{DUEL}; ability A Flurry attacks=Axe,Axe; use flurry B adv; roll 2 3")
    assert roll(game).edge == "adv"


def test_a_rehearsal_grants_pack_tactics_while_an_ally_is_up():
    def won(foes):
        game = table(
            "add A hp=1 ac=16 str=1 pc; add Wolf hp=9; add Pup hp=9; arm Wolf Bite damage=9"
        )
        game.play(f"set Pup str=1; {foes}")
        found = game.session.execute("rehearse fights=400 rounds=1")
        return 1 - found.data["rehearsal"]["combatants"]["A"]["down"]

    assert won("set Wolf pack-tactics") == pytest.approx(0.75**2, abs=0.08)
    assert won("set Wolf pack-tactics; cond Pup +stunned") == pytest.approx(0.75, abs=0.08)
