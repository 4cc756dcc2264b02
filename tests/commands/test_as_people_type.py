"""Lines as people really type them, and commands that must not do the wrong thing."""

from pathlib import Path

import pytest

from tests.support import FUR, Game, reopened
from tracker.rules.keys import count
from tracker.rules.params import Params
from tracker.session.completion import complete, expand
from tracker.storage.format import encounters

RATS = 'add Rat t=2 wounds=20; add Rat t=2 wounds=20; add "Sister Ysolde" t=4 wounds=20 pc'


def wounds(game):
    return [each["tracks"]["wounds"]["taken"] for each in game.state["combatants"]]


@pytest.mark.parametrize("line", ["hit Rat 2 3w", "hit ysolde,rat 2 3w", "odds Rat 2"])
def test_a_line_that_reads_two_ways_is_refused(line):
    assert 'in quotes: "Rat" or "Rat 2"' in Game(RATS).refusal(line).replace('"rat 2"', '"Rat 2"')


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ('hit "Rat" 2 3w', [3, 0, 0]),
        ("hit Rat 2", [0, 0, 0]),
        ("bleed Rat 2; next", [0, 1, 0]),
        ("remove Rat; hit Rat 2 3w", [3, 0]),
        ("hit Sister Ysolde 3w", [0, 0, 3]),
        ("hit ys 3w", [0, 0, 3]),
        ("edit ysolde wounds=2/20", [0, 0, 2]),
        ("option dice=all; hit ysolde 10+1ed ap-1; roll 2", [0, 0, 8]),
        ("option dice=all; hit ysolde 10 +1ED -1AP; roll 2", [0, 0, 8]),
        ("option dice=all; hit Rat 1d6w; roll Rat 2", [2, 0, 0]),
        ("option dice=all; hit rat* 1d6w; roll Rat 2 5; roll 1", [1, 5, 0]),
        ("option dice=all; hit rat* 2d6w; roll Rat 3 5; roll 2", [8, 2, 0]),
    ],
)
def test_a_line_with_one_reading_takes_it(line, taken):
    assert wounds(Game(f"{RATS}; {line}")) == taken


def test_a_prefix_wins_over_a_later_word_and_a_word_of_two_names_is_refused():
    game = Game(
        'add "Old Tom" t=4; add Tomas t=4; add "Young Ann" t=4; add "Old Ann" t=4; hit tom 1w'
    )
    assert wounds(game) == [0, 1, 0, 0]
    assert "could be Young Ann or Old Ann" in game.refusal("hit ann 1w")


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("10min", 600), ("2 hours", 7200), ("2h 30m", 9000), ("1 Day 2 hrs", 93600), ("3 rounds", 18)],
)
def test_a_duration_can_be_spelled_out_anywhere(typed, seconds):
    assert Game(f"wait {typed} force").state["seconds"] == seconds
    assert Game(f"timer Dawn {typed}").state["timers"][0]["seconds"] == seconds
    game = Game(f"add A t=4; breath A for={typed}; cond A +x for={typed}")
    body = game.encounter.combatants[0].body
    assert body.hazards[0].lasts == body.conditions[0].left == seconds
    Path("a.toml").write_text(f'ruleset = "wng"\n[[timers]]\nlabel = "x"\nleft = "{typed}"')
    assert reopened("a.toml").state["timers"][0]["seconds"] == seconds


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("wait 1mo", "as 7d or 30d"),
        ("wait 2 months", "as 7d or 30d"),
        ("breath r1 for=1mo", "as 7d or 30d"),
        ("hit r1 r2 3w", "Join targets with commas: r1,r2"),
        ("rad r1 rads=1.000", "could be 1 or 1000"),
    ],
)
def test_a_slip_gets_the_right_hint(line, hint):
    assert hint in Game("add Rat x2 h=d6", FUR).refusal(line)


@pytest.mark.parametrize(
    ("script", "levels"),
    [
        ("cond A +hindered=3 for=3; cond A +hindered for=1", [3, 3, 3, 0]),
        ("cond A +hindered; cond A +hindered=3 for=2", [3, 3, 1, 1]),
        ("cond A +hindered=3 for=2; cond A +hindered", [1, 1, 1, 1]),
        ("cond A +hindered for=3; cond A +hindered=2 until=start", [2, 1, 1, 0]),
    ],
)
def test_a_timed_condition_lies_over_what_is_there_and_any_other_replaces_it(script, levels):
    game, found = Game(f"add A t=4; {script}"), []
    for _ in levels:
        found.append(
            max((c.level for c in game.encounter.combatants[0].body.conditions), default=0)
        )
        game.play("next")
    assert found == levels


def test_a_condition_set_by_hand_does_what_it_does_in_play():
    assert Game("add A t=4 pc; cond A +dying").conditions("A") == {"dying", "prone"}
    assert "unconscious" in Game("add A h=d4; cond A +brain-damage", FUR).conditions("A")


def test_a_condition_that_is_a_hazard_starts_and_ends_it():
    game = Game("add A t=4 wounds=20; cond A +Bleeding for=2; cond A +bleeding for=1; next 5")
    assert (game.track("A", "wounds"), game.conditions("A")) == ("2/20", {"wounded"})
    game.play('hazard A Sparks cond="on fire"; end A Sparks')
    assert game.hazards("A") == ["on-fire"]
    game.play("cond A -on-fire")
    assert game.hazards("A") == []


def test_conditions_in_a_file_are_read_rightly_or_remarked_on():
    remarks, who = [], {"name": "A", "t": 4}
    who["conditions"] = ["Hindered (2)", "exausted", "On Fire", "dying", "room 101"]
    encounter, _ = encounters.read_encounter(
        {"format": 1, "ruleset": "wng", "combatants": [who]}, remarks
    )
    body = encounter.combatants[0].body
    held = {each.name: each.level for each in body.conditions}
    assert held == {"hindered": 2, "exausted": 1, "dying": 1, "room 101": 1}
    assert [each.kind for each in body.hazards] == ["on-fire"]
    assert "Did you mean exhausted?" in remarks[0]
    assert "is now the hazard On Fire" in remarks[1]


def test_an_edit_that_leaves_nothing_kills_but_the_gm_has_the_last_word():
    game = Game("add A h=d8; hit A 6w; set A wounds=5", FUR)
    assert "dead" in game.conditions("A")
    game.play("cond A -dead; set A note=spared")
    assert "dead" not in game.conditions("A")


def test_bring_skips_a_pc_who_is_there_even_under_a_new_name():
    game = Game("add Kael t=4 pc; add Dog t=2; keep all as=party; set Kael name=Boss")
    assert "Kael is here already" in game.play("bring party")
    assert game.names == ["Boss", "Dog", "Dog 2"]


def test_a_bare_rest_on_screen_starts_nobody_resting():
    game = Game("add A h=d8", FUR)
    assert "rest NAME" in game.refusal(expand("rest", game.session))


@pytest.mark.parametrize(
    ("line", "candidate"),
    [
        ("attack Rat ch", "Chainsword"),
        ("attack Rat ch", "charge"),
        ("attack Rat by=Y", "by=Ysolde"),
        ("chance attack R", "Rat"),
        ("amend 3 hit Y", "Ysolde"),
        ("enter Rat @", "@core"),
        ("test Rat awa", "awareness"),
        ("import foe", "foes.json"),
    ],
)
def test_tab_completes(line, candidate):
    Path("foes.json").write_text("[]")
    game = Game("add Ysolde t=4 pc; add Rat t=2; arm Ysolde Chainsword damage=9; breath @core; go")
    assert candidate in complete(line, game.encounter).candidates


def test_a_count_of_true_is_not_taken_for_one():
    class Counter(Params):
        value: object = count("Anything", None, most=None)

    assert [Counter().changed(value=each).value for each in (1, True)] == [1, True]
    assert Counter().changed(value=True).value is True


def test_a_numbered_name_after_by_or_of_needs_no_quotes():
    game = Game(RATS)
    assert "Rat 2: unarmed attack at Rat:" in game.play("attack Rat by=Rat 2")
    assert "until Rat 2's next turn ends" in game.play("cond Rat +pinned until=end of=Rat 2")


@pytest.mark.parametrize("typed", ['"Hindered (2)"', "hindered=2"])
def test_a_house_rules_condition_can_have_a_level(typed):
    assert "2 Hindered" in Game(f"add A t=4; hazard A Fog cond={typed}").play("test A toughness")


def test_a_house_rules_bleeding_lasts_as_long_as_the_rule():
    game = Game("add A t=4 wounds=40; hazard A Thorns cond=bleeding for=4; next 9")
    assert (game.track("A", "wounds"), game.hazards("A")) == ("4/40", [])


def test_poison_adds_to_lasting_debilitation_and_not_to_a_timed_one():
    game = Game("option dice=all; add A h=d8; cond A +debilitated=5 for=1", FUR)
    game.play("poison A debilitative intensity=8; roll 2; next")
    assert [(c.level, c.left) for c in game.encounter.combatants[0].body.conditions] == [(2, None)]


def test_a_file_points_out_a_zone_that_looks_like_a_slip():
    remarks, who = [], {"name": "A", "t": 4, "zone": "cor"}
    zones = [{"name": "core", "hazards": ["breath"]}]
    encounters.read_encounter({"ruleset": "wng", "combatants": [who], "zones": zones}, remarks)
    assert "Did you mean core?" in remarks[-1]
