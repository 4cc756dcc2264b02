"""The three magical contagions."""

from collections.abc import Mapping

from rulesets.fifth_edition import damage, harm
from rulesets.fifth_edition.afflictions import exhaust
from rulesets.fifth_edition.hazards.named import Named
from rulesets.fifth_edition.saves import save
from rulesets.fifth_edition.stats import Character, Seen
from rulesets.fifth_edition.words import BLINDED, EXHAUSTION, INCAPACITATED
from tracker.api import ANY_WORD, DAY, MINUTE, Action, count, dice, key, span

CACKLE_FEVER, SEWER_PLAGUE, SIGHT_ROT = "Cackle Fever", "Sewer Plague", "Sight Rot"
CAUGHT_AT = {CACKLE_FEVER: 10, SEWER_PLAGUE: 11, SIGHT_ROT: 15}
_FEVER_DC, _PLAGUE_DC, _TO_CURE = 13, 11, 3
_RECOVERED = "over cackle fever"


class Disease(Named):
    """A magical contagion, which a Constitution save avoids: Cackle Fever, Sewer Plague, Sight Rot.

    The first two show after 1d4 days, with a level of exhaustion. With the fever, damage can bring
    a fit of laughter, and three saves after long rests end it. The plague spoils rests, and a daily
    save adds a level or takes one off, until none is left. Sight Rot blinds until it is ended, or
    has had three days of ointment.

    Rulings: the plague's dawn comes each 24 hours from when it shows. Who can catch one, and from
    whom, is yours to say.
    """

    verb = "disease"
    aliases = ("contagion",)
    examples = ("disease Kael sewer", 'disease Kael "Sight Rot" infected')
    ticks_on_attaching = True
    lasting = True
    sorts = CAUGHT_AT

    label: str = key(
        "Which contagion", word=ANY_WORD, offers={k: f"DC {dc}" for k, dc in CAUGHT_AT.items()}
    )
    infected: bool = key("They have caught it already, with no save", False)
    days: int = count("Days until it shows")
    showing: bool = count("It has broken out", False)
    progress: int = count("Saves passed against the fever, or days of ointment")
    soothed: bool = count("Ointment is at work", False)

    def _shows_as(self, name: str) -> bool:
        return self.showing and self.label == name

    def interval(self) -> int:
        return DAY

    def begin(self, victim: Character) -> None:
        if self.label == CACKLE_FEVER and victim.has(_RECOVERED):
            victim.say("has had it within the year, and is immune")
            victim.drop(self)
        elif not self.infected and save(victim, "con", CAUGHT_AT[self.label]):
            victim.drop(self)
        elif self.label == SIGHT_ROT:
            self._break_out(victim)
        else:
            victim.update(self, days=victim.total(dice("1d4"), "days until it shows"))

    def _break_out(self, victim: Character) -> None:
        victim.update(self, showing=True, days=0, soothed=False)
        if self.label == SIGHT_ROT:
            victim.gain(BLINDED, source=self.identity)
        else:
            victim.say("it breaks out")
            exhaust(victim)

    def tick(self, victim: Character) -> None:
        if self.days > 1:
            victim.update(self, days=self.days - 1)
        elif self.soothed and self.progress + 1 >= _TO_CURE:
            self._run_its_course(victim)
        elif self.soothed or not self.showing:
            victim.update(self, progress=self.progress + self.soothed)
            self._break_out(victim)
        elif self.label == SEWER_PLAGUE:
            exhaust(victim, -1 if save(victim, "con", _PLAGUE_DC) else 1)
            if not victim.has(EXHAUSTION):
                self._run_its_course(victim)

    def _run_its_course(self, victim: Character) -> None:
        victim.drop(self)
        victim.say(f"{self.name} ends")
        self.end(victim)

    def end(self, victim: Character) -> None:
        victim.lose(BLINDED, source=self.identity)
        if self._shows_as(CACKLE_FEVER):
            exhaust(victim, -1)

    @property
    def fixed_exhaustion(self) -> int:
        return self._shows_as(CACKLE_FEVER)

    def spoils_rest(self, victim: Character) -> bool:
        return self._shows_as(SEWER_PLAGUE) and victim.has(EXHAUSTION)

    def after_damage(self, victim: Character, dealt: Mapping[str, int]) -> None:
        provoked = any(amount for kind, amount in dealt.items() if kind != "psychic")
        feverish = self._shows_as(CACKLE_FEVER) and victim.has(EXHAUSTION)
        if provoked and feverish and not save(victim, "con", _FEVER_DC):
            harm.hurt(victim, {"psychic": damage.roll(victim, dice("1d10"), "psychic")})
            laughing = ("con", _FEVER_DC)
            victim.gain(INCAPACITATED, seconds=MINUTE, source="fit", until_passed=laughing)

    def after_long_rest(self, victim: Character) -> None:
        if self._shows_as(CACKLE_FEVER):
            if not save(victim, "con", _FEVER_DC):
                return
            victim.update(self, progress=self.progress + 1)
            if self.progress + 1 >= _TO_CURE:
                self._run_its_course(victim)
                victim.gain(_RECOVERED, seconds=365 * DAY)

    def details(self) -> str:
        what = "saves" if self.label == CACKLE_FEVER else "days of ointment"
        return f"({self.progress} of {_TO_CURE} {what})" if self.progress else ""

    def status(self, victim: Seen) -> str:
        if not self.showing:
            return f"{self.name}, shows in {span(max(0, self.days - 1) * DAY + self.next_tick)}"
        ticks = self.soothed or self.label == SEWER_PLAGUE
        return super().status(victim) if ticks else self.summary()


class Ointment(Action):
    """A dose for Sight Rot: they can see for a day, and the third such day cures it."""

    verb = "ointment"
    examples = ("ointment Kael",)

    def apply(self, victim: Character) -> None:
        rot = next((each for each in victim.running(Disease) if each.label == SIGHT_ROT), None)
        if rot is None or rot.soothed:
            victim.say("the last dose is still at work" if rot else f"has no {SIGHT_ROT}")
            return
        victim.update(rot, soothed=True, next_tick=DAY)
        victim.lose(BLINDED, source=rot.identity)
