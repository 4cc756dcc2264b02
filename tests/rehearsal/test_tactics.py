"""Sides, targets, abilities, healing, pools and the aftermath, against sums done on paper."""

import pytest

from tests.rehearsal.encounters import about, duelling, figures
from tests.support import FIFTH, FUR, Game
from tracker.core.deadline import unwatched
from tracker.odds.rehearsal import appraisal
from tracker.odds.rehearsal.plan import Plan
from tracker.odds.rehearsal.stage import Stage

STATUE = "t=3 ws=0 determination=0 ar=50 threat=troop"
"""Someone whom no weapon hurts, and who hurts nobody."""


def dead(game, fights=400, rounds=1):
    return {k: v["dead"] for k, v in figures(game, fights, rounds)["combatants"].items()}


def deeds(game, rounds=3, number=0):
    events = Stage(Plan(game.encounter, rounds=rounds), unwatched).events_of(number)
    return [
        (e.actor, getattr(e.deed.means, "label", None) or e.deed.means.name)
        for e in events
        if e.deed
    ]


def test_an_ally_fights_for_the_party_and_a_bystander_for_nobody():
    game = duelling(
        "add Ann pc; add Dog side=party; add Clerk side=none; add Bob; "
        "arm Dog Fang hits=6; arm Clerk Pen hits=6"
    )
    found = figures(game, 20)
    assert (found["won"], dead(game)) == (1, {"Ann": 0, "Dog": 0, "Clerk": 0, "Bob": 1})


def test_it_is_not_lost_while_an_ally_is_up_and_those_who_fled_count_for_neither():
    script = "add Ann pc; add Dog side=party; add Bob x2; arm Dog Fang hits=6; cond Ann +dead"
    assert figures(duelling(f"{script}; cond b2 +fled"), 5, 1)["won"] == 1
    assert figures(duelling(f"{script}; cond Dog +fled"), 5, 1)["lost"] == 1


def test_two_sides_of_foes_fight_each_other_too():
    game = duelling("add Orc side=orcs; add Elf side=elves; add Ann pc; arm Orc Axe hits=6")
    assert dead(game) == {"Orc": 0, "Elf": about(1 / 2, 400), "Ann": about(1 / 2, 400)}


@pytest.mark.parametrize(("tactic", "falls"), [("random", 2 / 9), ("focus", 2 / 3)])
def test_focus_goes_for_whom_their_side_attacked_last(tactic, falls):
    game = duelling(
        f"add Ann x2 pc tactic={tactic}; add Bob life=2; add Wall life=9; add Cob life=2; "
        "arm pcs Foil hits=6"
    )
    found = dead(game)
    assert found["Bob"] + found["Cob"] == about(falls, 400)


def test_weakest_goes_for_whoever_has_least_left():
    game = duelling("add Ann pc tactic=weakest; add Bob x3 life=5; set b2 harm=4; arm Ann F hits=6")
    assert dead(game, 20)["Bob 2"] == 1


@pytest.mark.parametrize(("flees", "rounds"), [("half", 5), ("75%", 8), ("2", 2), ("-", 10)])
def test_a_foe_flees_at_that_much_harm(flees, rounds):
    found = figures(duelling(f"add Ann pc; add Bob life=10 flees={flees}; arm Ann F hits=6"), 3)
    assert (found["won"], found["rounds"]) == (1, rounds)
    assert found["combatants"]["Bob"]["dead"] == (flees == "-")


def test_flees_takes_only_an_amount():
    assert "not half, a share" in duelling("add Ann").refusal("set Ann flees=soon")


def test_an_ability_catches_its_reach_and_is_used_only_while_it_can_be_paid_for():
    game = Game(
        f"add Ann t=3 pc; add Rat x5 {STATUE} wounds=1; ability Ann Storm damage=5m reach=2 uses=2"
    )
    assert sum(dead(game, 50, rounds=3).values()) == pytest.approx(4, abs=0.2)


def test_a_breath_comes_back_on_its_recharge():
    game = Game(
        f"add Ann t=3 pc; add Rat {STATUE} wounds=9; ability Ann Breath damage=5m recharge=5"
    )
    assert dead(game, 600, rounds=3)["Rat"] == about(1 - (2 / 3) ** 2, 600)


def test_a_condition_is_worth_giving_once():
    game = Game(
        f"add Ann t=3 pc; add Rat {STATUE} wounds=90; ability Ann Jab damage=1m; "
        'ability Ann Hex test=willpower dn=99 effect="cond +blinded"'
    )
    assert [name for id, name in deeds(game) if id == "ann"] == ["Hex", "Jab", "Jab"]


def test_abilities_with_when_are_used_as_they_come_up_and_set_each_other_off_only_once():
    game = Game(
        f"add Ann t=3 wounds=50 pc; add Rat {STATUE} wounds=50; ability Ann Jab damage=1m; "
        "ability Ann Barbs damage=1m when=hurt; ability Rat Thorns damage=1m when=hurt; "
        "ability Rat Tail damage=2m when=between uses=1; "
        "ability Rat Wing damage=1m when=between uses=1"
    )
    assert deeds(game, 1)[:6] == [
        *[("ann", "Jab"), ("rat", "Thorns"), ("ann", "Barbs")],
        *[("rat", "Tail"), ("ann", "Barbs"), ("rat", "Thorns")],
    ]
    assert ("rat", "Wing") not in deeds(game, 1)


def test_a_healer_heals_an_ally_who_is_down_and_nobody_else():
    script = f"add Doc t=3 pc; add Ann t=3 wounds=4/4 pc; add Rat {STATUE}; "
    script += 'ability Doc Mend effect="heal 2w"'
    assert ("doc", "Mend") not in deeds(Game(script))
    assert deeds(Game(f"{script}; hit Ann 1w")).count(("doc", "Mend")) == 1


def test_only_someone_near_their_end_stops_to_put_out_a_fire():
    script = f"add Ann t=3 wounds=40 pc; add Rat {STATUE}; ignite Ann"
    assert deeds(Game(script), 1)[0] == ("ann", "unarmed")
    assert deeds(Game(f"{script}; hit Ann 20w"), 1)[0] == ("ann", "Douse")


def test_a_threat_spends_ruin_on_determination_against_a_blow_that_would_kill():
    script = (
        "add Ann t=3 pc; add Bob t=3 def=1 wounds=4 determination=2 shock=9 threat=troop; "
        "ability Ann Bolt damage=5w"
    )
    assert dead(Game(f"{script}; ruin 0"), 20)["Bob"] == 1
    assert dead(Game(f"{script}; ruin 1"))["Bob"] == about(1 / 4, 400)


@pytest.mark.parametrize(("resistances", "rounds"), [("-", 1), (2, 3)])
def test_a_legendary_resistance_is_spent_on_each_failed_save(resistances, rounds):
    game = Game(
        f"add Ann hp=99 pc; add Lich hp=5 legendary-resistance={resistances}; "
        "ability Ann Ray test=dex dc=30 damage=9force",
        FIFTH,
    )
    assert figures(game, 5)["rounds"] == rounds


@pytest.mark.parametrize(("ally", "hit"), [("", 3 / 4), ("cond Pup +stunned", 1 / 2)])
def test_pack_tactics_give_advantage_while_an_ally_can_act(ally, hit):
    game = Game(
        "add Wolf hp=9 pack-tactics; add Pup hp=9; add Ann hp=1 ac=11 pc; acted Pup,Ann; "
        f"arm Wolf Bite to-hit=0 damage=9piercing; {ally}",
        FIFTH,
    )
    assert figures(game, 400, 1)["lost"] == about(hit, 400)


def test_shelters_and_timers_come_by_themselves():
    game = duelling("add Ann life=2 pc; hail Ann over=0; shelter Ann hail for=2")
    assert [dead(game, 3, rounds)["Ann"] for rounds in (2, 5)] == [0, 1]
    game = duelling('add Ann pc; arm Ann Foil hits=6; timer Door 2 then="add Bob"')
    found = figures(game, 3)
    assert (found["won"], found["rounds"]) == (1, 3)


WON_AT_ONCE = "add Doc t=3 pc; add Rat t=1 wounds=1 determination=0; ability Doc Zap damage=9m"


def test_someone_who_burns_dies_after_the_fight_unless_they_are_saved():
    script = f"{WON_AT_ONCE}; add Ann t=3 wounds=2 pc {{}}; hit Ann 3w; ignite Ann"
    found = figures(Game(script.format("tier=1 athletics=0")), 100)
    assert (found["won"], found["rounds"], found["combatants"]["Ann"]["dead"]) == (1, 1, 1)
    easily = script.format("tier=4 athletics=40")
    assert figures(Game(easily), 30)["combatants"]["Ann"]["dead"] < 0.5


def test_those_out_of_air_are_rescued_if_anyone_is_left_to_do_it():
    script = "add Doc h=d6 pc; add Ann h=d4 pc; add Rat h=d4; breath Ann; cond Ann +unconscious"
    won = Game(f"{script}; ability Doc Zap damage=99w", FUR)
    assert deeds(won)[-1] == ("doc", "Rescue")
    lost = Game(f"{script}; ability Rat Zap damage=99w; acted Doc", FUR)
    assert ("doc", "Rescue") not in deeds(lost)


def test_a_remark_lists_the_abilities_that_it_does_not_use():
    game = Game(
        'add Ann t=3 pc; add Rat t=3; ability Ann Bless effect="cond +blessed gives=tests+1"; '
        "ability Ann Jab damage=1m; ability scene Mine damage=1m"
    )
    assert game.play("rehearse fights=2").splitlines()[-1] == "It doesn't use Mine or Bless."


def test_setting_up_grows_no_faster_than_the_number_of_combatants(monkeypatch):
    tried, against = [], appraisal.Appraiser._against
    monkeypatch.setattr(appraisal, "_known", {})
    monkeypatch.setattr(
        appraisal.Appraiser, "_against", lambda *given: tried.append(1) or against(*given)
    )
    cast = (f"add {side}{n} life={n + 1} pc={side == 'A'}" for side in "AB" for n in range(15))
    figures(duelling(f"{'; '.join(cast)}; arm all Foil hits=2; arm all Maul hits=1 harm=3"), 30)
    assert len(tried) <= 30 * (3 * 2 + 1)


@pytest.mark.parametrize(("medicae", "dies"), [(0, 1), (30, 0)])
def test_a_friend_stops_the_bleeding_by_first_aid_and_not_by_the_patients_roll(medicae, dies):
    game = Game(
        f"{WON_AT_ONCE}; set Doc medicae={medicae}; add Ann t=30 wounds=2 tier=4 pc; "
        "hit Ann 3w; bleed Ann"
    )
    assert ("doc", "First aid…") in deeds(game)
    assert figures(game, 30)["combatants"]["Ann"]["dead"] == dies


def test_it_does_not_play_on_for_a_condition_that_someone_dying_rolls_to_shake_off():
    script = f"{WON_AT_ONCE}; add Ann t=3 wounds=2 pc; hit Ann 3w"
    game = Game(f"{script}; cond Ann +poisoned until=pass test=toughness dn=99")
    events = Stage(Plan(game.encounter), unwatched).events_of(0)
    assert not any(each.decided for each in events)


def test_a_remark_says_when_the_order_of_the_list_stands_in_for_initiative():
    game = Game("add Ann hp=9 pc; add Rat hp=9", FIFTH)
    assert "list's order" in game.play("rehearse fights=2")
    assert "list's order" not in game.play("rehearse fights=2 with init")
    assert "list's order" not in game.play("init; rehearse fights=2")
    assert "list's order" not in Game(WON_AT_ONCE).play("rehearse fights=2")


def test_a_fight_that_is_over_already_is_not_given_a_length_or_called_foeless():
    rows = Game(WON_AT_ONCE).play("rehearse fights=2 with hit Rat 9m").splitlines()
    assert ["Rounds", "median", "1", "–"] in [each.split() for each in rows]
    lost = Game(f"{WON_AT_ONCE}; cond Doc +dead").play("rehearse fights=2 show")
    assert "Nobody of the party is up" in lost and "Afterwards" not in lost
