"""A shared fight's link, seats and requests, kept so that the next launch can share it again."""

import os
import time
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field, IPvAnyAddress

from tracker.core.errors import Refusal
from tracker.storage import disk, paths
from tracker.web.asks import Ask

RESUME_SECONDS = 12 * 60 * 60


class Record(BaseModel, defer_build=True):
    host: IPvAnyAddress
    port: int = Field(ge=1, le=65535)
    token: str = Field(pattern=r"^[A-Za-z0-9_-]{22}$")
    seats: dict[str, str]
    requests: list[Ask] = []
    asked_at: int | None = None
    """The number of the step at which they were waiting."""


def _path(key: str) -> Path:
    return paths.state_folder() / "shared" / f"{key}.json"


def is_fresh(key: str) -> bool:
    """Whether the fight with this key was being shared within twelve hours."""
    try:
        return time.time() - _path(key).stat().st_mtime < RESUME_SECONDS
    except OSError:
        return False


def recall(key: str) -> Record | None:
    with suppress(ValueError):  # a damaged record only costs a new link
        if is_fresh(key):
            return Record.model_validate_json(disk.read_bytes(_path(key)))
    forget(key)
    return None


def keep(key: str, record: Record) -> None:
    with suppress(OSError, Refusal):  # the working copy's own failure is the one to report
        _path(key).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        disk.write(_path(key), record.model_dump_json().encode())


def touch(key: str) -> None:
    """Start the twelve hours again."""
    with suppress(OSError):
        os.utime(_path(key))


def forget(key: str) -> None:
    with suppress(OSError):
        _path(key).unlink()
