import re

import pytest

from tests.support import TESTS, Game
from tracker.core.clock import parse_duration

CAST = 'add Kael t=4 pc; add Ilsa t=3 pc; add Cultist x12 t=2; add "Hive Ganger" t=3'


def marked(game, targets):
    game.play(f"cond {targets} +marked")
    return [name for name in game.names if "marked" in game.conditions(name)]


@pytest.mark.parametrize(
    "line",
    [
        "HIT kael 2W 1S",
        "  hit\tKael   1s 2w ",
        "hit “Kael” shock=1 wounds = 2",
        "hit Kael\u00a02w,1s",
        "\ufeffhit KAËL 1s 2w",
    ],
)
def test_case_spaces_quotes_and_order_do_not_matter(line):
    game = Game(f"{CAST}; {line}")
    assert (game.track("Kael", "wounds"), game.track("Kael", "shock")) == ("2/6", "1/4")


def test_labels_and_notes_are_kept_as_typed():
    game = Game(f'{CAST}; timer "Big  BOOM, a=b" 3')
    assert game.state["timers"][0]["label"] == "Big  BOOM, a=b"
    assert game.play("note It's  \"OPEN # x=1") == "It's  \"OPEN # x=1"


def test_quotes_can_be_kept_inside_quotes():
    game = Game('add "Varn ""Rust"", Jr" t=4; set varn note="owes “Zoë”, twice"')
    assert game['Varn "Rust", Jr']["note"] == "owes “Zoë”, twice"


def test_a_comment_is_no_step():
    assert Game("  # add Kael t=4").session.history.at == 0


@pytest.mark.parametrize(
    ("targets", "names"),
    [
        ("ilsa,K", ["Kael", "Ilsa"]),
        ("Kael,kael", ["Kael"]),
        ("pcs,-Kael", ["Ilsa"]),
        ("npcs,-cult*", ["Hive Ganger"]),
        ("c1", ["Cultist 1"]),
        ("cultist12", ["Cultist 12"]),
        ("c9-11", ["Cultist 9", "Cultist 10", "Cultist 11"]),
        ("c1-3,-c2", ["Cultist 1", "Cultist 3"]),
        ("hiveg", ["Hive Ganger"]),
        ('"hive ganger",Ilsa', ["Ilsa", "Hive Ganger"]),
        ("*ganger", ["Hive Ganger"]),
    ],
)
def test_targets(targets, names):
    assert marked(Game(CAST), targets) == names


@pytest.mark.parametrize(
    "name", ["Fire", "Next", "[boss]", "[/]", "3w", "-x", "a*", "d'Arc", "det", "鬼"]
)
def test_any_full_name_is_a_target_without_quotes(name):
    game = Game(f"add Abel t=4; add {name} t=4; hit {name} 1w")
    assert [game.track(each, "wounds") for each in game.names] == ["0/6", "1/6"]


def test_a_name_that_starts_with_a_symbol_is_found_by_its_word_if_no_other_is():
    assert marked(Game('add "🦊 Fox" t=3; add Kael t=4'), "fox") == ["🦊 Fox"]
    assert marked(Game('add "🦊 Fox" t=3; add Foxglove t=4'), "fox") == ["Foxglove"]


def test_the_words_on_the_buttons_can_be_typed():
    game = Game("add Kael t=4; damage Kael 2w; next round; next 2 rounds")
    assert (game.track("Kael", "wounds"), game.state["round"]) == ("2/6", 4)


def test_a_label_wins_over_another_hazard_s_alias():
    game = Game("add Kael t=9; ignite Kael; hazard Kael Burn cond=scarred; end Kael burn")
    assert game.hazards("Kael") == ["on-fire"]


def test_a_misspelt_condition_is_given_with_a_remark():
    game = Game("add Kael t=4")
    assert "Did you mean poisoned?" in game.play("cond Kael +poisned")
    assert game.conditions("Kael") == {"poisned"}
    assert "Did you mean" not in game.play("cond Kael +marked")


def test_ending_a_hazard_on_the_wrong_row_says_who_has_it():
    assert "it is on Ilsa" in Game(f"{CAST}; bleed Ilsa").play("end Kael bleed")


def test_a_group_word_needs_quotes_to_mean_a_name():
    assert marked(Game("add All t=3; add Kael t=4"), '"all"') == ["All"]
    assert marked(Game("add All t=3; add Kael t=4"), "all") == ["All", "Kael"]


def test_a_full_name_wins_over_a_longer_one():
    assert marked(Game("add Kaela t=3; add Kael t=4"), "kael") == ["Kael"]


def test_groups_and_patterns_skip_the_dead_except_in_remove():
    game = Game("add Rat x3 t=1; cond r1 +dead")
    assert marked(game, "all,rat*,r1-3") == ["Rat 2", "Rat 3"]
    assert "skipped" in game.play("hit r1 1w; ignite r1")
    assert (game.track("Rat 1", "wounds"), game.hazards("Rat 1")) == ("0/3", [])
    game.play("remove rat*")
    assert game.names == []


def test_without_targets_a_command_acts_on_the_selected_row():
    game = Game(CAST)
    for line in ("hit 2w", "rad dn=1 in=3", 'hazard "Acid fog" cond=blinded', "end rad", "set t=9"):
        game.session.execute(line, selected="ilsa")
    assert game.track("Ilsa", "wounds") == "2/11"
    assert game.hazards("Ilsa") == ["hazard"]


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("3", 18), ("1s", 6), ("31S", 36), ("10m", 600), ("1h30m", 5400), ("2d", 172800), ("1.5", 12)],
)
def test_durations_round_up_to_whole_rounds(typed, seconds):
    assert parse_duration(typed) == seconds


@pytest.mark.parametrize(
    ("line", "fault", "advice"),
    [
        ("breth Kael", "breth", "breath?"),
        ("xyzzy", "xyzzy", "help"),
        ("Kael hit 3w", "kael", "hit Kael"),
        ("init", "initiative", "move"),
        ("hit Kale 1w", "Kale", "Kael?"),
        ("hit npc 1w", "npc", "npcs?"),
        ("hit cult 1w", "cult", "Cultist 1, Cultist 2"),
        ("hit dead 1w", "dead", "nobody"),
        ("hit pcs,-Kael,-Ilsa 1w", "pcs", "nobody"),
        ("hit scene 1w", "scene", "all"),
        ("hit Kael Ilsa 1w", "Ilsa", "Kael,Ilsa"),
        ("hit 1w Kael", "Kael", "after the verb"),
        ("hit Kael 3 wounds", "wounds", "3w?"),
        ("hit Kael 2.5w", "2.5w", "2w"),
        ("hit Kael 9 dett", "dett", "det?"),
        ("heal Kael -1w", "-1", "negative"),
        ("add Bob Smith t=3", "Smith", '"Bob Smith"'),
        ("add Bob t=3 3x", "3x", "x3?"),
        ("add Bob tougness=3", "tougness", "toughness?"),
        ("add Bob t=3 toughness=4", "toughness", "twice"),
        ('add "Bob t=3', "quote", "closed"),
        ("set Kael name=ilsa", "ilsa", "both"),
        ("cond Kael prone", "prone", "+prone"),
        ("cond Kael +in cover", "cover", '+"in cover"'),
        ("cond Kael +prone 3", "3", "for=3?"),
        ("cond Kael -prnoe", "prnoe", "prone?"),
        ("end Kael breth", "breth", "breath?"),
        ("end Kael none", "none", "Try"),
        ("wait 0", "0", "above 0"),
        ("next 5 forse", "forse", "force?"),
        ("next 10m", "10m", "ROUNDS"),
        ("rad Kael 5", "5", "dn=5"),
        ("timer Reactor blows 5", "blows", '"Reactor blows"'),
        ("option dise=all", "dise", "dice?"),
        ("kill c1", "kill", "cond NAME +dead"),
        ("rename c1 Boss", "rename", "set NAME name="),
        ("prone Kael", "prone", "cond NAME +prone"),
        ("fail", "fail", "none is waiting"),
        ("hit cultists 5", "cultists", "cultist*?"),
        ("cold party dn=3", "party", "pcs"),
        ("add Nob t4", "t4", "t=4?"),
        ("add 3 Grot t=2", "Grot", "Grot x3"),
        ("breath Kael 2h", "2h", "for=2h or in=2h"),
        ("wait 2w", "2w", "7d"),
        ("move Kael 99", "99", "15"),
    ],
)
def test_a_refusal_names_the_fault_and_the_remedy_in_one_short_line(line, fault, advice):
    message = Game(CAST).refusal(line)
    assert fault in message and advice in message
    assert len(message) <= 120


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5 matches those wrongly. An atomic group does the same job."""
    sources = (p for top in ("tracker", "rulesets") for p in (TESTS.parent / top).rglob("*.py"))
    assert [p.name for p in sources if re.search(r"(?<!\\)\)[*+?]\+", p.read_text("utf-8"))] == []
