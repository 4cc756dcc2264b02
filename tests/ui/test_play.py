import re

import pytest

from tests.support import FUR, Game
from tests.ui.driver import PATIENCE, on_screen, playing, running
from tracker.storage import paths
from tracker.ui.bindings import KEYS


@on_screen
async def test_the_button_and_the_key_both_play_a_round():
    async with playing("add Kael t=4 pc; breath Kael") as gm:
        await gm.sees("Round 1", "Breath, air for 8, out by R9")
        await gm.click("Next round")
        await gm.press("<ctrl+n>")
        await gm.sees(
            "Round 3",
            "0:12",
            "Breath, air for 6, out by R9",
            "Breath failed",
            "Toughness [",
            "vs DN 3",
        )


@on_screen
async def test_a_burst_of_typing_acts_in_order():
    async with playing() as gm:
        await gm.press(
            *("add Kael t=44", "<backspace>", "<enter>", "ignite", "<enter>", "<ctrl+n>"),
            *("<ctrl+n>", "<ctrl+z>", "<f6>", "<tab>", "<tab>", "<tab>", "2", "<enter>", "note x"),
            "<enter>",
        )
        expected = Game("add Kael t=4; ignite Kael; next; hit Kael 2s; note x")
        assert gm.game.log == expected.log


@on_screen
async def test_short_forms_act_on_the_selected_combatant_wherever_their_row_goes():
    async with playing("add Ash t=4; add Bo t=4; add Cy t=4") as gm:
        await gm.press("<down>")
        await gm.enter("remove Ash", "3w", "move Bo 2", "+1w")
        assert (gm.game.track("Bo", "wounds"), gm.game.track("Cy", "wounds")) == ("2/6", "0/6")
        assert "Bo" in gm.row("▸")
        await gm.click("Cy  ")
        await gm.enter("1s")
        assert gm.game.track("Cy", "shock") == "1/4"


@on_screen
async def test_a_refused_line_comes_back_to_be_mended_or_typed_over(monkeypatch):
    monkeypatch.setattr("tracker.ui.panels.status._SEEN_AFTER", PATIENCE)
    async with playing("add Kael t=4") as gm:
        await gm.enter("hit Kael 3x")
        await gm.sees("✗", "'3x'", "hit Kael 3x")
        await gm.press("<end>", "<backspace>", "w", "<enter>")
        await gm.enter("breth", "1w")
        assert gm.game.track("Kael", "wounds") == "4/6"
        await gm.sees("Refused 'breth'")


@on_screen
async def test_completion_hints_and_history():
    async with playing('add "Brother Odo" t=4; add Kael t=4') as gm:
        await gm.press("radp", "<tab>", "bro", "<tab>")
        await gm.sees("radpoison TARGETS light|moderate|intense")
        await gm.press("<tab>", "<tab>")
        assert gm.app.main.line.value == 'radpoison "Brother Odo" moderate'
        await gm.press("<escape>")
        await gm.enter("hit kael 1w", "note hello")
        await gm.press("<ctrl+p>", "<ctrl+p>", "<enter>")
        assert gm.game.track("Kael", "wounds") == "2/6"


@on_screen
async def test_four_players_answer_two_hazards_each_out_of_order():
    party = "; ".join(f"add {name} t=4 pc" for name in ("Kael", "Ilsa", "Odo", "Vey"))
    setup = f"option dice=all; {party}; breath pcs; rad pcs dn=4" + "; roll pass" * 4
    async with playing(f"{setup}; set pcs manual; option dice=auto") as gm:
        await gm.press("<ctrl+n>")
        await gm.sees("Waiting for 4 to roll")
        assert gm.text.count("Breath: Toughness 4d6 vs DN 3") == 4
        assert gm.text.count("then Radiation: Toughness 4d6 vs DN 4") == 4
        await gm.enter("vey 0")
        await gm.sees("Vey  Breath failed", "Toughness 4d6 = 0 Icons vs DN 3, fails")
        await gm.press("<ctrl+z>")
        await gm.enter("vey 3", "odo 3c", "3", "4", "vey 6 6 1 1", "5")
        assert gm.game.waiting == [
            f"{name}: Radiation: Toughness 4d6 vs DN 4" for name in ("Ilsa", "Odo")
        ]
        assert not gm.in_dialog
        await gm.enter("", "8")
        await gm.sees("Round 2", "Odo: Radiation: Toughness 4d6 = 8 Icons")
        assert [gm.game.track(name, "shock") for name in ("Kael", "Odo", "Vey")] == ["0/4"] * 3
        assert sum("(table dice)" in entry.text for entry in gm.game.log) == 7


@on_screen
async def test_risk_shows_in_the_row_and_the_detail_pane_and_is_never_stale():
    async with playing("add Kael t=2 shock=2 pc; breath Kael", size=(140, 40)) as gm:
        await gm.sees("In 5 rounds", "down 100%", "If nobody acts", " 29%")
        assert re.search(r"R2 .* 29% +0%", gm.text)
        gm.app.forecaster.close()
        await gm.enter("set Kael t=9")
        await gm.sees("working it out")
        assert "%" not in gm.text


@on_screen
async def test_the_preview_shows_the_risk_before_the_hazard_is_attached():
    async with playing("add Cultist t=2 wounds=3") as gm:
        await gm.press("ignite")
        await gm.sees("Cultist On Fire, dead 100% in 4")
        assert gm.game.hazards("Cultist") == []


@on_screen
async def test_odds_are_a_table_by_round():
    async with playing("add Cultist t=2 wounds=3; ignite Cultist") as gm:
        await gm.enter("odds rounds=4")
        await gm.sees("R2   R3   R4   R5", "dead   0%  67%  96% 100%")


@on_screen
async def test_a_long_wait_shows_progress_and_what_is_typed_meanwhile_comes_after_it():
    async with playing("add Tank t=9 wounds=90000 shock=90000; rad Tank dn=1") as gm:
        with gm.holding_steps():
            await gm.press("wait 8h force", "<enter>", "note typed meanwhile", "<enter>")
            await gm.sees("Working… Esc cancels")
        await gm.sees("typed meanwhile", "8h 00m")
        assert list(gm.game.log)[-1].seconds == 8 * 3600


@on_screen
async def test_escape_cancels_a_long_step():
    async with playing("add Tank t=30 wounds=90000 shock=90000; rad Tank dn=1") as gm:
        with gm.holding_steps():
            await gm.press("wait 7d force", "<enter>", "<escape>")
            await gm.sees("Cancelled")
        assert gm.game.encounter.seconds == 0


@on_screen
async def test_uneventful_passes_fold_and_the_worst_news_comes_last():
    setup = "add Ogre x3 t=30 threat=troop; add Rat t=1 wounds=1; hit Rat 1w; bleed Rat"
    setup += "; move Rat 1; breath og*"
    async with playing(setup, size=(100, 30)) as gm:
        await gm.press("<ctrl+n>")
        await gm.sees("No harm to Ogre 1–3", "Rat is dead")
        assert gm.text.index("No harm") < gm.text.index("Rat is dead")
        assert "Toughness [" not in gm.text
        await gm.press("<ctrl+l>")
        await gm.sees("Ogre 3  Breath passed", "Toughness [")


@on_screen
async def test_the_log_and_the_list_scroll():
    async with playing("add Rat x60 t=3 wounds=900") as gm:
        await gm.enter("note the very first", "ignite r1", "next 9")
        assert "the very first" not in gm.text
        await gm.press(*["<pageup>"] * 12, "<up>")
        await gm.sees("the very first", "scrolled back", "▲")
        assert "Rat 60" in gm.row("▸")


@pytest.mark.parametrize("name", ["[/]", "[boss]", "[@click=app.quit]x", "狼の戦士 🐺"])
@on_screen
async def test_a_name_stays_text_everywhere(name):
    async with playing(size=(140, 40)) as gm:
        await gm.enter(f'add "{name}" t=4 note="{name}"', f"title {name}", "breath")
        assert gm.text.count(name) >= 6  # header, row, note twice, detail title, log
        for key in ("<f3>", "<f5>"):
            await gm.press(key)
            await gm.sees(name)
            await gm.press("<escape>")
        assert gm.app.is_running


@pytest.mark.parametrize("example", paths.examples())
@on_screen
async def test_every_example_plays_and_survives_resizing(example):
    async with running(example=example) as gm:
        for size in ((200, 50), (40, 12), (10, 5), (120, 24), (80, 24)):
            await gm.pilot.resize_terminal(*size)
            await gm.press("<ctrl+n>")
        await gm.sees("Round 6", "Next round", "More F9")


@on_screen
async def test_help_is_made_from_the_keys_and_the_declarations():
    async with playing(ruleset=FUR, size=(100, 90)) as gm:
        await gm.press("<f1>", "keys")
        await gm.sees(*(each.tooltip[:50] for each in KEYS))
        await gm.press("<ctrl+u>", "all")
        await gm.sees("Disease: caught like a poison")
        await gm.press("<ctrl+u>", "poison")
        await gm.sees("poison TARGETS destructive|debilitative|paralyzing intensity=", "Rulings")
        await gm.press("<escape>")
        await gm.enter("help breth")
        await gm.sees("Did you mean breath")
        assert not gm.in_dialog


@on_screen
async def test_a_theme_shows_at_once_and_is_remembered():
    async with playing() as gm:
        assert gm.app.main.styles.background.brightness < 0.2
        await gm.enter("theme light")
        await gm.settle()
        assert gm.app.main.styles.background.brightness > 0.8
    async with playing() as gm:
        assert gm.app.main.styles.background.brightness > 0.8


@pytest.mark.parametrize("keys", [("<f9>", "next", "<enter>", "<enter>"), ("<ctrl+n>",)])
@on_screen
async def test_a_refused_line_is_never_taken_for_a_player_s_dice(keys):
    async with playing("add Kael t=4 pc manual; breath Kael") as gm:
        await gm.enter("3")
        await gm.press(*keys)
        assert gm.game.waiting
        await gm.press("<enter>")
        rolled = Game("add Kael t=4 pc manual; breath Kael; next; roll")
        assert list(gm.game.log)[-1].text == list(rolled.log)[-1].text


@on_screen
async def test_ctrl_v_with_nothing_to_paste_leaves_a_refused_line():
    async with playing() as gm:
        await gm.enter("breth")
        await gm.press("<ctrl+v>")
        assert gm.app.main.line.value == "breth"
