"""The docs name everything that the code declares."""

import re

import pytest

from tests.support import FUR, WRATH, Game, page
from tracker.rules import registry
from tracker.rules.stats import Options


def words_in_code(*names):
    text = "\n".join(map(page, names))
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", text))))


@pytest.mark.parametrize(("game", "pages"), [(WRATH, [WRATH, f"{WRATH}-combat"]), (FUR, [FUR])])
def test_a_games_pages_name_every_verb_stat_option_and_word_of_an_attack(game, pages):
    ruleset = registry.find(game)
    verbs = (*ruleset.actions, *ruleset.hazards, *ruleset.revisions)
    keys = (*ruleset.stats.declared(), *ruleset.options.declared())
    keys += (*ruleset.weapon.declared(), *ruleset.attack.declared())
    declared = {each.verb for each in verbs} | {each.name for each in keys if not each.last}
    declared -= {each.name for each in Options.declared()}  # the tracker's own
    assert declared - words_in_code(*pages) <= {"name", "weapon"}  # these are typed bare


def test_the_stat_block_in_the_docs_imports():
    game = Game()
    game.session.execute("import\n" + re.search(r"```text\n(.*?)```", page("importing"), re.S)[1])
    expected = {"toughness": 4, "armour": 3, "shock": None, "athletics": 8, "survival": 4}
    assert game["Slag Hound"]["stats"].items() >= expected.items()
    assert [each["name"] for each in game["Slag Hound"]["weapons"]] == ["Bite"]
