"""Determination's stats, Full Defence against areas, Force, being pinned, and named Injuries."""

import pytest

from rulesets.wrath_and_glory.combat.weapons import Arms
from tests.rulesets.combat.duel import aimed, duel, harm
from tests.support import Game, asked


@pytest.mark.parametrize(("stat", "taken"), [("det-mortal", (1, 2)), ("det-free", (3, 0))])
def test_det_mortal_lets_determination_stop_mortal_wounds(stat, taken):
    game = duel(brute=stat, script="hit Brute 3m det")
    if game.waiting:
        game.play("roll 2")
    assert harm(game) == taken


@pytest.mark.parametrize(
    ("weapon", "dn", "wounds"), [("blast=2", 3, 1), ("flamer", 3, 1), ("ranged", 5, 3)]
)
def test_full_defence_adds_to_resilience_against_an_area(weapon, dn, wounds):
    game = duel(f"{weapon} ap=1", "cond Brute +defending=2")
    assert aimed(game, "attack Brute")[1] == dn
    said = game.play("roll 0")
    assert harm(game)[0] == wounds
    assert ("Resilience 6 (5 + 2 defending − 1 AP)" in said) == (wounds == 1)


@pytest.mark.parametrize(
    ("kael", "damage", "base"), [("psyker wil=5", "s+4", 11), ("wil=5", "s+4", 6), ("psyker", 9, 9)]
)
def test_a_force_weapon_serves_a_psyker(kael, damage, base):
    game = duel(f"damage={damage} force", "attack Brute; roll 3; roll 0", kael)
    assert harm(game)[0] == base - 5


def test_force_that_was_stored_as_a_shown_trait_applies():
    weapon = Arms.model_validate({"name": "Rod", "damage": "s", "traits": ["Force", "Old"]})
    assert (weapon.force, weapon.traits) == (True, ("Old",))


@pytest.mark.parametrize(
    ("weapon", "of", "dn"), [("ranged", "Brute", 5), ("", "Brute", 3), ("ranged", "Other", 3)]
)
def test_the_pinned_shoot_worse_at_whoever_pinned_them(weapon, of, dn):
    game = duel(weapon, f"add Other t=3; cond Kael +pinned until=start of={of}")
    assert aimed(game, "attack Brute")[1] == dn


@pytest.mark.parametrize("state", ["dying", "exhausted"])
@pytest.mark.parametrize("command", ["attack Brute charge", "attack Brute called=1", "defend Kael"])
def test_more_than_a_basic_attack_by_the_spent_gets_a_remark(state, command):
    game = duel(script=f"cond Kael +{state}")
    assert "only a basic attack" not in game.play("attack Brute; roll 0")
    assert "only a basic attack" in game.play(f"{command}; roll 0")


@pytest.mark.parametrize(
    ("face", "memorable", "traumatic"),
    list(
        zip(
            range(1, 7),
            ["scar", "scar", "burn", "broken jaw", "twitch", "torn ear"],
            ["hand", "arm", "foot", "leg", "torso", "eye"],
            strict=True,
        )
    ),
)
def test_named_injuries_are_rolled_and_outlast_a_respite(face, memorable, traumatic):
    game = Game("option dice=all injuries=named; add Kael t=4 wounds=6 pc; hit Kael 7w")
    assert asked(game) == "1d6 Memorable Injury"
    game.play(f"roll {face}; hit Kael 1w; roll {face}; heal Kael all; respite Kael")
    assert game.conditions("Kael") == {"prone", memorable, f"injured {traumatic}"}


def test_injuries_are_only_counted_unless_asked():
    game = Game("option dice=all; add Kael t=4 wounds=6 pc; hit Kael 7w; hit Kael 1w")
    assert (game.waiting, game.track("Kael", "injuries")) == ([], "1/2")


@pytest.mark.parametrize(
    ("typed", "label"),
    [("aw", "Awareness"), ("int", "Intellect"), ("psy", "Psychic Mastery"), ("mast", "Psychic")],
)
def test_a_stat_is_found_by_its_start(typed, label):
    assert asked(duel(script=f"test Kael {typed}")).startswith(label)


def test_a_start_that_fits_several_stats_is_refused():
    assert "strength or stealth" in duel().refusal("test Kael st")
