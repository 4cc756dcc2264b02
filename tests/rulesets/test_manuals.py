"""The manual's stat block is read as it says."""

import re

from tests.support import Game, page


def test_the_stat_block_in_the_docs_imports():
    game = Game()
    game.session.execute("import\n" + re.search(r"```text\n(.*?)```", page("importing"), re.S)[1])
    expected = {"toughness": 4, "armour": 3, "shock": None, "athletics": 8, "survival": 4}
    assert game["Slag Hound"]["stats"].items() >= expected.items()
    assert [each["name"] for each in game["Slag Hound"]["weapons"]] == ["Bite"]
