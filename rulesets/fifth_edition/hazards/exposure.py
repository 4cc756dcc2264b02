"""What wears a traveller down by levels of exhaustion: weather, water and want."""

from typing import ClassVar, Literal

from rulesets.fifth_edition import harm
from rulesets.fifth_edition.afflictions import Affliction, exhaust
from rulesets.fifth_edition.saves import PLAIN, save
from rulesets.fifth_edition.stats import Character, Seen
from rulesets.fifth_edition.words import DIS, EXHAUSTION
from tracker.api import DAY, HOUR, MINUTE, Paced, count, key, span

_DC = 10
_FAST = 5
"""The day without food at whose end exhaustion begins."""


def _withstands(who: Seen, kind: str) -> bool:
    return kind in who.stats.immune or harm.resistant(who, kind)


class _Exposure(Paced):
    pace: ClassVar[int] = HOUR

    def interval(self) -> int:
        return self.every or self.pace

    def spares(self, who: Seen) -> bool:
        return False

    def wear(self, victim: Character) -> None:
        if not save(victim, "con", _DC):
            exhaust(victim)

    def _is_harmless(self, who: Seen) -> bool:
        return self.spares(who) or EXHAUSTION in who.stats.immune

    def tick(self, victim: Character) -> None:
        if not self._is_harmless(victim):
            self.wear(victim)

    def status(self, victim: Seen) -> str:
        return f"{self.name}, no effect" if self._is_harmless(victim) else super().status(victim)


class Cold(_Exposure):
    """Extreme cold: each hour, a DC 10 Constitution save or a level of exhaustion.

    Resistance or immunity to cold passes with no roll.
    """

    verb = "cold"
    examples = ("cold pcs",)

    def spares(self, who: Seen) -> bool:
        return _withstands(who, "cold")


class Heat(_Exposure):
    """Extreme heat: each hour, a Constitution save or a level of exhaustion.

    The DC is 5, and 1 more each later hour. Resistance or immunity to fire passes with no roll.
    """

    verb = "heat"
    examples = ("heat pcs", "heat Kael dis")
    covered_by = ("fire",)

    dis: bool = key("They wear medium or heavy armour", False)
    saves: int = count("Saves made so far")

    def spares(self, who: Seen) -> bool:
        return _withstands(who, "fire")

    def wear(self, victim: Character) -> None:
        victim.update(self, saves=self.saves + 1)
        if not save(victim, "con", 5 + self.saves, PLAIN.having(DIS, ["armour"] * self.dis)):
            exhaust(victim)

    def details(self) -> str:
        return f"DC {5 + self.saves}" + " in armour" * self.dis


class Frigid(_Exposure):
    """Frigid water: safe for as many minutes as the Constitution score.

    Each minute after that, a DC 10 Constitution save or a level of exhaustion. Resistance or
    immunity to cold passes with no roll.
    """

    verb = "frigid"
    title = "Frigid water"
    examples = ("frigid Kael",)
    covered_by = ("cold",)
    pace = MINUTE

    minutes: int = count("Safe minutes that have gone by")

    def spares(self, who: Seen) -> bool:
        return _withstands(who, "cold")

    def wear(self, victim: Character) -> None:
        if self.minutes < victim.stats.constitution:
            victim.update(self, minutes=self.minutes + 1)
        else:
            super().wear(victim)

    def status(self, victim: Seen) -> str:
        safe = victim.stats.constitution - self.minutes
        if safe <= 0 or self._is_harmless(victim):
            return super().status(victim)
        return f"{self.name}, first save in {span(safe * self.interval() + self.next_tick)}"


class Deep(_Exposure):
    """Swimming in deep water: each hour, a DC 10 Constitution save or a level of exhaustion.

    It spares anyone who has swims.
    """

    verb = "deep"
    title = "Deep water"
    examples = ("deep pcs",)

    def spares(self, who: Seen) -> bool:
        return who.stats.swims


class _Want(_Exposure, Affliction):
    pace = DAY
    lasting = True

    levels: int = count("The levels of exhaustion that it has given")

    @property
    def fixed_exhaustion(self) -> int:
        return self.levels

    def wear(self, victim: Character) -> None:
        victim.update(self, levels=self.levels + exhaust(victim))


class Thirst(_Want):
    """Too little water: a level of exhaustion each day, which no rest removes until it ends."""

    verb = "thirst"
    examples = ("thirst pcs",)


class Hunger(_Want):
    """Short rations: each day, a DC 10 Constitution save or a level of exhaustion.

    With none, there is no save, and a level at the end of the fifth day and of each after. No rest
    removes these levels until it ends.
    """

    verb = "hunger"
    examples = ("hunger pcs", "hunger Kael none")

    rations: Literal["short", "none"] = key("What they have to eat", "short", word=True)
    days: int = count("Days in a row without food")

    def wear(self, victim: Character) -> None:
        days = min(self.days + 1, _FAST) if self.rations == "none" else 0
        victim.update(self, days=days)
        if days == _FAST or (not days and not save(victim, "con", _DC)):
            super().wear(victim)

    def details(self) -> str:
        return "with no food" if self.rations == "none" else "on short rations"
