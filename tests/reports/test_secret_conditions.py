"""Secret hazards give the games' real conditions, which other rules then come upon."""

import re
from random import Random

import pytest

from tests.play import fights
from tests.support import FIFTH, FUR, WRATH, Game
from tracker.reports import players

PLANTS = {
    WRATH: [
        "hazard PC Gas damage=<31w|9m|20s> secret for=1",
        "hazard PC Gas cond=<dying|unconscious|exhausted|poisoned|hindered|fear|sustaining> secret",
        "<breath|ignite|bleed> PC secret",
        "<respite|regroup|breathe|douse|endure|staunch|detect> pcs",
        "test pcs toughness",
    ],
    FUR: [
        "hazard PC Gas damage=40s secret for=1",
        "hazard PC Gas cond=<unconscious|comatose|debilitated|paralyzed|brain-damage> secret",
        "<breath|rest> PC secret",
        "<breathe|defend> pcs",
        "test pcs agility dn=5",
    ],
    FIFTH: [
        "hazard PC Gas damage=9 secret for=1",
        "hazard PC Gas cond=<unconscious|poisoned|restrained|exhaustion|concentrating> secret",
        "<breath|ignite> PC secret",
        "poison PC <ether|crawler|malice> secret",
        "<breathe|douse|stabilise|long-rest|defend> pcs",
        "<test|check> pcs dex <|dc=12>",
    ],
}
USES = ["heal pcs 1s", "hit pcs <1w|2s>", "next force", "attack PC by=c1", "attack c2 by=PC"]
GIVEAWAYS = {
    "breath": r"\bair\b|airless",
    "on-fire": "on fire|flames",
    "unconscious": "unconscious|out cold|wake",
    "dying": "dying|wrath dice",
    "bleed": "bleed",
    "rest": "their rest",
}


def names(who, *, secret):
    held = {c.name for c in who.body.conditions if bool(c.secret) == secret}
    return held | {h.kind for h in who.body.hazards if h.kept_secret == secret}


def told(game):
    return [str(each) for each in players.entries(game.encounter, game.log)]


@pytest.mark.parametrize("ruleset", PLANTS)
def test_no_line_or_prompt_names_what_is_secret(ruleset):
    checked = 0
    for seed in range(40):
        game, random = Game(";".join(fights.script(ruleset, seed, 0)), ruleset, seed), Random(seed)
        game.play("set Ilsa manual")
        for _ in range(30):
            line = fights.spelled(random.choice(PLANTS[ruleset] + USES), random)
            before, seen = game.encounter, len(told(game))
            fights.attempt(game, line.replace("PC", random.choice(["Kael", "Ilsa"])))
            said = []
            while game.waiting:
                said += [f"{each.name}: {each.prompt}" for each in players.awaited(game.session)]
                game.play("roll")
            said += told(game)[seen:]
            for old, new in zip(before.combatants[:2], game.encounter.combatants, strict=False):
                public = names(old, secret=False) | names(new, secret=False)
                theirs = " ".join(each for each in said if each.startswith(old.name)).lower()
                for name in names(old, secret=True) - public if not new.dead else ():
                    checked += bool(theirs)
                    assert not re.search(GIVEAWAYS.get(name, name), theirs), (seed, line, name)
    assert checked > 200


def test_a_respite_does_not_say_who_is_secretly_dying():
    game = Game("add Kael t=4 tier=3 pc; hazard Kael Gas damage=11m secret; end Kael")
    assert "skipped, being Dying" in game.play("respite Kael")
    assert "Dying" not in str(told(game))


def test_healing_does_not_say_who_is_secretly_without_air():
    game = Game("add Pell t=4 shock=0 pc; breath Pell secret; cond Pell +unconscious")
    assert "without air" in game.play("heal Pell 1s")
    assert "air" not in str(told(game))


@pytest.mark.parametrize("flag", ["hidden", ""])
def test_a_foes_attack_shows_none_of_its_dice(flag):
    game = Game(f"add Pip h=d8 stun=900 pc; add Spy h=d6 {flag}; arm Spy Pin damage=1d99", FUR)
    game.play("option dice=all; attack Pip by=Spy bonus=70; roll 7")
    by = "" if flag else " by Spy"
    assert [each.prompt for each in players.awaited(game.session)] == [f"Attack{by}: Defence 2d6"]
    game.play("roll 2; roll 91; roll rest")
    assert "Stun +163" in str(told(game)) and not re.search("91|77|75", str(told(game)))


def test_a_secret_hazards_test_is_offered_for_no_reroll():
    game = Game("add Kael t=4 pc; hazard Kael Gas test=toughness dn=99 damage=1w secret")
    assert not [each for each in game.session.last_offers() if each.hint]
    game.play("hazard Kael Fog test=toughness dn=99 damage=1w")
    assert {each.name for each in game.session.last_offers() if each.hint} >= {"reroll", "det"}


def test_a_flag_is_no_label():
    assert "label is missing" in Game("add Kael t=4").refusal("hazard Kael secret damage=1m")
