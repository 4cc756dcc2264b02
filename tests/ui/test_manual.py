"""The examples in the README, the manual and the help, typed into the real app."""

import re

import pytest

from tests.support import FUR, TESTS, WRATH
from tests.ui.driver import on_screen, playing, running
from tracker.commands import parser
from tracker.rules import registry
from tracker.ui.dialogs import cheat_sheet

ROOT = TESTS.parent
PAGES = ["README.md", *sorted(f"docs/{each.name}" for each in (ROOT / "docs").glob("*.md"))]
GAMES = [registry.find(each) for each in (WRATH, FUR, "5e")]


def blocks(page, section=None):
    """Those that start with a command. The plug-in's are played with it, in test_manuals.py."""
    text = (ROOT / page).read_text("utf-8")
    text = text.partition(f"## {section}")[2].partition("\n## ")[0] if section else text
    found = re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M)
    scripts = (text.splitlines() for kind, text in found if kind in ("", "text"))
    return [
        lines
        for lines in scripts
        if any(parser.is_command(lines[0], game) for game in GAMES)
        and "[" not in lines[0]
        and page != "docs/rulesets.md"
    ]


EVENINGS = blocks("docs/playing.md", "Run a campaign")


async def walk(gm, lines):
    for line in lines:
        await gm.enter(line)
        if line.startswith("rehearse"):
            await gm.sees("Rehearsal")
            await gm.press("<escape>")
        elif line == "history":
            await gm.press("<escape>")
        assert "✗" not in gm.text, f"{line}\n{gm.text}"
        assert not gm.in_dialog, f"{line}\n{gm.text}"


@on_screen
async def test_the_readme_s_four_lines_from_the_first_launch():
    async with running() as gm:
        await walk(gm, blocks("README.md")[0])
        await gm.sees("Pump House", "Round 2", "Air for 7")


@pytest.mark.parametrize(("game", "seen"), [(FUR, "Radiation"), ("5e", "Burning")])
@on_screen
async def test_the_readme_s_lines_for_another_game_from_the_first_launch(game, seen):
    line = re.search(f"^- (`new {game}`.*)", (ROOT / "README.md").read_text("utf-8"), re.M)[1]
    async with running() as gm:
        await walk(gm, re.findall(r"`(.*?)`", line))
        await gm.sees("Round 2", seen)


@on_screen
async def test_the_three_evenings_leave_the_party_hurt_but_on_their_feet():
    async with running() as gm:
        await walk(gm, [line for each in EVENINGS for line in each])
        assert gm.game.names == ["Kael", "Ilsa"]
        assert gm.game["Kael"]["tracks"]["shock"]["taken"] > 2
        assert gm.game.state["fights"] == 2 and "prone" not in gm.game.conditions("Ilsa")


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param(lines, id=f"{page}-{place}")
        for page in PAGES
        for place, lines in enumerate(blocks(page))
        if page != "README.md" and lines not in EVENINGS
    ],
)
@on_screen
async def test_every_other_script_in_the_manual(lines):
    """One that adds nobody is about a fight that is under way."""
    under_way = not any(each.startswith(("add", "bring", "new")) for each in lines)
    fight = "add Kael t=4 pc; add Ogre t=4; rad scene dn=3" if under_way else ""
    async with running() if lines[0].startswith("new") else playing(fight) as gm:
        await walk(gm, lines)


@pytest.mark.parametrize("game", GAMES, ids=str)
@on_screen
async def test_the_cheat_sheet_fits_one_screen_and_plays_from_top_to_bottom(game):
    lines = [typed for typed, _ in cheat_sheet.commands(game)]
    async with playing(ruleset=game.id) as gm:
        await gm.press("<f1>")
        await gm.sees(*lines, *(each.verb for each in game.hazards), "Close Esc")
        assert gm.app.screen.scroller.max_scroll_y == 0
        await gm.press("<f1>")
        await walk(gm, lines)
        assert len(gm.fight.history.past()) == len(lines)


@on_screen
async def test_a_long_page_of_help_scrolls_and_the_next_starts_at_its_top():
    async with playing() as gm:
        await gm.enter("help all")
        await gm.press(*["<pagedown>"] * 40)
        await gm.sees("unofficial aid")
        await gm.press("keys")
        await gm.sees("Play the next round")
