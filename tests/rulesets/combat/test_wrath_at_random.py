"""Powers, spending, aid and contests in any order: nothing breaks, and every past plays again."""

from random import Random

import pytest

from tests.play.fights import attempt, spelled
from tests.support import Game, reopened
from tracker.storage import toml_file

CAST = """option ammo=on injuries=named; glory 5; ruin 5
add Kael t=4 wounds=14 ws=7 bs=6 medicae=5 psyker pc; add Ilsa t=3 wounds=12 pc manual
add Lord t=4 wounds=20 personal-ruin=2 psyker; add Rats t=2 mob=30
arm all Gun damage=8 ed=1 salvo=2; ability all Smite psychic needs=2 effect="hit 1d3m"
table Perils d66; table Perils 11-66 Chill effect="hit 1s\""""
NAME = "<Kael|Kael|Ilsa|Lord|Rats>"
LINES = [
    *["attack @ by=@ <||spray|full-auto>", "use smite @ by=@ <|unbound|transcendent>"] * 2,
    *["spend @ <1|2> <dice|damage|critical> <|force>", "<reroll|det|shift|deny> @"] * 3,
    *["grapple @ by=@", "<escape|rally|reload> @", "interact @ cunning hindered by=@"],
    *["treat @ by=@ <|shock|cond=prone>", "regroup pcs medic=Kael", "go @ <|seize>"],
    *["split Rats 2", "cond @ <+frenzied|+pinned of=Kael>", "next", "undo", "fix @", "glory +1"],
]


@pytest.mark.parametrize("seed", range(6))
def test_random_play_is_saved_whole_and_replays_to_the_same_end(seed, tmp_path):
    game, random = Game(CAST.replace("\n", ";"), seed=seed), Random(seed)
    for _ in range(70):
        attempt(game, spelled(random.choice(LINES).replace("@", NAME), random))
        if game.waiting:
            game.play("roll rest")
    toml_file.save(path := tmp_path / "a.toml", game.encounter, game.log)
    assert reopened(path).encounter == game.encounter
    before = game.encounter
    game.play("amend 2 glory 5")
    assert (game.encounter.combatants, game.encounter.pools) == (before.combatants, before.pools)
