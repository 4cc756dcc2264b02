"""What the rehearsal's tests and benchmark share."""

import math

import pytest

from tests.rehearsal import duel
from tests.support import Game
from tracker.odds.rehearsal.plan import Plan
from tracker.odds.rehearsal.running import rehearse
from tracker.play.history import History
from tracker.reports.rehearsal import as_json
from tracker.storage import opening

PARTY = (
    "add Kael t=4 wil=4 tier=2 ar=4 bs=7 ws=6 i=4 athletics=5 pc; "
    "add Ilsa t=3 wil=5 tier=2 ar=3 bs=6 i=4 athletics=4 pc; "
    "add Bor t=5 s=5 tier=2 ar=4 ws=8 athletics=6 pc; "
    "add Vex t=4 tier=2 ar=3 bs=8 i=5 athletics=5 pc; "
    "arm pcs Boltgun damage=10 ed=1 ranged brutal; arm pcs Chainsword damage=s+5 ed=1"
)
THREATS = (
    "add Cultist x6 t=3 ar=1 bs=5 athletics=5; add Brute x2 t=5 s=5 ws=6 ar=2 athletics=5; "
    "arm Cultist* Autogun damage=7 ed=1 ranged; arm Brute* Cleaver damage=s+4 ed=2"
)
FOUR_ON_EIGHT = f"{PARTY}; {THREATS}; breath scene; rad scene dn=2"
DRAGON = (
    "add Knight x2 hp=76 ac=18 con=16 level=8 pc; add Mage hp=44 ac=15 dex=14 level=8 pc; "
    "add Priest hp=59 ac=18 level=8 pc; arm Knight* Sword to-hit=8 damage=2d6+5slashing; "
    "ability Knight* Onslaught attacks=Sword,Sword; "
    "arm Priest Mace to-hit=6 damage=2d8+3bludgeoning; "
    'ability Priest Mend uses=4 effect="heal 2d8+4"; arm Mage Dart to-hit=7 damage=2d10force; '
    "ability Mage Bolt uses=3 test=dex dc=15 damage=8d6lightning half; "
    "add Dragon hp=200 ac=18 dex=10 con=21 legendary=3 legendary-resistance=3; "
    "arm Dragon Rend to-hit=10 damage=2d6+6slashing; ability Dragon Frenzy attacks=Rend,Rend,Rend; "
    "ability Dragon Breath recharge=5 test=dex dc=17 damage=12d6fire half reach=3; "
    "ability Dragon Pounce attacks=Rend when=between cost=legendary; init"
)


def duelling(script, ruleset=duel.RULESET):
    return Game(script, history=History.starting(opening.blank(ruleset, seed=1)))


def figures(game, fights=1000, rounds=20):
    return as_json(rehearse([Plan(game.encounter, fights, rounds)], processes=0))


def about(chance, fights=1000):
    """Within four standard errors."""
    return pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / fights) + 1e-9)
