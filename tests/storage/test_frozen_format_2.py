"""Files of format 2, as users have them. Never edit them: every later version must open them."""

from pathlib import Path

import pytest
from textual.app import App

from tests.storage.sittings import Sitting
from tests.storage.test_frozen import FROZEN, document, installed
from tests.support import FUR, WRATH, Game, reopened
from tracker.storage import backups, opening, paths, toml_file, working_copies
from tracker.ui import themes
from tracker.web import records


def opened(game):
    return reopened(FROZEN / "format-2" / f"{game}.toml")


@pytest.mark.parametrize(
    ("game", "track", "after"),
    [(WRATH, "shock", ["0/30", "11/30", "4/4", None]), (FUR, "stun", ["23/200", "7/200"])],
)
def test_every_key_survives_and_play_goes_on_with_the_same_dice(game, track, after):
    table = opened(game)
    toml_file.save(Path("a.toml"), table.encounter, table.log)
    files = Path("a.toml"), FROZEN / "format-2" / f"{game}.toml"
    again, frozen = (document(each.read_text("utf-8")) for each in files)
    assert again == frozen
    table.play("next; hit all 3d6s")
    assert [table.track(name, track) for name in table.names] == after


def test_turns_pools_zones_and_weapons_keep_their_meaning():
    game = opened(WRATH)
    assert (game.state["turn"], game.state["pools"]) == ("Brute", {"glory": 5, "ruin": 2})
    assert (game["Kael"]["pools"], game["Kael"]["zone"]) == ({"wrath": 1}, "Pump room")
    assert [each["secret"] for each in game["Ilsa"]["hazards"]] == [False, True, False]
    assert "Pistol at Brute" in game.play("attack Brute by=Kael")
    assert "Radiation" in game.play("go")  # Ilsa's turn, and her held tick
    assert "pinned" in game.conditions("Ilsa")
    game.play("go Brute; go")
    assert "pinned" not in game.conditions("Ilsa")


def test_a_working_copy_resumes_in_the_middle_of_a_rewrite():
    installed("format-2/working-copy.fight", working_copies.path_of("old"))
    sitting = Sitting(opening.resume("old"))
    assert [each.who.name for each in sitting.session.waiting] == ["Kael"]
    sitting.play("roll 3")
    assert (sitting.track("Kael", "wounds"), sitting.hazards("Kael")) == ("5/30", ["breath"])
    sitting.play("drop 6")
    assert sitting.track("Kael", "wounds") == "3/30"


def test_a_roster_brings_the_party_back_with_their_weapons_and_pools():
    installed("format-2/roster.toml", paths.data_folder() / "roster" / f"{WRATH}.toml")
    game = Game("bring party")
    assert game.state["pools"] == {"glory": 3, "ruin": 2}
    assert [each["damage"] for each in game["Kael"]["weapons"]] == ["s+4", 7]


def holds(ours, frozen):
    """Whether all that the frozen document says is still there. Later formats may say more."""
    if isinstance(frozen, dict):
        return all(key in ours and holds(ours[key], each) for key, each in frozen.items())
    if isinstance(frozen, list):
        return len(ours) == len(frozen) and all(map(holds, ours, frozen))
    return ours == frozen


@pytest.mark.parametrize("game", [WRATH, FUR])
def test_a_fight_with_hazards_of_every_family_opens_whole(game):
    table = opened(f"{game}-played")
    toml_file.save(Path("a.toml"), table.encounter, table.log)
    files = Path("a.toml"), FROZEN / "format-2" / f"{game}-played.toml"
    assert holds(*(document(each.read_text("utf-8")) for each in files))
    before = table.state["round"]
    table.play("option dice=auto; set all manual=no; next 12 force")
    assert table.state["round"] == before + 12


@pytest.mark.parametrize(
    ("game", "steps", "who", "undone"), [(WRATH, 39, "Kael", "breath"), (FUR, 27, "Brock", "hit")]
)
def test_a_long_working_copy_keeps_its_steps_its_rewrite_and_its_waiting_roll(
    game, steps, who, undone
):
    installed(f"format-2/{game}-played.fight", working_copies.path_of("old"))
    sitting, saved = Sitting(opening.resume("old")), opened(f"{game}-played")
    history = sitting.fight.history
    assert (sitting.fight.notice, len(history.steps)) == ("", steps)
    assert (sitting.encounter, sitting.log) == (saved.encounter, saved.log)
    assert history.steps[-1].order.text.startswith(undone)
    assert any(each.order.replays for each in history.steps[1:])
    assert [each.who.name for each in sitting.session.waiting] == [who]
    sitting.play("roll 4")
    sitting = sitting.relaunched()
    sitting.play("undo;" * (steps - 1))
    assert (sitting.names, sitting.waiting) == ([], [])


def test_a_roster_keeps_its_groups_diseases_and_what_was_forgotten():
    installed("format-2/irradiated-fur-roster.toml", paths.data_folder() / "roster" / f"{FUR}.toml")
    game = Game("bring party; bring foes", FUR)
    assert game.names == ["Mallow", "Brock", "Walker"]
    assert (game.track("Brock", "stun"), game.hazards("Brock")) == ("62/300", ["disease"])
    assert game["Mallow"]["hazards"][0]["secret"] and game["Walker"]["hidden"]
    assert "Unknown" in game.refusal('bring "Hare Courier"')


def test_the_marks_on_a_written_file_still_tell_it_and_its_backup_from_the_gms_own():
    path = installed("format-2/recap.md", Path("recap.md").absolute())
    installed("format-2/recap.md.earlier", Path("recap.md.bak").absolute())
    assert backups.is_foreign(path)
    installed("format-2/recap.written", paths.state_folder() / "written" / paths.fingerprint(path))
    assert not backups.is_foreign(path)
    assert backups.replace(path, b"new") == []


def test_a_shared_fight_keeps_its_link_and_its_seats():
    installed("format-2/shared.json", paths.state_folder() / "shared" / "old.json")
    record = records.recall("old")
    assert (str(record.host), record.port, record.token) == ("127.0.0.1", 40123, "A" * 22)
    assert record.seats == {"B" * 22: "Kael"}


def test_the_chosen_theme_is_still_chosen(monkeypatch):
    monkeypatch.delenv("TEXTUAL_THEME", raising=False)
    installed("format-2/theme", paths.data_folder() / "theme")
    themes.install(app := App())
    assert app.theme == "light"
