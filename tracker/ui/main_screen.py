"""The screen that the GM plays on.

Its first frame is drawn from the fight alone. The parser, the previews and the dialogs are imported
after that, or when they are first needed.
"""

from collections.abc import Callable, Coroutine, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.timer import Timer

from tracker.state.log import Entry
from tracker.storage.fight import Fight
from tracker.ui.bindings import KEYS, Keys
from tracker.ui.odds_display import Forecaster, odds_table
from tracker.ui.panel_keys import PanelKeys
from tracker.ui.panels.body import Body
from tracker.ui.panels.buttons import Offer
from tracker.ui.panels.combatant_list import CombatantList
from tracker.ui.panels.detail import Detail
from tracker.ui.panels.header import Header
from tracker.ui.panels.legend import legend
from tracker.ui.panels.log_pane import LogPane
from tracker.ui.panels.status import Below, StatusLine
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import CommandLine
from tracker.ui.widgets.pane import Flow
from tracker.ui.widgets.spans import Span

if TYPE_CHECKING:
    from tracker.commands.call import Reply
    from tracker.session.preview import Preview
    from tracker.session.runner import Job, Runner
    from tracker.ui.actions import Actions
    from tracker.ui.line_help import LineHelp
    from tracker.ui.phones import Phones

_FIX = " (fix changes it)"
_TALL = 28
"""From this height, the preview has a line of its own."""


class MainScreen(PanelKeys):
    BINDINGS: ClassVar[list[BindingType]] = [*KEYS]
    AUTO_FOCUS = "#command"

    def __init__(self, fight: Fight, forecaster: Forecaster, keys: Keys) -> None:
        super().__init__()
        self._first_fight = fight
        self.forecaster, self.keys = forecaster, keys
        self.header = Header(self.action_dialog)
        self.warning = Flow("warning", least=0, most=2)
        self.rows = CombatantList(
            fight.encounter, forecaster, self._aim, self.action_run, self.action_dialog
        )
        self.detail = Detail(forecaster, partial(self.action_dialog, "details"))
        self.log_pane = LogPane(fight.history, partial(self.action_dialog, "step"))
        self.body = Body(self.rows, self.detail, self.log_pane)
        self.line = CommandLine(keys.spelled("help"))
        self.status = StatusLine(forecaster, keys, self._press)
        self._offers: Sequence[Offer] = ()
        self._pad = False
        self._preview: Preview | None = None
        self._preview_timer: Timer | None = None
        self.file_notices: Callable[[], list[spans.Line]] = list
        self._aiming = False
        self._awaited: set[str] = set()
        self._so_far: Sequence[Entry] = ()

    def compose(self) -> ComposeResult:
        fight = self._first_fight
        self._show_state(fight)  # before they are mounted, so that they are laid out once
        self._show_combatants()
        self._show_status()
        yield from (self.header, self.warning, self.body, self.line, self.status)

    @cached_property
    def runner(self) -> "Runner":
        from tracker.session.runner import Runner

        return Runner(self._first_fight, self)

    @cached_property
    def phones(self) -> "Phones":
        from tracker.ui.phones import Phones

        return Phones(self)

    @cached_property
    def actions(self) -> "Actions":
        from tracker.ui.actions import Actions

        return Actions(self)

    def _line_help(self) -> "LineHelp":
        from tracker.ui.line_help import LineHelp

        return LineHelp(self.runner.session, self.rows.selection, self.line)

    def on_resize(self) -> None:
        self.show_odds()

    def on_odds_ready(self) -> None:
        self.show_odds()

    def on_input_changed(self) -> None:
        if self._preview_timer:
            self._preview_timer.stop()
        self._preview_timer = self.set_timer(0.03, self._show_line)

    def on_screen_resume(self) -> None:
        self._show_status()

    # Drawing

    def show_fight(self, recent: Sequence[Entry] = (), asides: Sequence[Span] = ()) -> None:
        self._aiming = False
        self._show_state(self.runner.fight, recent, asides)
        self.finish_drawing()

    def _show_state(
        self, fight: Fight, recent: Sequence[Entry] = (), asides: Sequence[Span] = ()
    ) -> None:
        self.header.show(fight)
        self.rows.selection.show(fight.encounter)
        self.log_pane.show(fight.history, recent, asides)
        self._entries = fight.history.now.log

    def finish_drawing(self) -> None:
        """The parts that need the session."""
        if self.runner.busy:
            return
        session, sheet = self.runner.session, None
        if session.waiting:
            from tracker.ui.panels.roll_sheet import RollSheet

            pad = self.line if self._pad else None
            sheet = RollSheet(session.waiting, pad, self.action_run, self.action_enter)
        self.log_pane.show_rolls(sheet, session.so_far)
        self._awaited, self._so_far = {each.who.id for each in session.waiting}, session.so_far
        self.show_phones()
        self._show_line()

    def show_notices(self) -> bool:
        """Gives whether they take another number of lines, so that the rest must be fitted anew."""
        before, warning = self.warning.styles.height, self.runner.fight.warning
        warnings = [[Span(f"! {warning}", spans.ALARM)]] if warning else []
        self.warning.show(*warnings, *self.phones.notices(), *self.file_notices())
        return self.warning.styles.height != before

    def show_phones(self) -> None:
        self.show_notices()
        self.header.set_shared(self.phones.sharing)
        self.rows.connected = self.phones.connected
        self._show_combatants()

    def show_odds(self) -> None:
        self._show_combatants()
        self._show_status()

    def _aim(self) -> None:
        """The GM has changed the selection."""
        self._aiming = True
        self._show_combatants()
        self._show_line()

    def _show_combatants(self) -> None:
        width, height = self.app.size
        encounter = self.rows.encounter
        self.detail.show(encounter, encounter.find(self.rows.selected), self._entries)
        self.status.set_cramped(height < _TALL)
        around = 4 if height < _TALL else 5
        self.body.fit(width, height - around - len(self.warning.lay_out(width - 2, 0)))

    def _show_line(self) -> None:
        if self.runner.busy:
            return
        help = self._line_help()
        self._preview = help.preview(aiming=self._aiming)
        if self._preview:
            self.status.message = Span("")
        self.line.hint(help.hint())
        self.line.placeholder = help.placeholder()
        self._offers = [] if help.typing else help.offers(self.keys)
        if self.runner.fight.home and not (help.typing or self.runner.session.waiting):
            self._offers = [Offer("Back to the campaign", "dialog('back')"), *self._offers]
        self._show_status()

    def _show_status(self) -> None:
        encounter, in_dialog = self.rows.encounter, bool(self.app.screen_stack[1:])
        if self._preview is None and not in_dialog:
            self.forecaster.chances.drop()
        main = "turn" if encounter.turn else "next-round" if encounter.combatants else "add"
        below = Below(self._offers, legend(encounter), main)
        # A dialog has a preview of its own.
        self.status.present(None if in_dialog else self._preview, encounter, below)

    def say(self, text: str, style: str = spans.GOOD) -> None:
        self.status.message, self._preview, self._aiming = Span(text, style), None, False
        self._show_status()

    def close_dialogs(self) -> None:
        while self.app.screen is not self:
            self.app.pop_screen()

    # What the runner reports

    async def finished(self, job: "Job", reply: "Reply") -> None:
        self.forecaster.stand_aside()  # a big step has used up the pause that its key began
        self.status.progress(None)
        if not (job.typed or job.work or reply.request):
            self.line.drop_refused()
        said, asides = reply.messages, []
        if reply.odds:
            said, asides = (), odds_table(reply.odds, self.runner.fight.encounter.round)
        elif "steps" in reply.data:
            said = ()
        elif len(said) > 2:  # too many for the status line, as with a crowd's chances
            said, asides = (), [Span(each) for each in reply.messages]
        self.status.message = Span(" · ".join(said), spans.GOOD)
        answered = [e for e in reply.entries if e.who in self._awaited and e not in self._so_far]
        if answered:  # the results of the answers that finished the step
            last = next((each for each in reversed(answered) if not each.urgent), answered[-1])
            text = spans.cut(str(last), self.size.width - len(_FIX) - 2)
            self.status.message = Span(text + _FIX)
        self.show_fight(reply.entries, [*self.status.unread(), *asides])
        if reply.request:
            await self.actions.carry_out(reply.request)
        elif "steps" in reply.data:
            await self.actions.open_dialog("history")

    def refused(self, job: "Job", message: str) -> None:
        self.status.progress(None)
        self.status.refuse(job.line, message)
        if job.typed:
            self.line.hand_back(job.line)
        self._preview, self._aiming = None, False
        self._show_status()

    def working(self, done: float) -> None:
        self.forecaster.stand_aside()
        self.forecaster.chances.drop()
        self.status.progress(done)

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        self.run_worker(work)

    # Keys and buttons

    async def _press(self, action: str) -> None:
        await self.app.run_action(action, self)

    async def action_run(self, line: str, typed: bool = False) -> None:
        from tracker.session.runner import Job

        job = Job(line, self.rows.selection.given, typed)
        if self.runner.busy or not await self.actions.ask_follow_up(job):
            await self.runner.submit(job)

    async def action_offer(self, place: int) -> None:
        if not (self.runner.busy or self.line.value):
            self._show_line()  # for a key that comes hard behind the one that emptied the line
        if self.runner.busy or (action := self.status.offer(place)) is None:
            raise SkipAction
        await self._press(action)

    def action_pad(self) -> None:
        self._pad = not self._pad
        self.finish_drawing()

    async def action_enter(self) -> None:
        if not self.actions.is_enter_by_habit():
            await self.action_run(self.line.take(), typed=True)

    async def action_dialog(self, name: str, about: str | int = "") -> None:
        if not self.runner.busy:
            await self.actions.open_dialog(name, about)

    def action_complete(self) -> None:
        if not self.runner.busy:
            self.line.complete(self._line_help().completion())

    def action_escape(self) -> None:
        if self.runner.busy:
            self.runner.cancel()
            return
        if not self.line.value:
            self.rows.selection.clear_marks()
        self.line.put("")
        self.say("")
        self._show_combatants()
        self._show_line()
