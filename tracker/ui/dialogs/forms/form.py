"""A form for any verb. It shows the command that it makes, and what that would do."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, VerticalScroll
from textual.widget import AwaitMount, Widget

from tracker.commands import grammar, parser, targets, words
from tracker.core.errors import Refusal
from tracker.core.text import QUOTES
from tracker.rules.keys import Key
from tracker.session.preview import Preview, preview
from tracker.ui.dialogs.dialog import Dialog, Work
from tracker.ui.dialogs.forms import effect_parts, offers
from tracker.ui.dialogs.forms.fields import Blank, Control, Fields, Label
from tracker.ui.dialogs.forms.submitting import submit
from tracker.ui.host import Host
from tracker.ui.panels.status import preview_items
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.controls import Choices, TickBox
from tracker.ui.widgets.pane import Flow
from tracker.ui.widgets.spans import Line, Span

_WHO = "Names joined by commas, a pattern such as cult*, or a group"
_NAMES_OFFERED = 20


class Form(Dialog):
    DEFAULT_CSS = """
    Form {
        & #who {
            height: auto;
            grid-size: 3;
            grid-columns: 15 1fr 26;
            grid-rows: 1;
            grid-gutter: 0 1;
            & > Label { text-align: right; text-style: bold; width: 1fr; }
        }
        & #fields {
            height: auto;
            scrollbar-size-vertical: 1;
            & > TickBox { margin-left: 16; }
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,down", "step(1)", priority=True),
        Binding("shift+tab,up", "step(-1)", priority=True),
        Binding("ctrl+r", "other", priority=True),
        Binding("ctrl+e", "build_effect", priority=True),
    ]
    AUTO_FOCUS = ""

    def __init__(
        self,
        main: Host,
        title: str,
        blanks: Sequence[Blank],
        *,
        other: tuple[str, Work] | None = None,
        accept: str = "OK",
    ) -> None:
        """With several blanks, the GM picks one. `other` is a button that leads elsewhere."""
        super().__init__(title, accept)
        self.main = main
        self.encounter = main.rows.encounter
        self._blanks = {each.verb.verb: each for each in blanks}
        self._other = other
        kinds = {each.verb.verb: each.label or each.verb.heading() for each in blanks}
        self._kind = Choices(kinds, blanks[0].verb.verb) if len(blanks) > 1 else None
        self.who = TextField(targets.as_targets(main.rows.selection.combatants), _WHO)
        self._asks_who = (
            parser.syntax(blanks[0].verb, self.encounter.ruleset).aimed
            and "who" not in blanks[0].without
        )
        self._groups = Flow(most=1, joint=" ")
        self._summary, self._command = Flow(most=3), Flow(most=3, joint="  ")
        self._help, self._offers = Flow(most=2), Flow(least=0, most=6, joint=" ")
        self._scroll = VerticalScroll(*self._start(blanks[0]), id="fields", can_focus=False)
        self._preview: Preview | None = None
        self._mounting: AwaitMount | None = None
        self.is_an_effect = False
        """It makes one command of an effect, for whoever that will befall."""
        self.prefix = ""
        """What comes before the command, if it is meant for the past."""
        self.use: Callable[[str], Awaitable[None]] | None = None
        """What takes the command, if it is not to be carried out."""

    def _start(self, blank: Blank) -> list[Widget]:
        self._blank = blank
        self._syntax = parser.syntax(blank.verb, self.encounter.ruleset)
        self._keys = tuple(each for each in self._syntax.keys if each.name not in blank.without)
        in_sight = [k for k in self._keys if k.name in blank.given or k.name not in blank.folded]
        in_sight.sort(key=lambda each: each.name in offers.TIMING_KEYS)
        self._sections = [Fields(blank, in_sight, self.encounter.ruleset)]
        folded = len(self._keys) - len(in_sight)
        self._unfold = TickBox(f"show {folded} more fields") if folded else None
        return [self._sections[0], self._unfold] if self._unfold else [self._sections[0]]

    def above_fields(self) -> ComposeResult:
        if self._kind:
            yield self._kind
        yield self._summary
        if self._asks_who:
            yield self.who_row()

    def who_row(self) -> Widget:
        return Grid(Label("who", self.who), self.who, self._groups, id="who")

    def content(self) -> ComposeResult:
        yield from self.above_fields()
        yield from (self._scroll, self._help, self._offers, self._command)

    def extra_buttons(self) -> list[Line]:
        other = [self.button(self._other[0], "^R", "other")] if self._other else []
        if len(self._blanks) == 1 and any(each.effect for each in self.controls):
            other.append(self.button("Add an effect", "^E", "build_effect"))
        return other

    def on_mount(self) -> None:
        groups = ["all", "pcs", "npcs"]
        if self._syntax.kind == "hazard" or self._blank.verb.verb in ("ability", "disarm", "about"):
            groups.append(targets.SCENE)
        self._groups.show(*([Span(f" {g} ", spans.CHIP, partial(self.who.put, g))] for g in groups))
        self._focus(self.first_focus())
        self.update()

    def first_focus(self) -> Widget | None:
        return next((each for each in self.tab_order() if each is not self.who), None) or (
            self.who if self._asks_who else None
        )

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """The fields scroll in what room the rest leaves."""
        self._scroll.styles.max_height = max(3, self.room_for(self._scroll))

    async def on_choices_chosen(self) -> None:
        await self._follow_controls()
        self.update()

    async def on_checkbox_changed(self) -> None:
        await self.on_choices_chosen()

    def on_input_changed(self) -> None:
        self.update()

    def on_descendant_focus(self) -> None:
        self._explain()

    async def _follow_controls(self) -> None:
        """Show the fields of the chosen kind, and the folded ones if they are asked for."""
        if self._kind and (blank := self._blanks[self._kind.text]) is not self._blank:
            for old in list(self._scroll.children):
                old.display = False
                old.remove()
            self._mounting = self._scroll.mount(*self._start(blank))
        if self._unfold and self._unfold.value and len(self._sections) == 1:
            rest = [each for each in self._keys if each not in self._sections[0].controls]
            self._sections.append(Fields(self._blank, rest, self.encounter.ruleset))
            self._mounting = self._scroll.mount(self._sections[1])
        if self._unfold and len(self._sections) > 1:
            self._sections[1].display = self._unfold.value
        if self._mounting:  # also for a key that comes hard behind the one that changed the kind
            await self._mounting

    @property
    def controls(self) -> dict[Key, Control]:
        return {key: each for section in self._sections for key, each in section.controls.items()}

    def words(self) -> list[str]:
        values = {k: v for section in self._sections for k, v in section.changes().items()}
        if self._syntax.verbatim:
            return [str(each) for each in values.values()]
        return grammar.write(values, self._keys, self.encounter.ruleset)

    def whom(self) -> str:
        who = self.who.value.strip() if self._syntax.aimed and not self.is_an_effect else ""
        if " " in who and not set(who) & {",", *QUOTES}:
            return words.zone_word(who[1:]) if who.startswith("@") else words.quote(who)
        return who

    def _line(self) -> str:
        return " ".join(filter(None, [self._blank.verb.verb, self.whom(), *self.words()]))

    def update(self) -> None:
        if self.main.runner.busy:  # a thread has the session
            return
        line, session = self.prefix + self._line(), self.main.runner.session
        summary = [Span(self._blank.verb.paragraphs()[0], spans.MUTED)]
        self._summary.show(
            summary, *([[Span(tip, spans.CAUTION)]] if (tip := self._blank.tip) else [])
        )
        self._command.show(*self.shown(line))
        self._preview = self.foresee(line)
        if self._preview.refused and not (self.words() or session.waiting):
            self._preview = Preview([])  # nothing has been filled in, so nothing is wrong yet
        self._explain()
        self.show_odds()

    def shown(self, line: str) -> list[Line]:
        return [[Span(f"› {line}", f"bold {spans.ACCENT}")]]

    def foresee(self, line: str) -> Preview:
        if self.is_an_effect:
            return effect_parts.foresee(line, self.encounter.ruleset)
        return preview(self.main.runner.session, line, self.main.rows.selection.given)

    def show_odds(self) -> None:
        if self._preview:
            self.outcome.show(*preview_items(self._preview, self.encounter, self.main.forecaster))
            self.call_after_refresh(self._fit)

    def help_for(self, control: Widget | None) -> str:
        if control is self.who:
            return f"who: {_WHO}"
        if control is self._kind:
            return "← and → choose, and Tab goes to the next field"
        key = next((key for key, each in self.controls.items() if each is control), None)
        return f"{key.name}{' (required)' * key.required}: {key.help}" if key else ""

    def _explain(self) -> None:
        self._help.show([Span(self.help_for(self.focused), f"italic {spans.MUTED}")])
        self._offers.show(*self._offered())
        self.call_after_refresh(self._fit)

    def _offered(self) -> list[Line]:
        """Values for the focused field, or else for the first that the game has some for."""
        if self.focused is self.who:
            alive = [each for each in self.encounter.combatants if not each.dead]
            names = (targets.as_target(each.name) for each in alive[:_NAMES_OFFERED])
            zones = ((words.zone_word(each.name), "") for each in self.encounter.zones)
            return [*offers.chips(zones, self.who.put), *offers.for_a_list(self.who, names)]
        fields = {k: each for k, each in self.controls.items() if isinstance(each, TextField)}
        if effect := next((k for k, f in fields.items() if k.effect and f is self.focused), None):
            return [self.button(f"Add to {effect.name}…", "^E", "build_effect")]
        for key, field in fields.items():
            known = self._blank.offers.get(key.name) or key.choices(self.encounter.ruleset)
            if field is self.focused and (own := offers.for_key(key, field, known)):
                return own
        for key, field in fields.items():
            if values := offers.known_values(key, field, self._blank.offers.get(key.name, ())):
                return [[Span(f"{key.name}:", spans.MUTED)], *values]
        return []

    def _focus(self, control: Widget | None) -> None:
        self.set_focus(control)
        if isinstance(control, TextField):
            control.select_all()

    def tab_order(self) -> list[Widget]:
        first, *rest = self._sections
        order: list[Widget | None] = [self._kind, self.who if self._asks_who else None]
        order += [*first.controls.values(), self._unfold]
        if rest and self._unfold and self._unfold.value:
            order += rest[0].controls.values()
        return [each for each in order if each is not None]

    async def action_step(self, steps: int) -> None:
        await self._follow_controls()
        if controls := self.tab_order():
            at = next((n for n, each in enumerate(controls) if each is self.focused), 0)
            self._focus(controls[(at + steps) % len(controls)])

    async def action_build_effect(self) -> None:
        """For the focused field if it holds an effect, and else for the first that does."""
        fields = [f for k, f in self.controls.items() if k.effect and isinstance(f, TextField)]
        if fields:
            field = next((each for each in fields if each is self.focused), fields[0])
            timed = self._blank.verb.verb == "timer"
            await effect_parts.choose(self, self.main, field, Form, timed=timed)

    async def action_other(self) -> None:
        if self._other:
            await self.attempt(self._other[1])

    async def action_accept(self) -> None:
        await self._follow_controls()
        await self.attempt(self._submit)

    async def _submit(self) -> None:
        try:
            await (self.use or partial(submit, self, self.main))(self._line())
        except Refusal:
            self._preview = None
            if missing := self._sections[0].first_missing():
                self._focus(missing)
            raise
