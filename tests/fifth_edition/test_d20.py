"""Stats, saves, checks, initiative, and what a player may answer."""

import pytest

from tests.fifth_edition.playing import hp, roll, table
from tests.support import FIFTH, Game
from tracker.session import completion


@pytest.mark.parametrize(("score", "bonus"), [(1, -5), (9, -1), (10, 0), (11, 0), (30, 10)])
def test_what_is_left_out_follows_the_modifier(score, bonus):
    stats = table(f"add A hp=5 dex={score} level=3")["A"]["stats"]
    assert [stats[each] for each in ("dex-save", "stealth", "initiative")] == [bonus] * 3
    assert (stats["ac"], stats["athletics"], stats["size"]) == (10 + bonus, 0, "medium")


@pytest.mark.parametrize(
    ("ability", "skills"),
    [
        ("str", "athletics"),
        ("dex", "acrobatics sleight-of-hand stealth initiative"),
        ("con", ""),
        ("int", "arcana history investigation nature religion"),
        ("wis", "animal-handling insight medicine perception survival"),
        ("cha", "deception intimidation performance persuasion"),
    ],
)
def test_each_skill_has_its_ability(ability, skills):
    stats = table(f"add A hp=5 {ability}=24")["A"]["stats"]
    assert {k for k, v in stats.items() if v == 7} == {*skills.split(), f"{ability}-save"}


def test_death_saves_follow_pc_unless_they_are_typed():
    game = table("add A hp=5 pc; add B hp=5; add C hp=5 pc death-saves=no; add D hp=5 death-saves")
    assert [game[each]["stats"]["death-saves"] for each in "ABCD"] == [True, False, False, True]
    game.play("hit all 5")
    assert ["dead" in game.conditions(each) for each in "ABCD"] == [False, True, True, False]


@pytest.mark.parametrize(
    ("typed", "left"),
    [("12/40", "12/40"), ("5", "5/30"), ("45", "45/45"), ("+3", "15/30"), ("/8", "8/8")],
)
def test_hit_points_are_typed_as_what_is_left(typed, left):
    game = table("add A hp=12/30 pc")
    assert game.track("A", "hp") == "18/30"
    assert f"hp 12/30 → {left}" in game.play(f"set A hp={typed}")


def test_typing_hit_points_drops_and_wakes():
    game = table("add A hp=9 pc; set A hp=0")
    assert "dying" in game.conditions("A")
    game.play("set A hp=8")
    assert game.conditions("A") == {"prone"}
    assert "maximum is 9" in game.refusal("set A hp=10/9")


def test_a_maximum_that_falls_back_drops_nobody():
    game = table("add A hp=10 pc; add B hp=10 pc; cond all +aid gives=hp+5; hit A 13; hit B 2")
    game.play("cond all -aid")
    assert (hp(game), hp(game, "B")) == (2, 10)
    game.play("hit A 2; cond A +aid gives=hp+5")
    assert hp(game) == 5 and "dying" not in game.conditions("A")


@pytest.mark.parametrize(
    ("words", "answer", "result"),
    [
        ("", "13", "passed"),
        ("", "12", "failed"),
        ("", "99", "passed"),
        ("", "-2", "failed"),
        ("", "n10", "passed"),
        ("", "A n9", "failed"),
        ("", "pass", "passed"),
        ("", "fail", "failed"),
        ("adv", "4 10", "passed"),
        ("dis", "4 17", "failed"),
        ("bonus=2", "n8", "passed"),
        ("bonus=-2", "n11", "failed"),
        ("bonus=20", "n1", "passed"),
        ("bonus=1d4", "n8; roll 2", "passed"),
        ("bonus=1d4", "n8; roll 1", "failed"),
        ("bonus=1d4", "13", "passed"),
        ("bonus=-1d4", "n12; roll 3", "failed"),
    ],
)
def test_a_player_answers(words, answer, result):
    game = table(f"add A hp=5 dex=16; test A dex dc=13 {words}")
    assert result in game.play(f"roll {answer}") and not game.waiting


@pytest.mark.parametrize("answer", ["n0", "n21", "4 17", "7x2"])
def test_an_impossible_answer_is_refused(answer):
    assert table("add A hp=5; test A dex dc=13 adv dis").refusal(f"roll {answer}")


@pytest.mark.parametrize(
    ("conditions", "command", "edge", "bonus"),
    [
        ("+poisoned", "check A str", "dis", 0),
        ("+frightened", "test A stealth", "dis", 0),
        ("+poisoned +frightened", "test A con", "", 0),
        ("+poisoned +frightened", "check A str adv", "", 0),
        ("+restrained", "test A dex", "dis", 0),
        ("+restrained", "test A str", "", 0),
        ("+dodging", "test A dex", "adv", 0),
        ("+dodging +grappled", "test A dex", "", 0),
        ("+cover=2", "test A dex", "", 2),
        ("+cover=5", "test A dex", "", 5),
        ("+cover=5", "test A con", "", 0),
        ("+exhaustion=3", "check A wis", "", -6),
        ("+exhaustion=2", "init", "", -4),
        ("+invisible", "init", "adv", 0),
        ("+stunned", "init", "dis", 0),
        ("+poisoned", "init", "dis", 0),
        ("+charmed", "init adv", "adv", 0),
        ("+deafened", "init A dis", "dis", 0),
        ("+lucky gives=saves=adv", "test A wis", "adv", 0),
        ("+lucky gives=saves=adv", "check A wis", "", 0),
        ("+lucky gives=checks+3", "check A wis", "", 3),
    ],
)
def test_what_bears_on_a_roll(conditions, command, edge, bonus):
    asked = roll(table(f"add A hp=5; cond A {conditions}; {command}"))
    assert (asked.edge, asked.bonus) == (edge, bonus)


def test_the_log_names_each_reason():
    game = table("add A hp=5; cond A +poisoned +exhaustion; check A str dc=9 adv")
    assert "(− 2 exhaustion, adv: GM, dis: poisoned)" in game.play("roll n12")


@pytest.mark.parametrize("condition", ["stunned", "paralyzed", "petrified", "unconscious"])
def test_the_defenceless_fail_strength_and_dexterity_saves_with_no_roll(condition):
    game = table(f"add A hp=5; cond A +{condition}")
    assert game.play("test A str dc=1; test A dex dc=1").count("fails the") == 2
    game.play("test A con dc=1")
    assert game.waiting


def test_the_party_calls_its_initiative_and_a_group_shares_a_roll():
    game = table("add A hp=5 dex=12 pc; add B hp=5 pc; add Orc hp=5; add Rat x3 hp=1 dex=14")
    game.play("init A 12, B 9, Orc 9 rat*")
    assert len(game.waiting) == 1
    game.play("roll 12")
    assert game.names == ["Rat 1", "Rat 2", "Rat 3", "A", "B", "Orc"]


def test_eight_goblins_save_against_one_damage_roll():
    game = table("add Goblin x8 hp=30; test gob* dex dc=15 damage=8d6fire half; roll 29")
    game.play("; ".join(["roll pass"] * 3 + ["roll fail"] * 5))
    assert [hp(game, each) for each in game.names] == [16] * 3 + [1] * 5


def test_several_targets_share_the_dice_of_a_hit_and_of_healing():
    game = Game("add Orc x6 hp=99; hit all 8d6 fire; heal all 1d8", FIFTH)
    assert len({hp(game, each) for each in game.names}) == 1 and hp(game, "Orc 1") < 99


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("hit A 7fier", "fire"),
        ("hit A 7 slahsing", "slashing"),
        ("arm A Axe damage=1d8necrotc", "necrotic"),
        ("set A resist=colt", "cold"),
        ("set A immune=poisonned", "poisoned"),
        ("cond A +paralysed", "paralyzed"),
        ("check A stelth", "stealth"),
        ("poison A wyvren", "Wyvern"),
        ("hit A 3 drain=necro", "necrotic"),
    ],
)
def test_an_unknown_word_is_refused_with_the_nearest(line, meant):
    assert f"Did you mean {meant}" in table("add A hp=9").refusal(line)


def test_a_condition_of_ones_own_is_still_the_gms_to_give():
    game = table("add A hp=9; cond A +hexed; cond A +charged force")
    assert game.conditions("A") == {"hexed", "charged"}


def test_a_phone_can_answer_with_every_option_that_it_shows():
    game = table("add A hp=9; add B hp=9 ac=17; arm A Axe to-hit=4 damage=1d8+2; attack B by=A")
    (field,) = (asked := roll(game)).fields()
    assert {"n1", "n20", "5", "24"} <= {text for _, text in field.options}
    assert all(asked.answer(text) for _, text in field.options)
    assert "17" not in asked.told_prompt()
    game.play("roll 17")
    assert [text for _, text in roll(game).fields()[0].options] == [*map(str, range(3, 11))]


@pytest.mark.parametrize("fix", ["fix scene 2", "fix 2", "fix o1 2"])
def test_a_shared_roll_can_be_fixed(fix):
    game = Game(f"add Orc x2 hp=99; hit all 2d20; {fix}", FIFTH)
    assert [hp(game, each) for each in game.names] == [97, 97]


@pytest.mark.parametrize(("line", "verb"), [("7", "hit"), ("2d6fire", "hit"), ("+7", "heal")])
def test_a_bare_amount_is_damage_or_healing(line, verb):
    assert completion.expand(line, table("add A hp=9").session) == f"{verb} {line}"
