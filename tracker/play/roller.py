"""The dice of real play: from the seed, or from the players."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import shake_256
from typing import Any, NamedTuple, TypeVar

from tracker.play.actor import Halt
from tracker.play.telling import secrecy
from tracker.play.telling.lines import Line
from tracker.play.victim import Victim
from tracker.rules.choices import Offer
from tracker.rules.rolls import Roll
from tracker.state.encounter import Body, Combatant, Encounter
from tracker.state.view import View

T = TypeVar("T")
V = TypeVar("V")

EVERYONE = ""


class Answer(NamedTuple):
    """What the GM said about one roll, or about all that remain."""

    roll: str
    """A roll's id; or for all that remain, a combatant's id or `EVERYONE`."""
    text: str = ""
    """Empty when the tracker is to roll."""
    reroll: int = 0
    dice: int = 0
    """How many dice it was given for."""


@dataclass(slots=True)
class Request:
    """A roll that a step made, or is waiting for."""

    id: str
    """`moment|purpose|count`. With the seed, it decides the dice."""
    who: Combatant
    cause: str
    roll: Roll[Any]
    title: str = ""
    secret: bool = False
    """It is for a secret hazard, so the players must not see it."""
    told_cause: str = ""
    terse: bool = False
    """The players see its dice, but not what they have to reach."""
    later: list[str] = field(default_factory=list)
    """The combatant's own rolls that follow in this moment."""
    faces: Sequence[int] = ()
    """What the dice showed, once it is made, unless only the result was called."""
    to_come: int = 0
    """About how many more like it the rest of a `wait` holds."""
    line: Line | None = None
    """The log entry that it is part of."""
    answer: Answer | None = None
    passed: bool | None = None
    told_report: str = ""
    """Once it is made, what the players are told of it."""

    def __str__(self) -> str:
        return f"{self.title or self.cause}: {self.roll.prompt()}"

    @property
    def told(self) -> str:
        """The prompt for the players."""
        return f"{self.told_cause or self.cause}: {secrecy.prompt(self.roll, terse=self.terse)}"


def seeded_faces(seed: int, id: str, sides: Sequence[int]) -> list[int]:
    """Faces that depend on nothing but the seed and the roll, in every version of Python."""
    stream = shake_256(f"{seed}|{id}".encode()).digest(8 * len(sides))
    return [int.from_bytes(stream[8 * n : 8 * n + 8]) % size + 1 for n, size in enumerate(sides)]


class TableDice:
    """The roller for one run of one step."""

    def __init__(
        self,
        answers: Iterable[Answer] = (),
        *,
        choices: Collection[str] = (),
        seated: Collection[str] = (),
        blind: bool = False,
    ) -> None:
        """With `blind`, every roll waits, so that a preview can't see the dice to come."""
        self._answers = {each.roll: each for each in answers}
        self._choices = choices
        self._seated = seated
        self._blind = blind
        self._seed = 0
        self._moment = ""
        self._offered: Counter[str] = Counter()
        self._just_chosen: dict[str, str] = {}
        self.counts: dict[str, int] = {}
        self.made: list[Request] = []
        self.thrown = 0
        self.waiting: dict[str, Request] = {}
        """Each combatant's next roll, in the order the step came to them."""
        self._stalled: set[str] = set()
        self.answered: set[str] = set()
        """The ids of the combatants for whom the GM has answered."""
        self.settled: dict[str, Body] = {}
        """How each of those stands after their answers, which shows while the step still waits."""
        self.totals: list[int] = []
        """What `dice` came to."""
        self.offers: list[Offer] = []
        self.led_to: dict[str, Request] = {}
        """The roll that followed each choice."""

    def turn_to(
        self, encounter: Encounter, counts: Mapping[str, int], *, tick: bool = False
    ) -> None:
        """Ticks have dice of their own, apart from those of the commands at the same time."""
        clock = encounter.seconds + encounter.dice_lead
        self._seed, self.counts = encounter.seed, dict(counts)
        self._moment = f"{clock} tick" if tick else str(clock)

    @contextmanager
    def for_ticks(self, encounter: Encounter) -> Iterator[None]:
        counts = self.counts
        self.turn_to(encounter, {}, tick=True)
        yield
        self.turn_to(encounter, counts)

    def forget_rolls(self, since: int) -> None:
        """For a very long step. The seed gives those rolls again, but `fix` can't reach them."""
        del self.made[since:]
        self.thrown = 0

    def halted(self, id: str) -> bool:
        """Whether this combatant's part in the step waits, for a roll of theirs or another's."""
        return id in self.waiting or id in self._stalled

    def throw(
        self, victim: Victim[Any], roll: Roll[T], need: Callable[[T], V], by: View[Any] | None
    ) -> V:
        assert victim.lines is not None
        thrower, line = by or victim, victim.lines[-1]
        who, purpose = thrower.who, f"{thrower.who.id}|{line.cause}|{roll.label}"
        if by:
            line, purpose = _line_of(who, victim), f"{purpose} at {victim.who.id}"
            if self.halted(who.id) or self.halted(victim.who.id):
                self._stalled.add(victim.who.id)
                raise Halt
        elif first := self.waiting.get(who.id):
            # Only looking ahead now, for the sheet. No real dice are thrown.
            if roll.own and not line.secret:
                first.later.append(f"{line.heading}: {roll.prompt()}")
                raise Halt
            return need(roll.read([1] * len(roll.sides)))

        id = self._identify(purpose, roll)
        request = Request(id, who, line.cause, roll, line.title, bool(line.secret))
        request.told_cause, request.line = line.told_cause, line
        request.terse = who.pc and secrecy.is_terse(roll, line, thrower)
        if choice := self._just_chosen.pop(who.id, None):
            self.led_to[choice] = request
        answer = self._answer(request)
        if answer is None and self._waits(thrower, request):
            self.waiting[who.id] = request
            self._stalled.add(victim.who.id)
            raise Halt

        called = " (table dice)" if answer and answer.text else ""
        if answer and answer.text:
            reading, faces = roll.answer(answer.text)
        else:
            salt = f"|{answer.reroll}" if answer and answer.reroll else ""
            faces = self._faces(request, salt, victim)
            reading, faces = roll.read(faces), roll.faces_counted(faces)
        request.faces, request.answer, request.passed = faces, answer, roll.passes(reading)
        self.made.append(request)
        self.thrown += len(faces)
        report = roll.report(reading, faces) + called
        told = ""
        if who.pc and not line.secret:
            request.told_report = secrecy.report(roll, reading, faces, terse=request.terse)
            told = request.told_report + called
        line.add_roll(
            report, roll.label, request.passed, roll.verdict(reading), told, roll.figures(reading)
        )
        return need(reading)

    def chose(self, victim: Victim[Any], name: str, again: bool, hint: bool, wise: bool) -> bool:
        assert victim.lines is not None
        who, line = victim.who.id, victim.lines[-1]
        if self.halted(who):
            return False
        self._offered[purpose := f"{who}|{line.cause}|{name}"] += 1
        id = f"{purpose}|{self._offered[purpose]}"
        if taken := id in self._choices:
            self._just_chosen[who] = id
        hint, urgent = hint and not line.secret, wise or line.verdicts[-1:] == [False]
        self.offers.append(Offer(id, who, name, taken, again, hint, urgent=urgent))
        return taken

    def chosen(self, victim: Victim[Any], name: str, about: str, hint: bool) -> list[str]:
        who = victim.who.id
        if not victim.lines or self.halted(who):
            return []
        line = victim.lines[-1]
        self._offered[purpose := f"{who}|{line.cause}|{name} {about}"] += 1
        id = f"{purpose}|{self._offered[purpose]}"
        values = [each[len(id) + 1 :] for each in self._choices if each.startswith(f"{id}=")]
        for value in values:  # which may be the id of whoever rolls for it
            self._just_chosen[value if victim.encounter.find(value) else who] = f"{id}={value}"
        self.offers.append(
            Offer(id, who, name, bool(values), False, hint and not line.secret, about)
        )
        return values

    def _identify(self, purpose: str, roll: Roll[Any]) -> str:
        self.counts[purpose] = self.counts.get(purpose, 0) + 1
        return f"{self._moment}|{purpose}|{self.counts[purpose]}"

    def _faces(self, request: Request, salt: str, victim: Victim[Any]) -> Sequence[int]:
        return seeded_faces(self._seed, request.id + salt, request.roll.sides)

    def _answer(self, request: Request) -> Answer | None:
        answers = self._answers
        if not answers:
            return None
        answer = answers.get(request.id)
        if answer and answer.text:
            # A `fix` may have changed this roll's dice. Then it is asked for again.
            answer = answer if request.roll.still_fits(answer.text, answer.dice) else None
        answer = answer or answers.get(request.who.id) or answers.get(EVERYONE)
        if answer:
            self.answered.add(request.who.id)
        return answer

    def _waits(self, thrower: View[Any], request: Request) -> bool:
        if self._blind or thrower.options.dice == "all" or request.roll.needs_an_answer():
            return True
        has_player = thrower.who.manual or thrower.who.id in self._seated
        return has_player and request.roll.own and not (request.secret or thrower.senseless)


def _line_of(attacker: Combatant, victim: Victim[Any]) -> Line:
    """The attacker's own entry, which is opened just before the target's."""
    assert victim.lines
    return next(
        each for each in reversed(victim.lines) if each.owner and each.owner.id == attacker.id
    )
