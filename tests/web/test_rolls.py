"""Answering rolls from a phone."""

import asyncio
import re
import threading
from dataclasses import dataclass
from itertools import product

import pytest

from tests.support import FUR, WRATH, Game
from tests.ui.driver import on_screen
from tests.web.harness import PARTY, shared, until
from tracker.core.errors import Refusal
from tracker.play.roller import Request
from tracker.reports import players
from tracker.rules.rolls import Roll
from tracker.storage import opening
from tracker.web import page_state

pytestmark = pytest.mark.usefixtures("unthrottled")
DROWNING = f"{PARTY}; breath all"


@on_screen
async def test_only_a_seated_players_rolls_wait_and_only_their_phone_has_the_id():
    async with shared(DROWNING) as room:
        kael, onlooker = await room.phone("Kael"), await room.phone()
        await room.play("next")
        assert room.waiting == ["Kael"]
        (seen,) = (await onlooker.state())["pending"]
        assert seen == {"who": "Kael", "roll": "Breath: Toughness 4d6 vs DN 3"}
        assert (await kael.waiting()).items() > seen.items()
        assert (await kael.answer("5")).status == 200
        state = await kael.state()
        assert (state["round"], state["pending"], state["result"]["passed"]) == (2, [], True)
        assert "5 Icons" in state["result"]["log"][0]["text"]


@on_screen
async def test_a_phones_answer_is_a_typed_one_on_disk_and_open_to_fix_and_undo():
    typed = Game(f"{DROWNING}; set Kael manual; next; roll 1")
    async with shared(f"{DROWNING}; set Kael manual") as room:
        kael = await room.phone("Kael")
        await room.play("next")
        on_disk = []
        room.runner.subscribers.insert(0, lambda: on_disk.append(opening.glance(None).now.log))
        await kael.answer("1")
        assert room.game.state == typed.state
        assert list(on_disk[0])[-3:] == list(typed.log)[-3:]
        await room.play("fix Kael 6")
        assert room.game.track("Kael", "shock") == "0/4" != typed.track("Kael", "shock")
        assert (await kael.state())["result"]["passed"] is True
        await room.play("undo; undo")
        assert (await kael.state())["round"] == 1


@on_screen
async def test_roll_for_me_shows_the_faces_that_the_tracker_would_have_rolled_anyway():
    async with shared(DROWNING) as room:
        kael = await room.phone("Kael")
        await room.play("next")
        await kael.answer("")
        assert room.game.state == Game(f"{DROWNING}; next").state
        first, *others = (await kael.state())["result"]["faces"]
        assert f"Kael: Breath: Toughness [{first}] {' '.join(map(str, others))} =" in room.log


@pytest.mark.parametrize(
    "text",
    ["rest", " REST", "Ilsa 3", "Kael", "3\n", "3\nundo", "3\r", "undo", "9", "1 2", " ", "-1"],
)
@on_screen
async def test_what_the_dice_cannot_show_is_refused_and_is_never_a_command(text):
    async with shared(DROWNING) as room:
        kael, _ = await room.phone("Kael"), await room.phone("Ilsa")
        await room.play("next")
        answer = await kael.answer(text)
        assert answer.status == 400 and re.search("4d6|no answer", answer.json["error"])
        assert room.runner.fight.history.pending.answers == () and not room.refusals


@on_screen
async def test_a_roll_needs_a_seat_and_its_own_id():
    async with shared(DROWNING) as room:
        kael, ilsa, onlooker = [await room.phone(name) for name in ("Kael", "Ilsa", None)]
        await room.play("next")
        id = (await kael.waiting())["id"]
        for path in ("roll", "rest"):
            assert (await onlooker.post(path, id=id)).status == 403
            assert (await ilsa.post(path, id=id)).status == 409
            assert (await kael.post(path, id="guess")).status == 409
        assert room.waiting == ["Kael", "Ilsa"]


@on_screen
async def test_a_double_tap_answers_once_even_when_the_same_roll_follows():
    async with shared(DROWNING) as room:
        kael = await room.phone("Kael")
        await room.play("next 2")
        id = (await kael.waiting())["id"]
        taps = await asyncio.gather(*(kael.post("roll", id=id, answer="6") for _ in range(2)))
        assert sorted(each.status for each in taps) == [200, 409]
        assert room.waiting == ["Kael"]


@on_screen
async def test_an_id_outlasts_the_others_answers_but_not_an_undo():
    async with shared(DROWNING) as room:
        kael, ilsa = await room.phone("Kael"), await room.phone("Ilsa")
        await room.play("next")
        stale = (await kael.waiting())["id"]
        await room.play("undo; next")
        assert (await kael.post("roll", id=stale, answer="3")).status == 409
        id = (await kael.waiting())["id"]
        await ilsa.answer("3")
        await room.play("undo; note Ilsa's die was cocked")
        assert (await kael.post("roll", id=id, answer="3")).status == 200
        await room.play("undo")
        assert (await kael.post("roll", id=id, answer="3")).status == 409


@on_screen
async def test_roll_the_rest_covers_this_character_alone():
    async with shared(DROWNING) as room:
        kael, _ = await room.phone("Kael"), await room.phone("Ilsa")
        await room.play("next 3 force")
        assert (await kael.post("rest", id=(await kael.waiting())["id"])).status == 200
        for _ in range(3):
            assert room.waiting == ["Ilsa"]
            await room.play("roll 6")
        assert room.game.state["round"] == 4


@on_screen
async def test_a_wait_asks_only_manual_players_and_after_share_off_nobody_is_seated():
    async with shared(f"{PARTY}; hazard all Gas test=toughness dn=1; set Ilsa manual") as room:
        await room.phone("Kael")
        await room.play("wait 12s")
        assert room.waiting == ["Ilsa"]
        await room.play("undo")
        await room.sharing.stop()
        await room.play("next")
        assert room.waiting == ["Ilsa"]


@on_screen
async def test_during_a_long_step_phones_keep_the_last_picture_and_answers_wait_their_turn():
    async with shared(DROWNING) as room:
        kael, release = await room.phone("Kael"), threading.Event()
        await room.play("next")

        def slow_undo(session, progress):
            while not release.wait(0.01):
                progress(0)
            return session.execute("undo")

        gm = asyncio.ensure_future(room.runner.perform("undo", slow_undo))
        await until(lambda: room.runner.busy)
        tap = asyncio.ensure_future(kael.answer("3"))
        await until(lambda: room.runner._jobs)
        release.set()
        assert (await tap).status == 409
        await gm
        assert (room.game.state["round"], room.refusals) == (1, [])


@on_screen
async def test_cancelling_a_long_step_answers_the_phones_queued_behind_it():
    async with shared(DROWNING) as room:
        kael = await room.phone("Kael")
        await room.play("next")

        def endless(session, progress):
            while not threading.Event().wait(0.01):
                progress(0)

        gm = asyncio.ensure_future(room.runner.perform("wait", endless))
        await until(lambda: room.runner.busy)
        tap = asyncio.ensure_future(kael.answer("3"))
        await until(lambda: room.runner._jobs)
        room.runner.cancel()
        assert (await tap).status == 409
        with pytest.raises(Refusal, match="Cancelled"):
            await gm
        assert (await kael.answer("3")).status == 200


@on_screen
async def test_a_rewrite_asks_the_phone_for_a_new_roll_and_keeps_the_later_one():
    async with shared(PARTY) as room:
        kael = await room.phone("Kael")
        await room.play("test Kael toughness dn=1")
        await kael.answer("4")
        await room.play("before 1 test Kael strength dn=1")
        assert "Strength" in (await kael.waiting())["roll"]
        await kael.answer("")
        state = await kael.state()
        assert len(state["result"]["faces"]) == 3 and state["pending"] == []
        first, second = (each["text"] for each in state["log"])
        assert "Strength" in first and "4 Icons" in second


CAST = {
    WRATH: "add Kael t=4 ws=3 wounds=30 pc; add Brute t=5 def=1; arm all Axe damage=9 ed=2",
    FUR: "add Kael h=d8 wounds=90 pc; add Brute h=d6; arm all Axe damage=2d6; "
    "option cancer=in-a-row",
}


@pytest.mark.parametrize(
    ("ruleset", "command", "asked"),
    [
        (WRATH, "test Kael toughness dn=2", ["Toughness"]),
        (WRATH, "attack Brute by=Kael", ["Weapon Skill", "damage"]),
        (WRATH, "hit Kael 3w det", ["Determination"]),
        (WRATH, "defend Kael", ["Initiative"]),
        (FUR, "test Kael health dn=5", ["Health"]),
        (FUR, "attack Brute by=Kael", ["Attack", "Damage"]),
        (FUR, "attack Kael by=Brute", ["Defence"]),
        (FUR, "init", ["Agility"]),
        (FUR, "rad Kael rads=400", ["Health"]),
    ],
)
@on_screen
async def test_every_kind_of_roll_can_be_tapped_in(ruleset, command, asked):
    async with shared(CAST[ruleset], ruleset) as room:
        kael, prompts = await room.phone("Kael"), []
        await room.play(command)
        while roll := await kael.waiting():
            prompts.append(roll["roll"])
            assert roll["faces_matter"] == command.startswith("rad")
            if roll["faces_matter"]:
                taps = [" ".join(map(str, roll["sides"]))]
            else:
                options = ([text for _, text in each["options"]] for each in roll["fields"])
                taps = ["".join(each) for each in product(*options)][::-1]
            for answer in taps:  # the best that the dice can show
                if (await kael.post("roll", id=roll["id"], answer=answer)).status == 200:
                    break
            else:
                pytest.fail(f"no taps answer {roll}")
        assert not room.waiting
        assert [word for word in asked if word.lower() not in str(prompts).lower()] == [], prompts


@dataclass
class Coins(Roll[int]):
    """As a plug-in written before there were phones would have it."""

    read = read_word = outcomes = report = None

    def prompt(self):
        return "two coins"


class FaultyCoins(Coins):
    def fields(self):
        raise KeyError


@pytest.mark.parametrize("kind", [Coins, FaultyCoins])
def test_a_plug_ins_roll_without_fields_is_asked_for_by_its_faces(kind):
    request = Request("id", Game(PARTY).encounter.find("kael"), "Luck", kind("Luck", (2, 2), True))
    roll = page_state.own_roll("id", players.Awaited("Kael", request.told, request))
    assert (roll["roll"], roll["sides"], roll["faces_matter"]) == ("Luck: two coins", (2, 2), True)


@on_screen
async def test_asking_changes_nothing_and_lapses_with_the_step():
    async with shared(PARTY) as room:
        kael, ilsa = await room.phone("Kael"), await room.phone("Ilsa")
        audience = room.sharing.audience
        assert (await kael.post("ask", label="Reroll")).status == 409
        await room.play("test Kael toughness dn=3")
        await kael.answer("2 2 3 3")
        assert (await kael.state())["sheet"]["offers"] == [{"label": "Reroll", "asked": False}]
        assert (await ilsa.post("ask", label="Reroll")).status == 409
        assert (await kael.post("ask", label="undo")).status == 409
        before = room.runner.fight.history.now
        assert [(await kael.post("ask", label="Reroll")).status for _ in range(2)] == [200, 200]
        assert list(map(str, audience.asks.waiting)) == ["Kael asks for Reroll"]
        assert (await kael.state())["sheet"]["offers"] == [{"label": "Reroll", "asked": True}]
        assert room.runner.fight.history.now is before
        await room.play("test Kael strength dn=3")
        assert audience.asks.waiting == []
