"""The attacks in a stat block. Every weapon here is invented."""

import textwrap

import pytest

from tests.rulesets.importing.sources import read
from tests.support import TESTS


def attacks(text):
    values, remarks = read(f"Bob\nT 4\n{text}\nConviction Resolve Speed Size\n2 1 6 Avg")
    assert (values["conviction"], values["speed"]) == ("2", "6")
    return values.get("weapons", []), remarks


HOOK = {"name": "Hook", "damage": 7, "ed": 1, "ap": 0}
RANGED = {"ranged": True}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("7 +1 ED", {}),
        ("10 + 1 ED / Range 1", {"damage": 10}),
        ("8 +2ED / Range 1", {"damage": 8, "ed": 2}),
        ("12 +1d3 ED / Range 1", {"damage": 12, "ed": "1d3"}),
        ("8 +2 / Range 1", {"damage": 8, "ed": 2}),
        ("8 / AP -1", {"damage": 8, "ed": 0, "ap": 1}),
        ("S+4 +1 ED", {"damage": "s+4"}),
        *((f"7 +1 ED / {ap}", {"ap": 1}) for ap in ("AP -1", "-1 AP", "AP-1", "AP 1")),
        *((f"7 +1 ED / AP {dash}2 / Range 1", {"ap": 2}) for dash in "‐‑‒–—―−"),
        *((f"7 +1 ED / {ap} / Range 1", {}) for ap in ("AP –", "AP 0")),
        *(
            (f"7 +1 ED / Range {three}", RANGED)
            for three in ("12-24-36", "12 – 24 – 36", "12/24/36", "12m / 24m / 36m")
        ),
        ("7 +1 ED / 12 – 24 – 36", RANGED),
        ("7 +1 ED / Range 4", {}),
        ("7 +1 ED / Range 1 or Thrown 12m", {}),
        ("7 +1 ED / Range 1 / Thrown 12m", {}),
        ("7 +1 ED / Range 12 / Salvo 2", RANGED | {"salvo": 2}),
        ("7 +1 ED / Range 12 / Salvo -", RANGED),
        ("7 +1 ED / Range 1 / Salvo –", {}),
        ("7 +1 ED / Thrown 12m / Blast (6)", RANGED | {"blast": 6}),
        ("7 +1 ED / Range 8 / Flamer", RANGED | {"flamer": True}),
        ("7 +1 ED / Rapid Fire (1)", {"rapid-fire": 1}),
        ("7 +1 ED / Rapid-Fire 2, Brutal", {"rapid-fire": 2, "brutal": True}),
        ("7 +1 ED / Inflicts (On Fire)", {"inflict": "fire"}),
        ("7 +1 ED / Inflict (Vulnerable 2)", {"inflict": "vulnerable=2"}),
        ("7 +1 ED / Unwieldy", {"unwieldy": 1}),
        ("7 +1 ED / Waaagh!, Warp Weapon.", {"waaagh": True, "warp": True}),
        ("Range 6-12-18 / 7 +1 ED / Salvo 1", RANGED | {"salvo": 1}),
        ("7 +1 ED, AP -2, Range 1, Parry", {"ap": 2, "parry": True}),
    ],
)
def test_each_field_is_read_as_people_write_it(fields, expected):
    assert attacks(f"ACTION: Hook: {fields}") == ([HOOK | expected], "")


@pytest.mark.parametrize(
    ("fields", "expected", "line"),
    [
        ("Reaping, Arc (1, 2)", {"traits": ["Reaping", "Arc (1, 2)"]}, "not applied: Reaping and"),
        ("Rending (1d3)", {"traits": ["Rending (1d3)"]}, "not applied: Rending (1d3)"),
        ("Blast (Small)", RANGED | {"traits": ["Blast (Small)"]}, "not applied: Blast (Small)"),
        ("AP -1d3", {"traits": ["AP -1d3"]}, "not applied: AP -1d3"),
        ("Thrown 12m", {}, "Thrown 12m and no Salvo, so it was read as melee"),
        ("Range 1. The target falls.", {}, "not applied: 'The target falls.'"),
    ],
)
def test_what_is_not_applied_is_shown_or_said(fields, expected, line):
    weapons, remarks = attacks(f"Hook: 7 +1 ED / {fields}")
    assert weapons == [HOOK | expected]
    assert line in remarks


@pytest.mark.parametrize(
    "text",
    [
        "Hook: 7 +1 ED / Range 1",
        "Hook: 7 +1 ED",
        "Hook: 7 +1 / Range 1",
        "Hook 7 +1 ED / Range 1",
        "Hook / 7 +1 ED / Range 1",
        "Hook – 7 +1 ED / Range 1",
        "ACTION: Hook: 7 +1",
        "ACTION:\nHook: 7 +1 ED",
        "Attacks: Hook 7 +1 ED / Range 1",
        "Hook\n7 +1 ED / Range 1",
        "- **ACTION:** *Hook:* 7 +1 ED / Range 1",
        "[b]Hook[/b]: 7\u00a0+1\u00a0ED / Range 1",
        "| Hook | 7 +1 ED | AP 0 | Range 1 |",
        "S 3 | Hook: 7 +1 ED / Range 1 | Wounds 4",
        "Hook: 7 +1 ED / Range 1\nIt lurks in drains, and it bites.",
        "Hook: 7 +1 ED / Range 1\nHeavy rain drives it out of the drains.",
        "Hook: 7 +1 ED / Range 1 / Salvo -\nBONUSES",
        "Hook: 7 +1 ED / Range 1. DETERMINATION: Spend 1 Ruin to roll 4d6.",
    ],
)
def test_an_attack_stands_after_action_or_on_a_line_of_its_own(text):
    last = text.splitlines()[-1]
    is_prose = last.endswith(("bites.", "drains."))
    assert attacks(text) == ([HOOK], f"Bob: line 4 was not used: '{last}'" if is_prose else "")


def test_an_attack_may_wrap_at_any_space():
    line = (
        "ACTION: Rivet Gun (Mk 2): 11 + 2 ED / AP –1 / Range 12 – 24 – 36 / Salvo 2 / "
        "Rapid Fire (1), Heavy 4, Inflict (On Fire), Warp Weapon, Reaping"
    )
    after = "\nGaff: 6 +2ED / -1 AP"
    gun = {"name": "Rivet Gun (Mk 2)", "damage": 11, "ed": 2, "ap": 1, "salvo": 2} | RANGED
    gun |= {"rapid-fire": 1, "heavy": 4, "inflict": "fire", "warp": True, "traits": ["Reaping"]}
    expected = [gun, {"name": "Gaff", "damage": 6, "ed": 2, "ap": 1}]
    spaces = [place for place, letter in enumerate(line) if letter == " "]
    texts = [f"{line[:place]}\n{line[place + 1 :]}" for place in spaces]
    texts += [textwrap.fill(line, width) for width in range(16, 80, 3)]
    for text in texts:
        assert attacks(text + after)[0] == expected, text
        assert attacks(text.replace("\n", "\r\n\r\n") + after)[0] == expected, text


@pytest.mark.parametrize(
    "text",
    [
        "ACTION: Shove: The target is pushed 2 metres.",
        "ACTION: Stamp: Everyone within 3m takes 8 +2 ED damage.",
        "ACTION: Stamp: Everyone within 3m takes\n8 +2 ED / AP -1 damage.",
        "ACTION: Stamp: Everyone who is\nwithin 3m suffers 8 +2 ED / AP -1.",
        "ANNIHILATION: 10 +4 ED / Blast (6)",
        "RUIN: Overload: 10 +4 ED / Blast (6)",
    ],
)
def test_prose_is_no_weapon_and_is_left_to_the_gm(text):
    weapons, remarks = attacks(text)
    assert weapons == []
    assert remarks.startswith("Bob: abilities: 0 automated, 1 left as notes")


def test_an_attack_in_an_unknown_shape_gets_a_line():
    weapons, remarks = attacks("It carries a hook (7+1ED; AP -1; Range 1) in each hand.")
    assert (weapons, "no attack could be read from 'It carries" in remarks) == ([], True)


def test_two_attacks_of_a_name_are_both_kept_and_a_bad_one_is_left_out():
    text = "Saw / Drill (A, B): 5 +1 ED\nBad: 99999999 +1 ED\nHook: 6 +1 ED. Hook: 7 +1 ED"
    weapons, remarks = attacks(text)
    assert [each["name"] for each in weapons] == ["Saw / Drill (A, B)", "Hook", "Hook 2"]
    assert "'Bad' was left out" in remarks


def test_a_name_may_start_like_a_field_or_a_stat():
    names = ["Hook", "Salvo Rack", "Thrown Brick", "Shock Prod", "Flamer", "Heavy Chain"]
    weapons, _ = attacks("\n".join(f"{each}: 7 +1 ED / Range 1" for each in names))
    assert weapons == [HOOK | {"name": each} for each in names]


def test_the_sample_is_armed():
    values, _ = read((TESTS / "imports" / "block-armed.txt").read_text("utf-8"))
    driver = {"name": "Bolt Driver", "damage": 11, "ed": 2, "ap": 1, "salvo": 2, "rapid-fire": 1}
    gaff = {"name": "Gaff", "damage": 6, "ed": 2, "ap": 0}
    assert values["weapons"] == [driver | RANGED | {"brutal": True}, gaff]
