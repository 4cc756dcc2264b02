import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.support import Game, program
from tests.ui.driver import Viewer, on_screen
from tracker.core.errors import Refusal
from tracker.storage import opening
from tracker.ui.watch import WatchApp

SETUP = """add Kael t=4 pc manual note=Traitor
add Brute t=5 wounds=77
add Assassin t=3 hidden manual
breath all
timer Bomb 30
rad Brute dn=9 in=20
hit Brute 3w
"""


@asynccontextmanager
async def watching(file):
    app = WatchApp(file)
    async with app.run_test(size=(80, 24)) as pilot:
        yield Viewer(app, pilot)


def prepared(script):
    """The file that `run` makes of this script."""
    file = Path("fight.toml").resolve()
    assert program("run", file, stdin=script).status == 0
    return file


def play(fight, script):
    Game(script, history=fight.history)
    fight.keep()


@on_screen
async def test_it_follows_the_fight_through_waiting_rolls_a_restart_and_a_new_name():
    file = prepared(SETUP)
    async with watching(file) as players:
        await players.sees("Round 1", "Kael", "0/6", "Brute", "scratched", "Breath")
        fight = opening.open_file(file)
        play(fight, "next")
        await players.sees("Waiting for Kael's roll")
        for secret in ("Assassin", "Traitor", "77", "Bomb", "Radiation"):
            assert secret not in players.text
        fight.close()
        fight = opening.open_file(file)
        play(fight, "roll rest")
        await players.sees("Round 2", "Kael  Breath: Toughness [")
        fight.save(file.with_name("played.toml"))
        play(fight, "next; roll rest; set Assassin hidden=no name=Beggar")
        await players.sees("Round 3", "Beggar")
        assert "Assassin" not in players.text
        fight.close()


@on_screen
async def test_a_read_that_failed_is_tried_again_though_nothing_has_changed(monkeypatch):
    def locked(*_, **__):
        raise Refusal("Can't read it: another program has it open.")

    fight = opening.open_file(file := prepared("add Kael t=4 pc"))
    async with watching(file) as players:
        with monkeypatch.context() as patch:
            patch.setattr(opening, "glance", locked)
            play(fight, "next")
            await players.sees("Round 1", "Waiting for the GM's fight")
        await players.sees("Round 2")
        assert "Waiting" not in players.text
    fight.close()


@on_screen
async def test_the_tracks_follow_a_step_of_several_rounds():
    file = prepared("add Kael t=4 pc manual\nhazard Kael Gas test=toughness dn=3 damage=2m\nroll 4")
    fight = opening.open_file(file)
    play(fight, "next 3 force; roll 0")
    async with watching(file) as players:
        await players.sees("Round 2", "Waiting for Kael")
        assert "Wounds 2/6" in " ".join(w for w in players.row("Wounds").split() if w[0].isalnum())
    fight.close()


def test_a_file_that_does_not_exist_is_refused():
    ran = program("watch", "nothing.toml")
    assert ran.status == 2
    assert "nothing.toml" in ran.err


@on_screen
async def test_a_crowd_leaves_room_for_the_player_characters_and_their_latest_rolls():
    file = prepared("add Mook x25 t=2\nadd Hero x2 t=4 pc manual\nbreath pcs\nhit m7 99w")
    fight = opening.open_file(file)
    play(fight, "next; roll 5")
    async with watching(file) as players:
        await players.sees("Hero 2  Wounds", "Mook 25", "dead · Mook 7", "= 5 Icons")
    fight.close()


@on_screen
async def test_a_threats_roll_is_never_announced():
    file = prepared("add Kael t=4 pc manual\nadd Brute t=7 manual\nbreath all")
    fight = opening.open_file(file)
    play(fight, "next")
    async with watching(file) as players:
        await players.sees("Waiting for Kael's roll", "4d6")
        assert "Brute's roll" not in players.text and "7d6" not in players.text
    fight.close()


@on_screen
async def test_it_shows_the_turn_glory_and_levels_and_follows_a_rewrite():
    file = prepared("add Kael t=4 pc")
    fight = opening.open_file(file)
    play(fight, "add Spy t=3; glory 2; ruin 1; cond Kael +hindered=3; go Spy")
    async with watching(file) as players:
        await players.sees("Spy's turn", "Glory 2", "hindered 3")
        assert "Ruin" not in players.text
        play(fight, "amend 1 add Spy t=3 hidden; glory 3")
        await players.sees("Glory 3")
        assert "Spy" not in players.text and "turn" not in players.text
    fight.close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_stray_byte_is_ignored_and_sigterm_restores_the_terminal(home):
    from tests.terminal import Terminal

    assert program("run", home / "fight.toml", stdin="add Kael t=4 pc").status == 0
    with Terminal(home, "watch", "fight.toml") as terminal:
        terminal.wait_for("Kael")
        terminal.send(b"\xff\xe9")
        assert program("run", home / "fight.toml", stdin="next").status == 0
        terminal.wait_for("Round 2")
        assert not terminal.echoes
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.status() == 128 + signal.SIGTERM
        assert terminal.echoes and b"\x1b[?1049l" in terminal.output


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_it_ends_when_its_terminal_has_gone(home):
    from tests.terminal import Terminal

    assert program("run", home / "fight.toml", stdin="add Kael t=4 pc").status == 0
    with Terminal(home, "watch", "fight.toml") as terminal:
        terminal.wait_for("Kael")
        terminal.hang_up()
        assert terminal.status(30) == 128 + signal.SIGHUP
