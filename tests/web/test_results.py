"""What a phone is told of its rolls and its requests, as play goes on."""

import pytest

from tests.support import FUR
from tests.ui.driver import on_screen
from tests.web.harness import PARTY, shared
from tracker.core.errors import Refusal

pytestmark = pytest.mark.usefixtures("unthrottled")
DROWNING = f"{PARTY}; breath all"


async def card(phone):
    result = (await phone.state())["result"]
    return result and (result["passed"], result["faces"])


@on_screen
async def test_the_card_is_of_the_latest_roll_whoever_answered_it():
    async with shared(DROWNING) as room:
        kael = await room.phone("Kael")
        await room.play("next 4 force")
        assert await card(kael) is None
        await kael.answer("5 5 5 5")
        for line, expected in [
            ("note so far so good", (True, [5, 5, 5, 5])),
            ("roll Kael 2 2 2 4", (False, [2, 2, 2, 4])),
            ("roll Kael 3", (True, [])),
            ("undo", (False, [2, 2, 2, 4])),
            ("roll Kael 3; roll Kael 1", (False, [])),
            ("note done", (False, [])),
            ("undo; fix Kael 4 4 4 4 roll=4", (True, [4, 4, 4, 4])),
            ("hit Brute 1w", None),
        ]:
            await room.play(line)
            assert await card(kael) == expected, line
            assert expected is None or (await kael.state())["result"]["log"]


@pytest.mark.parametrize("by", ["phone", "roll", "roll rest"])
@on_screen
async def test_the_card_has_the_faces_that_the_tracker_rolled(by):
    async with shared(DROWNING) as room:
        kael = await room.phone("Kael")
        await room.play("next")
        id = (await kael.waiting())["id"]
        await (kael.post("rest", id=id) if by == "phone" else room.play(by))
        passed, (first, *others) = await card(kael)
        shown = f"Kael: Breath: Toughness [{first}] {' '.join(map(str, others))} ="
        (line,) = (each for each in room.log.splitlines() if each.startswith(shown))
        assert passed == ("passes" in line)


@on_screen
async def test_a_secret_roll_has_no_card():
    async with shared(f"{PARTY}; breath Kael secret; option dice=all") as room:
        kael = await room.phone("Kael")
        await room.play("next; roll 5 5 5 5")
        assert await card(kael) is None


@on_screen
async def test_a_refused_answer_does_not_quote_a_dn_that_the_prompt_keeps_back(monkeypatch):
    def as_a_plug_in_might(roll, word):
        raise Refusal(f"That doesn't answer {roll.prompt()}.")

    monkeypatch.setattr("rulesets.wrath_and_glory.dice_pools.Pool.read_word", as_a_plug_in_might)
    async with shared(f"{PARTY}; hazard Kael Gas cond=hindered secret") as room:
        kael = await room.phone("Kael")
        await room.play("test Kael strength dn=7")
        assert (await kael.answer("x")).status == 400
        assert "DN" not in "".join(kael.received)


@on_screen
async def test_the_sheet_follows_a_step_of_several_rounds():
    async with shared(
        f"{PARTY}; hazard pcs Gas test=toughness dn=3 damage=1m; heal pcs 9w"
    ) as room:
        kael, ilsa = await room.phone("Kael"), await room.phone("Ilsa")

        async def wounds():
            state = await kael.state()
            return state["round"], [each["tracks"][0]["taken"] for each in state["combatants"][:2]]

        await room.play("next 3 force")
        assert await wounds() == (1, [0, 0])
        for phone, expected in [(kael, (2, [1, 0])), (ilsa, (2, [1, 1])), (kael, (3, [2, 1]))]:
            await phone.answer("0")
            assert await wounds() == expected
        await room.play("undo 3; undo")
        assert await wounds() == (1, [0, 0])


@on_screen
async def test_an_offer_and_a_request_outlast_a_note_and_an_overtaken_one_says_so():
    async with shared() as room:
        kael = await room.phone("Kael")

        async def requests():
            sheet = (await kael.state())["sheet"]
            return [tuple(each.values()) for each in sheet["offers"] + sheet["ended"]]

        await room.play("hit Kael 3w; note that hurt")
        assert await requests() == [("Determination", False)]
        await kael.post("ask", label="Determination")
        await room.play("note he asks")
        assert await requests() == [("Determination", True)]
        for expected in ([("Determination", "overtaken")],) * 2 + ([],):
            await room.play("hit Brute 1w")
            assert await requests() == [("Determination", False), *expected]


@on_screen
async def test_a_total_is_asked_for_without_the_bonus_that_the_tracker_adds():
    async with shared("add Kael h=d8 race=d6 pc", FUR) as room:
        kael = await room.phone("Kael")
        await room.play("test Kael health dn=9 bonus=2")
        (field,) = (await kael.waiting())["fields"]
        assert "without the +2" in field["label"]
        await kael.answer("7")
        assert await card(kael) == (True, [])
