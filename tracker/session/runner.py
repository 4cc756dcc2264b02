"""Carrying out lines in the order typed. A long step moves to a thread, and the rest wait."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, Protocol

from tracker.commands import parser
from tracker.commands.call import Reply
from tracker.core.deadline import Progress, deadline
from tracker.core.errors import Interrupted, Refusal, contained
from tracker.play.history import Selection
from tracker.session.completion import expand
from tracker.session.session import Session
from tracker.storage.fight import Fight

_FOREGROUND_SECONDS = 0.15
_CANCELLED = "Cancelled. Nothing has changed."

Work = Callable[[Session, Progress], Reply]


class Job(NamedTuple):
    line: str
    selected: Selection
    typed: bool = False
    """It came from the command line, which gets it back if it is refused."""
    batch: object = None
    """Shared by the lines of one paste, which stop at the first refusal."""
    work: Work | None = None
    """What is done in place of the line."""
    outcome: "asyncio.Future[Reply | Refusal] | None" = None
    """Where someone other than the GM waits for it."""

    def settle(self, result: Reply | Refusal) -> None:
        if self.outcome and not self.outcome.done():
            self.outcome.set_result(result)


class Listener(Protocol):
    async def finished(self, job: Job, reply: Reply) -> None: ...
    def refused(self, job: Job, message: str) -> None: ...
    def working(self, done: float) -> None: ...
    def in_background(self, work: Coroutine[Any, Any, None]) -> None: ...


class Runner:
    def __init__(self, fight: Fight, listener: Listener) -> None:
        self.subscribers: list[Callable[[], None]] = []
        """Each is called when the fight may have changed, and never while the runner is busy."""
        self.before_job: list[Callable[[Job], None]] = []
        """Each is called as a job's turn comes, and may refuse it."""
        self._take(fight)
        self._listener = listener
        self._jobs: deque[Job] = deque()
        self.busy = False
        """While it is, a thread has the session, and nothing else may touch it."""
        self._draining = False
        self._cancelled = False
        self._done = 0.0

    def adopt(self, fight: Fight) -> None:
        """Go on to another fight. It may be next week's, so the players don't see it yet."""
        fight.withhold(True)
        self._take(fight)

    def _take(self, fight: Fight) -> None:
        self.fight, self.session = fight, Session(fight.history)
        self.session.has_screen = True
        self.publish()

    def publish(self) -> None:
        for subscriber in self.subscribers:
            subscriber()

    def cancel(self) -> None:
        """Abandon the long step, and whatever was typed behind it."""
        self._cancelled = True
        while self._jobs:
            self._jobs.pop().settle(Refusal(_CANCELLED))

    async def perform(self, label: str, work: Work) -> Reply:
        """Do some work in its turn, as if it were typed. A refusal goes to the caller alone."""
        job = Job(label, None, work=work, outcome=asyncio.get_running_loop().create_future())
        assert job.outcome
        # A caller who goes away must not take the GM's queued lines with them.
        await asyncio.shield(self.submit(job))
        result = await job.outcome
        if isinstance(result, Refusal):
            raise result
        return result

    async def submit(self, *jobs: Job) -> None:
        self._jobs += jobs
        if self._draining:
            return
        self._draining = True
        try:
            while self._jobs and not self.busy:
                job = self._jobs.popleft()
                try:
                    for prepare in self.before_job:
                        prepare(job)
                    await self._report(job, self._attempt(job, deadline(_FOREGROUND_SECONDS)))
                except Refusal as refusal:
                    await self._report(job, refusal)
                except Interrupted:
                    self.busy, self._cancelled, self._done = True, False, 0.0
                    self._listener.in_background(self._at_length(job))
        finally:
            self._draining = False

    def _attempt(self, job: Job, progress: Progress) -> Reply | Refusal:
        try:
            if job.work:
                with contained("The command"):
                    reply = job.work(self.session, progress)
            else:
                line = expand(job.line, self.session)
                begins = self.fight.withheld and self._plays_on(line, job.selected)
                reply = self.session.execute(line, job.selected, progress)
                if begins:
                    self.fight.withhold(False)
        except Refusal as refusal:
            return refusal
        self.fight.keep()  # on disk before it is on screen
        return reply

    def _plays_on(self, line: str, selected: Selection) -> bool:
        """Whether a line plays a turn or time, as against preparing or undoing."""
        if parser.is_blank(line):
            return False
        with contained("The command"):
            return self.session.parse(line, selected).verb.verb in ("begin", "go", "next", "wait")

    async def _report(self, job: Job, result: Reply | Refusal) -> None:
        job.settle(result)
        try:
            if isinstance(result, Refusal):
                raise result
            await self._listener.finished(job, result)
        except Refusal as refusal:
            message = str(refusal)
            if job.batch:
                self._jobs = deque(each for each in self._jobs if each.batch is not job.batch)
                message = f"The paste stopped at '{job.line}': {message}"
            if not job.outcome:
                self._listener.refused(job, message)
        if not self.busy:
            self.publish()

    def _note_progress(self, done: float) -> None:
        self._done = done
        if self._cancelled:
            raise Interrupted

    def _attempt_at_length(self, job: Job) -> Reply | Refusal:
        try:
            return self._attempt(job, self._note_progress)
        except Interrupted:
            return Refusal(_CANCELLED)

    async def _at_length(self, job: Job) -> None:
        work = asyncio.ensure_future(asyncio.to_thread(self._attempt_at_length, job))
        while not work.done():
            self._listener.working(self._done)
            await asyncio.wait([work], timeout=0.1)
        self.busy = False
        await self._report(job, work.result())
        await self.submit()
