"""The declarations that make a game."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from tracker.core.errors import Refusal, unknown
from tracker.core.text import clean
from tracker.core.values import checked_name
from tracker.rules.abilities import Ability, Use
from tracker.rules.attacks import Attack, Move, Weapon
from tracker.rules.choices import Revision
from tracker.rules.keys import ANY_WORD, Key, spell
from tracker.rules.stats import DEAD, FLED, ConditionKind, Options, Points, Stats, Track, TurnRule
from tracker.rules.trials import Result
from tracker.rules.verbs.actions import Action, AnyVictim
from tracker.rules.verbs.hazards import Hazard
from tracker.rules.verbs.house_rule import HouseRule
from tracker.rules.verbs.shelter import Shelter


class Imported(NamedTuple):
    """What an importer read: combatants under the keys of `add`, and lines for the log."""

    combatants: Sequence[Mapping[str, object]]
    remarks: Sequence[str] = ()


class ImportContext(NamedTuple):
    """What an importer may know of the encounter that it reads into."""

    party: Sequence[Stats]
    check: Callable[[Mapping[str, object]], object]
    """Raises the `Refusal` that these keys of a combatant would get."""
    reached: Callable[[int, int], None] = lambda done, total: None
    """Told how many of how many are read. It shows progress, and refuses too many."""

    def refusal(self, keys: Mapping[str, object]) -> str:
        """Why `check` refuses these keys, or nothing."""
        try:
            self.check(keys)
        except Refusal as refusal:
            return str(refusal)
        return ""


class Difficulty(NamedTuple):
    word: str
    """For the header. Empty while there is nothing to rate."""
    text: str
    figures: Mapping[str, object]


_DEAD = ConditionKind(DEAD, "Has no hazards and makes no rolls", "is dead", down=True)
_FLED = ConditionKind(FLED, "Gets no turn, and is in no group", fleeting=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset:
    """A game. `docs/rulesets.md` explains each field."""

    id: str
    name: str
    stats: type[Stats]
    headline: str
    tracks: tuple[Track, ...]
    actions: tuple[type[Action], ...]
    hazards: tuple[type[Hazard], ...]
    tests: tuple[str, ...]
    test: Callable[[AnyVictim, str, int], bool | Result]
    conditions: tuple[ConditionKind, ...] = ()
    options: type[Options] = Options
    initiative: Callable[[AnyVictim], tuple[int, ...]] | None = None
    roster: Sequence[Mapping[str, object]] = field(default=(), repr=False)
    credit: str = ""
    importer: Callable[[str, ImportContext], Imported] | None = None
    test_bonus: Literal["number", "dice", "any"] | None = None
    after_edit: Callable[[AnyVictim], None] | None = None
    next_turn: Callable[[Sequence[AnyVictim], bool | None], AnyVictim] | None = None
    initiative_each_round: Callable[[Any], bool] | None = None
    attack: type[Attack] | None = None
    weapon: type[Weapon] | None = None
    unarmed: Callable[[Any], Weapon] | None = None
    pools: tuple[Points, ...] = ()
    revisions: tuple[type[Revision], ...] = ()
    listed: Mapping[str, str] = field(default_factory=dict)
    basic_stats: tuple[str, ...] = ()
    offers: Callable[[Any, Any], Iterable[tuple[str, str]]] | None = None
    sayings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    bonuses: tuple[str, ...] = ("tests", "attacks", "damage")
    roll_words: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    turn_rules: tuple[TurnRule, ...] = ()
    ability: type[Ability] = Ability
    use: type[Use] = Use
    abilities: Callable[[], Sequence[Mapping[str, object]]] = tuple
    tallies: Callable[[AnyVictim], Sequence[Points]] | None = None
    moves: tuple[type[Move], ...] = ()
    go: type[Action] | None = None
    sustaining: str = "sustaining"
    sustains_several: bool = True
    browse_by: Mapping[str, str] = field(default_factory=dict)
    on_joining: Callable[[AnyVictim], Mapping[str, object]] | None = None
    difficulty: Callable[[Sequence[AnyVictim], Sequence[AnyVictim]], Difficulty] | None = None
    groups_share_initiative: bool = False
    refuses_slips: bool = False
    worth: Callable[[AnyVictim], Mapping[str, int]] | None = None

    def __repr__(self) -> str:
        return f"Ruleset({self.id})"

    @cached_property
    def headline_key(self) -> Key:
        return next(each for each in self.stats.declared() if each.name == self.headline)

    @cached_property
    def all_hazards(self) -> tuple[type[Hazard], ...]:
        return (*self.hazards, Shelter, HouseRule)

    @cached_property
    def hazard_words(self) -> dict[str, type[Hazard]]:
        return {w: each for each in self.all_hazards for w in (each.kind, each.verb, *each.aliases)}

    def hazard(self, word: str) -> type[Hazard]:
        """The hazard with this kind, verb or alias."""
        if spell(word) not in self.hazard_words:
            raise unknown("hazard", word, self.hazard_words)
        return self.hazard_words[spell(word)]

    def immunity(self, word: str) -> str:
        """A word of `immune=`, as it is kept."""
        name, others = spell(word), (*self.immunities, *(each.name for each in self.conditions))
        if name in others and name not in (each.kind for each in self.all_hazards):
            return name
        if name not in self.hazard_words:
            raise unknown("hazard or condition", word, [*self.hazard_words, *others])
        return self.hazard_words[name].kind

    @property
    def bonus_rolls(self) -> tuple[str, ...]:
        """The rolls that a condition can give a bonus on."""
        return self.bonuses if self.test_bonus else ()

    @cached_property
    def condition_kinds(self) -> dict[str, ConditionKind]:
        """By name, from the mildest to the worst."""
        return {each.name: each for each in (_FLED, *self.conditions, _DEAD)}

    @cached_property
    def hooked_conditions(self) -> list[ConditionKind]:
        return [each for each in self.conditions if each.on_gain or each.on_lose or each.on_level]

    @cached_property
    def felling(self) -> frozenset[str]:
        """The conditions that count as down."""
        return frozenset(name for name, kind in self.condition_kinds.items() if kind.down)

    @cached_property
    def acts_on_turns(self) -> bool:
        return bool(self.turn_rules) or any(each.ticks_on_turn for each in self.hazards)

    @cached_property
    def turnless(self) -> frozenset[str]:
        """The conditions that leave someone without a turn."""
        return frozenset([DEAD, FLED, *(each.name for each in self.conditions if each.senseless)])

    @cached_property
    def turn_skipping(self) -> frozenset[str]:
        return self.turnless | {each.name for each in self.conditions if each.skips_turns}

    @cached_property
    def disabling(self) -> frozenset[str]:
        """The conditions that leave someone unable to act."""
        return self.turn_skipping | {each.name for each in self.conditions if each.helpless}

    @cached_property
    def condition_hazards(self) -> dict[str, type[Hazard]]:
        """The conditions that are really hazards."""
        return {name: each for each in self.hazards for name in each.condition_names}

    def condition_name(self, typed: str) -> str:
        name = checked_name(clean(typed).lower())
        return spell(name) if spell(name) in self.condition_kinds else name

    def with_its_own(self, name: str, gives: str) -> str:
        """What a condition gives, together with what the game says that it always does."""
        own = kind.gives if (kind := self.condition_kinds.get(name)) else ""
        return gives if own in gives else f"{own} {gives}".strip()

    def condition_hazard(self, name: str) -> type[Hazard] | None:
        return self.condition_hazards.get(spell(name))

    def condition_and_level(self, typed: str) -> tuple[str, str]:
        """The two parts of `hindered=2`. For the game's own, `Hindered (2)` will do too."""
        name, _, level = (each.strip() for each in typed.partition("="))
        printed = None if level else re.fullmatch(r"(.*?\w)[ :]*[(\[]? ?(\d+) ?[)\]]?", name[:250])
        if (
            printed
            and spell(printed[1]) in self.condition_kinds
            and name.lower() not in self.condition_kinds
        ):
            name, level = printed[1], printed[2]
        return self.condition_name(name), level

    @cached_property
    def slots(self) -> dict[Track, int]:
        return {track: index for index, track in enumerate(self.tracks)}

    @cached_property
    def _maxima(self) -> dict[int, tuple[Stats, dict[Track, int | None]]]:
        """By identity, since every view asks, and comparing stats is slow."""
        return {}

    def maxima(self, stats: Stats) -> dict[Track, int | None]:
        """The tracks that someone with these stats has, before any permanent loss."""
        if (known := self._maxima.get(id(stats))) is None:
            if len(self._maxima) > 4096:
                self._maxima.clear()
            known = self._maxima[id(stats)] = stats, self._maxima_of(stats)
        return known[1]

    def _maxima_of(self, stats: Stats) -> dict[Track, int | None]:
        return {
            track: getattr(stats, track.stat) if track.stat else track.limit and track.limit(stats)
            for track in self.tracks
            if track.when(stats) and (not track.stat or getattr(stats, track.stat) is not None)
        }

    @cached_property
    def _hit(self) -> type[Action] | None:
        return next((each for each in self.actions if each.verb == "hit"), None)

    @cached_property
    def amounts(self) -> dict[str, Key]:
        """The keys of `hit` that are typed as an amount and a letter."""
        keys = self._hit.declared() if self._hit else ()
        return {each.suffix: each for each in keys if each.suffix}

    @cached_property
    def amount_word(self) -> str:
        """The pattern of a word that is harm by itself: with a letter, if the game has any."""
        keys = self.amounts.values() or (self._hit.declared() if self._hit else ())
        return "|".join(k.word for k in keys if k.word and k.word != ANY_WORD) or "(?!)"

    @lru_cache(maxsize=256)  # noqa: B019 (rulesets live as long as the program)
    def blow(self, amount: str) -> Action:
        """The `hit` that deals an amount such as `1d3w`."""
        if self._hit is None:
            raise Refusal(f"{self.name} has no hit command.")
        return self._hit.dealing(amount, self)
