import pytest

from tests.play.fights import STAT
from tests.support import FUR, TESTS, WRATH, Game
from tests.ui.driver import on_screen, playing
from tracker.commands import parser
from tracker.commands.call import Screen
from tracker.rules import registry
from tracker.rules.verbs.hazards import Hazard
from tracker.storage.roster import Roster

FIELD = 2  # from the end of a label to its control


async def fill(gm, label, text=""):
    """Click a field by its label, and type."""
    await gm.click(f" {label} ", len(label) + FIELD)
    await gm.press(text)


@on_screen
async def test_add_by_mouse_offers_manual_and_shows_its_command():
    async with playing() as gm:
        await gm.click("Add F2")
        await gm.press('Zoë "Z" Marr, Esq')
        await fill(gm, "toughness", "4")
        await gm.click("□▌ pc", 3)
        await gm.click("▌ manual", 5)
        await gm.sees('› add "Zoë ""Z"" Marr, Esq" toughness=4 pc manual', "joins with Wounds 0/6")
        await gm.click("OK")
        assert gm.game['Zoë "Z" Marr, Esq']["manual"]


@on_screen
async def test_a_refused_form_stays_open_with_what_was_typed():
    async with playing() as gm:
        await gm.press("<f2>", "Ganger", "<tab>", "<tab>", "3", "<enter>")
        await gm.sees("toughness= is missing")
        await gm.press("99", "<enter>")
        await gm.sees("at most 30")
        await gm.press("<backspace>", "<enter>")
        assert not gm.in_dialog
        assert gm.game.names == ["Ganger 1", "Ganger 2", "Ganger 3"]


@on_screen
async def test_edit_changes_only_what_was_touched_and_can_remove():
    async with playing("add Kael t=4 res=9 pc; hit Kael 2w") as gm:
        await gm.press("<f3>", "<tab>", "5")
        await fill(gm, "resilience")
        await gm.press("<end>", "<backspace>")
        await gm.sees("› set Kael toughness=5 resilience=auto")
        await gm.press("<enter>")
        assert (gm.game["Kael"]["stats"]["resilience"], gm.game.track("Kael", "wounds")) == (
            6,
            "2/7",
        )
        await gm.choose("Edit")
        await gm.click("Remove from the list")
        assert gm.game.names == []


@on_screen
async def test_the_hazard_form_shows_the_risk_for_the_dn_being_typed():
    async with playing("add Kael t=4 pc; add Rat t=1") as gm:
        await gm.click("Hazard F4")
        await gm.click("Radiation")
        await gm.click(" pcs ", 1)
        await fill(gm, "dn", "5")
        await gm.sees("› rad pcs dn=5", "Kael passes 11%, down ")
        await gm.click("OK")
        assert (gm.game.hazards("Kael"), gm.game.hazards("Rat")) == (["rad"], [])


@on_screen
async def test_a_hazard_of_choices_by_keyboard_in_one_burst():
    async with playing("add Pip h=d12 s=d12", FUR) as gm:
        await gm.press(
            "<f4>", *["<right>"] * 4, "<tab>", "<tab>", "9", "<tab>", "<left>", "<enter>"
        )
        assert gm.game.track("Pip", "wounds") == "9/18"


@on_screen
async def test_end_damage_heal_and_wait():
    async with playing('add Kael t=4 ar=2 pc; cold Kael dn=1; timer "The bomb" 2d') as gm:
        await gm.press("<f6>", "10", "<enter>", "<f7>", "1", "<enter>")
        assert gm.game.track("Kael", "wounds") == "2/6"
        await gm.choose("Wait")
        await gm.press("45m", "<enter>")
        await gm.sees("45:00", "test in 15m")
        await gm.choose("End")
        await gm.click("Kael   Cold")
        await gm.press("<f5>", "bomb", "<enter>")
        assert (gm.game.hazards("Kael"), gm.game.encounter.timers) == ([], ())


@on_screen
async def test_more_leads_to_conditions_and_options():
    async with playing("add Kael t=4") as gm:
        await gm.press("<f9>", "cond", "<enter>", "prone, in cover", "<enter>")
        await gm.press("<f9>", "option", "<enter>", "<right>", "<shift+tab>", "<space>", "<enter>")
        assert gm.game.conditions("Kael") == {"prone", "in cover"}
        assert gm.game.encounter.options.written() == {"dice": "all", "ammo": True}


@pytest.mark.parametrize("ruleset", [WRATH, FUR, "5e"])
@on_screen
async def test_every_form_fits_80_by_24(ruleset):
    game = registry.find(ruleset)
    verbs = parser.offered(game)
    names = [v.verb for v in verbs if not issubclass(v, Hazard | Screen) and v.verb != "history"]
    async with playing(f"add Kael {STAT[ruleset]}; breath Kael", ruleset) as gm:
        for name in (*names, "hazard"):
            await gm.app.main.action_dialog(name)
            await gm.sees("Close Esc")
        for hazard in game.all_hazards:
            await gm.sees(
                f"› {hazard.verb} Kael", *(f" {k.name} " for k in hazard.typed_keys()), "Close"
            )
            await gm.press("<right>")


@on_screen
async def test_the_roster_picker_searches_brings_and_deletes():
    Game("add Kael t=4 pc; add Ilsa t=3 pc; add Spare t=3; keep pcs as=party; keep Spare")
    async with playing() as gm:
        await gm.press("<f2>", "<ctrl+r>", "part")
        await gm.sees("group: Kael and Ilsa")
        await gm.press("<enter>", "<f2>", "<ctrl+r>", "bilge x2", "<enter>")
        assert gm.game.names == ["Kael", "Ilsa", "Bilge Ganger 1", "Bilge Ganger 2"]
        await gm.press("<f2>", "<ctrl+r>", "spare", "<ctrl+d>")
        assert "Spare" in Roster(registry.find(WRATH)).choices()
        await gm.press("<ctrl+d>")
        await gm.sees("Nothing fits")
        assert "Spare" not in Roster(registry.find(WRATH)).choices()


@pytest.mark.parametrize(
    ("sample", "name"), [("block-table.txt", "Furnace Servitor"), ("agent.json", "Zoë Marr")]
)
@on_screen
async def test_a_paste_shows_what_was_read_before_it_adds(sample, name):
    pasted = (TESTS / "imports" / sample).read_text("utf-8").replace("\n", "\r")
    async with playing() as gm:
        await gm.paste(pasted)
        await gm.sees(name, "toughness 5")
        await gm.press("<escape>")
        assert gm.game.names == []
        await gm.paste(pasted)
        await gm.press("<enter>")
        assert gm.game.names == [name]


@on_screen
async def test_a_stat_block_may_begin_with_a_verb():
    async with playing() as gm:
        await gm.paste("Fire Warrior\nS: 3 | T: 3\nWounds: 4")
        await gm.press("<enter>")
        assert gm.game.names == ["Fire Warrior"]


@on_screen
async def test_pasted_commands_run_line_by_line_and_stop_at_a_refusal():
    async with playing() as gm:
        await gm.paste("# the party\r\nadd Kael t=4\r\n\r\nadd Ilsa t=0\r\nadd Odo t=5\r\n")
        await gm.sees("The paste stopped at 'add Ilsa t=0'")
        assert gm.game.names == ["Kael"]
        await gm.paste("what is\nthis")
        await gm.sees("Toughness")
        assert not gm.in_dialog


@on_screen
async def test_conditions_and_names_can_be_clicked_into_a_form():
    async with playing("add Kael t=4; add Ilsa t=3") as gm:
        await gm.press("<f9>", "condition", "<enter>")
        await gm.click(" prone ", 1)
        await gm.press("<shift+tab>")
        await gm.click(" Ilsa ", 1)
        await gm.sees("› cond Kael,Ilsa +prone")


@on_screen
async def test_the_list_counts_no_rows_as_out_of_view_when_all_fit():
    async with playing("add Kael t=4") as gm:
        await gm.press("<f2>", "Ganger", "<tab>", "2", "<tab>", "3", "<enter>")
        await gm.sees("Kael", "Ganger 3  ")
        await gm.settle()
        assert "▼" not in gm.text


@on_screen
async def test_a_long_list_of_choices_is_offered_whole_under_its_field():
    async with playing("add Kael t=4") as gm:
        await gm.press("<f4>", "<left>")
        await fill(gm, "test")
        await gm.sees(*(f" {each} " for each in gm.game.encounter.ruleset.tests))
        await gm.click("conviction")
        await gm.sees("test=conviction")


@on_screen
async def test_commands_and_forms_act_on_all_the_selected_rows():
    setup = "add Rat x3 t=3; add Ogre t=6; ignite all"
    async with playing(setup) as gm:
        await gm.press("<shift+down>", "1w", "<enter>", "<f3>", "7", "<enter>", "<f5>", "<enter>")
        assert gm.has_played(f"{setup}; hit r1-2 1w; set r1-2 t=7; end r1-2 on-fire")


@pytest.mark.parametrize(("label", "shift"), [("▌ lethal", 5), ("□▌ lethal", 0)])
@on_screen
async def test_a_click_on_a_box_or_on_its_label_ticks_it(label, shift):
    async with playing("add Pip h=d8", FUR) as gm:
        await gm.press("<f6>", "5")
        await gm.click(label, shift)
        await gm.sees("■▌ lethal")
        await gm.click("OK")
        assert gm.game.track("Pip", "wounds") == "5/10"


@pytest.mark.parametrize("ruleset", [WRATH, FUR])
@on_screen
async def test_more_has_every_verb_that_is_no_hazard(ruleset):
    verbs = [v for v in parser.offered(registry.find(ruleset)) if not issubclass(v, Hazard)]
    async with playing(ruleset=ruleset, size=(80, 160)) as gm:
        await gm.click("More F9")
        await gm.sees("Attach a hazard", *(f"  {each.verb} " for each in verbs))
