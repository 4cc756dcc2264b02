import os
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support import TESTS

PLAY_THE_EXAMPLES = """
from tracker.storage import opening
from tracker.storage import paths
from tracker.ui import app
print(app.__file__)
for name in paths.examples():
    print(len(opening.example(name).encounter.combatants))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder outside the checkout, with the wheel installed in it."""
    site = tmp_path_factory.mktemp("site")
    offline = ("--no-deps", "--no-build-isolation", "--no-index", "--quiet")
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", site, TESTS.parent]
    subprocess.run(pip, check=True)
    return site


def test_an_installed_wheel_has_the_examples_and_the_stylesheet(site):
    environment = os.environ | {"PYTHONPATH": str(site)}
    output = subprocess.check_output([sys.executable, "-c", PLAY_THE_EXAMPLES], env=environment)
    location, *sizes = output.decode().splitlines()
    assert location.startswith(str(site))
    assert sizes == ["6", "6", "5", "5", "6"]
    assert (site / "tracker" / "ui" / "tracker.tcss").is_file()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_an_installed_wheel_serves_the_players_page(site, home):
    from tests.terminal import Terminal

    words = ("--example", "cold-march", "--share", "127.0.0.1:0")
    with Terminal(home, *words, PYTHONPATH=str(site)) as terminal:
        link = re.search(r"http://\S+/", terminal.wait_for("http://127.0.0.1:", "Stop sharing"))[0]
        fetch = build_opener(ProxyHandler({})).open
        for source in (TESTS.parent / "tracker" / "web" / "page").iterdir():
            with fetch(link + source.name.removeprefix("index.html")) as served:
                assert served.read() == source.read_bytes()
