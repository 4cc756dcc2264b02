"""Rewriting the past: orders are played again on a new state, and keep their dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.core.text import cite
from tracker.play.history import Order, Past, Step
from tracker.play.rewrite.differences import differences
from tracker.play.rewrite.kept_dice import KeptDice, ReplayDice, parts_of
from tracker.play.step import Outcome, step
from tracker.play.table import Command
from tracker.state.encounter import Encounter
from tracker.state.log import Entry

Build = Callable[[Order, Encounter], Command]

_EDITED_SHOWN = 3


def run(
    order: Order, encounter: Encounter, build: Build, progress: Progress, *, recall: bool = False
) -> tuple[KeptDice, Outcome]:
    """Play one ordinary order, and keep nothing."""
    dice = KeptDice(
        order.kept, recall=recall, answers=order.answers, choices=order.choices, seated=order.seated
    )
    return dice, step(encounter, order.command or build(order, encounter), dice, progress)


def freshened(steps: Sequence[Past], build: Build, progress: Progress) -> list[Order]:
    """A stored order, or those of one rewrite, with their dice under the ids of today's rules."""
    orders, base = [each.order for each in steps], steps[0].base
    if steps[0].place is None:
        dice, _ = run(orders[0], base.encounter, build, progress, recall=True)
        return [replace(orders[0], kept=dice.kept(), answers=dice.given(), fresh=True)]
    whole = Order("", None, base.number, replays=tuple(orders))
    try:
        done = replay(whole, base.encounter, build, progress, recall=True).orders
    except Refusal:  # a new past names the step, and `force` drops it
        done = []
    return [replace(each, fresh=True) for each in (*done, *orders[len(done) :])]


def portable(past: Past) -> Order:
    """A step's order, in the form that can be played on another state."""
    order = past.order
    if past.place is not None:
        return replace(order, number=past.number)
    if not order.round:
        raise Refusal(
            f"Step {past.number}, {cite(past.command)}, was played by release 1, which kept too "
            "little to rewrite it. undo still takes it back."
        )
    ids = {each.id for each in order.kept}
    answers = tuple(each for each in order.answers if each.roll in ids)
    return replace(order, answers=answers, number=past.number, command=None)


class Replayed(NamedTuple):
    encounter: Encounter
    entries: list[Entry]
    """While a roll waits, only what has come of the answers to that step."""
    orders: list[Order]
    dice: list[ReplayDice]
    """Of each order. The last one's may hold rolls that wait."""
    dropped: list[str]
    """Why each step that `force` dropped was refused."""
    unknown: set[str]
    """With decoy dice: the ids of those whose state rests on them."""
    edited: list[Entry]
    """What the step that was put in, or changed, now logs."""


def replay(
    rewrite: Order,
    encounter: Encounter,
    build: Build,
    progress: Progress,
    *,
    decoy: bool = False,
    recall: bool = False,
) -> Replayed:
    """Play the orders of a rewrite, until they are done or a roll has to wait."""
    orders = rewrite.replays or ()
    in_use = {each.id for order in orders for each in order.kept}
    done = Replayed(encounter, [], [], [], [], set(), [])
    for place, order in enumerate(orders):
        progress(place / len(orders))
        answers = {each.roll: each for each in (*order.answers, *rewrite.answers)}
        dice = ReplayDice(
            order.kept,
            in_use,
            decoy=decoy,
            recall=recall,
            answers=answers.values(),
            choices=order.choices,
            seated=order.seated,
        )
        try:
            command = build(order, encounter)
            outcome = step(encounter, command, dice, _share(progress, place, len(orders)))
        except Refusal as refusal:
            if not order.number:
                raise
            why = f"Step {order.number}, {cite(order.first_line)}, would be refused: {refusal}"
            if not (rewrite.force or decoy):
                raise Refusal(f"{why} Add force after the step's number to drop it.") from None
            done.dropped.append(why)
            continue
        done.dice.append(dice)
        if dice.waiting:
            return done._replace(entries=outcome.entries)
        kept = dice.kept()
        ids = {each.id for each in kept}
        done.orders.append(
            replace(
                order,
                round=encounter.round,
                answers=tuple(each for each in dice.given() if each.roll in ids),
                kept=kept,
                fresh=True,
                number=0,
                entries=len(outcome.entries),
            )
        )
        done.entries.extend(outcome.entries)
        if not order.number:
            done.edited.extend(outcome.entries)
        done.unknown.update(dice.decoyed)
        if done.unknown:
            done.unknown.update(_touched_by(done.unknown, outcome))
        encounter = outcome.encounter
    used = [request.id for dice in done.dice for request in dice.made]
    return done._replace(encounter=_past_the_dice_used(encounter, used))


def _share(progress: Progress, place: int, steps: int) -> Progress:
    return lambda part: progress((place + min(part, 1)) / steps)


def _touched_by(unknown: set[str], outcome: Outcome) -> set[str]:
    """Those who had a part in a command, such as an attack, with someone whose state is unknown."""
    involved = {each.who for each in outcome.entries if each.who}
    attack = any(each.attacker or each.targets for each in outcome.entries)
    return involved if attack and involved & unknown else set()


def _past_the_dice_used(encounter: Encounter, used: list[str]) -> Encounter:
    """See to it that no roll to come has the id, and so the dice, of one that was kept."""
    parts = [parts_of(id) for id in used]
    moments = {moment for moment, _, _ in parts}
    clock = encounter.seconds + encounter.dice_lead
    latest = max((int(each.split()[0]) for each in moments), default=clock)
    if latest > clock:
        encounter = replace(encounter, dice_lead=latest - encounter.seconds, rolled={})
    rolled, now = dict(encounter.rolled), str(max(latest, clock))
    for _, purpose, count in (each for each in parts if each[0] == now):
        rolled[purpose] = max(count, rolled.get(purpose, 0))
    return replace(encounter, rolled=rolled)


def what_differs(old: Encounter, done: Replayed) -> list[str]:
    return differences(old, done.encounter, done.unknown) or ["Nothing is different now"]


def closing_entries(rewrite: Order, old: Step, done: Replayed) -> Sequence[Entry]:
    """What the log ends with, after the new past."""
    now = done.encounter
    texts = [f"The past is mended by {cite(rewrite.first_line)}"]
    # The step itself may be far up the log, and its new dice are what the table is waiting for.
    seen = {each.text for each in old.log} if done.edited else set()
    news = [f"In that step: {each}" for each in done.edited if each.brief and each.text not in seen]
    texts += news[:_EDITED_SHOWN] + [f"Dropped. {each}" for each in done.dropped]
    texts += what_differs(old.encounter, done)
    return [Entry(now.round, now.seconds, each, "note") for each in texts]
