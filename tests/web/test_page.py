"""The page in a real browser, against the real app."""

import asyncio
import re

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.support import FUR
from tests.ui.driver import on_screen, playing, running
from tests.web.browser import NARROW, TELEVISION, browser, choose, needs_chromium, shows, tap
from tests.web.harness import PARTY, share

pytestmark = [needs_chromium, pytest.mark.usefixtures("unthrottled")]  # all have one address
DROWNING = f"{PARTY}; breath all"
SMALL_TARGETS = """() => [...document.querySelectorAll("button, input, select")]
    .map((each) => [each.outerHTML, each.getBoundingClientRect()])
    .filter(([, box]) => box.width < 44 || box.height < 44).map(([html]) => html)"""
NOTE_IF_THE_NEXT_ROLL_TAKES_A_TAP_AT_ONCE = """() => new MutationObserver(() => {
    const button = document.querySelector("#roll .wide");
    const { x, y } = button?.getBoundingClientRect() ?? {};
    if (button) window.tookTheTap = document.elementFromPoint(x + 20, y + 20) === button;
}).observe(document.querySelector("#roll"), { childList: true })"""


async def choose_icons(page, icons):
    await choose(page, "Icons", str(icons))


async def tap_in(page, icons):
    await choose_icons(page, icons)
    await tap(page, "Send")


def answers(gm):
    history = gm.fight.history
    return [each.text for each in (history.pending or history.now.order).answers]


@on_screen
async def test_five_seats_answer_at_once():
    async with playing("add Hero x5 t=6 pc; breath all") as gm, browser() as chromium:
        link = await share(gm)
        pages = [await chromium.open(link, f"Hero {n}") for n in range(1, 6)]
        await gm.press("<ctrl+n>")
        for icons, page in enumerate(pages, 1):
            await shows(page, "#turn", "Your roll")
            await choose_icons(page, icons)
        await asyncio.gather(*(tap(page, "Send") for page in pages))
        await pages[-1].get_by_role("group", name="Sixes").get_by_text("1", exact=True).tap()
        for icons, page in enumerate(pages, 1):
            await shows(page, "h1", "Round 2")
            await shows(page, "#result", "Passed" if icons >= 3 else "Failed")
            await shows(page, "#result", f"= {icons} Icon")
        assert sorted(answers(gm)) == ["1", "2", "3", "4", "5x1"]


@on_screen
async def test_a_double_tap_an_undo_and_a_reload_under_a_waiting_phone():
    async with playing(DROWNING) as gm, browser() as chromium:
        link = await share(gm)
        kael, ilsa = await chromium.open(link, "Kael"), await chromium.open(link, "Ilsa")
        await gm.enter("next 2 force")
        await choose_icons(kael, 4)
        await ilsa.get_by_role("button", name="Roll for me").dblclick()
        await expect(ilsa.locator(".faces li")).to_have_count(3)
        await shows(kael, "#log", "Ilsa")
        assert answers(gm) == [""]
        await kael.evaluate(NOTE_IF_THE_NEXT_ROLL_TAKES_A_TAP_AT_ONCE)
        await tap(kael, "Send")  # what he had tapped outlasted her news
        await shows(kael, "#result", "4 Icons")
        assert await kael.evaluate("window.tookTheTap") is False

        await kael.get_by_role("button", name="Roll for me").click(trial=True)
        await kael.evaluate(
            """() => { const tap = () => document.querySelector("#roll .wide").click();
                       tap(); tap(); }"""
        )
        await expect(kael.locator("#roll")).to_be_hidden()
        assert answers(gm) == ["", "4", ""]

        await gm.enter("undo")
        await shows(kael, "#turn", "Your roll")
        await kael.reload()
        await shows(kael, "#roll", "Toughness")
        await gm.enter("undo", "undo", "undo")
        for page in (kael, ilsa):
            await expect(page.locator("#roll")).to_be_hidden()
            await expect(page.locator("#result")).to_be_hidden()


@on_screen
async def test_a_phone_says_when_it_is_out_of_date_and_catches_up_by_itself():
    async with browser() as chromium:
        async with playing(DROWNING) as gm:
            page = await chromium.open(await share(gm), "Kael")
            await page.context.set_offline(True)
            await shows(page, "#trouble", "Out of date")
            await gm.press("<ctrl+n>")
            await page.context.set_offline(False)
            await shows(page, "#turn", "Your roll")
            await expect(page.locator("#trouble")).to_be_hidden()
        await shows(page, "#trouble", "Out of date")
        async with running() as gm:
            await expect(page.locator("#trouble")).to_be_hidden()
            await tap_in(page, 3)
            await shows(page, "h1", "Round 2")
            await gm.enter("share new")
            await shows(page, "#instead", "This link has ended")


@on_screen
async def test_names_stay_text():
    name = "<img src=x>"
    script = f'add "{name}" t=4 pc; add "<b>Rat" t=1; hazard all "<i>Gas" damage=1w; next'
    async with playing(f'{script}; cond all +"<u>sad"') as gm, browser() as chromium:
        page = await chromium.open(await share(gm), name)
        await gm.enter(f'go "{name}"', "test pcs toughness")
        for part, text in [("#log", name), ("#others", "<b>Rat"), ("#sheet", "<i>Gas")]:
            await shows(page, part, text)
        await shows(page, "#sheet", "<u>sad")
        assert await page.locator("img, u, .mark *, h3 *").count() == 0


@on_screen
async def test_an_attack_from_the_turn_to_a_granted_reroll_and_the_damage():
    async with playing(f"{PARTY}; arm Kael Axe damage=9 ed=2 pool=4") as gm, browser() as chromium:
        page = await chromium.open(await share(gm), "Kael")
        await gm.enter("go Kael")
        await shows(page, "#turn", "Your turn")
        await gm.enter("attack Brute")
        await tap_in(page, 1)
        await tap(page, "Reroll")
        await gm.sees("Kael asks for Reroll")
        await gm.press("<ctrl+g>")
        await tap_in(page, 2)
        await tap(page, "0")  # sixes
        await shows(page, "#roll", "2d6")
        await tap_in(page, 1)
        await shows(page, "#sheet", "Wrath 1")
        await shows(page, "#others", re.compile(r"(?<!un)hurt"))
        assert gm.game.track("Brute", "wounds") == "4/7"


@on_screen
async def test_a_check_that_matters_for_cancer_is_tapped_in_die_by_die():
    async with (
        playing("add Kael h=d8 race=d6 pc; option cancer=in-a-row", FUR) as gm,
        browser() as chromium,
    ):
        page = await chromium.open(await share(gm), "Kael")
        await gm.enter("rad Kael rads=400")
        await choose(page, "Die 1", "1")
        await expect(page.get_by_role("button", name="Send")).to_be_disabled()
        await choose(page, "Die 2", "5")
        await tap(page, "Send")
        await expect(page.locator(".faces li")).to_have_text(["1", "5"])
        assert answers(gm) == ["1 5"]


@pytest.mark.parametrize("scheme", ["dark", "light"])
@on_screen
async def test_every_view_passes_axe_fits_its_width_and_has_targets_of_44_pixels(scheme):
    async def check(page):
        results = await Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert await page.evaluate(SMALL_TARGETS) == []
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    crowd = f"add {'Unpronounceable' * 4} t=3 pc; add Rat x8 t=2; hit r1 9w; hit r2 2w"
    script = f"{DROWNING}; {crowd}; cond Kael +hindered=2; hit pcs 2w; go Ilsa"
    async with playing(script) as gm, browser() as chromium:
        link = await share(gm)
        page = await chromium.open(link, size=NARROW, scheme=scheme)
        await check(page)
        await tap(page, "Kael")
        await shows(page, "#sheet", "hindered 2")
        await gm.press("<ctrl+n>")
        await choose_icons(page, 1)
        await check(page)
        await check(await chromium.open(f"{link}#table", size=TELEVISION, scheme=scheme))
        await tap(page, "Send")
        await shows(page, "#offers", "Reroll")
        await check(page)
        await page.context.set_offline(True)
        await shows(page, "#trouble", "Out of date")
        await check(page)
        await page.context.set_offline(False)
        await expect(page.locator("#trouble")).to_be_hidden()
        await gm.enter("share off")
        await shows(page, "#instead", "stopped sharing")
        await check(page)
