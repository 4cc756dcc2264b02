"""`chance attack`, against the rules worked out again with icepool, and against seeded play."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from icepool import Die, Vector, d, tupleize
from icepool import map as combined

from rulesets.wrath_and_glory.combat import landing
from tests.support import FUR, WRATH, Game
from tracker.commands import parser
from tracker.odds.chances import chances
from tracker.play.history import History

ICON = Die([0, 0, 0, 1, 1, 2])
BRUTAL = Die([0, 0, 1, 1, 2, 2])
NONE, ONE, D3, D6 = Die([0]), Die([1]), d(3), d(6)
# Out of 36: the Wounds, Mortal Wounds and Shock of each Critical Hit, and whether it fells.
CRITICALS = [
    (12, D3, NONE, NONE, False),
    (9, NONE, ONE, NONE, False),
    (3, NONE, D3, NONE, False),
    (1, NONE, D3 + 1, NONE, True),
    (3, NONE, NONE, D6, False),
    (3, D3 + 1, NONE, NONE, False),
    (3, NONE, D3 + 3, NONE, False),
    (2, D6, NONE, NONE, False),
]


def chance(game, command):
    before = game.session.history.now
    found = game.session.execute(f"chance {command}").data["chance"]
    assert game.session.history.now is before
    assert not any("samples" in each for each in found.values())
    return found


@cache
def blows(pool, dn, base, ed, resilience, *, critical, score=ICON, determination=0, shifts=True):
    """A die of (Wounds, Shock, prone) for one Wrath & Glory attack."""

    @cache
    def stopped(wounds, mortal, shock, prone):
        return (determination @ ICON).map(
            lambda icons: (wounds - min(wounds, icons) + mortal, shock + min(wounds, icons), prone)
        )

    @cache
    def blow(damage, is_critical):
        over = damage - resilience
        if not is_critical:
            return stopped(max(0, over), 0, int(over == 0), False)
        rows = [
            combined(stopped, w + over, m, s, Die([prone]), star=False)
            if over > 0
            else stopped(1, 0, 0, prone)
            for _, w, m, s, prone in CRITICALS
        ]
        return Die(rows, times=[row[0] for row in CRITICALS])

    @cache
    def hit(shifted, is_critical):
        return ((ed + shifted) @ score + base).map(lambda damage: blow(damage, is_critical))

    def attack(wrath, others):
        icons = others[0] + (0, 0, 0, 1, 1, 2)[wrath - 1]
        if icons < dn:
            return 0, 0, False
        shifted = min(others[1] + (wrath == 6), (icons - dn) // 2) if shifts else 0
        return hit(shifted, critical and wrath == 6)

    others = (pool - 1) @ ICON.map(lambda icons: Vector([icons, int(icons == 2)]))
    return combined(attack, D6, others, star=False)


def assert_matches(found, outcomes, most, pc=False):
    def share(happens):
        return pytest.approx(float(outcomes.map(happens, star=True).mean()), abs=1e-6)

    assert found["down"] == share(lambda wounds, shock, prone: int(wounds > most))
    assert found["dead"] == share(lambda wounds, shock, prone: int(wounds > most * (1 + pc)))
    assert found["mean"]["wounds"] == share(lambda wounds, shock, prone: min(wounds, most))
    assert found["mean"].get("shock", 0) == share(
        lambda wounds, shock, prone: shock if wounds <= most * (1 + pc) else 0
    )


@pytest.mark.parametrize(
    ("thug", "weapon", "words", "rules"),
    [
        ("threat=troop", "", "", {"critical": False}),
        ("", "", "", {}),
        ("", "brutal ap=2", "", {"score": BRUTAL, "resilience": 5}),
        ("", "", "all-out called=1", {"pool": 8, "dn": 4, "ed": 3}),
        ("", "", "det", {"determination": 4}),
        ("", "", "shifts=0 damage=2", {"shifts": False, "base": 9}),
        ("wounds=1/9", "unwieldy=1", "", {"dn": 5}),
    ],
)
@pytest.mark.parametrize("pc", ["", "pc"])
def test_wrath_chances_are_those_of_the_rules(thug, weapon, words, rules, pc):
    game = Game(
        f"add Thug t=3 ws=6 {thug}; add Guard t=4 ar=2 def=3 wounds=3 shock=40 {pc};"
        f"arm Thug Club damage=7 ed=2 {weapon}"
    )
    usual = {"pool": 6, "dn": 3, "base": 7, "ed": 2, "resilience": 7, "critical": True}
    found = chance(game, f"attack Guard by=Thug {words}")["Guard"]
    assert_matches(found, blows(**usual | rules), 3, bool(pc))


def test_the_chance_of_a_condition_is_that_of_its_row():
    game = Game("add Thug t=3 ws=6; add Guard t=4 def=3 wounds=90; arm Thug Club damage=7 ed=2")
    prone = blows(6, 3, 7, 2, 5, critical=True).marginals[2].probability(True)
    found = chance(game, "attack Guard by=Thug")["Guard"]
    assert found["prone"] == pytest.approx(float(prone), abs=1e-6)


def test_each_of_several_targets_has_its_own_chances():
    game = Game("add Thug t=3 ws=9 pc; arm Thug Club damage=7 ed=3")
    game.play("add Slow t=2 def=1 wounds=5 shock=40; add Quick t=6 def=4 wounds=2 shock=40")
    found = chance(game, "attack npcs by=Thug")
    assert_matches(found["Slow"], blows(9, 3, 7, 3, 3, critical=True, shifts=False), 5)
    assert_matches(found["Quick"], blows(9, 6, 7, 3, 7, critical=True, shifts=False), 2)


def test_a_mobs_losses_are_the_hits_that_beat_its_resilience():
    game = Game("add Thug t=3 ws=7; add Horde t=4 def=2 mob=4; arm Thug Club damage=4 ed=2")
    hits = (7 @ ICON).map(lambda icons: min(4, max(0, 1 + icons - 2)))
    killed = hits * (2 @ ICON + 4 > 5)
    found = chance(game, "attack Horde by=Thug")["Horde"]
    assert found["mean"]["members"] == pytest.approx(float(killed.mean()), abs=1e-6)
    assert found["dead"] == pytest.approx(float(killed.probability(4)), abs=1e-6)


def test_the_attackers_own_risk_is_given():
    game = Game("add Thug t=3 wounds=4; add Guard t=4; arm Thug Gun damage=7 ranged supercharge")
    found = chance(game, "attack Guard by=Thug supercharge")["Thug"]
    assert found["dead"] == pytest.approx(1 / 6 * 2 / 6, abs=1e-6)


FUR_TABLE = "add Mallow h=d8 s=d8 melee=d10; add Rat h=d4 s=d4 a=d8 absorb=1"
MARGIN = tupleize(d(8) + D6 + d(10), d(8) + D6)


def test_fur_chances_of_stun_and_a_knockout_are_those_of_the_rules():
    def outcome(rolls, damage, knockout):
        attack, defence = rolls
        stun = min(12, max(0, attack - defence + damage - 2)) if attack > defence else 0
        return stun, stun == 12 or (stun > 4 + 2 and knockout < attack)

    stun, down = combined(outcome, MARGIN, D6, d(4) + D6, star=False).marginals
    game = Game(f"{FUR_TABLE}; arm Mallow Pipe damage=1d6", FUR)
    found = chance(game, "attack Rat by=Mallow")["Rat"]
    expected = (float(stun.mean()), float(down.probability(True)), 0)
    assert (found["mean"]["stun"], found["down"], found["dead"]) == pytest.approx(
        expected, abs=1e-5
    )


def test_fur_chances_of_a_lethal_weapon_are_those_of_the_rules():
    wounds = MARGIN.map(lambda a, b: a > b, star=True) * (2 @ d(4) - 1).map(lambda n: min(n, 6))
    game = Game(f"{FUR_TABLE}; arm Mallow Axe damage=2d4 lethal", FUR)
    found = chance(game, "attack Rat by=Mallow")["Rat"]
    expected = (float(wounds.mean()), float(wounds.probability(6)))
    assert (found["mean"]["wounds"], found["dead"]) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("ruleset", "table", "words"),
    [
        (WRATH, "add A t=3 ws=7 pc; add B t=3 wounds=4; arm A X damage=5 ed=1d3 rending=2", "det"),
        (WRATH, "add A t=3 bs=6; add B t=4 wounds=3 pc; arm A X damage=6 ed=2 flamer rad=1", "aim"),
        (FUR, "add A h=d6 melee=d8; add B h=d4 s=d4; arm A X damage=1d8", ""),
    ],
)
def test_seeded_play_agrees_with_the_chances(ruleset, table, words):
    command, fights = f"attack B by=A {words}", 400
    game = Game(table, ruleset)
    expected = chance(game, command)["B"]
    seen = Counter()
    for seed in range(fights):
        reseeded = History.starting(replace(game.encounter, seed=seed))
        seen.update(Game(command, history=reseeded).conditions("B"))
    assert seen
    for condition in {*seen, *expected} - {"down", "mean", "on-fire"}:
        likely = expected.get(condition, 0)
        spread = 4 * (likely * (1 - likely) / fights) ** 0.5 + 1 / fights
        assert seen[condition] / fights == pytest.approx(likely, abs=spread), condition


@pytest.mark.parametrize(
    ("trait", "before"),
    [
        *(("", before) for before in ("", "hit K 4s", "hit K 6w", "cond K +sustaining")),
        *(("agonising", before) for before in ("", "hit K 4s")),
        ("inflict=fire", "hit K 2s"),
        ("inflict=exhausted", ""),
    ],
)
def test_a_blow_landed_in_stages_has_the_chances_of_one_landed_whole(trait, before, monkeypatch):
    game = Game(
        "add K t=4 ar=2 wounds=5 shock=3 pc; add Nob t=6 s=6 ws=5 threat=elite; "
        f"arm Nob Saw damage=s+2 ed=1 {trait}; go Nob; {before}"
    )
    attack = parser.command_of(game.session.parse("attack K"))
    staged = chances(game.encounter, attack)[0][1]
    add_a_critical, suffer = landing._add_a_critical, landing.suffer

    def as_at_the_table(target, *arguments):
        target.bank = object()
        assert add_a_critical(target, *arguments) is None

    def with_no_pools(target, **harm):
        target.bank = None
        suffer(target, **harm)

    monkeypatch.setattr(landing, "_add_a_critical", as_at_the_table)
    monkeypatch.setattr(landing, "suffer", with_no_pools)
    whole = chances(game.encounter, attack)[0][1]
    for part in ("down", "dead", "hit", "conditions", "hazards", "mean"):
        assert getattr(staged, part) == pytest.approx(getattr(whole, part))
