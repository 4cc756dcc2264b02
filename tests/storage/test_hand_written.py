"""Files as people write them."""

from pathlib import Path

import pytest

from tests.play.fights import INTERNAL_FAULT
from tests.support import FUR, Game, program, reopened
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.storage import toml_file
from tracker.storage.format.versions import FORMAT

GAME = 'ruleset = "wrath-and-glory"\n'
KAEL = GAME + '[[combatants]]\nname = "Kael"\ntoughness = 4\n'
FULL = (
    KAEL
    + """wounds = "2/9"
pc = true
conditions = ["prone", { name = "hindered", level = 2, for = 2 }]
[[combatants.hazards]]
kind = "rad"
dn = 5
for = "1m"
"""
)


def loaded(text):
    Path("a.toml").write_bytes(text.encode() if isinstance(text, str) else text)
    return reopened("a.toml")


def refusal(text):
    with pytest.raises(Refusal) as refused:
        loaded(text)
    message = str(refused.value)
    assert message.startswith("a.toml") and INTERNAL_FAULT not in message
    assert all(len(each) < 250 for each in message.split(" line "))
    return message


def test_four_lines_are_a_whole_file():
    assert loaded(KAEL).state["combatants"] == Game("add Kael t=4").state["combatants"]


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("ruleset", "\ufeffruleset"),
        ("\n", "\r\n"),
        ("ruleset", 'format = "1"\nRuleSet'),
        ("combatants", "COMBATANTS"),
        ("hazards", "Hazards"),
        ("toughness", "T"),
        ('kind = "rad"', "Kind = 'Radiation'"),
        ("= 4", '= " 4"'),
        ("= 5", '= "5"'),
        ("= 5", "= 5.0"),
        ("true", '"yes"'),
        ('"1m"', "10"),
        ('"prone"', '"+Prone"'),
        ('wounds = "2/9"', "wounds = 9\nwounds_taken = 2"),
        *[("wrath-and-glory", each) for each in ("Wrath & Glory", "wrath_and_glory", "W&G")],
    ],
)
def test_other_spellings_give_the_same_fight_and_the_same_dice(usual, other):
    assert loaded(FULL.replace(usual, other)).encounter == loaded(FULL).encounter


def test_a_written_hazard_first_ticks_at_the_next_round():
    game = loaded(KAEL + 'hazards = ["bleed", { kind = "fall", height = "5m" }]')
    assert game.track("Kael", "wounds") == "0/6"
    game.play("next")
    assert (game.track("Kael", "wounds"), game.hazards("Kael")) == ("2/6", ["bleed"])


def test_a_written_scene_reaches_everyone_who_is_not_immune():
    text = (
        KAEL + '[[combatants]]\nname = "Gun"\nt = 4\nimmune = "breath"\n[[scene]]\nkind = "breath"'
    )
    game = loaded(text)
    assert (game.hazards("Kael"), game.hazards("Gun")) == (["breath"], [])


def test_a_saved_file_leaves_defaults_out_and_has_the_log_last():
    program("run", "a.toml", "--seed", 1, stdin="add Kael t=4")
    head, log = Path("a.toml").read_text().split("\n[[log]]\n")
    assert head.split("\n") == [
        *[f"format = {FORMAT}", GAME.strip(), 'name = "a"', "seed = 1", ""],
        *["[[combatants]]", 'name = "Kael"', "toughness = 4", ""],
    ]
    assert "joins" in log


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", 'game is missing. Start the file with ruleset = "wrath-and-glory", ruleset = '),
        ('ruleset = "wrath-and-gory"', "Did you mean wrath-and-glory?"),
        (f"format = {FORMAT + 1}\nfuture = 1\n" + KAEL, "Upgrade"),
        ("format = 0\n" + KAEL, "format must be 1"),
        ("rond = 2\n" + KAEL, "'rond'. Did you mean round?"),
        (KAEL.replace("combatants", "combatant"), "Did you mean combatants?"),
        (KAEL + "wilpower = 3", "combatant 1 ('Kael'): Unknown key 'wilpower'. Did you mean willp"),
        (FULL + "dm = 3", "hazard 1: Unknown key 'dm'"),
        (FULL.replace("level", "levle"), "Did you mean level?"),
        (KAEL + "[options]\ndise = 'all'", "Did you mean dice?"),
        (KAEL + "[options]\ndice = 1", "auto or all"),
        (KAEL + "[[timers]]\nlable = 'a'", "Did you mean label?"),
        (KAEL + "[[log]]\ntxt = 'a'", "Did you mean text?"),
        (KAEL + "t = 5", "toughness is given twice"),
        (KAEL + "wounds = 3 4\n", "line 5"),
        (KAEL + "wounds =", "line 5: This is not valid TOML: Invalid value: 'wounds ='"),
        (KAEL + "note = “a”", "straight quotes"),
        (KAEL + "wounds = 3/8 # hurt\r\n", 'in quotes: wounds = "3/8"'),
        (KAEL + "pc = True", 'in quotes: pc = "True"'),
        (KAEL + "[combatants]", "headed [[combatants]]"),
        (KAEL + "[[hazards]]\nkind = 'bleed'", "[[combatants.hazards]]"),
        (FULL + "Manual = true", "'Manual'. A combatant's keys go above"),
        (KAEL + "wounds = '9/8'", "maximum is 8"),
        (KAEL + KAEL.removeprefix(GAME).lower(), "Two combatants"),
        (KAEL + "hazards = ['bleed', 'bleed']", "twice"),
        (KAEL + "hazards = ['bleed']\nimmune = 'bleed'", "immune"),
        (KAEL + "hazards = ['bleed']\nconditions = 'dead'", "dead"),
        (KAEL + "[[scene]]\nkind = 'fall'\nheight = 9", "happens once"),
        (KAEL.replace("Kael", "Zoë").encode("latin-1"), "not UTF-8 text (line 3)"),
        (KAEL.encode("utf-16"), "not UTF-8"),
        (KAEL.replace("Kael", "n" * 201), "200 characters"),
        (GAME + "[[combatants]]\n" * 1001, "1,000 combatants"),
        (GAME + "combatants = [" + "{}," * 1001 + "]", "1,000 combatants"),
        (KAEL + "hazards = [{ kind = 'fall', height = 5001 }]", "5,000"),
        (KAEL + "hazards = [{ kind = 'bleed', for = '11y' }]", "10 years"),
        (KAEL + "hazards = [{ kind = 'hazard', label = 'a', damage = '1001d6w' }]", "1,000 dice"),
        (GAME + "x = " + "[" * 9999, "nested too deeply"),
        (GAME + "x = " + "{a=" * 9999, "nested too deeply"),
        (GAME + "a." * 9999 + "a = 1", "nested too deeply"),
        (GAME + "x = {" + '"a b" . ' * 9999 + "a = 1}", "nested too deeply"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "value", ["nan", "1e999", "9" * 6000, "0x" + "f" * 6000, "[[1]]", "2026-01-01"], ids=len
)
def test_an_absurd_value_is_refused_under_any_key(value):
    for key in ("format", "seed", "round", "seconds", "wait-left", "options", "rolled", "log"):
        assert refusal(f"{key} = {value}\n{KAEL}")
    for key in ("wounds", "wounds-taken", "pc", "id", "outside", "conditions", "hazards", "immune"):
        assert refusal(f"{KAEL}{key} = {value}")
    for key in ("kind", "in", "height"):
        assert refusal(f"{KAEL}hazards = [{{ Kind = 'fall', {key} = {value} }}]")
    assert refusal(f'ruleset = "{FUR}"\n[[combatants]]\nname = "Rat"\nhealth = {value}')


def test_a_file_over_the_size_limit_is_refused():
    with Path("a.toml").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    for words in (["show", "a.toml"], ["run", "b.toml", "a.toml"]):
        assert "50 MB" in program(*words).err


def test_running_out_of_memory_is_a_message(monkeypatch):
    def exhaust(text, **_):
        raise MemoryError

    monkeypatch.setattr("tomli.loads", exhaust)
    assert "not enough memory" in refusal(KAEL)


def test_text_that_looks_like_a_deep_key_is_only_text():
    assert loaded(f"{KAEL}note = '''\n{'a.' * 99}'''")["Kael"]["note"] == "a." * 99


def test_control_characters_never_reach_the_terminal():
    bad = r'"A\u001b[2J\u0007\u009b\u202eB"'
    text = f"""name = {bad}\n{KAEL.replace('"Kael"', bad)}note = {bad}\nconditions = [{bad}]
hazards = [{{ kind = "hazard", label = {bad}, cond = {bad} }}]
[[timers]]\nlabel = {bad}\nleft = 1\n[[log]]\nname = {bad}\ntext = {bad}"""
    assert loaded(text).names == ["A[2JB"]
    for words in (["show"], ["recap"], ["run"]):
        ran = program(*words, "a.toml", stdin="next\nadd C\x1b[0m t=1\nx\x1b[0m")
        assert (ran.out + ran.err).replace("\n", "").isprintable() and "2JB" in ran.out


@pytest.mark.parametrize(
    ("ruleset", "script"),
    [
        ("wrath-and-glory", "add A t=4 corruption=1000000; corrupt A dn=99"),
        (FUR, "add A h=d4; cond A +debilitated=1000000; poison A debilitative intensity=20"),
    ],
)
def test_play_cannot_pass_a_limit_that_the_file_is_held_to(ruleset, script):
    game = Game(script, ruleset)
    toml_file.save(Path("a.toml"), game.encounter, game.log)
    assert toml_file.load(Path("a.toml")).encounter == game.encounter


def test_what_has_ticked_in_this_round_is_stored():
    game = loaded(f"{KAEL}ticked = ['hazard:acid']")
    toml_file.save(Path("b.toml"), game.encounter, game.log)
    assert toml_file.load(Path("b.toml")).encounter.combatants[0].body.ticked == ("hazard:acid",)


@pytest.mark.parametrize(
    ("key", "entry", "most"),
    [
        ("hazards", "{{ kind = 'hazard', label = 'h{}', damage = '1s' }}", limits.HAZARDS),
        ("conditions", "'mark {}'", limits.CONDITIONS),
    ],
)
def test_a_combatant_has_hazards_and_conditions_up_to_the_limit(key, entry, most):
    entries = ", ".join(map(entry.format, range(most)))
    assert len(loaded(f"{KAEL}{key} = [{entries}]")["Kael"][key]) == most
    # The count is refused before any entry is read, so the bad first one goes unnoticed.
    assert f"at most {most:,} {key}" in refusal(f"{KAEL}{key} = [[], {entries}]")


def test_the_hazards_of_the_scene_count_towards_that_limit():
    own = ", ".join(f"{{ kind = 'bleed', in = {n + 1} }}" for n in range(limits.HAZARDS))
    assert "at most" in refusal(f"{KAEL}hazards = [{own}]\n[[scene]]\nkind = 'breath'")


def test_a_note_is_read_up_to_the_limit():
    note = "x" * limits.NOTE_LENGTH
    assert loaded(f"{KAEL}note = '{note}'")["Kael"]["note"] == note
    assert f"{limits.NOTE_LENGTH:,}" in refusal(f"{KAEL}note = '{note}x'")


def test_a_log_entry_takes_a_quoted_number_and_names_any_other_slip():
    (entry,) = loaded(f"{KAEL}[[log]]\nround = '3'\ntext = 'Boom'").log
    assert (entry.round, entry.text) == (3, "Boom")
    for pair in ("round = true", "round = -1", "public = 1", "told = 2", "tone = 'loud'"):
        assert pair.split()[0] in refusal(f"{KAEL}[[log]]\n{pair}")
