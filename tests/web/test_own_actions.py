"""What a phone offers besides weapons and abilities, and what it is told of a move."""

import pytest

from tests.support import FIFTH, FUR, WRATH, Game
from tests.ui.driver import on_screen
from tests.web.harness import ARMED, FIGHT, asked, shared
from tracker.storage import opening

pytestmark = pytest.mark.usefixtures("unthrottled")


async def own(phone):
    return {each["name"]: each["ready"] for each in (await phone.sheet())["own"]}


@pytest.mark.parametrize(
    ("ruleset", "plight", "label", "line"),
    [
        (WRATH, "ignite Kael", "Douse", "douse Kael"),
        (WRATH, "bleed Kael", "Staunch", "staunch Kael"),
        (WRATH, "cond Kael +restrained held-by=Brute", "Escape", "escape Kael"),
        (FUR, "fire Kael match", "Douse", "end Kael fire"),
        (FIFTH, "ignite Kael", "Douse", "douse Kael"),
        (FIFTH, "cond Kael +prone", "Stand up", "cond Kael -prone"),
    ],
)
@on_screen
async def test_an_own_action_is_the_step_that_the_gm_would_have_typed(ruleset, plight, label, line):
    script = f"{ARMED[ruleset]}; go Kael; {plight}"
    async with shared(script, ruleset) as room:
        kael, before = await room.phone("Kael"), room.game.state
        assert await own(kael) == {label: True}
        assert (await kael.act(label, "Ilsa")).status == 400
        assert (await kael.act(label, roll=True)).status == 200
        assert asked(room) == [f"Kael: {label}"] and room.game.state == before
        await room.grant()
        assert room.game.state == Game(f"{script}; {line}", ruleset).state
        assert room.runner.fight.history.now.order.text == line
        assert opening.glance(None).now.encounter == room.game.encounter
        await room.play("before 1 note earlier")


@on_screen
async def test_it_needs_their_turn_and_their_senses_and_gives_no_secret_away():
    async with shared(f"{FIGHT}; bleed Ilsa; breath Ilsa; ignite Kael secret") as room:
        kael, ilsa = await room.phone("Kael"), await room.phone("Ilsa")
        assert await own(kael) == {} and (await kael.act("Douse")).status == 404
        assert await own(ilsa) == {"Staunch": True}
        assert (await ilsa.act("Staunch")).status == 400
        await room.play("go Ilsa; cond Ilsa +unconscious")
        assert (await ilsa.act("Staunch")).status == 400
        assert (await ilsa.act("Rescue")).status == 404


@pytest.mark.parametrize(("defence", "misses"), [("6 6", True), ("1 1", False)])
@on_screen
async def test_an_attacker_hears_of_a_miss_that_a_foes_roll_decided(defence, misses):
    async with shared(f"{ARMED[FUR]}; go Kael; option phones=trust dice=all", FUR) as room:
        kael = await room.phone("Kael")
        await kael.act("Axe", "Brute")
        await kael.answer("3 3")
        assert "misses" not in str(await kael.state())
        await room.play(f"roll Brute {defence}")
        state = str(await kael.state())
        assert ("it misses" in state) == misses and "Defence" not in state


@on_screen
async def test_who_is_next_is_the_same_on_a_hidden_turn_as_on_nobodys():
    script = f"{ARMED[FIFTH]}; init Kael 20 Brute 18 Ilsa 15; set Brute hidden"
    async with shared(f"{script}; go; go", FIFTH) as room:
        assert room.game.encounter.turn == "brute"
        state = await (await room.phone()).state()
        assert (state["turn"], state["next"]) == (None, "Ilsa")
    async with shared(f"{script}; acted Kael", FIFTH) as room:
        state = await (await room.phone()).state()
        assert (state["turn"], state["next"]) == (None, "Ilsa")
