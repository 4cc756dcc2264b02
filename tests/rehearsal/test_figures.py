"""A rehearsal's figures, against sums done on paper and against `odds`."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.rehearsal import duel
from tests.rehearsal.encounters import about, duelling, figures
from tests.support import FUR, WRATH, Game
from tracker.core.deadline import unwatched
from tracker.odds.forecast import forecast
from tracker.odds.rehearsal.plan import Plan
from tracker.odds.rehearsal.running import rehearse
from tracker.odds.rehearsal.tactics import Tactics
from tracker.odds.rehearsal.tally import Tally

EVEN = "add Ann pc; add Bob; arm all Foil hits=2"


def test_whoever_strikes_first_wins_three_duels_in_five():
    found = figures(duelling(EVEN), 4000)
    assert found["won"] == about((1 / 3) / (1 - (2 / 3) ** 2), 4000)
    assert found["combatants"]["Ann"] == {"down": found["lost"], "dead": found["lost"]}
    assert found["rounds"] == 1  # 5 in 9 end in the first


def test_a_fight_that_outlasts_its_rounds_is_undecided():
    found = figures(duelling("add Ann pc; add Bob; arm all Foil hits=1"), 2000, rounds=3)
    assert found["undecided"] == about((5 / 6) ** 6, 2000)
    assert found["won"] + found["lost"] + found["undecided"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("since", "won"),
    [("", 1), ("acted Ann", 0), ("go Bob", 0), ("go Ann", 1), ("go Ann; attack Bob Twig", 0)],
)
def test_it_goes_on_from_the_middle_of_a_round(since, won):
    game = duelling(f"add Ann pc; add Bob; arm all Foil hits=6; arm Ann Twig hits=0; {since}")
    assert figures(game, 5)["won"] == won


def test_a_fight_in_which_both_sides_fall_is_lost():
    assert figures(duelling("add Ann pc; add Bob; arm Ann Bane hits=6 cursed"), 5)["lost"] == 1
    assert figures(duelling("add Ann pc; add Bob; hail all over=0"), 5)["lost"] == 1


def test_each_foe_who_stands_is_as_likely_a_target():
    game = duelling("add Ann pc; add Bob x4; arm Ann Foil hits=6; cond b4 +dead")
    dead = [each["dead"] for each in figures(game, rounds=1)["combatants"].values()]
    assert dead == [0, about(1 / 3), about(1 / 3), about(1 / 3), 1]


def test_a_fur_duel_with_certain_death_goes_by_the_opposed_roll():
    game = Game("add Ann h=d6 pc; add Bob h=d6; arm all Gun damage=100 lethal", FUR)
    hit = (1 - 146 / 1296) / 2  # 2d6 beats 2d6
    assert figures(game, 2000)["won"] == about(hit / (1 - (1 - hit) ** 2), 2000)


@pytest.mark.parametrize(("wrath", "hit"), [(0, 3 / 4), (1, 3 / 4 + 1 / 12 / 2 + 1 / 6 * 3 / 4)])
def test_an_attack_goes_by_its_icons_and_a_miss_is_rerolled_but_for_a_wrath_die_of_1(wrath, hit):
    game = Game(f"add Ann t=3 wrath={wrath} pc; add Bob t=3 def=1; arm Ann Gun damage=100 pool=2")
    assert figures(game, 2000, rounds=1)["won"] == about(hit, 2000)


def test_a_pc_rolls_determination_against_a_hit_that_would_drop_them():
    script = (
        "add Bob t=3 threat=troop; add Ann t=3 def=1 wounds=4 determination=2 shock=9 pc; "
        "arm Bob Gun damage=9 pool=40 blast=1; acted Ann"
    )
    # 5 Wounds against 4: any Icon on two dice saves her.
    assert figures(Game(script), 600, 1)["combatants"]["Ann"]["down"] == about(1 / 4, 600)


HAZARDS_ALONE = [
    (WRATH, "add K t=6 pc; add L t=2 pc; rad all dn=3 in=1"),
    (WRATH, "add K t=4 tier=2 athletics=5 pc; add L t=3 pc; breath all; fire all dn=2; rad K dn=3"),
    (
        WRATH,
        "add K t=4 tier=2 wounds=16 pc; option ticks=turn; rad scene dn=3; next; ignite K in=3",
    ),
    (WRATH, "add K x2 t=4 tier=2; rad @Core dn=3 for=4; enter all @Core"),
    (FUR, "add K h=d8 pc; add L h=d4 pc; breath all; fire all match; rad K rads=100"),
]


@pytest.mark.parametrize(("ruleset", "script"), HAZARDS_ALONE)
def test_with_nobody_to_fight_it_agrees_with_odds(ruleset, script):
    game = Game(script, ruleset)
    found, doubtful = figures(game, 1000, rounds=5)["combatants"], 0
    for who in game.encounter.combatants:
        odds = forecast(game.encounter, who, 5)
        assert found[who.name] == {"down": about(odds.down[-1]), "dead": about(odds.dead[-1])}
        doubtful += 0.05 < odds.down[-1] < 0.95
    assert doubtful


def test_hazards_alone_are_lost_if_the_whole_party_falls_and_never_won():
    found = figures(duelling("add Ann x2 pc; hail all"), rounds=2)
    assert (found["won"], found["lost"]) == (0, about((3 / 4) ** 2))


def test_a_roll_too_large_to_list_is_thrown():
    found = figures(duelling("add Ann life=2 pc; hail Ann stones=301 over=1053"), 300, rounds=2)
    assert found["lost"] == about(1 / 4, 300)


def test_a_game_without_attacks_rehearses_its_hazards():
    peaceful = replace(duel.RULESET, attack=None, weapon=None)
    game = duelling("add Ann pc; add Bob; hail Ann", peaceful)
    assert figures(game, rounds=2)["lost"] == about(3 / 4)
    assert "This game has no attacks" in game.play("rehearse fights=5")


def test_harm_is_put_down_to_the_weapon_or_hazard_that_did_it():
    game = duelling("add Ann life=9 pc; add Bob life=9; arm Bob Axe hits=6 harm=2; hail all over=0")
    (result,) = rehearse([Plan(game.encounter, 1, 2)])
    assert result.tally.harm == {(True, "Axe"): 4, (True, "Hail"): 2, (False, "Hail"): 2}


def chosen(game, attacker, foe):
    find = game.encounter.find
    return Tactics(game.encounter, unwatched).moves(find(attacker), find(foe))[0].means.name


def test_the_weapon_is_the_one_that_does_that_foe_most_harm_on_average():
    game = duelling(
        "add Ann pc; add Bare life=50; add Clad life=50 armour=9; set Bare harm=49; "
        "arm Ann Stuck hits=6 harm=40 stuck; arm Ann Needle hits=5 harm=1 sharp; "
        "arm Ann Maul hits=1 harm=10"
    )
    assert [chosen(game, "ann", foe) for foe in ("bare", "clad")] == ["Maul", "Needle"]


def test_one_point_of_damage_tells_two_weapons_apart():
    game = Game("add A t=3 bs=5 pc; add B t=6 tier=3")
    game.play("; ".join(f"arm A G{n} damage={n} ed=2 ranged" for n in (8, 9, 7)))
    assert chosen(game, "a", "b") == "G9"


def test_bare_hands_are_used_when_no_weapon_can_hurt():
    game = Game("add A h=d6 pc; add B h=d6; add C h=d6 absorb=4; arm A Pin damage=1d4 lethal", FUR)
    assert [chosen(game, "a", foe) for foe in "bc"] == ["Pin", "unarmed"]


@pytest.mark.parametrize(("won", "fights", "margin"), [(500, 1000, 0.031), (0, 1000, 0.004)])
def test_the_margin_of_error_is_that_of_95_percent_confidence(won, fights, margin):
    tally = Tally(Counter(won=won, lost=fights - won))
    assert tally.margin(won) == pytest.approx(margin, abs=0.0005)
