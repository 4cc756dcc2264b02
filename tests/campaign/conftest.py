import shutil
from pathlib import Path

import pytest

from tests.support import TESTS


@pytest.fixture
def sump():
    """A prepared fight in the working folder, with a stale Kael."""
    return Path(shutil.copy(TESTS / "scenarios" / "sump.toml", "sump.toml"))
