"""Irradiated Fur."""

from rulesets.irradiated_fur.actions import Defend, MakeTest
from rulesets.irradiated_fur.attacks import Arms, MakeAttack, unarmed
from rulesets.irradiated_fur.breath import Breath, Breathe
from rulesets.irradiated_fur.checks import TESTS, initiative, make_test
from rulesets.irradiated_fur.disease import Disease
from rulesets.irradiated_fur.falling import Fall
from rulesets.irradiated_fur.harm import Hit, die_without_wounds
from rulesets.irradiated_fur.poison import Poison
from rulesets.irradiated_fur.prompts import SAYINGS, offers
from rulesets.irradiated_fur.radiation import Radiation
from rulesets.irradiated_fur.recovery import Heal, Rest, Wake
from rulesets.irradiated_fur.roster import ROSTER
from rulesets.irradiated_fur.stats import CONDITIONS, TRACKS, Profile, Settings
from rulesets.irradiated_fur.temperature import Cold, Fire
from tracker.api import Ruleset

RULESET = Ruleset(
    id="irradiated-fur",
    name="Irradiated Fur",
    credit="Irradiated Fur is by Shanya Almafeta, and published on the RPGnet wiki.",
    stats=Profile,
    headline="health",
    tracks=TRACKS,
    conditions=CONDITIONS,
    options=Settings,
    actions=(Hit, Heal, Wake, Breathe, MakeTest, Defend),
    hazards=(Breath, Fire, Cold, Radiation, Fall, Poison, Disease, Rest),
    tests=TESTS,
    test=make_test,
    test_bonus="dice",
    after_edit=die_without_wounds,
    initiative=initiative,
    initiative_each_round=lambda options: options.init == "each-round",
    attack=MakeAttack,
    weapon=Arms,
    unarmed=unarmed,
    basic_stats=(
        "health",
        "race",
        "strength",
        "agility",
        "intelligence",
        "melee",
        "firefight",
        "absorb",
    ),
    roster=ROSTER,
    offers=offers,
    sayings=SAYINGS,
)
