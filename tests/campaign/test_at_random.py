"""Random campaigns in each game, with saves, restarts, undo and mending among the fights."""

from pathlib import Path
from random import Random

import pytest

from tests.play import fights
from tests.storage.sittings import Sitting
from tests.support import Game
from tracker.play.history import History
from tracker.rules import registry
from tracker.session.recaps import Recap
from tracker.storage import journal, opening, paths, toml_file

STEPS = [
    "<begin next|begin next|begin|finish force|finish force keep=all|finish>",
    "<undo|undo 3|redo|drop 9 force|clock 19:59|clock 5:59|option draft=on>",
    "hazard AREA Frost damage=1s every=2 hours=20-6 TIMING",
]


def journals(step, file):
    recaps = [Recap(step.encounter, step.log, file, players=False) for _ in range(2)]
    texts = recaps[0].whole(), recaps[1].last()
    assert not any(each.remarks for each in recaps)
    return texts


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", [*fights.STAT])
def test_a_campaign_that_is_saved_and_resumed_tells_what_one_never_saved_does(game, seed):
    random, draft = Random(seed), Game("option draft=on", game, seed)
    for line in fights.script(game, seed + 99, 12, time=False):
        fights.attempt(draft, line)
    toml_file.save(Path("next.toml"), draft.encounter, draft.log)
    file = paths.user_path("camp.toml")
    saved = Sitting(opening.open_file(file, registry.find(game), seed))
    never = Game(history=History.starting(saved.encounter))
    for line in fights.script(game, seed, 24, fight=True):
        for each in (line, fights.spelled(random.choice([STEPS[0], *STEPS]), random)):
            assert fights.attempt(saved, each) == fights.attempt(never, each), each
        saved.fight.keep()
        if random.random() < 0.25:
            saved.save(file)
            loaded = toml_file.load(file)
            assert loaded.encounter == never.encounter
            assert list(loaded.log) == journal.shortened(never.log)
            assert journals(loaded, file) == journals(never, None)
            saved = saved.relaunched()
    assert journals(saved, file) == journals(never, None)
    assert saved.state["fights"]
