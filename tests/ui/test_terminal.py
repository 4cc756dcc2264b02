"""The real program, in a real pseudo-terminal."""

import signal
import sys

import pytest

pytest.importorskip("pty", reason="needs a POSIX pseudo-terminal")

from tests.benchmarks.crashes import kill_and_relaunch
from tests.support import Game, program
from tests.terminal import CTRL_N, CTRL_Q, Terminal


def test_a_burst_of_commands_survives_a_kill(home):
    commands = ["add [boss] t=6", "add [/] t=2 wounds=9", "hit [boss] 2w", "ignite [/]"]
    expected = Game("; ".join([*commands, "next", "breath [boss]", "next"]), seed=7)
    rows = (f" {expected.track(name, 'wounds')} " for name in expected.names)
    shown = ("Round 3", "[boss]", "[/]", "Air for 11", *rows)
    with Terminal(home, "fight.toml", "--seed", 7) as terminal:
        terminal.wait_for("Next round")
        terminal.send("\r".join(commands) + f"\r{CTRL_N}breath [boss]\r{CTRL_N}")
        terminal.wait_for(*shown)
    with Terminal(home) as terminal:
        terminal.wait_for(*shown)
        terminal.send(f"save\r{CTRL_Q}")
        assert terminal.status() == 0
    state = program("show", home / "fight.toml", "--json").json[0]
    assert state["combatants"] == expected.state["combatants"]


# The real program, which lists its modules and the files that it has opened as its warm-up begins.
LISTING = """
import sys
from pathlib import Path

opened = []
sys.addaudithook(lambda event, what: event == "open" and opened.append(Path(str(what[0])).name))

from tracker.cli import main
from tracker.ui.app import TrackerApp

async def stop(app):
    Path("loaded.txt").write_text("\\n".join([*sys.modules, *opened]), encoding="utf-8")
    app.exit()

TrackerApp._warm_up = stop
main()
"""
GAMES = {
    "wrath-and-glory": ("wrath_and_glory", "t=3; arm Kael Knife damage=5; ignite Kael"),
    "irradiated-fur": ("irradiated_fur", "health=d8; arm Kael Knife damage=1d6; breath Kael"),
    "5e": ("fifth_edition", "hp=30 ac=12; arm Kael Knife damage=1d4; breath Kael"),
}
LATER = (
    *("tracker.commands", "tracker.session", "tracker.odds", "tracker.ui.dialogs", "tracker.web"),
    *("tracker.play.table", "tracker.play.strikes", "tracker.storage.roster"),
    *("tracker.storage.merge.step", "tracker.storage.checking.faults"),
    *("aiohttp", "yaml", "tomlkit", "creatures.toml", "spells.toml", "traps.toml"),
)


@pytest.mark.parametrize("game", GAMES)
def test_the_first_frame_loads_only_its_game_and_what_draws_it(game, home):
    package, script = GAMES[game]
    lines = f"add Kael {script}; next".replace("; ", "\n")
    made = program("run", home / "fight.toml", "--ruleset", game, stdin=lines)
    assert not made.err
    with Terminal(home, "fight.toml", program=(sys.executable, "-c", LISTING)) as terminal:
        terminal.wait_for("Kael")
        assert terminal.status() == 0
    loaded = (home / "loaded.txt").read_text(encoding="utf-8").splitlines()
    assert {"tracker.ui.panels.rows", "fight.toml"} <= set(loaded)
    assert {each.split(".")[1] for each in loaded if each.startswith("rulesets.")} == {package}
    assert [each for each in loaded if each.startswith(LATER) or ".importing." in each] == []


# The real program, which lists what it imports after its warm-up.
LATECOMERS = """
import sys

from tracker.cli import main
from tracker.ui.app import TrackerApp

async def warm_up(app, usual=TrackerApp._warm_up):
    await usual(app)
    late = open("late.txt", "w", encoding="utf-8", buffering=1)
    sys.addaudithook(lambda event, what: event == "import" and print(what[0], file=late))

TrackerApp._warm_up = warm_up
main()
"""


def test_the_first_key_waits_for_no_import(home):
    program("run", home / "fight.toml", stdin="add Kael t=3\nignite Kael")
    with Terminal(home, "fight.toml", program=(sys.executable, "-c", LATECOMERS)) as terminal:
        while not (home / "late.txt").exists() and terminal.process.poll() is None:
            terminal.settle()
        terminal.send(CTRL_N)
        terminal.wait_for("Round 2")
    late = (home / "late.txt").read_text(encoding="utf-8").split()
    assert [each for each in late if each.startswith(("tracker", "rulesets"))] == []


def test_random_kills_lose_no_step_that_was_shown(home):
    assert kill_and_relaunch(home, kills=4).total() > 0


def test_a_second_app_or_run_on_the_same_encounter_is_refused(home):
    with Terminal(home, "fight.toml") as first:
        first.wait_for("Next round")
        with Terminal(home, "fight.toml") as second:
            second.wait_for("is open in another")
            assert second.status() == 2
        assert "is open in another" in program("run", home / "fight.toml", stdin="next").err


def test_control_characters_in_a_file_never_reach_the_terminal(home):
    name = r"Ka\u001b]0;owned\u0007el"
    text = f'ruleset = "Wrath & Glory"\nname = "{name}"\n[[combatants]]\nname = "{name}"\nt = 4'
    (home / "odd.toml").write_text(f'{text}\nnote = "{name}"\nconditions = ["{name}"]')
    with Terminal(home, "odd.toml", size=(140, 40), NO_COLOR="1") as terminal:
        terminal.wait_for("Ka]0;ownedel", "Next round")
        terminal.resize(80, 24)
        terminal.send(CTRL_N)
        terminal.wait_for("Round 2")
        assert b"\x1b]0;owned" not in terminal.output
        assert b"owned\x07" not in terminal.output


def test_a_byte_that_is_not_utf_8_is_replaced_whether_typed_or_pasted(home):
    with Terminal(home, "fight.toml") as terminal:
        terminal.wait_for("Next round")
        terminal.send(b"note caf\xe9 typed\r\x1b[200~note na\xefve \xff pasted\x1b[201~\r")
        terminal.wait_for("caf\ufffd typed", "na\ufffdve \ufffd pasted")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_end_restores_the_terminal(home, name):
    with Terminal(home, "fight.toml") as terminal:
        terminal.wait_for("Next round")
        assert not terminal.echoes
        terminal.process.send_signal(signal.Signals[name])
        assert terminal.status() == 128 + signal.Signals[name]
        assert terminal.echoes
        assert b"\x1b[?1049l" in terminal.output  # back from the alternate screen


def test_ctrl_c_says_that_the_fight_is_kept(home):
    with Terminal(home, "fight.toml") as terminal:
        terminal.wait_for("Next round")
        terminal.send(f"title [b]Ambush\r{CTRL_N}")
        terminal.wait_for("Round 2")
        terminal.send("\x03")
        assert terminal.status() == 0
        assert b"[b]Ambush is kept" in terminal.output.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize("signalled", [True, False])
def test_an_app_whose_terminal_has_gone_ends_and_keeps_the_fight(home, signalled):
    with Terminal(home, "fight.toml") as terminal:
        terminal.wait_for("Next round")
        terminal.send(CTRL_N)
        terminal.wait_for("Round 2")
        terminal.hang_up()
        if signalled:
            terminal.process.send_signal(signal.SIGHUP)
        assert terminal.status() == 128 + signal.SIGHUP
    with Terminal(home) as terminal:
        terminal.wait_for("Round 2")
