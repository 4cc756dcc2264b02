"""Short and long rests."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.fifth_edition import harm
from rulesets.fifth_edition.afflictions import afflictions, exhaust
from rulesets.fifth_edition.stats import HP, SPENT, TEMP, Character, modifier
from rulesets.fifth_edition.words import EXHAUSTION, KNOCKED_OUT, UNCONSCIOUS
from tracker.api import Action, AnswerField, Roll, key


@dataclass
class HitDice(Roll[int]):
    """Its reading is the healing. A player calls the dice alone."""

    each: int

    def read(self, faces: Sequence[int]) -> int:
        return sum(max(1, face + self.each) for face in faces)

    def read_word(self, word: str) -> int:
        return max(len(self.sides), self.called_total(word) + self.each * len(self.sides))

    def outcomes(self) -> Sequence[tuple[int, float]]:
        chances = {0: 1.0}
        for size in self.sides:
            before, chances = chances, defaultdict(float)
            for total, chance in before.items():
                for face in range(1, size + 1):
                    chances[total + self.read([face])] += chance / size
        return list(chances.items())

    def fields(self) -> list[AnswerField]:
        return [AnswerField.total(self.sides, self.each * len(self.sides))]

    def prompt(self) -> str:
        return f"{self.notation} {self.label}, the dice alone"

    def report(self, reading: int, faces: Sequence[int]) -> str:
        thrown = self.shown_total(sum(faces), faces) if faces else self.notation
        return f"{self.label} {thrown}, with {self.each:+} each and at least 1: {reading}"


def _can_rest(victim: Character) -> bool:
    if not victim.left(HP):
        victim.say("can't rest at 0 HP")
    return bool(victim.left(HP))


def _is_spoiled(victim: Character, result: str) -> bool:
    for each in afflictions(victim):
        if each.spoils_rest(victim):
            with victim.under(each):
                victim.say(result)
            return True
    return False


class ShortRest(Action):
    """A short rest. Each hit die that is spent heals its roll + the Constitution modifier.

    It brings back what has per=rest, and wakes someone who was knocked out.

    Rulings: it takes no time on the clock. The largest dice are spent first.
    """

    verb = "short-rest"
    title = "Short rest"
    examples = ("short-rest pcs", "short-rest Kael dice=2")

    dice: int = key("How many hit dice each spends", 0, word=r"\d+", between=(0, 100))

    def apply(self, victim: Character) -> None:
        if not _can_rest(victim):
            return
        victim.lose(UNCONSCIOUS, source=KNOCKED_OUT)
        victim.rested("rest")
        left = victim.stats.hit_dice.sides[victim.taken(SPENT) :]
        sides = left[: self.dice] if victim.taken(HP) else ()
        if sides:
            each = modifier(victim.stats.constitution)
            healing = victim.roll(HitDice("hit dice", sides, True, each))
            victim.take(SPENT, len(sides))
            harm.heal(
                victim, healing // 2 if _is_spoiled(victim, "hit dice heal half") else healing
            )
        victim.say(f"hit dice left: {len(left) - len(sides)}")


class LongRest(Action):
    """A long rest: all hit points, hit dice and uses come back, and a level of exhaustion goes.

    A lowered maximum is restored, and temporary hit points end.

    Rulings: it takes no time on the clock.
    """

    verb = "long-rest"
    title = "Long rest"
    examples = ("long-rest pcs",)

    def apply(self, victim: Character) -> None:
        if not _can_rest(victim):
            return
        victim.lose(UNCONSCIOUS, source=KNOCKED_OUT)
        victim.rested("day")
        spoiled = _is_spoiled(victim, "no healing, and no less exhaustion")
        if spoiled and (lowered := (victim.full_maximum(HP) or 0) - (victim.maximum(HP) or 0)):
            victim.restore_maximum(HP)
            victim.take(HP, lowered)
        victim.restore_maximum(HP)
        for track in (TEMP, SPENT):
            victim.restore(track, victim.taken(track))
        if not spoiled:
            harm.heal(victim, victim.taken(HP))
            _refresh(victim)
        for each in afflictions(victim):
            with victim.under(each):
                each.after_long_rest(victim)


def _refresh(victim: Character) -> None:
    causes = [each for each in afflictions(victim) if each.fixed_exhaustion]
    if victim.level(EXHAUSTION) > sum(each.fixed_exhaustion for each in causes):
        exhaust(victim, -1)
    elif victim.has(EXHAUSTION):
        for each in causes:
            with victim.under(each):
                victim.say("no rest removes its exhaustion")
