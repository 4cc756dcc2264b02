"""Players take their turns from their phones."""

import asyncio
import re

import pytest

from tests.support import WRATH, Game
from tests.ui.driver import on_screen, playing
from tests.web.harness import ARMED, FIGHT, TRUSTED, Phone, asked, endings, share, shared
from tracker.session.session import Session
from tracker.storage import opening

pytestmark = pytest.mark.usefixtures("unthrottled")


@pytest.mark.parametrize("ruleset", ARMED)
@on_screen
async def test_a_granted_attack_is_the_step_that_the_gm_would_have_typed(ruleset):
    script = f"{ARMED[ruleset]}; go Kael"
    async with shared(script, ruleset) as room:
        kael, before = await room.phone("Kael"), room.game.state
        assert (await kael.act("Axe", "Brute", roll=True)).status == 200
        assert asked(room) == ["Kael: Axe at Brute"] and room.game.state == before
        await room.grant()
        typed = Game(f"{script}; attack Brute Axe", ruleset)
        assert room.game.state == typed.state
        assert room.log.endswith("\n".join(map(str, list(typed.log)[-2:]))) and "Axe at" in room.log
        assert await endings(kael) == {"Axe at Brute": "granted"}
        assert (await kael.state())["result"]["about"] == "Attack with Axe on Brute"
        await room.play("fix Kael")
        typed.play("fix Kael")
        assert room.game.state == typed.state
        await room.play("undo; undo")
        assert room.game.state == before


@on_screen
async def test_with_trust_it_is_played_at_once_and_waits_for_their_own_dice():
    async with shared(TRUSTED) as room:
        kael = await room.phone("Kael")
        await kael.act("axe", "brute", **{"with": ["charge"]})
        assert (await kael.waiting())["roll"] == "Attack with Axe on Brute: Weapon Skill 7d6"
        assert asked(room) == [] and (await kael.act("Axe", "Brute")).status == 409
        assert (await kael.done()).status == 409
        await kael.answer("1")
        await kael.post("ask", label="Reroll", id=(await kael.sheet())["step_id"])
        roll = await kael.waiting()
        assert "whole new result" in roll["fields"][0]["label"] and roll["names"][0] == "Wrath"


@pytest.mark.parametrize("name", ['"all"', '"Rat, the ""Big"""', '"by=Ilsa"', '"-x*"', '"scene"'])
@on_screen
async def test_names_dont_matter_even_after_a_restart_a_rename_and_a_rewrite(name):
    script = f'{TRUSTED}; set Brute name={name}; arm Kael "force, ""det""" damage=30 pool=20'
    async with shared(script) as room:
        kael, foe = await room.phone("Kael"), room.game.encounter.find("brute")
        await room.play("note first")
        assert (await kael.act('force, "det"', foe.name, roll=True)).status == 200
        after = room.game.encounter
        assert [each.id for each in after.combatants if any(each.body.taken)] == ["brute"]
        for line in (f"before 1 set {name} name=Other", "before 1 set Kael name=Someone"):
            stored = Session(opening.glance(None))
            stored.execute(line)
            assert stored.encounter.find("brute").body == after.find("brute").body
        described = room.runner.fight.history.now.order.text
        await room.play(f"undo; {described}; roll rest")
        assert room.game.encounter.find("brute").body == after.find("brute").body


@on_screen
async def test_amend_plays_the_new_line_in_place_of_the_deed():
    async with shared(f"{TRUSTED}; arm Kael Axe damage=30 pool=20") as room:
        await (await room.phone("Kael")).act("Axe", "Brute", roll=True)
        await room.play("amend 1 hit Ilsa 1w")
        assert [each.id for each in room.game.encounter.combatants if any(each.body.taken)] == [
            "ilsa"
        ]


@pytest.mark.parametrize("script", [FIGHT, TRUSTED])
@on_screen
async def test_a_faulty_request_changes_nothing_and_is_refused_in_a_players_words(script):
    kit = (
        'ability Kael Rest self="heal 1s"; ability Kael Zap damage=1s uses=1; use zap Brute; '
        "ability scene Trap damage=1s; arm Brute Maul damage=5; add Corpse t=1; cond Corpse +dead; "
        "arm Kael Gun damage=9 ranged; table Fate d6"
    )
    async with shared(f"{script}; {kit}") as room:
        kael, ilsa, nobody = [await room.phone(name) for name in ("Kael", "Ilsa", None)]
        sheet, before = await kael.sheet(), room.runner.fight.history.now
        good = {"id": sheet["turn_id"], "action": "Axe", "targets": ["Brute"]}
        for phone, change, status in [
            (nobody, {}, 403),
            (ilsa, {}, 409),
            (kael, {"id": "guess"}, 409),
            (kael, {"id": None}, 400),
            (kael, {"id": sheet["step_id"]}, 400),
            *((kael, {"action": each}, 404) for each in ("Maul", "Trap", "Ax", "", "undo")),
            *((kael, {"targets": [each]}, 404) for each in ("Bru", "all", "Brute,Ilsa", "")),
            *((kael, {"targets": each}, 400) for each in ([], "Brute", [1], ["Kael"], ["Corpse"])),
            (kael, {"targets": ["Brute", "brute"]}, 400),
            *(
                (kael, {"with": each}, 400)
                for each in (["force"], ["det"], ["damage=99"], ["by=Ilsa"], ["aim"], "charge")
            ),
            (kael, {"with": ["called=1", "called=2"]}, 400),
            (kael, {"action": "Gun", "with": ["short", "long"]}, 400),
            (kael, {"action": "Rest"}, 400),
            (kael, {"action": "Zap"}, 400),
            *(
                (kael, {"kind": "dice", "action": each, "targets": []}, 400)
                for each in ("Fate", "31d6", "d1000", "7")
            ),
            (kael, {"kind": "next", "targets": []}, 400),
            (kael, {"targets": ["Brute"] * 200}, 413),
        ]:
            answer = await phone.post("act", **good | change)
            assert answer.status == status, change
            assert not re.search(r"=|force|Fate|Maul|Trap", answer.json["error"]), change
        for phone, id, status in [(nobody, "", 403), (ilsa, good["id"], 409)]:
            assert (await phone.post("done", id=id)).status == status
        assert (await kael.post("done", id=sheet["step_id"])).status == 409
        assert room.runner.fight.history.now is before and not (asked(room) or room.waiting)
        assert (await kael.post("act", **good)).status == 200


@pytest.mark.parametrize("script", [FIGHT, TRUSTED])
@on_screen
async def test_a_doubled_replayed_or_late_request_changes_nothing(script):
    async with shared(script) as room:
        kael, history = await room.phone("Kael"), room.runner.fight.history
        body = {"id": (await kael.sheet())["turn_id"], "action": "Axe", "targets": ["Brute"]}
        taps = await asyncio.gather(*(kael.post("act", **body, roll=True) for _ in range(3)))
        assert sorted(each.status for each in taps) == [200, 409, 409]
        assert len(asked(room)) + history.now.number == 1
        if asked(room):
            asks = room.sharing.audience.asks
            asks.end(asks.waiting[0], "denied")
            assert await endings(kael) == {"Axe at Brute": "denied"}
        else:
            await room.play("undo")
        assert (await kael.post("act", **body)).status == 409
        body["id"] = (await kael.sheet())["turn_id"]
        await room.play("hit Brute 1w")
        assert (await kael.post("act", **body)).status == 409
        id = (await kael.sheet())["turn_id"]
        taps = await asyncio.gather(*(kael.post("done", id=id) for _ in range(2)))
        assert sorted(each.status for each in taps) == [200, 409]
        assert room.game.encounter.turn == "brute" and history.now.number == 2 and not asked(room)
        assert (await kael.sheet())["turn_id"] is None


@pytest.mark.parametrize("ruleset", ARMED)
@on_screen
async def test_no_reply_differs_for_a_hidden_foe_or_for_a_foes_kit(ruleset):
    async def replies(more):
        async with shared(f"{ARMED[ruleset]}{more}; go Kael", ruleset) as room:
            kael = await room.phone("Kael")
            for action, target in [("Axe", "Spy"), ("Hex", "Brute"), ("Axe", "Brute")]:
                await kael.act(action, target)
                await kael.state()
            return [re.sub(r'_id": "[\w-]+"', "", each) for each in kael.received]

    stat = ARMED[ruleset].split()[2]
    more = f"; add Spy {stat} hidden; move Spy 1; ability Brute Hex uses=3; table Fate d6"
    assert await replies(more) == await replies("")


@on_screen
async def test_a_refusal_by_the_rules_goes_to_the_gm_alone():
    script = f'{TRUSTED}; tally Doom 0 secret; ability Kael Pact cost=doom self="heal 1s"'
    async with playing(script) as gm, Phone(await share(gm)) as kael:
        await kael.post("seat", name="Kael")
        assert (await kael.act("Pact")).status == 200
        await gm.sees("Kael: Pact Pact costs 1 Doom")
        await gm.press("<ctrl+g>")
        await gm.sees("Add force")
        assert (await kael.sheet())["asked"] == ["Pact"]
        assert "doom" not in "".join(kael.received).lower()


@on_screen
async def test_the_sheet_has_weapons_abilities_uses_and_tallies():
    kit = (
        'tally potions 1 of=Kael; ability Kael Drink cost=potions self="heal 1w"; '
        'ability Kael Parry uses=2 when=hurt self="cond +guarded"; arm Kael Gun damage=9 ranged'
    )
    async with shared(f"{TRUSTED}; {kit}") as room:
        kael = await room.phone("Kael")

        async def actions():
            return {each["name"]: each for each in (await kael.sheet())["actions"]}

        found = await actions()
        assert [(each["kind"], each["ready"]) for each in found.values()] == [
            *[("weapon", True)] * 3,
            *[("ability", True)] * 2,
        ]
        assert {"charge", "aim"} & set(found["Axe"]["modifiers"]) == {"charge"}
        assert {"charge", "aim"} & set(found["Gun"]["modifiers"]) == {"aim"}
        await kael.act("Drink")
        assert not (await actions())["Drink"]["ready"]
        assert (await kael.sheet())["pools"]["potions"] == 0
        await kael.done()
        assert [(await kael.act(each)).status for each in ("Parry", "Drink")] == [200, 400]
        assert (await actions())["Parry"]["detail"] == "1 of 2 left · when hurt"
        await room.play("cond Kael +unconscious")
        assert not (await actions())["Axe"]["ready"]


@pytest.mark.parametrize("ruleset", ARMED)
@on_screen
async def test_out_of_turn_every_test_and_plain_dice_can_be_rolled(ruleset):
    script = f'{ARMED[ruleset]}; option phones=trust; table "2d6" d4; go Brute'
    async with shared(script, ruleset) as room:
        kael = await room.phone("Kael")
        tests = (await kael.sheet())["tests"]
        assert len(tests) > 5
        for test in tests:
            assert (await kael.act(test["name"], kind="test", roll=True)).status == 200
        assert (await kael.act("2d6", kind="dice")).status == 200
        await kael.answer("3 4")
        assert room.runner.fight.history.now.number == len(tests) + 1
        assert "2d6 (3 4) = 7" in room.log.splitlines()[-1]
        assert room.game.encounter.turn == "brute"
        assert (await kael.sheet())["may_go_next"] == (ruleset == WRATH)


@on_screen
async def test_the_gms_step_overtakes_a_request_and_another_players_does_not():
    async with shared(FIGHT) as room:
        kael, ilsa = await room.phone("Kael"), await room.phone("Ilsa")
        await ilsa.act("", kind="next")
        await ilsa.act("Awareness", roll=True)
        await kael.act("unarmed", "Brute")
        await kael.act("Axe", "Brute")
        assert asked(room) == ["Ilsa: Awareness", "Kael: Axe at Brute", "Ilsa asks to go next"]
        await room.grant()
        await room.play("note meanwhile")
        assert asked(room) == ["Kael: Axe at Brute", "Ilsa asks to go next"]
        await room.play("set Brute hidden")
        assert await endings(kael) == {"Axe at Brute": "overtaken"}
        await kael.act("unarmed", "Ilsa")
        await kael.done()
        assert (await endings(kael))["unarmed at Ilsa"] == "overtaken"
        await room.grant()
        assert room.game.encounter.turn == "ilsa" and (await endings(ilsa))["Go next"] == "granted"
