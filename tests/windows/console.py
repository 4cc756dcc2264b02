"""The program in a Windows console of its own, with its screen read through pyte.

Wine's console prints escape sequences in place of obeying them. So the program draws into a pipe
that passes for a terminal, while its keys and Ctrl+C do come through the console.
"""

import ctypes
import io
import json
import os
import struct
import subprocess
import sys
import threading
import time

KEY_EVENT, SHIFT_KEY, SHIFT_PRESSED = 1, 0x10, 0x10


class Console:
    def __init__(self, *words):
        import pyte

        class Screen(pyte.Screen):
            def report_device_status(self, *_, **__):
                """Textual asks about private modes, which pyte's own method doesn't accept."""

        self._screen, self.output, self._drawn = Screen(100, 40), b"", 0
        self._stream = pyte.ByteStream(self._screen)
        self.process = subprocess.Popen(
            [sys.executable, __file__, *map(str, words)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"COLUMNS": "100", "LINES": "40"},
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _read(self):
        while data := self.process.stdout.read1():
            self.output += data

    def _ask(self, action, *values):
        self.process.stdin.write(json.dumps([action.__name__, *values]).encode() + b"\n")
        self.process.stdin.flush()

    def send(self, keys):
        self._ask(_press, keys)

    def press_shift(self):
        self._ask(_press, "\0", SHIFT_KEY, SHIFT_PRESSED)

    def interrupt(self):
        """Ctrl+C, as it reaches every process in the console."""
        self._ask(_interrupt)

    @property
    def text(self):
        self._stream.feed(data := self.output[self._drawn :])
        self._drawn += len(data)
        rows = (self._screen.buffer[y] for y in range(self._screen.lines))
        return "\n".join("".join(row[x].data for x in range(self._screen.columns)) for row in rows)

    def until(self, happened):
        end = time.monotonic() + 60
        while not (found := happened()):
            assert time.monotonic() < end, self.text
            time.sleep(0.05)
        return found

    def wait_for(self, *texts):
        self.until(lambda: all(each in self.text for each in texts))
        return self.text

    def status(self):
        """Wait for the end, which must be a quiet one."""
        status = self.process.wait(60)
        self._reader.join(10)
        assert b"Traceback" not in self.output, self.output.decode()[-2000:]
        return status


def _press(keys, key_code=0, modifiers=0):
    from msvcrt import get_osfhandle

    units = struct.iter_unpack("H", keys.encode("utf-16-le"))
    events = [struct.pack("HiHHHHI", KEY_EVENT, 1, 1, key_code, 0, *u, modifiers) for u in units]
    console, written = ctypes.c_void_p(get_osfhandle(0)), ctypes.byref(ctypes.c_ulong())
    ctypes.windll.kernel32.WriteConsoleInputW(console, b"".join(events), len(events), written)


def _interrupt():
    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)


def _obey(requests):
    for action, *values in map(json.loads, requests):
        globals()[action](*values)
    os._exit(1)  # the test has gone


class _Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def _main():
    from tracker import cli

    requests = os.fdopen(os.dup(0), "rb", buffering=0)
    os.dup2(os.open("CONIN$", os.O_RDWR), 0)
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8")  # noqa: SIM115
    sys.stdout = sys.__stdout__ = _Terminal(sys.stdout.detach())
    sys.stderr = sys.__stderr__ = _Terminal(sys.stderr.detach(), write_through=True)
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # a parent may have turned Ctrl+C off
    threading.Thread(target=_obey, args=[requests], daemon=True).start()
    return cli.main()


if __name__ == "__main__":
    sys.exit(_main())
