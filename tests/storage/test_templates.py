"""`copies` and `from` in a hand-written file."""

from pathlib import Path

import pytest

from tests.storage.test_hand_written import GAME, loaded, refusal
from tests.support import FUR, Game, program, reopened

ENTRY = "[[combatants]]\n"


def test_copies_are_numbered_as_add_numbers_them():
    game = loaded(f'{GAME}{ENTRY}name = "Rat"\nCopies = "2"\nt = 1\n{ENTRY}name = "Rat 1"\nt = 2')
    assert game.names == ["Rat 2", "Rat 3", "Rat 1"]
    text = f'ruleset = "{FUR}"\n{ENTRY}name = "Hare"\ncopies = 3\nhealth = "d6"'
    assert loaded(text).state["combatants"] == Game("add Hare x3 h=d6", FUR).state["combatants"]


def test_from_starts_with_the_roster_entry_and_the_other_keys_lie_over_it():
    entry = f'{ENTRY}from = "bilge ganger"\n'
    game = loaded(f"{GAME}{entry}{entry}T = 6\nhidden = true\n{entry}name = 'Boss'\nweapons = []")
    assert game.names == ["Bilge Ganger", "Bilge Ganger 2", "Boss"]
    assert game["Bilge Ganger"] == Game('bring "Bilge Ganger"')["Bilge Ganger"]
    second = game["Bilge Ganger 2"]
    assert (second["stats"]["toughness"], second["hidden"], game["Boss"]["weapons"]) == (
        6,
        True,
        [],
    )


def test_a_weapon_joins_the_models_or_replaces_its_namesake_and_a_fraction_its_harm():
    Game("add Kael t=4 pc; arm Kael Axe damage=5; arm Kael Gun damage=6; hit Kael 3w; keep Kael")
    weapons = "weapons = [{ name = 'axe', damage = 9 }, { name = 'Net', damage = 1 }]"
    game = loaded(f"{GAME}{ENTRY}from = 'Kael'\nwounds = '1/9'\n{weapons}")
    assert {w["name"]: w["damage"] for w in game["Kael"]["weapons"]} == {
        "axe": 9,
        "Net": 1,
        "Gun": 6,
    }
    assert game.track("Kael", "wounds") == "1/9"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("from = 'Bilge'", "Unknown roster entry 'Bilge'"),
        ("from = 'party'", "is a group"),
        ("name = 'A'\nt = 1\ncopies = 0", "at least 1"),
        ("t = 1\ncopies = 2", "name= is missing"),
        (f"from = 'Kael'\ncopies = 600\n{ENTRY}from = 'Kael'\ncopies = 600", "1,000 combatants"),
    ],
)
def test_a_bad_one_is_refused(keys, cause):
    Game("add Kael t=4 pc; keep Kael as=party")
    assert cause in refusal(GAME + ENTRY + keys)


def test_a_save_writes_each_one_out_and_keeps_every_comment_in_its_place():
    Path("a.toml").write_text(
        f'{GAME}\n# the rabble\n{ENTRY}name = "Rat"\ncopies = 3  # or 4\nt = 1  # frail\n\n'
        f'# their chief\n{ENTRY}from = "Bilge Ganger"\nname = "Boss"\n'
        '[[combatants.weapons]]\nname = "Net"  # stolen\ndamage = 1\n'
    )
    played = program("run", "a.toml", "--json", stdin="hit Rat2 1w").json[-1]["state"]
    text = Path("a.toml").read_text()
    assert reopened("a.toml").state == played
    assert "\nfrom" not in text and "\ncopies" not in text and "# or 4" in text
    assert f'# the rabble\n{ENTRY}name = "Rat 1"' in text and "t = 1  # frail" in text
    assert f'# their chief\n{ENTRY}name = "Boss"' in text and '"Net"  # stolen' in text
