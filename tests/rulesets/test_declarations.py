"""What each game ships beside its rules: ready-made combatants, and the examples in its help."""

import pytest

from tests.support import FUR, WRATH, Game
from tracker.rules import registry

CAST = {
    WRATH: "add Kael t=4 pc; add Ilsa t=3 pc; add Cultist t=2; add Cultists t=2 mob=40; "
    "option ammo=on; arm Kael Gun damage=1 salvo=1; attack Cultists by=Kael full-auto",
    FUR: "add Mallow h=d8 pc; add Brock h=d10 pc",
}


@pytest.mark.parametrize("ruleset", CAST)
def test_every_ready_made_combatant_can_be_brought(ruleset):
    names = [each["name"] for each in registry.find(ruleset).roster]
    assert len(names) >= 6
    assert Game(";".join(f'bring "{name}"' for name in names), ruleset).names == names


@pytest.mark.parametrize("ruleset", CAST)
def test_every_example_in_the_help_plays(ruleset):
    game = registry.find(ruleset)
    for verb in (*game.actions, *game.hazards):
        assert verb.examples
        for example in verb.examples:
            assert Game(CAST[ruleset], ruleset).play(example)
