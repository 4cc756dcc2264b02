"""A hand-written file is still the GM's after a save."""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.play import fights
from tests.storage.sittings import Sitting
from tests.support import Game, program, reopened
from tracker.storage import paths, toml_file, toml_text

FILE = Path("a.toml")
KAEL = """
# Kael opens the valve
[[combatants]]  # Sam's
T = 4  # bought at rank 2
Name = 'Kael'
wounds = "2/8"  # from last week
manual = false
conditions = [
  # until he gets up
  "prone",
  "in cover",  # the pipes
]

  # the core leaks
  [[Combatants.Hazards]]
  kind = "radiation"
  dn = 5  # 7 up close
"""
LURKER = """
# Keep it for Round 3
[[combatants]]
name = "Lurker"
hidden = true  # until the valve turns
t = 5
wounds = 90
hazards = ["bleed"]  # an old wound
# it never flees
"""
TOP = """# The sump
ruleset = "W&G"  # second edition
seed = 1
options.dice = "auto"  # ask the table

[[timers]]
label = "Pumps"
in = 8  # sooner if they dawdle
"""
SUMP = TOP + KAEL + LURKER


def saved(script, text=SUMP):
    """The file after each command is played and saved, without its log."""
    FILE.write_bytes(text.encode())
    game = reopened(FILE)
    for command in script.split(";"):
        game.play(command)
        toml_file.save(FILE, game.encounter, game.log, FILE)
        assert toml_file.load(FILE)[:2] == (game.encounter, game.log)
    after = FILE.read_bytes().decode()
    for comment in toml_text.comments(text):
        assert after.count(comment) == text.count(comment), comment
    return re.split(r"\r?\n\[\[log]]", after)[0]


def test_what_play_did_not_change_stays_to_the_letter():
    text = re.sub(r"format = \d\n", "", saved("note one; note two"))
    assert text == SUMP


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("set Kael t=6", "T = 6  # bought at rank 2\nName = 'Kael'\n"),
        ("hit Kael 1w", 'wounds = "3/8"  # from last week\n'),
        ("heal Kael 2w; set Kael wounds=9", 'wounds = "0/9"  # from last week\n'),
        ("set Kael wounds=auto", 'wounds = "2/"  # from last week\n'),
        ("set Kael manual", "manual = true\nconditions"),
        ("set Kael name=Bob", '[[combatants]]  # Sam\'s\nT = 4  # bought at rank 2\nName = "Bob"'),
        ("set Kael name=Bob; set Bob name=Jo", 'rank 2\nName = "Jo"'),
        ("set Kael name=Bob; set Lurker name=Kael", 'Round 3\n[[combatants]]\nname = "Kael"'),
        ("rad Kael dn=6", '  kind = "radiation"\n  dn = 6  # 7 up close\n'),
        ("end Kael rad", "  # the core leaks\n#   [[Combatants.Hazards]]\n"),
        ("cond Kael +blinded", '"in cover",  # the pipes\n  # until he gets up\n  "prone",\n'),
        ("cond Kael -prone", '"in cover",  # the pipes\n  # until he gets up\n]'),
        ("set Lurker hidden=no", "hidden = false  # until the valve turns\nt = 5\n"),
        ("breath Lurker", '{kind = "breath"}]  # an old wound\n'),
        ("end Lurker", "hazards = []  # an old wound\n"),
        ("next force", "in = 7  # sooner if they dawdle\n"),
        ("option dice=all", '# options.dice = "auto"  # ask the table\n'),
        ("move Lurker 1", LURKER + KAEL),
        (
            "add Rat t=1; move Rat 2",
            f'{KAEL}\n[[combatants]]\nname = "Rat"\ntoughness = 1\n{LURKER}',
        ),
        ("remove Kael", "# Kael opens the valve\n# [[combatants]]  # Sam's\n# T = 4  # bought"),
        ("remove Kael; note again", LURKER),
        ("remove all; add Rat t=1", '# name = "Lurker"\n'),
    ],
)
def test_a_comment_stays_with_what_it_is_about(script, expected):
    text = saved(script)
    assert expected in text


def test_an_entry_without_comments_leaves_nothing_behind():
    assert "Rat" not in saved("add Rat t=1; remove Rat")


def test_windows_line_endings_stay():
    saved("next force; add Rat t=1", "\ufeff" + SUMP.replace("\n", "\r\n"))
    assert FILE.read_bytes().count(b"\n") == FILE.read_bytes().count(b"\r\n")


HEAD = 'ruleset = "W&G"\n'
ODD = [
    "seconds = 0  # noon\n" + TOP + KAEL,
    HEAD + '[combatants]  # alone\nname = "Kael"\nt = 4',
    HEAD + 'combatants = [\n  { name = "Kael", t = 4 },  # one\n  { name = "B", t = 2 }  # two\n]',
    HEAD + 'log = ["Before"]  # the story so far\n' + KAEL,
    TOP + '\n[[log]]\ntext = "Before"\n' + KAEL,
    TOP
    + KAEL
    + '\n# it began here\n[[log]]\ntext = "Before"  # or so\n\n[[log]]\ntext = "x"\n# end',
    HEAD + LURKER + 'note = """\n[[log]]\n# text\n[[Combatants]]"""\n' + KAEL,
    HEAD
    + "[options]  # ours\nWounded_DN = 'off'  # kinder\n[[scene]]  # all\nkind='breath'"
    + KAEL,
    HEAD
    + '[[combatants]]\nname = "Kael"\nt = 4\n[[combatants.conditions]]  # x\nname = "a"\nfor = 1',
    HEAD + '[[combatants]]\n"name" = "Kael"\nt = 4\nmembers = "1/9"  # a mob\n' + LURKER,
]


@pytest.mark.parametrize("text", ODD, ids=range(len(ODD)))
def test_any_layout_keeps_its_comments_in_place(text):
    after = saved("next force; hit Kael 1w; add Rat t=1; option wounded-dn=on; next force", text)
    assert 'ruleset = "W&G"' in after


@pytest.mark.slow
@pytest.mark.parametrize("game", fights.GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_comment_on_every_line_outlasts_any_play(game, seed):
    table, random = fights.played(game, seed, 12), Random(seed)
    toml_file.save(FILE, table.encounter, table.log)
    lines = FILE.read_text("utf-8").splitlines()
    FILE.write_text("".join(f"{line}  # <{n}>\n" for n, line in enumerate(lines)), "utf-8")
    for line in fights.script(game, seed + 100, 25, edits=True):
        if fights.attempt(table, line) and random.random() < 0.3:
            toml_file.save(FILE, table.encounter, table.log, FILE)
            assert toml_file.load(FILE)[:2] == (table.encounter, table.log)
    text = FILE.read_text("utf-8")
    assert sorted(map(int, re.findall(r"# <(\d+)>", text))) == list(range(len(lines)))
    assert f'ruleset = "{game}"  # <1>' in text


def test_run_keeps_the_comments_however_often_it_saves():
    FILE.write_text(SUMP)
    for _ in range(3):
        assert program("run", FILE, stdin="hit Lurker 1w").err == ""
    assert toml_text.comments(FILE.read_text()) == toml_text.comments(SUMP)


def test_a_new_name_takes_the_fights_comments_and_not_those_of_the_file_it_replaces():
    FILE.write_text(SUMP)
    Path("b.toml").write_text(f"# another fight\n{HEAD}")
    Sitting.on(FILE, "hit Kael 1w").save("b.toml")
    assert toml_text.comments(Path("b.toml").read_text()) == toml_text.comments(SUMP)


def test_a_file_that_was_edited_into_nonsense_still_gives_its_comments():
    FILE.write_text(SUMP)
    sitting = Sitting.on(FILE, "hit Kael 1w")
    FILE.write_text(SUMP.replace("t = 5", "t = = 5"))
    sitting.save(FILE)
    assert toml_text.comments(FILE.read_text()) == toml_text.comments(SUMP)
    assert reopened(FILE).encounter == sitting.encounter


@pytest.mark.parametrize("comment", ["", "# mine"])
def test_only_a_file_with_comments_loads_tomlkit(comment):
    FILE.write_text(f'{HEAD}name = "# 1"\n{comment}')
    words = [sys.executable, "-X", "importtime", "-m", "tracker", "run", FILE]
    ran = subprocess.run(words, input=b"next", capture_output=True, check=True)
    assert (b"tomlkit" in ran.stderr) == bool(comment)


@pytest.mark.parametrize(
    ("first", "hazard", "second"),
    [
        ("combatants", "Combatants.Hazards", "combatants"),
        ("Combatants", "combatants.hazards", "COMBATANTS"),
        ("combatants", ' "Combatants" . HAZARDS ', "Combatants"),
    ],
)
def test_headers_in_any_case_attach_a_hazard_to_the_combatant_above(first, hazard, second):
    FILE.write_text(
        f'{HEAD}[[{first}]]\nname = "A"\nt = 1\nnote = """\n[Read Aloud]"""\n'
        f'[[{hazard}]]\nkind = "bleed"\n[[{second}]]\nname = "B"\nt = 1\n'
        f'[[{hazard}]]\nkind = "breath"\n[[combatants.hazards]]\nkind = "on-fire"'
    )
    game = reopened(FILE)
    assert (game.hazards("A"), game.hazards("B")) == (["bleed"], ["breath", "on-fire"])
    assert game["A"]["note"] == "[Read Aloud]"


ARMED = f"""{HEAD}
[pools]  # carried over
Glory = 2  # from the bridge

# nobody is here yet
[[zones]]
name = "gantry"

[[zones]]  # by the pumps
name = "@core"
[[zones.hazards]]
kind = "cold"
dn = 3  # 5 at night

[[combatants]]
name = "Kael"
t = 4
pc = true
zone = "ledge"  # he starts high
conditions = ["bleeding", "prone"]  # from the fall

# his father's
[[Combatants.Weapons]]
name = "Knife"
damage = "s+2"  # notched
agonizing = true
"""


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("note a", '# nobody is here yet\n[[zones]]\nname = "gantry"\n\n[[zones]]  # by the pumps'),
        ("glory 1", "[pools]  # carried over\nGlory = "),
        ("enter Kael @gantry", 'zone = "gantry"  # he starts high'),
        ("heat @gantry dn=2", 'here yet\n[[zones]]\nname = "gantry"\n\n[[zones.hazards]]\n'),
        ("cold @core dn=4", "dn = 4  # 5 at night"),
        ("arm Kael Knife damage=9", "damage = 9  # notched\nagonizing = true\n"),
        ("arm Kael Axe damage=9", '\n[[combatants.weapons]]\nname = "Axe"\n'),
        ("end Kael bleed", 'conditions = ["prone"]  # from the fall'),
    ],
)
def test_pools_zones_and_weapons_keep_their_comments(script, expected):
    assert expected in saved(script, ARMED)


def test_the_roster_keeps_its_comments_and_a_bak_of_ones_own():
    roster = paths.data_folder() / "roster" / "wrath-and-glory.toml"
    roster.parent.mkdir(parents=True)
    roster.write_text(f'[pools."The Crew"]  # ours\nglory = 1\n{KAEL}{LURKER}')
    roster.with_suffix(".toml.bak").write_text("mine")
    before = toml_text.comments(roster.read_text())
    game = Game('bring Kael; set Kael t=6 pc; glory 2; keep Kael as="The Crew"; forget Lurker')
    text = roster.read_text()
    assert all(each in text for each in before) and "T = 6  # bought at rank 2" in text
    assert Game('bring "The Crew"')["Kael"]["stats"] == game["Kael"]["stats"]
    assert "mine" in [each.read_text() for each in (paths.state_folder() / "replaced").iterdir()]


def test_a_commented_file_in_toml_1_1_is_saved_with_its_comments():
    text = 'ruleset = "wrath-and-glory"\ncombatants = [{\n  name = "A", # mine\n  t = 4,\n}]\n'
    Path("a.toml").write_text(text)
    assert program("run", "a.toml", stdin="set A t=5\nhit A 1w").status == 0
    assert "# mine" in Path("a.toml").read_text()
    assert reopened("a.toml").track("A", "wounds") == "1/7"
