"""The engine alone: an attack's chances, a long journey, and rewriting the past."""

from functools import partial
from operator import call

from tests.benchmarks.measuring import beside_bare_repaints, burning, in_turns, report, timed
from tests.support import FUR, Game
from tracker.core.deadline import unwatched
from tracker.session.preview import preview

VOLLEY = (
    "add Kael t=5 pc; arm Kael Cannon damage=10 ed=6 ranged pool=15; "
    + "; ".join(f"add Foe t={3 + n} def={1 + n} wounds={8 + 2 * n}" for n in range(4))
    + "; go Kael"
)
FRENZY = (
    "add Kael t=4 tier=2 ar=4 def=3 pc; add Nob t=6 s=6 ws=7 tier=2 threat=elite; "
    "arm Nob Choppa damage=s+4 ed=1; ability Nob Frenzy attacks=Choppa,Choppa,Choppa; go Nob"
)
MARSH = "add Scout x4 h=d8 pc; rad scene rads=1"
STEPS = 200


def chances_time():
    """All of the preview, for four targets that have nothing in common."""
    session = Game(VOLLEY).session

    def work():
        parts = preview(session, "attack npcs").slow(unwatched)
        assert sum("hits" in each.text for each in parts) == 4

    return timed(work)


def three_attacks_time():
    """Exact, with Critical Hits and all."""
    session = Game(FRENZY).session

    def work():
        shown = "".join(each.text for each in preview(session, "use frenzy Kael").slow(unwatched))
        assert "hits" in shown
        assert "about" not in shown

    return timed(work)


def wait_time(length, seconds):
    game = Game(MARSH, FUR)
    took = timed(game.session.execute, f"wait {length}")
    assert game.encounter.seconds == seconds
    return took


def play_and_replay():
    """The same steps, played, and then played again because the first of them is changed."""
    game = Game(f"{burning(30)}; arm all Autogun damage=7 ed=2 ranged pool=8")
    first = len(game.session.history.past()) + 1
    cycle = ("go c{}", "attack c{}", "hit c{} 1w", "go c{}", "next")
    lines = [cycle[n % 5].format(n % 30 + 1) for n in range(STEPS)]
    played = timed(lambda: [game.session.execute(each) for each in lines])
    return played, partial(timed, game.session.execute, f"before {first} hit c1 1w")


def a_month(by_timer):
    game, command = Game("add Scout x4 t=4 shock=99 pc"), "hit pcs 1d2s"
    if by_timer:
        game.session.execute(f'timer March 1d repeat then="{command}"')
        return timed(game.session.execute, "wait 30d")
    return timed(lambda: [game.session.execute(command) for _ in range(30)])


def run(folder):
    months = {"timer": partial(a_month, True), "typed": partial(a_month, False)}
    took = in_turns(months, call, 15)
    measure = "A month of a daily timer, against 30 of its commands typed"
    report(measure, took["timer"], took["typed"], 1.5)

    took = beside_bare_repaints(folder, {"chances": chances_time}, 2)
    measure = "Chances of an attack (pool 15, 6 ED, four targets), against two bare repaints"
    report(measure, took["chances"], took["bare"], 1)

    took = beside_bare_repaints(folder, {"three": three_attacks_time}, 4, times=3)
    measure = "Chances of three attacks in one ability, against four bare repaints"
    report(measure, took["three"], took["bare"], 1)

    waits = {"hour": partial(wait_time, "1h", 3600), "month": partial(wait_time, "30d", 30 * 86400)}
    took = in_turns(waits, call, 31)
    report("A month's quiet wait, against an hour's", took["month"], took["hour"], 1.2)

    replays = []

    def play():
        played, replay = play_and_replay()
        replays.append(replay)
        return played

    took = in_turns({"play": play, "replay": lambda: replays.pop()()}, call, 7)
    measure = f"Replaying {STEPS} steps with 30 combatants, against playing them"
    report(measure, took["replay"], took["play"], 1)
