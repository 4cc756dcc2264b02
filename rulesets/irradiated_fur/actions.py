"""Actions: free tests and defending, and the dice that an action loses."""

from typing import Literal, get_args

from rulesets.irradiated_fur.checks import Check, bonus_dice, bonus_on_a_check
from rulesets.irradiated_fur.stats import DEBILITATED, DEFENDING, HURTING, Character, Profile, Seen
from tracker.api import ANY_WORD, Action, PlainDice, Refusal, aside, cite, key, listing, suggestion

Skill = Literal["acrobatics", "melee", "martial-arts", "firefight", "sniping", "feral"]


def die_of(who: Seen, stat: str) -> int | None:
    die: int | None = getattr(who.stats, stat.replace("-", "_"))
    return die


def action_dice(who: Seen, dice: list[int | None], actions: int) -> tuple[tuple[int, ...], str]:
    """What is left of an action's dice, and why any are dropped. Ruling: the smallest go."""
    costs = {
        HURTING: int(HURTING in who.condition_names()),
        DEBILITATED: who.level(DEBILITATED),
        f"{actions} actions": actions - 1,
    }
    sides, lost = [die for die in dice if die], sum(costs.values())
    why = listing(name for name, cost in costs.items() if cost)
    if lost >= len(sides):
        raise Refusal(
            f"{who.who.name} has no dice left for that{aside(why, ': {} would take them all')}."
        )
    for die in sorted(sides)[:lost]:
        sides.remove(die)
    return tuple(sides), f"{lost} {'die' if lost == 1 else 'dice'} fewer, for {why}" if lost else ""


class MakeTest(Action):
    """Roll a stat's die with a skill's, or with Race when no skill is named.

    It passes on dn or more. Hurting, each level of debilitation and each action after the first
    cost a die.

    Rulings: the smallest dice are dropped. A plain Health check is no action, and loses none.
    """

    verb = "test"
    examples = ("test Mallow agility acrobatics dn=9", "test pcs intelligence")
    for_players = tuple(f"skill={each}" for each in get_args(Skill))

    stat: Literal["health", "strength", "agility", "intelligence", "charm", "race"] = key(
        "The stat", word=True
    )
    skill: str | None = key(
        "The skill, in place of Race: one of these, or of their skills=",
        None,
        word=ANY_WORD,
        offers=dict.fromkeys(get_args(Skill), ""),
    )
    dn: int | None = key("The total to reach", None, between=(1, 1000))
    actions: int = key("How many actions they take this turn", 1, between=(1, 100))
    bonus: PlainDice | None = bonus_dice()

    def apply(self, victim: Character) -> None:
        more, flat = bonus_on_a_check(victim, self.bonus)
        dice = [die_of(victim, self.stat), self._second_die(victim), *more]
        if (self.stat, self.skill, self.actions) == ("health", None, 1):
            sides, why = tuple(filter(None, dice)), ""
        else:
            sides, why = action_dice(victim, dice, self.actions)
        if why:
            victim.explain(why)
        label = " and ".join(
            each.replace("-", " ").title() for each in (self.stat, self.skill) if each
        )
        check = Check(label, sides, own=True, target=self.dn, bonus=flat, is_test=True)
        victim.roll_for(check, check.passes)

    def _second_die(self, victim: Character) -> int | None:
        skill = (self.skill or "race").lower()
        if skill in ("race", *get_args(Skill)):
            return die_of(victim, skill)
        if (die := victim.stats.further_skills().get(skill)) is None:
            everyone = (each.stats for each in victim.encounter.combatants)
            known = [k for s in everyone if isinstance(s, Profile) for k in s.further_skills()]
            if skill not in known:
                near = suggestion(skill, [*get_args(Skill), *known])
                raise Refusal(f"Nobody has the skill {cite(skill)}, as set with skills=. {near}")
            victim.say(f"has no {skill} skill")
        return die


class Defend(Action):
    """Until their next turn starts, the larger of Feral and Race joins their defence."""

    verb = "defend"
    examples = ("defend Mallow",)

    def apply(self, victim: Character) -> None:
        victim.gain_until(DEFENDING, "start")
