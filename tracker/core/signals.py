"""Signals that end the program: they stop its work at once, but wait for it to be saved."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import current_thread, main_thread
from typing import Any

_ENDING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class _Stopped(BaseException):
    """Not an `Exception`, so that nothing on the way takes it for a fault."""


class Signals:
    def __init__(self) -> None:
        self.received = 0
        """The number of the first one."""
        self._working = False

    def _handle(self, number: int, frame: object) -> None:
        self.received = self.received or number
        if self._working:
            self._working = False
            raise _Stopped

    @contextmanager
    def handled(self) -> Iterator[None]:
        """In here a signal is only noted, except during `until_one`."""
        with ExitStack() as undo:
            for number in (each for each in signal.Signals if each.name in _ENDING):
                # nohup's choice stands, and only the main thread may handle signals.
                if signal.getsignal(number) != signal.SIG_IGN and current_thread() is main_thread():
                    undo.callback(signal.signal, number, signal.signal(number, self._handle))
            yield

    def until_one(self, work: Callable[[], int]) -> int | None:
        """What the work gives, or None if a signal stopped it."""
        with suppress(_Stopped):
            try:
                self._working = True
                return None if self.received else work()
            finally:
                self._working = False
        return None


@contextmanager
def deaf_children() -> Iterator[None]:
    """A process that starts in here never hears Ctrl+C, and this one hears it afterwards."""
    if sys.platform != "win32":
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
    else:
        import _winapi

        def create_in_a_new_group(*arguments: Any) -> Any:
            """`multiprocessing` has no way to ask for that."""
            flags = arguments[5] | _winapi.CREATE_NEW_PROCESS_GROUP
            return create(*arguments[:5], flags, *arguments[6:])

        create: Any = _winapi.CreateProcess
        vars(_winapi)["CreateProcess"] = create_in_a_new_group
        try:
            with (signals := Signals()).handled():
                yield
        finally:
            vars(_winapi)["CreateProcess"] = create
        if signals.received:
            signal.raise_signal(signals.received)
