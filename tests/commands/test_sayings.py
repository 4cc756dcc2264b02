"""Natural words do what they say, or name the commands that they could be."""

import pytest

from tests.support import FUR, WRATH, Game

CAST = {WRATH: "add Kael t=4 pc; add Ilsa t=3 pc", FUR: "add Kael h=d8 pc; add Ilsa h=d6 pc"}


@pytest.mark.parametrize("ruleset", CAST)
@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Hold Breath Kael,Ilsa", "breath Kael,Ilsa"),
        ("breath all; surface Kael", "breath all; end Kael breath"),
        ("countdown Bomb 3", "timer Bomb 3"),
        ('timer "Bomb" in 3 rounds', "timer Bomb 3"),
        ("countdown Dawn in 2 hours", "timer Dawn 2h"),
        ("breath Kael in 2 rounds for 1 minute", "breath Kael in=2 for=1m"),
        ("wait for 10 minutes", "wait 10m"),
        ("next; next; back", "next"),
        ("next turn; end turn", "go; go"),
        ("next turn Ilsa; end round", "go Ilsa; next"),
    ],
)
def test_natural_words(ruleset, said, meant):
    game = Game(f"{CAST[ruleset]}; {said}", ruleset)
    assert game.state == Game(f"{CAST[ruleset]}; {meant}", ruleset).state


@pytest.mark.parametrize("ruleset", CAST)
def test_a_word_with_two_meanings_names_both(ruleset):
    refusal = Game(CAST[ruleset], ruleset).refusal("stun Kael")
    assert "hit Kael 3s" in refusal and "cond Kael +" in refusal


def test_a_saying_acts_on_the_selection_and_survives_a_rewrite():
    game = Game(f"{CAST[WRATH]}; breath all")
    game.session.execute("surface", game.encounter.combatants[0].id)
    game.play("before 3 note x")
    assert (game.hazards("Kael"), game.hazards("Ilsa")) == ([], ["breath"])
