"""What the page says when something ends, is missing or has to wait, in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.ui.driver import on_screen, playing
from tests.web.browser import TELEVISION, browser, needs_chromium, shows, tap
from tests.web.harness import FIGHT, PARTY, share
from tests.web.test_page import SMALL_TARGETS, answers, tap_in
from tracker import web

pytestmark = pytest.mark.usefixtures("unthrottled")
AS_CHROMIUM_68 = """
for (const [owner, names] of [
    [Array.prototype, "at flat flatMap findLast findLastIndex toReversed toSorted toSpliced with"],
    [String.prototype, "at replaceAll matchAll"],
    [Object, "fromEntries hasOwn groupBy"],
    [Map, "groupBy"],
    [Promise, "allSettled any withResolvers"],
    [Element.prototype, "replaceChildren toggleAttribute"],
    [AbortSignal, "timeout any abort"],
    [Navigator.prototype, "userActivation"],
    [window, "structuredClone queueMicrotask"],
]) for (const name of names.split(" ")) delete owner[name];
"""


@needs_chromium
@on_screen
async def test_the_sixes_are_asked_for_with_one_tap_and_only_when_they_could_matter():
    async with playing(f"{PARTY}; arm Kael Axe damage=9 ed=2 pool=8") as gm, browser() as chromium:
        page = await chromium.open(await share(gm), "Kael")
        sixes = page.get_by_role("group", name="Sixes")
        await gm.enter("test Kael toughness dn=3")
        await tap_in(page, 4)
        await shows(page, "#result", "Passed")
        await gm.enter("attack Brute by=Kael")
        await tap_in(page, 7)
        await expect(sixes.get_by_role("button")).to_have_text(["0", "1", "2", "3"])
        assert await page.evaluate(SMALL_TARGETS) == [] and answers(gm) == []
        await page.reload()
        await tap_in(page, 4)  # the first call stands
        await shows(page, "#roll", "You called 7. Sixes?")
        await sixes.get_by_role("button", name="2").tap()
        await shows(page, "#result", "2 shifts")
        assert answers(gm) == ["7x2"]


@needs_chromium
@on_screen
async def test_the_page_says_how_a_request_ended_and_why_it_has_put_the_fight_away():
    async def says_only(text):
        await shows(page, "#instead", text)
        assert not re.search("Kael|Brute|Dragon|Round", await page.content())

    async with playing(PARTY) as gm, browser() as chromium:
        page = await chromium.open(await share(gm), "Kael")
        await gm.enter("hit Kael 3w")
        for line, outcome in [("share deny", "the GM said no"), ("next", "play moved on")]:
            await tap(page, "Determination")
            await gm.sees("Kael asks for Determination  Grant")  # not "Denied: Kael asks"
            await gm.enter(line)
            await shows(page, "#offers", f"Determination: {outcome}")
        await gm.enter("share off")
        await says_only("The GM has stopped sharing")
        await share(gm)
        await shows(page, "#sheet", "Kael")
        await gm.enter("new wrath-and-glory Lair", "add Kael t=4 pc", "add Dragon t=9")
        await says_only("The GM is preparing")
        await gm.enter("go Kael")
        await shows(page, "#turn", "Your turn")
        await gm.enter("share new")
        await says_only("This link has ended")
        await page.reload()
        await shows(page, "main", "Scan the GM's new code")


@needs_chromium
@pytest.mark.parametrize(
    ("setup", "label", "meanwhile", "reason"),
    [
        ("hit Brute 1w", "End turn", "go Brute", "End turn: Play has moved on"),
        ("hit Kael 3w", "Determination", "next", "Determination: Play had moved on"),
        ("test Kael strength", "Roll for me", "undo", "isn't waiting for you any more"),
    ],
)
@on_screen
async def test_a_late_tap_is_told_why_though_its_button_has_gone(setup, label, meanwhile, reason):
    async def overtaken(route):
        await gm.enter(meanwhile)
        await route.continue_()

    async with playing(FIGHT) as gm, browser() as chromium:
        page = await chromium.open(await share(gm), "Kael")
        await page.route(re.compile("/(ask|done|roll)$"), overtaken)
        await gm.enter(setup)
        await tap(page, label)
        await shows(page, "#offers [role=alert]", reason)
        await expect(page.get_by_role("button", name=label)).to_be_hidden()


@needs_chromium
@on_screen
async def test_the_page_needs_no_function_that_an_older_television_lacks():
    async with playing(f"{PARTY}; breath all; next") as gm, browser() as chromium:
        page = await chromium.open(await share(gm), size=TELEVISION)
        await page.route(
            "**/dom.js",
            lambda route: route.fulfill(
                body=AS_CHROMIUM_68 + source("dom.js"), content_type="text/javascript"
            ),
        )
        await page.reload()
        await tap(page, "Kael")
        await shows(page, "#sheet", "Kael")
        await gm.press("<ctrl+n>")
        await tap(page, "Roll for me")
        await shows(page, "#log", "Round 3")
        assert await page.evaluate("typeof document.body.replaceChildren") == "undefined"


def source(pattern):
    files = (Path(web.__file__).parent / "page").glob(pattern)
    return "".join(each.read_text(encoding="utf-8") for each in files)


def test_the_page_has_no_syntax_or_style_that_an_older_television_lacks():
    assert re.findall(r"\?\.|\?\?|\|\|=|&&=|^await ", source("*.js"), re.MULTILINE) == []
    style = re.sub(r"/\*.*?\*/", "", source("*.css"))
    newer = r"display: flex[^}]*gap: [^0]|display: flex[^}]*gap: 0\.|\binset:|\b(?:max|min|clamp)\("
    assert re.findall(newer + r"|:is\(|:has\(|:where\(", style) == []
