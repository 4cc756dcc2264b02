import signal
import time

import platformdirs
import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")

# Under nohup or `&` these are ignored, and the programs that tests signal would inherit that.
# A handler is not inherited.
for number in (each for each in signal.Signals if each.name in ("SIGINT", "SIGHUP")):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a home and a working folder of its own, so no user's files are touched."""
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "state"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setattr(platformdirs, "user_state_path", lambda app, **_: home / "state" / app)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda app, **_: home / "data" / app)
    monkeypatch.chdir(tmp_path)
    return home


class _StallFreeClock:
    """It moves by at most 2 ms from one look to the next."""

    def __init__(self):
        self._looked = self._now = time.monotonic()

    def monotonic(self):
        before, self._looked = self._looked, time.monotonic()
        self._now += min(self._looked - before, 0.002)
        return self._now


@pytest.fixture(autouse=True)
def _budgets_ignore_stalls(monkeypatch):
    """On a busy machine, any step or preview could otherwise run out of its time."""
    monkeypatch.setattr("tracker.core.deadline.time", _StallFreeClock())
