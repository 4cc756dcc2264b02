"""What a rule sees: one combatant, with the means to roll for them and to change them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Protocol

from tracker.core import limits
from tracker.core.clock import LONGEST, ROUND
from tracker.play.actor import Actor
from tracker.play.telling.lines import how_long
from tracker.rules.stats import DEAD, Track
from tracker.rules.verbs.hazards import ASLEEP, DRAFT, Hazard
from tracker.state import tracks
from tracker.state.encounter import Condition, in_order
from tracker.state.view import S

PAUSED = {DRAFT: "waits for play to start", ASLEEP: "sleeps until its hours"}


class Rule(Protocol):
    def __call__(self, victim: Victim[Any], /) -> object: ...


class Victim(Actor[S]):
    """One combatant while a rule changes them. It is a scratch copy, until the step keeps it."""

    # Tracks

    def take(self, track: Track, amount: int) -> bool:
        """Add to a track, up to its maximum. True if the amount would have gone over."""
        if not amount or not self.has_track(track):
            return False
        if self.lines is None:
            return self._add(track, amount)
        before, most, over = self.taken(track), self.maximum(track), self._add(track, amount)
        after = self.taken(track)
        excess = f", past the maximum by {before + amount - after}" if over else ""
        if track.counts_down:
            excess = excess.replace("the maximum", "0")
        was, by = track.shown(before, most), -amount if track.counts_down else amount
        change = f"{track.label} {by:+} ({was} → {self.gauge(track)}){excess}"
        self.lines[-1].add_change(change, track, amount, after - before)
        return over

    def _add(self, track: Track, amount: int) -> bool:
        self._taken, over = tracks.added(
            self._taken, self._slots[track], amount, self.maximum(track)
        )
        return over

    def restore(self, track: Track, amount: int) -> None:
        self.take(track, -min(amount, self.taken(track)))

    def lower_maximum(self, track: Track, amount: int) -> None:
        before, slot = self.maximum(track) or 0, self._slots[track]
        if amount := min(amount, before):
            self._lost = tracks.replaced(self._lost, slot, self._lost[slot] + amount)
            taken = track.refitted(self.taken(track), before, before - amount)
            self._taken = tracks.replaced(self._taken, slot, taken)
            if self.lines is not None:
                text = f"maximum {track.label} {before} → {before - amount} {track.lowered}"
                self.lines[-1].add_loss(text, track, amount)

    def restore_maximum(self, track: Track) -> None:
        if self._lost[self._slots[track]]:
            self._lost = tracks.replaced(self._lost, self._slots[track], 0)
            self.log(f"maximum {track.label} back to {self.maximum(track)}", "fact")

    # Conditions

    def gain(
        self,
        name: str,
        *,
        seconds: int | None = None,
        level: int = 1,
        source: str = "",
        until_passed: tuple[str, int] | None = None,
    ) -> None:
        """Give a condition. If it is there already, the later end and higher level count."""
        if self.dead:
            return
        if name not in self.ruleset.condition_kinds and (
            kind := self.ruleset.condition_hazard(name)
        ):
            self._gain_hazard(kind, seconds)
            return
        if name == DEAD:
            seconds, source = None, ""
        secret = "" if name == DEAD else self._secret
        layers = [
            c for c in self._conditions if c.name == name and c.source == source and not c.until
        ]
        for old in layers[-1:]:
            seconds = old.left and seconds and max(old.left, seconds)
            level, secret = max(level, old.level), old.secret and secret
        # Past the limits, a file could hold the condition but not be read again.
        level, seconds = min(level, limits.NUMBER), seconds and min(seconds, LONGEST)
        new = layers[-1] if layers else Condition(name, source)
        if until_passed:
            new = new._replace(test=until_passed[0], dn=until_passed[1])
        self._put(new._replace(level=level, left=seconds, secret=secret), layers[-1:])

    def _gain_hazard(self, kind: type[Hazard], seconds: int | None) -> None:
        if (old := self.find(kind.kind)) is None:
            self.attach(kind.model_validate({}).changed(lasts=seconds))
        elif old.lasts:  # this moment's round has yet to come off it
            self.update(old, lasts=seconds and max(old.lasts, min(seconds + ROUND, LONGEST)))

    def deepen(self, name: str, levels: int) -> None:
        """Add to a lasting condition, or take off it. A timed one has no part in the sum."""
        if not self.dead:
            old = [each for each in self.conditions if each.cause == (name, "") and not each.left]
            level = min(levels + sum(each.level for each in old), limits.NUMBER)
            secret = self._secret if all(each.secret for each in old) else ""
            if level > 0:
                self._put(Condition(name, level=level, secret=secret), old)
            elif old:
                self.shed(old)

    def gain_for_a_round(self, name: str) -> None:
        """A round's condition. It outlasts the next turn of someone who has had this one."""
        self.gain(name, seconds=ROUND * (2 if self.who.acted else 1), source="round")

    def gain_until(self, name: str, until: str, *, level: int = 1) -> None:
        """Give a condition until the `start` or the `end` of their next turn."""
        if not self.dead:
            left = ROUND * self.encounter.rounds_to_turn(self.who)
            self.impose(Condition(name, "", level, left, until, secret=self._secret))

    def impose(self, new: Condition) -> None:
        """Give exactly this condition. A timed one lies over its like; any other replaces it."""
        alike = [each for each in self._conditions if each.cause == new.cause]
        if new.left:
            alike = [c for c in alike if (c.left, c.until, c.of) == (new.left, new.until, new.of)]
        self._put(new, alike)

    def _put(self, new: Condition, replaced: list[Condition]) -> None:
        if (gives := self.ruleset.with_its_own(new.name, new.gives)) != new.gives:
            new = new._replace(gives=gives)
        if replaced == [new]:
            return
        if self.is_immune_to(new.name):
            self.say(f"immune to {new.name}")
            return
        others = [each for each in self._conditions if each not in replaced]
        kind = self.ruleset.condition_kinds.get(new.name)
        if kind and kind.public:
            new = new._replace(secret="")
        if new.name == DEAD:
            gone = {each.name for each in self.ruleset.conditions if each.ends_on_death}
            others = [each for each in others if each.name not in gone]
            self._hazards = ()
        if self.lines is not None:
            line, of = self.lines[-1], self.encounter.find(new.of)
            level = f" {new.level}" if new.level > 1 else ""
            # A turning point gets an entry of its own, so it is no result of this one.
            announced = kind and kind.news and not self.has(new.name) and line.parts
            renewed = new.left and any(
                (c.cause, c.level) == (new.cause, new.level) for c in self.who.body.conditions
            )
            text = new.name + level + how_long(new, of.name if of else "")
            self.log(text, "private" if of else "fact", eventful=not (announced or renewed))
            if new.gives:
                self.explain(f"giving {new.gives}")
            line.eventful |= not renewed
            line.gained.append(new.name)
        self.become([*others, new])

    def is_immune_to(self, name: str) -> bool:
        if name in self.stats.immune:
            return not self.ruleset.hazard_words.get(name)
        kinds = self.ruleset.condition_kinds
        return any(name in kinds[c.name].wards_off for c in self._conditions if c.name in kinds)

    def become(self, conditions: Iterable[Condition]) -> None:
        """The one way in which conditions come and go, so that the game's hooks always run."""
        old, maxima = self._conditions, self._maxima
        before = {each.name for each in old}
        self._conditions = in_order(conditions)
        if self._follow_conditions():
            self._fit_harm(maxima)
        after = {each.name for each in self._conditions}
        if before != after and DEAD not in after:
            for kind in self.ruleset.hooked_conditions:
                if kind.on_gain and kind.name in after and kind.name not in before:
                    kind.on_gain(self)
                elif kind.on_lose and kind.name in before and kind.name not in after:
                    kind.on_lose(self)
        for kind in self.ruleset.hooked_conditions if DEAD not in after else ():
            if kind.on_level and self.level(kind.name) != max(
                (each.level for each in old if each.name == kind.name), default=0
            ):
                kind.on_level(self)

    def _fit_harm(self, maxima: Mapping[Track, int | None]) -> None:
        """After a change in what their conditions give, from these maxima."""
        for track, slot in self._slots.items():
            most = self.maximum(track) if track in self._maxima else 0
            if (
                track.counts_down
                and most is not None
                and maxima.get(track) != self._maxima.get(track)
            ):
                before = max(0, (maxima.get(track) or 0) - self._lost[slot])
                taken = track.refitted(self._taken[slot], before, most)
                self._taken = tracks.replaced(self._taken, slot, taken)
                self.log(f"{track.label} now {self.gauge(track)}", "words")
                if self.ruleset.after_edit:
                    self.ruleset.after_edit(self)
            elif most is not None and self._taken[slot] > most:
                self._taken = tracks.replaced(self._taken, slot, most)
                self.say(f"{track.label} cut to {self.gauge(track)}")

    def lose(self, name: str, *, source: str | None = None) -> None:
        """Clear a condition, from every source or from one."""
        if lost := [c for c in self._conditions if c.name == name and source in (None, c.source)]:
            self.shed(lost)

    def shed(self, lost: list[Condition]) -> None:
        """Clear exactly these, which have one name."""
        name, kept = lost[0].name, [each for each in self.conditions if each not in lost]
        text = "alive again" if name == DEAD else f"{name} ends"
        if any(each.name == name for each in kept):
            text = f"still {name}, from another cause"
        secret = any(each.secret for each in self.conditions if each.name == name)
        self.log(text, "private" if secret else "fact")
        if self.lines is not None:
            self.lines[-1].cleared.append(name)
            self.lines[-1].names_a_secret |= any(each.secret for each in lost)
        self.become(kept)

    def die(self) -> None:
        self.gain(DEAD)

    # Hazards

    def swap(self, old: Hazard, new: Hazard | None) -> None:
        """Replace or drop exactly this entry."""
        hazards, index = self._hazards, self._hazards.index(old)
        self._hazards = (*hazards[:index], *([new] if new else []), *hazards[index + 1 :])
        if new is None:
            self.note_tick(old)

    def note_tick(self, hazard: Hazard) -> None:
        """Remember if a hazard that stops has had this round's tick, in case it comes back."""
        if hazard.has_just_ticked and hazard.identity not in self.ticked:
            self.ticked = (*self.ticked, hazard.identity)

    def update(self, hazard: Hazard, **counts: Hashable) -> None:
        """Change the counts of a running hazard."""
        if current := self.find(hazard.identity):
            self.swap(current, current.changed(**counts))

    def drop(self, hazard: Hazard) -> None:
        """Take a running hazard off without a word: it has run its course."""
        if current := self.find(hazard.identity):
            self.swap(current, None)

    def attach(
        self, hazard: Hazard, *, once_a_round: bool = False, first_tick: bool = True
    ) -> None:
        """Start a hazard, unless it is running already. Its next tick is an interval away."""
        if self.dead or (hazard.ongoing and self.find(hazard.identity)):
            return
        if hazard.kept_off_by(self.stats.immune):
            self.say(f"immune to {hazard.name}")
            return
        if paused := self.why_paused(hazard):
            self.log(f"{hazard.name} {PAUSED.get(paused, 'is held off')}", "fact")
            hazard = hazard.changed(paused=paused)
        if paused == DRAFT and not hazard.ongoing:
            self.hazards = (*self.hazards, hazard.changed(starts_in=ROUND))
        if hazard.ongoing:
            if self._secret:
                hazard = hazard.changed(kept_secret=True)
            skip_last = hazard.ticks_on_attaching and hazard.lasts is not None and not paused
            hazard = hazard.changed(next_tick=hazard.interval(), skip_last=skip_last)
            self.hazards = (*self.hazards, hazard)
        if paused and (paused != ASLEEP or hazard.ticks_on_attaching):
            return
        if hazard.ongoing:
            if hazard.news and not paused:
                self.log(hazard.news, "fact")
            if hazard.ticks_on_attaching and not first_tick:
                return
            if once_a_round and hazard.ticks_on_attaching and hazard.identity in self.ticked:
                self.say("has had its tick for this round", private=True)
                return
        hazard.begin(self)
