"""After `open` or `new`, the players see only that the GM is preparing."""

import pytest

from tests.ui.driver import on_screen, playing, running
from tests.ui.test_watch import prepared, watching
from tests.web.harness import PARTY, Phone, share, shared
from tracker.storage import opening
from tracker.web import page_state

pytestmark = pytest.mark.usefixtures("unthrottled")
NEXT_WEEK = "add Kael t=4 pc\nadd Traitor t=3 pc\nadd Dragon t=9\nbreath Kael"


@pytest.mark.parametrize("line", ["go", "next", "wait 1m", "N 2"])
@on_screen
async def test_nothing_is_served_until_a_turn_or_time_is_played(line):
    async with shared() as room:
        kael, onlooker = await room.phone("Kael"), await room.phone()
        room.runner.fight.close()
        room.runner.adopt(opening.open_file(prepared(NEXT_WEEK)))
        for work in ("add Imp t=1", "hit Kael 3w", "note x", "undo", "redo", "chance next", "go X"):
            await room.attempt(work)
            assert await kael.state() == await onlooker.state() == page_state.PREPARING
        answers = [await onlooker.post("seat", name=name) for name in ("Traitor", "Nobody")]
        answers.append(await kael.post("ask", label="Determination"))
        assert {each[:2] for each in answers} == {(409, '{"error": "The GM is preparing."}')}
        await room.play(line.replace("N", "NEXT"))
        assert (await kael.state())["you"] == "Kael" and "Dragon" in kael.received[-1]
        assert bool(await kael.waiting()) == line.lower().startswith("n")
        await room.play("undo")
        assert not (await kael.state())["preparing"]


@on_screen
async def test_it_lasts_through_a_save_and_a_restart_for_phones_and_watch_until_share():
    file = prepared(NEXT_WEEK)
    async with playing(PARTY) as gm:
        phone = Phone(await share(gm))
        await gm.enter(f"open {file}")
        await gm.sees("The players see only that you are preparing")
        await gm.enter("save renamed")
        await gm.sees("Saved to")
    async with watching(None) as players:
        await players.sees("The GM is preparing")
        assert "Dragon" not in players.text
    async with phone, running() as gm:
        await gm.sees("Shared again", "you are preparing")
        assert await phone.state() == page_state.PREPARING
        await share(gm)
        assert "preparing" not in gm.text
        assert "Dragon" in str(await phone.state())
    async with watching(None) as players:
        await players.sees("Dragon")


@on_screen
async def test_watch_puts_the_old_fight_away_and_shows_the_new_one_when_play_begins():
    async with shared() as room, watching(None) as players:
        await players.sees("Brute")
        room.runner.fight.close()
        room.runner.adopt(fight := opening.open_file(prepared(NEXT_WEEK)))
        fight.keep()
        await players.sees("The GM is preparing")
        await room.play("go Dragon")
        await players.sees("Dragon's turn")


@on_screen
async def test_watch_does_not_show_a_draft():
    async with watching(prepared(f"option draft=on\n{NEXT_WEEK}")) as players:
        await players.sees("The GM is preparing")
        assert "Dragon" not in players.text
