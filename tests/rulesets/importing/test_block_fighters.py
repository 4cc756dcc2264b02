"""What a stat block gives for a fight, and that nothing in it is misread in silence."""

import pytest

from tests.rulesets.importing.sources import imported, logged, read, stats


def block(text):
    return read(f"Bob\nT 4\n{text}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Defence: 5 | Resolve: 4", {"defence": 5, "resolve": 4}),
        ("Defense 5, Speed 8m, Size Large", {"defence": 5, "speed": 8, "size": "large"}),
        ("I 5, Int 4, Fel 1", {"initiative": 5, "intellect": 4, "fellowship": 1}),
        ("Resolve Speed Size\n4 7 Avg", {"resolve": 4, "speed": 7, "size": "average"}),
        ("Defence Wounds Size\n5 9 Tiny", {"defence": 5, "wounds": 9, "size": "tiny"}),
        ("Stealth Tech Weapon Skill\n7 8 9", {"stealth": 7, "tech": 8, "weapon-skill": 9}),
        ("WS 6, BS 7d6", {"weapon-skill": 6, "ballistic-skill": 7}),
        ("SKILLS: Default 4, Psychic Mastery 9", {"psychic-mastery": 9, "pilot": 4, "tech": 4}),
        ("Awareness 5 (Passive 3)", {"awareness": 5}),
        ("Determination 7", {"determination": 7}),
        ("DETERMINATION: Spend 1 Ruin to roll 6d6.", {"determination": 6}),
        ("**Determination:** Grim. Spend 1 Ruin to\nroll 6d6.", {"determination": 6}),
        ("Threat: Adversary", {"threat": "adversary"}),
        ("Tier 2 Troops", {"threat": "troop", "tier": 2}),
        ("It gives this Threat a bonus.", {"threat": "elite"}),
        ("Threat a bonus die", {"threat": "elite"}),
        ("Armour: Flak (3)", {"armour": 3, "resilience": 8}),
        ("Armour: Flak (3) / Wounds: 9, Shock 2", {"armour": 3, "wounds": 9, "shock": 2}),
        ("Resilience 9 (Old\nArmour: Flak 3 AR)", {"armour": 3, "resilience": 9}),
        ("Armour: Flak 3", {"armour": 3}),
        ("Armour (3)", {"armour": 3}),
        ("Armor: Mk 7 Plate (5), Wounds 9", {"armour": 5, "wounds": 9}),
        ("Armour: Flak Armour (AR 3) | Wounds 9", {"armour": 3, "wounds": 9}),
        ("Armour: Flak (3 AR), Buckler (1 AR)", {"armour": 4}),
        ("Resilience 9\nArmour: Flak (3)", {"armour": 3, "resilience": 9}),
    ],
)
def test_the_stats_of_a_fight_are_read(text, expected):
    game = imported(f"Bob\nT 4\n{text}")
    assert game["Bob"]["stats"].items() >= expected.items()
    is_prose = "a bonus" in text
    lines = 1 + is_prose + ("Grim" in text)
    assert (len(game.log), "not used" in logged(game)) == (lines, is_prose), logged(game)


def test_a_determination_without_dice_does_not_take_the_next_abilitys():
    values, remarks = block("DETERMINATION: Never.\nRUIN: Frenzy: roll 9d6.")
    assert "determination" not in values
    assert "Determination could not be read from line 3" in remarks


@pytest.mark.parametrize(
    ("rows", "by_tier"),
    [
        ("Tier 1 2 3 4\nThreat A E T T", "AETT"),
        ("Threat: MC | A | E | –", "AAEE"),
        ("Threat AETT", "AETT"),
        ("Tier 2 3 4\nThreat A E T", "AAET"),
        ("| Tier | 1 | 2 | 3 |\n|---|---|---|---|\n| **Threat** | – | A | T |", "AATT"),
        ("Threat: T", "TTTT"),
    ],
)
def test_the_threat_row_is_read_at_the_partys_tier(rows, by_tier):
    games = (imported(f"Bob\n{rows}\nT 4", f"add Al t=3 tier={n} pc") for n in (1, 2, 3, 4))
    assert "".join(game["Bob"]["stats"]["threat"][0].upper() for game in games) == by_tier


@pytest.mark.parametrize(
    ("text", "invulnerable"),
    [
        *((f"Resilience 8 (Ward: {each})", True) for each in ("*3 AR", "3* AR", "AR 3*")),
        ("**Resilience** 8 (Ward: \\*3 AR)", True),
        ("Resilience\n8 (Old\nWard: *3 AR)", True),
        ("AR 3*", True),
        ("Armour: Ward (*3)", True),
        *((f"Resilience 8 (Ward: {each})", False) for each in ("3 AR", "**3 AR**", "*3 AR*")),
        *((each, False) for each in ("**AR 3**", "*AR 3*", "* AR 3", "**Armour:** 3")),
        ("Resilience 8* (3 AR)", False),
        ("Resilience 8 (3 AR)\nIts shrine has *5 AR and can be smashed.", False),
    ],
)
def test_a_starred_rating_is_invulnerable_and_emphasis_is_not(text, invulnerable):
    found = stats(f"Bob\nT 4\n{text}")
    assert (found["armour"], found["invulnerable"]) == (3, invulnerable)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Speed 8/14", "speed was left out"),
        ("Defence 1d6", "defence was left out"),
        ("Stealth 5000", "stealth was left out"),
        ("Size 3", "size was left out"),
        ("Size: Colossal", "Size could not be read from line 3"),
        ("Resolve Speed Size\n2 6", "Size could not be read from line 3"),
        ("Defence Resolve Speed\n7 7", "Defence could not be read from line 3"),
        ("Speed -", "gives Speed '-', so it has its default"),
        ("Strength -", "gives Strength '-', so it has its default"),
        ("Threat: Nasty", "Threat could not be read"),
        ("Armour: Flak", "Armour could not be read from line 3, 'armour: flak'"),
        ("Armour: Plate Mk 7", "Armour could not be read"),
        ("Armour: Flak (3) or Mesh (4)", "Armour could not be read"),
        ("Flak Armour 3", "Armour could not be read"),
        ("Wargear: Knife, Flak (3 AR)", "Armour could not be read"),
        ("Wounds: four", "Wounds could not be read"),
        ("Wounds four", "Wounds could not be read"),
        ("Wounds (8)", "Wounds could not be read"),
        ("Shock: as its master", "Shock could not be read"),
        ("Strength 3 Agility: high", "Agility could not be read"),
        ("Resilience 5 (Flak 3)", "'(flak 3)' after it was not read"),
        ("Strength 3 (8)", "'(8)' after it was not read"),
    ],
)
def test_what_is_not_read_gets_a_line_and_the_block_still_imports(text, line):
    game = imported(f"Bob\nT 4\n{text}\nConviction 9")
    found, plain = game["Bob"]["stats"], stats("Bob\nT 4\nConviction 9")
    assert {stat for stat in found if found[stat] != plain[stat]} <= {"resolve", "speed"}
    assert line in logged(game)
