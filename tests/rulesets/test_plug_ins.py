"""The example of docs/rulesets.md, installed with pip and played in a process of its own."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.support import FUR, WRATH, page

pytestmark = pytest.mark.slow

BLOCKS = dict(re.findall(r"^```(\w+)\n(.*?)^```", page("rulesets"), re.DOTALL | re.MULTILINE))


def play(site, ruleset, script):
    words = ["run", f"{ruleset}.toml", "--ruleset", ruleset, "--seed", "1", "--json"]
    return subprocess.run(
        [sys.executable, "-m", "tracker", *words],
        input=script,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        encoding="utf-8",
    )


def test_the_manuals_example_installs_and_plays(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    (source / "pyproject.toml").write_text(BLOCKS["toml"], "utf-8")
    (source / "deep_delve.py").write_text(BLOCKS["python"], "utf-8")
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--disable-pip-version-check"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", site, source], check=True
    )

    ran = play(site, "deep-delve", BLOCKS["text"])
    assert (ran.returncode, ran.stderr) == (0, "")
    _, _, odds, house_rule, _ = map(json.loads, ran.stdout.splitlines())
    # 2d6 + 1 is under 9 in 21 of 36 rolls, and it takes three failures to deal 5 Harm.
    assert odds["odds"]["Mira"]["dead"] == pytest.approx([0, 0, (21 / 36) ** 3])
    (mira,) = house_rule["state"]["combatants"]
    assert mira["tracks"] == {"harm": {"taken": 1, "max": 5}}
    assert [each["kind"] for each in mira["hazards"]] == ["gas", "hazard"]

    reopened = play(site, "deep-delve", "next 20\n")
    assert json.loads(reopened.stdout)["state"]["combatants"][0]["conditions"] == ["dead"]


def broken_plug_in(site, source):
    record = site / "broken-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[hazard_tracker.rulesets]\nbroken = broken:RULESET\n")
    (site / "broken.py").write_text(source)
    return site


@pytest.mark.parametrize(
    ("source", "cause"), [("import no_such_dice", "no_such_dice"), ("RULESET = 3", "not a Ruleset")]
)
def test_a_plug_in_that_fails_to_load_gives_a_message(source, cause, tmp_path):
    ran = play(broken_plug_in(tmp_path, source), "broken", "")
    assert ran.returncode == 2
    assert "broken failed to load" in ran.stderr
    assert cause in ran.stderr
    assert "Traceback" not in ran.stderr


# A short name is looked up among all the games, so it loads the broken one too.
@pytest.mark.parametrize(("typed", "ruleset"), [("wng", WRATH), (FUR, FUR)])
def test_a_broken_plug_in_does_not_stop_the_other_games(typed, ruleset, tmp_path):
    ran = play(broken_plug_in(tmp_path, "1 / 0"), typed, "next\n")
    assert ran.returncode == 0
    assert json.loads(ran.stdout)["state"]["ruleset"] == ruleset
