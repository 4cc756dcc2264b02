"""Giving and clearing conditions: the GM's last word."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from tracker.commands import typo_hints
from tracker.commands.call import Call, Change
from tracker.commands.words import Word, quote
from tracker.core import limits
from tracker.core.clock import ROUND
from tracker.core.errors import Refusal, nearest
from tracker.core.text import cite
from tracker.core.values import DURATION_WORD, Duration
from tracker.play import phases
from tracker.play.places import zones
from tracker.play.table import Command, Table
from tracker.play.victim import Victim
from tracker.rules.gives import Gives
from tracker.rules.keys import key
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import DEAD
from tracker.rules.trials import dn_key, test_key
from tracker.state.encounter import Condition


class Cond(Change):
    """Give or clear any condition: the game's, one of your own, or dead.

    +NAME=2 gives it with a level. One with for= or until= lies over what is there, which is still
    there afterwards. A condition that the game has a hazard for starts and ends that hazard.

    gives= changes numbers for as long as it lasts: a stat, as in STAT+1 or STAT=VALUE, or the
    rolls, as in tests+1, attacks+1 and damage+1.
    """

    verb = "cond"
    title = "Condition"
    aliases = ("condition",)
    aimed = in_effects = True
    examples = (
        "cond Kael +prone -dead",
        'cond pcs +"in cover" for=2',
        "cond c1 +pinned until=start of=Kael",
    )

    give: tuple[str, ...] = key(
        "Conditions to give, joined by commas", (), word=r"\+.+", prefix="+"
    )
    clear: tuple[str, ...] = key(
        "Conditions to clear, joined by commas", (), word="-.+", prefix="-"
    )
    lasts: Duration | None = key("How long those given last: 2, 10m, 1h", None, name="for")
    until: Literal["start", "end", "pass"] | None = key(
        "They last until the next turn starts or ends, or until a Test is passed as one ends", None
    )
    whose: str = key("Whose turn that is, if not their own", "", name="of")
    test: str | None = test_key("The stat to test, for until=pass")
    dn: int | None = dn_key()
    held_by: str = key("They end when this combatant is down or can't act", "")
    gives: Gives = key("Changes that hold for as long as they do, parted by spaces", "")
    force: bool = key("The name is meant, though it is much like one of the game's", False)

    @classmethod
    def read_words(cls, words: Sequence[Word], ruleset: Ruleset) -> dict[str, Any]:
        for before, word in zip([None, *words], words, strict=False):
            if word.bare.startswith(("+", "-")) or word.pair() or word.bare.lower() == "force":
                continue
            name = quote(word.text[:60])
            if re.fullmatch(DURATION_WORD, word.bare.lower()):
                raise typo_hints.Stray(word, f"Did you mean for={name}?")
            hint = f"Type +{name} to give it, or -{name} to clear it."
            if before and len(before.text) > 1 and not before.pair():
                hint = (
                    typo_hints.quoting(before.cut(1), word, before.text[0]) + f" Or else +{name}."
                )
            raise typo_hints.Stray(word, hint)
        return super().read_words(words, ruleset)

    @classmethod
    def check_effect(cls, values: dict[str, Any], ruleset: Ruleset) -> None:
        cls.read(values, ruleset)._given(ruleset)

    def _given(self, ruleset: Ruleset) -> list[Condition]:
        if not (self.give or self.clear):
            raise Refusal("Say which condition: +NAME gives it, and -NAME clears it.")
        if not self.give and (terms := [k for k in self.written() if k != "clear"]):
            raise Refusal(f"{terms[0]}= needs a condition to give, as +NAME.")
        if self.lasts and self._turn_mark:
            raise Refusal("Give for= or until=, not both.")
        given = [self._condition(each, ruleset) for each in self.give]
        of_someone = {each.name for each in ruleset.conditions if each.is_of_someone}
        if self.whose and not (self._turn_mark or of_someone >= {each.name for each in given}):
            raise Refusal("of= needs until=start or until=end.")
        if self.test and self.until != "pass":
            raise Refusal("test= needs until=pass.")
        return given

    @property
    def _turn_mark(self) -> str:
        return "" if self.until in (None, "pass") else str(self.until)

    def _terms(self, call: Call) -> dict[str, Any]:
        """How they end, besides by time. Each way is a cause of its own, beside any that lasts."""
        source, terms = call.source, dict[str, Any](dn=self.dn or 0)
        if self.until == "pass":
            test, dn = self.test or (source and source.test), self.dn or (source and source.dn)
            if not (test and dn):
                raise Refusal("until=pass needs the Test to pass: test= and dn=.")
            terms |= {"test": test, "dn": dn, "source": f"until {test} {dn}"}
        if self.held_by:
            holder = call.one(self.held_by).id
            terms |= {"held_by": holder, "source": f"held by {holder}"}
        if source and source.sustained:
            cause = f"{source.user}'s {source.name}"
            terms |= {"held_by": source.user, "held_with": source.name, "source": cause}
        return terms | {"secret": source.secret if source else ""}

    def command(self, call: Call) -> Command:
        targets = call.targets()
        ruleset, encounter = call.ruleset, call.encounter
        of = call.one(self.whose) if self.whose else None
        given = self._given(ruleset)
        given = [
            c if c.name == DEAD and not c.left else c._replace(**self._terms(call)) for c in given
        ]
        cleared = [call.ruleset.condition_name(each) for each in self.clear]
        known = [*ruleset.condition_kinds, *ruleset.condition_hazards, *encounter.held_conditions()]
        known += [
            name for name in (*cleared, *(c.name for c in given)) if ruleset.condition_hazard(name)
        ]
        for name in cleared:
            if name not in known and (near := nearest(name, known, 0.8)):
                raise Refusal(f"Unknown condition {cite(name)}. Did you mean {near}?")

        # Any name is the GM's to give, but a slip would silently miss the rule of the real one.
        slips = {c.name: nearest(c.name, known, 0.8) for c in given if c.name not in known}

        unlevelled = (n for n, level in map(ruleset.condition_and_level, self.give) if not level)
        stacking = {*unlevelled} & {each.name for each in ruleset.conditions if each.stacks}

        def rule(victim: Victim[Any]) -> None:
            victim.turn_to("", private=bool(self.lasts or of) and not call.source)
            for name in cleared:
                _clear(victim, name)
            for condition in given:
                if self._turn_mark:
                    other = of if of and of.id != victim.who.id else None
                    left = ROUND * encounter.rounds_to_turn(other or victim.who)
                    condition = condition._replace(
                        left=left, until=self._turn_mark, of=other.id if other else ""
                    )
                if condition.name in stacking:
                    condition = condition._replace(level=victim.level(condition.name) + 1)
                elif of:
                    condition = condition._replace(
                        of=of.id, source=f"{condition.source} of {of.id}".strip()
                    )
                _give(victim, condition)

        def play(table: Table) -> None:
            for name, near in slips.items():
                if near and not call.source:
                    table.log(f"{cite(name)} is a new condition. Did you mean {near}?", "note")
            for who in targets:
                table.act(who.id, rule)
            zones.note_the_clear(table)

        return play

    def _condition(self, typed: str, ruleset: Ruleset) -> Condition:
        name, level = ruleset.condition_and_level(typed)
        known = [*ruleset.condition_kinds, *ruleset.condition_hazards]
        is_own = name in known or self.gives or self.force or not ruleset.refuses_slips
        if not is_own and (near := nearest(name, known, 0.8)):
            raise Refusal(
                f"Unknown condition {cite(name)}. Did you mean {near}? For a new one, add force."
            )
        others = [k for k in ("until", "held-by", "gives") if k in self.written()]
        if others and ruleset.condition_hazard(name):
            raise Refusal(f"{cite(name)} is a hazard, which takes for= but not {others[0]}=.")
        if level and not (level.isdecimal() and len(level) < 9 and 0 < int(level) <= limits.NUMBER):
            raise Refusal(f"A condition's level is a whole number from 1, not {cite(level)}.")
        return Condition(name, level=int(level or 1), left=self.lasts, gives=self.gives)


def _clear(victim: Victim[Any], name: str) -> None:
    kind = victim.ruleset.condition_hazard(name)
    if hazard := kind and victim.find(kind.kind):
        phases.end(victim, hazard)
        victim.turn_to("")
    elif victim.has(name):
        victim.lose(name)
    elif name in victim.condition_names():
        victim.say(f"stays {name}, which follows from their tracks")
    else:
        victim.say(f"has no condition {name} to clear")


def _give(victim: Victim[Any], condition: Condition) -> None:
    kind = victim.ruleset.condition_hazard(condition.name)
    if kind and victim.dead:
        victim.say("skipped, being dead")
    elif kind:
        # As with any condition, a short one doesn't cut a long one short.
        old, hazard = victim.find(kind.kind), kind.model_validate({}).changed(lasts=condition.left)
        outlasts = old and condition.left and (old.lasts or condition.left) >= condition.left
        typed = () if outlasts else (("for", hazard.written().get("for", "-")),)
        phases.expose(victim, hazard, typed)
        victim.turn_to("")
    else:
        if condition in victim.conditions:
            victim.say(f"already has the condition {condition.name}")
        victim.impose(condition)
