"""The fourteen poisons."""

from typing import Any, NamedTuple

from rulesets.fifth_edition import damage, harm, saves
from rulesets.fifth_edition.hazards.named import Named
from rulesets.fifth_edition.stats import HP, Character
from rulesets.fifth_edition.words import BLINDED, BY_POISON, PARALYZED, POISONED, UNCONSCIOUS
from tracker.api import ANY_WORD, DAY, HOUR, MINUTE, ROUND, aside, count, dice, key, span


class Toxin(NamedTuple):
    route: str
    dc: int
    damage: str = ""
    half: bool = False
    poisoned: int | None = 0
    """For how many seconds; None is until it is beaten."""
    also: str = ""
    """A condition that lasts while they are poisoned by it."""
    also_from: int = 1
    """How far the save has to fall short for that."""
    hours: str = ""
    """Dice for how long they are poisoned."""
    again: str = ""
    """When the save is repeated: at the `start` or `end` of each turn, or `daily`."""
    passes: int = 1
    """How many of those saves end it."""
    later: str = ""
    """The damage for failing one of those."""
    note: str = ""

    def __str__(self) -> str:
        time = span(self.poisoned) if self.poisoned else aside(self.hours, "{} hours")
        does = (self.damage, self.also or POISONED * (self.poisoned != 0 or bool(self.hours)), time)
        return f"{self.route}, DC {self.dc}: {' '.join(filter(None, does))}"


PALE_TINCTURE, MIDNIGHT_TEARS = "Pale Tincture", "Midnight Tears"
POISONS = {
    "Assassin's Blood": Toxin("ingested", 10, "1d12", half=True, poisoned=DAY),
    "Burnt Othur Fumes": Toxin("inhaled", 13, "3d6", again="start", passes=3, later="1d6"),
    "Crawler Mucus": Toxin("contact", 13, poisoned=MINUTE, also=PARALYZED, again="end"),
    "Essence of Ether": Toxin("inhaled", 15, poisoned=8 * HOUR, also=UNCONSCIOUS),
    "Malice": Toxin("inhaled", 15, poisoned=HOUR, also=BLINDED),
    MIDNIGHT_TEARS: Toxin("ingested", 17, "9d6", half=True),
    "Oil of Taggit": Toxin("contact", 13, poisoned=DAY, also=UNCONSCIOUS),
    PALE_TINCTURE: Toxin(
        "ingested", 16, "1d6", poisoned=None, again="daily", passes=7, later="1d6"
    ),
    "Purple Worm Poison": Toxin("injury", 21, "10d6", half=True),
    "Serpent Venom": Toxin("injury", 11, "3d6", half=True),
    "Spider's Sting": Toxin("injury", 13, poisoned=HOUR, also=UNCONSCIOUS, also_from=5),
    "Torpor": Toxin("ingested", 15, hours="4d6", note="at half speed"),
    "Truth Serum": Toxin("ingested", 11, poisoned=HOUR, note="unable to lie"),
    "Wyvern Poison": Toxin("injury", 14, "7d6", half=True),
}


class Poison(Named):
    """One of the fourteen poisons: a Constitution save, and what that poison does.

    Damage wakes someone whom a poison has put to sleep. Clearing poisoned clears what came with it.

    Rulings: for Midnight Tears, give the time to midnight as in=, and use end to neutralise it.
    """

    verb = "poison"
    examples = ("poison Kael serpent", 'poison Kael "Midnight Tears" in=5h')
    ticks_on_attaching = True
    lasting = True
    sorts = POISONS

    label: str = key(
        "Which poison", word=ANY_WORD, offers={name: str(each) for name, each in POISONS.items()}
    )
    passed: int = count("Repeated saves that they have passed")
    dealt: int = count("Hit points that it keeps from being healed")

    @property
    def toxin(self) -> Toxin:
        return POISONS[self.label]

    @property
    def _source(self) -> str:
        return BY_POISON + self.label.lower()

    @property
    def ongoing(self) -> bool:
        return bool(self.toxin.again)

    @property
    def ticks_on_turn(self) -> Any:  # type: ignore[override]
        return self.toxin.again if self.toxin.again in ("start", "end") else None

    @property
    def unhealable(self) -> int:
        return self.dealt

    def interval(self) -> int:
        return DAY if self.toxin.again == "daily" else ROUND

    def remark(self) -> str:
        is_early = self.label == MIDNIGHT_TEARS and not self.starts_in
        return "Midnight Tears acts at midnight. If that isn't now, undo and add in=" * is_early

    def begin(self, victim: Character) -> None:
        toxin = self.toxin
        short = self._shortfall(victim)
        if short or toxin.half:
            self._harm(victim, toxin.damage, half=not short)
        if short and (toxin.poisoned != 0 or toxin.hours):
            self._sicken(victim, short)
        if not short or not self._has_a_hold(victim):
            victim.drop(self)

    def _shortfall(self, victim: Character) -> int:
        """By how much the first save fails, as far as that matters. A called fail is by 1."""
        dc, enough = self.toxin.dc, self.toxin.also_from
        if enough == 1:
            return not saves.save(victim, "con", dc)
        roll = saves.saving_throw(victim, "con", dc)
        roll.exact = True
        short = roll.made(
            victim, lambda t: not t.passed if t.total is None else min(max(0, dc - t.total), enough)
        )
        return 0 if short and saves.resists(victim) else short

    def _harm(self, victim: Character, amount: str, *, half: bool = False) -> None:
        if amount:
            before = victim.left(HP)
            harm.hurt(victim, {"poison": damage.roll(victim, dice(amount), "poison")}, half=half)
            if self.label == PALE_TINCTURE:
                victim.update(self, dealt=self.dealt + before - victim.left(HP))

    def _sicken(self, victim: Character, short: int) -> None:
        toxin, source = self.toxin, self._source
        seconds = victim.total(dice(toxin.hours), "hours") * HOUR if toxin.hours else toxin.poisoned
        victim.gain(POISONED, seconds=seconds, source=source)
        if victim.has(POISONED, source):
            if toxin.also and short >= toxin.also_from:
                victim.gain(toxin.also, seconds=seconds, source=source)
            if toxin.note:
                victim.say(toxin.note)

    def _has_a_hold(self, victim: Character) -> bool:
        return self.toxin.poisoned == 0 or victim.has(POISONED, self._source)

    def tick(self, victim: Character) -> None:
        if not self._has_a_hold(victim):
            victim.drop(self)
        elif not saves.save(victim, "con", self.toxin.dc):
            self._harm(victim, self.toxin.later)
        elif self.passed + 1 < self.toxin.passes:
            victim.update(self, passed=self.passed + 1)
        else:
            victim.drop(self)
            victim.say("it wears off")
            self.end(victim)

    def end(self, victim: Character) -> None:
        for name in (self.toxin.also, POISONED):
            victim.lose(name, source=self._source)

    def after_cure(self, victim: Character) -> None:
        if not self._has_a_hold(victim):
            victim.drop(self)

    def details(self) -> str:
        passes = self.toxin.passes
        return f"DC {self.toxin.dc}" + f", {self.passed} of {passes} saves" * (passes > 1)
