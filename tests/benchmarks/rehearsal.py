"""Rehearsing 4 player characters against 8 threats, under two hazards."""

import shutil
import time
from functools import partial
from operator import call

from tests.benchmarks.measuring import (
    beside_bare_repaints,
    in_turns,
    prepare,
    report,
    start,
    timed,
)
from tests.rehearsal.encounters import DRAGON, FOUR_ON_EIGHT
from tests.support import FIFTH, Game, program, reopened
from tracker.odds.recall.memory import LEARNED
from tracker.odds.rehearsal import workers
from tracker.odds.rehearsal.plan import Plan
from tracker.odds.rehearsal.running import rehearse
from tracker.state.view import View

LONG = 5_000


def whole_fight(file):
    """The lines that play it to the end, and how many are attacks."""
    game, lines = reopened(file), []
    while True:
        now = game.encounter
        up = [each for each in now.combatants if not View(now, each).down]
        if len({each.pc for each in up}) < 2:
            return lines, sum(each.startswith("attack") for each in lines)
        who = now.find(now.turn)
        foes = [each for each in up if who in up and each.pc != who.pc]
        line = f'attack "{foes[len(lines) % len(foes)].name}"' if foes else "go"
        lines.append(line if lines[-1:] == ["go"] else "go")
        game.play(lines[-1])


def attack_through_run(file, lines, attacks):
    """An attack with its `go` and ticks. Opening and saving the file are taken off."""

    def played(script):
        copy = shutil.copy(file, file.with_name("copy.toml"))
        began = time.perf_counter()
        assert program("run", copy, stdin="\n".join(script)).status == 0
        return time.perf_counter() - began

    return (played(lines) - played(["note nothing"])) / attacks


def rehearsed_attack(encounter):
    """With its share of the turns, the ticks and the choice of weapons."""
    LEARNED.forget()
    began = time.perf_counter()
    (result,) = rehearse([Plan(encounter, 1000)], processes=0)
    return (time.perf_counter() - began) / result.tally.attacks


def fights_time(encounter, fights=500, processes=0):
    LEARNED.forget()
    return timed(partial(rehearse, [Plan(encounter, fights)], processes=processes))


def first_figures(home):
    """From Enter to the chance of winning, in an app that has not rehearsed before."""
    with start(home) as terminal:
        terminal.wait_for("Cultist")
        terminal.send("rehearse")
        terminal.wait_for("Play fights")
        terminal.settle(0.5)
        began, output = time.perf_counter(), b""
        terminal.send("\r")
        while "±".encode() not in output:
            output += (more := terminal.receive(30))
            assert more, "the panel showed no figures"
        took = time.perf_counter() - began
        terminal.send("\x03")
        while terminal.process.poll() is None:
            terminal.receive(0.05)
        return took


def run(folder):
    home = prepare(folder, "rehearsal", FOUR_ON_EIGHT)
    file = home / "fight.toml"
    encounter = reopened(file).encounter
    costs = {
        "rehearsed": partial(rehearsed_attack, encounter),
        "run": partial(attack_through_run, file, *whole_fight(file)),
    }
    took = in_turns(costs, call, 5)
    measure = "A hundred rehearsed attacks, against a hundred through `run`"
    report(measure, 100 * took["rehearsed"], 100 * took["run"], 0.2)

    dragon = Game(DRAGON, FIFTH).encounter
    fights = {"dragon": dragon, "cultists": encounter}
    took = in_turns({k: partial(fights_time, each) for k, each in fights.items()}, call, 3)
    measure = "500 rehearsed fights of four against a 5E dragon, against four against eight"
    report(measure, took["dragon"], took["cultists"], 2)

    if workers.cores() > 1:
        play = {n: partial(fights_time, encounter, LONG, n) for n in (0, 2)}
        took = in_turns(play, call, 3)
        report(f"{LONG:,} rehearsed fights on two cores, against one", took[2], took[0], 1 / 1.6)

    took = beside_bare_repaints(folder, {"first": partial(first_figures, home)}, 1, times=7)
    report("A rehearsal's first figures, against a bare repaint", took["first"], took["bare"], 1)
