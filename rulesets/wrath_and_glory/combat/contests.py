"""Grapples, Interaction Attacks, seizing the initiative, and parting a mob."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Self

from rulesets.wrath_and_glory.harm import remark_if_too_weak
from rulesets.wrath_and_glory.stats import (
    GLORY,
    MEMBERS,
    RESTRAINED,
    RUIN,
    SIZES,
    SKILLS,
    Character,
    Seen,
)
from rulesets.wrath_and_glory.testing import Terms, label_of, opposed, shifts_of
from tracker.api import ANY_WORD, Action, Move, Refusal, Source, key

Named = Callable[[str], Seen]
STRENGTH = "strength"


def by_key() -> Any:
    return key("Who does it, if it is not their turn", "")


def only(aimed: Sequence[Seen], verb: str) -> Seen:
    if len(aimed) > 1:
        raise Refusal(f"{verb} takes one combatant, not {len(aimed)}.")
    return aimed[0]


def _bulk(held: Seen, holder: Seen) -> Terms:
    larger = SIZES.index(held.stats.size) - SIZES.index(holder.stats.size)
    return (("for size", 2 * larger),) if larger > 0 else ()


class _Against(Move):
    by: str = by_key()

    def parties(self, aimed: Sequence[Seen], named: Named) -> tuple[Seen, Sequence[Seen]]:
        actor, target = named(self.by), only(aimed, self.verb)
        if actor.who.id == target.who.id:
            raise Refusal(
                f"{actor.who.name} is the one who does it. Say to whom: {self.verb} NAME."
            )
        return actor, aimed


class Grapple(_Against):
    """Opposed Strength, to leave the target restrained for as long as the grappler can act.

    The target has 2 more dice for each size that they are larger. The grappler wins a tie.
    """

    verb = "grapple"
    examples = ("grapple Cultist by=Kael",)

    def attempt(self, actor: Character, targets: Sequence[Seen]) -> int:
        remark_if_too_weak(actor)
        return opposed(actor, STRENGTH, targets[0])

    def affect(self, target: Character, actor: Seen, attempt: int) -> None:
        if opposed(target, STRENGTH, actor, _bulk(target, actor)) > attempt:
            target.say(f"beats {attempt}, and stays free")
        else:
            target.say(f"doesn't beat {attempt}")
            target.then(f"cond +{RESTRAINED} held-by=me", Source(self.heading(), actor.who.id))


class Escape(Move):
    """Break a grapple, by the same Test. Now whoever is held wins a tie."""

    verb = "escape"
    examples = ("escape Kael",)

    holder: str = key("From whom, if several hold them", "", name="from")

    def parties(self, aimed: Sequence[Seen], named: Named) -> tuple[Seen, Sequence[Seen]]:
        held = only(aimed, self.verb)
        ids = [c.held_by for c in held.conditions if c.name == RESTRAINED and not c.held_with]
        wanted = named(self.holder).who if self.holder else None
        for holder in filter(None, map(held.encounter.find, ids)):
            if wanted in (None, holder):
                return held, [Seen(held.encounter, holder)]
        raise Refusal(f"{held.who.name} isn't grappled{f' by {wanted.name}' if wanted else ''}.")

    def attempt(self, actor: Character, targets: Sequence[Seen]) -> int:
        return opposed(actor, STRENGTH, targets[0], _bulk(actor, targets[0]))

    def affect(self, target: Character, actor: Seen, attempt: int) -> bool | None:
        holds = opposed(target, STRENGTH, actor) > attempt
        target.say(f"beats {attempt}, and holds on" if holds else f"doesn't beat {attempt}")
        return None if holds else True

    def conclude(self, actor: Character, target: Seen, outcome: bool) -> None:
        hold = (RESTRAINED, target.who.id, "")
        actor.shed([c for c in actor.conditions if (c.name, c.held_by, c.held_with) == hold])


class Interact(_Against):
    """An Interaction Attack: a skill against the target's Resolve, or their rating in it if higher.

    The condition has level 1, and 1 more for each shift, until the attacker's next turn starts.
    """

    verb = "interact"
    title = "Interaction Attack"
    examples = ("interact Cultist intimidation hindered by=Kael",)

    skill: str = key("The skill to test", word=ANY_WORD, among=lambda game: tuple(SKILLS))
    gives: Literal["hindered", "vulnerable"] = key("What a pass leaves them", word=True)

    def attempt(self, actor: Character, targets: Sequence[Seen]) -> int | None:
        remark_if_too_weak(actor)
        stats = targets[0].stats
        pool, attribute = (
            getattr(stats, self.skill.replace("-", "_")),
            getattr(stats, SKILLS[self.skill]),
        )
        rating = (pool or 0) - (attribute or 0)
        which = f"rating in {label_of(self.skill)}" if rating > stats.resolve else "Resolve"
        actor.explain(f"against their {which}", private=True)
        return shifts_of(actor, self.skill, max(rating, stats.resolve), secret_dn=not targets[0].pc)

    def affect(self, target: Character, actor: Seen, attempt: int) -> None:
        effect = f"cond +{self.gives}={1 + attempt} until=start of=me"
        target.then(effect, Source(self.heading(), actor.who.id))


class Seize(Action):
    """The game's word for `go`."""

    verb = "seize"
    title = "Seize the Initiative"

    seize: bool = key("Their side pays 1 Glory or Ruin to act twice running", False)

    def prepared(self, targets: Sequence[Seen], named: Named) -> Self:
        (who,) = targets
        if self.seize and not who.can_pay(pool := GLORY if who.in_party else RUIN):
            raise Refusal(f"There is no {pool.capitalize()} for {who.who.name} to seize with.")
        return self

    def apply(self, victim: Character) -> None:
        if self.seize:
            victim.spend(GLORY if victim.in_party else RUIN)


class Split(Action):
    """Move some living members of a mob to a new one, which has its conditions and hazards."""

    verb = "split"
    title = "Split a mob"
    examples = ("split Cultists 4",)

    members: int = key("How many leave", word=r"\d+", between=(1, 100_000))

    def prepared(self, targets: Sequence[Seen], named: Named) -> Self:
        for mob in targets:
            if not mob.has_track(MEMBERS):
                raise Refusal(f"{mob.who.name} is not a mob.")
            if (alive := mob.left(MEMBERS)) <= self.members:
                raise Refusal(f"{mob.who.name} has {alive} alive, and at least 1 must stay.")
        return self

    def apply(self, victim: Character) -> None:
        name = victim.duplicate({"mob": self.members, "members": 0})
        victim.say(f"{self.members} leave as {name}")
        victim.then(f"set mob=-{self.members}", Source(self.heading()))
