import re

import pytest
from markdown_it import MarkdownIt

from tests.support import Game
from tracker.commands.words import quote
from tracker.reports import recap


def runs(markdown):
    """Each heading, cell and list item, which must hold nothing but text and the recap's bold."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    assert sum(each.type == "heading_open" for each in tokens) == 5
    assert not any(each.level > 3 and "list" in each.type for each in tokens)
    inline = [each.children for each in tokens if each.type == "inline"]
    assert {part.type for each in inline for part in each} <= {
        "text",
        "strong_open",
        "strong_close",
    }
    return ["".join(part.content for part in each) for each in inline]


@pytest.mark.parametrize("report", [recap.for_gm, recap.for_players])
@pytest.mark.parametrize(
    "name",
    [
        *["a|b", "a\\|b", "*a* **b**", "[a](b)", "![a](b)", "<b>a</b>", "<http://a.b>", "`a`"],
        *["_a_", "~~a~~", "# a #", "- a", "1. a", "> a", "&amp", "&#42", "a\\", "---", "[x] a"],
    ],
)
def test_a_name_stays_text(report, name):
    game = Game()
    name += ";" * name.startswith("&")
    for line in (f"add {quote(name)} t=4 pc", "hit all 99w", f"title {name}"):
        game.session.execute(line)
    found = runs(report(game.encounter, game.log))
    assert {name, f"{name} is dead", f"Round 1: {name} is dead"} <= set(found)


def test_the_recap_gives_the_ending_then_the_turning_points_then_the_log_by_round():
    game = Game("add Rat t=1; bleed Rat; next 4")
    text = recap.for_gm(game.encounter, game.log)
    parts = ["| Rat | Wounds 3/3", "**Round 5:** Rat is dead", "### Round 2", "### Round 5"]
    assert "joins" not in text and "### Round 1" not in text  # set-up
    places = [text.index(each) for each in parts]
    assert places == sorted(places)


def noted(text):
    game = Game()
    game.session.execute(f"note {text}")
    return recap.for_gm(game.encounter, game.log).splitlines()[-1]


@pytest.mark.parametrize(
    "address",
    [
        "https://wiki.example/Hive_Ganger",
        "https://wiki.example/_a_/~b*c?d=1&e=2#Top_",
        "http://wiki.example/Ganger_(Necromunda)",
    ],
)
@pytest.mark.parametrize("sentence", ["{}", "see {}.", "(see {})", "{}, then *run*"])
def test_a_web_address_stays_whole_and_is_a_link_to_itself(address, sentence):
    tokens = MarkdownIt("commonmark").parse(noted(sentence.format(address)))
    (parts,) = (each.children for each in tokens if each.type == "inline")
    assert [each.attrs["href"] for each in parts if each.type == "link_open"] == [address]
    assert "".join(each.content for each in parts).endswith(sentence.format(address))


def test_an_underscore_inside_a_word_needs_no_backslash():
    assert noted("www.wiki.example/Hive_Ganger").endswith(" www.wiki.example/Hive_Ganger")


@pytest.mark.parametrize(
    "text", ["%%a%%", "==a==", "a %%% b === c", "[[a]]", "a ^id", "$a$", "#a", "http://a.b/%%c%%"]
)
def test_obsidians_marks_stay_text(text):
    line = noted(text)
    assert not re.search(r"%%|==|\[\[|(?<!\\)[$#^]", line)
    tokens = MarkdownIt("commonmark").parse(line)
    (parts,) = (each.children for each in tokens if each.type == "inline")
    assert "".join(each.content for each in parts).endswith(text)


@pytest.mark.parametrize("timer", ["9h", "4h"], ids=["finished", "cut short"])
def test_the_rolls_of_a_wait_are_nested_under_it_for_the_gm_and_left_out_for_players(timer):
    game = Game("add Kael t=4 wounds=99 pc; hazard Kael Gas damage=1d3w every=1h")
    game.play(f"timer Dawn {timer}; wait 6h; note after")
    rolls = [each for each in game.log if each.folded]
    lines = recap.for_gm(game.encounter, game.log).splitlines()
    closing, *nested, last = lines[-len(rolls) - 2 :]
    assert closing.startswith(("- Waited 6h", "- Stopped after 4h")) and "after" in last
    assert len(rolls) > 2 and nested == [
        f"  - **Round 1 · {hour}h 00m:** {each}" for hour, each in enumerate(rolls, 1)
    ]
    assert "Round 1 · 2h" not in recap.for_players(game.encounter, game.log)
