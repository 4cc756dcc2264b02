"""A combatant's dice, tracks and conditions, and the game's options."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, PlainSerializer, field_validator

from tracker.api import ConditionKind, Options, Refusal, Stats, Track, Victim, View, cite, key

_TRACK = 100_000


def _die(value: object) -> int:
    size = re.fullmatch(r"(?:1?d)?(4|6|8|10|12)", str(value).lower())
    if not size:
        raise Refusal(f"{cite(value)} is not one of d4, d6, d8, d10 and d12.")
    return int(size[1])


Die = Annotated[int, BeforeValidator(_die), PlainSerializer(lambda size: f"d{size}")]


def _die_key(help: str, *default: int | None, short: str = "") -> Any:
    return key(help, *default, short=short, offers={f"d{size}": "" for size in (4, 6, 8, 10, 12)})


class Profile(Stats):
    health: Die = _die_key("The Health die: d4, d6, d8, d10 or d12", short="h")
    race: Die | None = _die_key("The Race die, or - for none", 6)
    strength: Die = _die_key("The Strength die", 6, short="s")
    agility: Die = _die_key("The Agility die", 6, short="a")
    intelligence: Die = _die_key("The Intelligence die", 6)
    charm: Die = _die_key("The Charm die", 6)
    acrobatics: Die | None = _die_key("The Acrobatics die, if any", None)
    swimmer: bool = key("Swimming is a natural skill of the race", False)
    stun: int = key(
        "Maximum stun; 3/22 sets what is lost too",
        between=(0, _TRACK),
        formula=("2 × Health + Str", lambda s: 2 * s.health + s.strength),
    )
    wounds: int = key(
        "Maximum wounds; 3/10 sets what is lost too",
        between=(1, _TRACK),
        formula=("Str + Health / 2", lambda s: s.strength + s.health // 2),
    )
    soak: int = key(
        "Taken off stun damage", between=(0, 1000), formula=("Str / 2", lambda s: s.strength // 2)
    )
    absorb: int = key("Lethal Absorb, from armour", 0, between=(0, 1000))
    melee: Die | None = _die_key("The Melee die, if any", None)
    martial_arts: Die | None = _die_key("The Martial Arts die, if any", None)
    firefight: Die | None = _die_key("The Firefight die, if any", None)
    sniping: Die | None = _die_key("The Sniping die, if any", None)
    feral: Die | None = _die_key("The Feral die, if any", None)
    skills: tuple[str, ...] = key("Further skills and their dice: medicine:d8,stealth:d6", ())

    @field_validator("skills")
    @classmethod
    def _with_dice(cls, skills: tuple[str, ...]) -> tuple[str, ...]:
        dice = {}
        for name, _, die in (each.lower().partition(":") for each in skills):
            if not (name and die):
                raise Refusal(f"Give each skill with its die, as in medicine:d8, not {cite(name)}.")
            if name.replace("-", "_") in cls.model_fields:
                raise Refusal(f"{name} is a key of its own. Type {name}={die}.")
            dice[name] = _die(die)
        return tuple(f"{name}:d{size}" for name, size in dice.items())

    def further_skills(self) -> dict[str, int]:
        return {name: int(size) for name, _, size in (e.rpartition(":d") for e in self.skills)}


class Settings(Options):
    hazard_soak: bool = key("Soak lowers the stun from falls, fire and cold", False)
    cancer: Literal["one-roll", "in-a-row"] = key(
        "Whether only three ones in one check give cancer, or three in a row on the Health die too",
        "one-roll",
    )
    init: Literal["once", "each-round"] = key(
        "Whether next rolls initiative anew each round", "once"
    )


Character = Victim[Profile]
Seen = View[Profile]

STUN = Track("stun", "Stun", stat="stun", column=0)
WOUNDS = Track("wounds", "Wounds", stat="wounds", column=1, singular="Wound")
TRACKS = (STUN, WOUNDS)

BRAIN_DAMAGE = "brain-damage"
CANCER = "cancer"
COMATOSE = "comatose"
DEBILITATED = "debilitated"
DEFENDING = "defending"
HURTING = "hurting"
PARALYZED = "paralyzed"
UNCONSCIOUS = "unconscious"


def _hurting(victim: Victim[Any]) -> bool:
    return bool(victim.taken(WOUNDS) > victim.stats.health)


CONDITIONS = (
    ConditionKind(DEFENDING, "The larger of Feral and Race joins their defence", fleeting=True),
    ConditionKind(
        HURTING,
        "Down more wounds than the Health die's size: actions roll one die fewer",
        derived=_hurting,
    ),
    ConditionKind(DEBILITATED, "Actions roll one die fewer for each level"),
    ConditionKind(PARALYZED, "Can't move, and defends with 0", helpless=True),
    ConditionKind(CANCER, "Kills when its time is up", "has cancer", on_expiry=Victim.die),
    ConditionKind(
        UNCONSCIOUS, "Out cold, until stun is healed", "is unconscious", down=True, senseless=True
    ),
    ConditionKind(COMATOSE, "Out of stun from radiation", "is comatose", down=True, senseless=True),
    ConditionKind(
        BRAIN_DAMAGE,
        "Loses a wound each round without air",
        "has brain damage",
        on_gain=lambda who: who.gain(UNCONSCIOUS),
    ),
)
