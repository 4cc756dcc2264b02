"""Mending the past: the list of steps, and the way from it to a step and its forms."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tracker.commands import parser
from tracker.commands.targets import as_targets
from tracker.core.errors import Refusal
from tracker.play.history import History
from tracker.reports import describe
from tracker.state.log import Entry
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.forms.form import Form
from tracker.ui.dialogs.menus import Menus
from tracker.ui.dialogs.past.step import Draft, StepDialog, entries_of
from tracker.ui.dialogs.picker import Choice, Picker, matching
from tracker.ui.host import Host
from tracker.ui.widgets import spans


def _outcome(entries: Sequence[Entry]) -> str:
    """Turning points, then harm, then the rest."""
    worth = {"news": 0, "harm": 1, "quiet": 3}
    kept = sorted((e for e in entries if not e.folded), key=lambda e: worth.get(e.tone, 2))
    return " · ".join(str(each._replace(text=each.brief or each.text)) for each in kept[:6])


def _step_list(history: History, pick: Callable[[Draft], Awaitable[None]]) -> Picker:
    if not (steps := history.past()):
        raise Refusal("Nothing has been played yet, so there is no history.")
    choices = []
    for step, entries in zip(steps, entries_of(history, steps), strict=True):
        label, outcome = f"{step.number:>3} {spans.cut(step.command, 30)}", _outcome(entries)
        choose = partial(pick, Draft(step))
        choices.append(Choice(label, outcome, choose, outcome, section=f"Round {step.round}"))

    def find(query: str) -> list[Choice]:
        return sorted(matching(choices, query), key=lambda each: int(each.label.split()[0]))

    return Picker(
        "History", find, prompt="Choose a step to mend, or type to search", start=len(steps)
    )


class Mending:
    def __init__(self, main: Host, show: Callable[[Dialog], Awaitable[None]]) -> None:
        self._main, self._show = main, show

    async def open(self, place: int | None) -> None:
        """The list, or the step that made the entry at this place in the log."""
        history = self._main.runner.session.history
        if place is None:
            await self._show(_step_list(history, self._show_step))
        elif step := next((e for e in history.past() if e.first <= place < e.last), None):
            await self._show_step(Draft(step))
        else:
            raise Refusal("That line is from no step of the history, so it can't be mended.")

    async def _show_step(self, draft: Draft) -> None:
        await self._show(StepDialog(self._main, draft, self._by_form))

    async def _by_form(self, draft: Draft) -> None:
        """Forms give their command back to the step, in place of carrying it out."""

        async def use(line: str) -> None:
            await self._show_step(draft._replace(command=line))

        async def show(dialog: Dialog) -> None:
            if isinstance(dialog, Form):
                dialog.prefix, dialog.use = f"{draft.way} {draft.step.number} ", use
            await self._show(dialog)

        menus = Menus(self._main, use, show, for_the_past=True)
        with suppress(Refusal):
            if draft.way == "amend":
                await show(self._filled_in(draft, menus))
                return
        await menus.open("more")

    def _filled_in(self, draft: Draft, menus: Menus) -> Form:
        """The form of a step's own verb, holding what it was given."""
        call = parser.parse(draft.command or "", menus.encounter, draft.step.order.selected)
        given = {name: describe.typed(value).strip() for name, value in call.values.items()}
        blank = menus.blank(call.verb)
        blank = replace(blank, given=given, values={}, placeholders={}, without=())
        form = Form(self._main, f"Edit step {draft.step.number}", [blank])
        if call.aim and not call.aim.quoted:
            form.who.put(call.aim.text)
        elif parser.syntax(call.verb, call.ruleset).aimed:
            form.who.put(as_targets(call.targets()))
        return form
