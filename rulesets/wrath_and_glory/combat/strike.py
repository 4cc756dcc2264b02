"""Rolling an attack: the Test, extra damage and a Critical Hit, and then each target's blow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from rulesets.wrath_and_glory.blows import resilience_against, suffer
from rulesets.wrath_and_glory.combat import criticals, landing, numbers
from rulesets.wrath_and_glory.combat.landing import Blow
from rulesets.wrath_and_glory.combat.weapons import Arms
from rulesets.wrath_and_glory.dice_pools import ICONS, Icons, Pool, spare_sixes
from rulesets.wrath_and_glory.glory import spent_on
from rulesets.wrath_and_glory.harm import D6, MORTAL, remark_if_too_weak
from rulesets.wrath_and_glory.stats import ALL_OUT, EMPTY, PRONE, Character, Seen
from rulesets.wrath_and_glory.testing import given, in_words, label_of, throw, total, wrath_dice
from tracker.api import Blows, Stages

SIMPLE_CRITICAL_ED = 3


@dataclass
class AttackTest(Pool):
    """One Test against the DN of each target. Its own `dn` is the highest, which `pass` means."""

    dns: tuple[int, ...] = ()
    may_shift: bool = True

    def passes(self, reading: Icons) -> bool:
        return reading.number >= min(self.dns)

    def shifts(self, reading: Icons) -> int:
        reached = [dn for dn in self.dns if reading.number >= dn]
        return spare_sixes(reading, max(reached)) if reached and self.may_shift else 0

    def verdict(self, reading: Icons) -> str:
        return super().verdict(reading).replace("passed", "hit").replace("failed", "missed")

    def figures(self, reading: Icons) -> str:
        """An attack's headline is for its harm."""
        return ""

    def against(self, *, told: bool) -> str:
        """A threat's Defence is not for the players to know."""
        return "" if told else f" vs DN {', '.join(map(str, self.dns))}{self.reasons}"


@dataclass
class ExtraDamage(Pool):
    one_fewer: bool = False
    """A shift has gone to Glory since the dice were thrown, so the last face no longer counts."""

    def answer(self, text: str) -> tuple[Icons, Sequence[int]]:
        words = text.replace(",", " ").split()
        if self.one_fewer and len(words) == len(self.sides) + 1:
            _, faces = Pool(self.label, (*self.sides, 6), self.own).answer(text)
            return self.read(faces[:-1]), faces[:-1]
        return super().answer(text)

    def still_fits(self, text: str, dice: int) -> bool:
        """A total can't gain or lose a die, as it must when a shift comes or goes."""
        is_total = len(text.replace(",", " ").split()) == 1
        return super().still_fits(text, dice) and (not is_total or dice in (0, len(self.sides)))

    def answers(self) -> str:
        return "what the dice add, or the faces"

    def prompt(self) -> str:
        return super().prompt() + self._scoring()

    def told_prompt(self) -> str:
        return self.prompt()

    def report(self, reading: Icons, faces: Sequence[int]) -> str:
        return super().report(reading, faces) + self._scoring()

    def _scoring(self) -> str:
        return "" if self.scores == ICONS else f" (1 to 6 add {' '.join(map(str, self.scores))})"


@lru_cache(maxsize=256)
def _extra_damage_pool(dice: int, scores: tuple[int, ...], one_fewer: bool) -> ExtraDamage:
    return ExtraDamage("Extra damage", (6,) * dice, True, scores=scores, one_fewer=one_fewer)


class Tested(NamedTuple):
    hits: tuple[int, ...]
    """For each target: 0 for a miss, and otherwise how many members of a mob are hit."""
    shifts: int
    rends: bool
    critical: bool
    complication: bool
    to_glory: bool


def _number(icons: Icons) -> int:
    return icons.number


class WeaponStrike:
    def __init__(self, typed: Any, attacker: Seen, weapon: Arms, targets: Sequence[Seen]) -> None:
        self.typed, self.weapon, self.targets = typed, weapon, targets
        self.mobs = [numbers.is_mob(each) for each in targets]
        self.bases = [numbers.base_damage(typed, attacker, weapon, each) for each in targets]
        self.ap = abs(weapon.ap) + abs(typed.ap)
        self.more_ed = numbers.bonus_ed(typed, attacker, weapon)
        self.more_ed_total = total(self.more_ed)
        self.scores = numbers.ed_scores(typed, weapon)
        self.topples = numbers.too_heavy(typed, attacker, weapon)
        self.empties = attacker.options.ammo and (typed.full_auto or typed.spray)
        self.scores_criticals = attacker.pc or attacker.stats.threat != "troop"

        skill = "ballistic-skill" if weapon.ranged else "weapon-skill"
        self.skill: int = (
            getattr(attacker.stats, skill.replace("-", "_")) if weapon.pool is None else weapon.pool
        )
        self.more_dice = numbers.bonus_dice(typed, attacker, weapon, targets)
        dice = max(1, self.skill + total(self.more_dice))
        raised = numbers.attackers_raises(typed, attacker, weapon, len(targets))
        self.dns = [
            numbers.dn(typed, each, weapon, raised + numbers.pinned_by(attacker, each, weapon))
            for each in targets
        ]
        several = len(targets) > 1 and numbers.counts_targets(weapon)
        self.test = AttackTest(
            label_of(skill),
            (6,) * dice,
            own=True,
            wrath=min(dice, wrath_dice(attacker)),
            dn=max(dn for dn, _ in self.dns),
            reasons=f" ({self.dns[0][1]})" if len(targets) == 1 else "",
            uses_shifts=typed.shifts != 0 or attacker.pc,
            deliberate=True,
            counts_sixes=True,
            dns=tuple(dn for dn, _ in self.dns),
            may_shift=not (several or weapon.blast or any(self.mobs)),  # Ruling, for mobs
        )
        self._readings: dict[object, Tested] = {}
        test = dice, self.test.wrath, self.test.dns, self.test.uses_shifts, self.test.may_shift
        self.lands_like = weapon, typed.det, len(targets) > 1
        self.rolls_like: tuple[object, ...] = typed, weapon, *self.mobs, *self.bases, test
        self.rolls_like += self.more_ed_total, self.topples, self.scores_criticals, self.empties

    def __hash__(self) -> int:
        return hash(self.rolls_like)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WeaponStrike) and self.rolls_like == other.rolls_like

    def roll(self, attacker: Character) -> Blows:
        if attacker.in_play:
            self._explain_test(attacker)
        if self.typed.all_out:
            attacker.gain_until(ALL_OUT, "start")
        if self.empties:
            attacker.gain(EMPTY, source=self.weapon.name)
        tested = throw(attacker, self.test, self._tested, glory=self.typed.glory, attack=True)
        if tested.complication and self.topples:
            attacker.gain(PRONE)
        recoil = True if tested.complication and self.typed.supercharge else None
        if not any(tested.hits):
            return Blows((None,) * len(self.targets), recoil)

        simple = attacker.options.criticals == "simple"
        extra = self._extra_damage(attacker, tested, tested.critical and simple)
        ap = self.ap + self.weapon.rending * tested.rends
        glory = spent_on(attacker, "damage")
        blows = [
            Blow(base + glory, extra, ap, hit, tested.critical and not (simple or mob))
            if hit
            else None
            for hit, base, mob in zip(tested.hits, self.bases, self.mobs, strict=True)
        ]
        # Odds follow each target alone. Leaving the table to `land` gives them the same chances,
        # and spares them every pairing of a row with an attack.
        if attacker.in_play and tested.critical and not simple:
            pairs = zip(blows, self.targets, strict=True)
            harms = any(
                b
                and b.critical
                and b.base + (extra or 0) > resilience_against(t, ap, numbers.guard(t, self.weapon))
                for b, t in pairs
            )
            row = criticals.roll(attacker, harms=harms)
            row = row._replace(glory=spent_on(attacker, "critical"))
            blows = [b._replace(rolled=row) if b and b.critical else b for b in blows]
        return Blows(tuple(blows), recoil)

    def _explain_test(self, attacker: Character) -> None:
        if (
            len(self.targets) > 1 and numbers.counts_targets(self.weapon)
        ) or not self.typed.is_basic:
            remark_if_too_weak(attacker)
        if more := in_words(given(attacker, "damage")):
            attacker.explain(f"damage{more}")
        if more := in_words(self.more_dice):
            attacker.explain(f"pool {len(self.test.sides)} ({self.skill}{more})", private=True)
        if len(self.targets) > 1:
            for target, (dn, why) in zip(self.targets, self.dns, strict=True):
                attacker.explain(f"DN {dn} for {target.who.name} ({why})", private=True)

    def _tested(self, icons: Icons) -> Tested:
        key = icons.number, icons.sixes, icons.critical, icons.complication, icons.shifted
        if (tested := self._readings.get(key)) is None:
            tested = self._readings[key] = self._read(icons)
        return tested

    def _read(self, icons: Icons) -> Tested:
        hits = tuple(
            [
                self._members(icons.number - dn, mob)
                for dn, mob in zip(self.test.dns, self.mobs, strict=True)
            ]
        )
        spare = self.test.shifts(icons)
        to_glory = bool(spare) and (self.typed.glory or icons.shifted)
        used = spare if self.typed.shifts is None else min(spare, self.typed.shifts)
        singles = any(hit and not mob for hit, mob in zip(hits, self.mobs, strict=True))
        return Tested(
            hits,
            max(0, used - to_glory),
            bool(self.weapon.rending and (used or to_glory)),
            icons.critical and self.scores_criticals and singles,
            icons.complication and (self.topples or self.typed.supercharge),
            icons.shifted and not self.typed.glory,
        )

    def _members(self, margin: int, mob: bool) -> int:
        if margin < 0 or not mob:
            return int(margin >= 0)
        sprayed = (self.weapon.salvo or 0) if self.typed.spray and len(self.mobs) == 1 else 0
        return sprayed + ((self.weapon.blast + 1) // 2 if self.weapon.blast else 1 + margin)

    def _extra_damage(
        self, attacker: Character, tested: Tested, simple_critical: bool
    ) -> int | None:
        own = attacker.total(self.weapon.ed, "ED", own=True)
        won = (("shifted", tested.shifts), ("Critical", SIMPLE_CRITICAL_ED * simple_critical))
        if (dice := own + self.more_ed_total + total(won)) <= 0:
            return None
        if attacker.in_play and dice != own:
            attacker.explain(f"{dice} ED ({own}{in_words(self.more_ed + won)})")
        pool = _extra_damage_pool(dice, self.scores, tested.to_glory)
        return attacker.roll_for(pool, _number)

    def land(self, target: Character, blow: Blow | None) -> bool | Stages:
        if blow is None:
            if len(self.targets) > 1 or target.pc:  # the attacker's own line says it otherwise
                target.say("misses")
            return False
        return landing.land(target, blow, self.weapon, det=self.typed.det)

    def recoil(self, attacker: Character, recoil: object) -> None:
        attacker.say("the supercharged weapon overheats")
        suffer(attacker, mortal=attacker.total(D6, MORTAL))
