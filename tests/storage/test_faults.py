"""A bad file names all of its faults at once, each with its line."""

import re
from pathlib import Path

import pytest

from tests.support import TESTS, program
from tracker.storage import toml_file, toml_text
from tracker.storage.checking import toml_places
from tracker.storage.checking.faulty import Faulty

GAME = 'ruleset = "wrath-and-glory"\n'
KAEL = '[[combatants]]\nname = "Kael"\nt = 4\n'

# A comment that starts with ! gives words of the fault on its line. No other line has one.
MANY = """ruleset = "wrath-and-glory"
rond = 2  #! Did you mean round?
turn = "Ilsa"

[options]
dice = "some"  #! options: Unknown dice

[[timers]]  #! timer 1: left= is missing
label = "Pumps"

[[combatants]]
name = "Ilsa"
toughness = "high"  #! combatant 1 ('Ilsa'): toughness must be a whole number
willpower = -1  #! at least 0
wonds = 9  #! Did you mean wounds?
conditions = [
  "prone",
  { name = "hindered", levle = 2 },  #! condition 2 ('hindered'): Unknown key 'levle'
]

[[Combatants.Hazards]]
kind = "rad"
dn = "x"  #! hazard 1: dn must be
manual = true  #! A combatant's keys go above

[[combatants]]
name = "Pell"
tougness = 3  #! Did you mean toughness?
wounds = "9/8"  #! the maximum is 8

[[combatants]]
name = "Rat"
t = 1
wounds = 0  #! for none taken, leave it out

[[combatants]]
from = "Bilge Gangr"  #! Did you mean Bilge Ganger?

[[combatants]]
name = "Drone"
copies = 3
t = 2
[[combatants.hazards]]
kind = "brethe"  #! combatant 5 ('Drone'): hazard 1: Unknown hazard

[[combatants]]
name = "Gun"
t = 2
pc = True  #! Put the value in quotes
note = “Mine”  #! straight quotes

[[combatants]]
name = "gun"  #! Two combatants
t = 2
"""
SYNTAX = """ruleset = "wrath-and-glory"
[[combatants]
name = "A"
[[combatants]]
name = "B  #! not valid TOML
t: 4  #! not valid TOML
wounds =  #! not valid TOML
""".replace("[[combatants]\n", "[[combatants]  #! not valid TOML\n")


def faults(text):
    Path("a.toml").write_bytes(text.encode())
    with pytest.raises(Faulty) as refused:
        toml_file.load(Path("a.toml"))
    return refused.value.faults


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("text", [MANY, SYNTAX], ids=["many", "syntax"])
def test_every_fault_is_named_at_its_line_and_nothing_else_is(text, ending):
    lines = text.split("\n")
    wanted = {n: line.partition("#! ")[2] for n, line in enumerate(lines, 1) if "#!" in line}
    found = faults(re.sub(r" *#!.*", "", text).replace("\n", ending))
    assert [each.line for each in found] == list(wanted), found
    assert [each for each in found if wanted[each.line] not in each.text] == []


def test_only_the_first_20_are_named_and_the_program_prints_one_on_a_line():
    text = GAME + "".join(f'[[combatants]]\nname = "R{n}"\nt = 99\n' for n in range(30))
    assert [each.line for each in faults(text)] == list(range(4, 64, 3))
    for words in (["show", "a.toml"], ["run", "a.toml"], ["a.toml"]):
        heading, *lines = program(*words).err.splitlines()
        assert (heading, len(lines)) == ("hazard-tracker: a.toml has over 20 faults:", 20)


def test_an_unclosed_list_is_one_fault():
    (fault,) = faults(GAME + KAEL + 'conditions = ["prone",\nnote = "x"\n' + KAEL)
    assert "opens in line 5" in fault.text


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        (GAME + 'notes = "x"', "note|\\[\\[combatants]]"),
        (GAME + "toughness = 4", r"under \[\[combatants]]"),
        (GAME + 'dice = "all"', r"under \[options]"),
        (GAME + KAEL + "seed = 4", "at its top"),
        (GAME + KAEL + 'notes = "x"', "Did you mean note?"),
    ],
)
def test_a_key_in_the_wrong_place_is_sent_to_the_right_one(text, hint):
    (fault,) = faults(text)
    assert re.search(hint, fault.text) and "mean zones" not in fault.text


@pytest.mark.parametrize(
    ("keys", "remark"),
    [
        ('name = "Cultist x6"', 'name = "Cultist" and copies = 6'),
        ('name = "6x Cultist"', 'name = "Cultist" and copies = 6'),
        ('name = "Cultist"\nshock = 0', "For none taken, leave it out"),
        ('name = "Unit X9a"\nshock = "-"', ""),
    ],
)
def test_a_likely_slip_gets_a_remark(keys, remark):
    Path("a.toml").write_text(f"{GAME}[[combatants]]\nt = 3\n{keys}")
    remarks = toml_file.load(Path("a.toml")).remarks
    assert [remark in each for each in remarks] == [True] * bool(remark)


def keys_in(value, place=()):
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*place, name), inner
            yield from keys_in(inner, (*place, name))


def test_every_key_and_word_of_a_real_file_is_found_on_its_own_line():
    text = (TESTS / "storage/frozen/format-2/wrath-and-glory.toml").read_text("utf-8")
    values, lines = dict(keys_in(toml_text.parse(text))), text.split("\n")
    found = toml_places.lines_of(text, values)
    for place, value in values.items():
        word = place[-1] if isinstance(place[-1], str) else value if isinstance(value, str) else ""
        assert word in lines[found[place] - 1], place
    names = [found[place] for place in values if place[::2] == ("combatants", "name")]
    assert len(set(names)) == 4
