"""The `hazard-tracker` program: its streams, and how it ends."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress


def _give_up_output(error: OSError) -> int:
    """Whoever was reading has seen enough, or there is no room for what is printed."""
    # Of the reader who has left, Windows says EINVAL, and a terminal EIO.
    reader_left = error.errno in (errno.EPIPE, errno.EINVAL, errno.EIO)
    if not reader_left and error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        raise error
    if not reader_left:
        with suppress(OSError):
            print(f"hazard-tracker: Can't write the output: {error.strerror}.", file=sys.stderr)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 1 if reader_left else 2


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        from tracker.program.subcommands import carry_out

        return carry_out(list(sys.argv[1:] if argv is None else argv))
    except OSError as error:
        return _give_up_output(error)
    except KeyboardInterrupt:
        return 130
    finally:
        gc.enable()
