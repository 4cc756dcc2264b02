"""Phones that are pages of a real, headless Chromium."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
needs_chromium = pytest.mark.skipif(
    not CHROMIUM,
    reason="the players' page was not tested in a browser: install Chromium "
    "(apt install chromium), or set CHROMIUM to the path of Chromium or Chrome",
)
PHONE, SMALL, NARROW, TELEVISION = (390, 844), (360, 640), (320, 568), (1920, 1080)

expect.set_options(timeout=20_000)

_NOTE_THE_NEWS = """window.EventSource = class extends EventSource {
    constructor(path) {
        super(path);
        this.addEventListener("message", (event) => { window.news = event.data; });
    }
};"""
_UNTIL_UP_TO_DATE = """async () => {
    const state = () => fetch("state").then((reply) => reply.ok && reply.text()).catch(() => "");
    for (let now; (now = await state()) && now !== window.news; )
        await new Promise((done) => setTimeout(done, 20));
}"""


class Browser:
    def __init__(self, chromium):
        self._chromium = chromium
        self.faults = []
        """Exceptions, breaches of the page's policy, and requests outside the link."""

    async def open(self, link, seat=None, size=PHONE, scheme="dark", **options):
        viewport = {"width": size[0], "height": size[1]}
        context = await self._chromium.new_context(
            viewport=viewport,
            has_touch=True,
            color_scheme=scheme,
            reduced_motion="reduce",
            **options,
        )
        await context.add_init_script(_NOTE_THE_NEWS)
        page = await context.new_page()
        page.on("pageerror", self._note)
        page.on("console", lambda said: "Content Security" in said.text and self._note(said.text))
        page.on(
            "request",
            lambda asked: asked.url.startswith(link.partition("#")[0]) or self._note(asked.url),
        )
        await page.goto(link)
        await expect(page.locator("h1")).to_contain_text("Round")
        if seat:
            await tap(page, seat)
            await expect(page.locator("#sheet h2")).to_have_text(seat)
        return page

    def _note(self, fault):
        self.faults.append(fault)


async def up_to_date(page):
    """Wait for any news on its way, so that no test reads old text or taps with an old id."""
    await asyncio.wait_for(page.evaluate(_UNTIL_UP_TO_DATE), 20)


async def shows(page, part, text):
    await up_to_date(page)
    await expect(page.locator(part)).to_contain_text(text)


async def tap(page, label):
    await up_to_date(page)
    await page.get_by_role("button", name=label, exact=True).tap()


async def choose(page, field, option):
    await up_to_date(page)
    await page.get_by_role("group", name=field).get_by_label(option, exact=True).tap()


@asynccontextmanager
async def browser():
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM)
        opened = Browser(chromium)
        try:
            yield opened
        finally:
            await chromium.close()
        assert opened.faults == []
