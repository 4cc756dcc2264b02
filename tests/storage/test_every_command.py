"""A random walk through every command, with the promises checked at each step."""

from pathlib import Path
from random import Random

import pytest

from tests.play import fights
from tests.support import FIFTH, FUR, WRATH, Game
from tracker.commands import parser
from tracker.commands.call import Screen
from tracker.rules import registry
from tracker.storage import journal, opening, toml_file, working_copies
from tracker.storage.autosave import Autosave

# Too rare, or too seldom accepted, to leave to chance.
RARE_IN_ANY = (
    "hit Ilsa 1d3s; fix Ilsa; breath Ilsa secret; reveal Ilsa; cond Ilsa +unconscious; "
    "breathe Ilsa; wake Ilsa; ability Kael Jab damage=1s; use jab c1 by=Kael; about scene Dark; "
    "shelter Ilsa; keep c2; bring Cultist; forget Cultist; dice 2d6"
)
RARE = {
    WRATH: "test Kael 40 dn=1; shift Kael glory; hit Kael 2w; det Kael; ignite c1; glory 2; "
    "test Kael 2 dn=9; spend Kael 1 dice; hit Kael 1s; rally Kael; treat Kael by=Ilsa; "
    "interact c1 cunning hindered by=Kael; split *Zoë 2; set Kael strength=20; "
    "grapple c1 by=Kael; escape c1; option ammo=on; arm Kael Gun damage=1 salvo=2; "
    "attack c1 gun by=Kael full-auto; reload Kael force; disarm Kael Gun; "
    "set c1 psychic-mastery=20; ability c1 Smite psychic needs=1 damage=1s; "
    "use smite Kael by=c1; deny Ilsa; ruin +1; bleed c2; rad Ilsa dn=1; detect Ilsa",
    FUR: "arm c1 Blade damage=1; disarm c1 Blade",
    FIFTH: "cold Kael; deep Kael; thirst Kael; long-rest Kael; arm c1 Blade; disarm c1 Blade; "
    "difficulty; test *Zoë con dc=99; resist *Zoë",
}


def standing(history):
    return history.now.encounter, history.now.log, history.pending


def walk(game, seed, length):
    """Gives the verbs that were accepted on the way."""
    other = fights.played(game, seed, 5)
    toml_file.save(Path("other.toml"), other.encounter, other.log)
    fight = opening.start(opening.blank(registry.find(game), seed=seed))
    table, random, accepted = Game(history=fight.history), Random(seed), set()
    history, lines = (
        fight.history,
        fights.script(game, seed, length, edits=True, table=True, fight=True),
    )
    if seed < 2:
        lines[4:4] = f"{RARE_IN_ANY}; {RARE[game]}".split("; ")
    lines += ["remove c2", "clock dusk", "begin other", "finish force"]
    while lines:
        waits = table.waiting
        line = fights.spelled(fights.ANSWERS, random) if waits else lines.pop(0)
        before, step, steps = standing(history), history.now, list(history.steps)
        if not fights.attempt(table, line):
            assert (standing(history), history.steps, table.waiting) == (before, steps, waits), line
            continue
        accepted.add(parser.verbs(table.encounter.ruleset)[line.split()[0]])
        if history.now not in steps:
            done = standing(history)
            table.play("undo")
            assert history.now is step and standing(history) == (*before[:2], None), line
            table.play("redo")
            assert standing(history) == done, line
        fight.keep()
        assert not fight.warning
        if random.random() < 0.15:
            check_reloads(fight, table)
    fight.close()
    return accepted


def check_reloads(fight, table):
    toml_file.save(Path("saved.toml"), table.encounter, table.log)
    encounter, log, *_ = toml_file.load(Path("saved.toml"))
    assert (encounter, list(log)) == (table.encounter, journal.shortened(table.log))

    history = fight.history
    resumed, _ = Autosave(working_copies.path_of(fight.key)).read()
    assert Game(history=resumed).waiting == table.waiting
    assert standing(resumed) == standing(history)
    assert resumed.at >= min(history.at, 3)
    assert len(resumed.steps) - resumed.at == len(history.steps) - history.at
    for back in range(min(history.at, 3)):
        theirs, ours = resumed.steps[resumed.at - back - 1], history.steps[history.at - back - 1]
        assert (theirs.encounter, theirs.log, theirs.order) == (
            ours.encounter,
            ours.log,
            ours.order,
        )


@pytest.mark.slow
@pytest.mark.parametrize("game", fights.GAMES)
def test_undo_restores_refusals_change_nothing_and_files_reload_whole(game):
    verbs = set(parser.verbs(registry.find(game)).values())
    # A rehearsal changes nothing, and starts processes.
    missed = {each.verb for each in verbs if not issubclass(each, Screen)} - {"rehearse"}
    for seed in range(30):  # at least eight, and then until every verb has had its turn
        if seed < 8 or missed:
            missed -= {each.verb for each in walk(game, seed, 70)}
    assert missed == set()
