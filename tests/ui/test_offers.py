"""The line of offers, the buttons under it, and the question about the sixes."""

import pytest

from tests.support import FUR, WRATH
from tests.ui.driver import PATIENCE, on_screen, playing

KAEL = "add Kael t=4 wounds=20 pc; add Ilsa t=3 wounds=20 pc"
BROCK = "add Brock h=d8 pc"
DUEL = "add Kael t=4 ws=8 pc manual; add Ogre t=4 wounds=30; arm Kael Axe damage=9 ed=1; go"


@pytest.mark.parametrize(
    ("ruleset", "setup", "label", "command"),
    [
        (WRATH, f"{KAEL}; ignite Kael", "Douse Kael", "douse Kael"),
        (WRATH, f"{KAEL}; breath scene", "Rescue Kael", "end Kael breath"),
        (WRATH, f"{KAEL}; breath @pit; enter Kael @pit", "Rescue Kael", "end Kael breath"),
        (WRATH, f"{KAEL}; bleed Kael", "Staunch Kael", "staunch Kael"),
        (WRATH, f"{KAEL}; cond Kael +unconscious", "Wake Kael", "wake Kael"),
        (FUR, f"{BROCK}; breath Brock", "Rescue Brock", "end Brock breath"),
        (FUR, f"{BROCK}; fire Brock match", "Douse Brock", "end Brock fire"),
        (FUR, f"{BROCK}; cond Brock +unconscious", "Wake Brock", "wake Brock"),
    ],
)
@on_screen
async def test_one_key_takes_the_offer_for_the_selected_row(ruleset, setup, label, command):
    async with playing(setup, ruleset) as gm:
        await gm.sees(f",  {label}")
        await gm.press(",")
        assert gm.has_played(f"{setup}; {command}", ruleset)
        if command.startswith(("end", "cond", "heal")):
            assert label not in gm.lines[-2]


@on_screen
async def test_an_offer_follows_the_selection_and_any_other_key_carries_on():
    async with playing(setup := f"{KAEL}; ignite all") as gm:
        await gm.enter("note a, b. c/d")
        await gm.press(".")  # there is no second offer
        assert gm.app.main.line.value == "."
        await gm.press("<escape>", "<shift+down>")
        await gm.click("Douse Kael, Ilsa")
        assert gm.has_played(f"{setup}; note a, b. c/d; douse Kael,Ilsa")


@on_screen
async def test_rad_poison_is_offered_as_a_form_when_an_exposure_ends():
    async with playing(setup := f"{KAEL}; rad Kael dn=1") as gm:
        assert "Rad poison" not in gm.text
        await gm.enter("end Kael rad")
        await gm.sees("Rad poison Kael…")
        await gm.press(",")
        await gm.press("<right>", "<enter>")
        assert gm.has_played(f"{setup}; end Kael rad; radpoison Kael light")
        assert "Rad poison Kael…" not in gm.text


@on_screen
async def test_the_form_of_an_offer_starts_with_its_keys():
    setup = f'{KAEL}; set Kael name="Old, ""Red"" Kael"; bleed Old; go Ilsa'
    async with playing(setup) as gm:
        await gm.press("<up>")
        await gm.click("First aid")
        await gm.press("<enter>")
        assert gm.has_played(f"{setup}; treat Old cond=bleeding")


@on_screen
async def test_another_is_offered_the_turn_that_the_game_has_just_given():
    async with playing(KAEL) as gm:
        await gm.press("<ctrl+t>")
        await gm.sees(",  Instead: Ilsa")
        await gm.press(",")
        assert (gm.game.state["turn"], gm.game["Kael"]["acted"]) == ("Ilsa", False)


@pytest.mark.parametrize("width", [80, 100, 140])
@on_screen
async def test_the_buttons_stay_where_they_are(width):
    async with playing(size=(width, 24)) as gm:
        bar = gm.lines[-1]
        assert all(each in bar for each in ("Next round", "Add", "Hazard", "Undo", "Save", "F9"))
        for line in ("add Hero x7 t=4 wounds=50 pc manual", "rad pcs dn=7", "rest"):
            await gm.press(line)
            assert gm.lines[-1] == bar
            await gm.press("<enter>")
            assert gm.lines[-1] == bar
        await gm.sees("Hero 1 , Reroll", "more Tab")


@pytest.mark.parametrize("keys", [["2"], ["2", "<enter>"], ["9", "<right>", "<right>", "<enter>"]])
@on_screen
async def test_a_called_result_asks_for_its_sixes(keys, monkeypatch):
    monkeypatch.setattr("tracker.ui.actions._HABIT", PATIENCE)
    async with playing(DUEL) as gm:
        await gm.enter("attack Ogre", "7")
        await gm.sees("Kael rolled 7", "Sixes?")
        await gm.press(*keys)
        assert gm.game.waiting and not gm.in_dialog
        await gm.enter("rest")
        assert gm.has_played(f"{DUEL}; attack Ogre; roll 7x2; roll rest")


@on_screen
async def test_a_fix_asks_too_but_a_miss_or_a_whole_answer_does_not():
    async with playing(DUEL) as gm:
        await gm.enter("attack Ogre", "1")
        assert not gm.in_dialog
        await gm.enter("fix Kael 7 roll=1")
        await gm.sees("› fix Kael 7x0 roll=1")
        await gm.press("<escape>")
        assert gm.has_played(f"{DUEL}; attack Ogre; roll 1")
        await gm.enter("fix Kael 7x1")
        assert not gm.in_dialog


@on_screen
async def test_all_that_follows_an_attack_has_a_key_at_80_columns():
    async with playing(f"{DUEL}; option dice=all; glory 2; ruin 1", size=(80, 24)) as gm:
        await gm.enter("attack Ogre", "7x2!", "0", "31")
        await gm.sees("Kael , Reroll . +1 die / Shift ; +1 dmg = +Crit Ogre [ Det (1 Ruin)")
        await gm.press(";")
        assert gm.game.state["pools"]["glory"] == 2  # 1 came with the Critical
        await gm.press("[")
        assert "Determination" in gm.game.waiting[0]
