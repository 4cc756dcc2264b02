"""Stat blocks, in the shapes that PDFs and forums give them. Every creature here is invented."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.wrath_and_glory.importing.vocabulary import SKILLS
from tests.rulesets.importing.sources import imported, logged, stats
from tests.support import TESTS, Game
from tracker.core.errors import Refusal

HOUND = {
    "strength": 5,
    "toughness": 4,
    "agility": 2,
    "willpower": 1,
    "resilience": 9,
    "armour": 3,
    "wounds": 7,
    "shock": 6,
    "athletics": 8,
    "survival": 10,
    "conviction": 11,
    "tier": 1,
}

INLINE = """Slag Hound
S: 5 | T: 4 | A: 2 | I: 3 | Wil: 1 | Int: 2 | Fel: 1
Defence: 2 | Resilience: 9 (Iron Hide: 3 AR) | Wounds: 7 | Shock: 6
Skills: Default 10, Athletics 8, Stealth 4
Conviction: 11
"""

BOOK = """Slag Hound
Tier 1 2 3 4
Threat A E T T
KEYWORDS: BEAST, SCUM, [HIVE]
S T A I WIL INT FEL
5 4 2 3 1 2 1
Resilience
9 (Mk 7 Iron
Armour: 3 AR)
Defence Wounds Shock
2 7 6
SKILLS: Default 10, Awareness 5 (Passive 3), Weapon Skill 6,
Athletics 8
BONUSES
Foul Breath: Anyone within 3m must pass a DN 3 Toughness Test or lose 2
Wounds. Those with Toughness 2 or less are Hindered, and so is one who rolls
a 6.
ABILITIES
ACTION: Bite: 8 +2 ED / AP –1 / Range 1 – 2 – 3, Shock 2
DETERMINATION: Spend 1 Ruin to roll 4d6.
Conviction Resolve Speed Size
11 2 8 Avg
214
"""

SHAPES = {
    "inline": INLINE,
    "book": BOOK,
    "threat row over the labels": BOOK.replace("KEYWORDS: BEAST, SCUM, [HIVE]\n", ""),
    "markdown": """## **Slag Hound**
| Tier | 1 | 2 | 3 | 4 |
|---|---|---|---|---|
| **Threat** | E | T | T | – |

| S | T | A | I | Wil | Int | Fel |
|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
| 5 | 4 | 2 | 3 | 1 | 2 | 1 |

| Resilience | Defence | Max Wounds | Max Shock |
| --- | --- | --- | --- |
| 9 (Hide: 3 AR) | 2 | 7 | 6 |

- **Skills:** Default 10, Athletics 8
- **Conviction:** 11
""",
    "forum": """[size=5][b]Slag Hound[/b][/size]
[b]Attributes:[/b] Str. 5, Agility 2, Toughness 4, Intellect 2, Willpower 1
[b]Traits:[/b] Speed 8", Size Large, Resilience 9 (Armour 3), Wounds 7, Shock 6, Conviction 11
[b]Skills:[/b] Athletics 8d6, Psyniscience 2, all others 10
""",
    "a label or a value on each line": "Slag Hound\nTier\n1\n2\n3\nThreat\nT\nT\nT\n"
    + "S T A I Wil Int Fel 5 4 2 3 1 2 1 ".replace(" ", "\n")
    + "Resilience\n9\n(3 AR)\nWounds\n7\nShock\n6\nDefault\n10\nAthletics\n8\nConviction\n11",
    "dashes between": """Slag Hound
Strength - 5 - Toughness – 4 - Agility — 2 - Willpower-1
-
Resilience = 9 (AR 3); Wounds: - 7; Shock - 6
Size Speed Conviction
Huge - 8 - 11
Default 10 Sand Lore 3 Athletics 8
""",
    "footnotes": """Slag Hound
S T A I Wil Int Fel
5 (8) 4* 2† 3 1² 2 1[1]
Resilience 9* (Field: *3 AR) Wounds 7¹ Shock 6‡ Conviction 11
Default 10, Athletics (S) 8
* Toughness 6 while it stands in slag.
""",
    "prose first": """Slag Hound
A 6 on the Wrath die wakes it. It hunts anything with Strength 2, or with more than
Wounds 3
to its name.
Pack leader: Toughness 6, Wounds 12
Keywords: Beast, Scum S5 T4 A2 Wil1
Resilience 9 (Hide: 2 AR, Collar: 1 AR) / Wounds 7 / Shock 6 / Conviction 11
Default 10. Athletics 8.
""",
    "commas": "Slag Hound\nS,T,A,Wil,Wounds,Shock,Conviction\n5,4,2,1,7,6,11\n"
    "Res 9, AR 3, Default 10, Athletics 8",
}

# The Bite's odd trait and the Strength in brackets each get a line in the log.
UNUSED = {"book": 2, "threat row over the labels": 1, "prose first": 4}
UNUSED |= {"forum": 1, "dashes between": 1, "footnotes": 1}
REMARKS = {"book": 2, "threat row over the labels": 2, "footnotes": 1}

RETYPED = {
    "as it is": str,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "indented": lambda text: text.replace("\n", "  \n\t"),
    "colour codes": lambda text: text.replace("\n", "\x1b[0m\n\x1b[1;32m"),
    "upper case": str.upper,
    "lower case": str.lower,
}


def refusal(text):
    Path("block.txt").write_text(text, "utf-8")
    return Game().refusal("import block.txt")


@pytest.mark.parametrize("retyped", RETYPED)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_combatant(shape, retyped, tmp_path):
    (tmp_path / "hound.txt").write_bytes(RETYPED[retyped](SHAPES[shape]).encode())
    game = Game("import hound.txt")
    (who,) = game.state["combatants"]
    assert who["name"].title() == "Slag Hound"
    assert {stat: who["stats"][stat] for stat in HOUND} == HOUND
    unused = logged(game).count("was not used")
    assert (len(game.log) - unused, unused) == (1 + REMARKS.get(shape, 0), UNUSED.get(shape, 0))


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("block-inline.txt", {"toughness": 3, "armour": 2, "athletics": 5, "survival": 3}),
        ("block-table.txt", {"toughness": 5, "resilience": 9, "athletics": 2, "shock": None}),
    ],
)
def test_the_samples_are_read(file, expected):
    assert stats((TESTS / "imports" / file).read_text("utf-8")).items() >= expected.items()


@pytest.mark.parametrize("dash", [*"-‐‑‒–—―−", "--", "N/A", "none"])
@pytest.mark.parametrize(
    "layout", ["Shock: {}\nWounds 7", "Defence Wounds Shock\n2 7 {}", "Wounds 7 Shock {}\n214"]
)
def test_any_dash_ignores_shock(dash, layout):
    read = stats(f"Drone\nT 4\n{layout.format(dash)}")
    assert (read["shock"], read["wounds"]) == (None, 7)


def test_a_dash_in_a_row_is_no_agility_and_shifts_nothing():
    read = stats("Turret\nS T A I Wil Int Fel\n- 6 - 3 2 - -")
    assert [read[each] for each in ("strength", "toughness", "agility", "willpower")] == [
        3,
        6,
        None,
        2,
    ]


@pytest.mark.parametrize("size", ["Avg", "Very Large", "Massive", "(Flight) Huge", ""])
def test_any_size_leaves_its_row_in_line(size):
    assert stats(f"Bob\nT 4\nConviction Resolve Speed Size\n7 1 6 {size}")["conviction"] == 7


@pytest.mark.parametrize("separator", [" | ", ", ", "\t", "\n", "; ", " ", " / "])
def test_neither_order_nor_separator_matters(separator):
    fields = ["S: 5", "T 4", "Threat: T", "A: 2", "Shock: -", "Size: Avg", "Skills: Default 6"]
    expected = Game("add Bob s=5 t=4 a=2 shock=- threat=troop")["Bob"]["stats"]
    expected |= dict.fromkeys(SKILLS, 6)
    for _ in fields:
        fields.append(fields.pop(0))
        for order in (fields, fields[::-1]):
            assert stats("Bob\n" + separator.join(order)) == expected


def test_what_is_missing_takes_the_default():
    assert stats("Bob\nToughness 4") == Game("add Bob t=4")["Bob"]["stats"]


@pytest.mark.parametrize(
    "prose",
    [
        "On a 6, it bites again.",
        "It bites again if the Wrath die shows\na 6.",
        "Its bite is foul, and the target takes one more\nShock",
        "Frenzy: it gains +2 Strength and Agility 5 until it rests.",
        "Toughness 5 or more resists it.",
        "Strength +2",
        "ACTION: Claws | Strength 7 | Shock 2",
        "Champion: Wounds 12, Shock 9",
        "Flak Armour 3",
    ],
)
def test_prose_gives_no_numbers(prose):
    assert stats(f"Bob\nT 4\n{prose}") == stats("Bob\nT 4")


@pytest.mark.parametrize(
    ("line", "tier"),
    [("Tier 3", 3), ("Tier: 2 | Threat: Elite", 2), ("Tier 2 Elite", 2), ("Tier 2 3 4", 1)],
)
def test_only_a_single_tier_is_read(line, tier):
    assert stats(f"Bob\n{line}\nT 4")["tier"] == tier


@pytest.mark.parametrize(
    "name",
    ["[boss]", "[1st] Gunner", "{Boss}", "Varn “Rust” O’Koro, Jr.", "T-4 Unit", "Shock Trooper 2"],
)
def test_the_first_line_is_the_name_whatever_it_holds(name):
    game = imported(f"{name}\nT 3")
    assert game[name]["stats"] == stats("Bob\nT 3")


@pytest.mark.parametrize(
    ("line", "wounds", "remark"),
    [("Wounds 2/8", 8, "only the maximum"), ("Wounds 5\nWounds 9", 5, "line 4 gives Wounds '9'")],
)
def test_a_choice_between_numbers_is_remarked_on(line, wounds, remark):
    game = imported(f"Bob\nT 4\n{line}")
    assert game.track("Bob", "wounds") == f"0/{wounds}"
    assert remark in logged(game)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bob\nS 3, Wounds 4", "No Toughness"),
        ("Bob\nIt must pass a Toughness 3 Test.", "No Toughness"),
        ("Bob\nT: -", "No Toughness"),
        ("---", "nothing in it"),
        ("S 3 | A 2 | Wil 4\nT 3", "first line must be the name"),
        ("Bob\nS T A I Wil Int Fel\n3 3 2", "Line 2: the row of 7 labels from Strength on has 3"),
        ("Bob\nS T A I Wil Int Fel\n3", "has 1 value"),
        ("Bob\nT 3\nDefence Wounds Shock\n2 4", "Line 3"),
        ("Bob\nT 3\nDefence Wounds Shock", "cut short: Wounds on line 3"),
        ("Bob\nT 3\nResilience 6 (Flak: 2", "never closed"),
        ("Bob\nT 3\nSpeed Defence Wounds\nFast 2 9", "Line 3: the row of 3 labels"),
        ("Bob\nT 3\nAl\nT 4", "one block at a time"),
        ("Bob\nT 3\nWounds 1,000", "Wounds has 2 values"),
        ("Bob\nT 3\nWounds 1d6", "'1d6'"),
        ("Bob\nT 3\nWounds 4 + 2", "'4 + 2'"),
        ("Bob\nT 3\nResilience 4/7", "'4/7'"),
        ("Bob\nT 3.5", "'3.5'"),
        ("Bob\nT: -3", "at least 1"),
        ("Bob\nT 31", "at most 30"),
        ("Bob\nT 1e999", "'1e999'"),
        ("Bob\nT nan", "No Toughness"),
        pytest.param("Bob\nT " + "9" * 6000, "far smaller", id="6,000 digits"),
        pytest.param("Bob\n" + "(" * 90_000, "No Toughness", id="brackets"),
        pytest.param("Bob\n" + "T " * 60_000, "too long", id="too long"),
    ],
)
def test_a_block_that_cannot_be_read_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)


PIECES = [*{word for text in SHAPES.values() for word in text.split()}]


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*sorted(PIECES), *"\n\n\t()-"]) | st.text(max_size=3)))
def test_no_text_breaks_the_reader(pieces):
    game, message = Game(), ""
    try:
        game.session.execute("import\nBob\n" + " ".join(pieces))
    except Refusal as refused:
        message = str(refused)
    assert "importer failed" not in message
    assert len(game.names) == (not message)
