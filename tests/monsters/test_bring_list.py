from tests.monsters import samples
from tests.support import FIFTH
from tests.ui.driver import on_screen, playing


@on_screen
async def test_the_list_filters_and_shows_a_block_and_the_header_follows():
    async with playing("add Mira hp=30 level=2 pc", FIFTH) as gm:
        await gm.press("<f2>", "<ctrl+r>", "cr=1/2-1 type=und")
        await gm.sees("Ghoul", "Shadow", "HP 22/22, AC 12", "Bite")
        assert "Ghast" not in gm.text and "Zombie" not in gm.text
        await gm.press("<enter>")
        await gm.sees("High")
        await gm.enter("set Mira level=4")
        await gm.sees("Low")


@on_screen
async def test_a_pasted_block_joins_the_list():
    async with playing("", FIFTH) as gm:
        await gm.paste(samples.PDF)
        await gm.press("<enter>")
        await gm.sees("Reef Lurker", "45/45")
