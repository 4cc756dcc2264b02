"""A place's hazard stays the place's, and ticks once a round."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.play import fights
from tests.support import FUR, WRATH, Game, reopened
from tracker.storage import toml_file

KAEL = "add Kael t=4 wounds=900 shock=900 pc zone=core"


@pytest.mark.parametrize("ticks", ["round", "turn"])
@pytest.mark.parametrize(("place", "out"), [("@core", "leave Kael"), ("scene", "end scene")])
def test_the_next_stage_is_still_the_places(ticks, place, out):
    game = Game(f"{KAEL}; option ticks={ticks}; rad {place} dn=3 for=3; rad {place} dn=5 in=3")
    assert "still has" not in game.play("next 3 force")
    game.play(out)
    assert game.hazards("Kael") == []


def test_stages_written_in_a_file_tick_once_in_the_changeover_round():
    stage = '[[zones.hazards]]\nkind = "hazard"\nlabel = "Leak"\n'
    Path("a.toml").write_text(
        f'ruleset = "wng"\n[[zones]]\nname = "core"\n{stage}damage = "1s"\nfor = 3\n'
        f'{stage}damage = "10s"\nin = 3\n'
        '[[combatants]]\nname = "Kael"\nt = 4\nshock = 90\nzone = "core"\n'
    )
    game = reopened("a.toml")
    game.play("next 4; leave Kael; next")
    assert (game.track("Kael", "shock"), game.hazards("Kael")) == ("13/90", [])


def test_the_tick_is_remembered_across_a_save_and_forgotten_in_the_next_round():
    game = Game(f"{KAEL}; hazard @core Acid damage=1w; leave Kael")
    toml_file.save(Path("a.toml"), game.encounter, game.log)
    game = reopened("a.toml")
    assert "has had its tick" in game.play("enter Kael @core; leave Kael")
    game.play("next; enter Kael @core")
    assert game.track("Kael", "wounds") == "2/900"


MOVES = [
    *["enter WHO <@a|@b>", "leave WHO", "next force", "go"] * 3,
    "hazard <@a|@b> <Leak|Smoke> damage=1s <|every=2> <|for=1|for=3> <|in=1|in=3>",
    "hazard <@a|@b> <Leak|Smoke> damage=1s <|for=2> <|in=2>",
    "end <@a|@b|ONE> <|Leak>",
    "<next 3|wait 30s> force",
]


@pytest.mark.slow
@pytest.mark.parametrize("ticks", ["round", "turn"])
@pytest.mark.parametrize("ruleset", [WRATH, FUR])
def test_whoever_has_left_has_none_of_its_hazards_and_none_ticks_twice(ruleset, ticks):
    made, track = 0, "shock" if ruleset == WRATH else "stun"
    for seed in range(25):
        game, random = Game(";".join(fights.script(ruleset, seed, 0)), ruleset, seed), Random(seed)
        game.play(f"set all {track}=900; option ticks={ticks}")
        for _ in range(45):
            fights.attempt(game, line := fights.spelled(random.choice(MOVES), random))
            for who in game.state["combatants"]:
                assert who["zone"] or not who["hazards"], (seed, line)
        ticked = Counter(
            (each.seconds, each.who, each.text.partition(":")[0])
            for each in game.log
            if each.tone == "harm" and " times" not in each.text
        )
        assert max(ticked.values(), default=1) == 1, (seed, ticked.most_common(1))
        made += len(ticked)
    assert made > 100
