"""What the screen offers now: after the last step, for the selected rows, and about the turn."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tracker.commands.targets import as_target, as_targets
from tracker.commands.words import quote
from tracker.core.errors import Refusal, contained
from tracker.play.campaign.finishing import earned
from tracker.session.session import Session, Suggestion
from tracker.state.encounter import Combatant
from tracker.state.view import View

_INSTEAD = 2


class Offered(NamedTuple):
    label: str
    whom: list[Combatant]
    command: str

    @property
    def needs_a_form(self) -> bool:
        return self.label.endswith("…")


def offered(session: Session, selected: Sequence[Combatant]) -> list[Offered]:
    """Those that the next step will take away come first."""
    if session.waiting:
        return []
    after = [Offered(_label(each), [each.who], each.command) for each in session.offers()]
    return [
        *after,
        *_shares(session),
        *_by_the_game(session, selected),
        *_instead(session, selected),
    ]


def _label(offer: Suggestion) -> str:
    """An ability that needs a target opens the form that asks for one."""
    aimed = any(each.name == offer.label and each.needs_a_target for each in offer.who.abilities)
    return offer.label + "…" * aimed


def _shares(session: Session) -> list[Offered]:
    """Just after `finish`: equal parts of what the foes were worth, for the living pcs."""
    now, history = session.encounter, session.history
    if not (now.ruleset.worth and history.at):
        return []
    before = history.steps[history.at - 1].encounter
    pcs = [each for each in now.combatants if each.pc and not each.dead]
    if not pcs or now.campaign.fights != before.campaign.fights + 1:
        return []
    return [
        Offered(f"+{each} {what} each:", pcs, f"tally {quote(what)} +{each} of=pcs")
        for what, total in earned(before, [who.id for who in now.combatants])
        if (each := total // len(pcs))
    ]


def _by_the_game(session: Session, selected: Sequence[Combatant]) -> list[Offered]:
    """One offer stands for all the selected to whom it applies."""
    now, history = session.encounter, session.history
    if (offers := now.ruleset.offers) is None:
        return []
    alike: dict[tuple[str, str], list[Combatant]] = {}
    with suppress(Refusal), contained("The game's offers"):
        before = history.steps[max(0, history.at - 1)].encounter
        earlier = {each.id: each for each in before.combatants}
        for who in (each for each in selected if not each.dead):
            for offer in offers(View(now, who), View(before, earlier.get(who.id, who))):
                alike.setdefault(offer, []).append(who)
    return [
        Offered(label, whom, command.replace("NAME", as_targets(whom)))
        for (label, command), whom in alike.items()
    ]


def _instead(session: Session, selected: Sequence[Combatant]) -> list[Offered]:
    """The game has just chosen whose turn it is, and the table may want someone else."""
    encounter, order = session.encounter, session.history.now.order
    if not (order and order.memory.get("turn") and (chosen := encounter.find(encounter.turn))):
        return []
    others = [who for who in selected[:1] if who.id != chosen.id and not who.dead] or [
        who
        for who in encounter.combatants
        if who.pc and chosen.pc and who.id != chosen.id and not who.acted
        if not View(encounter, who).down
    ]
    return [
        Offered("Instead:", [who], f"go {as_target(who.name)} instead") for who in others[:_INSTEAD]
    ]
