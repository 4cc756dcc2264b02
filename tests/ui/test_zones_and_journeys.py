import re

from tests.support import FUR
from tests.ui.driver import on_screen, playing

REACTOR = "add Kael t=4 pc; add Ilsa t=3 pc; add Odo t=5 pc; rad @core dn=5; enter Odo @gallery"
NIGHT = "add Pip h=d8 stun=900 pc; cold Pip freezing every=1h"


@on_screen
async def test_the_list_shows_the_zones_and_who_is_in_which():
    async with playing(REACTOR) as gm:
        await gm.sees("@core Radiation DN 5")
        assert "@gallery" in gm.row("Odo pc")
        assert "@" not in gm.row("Ilsa pc")


@on_screen
async def test_a_click_on_a_zone_moves_the_selected_rows_there_and_gives_the_risk_first():
    async with playing(REACTOR) as gm:
        await gm.click_row("Ilsa", holding="ctrl")
        await gm.click("@core", first=True)
        await gm.sees("› enter Kael,Ilsa @core", "Kael passes 11%, down ")
        await gm.click("OK")
        assert gm.has_played(f"{REACTOR}; enter Kael,Ilsa @core")
        await gm.choose("Enter a zone")
        await gm.click("Leave their zone")
        assert [gm.game[name]["zone"] for name in gm.game.names] == [None, None, "gallery"]


@on_screen
async def test_a_zone_gets_and_loses_a_hazard_by_mouse():
    async with playing(REACTOR) as gm:
        await gm.choose("Hazard")
        await gm.click(" who ", 1)
        await gm.click(" @gallery ", 1)
        await gm.sees("› breath @gallery")
        await gm.click("OK")
        assert gm.game.hazards("Odo") == ["breath"]
        await gm.choose("End")
        await gm.click("@gallery  Breath")
        assert gm.game.hazards("Odo") == []


@on_screen
async def test_a_wait_shows_its_summary_and_opens_to_its_rolls():
    async with playing(NIGHT, FUR, (100, 40)) as gm:
        await gm.press("wait 8h")
        await gm.sees("Pip: ", "Stun")
        await gm.press("<enter>")
        await gm.sees("Cold: 8 times", "8 rolls that mattered")
        assert "3h 00m  Pip" not in gm.text
        await gm.click("8 rolls that mattered")
        await gm.sees("3h 00m  Pip")


@on_screen
async def test_the_hazard_form_suggests_every_only_in_narrative_time():
    async with playing("add Pip h=d8", FUR) as gm:
        await gm.press("<f4>", "<right>")
        assert "narrative" not in gm.text
        await gm.press("<escape>", "wait 1h", "<enter>", "<f4>")
        assert "narrative" not in gm.text  # Breath has no every=
        await gm.press("<right>")
        await gm.sees("narrative: every=")


@on_screen
async def test_the_sheet_says_how_many_rolls_are_to_come_and_offers_rest():
    async with playing(
        "add Kael t=9 shock=900 wounds=900 pc manual; cold Kael dn=1 every=10m"
    ) as gm:
        await gm.enter("wait 2h")
        await gm.sees("about 11 more to come")
        await gm.click("rest rolls them")
        assert gm.game.encounter.seconds == 7200


@on_screen
async def test_resting_takes_one_word_of_a_row():
    async with playing("add Pip h=d8; hit Pip 9s; rest Pip for=8h", FUR) as gm:
        assert re.search(r"d8 +resting {2}", gm.row("▸"))


@on_screen
async def test_a_lowered_maximum_has_the_original_beside_it():
    async with playing("add Pip h=d8 wounds=10; set Pip wounds-lost=3", FUR, (140, 40)) as gm:
        assert "0/7 (10)" in gm.row("▸")
        await gm.sees("lowered from 10 to 7")


@on_screen
async def test_dice_diseases_and_presets_are_offered_with_their_numbers():
    async with playing("add Pip h=d8", FUR) as gm:
        await gm.press("<f2>", "Brock")
        await gm.click(" d10   d12 ", 1)
        await gm.sees("› add Brock health=d10")
        await gm.press("<escape>", "<f4>")
        await gm.click("Fire")
        await gm.sees("match 1d4")
        await gm.click("Disease")
        await gm.sees("cold 1d6 stun every 1d4 days", "pneumonia")
