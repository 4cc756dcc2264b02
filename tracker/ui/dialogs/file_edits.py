"""The dialogs about a hand-written file: its faults, and the merge of its edits."""

from collections.abc import Sequence
from functools import partial

from tracker.commands.call import Reply
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.session.session import Session
from tracker.storage import disk
from tracker.storage.checking.faulty import Faulty
from tracker.storage.merge import edits
from tracker.storage.merge.three_way import Clash
from tracker.ui.dialogs.dialog import Work
from tracker.ui.dialogs.picker import Choice, Picker, matching
from tracker.ui.file_watch import INTERVAL
from tracker.ui.host import Host
from tracker.ui.widgets import spans


class FaultList(Picker):
    """It stays open beside the editor, and tries again whenever the file is saved."""

    def __init__(self, faulty: Faulty, again: Work) -> None:
        faults = [
            Choice(f"line {each.line}", each.text, again, each.text) for each in faulty.faults
        ]
        intro = "Nothing has changed. Mend the file in your editor: saving it there tries again."
        super().__init__(faulty.heading, partial(matching, faults), intro=intro)
        self._accept = "Try again"
        self._file, self._again = faulty.file, again
        self._tried = self._latest = disk.signature(faulty.file)

    def on_mount(self) -> None:
        self.set_interval(INTERVAL, self._look)

    def _look(self) -> None:
        before, self._latest = self._latest, disk.signature(self._file)
        if before and before == self._latest != self._tried:
            self._tried = before
            self.app.call_later(self.attempt, self._again)


class Merging:
    def __init__(self, main: Host) -> None:
        self.main = main
        self._at = main.runner.fight.history.now

    async def begin(self) -> None:
        self.main.runner.session.check_nothing_waits()
        try:
            merge = edits.Merge(self.main.runner.fight)
        except Faulty as faulty:
            self.main.close_dialogs()
            await self.main.app.push_screen(FaultList(faulty, self._again))
        else:
            await self._ask(merge, merge.clashes, [])

    async def _again(self) -> None:
        self.main.close_dialogs()
        await self.main.action_run("merge")

    async def _ask(self, merge: edits.Merge, left: Sequence[Clash], stays: list[str]) -> None:
        runner = self.main.runner
        if runner.fight.history.now is not self._at:  # a phone has played meanwhile
            await self._again()
            return
        if not left:
            await self._finish(merge, stays)
            return
        clash, every = left[0], [each.what for each in left]

        def choice(label: str, detail: str, settled: int, played: list[str]) -> Choice:
            go_on = partial(self._ask, merge, left[settled:], [*stays, *played])
            return Choice(label, detail, go_on, f"{clash.what}: {detail}" if detail else "")

        choices = [
            choice("Take the file's", clash.in_file, 1, []),
            choice("Keep the play's", clash.in_play, 1, every[:1]),
        ]
        if left[1:]:
            choices += [
                choice(f"The file's for all {len(left)}", "", len(left), []),
                choice(f"The play's for all {len(left)}", "", len(left), every),
            ]
        title = f"Merge: {len(merge.clashes) - len(left) + 1} of {len(merge.clashes)}"
        intro = f"The file and the play have both changed {clash.what}."
        self.main.close_dialogs()
        await self.main.app.push_screen(Picker(title, partial(matching, choices), intro=intro))

    async def _finish(self, merge: edits.Merge, stays: list[str]) -> None:
        def work(session: Session, _: Progress) -> Reply:
            reply = session.merge(merge.memory(stays))
            reply.messages = ["Merged the file's edits. undo takes that back", *merge.remarks]
            return reply

        async def perform() -> None:
            try:
                await self.main.runner.perform("merge", work)
            except Refusal as refusal:
                span = spans.refused(refusal)
                self.main.say(span.text, span.style)

        self.main.close_dialogs()
        self.main.app.run_worker(perform())  # the runner may still be on the line that asked for it
