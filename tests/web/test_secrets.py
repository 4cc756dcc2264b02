"""Secrets are planted in random fights, and looked for in every byte that a phone is sent."""

import re
from random import Random

import pytest

from tests.play import fights
from tests.reports import planting
from tests.ui.driver import on_screen
from tests.web.harness import FIGHT, shared

ANSWERS = ["", "", "0", "3", "7", "99", "pass", "fail", "x", "1 1"]


async def take_part(phone, random):
    """Ask for all that is on offer, and give any waiting roll a good or a bad answer."""
    state = await phone.state()
    for offer in state["sheet"]["offers"] if state["sheet"] else ():
        await phone.post("ask", label=offer["label"])
    for action in state["sheet"]["actions"] if state["sheet"] else ():
        target = random.choice([*(each["name"] for each in state["combatants"]), "SecretOne"])
        await phone.act(action["name"], target)
    for roll in (each for each in state["pending"] if "id" in each):
        answer = await phone.post("roll", id=roll["id"], answer=random.choice(ANSWERS))
        yield answer.status


@pytest.mark.usefixtures("unthrottled")
@pytest.mark.parametrize("ruleset", fights.GAMES)
@on_screen
async def test_no_planted_secret_is_in_any_byte_served(ruleset):
    statuses = set()
    for seed in range(100, 105):
        lines, random = planting.lines(ruleset, seed, 14), Random(seed)
        async with shared(";".join(next(lines)[0] for _ in range(4)), ruleset, seed) as room:
            phones = [await room.phone(name) for name in ("Kael", "Ilsa", None)]
            async with phones[0].events() as event:
                for commands in lines:
                    for line in commands:
                        accepted = await room.attempt(line)
                        for phone in phones * 2 if room.waiting else phones:
                            statuses |= {each async for each in take_part(phone, random)}
                        if room.waiting:
                            await room.play("roll rest")
                        if not accepted:
                            break
                await phones[2].post("seat", name="SecretOne")
                await room.play("add Last " + fights.STAT[ruleset])
                while (await event())["combatants"][-1]["name"] != "Last":
                    pass
            served = "".join(text for phone in phones for text in phone.received)
            # A random id, or harm that is theirs to see, can look like a planted number.
            served = re.sub(r'id": "[\w-]{12}"|= 777; Stun \+777', "", served)
            assert planting.leaks(served)[:3] == [], seed
            assert "secret" in room.log.lower()
    assert {200, 400} <= statuses


@pytest.mark.parametrize(
    "script",
    [
        "set Brute def={}; attack Brute",
        "set Brute def={}; attack Brute; roll 0; reroll Kael",
        "hazard Kael Gas cond=hindered secret; test Kael 8 dn={}",
    ],
)
@on_screen
async def test_the_question_about_the_sixes_does_not_depend_on_a_secret_dn(script):
    for dn in (1, 5, 9):
        async with shared(FIGHT) as room:
            kael = await room.phone("Kael")
            await room.play(script.format(dn))
            id = (await kael.waiting())["id"]
            asked = (await kael.post("roll", id=id, answer="5", follow_up=True)).json
            assert [shown for shown, _ in asked["follow_up"]["options"]] == ["0", "1", "2"]
