from tests.support import Game
from tests.ui.driver import on_screen, playing

CAST = "add Kael t=4 wounds=20 pc; add Rat t=3 wounds=20"
STEPS = ("hit Kael 3w", "breath Kael", "next", "hit Rat 2w")


def expected(more):
    game = Game(CAST)
    return Game(
        "; ".join([*STEPS, more]), history=type(game.session.history).starting(game.encounter)
    )


@on_screen
async def test_the_history_lists_steps_by_round_with_what_came_of_each():
    async with playing(CAST) as gm:
        await gm.enter(*STEPS)
        await gm.enter("history")
        lines = [each.strip("│ ") for each in gm.lines[3:9]]
        assert [each.split()[0] for each in lines] == ["Round", "1", "2", "3", "Round", "4"]
        assert "hit Kael 3w" in lines[1]
        assert "3 Wounds" in lines[1]


@on_screen
async def test_a_step_is_dropped_by_keys_after_a_preview_of_what_would_differ():
    async with playing(CAST) as gm:
        await gm.enter(*STEPS)
        await gm.press("<ctrl+r>", "<up>", "<up>", "<up>", "<enter>", "<right>", "<right>")
        await gm.sees("› drop 1", "Kael: Wounds 3 → 0")
        assert gm.game.track("Kael", "wounds") == "3/20"
        await gm.press("<enter>")
        assert gm.game.log == expected("drop 1").log


@on_screen
async def test_a_click_on_a_log_line_opens_its_step_and_a_form_edits_it():
    async with playing(CAST) as gm:
        await gm.enter(*STEPS)
        await gm.click("3 Wounds", first=True)
        await gm.sees("Step 1 · Round 1 · hit Kael 3w")
        await gm.click("Use a form")
        await gm.click(" wounds ", 1)
        await gm.click(" 5 ", 1)
        await gm.sees("› amend 1 hit Kael 5w")
        await gm.click("OK")
        await gm.sees("Kael: Wounds 3 → 5")
        await gm.click("Mend ⏎")
        assert gm.game.log == expected("amend 1 hit Kael 5w").log


@on_screen
async def test_a_command_is_put_before_a_step():
    async with playing(CAST) as gm:
        await gm.enter(*STEPS)
        await gm.press("<ctrl+r>", "breath kael", "<enter>", "<right>", "<tab>")
        await gm.press("set Kael immune=breath", "<enter>")
        assert gm.game.hazards("Kael") == []
        assert gm.game.track("Rat", "wounds") == "2/20"


@on_screen
async def test_a_roll_is_fixed_by_mouse():
    async with playing(CAST) as gm:
        await gm.enter(*STEPS)
        await gm.click("Breath", 1)
        await gm.sees("Step 3")
        await gm.click("Fix a roll")
        await gm.click(" 7   8 ", 1)
        await gm.sees("› fix Kael 7 roll=1 step=3")
        await gm.click("Mend ⏎")
        assert gm.game.log == expected("fix Kael 7 roll=1 step=3").log


@on_screen
async def test_a_later_step_that_would_be_refused_is_named_and_can_be_dropped_too():
    async with playing() as gm:
        await gm.enter("add Kael t=4", "add Rat t=3", "hit Rat 1w")
        await gm.press("<ctrl+r>", "<up>", "<enter>", "<right>", "<right>")
        await gm.sees("Step 3, 'hit Rat 1w', would be refused")
        await gm.click("Drop any later step")
        await gm.click("Mend ⏎")
        assert gm.game.names == ["Kael"]


@on_screen
async def test_enter_on_an_untouched_step_changes_nothing():
    async with playing(CAST) as gm:
        await gm.enter(*STEPS)
        before = gm.fight.history.now
        await gm.press("<ctrl+r>", "<enter>", "<enter>")
        assert not gm.in_dialog
        assert gm.fight.history.now is before


@on_screen
async def test_a_long_rewrite_shows_progress_and_can_be_cancelled():
    async with playing("add Tank x3 t=9 wounds=90000 shock=90000; rad all dn=1") as gm:
        await gm.enter("hit t1 1w", "next 3000 force")
        await gm.sees("Round 3001")
        before = gm.fight.history.now
        with gm.holding_steps():
            await gm.enter("drop 1")
            await gm.sees("Working…")
            await gm.click("Esc cancels")
            await gm.sees("Cancelled")
        assert gm.fight.history.now is before
