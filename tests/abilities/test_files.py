"""Abilities, tallies and tables in files, in the roster, and from printed tables."""

from pathlib import Path

import pytest

from tests.support import Game, program, reopened

BY_HAND = """ruleset = "wng"
tallies = { Rations = 3 }

[[tables]]  # from the book
name = "Mishap"
dice = "d6"
rows = [{ range = "1-5", text = "Nothing" }, { range = 6, effect = "hit 1s" }]

[[combatants]]
name = "Drake"
t = 6
wounds-taken = 11
conditions = [{ name = "huge", gives = "Wounds+4" }]

[[combatants.weapons]]
name = "Iron Claw"
damage = 7

# Twice, if it is angry.
[[combatants.abilities]]
name = "Rend"
attacks = ["Iron Claw", "iron claw"]
uses = 3
left = 2
"""


def rows(game):
    (table,) = game.state["tables"]
    return table["name"], table["dice"], [(r["range"], r["text"]) for r in table["rows"]]


def test_they_can_be_written_by_hand_and_comments_survive_play():
    Path("a.toml").write_text(BY_HAND)
    ran = program("run", "a.toml", stdin="add Kael t=4\nuse rend Kael by=Drake\ntally rations -1")
    game, text = reopened("a.toml"), Path("a.toml").read_text()
    assert ran.status == 0 and ran.out.count("Iron Claw at Kael") >= 2
    assert (game["Drake"]["abilities"][0]["left"], game.state["tallies"]) == (1, {"rations": 2})
    assert game.track("Drake", "wounds") == "11/12"
    assert "# from the book" in text and "# Twice, if it is angry." in text


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ('"hit 1s"', '"hit 1s; save x"', "can't hold save"),
        ("range = 6", "range = 5", "overlap"),
        ('"iron claw"]', '"Fang"]', "Unknown weapon of Drake's, 'Fang'"),
        ("Wounds+4", "Wunds+4", "Did you mean wounds?"),
    ],
)
def test_a_faulty_one_is_refused_as_the_file_opens(good, bad, cause):
    Path("a.toml").write_text(BY_HAND.replace(good, bad))
    assert cause in program("show", "a.toml").err


def test_the_roster_keeps_them_and_gives_back_what_it_replaces():
    game = Game("add Mira t=3; ability Mira Bolt test=agility dn=3 damage=1m; table Loot d4")
    game.play("table Loot 1-4 A rusty key; keep Bolt; keep loot; ability Mira Bolt dn=9")
    assert "earlier=1" in game.play("keep Bolt")
    later = Game("add Bo t=3; ability Bo bolt damage=2m; bring Loot; bring Bolt earlier=1")
    (bolt,) = later["Bo"]["abilities"]
    assert (bolt["name"], bolt["dn"], bolt["damage"]) == ("Bolt", 9, "2m")
    assert later.state["abilities"][0]["dn"] == 3
    assert rows(later) == ("Loot", "1d4", [("1-4", "A rusty key")])
    later.play("forget Bolt; forget Loot; before 1 note then")
    assert later["Bo"]["abilities"] == [bolt] and later.state["tables"]
    assert "Unknown roster entry" in later.refusal("bring Loot")


def test_a_threat_comes_back_with_its_uses_and_a_pc_as_they_were():
    game = Game("add Kael t=4 pc; add Ogre t=5; ability all Roar uses=2; use roar by=Kael")
    game.play("use roar by=Ogre; keep all; remove all; bring Kael; bring Ogre")
    assert [game[name]["abilities"][0]["left"] for name in game.names] == [1, 2]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.md", "# Loot\n\n| d6 | Find |\n|:-:|---|\n| 1–2 | A, b |\n| **3-6** | C |\n"),
        ("Loot.md", "Roll | Find\r\n--|--\r\n01-02 | A, b\r\n3 - 6 | C"),
        ("Loot.csv", '\ufeffOld loot\n\nD6,Find\n1-2,"A, b"\n\n3-6,C\n,\n'),
        ("Loot.csv", '```csv\nd6,Find\n\x1b[1m1-2\x1b[0m,"A, b"\n3-6,C\n```'),
        ("Loot.CSV", "1-2;A, b\r\n3-6;C"),
    ],
)
def test_a_printed_table_is_imported(file, text):
    Path(file).write_bytes(text.encode())
    assert rows(Game(f"import ./{file}")) == ("Loot", "1d6", [("1-2", "A, b"), ("3-6", "C")])


def test_a_printed_table_may_have_effects_and_its_dice_follow_from_its_ranges():
    Path("t.csv").write_text("Roll,Name,Effect\n11-36,Chill,hit 1s\n41-66,Cold,hit 1s\n")
    game = Game("add Kael t=4; import ./t.csv; dice t Kael")
    assert (rows(game)[1], game.track("Kael", "shock")) == ("1d66", "1/4")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,A\n3-Feb,B", "made it a date"),
        ("d6,Find\n2-Jan,A\n3,B\n4-6,C", "made it a date"),
        ("3-4,A\n5-7,B", "Head the first"),
        ("a,b", "No row"),
    ],
)
def test_an_unclear_one_is_refused(text, cause):
    Path("t.csv").write_text(text)
    assert cause in Game().refusal("import ./t.csv")
