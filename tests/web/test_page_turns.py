"""Whole rounds in a real browser, on small phones and on the table's screen."""

import asyncio
import os

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.support import FIFTH, FUR, WRATH
from tests.ui.driver import on_screen, playing
from tests.web.browser import SMALL, TELEVISION, browser, choose, needs_chromium, shows, tap
from tests.web.harness import ARMED, share
from tests.web.test_page import SMALL_TARGETS

pytestmark = [needs_chromium, pytest.mark.usefixtures("unthrottled")]
NOTE_BUZZES = "() => { window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; }"


async def pick(page, start):
    await page.locator(f'#act [data-key="{start}"]').tap()


async def check(page, name):
    """With SCREENSHOTS set to a folder, it also keeps a picture to look at."""
    if folder := os.environ.get("SCREENSHOTS"):
        await page.screenshot(path=f"{folder}/{name}.png")
    results = await Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert await page.evaluate(SMALL_TARGETS) == []
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def in_view(page, label):
    return expect(page.get_by_role("button", name=label, exact=True)).to_be_in_viewport(ratio=1)


def attacks(gm):
    return sum(each.command.startswith("attack") for each in gm.fight.history.past())


@pytest.mark.parametrize("ruleset", ARMED)
@on_screen
async def test_a_whole_round_with_two_players(ruleset):
    async with playing(ARMED[ruleset], ruleset) as gm, browser() as chromium:
        link = await share(gm)
        kael, ilsa = [await chromium.open(link, name, SMALL) for name in ("Kael", "Ilsa")]
        table = await chromium.open(f"{link}#table", size=TELEVISION)
        await kael.evaluate(NOTE_BUZZES)
        await gm.enter("go Kael")
        while gm.app.main.runner.session.waiting:
            await gm.enter("roll rest")
        await shows(kael, "#turn", "Your turn")
        assert await kael.evaluate("buzzes") >= 1
        await shows(table, "#next", "Next: ")

        await pick(kael, "Axe")
        await pick(kael, "Brute")
        await in_view(kael, "Roll")
        await check(kael, f"{ruleset}-choosing")
        await tap(kael, "Roll")
        await shows(kael, "#offers", "Axe at Brute: waiting for the GM")
        await expect(kael.get_by_role("button", name="End turn")).to_be_disabled()
        await gm.sees("Kael: Axe at Brute hits")
        await gm.press("<ctrl+g>")
        await shows(kael, "#result", "Attack with Axe on Brute")
        await shows(table, "#last", "Kael")
        await check(kael, f"{ruleset}-result")
        await check(table, f"{ruleset}-table")
        await in_view(kael, "End turn")
        await tap(kael, "End turn")
        await expect(kael.locator("#turn")).not_to_contain_text("Your turn")

        for _ in range(2):
            if gm.game.encounter.turn == "brute":
                await gm.enter("attack Kael")
                if gm.app.main.runner.session.waiting:
                    await shows(kael, "#roll", "Attack by Brute")
                    await check(kael, f"{ruleset}-defending")
                    await gm.enter("roll rest")
                await gm.press("<ctrl+t>")
                continue
            await gm.enter("option phones=trust")
            await pick(ilsa, "Axe")
            await pick(ilsa, "Brute")
            await tap(ilsa, "Own dice")
            await shows(ilsa, "#roll", "Attack with Axe on Brute")
            await in_view(ilsa, "Send")
            await check(ilsa, f"{ruleset}-rolling")
            await tap(ilsa, "Roll the rest")
            await tap(ilsa, "End turn")
            await expect(ilsa.locator("#turn")).not_to_contain_text("Your turn")
        if gm.app.main.runner.session.waiting:
            await gm.enter("roll rest")
        await shows(table, "h1", "Round 2")
        assert attacks(gm) == 3
        await check(kael, f"{ruleset}-out-of-turn")


@on_screen
async def test_a_burning_player_douses_in_two_taps_and_dead_foes_are_no_targets():
    kit = 'ability Kael Mend effect="heal 2"; add Rat hp=1; hit Rat 5; ignite Kael; go Kael'
    async with playing(f"{ARMED[FIFTH]}; {kit}", FIFTH) as gm, browser() as chromium:
        page = await chromium.open(await share(gm), "Kael", SMALL)
        await pick(page, "Mend")
        await expect(page.locator('#act [data-key="Brute"]')).to_be_visible()
        await expect(page.locator('#act [data-key="Rat"]')).to_be_hidden()
        await pick(page, "Douse")
        await check(page, "dousing")
        await tap(page, "Roll")
        await gm.sees("Kael: Douse")
        await gm.press("<ctrl+g>")
        await shows(page, "#log", "no longer burning")
        await pick(page, "Stand up")


@on_screen
async def test_a_connection_that_drops_in_the_middle_of_an_action_neither_loses_nor_doubles_it():
    script = f"{ARMED[WRATH]}; option phones=trust; go Kael"
    async with playing(script) as gm, browser() as chromium:
        page = await chromium.open(await share(gm), "Kael", SMALL)
        for each in ("Axe", "Brute", "charge"):
            await pick(page, each)
        await page.context.set_offline(True)
        await tap(page, "Roll")
        await shows(page, "#act", "didn't answer")
        await page.context.set_offline(False)
        await expect(page.locator("#trouble")).to_be_hidden()
        await expect(page.locator('#act [aria-pressed="true"]')).to_have_count(3)
        assert attacks(gm) == 0

        async def lose_the_reply(route):
            await route.fetch()
            await route.abort()

        await page.route("**/act", lose_the_reply)
        await tap(page, "Roll")
        await shows(page, "#result", "Weapon Skill")
        await expect(page.get_by_role("button", name="Roll", exact=True)).to_be_hidden()
        assert attacks(gm) == 1 and "charge" in gm.fight.history.now.order.text


@on_screen
async def test_out_of_turn_a_test_and_dice_and_a_long_form_keeps_send_on_the_screen():
    script = f"{ARMED[WRATH]}; arm Kael Axe ed=9 pool=16; option phones=trust; go Brute"
    async with playing(script) as gm, browser() as chromium:
        page = await chromium.open(await share(gm), "Kael", SMALL, scheme="light")
        await expect(page.locator('[data-key="Axe"]')).to_be_hidden()
        for each in ("Dice", "6", "6", "20"):
            await pick(page, each)
        await tap(page, "Roll")
        await shows(page, "#result", "1d20+2d6")
        await pick(page, "Test")
        await pick(page, "Awareness")
        await in_view(page, "Roll")
        await check(page, "tests")
        await tap(page, "Roll")
        await shows(page, "#result", "Awareness")
        await tap(page, "Go next")
        await gm.sees("Kael asks to go next ending Brute's turn")
        await gm.press("<ctrl+g>")
        await gm.enter("attack Brute shifts=0")
        await in_view(page, "Send")
        await choose(page, "Icons", "3")
        await tap(page, "Send")
        await tap(page, "0")  # sixes
        await shows(page, "#result", "Passed")
        await shows(page, "#roll", "9d6")
        await in_view(page, "Send")
        await check(page, "damage")


@on_screen
async def test_who_are_you_says_why_it_is_back():
    async with playing(ARMED[FUR], FUR) as gm, browser() as chromium:
        page = await chromium.open(await share(gm), "Kael", SMALL)
        await gm.enter("set Kael hidden")
        await shows(page, "#seats", "Kael isn't in the fight")
        await gm.enter("undo", "share free Kael")
        await page.reload()
        await shows(page, "#seats", "The GM freed Kael's seat")
        await tap(page, "Kael")
        await in_view(page, "Give up seat")
        await tap(page, "Give up seat")
        await shows(page, "#seats", "Who are you?")
        await expect(page.locator("#seats p")).to_have_count(0)


@on_screen
async def test_the_sheet_counts_hit_points_down_and_the_header_has_the_day_between_fights():
    async with playing(ARMED[FIFTH], FIFTH) as gm, browser() as chromium:
        page = await chromium.open(await share(gm), "Kael", SMALL)
        await gm.enter("temp Kael 4", "wait 2h")
        await shows(page, "h1", "Day 1")
        await expect(page.locator("#sheet .number")).to_have_text(["19/24 left", "4"])
        await gm.enter("test Kael dex dc=13")
        await choose(page, "Total", "Natural 20")
        await check(page, "d20")
        await tap(page, "Send")
        await shows(page, "#result", "Passed")


@pytest.mark.parametrize("pcs", [5, 11])
@on_screen
async def test_twelve_combatants_fit_a_television(pcs):
    script = (
        f'add "Sister Hospitaller" x{pcs} t=4 pc; add "Chaos Cultist" x{12 - pcs} t=3; hit all 1w; '
        "cond all +hindered=2 +prone; breath all; go"
    )
    async with playing(script) as gm, browser() as chromium:
        page = await chromium.open(f"{await share(gm)}#table", size=TELEVISION)
        await gm.enter('test "Sister Hospitaller 2" 12')
        await expect(page.locator("#last .faces li")).to_have_count(12)
        await check(page, f"twelve-{pcs}")
        rows = await page.locator(".cast > li").all()
        assert len(rows) == 12
        seen = [*rows, page.locator("#last"), page.locator("#turn"), page.locator("#next")]
        await asyncio.gather(*(expect(each).to_be_in_viewport(ratio=0.99) for each in seen))
        assert await page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 20
