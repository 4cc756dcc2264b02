"""What a GM who hasn't read the manual meets at 80 by 24."""

import pytest

from tests.support import FUR, WRATH
from tests.ui.driver import on_screen, playing, running

KAEL = "add Kael t=4 pc"
CROWDED = f"{KAEL}; arm Kael Axe damage=5; enter Kael @gallery; heat Kael dn=1; ignite Kael"


@pytest.mark.parametrize(
    ("ruleset", "setup", "shown"),
    [
        (WRATH, f"{CROWDED}; cond Kael +unconscious; breath Kael", "dead in 4"),
        (FUR, "add Kael h=d8 pc; cond Kael +comatose; cond Kael +cancer for=3", "dead in 3"),
        (FUR, "add Kael h=d8 pc; cond Kael +cancer for=30d", "dead in 30d"),
    ],
)
@on_screen
async def test_a_death_countdown_always_shows_in_its_row(ruleset, setup, shown):
    async with playing(setup, ruleset) as gm:
        assert shown in gm.row("▸·")


@on_screen
async def test_the_risk_has_a_column_only_while_there_is_one():
    async with playing(f"{KAEL}; heat Kael dn=1 in=2h") as gm:
        await gm.sees_the_odds()
        assert "In 5 rounds" not in gm.text
        await gm.enter("ignite Kael")
        await gm.sees("In 5 rounds", "odds: if nobody acts")


@on_screen
async def test_zones_leave_the_log_its_room():
    async with running(example="flooded-reactor-deck") as gm:
        await gm.sees("@stair Breath")
        assert gm.app.main.log_pane.size.height >= 10


@on_screen
async def test_the_detail_pane_has_the_main_stats_and_those_that_were_given():
    async with playing("add Kael t=4 stealth=6 pc; ignite Kael", size=(200, 50)) as gm:
        await gm.sees("Stealth", "Defence", "1d3 Mortal Wounds at the start of each Round")
        assert "Threat" not in gm.text and "Survival" not in gm.text


@on_screen
async def test_a_form_marks_what_is_required_and_suggests_a_dn():
    async with playing(setup := f"{KAEL}; rad Kael dn=7") as gm:
        await gm.press("<f4>", "<right>")
        await gm.sees("Exposure to fire", "dn * 3", "› fire Kael dn=3")
        await gm.press("<right>", "<right>")
        await gm.sees("› rad Kael dn=7")  # that of the one that is running
        await gm.press("<tab>", "<tab>", "4", "<enter>")
        assert gm.has_played(f"{setup}; rad Kael dn=4")


@on_screen
async def test_the_attack_form_has_the_modifiers_of_the_chosen_weapon():
    arms = "arm Kael Axe damage=5; arm Kael Gun damage=7 ranged"
    async with playing(f"{KAEL}; add Ogre t=4; {arms}; go") as gm:
        await gm.press("<ctrl+a>")
        await gm.click("charge")
        await gm.sees("› attack Ogre charge")
        assert " aim " not in gm.text
        await gm.click("Gun:")
        await gm.sees(" aim ", "› attack Ogre Gun")
        assert "▌ charge" not in gm.text and "Gun charge" not in gm.text


@on_screen
async def test_more_lists_first_what_this_fight_has_used_most():
    async with playing(KAEL) as gm:
        await gm.enter("note a", "title B", "title C")
        await gm.press("<f9>")
        order = [gm.text.index(f"  {each} ") for each in ("title", "note", "heal")]
        assert order == sorted(order)


@on_screen
async def test_news_is_told_once():
    async with playing(KAEL) as gm:
        await gm.enter("ignite Kael")
        assert gm.row("Kael is On Fire").count("On Fire") == 1
