"""What a phone says that its character does, checked against that character's own sheet."""

from functools import partial
from http import HTTPStatus
from typing import Literal

from pydantic import BaseModel, Field

from tracker.core.dice import dice
from tracker.core.errors import Refusal
from tracker.core.text import aside, fold, listing
from tracker.play.history import Deed
from tracker.reports import players
from tracker.reports.moves import Kind, Move
from tracker.state.encounter import Combatant, Encounter
from tracker.web.asks import Ask
from tracker.web.denied import Denied

DICE, SIDES = 30, 100
GO_NEXT = "Go next"


class Wish(BaseModel, strict=True):
    id: str
    action: str
    targets: list[str] = []
    modifiers: list[str] = Field([], alias="with")
    kind: Literal[Kind, "dice", "next"] | None = None
    roll: bool = False


def _unseen() -> Denied:
    return Denied(HTTPStatus.NOT_FOUND, "You have no such action, or can see no such target.")


def _faulty(message: str) -> Denied:
    return Denied(HTTPStatus.BAD_REQUEST, message)


def as_ask(wish: Wish, encounter: Encounter, you: Combatant, *, on_turn: bool) -> Ask:
    in_sight = {fold(each.name): each for each in players.in_sight(encounter)}
    if any(fold(each) not in in_sight for each in wish.targets):
        raise _unseen()
    if wish.kind in ("dice", "next"):
        if wish.targets or wish.modifiers:
            raise _faulty("That takes no target and no modifier.")
        return _dice(wish, you) if wish.kind == "dice" else _next_turn(encounter, you)
    named = (m for m in players.moves_of(encounter, you) if fold(m.name) == fold(wish.action))
    if (move := next((each for each in named if wish.kind in (None, each.kind)), None)) is None:
        raise _unseen()
    if not (on_turn or move.any_time):
        raise _faulty(f"{move.name} is for your own turn.")
    if not move.ready:
        raise _faulty(f"You can't use {move.name} just now.")
    targets = [in_sight[fold(each)] for each in wish.targets]
    modifiers = [each.strip().lower() for each in wish.modifiers]
    _check_targets(move, targets, you)
    if any(each not in move.modifiers for each in modifiers):
        raise _faulty(f"{move.name} doesn't take that modifier.")
    works = partial(players.may_combine, encounter, you, move, targets=len(targets))
    if not works(modifiers):
        if not modifiers and (ways := [each for each in move.modifiers if works([each])]):
            raise _faulty(f"{move.name} needs a modifier, such as {ways[0].replace('=', ' ')}.")
        used = aside(listing(each.replace("=", " ") for each in modifiers), " with {}")
        several = f" on {len(targets)} targets" if len(targets) > 1 else ""
        raise _faulty(f"{move.name} can't be used{used}{several}.")
    joint = " at {}" if move.kind == "weapon" else " on {}"
    label = move.name + aside(listing(each.name for each in targets), joint)
    label += aside(", ".join(modifiers).replace("=", " "))
    ids = tuple(each.id for each in targets) or (() if move.means else (you.id,))
    deed = Deed(move.verb.verb, you.id, ids, move.given(modifiers))
    return Ask(you.name, label, "any time" if move.any_time else "turn", deed, rolls=wish.roll)


def _check_targets(move: Move, targets: list[Combatant], you: Combatant) -> None:
    ids = {each.id for each in targets}
    if move.aimed != bool(targets):
        raise _faulty("Choose a target." if move.aimed else f"{move.name} takes no target.")
    if len(ids) < len(targets):
        raise _faulty("Choose each target once.")
    if move.kind == "weapon" and you.id in ids:
        raise _faulty("You can't attack yourself.")
    for who in (each for each in targets if each.dead and move.kind == "weapon"):
        raise _faulty(f"{who.name} is dead.")


def _dice(wish: Wish, you: Combatant) -> Ask:
    faulty = _faulty(f"Roll 1 to {DICE} dice of up to {SIDES} sides, such as 2d6+1.")
    try:
        thrown = dice(wish.action)
    except Refusal:
        raise faulty from None
    sides = [size for each in thrown.terms for size in each.sides]
    if not 0 < len(sides) <= DICE or max(sides) > SIDES:
        raise faulty
    if you.dead:
        raise _faulty(f"{you.name} is dead.")
    deed = Deed("dice", you.id, (you.id,), {"what": str(thrown)})
    return Ask(you.name, f"Roll {thrown}", "any time", deed, rolls=wish.roll)


def _next_turn(encounter: Encounter, you: Combatant) -> Ask:
    if not players.may_go_next(encounter, you):
        raise _faulty("You can't go next just now.")
    return Ask(you.name, GO_NEXT, "next", Deed("go", you.id, (you.id,), {}), str(encounter.round))
