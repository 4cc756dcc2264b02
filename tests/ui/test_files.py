import errno
import os
from pathlib import Path

import pytest

from tests.support import FUR, program
from tests.ui.driver import on_screen, playing, running

PREPARED = '# my notes\nruleset = "wrath-and-glory"\n[[combatants]]\nname = "Kael"\nt = 4\n'


def prepared():
    path = Path("ambush.toml").resolve()
    path.write_text(PREPARED)
    return path


@on_screen
async def test_the_first_launch_offers_both_games_the_examples_and_a_file():
    async with running() as gm:
        await gm.sees("New Wrath & Glory", "New Irradiated Fur", "Example: cold march", "Browse")
        await gm.click("New Irradiated Fur")
        await gm.press("The Ford", "<enter>")
        await gm.sees("The Ford · Irradiated Fur")
        await gm.press("<ctrl+q>")
    async with running() as gm:
        assert not gm.in_dialog
        assert (gm.game.encounter.name, gm.game.encounter.ruleset.id) == ("The Ford", FUR)


@on_screen
async def test_save_quit_and_reopen():
    Path("saves").mkdir()
    async with playing("add Kael t=4; breath Kael; title ../Deck 7") as gm:
        await gm.press("<ctrl+n>", "<ctrl+s>")
        await gm.sees("Save as", "deck-7")
        await gm.press("<enter>")
        await gm.sees(f"Saved to saves{os.sep}deck-7.toml", "· saved")
        state = gm.game.state
        await gm.press("<ctrl+q>")
    assert program("show", "saves/deck-7.toml", "--json").json == [state]
    async with running() as gm:
        assert gm.game.state == state
        await gm.press("<ctrl+z>")
        await gm.sees("Round 1", "unsaved")


@on_screen
async def test_waiting_rolls_are_still_waiting_after_a_restart():
    async with playing("add Kael t=4 manual; add Ilsa t=4 manual; breath all") as gm:
        await gm.enter("next", "4")
    async with running() as gm:
        await gm.sees("Kael  Breath passed", "Ilsa  Breath: Toughness 4d6 vs DN 3")
        await gm.enter("3")
        await gm.sees("Round 2")


@on_screen
async def test_play_never_overwrites_a_prepared_file_and_revert_goes_back_to_it():
    path = prepared()
    async with running(path) as gm:
        await gm.enter("3w", "revert")
        assert gm.game.track("Kael", "wounds") == "0/6"
        await gm.press("<ctrl+z>", "<ctrl+s>")
        await gm.sees("is your prepared fight")
        await gm.press("<enter>")
        await gm.enter("recap")
    assert path.read_text() == PREPARED
    assert Path("ambush-played.toml").read_text().startswith("# my notes\n")
    assert "Wounds 3/6" in program("show", "ambush-played.toml").out
    assert "| Kael | Wounds 3/6" in Path("ambush-played.md").read_text("utf-8")


@on_screen
async def test_a_fight_prepared_in_the_app_is_not_overwritten_in_a_later_sitting():
    async with playing("add Kael t=4") as gm:
        await gm.enter("save ./prep", "quit")
    before = Path("prep.toml").read_text()
    async with running() as gm:
        await gm.press("<ctrl+n>", "<ctrl+s>")
        await gm.sees("is your prepared fight")
        await gm.press("<enter>", "<ctrl+n>", "<ctrl+s>")
        assert not gm.in_dialog
    assert Path("prep.toml").read_text() == before
    assert "Round 3" in program("show", "prep-played.toml").out


@on_screen
async def test_saving_over_another_file_asks_first():
    path = prepared()
    async with playing("add Other t=4") as gm:
        await gm.enter("save ./ambush")
        await gm.sees("is another file", "kept as .bak")
        assert path.read_text() == PREPARED
        await gm.press("<enter>")
    assert Path("ambush.toml.bak").read_text() == PREPARED


@on_screen
async def test_open_lists_the_fight_that_was_left_and_browses_folders():
    Path("campaign").mkdir()
    prepared().rename("campaign/ambush.toml")
    async with playing("title First fight") as gm:
        await gm.enter("add Odo t=5")
        await gm.choose("Open")
        await gm.click("Browse for a file")
        await gm.click(f"campaign{os.sep}")
        await gm.click("ambush.toml  file")
        assert gm.game.names == ["Kael"]
        await gm.press("<ctrl+o>", "first", "<enter>")
        assert gm.game.names == ["Odo"]
        await gm.enter("new irradiated fur The Marsh")
        await gm.sees("The Marsh · Irradiated Fur")


@on_screen
async def test_a_bad_file_is_refused_and_play_goes_on():
    Path("bad.toml").write_text(PREPARED.replace("t = 4", "tougness = 4"))
    async with playing("add Odo t=5") as gm:
        await gm.enter("open bad")
        await gm.sees("tougness", "toughness?")
        assert gm.game.names == ["Odo"]


@on_screen
async def test_a_file_changed_under_its_working_copy_loses_neither():
    path = prepared()
    async with running(path) as gm:
        await gm.enter("3w")
    path.write_text(PREPARED.replace("Kael", "Ilsa"))
    async with running(path) as gm:
        await gm.click("Open the changed file")
        assert gm.game.names == ["Ilsa"]
        await gm.press("<ctrl+o>", "unsaved", "<enter>")
        assert gm.game.track("Kael", "wounds") == "3/6"


@on_screen
async def test_a_full_disk_gives_a_lasting_warning_and_play_goes_on(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with playing("add Kael t=4") as gm:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await gm.press("<ctrl+n>", "<ctrl+n>", "<ctrl+q>")
            await gm.sees("Round 3", "Not autosaving: No space left", "isn't on disk")
            assert gm.app.is_running
        await gm.press("<ctrl+n>")
        assert "Not autosaving" not in gm.text
    async with running() as gm:
        await gm.sees("Round 4")


@on_screen
async def test_a_recap_asks_before_it_replaces_ones_notes_but_not_its_own_recap():
    (notes := Path("notes.md")).write_text("my notes")
    async with playing("add Kael t=4") as gm:
        await gm.enter("recap ./notes.md")
        await gm.sees("a file of your own", "notes-2.md")
        await gm.press("<enter>")
        assert notes.read_text() == "my notes" and "Kael" in Path("notes-2.md").read_text("utf-8")
        await gm.enter("recap ./notes.md", "./notes.md")
        await gm.sees("kept as")
        await gm.enter("next", "recap ./notes.md")
        assert not gm.in_dialog and "Round 2" in notes.read_text("utf-8")
    assert [each.read_text() for each in Path().glob("home/**/replaced/*")] == ["my notes"]


@on_screen
async def test_the_gm_s_recap_asks_before_it_replaces_the_players():
    async with playing("add Kael t=4") as gm:
        await gm.enter("recap ./handout players")
        theirs = Path("handout.md").read_bytes()
        await gm.enter("recap ./handout")
        await gm.sees("handout.md is the players' recap")
        assert Path("handout.md").read_bytes() == theirs


@on_screen
async def test_save_as_is_one_form():
    async with playing("add Kael t=4") as gm:
        await gm.choose("Save as")
        await gm.enter("./once")
        assert not gm.in_dialog and Path("once.toml").is_file()


@on_screen
async def test_save_open_and_recap_take_dragged_in_paths_and_folders():
    Path("My Games").mkdir()
    async with playing("add Kael t=4; title The Sump") as gm:
        await gm.enter("save './My Games'", "recap './My Games/Act 1.md'", "new W&G")
        await gm.enter(f"open '{Path('My Games/the-sump.toml').absolute()}'")
        assert gm.game.names == ["Kael"]
    assert sorted(each.name for each in Path("My Games").iterdir()) == ["Act 1.md", "the-sump.toml"]


@on_screen
async def test_the_players_recap_can_be_typed_or_chosen_on_the_form():
    async with playing("add Kael t=4 pc; add Lurker t=5 hidden; title Sump") as gm:
        await gm.enter("recap ./gm", "recap ./after players", "recap --players ./before")
        await gm.enter("recap players")
        await gm.sees("the players' recap", "sump-players.md")
        await gm.press("<f9>", "recap", "<enter>", "./form", "<tab>", "<right>")
        await gm.sees("› recap ./form players")
        await gm.press("<enter>")
    written = {each.stem: each.read_text("utf-8") for each in Path().rglob("*.md")}
    assert {name for name, text in written.items() if "Lurker" in text} == {"gm"}
    assert set(written) == {"gm", "after", "before", "sump-players", "form"}


@pytest.mark.parametrize("pasted", [False, True])
@on_screen
async def test_commands_work_from_the_first_dialog_that_a_newcomer_sees(pasted):
    lines = ["new irradiated-fur Pump House", "add Mallow h=d8 pc"]
    async with running() as gm:
        await gm.sees("Start or open")
        await (gm.paste("\n".join(lines)) if pasted else gm.enter(*lines))
        await gm.sees("Mallow")
        assert (gm.fight.encounter.name, gm.game.names) == ("Pump House", ["Mallow"])
