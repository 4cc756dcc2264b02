"""A log entry in the making, in its three tellings: in full, in brief, and for the players."""

from collections import Counter
from dataclasses import dataclass, field, fields, replace
from typing import Any

from tracker.core.clock import span
from tracker.core.text import aside
from tracker.rules.stats import Track
from tracker.state.encounter import Combatant, Condition

ATTACK = "Attack"
"""An attack's cause. It names no weapon or target, so that amending either keeps the dice."""


@dataclass(slots=True)
class Line:
    """All that one cause did to one combatant."""

    cause: str
    """It heads the entry, and is part of the id of each roll."""
    private: bool = False
    secret: str = ""
    """The identity of the secret hazard at work. The players are then told only of harm."""
    began_with_secrets: bool = False
    title: str = ""
    """Heads the entry in place of the cause, for the GM alone."""
    means: str = ""
    """The weapon, in an attacker's own entry."""
    owner: Combatant | None = None
    """Whose entry it is, if not the victim's."""
    attacker: Combatant | None = None
    targets: tuple[Combatant, ...] = ()
    parts: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    verdicts: list[bool | None] = field(default_factory=list)
    """For each roll, whether it passed."""
    changes: list[tuple[Track, int]] = field(default_factory=list)
    losses: list[tuple[Track, int]] = field(default_factory=list)
    """How far maxima were lowered for good."""
    gained: list[str] = field(default_factory=list)
    cleared: list[str] = field(default_factory=list)
    names_a_secret: bool = False
    """A condition that it cleared was a secret one."""
    eventful: bool = False
    harmful: bool = False
    opens_with_verdict: bool = False

    def add(self, part: str, *, result: str = "", told: str = "") -> None:
        self.parts.append(part)
        if result:
            self.results.append(result)
        if told:
            self.told.append(told)

    def add_roll(
        self, part: str, label: str, passed: bool | None, verdict: str, told: str, figures: str
    ) -> None:
        if figures:
            verdict = f"{label}{aside(verdict, ' {}')} ({figures})"
        elif verdict and (self.results or self.attacker):
            verdict = f"{label} {verdict}"
        elif verdict:
            self.opens_with_verdict = True
        self.add(part, result=verdict, told=told)
        self.verdicts.append(passed)
        self.eventful |= passed is False

    def add_change(self, part: str, track: Track, amount: int, kept: int) -> None:
        """`kept` is as much of the amount as the track had room for."""
        self.add(part, result=change_in_words(track, amount))
        self.harmful |= amount > 0 and track.harm
        self.told.append(part)
        self.changes.append((track, kept))
        self.eventful = True

    def add_loss(self, part: str, track: Track, amount: int) -> None:
        self.add(part, result=part)
        self.told.append(part)
        self.losses.append((track, amount))
        self.eventful = self.harmful = True

    def goes_on_with(self, other: "Line") -> bool:
        """Whether one entry can tell both, under the same heading and to the same readers."""
        return all(
            getattr(self, name) == getattr(other, name)
            for name in ("cause", "title", "secret", "private", "attacker")
        ) and all(each is None for each in other.verdicts)

    def joined(self, other: "Line") -> "Line":
        pairs = {f.name: (getattr(self, f.name), getattr(other, f.name)) for f in fields(self)}
        both: dict[str, Any] = {
            name: a + b for name, (a, b) in pairs.items() if isinstance(a, list)
        }
        flags = ("names_a_secret", "eventful", "harmful")
        both.update((name, any(pairs[name])) for name in flags)
        return replace(self, **both)

    @property
    def told_cause(self) -> str:
        """What someone out of sight does is just an attack, whatever it is called."""
        return ATTACK if self.attacker and self.attacker.hidden else self.cause

    @property
    def heading(self) -> str:
        return self.title or self.cause

    def in_full(self) -> str:
        return aside(self.heading, "{}: ") + "; ".join(self.parts)

    def in_brief(self) -> str:
        if not self.results or self.results == self.parts:
            return ""
        lead = aside(self.heading, "{} " if self.opens_with_verdict else "{}: ")
        return lead + ", ".join(self.results)


def change_in_words(track: Track, amount: int) -> str:
    if not track.harm:
        return f"{track.label} {amount:+}"
    if amount < 0:
        return f"{track.amount(-amount)} healed"
    return track.amount(amount) + " lost" * track.counts_down


def changes_in_words(lines: list[Line]) -> list[str]:
    """What these lines did to each track, all told."""
    totals: Counter[Track] = Counter()
    losses: Counter[Track] = Counter()
    for line in lines:
        for track, amount in line.changes:
            totals[track] += amount
        for track, amount in line.losses:
            losses[track] += amount
    changes = [change_in_words(track, amount) for track, amount in totals.items() if amount]
    return changes + [f"maximum {t.label} {n} lower {t.lowered}" for t, n in losses.items()]


def how_long(condition: Condition, whose: str) -> str:
    if condition.test:
        cap = aside(span(condition.left) if condition.left else "", ", or for {}")
        return f" until they pass {condition.test} {condition.dn}{cap}"
    if condition.until:
        turn = f"{whose}'s next turn" if whose else "their next turn"
        return f" until {turn} {'starts' if condition.until == 'start' else 'ends'}"
    return f" for {span(condition.left)}" if condition.left else ""
