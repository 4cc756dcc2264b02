"""What a player may do as their character: the part of `players.Sheet` that a phone taps.

Each is tried out on a copy of the character, with nobody else there. So neither what is offered
nor what is refused can depend on a foe.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from tracker.core.errors import Refusal, contained
from tracker.play.abilities import using
from tracker.rules import effects
from tracker.rules.abilities import Ability
from tracker.rules.attacks import Attack, Weapon
from tracker.rules.choices import OwnAction, Rescue
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.rules.stats import Options
from tracker.state import arms, counters
from tracker.state.encounter import Body, Combatant, Encounter
from tracker.state.view import View

Kind = Literal["weapon", "ability", "test", "own"]

_WHEN = {
    "start": "as the fight starts",
    "turn": "each turn",
    "between": "between turns",
    "hurt": "when hurt",
    "death": "at death",
}


class Move(NamedTuple):
    name: str
    kind: Kind
    verb: type[Verb]
    values: dict[str, Any]
    means: Weapon | Ability | None = None
    """For trying it out. This is the GM's, and no part of it is to be shown."""
    modifiers: tuple[str, ...] = ()
    ready: bool = True
    detail: str = ""
    uses: int | None = None

    @property
    def aimed(self) -> bool:
        return self.means.needs_a_target if isinstance(self.means, Ability) else bool(self.means)

    @property
    def any_time(self) -> bool:
        """Whether it can be done out of turn."""
        return bool(self.means.when) if isinstance(self.means, Ability) else self.kind == "test"

    def given(self, modifiers: Sequence[str]) -> dict[str, Any]:
        """Its values, with some of its modifiers."""
        pairs = (each.partition("=") for each in modifiers)
        return self.values | {name: value or True for name, _, value in pairs}


def moves(view: View[Any]) -> list[Move]:
    """The view holds only what shows."""
    rested = view.who._replace(body=Body.fresh(len(view.ruleset.tracks)), acted=False, wielded="")
    found = [_as_it_is(each, view) for each in _all(view.ruleset, view.options, rested)]
    with suppress(Refusal), contained("The game's offers"):
        found += _own_actions(view)
    return found


def _own_actions(view: View[Any]) -> Iterator[Move]:
    offers = view.ruleset.offers
    for each in offers(view, view) if offers and not view.dead else ():
        if isinstance(each, OwnAction) and not isinstance(each, Rescue):
            typed = effects.offered(each.line, view.ruleset)
            yield Move(each.label, "own", typed.verb, typed.values, ready=view.can_act)


def is_accepted(move: Move, view: View[Any], modifiers: Sequence[str], targets: int = 1) -> bool:
    """Whether the game takes these modifiers together, for this many targets."""
    who, ruleset = view.who, view.ruleset
    doubles = [who._replace(id=f"{who.id} {n}") for n in range(targets if move.aimed else 0)]
    alone = Encounter(ruleset, view.options, 0, combatants=(who, *doubles))
    actor, *others = (View[Any](alone, each) for each in alone.combatants)
    try:
        with contained("The action"):
            typed = move.verb.read(values := move.given(modifiers), ruleset)
            if isinstance(typed, Attack):
                typed.prepare(actor, move.means, others)
            elif isinstance(move.means, Ability):
                used = move.means.as_used(typed, actor, others)
                if used.cost != move.means.cost and not _may_afford(used, actor):
                    return False
    except Refusal:
        return False
    return len(values) == len(move.values) + len(modifiers)


def _may_afford(ability: Ability, user: View[Any]) -> bool:
    """For a cost that comes with how it is used, as far as their own counters show."""
    if not ability.price:
        return True
    points, name = ability.price
    if (kind := counters.find(name, user.encounter, user)) is None:
        return False
    return not (kind.personal and kind.public) or user.who.pool(kind) >= points


@lru_cache(maxsize=64)
def _all(ruleset: Ruleset, options: Options, who: Combatant) -> list[Move]:
    view: View[Any] = View(Encounter(ruleset, options, 0, combatants=(who,)), who)
    found = []
    if attack := ruleset.attack:
        weapons = arms.weapons_of(who, ruleset)
        found += [Move(w.name, "weapon", attack, {"weapon": w.name}, w) for w in weapons]
    found += [Move(a.name, "ability", ruleset.use, {"ability": a.name}, a) for a in who.abilities]
    found += [each for each in _tests(ruleset) if is_accepted(each, view, ())]
    return [
        move._replace(
            modifiers=tuple(m for m in _chips(move, ruleset) if is_accepted(move, view, [m]))
        )
        for move in found
    ]


def _tests(ruleset: Ruleset) -> Iterator[Move]:
    for verb in (each for each in ruleset.actions if each.declared()):
        for name, stat in verb.players_tests(ruleset).items():
            yield Move(name, "test", verb, {verb.declared()[0].name: stat})


def _chips(move: Move, ruleset: Ruleset) -> Sequence[str]:
    """An ability that makes no attack and no roll has no use for those of an attack."""
    chips, means = move.verb.for_players, move.means
    if chips is None:
        chips = tuple(k.name for k in move.verb.declared() if k.flag and k.name != "force")
    if ruleset.attack and isinstance(means, Ability) and not (means.attacks or means.rolls):
        of_attacks = {each.name for each in ruleset.attack.declared()}
        return [each for each in chips if each.partition("=")[0] not in of_attacks]
    return chips


def _as_it_is(move: Move, view: View[Any]) -> Move:
    if isinstance(move.means, Ability):
        return _ability(move, move.means, view)
    if move.means is None:
        return move._replace(ready=not view.dead)
    try:
        with contained("The weapon"):  # an effect could name a table or a secret hazard
            detail = move.means.changed(effect=None, on_pass=None).summary(view)
    except Refusal:
        detail = ""
    return move._replace(ready=view.can_act and is_accepted(move, view, ()), detail=detail)


def _ability(move: Move, ability: Ability, view: View[Any]) -> Move:
    """A cost that the players can't see is left for the GM to judge."""
    parts, uses = [], counters.left(ability, view.who)
    if uses is not None:
        parts.append(f"{uses} of {ability.uses or 1} left")
    kind = counters.find(ability.price[1], view.encounter, view) if ability.price else None
    if ability.price and kind and kind.public:
        parts.append(f"costs {ability.price[0]} {kind.label}")
    else:
        ability = ability.changed(cost=None)
    if ability.when:
        parts.append(("by itself " if ability.auto else "") + _WHEN.get(ability.when, ""))
    able = view.dead if ability.when == "death" else not view.dead
    able &= view.can_act or ability.when in ("hurt", "death")
    ready = able and not (ability.auto or using.obstacle(ability, view))
    ready = ready and any(is_accepted(move, view, each) for each in ((), *zip(move.modifiers)))
    return move._replace(ready=ready, detail=" · ".join(parts), uses=uses)
