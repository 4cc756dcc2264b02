"""The JSON Schema takes what the tracker writes, and refuses what its reader would."""

import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from tests.play import fights
from tests.support import FUR, TESTS, WRATH, page, program
from tracker.storage import toml_file

FILES = [
    *(TESTS.parent / "saves").glob("*.toml"),
    *(each for game in (WRATH, FUR) for each in (TESTS / "storage/frozen").rglob(f"{game}*.toml")),
]
FILES = [each for each in FILES if "roster" not in each.name]
KAEL = f'ruleset = "{WRATH}"\n[[combatants]]\nname = "Kael"\nt = 4\n'


def errors(text, *game):
    schema = json.loads(program("schema", *game).out)
    return [each.message for each in Draft7Validator(schema).iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("game", [(), (WRATH,), (FUR,)])
def test_it_is_a_schema(game):
    Draft7Validator.check_schema(json.loads(program("schema", *game).out))


@pytest.mark.parametrize("file", FILES, ids=lambda each: f"{each.parent.name}/{each.name}")
def test_the_examples_and_frozen_files_are_valid(file):
    text = file.read_text("utf-8")
    assert errors(text) == errors(text, tomllib.loads(text)["ruleset"]) == []


def test_the_manuals_file_and_templates_are_valid():
    assert errors(page("file-format").split("```toml\n")[1].partition("```")[0]) == []
    assert errors(KAEL + "[[combatants]]\nfrom = 'Bilge Ganger'\ncopies = 2") == []


@pytest.mark.parametrize("game", fights.GAMES)
def test_whatever_play_writes_is_valid(game):
    for seed in range(6):
        played = fights.played(game, seed, 50)
        toml_file.save(Path("a.toml"), played.encounter, played.log)
        assert errors(Path("a.toml").read_text("utf-8"), game) == []


@pytest.mark.parametrize(
    "text",
    [
        KAEL + "wilpower = 3",
        KAEL + "health = 'd8'",
        KAEL + "size = 'big'",
        KAEL + "tier = 101",
        KAEL + "pc = 1",
        KAEL.replace("t = 4", ""),
        KAEL + "[[combatants.hazards]]\nkind = 'rad'\nheight = 3",
        KAEL + "[[scene]]\nkind = 'smog'",
        KAEL + "[options]\ndise = 'all'",
        KAEL.replace(WRATH, "chess"),
    ],
)
def test_a_slip_is_invalid(text):
    assert errors(text) and errors(text, WRATH)


def test_a_key_has_its_help():
    table = json.loads(program("schema", WRATH).out)["definitions"][f"{WRATH}.combatant"]
    assert table["properties"]["toughness"]["description"].startswith("Toughness")
