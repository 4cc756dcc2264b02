"""Wrath & Glory."""

from rulesets.wrath_and_glory.bleeding import Bleeding, Staunch
from rulesets.wrath_and_glory.breath import Breath, Breathe
from rulesets.wrath_and_glory.climate import Cold, Heat
from rulesets.wrath_and_glory.combat.actions import Defend, Fear, MakeTest, Terror, next_turn
from rulesets.wrath_and_glory.combat.aid import Rally, Treat
from rulesets.wrath_and_glory.combat.ammunition import Reload
from rulesets.wrath_and_glory.combat.attack import MakeAttack
from rulesets.wrath_and_glory.combat.contests import Escape, Grapple, Interact, Seize, Split
from rulesets.wrath_and_glory.combat.powers import Deny, Power, UsePower
from rulesets.wrath_and_glory.combat.revisions import Determination, Reroll, Shift, Spend
from rulesets.wrath_and_glory.combat.weapons import Arms, unarmed
from rulesets.wrath_and_glory.electricity import Electricity
from rulesets.wrath_and_glory.falling import Fall
from rulesets.wrath_and_glory.fire import Douse, Endure, Fire, OnFire
from rulesets.wrath_and_glory.harm import end_an_empty_mob
from rulesets.wrath_and_glory.hit import Hit
from rulesets.wrath_and_glory.prompts import SAYINGS, offers
from rulesets.wrath_and_glory.radiation import Corrupt, Detect, Radiation, RadPoison
from rulesets.wrath_and_glory.recovery import Heal, Regroup, Respite, Wake
from rulesets.wrath_and_glory.roster import ROSTER
from rulesets.wrath_and_glory.stats import CONDITIONS, POOLS, TRACKS, Profile, Settings, tallies
from rulesets.wrath_and_glory.testing import TESTS, make_test
from tracker.api import ImportContext, Imported, Ruleset


def _import(text: str, context: ImportContext) -> Imported:
    from rulesets.wrath_and_glory.importing import read_combatants  # not needed to start up

    return read_combatants(text, context)


RULESET = Ruleset(
    id="wrath-and-glory",
    name="Wrath & Glory",
    credit="Wrath & Glory is published by Cubicle 7 under licence from Games Workshop.",
    stats=Profile,
    headline="toughness",
    tracks=TRACKS,
    conditions=CONDITIONS,
    options=Settings,
    actions=(
        Hit,
        Heal,
        Wake,
        Breathe,
        Douse,
        Endure,
        Staunch,
        Regroup,
        Respite,
        Detect,
        Corrupt,
        MakeTest,
        Fear,
        Terror,
        Defend,
        Rally,
        Reload,
        Split,
    ),
    hazards=(Breath, Fire, OnFire, Radiation, Heat, Cold, Electricity, Fall, RadPoison, Bleeding),
    tests=TESTS,
    test=make_test,
    test_bonus="number",
    after_edit=end_an_empty_mob,
    next_turn=next_turn,
    attack=MakeAttack,
    weapon=Arms,
    unarmed=unarmed,
    pools=POOLS,
    revisions=(Reroll, Determination, Shift, Spend, Deny),
    moves=(Treat, Grapple, Escape, Interact),
    go=Seize,
    ability=Power,
    use=UsePower,
    tallies=tallies,
    listed={"defence": "Def", "resilience": "Res"},
    basic_stats=(
        "toughness",
        "tier",
        "armour",
        "defence",
        "weapon-skill",
        "ballistic-skill",
        "wounds",
        "shock",
        "mob",
    ),
    importer=_import,
    roster=ROSTER,
    offers=offers,
    sayings=SAYINGS,
)
