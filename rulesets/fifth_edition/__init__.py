"""5E compatible: the combat and hazards of the System Reference Document 5.2.1."""

from rulesets.fifth_edition import actions, harm, saves, words
from rulesets.fifth_edition.attacks import Arms, MakeAttack, unarmed
from rulesets.fifth_edition.conditions import CONDITIONS
from rulesets.fifth_edition.hazards import HAZARDS, REMEDIES
from rulesets.fifth_edition.importing import read_combatants
from rulesets.fifth_edition.monsters import challenge, library
from rulesets.fifth_edition.monsters.spells import Cast, Spell
from rulesets.fifth_edition.prompts import SAYINGS, offers
from rulesets.fifth_edition.rests import LongRest, ShortRest
from rulesets.fifth_edition.stats import TRACKS, Creature, tallies
from tracker.api import Ruleset

RULESET = Ruleset(
    id="5e",
    name="5E compatible",
    credit=(
        "This work includes material taken from the System Reference Document 5.2.1 "
        '("SRD 5.2.1") by Wizards of the Coast LLC and is licensed under the Creative Commons '
        "Attribution 4.0 International License: https://creativecommons.org/licenses/by/4.0/. "
        "Its rules are restated here as code and data."
    ),
    stats=Creature,
    headline="ac",
    listed={"ac": "AC"},
    basic_stats=("hp", "ac", *words.ABILITIES, "level"),
    tracks=TRACKS,
    tallies=tallies,
    worth=lambda who: {"XP": who.stats.xp or 0},
    conditions=CONDITIONS,
    immunities=words.DAMAGE_TYPES,
    turn_rules=harm.TURN_RULES,
    after_edit=harm.after_edit,
    actions=(
        actions.Hit,
        actions.Heal,
        actions.Temp,
        actions.MakeSave,
        actions.Check,
        actions.Stabilise,
        actions.Defend,
        actions.Escape,
        *REMEDIES,
        ShortRest,
        LongRest,
    ),
    hazards=HAZARDS,
    offers=offers,
    sayings=SAYINGS,
    revisions=(saves.Resist,),
    tests=words.TESTS,
    test=saves.make_test,
    test_bonus="any",
    bonuses=("tests", "saves", "checks", "attacks", "attacked", "damage"),
    roll_words=(words.ADV, words.DIS),
    initiative=saves.initiative,
    attack=MakeAttack,
    weapon=Arms,
    unarmed=unarmed,
    ability=Spell,
    use=Cast,
    abilities=library.abilities,
    roster=library.Creatures(),
    browse_by={"cr": "1-3", "type": "undead", "size": "large"},
    importer=read_combatants,
    options=challenge.GameOptions,
    on_joining=challenge.rolled_hit_points,
    difficulty=challenge.difficulty,
    sustaining=words.CONCENTRATING,
    sustains_several=False,
    groups_share_initiative=True,
    refuses_slips=True,
)
