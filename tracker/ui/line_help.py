"""What surrounds the command line: the preview, the hint and the offers."""

from collections.abc import Sequence

from tracker.commands.targets import as_targets
from tracker.core.text import listing
from tracker.session import completion
from tracker.session.offers import Offered, offered
from tracker.session.preview import Preview, preview
from tracker.session.session import Session
from tracker.state.encounter import Combatant
from tracker.ui.bindings import BY_ID, Keys
from tracker.ui.panels.buttons import Offer
from tracker.ui.panels.header import is_armed
from tracker.ui.panels.names import together
from tracker.ui.panels.selection import Selection
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import CommandLine

_SHORT_NAME = 7


class LineHelp:
    """It is worked out afresh for the line, the selection and the fight as they now stand."""

    def __init__(self, session: Session, selection: Selection, line: CommandLine) -> None:
        self._session, self._selection, self._line = session, selection, line
        self.typing = bool(line.value.strip()) and not line.handed_back
        self._offers = offered(session, selection.combatants)

    def preview(self, *, aiming: bool) -> Preview | None:
        """With `aiming`, the GM has just picked a row, and may be about to attack it."""
        if self.typing:
            command = completion.expand(self._line.value, self._session)
        elif aiming and (targets := self._targets()):
            command = _attack_on(targets)
        else:
            return None
        return preview(self._session, command, self._selection.given)

    def completion(self) -> completion.Completion:
        session = self._session
        if not self._line.value.strip() and self._offers:
            return completion.Completion(0, [each.command for each in self._offers])
        answering = bool(session.waiting)
        return completion.complete(self._line.value, session.encounter, answering=answering)

    def hint(self) -> str:
        line = self._line.value
        if not self.typing:
            return "or NAME 3" if len(self._session.waiting) > 1 else ""
        _, candidates, usage = self.completion()
        if candidates and not line.endswith(" ") and candidates != line.split()[-1:]:
            return f"Tab: {listing(candidates, 'or')}"
        return usage

    def placeholder(self) -> str:
        for first in self._session.waiting:
            return f"{first.who.name}: {first.roll.answers()}"
        return self._line.prompt

    def offers(self, keys: Keys) -> list[Offer]:
        if self._session.waiting:
            return [
                Offer("Tracker rolls", "enter", "⏎"),
                Offer("Roll the rest", "run('roll rest')"),
                Offer("Take back", "run('undo')", keys.short("undo")),
                Offer("Number pad", "pad"),
            ]
        offers, encounter = [*map(_as_offer, self._offers)], self._session.encounter
        if targets := self._targets():
            return [_as_offer(Offered("Attack", targets, _attack_on(targets))), *offers]
        if is_armed(encounter):
            offers.append(Offer("Attack…", BY_ID["attack"].action, keys.short("attack")))
        if encounter.campaign.in_use:
            id = "finish" if encounter.campaign.fight else "begin"
            offers.append(Offer(f"{BY_ID[id].description}…", BY_ID[id].action, keys.short(id)))
        return offers

    def _targets(self) -> list[Combatant]:
        """The selected rows, if whoever has the turn could attack them."""
        encounter = self._session.encounter
        attacker = encounter.find(encounter.turn)
        if self._session.waiting or not attacker or attacker.dead or not is_armed(encounter):
            return []
        alive = [each for each in self._selection.combatants if not each.dead]
        return [] if attacker in alive else alive


def _as_offer(offer: Offered) -> Offer:
    names = spans.cut(together(each.name for each in offer.whom), 14)
    if offer.needs_a_form:
        return Offer(f"{offer.label[:-1]} {names}…", f"dialog('offer', {offer.command!r})")
    short = names if len(names) <= _SHORT_NAME else spans.cut(_initialled(names), _SHORT_NAME)
    return Offer(f"{offer.label} {names}", f"run({offer.command!r})", "", _brief(offer), short)


def _initialled(name: str) -> str:
    """`Bro.Odo` and `Wrec.12`, which keep what tells them from their like."""
    first, _, last = name.rpartition(" ")
    return f"{first[: max(1, _SHORT_NAME - len(last) - 1)]}.{last}" if first else name


def _brief(offer: Offered) -> str:
    """What follows a label's colon. Else a long one gives way to its verb, and keeps its cost."""
    label, bracket, cost = offer.label.partition(" (")
    verb = offer.command.split()[0]
    word = verb.capitalize() if label.lower().startswith(verb) else label
    return (label.partition(": ")[2] or word) + bracket + cost


def _attack_on(targets: Sequence[Combatant]) -> str:
    return f"attack {as_targets(targets)}"
