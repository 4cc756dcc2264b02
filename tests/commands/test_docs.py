"""The pages on commands and files say what the program does."""

import re
from pathlib import Path

import pytest

from tests import reference
from tests.support import TESTS, WRATH, Game, page, program
from tracker.core import limits
from tracker.storage import paths


def examples(name):
    return re.findall(r"^```\w*\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def test_the_reference_is_up_to_date():
    stale = [p.name for p, text in reference.pages().items() if p.read_text("utf-8") != text]
    assert stale == [], "run make reference"


def test_playing_stays_short():
    assert len(page("playing").split()) <= 6000


def test_every_link_in_the_manual_leads_somewhere():
    root = TESTS.parent
    for path in (root / "README.md", root / "CHANGELOG.md", *(root / "docs").rglob("*.md")):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
            target = path.parent / file if file else path
            assert target.is_file(), (path.name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                anchors = {
                    re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
                }
                assert anchor in anchors, (path.name, file, anchor)


LIMIT_ROWS = {
    "COMBATANTS": "Combatants in",
    "IMPORTED": "Entries of one",
    "SCENE_HAZARDS": "Hazards of the scene",
    "ZONES": "Zones",
    "WEAPONS": "Weapons",
    "ABILITIES": "Abilities",
    "TALLIES": "Tallies",
    "TIMERS": "Timers",
    "TABLES": "Tables",
    "TABLE_ROWS": "Rows of",
    "TABLE_DEPTH": "A chain of tables",
    "COMMANDS": "Commands that effects",
    "HAZARDS": "Hazards of one combatant",
    "CONDITIONS": "Conditions of one",
    "NOTE_LENGTH": "Characters in a note",
    "NEXT_ROUNDS": "Rounds in one",
    "YEARS": "A duration",
    "ODDS_ROUNDS": "Rounds of `odds`",
    "DICE": "Dice in one roll",
    "DIE_SIDES": "Sides on",
    "METRES": "A fall",
    "NAME_LENGTH": "Characters in a name",
    "LINE_LENGTH": "Characters in a command",
    "NUMBER": "An amount",
    "FILE_BYTES": "A file or",
    "CLOCK": "The clock",
    "TICKS": "Ticks in",
    "WAIT_ENTRIES": "Ticks that change",
    "STEP_DICE": "Dice in one `next`",
    "FORECAST_STATES": "States of",
    "FORECAST_BRANCHES": "Runs of",
    "FORECAST_MOVES": "Moves between",
    "CHANCE_SAMPLES": "Those three",
    "UNDO_STEPS": "Steps of undo",
    "SAVED_UNDO_STEPS": "Steps of undo",
}


@pytest.mark.parametrize("name", [each for each in vars(limits) if each.isupper()])
def test_each_limit_is_stated_in_its_own_row(name):
    table = page("details").partition("## Limits")[2].replace(" MB", ",000,000")
    (row,) = (each for each in table.splitlines() if each.startswith(f"| {LIMIT_ROWS[name]}"))
    assert f"{getattr(limits, name):,}" in re.findall(r"\d[\d,]*\b", row)


def test_the_example_encounter_and_roster_open():
    encounter, roster = examples("file-format")
    Path("a.toml").write_text(encounter)
    assert "Wounds 2/8" in program("show", "a.toml").out
    (folder := paths.data_folder() / "roster").mkdir(parents=True)
    (folder / f"{WRATH}.toml").write_text(roster)
    assert Game("bring party").track("Kael", "wounds") == "2/6"
