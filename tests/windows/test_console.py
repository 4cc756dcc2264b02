"""The full-screen app and the other forms of the program, in a console."""

import ctypes
import json
import re
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.rehearsal.encounters import FOUR_ON_EIGHT
from tests.support import Game, program
from tests.windows.console import Console
from tracker.odds.rehearsal import workers
from tracker.storage import opening

CTRL_N, CTRL_Q, DOWN, ESCAPE = "\x0e", "\x11", "\x1b[B", "\x1b"


@pytest.fixture(autouse=True)
def fight():
    program("run", "a.toml", "--seed", 1, stdin=FOUR_ON_EIGHT.replace("; ", "\n"))


def test_a_fight_is_played_watched_killed_resumed_and_saved():
    with Console("a.toml") as gm, Console("watch", "a.toml") as players:
        gm.wait_for("Cultist")
        gm.send(f"add Zoë🐉 t=3 pc\r{CTRL_N}")
        gm.wait_for("Round 2")
        players.wait_for("Round 2", "Zoë🐉")
        assert "open in another hazard-tracker" in program("run", "a.toml").err
        players.send("q")
        assert players.status() == 0
    with Console() as gm:
        gm.wait_for("Round 2", "Resumed your unsaved play")
        gm.send("save b\r")
        gm.wait_for("Saved to")
        gm.send(CTRL_Q)
        assert gm.status() == 0


def test_shift_alone_holds_no_row():
    with Console("a.toml") as gm:
        gm.wait_for("Cultist")
        gm.press_shift()
        gm.send(f"{DOWN}1w\r")
        gm.wait_for("(0 → 1/7)")
    game = Game(history=opening.glance(None))
    assert (game.track("Kael", "wounds"), game.track("Ilsa", "wounds")) == ("0/8", "1/7")


def test_a_phone_follows_the_fight():
    with Console("a.toml", "--share", "127.0.0.1") as gm:
        link = gm.until(lambda: re.search(r"http://127\.0\.0\.1:\d+/\S+/", gm.text))[0]
        phone = build_opener(ProxyHandler({}))
        assert phone.open(link).headers.get_content_type() == "text/html"
        gm.send(ESCAPE)
        gm.until(lambda: link not in gm.text)
        gm.send(CTRL_N)
        gm.wait_for("Round 2")
        assert json.load(phone.open(link + "state"))["round"] == 2
        with phone.open(link + "events"):
            gm.send(CTRL_Q)
            assert gm.status() == 0


def processes():
    ids, size = (ctypes.c_ulong * 4096)(), ctypes.c_ulong()
    ctypes.windll.psapi.EnumProcesses(ids, ctypes.sizeof(ids), ctypes.byref(size))
    return set(ids[: size.value // 4])


@pytest.mark.skipif(workers.cores() == 1, reason="on one core the program starts no worker")
@pytest.mark.parametrize("ending", ["ctrl+c", "ctrl+c at their start", "kill"])
def test_a_rehearsal_leaves_no_process_and_no_traceback_however_it_ends(ending):
    with Console("rehearse", "a.toml", "--fights", 20_000) as console:
        console.wait_for("Rehearsing")
        before = processes()
        started = console.until(lambda: processes() - before)
        if ending != "ctrl+c at their start":
            console.wait_for(" 1%")
        else:
            time.sleep(0.3)  # among their imports
        if ending != "kill":
            console.interrupt()
            assert console.status() == 130
    console.until(lambda: not started & processes())
