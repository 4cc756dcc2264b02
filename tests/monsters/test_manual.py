import re

import pytest

from tests.support import FIFTH, TESTS, Game

PAGE = (TESTS.parent / "docs" / "monsters.md").read_text("utf-8")


@pytest.mark.parametrize("script", re.findall(r"```text\n(.*?)\n```", PAGE, re.S), ids="12")
def test_the_examples_play(script):
    assert "uses" in Game(ruleset=FIFTH).play(script.replace("\n", ";"))
