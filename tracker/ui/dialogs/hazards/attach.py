"""The Hazard form, which can also set the timer that makes a hazard worse."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Grid
from textual.widget import Widget

from tracker.commands.targets import as_targets
from tracker.commands.words import quote
from tracker.core.errors import Refusal
from tracker.core.text import aside
from tracker.rules.verbs.hazards import TIMING, Hazard
from tracker.rules.verbs.shelter import Shelter
from tracker.session.preview import Part, Preview, preview
from tracker.ui.dialogs.dialog import Work
from tracker.ui.dialogs.forms import offers
from tracker.ui.dialogs.forms.fields import Blank, Label
from tracker.ui.dialogs.forms.form import Form
from tracker.ui.host import Host
from tracker.ui.widgets import spans
from tracker.ui.widgets.command_line import TextField
from tracker.ui.widgets.spans import Line, Span

_PACES = {
    "1": "round",
    "2": "rounds",
    "3": "rounds",
    "1d3": "rounds",
    "10m": "",
    "1h": "",
    "1d": "",
}


class HazardForm(Form):
    DEFAULT_CSS = """
    HazardForm #worse {
        height: 1;
        grid-size: 4;
        grid-columns: 15 1fr 15 1fr;
        grid-gutter: 0 1;
        & > Label { text-align: right; color: $text-muted; width: 1fr; }
    }
    """

    def __init__(self, main: Host, blanks: Sequence[Blank], timer: Work) -> None:
        super().__init__(main, "Attach a hazard", blanks, other=("Timer", timer))
        self._pace, self._by = TextField("", "N rounds"), TextField("", "")
        labelled = (Label("worse every", self._pace), self._pace, Label("by", self._by), self._by)
        self._worse = Grid(*labelled, id="worse")

    def content(self) -> ComposeResult:
        for each in super().content():
            yield from (each, self._worse) if each is self._scroll else (each,)

    def tab_order(self) -> list[Widget]:
        return [*super().tab_order(), *([self._pace, self._by] if self._can_worsen else [])]

    @property
    def _can_worsen(self) -> bool:
        """A form that mends the past makes one command."""
        return self._blank.verb is not Shelter and self.use is None

    def _steps(self) -> list[str]:
        """Ways to get worse: each number that is filled in goes up."""
        found = []
        for key, control in self.controls.items():
            if control.text.strip() and key.name not in (*TIMING, "every", "bonus"):
                if key.whole:
                    found.append(f"{key.name}=+{1 if key.name == 'dn' else control.text.strip()}")
                elif key.dice:
                    found.append(f"{key.name}=+1d4")
        return found

    def _timer(self) -> str:
        """The command that sets the timer, if the GM has asked for one."""
        if not (self._can_worsen and (pace := self._pace.value.strip())):
            return ""
        verb = self._blank.verb
        values = {key.name: control.text.strip() for key, control in self.controls.items()}
        label = verb.label_in(values) if issubclass(verb, Hazard) else ""
        selected = self.main.rows.selection.combatants
        whom = self.whom() or as_targets(selected)
        change = self._by.value.strip() or next(iter(self._steps()), "")
        if not change:
            raise Refusal("Say under by how it gets worse, as KEY=VALUE.")
        then = " ".join(
            filter(None, [verb.verb, whom, label and quote(label, always=True), change])
        )
        place = aside("" if whom == "scene" else whom.replace('"', ""), " {}")
        name = f"{values.get('as') or label or verb.heading()}{place}"[:150] + " worsens"
        return f"timer {quote(name)} {quote(pace)} repeat then={quote(then)}"

    def update(self) -> None:
        self._worse.display = self._can_worsen
        self._by.placeholder = next(iter(self._steps()), "KEY=VALUE")
        super().update()

    def shown(self, line: str) -> list[Line]:
        try:
            timer = self._timer()
        except Refusal:
            timer = ""
        lines = [[Span(f"› {timer}", spans.ACCENT)]] if timer else []
        return [*super().shown(line), *lines]

    def foresee(self, line: str) -> Preview:
        try:
            self._check_timer()
        except Refusal as refusal:
            return Preview([Part(str(refusal))], refused=True)
        return super().foresee(line)

    def _check_timer(self) -> None:
        timer = self._timer()
        if timer and (foreseen := preview(self.main.runner.session, timer)).refused:
            raise Refusal(foreseen.parts[0].text)

    def help_for(self, control: Widget | None) -> str:
        if control is self._pace:
            return "It gets worse every so many rounds, by a timer that runs until you end it"
        if control is self._by:
            return "What changes each time. A sign adds to a number, as in dn=+1"
        return super().help_for(control)

    def _offered(self) -> list[Line]:
        if self.focused is self._pace:
            return offers.chips(_PACES.items(), self._pace.put)
        if self.focused is self._by:
            return offers.chips(((each, "") for each in self._steps()), self._by.put)
        return super()._offered()

    async def _submit(self) -> None:
        """The timer comes first, since the hazard may wait for the players' dice."""
        if not (timer := self._timer()):
            return await super()._submit()
        if not self.main.runner.busy and (foreseen := self.foresee(self._line())).refused:
            raise Refusal(foreseen.parts[0].text)
        line = self._line()
        self.action_close()
        for each in (timer, line):
            self.main.line.remember(each)
            await self.main.action_run(each)
