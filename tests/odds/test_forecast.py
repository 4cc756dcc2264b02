import pytest

from tests.support import FUR, WRATH, Game
from tracker.core import limits
from tracker.core.clock import ROUND
from tracker.odds.forecast import forecast
from tracker.play import phases
from tracker.play.explorer import Explorer


def by_brute_force(encounter, who, rounds):
    """Whole rounds on whole bodies: no merging within a round, and no outcomes reused."""
    explorer = Explorer(encounter, who, budget=10**7)
    states, dead = {who.body: 1.0}, []

    def whole_round(victim):
        for phase in phases.of_moment(victim, ROUND, narrative=False):
            if not victim.dead:
                phase(victim)

    for _ in range(rounds):
        after = {}
        for body, chance in states.items():
            for result, odds in explorer.paths(body, whole_round):
                after[result] = after.get(result, 0) + chance * odds
        states = after
        dead.append(sum(p for body, p in states.items() if who._replace(body=body).dead))
    return dead


@pytest.mark.parametrize(
    ("ruleset", "script"),
    [
        (WRATH, "add K t=2 wounds=5 shock=2; breath K; fire K dn=1 for=3; bleed K in=2"),
        (WRATH, "add K t=1 wounds=2 pc; heat K dn=1; cold K dn=1; rad K dn=1 in=1"),
        (WRATH, "add K t=3 wounds=4; ignite K for=1; fire K dn=2; cond K +poisoned for=2"),
        (
            FUR,
            "add K h=d4 race=- stun=5 wounds=4; breath K; hazard K X damage=1d2w in=3",
        ),
    ],
)
def test_odds_equal_brute_force(ruleset, script):
    encounter = Game(script, ruleset).encounter
    who = encounter.combatants[0]
    expected = by_brute_force(encounter, who, 4)
    assert 0 < expected[-1] < 1
    assert forecast(encounter, who, 4).dead == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("limit", ["FORECAST_STATES", "FORECAST_BRANCHES", "FORECAST_MOVES"])
def test_past_a_limit_odds_say_that_they_cannot_tell(limit, monkeypatch):
    game = Game("add Kael t=4 pc; add Safe t=4; breath Kael; ignite Kael")
    monkeypatch.setattr(limits, limit, 15)
    reply = game.session.execute("odds all")
    assert reply.odds == {"Kael": None, "Safe": ((0,) * 10, (0,) * 10, None)}
    assert "can't tell" in reply.messages[0]


def test_a_remote_possibility_is_neither_impossible_nor_certain():
    game = Game("add Ox t=30 wounds=1; hazard Ox Gas test=toughness dn=1 damage=2w")
    assert 0 < game.session.execute("odds Ox").odds["Ox"].dead[0] < 1e-8
    game = Game("add Rat t=1 wounds=1; hazard Rat Gas test=toughness dn=2 damage=2w in=1")
    assert 0.999 < game.session.execute("odds Rat rounds=100").odds["Rat"].dead[-1] < 1
