"""Phones that are pages of a real, headless Chromium."""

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


async def tap(page, label):
    await page.get_by_role("button", name=label, exact=True).tap()


async def choose(page, field, option):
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
