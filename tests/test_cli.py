import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import FUR, Game, program
from tracker.storage import opening, paths

SCRIPT = "add Kael t=4 pc\n\n# a comment\nrad Kael dn=5\nnext\n"


def names(file="a.toml"):
    return [each["name"] for each in program("show", file, "--json").json[0]["combatants"]]


def test_run_makes_a_new_file_and_prints_the_log():
    ran = program("run", "a.toml", stdin=SCRIPT)
    assert (ran.status, ran.err) == (0, "")
    assert "Round 2" in ran.out and "Kael: Radiation" in ran.out
    assert "Kael (pc): Toughness 4" in program("show", "a.toml").out


def test_json_has_one_line_for_each_command_and_show_has_the_last_state():
    lines = program("run", "a.toml", "--json", stdin=SCRIPT + "odds Kael rounds=2\nhelp\n").json
    assert [set(each) for each in lines[:3]] == [{"ok", "log", "pending", "state"}] * 3
    assert [len(each) for each in lines[3]["odds"]["Kael"].values()] == [2, 2]
    assert len(lines) == 5
    assert program("show", "a.toml", "--json").json == [lines[-1]["state"]]


def test_the_state_has_defaults_worked_out_dice_as_sizes_and_null_for_none():
    rat = Game("add Rat h=d8 race=-; hit Rat 9w; breath Rat in=2", FUR)["Rat"]
    assert {"health": 8, "race": None, "acrobatics": None, "stun": 22}.items() <= rat[
        "stats"
    ].items()
    assert (rat["conditions"], rat["hazards"][0]["kind"]) == (["hurting"], "breath")
    gun = Game("add Gun t=4 shock=-")["Gun"]
    assert (gun["stats"]["shock"], gun["tracks"]["corruption"]) == (None, {"taken": 0, "max": None})


@pytest.mark.parametrize(("flags", "kept"), [([], ["A"]), (["--keep-going"], ["A", "B"])])
def test_a_refused_line_is_named_and_what_came_before_is_kept(flags, kept):
    ran = program("run", "a.toml", *flags, "--json", stdin="add A t=1\n\nbreth A\nadd B t=1")
    assert ran.status == 2 and ran.err.startswith("line 3: ")
    assert set(ran.json[1]) == {"ok", "error", "pending", "state"} and not ran.json[1]["ok"]
    assert names() == kept


def test_a_script_that_ends_while_a_roll_waits_names_its_line_and_keeps_the_state_before():
    script = "add Kael t=4 manual\nrad Kael dn=5\nroll 99\n"
    ran = program("run", "a.toml", "--json", "--keep-going", stdin=script)
    assert ran.status == 2 and "line 2: The script ends" in ran.err
    waiting = [{"who": "Kael", "roll": "Radiation: Toughness 4d6 vs DN 5"}]
    assert ran.json[1]["pending"] == ran.json[2]["pending"] == waiting
    assert program("show", "a.toml", "--json").json == [ran.json[0]["state"]]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_file_may_have_a_bom_and_any_line_ending(ending):
    Path("s.txt").write_bytes(("\ufeff" + SCRIPT + "oops").replace("\n", ending).encode())
    ran = program("run", "--seed", 1, "a.toml", "s.txt")
    assert ran.out == program("run", "b.toml", "--seed", 1, stdin=SCRIPT).out
    assert ran.err.startswith("line 6: ")


def test_a_script_that_is_not_utf8_is_refused_at_that_line():
    ran = program("run", "a.toml", stdin="add A t=1\nadd Zoë t=1\n".encode("latin-1"))
    assert ran.status == 2 and "not UTF-8 text (line 2)" in ran.err


def test_a_seed_does_not_change_a_file_that_has_one():
    def dice(file, *flags):
        return program("run", file, *flags, stdin="add Rat t=1\nhit Rat 30d6\nremove Rat").out

    assert dice("a.toml", "--seed", 5) == dice("b.toml", "--seed", 5) != dice("c.toml")
    assert dice("a.toml", "--seed", 6) == dice("b.toml")


def test_undo_history_ends_with_the_process():
    program("run", "a.toml", stdin="add A t=1")
    assert "Nothing to undo" in program("run", "a.toml", stdin="undo").out


@pytest.mark.parametrize("script", ["", "odds A", "help", "breth A", "add B t=1\nundo", "keep A"])
def test_a_run_that_changes_nothing_leaves_the_file_alone(script):
    Path("a.toml").write_text(mine := 'ruleset = "W&G"\ncombatants = [{ name = "A", t = 1 }]')
    program("run", "a.toml", stdin=script)
    assert {each.name: each.read_text() for each in Path().glob("*.*")} == {"a.toml": mine}


@pytest.mark.parametrize(
    ("script", "made"),
    [
        *[(each, False) for each in ("odds all", "hit Kael 1w", "help", "undo", b"\xff")],
        *[(each, True) for each in ("", "# none", "next", "next\noops", "next\nundo")],
    ],
)
def test_a_new_file_is_made_by_a_step_or_by_a_script_without_commands(script, made):
    program("run", "tpyo.toml", stdin=script)
    assert Path("tpyo.toml").exists() == made


@pytest.mark.parametrize("words", [[], ["run"], ["recap"]])
def test_version_is_that_of_the_package(words):
    ran = program(*words, "--version")
    assert (ran.status, ran.out) == (0, f"hazard-tracker {version('hazard-tracker')}\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["show", "no.toml"], "no.toml"),
        (["recap", "no.toml"], "no.toml"),
        (["recap"], "no fight"),
        (["show", "."], "Can't read"),
        (["run", "."], "Can't read"),
        (["run", "n" * 999], "Can't write" if sys.platform == "win32" else "Can't read"),
        (["show", "a\0b"], "Can't use"),
        (["run", "no.toml", "no.txt"], "no.txt"),
        (["run", "a.toml", "--ruleset", FUR], "not in irradiated-fur"),
        (["run", "no.toml", "--ruleset", "wrath"], "wrath-and-glory"),
        (["run", "no.toml", "--seed", "9" * 6000], "seed"),
        (["run", "bad.toml"], "line 1"),
        (["show"], "FILE"),
    ],
)
def test_bad_input_is_a_message_and_status_2_and_writes_nothing(words, cause):
    program("run", "a.toml")
    Path("bad.toml").write_text("ruleset = ")
    before = {each: each.read_bytes() for each in Path().glob("*.*")}
    ran = program(*words, stdin="add A t=1")
    assert ran.status == 2 and cause in ran.err
    assert {each: each.read_bytes() for each in Path().glob("*.*")} == before


@pytest.mark.parametrize("verb", ["save", "open x", "new", "revert", "recap", "quit"])
def test_the_screens_verbs_are_refused_in_a_script(verb):
    assert "full-screen" in program("run", "a.toml", stdin=verb).err


def test_recap_reads_the_working_copy_and_show_the_file():
    program("run", "a.toml", stdin="add A t=1")
    fight = opening.open_file(paths.user_path("a.toml"))
    Game("add Newcomer t=1", history=fight.history)
    fight.keep()
    assert "Newcomer" in program("recap", "a.toml").out
    assert names() == ["A"]
    fight.close()


def test_the_module_is_the_same_program_and_run_needs_no_screen():
    words = [sys.executable, "-X", "importtime", "-m", "tracker", "run", "a.toml"]
    ran = subprocess.run(words, input="add 鬼 t=1\nx".encode(), capture_output=True)
    assert ran.returncode == 2 and "鬼".encode() in ran.stdout
    assert b"textual" not in ran.stderr


@pytest.mark.parametrize(
    ("words", "share"),
    [
        (["a.toml"], None),
        (["a.toml", "--share"], ""),
        (["--share", "a.toml"], ""),
        (["--share", "127.0.0.1:0", "a.toml"], "127.0.0.1:0"),
    ],
)
def test_share_reaches_the_app_and_never_swallows_the_file(words, share, monkeypatch):
    launches = []

    def app(launch):
        launches.append(launch)
        return SimpleNamespace(run=launch.fight.close, return_code=0)

    monkeypatch.setattr("tracker.ui.app.TrackerApp", app)
    monkeypatch.setattr("tracker.program.subcommands._need_terminal", lambda: None)
    assert program(*words).status == 0
    assert [(each.fight.origin.file.name, each.share) for each in launches] == [("a.toml", share)]


def test_remarks_on_a_file_are_shown_wherever_it_is_opened():
    kael = '{ name = "Kael", t = 4, conditions = ["exausted"] }'
    Path("a.toml").write_text(f'ruleset = "W&G"\ncombatants = [{kael}]')
    for subcommand in ("show", "run"):
        ran = program(subcommand, "a.toml", "--json", stdin="odds Kael")
        assert ran.status == 0 and len(ran.json) == 1 and "Did you mean exhausted?" in ran.err
    assert "Did you mean exhausted?" in opening.open_file(paths.user_path("a.toml")).notice


@pytest.mark.parametrize(
    ("rads", "status"), [("1.000", 2), ("400.000", 2), ("1.0", 0), ("1000", 0)]
)
def test_a_number_that_reads_two_ways_is_refused_in_a_file(rads, status):
    rat = f'{{ name = "Rat", h = 4, hazards = [{{ kind = "rad", rads = {rads} }}] }}'
    Path("a.toml").write_text(f'ruleset = "{FUR}"\ncombatants = [{rat}]')
    ran = program("show", "a.toml")
    assert ran.status == status and (rads in ran.err) == bool(status)


def test_run_prints_the_summary_of_a_wait_and_the_json_has_its_rolls_apart():
    script = "add Rat t=1 wounds=99\nhazard Rat Gas damage=1d3w every=1h\nwait 6h"
    assert program("run", "a.toml", stdin=script).out.count("1d3") == 1  # the tick on attaching
    line = program("run", "b.toml", "--json", stdin=script).json[-1]
    assert len(line["folded"]) == 6 and "1d3" not in str(line["log"])


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a device that is always full")
@pytest.mark.parametrize("words", ["run a.toml", "show a.toml", "recap a.toml", "--version"])
def test_a_full_disk_on_standard_output_is_a_message(words):
    program("run", "a.toml", stdin="add A t=4")
    command = [sys.executable, "-c", "from tracker.cli import main; raise SystemExit(main())"]
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(
            command + words.split(), input=b"hit A 1w", stdout=full, stderr=subprocess.PIPE
        )
    assert ran.returncode == 2
    assert ran.stderr == b"hazard-tracker: Can't write the output: No space left on device.\n"
    assert ("wounds-taken = 1" in Path("a.toml").read_text()) == words.startswith("run")
