"""Defining and using abilities, and what follows from them."""

import pytest

from tests.deep_delve import RULESET
from tests.support import FUR, Game
from tracker.play.history import History
from tracker.session.preview import preview
from tracker.storage import opening

CAST = "add Kael t=4 wounds=40 shock=40 pc; add Ilsa t=3 wounds=40 shock=40 pc; add Ogre t=5"


def do(game, line):
    """For a line with semicolons of its own."""
    return "\n".join(map(str, game.session.execute(line).entries))


def left(game, name):
    return [each["left"] for each in game[name]["abilities"]]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('effect="hit 1s; hit 1q"', "'hit 1q': Don't know what '1q' is"),
        ('effect="go"', "can't hold go"),
        ('effect="import x"', "can't hold import"),
        ('effect="hti 1s"', "Did you mean hit?"),
        ('effect="hit Kael 1s"', "'Kael'"),
        ('effect="set t=many"', "toughness must be a whole number"),
        ('effect="cond +x gives=armor-of-god+3"', "Unknown stat or roll"),
        ('effect="cond +x of=me"', "of= needs until"),
        ('effect="dice 2d0"', "A die has 2"),
        ('effect="rad"', "dn= is missing"),
        ("test=agility", "test= and dn= go together"),
        ("roll=agility", "roll= needs needs="),
        ("damage=2q", "must end in"),
        ('when=turn auto effect="hit 1s"', "needs no target"),
        ("attacks=Bite", "Unknown weapon"),
    ],
)
def test_a_faulty_ability_is_refused_with_the_word_at_fault(keys, cause):
    assert cause in Game(CAST).refusal(f"ability Ogre Bad {keys}")


def test_weapons_and_abilities_share_their_names():
    game = Game(f"{CAST}; arm Ogre Club damage=5; ability Ogre Smash attacks=Club")
    assert "has a weapon" in game.refusal("ability Ogre club note=x")
    assert "has an ability" in game.refusal("arm Ogre smash damage=1")
    assert "Smash attacks with Club" in game.refusal("disarm Ogre Club")
    game.play("disarm Ogre smash; disarm Ogre club")
    assert game["Ogre"]["abilities"] == game["Ogre"]["weapons"] == []


@pytest.mark.parametrize(
    "line", ["force Kael", "Kael force", "force wave Kael", '"Force Wave" ka', "wave all,-Ilsa"]
)
def test_the_first_word_that_matches_names_the_ability(line):
    game = Game(f'{CAST}; ability Ogre "Force Wave" damage=2s; go Ogre; use {line}')
    assert [game.track(name, "shock")[0] for name in game.names] == ["2", "0", "0"]
    assert not game["Ogre"]["acted"]


def test_force_names_a_weapon_too_and_a_modifier_stays_one():
    game = Game(f'{CAST}; arm Kael "Long Las" damage=1 ranged; arm Kael "Force Axe" damage=1')
    assert "+ 2 long" in game.play("attack Ogre long by=Kael")
    assert "Force Axe at Ogre" in game.play("attack Ogre force by=Kael")


def test_the_user_is_a_target_only_by_name():
    game = Game(f'{CAST}; hit pcs 5s; ability Kael Mend effect="heal 1s"; go Kael; use mend pcs')
    game.play("use mend Kael,Ilsa")
    assert [game.track(name, "shock") for name in ("Kael", "Ilsa")] == ["4/40", "3/40"]
    assert "is Kael's. Add by=Kael" in game.refusal("use mend Kael by=Ilsa")


@pytest.mark.parametrize(
    ("refill", "after"),
    [
        ("go Kael", [1, 0, 0, 0, 0]),
        ("regroup Kael", [1, 1, 1, 0, 0]),
        ("respite Kael", [1, 1, 1, 1, 0]),
        ("session", [0, 0, 0, 0, 1]),
    ],
)
def test_each_period_brings_back_its_own_uses_and_the_shorter_ones(refill, after):
    game = Game(CAST)
    for period in ("turn", "fight", "rest", "day", "session"):
        game.play(f"ability Kael A{period} uses=1 per={period}; use A{period} by=Kael")
    game.play(refill)
    assert left(game, "Kael") == after


@pytest.mark.parametrize(("time", "after"), [("59m", [0, 0]), ("1h", [1, 0]), ("8h", [1, 1])])
def test_irradiated_furs_rest_counts_by_the_hour(time, after):
    game = Game("add Pip h=d6; ability Pip A uses=1 per=rest; ability Pip B uses=1 per=day", FUR)
    game.play(f"use A by=Pip; use B by=Pip; rest Pip; wait {time}")
    assert left(game, "Pip") == after


def test_a_wait_recharges_and_shakes_off_and_then_runs_on():
    game = Game(f"{CAST}; ability Ogre Spit recharge=6; use spit by=Ogre")
    game.play("cond Kael +stuck until=pass test=toughness dn=4; wait 300d")
    assert (left(game, "Ogre"), game.conditions("Kael")) == ([1], set())
    assert game.encounter.wait_left == 0


@pytest.mark.parametrize(
    ("when", "not_yet", "cue"),
    [
        ("start", "go Kael", "go Ogre"),
        ("turn", "go Kael", "next"),
        ("between", "go Ogre; go Kael", "go Ilsa"),
        ("hurt", "hit Kael 1w", "hit Ogre 1w"),
        ("death", "hit Ogre 1w", "hit Ogre 99w"),
    ],
)
def test_an_ability_is_offered_when_its_time_comes_or_is_used_unasked(when, not_yet, cue):
    for auto in ("", "auto"):
        game = Game(f'{CAST}; tally n 0; ability Ogre Roar when={when} {auto} self="tally n +1"')
        game.play(not_yet)
        assert not [each for each in game.session.offers() if each.label == "Roar"]
        game.play(cue)
        offers = [each.command for each in game.session.offers() if each.label == "Roar"]
        assert len(offers) == (not auto)
        game.play(";".join(offers))
        assert game.state["tallies"] == {"n": 1}


def test_a_battle_cry_comes_once_a_fight_and_no_ability_sets_itself_off():
    game = Game(f'{CAST}; ability Kael Cry when=start auto self="hit 1s"; next 3')
    game.play('ability Ilsa Flinch when=hurt auto self="hit 1s"; hit Ilsa 1s')
    assert [game.track(name, "shock") for name in ("Kael", "Ilsa")] == ["1/40", "2/40"]


def test_abilities_that_set_each_other_off_are_refused_whole():
    game = Game(CAST)
    for name in "AB":
        game.play(f'ability Kael {name} when=hurt auto self="set corruption=0"')
        do(game, f'ability Kael {name} self="heal 1w; hit 1w"')
    assert "past 1,000 commands" in game.refusal("hit Kael 1w")


def test_a_command_that_cannot_apply_is_skipped_and_the_round_goes_on():
    game = Game(CAST)
    do(game, 'hazard Kael Drain effect="glory -1; hit 1s"')
    assert "Drain skips 'glory -1'" in game.play("next")
    assert game.track("Kael", "shock") == "2/40"


def test_attacks_pass_over_those_who_are_down_while_another_is_up():
    game = Game(f"{CAST}; arm Ogre Fist damage=1; ability Ogre Rain attacks=Fist,Fist,Fist")
    game.play("go Ogre; cond Kael +unconscious")
    assert game.play("use rain pcs").count("Fist at Ilsa") == 3
    game.play("cond Ilsa +unconscious")
    log = game.play("use rain Ilsa,Kael")
    assert (log.count("Fist at Ilsa"), log.count("Fist at Kael")) == (2, 1)


@pytest.mark.parametrize("end", ["cond Ogre -sustaining", "cond Ogre +unconscious", "remove Ogre"])
def test_what_a_sustained_ability_gave_ends_with_it_and_nothing_else_does(end):
    game = Game(f"{CAST}; cond Kael +restrained")
    do(game, 'ability Ogre Choke sustained effect="cond +restrained +dazed; breath"')
    game.play("use choke pcs by=Ogre")
    assert game.hazards("Ilsa") == ["breath"]
    game.play(end)
    assert (game.conditions("Kael"), game.conditions("Ilsa")) == ({"restrained"}, set())
    assert game.hazards("Kael") == []


def test_a_hold_ends_in_the_round_in_which_a_hazard_fells_the_holder():
    game = Game(f"{CAST}; set Ogre wounds=2; bleed Ogre; ability Ogre Choke sustained effect=bleed")
    game.play("use choke Kael by=Ogre; next 9 force")
    assert game.track("Kael", "wounds") in ("1/40", "2/40", "3/40") and not game.hazards("Kael")


def test_a_mended_past_replays_an_ability_as_it_was_defined_then():
    game = Game(f"{CAST}; ability Ogre Zap damage=1s; use zap Kael by=Ogre")
    game.play("ability Ogre Zap damage=9s; before 2 note earlier")
    assert game.track("Kael", "shock") == "1/40"
    game.play("amend 5 ability Ogre Zap damage=2s")
    assert game.track("Kael", "shock") == "2/40"


def test_a_players_roll_in_an_ability_can_be_fixed():
    game = Game(f"{CAST}; set Kael manual; ability scene Pit test=agility dn=2 damage=2s")
    game.play("use pit Kael; roll 0; fix Kael 2")
    assert game.track("Kael", "shock") == "0/40"


def test_the_preview_names_the_ability_and_gives_its_chances():
    game = Game(f"{CAST}; ability Ogre Zap damage=1d3s")
    parts = preview(game.session, "use zap Kael by=Ogre").slow(lambda _: None)
    assert [each.text for each in parts] == ["Ogre's Zap", "Kael: 2.0 Shock"]


def test_dice_give_their_totals_and_a_table_its_rows():
    game = Game(f"{CAST}; option dice=all; table Fate 2d6; table Fate 2-6 Bad luck; dice fate pcs")
    game.play("roll Kael 3")
    reply = game.session.execute("roll Ilsa 12")
    assert reply.data["rolled"] == [3, 12] and "12: Bad luck" in str(reply.entries[-1])


def test_in_an_opposed_test_the_others_troubles_are_dice_and_the_first_wins_a_tie():
    game = Game(f"{CAST}; option dice=all; cond Ogre +poisoned; oppose Kael strength Ogre agility")
    assert [each.split(": ")[-1] for each in game.waiting] == ["Strength 5d6", "Agility 3d6"]
    assert "Kael: beats Ogre, 2 to 2" in game.play("roll Kael 2; roll Ogre 2")


def test_it_all_works_in_a_plug_in_whose_test_only_passes_or_fails():
    game = Game(history=History.starting(opening.blank(RULESET, seed=1)))
    game.play("add A g=3; add B g=0; option dice=all; oppose A grit B grit; roll A 5")
    assert "A: beats B, 8 to 7" in game.play("roll B 7")
    game.play('ability A Trip roll=grit test=grit damage=2h effect="cond +big gives=grit+2"')
    game.play("use trip B by=A; roll 5; roll 8")
    assert (game.track("B", "harm"), game["B"]["stats"]["grit"]) == ("2/6", 2)
    assert "Unknown stat or roll" in game.refusal("cond A +lucky gives=tests+1")


def test_a_house_rule_that_only_has_an_effect_is_not_called_running_already():
    game = Game(CAST)
    said = do(game, 'hazard Kael Spores every=1m effect="hit 1s"')
    assert "running already" not in said
    assert game["Kael"]["tracks"]["shock"]["taken"] == 1


def test_the_scenes_uses_for_a_turn_come_back_with_the_round():
    game = Game(f'{CAST}; ability scene Vent uses=1 per=turn effect="hit 1s"; use vent Kael')
    assert "no use left" in game.refusal("use vent Kael")
    game.play("next; use vent Kael")
    assert game["Kael"]["tracks"]["shock"]["taken"] == 2


def test_the_commands_of_an_effect_share_an_entry():
    game = Game(CAST)
    do(game, 'ability Ogre Roar effect="hit 1s; cond +prone; hit 1w"')
    said = do(game, "use roar Kael,Ilsa by=Ogre")
    assert said.count("Ogre's Roar:") == 2
    assert all("Shock" in each and "prone" in each for each in said.splitlines()[1:])


def test_a_wait_sums_up_what_effects_did():
    game = Game(CAST)
    do(game, 'hazard Kael Spores every=1m effect="hit 1s; cond +itchy"')
    shown = [each for each in game.session.execute("wait 9m").entries if not each.folded]
    assert [each.text for each in shown] == ["Spores: 9 times, 9 Shock", "Waited 9m"]
