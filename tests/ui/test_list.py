"""The list: what a row says, how the panes share the room, folds, and selecting several."""

import re

import pytest

from tests.support import FUR
from tests.ui.driver import on_screen, playing
from tracker.odds.forecast import Odds
from tracker.ui.odds_display import risk
from tracker.ui.panels.names import together
from tracker.ui.widgets import spans

TWELVE = "add Kael t=9 pc note=Keyholder; add Ilsa t=9 pc; add Cultist x10 t=9"
GANG = "add Kael t=4 pc; add Rat x4 t=3; add Ogre t=6"


def selected(gm):
    return [each.name for each in gm.app.main.rows.selection.combatants]


@pytest.mark.parametrize("who", ["all", "scene"])
@on_screen
async def test_twelve_under_five_hazards_fit_80_by_24_with_a_story_and_five_lines_of_log(who):
    hazards = ("breath {}", "rad {} dn=1", "fire {} dn=1", "heat {} dn=1", "cold {} dn=1")
    setup = "; ".join([TWELVE, *(each.format(who) for each in hazards), "timer Pumps 8", "next"])
    async with playing(setup) as gm:
        for name in gm.game.names:
            row = gm.row(f"{name} ")
            assert re.search(
                f" {gm.game.track(name, 'wounds')} .* {gm.game.track(name, 'shock')} ", row
            )
        await gm.sees("Breath, air for 17", "Radiation DN 1", "Fire DN 1", "Heat DN 1", "Cold DN 1")
        await gm.sees("Keyholder", "7: Pumps")
        assert gm.app.main.log_pane.size.height >= 5
        assert [n for n, line in enumerate(gm.lines) if "F9" in line or "^N" in line] == [23]


@on_screen
async def test_a_row_has_the_gravest_marks_first_and_counts_the_rest():
    setup = "add Kael t=9 pc; heat Kael dn=1; cold Kael dn=1; cond Kael +hindered=2 +prone"
    async with playing(f"{setup}; ignite Kael; cond Kael +unconscious") as gm:
        shown = re.search(r"UNCONSCIOUS(.*) …(\d)", gm.row("▸"))
        assert shown[1].count("·") + int(shown[2]) == 5
        assert "On Fire".startswith(shown[1][3:10])


@pytest.mark.parametrize("size", [(60, 24), (80, 24), (200, 50)])
@on_screen
async def test_tracks_say_that_they_count_what_is_taken(size):
    async with playing("add Brock h=d10; hit Brock 9s", FUR, size) as gm:
        assert "taken" in gm.row("Stun")


@on_screen
async def test_a_mob_shows_who_is_left():
    async with playing("add Horde t=3 mob=10; hit Horde 3m") as gm:
        assert "7 of 10 left" in gm.row("▸")


@on_screen
async def test_from_120_columns_the_log_is_as_tall_as_the_rest_together():
    async with playing("add Rat x60 t=3", size=(120, 30)) as gm:
        main = gm.app.main
        assert main.log_pane.outer_size.height == main.body.size.height == 25
        assert main.detail.size.height == 3  # the list scrolls, so the rest is the list's
        await gm.enter("remove r3-60")
        assert main.rows.size.height == 3


@on_screen
async def test_the_dead_fold_into_a_line_that_a_click_opens():
    async with playing(f"{GANG}; cond r1-3 +dead") as gm:
        await gm.sees("3 dead: Rat 1–3")
        assert not re.search(r"Rat 2 .* DEAD", gm.text)
        await gm.click("3 dead: Rat 1–3 ▹", 16)
        assert re.search(r"Rat 2 .* DEAD", gm.text)


@on_screen
async def test_someone_who_dies_while_selected_stays_in_sight_and_selected():
    async with playing(GANG) as gm:
        await gm.press("<down>")
        await gm.enter("9w")
        assert re.search("Rat 1 .* DEAD", gm.row("▸"))
        await gm.press("<down>")
        assert "Rat 2" in gm.row("▸")
        await gm.sees("1 dead: Rat 1")


@on_screen
async def test_a_numbered_group_folds_by_key_or_click_and_is_then_selected_whole():
    async with playing(f"{GANG}; ignite r1,r2; hit r3 1w") as gm:
        await gm.press("<down>", "<down>", "<left>")
        assert re.search("Rat ×4 .* 4 up, 1 hurt .* On Fire ×2", gm.row("▸"))
        assert selected(gm) == ["Rat 1", "Rat 2", "Rat 3", "Rat 4"]
        await gm.press("<down>")
        assert selected(gm) == ["Ogre"]
        await gm.press("<up>", "<right>")
        await gm.click("Rat 1 ▿", 6)
        await gm.click("Rat ×4 ▹", 7)
        assert "×4" not in gm.text


@on_screen
async def test_arrows_still_move_within_a_typed_line():
    async with playing(GANG) as gm:
        await gm.press("<down>", "note ac", "<left>", "b", "<right>", "d", "<enter>")
        assert list(gm.game.log)[-1].text == "abcd"
        assert "×4" not in gm.text


@on_screen
async def test_several_rows_by_clicks():
    async with playing(GANG) as gm:
        await gm.click_row("Rat 2")
        await gm.click_row("Rat 4", holding="shift")
        await gm.click_row("Kael", holding="ctrl")
        await gm.click_row("Rat 3", holding="ctrl")
        assert selected(gm) == ["Kael", "Rat 2", "Rat 4"]
        await gm.click(" · Ogre ", first=True)  # the margin needs no key held down
        await gm.click("Damage F6")
        await gm.sees('› hit Kael,"Rat 2","Rat 4",Ogre')
        await gm.press("<escape>")
        await gm.click_row("Rat 1")
        assert selected(gm) == ["Rat 1"]


@on_screen
async def test_several_rows_by_keys():
    async with playing(GANG) as gm:
        await gm.press("<down>", "<shift+down>", "<shift+down>", "<shift+up>")
        assert selected(gm) == ["Rat 1", "Rat 2"]
        await gm.press("<down>")
        assert selected(gm) == ["Rat 3"]
        await gm.press("<ctrl+@>", "<down>", "<down>")
        assert selected(gm) == ["Rat 3", "Ogre"]
        await gm.press("<escape>")
        assert selected(gm) == ["Ogre"]


@on_screen
async def test_adding_someone_leaves_the_selection_where_it_is():
    async with playing(GANG) as gm:
        await gm.press("<down>")
        await gm.enter("add Ilsa t=3")
        assert selected(gm) == ["Rat 1"]


@pytest.mark.parametrize(
    ("down", "text", "red"),
    [
        ([0, 0, 0, 0.2, 0.9], "down  90%", False),
        ([0.6, 1, 1, 1, 1], "down 100%", True),
        ([0] * 5 + [0.7], None, False),
    ],
)
def test_every_row_s_risk_has_one_horizon_and_is_red_only_when_it_is_close(down, text, red):
    figure = risk(Odds(tuple(down), (0,) * len(down)))
    assert (figure and figure.text) == text
    assert bool(figure and figure.style == spans.BAD) == red


def test_numbered_names_run_together():
    names = ["Kael", "Rat 1", "Rat 2", "Rat 3", "Rat 5", "Rat 6", "Rat", "Ogre 2"]
    assert together(names) == "Kael, Rat 1–3, 5, 6, Rat, Ogre 2"
    assert together(names, most=2) == "Kael, Rat 1–3 and 4 more"
