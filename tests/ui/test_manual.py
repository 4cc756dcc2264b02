"""The walks in the README and the manual, typed into the real app."""

import re

from tests.support import TESTS
from tests.ui.driver import on_screen, playing


async def walk(gm, page):
    text = (TESTS.parent / page).read_text("utf-8")
    lines = "".join(re.findall(r"```text\n(.*?)```", text, re.DOTALL)).splitlines()
    assert lines
    for line in lines:
        await gm.enter(line)
        if "Sixes?" in gm.text:
            await gm.press("0")
        assert "✗" not in gm.text, gm.text
        assert not gm.in_dialog, gm.text


@on_screen
async def test_the_readme_s_first_fight():
    async with playing() as gm:
        await walk(gm, "README.md")
        await gm.sees("Pump House", "Round 2", "Air for 7")


@on_screen
async def test_the_game_night_brings_the_party_back_hurt():
    async with playing() as gm:
        await walk(gm, "docs/game-night.md")
        assert gm.game.names == ["Kael", "Ilsa"]
        assert gm.game.track("Kael", "shock") == "2/5"
