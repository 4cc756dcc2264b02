"""The optional parts of the ruleset interface, on a game that is neither of ours."""

from dataclasses import dataclass, replace

import pytest

from tests.deep_delve import RULESET, Delver, Gas, hurt
from tests.support import Game
from tracker import api
from tracker.commands.verbs import SHARED
from tracker.core.errors import Refusal
from tracker.play.history import History
from tracker.rules import names
from tracker.state import sheet
from tracker.storage import opening


def game_of(script, **fields):
    ruleset = replace(RULESET, **fields)
    return Game(script, history=History.starting(opening.blank(ruleset, seed=1)))


class Pick(api.Weapon):
    harm: int = api.key("Harm on a hit")


@dataclass
class Swing:
    harm: int
    targets: int

    def roll(self, attacker):
        hit = attacker.total(api.dice("1d6"), "Swing", own=True) > 4
        if hit:
            attacker.award("luck")
        return api.Blows((hit,) * self.targets)

    def land(self, target, hit):
        if hit and not target.chose("duck"):
            hurt(target, self.harm)
        return hit


class Strike(api.Attack):
    """Hit on a 5 or a 6."""

    def prepare(self, attacker, weapon, targets):
        return Swing(weapon.harm, len(targets))


class Duck(api.Revision):
    """Take no harm from a hit."""

    verb = "duck"


FIGHT = {
    "attack": Strike,
    "weapon": Pick,
    "pools": (api.Points("luck", "Luck", "The party's luck"),),
    "revisions": (Duck,),
}


def test_attacks_pools_and_choices_come_with_chances_and_players_dice():
    game = game_of("add A g=1 manual; add B g=1; arm A Pick harm=5; go", **FIGHT)
    chance = game.session.execute("chance attack B").data["chance"]["B"]
    assert chance["dead"] == pytest.approx(1 / 3)
    game.play("attack B; roll 6")
    assert (game.conditions("B"), game.state["pools"]) == ({"dead"}, {"luck": 1})
    game.play("luck +2; duck B")
    assert (game.conditions("B"), game.state["pools"]) == (set(), {"luck": 3})
    assert "B has no weapon" in game.refusal("attack A by=B")


def test_a_game_without_attacks_or_pools_has_none_of_their_verbs():
    game = game_of("add A g=1")
    for line in ("attack A", "arm A Pick", "luck 1"):
        assert "Unknown command" in game.refusal(line)


@pytest.mark.parametrize("ending", ["cond A -lit", "next", "go"])
def test_a_conditions_hooks_run_once_however_it_comes_and_goes(ending):
    lit = api.ConditionKind("lit", "", on_gain=lambda v: hurt(v, 1), on_lose=lambda v: hurt(v, 10))
    game = game_of(
        "add A g=1 life=50; cond A +lit until=start; cond A +lit=2 until=start", conditions=(lit,)
    )
    game.play(ending)
    assert game.track("A", "harm") == "11/50"


def test_a_house_rules_damage_says_when_the_game_has_no_amount_letter():
    class Hit(api.Action):
        """Deal Harm."""

        verb = "hit"
        harm: api.Dice = api.key("How much", word=api.DICE_WORD)

    assert "no hit with an amount letter" in game_of("add A g=1", actions=(Hit,)).refusal(
        "hazard A X damage=1d4"
    )


def test_the_kept_words_are_those_of_the_shared_verbs_and_the_sheet():
    assert set(names.VERBS) == {word for each in SHARED for word in (each.verb, *each.aliases)}
    assert {each.name for each in sheet.Details.declared()} <= set(names.SHEET_KEYS)


def test_a_game_whose_names_clash_is_refused_with_each_of_them():
    class Go(Gas):
        """Marsh lights."""

        verb = "go"
        secret: int = api.key("Its own key", 0)

    class Zoned(Delver):
        zone: int = api.key("Its own stat", 0)

    names.check(RULESET)
    with pytest.raises(Refusal, match="the verb go, the stat zone and the Go key secret"):
        names.check(replace(RULESET, hazards=(Go,), stats=Zoned))


def test_an_importer_that_takes_no_context_is_refused_as_the_game_loads():
    with pytest.raises(Refusal, match="importer takes"):
        names.check(replace(RULESET, importer=lambda text: None))
