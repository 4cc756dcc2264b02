import re
import threading

import pytest

from tests.support import FUR, Game
from tests.ui.driver import on_screen, playing
from tracker.core.errors import Interrupted
from tracker.session.preview import Part, Preview
from tracker.ui.chances import Chances

CAST = "add Kael t=4 i=4 pc; add Ilsa t=3 pc; add Rat x3 t=3 wounds=40"
ARMED = (
    f"{CAST}; arm Kael Boltgun damage=10 ed=1 ranged pool=8; arm Kael Knife damage=s+2 ed=2; "
    "arm npcs Claws damage=9 pool=12"
)


@on_screen
async def test_ctrl_t_takes_turns_and_the_header_the_list_and_the_selection_follow():
    async with playing(CAST) as gm:
        await gm.press("<ctrl+t>", "<ctrl+t>")
        assert "Rat 1's turn" in gm.lines[0]
        assert "Rat 1" in gm.row("▸◆")
        assert "Kael" in gm.row("✓")
        await gm.enter("add Ogre t=6", "1w")
        assert gm.game.track("Rat 1", "wounds") == "1/40"
        await gm.press("<ctrl+z>", "<ctrl+z>", "<ctrl+z>")
        assert "Kael" in gm.row("▸◆")


@on_screen
async def test_a_click_on_a_turn_mark_gives_the_turn():
    async with playing(CAST) as gm:
        await gm.click("· Rat 2")
        await gm.click("◇ Ilsa")
        assert gm.has_played(f"{CAST}; go r2; go Ilsa")


@on_screen
async def test_initiative_has_a_column_once_it_is_rolled():
    async with playing("add Pip h=d6; add Brock h=d8", FUR) as gm:
        assert "Init" not in gm.text
        await gm.choose("Initiative")
        await gm.click("OK")
        at = gm.row("Init ").index("Init ")
        for who in gm.game.encounter.combatants:
            assert int(gm.row(f"{who.name} ")[at : at + 4]) == who.initiative[0]


@on_screen
async def test_what_attacks_need_shows_only_once_someone_is_armed():
    async with playing(CAST) as gm:
        assert not re.search("Glory 0|Def|Wrath  |Attack", gm.text)
        await gm.enter("arm Kael Boltgun damage=10 ed=1 ranged", "ruin 3", "wrath Kael 1")
        assert re.search("Glory 0 +Ruin 3", gm.lines[0])
        at = gm.row("Def Res Wrath").index("Def")
        assert gm.row("▸")[at:].split()[:3] == ["3", "5", "1"]
        await gm.sees("Boltgun 10 + 1 ED, ranged", "^A  Attack…")
        await gm.click("Ruin 3", first=True)
        await gm.click(" -1 ", 1)
        await gm.click("OK")
        assert "Ruin 2" in gm.lines[0]


@on_screen
async def test_three_keys_attack_any_target_with_the_usual_weapon():
    async with playing(f"{ARMED}; go") as gm:
        await gm.press("<ctrl+a>", "c", "<enter>")
        assert gm.has_played(f"{ARMED}; go; attack r3")


@on_screen
async def test_two_clicks_attack_and_the_chances_show_between_them():
    async with playing(f"{ARMED}; go") as gm:
        await gm.click_row("Rat 2")
        await gm.sees("Rat 2: hits ", "Wounds")
        await gm.click("Attack Rat 2")
        assert gm.has_played(f"{ARMED}; go; attack r2")


@on_screen
async def test_the_attack_form_has_weapons_with_their_numbers_and_modifiers_as_boxes():
    async with playing(f"{ARMED}; go") as gm:
        await gm.press("<ctrl+a>", "b", "C")
        await gm.sees("Boltgun: 10 + 1 ED, ranged", "Knife: 5 + 2 ED", "unarmed: 3 + 1 ED")
        await gm.click("Knife: 5")
        await gm.click("all-out", 3)
        await gm.sees('› attack "Rat 2","Rat 3" Knife all-out', "hits ")
        await gm.click("Attack ⏎")
        assert gm.has_played(f"{ARMED}; go; attack r2,r3 Knife all-out")


@on_screen
async def test_without_turns_the_selected_row_attacks_or_whoever_is_picked():
    async with playing(ARMED) as gm:
        await gm.press("<ctrl+a>")
        await gm.sees('› attack "Rat 1" by=Kael')
        await gm.press("<ctrl+r>", "rat 2", "<enter>", "b", "<enter>")
        assert gm.has_played(f"{ARMED}; attack Ilsa by=r2")


@on_screen
async def test_a_typed_attack_shows_the_chances_that_chance_gives():
    setup = f"{ARMED}; go"
    wounds = (
        Game(setup).session.execute("chance attack r1").data["chance"]["Rat 1"]["mean"]["wounds"]
    )
    async with playing(setup) as gm:
        await gm.press("attack r1")
        await gm.sees("Kael's Boltgun", f"{wounds:.1f} Wounds")


@pytest.mark.parametrize("by_mouse", [True, False])
@on_screen
async def test_determination_is_offered_when_a_pc_takes_wounds(by_mouse):
    async with playing(ARMED) as gm:
        await gm.enter("hit Kael 8")
        await gm.sees(",  Determination Kael")
        await (gm.click("Determination Kael") if by_mouse else gm.press("<tab>", "<enter>"))
        assert gm.has_played(f"{ARMED}; hit Kael 8; det Kael")
        assert "Determination Kael " not in gm.text


@on_screen
async def test_a_reroll_is_offered_when_a_pc_fails_a_test():
    async with playing(ARMED) as gm:
        await gm.enter("test Kael 9 dn=18")
        await gm.click("Reroll Kael")
        assert gm.game["Kael"]["pools"] == {"wrath": 1}


@on_screen
async def test_the_add_form_is_short_and_unfolds_to_the_rest():
    async with playing() as gm:
        await gm.press("<f2>", "Kael", "<tab>", "4")
        assert "fellowship" not in gm.text
        await gm.click("more fields")
        await gm.click("fellowship")
        await gm.press("5", "<enter>")
        assert gm.game["Kael"]["stats"]["fellowship"] == 5


@on_screen
async def test_the_arm_form_by_mouse():
    async with playing("add Pip h=d6", FUR) as gm:
        await gm.choose("Arm")
        await gm.click(" Weapon ", 1)
        await gm.click(" damage ", 1, first=True)
        await gm.click(" 1d8 ", 1)
        await gm.click("▌ lethal", 4)
        await gm.click("OK")
        assert gm.has_played("add Pip h=d6; arm Pip Weapon damage=1d8 lethal", ruleset=FUR)


@on_screen
async def test_a_player_s_dice_can_be_entered_with_the_mouse():
    setup = f"{ARMED}; set Kael manual; go"
    async with playing(setup) as gm:
        await gm.enter("test Kael 4 dn=2")
        assert " 3   4 " not in gm.text
        await gm.click("Number pad")
        await gm.click(" 3   4 ", 1, first=True)
        await gm.click(" 2 to 5   1 ", 10)
        await gm.click("OK ⏎")
        assert gm.has_played(f"{setup}; test Kael 4 dn=2; roll 3c")


def test_a_new_preview_ends_the_work_on_the_last_and_never_gets_its_answer():
    started, ended, ready = threading.Event(), threading.Event(), threading.Event()

    def endless(progress):
        started.set()
        try:
            while True:
                progress(0)
        except Interrupted:
            ended.set()
            raise

    chances = Chances(ready.set, lambda: None)
    assert chances.finished(Preview([], slow=endless)) is None
    assert started.wait(30)
    newer = Preview([Part("quick")], slow=lambda progress: [Part("exact")])
    chances.finished(newer)
    assert ended.wait(30)
    assert ready.wait(30)
    assert chances.finished(newer).parts == [Part("exact")]
