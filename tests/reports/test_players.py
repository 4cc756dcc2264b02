"""Secrets are planted in random fights, and looked for in all that the players get."""

import re
from pathlib import Path

import pytest

from tests.play import fights
from tests.reports import planting
from tests.support import FUR, WRATH, Game, program
from tracker.reports import players, recap
from tracker.storage import toml_file


def shown(game):
    board = players.board(game.session)
    prompts = [each[:2] for each in board.awaited]
    sheets = [players.sheet(game.encounter, who) for who in players.characters(game.encounter)]
    view = board._replace(awaited=prompts), sheets
    return repr(view) + recap.for_players(game.encounter, game.log)


def told(game):
    return [str(each) for each in players.entries(game.encounter, game.log)]


def seen(game, name):
    return next(each for each in players.combatants(game.encounter) if each.name == name)


@pytest.mark.parametrize("ruleset", fights.GAMES)
def test_no_planted_secret_reaches_the_players(ruleset):
    for seed in range(12):
        game = Game(ruleset=ruleset, seed=seed)
        for commands in planting.lines(ruleset, seed, 16):
            for line in commands:
                if not fights.attempt(game, line):
                    break
                while game.waiting:
                    assert not planting.leaks(shown(game)), (seed, commands)
                    game.play("roll rest")
            assert not planting.leaks(shown(game)), (seed, commands)
        toml_file.save(Path("a.toml"), game.encounter, game.log)
        printed = program("recap", "a.toml", "--players").out
        assert printed == recap.for_players(game.encounter, game.log) and "Kael" in printed
        assert "Secret" in program("recap", "a.toml").out


def test_a_pc_has_numbers_and_anyone_else_a_word():
    game = Game(
        "add Kael t=4 pc; add Rat x3 t=2; hit Kael,r2 1w; hit r3 9w; bleed r1; ignite r1 in=2"
    )
    kael, *rats = players.combatants(game.encounter)
    assert list(map(str, kael.gauges)) == ["Wounds 1/6", "Shock 0/4"]
    assert [(each.word, each.gauges) for each in rats] == [
        ("unhurt", []),
        ("hurt", []),
        ("down", []),
    ]
    assert rats[0].hazards == ["Bleeding"]


def test_what_happened_while_hidden_stays_hidden_afterwards():
    game = Game("add Kael t=4 pc hidden; hit Kael 3s; set Kael hidden=no; hit Kael 1w")
    (entry,) = told(game)
    assert "Wound" in entry and "Shock" not in entry


def test_a_threats_rolls_are_not_shown_but_its_death_is():
    game = Game("add Rat t=1; rad Rat dn=9; next 9")
    texts = told(game)
    assert texts[-1] == "Rat is dead" and not re.search(r"\d", "".join(texts))


@pytest.mark.parametrize(
    ("wounds", "word"),
    [(1, "scratched"), (4, "scratched"), (5, "hurt"), (14, "hurt"), (15, "nearly down")],
)
def test_a_scratched_foe_is_told_from_one_that_is_nearly_down(wounds, word):
    assert seen(Game(f"add Ogre t=5 wounds=20; hit Ogre {wounds}w"), "Ogre").word == word
    assert seen(Game(f"add Horde t=3 mob=20 members={wounds}"), "Horde").word == word


def test_a_condition_has_its_level_and_a_foes_word_is_not_said_twice():
    game = Game("add Kael h=d4 wounds=40 pc; add Ogre h=d4 wounds=40; hit all 15w", FUR)
    game.play("cond all +debilitated=2")
    assert seen(game, "Kael").conditions == ["debilitated 2", "hurting"]
    assert seen(game, "Ogre")[2:4] == ("hurt", ["debilitated 2"])


def test_only_a_visible_pcs_own_rolls_are_announced():
    game = Game("add Kael t=4 pc; add Spy t=3 pc hidden; add Ogre t=5; option dice=all")
    game.play("breath all; next")
    assert len(game.waiting) == 3
    assert [each.name for each in players.board(game.session).awaited] == ["Kael"]
    game.play("undo; hit Kael 1d6w")
    assert game.waiting and players.board(game.session).awaited == []


def test_a_hidden_combatants_turn_is_nobodys_and_their_attack_has_no_attacker():
    game = Game("add Kael t=4 wounds=50 pc; add Ogre t=5; add Spy t=3 hidden")
    game.play("arm npcs Knife damage=9 pool=30; go Ogre; attack Kael")
    assert players.board(game.session).turn == "Ogre"
    assert told(game)[-1].startswith("Kael: Attack by Ogre: ")
    game.play("go Spy; attack Kael")
    assert players.board(game.session).turn is None
    game.play("set Spy hidden=no")
    assert told(game)[-1].startswith("Kael: Attack: ") and "Spy" not in str(told(game))
    game.play("set Ogre hidden")
    assert "Ogre" not in str(told(game))


def test_the_table_sees_glory_and_a_player_their_own_wrath_conditions_and_countdowns():
    game = Game("add Kael t=4 pc; glory 3; ruin 5; wrath Kael 4; cond Kael +poisoned for=2")
    game.play("hazard Kael Gloom cond=blinded for=5")
    assert players.board(game.session).pools == {"Glory": 3}
    sheet = players.sheet(game.encounter, game.encounter.find("kael"))
    assert sheet.pools == {"Wrath": 4}
    assert "+2 DN" in sheet.conditions["poisoned (2 rounds)"]
    assert sheet.hazards[0].startswith("Gloom") and sheet.hazards[0].endswith("ends in 5 rounds")


def test_a_secret_hazard_shows_its_harm_alone_until_it_is_revealed():
    game = Game("add Kael t=4 pc; hazard Kael Spores damage=1s cond=dizzy secret; next")
    assert seen(game, "Kael")[3:5] == ([], [])
    assert "Shock" in str(told(game)) and not re.search("Spores|dizzy", shown(game))
    game.play("reveal Kael")
    assert seen(game, "Kael")[3:5] == (["dizzy"], ["Spores"])


@pytest.mark.parametrize(
    ("ruleset", "hazard"),
    [
        *((WRATH, each) for each in ("breath", "ignite", "bleed", "zap light every=1", "fall 9")),
        *((WRATH, f"{each} dn=9") for each in ("heat", "cold", "fire", "rad corruption=3")),
        (WRATH, "radpoison moderate"),
        *((FUR, each) for each in ("breath", "fire match", "cold freezing", "rad rads=400")),
        (FUR, "poison paralyzing intensity=4d12"),
        (FUR, "disease pneumonia intensity=4d12"),
    ],
)
def test_each_of_the_games_hazards_can_be_kept_secret(ruleset, hazard):
    stat = "t=3 shock=90" if ruleset == WRATH else "h=d6"
    game = Game(f"add Kael {stat} wounds=90 pc manual; add Rat {stat} wounds=90", ruleset)
    verb, _, values = hazard.partition(" ")
    script = f"{verb} all {values} secret; next; go Kael; next 3 force; wait 20m force; end all"
    name = "Pneumonia" if verb == "disease" else game.encounter.ruleset.hazard(verb).heading()
    for line in script.split(";"):
        fights.attempt(game, line)
        assert not game.waiting
        assert not re.search(rf"{name}|{verb}\b|\dd\d|Icon| vs |Test", shown(game), re.I), line
    assert name in str(list(game.log))


def test_a_wait_is_told_in_its_summary():
    game = Game("add Kael t=4 wounds=500 pc; hazard Kael Acid damage=1w; wait 10m force")
    assert sum(each.folded for each in game.log) > 50
    assert len(told(game)) < 5 and "100 Wounds" in told(game)[-1]


def test_what_the_players_saw_stays_after_a_removal_whoever_gets_the_id_next():
    game = Game("add Kael t=4 pc; add Ilsa t=3 pc; add Rat t=1; hit Ilsa 1w; cond Rat +prone for=1")
    game.play("next; hit Rat 9w; set Rat name=Nibbler")
    before = told(game)
    assert before[-1] == "Nibbler is dead" and before[0].startswith("Ilsa: ")
    for script in (
        "remove npcs; remove Ilsa",
        "add Rat t=1 hidden; hit Rat 9w",
        "remove Rat; add Rat t=3 pc; set Rat name=Hero",
    ):
        game.play(script)
        assert told(game) == before, script
    toml_file.save(Path("a.toml"), game.encounter, game.log)
    assert "Nibbler is dead" in program("recap", "a.toml", "--players").out


def test_hiding_someone_takes_back_their_lines_even_once_they_are_removed():
    game = Game("add Rat t=1; hit Rat 9w; set Rat hidden")
    for script in ("", "remove Rat", "add Rat t=1"):
        game.play(script)
        assert told(game) == []


def test_a_rewrite_shows_the_new_past_without_what_is_hidden_in_it():
    game = Game("add Kael t=4 wounds=50 pc; add Spy t=3; arm Spy Knife damage=9 pool=30")
    game.play("go Spy; attack Kael; hit Spy 9w")
    assert "Spy is dead" in told(game)
    game.play("amend 2 add Spy t=3 hidden")
    assert "Spy" not in shown(game) and "Wounds" in str(told(game))


@pytest.mark.parametrize(("secret", "glory"), [("", 1), ("secret", 0)])
@pytest.mark.parametrize("hazard", ["breath Kael {}; next", "rad Kael dn=3 {}"])
def test_a_secret_test_earns_no_glory_that_would_give_it_away(hazard, secret, glory):
    game = Game(f"add Kael t=4 pc; option dice=all; {hazard.format(secret)}; roll 4!")
    assert players.board(game.session).pools == {"Glory": glory}


@pytest.mark.parametrize(
    "script",
    [
        "attack Rat by=Kael; roll pass",
        "attack Rat by=Kael; roll 0; reroll Kael; roll pass",
        "attack Rat by=Kael; roll pass; roll 0; spend Kael 1 dice; roll 1",
    ],
)
def test_a_called_pass_does_not_tell_the_defence(script):
    def told_with(defence):
        cast = f"add Kael t=4 pc manual; add Rat t=9 def={defence}; glory 1"
        game = Game(f"{cast}; arm Kael Axe damage=1 ed=1 pool=8; {script}")
        if game.waiting:
            game.play("roll 0")
        return told(game)

    assert told_with(5) == told_with(6) and "enough Icons" in str(told_with(5))
