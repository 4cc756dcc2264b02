"""Files of format 1, as users have them. Never edit them: every later version must open them."""

import json
import shutil
import tomllib
import zlib
from pathlib import Path

import pytest

from tests.storage.sittings import Sitting
from tests.support import FUR, TESTS, WRATH, Game, reopened
from tracker.core.errors import Refusal
from tracker.storage import opening, paths, toml_file, working_copies
from tracker.storage.format.versions import FORMAT

FROZEN = TESTS / "storage" / "frozen"


def opened(game):
    return reopened(FROZEN / f"{game}.toml")


def document(text):
    """Less its format, and an option that has become the default, which a save leaves out."""
    table = tomllib.loads(text) | {"format": 0}
    options = {
        k: v for k, v in table.pop("options", {}).items() if (k, v) != ("cancer", "one-roll")
    }
    return table | {"options": options}


def installed(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(FROZEN / name, path))


@pytest.mark.parametrize("game", [WRATH, FUR])
def test_every_key_survives_opening_and_saving_and_play_goes_on(game):
    table = opened(game)
    toml_file.save(Path("a.toml"), table.encounter, table.log)
    again, frozen = (each.read_text("utf-8") for each in (Path("a.toml"), FROZEN / f"{game}.toml"))
    assert document(again) == document(frozen)
    table.play("next 5 force; roll rest")
    assert table.state["round"] == 8


def test_wrath_and_glory_keys_keep_their_meaning():
    game = opened(WRATH)
    assert game.names == ["Kael", "Zoë d'Arc", "[boss]", "Ganger 2", "Crew", "Gun", "Rat"]
    assert (game.state["seconds"], game.encounter.wait_left, len(game.log)) == (138, 54, 58)
    assert [game.track("Kael", each) for each in ("shock", "injuries")] == ["2/30", "1/3"]
    assert game.conditions("Kael") == {"hindered", "in cover"}
    assert game.hazards("Kael") == ["cold", "breath", "breath", "fire", "rad"]
    assert (game.hazards("Ganger 2"), game.track("Crew", "members")) == ([], "4/20")


def test_irradiated_fur_keys_keep_their_meaning():
    game = opened(FUR)
    assert game.track("Brock", "stun") == "77/289"
    assert game.conditions("Mallow") == {"cancer", "coughing", "debilitated"}
    assert game.hazards("Mallow") == ["disease", "rest", "cold", "fire", "fall", "hazard"]
    assert game.state["timers"] == [{"label": "Dawn", "seconds": 6 * 3600 - 102}]


def test_the_dice_to_come_never_change():
    game = Game("add Kael t=4", seed=7)
    assert "8d6 (6 4 1 5 1 4 3 5)" in game.play("hit Kael 8d6")


def test_a_working_copy_resumes_with_its_waiting_roll_and_its_undo():
    installed("working-copy.fight", working_copies.path_of("old"))
    sitting = Sitting(opening.resume("old"))
    assert (sitting.fight.notice, len(sitting.log)) == ("", 6)
    assert sitting.waiting == ["Kael: Breath: Toughness 4d6 vs DN 3"]
    sitting.play("roll pass")
    assert (sitting.state["round"], sitting.track("Ilsa", "shock")) == (3, "4/4")
    sitting.play("undo;" * 6)
    assert sitting.names == []


def test_a_roster_brings_the_party_back():
    installed("roster.toml", paths.data_folder() / "roster" / f"{FUR}.toml")
    game = Game("bring Party; bring Walker", FUR)
    assert game.names == ["Mallow", "Brock", "Walker"]
    assert (game.track("Brock", "stun"), game.hazards("Brock")) == ("77/289", ["disease"])
    assert "Unknown" in game.refusal('bring "Hare Courier"')


def test_a_newer_working_copy_or_roster_is_left_alone_with_advice_to_upgrade():
    record = json.dumps({"format": FORMAT + 1}).encode()
    copy = installed("working-copy.fight", working_copies.path_of("new"))
    copy.write_bytes(newer := b"%08x %s\n" % (zlib.crc32(record), record))
    with pytest.raises(Refusal, match="Upgrade"):
        opening.resume("new")
    assert copy.read_bytes() == newer

    installed("roster.toml", paths.data_folder() / "roster" / f"{WRATH}.toml").write_text(
        f"format={FORMAT + 1}"
    )
    assert "Upgrade" in Game("add Rat t=1").refusal("keep Rat")


def test_a_working_copy_of_format_1_says_which_labels_now_have_rules():
    who = {"name": "Rat", "t": 3, "conditions": ["bleeding", "fear"]}
    encounter = json.dumps({"format": 1, "ruleset": WRATH, "seed": 1, "combatants": [who]})
    step = {"step": 0, "order": None, "keep": 0, "add": [], "encounter": encounter}
    records = [json.dumps(each).encode() for each in ({"format": 1, "at": 0}, step)]
    copy = installed("working-copy.fight", working_copies.path_of("old"))
    copy.write_bytes(b"".join(b"%08x %s\n" % (zlib.crc32(each), each) for each in records))
    notice = opening.resume("old").notice
    assert "now the hazard Bleeding" in notice
