"""A program in a real pseudo-terminal, with its screen read through pyte. POSIX only."""

import contextlib
import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

CTRL_N, CTRL_O, CTRL_Q, CTRL_S, CTRL_Z = "\x0e", "\x0f", "\x11", "\x13", "\x1a"
CTRL_A, CTRL_T = "\x01", "\x14"
TRACKER = (sys.executable, "-m", "tracker")


def environment(home):
    """The user's environment, with a home of its own."""
    folders = {"HOME": home, "XDG_STATE_HOME": home / "state", "XDG_DATA_HOME": home / "data"}
    terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
    return inherited | terminal | {name: str(path) for name, path in folders.items()}


class _Screen(pyte.Screen):
    def report_device_status(self, *_, **__):
        """Textual asks about private modes, which pyte's own method doesn't accept."""


class Terminal:
    def __init__(self, home, *words, size=(80, 24), program=TRACKER, **variables):
        self.screen = _Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._fd, child = pty.openpty()
        self._set_size(*size)
        self.output = b""
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*program, *map(str, words)],
            stdin=child,
            stdout=child,
            stderr=child,
            env=environment(home) | variables,
            cwd=home,
            start_new_session=True,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        os.close(self._fd)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def resize(self, columns, rows):
        self._set_size(columns, rows)
        self.screen.resize(rows, columns)
        self.process.send_signal(signal.SIGWINCH)

    def send(self, keys):
        """Type these keys in a single burst."""
        os.write(self._fd, keys if isinstance(keys, bytes) else keys.encode())

    def receive(self, timeout):
        """The bytes that arrive next, or none. They are not yet drawn on `screen`."""
        if select.select([self._fd], [], [], timeout)[0]:
            with contextlib.suppress(OSError):  # the program has gone
                return os.read(self._fd, 1 << 20)
        return b""

    def draw(self, data):
        self.output += data
        self._stream.feed(data)

    def settle(self, quiet=0.2):
        """Read until the program has been silent for a while."""
        while data := self.receive(quiet):
            self.draw(data)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def wait_for(self, *texts, patience=60):
        end = time.monotonic() + patience
        while not all(each in self.text for each in texts):
            assert time.monotonic() < end, f"{texts} never showed:\n{self.text}"
            self.draw(self.receive(0.05))
        return self.text

    @property
    def echoes(self):
        """Whether the terminal is as a shell expects it."""
        return bool(termios.tcgetattr(self._fd)[3] & termios.ECHO)

    def hang_up(self):
        """Take the terminal away. It isn't the program's controlling one, so no signal comes."""
        os.close(self._fd)
        self._fd = os.open(os.devnull, os.O_RDONLY)

    def status(self, patience=60):
        """Wait for the program to end. It can't while nobody reads what it writes."""
        end = time.monotonic() + patience
        while self.process.poll() is None:
            assert time.monotonic() < end, f"It never ended:\n{self.text}"
            self.draw(self.receive(0.05))
        self.settle(0)
        return self.process.returncode

    def kill(self):
        self.process.kill()
        self.process.wait()

    def memory(self):
        """Resident memory, in kilobytes."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)]))
