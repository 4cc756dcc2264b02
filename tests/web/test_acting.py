"""Players take their turns from their phones."""

import asyncio
import json
import re

import pytest

from tests.support import FIFTH, FUR, WRATH, Game
from tests.ui.driver import on_screen, playing, running
from tests.web.harness import ARMED, Phone, share, shared, until
from tracker.session.session import Session
from tracker.storage import opening
from tracker.ui import settings

pytestmark = pytest.mark.usefixtures("unthrottled")
FIGHT = f"{ARMED[WRATH]}; go Kael"
TRUSTED = f"{FIGHT}; option phones=trust"


def asked(room):
    return list(map(str, room.sharing.audience.asks.waiting))


async def endings(phone):
    return {each["label"]: each["outcome"] for each in (await phone.sheet())["ended"]}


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
