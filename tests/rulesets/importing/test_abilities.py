"""Abilities, read from prose. Every text here is made up."""

import pytest

from tests.rulesets.importing.sources import actor, imported, logged, read

BLOCK = "Vex\nT: 4\n{}\nConviction Resolve Speed Size\n2 1 8 Avg"


def item(name, text, kind="", type="ability", **more):
    body = {"description": f"<p>{text}</p>", "abilityType": kind, "cost": "", "test": {}}
    return {"type": type, "name": name, "system": body | more}


@pytest.fixture(params=["foundry", "block"])
def having(request):
    """What is read of a threat with one ability."""

    def values(name, text):
        if request.param == "foundry":
            return read(actor(items=[item(name, text)]))[0]
        return read(BLOCK.format(f"{name}: {text}"))[0]

    return values


def keys(values):
    (ability,) = values["abilities"]
    return {k: v for k, v in ability.items() if k not in ("name", "note")}


@pytest.mark.parametrize(
    ("kind", "when"),
    [("BATTLECRY", "start"), ("Reaction", "hurt"), ("Annihilation", "death"), ("Wrath", None)],
)
def test_the_kind_says_when_and_the_whole_text_is_the_note(having, kind, when):
    text = "It howls. All the lamps go out."
    expected = {"name": "Howl", "note": text} | ({"when": when} if when else {})
    assert having(f"{kind}: Howl", text)["abilities"] == [expected]


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("Spend 2 Ruin to move again.", "2ruin"),
        ("When it is hit, spend a Ruin to step aside.", "1ruin"),
        ("Spend up to 3 Ruin to move again.", None),
        ("Spend 1 Ruin per target to push them.", None),
        ("It moves again. You may spend 1 Ruin to double that.", None),
        ("It does not need to spend 1 Ruin to seize.", None),
        ("Spend 1 Ruin to move, or spend 2 Ruin to fly.", None),
    ],
)
def test_ruin_is_a_cost_only_where_it_is_always_spent(having, text, cost):
    assert keys(having("Ruin: Dash", text)).get("cost") == cost


@pytest.mark.parametrize(
    ("text", "test", "dn", "effect"),
    [
        ("Anyone who sees it must make a DN 4 Fear Test.", "resolve", 4, "fear failed"),
        ("This Threat causes Terror (5).", "resolve", 5, "terror failed"),
        (
            "All enemies within 5m must pass a DN 3 Toughness Test or suffer 1d3+1 Mortal Wounds.",
            *("toughness", 3, "hit 1d3+1m"),
        ),
        (
            "The target must make an Athletics (S) Test (DN 5). On a failure, they take 2 Shock "
            "and are knocked Prone. The floor is a mess.",
            *("athletics", 5, "hit 2s; cond +prone"),
        ),
        (
            "It screams, forcing everyone near to pass a DN 2 Willpower Test or be Hindered (2) "
            "for 1 Round.",
            *("willpower", 2, "cond +hindered=2 for=1"),
        ),
        (
            "Each target must pass a DN 3 Agility Test or be set On Fire.",
            *("agility", 3, "cond +on-fire"),
        ),
    ],
)
def test_a_plain_test_is_automated(having, text, test, dn, effect):
    assert keys(having("Action: Lash", text)) == {"test": test, "dn": dn, "effect": effect}


@pytest.mark.parametrize(
    "text",
    [
        "This Threat must pass a DN 3 Willpower Test or be Frenzied.",
        "When an enemy flees, the Hound must pass a DN 3 Willpower Test or be Frenzied.",
        "The target must pass a DN 3 Toughness or Agility Test or be Prone.",
        "The target must pass a DN 3 Toughness Test or be dragged away and Restrained.",
        "The target must pass a DN 3 Toughness Test or suffer 1 Wound for each 6 rolled.",
        "The target must pass a DN 3 Toughness Test or suffer 4 Shock. On a success it is halved.",
        "The target must pass a DN 3 Agility Test or be Prone, then a DN 4 Strength Test.",
        "The target must pass a DN 3 Toughness Test or be Poisoned (4).",
        "The target must pass a DN 3 Agility Test or be Prone and Staggered for 1 Round.",
        "Allies gain +2 dice on any DN 3 Fear Test.",
        "Everyone must make a DN 3 Fear Test or run for the door.",
        "Roll 1d6. On a 6, everyone must pass a DN 3 Agility Test or suffer 1 Wound.",
        "The target must make a DN 3 Corruption Test.",
    ],
)
def test_whatever_is_in_doubt_stays_a_note(having, text):
    assert having("Action: Lash", text)["abilities"] == [{"name": "Lash", "note": text}]


@pytest.mark.parametrize(
    ("text", "stats"),
    [
        ("Spend 1 Ruin to roll 7d6.", {}),
        ("Roll 7d6.", {"det-free": True}),
        ("It does not need to spend Ruin for this. Roll 7d6.", {"det-free": True}),
        ("Spend 1 Ruin to roll 7d6. It can roll against Mortal Wounds.", {"det-mortal": True}),
        ("Spend 1 Ruin to roll 7d6. It cannot roll against Mortal Wounds.", {}),
        ("Spend 1 Ruin to roll 7d6. Each 6 inflicts 1 Mortal Wound on a foe.", {}),
    ],
)
def test_determination_is_read_from_its_ability(having, text, stats):
    values = having("Determination", text)
    assert int(values["determination"]) == 7
    assert {k: v for k, v in values.items() if k.startswith("det-")} == stats
    assert not any("cost" in each for each in values.get("abilities", ()))


def test_a_champion_has_personal_ruin_and_immunities_take_conditions(having):
    assert (
        having("Champion", "It may take Ruin Actions and has 3 personal Ruin.")["personal-ruin"]
        == 3
    )
    values = having("Mindless", "This Threat is immune to Fear, Bleeding and being Pinned.")
    assert values["immune"] == ["fear", "bleed", "pinned"]
    assert "immune" not in having("Ruin: Rage", "Spend 1 Ruin. This Threat is immune to Fear.")


def test_an_attack_line_is_a_weapon_and_a_name_that_is_taken_is_numbered():
    bite = item("Action: Bite", "8 +2 ED / AP -1 / Range 1 / Brutal")
    values, _ = read(actor(items=[bite, item("Bite", "It never lets go."), bite]))
    assert [(w["name"], w["damage"], w["brutal"]) for w in values["weapons"]] == [
        ("Bite", 8, True),
        ("Bite 2", 8, True),
    ]
    assert values["abilities"] == [{"name": "Bite 3", "note": "It never lets go."}]


def test_html_and_foundrys_links_become_text():
    text = (
        "<b>All</b> foes must pass a DN&nbsp;3 Agility Test or suffer [[/r 1d3]] Shock and be "
        "@UUID[Compendium.x.y]{Prone}.</p><script>x()</script><p>Ash &amp; smoke."
    )
    (ability,) = read(actor(items=[item("Quake", text, "battlecry")]))[0]["abilities"]
    assert ability["note"].endswith("suffer 1d3 Shock and be Prone.\nAsh & smoke.")
    assert (ability["when"], ability["effect"]) == ("start", "hit 1d3s; cond +prone")


def test_a_psychic_power_needs_its_dn():
    powers = [item(n, "Sparks.", type="psychicPower", dn=dn) for n, dn in (("A", "4"), ("B", "?"))]
    values, _ = read(actor(items=powers))
    assert [(each.get("psychic"), each.get("needs")) for each in values["abilities"]] == [
        (True, 4),
        (None, None),
    ]
    assert values["psyker"]


def test_a_blocks_abilities_may_wrap_and_share_a_heading():
    values, remarks = read(
        BLOCK.format(
            "BONUSES\nChampion: It has 2\npersonal Ruin.\nSlick: Hard to hold.\n"
            "ACTION: Gaff: 6 +2ED / Range 1\nShove: The target is pushed over the rail.\n"
            "BATTLECRY: Leer: Anyone near must make a DN\n3 Fear Test.\nIt enjoys this."
        )
    )
    assert [each["name"] for each in values["abilities"]] == ["Champion", "Slick", "Shove", "Leer"]
    assert values["abilities"][-1]["note"].endswith("DN 3 Fear Test. It enjoys this.")
    assert (values["personal-ruin"], values["speed"]) == (2, "8")
    assert remarks == (
        "Vex: abilities: 2 automated ('Champion' and 'Leer'), 2 left as notes ('Slick' and 'Shove')"
    )


def test_an_imported_ability_plays_and_a_bad_one_costs_only_itself():
    leer = item("Leer", "Spend 1 Ruin. Everyone must make a DN 4 Fear Test.", "ruin")
    items = [item("x" * 300, "Too long a name."), leer, item("Odd", "<![bad <p"), 7]
    game = imported([actor(items=items), actor(name="Other")], "add Kael t=3 pc; ruin 1")
    assert "was left out" in logged(game)
    assert "Abilities in all: 1 automated" in logged(game)
    assert [each["name"] for each in game["Vex"]["abilities"]] == ["Leer", "Odd"]
    game.play("option dice=all; use leer Kael by=Vex")
    assert "DN 4" in game.waiting[0]
    game.play("roll 0")
    assert (game.conditions("Kael"), game.state["pools"]["ruin"]) == ({"fear"}, 1)
