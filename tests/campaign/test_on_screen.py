"""Begin, Finish and drafts in the real app, and on the players' screen."""

from pathlib import Path

from tests.ui.driver import on_screen, playing
from tracker.storage import paths, toml_file

PARTY = "add Kael t=4 pc; add Ilsa t=3 pc; arm pcs Club damage=9"


@on_screen
async def test_a_key_begins_a_listed_fight_and_a_key_finishes_it(sump):
    Path("broken.toml").write_text("= [")
    async with playing(f"{PARTY}; clock 14:30") as gm:
        await gm.press("<f9>", "begin a fight", "<enter>")
        await gm.sees("With the list as it is")
        await gm.press("<escape>", "<ctrl+b>")
        await gm.sees("Lurker, Heat, @pit and 1 timer", "can't be read")
        await gm.press("sump", "<enter>")
        await gm.sees("The Sump", "Round 1", "Finish…")
        assert "14:30" not in gm.lines[0]
        await gm.press("<ctrl+e>")
        await gm.sees("Goes: Lurker", "Stays: Kael and Ilsa")
        await gm.press("<enter>")
        await gm.sees("The Sump is over", "Begin…")
        assert "Day 1, 14:30" in gm.lines[0] and gm.game.names == ["Kael", "Ilsa"]


@on_screen
async def test_a_draft_borrows_the_party_and_one_key_saves_it_and_goes_back():
    async with playing(PARTY) as gm:
        await gm.enter("prepare nest", "add Rat x2 t=1", "rad scene dn=2")
        assert " Draft " in gm.lines[0] and gm.fight.withheld
        await gm.enter("rehearse fights=20")
        await gm.sees("Rehearsal", "Kael", "Ilsa")
        await gm.press("<escape>")
        await gm.sees("Back to the campaign")
        await gm.press(",")
        assert gm.game.names == ["Kael", "Ilsa"] and not gm.fight.withheld
        assert toml_file.load(paths.save_path("nest")).encounter.options.draft
        await gm.enter("begin nest")
        assert gm.game.names[2:] == ["Rat 1", "Rat 2"] and gm.game.hazards("Kael") == ["rad"]


@on_screen
async def test_a_gm_with_one_fight_sees_nothing_of_this():
    async with playing("add Kael t=4 pc; rad scene dn=1; next") as gm:
        assert not any(each in gm.text for each in ("Begin", "Finish", "Day 1", "Draft"))
