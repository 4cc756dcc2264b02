"""Carrying out the screen's own verbs and pastes, and opening dialogs."""

import math
import time
from collections.abc import Sequence
from functools import partial

from rich.text import Text

from tracker.commands import parser
from tracker.commands.call import Shared
from tracker.commands.verbs.app import screen, share
from tracker.commands.verbs.asking import help, rehearse
from tracker.core.errors import Interrupted, Refusal
from tracker.core.text import clean
from tracker.session.follow_up import follow_up
from tracker.session.preview import would_log
from tracker.session.runner import Job
from tracker.state.encounter import Encounter
from tracker.ui import themes
from tracker.ui.campaign import Campaigns
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.file_edits import Merging
from tracker.ui.dialogs.help import HelpScreen, PasteScreen
from tracker.ui.dialogs.menus import Menus
from tracker.ui.dialogs.opening import Files
from tracker.ui.dialogs.past.history import Mending
from tracker.ui.dialogs.question import Question
from tracker.ui.dialogs.saving import Saving
from tracker.ui.host import Host
from tracker.ui.widgets import spans

_HABIT = 1.0
"""Seconds."""


class Actions:
    def __init__(self, main: Host) -> None:
        self.main = main
        self.files = Files(main)
        self.saving = Saving(main)
        self.campaigns = Campaigns(main, self.files)
        self._replied_at = -math.inf

    @property
    def encounter(self) -> Encounter:
        return self.main.runner.fight.encounter

    async def show(self, dialog: Dialog) -> None:
        self.main.close_dialogs()
        await self.main.app.push_screen(dialog)

    async def run(self, line: str) -> None:
        self.main.close_dialogs()
        await self.main.action_run(line)

    def is_enter_by_habit(self) -> bool:
        """Every other answer ends in Enter. After a one-key reply, it would roll the next dice."""
        replied_at, self._replied_at = self._replied_at, -math.inf
        return time.monotonic() - replied_at < _HABIT and not self.main.line.value

    async def ask_follow_up(self, job: Job) -> bool:
        """Whether a line has to wait for the answer to one more question."""

        async def run(line: str) -> None:
            await self.main.runner.submit(job._replace(line=line))
            self._replied_at = time.monotonic()

        if asked := follow_up(self.main.runner.session, job.line, job.selected):
            await self.show(Question(asked, run))
        return asked is not None

    async def carry_out(self, request: Shared) -> None:
        match request:
            case help.Help(topic=topic):
                await self.show(HelpScreen(self.encounter.ruleset, self.main.keys, topic))
            case screen.New(name=name):
                await self.files.new(name)
            case screen.Prepare(file=file):
                self.campaigns.prepare(file)
            case screen.Open(file=file):
                await self.files.open(file)
            case screen.Save(file=file):
                await self.saving.save(file)
            case screen.Recap(file=file, reader=reader, last=last):
                self.saving.recap(file, players=reader == "players", last=last)
            case share.Share():
                await self.main.phones.carry_out(request)
            case rehearse.Rehearse():
                from tracker.ui.dialogs.rehearsal import RehearsalDialog  # slow to import

                plans = request.plans(self.campaigns.to_rehearse(), self.main.rows.selection.given)
                await self.show(RehearsalDialog(plans, self.run))
            case screen.Revert():
                self.main.runner.session.check_nothing_waits()
                self.main.runner.fight.revert()
                self.main.show_fight()
                self.main.say("Back to the saved file. undo brings your play back")
            case screen.Merge():
                await Merging(self.main).begin()
            case screen.Theme(name=name):
                themes.choose(self.main.app, name)
            case screen.Quit():
                self.files.check_may_leave()
                self.main.runner.cancel()
                self.main.app.exit(message=Text(self._farewell()))

    def _farewell(self) -> str:
        fight = self.main.runner.fight
        if fight.warning or not (fight.encounter.combatants or fight.history.at):
            return ""
        unsaved = " Its file has only what you last saved." if fight.origin.file else ""
        return (
            f"{fight.encounter.name} is kept: start the tracker again to resume in "
            f"Round {fight.encounter.round}.{unsaved if fight.unsaved else ''}"
        )

    async def paste(self, lines: Sequence[str]) -> None:
        """Commands run one by one. Anything else is for the game's importer."""
        encounter, selected = self.main.rows.encounter, self.main.rows.selection.given
        commands = [each for each in lines if not parser.is_blank(each)]
        known = sum(parser.is_command(each, encounter.ruleset) for each in commands)
        if 2 * known > len(commands) or not commands:
            await self.main.runner.submit(
                *(Job(clean(each), selected, batch=lines) for each in commands)
            )
            return
        line = "\n".join(["import", *lines])
        try:
            read = would_log(parser.command_of(parser.parse(line, encounter)), encounter)
        except Refusal as refusal:
            self._refuse(refusal)
        except Interrupted:
            self._refuse("That is too much to paste. Put it in a file, and import that.")
        else:
            await self.show(PasteScreen(read, partial(self.run, line)))

    def _refuse(self, why: object) -> None:
        span = spans.refused(why)
        self.main.say(span.text, span.style)

    async def open_dialog(self, name: str, about: str | int = "") -> None:
        """`about` is a zone for `enter`, a command for `offer`, a place in the log for `step`."""
        try:
            if name in ("history", "step"):
                self.main.runner.session.check_nothing_waits()
                await Mending(self.main, self.show).open(about if isinstance(about, int) else None)
            elif name == "begin":
                await self.show(self.campaigns.picker())
            elif name == "back":
                self.campaigns.go_back()
            else:
                await Menus(self.main, self.run, self.show).open(name, str(about))
        except Refusal as refusal:
            self._refuse(refusal)
