"""Building a set piece by form, and the strip of what is coming."""

import pytest

from tests.support import Game
from tests.ui.driver import on_screen, playing
from tracker.odds.forecast import Odds
from tracker.ui import odds_display
from tracker.ui.panels.strip import Strip
from tracker.ui.widgets import spans


@on_screen
async def test_the_hazard_form_shows_and_sets_the_timer_that_makes_it_worse():
    async with playing("add Vex t=9 pc manual") as gm:
        await gm.press("<f4>")
        await gm.click("Radiation")
        await gm.click("worse every")
        await gm.press("2")
        await gm.sees('timer "Radiation Vex worsens" 2 repeat then="rad Vex dn=+1"')
        await gm.press("<enter>")
        await gm.enter("roll pass")
        await gm.sees("2: Radiation DN 6 Vex")


@on_screen
async def test_a_timers_commands_are_built_by_form_and_a_click_moves_it():
    async with playing("add Vex t=4 pc") as gm:
        await gm.press("<f4>", "<ctrl+r>")
        await gm.press("Bomb", "<tab>", "3", "<ctrl+e>")
        await gm.press("enter", "<enter>")
        await gm.press("hold", "<enter>")
        await gm.sees('then="enter Vex @hold"')
        await gm.press("<enter>")
        await gm.click("3: Bomb")
        await gm.press("<tab>", "+2", "<enter>")
        await gm.sees("5: Bomb")
        assert gm.app.main.rows.encounter.timers[0].then == "enter Vex @hold"


@pytest.mark.parametrize("most", [None, 1, 2, 3])
def test_the_strip_keeps_every_zone_and_what_is_due_next_round(most):
    zones = ["bridge", "hold", "core", "galley"]
    lines = [f"rad @{each} dn=5 for=9; fire @{each} dn=3" for each in zones]
    lines += [f'timer "Far off thing {n}" {n + 4}' for n in range(6)]
    strip = Strip(Game("; ".join([*lines, "breath scene", "timer Bomb 1"])).encounter, print)
    shown = strip.lines(80, most)
    text = "".join(each.text for line in shown for each in line)
    assert len(shown) <= (most or 4)
    assert max(map(spans.width_of, shown)) <= 80
    assert [each for each in ("1: Bomb", *(f"@{z}" for z in zones)) if each not in text] == []


@pytest.mark.parametrize("most", [None, 1, 3])
def test_the_strip_can_be_drawn_at_any_width(most):
    strip = Strip(Game("cold scene dn=2; breath @core; timer Bomb 1").encounter, print)
    assert all(strip.lines(width, most) for width in range(30))


def test_exact_odds_have_no_line_about_samples():
    lines = odds_display.odds_table({"Vex": Odds((0.5,), (0.0,)), "Rat": None}, 1)
    assert [each.text.split()[-1] for each in lines] == ["R2", "50%", "0%", "possibilities"]


def test_sampled_odds_say_so_and_are_never_certain():
    odds = Odds((1.0,) * 5, (0.0,) * 5, samples=200)
    assert odds_display.risk(odds).text == "down ~99%"
    assert "200 sampled" in odds_display.odds_table({"Vex": odds}, 1)[-1].text
