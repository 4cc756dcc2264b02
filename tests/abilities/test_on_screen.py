"""Abilities on the screen: the Attack form, the form that builds one, offers and Tab."""

import pytest

from tests.support import Game
from tests.ui.driver import on_screen, playing
from tracker.session.completion import complete

CAST = (
    "add Kael t=4 pc; add Ilsa t=3 pc; add Drake t=6; arm Drake Bite damage=9; "
    'ability Drake Roar uses=2 effect="cond +fear"; ability Drake Spit recharge=5 damage=1s; '
    'ability Drake Lick self="heal 1w"'
)


@on_screen
async def test_four_keys_use_their_usual_ability_on_any_target():
    async with playing(f"{CAST}; go Drake; use roar Kael") as gm:
        await gm.press("<ctrl+a>", "<ctrl+a>", "b", "<enter>")
        assert gm.has_played(f"{CAST}; go Drake; use roar Kael; use roar Ilsa")


@on_screen
async def test_they_stand_beside_weapons_with_what_is_left_and_a_digit_picks_one():
    async with playing(f"{CAST}; go Drake; use spit Kael", size=(140, 40)) as gm:
        await gm.sees("Roar 2/2", "Spit (back on 5+)")
        await gm.press("<ctrl+a>")
        await gm.sees("1 Bite", "3 Roar 2/2")
        await gm.press("5", "<enter>")
        assert gm.has_played(f"{CAST}; go Drake; use spit Kael; use lick")


@on_screen
async def test_a_form_builds_an_ability_and_shows_its_line():
    async with playing("add Kael t=4 pc") as gm:
        await gm.choose("Ability")
        await gm.press("Trip", "<ctrl+e>", "cond", "<enter>", "prone", "<enter>")
        await gm.press("<ctrl+e>", "<enter>", "<tab>", "<tab>", "<tab>", "2", "<enter>")
        await gm.sees('› ability Kael Trip effect="cond +prone; hit 2s"')
        await gm.press("<enter>")
        assert gm.game["Kael"]["abilities"][0]["effect"] == "cond +prone; hit 2s"


@on_screen
async def test_an_ability_whose_time_has_come_is_offered_and_asks_for_its_target():
    script = f"{CAST}; ability Drake Spit when=turn"
    async with playing(script) as gm:
        await gm.enter("go Drake")
        await gm.sees("Spit Drake…")
        await gm.press(",", "b", "<enter>")
        assert gm.has_played(f"{script}; go Drake; use spit Ilsa")


@on_screen
async def test_the_header_has_the_partys_tallies():
    async with playing("add Kael t=4 pc; tally Rations 8 max=9") as gm:
        assert "Rations 8/9" in gm.lines[0]


@pytest.mark.parametrize(
    ("line", "words"),
    [("use r", ["Roar"]), ("use Roar I", ["Ilsa"]), ("dice m", ["Mishap"]), ("tally f", ["Food"])],
)
def test_tab_completes_them(line, words):
    game = Game(f"{CAST}; ability Kael Run note=x; table Mishap d6; tally Food 1; go Drake")
    assert complete(line, game.encounter).candidates[: len(words)] == words
