"""The public interface for rulesets. `docs/rulesets.md` is its manual."""

from tracker.core.clock import DAY, HOUR, MINUTE, ROUND, span
from tracker.core.errors import CannotTell, Refusal, suggestion, within
from tracker.core.text import DASHES, aside, cite, clean, fold, listing, plural
from tracker.core.values import (
    DICE_WORD,
    HEIGHT_WORD,
    Dice,
    DiceSet,
    Duration,
    Metres,
    Name,
    PlainDice,
    dice,
)
from tracker.play.actor import part
from tracker.play.victim import Victim
from tracker.rules.abilities import Ability, Attempt, Use
from tracker.rules.attacks import Attack, Blows, Move, Stages, Strike, Weapon
from tracker.rules.choices import Aid, Made, Offer, OwnAction, Remedy, Rescue, Revision
from tracker.rules.effects import Source
from tracker.rules.gives import Bonus
from tracker.rules.keys import ANY_WORD, count, key, spell
from tracker.rules.params import Verb
from tracker.rules.rolls import AnswerField, MixedTotal, Roll, Total
from tracker.rules.ruleset import Difficulty, ImportContext, Imported, Ruleset
from tracker.rules.stats import ConditionKind, Options, Points, Stats, Track, TurnRule
from tracker.rules.sums import totals
from tracker.rules.trials import Result, Trial
from tracker.rules.verbs.actions import Action
from tracker.rules.verbs.hazards import Hazard, Paced
from tracker.state.view import View

__all__ = [
    "ANY_WORD",
    "DASHES",
    "DAY",
    "DICE_WORD",
    "HEIGHT_WORD",
    "HOUR",
    "MINUTE",
    "ROUND",
    "Ability",
    "Action",
    "Aid",
    "AnswerField",
    "Attack",
    "Attempt",
    "Blows",
    "Bonus",
    "CannotTell",
    "ConditionKind",
    "Dice",
    "DiceSet",
    "Difficulty",
    "Duration",
    "Hazard",
    "ImportContext",
    "Imported",
    "Made",
    "Metres",
    "MixedTotal",
    "Move",
    "Name",
    "Offer",
    "Options",
    "OwnAction",
    "Paced",
    "PlainDice",
    "Points",
    "Refusal",
    "Remedy",
    "Rescue",
    "Result",
    "Revision",
    "Roll",
    "Ruleset",
    "Source",
    "Stages",
    "Stats",
    "Strike",
    "Total",
    "Track",
    "Trial",
    "TurnRule",
    "Use",
    "Verb",
    "Victim",
    "View",
    "Weapon",
    "aside",
    "cite",
    "clean",
    "count",
    "dice",
    "fold",
    "key",
    "listing",
    "part",
    "plural",
    "span",
    "spell",
    "suggestion",
    "totals",
    "within",
]
