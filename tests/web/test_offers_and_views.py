"""What phones are offered, and what each side is told, around a turn."""

import json
import re

import pytest

from tests.support import FIFTH, FUR
from tests.ui.driver import on_screen, playing, running
from tests.web.harness import ARMED, FIGHT, TRUSTED, Phone, asked, endings, share, shared, until
from tracker.ui import settings

pytestmark = pytest.mark.usefixtures("unthrottled")


@on_screen
async def test_an_offer_stays_through_other_steps_an_undo_and_a_restart_until_it_cannot_be_typed():
    async def offers():
        return [each["label"] for each in (await kael.sheet())["offers"]]

    async with playing(FIGHT) as gm:
        kael = Phone(await share(gm))
        await kael.post("seat", name="Kael")
        await gm.enter("test Kael toughness", "roll 1 2 3 3", "hit Brute 1w", "go")
        assert await offers() == ["Reroll"]
        await gm.enter("next", "next")
        assert await offers() == []
        await gm.enter("undo", "undo")
        assert await offers() == ["Reroll"]
    async with kael, running() as gm:
        await gm.sees("Shared again")
        await kael.post("ask", label="Reroll")
        await gm.press("<ctrl+g>")
        await kael.answer("1 4 4 6")
        assert (await kael.sheet())["pools"]["Wrath"] == 1 and "Reroll" not in await offers()
        assert gm.game.track("Brute", "wounds").startswith("1/")


@on_screen
async def test_a_doubled_tap_on_an_offer_spends_once():
    async with shared(f"{TRUSTED}; glory 3; arm Kael Axe pool=20") as room:
        kael = await room.phone("Kael")
        await kael.act("Axe", "Brute", roll=True)
        state = await kael.state()
        body = {"label": "Glory: +1 dmg", "id": state["sheet"]["step_id"]}
        assert [(await kael.post("ask", **body)).status for _ in range(2)] == [200, 409]
        assert (await kael.post("ask", label=body["label"])).status == 200 and asked(room)
        assert (await kael.state())["pools"]["Glory"] == state["pools"]["Glory"] - 1


@pytest.mark.parametrize("hidden", ["no", "yes"])
@on_screen
async def test_an_offer_about_anothers_roll_is_only_made_if_they_are_in_sight(hidden):
    script = (
        f"{FIGHT}; set Kael,Brute psychic-mastery=20 psyker; "
        'ability Brute Hex psychic needs=1 effect="cond +prone"'
    )
    async with shared(script) as room:
        kael = await room.phone("Kael")
        await room.play("use Hex Ilsa by=Brute")
        await room.play(f"set Brute hidden={hidden}")
        assert bool((await kael.sheet())["offers"]) == (hidden == "no")


@on_screen
async def test_the_gm_sees_one_line_with_the_chances_and_keeps_a_half_typed_command():
    async with playing(FIGHT, size=(80, 24)) as gm:
        kael = Phone(await share(gm))
        await kael.post("seat", name="Kael")
        await kael.act("Axe", "Brute", roll=True, **{"with": ["charge"]})
    async with kael, running() as gm:
        await gm.press("hit Ilsa")
        await gm.sees("Kael: Axe at Brute (charge) hits ")
        assert re.search(r"hits \d+%.* Grant \^G +Deny \^D", gm.row("Kael: Axe"))
        await gm.press("<ctrl+d>")
        assert await endings(kael) == {"Axe at Brute (charge)": "denied"}
        await kael.act("Axe", "Brute", roll=True)
        await gm.press(" 1", "<ctrl+g>", "s")
        await until(lambda: "Grant" not in gm.text)
        assert gm.app.main.line.value == "hit Ilsa 1s"
        assert gm.fight.history.now.order.deed.verb == "attack"
        assert "%" not in "".join(kael.received)


@on_screen
async def test_the_labels_follow_changed_keys():
    settings.file().parent.mkdir(parents=True, exist_ok=True)
    settings.file().write_text('[keys]\ngrant = "f11"\ndeny = "ctrl+k"\n')
    async with playing(FIGHT) as gm, Phone(await share(gm)) as kael:
        await kael.post("seat", name="Kael")
        await kael.act("Axe", "Brute")
        await gm.sees("Grant F11", "Deny ^K")


@pytest.mark.parametrize("answer", ["99", "x", "pass", "1 1 1 1 1", "2"])
@on_screen
async def test_a_defender_is_never_told_the_total_of_the_attack(answer):
    async with shared(f"{ARMED[FUR]}; option dice=all", FUR) as room:
        kael = await room.phone("Kael")
        await room.play("attack Kael by=Brute bonus=340; roll 7")
        assert "vs 347" in str(room.runner.session.waiting[0])
        assert (await kael.waiting())["roll"].startswith("Attack by Brute: Defence")
        await kael.post("roll", id=(await kael.waiting())["id"], answer=answer, follow_up=True)
        await kael.state()
        assert not re.search(r"34\d|vs", re.sub(r'id": "[\w-]+"', "", "".join(kael.received)))


@pytest.mark.parametrize("answer", ["8c", "7x0", "1x1!", "nonsense"])
@on_screen
async def test_a_refused_answer_quotes_nothing_that_the_gm_would_type(answer):
    async with shared(FIGHT) as room:
        kael = await room.phone("Kael")
        await room.play("test Kael toughness")
        error = json.loads((await kael.answer(answer)).text)["error"]
        assert error == "4d6 can't show that. Look at your dice again."


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("19", "hit"), ("18", "missed"), ("n20", "critical hit"), ("n1", "missed")],
)
@on_screen
async def test_a_d20_is_answered_with_a_total_or_a_natural_and_tells_no_ac(answer, verdict):
    script = f"{ARMED[FIFTH]}; set Brute ac=19; option phones=trust; go Kael"
    async with shared(script, FIFTH) as room:
        kael = await room.phone("Kael")
        await kael.act("Axe", "Brute", **{"with": ["adv"]})
        (field,) = (await kael.waiting())["fields"]
        assert answer in dict(field["options"]).values()
        assert (await kael.answer("x")).status == 400 and (await kael.answer(answer)).status == 200
        state = await kael.state()
        assert state["result"]["rolls"][0]["report"].endswith(f", {verdict}")
        assert bool(state["pending"]) == (verdict != "missed")
        assert state["combatants"][0]["tracks"][0].items() >= {"left": 19, "max": 24}.items()
        assert not re.search(r"\bAC\b|n20,|as n20", "".join(kael.received))


@on_screen
async def test_a_spell_is_ready_while_there_is_a_slot_for_it():
    kit = "tally slot1 1 of=Kael; ability Kael Bless; option phones=trust; go Kael"
    async with shared(f"{ARMED[FIFTH]}; {kit}", FIFTH) as room:
        kael = await room.phone("Kael")
        assert [(await kael.act("Bless", "Kael", "Ilsa")).status for _ in range(2)] == [200, 400]
        assert (await kael.sheet())["pools"]["slot1"] == 0 and not asked(room)
        await room.play("tally slot3 1 of=Kael")
        bless = (await kael.sheet())["actions"][-1]
        assert bless["ready"] and bless["modifiers"] == ["level=3"]
        assert "needs a modifier, such as level 3" in (await kael.act("Bless", "Ilsa")).text
        await kael.act("Bless", "Ilsa", **{"with": ["level=3"]})
        assert (await kael.sheet())["pools"]["slot3"] == 0


@on_screen
async def test_a_player_sees_their_own_gear_and_no_other_shelter():
    script = (
        f"{FIGHT}; hazard all SecretGas damage=1s in=9; shelter Kael SecretGas for=5 as=Mask; "
        "shelter Ilsa,Brute as=Cloak; shelter @SecretBoat as=Hull; enter Kael @SecretBoat"
    )
    async with shared(script) as room:
        kael = await room.phone("Kael")
        await room.play("next; shelter Kael SecretGas for=1; next")
        await room.play('leave Kael; shelter Kael SecretGas; end Kael "Shelter from SecretGas"')
        await room.play("enter Kael @SecretBoat")
        state = await kael.state()
        assert [each.split(",")[0] for each in state["sheet"]["gear"]] == ["Mask"]
        assert not re.search("Secret|Cloak|Hull", json.dumps(state)), state["log"]


@on_screen
async def test_the_table_sees_who_is_next_and_the_last_roll_of_someone_in_sight():
    async with shared(FIGHT) as room:
        table = await room.phone()

        async def shown():
            state = await table.state()
            return state["next"], state["last_roll"] and state["last_roll"]["who"]

        for line, expected in [
            ("test Brute strength", ("Brute", None)),
            ("test Ilsa strength; go", ("Ilsa", "Ilsa")),
            ("set Ilsa hidden", (None, None)),
            ("undo", ("Ilsa", "Ilsa")),
            ("undo; undo", ("Brute", None)),
        ]:
            await room.play(line)
            assert await shown() == expected, line
