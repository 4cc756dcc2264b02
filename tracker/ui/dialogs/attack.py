"""The Attack form: a letter picks the target, and Enter attacks with the usual weapon."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from tracker.commands.targets import as_target
from tracker.core.errors import Refusal, contained
from tracker.play import strikes
from tracker.rules.attacks import Attack
from tracker.state.encounter import Combatant
from tracker.state.view import View
from tracker.ui.dialogs import offers
from tracker.ui.dialogs.dialog import Work
from tracker.ui.dialogs.fields import Blank
from tracker.ui.dialogs.form import Form
from tracker.ui.host import Host
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.pane import Flow
from tracker.ui.widgets.spans import Span


class _Targets(Flow, can_focus=True):
    """Each possible target under a letter. They are written into the form's `who` field."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(each, f"pick({n})") for n, each in enumerate(ascii_lowercase)),
        *(Binding(each.upper(), f"add({n})") for n, each in enumerate(ascii_lowercase)),
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
    ]

    def __init__(self, everyone: Sequence[Combatant], who: TextField) -> None:
        super().__init__(most=4, joint=" ")
        self._names = [each.name for each in everyone[: len(ascii_lowercase)]]
        self._who = who

    def _is_chosen(self, name: str) -> bool:
        return f",{as_target(name)}," in f",{self._who.value},"

    def draw(self) -> None:
        chips = []
        for place, (letter, name) in enumerate(zip(ascii_lowercase, self._names, strict=False)):
            chip = [Span(f" {letter}", f"bold {spans.ACCENT}"), Span(f" {spans.cut(name, 18)} ")]
            if self._is_chosen(name):
                chip = [Span(chip[0].text + chip[1].text, spans.MAIN_BUTTON)]
            chips.append(spans.restyled(chip, spans.CHIP, partial(self.action_pick, place)))
        self.show(*chips)

    def _with(self, place: int, use: Callable[[str], None]) -> None:
        if place < len(self._names):
            use(as_target(self._names[place]))

    def action_pick(self, place: int) -> None:
        self._with(place, self._who.put)

    def action_add(self, place: int) -> None:
        self._with(place, partial(offers.toggle, self._who))

    def action_turn(self, steps: int) -> None:
        at = next((n for n, each in enumerate(self._names) if self._is_chosen(each)), -1)
        self.action_pick((at + steps) % max(1, len(self._names)))


class AttackForm(Form):
    def __init__(self, main: Host, verb: type[Attack], attacker: Combatant, change: Work) -> None:
        """`change` lets the GM choose another attacker."""
        encounter = main.rows.encounter
        view: View[Any] = View(encounter, attacker)
        weapons = strikes.weapons_of(attacker, encounter.ruleset)
        blank = Blank(
            verb,
            values={"weapon": strikes.usual_weapon(attacker, encounter.ruleset).name},
            without=("by",),
            folded=tuple(k.name for k in verb.declared() if not k.flag and k.name != "weapon"),
            choices={"weapon": {w.name: f"{w.name}: {w.summary(view)}" for w in weapons}},
        )
        super().__init__(
            main, f"{attacker.name} attacks", [blank], other=("Attacker", change), accept="Attack"
        )
        self._attacker, self._verb = attacker, verb
        self._weapons = {each.name: each for each in weapons}
        others = [each for each in encounter.combatants if each.id != attacker.id and not each.dead]
        others.sort(key=lambda each: (each.pc == attacker.pc, View(encounter, each).down))
        selected = main.rows.selection.ids
        chosen = [each for each in others if each.id in selected] or others[:1]
        self.who.put(",".join(as_target(each.name) for each in chosen))
        self._targets = _Targets(others, self.who)
        self._sample_target = (*chosen, attacker)[0]

    def above_fields(self) -> ComposeResult:
        yield from (self._targets, self.who_row())

    def tab_order(self) -> list[Widget]:
        """The weapon is one Tab away, and `who` is one back."""
        self._fit_modifiers()
        shown = (each for each in super().tab_order() if each is not self.who and each.display)
        return [self._targets, *shown, self.who]

    def _fit_modifiers(self) -> None:
        """Show only the boxes that the game would accept with the chosen weapon."""
        name = next(each.text for key, each in self.controls.items() if key.name == "weapon")
        flags = {key.name: each for key, each in self.controls.items() if key.flag}
        judged = self._accepts(name, {})
        for flag, box in flags.items():
            box.display = not judged or self._accepts(name, {flag: True})

    def _accepts(self, weapon: str, values: dict[str, bool]) -> bool:
        encounter = self.encounter
        attacker, target = View[Any](encounter, self._attacker), self._sample_target
        try:
            with contained("The attack"):
                typed = self._verb.read(values, encounter.ruleset)
                typed.prepare(attacker, self._weapons[weapon], [View(encounter, target)])
        except Refusal:
            return False
        return True

    def help_for(self, control: Widget | None) -> str:
        if control is self._targets:
            return "A letter picks the target, and a capital adds one. Tab goes on to the weapon"
        return super().help_for(control)

    def words(self) -> list[str]:
        self._fit_modifiers()
        if self._attacker.id == self.encounter.turn:
            return super().words()
        return [*super().words(), f"by={as_target(self._attacker.name)}"]

    def update(self) -> None:
        self._targets.draw()
        super().update()
