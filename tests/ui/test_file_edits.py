"""A fight's file, edited beside the running app."""

from pathlib import Path

from tests.storage.sittings import Sitting
from tests.ui.driver import on_screen, running

KAEL = 'ruleset = "wrath-and-glory"\n[[combatants]]\nname = "Kael"\nt = 4\nwounds = 20\n'
OGRE = '[[combatants]]\nname = "Ogre"\nt = 6\n'


def written(text):
    Path("a.toml").write_text(text)
    return "a.toml"


@on_screen
async def test_without_unsaved_play_an_edit_is_reloaded_as_a_step_of_undo():
    async with running(written(KAEL)) as gm:
        written(KAEL + OGRE)
        await gm.sees("Ogre", "Reloaded a.toml")
        await gm.enter("undo")
        assert gm.game.names == ["Kael"]


@on_screen
async def test_with_play_merge_is_offered_until_it_is_done_and_asks_about_each_clash():
    async with running(written(KAEL)) as gm:
        await gm.enter("set Kael t=7 wounds=30", "hit Kael 3w")
        written(KAEL.replace("4", "5").replace("20", "25") + OGRE)
        await gm.click("Merge it")
        await gm.sees("Merge: 1 of 2", "Kael: toughness")
        await gm.press("<enter>")
        await gm.sees("Merge: 2 of 2", "Kael: wounds")
        await gm.press("<down>", "<enter>")
        await gm.sees("Merged", "Ogre")
        assert (gm.game["Kael"]["stats"]["toughness"], gm.game.track("Kael", "wounds")) == (
            5,
            "3/30",
        )
        assert "Merge it" not in gm.text
        await gm.enter("undo")
        await gm.sees("Merge it")


@on_screen
async def test_a_faulty_edit_changes_nothing_and_is_taken_in_once_mended():
    async with running(written(KAEL)) as gm:
        written(KAEL + "wonds = 3\n" + OGRE + "pc = 7")
        await gm.sees("line 6", "1 more")
        await gm.enter("merge")
        await gm.sees("a.toml has 2 faults", "line 10")
        assert gm.game.names == ["Kael"]
        written(KAEL + OGRE)
        await gm.sees("Ogre is added")
        assert not gm.in_dialog


@on_screen
async def test_the_app_stays_open_on_a_bad_file_and_opens_it_once_it_is_mended():
    async with running(written(KAEL + "wonds = 3\n" + OGRE + "pc = 7")) as gm:
        await gm.sees("a.toml has 2 faults", "line 6", "line 10")
        written(KAEL + OGRE + "pc = 7\nsize = 'big'\nt = 1")
        await gm.sees("line 11")
        written(KAEL + OGRE)
        await gm.sees("0/20")
        assert (gm.in_dialog, gm.fight.origin.file.name) == (False, "a.toml")


@on_screen
async def test_a_file_that_was_edited_between_sittings_can_be_merged_on_opening():
    Sitting.on(written(KAEL), "hit Kael 3w").fight.close()
    async with running(written(KAEL + OGRE)) as gm:
        await gm.enter("merge")
        await gm.sees("Merged", "Ogre", "3/20")


@on_screen
async def test_the_menu_finds_reload():
    async with running(written(KAEL)) as gm:
        await gm.enter("hit Kael 3w")
        await gm.press("<f9>", "reload the")
        await gm.press("<enter>")
        await gm.sees("Back to the saved file")
