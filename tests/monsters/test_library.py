import pytest

from rulesets.fifth_edition import RULESET
from tests.support import Game
from tracker.api import Refusal
from tracker.storage.format import roster_entries
from tracker.storage.roster import Roster


def game(script):
    return Game(script, ruleset="5e")


def log(played, line):
    return " ".join(each.text for each in played.session.execute(line).entries)


def test_every_creature_spell_and_trap_can_be_used():
    assert len({each.who.name for each in Roster(RULESET).entries.values()}) == 330
    played = game("add Mira hp=9 pc; add Ogre hp=9000")
    for each in RULESET.abilities():
        numbers = " dc=13" * ("level" in each) + " to-hit=5" * ("rays" in each)
        played.session.execute(f'ability Mira "{each["name"]}"{numbers}')
        said = log(played, f'use "{each["name"]}" Ogre by=Mira')
        assert each["name"] in said and "skips" not in said
        played.play("undo; undo")


def test_a_name_of_several_words_needs_no_quotes():
    assert game("bring dire wolf x2 hidden").names == ["Dire Wolf 1", "Dire Wolf 2"]


def test_only_the_entry_that_is_brought_is_read(monkeypatch):
    read, real = [], roster_entries.read_combatant
    monkeypatch.setattr(
        roster_entries, "read_combatant", lambda e, r: read.append(e["name"]) or real(e, r)
    )
    game("bring Wolf; keep Wolf; forget Boar")
    assert set(read) <= {"Wolf", "Boar"} and read


def test_a_faulty_entry_of_the_roster_costs_only_itself_and_is_kept():
    path = Roster(RULESET).path
    path.parent.mkdir(parents=True)
    path.write_text('[[combatants]]\nname = "Odd"\nhp = "lots"\n')
    played = game("add Mira hp=9 pc; keep Mira")
    assert "lots" in path.read_text()
    with pytest.raises(Refusal, match=r"5e\.toml.*'Odd'.*hp"):
        played.play("bring Odd")


def asked(played, line):
    played.play(line)
    return played.session.waiting[0].roll.prompt()


CASTER = "option dice=all; add Mira hp=30 level=5 wis=16 pc; add Ogre hp=68; hit Ogre 60"


@pytest.mark.parametrize(
    ("script", "dice"),
    [
        ("ability Mira Fireball dc=15; use fireball Ogre by=Mira level=5", "10d6 fire"),
        ('ability Mira "Cure Wounds"; use cure Ogre by=Mira level=2', "4d8+3"),
        ('ability Mira "Fire Bolt" to-hit=6; use fire Ogre by=Mira; roll n20', "4d10 fire"),
        ('ability Mira "Magic Missile"; use magic Ogre by=Mira level=2', "4d4+4 force"),
    ],
)
def test_a_spell_grows_with_its_level_or_the_casters(script, dice):
    assert dice in asked(game(CASTER), script)


def test_a_higher_spell_costs_the_higher_slot_and_again_costs_none():
    played = game(
        "add Mira hp=30 pc; add Ogre hp=680; tally slot2 1 of=Mira; tally slot3 1 of=Mira;"
        'ability Mira "Scorching Ray" to-hit=5'
    )
    assert log(played, "use scorching Ogre by=Mira level=3").count("Attack") == 4
    played.play("use scorching Ogre by=Mira again")
    assert played["Mira"]["tallies"] == {"slot2": 1, "slot3": 0}
    with pytest.raises(Refusal, match="can't be cast lower"):
        played.play("use scorching Ogre by=Mira level=1")
    with pytest.raises(Refusal, match="add dc="):
        played.play("ability Mira Fireball")


def test_rolled_hit_points_spare_a_typed_number():
    played = game("option hp=rolled; bring Ogre x8; bring Wolf hp=30; add Post hp=4")
    *ogres, wolf, post = (each.stats.hp for each in played.session.encounter.combatants)
    assert len(set(ogres)) > 1 and all(32 <= each <= 104 for each in ogres)
    assert (wolf, post) == (30, 4)


@pytest.mark.parametrize(
    ("foes", "xp", "rating"),
    [
        ("bring Wolf x5", 250, "low"),
        ("bring Wolf x6", 300, "moderate"),
        ("bring Ogre; bring Wolf side=party; bring Boar; cond Boar +dead", 450, "high"),
        ("add Boss hp=9 cr=3", 700, "beyond"),
    ],
)
def test_difficulty_is_the_lowest_budget_that_holds_the_foes(foes, xp, rating):
    played = game(f"add Mira hp=9 level=2 pc; add Bo hp=9 level=3 pc; {foes}")
    figures = played.session.execute("difficulty").data["difficulty"]
    assert figures == {"xp": xp, "low": 250, "moderate": 375, "high": 600, "rating": rating}
