"""The Attack form: a letter picks the target, and Enter uses the usual weapon or ability."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from tracker.commands import targets
from tracker.commands.targets import as_target, as_targets
from tracker.commands.words import quote
from tracker.core.errors import Refusal, contained
from tracker.reports import describe
from tracker.rules.params import Verb
from tracker.state import arms
from tracker.state.encounter import Combatant
from tracker.state.view import View
from tracker.ui.dialogs.dialog import Work
from tracker.ui.dialogs.forms import offers
from tracker.ui.dialogs.forms.fields import Blank
from tracker.ui.dialogs.forms.form import Form
from tracker.ui.host import Host
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.controls import Choices
from tracker.ui.widgets.pane import Flow
from tracker.ui.widgets.spans import Span


class _Targets(Flow, can_focus=True):
    """Each possible target under a letter. They are written into the form's `who` field."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(each, f"pick({n})") for n, each in enumerate(ascii_lowercase)),
        *(Binding(each.upper(), f"add({n})") for n, each in enumerate(ascii_lowercase)),
        *(Binding(str(n + 1), f"screen.means({n})") for n in range(9)),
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


def _blank(verb: type[Verb], named: str) -> Blank:
    folded = tuple(each.name for each in verb.declared() if not each.flag)
    return Blank(verb, without=("by", named), folded=folded)


class AttackForm(Form):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+a", "usual_ability", priority=True)]

    def __init__(self, main: Host, attacker: Combatant, change: Work, ability: str | bool) -> None:
        """`change` lets the GM choose another attacker. `ability` is one to start with, or any."""
        encounter = main.rows.encounter
        ruleset, view = encounter.ruleset, View[Any](encounter, attacker)
        self._attacker = attacker
        self._weapons = {w.name: w for w in arms.weapons_of(attacker, ruleset) if ruleset.attack}
        self._abilities = {a.name: a for a in (*attacker.abilities, *encounter.abilities)}
        labels = {name: f"{name}: {each.summary(view)}" for name, each in self._weapons.items()}
        for each in self._abilities.values():
            holder = attacker if each in attacker.abilities else encounter
            labels.setdefault(each.name, f"{describe.ability(each, holder)}: {each.summary()}")
        if not labels:
            raise Refusal(f"{attacker.name} has no weapon or ability. Give them one: arm, ability.")
        self._means = list(labels)
        if len(labels) > 1:
            labels = {k: f"{n} {spans.cut(v, 68)}" for n, (k, v) in enumerate(labels.items(), 1)}
        unarmed = not (attacker.weapons if attacker.abilities else self._weapons)
        if self._abilities and (ability or unarmed):
            first = str(ability) if ability in labels else self._usual_ability()
        else:
            first = arms.usual_weapon(attacker, ruleset).name
        using = _blank(ruleset.use, "ability")
        attacking = _blank(ruleset.attack, "weapon") if ruleset.attack else using
        blanks = {name: attacking if name in self._weapons else using for name in labels}
        title = f"{attacker.name} {'acts' if self._abilities else 'attacks'}"
        accept = "Go" if self._abilities else "Attack"
        super().__init__(main, title, [blanks[first]], other=("Attacker", change), accept=accept)
        self._blanks = blanks
        self._kind = self._chooser = Choices(labels, first)
        others = [each for each in encounter.combatants if each.id != attacker.id and not each.dead]
        others.sort(key=lambda each: (each.side == attacker.side, View(encounter, each).down))
        selected = main.rows.selection.ids
        chosen = [each for each in others if each.id in selected] or others[:1]
        self.who.put(as_targets(chosen))
        self._targets = _Targets([*others, attacker] if self._abilities else others, self.who)
        self._sample_target = (*chosen, attacker)[0]

    def _usual_ability(self) -> str:
        last = self._attacker.last_used
        return last if last in self._abilities else next(iter(self._abilities))

    def action_usual_ability(self) -> None:
        if self._abilities:
            self._chooser.choose(self._usual_ability())

    def action_means(self, place: int) -> None:
        for name in self._means[place : place + 1]:
            self._chooser.choose(name)

    def above_fields(self) -> ComposeResult:
        yield from (self._targets, self.who_row(), self._chooser)

    def tab_order(self) -> list[Widget]:
        """The weapon is one Tab away, and `who` is one back."""
        self._fit_modifiers()
        shown = (each for each in super().tab_order() if each is not self.who and each.display)
        return [self._targets, *shown, self.who]

    def _fit_modifiers(self) -> None:
        """Show only the boxes that the game would accept with the chosen weapon."""
        if (name := self._chooser.text) in self._weapons:
            flags = {key.name: each for key, each in self.controls.items() if key.flag}
            judged = self._accepts(name, {})
            for flag, box in flags.items():
                box.display = not judged or self._accepts(name, {flag: True})

    def _accepts(self, weapon: str, values: dict[str, bool]) -> bool:
        encounter, verb = self.encounter, self.encounter.ruleset.attack
        attacker, target = View[Any](encounter, self._attacker), self._sample_target
        assert verb
        try:
            with contained("The attack"):
                typed = verb.read(values, encounter.ruleset)
                typed.prepare(attacker, self._weapons[weapon], [View(encounter, target)])
        except Refusal:
            return False
        return True

    def help_for(self, control: Widget | None) -> str:
        if control is not self._targets:
            return super().help_for(control)
        choice = "A digit picks the weapon" + (
            ", and ^A their usual ability" * bool(self._abilities)
        )
        return f"A letter picks the target, and a capital adds one. {choice}"

    def whom(self) -> str:
        ability = self._abilities.get(name := self._chooser.text)
        aimless = ability and name not in self._weapons and not ability.needs_a_target
        return "" if aimless else super().whom()

    def words(self) -> list[str]:
        self._fit_modifiers()
        name, attacker, ruleset = self._chooser.text, self._attacker, self.encounter.ruleset
        usual = name in self._weapons and name == arms.usual_weapon(attacker, ruleset).name
        # A name that could be taken for a modifier, or for a target, goes under its key.
        key = "weapon" if name in self._weapons else "ability"
        plain = not targets.fits_someone(name, self.encounter.combatants) and name.istitle()
        named = [] if usual else [quote(name) if plain else f"{key}={quote(name)}"]
        by = [] if attacker.id == self.encounter.turn else [f"by={as_target(attacker.name)}"]
        return [*named, *super().words(), *by]

    def update(self) -> None:
        self._targets.draw()
        super().update()
