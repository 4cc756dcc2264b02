"""Exact chances, against icepool."""

import json

import icepool
import pytest
from icepool import d4, d6, d8, d20

from tests.support import FIFTH, program


def reply(script):
    lines = script.replace("; ", "\n")
    ran = program("run", "fight.toml", "--ruleset", FIFTH, "--json", stdin=lines)
    assert ran.status == 0, ran.out[-300:]
    return json.loads(ran.out.splitlines()[-1])


@pytest.mark.parametrize("blessing", ["", "bonus=1d4", "bonus=-1d4"])
@pytest.mark.parametrize(
    ("edge", "die"), [("", d20), ("adv", d20.highest(2)), ("dis", d20.lowest(2))]
)
def test_an_attack_with_critical_hits_and_resistance(edge, die, blessing):
    def dealt(face, more):
        if face < 19 and (face == 1 or face + 5 + more < 16):
            return 0
        times = 2 if face >= 19 else 1
        return (times @ d8 + 3 + (times @ d6) // 2).clip(None, 14)

    more = {"": icepool.Die([0]), "bonus=1d4": d4, "bonus=-1d4": -d4}[blessing]
    expected = icepool.map(dealt, die, more)
    found = reply(
        "add A hp=9; add B hp=14 ac=16 resist=fire; "
        "arm A Brand to-hit=5 crit=19 damage=1d8+3slashing,1d6fire; "
        f"chance attack B by=A {edge} {blessing}"
    )["chance"]["B"]
    assert found["mean"]["hp"] == pytest.approx(float(expected.mean()), abs=1e-6)
    assert found["dead"] == pytest.approx(float(expected.probability(14)), abs=1e-6)


@pytest.mark.parametrize(
    "command",
    ["use Blast all", "test all dex dc=15 damage=8d6fire half"],
)
def test_a_save_for_half(command):
    expected = icepool.map(lambda face, n: n // 2 if face + 2 >= 15 else n, d20, 8 @ d6)
    found = reply(
        "add A x2 hp=99 dex=14; ability scene Blast test=dex dc=15 damage=8d6fire half; "
        f"chance {command}"
    )["chance"]["A 2"]
    assert found["mean"]["hp"] == pytest.approx(float(expected.mean()), abs=1e-6)


def test_death_saves_round_by_round():
    def turn(state, face):
        passed, failed = state
        if passed >= 3 or failed >= 3:
            return state
        if face == 20:
            return 3, 0
        return (passed + 1, failed) if face >= 10 else (passed, failed + 1 + (face == 1))

    states, expected = icepool.Die([(0, 0)]), []
    for _ in range(6):
        states = icepool.map(turn, states, d20, star=False)
        expected.append(float(states.map(lambda s: s[1] >= 3, star=False).probability(True)))
    found = reply("add A hp=9 pc; hit A 9; odds A rounds=6")["odds"]["A"]
    assert found["dead"] == pytest.approx(expected, abs=1e-6)
    assert expected[-1] == pytest.approx(0.404875)
