"""The rehearsal's panel."""

import re
import threading

from tests.rehearsal.encounters import FOUR_ON_EIGHT, figures
from tests.ui.driver import on_screen, playing
from tests.web.harness import until
from tracker.core.errors import Interrupted
from tracker.odds.rehearsal.fight import Fight
from tracker.odds.rehearsal.plan import Plan
from tracker.odds.rehearsal.running import first_figures

SMALL = "add [/] t=4 pc; add Ork t=4; arm all [b]Knife damage=7 ed=1"


@on_screen
async def test_the_panel_ends_with_the_figures_of_the_command_and_changes_nothing():
    async with playing(SMALL) as gm:
        before = gm.fight.history.now
        await gm.enter("rehearse fights=50")
        await gm.sees("✓ 50 fights of up to 20 rounds", "most harmful move", "[b]Knife 100%")
        found = figures(gm.game, 50)
        assert re.search(rf"Won +{found['won']:.0%} ±\d+ +▰", gm.text)
        assert re.search(rf"\[/\] +down +{found['combatants']['[/]']['down']:.0%}", gm.text)
        await gm.press("<escape>")
        assert not gm.in_dialog
        assert gm.fight.history.now is before


@on_screen
async def test_two_results_for_a_party_of_four_fit_side_by_side_on_a_small_screen():
    async with playing(FOUR_ON_EIGHT) as gm:
        await gm.enter("rehearse fights=4 with remove Brute*")
        await gm.sees("✓ 4 fights", "most harmful move", "Close")
        assert "With remove Brute*" in gm.row("As it stands")
        assert gm.row("Won").count("±") == 2


@on_screen
async def test_a_long_party_scrolls():
    async with playing("add Hero x30 t=3 pc; ignite all") as gm:
        await gm.enter("rehearse fights=2")
        await gm.sees("✓ 2 fights", "Hero 5", "▼ more")
        await gm.press("<pagedown>", "<pagedown>")
        await gm.sees("Hero 30", "On Fire 100%", "the hazards alone")


@on_screen
async def test_it_fills_in_as_fights_finish_and_escape_stops_it():
    async with playing(SMALL) as gm:
        await gm.enter("rehearse fights=100000")
        await gm.sees("of 100,000 fights", "Won")
        (thread,) = (each for each in threading.enumerate() if each.name == "rehearsal")
        await gm.press("<escape>")
        await gm.settle()
        thread.join(20)
        assert not thread.is_alive()


@on_screen
async def test_it_opens_on_what_the_preview_played_but_only_for_the_same_fight(monkeypatch):
    def never_reports(*_, **__):
        raise Interrupted

    monkeypatch.setattr("tracker.ui.dialogs.rehearsal.rehearse", never_reports)
    async with playing(SMALL) as gm:
        await gm.press("rehearse fights=50")
        plans = [Plan(gm.fight.encounter, 50)]
        await until(lambda: first_figures(plans))
        await gm.press("<enter>")
        await gm.sees("3 of 50 fights", "Won")
        await gm.press("<escape>")
        await gm.enter("hit Ork 1w")
        assert first_figures([Plan(gm.fight.encounter, 50)]) == []


@on_screen
async def test_a_fault_in_a_rule_is_shown_in_the_panel(monkeypatch):
    monkeypatch.setattr(Fight, "play", lambda *_: 1 / 0)
    async with playing(SMALL) as gm:
        await gm.enter("rehearse")
        await gm.sees("✗ A rule failed", "ZeroDivisionError")


@on_screen
async def test_enter_applies_the_chosen_count_as_one_step():
    async with playing(SMALL) as gm:
        await gm.enter("rehearse vary=Ork to=3 fights=5")
        await gm.sees("✓ 15 fights", "1 (now)", "A death")
        await gm.press("<enter>")
        await gm.sees("Choose a number first")
        await gm.press("<down>", "<down>", "<down>")
        await gm.sees("▶ 3")
        await gm.press("<enter>")
        await gm.sees("Ork 3")
        assert [len(who.weapons) for who in gm.fight.encounter.combatants] == [1] * 4
        await gm.enter("undo")
        assert len(gm.fight.encounter.combatants) == 2
