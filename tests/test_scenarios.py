"""The worked examples in `scenarios/`, played through `run --json`.

`#= TITLE [ruleset]` starts a scenario, `#! COMMAND` must be refused, and `#? NAME CHECK...` checks
a combatant, or with `*` the encounter, after the command above.
"""

import re
import shlex
from functools import reduce
from operator import getitem

import pytest

from tests.support import TESTS, WRATH, program


def scenarios():
    for path in sorted((TESTS / "scenarios").rglob("*.txt")):
        for block in path.read_text("utf-8").split("#= ")[1:]:
            heading, *lines = filter(None, block.splitlines())
            title, ruleset = re.fullmatch(r"(.*?)(?: \[(.*)\])?", heading).groups(WRATH)
            yield pytest.param(ruleset, lines, id=f"{path.stem}: {title}")


MAPS = {"stat": "stats", "pool": "pools", "tally": "tallies"}
LISTED_BY = {"hazards": "kind", "scene": "kind", "timers": "label"}


def of_the_encounter(reply, key):
    state = reply["state"]
    if key.startswith("reply."):
        return reduce(getitem, key.split(".")[1:], reply)
    if key in ("pending", "steps"):
        return len(reply[key])
    return ",".join(each["name"] for each in state["combatants"]) if key == "names" else state[key]


def of_a_combatant(reply, who, key):
    group, _, inner = key.partition(".")
    if group == "level":
        return who["levels"].get(inner, 0)
    if group == "left":
        return next(each["left"] for each in who["abilities"] if each["name"] == inner)
    if group in ("chance", "mean"):
        chances = reply["chance"][who["name"]]
        return float((chances if group == "chance" else chances["mean"])[inner])
    if "@" in key:
        series, rounds = key.split("@")
        return float(reply["odds"][who["name"]][series][int(rounds) - 1])
    return who["tracks"].get(key, who.get(key))


def check(reply, line):
    name, *checks = shlex.split(line)
    state = reply["state"]
    whose = state if name == "*" else {each["name"]: each for each in state["combatants"]}[name]
    for each in checks:
        key, _, wanted = each.partition("=")
        group, _, inner = key.partition(".")
        if each[0] in "+-":
            found, wanted = each[1:] in whose["conditions"], str(each[0] == "+")
        elif group in MAPS:
            found = whose[MAPS[group]][inner]
        else:
            found = (
                of_the_encounter(reply, key) if name == "*" else of_a_combatant(reply, whose, key)
            )
        if isinstance(found, float):
            assert found == pytest.approx(float(wanted), abs=1e-5), line
        elif isinstance(found, list):
            names = sorted(entry[LISTED_BY.get(key, "name")] for entry in found)
            assert names == sorted(filter(None, wanted.split(","))), line
        elif isinstance(found, dict):
            assert wanted in (f"{found['taken']}", f"{found['taken']}/{found['max']}"), line
        else:
            assert wanted == ("-" if found is None else str(found)), (line, each)


@pytest.mark.parametrize(("ruleset", "lines"), list(scenarios()))
def test_scenario(ruleset, lines, tmp_path, monkeypatch):
    monkeypatch.chdir(TESTS / "scenarios")
    file = tmp_path / "fight.toml"
    script = "\n".join(line.removeprefix("#! ") for line in lines)
    options = ("--ruleset", ruleset, "--seed", 1, "--keep-going", "--json")
    ran = program("run", file, *options, stdin=script)
    replies, reply = iter(ran.json), None
    for line in lines:
        if line.startswith("#? "):
            check(reply, line[3:])
            continue
        before, reply = reply, next(replies)
        assert reply["ok"] != line.startswith("#!"), (line, reply.get("error"))
        assert reply["ok"] or reply["state"] == before["state"]
    assert ran.status == (2 if any(line.startswith("#!") for line in lines) else 0)
    assert program("show", file, "--json").json == [reply["state"]]
